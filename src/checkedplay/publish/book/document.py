"""Read HTML as a reader meets it: runs of text, each with the elements that it stands in.

This is the one parser of marks: prose, captions and finished pages all come through it.
Whoever writes the HTML says where each block came from, in comments that :func:`signpost` makes.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from html.parser import HTMLParser
from typing import NamedTuple

BODY = "<!--checkedplay:body-->"  # stands on both sides of a page's own part
SIGNPOSTS = re.compile(r"<!--checkedplay:.*?-->")

_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    *("address", "article", "aside", "blockquote", "caption", "center", "col", "colgroup", "dd"),
    *("details", "div", "dl", "dt", "figcaption", "figure", "footer", "header", "hr", "li", "nav"),
    *("ol", "p", "pre", "section", "summary", "table", "tbody", "tfoot", "thead", "tr", "ul"),
}
_ONLY_TEXT = _BLOCKS | {  # any other element can show a reader something that is not its text
    *("a", "abbr", "b", "bdi", "big", "br", "button", "cite", "code", "del", "dfn", "em", "font"),
    *("i", "ins", "kbd", "label", "mark", "meta", "q", "rp", "rt", "ruby", "s", "samp", "small"),
    *("span", "strong", "style", "sub", "sup", "td", "th", "time", "tt", "u", "var", "wbr"),
}
_NUMBERING = {"caption-number", "section-number", "eqno", "std-numref", "footnote-reference"}
_NUMBERING |= {"footnote-ref", "backrefs", "label", "bibtex-citation", "bibtex-entry"}
_CONTROLS = {"downloads", "explorable", "headerlink"}
_DRAWN_BY_STYLE = re.compile(r"(?i)url\(|image-set\(|@import|(?<![\w-])(?:content\s*:|counter-)|\\")


class Role(Enum):
    """What an element means for the text within it."""

    RESULT = auto()
    CONCLUSION = auto()
    GIVEN = auto()
    FINDING = auto()  # a number that we found for a claim
    CODE = auto()
    FORMULA = auto()
    NUMBERING = auto()
    HEADING = auto()
    LINK = auto()
    EMBEDDED = auto()  # a picture, a frame, a script
    ICON = auto()  # of a drop-down, a card or xarray's tables
    CONTROL = auto()  # words that work the page, and are not read as a part of it
    GENERATED = auto()  # by the site, from records
    OUTPUT = auto()  # of a code cell


MARKS = {
    Role.GIVEN: "data-given",
    Role.CONCLUSION: "data-conclusion",
    Role.RESULT: "data-result",
    Role.FINDING: "data-finding",
}


class Place(NamedTuple):
    """A line of a file."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(eq=False)
class Element:
    """An element that has a role, and the text that it came to hold."""

    role: Role
    tag: str
    attributes: dict[str, str]
    place: Place
    within: tuple["Element", ...]
    depth: int = 0  # how many of its tag are open, with it
    text: str = ""
    closed: bool = False
    plain: bool = True  # it holds no other element

    @property
    def key(self) -> str:
        """What it names, if it is a mark."""
        return self.attributes.get(MARKS.get(self.role, ""), "")


class Run(NamedTuple):
    """A stretch of text with no markup in it."""

    text: str
    place: Place
    within: tuple[Element, ...]

    def place_of(self, offset: int) -> Place:
        """Return the place of one of its characters."""
        line = self.place.line and self.place.line + self.text.count("\n", 0, offset)
        return self.place._replace(line=line)


@dataclass(eq=False)
class Document:
    """A page: the runs of each block of text, and its elements that have a role."""

    blocks: list[list[Run]] = field(default_factory=lambda: [[]])
    aside: list[Run] = field(default_factory=list)  # alt text, tooltips and the numbers of lists
    elements: list[Element] = field(default_factory=list)

    def having(self, *roles: Role) -> list[Element]:
        """List the elements that have any of these roles."""
        return [element for element in self.elements if element.role in roles]


def signpost(word: str, detail: object = "") -> str:
    """Mark what follows as ``at`` a place, or as ``generated`` or ``output`` until ``end``."""
    return f"<!--checkedplay:{word} {detail}-->"


def inside(item: Run | Element, *roles: Role) -> Element | None:
    """Return the innermost element round ``item`` that has one of these roles."""
    return next((each for each in reversed(item.within) if each.role in roles), None)


def read_html(html: str, file: str) -> Document:
    """Read a page. What no signpost places is taken to come from ``file``."""
    reader = _Reader(Place(file, 0))
    reader.feed(html)
    reader.close()
    return reader.document


class _Reader(HTMLParser):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self.document = Document()
        self._place = place
        self._open: list[Element] = []
        self._depth: Counter[str] = Counter()
        self._items = 0  # of numbered lists, since one last began from the start
        self._lists: list[str] = []

    def handle_comment(self, data: str) -> None:
        word, _, detail = data.partition(" ")
        if word == "checkedplay:at":
            file, _, line = detail.rpartition(":")
            self._place = Place(file, int(line) if line.isdecimal() else 0)
        elif word in ("checkedplay:generated", "checkedplay:output"):
            role = Role.GENERATED if word.endswith("generated") else Role.OUTPUT
            self._begin(role, "!", {})
        elif word == "checkedplay:end":
            latest = [each for each in self._open if each.tag == "!"][-1:]
            self._open = [each for each in self._open if each not in latest]
        else:
            self._count_lines(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in _BLOCKS:
            self._end_block()
        elif tag in ("td", "th", "br") and any(r.text.strip() for r in self.document.blocks[-1]):
            self.handle_data(" " if tag == "br" else " | ")
        for element in self._open:
            element.plain = False
        self._depth[tag] += 1
        for role in _roles(tag, attributes):
            self._begin(role, tag, attributes)
        for text in self._shown_aside(tag, attributes):
            self.document.aside.append(Run(text, self._place, tuple(self._open)))
        self._count_lines(self.get_starttag_text() or "")
        if tag in _VOID:
            self._close(tag)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)  # to a browser, the slash closes no element of text
        if tag not in _ONLY_TEXT | _VOID:
            self._close(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self._close(tag)
        if tag in ("ol", "ul"):
            del self._lists[-1:]
        if tag in _BLOCKS:
            self._end_block()

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style" and _DRAWN_BY_STYLE.search(data):
            self._begin(Role.EMBEDDED, "style", {})
        elif self.cdata_elem not in ("style", "script"):
            self.document.blocks[-1].append(Run(data, self._place, tuple(self._open)))
            for element in self._open:
                element.text += data
        self._count_lines(data)

    def _shown_aside(self, tag: str, attributes: dict[str, str]) -> list[str]:
        shown = [attributes.get(name, "") for name in ("alt", "title", "aria-label")]
        if tag in ("ol", "ul"):
            self._lists.append(tag)
        if tag == "ol":
            start = attributes.get("start", "1")
            if start not in ("1", str(self._items + 1)):  # it neither begins nor goes on counting
                shown.append(start)
            elif start == "1" and len(self._lists) == 1:
                self._items = 0
        elif tag == "li":
            self._items += self._lists == ["ol"]
            shown.append(attributes.get("value", ""))
        return [text for text in shown if text and text != attributes.get("src")]

    def _begin(self, role: Role, tag: str, attributes: dict[str, str]) -> None:
        element = Element(role, tag, attributes, self._place, tuple(self._open), self._depth[tag])
        self._open.append(element)
        self.document.elements.append(element)

    def _close(self, tag: str) -> None:
        for element in self._open:
            element.closed = element.tag == tag and element.depth == self._depth[tag]
        self._open = [element for element in self._open if not element.closed]
        self._depth[tag] = max(0, self._depth[tag] - 1)

    def _end_block(self) -> None:
        """Start a new block, which nothing that was left open within the last one may cover."""
        in_line = _ONLY_TEXT - _BLOCKS - {"td", "th"}
        self._open = [element for element in self._open if element.tag not in in_line]
        if self.document.blocks[-1]:
            self.document.blocks.append([])

    def _count_lines(self, text: str) -> None:
        if self._place.line:
            self._place = self._place._replace(line=self._place.line + text.count("\n"))


def _roles(tag: str, attributes: dict[str, str]) -> list[Role]:
    classes = set(attributes.get("class", "").split())
    unseen = attributes.get("style", "").startswith("position: absolute; width: 0; height: 0")
    icon = tag == "svg" and (
        unseen or any(c.startswith(("sd-octicon", "xr-icon")) for c in classes)
    )
    control = icon or attributes.get("type") in ("checkbox", "radio")
    styled = _DRAWN_BY_STYLE.search(attributes.get("style", "")) or "background" in attributes
    scripted = any(name.startswith("on") for name in attributes)
    roles = {
        **{role: attribute in attributes for role, attribute in MARKS.items()},
        Role.CODE: tag in ("code", "pre", "kbd", "samp", "tt"),
        Role.ICON: icon,
        Role.FORMULA: "math" in classes,
        Role.NUMBERING: classes & _NUMBERING,
        Role.HEADING: tag in _HEADINGS,
        Role.LINK: tag == "a" and "href" in attributes,
        Role.EMBEDDED: (tag not in _ONLY_TEXT and not control) or styled or scripted,
        Role.CONTROL: tag in ("summary", "form") or classes & _CONTROLS,
    }
    return [role for role, present in roles.items() if present]
