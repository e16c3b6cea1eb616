import subprocess
import sys

import pytest


def test_solve_counts_every_state(cli):
    assert cli("mutorere", "solve", "--rules", "E", "--points", "8", "--json").json == {
        "rules": "E",
        "points": 8,
        "opening": 0,
        "opening_rule": "win",
        "start": "draw",
        "remoteness": None,
        "states": 1260,
        "win": 240,
        "draw": 892,
        "loss": 128,
        "longest": 5,
    }


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--rules", "a"], "White wins on ply 1"),
        (["--rules", "B"], "Black wins on ply 4"),
        (["--rules", "D", "--points", "14"], "White wins on ply 9"),
        (["--opening", "2"], "win before ply 3.\nWith perfect play: Black wins on ply 4"),
        (["--rules", "D", "--opening", "0"], "White wins on ply 1"),
        (["--rules", "E", "--opening", "2"], "a draw"),
        (["--points", "14", "--opening", "25"], "Black wins"),
        (["--points", "10", "--opening", "1000000000"], "a draw"),
        (["--rules", "D", "--opening-rule", "Centre"], "next to an enemy before ply 5."),
        (["--points", "14", "--opening", "24"], "a draw"),
        (["--points", "14", "--opening", "24", "--opening-rule", "centre"], "Black wins"),
        (["--points", "12", "--opening", "1000000000", "--opening-rule", "centre"], "a draw"),
        (["--points", "4"], "0 won, 60 drawn and 0 lost"),
    ],
)
def test_solve_tells_a_person_who_wins(cli, options, sentence):
    assert sentence in cli("mutorere", "solve", *options).out


def test_position_lists_the_moves_best_first(cli):
    answer = cli("mutorere", "position", "wwww bbbb .", "--rules", "A", "--json").json
    assert (answer["value"], answer["remoteness"], len(answer["moves"])) == ("win", 1, 4)
    assert answer["moves"][0] == {
        "move": "2 to centre",
        "from": 1,
        "to": 8,
        "board": "W.WWBBBBW",
        "value": "win",
        "remoteness": 1,
    }


@pytest.mark.parametrize(
    ("ply", "side", "value"), [(0, "W", "draw"), (2, "W", "loss"), (5, "B", "win")]
)
def test_the_ply_sets_the_opening_and_the_default_side(cli, ply, side, value):
    arguments = ["WWWWBBBB.", "--rules", "D", "--ply", str(ply), "--json"]
    answer = cli("mutorere", "position", *arguments).json
    assert (answer["side"], answer["value"]) == (side, value)


@pytest.mark.parametrize(("rule", "slides"), [("win", []), ("centre", ["3 to 2"])])
def test_only_the_centre_rule_lets_a_slide_win_in_the_opening(cli, rule, slides):
    arguments = ["B.WWBBBWW", "--opening", "30", "--opening-rule", rule, "--json"]
    moves = cli("mutorere", "position", *arguments).json["moves"]
    assert [move["move"] for move in moves if move["remoteness"] == 1] == slides


def test_a_board_may_be_typed_in_pieces_and_may_be_finished(cli):
    out = cli("mutorere", "position", "W.WW", "BBBB", "W", "--side", "black").out
    assert "Black to move, ruleset E: loss in 0" in out
    assert "the game is over" in out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["solve", "--points", "7"], "even number"),
        (["solve", "--points", "-2"], "from 4"),
        (["solve", "--points", "60"], "too large for memory"),
        (["solve", "--points", "9" * 30], "to 1000 points"),
        (["solve", "--opening", "-1"], "an opening lasts from 0"),
        (["solve", "--opening", "4", "--opening-rule", "edge"], "choose win or centre"),
        (["solve", "--opening-rule", "centre"], "ruleset E has no opening"),
        (["solve", "--rules", "Z"], "unknown ruleset"),
        (["position", "WWWWWBBB."], "5 W and 3 B"),
        (["position", "WWWWBBBX."], "character 8"),
        (["position", "WB" * 30 + "."], "too large for memory"),
        (["position", "WWWWBBBB.", "--side", "X"], "W or B"),
        (["position", "WWWWBBBB.", "--ply", "-1"], "cannot be negative"),
    ],
)
def test_bad_input_exits_2_with_the_reason(cli, arguments, reason):
    result = cli("mutorere", *arguments)
    assert (result.code, result.out) == (2, "")
    assert reason in result.err


@pytest.mark.slow
def test_eight_points_need_no_compiler():
    command = [sys.executable, "-X", "importtime", "-m", "checkedplay", "mutorere", "solve"]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert "checkedplay.mutorere.retrograde" in imports
    assert "numba" not in imports
