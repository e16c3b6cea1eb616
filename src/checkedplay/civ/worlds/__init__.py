"""The three games, as far as de Wynter's constructions use them, and variants of those."""

from checkedplay.civ.worlds.forests import Forests
from checkedplay.civ.worlds.paying import PayingV
from checkedplay.civ.worlds.six import CivilizationVI
from checkedplay.civ.worlds.two_players import TwoPlayers
from checkedplay.civ.worlds.workers import BeyondEarth, CivilizationV
from checkedplay.civ.worlds.world import World
from checkedplay.errors import InputError

GAMES: dict[str, type[World]] = {"v": CivilizationV, "be": BeyondEarth, "vi": CivilizationVI}
"""The constructions that the post describes."""

VARIANTS: dict[str, type[World]] = {
    "v-paying": PayingV,
    "forests": Forests,
    "two-player": TwoPlayers,
}
"""One that pays its upkeep, and the two that the post only suggests."""


def world_of(game: str) -> type[World]:
    """Find a game or a variant by its short name."""
    worlds = GAMES | VARIANTS
    if game.lower() not in worlds:
        raise InputError(f"there is no game {game!r}; choose from {', '.join(worlds)}")
    return worlds[game.lower()]
