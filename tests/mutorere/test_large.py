from functools import partial
from math import comb

import pytest

from checkedplay.errors import InputError
from checkedplay.mutorere import RULESETS, large
from checkedplay.mutorere.large import LargeTable
from checkedplay.mutorere.position import all_positions, random_positions
from checkedplay.mutorere.ranking import make_ranking, mirror, rank
from checkedplay.mutorere.rules import successors
from checkedplay.mutorere.verifier import objections


def test_ranks_count_up_from_zero_and_mirrors_reverse():
    ranking = make_ranking(10)
    words = [word for word in range(1 << 10) if word.bit_count() == 5]
    assert [rank(ranking, word) for word in words] == list(range(252))
    assert all(f"{mirror(ranking, word):010b}" == f"{word:010b}"[::-1] for word in words)


@pytest.mark.parametrize("points", [4, 6, 8, 10])
@pytest.mark.parametrize("rules", "ACE")
def test_the_compiled_table_equals_the_plain_one(solved, rules, points):
    plain, table = solved(rules, points), LargeTable(points, RULESETS[rules].restriction)
    assert table.layers == plain.layers
    assert all(table[position] == plain.table[position] for position in all_positions(points))


@pytest.mark.parametrize(
    ("rules", "tally", "longest", "outcome"),
    [
        ("D", (4_460_300, 164_812, 3_134_640), 23, "win in 9"),
        ("E", (3_822_600, 1_221_132, 2_716_020), 45, "draw"),
    ],
)
def test_twenty_points_match_the_reference(solved, rules, tally, longest, outcome):
    tablebase = solved(rules, 20)
    assert (tablebase.tally, tablebase.longest, str(tablebase.start)) == (tally, longest, outcome)
    assert tablebase.layers[0] == 40 * comb(17, 10)


def test_the_verifier_accepts_a_sample_of_a_large_table(solved):
    sample = random_positions(20, count=2000, seed=1)
    moves = partial(successors, ruleset=RULESETS["E"])
    assert not list(objections(sample, moves, solved("E", 20).outcome))


def test_the_size_of_a_chunk_changes_nothing(monkeypatch, solved):
    monkeypatch.setattr(large, "CHUNK", 3)
    assert LargeTable(10, RULESETS["E"].restriction).layers == solved("E", 10).layers


def test_a_remoteness_too_great_for_a_byte_is_an_error(monkeypatch):
    monkeypatch.setattr(large, "MAX_REMOTENESS", 4)
    with pytest.raises(InputError, match="that the table can hold"):
        LargeTable(8, RULESETS["E"].restriction)
