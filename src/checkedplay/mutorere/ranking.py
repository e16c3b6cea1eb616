"""Number the words of ``2n`` bits that have ``n`` ones, and mirror them, by table look-up.

A word is cut into a high and a low half. Its rank in increasing order is the number of words with
a smaller high half, plus the place of its low half among those with as many ones. Each table has
``2**n`` entries, small enough to stay in the processor's cache.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.jit import jit


class Ranking(NamedTuple):
    """Tables indexed by half a word."""

    half: int
    ones: NDArray[np.int64]
    words_below: NDArray[np.int64]
    place: NDArray[np.int64]
    mirrored: NDArray[np.int64]


def make_ranking(bits: int) -> Ranking:
    """The tables for words of an even number of bits."""
    half = bits // 2
    halves = np.arange(1 << half, dtype=np.int64)
    ones = np.bitwise_count(halves).astype(np.int64)
    completions = np.array([comb(half, half - k) for k in range(half + 1)], dtype=np.int64)[ones]
    place, mirrored = np.zeros_like(halves), np.zeros_like(halves)
    for k in range(half + 1):
        place[ones == k] = np.arange(comb(half, k))
    for bit in range(half):
        mirrored |= (halves >> bit & 1) << half - 1 - bit
    return Ranking(half, ones, np.cumsum(completions) - completions, place, mirrored)


def words_by_high_half(ranking: Ranking) -> list[NDArray[np.int64]]:
    """The low halves that complete a high half, indexed by the number of ones in the latter."""
    return [np.flatnonzero(ranking.ones == ranking.half - k) for k in range(ranking.half + 1)]


@jit(forceinline=True)
def rank(ranking: Ranking, word: int) -> int:
    """How many balanced words are smaller than this one."""
    low = word & (1 << ranking.half) - 1
    return int(ranking.words_below[word >> ranking.half] + ranking.place[low])


@jit(forceinline=True)
def mirror(ranking: Ranking, word: int) -> int:
    """The word read backwards."""
    low = word & (1 << ranking.half) - 1
    return int(ranking.mirrored[low] << ranking.half | ranking.mirrored[word >> ranking.half])
