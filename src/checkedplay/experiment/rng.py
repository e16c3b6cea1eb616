"""The streams of ``draws`` for compiled code: one for each game and purpose."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from checkedplay.experiment.draws import GOLDEN, mix
from checkedplay.jit import jit

Rng: TypeAlias = NDArray[np.uint64]  # one word of state

_mix = jit(mix)


@jit
def restart(rng: Rng, seed: int, index: int, purpose: int) -> None:
    """Set ``rng`` to the start of a :func:`stream`, without allocating."""
    rng[0] = _mix(_mix(_mix(np.uint64(seed) + GOLDEN) + np.uint64(index)) + np.uint64(purpose))


@jit
def stream(seed: int, index: int, purpose: int) -> Rng:
    """Start the stream that game ``index`` of experiment ``seed`` uses for one ``purpose``."""
    rng = np.empty(1, np.uint64)
    restart(rng, seed, index, purpose)
    return rng


@jit
def below(rng: Rng, bound: int) -> int:
    """Draw an integer from 0 to ``bound - 1``, uniform to within ``bound`` parts in 2**32."""
    rng[0] += GOLDEN
    return int(np.int64(((_mix(rng[0]) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32)))


@jit
def shuffle(rng: Rng, items: NDArray[Any]) -> None:
    """Shuffle ``items`` in place."""
    for last in range(len(items) - 1, 0, -1):
        other = below(rng, last + 1)
        items[last], items[other] = items[other], items[last]
