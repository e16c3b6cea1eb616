"""One account of what a command found. ``formats`` shows it to a terminal, a page or a reviewer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import Enum
from typing import Any, NamedTuple


class Kind(Enum):
    """The sections of a report, in order: what a reader would see comes first."""

    CONCLUSION = "Conclusions"
    VERDICT = "Verdicts"
    SENTENCE = "Sentences"
    FIGURE = "Figures"
    TABLE = "Tables"
    STORE = "Stored steps"
    FAILURE = "Notebooks that did not finish"
    FAULT = "To mend by hand"
    RESULT = "Results"
    HELD = "Conclusions that hold"
    DETAIL = "Other differences"


class Change(NamedTuple):
    """A named value, as it reads before and after."""

    name: str
    before: str
    after: str


class MarkedTable(NamedTuple):
    """One side of a changed table. Each cell has its text, and whether it differs."""

    header: list[tuple[str, bool]]
    rows: list[list[tuple[str, bool]]]
    left_out: int  # rows of a long table, none of which differs


@dataclass(frozen=True)
class Finding:
    """One difference between two snapshots, or one fault in a snapshot."""

    kind: Kind
    place: str  # a file, perhaps with a line
    key: str = ""
    what: str = ""
    changes: tuple[Change, ...] = ()
    sentence: str = ""
    was: str | None = None  # the sentence, if it read otherwise before
    pictures: tuple[str, str] | None = None  # SVG before and after; either may be empty
    tables: tuple[MarkedTable, MarkedTable] | None = field(default=None, compare=False)
    drift: bool = False  # publishing the computed values settles it
    leeway: str = ""  # the kind that excuses it in a chapter which was added as it came

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.place, self.describe("{} -> {}")]))

    def as_data(self) -> dict[str, Any]:
        """Describe it for a program."""
        return {
            "kind": self.kind.name.lower(),
            "place": self.place,
            "id": self.key,
            "what": self.what,
            "values": [change._asdict() for change in self.changes],
            "sentence": self.sentence,
            "was": self.was,
        }

    @property
    def file(self) -> str:
        """The file that it is about."""
        return self.place.partition(":")[0]

    def describe(self, wording: str, most: int | None = None) -> str:
        """Say what was found, putting the two readings of the first few values into ``wording``."""
        parts = [
            ": ".join(filter(None, [name, wording.format(before, after)]))
            for name, before, after in self.changes[:most]
        ]
        if more := len(self.changes) - len(parts):
            parts += [f"and {more:,} more"] if parts else []
        return ": ".join(filter(None, [self.key, "; ".join(filter(None, [*parts, self.what]))]))

    def edits(self) -> Iterator[tuple[str, str]]:
        """Yield each stretch of the sentence as it was and as it is; most are the same."""
        old, new = (self.sentence if self.was is None else self.was).split(), self.sentence.split()
        for _, start, stop, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
            yield " ".join(old[start:stop]), " ".join(new[first:last])


class Section(NamedTuple):
    """The findings of one kind."""

    kind: Kind
    findings: list[Finding]

    @property
    def title(self) -> str:
        """Its name and size. A conclusion counts once, however often it is stated."""
        once = self.kind is Kind.CONCLUSION
        size = len({each.key for each in self.findings} if once else self.findings)
        return f"{self.kind.value} ({size:,})"


@dataclass(frozen=True)
class Report:
    """What a command has to say."""

    title: str
    findings: list[Finding]
    failed: bool = False
    sides: tuple[str, str] = ("Published", "Computed")
    wording: str = "{} -> {}"
    preface: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # what to do next
    notes: list[str] = field(default_factory=list)  # for a terminal alone
    in_full: tuple[Kind, ...] = ()  # sections that a terminal must not sum up
    data: Any = None  # what --json prints

    def sections(self) -> list[Section]:
        """List each kind that has findings, with them."""
        every = (Section(kind, [f for f in self.findings if f.kind is kind]) for kind in Kind)
        return [section for section in every if section.findings]

    def tally(self) -> str:
        """Count the findings of each kind."""
        titles = [section.title for section in self.sections()]
        return ", ".join(titles) + "." if titles else "Nothing differs."
