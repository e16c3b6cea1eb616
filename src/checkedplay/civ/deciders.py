"""Two simple ways to prove that a machine, started on a blank tape, never halts.

**Recurrence** (Lin and Rado). Suppose that a machine is in the same state at two times, its head
has moved d cells, and all the tape that it could go on to read is the same but for a shift of d.
Then it repeats itself for ever: on the spot if d is 0, and otherwise drifting along the tape.

**Closed position sets** (as in the bbchallenge project). Keep only the state and the cells within
n of the head, with, for each side, the set of all words of n cells that may lie further out. When
the head moves, let any of those words come into view. This overstates what the machine can do, so
if no reachable position has an undefined entry, the machine never meets one.

Each function takes many tables at once, indexed by machine, state and symbol.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.civ.stepping import UNDEFINED, Cells, Counts, Rules
from checkedplay.jit import jit


class Fate(IntEnum):
    """What is known of a machine."""

    OPEN = 0
    HALTS = 1
    CYCLES = 2
    DRIFTS = 3
    CLOSED = 4
    CLOSED_WITH_MEMORY = 5


REPORT = np.dtype(
    [("fate", "i1"), ("state", "i1"), ("symbol", "i1"), ("fired", "i4"), ("marks", "i4")],
    align=True,
)
"""A machine's fate and, if it halts, the undefined entry that it met and its score until then."""


def watch(tables: Rules, steps: int) -> NDArray[np.void]:
    """Run each machine for at most so many steps, looking for a halt or a recurrence."""
    reports = np.zeros(len(tables), REPORT)
    cells, earlier = np.zeros((2, 4 * steps + 3), np.uint8)
    _watch_all(tables, steps, cells, earlier, reports)
    return reports


@jit
def _watch_all(
    tables: Rules, steps: int, cells: Cells, earlier: Cells, reports: NDArray[np.void]
) -> None:
    for number in range(len(tables)):
        _watch(tables[number], steps, cells, earlier, reports[number])


@jit
def _watch(rules: Rules, steps: int, cells: Cells, earlier: Cells, report: np.void) -> None:
    """Compare each step with a snapshot that is retaken at steps 1, 2, 4, ..., as Brent does."""
    head = then = west = east = low = high = len(cells) // 2
    state = state_then = marks = 0
    for step in range(1, steps + 1):
        symbol = cells[head]
        rule = rules[state, symbol]
        if rule["target"] == UNDEFINED:
            report["fate"], report["state"], report["symbol"] = Fate.HALTS.value, state, symbol
            report["fired"], report["marks"] = step - 1, marks
            break
        marks += (rule["write"] != 0) - (symbol != 0)
        cells[head] = rule["write"]
        head += rule["move"]
        state = rule["target"]
        low, high = min(low, head), max(high, head)
        west, east = min(west, head), max(east, head)
        shift = head - then
        if state == state_then:
            first, last = (west if shift < 0 else low), (east if shift > 0 else high)
            if _matches(earlier, cells, first, last, shift):
                report["fate"] = Fate.DRIFTS.value if shift else Fate.CYCLES.value
                break
        if step & (step - 1) == 0:
            state_then, then, low, high = state, head, head, head
            for cell in range(west, east + 1):
                earlier[cell] = cells[cell]
    for cell in range(west, east + 1):
        cells[cell] = earlier[cell] = 0


@jit
def _matches(earlier: Cells, cells: Cells, first: int, last: int, shift: int) -> bool:
    for cell in range(first, last + 1):  # noqa: SIM110  (generators do not compile)
        if earlier[cell] != cells[cell + shift]:
            return False
    return True


class _Positions(NamedTuple):
    """The positions and words found so far.

    A word is a number whose lowest digit is the cell nearest the head. ``seen`` is indexed by
    state, symbol, west word and east word, and ``found`` lists the same positions in order.
    """

    seen: NDArray[np.bool_]
    found: Counts
    words: NDArray[np.bool_]


_MAX_POSITIONS = 20_000


def closed(tables: Rules, radius: int) -> NDArray[np.bool_]:
    """Say which machines have a closed set of positions that sees so far each side of the head."""
    _, states, symbols = tables.shape
    words = symbols**radius
    positions = _Positions(
        np.zeros((states, symbols, words, words), np.bool_),
        np.zeros((_MAX_POSITIONS + symbols, 4), np.int64),
        np.zeros((2, words), np.bool_),
    )
    proved = np.zeros(len(tables), np.bool_)
    _close_all(tables, positions, proved)
    return proved


@jit
def _close_all(tables: Rules, positions: _Positions, proved: NDArray[np.bool_]) -> None:
    seen, found, words = positions
    for number in range(len(tables)):
        proved[number], count = _close(tables[number], positions)
        for i in range(count):
            seen[found[i, 0], found[i, 1], found[i, 2], found[i, 3]] = False
        words.fill(False)


@jit
def _close(rules: Rules, positions: _Positions) -> tuple[bool, int]:
    """Go over the positions until a pass finds nothing new. Return the verdict and their number."""
    seen, found, words = positions
    base, size = rules.shape[1], words.shape[1]
    seen[0, 0, 0, 0] = words[0, 0] = words[1, 0] = True
    count, growing = 1, True
    while growing:
        growing, i = False, 0
        while i < count:
            rule = rules[found[i, 0], found[i, 1]]
            if rule["target"] == UNDEFINED or count > _MAX_POSITIONS:
                return False, count
            eastwards = int(rule["move"] > 0)
            behind, ahead = found[i, 3 - eastwards], found[i, 2 + eastwards]
            growing |= not words[1 - eastwards, behind]
            words[1 - eastwards, behind] = True
            behind = (behind * base + rule["write"]) % size
            nearer, symbol = divmod(ahead, base)
            for word in range(nearer, size, size // base):
                west, east = (behind, word) if eastwards else (word, behind)
                if words[eastwards, word] and not seen[rule["target"], symbol, west, east]:
                    seen[rule["target"], symbol, west, east] = True
                    found[count, 0], found[count, 1] = rule["target"], symbol
                    found[count, 2], found[count, 3] = west, east
                    count += 1
            i += 1
    return True, count


def with_memory(tables: Rules) -> Rules:
    """Make each machine write the number of the entry that it used, in place of its symbol.

    The number says which symbol was meant, so the machine takes the same path; but the richer tape
    tells apart positions that `closed` would otherwise confuse.
    """
    count, states, symbols = tables.shape
    meant = np.pad(tables["write"].reshape(count, -1), ((0, 0), (1, 0)))[:, None, :]
    richer = np.take_along_axis(tables, meant.astype(np.intp), axis=2)
    richer["write"] = 1 + symbols * np.arange(states)[:, None] + meant
    return np.ascontiguousarray(richer)
