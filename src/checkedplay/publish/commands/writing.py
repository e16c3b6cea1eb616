"""Work out the files that publish a snapshot, and write a report's folder without losing any."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup

from checkedplay.errors import InputError
from checkedplay.files import keeping, write_bytes, write_text
from checkedplay.publish.book import cells, results, unchecked
from checkedplay.publish.book.layout import MAX_BYTES, Book, Notebook, figure_path
from checkedplay.publish.book.pairs import Edited
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.formats import as_html
from checkedplay.publish.check.report import Finding, Kind, Report
from checkedplay.publish.commands.review import Review
from checkedplay.publish.store import files as store
from checkedplay.sources import fingerprint

_OUR_PICTURE = '<g id="figure_1">'


def changes(book: Book, review: Review, chosen: Collection[Notebook]) -> dict[str, str | None]:
    """Return the text of each file that must change, or None if it must go.

    Chapters that were not chosen only get their marks filled.
    """
    files = dict(review.snapshot.pages)
    spare = list(review.left_over)
    for notebook, chapter in review.snapshot.chapters.items():
        was = review.published.chapters[notebook]
        if notebook not in chosen and chapter.source == was.source:
            continue
        files[notebook.source] = chapter.source
        if notebook in chosen or not review.published.pairs[notebook].has_new_code:
            files[notebook.stored] = cells.dumps(chapter.source, chapter.outputs)
        if notebook in chosen and chapter.stored:
            files[notebook.store] = store.dumps(notebook.source, chapter.stored.values())
        elif notebook in chosen and book.has(notebook.store):
            spare.append(notebook.store)
        if chapter.records is not was.records:
            files[notebook.results] = results.dumps(notebook, chapter.records)
            files |= {figure_path(key): svg for key, svg in chapter.pictures.items()}
    if review.leeway != review.published.leeway and (listed := unchecked.dumps(review.leeway)):
        files[unchecked.PATH] = listed
    elif review.leeway != review.published.leeway:
        spare.append(unchecked.PATH)
    new = {path: text for path, text in files.items() if text != book.read_or_empty(path)}
    return new | dict.fromkeys(spare)


def unwritable(book: Book, review: Review, chosen: Collection[Notebook]) -> Iterator[Finding]:
    """Find files that could not be read back, or that would replace something of the author's."""
    ours = review.published.pictures
    calls = (call for each in review.snapshot.chapters.values() for call in each.stored.values())
    if (size := sum(len(call.value) for call in calls)) > store.MAX_STORE_BYTES:
        what = f"would be {size:,} bytes, and the limit is {store.MAX_STORE_BYTES:,}; store less"
        yield Finding(Kind.FAULT, store.FOLDER, what=what)
    for path, text in changes(book, review, chosen).items():
        if text and (size := len(text.encode())) > MAX_BYTES:
            what = f"would be {size:,} bytes, and the limit is {MAX_BYTES:,}; show or record less"
            yield Finding(Kind.FAULT, path, what=what)
        elif text and path.endswith(".svg") and path not in ours and book.has(path):
            old = book.read_or_empty(path)
            if not (old.startswith("<svg") and _OUR_PICTURE in old):
                what = "is a file of your own, and a figure now has its name; rename one of them"
                yield Finding(Kind.FAULT, path, what=what)


def keep_copies(book: Book, published: Snapshot, files: Collection[str]) -> Iterator[str]:
    """Save the older file of each pair that could not tell whether it was edited too."""
    for notebook, pair in published.pairs.items():
        path = notebook.source if pair.edited is Edited.STORED else notebook.stored
        if pair.guessed and path in files:
            write_bytes(book.build / "replaced" / path, (book.root / path).read_bytes())
            yield f"kept the old {path} in _build/replaced, in case it had edits of its own"


def require_harmless(book: Book, out: Path) -> None:
    """Refuse a folder for reports that could overwrite any of the book."""
    place = out.resolve()
    beside = {(book.root / each.source).parent for each in book.notebooks()}
    if place in beside or any(place.is_relative_to(book.root / top) for top in book.folders()):
        raise InputError(f"--out {out} is among the published files; choose another folder")
    if any(path.is_file() for path in (place, *place.parents)):
        raise InputError(f"--out {out} is not a folder")


def write_report(out: Path, report: Report, files: Mapping[str, str], *, replace: bool) -> None:
    """Write ``report.html`` and ``files`` in place of what the last report there wrote.

    The report lists those files with their hashes. Any other file in the way, and any that has been
    edited since, is kept as a copy unless we are told to ``replace`` it.
    """
    untouched = _untouched(out)
    for name in untouched - {*files, "report.html"}:
        (out / name).unlink()
    for name, text in files.items():
        with keeping(out / name, replace=replace or name in untouched):
            write_text(out / name, text)
    written = json.dumps({name: fingerprint([out / name]) for name in files})
    with keeping(out / "report.html", replace=replace or "report.html" in untouched):
        write_text(out / "report.html", as_html(report, written))


def _untouched(out: Path) -> set[str]:
    with suppress(OSError, ValueError, AttributeError, TypeError):
        head = (out / "report.html").read_bytes().partition(b"<style>")[0]
        listed = BeautifulSoup(head, "html.parser").select('meta[name="checkedplay"]')
        for hashes in (json.loads(str(each["content"])) for each in listed):
            names = (each.name for each in out.iterdir())
            return {"report.html", *(n for n in names if hashes.get(n) == fingerprint([out / n]))}
    return set()
