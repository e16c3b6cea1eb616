import pytest

from checkedplay.civ.branching import City, Empire, count_by_playing, lower_bound
from checkedplay.errors import InputError

TOWN = City((0, 9), rings=1, citizens=2, builds=3)


def test_one_unit_and_one_town_counted_by_hand():
    empire = Empire((TOWN,), ((0, 0),))
    assert lower_bound(empire) == (19, 15, 3)
    assert count_by_playing(empire) == 19 * 15 * 3


def test_a_hex_as_near_to_another_city_is_left_to_neither():
    empire = Empire((City((0, 0), 2, 1, 1), City((4, 0), 2, 1, 1)), ())
    assert lower_bound(empire).total == count_by_playing(empire) == 17 * 17


@pytest.mark.parametrize("gap", range(1, 6))
def test_the_bound_is_exact_only_when_units_cannot_meet(gap):
    empire = Empire((), ((0, 0), (gap, 0)))
    bound, found = lower_bound(empire).total, count_by_playing(empire)
    assert bound == found == 19 * 19 if gap == 5 else bound < found < 19 * 19


def test_the_bound_holds_for_a_unit_hemmed_in_by_two_others():
    empire = Empire((), ((0, 0), (1, 0), (-1, 0)))
    assert lower_bound(empire).total < count_by_playing(empire)


@pytest.mark.parametrize(
    ("cities", "units", "reason"),
    [
        ((), ((0, 0), (0, 0)), "one hex"),
        ((TOWN, TOWN._replace(place=(3, 9))), (), "too close"),
        ((TOWN._replace(citizens=7),), (), "1 to 6 citizens"),
        ((TOWN._replace(rings=4),), (), "1 to 3 rings"),
        ((TOWN._replace(rings=3, citizens=9),), (), "more than 1,000,000"),
    ],
)
def test_an_impossible_or_vast_position_is_refused(cities, units, reason):
    with pytest.raises(InputError, match=reason):
        count_by_playing(Empire(cities, units))
