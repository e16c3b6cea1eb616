"""Freeciv's saved games: write the empty map that a game starts on, and read one in progress."""

import csv
import re
from typing import NamedTuple

HEIGHT = 16
ROUTES = ("Road", "Railroad")
"""In Freeciv a Railroad lies on top of a Road, so a hex has none, one or both."""

Place = tuple[int, int]

_SETTINGS = {
    "topology": '"HEX"',
    "generator": '"SCENARIO"',
    "mapsize": '"XYSIZE"',
    "ysize": HEIGHT,
    "startunits": '"ww"',  # two that can build, and no city
    "dispersion": 0,
    "techlevel": 100,  # all of them, for the Railroad
    "aifill": 0,
    "maxconnectionsperhost": 1,
    "barbarians": '"DISABLED"',
    "huts": 0,
    "specials": 0,
    "victories": '""',
    "endturn": 32767,
    "revealmap": '"START"',
    "fogofwar": "FALSE",
    "gameseed": 1,
    "mapseed": 1,
    "autosaves": '""',
    "compresstype": '"PLAIN"',
}


def scenario(width: int, start: Place) -> str:
    """Write a map of bare grassland under the classic rules, with one starting place."""
    settings = _SETTINGS | {"xsize": width}
    lines = [
        *("[scenario]", "game_version=3000600", "is_scenario=TRUE", 'name="A Turing machine"'),
        *("players=FALSE", "save_random=FALSE"),
        *("[savefile]", 'options=" +version3"', "version=40", 'rulesetdir="classic"'),
        *("action_size=1", 'action_vector="Found City"'),  # neither list may be empty
        *("action_decision_size=1", 'action_decision_vector="nothing"'),
        *('terrident={"name","identifier"', '"Grassland","g"', "}"),
        *("[game]", 'server_state="S_S_INITIAL"', "turn=0", "year=-4000", "save_players=FALSE"),
        *('phase_mode="Concurrent"', 'phase_mode_stored="Concurrent"'),
        *("[settings]", f"set_count={len(settings)}", 'set={"name","value"'),
        *(f'"{name}",{value}' for name, value in settings.items()),
        *("}", "[map]", "have_huts=TRUE", "have_resources=TRUE"),
        *(f't{y:04}="{"g" * width}"' for y in range(HEIGHT)),
        *("startpos_count=1", 'startpos={"x","y","exclude","nations"'),
        *(f'{start[0]},{start[1]},FALSE,"Roman"', "}", ""),
    ]
    return "\n".join(lines)


class Piece(NamedTuple):
    """A unit: its number in the game, where it is, and whether it can take an order now."""

    number: int
    place: Place
    busy: bool
    moves: int


class Board(NamedTuple):
    """A saved game. ``routes`` counts those on each hex; ``numbers`` is how the game names them."""

    turn: int
    units: list[Piece]
    routes: dict[Place, int]
    numbers: list[int]


def read(save: str) -> Board:
    """Read the turn, the units and the routes."""

    def field(pattern: str) -> str:
        return str(re.findall(rf"(?ms)^{pattern}$", save)[0])

    extras = next(csv.reader([field(r"extras_vector=(.*?)")]))
    numbers = [extras.index(route) for route in ROUTES]
    routes: dict[Place, int] = {}
    section = field(r"\[map\](.*?)\n")
    for count, number in enumerate(numbers, start=1):
        layer, bit = divmod(number, 4)  # each character holds four extras
        for y, row in re.findall(rf'(?m)^e{layer:02}_(\d+)="(.*)"$', section):
            routes |= {(x, int(y)): count for x, c in enumerate(row) if int(c, 16) >> bit & 1}
    units = [
        Piece(int(u["id"]), (int(u["x"]), int(u["y"])), u["activity"] != "0", int(u["moves"]))
        for u in csv.DictReader(field(r"u=\{(.*?)\n\}").splitlines())
    ]
    return Board(int(field(r"turn=(\d+)")), sorted(units), routes, numbers)
