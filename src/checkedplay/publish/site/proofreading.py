"""Check each page that Jupyter Book has written, under any theme, and all that is round it."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from checkedplay.publish.book.document import BODY, Document, Role, inside, read_html
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.numerals import numerals
from checkedplay.publish.check.page import PageCheck
from checkedplay.publish.check.report import Finding, Kind

_COPYRIGHT = re.compile(r"(?i)(?:©|copyright)\s*\d{4}(?:\s*[-–,]\s*\d{4})*")
_UNREADABLE = (
    "the site has no page on which its text can be found and checked; look at the theme and the "
    "templates in _config.yml"
)


class Page(NamedTuple):
    """A page as Sphinx wrote it."""

    html: str
    file: str  # that it was made from

    @property
    def body(self) -> Document | None:
        """Its own part, if that can be told from the rest."""
        parts = self.html.split(BODY)
        return _read("".join(parts[1:-1]), self.file) if len(parts) > 2 else None

    @property
    def frame(self) -> Document:
        """What the theme puts round that."""
        first, *_, last = self.html.split(BODY)
        return _read(first.partition("<body")[2].partition(">")[2] + last, "")


_read = lru_cache(maxsize=1024)(read_html)


def page_faults(
    book: Book, snapshot: Snapshot, site: Path, pages: Mapping[str, Page]
) -> Iterator[Finding]:
    """Check each page, which is named by its path without a suffix."""
    bodies = {stem: body for stem, page in pages.items() if (body := page.body)}
    for stem, page in pages.items():
        if stem not in bodies:
            yield Finding(Kind.FAULT, page.file, what=_UNREADABLE)
    found = (heading for body in bodies.values() for heading in body.having(Role.HEADING))
    headings = {" ".join(each.text.rstrip("#¶").split()) for each in found}
    recorded = {svg.encode() for svg in snapshot.pictures.values()}

    def is_recorded(stem: str, address: str) -> bool:
        file = site / posixpath.dirname(stem) / unquote(address)
        return os.path.isfile(file) and file.read_bytes() in recorded

    for stem, body in bodies.items():
        yield from PageCheck(snapshot, partial(is_recorded, stem), headings).faults(body)
    yield from _frame_faults(book, [pages[stem].frame for stem in bodies], headings)


def _frame_faults(book: Book, frames: list[Document], headings: set[str]) -> Iterator[Finding]:
    """Check the title, the contents and the footer, which may repeat a page's own headings."""
    given = set(map(str, book.settings().checkedplay.given))
    parts = dict.fromkeys(filter(None, book.contents().values()))
    own_numbers = {(part, str(number)) for number, part in enumerate(parts, start=1)}  # "Part 2"
    excused = (Role.GIVEN, Role.RESULT, Role.CODE, Role.NUMBERING)
    runs = (run for frame in frames for block in (*frame.blocks, frame.aside) for run in block)
    for text in dict.fromkeys(" ".join(r.text.split()) for r in runs if not inside(r, *excused)):
        repeated = re.search(r"[^\W\d]", text) and any(text in each for each in headings)
        for _, numeral in (
            () if repeated or text in headings else numerals(_COPYRIGHT.sub("", text))
        ):
            if numeral not in given and (text, numeral) not in own_numbers:
                file = "_toc.yml" if text in book.read("_toc.yml") else "_config.yml"
                what = (
                    f"the numeral {numeral} is shown round every page; if it is no result, list it "
                    "under checkedplay.given in _config.yml"
                )
                yield Finding(Kind.FAULT, file, what=what, sentence=text)
    for picture in (each for frame in frames for each in frame.having(Role.EMBEDDED)):
        is_logo = "logo" in picture.attributes.get("class", "")
        if picture.tag in ("img", "iframe") and not (is_logo or inside(picture, Role.GIVEN)):
            what = f"an <{picture.tag}> is shown round every page; put it in <div data-given>"
            yield Finding(Kind.FAULT, "_config.yml", what=what)
