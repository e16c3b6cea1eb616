"""The search for a short rule that gives the value of every position under E.

Every rule tried has the same frame. If the centre is occupied, play out the turn: its holder may
drop or go on at each step, and picks the best. If the centre is empty and the side to move has a
chase, that is a win. Call any other full ring *open*. It takes the value of the first *clause*
whose sign it shows, and is a draw if it shows none. The search is for the clauses.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.mutorere.outcome import Value
from checkedplay.mutorere.patterns import has_chase
from checkedplay.mutorere.position import HOLE, Position
from checkedplay.mutorere.rows import Sign, SignIndex, all_signs, outline
from checkedplay.mutorere.shape_graph import ShapeGraph
from checkedplay.mutorere.tablebase import Tablebase

_SCORES: dict[Value, int] = {"win": 1, "draw": 0, "loss": -1}


class Clause(NamedTuple):
    """A ring that shows this sign has this value for White, who is to move."""

    sign: Sign
    value: Value


class Mistakes(NamedTuple):
    """How many open rings, by shape, and how many of all the positions a rule gets wrong."""

    open_rings: int
    positions: int


class RuleChecker:
    """Checks rules against the full table of one star."""

    def __init__(self, tablebase: Tablebase) -> None:
        self._graph = graph = ShapeGraph(tablebase)
        rings = graph.full_rings()
        self._has_chase = np.array(
            [has_chase(Position(r + HOLE), tablebase.ruleset) for r in rings]
        )
        self._open = np.flatnonzero(~self._has_chase)
        self._truth = np.sign(graph.scores)
        self.open_rings = [rings[shape] for shape in self._open]
        self.open_scores = self._truth[self._open]
        self._signs = SignIndex(self.open_rings)

    def mistakes(self, clauses: Sequence[Clause]) -> Mistakes:
        """Apply a rule to every position, and count the wrong values."""
        between_turns = self._has_chase.astype(np.int16)
        for sign, value in reversed(clauses):
            between_turns[self._open[self._signs.showing(sign)]] = _SCORES[value]

        guess = np.zeros_like(self._truth)
        while True:  # Each round follows the turns that are under way for one more ply.
            better = np.sign(self._graph.back_up(guess))
            better[: len(between_turns)] = between_turns
            if np.array_equal(better, guess):
                break
            guess = better
        wrong = guess != self._truth
        return Mistakes(int(wrong[self._open].sum()), int(self._graph.positions[wrong].sum()))

    def unavoidable_mistakes(self) -> int:
        """The fewest open rings that a rule gets wrong if it sees only their outlines."""
        groups: dict[object, Counter[int]] = defaultdict(Counter)
        for ring, score in zip(self.open_rings, self.open_scores.tolist(), strict=True):
            groups[outline(ring)][score] += 1
        return sum(group.total() - max(group.values()) for group in groups.values())


def _bit_set(members: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(members).tobytes())


def search(checkers: Iterable[RuleChecker], length: int, breadth: int = 3) -> list[Clause]:
    """A list of at most `length` clauses that gets few of these stars' open rings wrong.

    Each step tries every sign, with every value, at every place in the `breadth` best lists so
    far. Ties go to the simpler sign. The search stops early if no clause helps.
    """
    stars = list(checkers)
    index = SignIndex([ring for star in stars for ring in star.open_rings])
    scores = np.concatenate([star.open_scores for star in stars])
    valued = {value: _bit_set(scores == score) for value, score in _SCORES.items()}
    everything = sum(valued.values())
    signs: dict[int, Sign] = {}
    for sign in all_signs():
        signs.setdefault(_bit_set(index.showing(sign)), sign)

    Draft = list[tuple[int, Value]]

    def improvements(draft: Draft) -> Iterable[tuple[int, Draft]]:
        """Each better list that has one more clause, and the number of rings that it gets right."""
        right, undecided = 0, [everything]
        for shown, value in [*draft, (everything, "draw")]:
            right |= undecided[-1] & shown & valued[value]
            undecided.append(undecided[-1] & ~shown)
        for place, rest in enumerate(undecided[:-1]):
            for shown in signs:
                caught = shown & rest
                lost = (caught & right).bit_count()
                for value, rings in valued.items():
                    if (gain := (caught & rings).bit_count() - lost) > 0:
                        longer = [*draft[:place], (shown, value), *draft[place:]]
                        yield right.bit_count() + gain, longer

    drafts: list[Draft] = [[]]
    for _ in range(length):
        found = (better for draft in drafts for better in improvements(draft))
        drafts = [draft for _, draft in nlargest(breadth, found, key=itemgetter(0))] or drafts
    return [Clause(signs[shown], value) for shown, value in drafts[0]]
