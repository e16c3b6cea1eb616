"""The best use of a budget of steers in the toy model, by dynamic programming.

Let V_n(k, x) be the highest expected final floor for a player who holds the portfolio x after n
points and has k steers left. At the end V is min x. Before that, a steer may go to any sphere:

    steer = max_c V_{n+1}(k - 1, x + e_c),        drawn_c = V_{n+1}(k, x + e_c).

A *blind* player, like the post's, decides before the colour is drawn; a player who may *peek*
sees the colour first:

    blind:  V_n = max(steer, sum_c q_c drawn_c),        peek:  V_n = sum_c q_c max(steer, drawn_c).
"""

from collections.abc import Iterable

import numpy as np

from checkedplay.tigris import arrivals, lattice
from checkedplay.tigris.model import Floats
from checkedplay.tigris.scoring import TILES

__all__ = ["best_floors"]

MAX_PLANNED_POINTS = 80
"""The longest run that is planned: the table holds every portfolio for every budget."""


def best_floors(
    points: int, steers: int, bag: Iterable[float] = TILES, *, peek: bool = False
) -> Floats:
    """Return the best expected floor after `points` points with 0, 1, ..., `steers` steers.

    The best is over every policy, however it reacts to the points that have arrived so far.
    """
    points = arrivals.length(points, MAX_PLANNED_POINTS)
    budgets = arrivals.budget(points, steers) + 1
    shares = arrivals.shares(bag)
    floors = lattice.spheres(points).min(axis=0)
    value = np.tile(floors.astype(np.float64), (budgets, 1))
    for held in reversed(range(points)):
        drawn = [value.take(successors, axis=1) for successors in lattice.successors(held)]
        steer = np.full_like(drawn[0], -np.inf)  # out of reach in row 0, with no steers left
        for after in drawn:
            np.maximum(steer[1:], after[:-1], out=steer[1:])
        value = np.zeros_like(steer)
        for share, after in zip(shares, drawn, strict=True):
            value += share * (np.maximum(steer, after) if peek else after)
        if not peek:
            value = np.maximum(steer, value)
    return value[:, 0]
