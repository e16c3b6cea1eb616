"""The plain simulator: one table look-up for each step, on a tape that grows both ways."""

from string import ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.civ.machine import Configuration, Entry, Machine, Outcome, Rule, check_steps
from checkedplay.errors import InputError

RULE = np.dtype([("write", np.uint8), ("move", np.int8), ("target", np.int16)])
UNDEFINED = -1
"""The target of an entry that has no rule."""

MAX_CELLS = 2**28
_MARGIN = 64
_STEPS_BETWEEN_INTERRUPTS = 2**27

Rules = NDArray[np.void]
Cells = NDArray[np.uint8]
Counts = NDArray[np.int64]


class Stretch(NamedTuple):
    """Where a stretch of steps ended, and the lowest and highest cell that the head reached."""

    state: int
    head: int
    steps: int
    low: int
    high: int


def pack(machine: Machine) -> Rules:
    """Lay the table out for compiled code. A halting state has a row of undefined entries."""
    rules = np.zeros((len(machine.states), len(machine.symbols)), RULE)
    rules["target"] = UNDEFINED
    for entry, rule in machine.rules():
        rules[entry] = rule
    return rules


def unpack(rules: Rules, tape: tuple[int, ...] = ()) -> Machine:
    """Make a machine of a table, with letters for its states and digits for its symbols."""
    states, symbols = rules.shape
    table = tuple(
        tuple(None if rule[-1] == UNDEFINED else Rule(*rule) for rule in row)
        for row in rules.tolist()
    )
    return Machine(table, tuple(ascii_uppercase[:states]), tuple(digits[:symbols]), tape)


def tally(uses: Counts) -> dict[Entry, int]:
    """Turn an array of counts into a dictionary of the entries that were used."""
    return {(int(q), int(s)): int(uses[q, s]) for q, s in np.argwhere(uses)}


def advance(
    rules: Rules, cells: Cells, uses: Counts, state: int, head: int, budget: int
) -> Stretch:
    """Step until the budget is spent, no rule applies or the head falls off ``cells``."""
    from checkedplay.civ.loop import loop  # Numba is slow to load, and a short run needs none

    return Stretch(*loop(rules, cells, uses, state, head, budget))


class Simulator:
    """A machine in mid-run."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.steps = 0
        self._rules = pack(machine)
        self._uses = np.zeros(self._rules.shape, np.int64)
        self._cells = np.pad(np.array(machine.tape, np.uint8), _MARGIN)
        self._origin = _MARGIN
        self._state = 0
        self._head = self._leftmost = self._rightmost = machine.head
        self._steps_left = 0

    def run(self, steps: int, *, pause: Entry | None = None) -> int:
        """Fire at most ``steps`` rules, stopping short of the entry ``pause``; return how many."""
        check_steps(steps)
        rules = self._rules
        if pause is not None:
            rules = rules.copy()
            rules["target"][pause] = UNDEFINED
        self._steps_left = steps
        while self._steps_left and self._advance(rules):
            pass
        return steps - self._steps_left

    def configuration(self) -> Configuration:
        """Return the state, the head and the tape as they stand."""
        (marked,) = self._cells.nonzero()
        cells = zip((marked - self._origin).tolist(), self._cells[marked].tolist(), strict=True)
        return Configuration(self._state, self._head, dict(cells))

    def outcome(self) -> Outcome:
        """Sum up the run so far."""
        symbol = int(self._cells[self._origin + self._head])
        return Outcome(
            ending=self.machine.ending(self._state, symbol, steps_left=self._steps_left),
            state=self._state,
            head=self._head,
            symbol=symbol,
            marks=int(np.count_nonzero(self._cells)),
            leftmost=self._leftmost,
            rightmost=self._rightmost,
            uses=tally(self._uses),
        )

    def _advance(self, rules: Rules) -> int:
        # The outermost cells are left out, so they stay blank and the head is always on the array.
        origin = self._origin - 1
        budget = min(self._steps_left, _STEPS_BETWEEN_INTERRUPTS)
        inner = self._cells[1:-1]
        end = advance(rules, inner, self._uses, self._state, origin + self._head, budget)
        self._state, self._head = end.state, end.head - origin
        self._leftmost = min(self._leftmost, end.low - origin)
        self._rightmost = max(self._rightmost, end.high - origin)
        self.steps += end.steps
        self._steps_left -= end.steps
        if not 0 <= end.head < len(inner):
            self._grow(leftwards=end.head < 0)
        return end.steps

    def _grow(self, *, leftwards: bool) -> None:
        size = len(self._cells)
        if 2 * size > MAX_CELLS:
            raise InputError(
                f"the tape would pass the limit of {MAX_CELLS:,} cells after {self.steps:,} steps; "
                "ask for fewer steps"
            )
        self._cells = np.pad(self._cells, (size, 0) if leftwards else (0, size))
        self._origin += size if leftwards else 0
