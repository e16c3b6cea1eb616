"""Arrays on the stack, and functions that count no references."""

import numpy as np
import pytest
from numba.core.errors import NumbaError

from checkedplay.jit import jit
from checkedplay.jit.intrinsics import scratch


@jit(borrows=True)
def squares_less_counts():
    squares, counts = scratch(10, np.int64), scratch((5, 2), np.uint8)
    for n in range(10):
        squares[n], counts[n // 2, n % 2] = n * n, n
    total = 0
    for n in range(len(squares)):
        total += squares[n] - counts[n // 2, n % 2]
    return total


def test_two_scratch_arrays_keep_their_own_values():
    assert squares_less_counts() == squares_less_counts.py_func() == 285 - 45


def test_a_scratch_array_needs_a_constant_length():
    with pytest.raises(NumbaError, match="scratch"):
        jit(lambda length: scratch(length, np.int64)[0])(3)


def test_a_borrower_may_not_allocate_but_its_callee_may():
    def allocate():
        return len(np.empty(3))

    with pytest.raises(NumbaError, match="empty"):
        jit(allocate, borrows=True)()
    callee = jit(allocate)
    assert jit(lambda: callee(), borrows=True)() == 3
