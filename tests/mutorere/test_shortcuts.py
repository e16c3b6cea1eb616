from functools import cache

import pytest

from checkedplay.mutorere import RULESETS, Position, shortcuts
from checkedplay.mutorere.patterns import filled_ring, has_chase
from checkedplay.mutorere.position import all_boards, as_white
from checkedplay.mutorere.rows import Bound, Sign, SignIndex, outline, rows
from checkedplay.mutorere.rules import successors
from checkedplay.mutorere.shortcuts import Clause, RuleChecker, search

E = RULESETS["E"]
LONG_THREAT = Sign("a black row followed by a black one", (Bound("r", True, 3),))


def test_rows_run_round_the_ring():
    assert rows("WBBWBWWBBBWW") == [("B", 2, 2), ("W", 2, 0), ("B", 3, 0), ("W", 3, 0)]
    assert rows("WBWB") == []
    assert outline("WWWWBBWWBBBBWB") == outline("BBBBWWBBWBWWWW") != outline("WWWBBWWWBBBBWB")


@pytest.mark.parametrize(
    ("measure", "number"),
    [("r", 3), ("r − q", 1), ("p + q − r", 4), ("gap after", 1), ("threats", 1), ("lead", 2)],
)
def test_a_sign_measures_what_it_says(measure, number):
    def shows(least):
        sign = Sign(LONG_THREAT.setting, (*LONG_THREAT.bounds, Bound(measure, True, least)))
        return SignIndex(["WWWWWBBBWBB"]).showing(sign).item()

    assert shows(number)
    assert not shows(number + 1)


@pytest.mark.slow
def test_the_count_of_mistakes_agrees_with_playing_the_rule_out(solved):
    table = solved("E", 12)
    rings = [board[:-1] for board in all_boards(12) if board[-1] == "."]
    threatened = dict(zip(rings, SignIndex(rings).showing(LONG_THREAT).tolist(), strict=True))

    @cache
    def guess(board):
        if board[-1] == ".":
            return has_chase(Position(board), E) or -threatened[board[:-1]]
        if filled_ring(board) in ("WB" * 6, "BW" * 6):  # The chase could go round for ever.
            return 0
        after = successors(Position(board), E)
        return max((-guess(as_white(position)) for position in after), default=-1)

    names = {1: "win", 0: "draw", -1: "loss"}
    wrong = sum(names[guess(b)] != table.table[Position(b)].value for b in all_boards(12))
    assert RuleChecker(table).mistakes([Clause(LONG_THREAT, "loss")]).positions == 2 * wrong > 0


def test_the_search_recovers_a_planted_rule(monkeypatch, solved):
    decoy = Sign("a white row between black ones", (Bound("r", True, 4),))
    monkeypatch.setattr(shortcuts, "all_signs", lambda: [decoy, LONG_THREAT])
    checker = RuleChecker(solved("E", 14))
    assert checker.unavoidable_mistakes() == 1
    checker.open_scores = -SignIndex(checker.open_rings).showing(LONG_THREAT).astype(int)
    assert search([checker], length=3) == [Clause(LONG_THREAT, "loss")]
