"""The six kinds of thing that a notebook records, as a results file holds them."""

import hashlib
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

MIME_TYPE = "application/vnd.checkedplay.record+json"

Made: TypeAlias = Literal["typed", "exact", "data", "chance"]
"""What went into a value: only settings, computation, also a file, or perhaps chance too."""


class Line(NamedTuple):
    """A line of a code cell, each counted from one. Prose can move without changing it."""

    cell: int
    line: int


class Function(NamedTuple):
    """A function or class of the library, or of a module in the book."""

    file: str
    name: str


class Fields(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A part of a results file, which leaves out what is empty."""


class Grid(Fields):
    """Rows under a header."""

    header: list[str]
    rows: list[list[Any]]


class Reading(Fields, kw_only=True):
    """A value with its text; and if it was sampled, how."""

    name: str = ""  # among the several values of a claim
    value: Any
    text: str
    interval: str = ""
    low: float | str | None = None  # an infinity is text
    high: float | str | None = None
    seed: int | None = None
    count: int | None = None

    def __str__(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text


class Comparison(Fields):
    """One comparison that a condition made, in words, with the values in it."""

    words: str
    outcome: bool | None
    values: list[Reading] = []
    exact: list[bool] = []  # of each value


class Evidence(Fields):
    """The first few comparisons that decided a condition, of ``count`` in all."""

    comparisons: list[Comparison] = []
    count: int = 0


class Origin(Fields):
    """Where a value came from, as noted while its notebook ran."""

    recorded: Line
    computed: Line
    made: Made
    functions: tuple[Function, ...] = ()
    stored: float | None = None  # the seconds that its stored steps took
    evidence: dict[str, Evidence] = {}  # for a conclusion's "holds" and its "control"


class Result(Reading, kw_only=True):
    """A number or a piece of text that the prose can quote."""

    label: str
    known: str = ""
    cell: int = 0
    origin: Origin | None = None


class Recorded(Fields, kw_only=True):
    """Anything else that a cell records."""

    cell: int = 0
    origin: Origin | None = None


class Control(Fields):
    """The same test on a case where the sentence should be false."""

    words: str
    outcome: bool | None
    condition: str


class Conclusion(Recorded):
    """Whether some marked sentences are true. None is undecided."""

    holds: bool | None
    condition: str
    rests_on: list[str]
    known: str = ""
    control: Control | None = None
    premise: str = ""  # as it was written
    applies: bool = True

    @property
    def state(self) -> str:
        """How it stands. Only "true" can be published."""
        if not self.applies:
            return "does not apply"
        if self.holds and self.control and self.control.outcome is not False:
            return "not shown"
        return {True: "true", False: "false", None: "undecided"}[self.holds]


class Figure(Recorded):
    """A figure, with the hashes that vouch for its pictures, which are kept elsewhere."""

    caption: str
    alt: str
    table: Grid | None = None
    matplotlib: str = ""  # the version that the checksums are good for
    checksums: dict[str, tuple[float, float]] = {}
    sha256: dict[str, str] = {}


class PrintedTable(Recorded):
    """A table, as text."""

    caption: str
    header: list[str]
    rows: list[list[str]]


class Explorable(Recorded):
    """The data for a script."""

    title: str
    data: Any


class Claim(Recorded):
    """What a source says, and our verdict. The last four fields are for a numeric claim."""

    about: str
    says: str
    verdict: str
    found: str
    reading: str
    published: Any = None
    computed: Any = None
    margin: Any = None
    named: list[Reading] = []


Entry: TypeAlias = Result | Conclusion | Figure | PrintedTable | Explorable | Claim

KINDS: dict[str, type[Entry]] = {
    "results": Result,
    "conclusions": Conclusion,
    "figures": Figure,
    "tables": PrintedTable,
    "explorables": Explorable,
    "claims": Claim,
}


class Records(Struct):
    """Entries by kind, and then by key."""

    results: dict[str, Result] = {}
    conclusions: dict[str, Conclusion] = {}
    figures: dict[str, Figure] = {}
    tables: dict[str, PrintedTable] = {}
    explorables: dict[str, Explorable] = {}
    claims: dict[str, Claim] = {}

    def __getitem__(self, kind: str) -> dict[str, Any]:
        entries: dict[str, Any] = getattr(self, kind)
        return entries

    def __iter__(self) -> Iterator[tuple[str, str, Entry]]:
        return ((kind, key, entry) for kind in KINDS for key, entry in self[kind].items())

    @classmethod
    def joined(cls, *several: "Records") -> "Records":
        """Gather the entries of several notebooks, or runs. Of two with one key, the later wins."""
        whole = cls()
        for records in several:
            for kind in KINDS:
                whole[kind].update(records[kind])
        return whole


def digest(picture: str) -> str:
    """Return the hash by which a figure's entry vouches for a picture."""
    return hashlib.sha256(picture.encode()).hexdigest()
