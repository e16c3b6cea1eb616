import pytest

from checkedplay.civ import CHAMPIONS, Sheet, parse, run
from checkedplay.civ.maps import capacity, split
from checkedplay.errors import InputError


def test_capacities():
    assert [capacity(game) for game in ("v", "be", "vi")] == [10_230, 6646, 2 * 26 * 15]


@pytest.mark.parametrize("cells", [1, 2, 5, 100])
def test_a_split_tape_computes_the_same(cells):
    machine = parse(CHAMPIONS["BB(4)"], tape="101")
    outcome, result = run(machine, 500), split(Sheet(machine, "v"), cells, 500)
    assert (result.fired, result.marks) == (outcome.fired, outcome.marks)


def test_the_cost_of_changing_maps_worked_out_by_hand():
    # BB(2) visits 0 1 0 -1 -2 -1 0, and maps of two cells part between 0 and 1, and -2 and -1.
    # Map 0 is left in B and re-entered in A, then left in A and re-entered in B; the other two are
    # entered in B and in A. In V a state up is 3 turns and a state down is 2.
    result = split(Sheet(parse(CHAMPIONS["BB(2)"]), "v"), 2, 100, load=100)
    assert (result.maps, result.changes, result.turns) == (3, 4, 400 + 3 + 2 + 0 + 3)


def test_one_map_costs_nothing():
    assert split(Sheet(parse(CHAMPIONS["BB(4)"]), "be"), 100, 500)[:3] == (1, 0, 0)


def test_a_split_is_refused_where_it_would_leave_out_the_builders():
    with pytest.raises(InputError, match="Builders"):
        split(Sheet(parse("1RA1RA"), "forests"), 10, 100)
