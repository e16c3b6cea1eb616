"""Turing machines, and de Wynter's three ways of building one inside Civilization."""

from importlib import import_module
from typing import TYPE_CHECKING

from checkedplay.civ.blocks import run
from checkedplay.civ.champions import CHAMPIONS, GIANTS
from checkedplay.civ.formats import load, parse
from checkedplay.civ.machine import Machine, Outcome

if TYPE_CHECKING:
    from checkedplay.civ.player import Player, lockstep
    from checkedplay.civ.sheet import Sheet
    from checkedplay.civ.stepping import Simulator
    from checkedplay.civ.tag import COLLATZ, TagSystem
    from checkedplay.civ.universal import run_tag
    from checkedplay.civ.worlds import GAMES, VARIANTS
    from checkedplay.civ.worlds.costs import Costs
    from checkedplay.civ.worlds.economy import BankruptError, Economy
    from checkedplay.civ.worlds.world import IllegalOrderError

__all__ = [
    "CHAMPIONS",
    "COLLATZ",
    "GAMES",
    "GIANTS",
    "VARIANTS",
    "BankruptError",
    "Costs",
    "Economy",
    "IllegalOrderError",
    "Machine",
    "Outcome",
    "Player",
    "Sheet",
    "Simulator",
    "TagSystem",
    "load",
    "lockstep",
    "parse",
    "run",
    "run_tag",
]

_ON_DEMAND = {
    "player": ("Player", "lockstep"),
    "sheet": ("Sheet",),
    "stepping": ("Simulator",),
    "tag": ("COLLATZ", "TagSystem"),
    "universal": ("run_tag",),
    "worlds": ("GAMES", "VARIANTS"),
    "worlds.costs": ("Costs",),
    "worlds.economy": ("BankruptError", "Economy"),
    "worlds.world": ("IllegalOrderError",),
}
"""Modules that ``run`` does not need, with their names. They take longer to load than most runs."""


def __getattr__(name: str) -> object:
    for home, names in _ON_DEMAND.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
