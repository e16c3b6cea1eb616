"""What the toy model predicts for players who score as many points as ours did."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.tigris.model import evolve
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


@cache
def _by_length(
    longest: int, discipline: float, bag: tuple[float, ...]
) -> tuple[NDArray[np.float64], ...]:
    sole, multiplicity = np.zeros((2, longest + 1, SPHERES))
    for now in evolve(longest, discipline, bag):
        sole[now.points], multiplicity[now.points] = now.sole_floor, now.multiplicity_shares
    return sole, multiplicity
