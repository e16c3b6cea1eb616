"""Turing machines, their configurations and the outcome of a run.

A machine has numbered states and symbols. It starts in state 0, and symbol 0 is the blank. In
state q, reading s, it obeys ``table[q][s]``: it writes, moves and changes state. A state with no
row in the table is a halting state. A row may also leave an entry undefined, and a machine that
meets one stops there.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from checkedplay.errors import InputError

__all__ = ["Configuration", "Ending", "Rule"]

MAX_STATES = 4096
MAX_SYMBOLS = 64
MAX_STEPS = 10**18
LEFT, STAY, RIGHT = -1, 0, 1

Entry = tuple[int, int]
"""A place in the table: the state, and the symbol read."""


class Rule(NamedTuple):
    """Write a symbol, move the head by -1, 0 or 1 cells, and go to the target state."""

    write: int
    move: int
    target: int


class Configuration(NamedTuple):
    """All that a machine knows at one moment. ``cells`` holds the cells that are not blank."""

    state: int
    head: int
    cells: dict[int, int]


class Ending(StrEnum):
    """Why a run stopped."""

    HALTED = "halting state"
    UNDEFINED = "undefined entry"
    LIMIT = "step limit"


@dataclass(frozen=True)
class Machine:
    """A table of rules, the names of its states and symbols, and the tape that it starts on.

    ``tape`` fills cells 0, 1, ... and the head starts on cell ``head``.
    """

    table: tuple[tuple[Rule | None, ...], ...]
    states: tuple[str, ...]
    symbols: tuple[str, ...]
    tape: tuple[int, ...] = ()
    head: int = 0

    def __post_init__(self) -> None:
        check_size(len(self.states), len(self.symbols))
        symbols, states = range(len(self.symbols)), range(len(self.states))
        if not 0 < len(self.table) <= len(states):
            raise InputError("a machine needs at least one row of rules, and a name for each")
        if any(len(row) != len(symbols) for row in self.table):
            raise InputError(f"each row needs one entry for each of the {len(symbols)} symbols")
        for (state, _), rule in self.rules():
            if rule.write not in symbols or rule.target not in states or abs(rule.move) > 1:
                raise InputError(f"state {self.states[state]} has an impossible rule: {rule}")
        if any(symbol not in symbols for symbol in self.tape):
            raise InputError("the tape holds a symbol that the machine does not have")
        if not 0 <= self.head <= len(self.tape):
            raise InputError("the head must start on the tape, or just after it")

    @property
    def start(self) -> Configuration:
        """The configuration before the first step."""
        return Configuration(0, self.head, {i: s for i, s in enumerate(self.tape) if s})

    def rules(self) -> Iterator[tuple[Entry, Rule]]:
        """Yield each defined entry with its rule, row by row."""
        for state, row in enumerate(self.table):
            for symbol, rule in enumerate(row):
                if rule is not None:
                    yield (state, symbol), rule

    def describe(self, rule: Rule | None) -> str:
        """Write a rule in the usual short way, such as ``1RB``."""
        if rule is None:
            return "---"
        return f"{self.symbols[rule.write]}{'LNR'[rule.move + 1]}{self.states[rule.target]}"

    def spell(self, cells: dict[int, int]) -> str:
        """Write out a tape from its first mark to its last."""
        span = range(min(cells, default=0), max(cells, default=-1) + 1)
        return "".join(self.symbols[cells.get(cell, 0)] for cell in span)

    def ending(self, state: int, symbol: int, *, steps_left: int) -> Ending:
        """Say why a run that stopped in this state, on this symbol, did so."""
        if state >= len(self.table):
            return Ending.HALTED
        if self.table[state][symbol] is None and steps_left > 0:
            return Ending.UNDEFINED
        return Ending.LIMIT

    def __str__(self) -> str:
        return "_".join("".join(map(self.describe, row)) for row in self.table)


class Outcome(NamedTuple):
    """The end of a run, without the tape, which may be too long to hold.

    ``uses`` says how often each rule fired, ``symbol`` is the symbol under the head, ``marks``
    counts the cells that are not blank, and the head went from ``leftmost`` to ``rightmost``.
    """

    ending: Ending
    state: int
    head: int
    symbol: int
    marks: int
    leftmost: int
    rightmost: int
    uses: dict[Entry, int]

    @property
    def halted(self) -> bool:
        """Whether the machine stopped of its own accord."""
        return self.ending is not Ending.LIMIT

    @property
    def fired(self) -> int:
        """The number of rules that fired."""
        return sum(self.uses.values())

    @property
    def steps(self) -> int:
        """The steps as the Busy Beaver game counts them: an undefined entry is one more."""
        return self.fired + (self.ending is Ending.UNDEFINED)

    @property
    def nonblank(self) -> int:
        """The marks as the Busy Beaver game counts them: an undefined entry marks its cell."""
        return self.marks + (self.ending is Ending.UNDEFINED and self.symbol == 0)

    @property
    def span(self) -> int:
        """The number of cells that the head visited."""
        return self.rightmost - self.leftmost + 1


def check_size(states: int, symbols: int) -> None:
    """Refuse a machine that is past the limits, before its table is laid out."""
    if states > MAX_STATES:
        raise InputError(f"the machine has {states:,} states; the limit is {MAX_STATES:,}")
    if not 0 < symbols <= MAX_SYMBOLS:
        raise InputError(f"the machine has {symbols:,} symbols; it may have 1 to {MAX_SYMBOLS}")


def check_steps(steps: float) -> None:
    """Refuse a number of steps that the simulators cannot count."""
    if not 0 <= steps <= MAX_STEPS:
        raise InputError(f"the number of steps must be between 0 and 10^18, not {steps:,}")
