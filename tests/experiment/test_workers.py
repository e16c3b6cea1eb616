import os
import tracemalloc
from typing import NamedTuple

import numpy as np
import pytest

from checkedplay import InputError
from checkedplay.experiment.workers import batches, total


@pytest.mark.slow
def test_batches_come_back_in_order_from_other_processes():
    played = list(batches(lambda a, b: (a, b, os.getpid()), 1003, batch=5, workers=2))
    assert [span[:2] for span in played] == [(a, min(a + 5, 1003)) for a in range(0, 1003, 5)]
    assert {span[2] for span in played} - {os.getpid()}


@pytest.mark.slow
def test_a_worker_that_dies_is_one_clear_error():
    parent = os.getpid()
    with pytest.raises(InputError, match="a worker process was killed"):
        total(lambda a, b: os.getpid() == parent or os._exit(9), 9, batch=1, workers=2)


def test_tallies_add_up_whatever_their_shape():
    class Tally(NamedTuple):
        games: int
        extra: dict

    def play(start, stop):
        return Tally(stop - start, {"sum": np.arange(start, stop).sum(), start: 1})

    assert total(play, 10, batch=6, workers=1) == Tally(10, {"sum": 45, 0: 1, 6: 1})


def test_memory_does_not_grow_with_the_number_of_games():
    def peak(count):
        tracemalloc.start()
        total(lambda a, b: np.ones(10_000), count, batch=1, workers=1)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(1)  # imports
    assert peak(2000) < 1.5 * peak(20)


@pytest.mark.parametrize(("count", "workers"), [(0, 1), (5, -1)])
def test_nonsense_is_refused(count, workers):
    with pytest.raises(InputError, match="must be"):
        total(max, count, batch=1, workers=workers)
