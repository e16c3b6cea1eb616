import pytest

from checkedplay.errors import InputError
from checkedplay.mutorere import Ruleset, solve, start, tablebase
from checkedplay.mutorere.bans import Bans, swaps_to_pair
from checkedplay.mutorere.patterns import is_paired
from checkedplay.mutorere.position import random_positions
from checkedplay.mutorere.rules import RING_CONTACT, is_terminal


@pytest.mark.parametrize(
    ("points", "results"), [(8, "WLLLDDD"), (10, "WLLLWWWLLLDDD"), (12, "WLLLWWWLLLLLWLLLLLDDD")]
)
@pytest.mark.slow
def test_the_results_match_the_reference(solved, points, results):
    bans = Bans(solved("A", points))
    assert "".join(bans.start(k).value[0].upper() for k in range(len(results))) == results
    assert bans.first_draw == bans.drawn_from == results.index("D")


@pytest.mark.parametrize("rules", "ACE")
@pytest.mark.slow
def test_the_sweep_agrees_with_a_forward_search(solved, rules):
    table = solved(rules, 10)
    bans = Bans(table)
    for plies in (0, 1, 2, 5):
        searched = table.with_opening(plies)
        for position in random_positions(10, count=100, seed=plies):
            assert bans.outcome(position, plies) == searched.outcome(position)


def test_a_draw_can_be_lost_again_and_the_line_keeps_the_ban(monkeypatch, solved):
    monkeypatch.setattr(tablebase, "LONGEST_SEARCHED", 2)
    bans, game = Bans(solved("A", 14)), solved("A", 14).with_opening(25)
    assert (bans.first_draw, bans.drawn_from, game.start.value) == (24, 28, "loss")
    line = game.best_line(start(14))
    assert len(line) == game.start.remoteness > 25
    assert is_terminal(line[-1].after, game.ruleset)


def test_a_long_ban_that_can_leave_no_move_is_refused():
    with pytest.raises(InputError, match="can leave a player with no move"):
        _ = solve(Ruleset("C", "", RING_CONTACT, opening=30)).start


@pytest.mark.parametrize("points", [4, 6, 8, 10, 12])
def test_the_swaps_needed_to_pair_the_start(points):
    rings, swaps = {start(points).board[:-1]}, 0
    while not any(is_paired(ring + ".") for ring in rings):
        turned = {ring[i:] + ring[:i] for ring in rings for i in range(points)}
        rings, swaps = {ring[1] + ring[0] + ring[2:] for ring in turned}, swaps + 1
    assert swaps == swaps_to_pair(points)
