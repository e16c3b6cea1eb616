import re
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from checkedplay.experiment import rng
from checkedplay.experiment.draws import Draws
from checkedplay.sources import PACKAGE


def test_compiled_code_reads_the_same_stream():
    stream, draws = rng.stream(2**63 - 1, 5, 2), Draws(2**63 - 1, 5, 2)
    drawn = [*draws.random(2, 2).flat, *draws.random(0), draws.random()]
    assert [int(x * 2**32) for x in drawn] == [rng.below(stream, 2**32) for _ in range(5)]


def test_an_array_names_a_stream_for_each_entry():
    together = Draws(1, np.array([4, 9]), 0).random(3)
    assert np.array_equal(together, [Draws(1, 4, 0).random(3), Draws(1, 9, 0).random(3)])


@pytest.mark.parametrize(
    ("draw", "kinds"),
    [(lambda draws: draws.choice("abcde"), 5), (lambda draws: tuple(draws.shuffled("abc")), 6)],
)
def test_choices_and_orders_are_uniform(draw, kinds):
    draws = Draws(1)
    counts = Counter(draw(draws) for _ in range(1200))
    assert len(counts) == kinds
    assert stats.chisquare(list(counts.values())).pvalue > 0.01


def test_there_must_be_something_to_draw():
    with pytest.raises(ValueError, match="not 0"):
        Draws(1).choice([])


def test_nothing_that_publishes_makes_a_generator(root):
    sources = [*PACKAGE.rglob("*.py"), *(root / "notebooks").rglob("*.py")]
    makes_one = re.compile(rb"\b(default_rng|Generator)\(")
    assert [path.name for path in sources if makes_one.search(path.read_bytes())] == []
