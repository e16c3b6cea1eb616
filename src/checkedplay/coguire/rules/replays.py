"""Checking a record against the engine, and writing the engine's own games as records."""

import json
from dataclasses import asdict
from os import PathLike
from typing import Any

from checkedplay.coguire.rules.actions import Action, Buy, Dispose, IllegalActionError
from checkedplay.coguire.rules.game import Game
from checkedplay.coguire.rules.notation import spell
from checkedplay.coguire.rules.records import VERSION, GameRecord, Snapshot, Step
from checkedplay.counts import whole_number
from checkedplay.errors import InputError, at
from checkedplay.experiment.replays import Mismatch, Replay
from checkedplay.files import write_text


def snapshot(game: Game) -> Snapshot:
    """Everything that a record can expect of a game."""
    view = game.view()
    shares = view.shares
    return {
        "board": view.board,
        "cash": view.cash,
        "shares": [
            {chain: held[seat] for chain, held in shares.items() if held[seat]}
            for seat in range(view.players)
        ],
        "net_worth": view.net_worth,
        "hands": [sorted(hand) for hand in game.hands],
        "next": None if game.over else [view.seat, view.decision],
    }


def _compare(game: Game, expect: Snapshot, where: str) -> list[Mismatch]:
    if not expect:
        return []
    actual = snapshot(game)
    if "hands" not in expect and "#" not in "".join(expect.get("board", "")):
        # A record that shows no hands need not show which tiles were thrown out of them.
        actual["board"] = [row.replace("#", ".") for row in actual["board"]]
    return [
        Mismatch(where, key, expect[key], actual[key])
        for key in expect
        if expect[key] != actual[key]
    ]


def _take(game: Game, step: Step) -> None:
    if step.action is None:
        raise IllegalActionError("the action has no meaning")
    if not game.over and step.player != (seat := game.view().seat):
        raise IllegalActionError(f"seat {step.player} acts, but the decision is seat {seat}'s")
    game.play(step.action)


def _is_refused(game: Game, step: Step) -> bool:
    try:
        _take(game.copy(), step)
    except IllegalActionError:
        return True
    return False


def replay(record: GameRecord, step: int | None = None) -> Replay[Game]:
    """Play a record, or its first ``step`` steps, and list the expectations that are not met.

    A record that breaks the rules, or claims to be complete and stops early, is an ``InputError``.
    """
    last = len(record.steps)
    stop = last if step is None else whole_number(step, "the step", 0, last)
    with at("tile_bag"):
        game = Game.from_bag(record.tile_bag, record.players, rules=record.rules)
    game.names = record.names
    mismatches = _compare(game, record.expect_initial, "expect_initial")
    for number, each in enumerate(record.steps[:stop], 1):
        where = f"step {number}"
        if not each.illegal:
            with at(where):
                _take(game, each)
        elif not _is_refused(game, each):
            mismatches.append(Mismatch(where, "illegal", True, False))
        mismatches += _compare(game, each.expect, where)
    if stop < last:
        ahead = (
            spell(each.action) for each in record.steps[stop:] if each.action and not each.illegal
        )
        return Replay(stop, mismatches, game, next(ahead, None))
    if (record.complete or record.final) and not game.over:
        view = game.view()
        raise InputError(
            f"step {last + 1}: the record claims a finished game but stops here, "
            f"with seat {view.seat} to decide '{view.decision}'"
        )
    return Replay(last, mismatches + _compare(game, record.final, "final"), game)


def resume(replayed: Game, dealt: Game) -> Game:
    """Make a replayed game ready to go on. It has its own bag, and takes the luck of ``dealt``."""
    game = replayed.copy()
    game.luck = dealt.luck
    return game


def _action_fields(action: Action) -> dict[str, Any]:
    if isinstance(action, Dispose):
        return {"type": action.decision, "surrender": 2 * action.trade, "sell": action.sell}
    if isinstance(action, Buy):
        return {"type": action.decision, "chains": list(action.chains), "end": action.end}
    return {"type": action.decision, **asdict(action)}


def format_record(game: Game, *, expect: bool = True) -> str:
    """A game so far as JSON, a step to a line, with the state after each step if ``expect``."""
    if not game.bag:
        raise InputError("only a game that was dealt from a bag can be written as a record")
    steps = [{"player": seat, "action": _action_fields(action)} for seat, action in game.history]
    if expect:
        states = [*(before for before, _ in game.steps()), game]
        for step, after in zip(steps, states[1:], strict=True):
            step["expect"] = snapshot(after)
    lines = map(json.dumps, steps)
    head: dict[str, Any] = {
        "version": VERSION,
        "players": game.view().players,
        "rules": asdict(game.rules),
        "tile_bag": game.bag,
        "complete": game.over,
    }
    if game.names:
        head["seats"] = game.names
    if game.over:
        head["final"] = {key: snapshot(game)[key] for key in ("cash", "shares", "net_worth")}
    return json.dumps(head).removesuffix("}") + ', "steps": [\n' + ",\n".join(lines) + "\n]}\n"


def write_record(game: Game, path: str | PathLike[str], *, expect: bool = True) -> None:
    """Save a game as a record that :func:`read_record` and :func:`replay` accept."""
    write_text(path, format_record(game, expect=expect))
