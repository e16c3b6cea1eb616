"""All the shapes of a solved star and the moves between them, as arrays.

A *score* says how good a shape is for the side to move: positive for a win, negative for a loss
and 0 for a draw. `ShapeGraph.back_up` takes a score for every shape one ply back, all at once.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from checkedplay.jit import jit
from checkedplay.mutorere.codes import (
    Star,
    decode,
    encode,
    first_cell,
    movable,
    other_cells,
    slide,
    slot,
)
from checkedplay.mutorere.large import BLOCKED, UNDECIDED, LargeTable, candidates
from checkedplay.mutorere.position import Position
from checkedplay.mutorere.rules import bit_masks
from checkedplay.mutorere.solved import Solved, check_memory
from checkedplay.mutorere.symmetry import count_shapes

Integers = NDArray[np.int64]
Scores = NDArray[np.int16]

AT_ONCE = 256
"""The size of the table's score for a game that is over. Each ply of remoteness takes one off."""
BEST = 2 * AT_ONCE
"""No score is larger. The room above the table's scores is the caller's."""

_BYTES_A_SHAPE, _BYTES_A_SLOT = 64, 8


@jit
def _add_shapes(star: Star, high: int, lows: Integers, codes: Integers, end: int) -> int:
    """List the codes with this high half, and return the new end of the list."""
    for low in lows:
        mine, theirs = decode(high | low, star.points)
        if encode(star, mine, theirs) == high | low:
            codes[end] = high | low
            end += 1
    return end


@jit
def _describe(star: Star, codes: Integers) -> tuple[Integers, Integers]:
    """The slot of each code, and the number of its moves."""
    slots, moves = np.zeros_like(codes), np.zeros_like(codes)
    for shape, code in enumerate(codes):
        slots[shape] = slot(star, code)
        mine, theirs = decode(code, star.points)
        pieces = movable(mine, theirs, star.points, star.restriction)
        while pieces:
            pieces ^= first_cell(pieces)
            moves[shape] += 1
    return slots, moves


@jit
def _fill_targets(star: Star, codes: Integers, shape_in_slot: Integers, targets: Integers) -> None:
    """List the shape that each move leads to, in the order of the shapes that they leave."""
    end = 0
    for code in codes:
        mine, theirs = decode(code, star.points)
        hole = other_cells(mine | theirs, star.points)
        pieces = movable(mine, theirs, star.points, star.restriction)
        while pieces:
            piece = first_cell(pieces)
            pieces ^= piece
            targets[end] = shape_in_slot[slot(star, encode(star, theirs, slide(mine, piece, hole)))]
            end += 1


@jit
def _back_up(scores: Scores, first_move: Integers, targets: Integers, earlier: Scores) -> None:
    for shape in range(len(scores)):
        worst_for_them = BEST
        for move in range(first_move[shape], first_move[shape + 1]):
            worst_for_them = min(worst_for_them, scores[targets[move]])
        earlier[shape] = -worst_for_them


class ShapeGraph:
    """The shapes of a star, seen by the side to move and numbered in the order of their codes.

    For each shape, `scores` has its true score with the opening over, and `blocked` says whether
    the game has ended. The moves are those that the opening's restriction allows.
    """

    def __init__(self, tablebase: Solved) -> None:
        points, table = tablebase.points, tablebase.table
        shapes, slots = count_shapes(points), 2 * comb(points, points // 2)
        check_memory(points, _BYTES_A_SHAPE * shapes + _BYTES_A_SLOT * slots)
        if not isinstance(table, LargeTable):
            table = LargeTable(points, tablebase.ruleset.restriction)
        self._star = star = table.star._replace(restriction=tablebase.ruleset.opening_restriction)

        self._codes, end = np.empty(shapes, np.int64), 0
        for high, lows in candidates(star):
            end = _add_shapes(star, high, lows, self._codes, end)
        places, moves = _describe(star, self._codes)
        shape_in_slot = np.empty(slots, np.int64)
        shape_in_slot[places] = np.arange(shapes)
        self._first_move = np.cumulative_sum(moves, include_initial=True)
        self._targets = np.empty(self._first_move[-1], np.int64)
        _fill_targets(star, self._codes, shape_in_slot, self._targets)

        entries = star.table[places].astype(np.int16)
        remoteness = entries - BLOCKED
        self.blocked = entries == BLOCKED
        self.scores: Scores = np.where(remoteness % 2, AT_ONCE - remoteness, remoteness - AT_ONCE)
        self.scores[entries == UNDECIDED] = 0

    def number(self, position: Position) -> int:
        """The number of a position's shape."""
        return int(np.searchsorted(self._codes, encode(self._star, *bit_masks(position))))

    def back_up(self, scores: Scores) -> Scores:
        """Give each shape the best of its moves' scores, negated. With no move, it has lost."""
        earlier = np.empty_like(scores)
        _back_up(scores, self._first_move, self._targets, earlier)
        return earlier
