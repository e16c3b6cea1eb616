import subprocess
import sys
from decimal import Decimal

import pytest

from checkedplay.civ import CHAMPIONS, COLLATZ, GIANTS, player

BB2 = CHAMPIONS["BB(2)"]


@pytest.mark.parametrize(
    ("table", "steps", "nonblank"),
    [
        ("1RB1LB_1LA0LC_1RZ1LD_1RD0RA", 107, 13),
        ("1RB1LB_1LA0LC_---1LD_1RD0RA", 107, 13),
        ("1RB1LB_1LA1RZ", 6, 4),
        ("1LB1LA_1RC1RB_1LA1RD_1LA1RE_1RZ0RC", 11_798_826, 4098),
        ("1RB2LB1RZ_2LA2RB1LB", 38, 9),
        ("1RB1RZ_1LB0RC_1LC1LA", 21, 5),
        ("------", 1, 1),
    ],
)
@pytest.mark.parametrize("game", [[], ["--game", "be"]])
def test_cases_from_bug_reports(cli, table, steps, nonblank, game):
    result = cli("civ", "run", "--json", *game, "--", table).json
    assert (result["halted"], result["steps"], result["nonblank"]) == (True, steps, nonblank)
    assert (result["turns"] is None) == (not game)


@pytest.mark.parametrize("game", ["v", "be", "vi"])
@pytest.mark.parametrize("command", [("run", CHAMPIONS["BB(5)"]), ("tag", COLLATZ, "aaa")])
def test_counted_turns_equal_played_turns(cli, monkeypatch, command, game):
    arguments = "civ", *command, "--game", game, "--max-steps", 3000, "--json"
    played = cli(*arguments).json
    monkeypatch.setattr(player, "PLAY_LIMIT", 0)
    assert played["played"]
    assert cli(*arguments).json == played | {"played": False}


def test_a_machine_that_never_halts_stops_at_the_default_limit(cli):
    result = cli("civ", "run", "1RA1RA", "--json").json
    assert (result["halted"], result["steps"], result["tape"]) == (False, 10**8, None)


@pytest.mark.slow
def test_a_count_too_long_for_json_is_a_string_of_digits(cli):
    arguments = "civ", "run", GIANTS["6 states, 2 symbols"], "--max-steps", "inf", "--game", "v"
    result = cli(*arguments, "--json").json
    assert Decimal(result["nonblank"]) == (25 * 4**30341 + 23) // 9
    assert (result["halted"], len(result["steps"]), result["turns"].isdigit()) == (
        True,
        36535,
        True,
    )
    assert "Halted after about 7.412e36534 steps" in cli(*arguments).out


@pytest.mark.parametrize(("options", "unused"), [([], "numpy"), (["--game", "v"], "numba")])
@pytest.mark.slow
def test_a_small_run_loads_nothing_slow(options, unused):
    command = sys.executable, "-X", "importtime", "-m", "checkedplay", "civ", "run", BB2, *options
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Tape: 1111" in result.stdout
    assert "checkedplay.civ.blocks" in result.stderr
    assert unused not in result.stderr


def test_a_file_with_an_input(cli, tmp_path):
    path = tmp_path / "flip bits"
    path.write_text("0 0 1 r 0\n0 1 0 r 0\n0 _ _ * halt\n", encoding="utf-8")
    assert "Tape: 0010\n" in cli("civ", "run", path, "--input", "1101").out


def test_costs_change_the_turns(cli):
    assert "V: 17 turns, played" in cli("civ", "run", BB2, "--game", "v").out
    assert (
        cli("civ", "run", BB2, "--game", "V", "--cost", "road=9", "--json").json["turns"]
        == 17 + 4 * 6
    )
    walk = "civ", "run", "0RA0RA", "--game", "v", "--max-steps", 60, "--json", "--cost"
    assert [cli(*walk, f"move={n}").json["turns"] for n in ("1/3", "0.25", "2")] == [20, 15, 120]


def test_sheet(cli):
    assert "Faith 2, worked hex (1 turn)" in cli("civ", "sheet", BB2, "--game", "vi").out


def test_tag(cli):
    result = cli("civ", "tag", COLLATZ, "aaa", "--steps", 24, "--utm", "10x3", "--json").json
    assert [result[key] for key in ("word", "tag_steps", "steps", "turns")] == [
        "a",
        24,
        72_547,
        None,
    ]
    played = cli("civ", "tag", "a->aa", "aaH", "--game", "vi", "--json").json
    assert (played["word"], played["steps"], played["halted"]) == ("Haa", 630, True)
    assert played["turns"] > 630


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "1RB1LB_1LA1R"], "line 1"),
        (["run", "missing.yaml"], "missing.yaml: cannot be read"),
        (["run", CHAMPIONS["BB(2,3)"], "--game", "vi"], "alphabet has 3"),
        (["run", BB2, "--game", "iv"], "choose from v, be, vi"),
        (["run", BB2, "--max-steps", 10**19], "10^18"),
        (["run", "1RB1LA_1LA1RB", "--max-steps", "inf"], "never halts"),
        (["run", BB2, "--cost", "road=1"], "needs --game"),
        (["run", BB2, "--game", "v", "--cost", "road"], "road=4"),
        (["run", BB2, "--game", "v", "--cost", "move=1/0"], "road=4"),
        (["run", BB2, "--game", "v", "--cost", "move=1/7"], "sixtieths"),
        (["tag", COLLATZ, "aaa", "--utm", "10x3", "--game", "vi"], "alphabet has 3"),
        (["tag", COLLATZ, "aaa", "--utm", "4x6"], "choose from 10x3, 24x2"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, arguments, message):
    result = cli("civ", *arguments)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_a_malformed_file_is_named_with_its_line(cli, tmp_path):
    path = tmp_path / "bad.tm"
    path.write_text("0 _ 1 r 1\n1 _ 1 x 0\n", encoding="utf-8")
    assert f"{path}: line 2" in cli("civ", "run", path).err
