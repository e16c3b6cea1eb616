"""The game with no win allowed for k plies, for every k at once.

No game ends during the ban, so score each shape by what happens when the ban is lifted. With no
plies of ban left, these scores are the table's. Backing them up one ply, without the moves that
win, gives the scores for one more ply of ban. Each layer follows from the last in the same way and
there are finitely many layers, so one must recur, and from then on they go round in a cycle.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import islice

import numpy as np

from checkedplay.errors import InputError
from checkedplay.mutorere.outcome import DRAW, Outcome, decided_in
from checkedplay.mutorere.position import Position, check_points, start
from checkedplay.mutorere.shape_graph import AT_ONCE, Scores, ShapeGraph
from checkedplay.mutorere.solved import Solved
from checkedplay.progress import progress

__all__ = ["Bans"]

_FORBIDDEN = AT_ONCE
"""The score given to a blocked shape. It is better than any win, so nobody moves there."""


class Bans:
    """A solved star under a ban of any length, whatever the opening of its own ruleset."""

    def __init__(self, tablebase: Solved) -> None:
        self.points = tablebase.points
        self._graph = graph = ShapeGraph(tablebase)
        self._blocked = np.flatnonzero(graph.blocked)
        self._layer = lru_cache(maxsize=2)(lambda plies: next(islice(self._layers(), plies, None)))
        if (self._layer(1) == -_FORBIDDEN).any():
            raise InputError(
                f"under ruleset {tablebase.ruleset.name} a ban can leave a player with no move, "
                "so only a short opening can be solved"
            )

        self._start = graph.number(start(self.points))
        self._start_scores: list[int] = []
        seen: dict[bytes, int] = {}
        with progress(f"Banning wins on {self.points} points", total=None) as advance:
            for plies, scores in enumerate(self._layers()):
                self._cycle_begins = seen.setdefault(sha256(scores.data).digest(), plies)
                if self._cycle_begins < plies:
                    break
                self._start_scores.append(int(scores[self._start]))
                advance(1)

    def outcome(self, position: Position, plies: int) -> Outcome:
        """The outcome for the side to move, if no move may win in the next `plies` plies."""
        shape, layer = self._graph.number(position), plies
        if self._graph.blocked[shape]:
            return decided_in(0)
        if plies > self._cycle_begins:
            period = len(self._start_scores) - self._cycle_begins
            layer = self._cycle_begins + (plies - self._cycle_begins) % period
        score = self._start_scores[layer] if shape == self._start else self._layer(layer)[shape]
        return decided_in(plies + AT_ONCE - abs(int(score))) if score else DRAW

    def start(self, plies: int) -> Outcome:
        """The outcome of the game for White, with a ban of this many plies."""
        return self.outcome(start(self.points), plies)

    @property
    def first_draw(self) -> int | None:
        """The shortest ban that makes the game a draw, if any does."""
        return next((k for k, score in enumerate(self._start_scores) if not score), None)

    @property
    def drawn_from(self) -> int | None:
        """The shortest ban that makes the game a draw, as does every longer one. Else None."""
        last_decided = max((k for k, score in enumerate(self._start_scores) if score), default=-1)
        return last_decided + 1 if last_decided < self._cycle_begins else None

    def _layers(self) -> Iterator[Scores]:
        scores = self._graph.scores.copy()
        while True:
            scores[self._blocked] = _FORBIDDEN
            yield scores
            scores = self._graph.back_up(scores)


def swaps_to_pair(points: int) -> int:
    """The fewest swaps of neighbours that pair the starting ring."""
    check_points(points)
    return (points // 2 - 1) ** 2 // 4


def shortest_possible(points: int) -> int:
    """A ban that is shorter than this cannot make the game a draw under A."""
    return max(0, 2 * swaps_to_pair(points) - points)
