import numpy as np
import pytest
from scipy import stats

from checkedplay.errors import InputError
from checkedplay.experiment import Moments
from checkedplay.tigris import BAG, TILES
from checkedplay.tigris.board import colour_test
from checkedplay.tigris.board.studies.toy import predict
from checkedplay.tigris.model import distribution

SHARES = np.array(TILES) / sum(TILES)


def test_counts_on_a_table_small_enough_to_read():
    test = colour_test([(1, 2, 3, 4), (5, 5, 6, 7), (9, 8, 2, 3), (4, 4, 4, 0)])
    assert (test.rows, test.points) == (4, [19, 19, 15, 14])
    assert [share.value for share in test.sole_floor] == [0.25, 0, 0.25, 0.25]
    assert [share.value for share in test.multiplicity] == [0.75, 0.25, 0, 0]
    assert test.sole_floor[1].high > 0.3  # never seen in four rows is not impossible


def test_the_test_keeps_its_size_when_points_come_in_lumps():
    dice = np.random.default_rng(0)
    tests = [colour_test(4 * dice.multinomial(9, SHARES, 60)) for _ in range(300)]
    assert stats.kstest([test.p_value() for test in tests], "uniform").pvalue > 0.01
    assert 0.91 < np.mean([test.shares[0].covers(SHARES[0]) for test in tests]) < 0.99


def test_it_tells_the_box_from_the_bag():
    test = colour_test(np.random.default_rng(1).multinomial(40, np.array(BAG) / sum(BAG), 400))
    assert test.p_value(TILES) < 0.001 < test.p_value(BAG)


def test_hotelling_in_one_dimension_is_students_test():
    counts = np.array([3, -1, 4, 1, 5, -2, 2])
    moments = Moments.of({"x": counts[:3, None]}, 0) + Moments.of({"x": counts[3:, None]}, 0)
    expected = stats.ttest_1samp(counts, 0).pvalue
    assert moments.chance_of_zero_means(moments["x"]) == pytest.approx(expected)


@pytest.mark.parametrize("rows", [[(1, 2, 3, 4)], [(1, 2, 3, 4)] * 50, [TILES] * 9])
def test_too_few_or_identical_rows_give_no_p_value(rows):
    assert colour_test(rows).p_value() is None


def test_the_toy_model_takes_another_bag():
    # Three points leave one colour alone at the floor only if they fall one in each of the others.
    three_points = np.array([0, 0, 0, 1])
    expected = [6 * 2 * 3 * 4 / 1000, 6 * 3 * 4 / 1000, 6 * 2 * 4 / 1000, 6 * 2 * 3 / 1000]
    assert predict(three_points, bag=[1, 2, 3, 4]).sole_floor == pytest.approx(expected)


def test_the_toy_model_is_mixed_over_the_totals_seen():
    toy = colour_test([(4, 4, 4, 0), (5, 5, 5, 5), (20, 0, 0, 0)]).toy(0.35)
    short, long = distribution(12, 0.35), distribution(20, 0.35)
    mixed = (np.array(short.sole_floor) + 2 * np.array(long.sole_floor)) / 3
    assert toy.sole_floor == pytest.approx(mixed)


@pytest.mark.parametrize(
    "rows", [[], [(0, 0, 0, 0)], [(1, 2, 3)], [(1, 2, 3, -4)], [(10**30,) * 4]]
)
def test_bad_portfolios_are_refused(rows):
    with pytest.raises(InputError):
        colour_test(rows)
