import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from checkedplay.civ import CHAMPIONS, Sheet, parse
from checkedplay.civ.freeciv import game, saves, server
from checkedplay.civ.freeciv.client import Client
from checkedplay.civ.worlds.orders import Build, Ground, Unit, Walk
from checkedplay.errors import MissingProgramError

BB2 = CHAMPIONS["BB(2)"]
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.fixture
def _installed():
    try:
        server.find()
    except MissingProgramError as error:
        (pytest.fail if os.environ.get("CHECKEDPLAY_REQUIRE_FREECIV") else pytest.skip)(str(error))


def in_the_game(test):
    return pytest.mark.slow(pytest.mark.usefixtures("_installed")(test))


@in_the_game
@pytest.mark.parametrize(
    ("name", "folder", "steps", "marks"),
    [("BB(2)", "bb2", 6, 4), ("BB(3) textbook", "bb3", 13, 6), ("BB(4)", "bb4", 107, 13)],
)
def test_the_champions_halt_as_in_the_saved_games_of_the_book(
    cli, root, tmp_path, name, folder, steps, marks
):
    result = cli("civ", "freeciv", CHAMPIONS[name], "--out", tmp_path / "new games", "--json").json
    assert (result["halted"], result["steps"], result["nonblank"]) == (True, steps, marks)
    for file in ("start.sav", "end.sav"):
        ours, offered = (
            saves.read((where / file).read_text(encoding="utf-8"))
            for where in (tmp_path / "new games", root / "book/saves" / folder)
        )
        assert ours == offered
    assert ours.turn == result["turns"]


@in_the_game
def test_every_write_and_a_starting_tape(by_hand):
    machine = parse("1RA2RA0RB_2RB0RB1LZ", tape="0120102")
    readings = game.play(machine, 50).readings
    assert len(readings) == 8
    for steps, (_, shown) in enumerate(readings):
        outcome, tape = by_hand(machine, steps)
        assert shown == (outcome.state, outcome.head, tape)


@in_the_game
def test_the_game_holds_the_state_and_the_tape():
    machine, keeper = parse(BB2), Unit.STATE_WORKER
    with game.new_game(machine, 10) as played:
        to_state_b = Walk((keeper,), 1), Build(keeper, Ground.RAILROAD)
        played.play((Build(Unit.WORKER, Ground.ROAD),), to_state_b)
        assert [played.follow(Sheet(machine, "v")) for _ in range(2)] == [True, False]  # B1 halts


@in_the_game
def test_an_order_that_the_game_refuses_is_noticed(monkeypatch):
    build = Client.build  # a Railroad needs a Road beneath it
    monkeypatch.setattr(Client, "build", lambda self, unit, _: build(self, unit, 12))
    with pytest.raises(AssertionError, match="after 1 steps Freeciv shows"):
        game.play(parse(BB2), 10)


@in_the_game
def test_an_offered_game_opens(root):
    save = (root / "book/saves/bb4/end.sav").read_text(encoding="utf-8")
    with (
        server.serving(save) as running,
        socket.create_connection((server.LOOPBACK, running.port), 60) as connection,
    ):
        client = Client(connection)
        running.start()
        client.wait_for_turn()
        assert saves.read(running.save()).routes == saves.read(save).routes


@in_the_game
def test_a_run_stops_at_its_limit_and_keeps_earlier_games(cli, tmp_path):
    (tmp_path / "end.sav").write_text("mine", encoding="utf-8")
    result = cli("civ", "freeciv", "1LA1LA", "--out", tmp_path, "--max-steps", 3, "--json").json
    assert (result["halted"], result["steps"], result["nonblank"]) == (False, 3, 3)
    assert (tmp_path / "end.sav.1.bak").read_text(encoding="utf-8") == "mine"


@in_the_game
def test_a_server_that_cannot_load_its_game_is_reported():
    with pytest.raises(server.FreecivError, match="stopped"), server.serving("[savefile]\n"):
        pass


def family(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text(encoding="ascii").split()
    return [each for child in children for each in (child, *family(child))]


def is_alive(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text(encoding="ascii")
    except OSError:
        return False


@in_the_game
@needs_proc
def test_the_server_listens_only_on_loopback_and_ends_when_we_are_killed(tmp_path):
    script = (
        "from checkedplay.civ.freeciv import saves, server\n"
        "with server.serving(saves.scenario(20, (8, 6))) as running:\n"
        "    print(running.port, flush=True), input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as process:
        port, started = json.loads(process.stdout.readline()), family(process.pid)
        tables = [path for name in ("tcp", "udp") for path in Path("/proc/net").glob(f"{name}*")]
        rows = [line.split() for t in tables for line in t.read_text(encoding="ascii").splitlines()]
        listening = [row[1] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"]
        commands = [Path(f"/proc/{pid}/cmdline").read_bytes() for pid in started]
        process.kill()
    assert listening == [f"0100007F:{port:04X}"]
    assert any(b"--Announce\0none" in command for command in commands)
    for _ in range(600):
        if not any(map(is_alive, started)):
            break
        time.sleep(0.1)
    assert not any(map(is_alive, started))


@pytest.mark.parametrize(
    ("says", "message"), [(None, "not installed"), ("Freeciv version 3.1.0", "is version 3.1.0")]
)
def test_an_absent_or_other_server_is_named_with_the_way_to_get_one(
    cli, tmp_path, monkeypatch, says, message
):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(server, "_DEBIAN_GAMES", str(tmp_path))
    if says:
        (tmp_path / "freeciv-server").write_text(f"#!/bin/sh\necho {says} >&2", encoding="ascii")
        (tmp_path / "freeciv-server").chmod(0o755)
    result = cli("civ", "freeciv", BB2, "--out", tmp_path / "games")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
    assert "apt-get install freeciv-server" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([CHAMPIONS["BB(2,4)"]], "3 symbols"),
        (["1RA1RA", "--max-steps", 300], "250 cells"),
        (["0RB---_0LA---", "--max-steps", 1001], "1,000 steps"),
        (["_".join(["1RZ1RZ"] * 11)], "10 states"),
    ],
)
def test_a_run_past_a_limit_is_refused_before_any_server_starts(
    cli, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.delattr(game, "serving")
    result = cli("civ", "freeciv", *arguments, "--out", tmp_path)
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.err
