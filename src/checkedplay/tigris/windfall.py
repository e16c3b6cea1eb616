"""What a windfall does to the chance of winning, in the toy model.

A player and an opponent hold independent portfolios from one distribution. The player alone then
receives `size` points in one sphere at the floor. Leximin sees only the *shape* of a portfolio,
its sorted totals, so we list the shapes from worst to best: the chance of beating the opponent is
then a running sum of their probabilities. A tie is not a win.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.counts import whole_number
from checkedplay.errors import InputError
from checkedplay.tigris import arrivals, lattice
from checkedplay.tigris.lattice import MAX_POINTS
from checkedplay.tigris.model import Distribution, Floats, evolve
from checkedplay.tigris.scoring import SPHERES, TILES

__all__ = ["Windfall", "windfall", "windfall_map"]


class Windfall(NamedTuple):
    """The effect of a windfall on the players who have one floor multiplicity."""

    share: float
    """The chance of having this floor multiplicity. The other chances are conditional on it."""
    before: float
    """The chance of winning without the windfall."""
    after: float
    """The chance of winning with it."""
    broken_ties: float
    """The chance of a tie without the windfall, which it always turns into a win."""

    @property
    def changed(self) -> float:
        """The chance that the result changes. The totals now differ, so no new tie can arise."""
        return self.after - self.before

    @property
    def overturned(self) -> float:
        """The chance that a loss becomes a win."""
        return max(0.0, self.changed - self.broken_ties)


def windfall(players: Distribution, size: int = 4) -> dict[int, Windfall]:
    """Return the effect of a windfall of `size` points, for each multiplicity w that can occur."""
    if not 1 <= whole_number(size, "the windfall") <= MAX_POINTS:
        raise InputError(f"the windfall must be from 1 to {MAX_POINTS} points, not {size}")
    shapes, shape_of = _shapes(players.points)
    chance = np.bincount(shape_of, players.probabilities)
    worse = np.concatenate([[0.0], np.cumsum(chance)])

    lifted = shapes.copy()
    lifted[:, 0] += size
    wins_after = worse[np.searchsorted(_strength(shapes), _strength(lifted))]
    multiplicities = (shapes == shapes[:, :1]).sum(axis=1)

    effects = {}
    for w in range(1, SPHERES + 1):
        weights = chance * (multiplicities == w)
        if share := float(weights.sum()):
            outcomes = (worse[:-1], wins_after, chance)
            effects[w] = Windfall(share, *(float((weights / share * x).sum()) for x in outcomes))
    return effects


def windfall_map(
    lengths: Sequence[int],
    disciplines: Iterable[float],
    bag: Iterable[float] = TILES,
    *,
    size: int = 4,
    w: int = 2,
) -> dict[str, Floats]:
    """Tabulate the windfall at multiplicity `w`, by discipline (rows) and length (columns).

    There is a table for each of `before`, `after`, `changed`, `broken_ties` and `overturned`, with
    NaN where that multiplicity cannot occur.
    """
    shares = arrivals.shares(bag)
    longest = max(map(arrivals.length, lengths), default=0)
    chains = [evolve(longest, discipline, shares) for discipline in disciplines]
    names = ("before", "after", "changed", "broken_ties", "overturned")
    tables = {name: np.full((len(chains), len(lengths)), np.nan) for name in names}
    for points, column in enumerate(zip(*chains, strict=True)):
        if points not in lengths:
            continue
        for row, players in enumerate(column):
            if effect := windfall(players, size).get(w):
                for name, table in tables.items():
                    table[row, np.equal(lengths, points)] = getattr(effect, name)
    return tables


def _strength(portfolios: NDArray[np.integer]) -> NDArray[np.intp]:
    """Number portfolios (rows) in leximin order, by reading their criteria as digits."""
    base = 2 * MAX_POINTS + 1
    digits = np.sort(portfolios, axis=1).T
    return np.asarray(np.ravel_multi_index(tuple(digits), (base,) * SPHERES))


@lru_cache(maxsize=1)
def _shapes(points: int) -> tuple[NDArray[np.int16], NDArray[np.intp]]:
    """Return the shapes with this total from worst to best, and the shape of each portfolio."""
    portfolios = lattice.spheres(points).T
    _, first, shape_of = np.unique(_strength(portfolios), return_index=True, return_inverse=True)
    return np.sort(portfolios[first], axis=1), shape_of
