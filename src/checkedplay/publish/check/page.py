"""Hold a page, as its reader gets it, to the records.

Every numeral is a result, a given, code or the book's own numbering. Every mark shows its record.
Every picture is a recorded figure or a given.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from checkedplay.publish.book.document import MARKS, Document, Element, Place, Role, Run, inside
from checkedplay.publish.book.prose import agrees
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.numerals import numerals, numerals_in_formula
from checkedplay.publish.check.report import Finding, Kind
from checkedplay.publish.record.captions import result_text

_NEEDS_NO_MARK = (Role.RESULT, Role.GIVEN, Role.CODE, Role.NUMBERING, Role.GENERATED, Role.OUTPUT)
_ADVICE = 'wrap it in <span data-result="KEY"> or <span data-given>'


def unmarked(document: Document, headings: Collection[str] = ()) -> Iterator[tuple[Place, str]]:
    """Yield each numeral that nothing accounts for. A link may repeat one of the ``headings``."""
    for run in (run for block in (*document.blocks, document.aside) for run in block):
        if not (inside(run, *_NEEDS_NO_MARK) or _is_reference(run, headings)):
            find = numerals_in_formula if inside(run, Role.FORMULA) else numerals
            yield from ((run.place_of(offset), numeral) for offset, numeral in find(run.text))


def never_recorded(place: str, key: str) -> Finding:
    """Say that a mark has no condition."""
    return Finding(Kind.FAULT, place, key, "is marked as a conclusion, but never recorded")


@dataclass(frozen=True)
class PageCheck:
    """What is needed to check one page."""

    snapshot: Snapshot
    is_recorded: Callable[[str], bool]  # of the address of a picture on the page
    headings: Collection[str] = ()  # of the whole book

    def faults(self, document: Document) -> Iterator[Finding]:
        """Check the marks, pictures and numerals of a page."""
        for element in document.elements:
            if not inside(element, Role.GENERATED):
                yield from self._element(element)
        for place, numeral in unmarked(document, self.headings):
            what = f"the numeral {numeral} has no mark; {_ADVICE}"
            yield Finding(Kind.FAULT, str(place), what=what, leeway="numerals")

    def _element(self, element: Element) -> Iterator[Finding]:
        place, key = str((inside(element, Role.OUTPUT) or element).place), element.key
        if element.role in MARKS and not element.closed:
            what = f"this <{element.tag} {MARKS[element.role]}> is not closed where it should be"
            yield Finding(Kind.FAULT, place, key, what)
        elif element.role is Role.RESULT:
            yield from (Finding(Kind.FAULT, place, key, what) for what in self._mark(element))
        elif element.role is Role.CONCLUSION:
            if not (key in self.snapshot.records.conclusions or self.snapshot.may_yet_record(key)):
                yield never_recorded(place, key)
        elif element.role is Role.EMBEDDED and not inside(
            element, Role.GIVEN, Role.EMBEDDED, Role.ICON
        ):
            for what in self._embedded(element):
                yield Finding(Kind.FAULT, place, what=what, leeway="pictures")

    def _mark(self, mark: Element) -> Iterator[str]:
        recorded = result_text(self.snapshot.records.results, mark.key)
        if recorded is None:
            if not self.snapshot.may_yet_record(mark.key):
                yield "the mark names no record"
        elif not mark.plain:
            yield 'a mark must be <span data-result="KEY">plain text</span>'
        elif not agrees(mark.text, recorded):
            yield f'the page shows "{mark.text}", and the record is "{recorded}"'

    def _embedded(self, element: Element) -> Iterator[str]:
        address = element.attributes.get("src", "")
        if inside(element, Role.OUTPUT):
            if element.tag == "script":
                yield "shows something that needs a script, which the site cannot show"
            elif element.tag != "style":  # a library styles its own tables
                yield 'shows a picture that Matplotlib did not draw; tag the cell "given"'
        elif element.tag != "img":
            yield f"<{element.tag}> can show what is not checked; put it in <div data-given>"
        elif "srcset" in element.attributes or not self.is_recorded(address):
            yield (
                f"the picture {address.rpartition('/')[2][:60]} is not a recorded figure; record "
                "it, or put it in <div data-given>"
            )


def _is_reference(run: Run, headings: Collection[str]) -> bool:
    link = inside(run, Role.LINK)
    address = link.attributes["href"] if link else ""
    if link and " ".join(link.text.split()) in headings:
        return not address.startswith("http")
    return address.startswith("#equation-")
