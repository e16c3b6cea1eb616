"""``diff``: compare what is published now with a git revision, and execute nothing."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from checkedplay.errors import InputError, at
from checkedplay.progress import progress
from checkedplay.publish.book import cells, results, transaction
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.comparison import compare
from checkedplay.publish.check.formats import as_markdown
from checkedplay.publish.check.report import Finding, Kind, Report
from checkedplay.publish.commands.writing import require_harmless, write_report
from checkedplay.sources import fingerprint

_SETTINGS = ("_config.yml", "_toc.yml")  # which hold the title, the contents and the footer
_MOST_LINES = 5000  # of a file that is compared line by line


def diff(book: Book, revision: str, out: Path, *, replace: bool = False) -> Report:
    """Write ``report.html`` and ``summary.md`` in ``out``."""
    require_harmless(book, out)
    with progress("Comparing"), transaction.locked(book), tempfile.TemporaryDirectory() as folder:
        then = _checked_out(book, revision, Path(folder))
        with at(f"at {revision}"):
            before = _whole(then) if then.has("_toc.yml") else Snapshot({}, {})
        after = _whole(book)
        renamed = _renamed(before, after)
        findings = compare(before, after, renamed)
        findings += [Finding(Kind.DETAIL, new, what=f"was {old}") for new, old in renamed.items()]
        findings += _other_changes((then, before), (book, after), renamed, findings)
    report = Report(
        f"What has changed for a reader since {revision}",
        findings,
        sides=(revision, "Now"),
        advice=["If each of these changes is meant, there is nothing to do."] if findings else [],
        notes=[f"{'' if findings else 'Nothing differs. '}See report.html and summary.md in {out}"],
        data={"revision": revision, "changes": [finding.as_data() for finding in findings]},
    )
    write_report(out, report, {"summary.md": as_markdown(report)}, replace=replace)
    return report


def _whole(book: Book) -> Snapshot:
    """Read a snapshot, but refuse a damaged results file, whose records would all seem gone."""
    snapshot = Snapshot.read(book)
    for notebook, chapter in snapshot.chapters.items():
        if not chapter.complete and book.has(notebook.results):
            results.load(book, notebook)
    return snapshot


def _renamed(before: Snapshot, after: Snapshot) -> dict[str, str]:
    """Give each new page or chapter the path of one that is gone, if it has most of its lines."""
    gone, renamed = before.texts.keys() - after.texts.keys(), {}
    for new in sorted(after.texts.keys() - before.texts.keys()):
        lines = after.texts[new].split("\n")
        alike = {
            old: SequenceMatcher(None, before.texts[old].split("\n"), lines).quick_ratio()
            for old in sorted(gone)
            if Path(old).suffix == Path(new).suffix
        }
        if alike and max(alike.values()) > 1 / 2:
            renamed[new] = max(alike, key=alike.__getitem__)
            gone.remove(renamed[new])
    return renamed


def _other_changes(
    then: tuple[Book, Snapshot],
    now: tuple[Book, Snapshot],
    renamed: Mapping[str, str],
    reported: list[Finding],
) -> Iterator[Finding]:
    """Compare the lines that are no sentences: code, links, settings, references and the like."""
    (old_book, _), (new_book, after) = then, now
    in_prose = {each.file for each in reported if each.kind is Kind.SENTENCE and not each.key}
    chapters = {each.source for each in after.chapters}
    for path in sorted((_own_files(*then) | _own_files(*now)) - set(renamed.values())):
        old, new = old_book.root / renamed.get(path, path), new_book.root / path
        kind = Kind.SENTENCE if path in _SETTINGS else Kind.DETAIL
        if not (old.is_file() and new.is_file()):
            yield Finding(kind, path, what="is new" if new.is_file() else "is gone")
        elif fingerprint([old]) != fingerprint([new]):
            changed = [Finding(kind, path, what="has changed")]
            with suppress(InputError):  # it is not text
                texts = old_book.read(renamed.get(path, path)), new_book.read(path)
                if max(text.count("\n") for text in texts) <= _MOST_LINES:
                    changed = list(_changed_lines(kind, path, *texts))
            if path in in_prose:  # only its code is left to report
                code = _code_lines(after.texts[path]) if path in chapters else set()
                changed = [each for each in changed if int(each.place.rpartition(":")[2]) in code]
            yield from changed


def _own_files(book: Book, snapshot: Snapshot) -> set[str]:
    """List the files that the author writes and that a page may show."""
    if not book.has("_toc.yml"):
        return set()
    generated = {
        path for each in snapshot.chapters for path in (each.stored, each.results, each.store)
    }
    return {*_SETTINGS, *snapshot.texts, *book.own_files()} - generated - snapshot.pictures.keys()


def _code_lines(source: str) -> set[int]:
    placed = cells.placed_code(source)
    return {n for cell, line in placed for n in range(line - 1, line + cell.source.count("\n") + 2)}


def _changed_lines(kind: Kind, path: str, old: str, new: str) -> Iterator[Finding]:
    before, after = old.split("\n"), new.split("\n")
    for _, start, stop, first, last in SequenceMatcher(None, before, after).get_opcodes():
        was, now = (" ".join(" ".join(p).split()) for p in (before[start:stop], after[first:last]))
        if was != now:
            place = f"{path}:{first + 1}"
            yield Finding(kind, place, what="has changed", sentence=now[:500], was=was[:500])


def _checked_out(book: Book, revision: str, folder: Path) -> Book:
    """Put the book's folder as it was at a revision in ``folder``, as a checkout would have it."""
    if _git(book.root, "rev-parse", "--git-dir").returncode:
        raise InputError(
            f"{book.root} is not in a git repository, so it has no revision to compare with"
        )
    found = _git(book.root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if found.returncode:
        raise InputError(f"git knows no revision {revision!r} in {book.root}")
    index = {"GIT_INDEX_FILE": str(folder / "index")}
    for step in (
        ["read-tree", found.stdout.strip()],
        ["checkout-index", "-a", f"--prefix={folder}/then/"],
    ):
        if (done := _git(book.root, *step, **index)).returncode:
            raise InputError(f"git cannot read the book at {revision}: {done.stderr.strip()}")
    return Book(folder / "then" / _git(book.root, "rev-parse", "--show-prefix").stdout.rstrip("\n"))


def _git(folder: Path, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=os.environ | variables,
            capture_output=True,
            errors="surrogateescape",
        )
    except OSError as error:
        raise InputError(f"diff needs git, which cannot be run: {error.strerror}") from None
