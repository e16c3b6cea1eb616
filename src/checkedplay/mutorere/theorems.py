"""The theorems about all stars, each stated once.

A statement yields sets of boards, and is true if all of them are empty. On `EveryStar` the sets
are automata, and that is a proof for every size. On `OneStar` they are plain sets, and the moves
come from `legal_moves`.

Each statement is about White. Swapping the colours gives the same for Black. In a pattern, ``_``
is the hole, and the ring may be read from any point and either way round.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any

from checkedplay.errors import InputError
from checkedplay.mutorere.languages import GAP, EveryStar
from checkedplay.mutorere.position import BLACK, HOLE, WHITE, Position, all_boards
from checkedplay.mutorere.rules import ENTRY, RULESETS, Ruleset, legal_moves
from checkedplay.mutorere.symmetry import images

__all__ = ["OneStar", "counterexample"]

Boards = Any
"""A set of boards, of the kind that the star in hand makes."""


class OneStar:
    """The boards of one star, with the methods of `EveryStar`."""

    def __init__(self, points: int) -> None:
        self._boards = list(all_boards(points))
        self._moves = cache(legal_moves)

    def ring(self, pattern: str, centre: str = GAP) -> Boards:
        """The boards with this centre whose ring matches, read from any point and either way."""
        matches = re.compile(f"(?:{pattern}){centre}".replace(GAP, re.escape(HOLE))).fullmatch
        return {image for board in self._boards if matches(board) for image in images(board)}

    def after(self, side: str, boards: Boards, ruleset: Ruleset, ply: int = 0) -> Boards:
        """Where the legal moves of `side` lead from these boards."""
        ply = min(ply, ruleset.opening)
        return {m.after.board for b in boards for m in self._moves(Position(b, side), ruleset, ply)}

    def before(self, side: str, boards: Boards, ruleset: Ruleset, ply: int = 0) -> Boards:
        """Where `side` has a legal move to one of these boards."""
        near = self.after(side, boards, RULESETS["A"])  # Any move can be taken back.
        return {board for board in near if self.after(side, [board], ruleset, ply) & boards}

    def example(self, boards: Boards) -> str | None:
        """A board in the set, or None if it is empty."""
        return min(boards, default=None)


Star = EveryStar | OneStar


def counterexample(
    statement: Callable[..., Iterable[Boards]], star: Star, *more: Any
) -> str | None:
    """A board on which a statement fails, or None if it holds."""
    return next(filter(None, map(star.example, statement(star, *more))), None)


def paired(star: Star) -> list[Boards]:
    """The paired boards: with the centre empty, White's and Black's."""
    return [
        star.ring("(WB|BW)*"),
        star.ring("_B(WB|BW)*", centre="W"),
        star.ring("_W(WB|BW)*", centre="B"),
    ]


def cornered(star: Star) -> Boards:
    """Black, to move, is blocked or is being chased towards a white double."""
    return star.ring("W_(BW)*W[WB]*", centre="W")


def chase(star: Star, ruleset: Ruleset) -> Boards:
    """The centre is empty and two consecutive doubles are white. Under E they may not overlap."""
    return star.ring("WW(BW)+W[WB]*" if ruleset.restriction == ENTRY else "WW(BW)*W[WB]*")


def two_rows(star: Star) -> Boards:
    """The centre is empty, and the doubles of each colour lie in a single row."""
    return star.ring("W+(BW)*B+(WB)*")


def starts(star: Star, pieces: int = 1) -> Boards:
    """The start of the game, with at least this many pieces a side."""
    return star.ring(f"W{{{pieces},}}B{{{pieces},}}")


def white_holds(
    star: Star, ruleset: Ruleset, safe: list[Boards], outset: list[Boards]
) -> Iterator[Boards]:
    """From `outset`, and after each reply, White has a move to a board in `safe`."""
    answered = reduce(or_, (star.before(WHITE, boards, ruleset) for boards in safe))
    for boards in outset:
        yield boards - answered
    for boards in safe:
        yield star.after(BLACK, boards, ruleset) - answered


def chase_goes_on(star: Star, ruleset: Ruleset) -> Iterator[Boards]:
    """With a chase and the move, White can keep Black cornered."""
    return white_holds(star, ruleset, [cornered(star)], outset=[chase(star, ruleset)])


def paired_is_safe(star: Star, ruleset: Ruleset) -> Iterator[Boards]:
    """White need never lose from a paired board, whoever is to move."""
    return white_holds(star, ruleset, [*paired(star), cornered(star)], outset=paired(star))


def unpaired_has_chase(star: Star, ruleset: Ruleset) -> Iterator[Boards]:
    """A full ring is paired or has a chase. This is true under A alone."""
    yield star.ring("[WB]*") - star.ring("(WB|BW)*") - chase(star, ruleset)


def start_is_safe(star: Star, ruleset: Ruleset) -> Iterator[Boards]:
    """White need never lose from the start or any two rows, whoever is to move. True under E."""
    in_a_turn = [
        star.ring("W+(BW)*_(BW)*B?(BW)*B+(WB)*", centre="W"),  # White chases from the row
        star.ring("W+((BW)*B)?_W(BW)*W?(BW)*B+(WB)*", centre="B"),  # Black chases towards it
        star.ring("W+(BW)*B(BW)*B_W(BW)*B+(WB)*", centre="W"),  # White undoes Black's turn
    ]
    safe = [two_rows(star), *in_a_turn, *paired(star), cornered(star)]
    return white_holds(star, ruleset, safe, outset=[starts(star), two_rows(star)])


def white_wins_in(star: Star, ruleset: Ruleset, plies: int, pieces: int) -> Iterator[Boards]:
    """With at least this many pieces a side, White wins in so many plies, and no fewer."""
    if plies < 1 or plies % 2 == 0:
        raise InputError(f"White can win only in an odd number of plies, not {plies}")
    reached = [starts(star, pieces)]
    for ply in range(plies - 1):
        reached.append(star.after("WB"[ply % 2], reached[ply], ruleset, ply))
    blocked = star.ring("W_W[WB]*", centre="W")

    def won_within(limit: int) -> Boards:
        won = blocked
        for ply in reversed(range(limit)):
            if ply % 2:
                escapes = star.before(BLACK, reached[ply + 1] - won, ruleset, ply)
                won = reached[ply] - escapes
            else:
                won = reached[ply] & star.before(WHITE, won, ruleset, ply)
        return won

    yield reached[0] - won_within(plies)
    yield reached[0] & won_within(plies - 2)
