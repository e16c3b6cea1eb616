"""Boards and positions, and how they are written.

A board is a string: the points of the ring in order, then the centre. ``W`` and ``B`` are the
pieces and ``.`` is the one empty cell, the *hole*. The usual game starts from ``WWWWBBBB.``.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from checkedplay.errors import InputError
from checkedplay.mutorere.diagram import diagram

WHITE, BLACK, HOLE = "W", "B", "."
SIDE_NAMES = {WHITE: "White", BLACK: "Black"}
USUAL_POINTS = 8
MIN_POINTS, MAX_POINTS = 4, 1000

_SWAP = str.maketrans(WHITE + BLACK, BLACK + WHITE)


class Position(NamedTuple):
    """A board and the side to move. Use `parse_position` for text that may be wrong."""

    board: str
    side: str = WHITE

    @property
    def points(self) -> int:
        """The number of points on the ring, which is also the index of the centre."""
        return len(self.board) - 1

    def __str__(self) -> str:
        return f"{diagram(self.board)}\n{SIDE_NAMES[self.side]} to move"

    def __format__(self, spec: str) -> str:
        """Stay on one line within a sentence. ``{position!s}`` gives the diagram."""
        return format(repr(self), spec)

    def _repr_svg_(self) -> str:
        from checkedplay.mutorere.drawing import captioned_board
        from checkedplay.plots import output

        return output.svg(lambda: captioned_board(self.board, f"{SIDE_NAMES[self.side]} to move"))


def swap_colours(text: str) -> str:
    """Exchange White and Black in a board or a side."""
    return text.translate(_SWAP)


def as_white(position: Position) -> str:
    """The board recoloured, if need be, so that the side to move is White."""
    return position.board if position.side == WHITE else swap_colours(position.board)


def check_points(points: int) -> None:
    """Refuse a number of points that no star has."""
    if not MIN_POINTS <= points <= MAX_POINTS:
        raise InputError(f"a star has from {MIN_POINTS} to {MAX_POINTS} points, not {points}")
    if points % 2:
        raise InputError(
            f"a star needs an even number of points, half for each player, not {points}"
        )


def start(points: int = USUAL_POINTS) -> Position:
    """Each side's pieces in one row round the ring, the centre empty and White to move."""
    check_points(points)
    return Position(WHITE * (points // 2) + BLACK * (points // 2) + HOLE)


def count_states(points: int) -> int:
    """The number of positions: a side to move, a cell for the hole, and cells for White."""
    check_points(points)
    return 2 * (points + 1) * comb(points, points // 2)


def all_rings(points: int) -> Iterator[str]:
    """Every way to fill the ring, half with each colour."""
    check_points(points)
    for whites in combinations(range(points), points // 2):
        yield "".join(WHITE if point in whites else BLACK for point in range(points))


def all_boards(points: int) -> Iterator[str]:
    """Every board, whether or not a game can reach it."""
    for pieces in all_rings(points):
        for hole in range(points + 1):
            yield pieces[:hole] + HOLE + pieces[hole:]


def all_positions(points: int) -> Iterator[Position]:
    """Every board with each side to move."""
    for board in all_boards(points):
        yield Position(board, WHITE)
        yield Position(board, BLACK)


def random_positions(points: int, count: int, seed: int) -> list[Position]:
    """Positions drawn uniformly, with replacement, from all the positions of a star."""
    from checkedplay.experiment.draws import Draws  # small stars are solved without NumPy

    draws, cells = Draws(seed), start(points).board
    return [
        Position("".join(draws.shuffled(cells)), draws.choice((WHITE, BLACK))) for _ in range(count)
    ]


def parse_side(text: str) -> str:
    """Read ``W``, ``B``, ``white`` or ``black``, in either case."""
    for side, name in SIDE_NAMES.items():
        if text.strip().upper() in (side, name.upper()):
            return side
    raise InputError(f"the side to move is W or B, not {text[:20]!r}")


def parse_position(board: str, side: str = WHITE) -> Position:
    """Read and check a board. Case and spaces do not matter."""
    for place, letter in enumerate(board, start=1):
        if letter not in "WBwb." and not letter.isspace():
            raise InputError(
                f"character {place} of the board is {letter!r}: "
                "write W or B for a piece and . for the empty cell"
            )
    cells = "".join(board.split()).upper()
    if cells.count(HOLE) != 1:
        raise InputError(
            f"a board has exactly one empty cell, written '.', but this has {cells.count(HOLE)}: "
            "give the ring in order and then the centre, as in WWWWBBBB."
        )
    try:
        check_points(len(cells) - 1)
    except InputError as error:
        raise InputError(f"the board is a ring of {len(cells) - 1} and a centre: {error}") from None
    if cells.count(WHITE) != cells.count(BLACK):
        raise InputError(
            f"each side has {len(cells) // 2} pieces on a star of {len(cells) - 1} points, "
            f"but the board has {cells.count(WHITE)} W and {cells.count(BLACK)} B"
        )
    return Position(cells, parse_side(side))
