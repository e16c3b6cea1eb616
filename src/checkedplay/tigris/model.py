"""The toy model of how points arrive, solved exactly as a Markov chain over portfolios.

Points arrive one at a time. With chance d a point is steered to a sphere at the floor, and
otherwise it takes colour c with the bag's share q_c. From a portfolio x with floor multiplicity w,

    P(x -> x + e_c)  =  (1 - d) q_c  +  d [x_c = min x] / w.

After n points there are only C(n + 3, 3) portfolios, so we carry the probability of each one
forward. Nothing is sampled or truncated: the only error is floating-point rounding.

The model, which has no board, is that of the floor multiplicity post and its `tigris_sim.py`.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from checkedplay.errors import InputError
from checkedplay.tigris import arrivals, lattice
from checkedplay.tigris.arrivals import Discipline
from checkedplay.tigris.scoring import SPHERES, TILES

__all__ = ["Distribution", "distribution", "evolve", "one_more_point"]

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Distribution:
    """The probability of every portfolio with a total of `points`."""

    points: int
    probabilities: Floats = field(repr=False)

    @property
    def portfolios(self) -> NDArray[np.int16]:
        """The portfolios, one to a row, in the order of `probabilities`."""
        return lattice.spheres(self.points).T

    @property
    def floor_shares(self) -> Floats:
        """The chance that the floor is 0, 1, 2, ..., up to a quarter of the points."""
        return _add_up(lattice.spheres(self.points).min(axis=0), self.probabilities)

    @property
    def mean_floor(self) -> float:
        """The expected lowest sphere."""
        shares = self.floor_shares
        return float((shares * np.arange(len(shares))).sum())

    @property
    def floor_variance(self) -> float:
        """The variance of the lowest sphere, from which a simulation's error follows."""
        shares = self.floor_shares
        return float((shares * (np.arange(len(shares)) - self.mean_floor) ** 2).sum())

    @property
    def multiplicity_shares(self) -> tuple[float, ...]:
        """The chance that w is 1, 2, 3 and 4."""
        w = _at_floor(self.points).sum(axis=0)
        return tuple(_add_up(w - 1, self.probabilities, SPHERES).tolist())

    @property
    def sole_floor(self) -> tuple[float, ...]:
        """The chance that each colour is alone at the floor. The rest is the chance that w > 1."""
        at_floor = _at_floor(self.points)
        alone = at_floor & (at_floor.sum(axis=0) == 1)
        return tuple(float(self.probabilities[colour].sum()) for colour in alone)


def distribution(
    points: int, discipline: Discipline = 0.0, bag: Iterable[float] = TILES
) -> Distribution:
    """Return the exact distribution of the portfolio after `points` points.

    `discipline` is the chance that a point is steered, or a schedule of one chance for each point.
    `bag` holds a weight for each colour; the default is the post's, the tiles in the box.
    """
    return deque(evolve(points, discipline, bag), maxlen=1).pop()


def evolve(
    points: int, discipline: Discipline = 0.0, bag: Iterable[float] = TILES
) -> Iterator[Distribution]:
    """Yield the distribution after 0, 1, ..., `points` points, for the cost of the last alone."""
    start = Distribution(0, np.ones(1))
    return _continue(start, arrivals.schedule(points, discipline), arrivals.shares(bag))


def one_more_point(
    held: int,
    to_come: int,
    discipline: float = 0.0,
    bag: Iterable[float] = TILES,
    *,
    level_order: str = "colour",
) -> Floats:
    """Return what one extra point, given after `held` points, adds to the expected final floor.

    Row h is for h points still to come, from 0 to `to_come`. Column r is for the sphere that is
    ranked r + 1 from the lowest when the point is given. Level spheres are ranked in `"colour"`
    order, as in the post, or at `"random"`.
    """
    if level_order not in ("colour", "random"):
        raise InputError(f"level_order must be 'colour' or 'random', not {level_order!r}")
    arrivals.length(arrivals.length(held) + 1 + arrivals.length(to_come))
    shares, schedule = arrivals.shares(bag), arrivals.schedule(to_come, discipline)

    def mean_floors(start: Distribution) -> Floats:
        return np.array([later.mean_floor for later in _continue(start, schedule, shares)])

    now = distribution(held, discipline, shares)
    gifts = [add_point(now, chances) for chances in _rank_chances(held, level_order)]
    gains = np.array([mean_floors(gift) for gift in gifts]) - mean_floors(now)
    return np.maximum(gains.T, 0.0)  # rounding can leave an exact zero just below itself


def _continue(
    now: Distribution, schedule: Iterable[float], shares: Iterable[float]
) -> Iterator[Distribution]:
    """Yield `now`, and then the distribution after each point of the schedule."""
    yield now
    for steered in schedule:
        now = add_point(now, arrival_chances(now.points, steered, shares))
        yield now


def arrival_chances(
    points: int, steered: float, shares: Iterable[float]
) -> Iterator[Floats | float]:
    """Yield, for each colour, the chance that it takes the next point in each portfolio."""
    if steered == 0:
        yield from shares
        return
    at_floor = _at_floor(points)
    per_lowest = steered / at_floor.sum(axis=0, dtype=np.int8)
    for share, lowest in zip(shares, at_floor, strict=True):
        yield (1 - steered) * share + per_lowest * lowest


def add_point(now: Distribution, chances: Iterable[Floats | float]) -> Distribution:
    """Add one point, which goes to each colour with the chances given."""
    after = np.zeros(lattice.size(now.points + 1))
    for successors, chance in zip(lattice.successors(now.points), chances, strict=True):
        np.add.at(after, successors, now.probabilities * chance)
    return Distribution(now.points + 1, after)


def _rank_chances(points: int, level_order: str) -> Iterator[Floats]:
    """Yield, for each rank, the chance that each colour holds it in each portfolio."""
    spheres = lattice.spheres(points)
    colours = np.arange(SPHERES)[:, np.newaxis]
    for holder in np.argsort(spheres, axis=0, kind="stable"):
        if level_order == "colour":
            candidates = colours == holder
        else:
            candidates = spheres == np.choose(holder, spheres)
        yield candidates / candidates.sum(axis=0)


def _at_floor(points: int) -> NDArray[np.bool_]:
    spheres = lattice.spheres(points)
    return np.asarray(spheres == spheres.min(axis=0))


def _add_up(groups: NDArray[np.integer], probabilities: Floats, count: int = 0) -> Floats:
    return np.asarray(np.bincount(groups, probabilities, count), dtype=np.float64)
