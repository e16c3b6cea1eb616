"""Sets of squares as bitboards.

The board is 16 columns by 11 rows, and square (x, y) has the number 16 y + x. Four rows fill one
64-bit word, so a set of squares is three words, and a whole region grows by one step in a few
shifts. They combine with `&`, `|` and `-`, as Python's own sets do.
"""

import operator
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.jit import jit
from checkedplay.jit.intrinsics import compile_operator, count_ones

WIDTH, HEIGHT = 16, 11
AREA = WIDTH * HEIGHT
NOWHERE = -1
WORD_BITS = 6
WORD = 1 << WORD_BITS

# The words are signed, so a shift to the right is always followed by a mask.
_BUT_LAST_COLUMN = 0x7FFF_7FFF_7FFF_7FFF
_ONE_ROW = 0xFFFF
_THREE_ROWS = 0xFFFF_FFFF_FFFF


class Squares(NamedTuple):
    """A set of squares: rows 0 to 3, rows 4 to 7, and rows 8 to 10."""

    top: int
    middle: int
    bottom: int

    def __and__(self, other: "Squares") -> "Squares":
        return Squares(self.top & other.top, self.middle & other.middle, self.bottom & other.bottom)

    def __or__(self, other: "Squares") -> "Squares":
        return Squares(self.top | other.top, self.middle | other.middle, self.bottom | other.bottom)

    def __sub__(self, other: "Squares") -> "Squares":
        return Squares(
            self.top & ~other.top, self.middle & ~other.middle, self.bottom & ~other.bottom
        )


EMPTY = Squares(0, 0, 0)
BOARD = Squares(-1, -1, _THREE_ROWS)


def pack(squares: Iterable[int]) -> Squares:
    """Make a set from square numbers."""
    bits = np.zeros(3 * WORD, np.uint8)
    bits[list(squares)] = 1
    return Squares(*np.packbits(bits, bitorder="little").view("<i8").tolist())


def unpack(words: Iterable[int]) -> list[int]:
    """List the square numbers in a set, upwards."""
    bits = np.unpackbits(np.array(list(words), "<i8").view(np.uint8), bitorder="little")
    return [int(square) for square in np.flatnonzero(bits)]


compile_operator(Squares, Squares.__and__, operator.and_, operator.iand)
compile_operator(Squares, Squares.__or__, operator.or_, operator.ior)
compile_operator(Squares, Squares.__sub__, operator.sub, operator.isub)


@jit
def load(table: NDArray[np.int64], row: int) -> Squares:
    """Read a set from a table with three words to a row."""
    return Squares(table[row, 0], table[row, 1], table[row, 2])


@jit
def store(table: NDArray[np.int64], row: int, squares: Squares) -> None:
    """Write a set to a table with three words to a row."""
    table[row, 0], table[row, 1], table[row, 2] = squares


@jit
def only(square: int) -> Squares:
    """Make the set of one square, or the empty set for NOWHERE."""
    word, bit = square >> WORD_BITS, 1 << (square & (WORD - 1))
    return Squares(bit * (word == 0), bit * (word == 1), bit * (word == 2))


@jit
def some(squares: Squares) -> bool:
    """Say whether a set has any square."""
    return (squares.top | squares.middle | squares.bottom) != 0


@jit
def has(squares: Squares, square: int) -> bool:
    """Say whether a set has this square."""
    return some(squares & only(square))


@jit
def size(squares: Squares) -> int:
    """Count the squares in a set."""
    total: int = count_ones(squares.top) + count_ones(squares.middle) + count_ones(squares.bottom)
    return total


@jit
def nth(squares: Squares, n: int) -> int:
    """Find the square with `n` lower squares in the set, or NOWHERE if the set is too small."""
    square = 0
    for word in squares:
        if n < count_ones(word):
            for _ in range(n):
                word &= word - 1
            return square + int(count_ones((word - 1) & ~word))
        n -= count_ones(word)
        square += WORD
    return NOWHERE


@jit
def east(squares: Squares) -> Squares:
    """Shift a set one column to the right."""
    top, middle, bottom = squares
    keep = _BUT_LAST_COLUMN
    return Squares((top & keep) << 1, (middle & keep) << 1, (bottom & keep) << 1)


@jit
def west(squares: Squares) -> Squares:
    """Shift a set one column to the left."""
    top, middle, bottom = squares
    keep = _BUT_LAST_COLUMN
    return Squares((top >> 1) & keep, (middle >> 1) & keep, (bottom >> 1) & keep)


@jit
def south(squares: Squares) -> Squares:
    """Shift a set one row down."""
    top, middle, bottom = squares
    return Squares(
        top << WIDTH,
        (middle << WIDTH) | ((top >> (WORD - WIDTH)) & _ONE_ROW),
        ((bottom << WIDTH) | ((middle >> (WORD - WIDTH)) & _ONE_ROW)) & _THREE_ROWS,
    )


@jit
def north(squares: Squares) -> Squares:
    """Shift a set one row up."""
    top, middle, bottom = squares
    return Squares(
        ((top >> WIDTH) & _THREE_ROWS) | (middle << (WORD - WIDTH)),
        ((middle >> WIDTH) & _THREE_ROWS) | (bottom << (WORD - WIDTH)),
        bottom >> WIDTH,
    )


@jit
def beside(squares: Squares) -> Squares:
    """Find every square that shares an edge with one in the set."""
    return east(squares) | west(squares) | north(squares) | south(squares)


def _neighbours(square: int) -> Squares:
    y, x = divmod(square, WIDTH)
    steps = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    return pack(WIDTH * j + i for i, j in steps if 0 <= i < WIDTH and 0 <= j < HEIGHT)


_AROUND = np.array([*map(_neighbours, range(AREA)), EMPTY], np.int64)  # NOWHERE is the last row


@jit
def around(square: int) -> Squares:
    """Find the squares that share an edge with one square, or none for NOWHERE."""
    return load(_AROUND, square)


@jit
def flood(start: Squares, within: Squares) -> Squares:
    """Grow `start` through the squares of `within` until it stops."""
    fresh = start
    while some(fresh):
        fresh = (beside(fresh) & within) - start
        start |= fresh
    return start


@jit
def blocks(squares: Squares) -> Squares:
    """Find the top left corner of every two by two block in the set."""
    pairs = squares & west(squares)
    return pairs & north(pairs)


@jit
def block(corner: int) -> Squares:
    """Make the two by two block with this top left corner."""
    pair = only(corner) | only(corner + 1)
    return pair | south(pair)
