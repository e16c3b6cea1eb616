"""What the solvers of a star share, so that the compiled ones can be loaded late."""

from typing import Protocol

from checkedplay.errors import InputError
from checkedplay.mutorere.outcome import Outcome
from checkedplay.mutorere.position import Position
from checkedplay.mutorere.rules import Ruleset


class Table(Protocol):
    """Outcomes by position, once the opening is over."""

    def __getitem__(self, position: Position, /) -> Outcome: ...


class Solved(Protocol):
    """A solved star, such as a `Tablebase`."""

    @property
    def ruleset(self) -> Ruleset: ...
    @property
    def points(self) -> int: ...
    @property
    def table(self) -> Table: ...


def check_memory(points: int, needed: int) -> None:
    """Refuse work on a star if it needs more bytes than are available."""
    import psutil

    available = psutil.virtual_memory().available
    if needed > available:
        raise InputError(
            f"a star of {points} points is too large for memory: it needs {needed / 1e9:,.5g} GB, "
            f"and {available / 1e9:,.1f} GB is available"
        )
