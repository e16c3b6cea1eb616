"""Exact running sums from which any ratio of counts gets an honest interval.

Events within one game are not independent, and neither are games played on one deal. So each
independent unit, a game or a deal, gives a row x of counts, and we keep only the sum of the
products x xᵀ. Since one count is always 1, that holds the plain sums too. It takes the same room
for any number of games, and batches add up exactly in any order.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checkedplay.experiment.intervals import Z95, Estimate, ratio_from_sums, wilson
from checkedplay.structs import Ints


@dataclass(frozen=True, eq=False)
class Moments:
    """Sums of products of named counts.

    Indexing by a name gives *forms*: one row of coefficients for each count under that name. They
    can be indexed and added like the counts themselves, and then handed to the methods below.
    """

    shapes: Mapping[str, tuple[int, ...]]
    products: Ints = field(repr=False)
    seed: int

    @classmethod
    def of(cls, counts: Mapping[str, NDArray[np.integer | np.bool_]], seed: int) -> "Moments":
        """Sum up arrays whose first axis runs over independent units.

        A unit is one game, unless a count named ``games`` says how many it holds.
        """
        ones = np.ones(len(next(iter(counts.values()))), np.int64)
        counts = {"units": ones, "games": ones, **counts}
        rows = np.hstack([each.reshape(len(ones), -1) for each in counts.values()], dtype=np.int64)
        columns = np.ascontiguousarray(rows.T)
        products = np.einsum("iu,ju->ij", columns, columns)  # for integers, `@` is slower
        return cls({name: array.shape[1:] for name, array in counts.items()}, products, seed)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Moments)
            and (self.shapes, self.seed) == (other.shapes, other.seed)
            and np.array_equal(self.products, other.products)
        )

    def __add__(self, other: "Moments") -> "Moments":
        return replace(self, products=self.products + other.products)

    def __getitem__(self, name: str) -> Ints:
        start = 0
        for other, shape in self.shapes.items():
            if other == name:
                forms = np.eye(prod(shape), len(self.products), start, dtype=np.int64)
                return forms.reshape(*shape, -1)
            start += prod(shape)
        raise KeyError(name)

    @property
    def names(self) -> list[str]:
        """The names of the counts that were given, other than ``games``."""
        return [name for name in self.shapes if name not in ("units", "games")]

    @property
    def units(self) -> int:
        """The number of independent units."""
        return int(self.products[0, 0])

    @property
    def games(self) -> int:
        """The number of games."""
        return self.total(self["games"])

    @cached_property
    def _unbounded(self) -> NDArray[Any]:
        return self.products.astype(object)  # a weighted sum may not fit in 64 bits

    def total(self, form: Ints) -> int:
        """Add up a count over all the games."""
        return int(form @ self._unbounded[0])

    def product(self, first: Ints, second: Ints) -> int:
        """Add up the product of two counts over all the units."""
        used = first != 0
        return int(first[used] @ self._unbounded[used] @ second) if used.any() else 0

    def mean(self, form: Ints) -> Estimate:
        """Estimate the mean of a count in one game."""
        return self.ratio(form, self["games"])

    def ratio(self, top: Ints, bottom: Ints) -> Estimate:
        """Estimate the ratio of two totals."""
        xx, xy, yy = (self.product(*pair) for pair in ((top, top), (top, bottom), (bottom, bottom)))
        x, y = self.total(top), self.total(bottom)
        estimate = ratio_from_sums(x, y, xx, xy, yy, self.units, seed=self.seed)
        return replace(estimate, count=self.games)

    def share(self, part: Ints, whole: Ints) -> Estimate:
        """Estimate a ratio that lies between 0 and 1.

        The interval is Wilson's, for as many independent trials as would give the same margin. A
        symmetric one would miss too often near 0 and 1. If every unit came out alike their spread
        says nothing, so each counts as one trial.
        """
        estimate = self.ratio(part, whole)
        trials: float = min(self.units, self.total(whole))
        if 0 < estimate.value < 1 and estimate.margin:
            trials = estimate.value * (1 - estimate.value) * (Z95 / estimate.margin) ** 2
        low, high = wilson(estimate.value, trials)
        return replace(estimate, low=low, high=high)

    def shares(self, parts: Ints, whole: Ints | None = None) -> list[Estimate]:
        """Estimate the share of each part in a whole, which by default is their sum."""
        return [self.share(part, parts.sum(axis=0) if whole is None else whole) for part in parts]

    def chance_of_zero_means(self, forms: Ints) -> float | None:
        """Give the p-value of Hotelling's test that each of these counts has mean zero.

        It is None if the games are too few or too much alike for the test to be made.
        """
        from scipy.special import fdtrc

        n, k = self.units, len(forms)
        weights = forms.astype(float)
        means = weights @ self.products[0] / n
        scatter = weights @ self.products @ weights.T - n * np.outer(means, means)
        noise = 1e-9 * np.trace(weights @ self.products @ weights.T)
        if n <= k or np.linalg.eigvalsh(scatter)[0] <= noise:
            return None
        return float(fdtrc(k, n - k, n * (n - k) / k * means @ np.linalg.solve(scatter, means)))
