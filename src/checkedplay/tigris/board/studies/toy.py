"""What the toy model predicts for players who score as many points as ours did."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.tigris.model import evolve, one_more_point
from checkedplay.tigris.scoring import SPHERES, TILES

LONGEST = 120
"""A larger total is treated as this one. By then the model's shares change very slowly."""


class Prediction(NamedTuple):
    """The toy model's chances for one portfolio, averaged over the totals that were seen."""

    sole_floor: list[float]  # that each colour is alone at the floor
    multiplicity: list[float]  # that w is 1, 2, 3 and 4


def count_totals(points: NDArray[np.int64]) -> NDArray[np.int64]:
    """Count the portfolios (the last axis of `points`) with a total of 0, 1, ..., `LONGEST`."""
    return np.bincount(np.minimum(points.sum(axis=-1), LONGEST).ravel(), minlength=LONGEST + 1)


def predict(
    totals: NDArray[np.int64], discipline: float = 0.0, bag: Iterable[float] = TILES
) -> Prediction:
    """Mix the exact model over the lengths from `count_totals`. The default bag is the post's."""
    weights = np.trim_zeros(totals, "b") / totals.sum()
    tables = _by_length(len(weights) - 1, discipline, tuple(bag))
    return Prediction(*((weights @ table).tolist() for table in tables))


def predict_gains(
    held: int, to_come: int, discipline: float, bag: Iterable[float] = TILES
) -> list[float]:
    """Give what one more point adds to the final floor, by rank, with about `held` points held.

    The model's answer ripples with the final total modulo four, and real totals vary, so this is
    the mean over four neighbouring numbers of points held. Level spheres are ranked at random.
    """
    first, weights = max(0, held - SPHERES // 2), tuple(bag)
    gains = [
        one_more_point(points, to_come, discipline, weights, level_order="random")[-1]
        for points in range(first, first + SPHERES)
    ]
    return [float(gain) for gain in np.mean(gains, axis=0)]


@cache
def _by_length(
    longest: int, discipline: float, bag: tuple[float, ...]
) -> tuple[NDArray[np.float64], ...]:
    sole, multiplicity = np.zeros((2, longest + 1, SPHERES))
    for now in evolve(longest, discipline, bag):
        sole[now.points], multiplicity[now.points] = now.sole_floor, now.multiplicity_shares
    return sole, multiplicity
