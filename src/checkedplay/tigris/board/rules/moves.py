"""Moves. Every decision in the game, not only the two actions of a turn, is one move.

A move is a kind, a `which` and a `where`, packed into one integer:

    kind         which          where
    TILE         colour         square
    LEADER       colour         square
    WITHDRAW     colour
    CATASTROPHE                 square
    SWAP                        the number discarded of each colour, three bits apiece
    PASS                                  (ends the turn, or declines a monument)
    WAR          colour                   (the war to fight next)
    COMMIT                      the number of tiles added to a conflict
    MONUMENT     monument       top left square
    TREASURE                    square
"""

from itertools import product

import numpy as np

from checkedplay.jit import jit
from checkedplay.tigris.board.rules.layout import HAND
from checkedplay.tigris.board.rules.squares import AREA
from checkedplay.tigris.scoring import SPHERES

TILE, LEADER, WITHDRAW, CATASTROPHE, SWAP, PASS, WAR, COMMIT, MONUMENT, TREASURE = range(10)
KINDS = (
    *("tile", "leader", "withdraw", "catastrophe", "swap", "pass"),
    *("war", "commit", "monument", "treasure"),
)

_FIELD_BITS = 4
_FIELD = (1 << _FIELD_BITS) - 1
_COUNT_BITS = 3
_COUNT = (1 << _COUNT_BITS) - 1


def encode(kind: int, which: int, where: int) -> int:
    """Pack a move."""
    return kind | (which << _FIELD_BITS) | (where << (2 * _FIELD_BITS))


def batch(colour: int, count: int) -> int:
    """Give one colour's part in the `where` of a swap. The parts of a swap add up."""
    return count << (colour * _COUNT_BITS)


# The plain functions fill `ACTIONS` on import, when nothing should be compiled.
move_of = jit(encode)
batch_of = jit(batch)


@jit
def decode(move: int) -> tuple[int, int, int]:
    """Unpack a move into its kind, `which` and `where`."""
    return move & _FIELD, (move >> _FIELD_BITS) & _FIELD, move >> (2 * _FIELD_BITS)


@jit
def swapped(where: int, colour: int) -> int:
    """Count the tiles of one colour that a swap discards."""
    return (where >> (colour * _COUNT_BITS)) & _COUNT


def _every_action() -> list[int]:
    colours, squares = range(SPHERES), range(AREA)
    swaps = [
        sum(map(batch, colours, counts))
        for counts in product(range(HAND + 1), repeat=SPHERES)
        if 1 <= sum(counts) <= HAND
    ]
    return [
        *(encode(*parts) for parts in product((TILE, LEADER), colours, squares)),
        *(encode(WITHDRAW, colour, 0) for colour in colours),
        *(encode(CATASTROPHE, 0, square) for square in squares),
        *(encode(SWAP, 0, where) for where in swaps),
        encode(PASS, 0, 0),
    ]


ACTIONS = np.array(_every_action(), np.int64)
"""Every action that could ever be legal, once each."""
