"""Compiled retrograde analysis for large stars, on one position of each shape.

The table has a byte, an *entry*, in the slot of each shape's code (see `codes`): 0 while it is
undecided, and otherwise its remoteness plus 1. A state is confirmed as a loss by looking at its
moves, not by counting them down, because two moves from one position may lead to the same shape.
"""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from checkedplay.errors import InputError
from checkedplay.jit import jit
from checkedplay.mutorere import rules
from checkedplay.mutorere.codes import (
    Star,
    decode,
    encode,
    first_cell,
    movable,
    multiplicity,
    other_cells,
    slide,
    slot,
)
from checkedplay.mutorere.outcome import DRAW, Outcome, decided_in
from checkedplay.mutorere.position import Position
from checkedplay.mutorere.ranking import make_ranking, words_by_high_half
from checkedplay.mutorere.symmetry import count_shapes
from checkedplay.progress import progress

UNDECIDED, BLOCKED = 0, 1
"""The first two entries. Each ply of remoteness adds one to `BLOCKED`."""
MAX_REMOTENESS = 254
CHUNK = 1 << 20
"""States worked on between two returns to Python, which shows progress and hears Ctrl-C."""


@jit(forceinline=True)
def _is_win(entry: int) -> bool:
    """Whether an entry is decided and its remoteness is odd."""
    return entry != UNDECIDED and entry % 2 != BLOCKED


def candidates(star: Star) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """Every balanced word, with the centre empty and then occupied: a high half, and its lows."""
    lows = words_by_high_half(star.ranking)
    ones = star.ranking.ones.tolist()
    for high, count in enumerate([*ones, *ones]):
        yield high << star.ranking.half, lows[count]


@jit(forceinline=True)
def _every_move_loses(star: Star, mine: int, theirs: int) -> bool:
    """Whether each move leads to a state already known to be a win for the other side."""
    hole = other_cells(mine | theirs, star.points)
    pieces = movable(mine, theirs, star.points, star.restriction)
    while pieces:
        piece = first_cell(pieces)
        pieces ^= piece
        entry = star.table[slot(star, encode(star, theirs, slide(mine, piece, hole)))]
        if not _is_win(entry):
            return False
    return True


@jit
def _add_terminals(
    star: Star, high: int, lows: NDArray[np.int64], queue: NDArray[np.int64], end: int
) -> int:
    """Queue the terminal codes with this high half, and return the new end of the queue."""
    for low in lows:
        code = high | low
        mine, theirs = decode(code, star.points)
        blocked = not movable(mine, theirs, star.points, star.restriction)
        if blocked and encode(star, mine, theirs) == code:
            star.table[slot(star, code)] = BLOCKED
            queue[end] = code
            end += 1
    return end


@jit
def _add_parents(
    star: Star, children: NDArray[np.int64], remoteness: int, queue: NDArray[np.int64], end: int
) -> tuple[int, int]:
    """Queue the states that `children`, all of one remoteness, decide.

    Returns the new end of the queue, and the number of positions that the children stand for.
    """
    positions, children_are_lost = 0, remoteness % 2 == 0
    for child in children:
        positions += multiplicity(star, child)
        waiting, moved = decode(child, star.points)
        hole = other_cells(waiting | moved, star.points)
        # Slide a piece back, then ask the rules whether it could have come from there.
        pieces = movable(moved, waiting, star.points, rules.FREE)
        while pieces:
            piece = first_cell(pieces)
            pieces ^= piece
            before = slide(moved, piece, hole)
            if not movable(before, waiting, star.points, star.restriction) & hole:
                continue
            parent = encode(star, before, waiting)
            place = slot(star, parent)
            if star.table[place] == UNDECIDED and (
                children_are_lost or _every_move_loses(star, before, waiting)
            ):
                star.table[place] = BLOCKED + remoteness + 1
                queue[end] = parent
                end += 1
    return end, positions


class LargeTable:
    """The outcome of every position of a star, and how many there are at each remoteness."""

    def __init__(self, points: int, restriction: int) -> None:
        table = np.zeros(2 * comb(points, points // 2), dtype=np.uint8)
        self.star = Star(points, restriction, make_ranking(points), table)
        self.layers = self._fill()

    def __getitem__(self, position: Position) -> Outcome:
        code = encode(self.star, *rules.bit_masks(position))
        entry = int(self.star.table[slot(self.star, code)])
        return DRAW if entry == UNDECIDED else decided_in(entry - BLOCKED)

    def _fill(self) -> tuple[int, ...]:
        star = self.star
        queue = np.empty(count_shapes(star.points), dtype=np.int64)
        layers: list[int] = []
        done = end = 0
        with progress(f"Solving {star.points} points", total=len(queue)) as advance:
            for high, lows in candidates(star):
                end = _add_terminals(star, high, lows, queue, end)
            while done < end:
                if len(layers) == MAX_REMOTENESS:
                    raise InputError(
                        f"a star of {star.points} points has games longer than the "
                        f"{MAX_REMOTENESS} plies that the table can hold"
                    )
                layer, done, positions = queue[done:end], end, 0
                for first in range(0, len(layer), CHUNK):
                    children = layer[first : first + CHUNK]
                    end, counted = _add_parents(star, children, len(layers), queue, end)
                    positions += counted
                    advance(len(children))
                layers.append(positions)
        return tuple(layers)
