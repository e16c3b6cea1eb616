"""``advise`` and ``review``, in both games."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

from checkedplay import coguire
from checkedplay.cli.advice import advice_lines
from checkedplay.coguire.players import roster as coguire_roster
from checkedplay.experiment.asking import Advice
from checkedplay.tigris import board
from checkedplay.tigris.board.players import roster as tigris_roster

pytestmark = pytest.mark.slow
LIBRARY = {"tigris": board, "coguire": coguire}
STRONGEST = {"tigris": tigris_roster.STRONGEST, "coguire": coguire_roster.STRONGEST}
QUICK = {"tigris": "balanced", "coguire": "investor"}
SOUND = {"tigris": "tactician", "coguire": "learned"}  # with few blunders of their own
each_game = pytest.mark.parametrize("game", LIBRARY)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for library in LIBRARY.values():
        monkeypatch.setattr(f"{library.__name__}.studies.hindsight.CHARTED", 2)


@each_game
def test_advice_is_the_strongest_player_s_own_move_every_time(cli, game):
    library = LIBRARY[game]
    cli(game, "play", QUICK[game], QUICK[game], "--out", "g")
    for step in (0, 21, 60):
        advice = cli(game, "advise", "g", "--step", step, "--json").json
        assert cli(game, "advise", "g", "--step", step, "--json").json == advice
        view = library.replay(library.read_record("g"), step).game.view()
        assert advice["player"] == STRONGEST[game]
        first, *rest = advice["moves"]
        assert first["move"] == view.spell(library.player(STRONGEST[game])(view))
        close = any(first["value"] - other["value"] < advice["threshold"] for other in rest)
        text = cli(game, "advise", "g", "--step", step).out
        assert advice["too_close"] == close == ("too close to call" in text.lower())


def test_another_way_to_a_position_gets_the_same_advice(cli):
    head = "tigris-record 1\nplayer A\nplayer B\nB: hand red red blue green black black\n"
    Path("one").write_text(head + "leader king i6\npass")
    Path("two").write_text(head + "leader king j1\nleader king i6")
    Path("three").write_text(
        head.replace("1", "2").split("B:")[0] + cli("tigris", "show", "one").out
    )
    one, two, three = (cli("tigris", "advise", n, "--json").json for n in ("one", "two", "three"))
    assert one["moves"] == two["moves"] == three["moves"]


def test_squares_that_serve_as_well_share_a_row():
    values = {"tile red a1": 5, "tile red b2": 4.9, "pass": 4, "tile red c3": 3}
    ranked = list(map(Advice, values, values.values()))
    table, verdict = advice_lines(ranked, 10, 0.5, ".0f")
    rows = [row.rsplit(None, 1)[0] for row in table.splitlines()[1:]]
    assert rows == ["tile red a1 (or b2)", "pass", "tile red c3"]
    assert verdict == "tile red is clear; its square is too close to call."
    assert advice_lines(ranked, 1, 1.5, ".1f")[1].endswith("within 1.5: tile red a1; pass.")
    assert len(advice_lines(ranked, 10, 0.05, ".1f")) == 1


def surrender(view, move):
    """Give up a large war that one tile would win. To save several tiles may be no blunder."""
    if view.decision == "defend" and (fight := view.position.conflict).war:
        attack, defence = map(len, fight.supporters)
        if attack + fight.committed - defence == 1 <= int(move[-1]) and attack + defence >= 8:
            return "commit 0"
    return None


def hoard(view, move):
    """Buy nothing, early on, where three shares would take a large chain's bonus from a rival."""
    if view.decision == "buy" and len(move.chains) == 3 and len(set(move.chains)) == 1:
        held = view.shares[move.chains[0]]
        if 0 < max(held) - held[view.seat] < 3 and view.prices[move.chains[0]] >= 600:
            return coguire.Buy()
    return None


def with_blunder(game, blunder):
    """Find a game between sound players that allows a blunder, and stop soon after it."""
    player, env = LIBRARY[game].player(SOUND[game]), LIBRARY[game].env(players=2)
    for seed in range(200):
        env.reset(seed=seed)
        played, planted = env.game, None
        for step in range(1, 90):
            view = played.view()
            if played.over or (planted and step > planted[0] + 5):
                break
            move = player(view)
            if not planted and (worse := blunder(view, move)):
                planted, move = (step, view.seat, view.spell(worse)), worse
            played.play(move)
        if planted:
            LIBRARY[game].write_record(played, "g")
            return planted
    raise AssertionError("no game allowed the blunder")


@pytest.mark.parametrize(("game", "blunder"), [("tigris", surrender), ("coguire", hoard)])
def test_a_planted_blunder_heads_the_review_of_an_unfinished_game(cli, game, blunder):
    step, seat, move = with_blunder(game, blunder)
    review = cli(game, "review", "g", "--json").json
    worst, losses = review["moves"][0], [each["loss"] for each in review["moves"]]
    assert (worst["step"], worst["seat"], worst["move"]) == (step, seat, move)
    advice = cli(game, "advise", "g", "--step", step - 1, "--json").json
    assert worst["best"] == advice["moves"][0]["move"]
    assert losses == sorted(losses, reverse=True)
    assert (min(losses), len(losses), review["complete"]) == (0, review["steps"], False)
    chance = {row["step"]: row["win"][seat] for row in review["chances"]}
    assert chance[step] < chance[step - 1]


@each_game
def test_the_chances_run_from_even_to_the_result_and_are_drawn(cli, game):
    played = cli(game, "play", "random", QUICK[game], "--out", "g", "--json").json
    Path("g.svg").write_text("mine")
    result = cli(game, "review", "g", "--player", QUICK[game], "--figure", "g.svg", "--json")
    first, *_, last = result.json["chances"]
    assert (first["step"], sum(first["win"])) == (0, pytest.approx(1))
    assert 0.25 < first["win"][0] < 0.75
    assert (last["step"], last["win"]) == (played["steps"], [0, 1])
    assert (Path("g.svg.1.bak").read_text(), Path("g.svg").read_text()[:4]) == ("mine", "<svg")
    assert {each["seat"] for each in result.json["moves"][:5]} == {0}


def test_decisions_from_an_unknown_hand_are_named_and_not_judged(cli):
    cli("tigris", "play", "balanced", "balanced", "--out", "g")
    whole = cli("tigris", "review", "g", "--player", "balanced", "--json").json
    Path("g").write_text(re.sub(r"(?m)^1: draw.*\n", "", Path("g").read_text()))
    review = cli("tigris", "review", "g", "--player", "balanced", "--json").json
    assert review["moves"] == [each for each in whole["moves"] if each["seat"] == 0]
    theirs = sorted(each["step"] for each in whole["moves"] if each["seat"] == 1)
    assert [each["step"] for each in review["unjudged"]] == theirs
    text = cli("tigris", "review", "g", "--player", "balanced").out
    assert re.search(r"none judged.\nSteps not judged: 3-4, .*\n.* tiles unknown", text)


def test_a_step_that_must_be_refused_keeps_its_number_and_is_not_judged(cli):
    cli("coguire", "play", "marginal", "marginal", "--out", "g")
    record = json.loads(Path("g").read_text())
    refused = {"player": 0, "action": {"type": "found", "chain": "I"}, "illegal": True}
    Path("g").write_text(
        json.dumps(
            {"players": 2, "tile_bag": record["tile_bag"], "steps": [refused, record["steps"][0]]}
        )
    )
    assert [each["step"] for each in cli("coguire", "review", "g", "--json").json["moves"]] == [2]


@each_game
@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--player", "human"], "advice comes from a program"),
        (["--player", "os:getcwd"], "does not value its moves"),
        (["--figure", "g.gif"], "must end in .svg"),
    ],
)
def test_a_review_that_cannot_be_made_is_refused_at_once(cli, monkeypatch, game, options, message):
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
    cli(game, "play", "human", "random", "--out", "g")
    result = cli(game, "review", "g", *options)
    assert (result.code, message in result.err) == (2, True)


@each_game
def test_a_game_with_no_moves_has_its_first_chances(cli, monkeypatch, game):
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
    cli(game, "play", "human", "random", "--out", "g")
    review = cli(game, "review", "g", "--figure", "g.png", "--json").json
    assert (review["moves"], [row["step"] for row in review["chances"]]) == ([], [0])
