"""The propositions on grids and beyond them, and that each check can fail."""

import pickle
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkedplay.tigris import place_treasures, propositions, statements, water_level
from checkedplay.tigris.proofs import mirrors_library
from checkedplay.tigris.propositions import check, grid


@st.composite
def portfolios(draw):
    """Draw spheres far off the grids, yet often close enough together to be level."""
    base = draw(st.integers(0, 10**12))
    gap = st.one_of(st.integers(0, 2), st.integers(0, 40))
    return tuple(base + draw(gap) for _ in range(4))


@pytest.mark.parametrize(
    ("statement", "highest", "ranges", "cases"),
    [
        (propositions.level_holds, 4, [range(9)], 5_625),
        (propositions.greedy_holds, 6, [range(5)], 12_005),
        (propositions.price_holds, 7, [], 4_096),
        (propositions.criterion_holds, 7, [range(1, 7)], 24_576),
    ],
)
def test_grids(statement, highest, ranges, cases):
    assert check(statement, grid(highest), *ranges) == (cases, [])


def test_a_statement_can_be_sent_to_a_worker():
    assert pickle.loads(pickle.dumps(propositions.lift_holds)) is propositions.lift_holds


def test_later_criteria_move_too():
    literal = check(propositions.only_criterion_holds, grid(7), range(1, 7))
    assert not literal.holds
    assert repr(literal) == "15,806 counterexamples in 24,576 cases"


def test_a_treasure_lets_a_windfall_lift_a_level_floor():
    assert not propositions.level_floor_holds((5, 5, 9, 9), 4, treasures=1)


def test_a_floor_that_is_level_after_pouring_can_still_be_lifted():
    assert place_treasures((5, 5, 9, 9), 2) == (6, 6, 9, 9)
    assert [water_level((5 + size, 5, 9, 9), 2) for size in (1, 2, 4)] == [6, 7, 7]


@given(portfolios(), st.integers(1, 40), st.integers(0, 8))
def test_windfalls_with_treasures_beyond_the_grids(portfolio, size, treasures):
    assert propositions.poured_price_holds(portfolio, treasures)
    assert propositions.lift_holds(portfolio, size, treasures)


@given(portfolios(), st.integers(0, 16))
def test_treasures_beyond_the_grids(portfolio, treasures):
    assert propositions.level_holds(portfolio, treasures)
    assert propositions.pouring_holds(portfolio, treasures)
    assert propositions.lemma_holds(portfolio, treasures)
    assert propositions.greedy_holds(portfolio, treasures)


@settings(max_examples=20, deadline=None)
@given(portfolios(), st.one_of(st.integers(0, 90), st.integers(0, 10**15)))
def test_the_solvers_formulas_mirror_the_library(portfolio, points):
    assert mirrors_library([(portfolio, points)])


@given(portfolios(), st.one_of(st.integers(1, 40), st.integers(1, 10**15)))
def test_windfalls_beyond_the_grids(portfolio, size):
    assert propositions.price_holds(portfolio)
    assert propositions.criterion_holds(portfolio, size)
    assert propositions.level_floor_holds(portfolio, size)


@pytest.mark.parametrize("points", range(6))
def test_the_search_tries_every_placement(points):
    assert len(set(propositions.placements((3, 5, 9, 5), points))) == comb(points + 3, 3)


@pytest.mark.parametrize(
    ("statement", "ranges", "name", "mistake"),
    [
        ("level_holds", [[2]], "water_level", lambda x, t: min(x) + t),
        ("pouring_holds", [[2]], "place_treasures", propositions.add_windfall),
        ("lemma_holds", [[2]], "place_treasures", propositions.add_windfall),
        ("greedy_holds", [[2]], "place_treasures", propositions.add_windfall),
        ("price_holds", [], "multiplicity", lambda x: 1),
        ("poured_price_holds", [[1]], "place_treasures", lambda x, t: x),
        ("lift_holds", [[2], [2]], "place_treasures", lambda x, t: x),
        ("criterion_holds", [[2]], "compare", lambda x, y: min(x) - min(y)),
    ],
)
def test_a_wrong_rule_is_caught(monkeypatch, statement, ranges, name, mistake):
    monkeypatch.setattr(statements, "LIBRARY", statements.LIBRARY._replace(**{name: mistake}))
    assert not check(getattr(propositions, statement), grid(2), *ranges).holds
