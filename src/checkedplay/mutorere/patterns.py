"""Patterns that fix the value of a position on a star of any size.

A *double* is two neighbouring points of one colour. Between one double and the next round the
ring, the colours alternate. A full ring has as many white doubles as black ones.
"""

import re

from checkedplay.mutorere.outcome import Outcome, decided_in
from checkedplay.mutorere.position import HOLE, Position, as_white
from checkedplay.mutorere.rules import ENTRY, Ruleset, legal_moves


def filled_ring(board: str) -> str:
    """The ring, with the centre piece, if there is one, dropped into the hole."""
    return board[:-1].replace(HOLE, board[-1])


def is_paired(board: str) -> bool:
    """Whether the filled ring splits into neighbouring pairs of opposite colours."""
    ring = filled_ring(board)
    return any(
        all(ring[point - 1] != ring[point] for point in range(first, len(ring), 2))
        for first in (0, 1)
    )


def has_chase(position: Position, ruleset: Ruleset) -> bool:
    """Whether the centre is empty and two consecutive doubles both belong to the side to move.

    Under ruleset E the doubles must not overlap, because the middle of three cannot be moved.
    """
    ring = as_white(position)[:-1]
    chase = "WW(BW)+W" if ruleset.restriction == ENTRY else "WW(BW)*W"
    return position.board[-1] == HOLE and re.search(chase, ring + ring) is not None


def forced_outcome(
    position: Position, ruleset: Ruleset, horizon: int, ply: int = 0
) -> Outcome | None:
    """The outcome, if either side can force the end within `horizon` plies.

    This is a forward search. It needs no table, so it works on stars of any size.
    """

    def ends_within(position: Position, ply: int, plies: int) -> bool:
        """With `plies` odd, the side to move can win in time. With `plies` even, it must lose."""
        moves = legal_moves(position, ruleset, ply)
        if plies == 0:
            return not moves
        forced = (ends_within(move.after, ply + 1, plies - 1) for move in moves)
        return any(forced) if plies % 2 else all(forced)

    return next((decided_in(n) for n in range(horizon + 1) if ends_within(position, ply, n)), None)


def forcing_lines(
    position: Position, ruleset: Ruleset, horizon: int, ply: int = 0
) -> list[list[Position]]:
    """A forced win in full: each defence, met by the first of the quickest replies.

    Each line lists the positions from this one to the end. There are none if no win is forced.
    """
    outcome = forced_outcome(position, ruleset, horizon, ply)
    if outcome is None:
        return []
    if not outcome.remoteness:
        return [[position]]
    lines: list[list[Position]] = []
    for move in legal_moves(position, ruleset, ply):
        rest = forcing_lines(move.after, ruleset, outcome.remoteness - 1, ply + 1)
        if outcome.value == "loss":
            lines += rest
        elif rest and len(rest[0]) % 2:
            lines = rest
            break
    return [[position, *line] for line in lines]
