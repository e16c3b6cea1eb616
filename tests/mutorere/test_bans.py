from functools import cache

import pytest

from checkedplay.errors import InputError
from checkedplay.mutorere import Ruleset, law, solve, start, tablebase
from checkedplay.mutorere.bans import Bans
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


def by_brute_force(points):
    """The centre rule in words, with none of the library: (board, plies of opening) to remoteness.

    White is always to move, so the colours change after each ply. A draw gives None.
    """

    def moves(board, opening):
        hole = board.index(".")
        for cell, piece in enumerate(board):
            beside = [(cell - 1) % points, (cell + 1) % points]
            joined = points in (cell, hole) or hole in beside
            barred = opening and hole == points and all(board[i] != "B" for i in beside)
            if piece == "W" and joined and not barred:
                cells = list(board)
                cells[cell], cells[hole] = ".", "W"
                yield "".join({"W": "B", "B": "W", ".": "."}[c] for c in cells)

    def best(replies):
        if losses := [plies for plies in replies if plies is not None and plies % 2 == 0]:
            return min(losses) + 1
        return None if None in replies else max(replies, default=-1) + 1

    first = "W" * (points // 2) + "B" * (points // 2) + "."
    graph, pending = {}, [first]
    while pending:
        if (board := pending.pop()) not in graph:
            graph[board] = list(moves(board, 0))
            pending += graph[board]
    free, previous = {}, None
    while free != previous:
        previous, free = free, {b: best([free.get(c) for c in graph[b]]) for b in graph}

    @cache
    def remoteness(board, opening):
        if not opening:
            return free[board]
        return best([remoteness(after, opening - 1) for after in moves(board, opening)])

    return lambda opening: remoteness(first, opening)


@pytest.mark.parametrize("points", [8, 10, 12, 14])
@pytest.mark.slow
def test_the_centre_rule_agrees_with_brute_force(solved, points):
    expected, table = by_brute_force(points), solved("A", points)
    swept = Bans(table.with_opening(0, "centre"))
    for plies in range(law.drawing_opening(points) + 3):
        assert swept.start(plies).remoteness == expected(plies)
        assert swept.start(plies).value == law.result(points, plies)
    for plies in range(13):
        assert table.with_opening(plies, "centre").start.remoteness == expected(plies)


@pytest.mark.parametrize("rule", ["win", "centre"])
@pytest.mark.parametrize("rules", "ACE")
@pytest.mark.slow
def test_the_sweep_agrees_with_a_forward_search(solved, rules, rule):
    table = solved(rules, 10)
    bans = Bans(table.with_opening(0, rule))
    for plies in (0, 1, 2, 3, 5, 8):
        searched = table.with_opening(plies, rule)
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
