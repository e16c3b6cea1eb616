"""Short advice for never losing, found by search and checked against the tablebase.

Advice is a list of maxims in order of priority. Each maxim scores the moves that are still open,
and keeps those that score highest. The advice is *safe* if a player who starts the game as either
colour, and makes any move that survives, never reaches a lost position, whatever the opponent does.
"""

from collections.abc import Callable, Sequence
from itertools import permutations

from checkedplay.mutorere.census import Stage, explore, shape_graph
from checkedplay.mutorere.patterns import is_paired
from checkedplay.mutorere.position import BLACK, HOLE, WHITE, as_white, start
from checkedplay.mutorere.rules import Move, legal_moves
from checkedplay.mutorere.tablebase import Tablebase

Score = Callable[[Move], int]
Advice = Sequence[str]


def _count(pattern: str) -> Score:
    """How often the ring shows a pattern after the move. W is the opponent, who moves next."""

    def score(move: Move) -> int:
        ring = as_white(move.after)[:-1]
        either_way = (pattern, pattern[::-1])
        return sum((ring + ring).startswith(either_way, point) for point in range(len(ring)))

    return score


def _whether(text: str, score: Score) -> dict[str, Score]:
    return {
        text.capitalize(): lambda move: score(move) > 0,
        f"Do not {text}": lambda move: score(move) == 0,
    }


def _how_many(text: str, score: Score) -> dict[str, Score]:
    return {
        f"Leave as many {text} as you can": score,
        f"Leave as few {text} as you can": lambda move: -score(move),
    }


MAXIMS = {
    **_whether("leave the ring paired", lambda move: is_paired(move.after.board)),
    **_whether("leave the centre empty", lambda move: move.after.board[-1] == HOLE),
    **_whether("leave the hole between two enemy pieces", _count("W.W")),
    **_whether("leave the hole between two of your own pieces", _count("B.B")),
    **_whether("leave the hole between two colours", _count("B.W")),
    **_whether("leave the hole next to an enemy double", _count(".WW")),
    **_whether("leave the hole next to a double of your own", _count(".BB")),
    **_whether("leave three enemy pieces in a row", _count("WWW")),
    **_whether("leave three of your own in a row", _count("BBB")),
    **_how_many("doubles of your own", _count("BB")),
}
"""The vocabulary of the search: things that can be seen on the board without looking ahead."""


class AdviceChecker:
    """Plays out advice against every possible opponent."""

    def __init__(self, tablebase: Tablebase) -> None:
        self._start = (start(tablebase.points), 0)
        self._graph = shape_graph(tablebase.ruleset, tablebase.points)
        self._lost = {stage for stage in self._graph if tablebase.outcome(*stage).value == "loss"}
        self._scores = {
            (position, ply): [
                {maxim: score(move) for maxim, score in MAXIMS.items()}
                for move in legal_moves(position, tablebase.ruleset, ply)
            ]
            for position, ply in self._graph
        }

    def _advised(self, advice: Advice, stage: Stage) -> list[Stage]:
        ranks = [[scores[maxim] for maxim in advice] for scores in self._scores[stage]]
        steps = zip(self._graph[stage], ranks, strict=True)
        return [step for step, rank in steps if rank == max(ranks)]

    def turns(self, advice: Advice, side: str) -> set[Stage]:
        """Every turn, by shape, that can come to a player of this colour who takes the advice."""

        def steps(stage: Stage) -> list[Stage]:
            return self._advised(advice, stage) if stage[0].side == side else self._graph[stage]

        return {stage for stage in explore(self._start, steps) if stage[0].side == side}

    def is_safe(self, advice: Advice) -> bool:
        """Whether the advice keeps both White and Black out of every lost position."""
        return not any(self.turns(advice, side) & self._lost for side in (WHITE, BLACK))

    def safe_advice(self, length: int) -> list[tuple[str, ...]]:
        """All safe advice of this many maxims."""
        return [advice for advice in permutations(MAXIMS, length) if self.is_safe(advice)]
