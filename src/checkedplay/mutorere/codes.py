"""One integer for each shape of a star, and its place in a table, for compiled code.

Positions are seen by the side to move, which removes the colours. Drop the centre piece into the
hole and read the ring from there: this gives a *word* of ``2n`` bits with ``n`` ones, and removes
the rotations. Of a word and its mirror image we keep the smaller. When the hole is the centre
there is no natural place to start, so we keep the least of all rotations and mirror images.

A *code* is such a word, with the centre's bit set if the centre is occupied. Its *slot* in a table
is found by ranking the word. Sets of cells are bit masks, as in `rules.movable`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.jit import jit
from checkedplay.mutorere import rules
from checkedplay.mutorere.ranking import Ranking, mirror, rank

FIRST_POINT = 1
"""The cell at which a word starts. If the centre is occupied, this is the hole."""
SIDES = 2

movable = jit(rules.movable, forceinline=True)


class Star(NamedTuple):
    """A game, and a table with an entry for each slot."""

    points: int
    restriction: int
    ranking: Ranking
    table: NDArray[np.uint8]


@jit(forceinline=True)
def centre_cell(points: int) -> int:
    """The centre, as a set of one cell."""
    return 1 << points


@jit(forceinline=True)
def ring_cells(points: int) -> int:
    """All the points of the ring."""
    return centre_cell(points) - 1


@jit(forceinline=True)
def other_cells(cells: int, points: int) -> int:
    """The rest of the board. Given all the pieces, this is the hole."""
    return (ring_cells(points) | centre_cell(points)) ^ cells


@jit(forceinline=True)
def first_cell(cells: int) -> int:
    """The lowest cell of a set."""
    return cells & -cells


@jit(forceinline=True)
def slide(cells: int, piece: int, hole: int) -> int:
    """One side's cells after its piece has moved into the hole."""
    return cells ^ piece ^ hole


@jit(forceinline=True)
def _point_number(cell: int) -> int:
    number = 0
    while cell > FIRST_POINT:
        cell >>= 1
        number += 1
    return number


@jit(forceinline=True)
def _rotate(word: int, steps: int, points: int) -> int:
    """Turn the ring so that point `steps` becomes point 0."""
    return (word >> steps | word << points - steps) & ring_cells(points)


@jit(forceinline=True)
def _reflect_in_hole(star: Star, word: int) -> int:
    """Read the ring the other way round, still from the first point."""
    return _rotate(mirror(star.ranking, word), star.points - 1, star.points)


@jit(forceinline=True)
def encode(star: Star, mine: int, theirs: int) -> int:
    """The code that a position shares with all its rotations and reflections."""
    points = star.points
    hole = other_cells(mine | theirs, points)
    if hole == centre_cell(points):
        least, image = mine, mirror(star.ranking, mine)
        for steps in range(points):
            least = min(least, _rotate(mine, steps, points), _rotate(image, steps, points))
        return least
    from_hole = _rotate(mine & ring_cells(points), _point_number(hole), points)
    dropped = mine >> points  # The first point, if the centre piece is mine.
    word = from_hole | dropped
    return centre_cell(points) | min(word, _reflect_in_hole(star, word))


@jit(forceinline=True)
def decode(code: int, points: int) -> tuple[int, int]:
    """My cells and theirs in a position that has this code."""
    if code < centre_cell(points):
        return code, ring_cells(points) ^ code
    lifted = (code & FIRST_POINT) << points  # The centre, if the piece there is mine.
    mine = code & (ring_cells(points) ^ FIRST_POINT) | lifted
    return mine, other_cells(mine | FIRST_POINT, points)


@jit(forceinline=True)
def slot(star: Star, code: int) -> int:
    """Where the table keeps a code: empty centres first, then occupied ones."""
    occupied, words = code >> star.points, len(star.table) // 2
    return occupied * words + rank(star.ranking, code & ring_cells(star.points))


@jit(forceinline=True)
def multiplicity(star: Star, code: int) -> int:
    """How many positions share a code: the size of the group over that of the stabiliser."""
    points = star.points
    word = code & ring_cells(points)
    if code & centre_cell(points):
        symmetries = 1 + (_reflect_in_hole(star, word) == word)
    else:
        image, symmetries = mirror(star.ranking, word), 0
        for steps in range(points):
            symmetries += _rotate(word, steps, points) == word
            symmetries += _rotate(image, steps, points) == word
    rotations_and_reflections = 2 * points
    return SIDES * rotations_and_reflections // symmetries
