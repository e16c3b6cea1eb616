from math import comb

import pytest

from checkedplay.mutorere import RULESETS, Position, start
from checkedplay.mutorere.patterns import (
    forced_outcome,
    forcing_lines,
    has_chase,
    is_paired,
)
from checkedplay.mutorere.position import all_positions, all_rings
from checkedplay.mutorere.rules import is_terminal, legal_moves

SIZES = [4, 6, 8, 10]


def test_paired_boards_by_example():
    paired, unpaired = ["WBWBWBWB.", "WWBBWWBB.", "W.BBWWBBW"], ["WWWWBBBB.", "WWBWWBBB."]
    assert list(filter(is_paired, paired + unpaired)) == paired


@pytest.mark.parametrize("points", SIZES)
@pytest.mark.parametrize("rules", "AE")
def test_paired_positions_are_drawn_and_chases_are_won(solved, rules, points):
    tablebase = solved(rules, points)
    positions = list(all_positions(points))
    assert {tablebase.table[p].value for p in positions if is_paired(p.board)} == {"draw"}
    assert all(
        tablebase.table[p].value == "win" for p in positions if has_chase(p, RULESETS[rules])
    )
    blocked = sum(is_terminal(p, RULESETS[rules]) for p in positions)
    assert blocked == 2 * points * comb(points - 3, points // 2)


@pytest.mark.parametrize("points", [*SIZES, 14])
def test_under_a_a_full_ring_is_paired_or_has_a_chase(points):
    for ring in all_rings(points):
        assert is_paired(ring + ".") != has_chase(Position(ring + "."), RULESETS["A"])


def test_forward_search_agrees_with_the_table_within_its_horizon(solved):
    for position, outcome in solved("A", 8).table.items():
        expected = outcome if outcome.remoteness in range(5) else None
        assert forced_outcome(position, RULESETS["A"], 4) == expected


@pytest.mark.parametrize("points", [10, 12, 40, 200])
def test_white_wins_d_in_nine_plies_on_large_stars(points):
    assert forced_outcome(start(points), RULESETS["D"], 9) == ("win", 9)


@pytest.mark.parametrize(
    ("rules", "points", "loser"), [("A", 8, "B"), ("B", 8, "W"), ("D", 12, "B")]
)
def test_forcing_lines_meet_every_defence(rules, points, loser):
    ruleset = RULESETS[rules]
    lines = forcing_lines(start(points), ruleset, 9)
    prefixes = {tuple(line[: n + 1]) for line in lines for n in range(len(line))}
    assert {line[-1].side for line in lines} == {loser}
    for prefix in prefixes:
        if prefix[-1].side == loser:
            moves = legal_moves(prefix[-1], ruleset, len(prefix) - 1)
            assert all((*prefix, move.after) in prefixes for move in moves)


def test_a_draw_has_no_forcing_lines():
    assert forcing_lines(start(), RULESETS["D"], 9) == []
