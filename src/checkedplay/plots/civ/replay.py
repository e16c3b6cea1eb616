"""The data behind the explorable map. The script replays these changes and knows no rule."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from checkedplay.civ.machine import Machine
from checkedplay.civ.player import Frame, film
from checkedplay.civ.sheet import Line, Sheet, games_for
from checkedplay.civ.worlds import GAMES
from checkedplay.civ.worlds.costs import Costs
from checkedplay.civ.worlds.orders import Ground, in_words
from checkedplay.civ.worlds.world import STATE_ROW, TAPE_ROW, Scene

_MAX_STEPS = 200


def replays(machines: Mapping[str, Machine], costs: Costs) -> dict[str, Any]:
    """Film each machine in each game that can hold it. Lists have an item for each frame."""
    return {
        "games": [{"id": id_, "title": g.title, "gauge": g.gauge} for id_, g in GAMES.items()],
        "rows": {"tape": TAPE_ROW, "state": STATE_ROW},
        "machines": [_machine(name, machine, costs) for name, machine in machines.items()],
    }


def _machine(name: str, machine: Machine, costs: Costs) -> dict[str, Any]:
    sheets = {game: Sheet(machine, game, costs) for game in games_for(machine)}
    films = {game: film(sheet, _MAX_STEPS) for game, sheet in sheets.items()}
    plain = [frame.configuration for frame in next(iter(films.values()))]
    reach = [cell for _, head, cells in plain for cell in (head, *cells)]
    tape = range(min(reach), max(reach) + 1)
    return {
        "name": name,
        "rules": {
            machine.states[q] + machine.symbols[s]: machine.describe(rule)
            for (q, s), rule in machine.rules()
        },
        "state": [machine.states[state] for state, _, _ in plain],
        "head": [head - tape.start for _, head, _ in plain],
        "tape": ["".join(machine.symbols[cells.get(c, 0)] for c in tape) for _, _, cells in plain],
        "games": {game: _game(sheets[game], frames) for game, frames in films.items()},
    }


def _game(sheet: Sheet, frames: Sequence[Frame]) -> dict[str, Any]:
    scenes = [frame.scene for frame in frames]
    empty = scenes[0]._replace(ground={}, worked=frozenset())
    sights = list(dict.fromkeys(scene.sight for scene in scenes))
    return {
        "lines": [
            {**sight._asdict(), "orders": _orders(sheet.lines.get(sight))} for sight in sights
        ],
        "line": [sights.index(scene.sight) for scene in scenes],
        "turn": [scene.turn for scene in scenes],
        "units": {unit: [scene.units[unit][0] for scene in scenes] for unit in scenes[0].units},
        "changes": [_changes(*pair) for pair in pairwise([empty, *scenes])],
    }


def _orders(line: Line | None) -> list[str]:
    return [] if line is None else [in_words(crew) for crew in (line.tape, line.state) if crew]


def _changes(before: Scene, after: Scene) -> list[tuple[int, int, str, bool]]:
    """List the hexes that differ, each with its ground and whether it is worked."""
    changed = {place for place, _ in before.ground.items() ^ after.ground.items()}
    return [
        (*place, after.ground.get(place, Ground.BARE), place in after.worked)
        for place in sorted(changed | (before.worked ^ after.worked))
    ]
