"""No move and no file is lost."""

import csv
import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from checkedplay.tigris.board.rules import records

pytestmark = pytest.mark.usefixtures("folder")

TOURNAMENT = {"tigris": "selfplay", "coguire": "tournament"}
MINE = """
import atexit, os, signal, subprocess, sys
calls = 0

def gambler(view):
    return view.random.choice(view.legal)

def tires(view):
    global calls
    calls += 1
    if calls > 5:
        exec(os.environ.get("END", ""))
    return gambler(view)

def noisy(view):
    global calls
    calls += 1
    if calls == 1:
        subprocess.run([sys.executable, "-c", "print('child')"])
        atexit.register(print, "goodbye")
    return gambler(view)
"""
PAIR = ["mine.py:tires", "mine.py:gambler"]


@pytest.fixture(params=TOURNAMENT)
def game(request):
    return request.param


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE, encoding="utf-8")


def process(*arguments):
    command = [sys.executable, "-m", "checkedplay", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def moves_of_the_tired_player(game, file):
    text = Path(file).read_text(encoding="utf-8")
    if game == "coguire":
        return sum(step["player"] == 0 for step in json.loads(text)["steps"])
    return sum(line.is_step and line.seat == 0 for line in records.parse_record(text).lines)


@pytest.mark.parametrize(("end", "code"), [("1 / 0", 2), ("raise KeyboardInterrupt", 130)])
def test_a_player_that_fails_is_named_and_loses_no_move(cli, game, monkeypatch, end, code):
    monkeypatch.setenv("END", end)
    stopped = cli(game, "play", *PAIR, "--out", "g")
    assert (stopped.code, moves_of_the_tired_player(game, "g")) == (code, 5)
    for words in ("player mine.py:tires", "(mine.py, line 12)", "the game so far is in g"):
        assert words in stopped.err


@pytest.mark.slow
@pytest.mark.parametrize(("game", "name"), [("tigris", "SIGHUP"), ("coguire", "SIGKILL")])
def test_a_closed_terminal_loses_no_move(game, monkeypatch, name):
    monkeypatch.setenv(
        "END", f"signal.signal(1, signal.SIG_DFL); os.kill(os.getpid(), signal.{name})"
    )
    assert process(game, "play", *PAIR, "--out", "g").returncode == -getattr(signal, name)
    assert moves_of_the_tired_player(game, "g") == 5


@pytest.mark.slow
def test_a_resumed_game_is_the_game_that_was_stopped(cli, game, monkeypatch):
    deal = ["--seed", 3, "--number", 1]
    whole = cli(game, "play", *PAIR, *deal, "--out", "whole", "--json").json
    monkeypatch.setenv("END", "1 / 0")
    assert cli(game, "play", *PAIR, *deal, "--out", "g").code == 2
    monkeypatch.delenv("END")
    assert cli(game, "play", *PAIR, *deal, "--resume", "g", "--json").json == whole
    assert Path("g").read_bytes() == Path("whole").read_bytes()
    assert not list(Path().glob("*.bak"))
    assert "this game is over" in cli(game, "play", *PAIR, "--resume", "g").err


def test_a_person_keeps_their_seat_however_the_game_is_resumed(cli, game, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n" * 2))
    first = cli(game, "play", "random", "human", "--seed", 5, "--out", "g", "--json").json
    assert cli(game, "play", "Human", "random", "--resume", "g", "--json").json == first | {
        "seats": ["random", "Human"]
    }
    assert "has 2 seats" in cli(game, "play", "human", "random", "random", "--resume", "g").err
    assert "give --out FILE" in cli(game, "play", "human", "random").err


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_typed_record_with_unseen_tiles_can_be_played_out(cli, seed):
    typed = "tigris-record 1\nplayer Ann\nplayer Bob\nAnn: draw red blue\nleader black i6 # hm\n"
    typed += "tile black h6\nBob: swap ? ? red\n"
    Path("g").write_text(typed, encoding="utf-8")
    played = cli("tigris", "play", "greedy", "random", "--resume", "g", "--seed", seed, "--json")
    replayed = cli("tigris", "replay", "g", "--json").json
    assert (replayed["complete"], replayed["points"]) == (True, played.json["points"])
    assert cli("tigris", "show", "g", "--step", 2, "--json").json["next_move"] == "swap ? ? red"
    assert Path("g.1.bak").read_text(encoding="utf-8") == typed


@pytest.mark.parametrize(
    "command",
    [
        "tigris play human random --out",
        "coguire play human random --out",
        "tigris selfplay random random --games 2 --games-out",
        "coguire tournament random random --games 2 --games-out",
        *(
            pytest.param(command, marks=pytest.mark.slow)
            for command in [
                "tigris show start.txt --figure",
                "tigris colours scores.csv --figure",
                "coguire train --games 1 --out",
            ]
        ),
    ],
)
def test_no_command_destroys_a_file_unless_told_to(cli, monkeypatch, command):
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n" * 2))
    Path("start.txt").write_text("tigris-record 1\nplayer A\nplayer B\n")
    Path("scores.csv").write_text("red,blue,green,black\n1,2,3,4\n4,3,5,1\n")
    for flags in ([], ["--replace"]):
        Path("a.svg").write_text(f"precious {flags}")
        assert cli(*command.split(), "a.svg", *flags).code == 0
        assert "precious" not in Path("a.svg").read_text(encoding="utf-8")
    assert [path.read_text() for path in Path().glob("*.bak")] == ["precious []"]


@given(st.lists(st.text(" #:1aA(2)\n\0\udc80ﬁ") | st.text(), min_size=2, max_size=4))
@example(["greedy", "Greedy", "GREEDY (2)"])
@example(["my #1.py:f", "my #2.py:f"])
@example(["player a", "a:b"])
def test_any_names_are_written_so_that_they_read_back(names):
    written = records.readable_names(names)
    text = "tigris-record 1\n" + "".join(f"player {name}\n" for name in written)
    assert records.parse_record(text.encode().decode()).names == written
    assert records.readable_names(written) == written


def test_awkward_players_write_a_record_that_replays(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
    Path("mine.py").rename("#1.py")
    assert cli("tigris", "play", "human", "Human", "#1.py:gambler", "--out", "g").code == 0
    assert records.read_record("g").names == ["human", "Human (2)", "_#1.py:gambler"]


@pytest.mark.parametrize("start", "=+@")
def test_no_name_in_the_list_of_games_is_a_formula(cli, start):
    Path("mine.py").rename(f"{start}1.py")
    cli("coguire", "tournament", f"{start}1.py:gambler", "random", "--games", 1, "--games-out", "g")
    rows = csv.DictReader(Path("g").read_text(encoding="utf-8").splitlines())
    assert [row["player"] for row in rows] == [f"'{start}1.py:gambler", "random"]


@pytest.mark.slow
def test_nothing_that_a_player_starts_can_corrupt_the_json():
    done = process(
        "coguire", "tournament", "mine.py:noisy", "random", "--games", 4, "--workers", 2, "--json"
    )
    assert json.loads(done.stdout)["games"] == 4
    assert {"child", "goodbye"} <= set(done.stderr.split())


def test_a_record_of_endless_notes_is_refused_before_any_is_replayed():
    with pytest.raises(records.InputError, match="line 15001: a record has at most 15,000"):
        records.parse_record("tigris-record 1\nplayer A\nplayer B\n" + "0:draw\n" * 140_000)
