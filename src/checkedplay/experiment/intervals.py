"""Estimates with 95% intervals."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist

from checkedplay.errors import InputError

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A sampled value, its 95% interval, and the seed and sample count that gave it."""

    value: float
    low: float
    high: float
    seed: int
    count: int

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    def covers(self, value: float) -> bool:
        """Tell whether ``value`` lies inside the interval."""
        return self.low <= value <= self.high

    def within(self, low: float, high: float) -> "Estimate":
        """Cut the interval to the values that are possible."""
        return replace(self, low=max(float(low), self.low), high=min(float(high), self.high))

    def derived(self, formula: Callable[[float], float]) -> "Estimate":
        """Carry the value and its interval through a formula that only rises or only falls."""
        low, high = sorted([formula(self.low), formula(self.high)])
        return replace(self, value=formula(self.value), low=low, high=high)

    def plus_minus(self, spec: str = ",.0f") -> str:
        """Give the value and its margin, which is short enough for a table on a phone."""
        return f"{format_number(self.value, spec)} ±{format_number(self.margin, spec)}"

    def __neg__(self) -> "Estimate":
        return replace(self, value=-self.value, low=-self.high, high=-self.low)

    def __format__(self, spec: str) -> str:
        value, low, high = (format_number(x, spec) for x in (self.value, self.low, self.high))
        return f"{value} ({low} to {high})"


def format_number(value: float, spec: str) -> str:
    """Format as ``format`` does, with a true minus sign; a leading ``$`` means dollars.

    A float is first rounded to twelve digits, so that noise in the last place cannot flip a half.
    """
    if isinstance(value, float):
        value = float(f"{value:.12g}")
    text = format(value, spec.removeprefix("$"))
    digits = text.lstrip("+-")
    sign = text.removesuffix(digits) if digits.strip("0.,%") else ""
    currency = "$" if spec.startswith("$") else ""
    return sign.replace("-", "\N{MINUS SIGN}") + currency + digits


def proportion(hits: float, count: int, *, seed: int) -> Estimate:
    """Estimate a probability from independent trials, with Wilson's score interval."""
    _require_samples(count)
    share = float(hits) / int(count)
    return Estimate(share, *wilson(share, int(count)), seed, int(count))


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Give the ends of Wilson's score interval. With no trials they are 0 and 1."""
    if not trials:
        return 0.0, 1.0
    pull = Z95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))


def ratio_from_sums(
    x: int, y: int, xx: int, xy: int, yy: int, count: int, *, seed: int
) -> Estimate:
    """Estimate sum(x) / sum(y) over ``count`` independent clusters, by the delta method.

    ``x`` and ``y`` are summed over the clusters, as are their products ``xx``, ``xy`` and ``yy``.
    Where each ``y`` is 1 this is Student's interval for a mean.
    """
    from scipy.special import stdtrit  # slow to import, and most commands never get here

    _require_samples(y)
    value, margin = x / y, math.inf
    if count > 1:
        residual = (xx * y * y - 2 * x * y * xy + x * x * yy) / (y * y)  # exact until the division
        error = math.sqrt(residual * count / (count - 1)) / abs(y)
        margin = float(stdtrit(count - 1, 0.975)) * error
    return Estimate(value, value - margin, value + margin, seed, count)


def _require_samples(count: float) -> None:
    if not count:
        raise InputError("there are no samples to estimate from; play more games")
