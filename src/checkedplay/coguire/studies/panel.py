"""The players to whom the book puts its questions, and the average of their answers."""

import math
from collections.abc import Callable, Iterable
from statistics import fmean

from checkedplay.errors import InputError
from checkedplay.experiment import Estimate

LEARNED = ("learned:run=1", "learned:run=2", "learned:run=3")
TABLES = {"four players": 4, "three players": 3, "two players": 2}


def average(estimates: Iterable[Estimate]) -> Estimate:
    """Average estimates from separate seeds. The result carries the first seed and all games."""
    each = list(estimates)
    if len(each) == 1:
        return each[0]
    if len({one.seed for one in each}) < len(each):
        raise InputError("estimates with one seed share their deals: give each its own seed")
    value = fmean(one.value for one in each)
    margin = math.hypot(*(one.margin for one in each)) / len(each)
    games = sum(one.count for one in each)
    return Estimate(value, value - margin, value + margin, each[0].seed, games)


def members(who: str) -> tuple[str, ...]:
    """The players that a name stands for: the three ``networks``, or else the one of that name."""
    return LEARNED if who == "networks" else (who,)


def pooled(who: str, seed: int, measure: Callable[[str, int], Estimate]) -> Estimate:
    """Average ``measure(name, seed)`` over the :func:`members`, each on a seed of its own."""
    each = [measure(name, seed + n) for n, name in enumerate(members(who))]
    return average(each)
