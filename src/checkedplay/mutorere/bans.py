"""The game with an opening of k plies, for every k at once.

Score each shape by what happens when the opening is over. With no plies of it left, these scores
are the table's. Backing them up one ply, by the moves that the opening allows, gives the scores for
one ply more. Each layer follows from the last in the same way and there are finitely many layers,
so one must recur, and from then on they go round in a cycle.

Under the rule ``win``, a blocked shape is given the best score of all, so nobody moves there. Under
``centre`` a game can end within the opening, and so sooner than any other. Its score is larger than
`AT_ONCE`, and counts the plies from now and not from the end of the opening.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import islice

import numpy as np

from checkedplay.errors import InputError
from checkedplay.mutorere.outcome import DRAW, Outcome, decided_in
from checkedplay.mutorere.position import Position, start
from checkedplay.mutorere.shape_graph import AT_ONCE, BEST, Scores, ShapeGraph
from checkedplay.mutorere.solved import Solved
from checkedplay.progress import progress

__all__ = ["Bans"]


class Bans:
    """A solved star under its ruleset's opening rule, for an opening of any length."""

    def __init__(self, tablebase: Solved) -> None:
        self.points = tablebase.points
        self._graph = graph = ShapeGraph(tablebase)
        self._blocked = np.flatnonzero(graph.blocked)
        self._may_win = tablebase.ruleset.opening_rule != "win"
        self._layer = lru_cache(maxsize=2)(lambda plies: next(islice(self._layers(), plies, None)))
        if not self._may_win and (self._layer(1) == -BEST).any():
            raise InputError(
                f"under ruleset {tablebase.ruleset.name} a ban can leave a player with no move, "
                "so only a short opening can be solved"
            )

        self._start = graph.number(start(self.points))
        self._start_scores: list[int] = []
        seen: dict[bytes, int] = {}
        with progress(f"Solving the openings of {self.points} points", total=None) as advance:
            for plies, scores in enumerate(self._layers()):
                self._cycle_begins = seen.setdefault(sha256(scores.data).digest(), plies)
                if self._cycle_begins < plies:
                    break
                self._start_scores.append(int(scores[self._start]))
                advance(1)

    def outcome(self, position: Position, plies: int) -> Outcome:
        """The outcome for the side to move, with `plies` plies of the opening left."""
        shape, layer = self._graph.number(position), plies
        if self._graph.blocked[shape]:
            return decided_in(0)
        if plies > self._cycle_begins:
            period = len(self._start_scores) - self._cycle_begins
            layer = self._cycle_begins + (plies - self._cycle_begins) % period
        score = self._start_scores[layer] if shape == self._start else self._layer(layer)[shape]
        size = abs(int(score))
        if not size:
            return DRAW
        return decided_in(BEST - size if size > AT_ONCE else plies + AT_ONCE - size)

    def start(self, plies: int) -> Outcome:
        """The outcome of the game for White, with an opening of this many plies."""
        return self.outcome(start(self.points), plies)

    @property
    def first_draw(self) -> int | None:
        """The shortest opening that makes the game a draw, if any does."""
        return next((k for k, score in enumerate(self._start_scores) if not score), None)

    @property
    def drawn_from(self) -> int | None:
        """The shortest opening that makes the game a draw, as does every longer one, if any."""
        last_decided = max((k for k, score in enumerate(self._start_scores) if score), default=-1)
        return last_decided + 1 if last_decided < self._cycle_begins else None

    def _layers(self) -> Iterator[Scores]:
        scores = self._graph.scores.copy()
        while True:
            scores[self._blocked] = -BEST if self._may_win else BEST
            yield scores
            scores = self._graph.back_up(scores)
            if self._may_win:
                scores -= np.sign(scores) * (abs(scores) > AT_ONCE)
