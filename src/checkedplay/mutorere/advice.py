"""Habits for never losing, checked against the tablebase.

Each habit scores the moves that are still open, and keeps those that score highest. Habits are
*safe* if a player who starts the game as either colour, and makes any move that survives them,
never reaches a lost position, whatever the opponent does.
"""

from collections.abc import Callable, Sequence
from functools import partial

from checkedplay.mutorere.census import shape_graph
from checkedplay.mutorere.patterns import is_paired
from checkedplay.mutorere.position import BLACK, WHITE, Position, as_white
from checkedplay.mutorere.rules import Move, Ruleset, legal_moves
from checkedplay.mutorere.tablebase import Tablebase


def paired_ring(move: Move) -> int:
    """Leave the ring paired."""
    return is_paired(move.after.board)


def few_doubles(move: Move) -> int:
    """Leave as few doubles of your own as you can."""
    ring = as_white(move.after)[:-1]  # White is the opponent, who moves next.
    return -sum(ring[point - 1] == ring[point] == BLACK for point in range(len(ring)))


def is_safe(tablebase: Tablebase, habits: Sequence[Callable[[Move], int]]) -> bool:
    """Whether the habits, in order of priority, keep either colour out of every lost position."""

    def open_moves(follower: str, position: Position, ruleset: Ruleset, ply: int) -> list[Move]:
        moves = legal_moves(position, ruleset, ply)
        scores = {move: [habit(move) for habit in habits] for move in moves}
        return [m for m in moves if position.side != follower or scores[m] == max(scores.values())]

    return not any(
        position.side == side and tablebase.outcome(position, ply).value == "loss"
        for side in (WHITE, BLACK)
        for position, ply in shape_graph(
            tablebase.ruleset, tablebase.points, partial(open_moves, side)
        )
    )
