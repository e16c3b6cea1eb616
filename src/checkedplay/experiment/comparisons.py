"""Ask a question of estimates, and get True, False, or None where the sample cannot tell.

An answer is True only if it is true of every value in the 95% intervals, and False only if it is
true of none. Two estimates are told apart when their intervals do not overlap, which is sound
however the two are correlated. For a sharper answer, estimate their difference and compare that
with zero. An exact number is an interval of no width.
"""

import math
from collections.abc import Callable, Iterable
from statistics import NormalDist
from typing import SupportsFloat, TypeAlias

from checkedplay.experiment.intervals import Z95, Estimate

Holds: TypeAlias = bool | None
Quantity: TypeAlias = Estimate | SupportsFloat

observers: list[Callable[[str, list[Quantity], Holds], None]] = []
"""Each is told of every comparison, so that a book can show its readers what was compared."""


def above(first: Quantity, second: Quantity) -> Holds:
    """Tell whether ``first`` is greater than ``second``."""
    (low, high), (other_low, other_high) = _ends(first), _ends(second)
    return _told("above", [first, second], _answer(yes=low > other_high, no=high <= other_low))


def below(first: Quantity, second: Quantity) -> Holds:
    """Tell whether ``first`` is less than ``second``."""
    return above(second, first)


def largest(one: Quantity, among: Iterable[Quantity]) -> Holds:
    """Tell whether ``one`` is above all the others. ``among`` may list it too, once."""
    others = list(among)
    itself = next((place for place, other in enumerate(others) if other is one), None)
    return all_of(above(one, other) for place, other in enumerate(others) if place != itself)


def between(quantity: Quantity, least: float, most: float) -> Holds:
    """Tell whether a quantity lies from ``least`` to ``most``."""
    low, high = _ends(quantity)
    answer = _answer(yes=least <= low and high <= most, no=high < least or most < low)
    return _told("between", [quantity, least, most], answer)


def negligible(quantity: Quantity, bound: float) -> Holds:
    """Tell whether a quantity is within ``bound`` of zero. To cover zero is not enough."""
    return between(quantity, -bound, bound)


def all_of(answers: Iterable[Holds]) -> Holds:
    """Join answers: one False decides, and otherwise one None leaves the whole undecided."""
    given = list(answers)
    return _answer(yes=all(given), no=any(each is not None and not each for each in given))


def samples_to_settle(gap: Estimate) -> int | None:
    """Say how large a fresh sample has four chances in five of telling a difference from zero.

    That is, if the difference is as large as it looks. It is None if this sample already tells,
    or shows no difference or no spread to go by.
    """
    if not gap.covers(0) or gap.value == 0 or math.isinf(gap.margin):
        return None
    error = (gap.value - gap.low if gap.value > 0 else gap.high - gap.value) / Z95
    needed = gap.count * ((Z95 + NormalDist().inv_cdf(0.8)) * error / gap.value) ** 2
    step: int = 10 ** max(0, len(str(int(needed))) - 2)
    return step * math.ceil(needed / step)


def _told(relation: str, quantities: list[Quantity], answer: Holds) -> Holds:
    for observer in observers:
        observer(relation, quantities, answer)
    return answer


def _ends(quantity: Quantity) -> tuple[float, float]:
    if isinstance(quantity, Estimate):
        return quantity.low, quantity.high
    return float(quantity), float(quantity)


def _answer(*, yes: bool, no: bool) -> Holds:
    return True if yes else False if no else None
