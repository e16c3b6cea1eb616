"""Reading a game record: a JSON object with the tile order, the steps and what to expect of them.

Reading checks the form of every field and puts tiles and chains in one spelling. Whether the
steps obey the rules is for :mod:`checkedplay.coguire.rules.replays` to find out.
"""

import json
import re
import reprlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from os import PathLike
from typing import Any, TypeAlias

from checkedplay.coguire.rules.actions import CHAIN_ACTIONS, Action, Buy, Dispose, Place
from checkedplay.coguire.rules.layout import (
    COLUMNS,
    LETTERS,
    ROWS,
    SYMBOLS,
    TILE_NAMES,
    chain_number,
)
from checkedplay.coguire.rules.position import Rules, distinct_tiles
from checkedplay.coguire.rules.state import DECISIONS, MAX_PLAYERS
from checkedplay.counts import normalise
from checkedplay.errors import InputError, at
from checkedplay.experiment.replays import MAX_STEPS
from checkedplay.files import read_text

VERSION = 1
MAX_BYTES = 2_000_000

Snapshot: TypeAlias = dict[str, Any]
"""Some of ``board``, ``cash``, ``shares``, ``net_worth``, ``hands`` and ``next``."""


@dataclass(frozen=True)
class Step:
    """One decision. An ``illegal`` one must be refused; its action is None if it has no meaning."""

    player: int
    action: Action | None
    illegal: bool
    expect: Snapshot


@dataclass(frozen=True)
class GameRecord:
    """A game as a file states it."""

    players: int
    rules: Rules
    tile_bag: list[str]
    steps: list[Step]
    complete: bool
    expect_initial: Snapshot
    final: Snapshot
    names: list[str]


def _expected(what: str, value: object) -> InputError:
    return InputError(f"expected {what}, found {reprlib.repr(value)}")


def _whole(value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,18}", value.strip()):
        return int(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return int(value)
    raise _expected("a whole number", value)


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise _expected("true or false", value)
    return value


def _list(value: object, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or length not in (None, len(value)):
        raise _expected("a list" if length is None else f"a list of {length}", value)
    return value


def _object(value: object, known: Collection[str] | None = None) -> dict[str, Any]:
    """An object with its keys in lower case. A misspelt key would go unchecked, so is refused."""
    if not isinstance(value, dict):
        raise _expected("an object", value)
    found = _unique([(str(key).strip().lower(), item) for key, item in value.items()])
    for key in found:
        if known is not None and key not in known:
            raise InputError(f"unknown field {reprlib.repr(key)}: use {', '.join(known)}")
    return found


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"field {reprlib.repr(key)} appears twice")
        found[key] = value
    return found


def _field(data: dict[str, Any], key: str, read: Callable[[Any], Any], default: Any = ...) -> Any:
    """Read a field. One with a default may be missing or null."""
    with at(key):
        if data.get(key) is not None:
            return read(data[key])
        if default is ...:
            raise InputError("this field is missing")
        return default


def _seat(value: object, players: int) -> int:
    if _whole(value) not in range(players):
        raise _expected(f"a seat from 0 to {players - 1}", value)
    return _whole(value)


def _decision(value: object) -> str:
    name = value.strip().lower() if isinstance(value, str) else None
    if name not in DECISIONS:
        raise _expected(f"one of {', '.join(DECISIONS)}", value)
    return name


def _tiles(value: object) -> list[str]:
    return [TILE_NAMES[tile] for tile in distinct_tiles(_list(value))]


def _row(value: object) -> str:
    row = value.strip().upper().replace("O", "o") if isinstance(value, str) else ""
    if len(row) != COLUMNS or not set(row) <= set(SYMBOLS):
        raise _expected(f"a row of {COLUMNS} of the symbols {SYMBOLS}", value)
    return row


def _holdings(value: object) -> dict[str, int]:
    counts = _unique([(LETTERS[chain_number(k)], _whole(n)) for k, n in _object(value).items()])
    return {letter: counts[letter] for letter in LETTERS if counts.get(letter)}


def _snapshot(value: object, players: int) -> Snapshot:
    def each_seat(read: Callable[[object], object]) -> Callable[[object], object]:
        return lambda seats: [read(seat) for seat in _list(seats, players)]

    readers: dict[str, Callable[[Any], object]] = {
        "board": lambda rows: [_row(row) for row in _list(rows, len(ROWS))],
        "cash": each_seat(_whole),
        "shares": each_seat(_holdings),
        "net_worth": each_seat(_whole),
        "hands": each_seat(lambda hand: sorted(_tiles(hand))),
        "next": lambda pair: [_seat(_list(pair, 2)[0], players), _decision(pair[1])],
    }
    data = _object(value, readers)
    return {key: _field(data, key, readers[key], None if key == "next" else ...) for key in data}


def _action(value: object, illegal: bool) -> Action | None:
    decision = _field(_object(value), "type", _decision)
    if decision == "place":
        return Place(_field(_object(value, ("type", "tile")), "tile", lambda tile: tile))
    if decision == "buy":
        data = _object(value, ("type", "chains", "end"))
        return Buy(*_field(data, "chains", _list), end=_field(data, "end", _flag, False))
    if decision == "dispose":
        data = _object(value, ("type", "surrender", "sell"))
        trade, odd = divmod(_field(data, "surrender", _whole), 2)
        if odd and not illegal:
            raise InputError("surrender: shares are handed in two for one, so it must be even")
        return None if odd else Dispose(sell=_field(data, "sell", _whole), trade=trade)
    data = _object(value, ("type", "chain"))
    return CHAIN_ACTIONS[decision](_field(data, "chain", lambda chain: chain))


def _step(value: object, number: int, players: int) -> Step:
    with at(f"step {number}"):
        data = _object(value, ("player", "action", "illegal", "expect"))
        illegal = _field(data, "illegal", _flag, False)
        return Step(
            _field(data, "player", lambda seat: _seat(seat, players)),
            _field(data, "action", lambda action: _action(action, illegal)),
            illegal,
            _field(data, "expect", lambda expect: _snapshot(expect, players), {}),
        )


def _rules(value: object) -> Rules:
    data = _object(value, [field.name for field in fields(Rules)])
    return Rules(
        setup_tiles=_field(data, "setup_tiles", _flag, Rules.setup_tiles),
        dead_tiles=_field(
            data, "dead_tiles", lambda word: str(word).strip().lower(), Rules.dead_tiles
        ),
        split_unit=_field(data, "split_unit", _whole, Rules.split_unit),
    )


def _names(value: object, players: int) -> list[str]:
    """Read who sat where. The format leaves this field free, so anything else in it is ignored."""
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        return []
    return value if len(value) == len(set(map(normalise, value))) == players else []


def parse_record(text: str) -> GameRecord:
    """Read a record from JSON text. Steps are counted from 1 in any complaint."""
    try:
        value = json.loads(text, object_pairs_hook=_unique)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: not JSON, or cut short: {error.msg}"
        ) from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply or has too long a number") from None
    data = _object(value)
    if (version := _field(data, "version", _whole, VERSION)) != VERSION:
        raise InputError(f"version: only version {VERSION} can be read, not {version}")
    players = _field(data, "players", _whole)
    if players not in range(1, MAX_PLAYERS + 1):
        raise InputError(f"players: {_expected(f'1 to {MAX_PLAYERS}', players)}")
    steps = _field(data, "steps", _list)
    if len(steps) > MAX_STEPS:
        raise InputError(f"steps: a record has at most {MAX_STEPS:,}, not {len(steps):,}")
    return GameRecord(
        players,
        _field(data, "rules", _rules, Rules()),
        _field(data, "tile_bag", _tiles),
        [_step(step, number, players) for number, step in enumerate(steps, 1)],
        _field(data, "complete", _flag, False),
        _field(data, "expect_initial", lambda state: _snapshot(state, players), {}),
        _field(data, "final", lambda state: _snapshot(state, players), {}),
        _names(data.get("seats"), players),
    )


def read_record(path: str | PathLike[str]) -> GameRecord:
    """Read a record from a file of at most 2 MB."""
    text = read_text(path, limit=MAX_BYTES)
    with at(path):
        return parse_record(text)
