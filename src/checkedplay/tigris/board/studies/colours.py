"""The colour test: do points arrive in proportion to tile counts?

If they do, then with tile counts q, a player's points x satisfy E[x_c Σq - q_c Σx] = 0 in each
colour. We test those three independent equations together, game by game. Unlike a chi-squared test
on the totals, that does not pretend that each point is an independent draw.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from checkedplay.errors import InputError
from checkedplay.experiment import Estimate, Moments
from checkedplay.structs import Ints
from checkedplay.tigris.board.studies.toy import Prediction, count_totals, predict
from checkedplay.tigris.scoring import SPHERES, TILES, per_colour

MAX_SPHERE = 1_000
"""The most points that a recorded sphere may hold."""


@dataclass(frozen=True, eq=False)
class ColourTest:
    """The colours of the points in some portfolios, before treasures."""

    moments: Moments = field(repr=False)
    totals: Ints = field(repr=False)

    @property
    def rows(self) -> int:
        """The number of portfolios."""
        return int(self.totals.sum())

    @property
    def points(self) -> list[int]:
        """The points in each colour."""
        return [self.moments.total(colour) for colour in self.moments["points"]]

    @property
    def shares(self) -> list[Estimate]:
        """Each colour's share of the points."""
        return self.moments.shares(self.moments["points"])

    @property
    def sole_floor(self) -> list[Estimate]:
        """The share of all portfolios in which each colour is alone at the floor."""
        return self.moments.shares(self.moments["sole floor"], self._portfolios)

    @property
    def multiplicity(self) -> list[Estimate]:
        """The share of portfolios with w = 1, 2, 3 and 4."""
        return self.moments.shares(self.moments["multiplicity"])

    def p_value(self, tiles: Sequence[int] = TILES) -> float | None:
        """Test that points are in proportion to `tiles`. None means too little data to say."""
        points, counts = self.moments["points"], per_colour(tiles)
        excess = points * sum(counts) - np.outer(counts, points.sum(axis=0))
        return self.moments.chance_of_zero_means(excess[:-1])

    def toy(self, discipline: float = 0.0, tiles: Sequence[int] = TILES) -> Prediction:
        """Give the toy model's prediction for portfolios of the same sizes."""
        return predict(self.totals, discipline, tiles)

    @property
    def _portfolios(self) -> Ints:
        return np.asarray(self.moments["multiplicity"].sum(axis=0))


def alone_at_floor(points: Ints) -> NDArray[np.bool_]:
    """Mark the colour that is lower than the other three, in portfolios along the last axis."""
    at_floor = points == points.min(axis=-1, keepdims=True)
    return np.asarray(at_floor & (at_floor.sum(axis=-1, keepdims=True) == 1))


def count_colours(points: Ints) -> dict[str, NDArray[np.integer]]:
    """Make each game's counts for the test, from points by game, seat and colour."""
    w = (points == points.min(axis=-1, keepdims=True)).sum(axis=-1, keepdims=True)
    return {
        "points": points.sum(axis=1),
        "sole floor": alone_at_floor(points).sum(axis=1),
        "multiplicity": (w == np.arange(1, SPHERES + 1)).sum(axis=1),
    }


def colour_test(portfolios: Iterable[Iterable[int]]) -> ColourTest:
    """Run the test on recorded portfolios, taking each as independent of the others."""
    rows = [per_colour(portfolio) for portfolio in portfolios]
    if not any(map(any, rows)):
        raise InputError("there are no points to count")
    if max(map(max, rows)) > MAX_SPHERE:
        raise InputError(f"a sphere holds more than the limit of {MAX_SPHERE:,} points")
    points = np.array(rows, np.int64)[:, np.newaxis]
    return ColourTest(Moments.of(count_colours(points), seed=0), count_totals(points))
