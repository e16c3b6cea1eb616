"""The one random stream, SplitMix64 (Steele, Lea and Flood, 2014), and samples drawn from it.

Word n of a stream is ``mix(origin + n * GOLDEN)``, and the origin is mixed from a seed and any
further numbers, such as a game's. That takes integers only, so a sample is the same on every
machine and with every release of NumPy or Python, neither of which promises as much of its own
samplers. Compiled code reads the same streams through ``rng``.
"""

from collections.abc import Sequence
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def mix(word: Any) -> Any:
    """Scramble a word of 64 bits, or each of an array of them."""
    word = word ^ (word >> np.uint64(30))
    word *= np.uint64(0xBF58476D1CE4E5B9)
    word ^= word >> np.uint64(27)
    word *= np.uint64(0x94D049BB133111EB)
    word ^= word >> np.uint64(31)
    return word


class Draws:
    """The stream that some whole numbers name. An array among them names one for each entry."""

    def __init__(self, *numbers: int | NDArray[np.int64]) -> None:
        self._state = np.array([GOLDEN])
        for number in numbers:
            self._state = mix(self._state + np.asarray(number, np.uint64)[..., np.newaxis])

    def random(self, *shape: int) -> NDArray[np.float64]:
        """Draw an array from each stream, uniformly from [0, 1): the top 53 bits of its words."""
        states = self._state + GOLDEN * np.arange(prod(shape) + 1, dtype=np.uint64)
        self._state = states[..., -1:].copy()
        drawn: NDArray[np.float64] = (mix(states[..., 1:]) >> np.uint64(11)) * 2.0**-53
        return drawn.reshape((*states.shape[:-1], *shape))

    def order(self, count: int) -> NDArray[np.int64]:
        """Draw from each stream an order of the numbers below ``count``."""
        return self.random(count).argsort(kind="stable")

    def integers(self, bound: int, /) -> int:
        """Draw one integer from 0 to ``bound - 1``."""
        if bound < 1:
            raise ValueError(f"the bound must be at least 1, not {bound}")
        return int(self.random() * bound)

    def choice(self, items: Sequence[T]) -> T:
        """Pick one item."""
        return items[self.integers(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Put some items in a random order."""
        return [items[place] for place in self.order(len(items))]
