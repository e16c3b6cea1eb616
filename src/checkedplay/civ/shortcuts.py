"""A shortcut: a proved lap from one shape of tape to the same shape, and the sum of many laps.

A lap changes only the lengths of the runs. If it adds a constant to each, then the lengths after
any number of laps, and the firings on the way, are sums of arithmetic series. If it multiplies
some, it is composed with itself to make 2, 4, 8, ... laps.

Firings are held doubled, so that a sum such as n(n - 1)/2 has whole coefficients.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from checkedplay.civ.machine import Entry
from checkedplay.civ.polynomials import (
    Amount,
    Monomial,
    Polynomial,
    coefficients,
    evaluate,
    terms,
    variable,
)

_MOST_DOUBLINGS = 15

Sums = dict[Monomial, int]
"""For each monomial, the total of its values at the starts of some laps."""


class Pattern(NamedTuple):
    """The lengths ``base + stride * n`` of one run, where n is that run's variable."""

    base: int
    stride: int


class Laps(NamedTuple):
    """Some laps taken at once: the variables after them, their steps and their sums."""

    values: list[int]
    steps: int
    sums: Sums


def drifts(after: list[Amount], patterns: list[Pattern]) -> list[int | None]:
    """Return the constant that a lap adds to each variable, or None where it does more."""
    changes = (new - variable(i) if patterns[i].stride else 0 for i, new in enumerate(after))
    return [change if isinstance(change, int) else None for change in changes]


def slope(linear: Amount, drift: list[int | None]) -> int:
    """Return what the drifting variables add to a polynomial of the first degree in each lap."""
    return sum(factor * (drift[i] or 0) for i, factor in coefficients(linear).items())


def sum_over_laps(products: Iterable[Monomial], start: list[int], rise: list[int], k: int) -> Sums:
    """Total some products of lengths over k laps, each of which adds ``rise`` to the lengths."""
    triangle = k * (k - 1) // 2  # 0 + 1 + 2 + ...
    sums = {}
    for product in products:
        match product:
            case ():  # no length: once a lap
                sums[product] = k
            case (i,):  # the length of run i
                sums[product] = k * start[i] + triangle * rise[i]
            case (i, j):  # two lengths: a lap of laps
                squares = triangle * (2 * k - 1) // 3  # 0 + 1 + 4 + ...
                sums[product] = (
                    k * start[i] * start[j]
                    + triangle * (start[i] * rise[j] + start[j] * rise[i])
                    + squares * rise[i] * rise[j]
                )
    return sums


class Shortcut:
    """If the runs fit ``patterns`` and no guard is negative, a lap makes the variables ``after``.

    ``doubled`` is twice the firings of each rule in that lap. A variable that does not drift must
    never fall, and may only raise a guard. So the drift alone says how long the guards will last.
    """

    def __init__(
        self,
        patterns: list[Pattern],
        guards: Iterable[Amount],
        after: list[Amount],
        doubled: Mapping[Entry, Amount],
    ) -> None:
        self.patterns, self.after, self.doubled = patterns, after, doubled
        self.drift = drifts(after, patterns)
        self.guards = [(guard, -slope(guard, self.drift)) for guard in guards]
        """Each guard, with the most that it can fall in a lap."""
        self._growing = [i for i, change in enumerate(self.drift) if change is None]
        self._doubled_steps = sum(doubled.values())
        self._totals = {monomial: 0 for count in doubled.values() for monomial in terms(count)}
        self.nests = not self._growing and all(len(monomial) < 2 for monomial in self._totals)
        """Whether it may be used in proving another, whose firings are then at most quadratic."""

    def match(self, sizes: list[int]) -> list[int] | None:
        """Return the variables for runs of these lengths, or None where the lap is not proved."""
        values = []
        for size, (base, stride) in zip(sizes, self.patterns, strict=True):
            value, rest = divmod(size - base, stride) if stride else (0, size - base)
            if rest:
                return None
            values.append(value)
        if any(evaluate(guard, values) < 0 for guard, _ in self.guards):
            return None
        if any(evaluate(self.after[i], values) < values[i] for i in self._growing):
            return None
        return values

    def laps(self, values: list[int]) -> int | None:
        """Count the laps that the guards allow; None is for ever."""
        limits = (evaluate(guard, values) // fall + 1 for guard, fall in self.guards if fall > 0)
        return min(limits, default=None)

    def take(self, values: list[int], laps: int, room: int | None) -> tuple[list[int], int]:
        """Take up to so many laps, within ``room`` steps. Return the new lengths and the steps."""
        taken = (self._by_doubling if self._growing else self._by_series)(values, laps, room)
        for monomial, total in taken.sums.items():
            self._totals[monomial] += total
        pairs = zip(self.patterns, taken.values, strict=True)
        return [base + stride * value for (base, stride), value in pairs], taken.steps

    def firings(self) -> dict[Entry, int]:
        """Count the firings of each rule in all the laps that were taken."""
        return {entry: _halve(count, self._totals) for entry, count in self.doubled.items()}

    def _by_series(self, values: list[int], laps: int, room: int | None) -> Laps:
        taken = self._series(values, laps)
        if room is None or taken.steps <= room:
            return taken
        if evaluate(self._doubled_steps, values) > 2 * room:
            return Laps(values, 0, {})
        counts = range(1, min(laps, room) + 1)
        laps = bisect_right(counts, room, key=lambda count: self._series(values, count).steps)
        return self._series(values, laps)

    def _series(self, values: list[int], laps: int) -> Laps:
        drift = [change or 0 for change in self.drift]
        sums = sum_over_laps(self._totals, values, drift, laps)
        values = [value + laps * change for value, change in zip(values, drift, strict=True)]
        return Laps(values, _halve(self._doubled_steps, sums), sums)

    def _by_doubling(self, values: list[int], laps: int, room: int | None) -> Laps:
        def extend(taken: Laps, after: list[Amount], sums: dict[Monomial, Amount]) -> Laps | None:
            totals = {key: taken.sums[key] + evaluate(sums[key], taken.values) for key in sums}
            steps = _halve(self._doubled_steps, totals)
            if room is not None and steps > room:
                return None
            return Laps([evaluate(new, taken.values) for new in after], steps, totals)

        taken = Laps(values, 0, dict.fromkeys(self._totals, 0))
        after = self.after
        sums: dict[Monomial, Amount] = {key: Polynomial({key: 1}) for key in self._totals}
        powers = [(after, sums)]
        while len(powers) < min(laps.bit_length(), _MOST_DOUBLINGS) and (
            room is None or extend(taken, after, sums)
        ):
            sums = {key: total + evaluate(total, after) for key, total in sums.items()}
            after = [evaluate(new, after) for new in after]
            powers.append((after, sums))
        for power in reversed(range(len(powers))):
            if laps >= 2**power and (longer := extend(taken, *powers[power])):
                taken, laps = longer, laps - 2**power
        return taken


def _halve(doubled: Amount, sums: Sums) -> int:
    return sum(factor * sums[monomial] for monomial, factor in terms(doubled).items()) // 2
