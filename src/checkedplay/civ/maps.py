"""A tape on maps of finite size: how much one map holds, and the cost of going on to another.

The tape is cut into stretches, one to a saved game, each with its own copy of the state strip. When
the head walks off one map, the player loads the next and brings its strip, which still shows the
state in which the head last left it, up to date.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from checkedplay.civ.machine import check_steps
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.stepping import Cells, advance, pack
from checkedplay.civ.worlds import world_of
from checkedplay.civ.worlds.chain import CELLS_PER_CITY, CITY_SPACING, CityChain
from checkedplay.civ.worlds.forests import Forests
from checkedplay.errors import InputError

LARGEST = {"v": (128, 80), "be": (104, 64), "vi": (106, 66)}
"""Each game's largest map (CIV5Worlds.xml:177, .sql:17174, VI's Maps.xml:110)."""
RESERVED = 10
"""The hexes that the post sets aside for the state."""


def capacity(game: str, size: Sequence[int] = ()) -> int:
    """Count the cells on a map that is all usable land, with the tape snaking along its rows.

    Rows of cities, as in VI, must keep their distance too, and one row is kept for the state.
    """
    width, height = size or LARGEST[game]
    if issubclass(world_of(game), CityChain):
        return CELLS_PER_CITY * (width // CITY_SPACING) * (height // CITY_SPACING - 1)
    return width * height - RESERVED


class Split(NamedTuple):
    """A run over several maps: the changes of map, their cost in turns, and how the run ended."""

    maps: int
    changes: int
    turns: int
    fired: int
    marks: int


def split(sheet: Sheet, cells: int, max_steps: int, *, load: int = 1) -> Split:
    """Run on maps of so many cells, where loading a saved game counts as ``load`` turns.

    The starting tape is centred on the first map. A new map starts in state 0.
    """
    check_steps(max_steps)
    if cells < 1:
        raise InputError(f"a map must hold at least one cell, not {cells}")
    if sheet.game is Forests:
        raise InputError("a tape over several maps is not modelled where Builders wear out")
    machine, world = sheet.machine, sheet.new_world()
    rules = pack(machine)
    uses = np.zeros(rules.shape, np.int64)
    maps: dict[int, Cells] = defaultdict(lambda: np.zeros(cells, np.uint8))
    offset = (cells - len(machine.tape)) // 2
    for cell, symbol in machine.start.cells.items():
        number, place = divmod(cell + offset, cells)
        maps[number][place] = symbol

    shown: dict[int, int] = {}
    state = fired = changes = turns = 0
    number, head = divmod(machine.head + offset, cells)
    while True:
        budget = max_steps - fired
        state, head, steps, _, _ = advance(rules, maps[number], uses, state, head, budget)
        fired += steps
        onwards, head = divmod(head, cells)
        if not onwards:
            marks = sum(int(np.count_nonzero(tape)) for tape in maps.values())
            return Split(len(maps), changes, turns, fired, marks)
        shown[number] = state
        number += onwards
        changes += 1
        turns += load + world.duration(*world.state_orders(shown.get(number, 0), state))
