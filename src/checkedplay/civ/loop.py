"""The plain simulator's compiled loop, in a module of its own so that it can be loaded late."""

import numpy as np
from numpy.typing import NDArray

from checkedplay.jit import jit


@jit
def loop(
    rules: NDArray[np.void],
    cells: NDArray[np.uint8],
    uses: NDArray[np.int64],
    state: int,
    head: int,
    budget: int,
) -> tuple[int, int, int, int, int]:
    """Do the work of :func:`checkedplay.civ.stepping.advance`."""
    width = np.uint64(rules.shape[1])
    table, counts = rules.reshape(-1), uses.reshape(-1)
    left, low, high = budget, head, head
    # Unsigned indices spare the test for a negative one, and make one comparison do for two.
    while left and np.uint64(head) < np.uint64(len(cells)):
        entry = np.uint64(state) * width + cells[np.uint64(head)]
        write, move, target = table[entry]["write"], table[entry]["move"], table[entry]["target"]
        if target < 0:  # UNDEFINED
            break
        counts[entry] += 1
        cells[np.uint64(head)] = write
        state = target
        left -= 1
        head += move
        low, high = min(low, head), max(high, head)
    return state, head, budget - left, low, high
