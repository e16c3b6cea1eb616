"""What comes of replaying the record of a game."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

G = TypeVar("G")

MAX_STEPS = 5_000
"""The most decisions in a game or its record."""


class Mismatch(NamedTuple):
    """A place where the engine and the record disagree."""

    where: str
    field: str
    recorded: object
    computed: object

    def __str__(self) -> str:
        return f"{self.where}: {self.field}: recorded {self.recorded}, computed {self.computed}"


@dataclass(frozen=True)
class Replay(Generic[G]):
    """The outcome of replaying a record, or its first ``steps``."""

    steps: int
    mismatches: list[Mismatch]
    game: G
    """The game after those steps."""
    next_move: str | None = None
    """What the record does next, in words."""
