"""Hold the generated files to each other: pairs, hashes, and what is missing or left over."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from checkedplay.errors import InputError
from checkedplay.publish.book import cells, outputs, results
from checkedplay.publish.book.layout import Book, Notebook, figure_path
from checkedplay.publish.book.pairs import Edited, Pair
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.report import Finding, Kind
from checkedplay.publish.record.entries import Figure, digest
from checkedplay.publish.store import files

_drift = partial(Finding, Kind.DETAIL, drift=True)


def pair_faults(notebook: Notebook, pair: Pair) -> Iterator[Finding]:
    """Say if a pair is out of step. New words in the source alone are no drift."""
    if pair.edited is Edited.BOTH:
        what = (
            f"it and {notebook.stored} were both edited, so neither was touched; make their cells "
            "agree, or delete the one whose edits you do not want"
        )
        yield Finding(Kind.FAULT, notebook.source, what=what)
    elif pair.edited is Edited.STORED and pair.has_source:
        yield _drift(notebook.stored, what=f"is out of step with {notebook.source}: it was edited")
    elif pair.edited is Edited.STORED:
        yield _drift(notebook.stored, what="has not been published yet")
    elif pair.stored and pair.has_new_code:
        yield _drift(notebook.source, what=f"its code has changed since {notebook.stored} was made")


def damage(book: Book, published: Snapshot, notebook: Notebook) -> Iterator[Finding]:
    """Find the generated files of a chapter that are missing, unreadable or edited by hand."""
    chapter, pair = published.chapters[notebook], published.pairs[notebook]
    figures = chapter.records.figures
    try:
        if not chapter.complete:
            results.load(book, notebook)
    except InputError as error:
        yield _drift(notebook.results, what=str(error).rpartition(f"{notebook.results}: ")[2])
    for key, figure in figures.items():
        if not _vouched(figure, "svg", chapter.pictures[key]):
            path = figure_path(key)
            yield _drift(path, key, "was edited by hand" if book.has(path) else "is missing")
    if not pair.stored:
        yield _drift(notebook.stored, what=pair.damage.removeprefix(f"{notebook.stored}: "))
        return
    for number, cell in enumerate(cells.code_cells(pair.stored), start=1):
        place = f"{notebook.stored}: cell {number}"
        for output in cell.outputs:
            name = outputs.recorded_as(output, "figures") or ""
            preview = output.get("data", {}).get("image/png", "").strip()
            if output.get("name") == "stderr":
                yield _drift(place, what="holds text from standard error")
            elif name in figures and not _vouched(figures[name], "png", preview):
                yield _drift(place, name, "the image was edited by hand")


def left_over(book: Book, published: Snapshot, snapshot: Snapshot) -> list[str]:
    """List the files that were once published and that ``snapshot`` does without.

    A file of results or stored steps must say that it belongs where it is, and a picture must match
    the hash in one. Anything else is somebody's own.
    """
    once, spare = dict(published.records.figures), []
    for path in set(book.files("book/results/**/*.json")) - {n.results for n in snapshot.chapters}:
        with suppress(InputError):
            records, _, owner = results.read(book, path)
            if owner is None or Notebook(str(owner)).results == path:
                spare.append(path)
                once |= records.figures
    for path in set(book.files(f"{files.FOLDER}/**/*.json")) - {n.store for n in snapshot.chapters}:
        with suppress(InputError):
            if Notebook(files.read(book.root, path)[0]).store == path:
                spare.append(path)
    for key in once.keys() - snapshot.records.figures.keys():
        if _vouched(once[key], "svg", book.read_or_empty(figure_path(key))):
            spare.append(figure_path(key))
    return sorted(spare)


def _vouched(figure: Figure, form: str, content: str) -> bool:
    return figure.sha256.get(form) == digest(content)
