"""What both games with players offer, through the same commands."""

import csv
import io
import json
import sys
from statistics import mean

import pytest
from scipy import stats

TOURNAMENT = {"tigris": "selfplay", "coguire": "tournament"}
BOT = {"tigris": "balanced", "coguire": "investor"}
RIVAL = {"tigris": "greedy", "coguire": "credited"}
MINE = """
import threading
from helper_of_mine import pick

def first(view):
    print("thinking")
    return pick(view.legal)

def broken(view):
    return {}["key"]

def leaves(view):
    raise SystemExit

def silent(view):
    pass

def idle(view):
    return "pass"

def locked(view, lock=threading.Lock()):
    return view.legal[0]
"""


@pytest.fixture(params=TOURNAMENT)
def game(request):
    return request.param


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "my bot.py").write_text(MINE, encoding="utf-8")
    (tmp_path / "helper_of_mine.py").write_text("pick = lambda xs: xs[0]", encoding="utf-8")
    (tmp_path / "bad.py").write_text("import absent_module", encoding="utf-8")
    return tmp_path


@pytest.mark.slow
def test_the_listed_games_are_the_tournament_and_each_can_be_played_again(cli, game, folder):
    players = [BOT[game], RIVAL[game], RIVAL[game]]
    options = ["--games", 12, "--seed", "1,000", "--games-out", "games.csv", "--json"]
    result = cli(game, TOURNAMENT[game], *players, *options).json
    rows = list(csv.DictReader((folder / "games.csv").read_text(encoding="utf-8").splitlines()))
    ours, *theirs = ([int(row["score"]) for row in rows[n::3]] for n in range(3))
    assert result["win_share"][0] == pytest.approx(mean(float(row["win"]) for row in rows[::3]))
    assert [int(row["lead"]) for row in rows[::3]] == [
        a - max(b) for a, *b in zip(ours, *theirs, strict=True)
    ]

    gaps, deal = (
        [a - mean(b) for a, *b in zip(ours, *theirs, strict=True)],
        3 if game == "coguire" else 1,
    )
    by_deal = [mean(gaps[n : n + deal]) for n in range(0, 12, deal)]
    assert result["advantage"] == pytest.approx(mean(gaps))
    assert result["advantage_interval"] == pytest.approx(
        stats.ttest_1samp(by_deal, 0).confidence_interval()
    )
    assert result["win_advantage"] == pytest.approx(
        result["win_share"][0] - mean(result["win_share"][1:])
    )

    played = cli(game, "play", *players, "--seed", 1000, "--number", 7, "--out", "g", "--json").json
    for row in rows[21:24]:
        seat = int(row["seat"])
        assert played["seats"][seat] == row["player"]
        if game == "coguire":
            assert played["net_worth"][seat] == int(row["score"])
        else:
            assert played["points"][seat] == [
                int(row[c]) for c in ("red", "blue", "green", "black")
            ]
    replayed = cli(game, "replay", "g", "--json").json
    assert (replayed["steps"], replayed["mismatches"]) == (played["steps"], 0)


@pytest.mark.slow
def test_any_step_can_be_shown_and_advised_on(cli, game, folder):
    steps = cli(game, "play", BOT[game], RIVAL[game], "--out", "g", "--json").json["steps"]
    shown = cli(game, "show", "g", "--step", 30, "--figure", "g.svg", "--json").json
    assert "<svg" in (folder / "g.svg").read_text(encoding="utf-8")
    advice = cli(game, "advise", "g", "--step", 30, "--player", BOT[game], "--json").json
    values = [move["value"] for move in advice["moves"]]
    assert (advice["seat"], values) == (shown["next"][0], sorted(values, reverse=True))
    mine = cli(game, "advise", "g", "--step", 0, "--player", "my bot.py:first", "--json").json
    assert [move["value"] for move in mine["moves"]] == [None]
    assert "Game over: won by seat" in cli(game, "show", "g").out
    assert "the game is over" in cli(game, "advise", "g").err
    assert f"from 0 to {steps}," in cli(game, "show", "g", "--step", steps + 1).err


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("my bot.py:broken", ": raised KeyError: 'key' (my bot.py, line 10)"),
        ("my bot.py:leaves", "raised SystemExit"),
        ("my bot.py:silent", ": None is not a"),
        ("bad.py:f", "No module named 'absent_module' (bad.py, line 1)"),
        ("bad:f", "cannot load bad: ModuleNotFoundError: No module named 'absent_module'"),
        ("my bot.py", "name the function too"),
        ("human", "use the command play"),
    ],
)
def test_a_faulty_player_gets_one_message_and_leaves_no_file(cli, game, folder, player, message):
    result = cli(game, TOURNAMENT[game], player, "random", "--games-out", "out/games.csv")
    assert (result.code, result.out, "Traceback" in result.err) == (2, "", False)
    assert message in result.err.splitlines()[-1]
    assert "game 0, step " in result.err or not message.startswith(": ")
    assert not list(folder.glob("out/*"))


@pytest.mark.slow
def test_a_player_that_cannot_be_sent_to_a_worker_says_so(cli):
    result = cli(
        "coguire", "tournament", "my bot.py:locked", "random", "--games", 4, "--workers", 2
    )
    assert (result.code, "cannot be sent to another process" in result.err) == (2, True)


def test_a_game_that_would_never_end_is_stopped(cli, monkeypatch):
    monkeypatch.setattr("checkedplay.experiment.match.MAX_STEPS", 20)
    result = cli("tigris", "selfplay", "my bot.py:idle", "my bot.py:idle")
    assert (result.code, "game 0 has not ended after 20 steps" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("game", "typed", "refusal"),
    [
        ("tigris", "tile blue a1\n? leader\nLeader King i6\npass\n", "must go on river"),
        ("coguire", "buy I\n?\n9f\n", "has to decide 'place'"),
    ],
)
@pytest.mark.parametrize(("ending", "code"), [("quit\n", 0), ("", 2)])
def test_a_human_is_asked_again_and_can_leave(cli, monkeypatch, game, typed, refusal, ending, code):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed + ending))
    result = cli(game, "play", "human", "random", "--out", "g", "--json")
    assert (result.code, refusal in result.err) == (code, True)
    assert code or json.loads(result.out)["seats"] == ["human", "random"]
    first = cli(game, "show", "g", "--step", 0, "--json").json["next_move"]
    assert first == {"tigris": "leader black i6", "coguire": "place 9F"}[game]
