"""The exact chain, against exact fractions, the multinomial law and its own invariants."""

from fractions import Fraction
from math import factorial, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkedplay.errors import InputError
from checkedplay.tigris import BAG, TILES, arrivals, lattice
from checkedplay.tigris.lattice import MAX_POINTS
from checkedplay.tigris.model import distribution, evolve, one_more_point

bags = st.tuples(*[st.integers(0, 60)] * 4).filter(any)
schedules = st.lists(st.fractions(0, 1, max_denominator=8), max_size=7)


def mean_floor(chances):
    return sum(min(portfolio) * chance for portfolio, chance in chances.items())


@pytest.mark.parametrize("points", [0, 1, 7, 48, 96, MAX_POINTS - 1])
def test_each_successor_has_one_more_point_of_its_colour(points):
    now, later = lattice.spheres(points), lattice.spheres(points + 1)
    assert now.min() == 0
    for colour, successors in enumerate(lattice.successors(points)):
        assert (later[:, successors] - now == np.eye(4, dtype=np.int16)[:, [colour]]).all()


@settings(max_examples=30)
@given(schedules, bags)
def test_every_probability_matches_exact_fractions(fraction_chain, schedule, bag):
    expected = fraction_chain(schedule, bag)
    final = distribution(len(schedule), schedule, bag)
    found = dict(zip(map(tuple, final.portfolios.tolist()), final.probabilities, strict=True))
    assert found == pytest.approx({x: float(p) for x, p in expected.items()}, abs=1e-14)

    mean = mean_floor(expected)
    variance = sum((min(x) - mean) ** 2 * p for x, p in expected.items())
    by_w = [sum(p for x, p in expected.items() if x.count(min(x)) == w) for w in (1, 2, 3, 4)]
    alone = [
        sum(p for x, p in expected.items() if x[c] == min(x) and x.count(x[c]) == 1)
        for c in range(4)
    ]
    assert [final.mean_floor, final.floor_variance] == pytest.approx([mean, variance])
    assert [*final.multiplicity_shares, *final.sole_floor] == pytest.approx(by_w + alone)


def test_without_discipline_the_portfolio_is_multinomial():
    final = distribution(50, 0, BAG)
    expected = [
        factorial(50) // prod(map(factorial, x)) * prod(map(pow, BAG, x)) / sum(BAG) ** 50
        for x in final.portfolios.tolist()
    ]
    np.testing.assert_allclose(final.probabilities, expected, rtol=1e-10)


def test_full_discipline_keeps_the_spheres_level():
    for step in evolve(13, 1):
        assert step.mean_floor == pytest.approx(step.points // 4)
        assert step.multiplicity_shares[3 - step.points % 4] == pytest.approx(1)


def test_a_long_run_keeps_its_mass_and_its_symmetry():
    final = distribution(100, 0.35)
    assert final.probabilities.sum() == pytest.approx(1, abs=1e-12)
    assert final.sole_floor[2] == pytest.approx(final.sole_floor[3], rel=1e-12)


def test_the_real_bag():
    red, _, green, black = distribution(36, 0, BAG).sole_floor
    assert (red, green + black) == pytest.approx((0.03725, 0.65185), abs=5e-6)


def test_one_more_point_matches_exact_fractions(fraction_chain):
    steered, bag = Fraction(1, 4), (5, 3, 2, 1)
    expected = np.zeros((4, 4))
    for held, chance in fraction_chain([steered] * 3, bag).items():
        for rank, colour in enumerate(sorted(range(4), key=held.__getitem__)):
            lifted = tuple(x + (c == colour) for c, x in enumerate(held))
            for horizon in range(4):
                with_it, without = (
                    mean_floor(fraction_chain([steered] * horizon, bag, start))
                    for start in (lifted, held)
                )
                expected[horizon, rank] += float(chance * (with_it - without))
    np.testing.assert_allclose(one_more_point(3, 3, 0.25, bag), expected, atol=1e-14)


def test_ranking_level_spheres_at_random():
    gains = one_more_point(24, 20, 0.35, TILES, level_order="random")
    assert gains[20] == pytest.approx([0.3167, 0.3065, 0.2744, 0.1524], abs=5e-5)


@given(st.integers(0, MAX_POINTS).flatmap(lambda n: st.tuples(st.just(n), st.integers(0, n))))
def test_each_schedule_spends_its_whole_budget(case):
    points, steers = case
    for spacing in (arrivals.early, arrivals.even, arrivals.late):
        schedule = spacing(points, steers)
        assert (len(schedule), sum(schedule)) == case
    if steers > 1:
        assert np.flatnonzero(arrivals.even(*case))[[0, -1]].tolist() == [0, points - 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: evolve(-1), "points cannot be negative"),
        (lambda: evolve(3.5), "points must be a whole number"),
        (lambda: evolve(MAX_POINTS + 1), "the limit is 200"),
        (lambda: evolve(4, 1.01), "discipline must be from 0 to 1"),
        (lambda: evolve(4, float("nan")), "discipline must be from 0 to 1"),
        (lambda: evolve(4, 10**400), "discipline must be from 0 to 1"),
        (lambda: evolve(4, "high"), "discipline must be a number"),
        (lambda: evolve(4, [0, 1]), "2 entries for 4 points"),
        (lambda: evolve(2, [0, -1]), "entry 2 of the schedule"),
        (lambda: evolve(4, 0, (0, 0, 0, 0)), "bag is empty"),
        (lambda: evolve(4, 0, (1, 1, 1)), "bag needs 4 numbers"),
        (lambda: evolve(4, 0, (1, -1, 1, 1)), "blue in the bag cannot be negative"),
        (lambda: evolve(4, 0, (1, 1, 1, float("inf"))), "black in the bag must be a finite"),
        (lambda: arrivals.late(4, 5), "5 steers is too many for 4 points"),
        (lambda: one_more_point(150, 50), "201 points is too many"),
        (lambda: one_more_point(4, 4, level_order="age"), "level_order"),
    ],
)
def test_bad_input_is_refused_before_any_work(call, message):
    with pytest.raises(InputError, match=message):
        call()
