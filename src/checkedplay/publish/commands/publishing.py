"""``check``, ``build`` and ``accept``: three endings to one review of the book."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from checkedplay.errors import InputError
from checkedplay.files import write_text
from checkedplay.publish.book import cache, cells, transaction
from checkedplay.publish.book.layout import Book, Notebook
from checkedplay.publish.book.pairs import Edited, read_pair, read_source
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check import store
from checkedplay.publish.check.formats import as_html
from checkedplay.publish.check.report import Finding, Report
from checkedplay.publish.commands import writing
from checkedplay.publish.commands.review import Review, advice
from checkedplay.publish.run import sampling
from checkedplay.publish.run.inputs import Inputs, state
from checkedplay.publish.run.kernels import Options
from checkedplay.publish.run.notebooks import Execution, cached, execute
from checkedplay.publish.run.sampling import BUDGET
from checkedplay.publish.site.rendering import render_site
from checkedplay.publish.store import files
from checkedplay.sources import PACKAGE, fingerprint

_BUILT = "The book is in _build/html/index.html"


def check(book: Book, targets: Sequence[str], options: Options, budget: float = BUDGET) -> Report:
    """Execute afresh, run nbval, and compare everything with what is published.

    Of the stored calls it recomputes as many as fit a ``budget`` of seconds.
    """
    chosen, executions = _execute(book, targets, options, budget)
    with transaction.locked(book), _scratch(book) as folder:
        review = _review(book, executions, _others(book, chosen))
        findings = _findings(book, review, chosen, folder) + review.unstored
        tested = store.tested([use for each in executions.values() for use in each.uses], budget)
        return _report(book, findings, ["No drift."], notes=list(tested))


def build(book: Book, targets: Sequence[str], options: Options) -> Report:
    """Execute what is stale and, if nothing is amiss, build the site."""
    if not targets and is_built(book):
        print(f"Executing 0 of {len(book.notebooks())} notebooks", file=sys.stderr)
        return _report(book, [], [_BUILT])
    chosen, executions = _execute(book, targets, options)
    with transaction.locked(book), _scratch(book) as folder:
        key, others = _site_key(book), _others(book, chosen)
        review = _review(book, executions, [])
        findings = _findings(book, review, chosen, folder)
        if not findings:
            transaction.install_site(book, folder / "_build" / "html")
            cache.save(book, "site", ["" if others else key, _folder_key(book.site())])
        skipped = f"{len(others)} notebooks were not asked for: their pages show stored outputs."
        notes = [f"{each}; `checkedplay accept` mends that." for each in review.unstored]
        success = [skipped if others else "", _BUILT]
        return _report(book, findings, success, "No site was built.", notes)


def accept(book: Book, targets: Sequence[str], options: Options) -> Report:
    """Publish what the notebooks compute, all of it or none."""
    chosen, executions = _execute(book, targets, options)
    with transaction.locked(book), _scratch(book) as folder:
        written = [path for each in book.notebooks() for path in (each.source, each.stored)]
        paths = [book.root / path for path in (*written, *book.pages())]
        seen, review = fingerprint(paths), _review(book, executions, _others(book, chosen))
        findings = _findings(book, review, chosen, folder)
        if faults := [each for each in findings if not each.drift]:
            return _report(book, faults, [], "Nothing was published.")
        if fingerprint(paths) != seen:
            raise InputError("a page or a notebook was saved while it was being checked; try again")
        changes = writing.changes(book, review, chosen)
        notes = list(writing.keep_copies(book, review.published, changes))
        transaction.commit(book, changes)
        for key in (key for each in executions.values() for key in each.chapter.stored):
            (book.root / files.UNPUBLISHED / f"{key}.json").unlink(missing_ok=True)
        notes += [f"{'wrote' if new else 'removed'} {path}" for path, new in changes.items()]
        notes += [f"{each}; mend it by hand" for each in findings if each.leeway]
        return _report(book, [], [*notes, "Accepted."])


def is_built(book: Book) -> bool:
    """Tell whether the site is whole, and was built from these files and executions."""
    with transaction.locked(book):
        if cache.load(book, "site", list) != [_site_key(book), _folder_key(book.build / "html")]:
            return False
        inputs, chapters = Inputs(book), book.notebooks()
        return all(cached(book, inputs, each, read_source(book, each)) for each in chapters)


def _execute(
    book: Book, targets: Sequence[str], options: Options, budget: float | None = None
) -> tuple[list[Notebook], dict[Notebook, Execution]]:
    """Execute what is stale; or, given a budget for stored calls, everything."""
    with transaction.locked(book):  # which finishes an interrupted accept before anything is read
        pairs = {notebook: read_pair(book, notebook) for notebook in book.select(targets)}
    sources = {each: pair.source for each, pair in pairs.items() if pair.edited is not Edited.BOTH}
    stored = [call for each in sources for call in files.calls_in(book.root, each.store).values()]
    if budget is None and (stored := list(filter(sampling.is_from_other_versions, stored))):
        print(
            "Some stored calls are from other versions of their libraries: testing a sample",
            file=sys.stderr,
        )
    chosen = sampling.sample(stored, BUDGET if budget is None else budget)
    options = replace(options, recompute=frozenset(call.key for call in chosen))
    return list(pairs), execute(book, sources, options, afresh=budget is not None)


def _others(book: Book, chosen: list[Notebook]) -> list[Notebook]:
    return [notebook for notebook in book.notebooks() if notebook not in chosen]


def _review(book: Book, executions: dict[Notebook, Execution], excused: list[Notebook]) -> Review:
    published = Snapshot.read(book)
    for notebook, execution in executions.items():
        now = published.pairs[notebook].source if notebook in published.pairs else ""
        if cells.code_of(now) != cells.code_of(execution.chapter.source):
            raise InputError(f"{notebook.source}: its code changed while it ran; try again")
    return Review(book, published, executions, excused)


def _findings(book: Book, review: Review, chosen: list[Notebook], folder: Path) -> list[Finding]:
    """Complete a review with the faults of the files that it would write, or else of its site."""
    unwritable = list(writing.unwritable(book, review, chosen))
    return review.findings(unwritable or render_site(book, review.snapshot, folder))


@contextmanager
def _scratch(book: Book) -> Iterator[Path]:
    for abandoned in book.build.glob("staging-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    folder = book.build / f"staging-{os.getpid()}"  # the Sphinx of a killed build may still write
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _site_key(book: Book) -> str:
    """Hash the book's files, its cached executions, the checker, and the libraries round it."""
    paths = [book.root / path for path in book.below("")]
    paths += [cache.path(book, each.source) for each in book.notebooks()]
    states = [(str(path), state(str(path))) for path in paths]
    ours = [*(PACKAGE / "publish").rglob("*.*"), PACKAGE / "plots" / "palette.py"]
    libraries = sorted(Path(sysconfig.get_path("purelib")).glob("*.dist-info"))
    workflow = sorted(item for item in os.environ.items() if item[0].startswith("GITHUB_"))
    checker = fingerprint(sorted(path for path in ours if path.suffix != ".pyc"))
    return cache.key_of(states, checker, libraries, workflow)


def _folder_key(folder: Path) -> str:
    paths = sorted(folder.rglob("*"))
    return cache.key_of(paths, fingerprint(paths))


def _report(
    book: Book,
    findings: list[Finding],
    success: list[str],
    failure: str = "",
    notes: Sequence[str] = (),
) -> Report:
    shutil.rmtree(book.build / "drift", ignore_errors=True)
    if not findings:
        return Report("The drift check", [], notes=list(filter(None, [*notes, *success])))
    count = f"{len(findings):,} {'problem' if len(findings) == 1 else 'problems'}"
    report = Report(
        "The drift check",
        findings,
        failed=True,
        wording="published {}, computed {}",
        advice=advice(findings),
        notes=[*notes, f"{count}, shown in full in _build/drift/report.html. {failure}".strip()],
    )
    write_text(book.build / "drift" / "report.html", as_html(report))
    return report
