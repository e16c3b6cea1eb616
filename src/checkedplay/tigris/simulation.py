"""The toy model by Monte Carlo: the independent check on the exact chain.

It follows the model's description literally, coin by coin and tile by tile, on many runs at once,
and shares no arithmetic with `checkedplay.tigris.model`.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from checkedplay.counts import MAX_SEED, whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.draws import Draws
from checkedplay.tigris import arrivals
from checkedplay.tigris.arrivals import Discipline
from checkedplay.tigris.scoring import SPHERES, TILES

__all__ = ["simulate"]

MAX_RUNS = 10_000_000
"""The most runs in one call, which holds them all in memory."""

Runs = NDArray[np.int16]


def simulate(
    points: int,
    discipline: Discipline = 0.0,
    bag: Iterable[float] = TILES,
    *,
    runs: int,
    seed: int | Sequence[int],
) -> Runs:
    """Return the final portfolios of `runs` independent runs, one to a row."""
    if not 1 <= whole_number(runs, "the number of runs") <= MAX_RUNS:
        raise InputError(f"the number of runs must be from 1 to {MAX_RUNS:,}, not {runs:,}")
    return play_on(np.zeros((runs, SPHERES), dtype=np.int16), points, discipline, bag, seed=seed)


def play_on(
    start: Runs,
    points: int,
    discipline: Discipline,
    bag: Iterable[float],
    *,
    seed: int | Sequence[int],
) -> Runs:
    """Add `points` points to each row. One seed gives the same coins and tiles from any start."""
    schedule = arrivals.schedule(points, discipline)
    edges = np.cumsum(arrivals.shares(bag))[:-1, np.newaxis]
    parts = [seed] if isinstance(seed, int | np.integer) else seed
    rng = Draws(*(whole_number(part, "the seed", 0, MAX_SEED) for part in parts))
    portfolios = start.copy()
    runs = np.arange(len(portfolios))
    for chance in schedule:
        colour = (rng.random(len(runs)) >= edges).sum(axis=0)
        if chance > 0:
            steered = np.flatnonzero(rng.random(len(runs)) < chance)
            tie_break = rng.random(len(steered), SPHERES)
            colour[steered] = (portfolios[steered] + tie_break).argmin(axis=1)
        portfolios[runs, colour] += 1
    return portfolios


def give(portfolios: Runs, rank: int, points: int) -> Runs:
    """Add points to the sphere of a rank (1 is lowest; level spheres go in colour order)."""
    colour = np.argsort(portfolios, axis=1, kind="stable")[:, rank - 1]
    lifted = portfolios.copy()
    lifted[np.arange(len(lifted)), colour] += points
    return lifted


def at_floor(portfolios: Runs) -> NDArray[np.bool_]:
    """Mark the spheres at the floor in each row."""
    return np.asarray(portfolios == portfolios.min(axis=1, keepdims=True))


def sole_floor(portfolios: Runs) -> tuple[float, ...]:
    """Return the share of rows in which each colour is alone at the floor."""
    lowest = at_floor(portfolios)
    return tuple((lowest[lowest.sum(axis=1) == 1].sum(axis=0) / len(lowest)).tolist())


def results(first: Runs, second: Runs) -> NDArray[np.int16]:
    """Compare row with row by leximin: 1 where the first wins, -1 where it loses, 0 for a tie."""
    signs = np.sign(np.sort(first, axis=1) - np.sort(second, axis=1))
    deciding = (signs != 0).argmax(axis=1)
    return np.asarray(signs[np.arange(len(signs)), deciding])
