"""``coverage``: count each page's numerals, and offer a mark for those that have none."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from checkedplay.publish.book import printed
from checkedplay.publish.book.document import Document, Role, inside
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.prose import read_markdown
from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check.numerals import numerals
from checkedplay.publish.check.page import unmarked


def coverage(book: Book) -> list[dict[str, Any]]:
    """Describe each page of the contents, and the README."""
    snapshot = Snapshot.read(book)
    chapters = {notebook.source: chapter for notebook, chapter in snapshot.chapters.items()}
    paths = {path.rpartition(".")[0]: path for path in snapshot.texts}
    pages = []
    for path in (
        paths[stem] for stem in dict.fromkeys([*book.contents(), "README"]) if stem in paths
    ):
        prose = read_markdown(path, snapshot.texts[path])
        left = [
            {"place": str(place), "numeral": numeral, "mark": _mark(numeral, chapters.get(path))}
            for place, numeral in unmarked(prose)
        ]
        counts = {"checked": len(prose.having(Role.RESULT)), "given": _given(prose)}
        pages.append({"page": path, **counts, "unchecked": len(left), "numerals": left})
    return pages


def as_text(pages: list[dict[str, Any]]) -> Iterator[str]:
    """Yield a line for each page, and under it one for each numeral that is not checked."""
    for page in pages:
        yield "{page}: {checked} checked, {given} given, {unchecked} unchecked".format_map(page)
        for each in page["numerals"]:
            offer = f"is in an output: {each['mark']}" if each["mark"] else "is in no output"
            yield f"  {each['place']}: {each['numeral']} {offer}"
    if any(page["unchecked"] for page in pages):
        yield (
            "\nPaste a mark if its output is what the sentence means. Wrap a year, a constant or a "
            "quoted figure in <span data-given>...</span>. Then run `checkedplay accept`."
        )


def _given(prose: Document) -> int:
    runs = (run for block in prose.blocks for run in block if inside(run, Role.GIVEN))
    return sum(
        len(list(numerals(run.text))) for run in runs if not inside(run, Role.RESULT, Role.CODE)
    )


def _mark(numeral: str, chapter: Chapter | None) -> str | None:
    """Mark a numeral with a result that it equals, or else with a number that a cell prints."""
    if not chapter:
        return None
    values = chapter.records.results.items()
    keys = [key for key, result in values if result.text == numeral]
    keys += printed.keys_for(numeral, chapter.printed)
    keys += [
        key
        for key, result in values
        if type(result.value) in (int, float) and printed.rounds_to(Decimal(result.value), numeral)
    ]
    return f'<span data-result="{keys[0]}">{numeral}</span>' if keys else None
