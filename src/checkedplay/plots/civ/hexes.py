"""Draw the map of a game: whole, or as a strip for each step of a run.

Each drawing is made from rows that list its hexes, which the book offers for download.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from checkedplay.civ.branching import Empire
from checkedplay.civ.worlds.orders import Ground
from checkedplay.civ.worlds.six import CitizenTape
from checkedplay.civ.worlds.world import STATE_ROW, TAPE_ROW, Hex, Scene, World
from checkedplay.plots import style

MAP = ("Map", "Column", "Row", "On the hex", "Citizen", "Units")
FILM = ("Step", "Turn", "Strip", "Column", "On the hex", "Units")
EMPIRE = ("Column", "Row", "On the hex", "In the plot of unit", "A unit stands here")

Point = tuple[float, float]
Rows = Sequence[Sequence[Any]]

_ROW_HEIGHT = sqrt(3) / 2
_ANGLES = np.pi / 6 + np.pi / 3 * np.arange(6)
_CORNERS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) / sqrt(3)

_MARK, _COUNTS, _SPARE, _LAND = "is a mark", "counts", "is spare", "a city's land"
_FILLS: dict[str, str] = {
    Ground.ROAD: style.PALE_ORANGE,
    Ground.RAILROAD: style.PALE_BLUE,
    Ground.PILLAGED: style.PALE_RED,
    Ground.TERRASCAPE: style.PALE_PURPLE,
    Ground.MONASTERY: style.PALE_PURPLE,
    Ground.WOODS: style.PALE_PURPLE,
    Ground.FARM: style.PALE_GREEN,
    _MARK: style.PALE_TEAL,
    _LAND: style.PALE_GREEN,
    Ground.CITY: style.GRID,
}
_LETTERS: dict[str, str] = {
    Ground.TERRASCAPE: "T",
    Ground.MONASTERY: "M",
    Ground.FARM: "F",
    Ground.CITY: "C",
    Ground.WOODS: "W",
}
_TRACK = [(-0.4, 0.0), (0.4, 0.0)]
_STROKES: dict[str, list[list[Point]]] = {
    Ground.ROAD: [_TRACK],
    Ground.RAILROAD: [_TRACK, *([(x, -0.17), (x, 0.17)] for x in (-0.24, 0.0, 0.24))],
    Ground.PILLAGED: [_TRACK, [(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]],
}
_CITIZEN: dict[str, Any] = {"marker": "o", "ms": 5, "mfc": style.INK, "mew": 0}
_KEY: dict[str, dict[str, Any]] = {
    "Worker": {"marker": "h", "ms": 12, "mfc": "none", "mec": style.BLUE, "mew": 2},
    "citizen who counts": _CITIZEN,
    "spare citizen": _CITIZEN | {"mfc": "none", "mec": style.MUTED, "mew": 0.8},
}


def map_rows(scenes: Mapping[type[World], Scene]) -> Rows:
    """List the hexes of each game that are not empty, under the header ``MAP``."""

    def citizen(game: type[World], scene: Scene, place: Hex) -> str:
        if place not in scene.worked:
            return ""
        if place[1] == TAPE_ROW and issubclass(game, CitizenTape):
            return _MARK
        counted = scene.ground.get(place) in (Ground.MONASTERY, Ground.TERRASCAPE)
        return _COUNTS if counted else _SPARE

    return [
        (
            game.title,
            *place,
            _ground(scene, place),
            citizen(game, scene, place),
            _units(scene, place),
        )
        for game, scene in scenes.items()
        for place in sorted({*scene.ground, *scene.worked, *scene.units.values()})
    ]


def worlds(rows: Rows) -> Figure:
    """Draw each map of ``map_rows``, one above another, to one scale."""
    maps: dict[str, dict[Hex, Sequence[str]]] = {}
    for title, q, r, *contents in rows:
        maps.setdefault(title, {})[q, r] = contents
    occupied = [_centre(place)[0] for hexes in maps.values() for place in hexes]
    west, east = min(occupied), max(occupied)
    lines = range(min(r for _, _, r, *_ in rows), STATE_ROW + 2)
    every = [(q, r) for r in lines for q in range(int(west) - STATE_ROW, int(east) + STATE_ROW)]
    shown = [place for place in every if west - 0.5 <= _centre(place)[0] <= east + 0.5]
    across = west - 2.6, east + 1.1
    up = -lines[-1] * _ROW_HEIGHT - 0.65, -lines[0] * _ROW_HEIGHT + 0.65
    height = 0.35 + style.WIDTH * (up[1] - up[0]) / (across[1] - across[0])
    fig, axes = style.figure(len(maps) * height + 0.3, len(maps), squeeze=False)
    for ax, (title, hexes) in zip(axes[:, 0], maps.items(), strict=True):
        _draw(ax, [(_centre(place), *hexes.get(place, (Ground.BARE, "", ""))) for place in shown])
        ax.set_title(title, size=12)
        for name, row in (("tape", TAPE_ROW), ("state", STATE_ROW)):
            ax.text(west - 1.2, -row * _ROW_HEIGHT, name, ha="right", va="center", size=11)
        _frame(ax, across, up)
    signs = [Line2D([], [], ls="", label=name, **look) for name, look in _KEY.items()]
    fig.legend(handles=signs, loc="outside lower right", ncols=len(signs), handletextpad=0.2)
    return fig


def film_rows(scenes: Sequence[Scene]) -> Rows:
    """List the tape and the state strip after each step, under the header ``FILM``."""
    used = sorted({place for s in scenes for place in (*s.ground, *s.units.values())})
    return [
        (step, scene.turn, strip, place[0], _ground(scene, place), _units(scene, place))
        for step, scene in enumerate(scenes)
        for strip, row in (("Tape", TAPE_ROW), ("State", STATE_ROW))
        for place in used
        if place[1] == row
    ]


def film_strip(rows: Rows) -> Figure:
    """Draw a line of hexes for each step of ``film_rows``, with the turn beside it."""
    turns, pitch = {step: turn for step, turn, *_ in rows}, 1.3
    columns = dict.fromkeys((strip, q) for _, _, strip, q, _, _ in rows)
    xs = {(strip, q): n + 0.8 * (strip == "State") for n, (strip, q) in enumerate(columns)}
    west, east, height = -2.8, max(xs.values()) + 3, pitch * (len(turns) + 0.8)
    fig, ax = style.figure(style.WIDTH * height / (east - west))
    _draw(ax, [((xs[s, q], -pitch * step), on, "", units) for step, _, s, q, on, units in rows])
    for y, step, turn in [(1.1, "Step", "Turn"), *((-pitch * n, n, t) for n, t in turns.items())]:
        ax.text(-1.1, y, step, ha="right", va="center", size=11)
        ax.text(east - 0.2, y, turn, ha="right", va="center", size=11)
    for strip, x in {strip: x for (strip, _), x in reversed(xs.items())}.items():
        ax.text(x - 0.5, 1.1, strip, va="center", size=11)
    _frame(ax, (west, east), (1.6 - height, 1.6))
    return fig


def empire_rows(position: Empire) -> Rows:
    """List the cities, their land and the units' plots, under the header ``EMPIRE``."""
    plots = {h: n for n, unit in enumerate(position.units, 1) for h in position.plot(unit)}
    grounds = dict.fromkeys(plots, str(Ground.BARE))
    for city in position.cities:
        grounds |= dict.fromkeys(position.land(city), _LAND) | {city.place: str(Ground.CITY)}
    return [
        (*place, ground, plots.get(place), "yes" if place in position.units else "")
        for place, ground in sorted(grounds.items())
    ]


def empire(rows: Rows) -> Figure:
    """Draw ``empire_rows``, with a line from each unit to each hex of its plot."""
    centres = [_centre((q, r)) for q, r, *_ in rows]
    (west, south), (east, north) = np.min(centres, axis=0), np.max(centres, axis=0)
    fig, ax = style.figure(style.WIDTH * (north - south + 1.4) / (east - west + 1.4))
    _draw(ax, [(_centre((q, r)), ground, "", unit) for q, r, ground, _, unit in rows])
    units = {plot: _centre((q, r)) for q, r, _, plot, unit in rows if unit}
    spokes = [(units[plot], _centre((q, r))) for q, r, _, plot, _ in rows if plot]
    ax.add_collection(LineCollection(spokes, colors=style.BLUE, lw=0.7, alpha=0.6))
    _frame(ax, (west - 0.7, east + 0.7), (south - 0.7, north + 0.7))
    return fig


def _ground(scene: Scene, place: Hex) -> str:
    return str(scene.ground.get(place, Ground.BARE))


def _units(scene: Scene, place: Hex) -> str:
    return " and ".join(unit for unit, at in scene.units.items() if at == place)


def _centre(place: Hex) -> Point:
    q, r = place
    return q + r / 2, -r * _ROW_HEIGHT


def _draw(ax: Axes, hexes: Iterable[Sequence[Any]]) -> None:
    """Draw hexes, each given by its centre, what is on it, its citizen and its units."""
    tiles, fills, strokes = [], [], []
    rings: dict[bool, list[ArrayLike]] = {False: [], True: []}
    for (x, y), ground, citizen, units in hexes:
        centre = np.array([x, y])
        tiles.append(centre + _CORNERS)
        fills.append(_FILLS.get(_MARK if citizen == _MARK else ground, style.PAPER))
        strokes += [centre + stroke for stroke in _STROKES.get(ground, [])]
        if ground in _LETTERS:
            ax.text(x, y, _LETTERS[ground], ha="center", va="center_baseline", size=11)
        if citizen:
            look = _KEY["spare citizen"] if citizen == _SPARE else _CITIZEN
            ax.plot(x, y - 0.36 if ground in _LETTERS else y, **look)
        if units:
            rings["rival" in units].append(centre + _CORNERS)
    ax.add_collection(PolyCollection(tiles, facecolors=fills, edgecolors=style.GRID, lw=0.8))
    ax.add_collection(LineCollection(strokes, colors=style.INK, lw=1.5))
    for rival, colour, dashes in ((False, style.BLUE, "-"), (True, style.RED, ":")):
        ax.add_collection(PolyCollection(rings[rival], fc="none", ec=colour, lw=2.4, ls=dashes))


def _frame(ax: Axes, across: Point, up: Point) -> None:
    ax.set(xlim=across, ylim=up, aspect="equal")
    ax.set_axis_off()
