"""Draw the map of a game: whole, or as a strip for each instruction of a run."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import sqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from checkedplay.civ.branching import Empire
from checkedplay.civ.machine import Configuration
from checkedplay.civ.player import Frame
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.worlds.orders import Ground, Unit
from checkedplay.civ.worlds.six import CitizenTape
from checkedplay.civ.worlds.world import STATE_ROW, TAPE_ROW, Hex, Scene, World
from checkedplay.plots import style

_ROW_HEIGHT = sqrt(3) / 2
_ANGLES = np.pi / 6 + np.pi / 3 * np.arange(6)
_CORNERS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) / sqrt(3)

_FILLS = {
    Ground.ROAD: style.PALE_ORANGE,
    Ground.RAILROAD: style.PALE_BLUE,
    Ground.PILLAGED: style.PALE_RED,
    Ground.TERRASCAPE: style.PALE_GREEN,
    Ground.MONASTERY: style.PALE_PURPLE,
    Ground.FARM: style.PALE_GREEN,
    Ground.CITY: style.GRID,
    Ground.WOODS: style.PALE_GREEN,
}
_LETTERS = {
    Ground.TERRASCAPE: "T",
    Ground.MONASTERY: "M",
    Ground.FARM: "F",
    Ground.CITY: "C",
    Ground.WOODS: "W",
}
_RIVALS = {Unit.RAIDER, Unit.STATE_RAIDER}
_TRACK = [(-0.4, 0.0), (0.4, 0.0)]
_STROKES = {
    Ground.ROAD: [_TRACK],
    Ground.RAILROAD: [_TRACK, *([(x, -0.17), (x, 0.17)] for x in (-0.24, 0.0, 0.24))],
    Ground.PILLAGED: [_TRACK, [(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]],
}
_COUNTED = {Ground.MONASTERY, Ground.TERRASCAPE}
"""A citizen on one of these adds to the state."""
_KEY: dict[str, dict[str, Any]] = {
    "Worker": {"marker": "h", "ms": 12, "mfc": "none", "mec": style.BLUE, "mew": 2},
    "citizen who counts": {"marker": "o", "ms": 4, "mfc": style.INK, "mew": 0},
    "spare citizen": {"marker": "o", "ms": 4, "mfc": "none", "mec": style.MUTED, "mew": 0.8},
}

Point = tuple[float, float]


def worlds(scenes: Mapping[type[World], Scene], *, key: bool = False) -> Figure:
    """Draw each game's map, one above another, to one scale.

    With a ``key``, a citizen who marks a cell shades it as a Road would, and one who counts for
    neither the tape nor the state is drawn hollow.
    """
    occupied = [_centre(h)[0] for s in scenes.values() for h in (*s.ground, *s.units.values())]
    west, east = min(occupied) - 1, max(occupied) + 1
    rows = range(TAPE_ROW - 1, STATE_ROW + 2)
    hexes = [(q, r) for r in rows for q in range(int(west) - STATE_ROW, int(east) + STATE_ROW)]
    places = {h: _centre(h) for h in hexes if west <= _centre(h)[0] <= east}
    height = 0.3 + style.WIDTH * len(rows) * _ROW_HEIGHT / (east - west + 1)
    fig, axes = style.figure(len(scenes) * height + (0.3 if key else 0), len(scenes), squeeze=False)
    for ax, (game, scene) in zip(axes[:, 0], scenes.items(), strict=True):
        if key:
            _draw_by_role(ax, game, scene, places)
        else:
            _draw(ax, [(scene, places)], citizens=True)
        ax.set_title(f"{game.title}: {game.gauge} {scene.sight.gauge}, turn {scene.turn}")
        for name, row in (("tape", TAPE_ROW), ("state", STATE_ROW)):
            ax.text(west - 0.7, -row * _ROW_HEIGHT, name, ha="right", va="center", size=9.5)
        _frame(ax, (west - 2.4, east + 0.6), (-rows[-1] * _ROW_HEIGHT - 0.65, _ROW_HEIGHT + 0.65))
    if key:
        signs = [Line2D([], [], ls="", label=name, **look) for name, look in _KEY.items()]
        fig.legend(handles=signs, loc="outside lower right", ncols=len(signs), handletextpad=0.2)
    return fig


def film_strip(sheet: Sheet, frames: Sequence[Frame]) -> Figure:
    """Draw a row for each frame: the rule just obeyed, the tape, the state strip and the clock."""
    machine, pitch = sheet.machine, 1.3
    walked = [frame.scene.units[Unit.WORKER][0] for frame in frames]
    tape = range(min(walked), max(walked) + 1)
    strip = range(len(machine.states))
    columns = [(q, TAPE_ROW) for q in tape] + [(q, STATE_ROW) for q in strip]
    across = [*range(len(tape)), *(len(tape) + 0.8 + q for q in strip)]
    gauge, clock, west = across[-1] + 1.9, across[-1] + 4.7, -4.6
    width, height = clock + 0.2 - west, pitch * (len(frames) + 0.8)
    fig, ax = style.figure(style.WIDTH * height / width)

    rows = []
    for step, frame in enumerate(frames):
        y = -pitch * step
        rows.append((frame.scene, {h: (x, y) for h, x in zip(columns, across, strict=True)}))
        label = "start"
        if step:
            state, symbol = sheet.lines[frames[step - 1].scene.sight].entry
            rule = machine.describe(machine.table[state][symbol])
            label = f"{machine.states[state]}{machine.symbols[symbol]} → {rule}"
            ax.text(west + 0.7, y, step, ha="right", va="center", size=9.5, color=style.MUTED)
        ax.text(west + 1.1, y, label, va="center", size=9.5)
        ax.text(gauge, y, frame.scene.sight.gauge, ha="center", va="center", size=9.5)
        ax.text(clock, y, frame.scene.turn, ha="right", va="center", size=9.5)
    _draw(ax, rows, citizens=False)
    for x, title, side in (
        (west + 1.1, "Rule", "left"),
        (-0.5, "Tape", "left"),
        (across[len(tape)] - 0.5, "State", "left"),
        (gauge, sheet.game.gauge, "center"),
        (clock, "Turn", "right"),
    ):
        ax.text(x, 0.9, title, ha=side, size=9, weight="bold")
    _frame(ax, (west, west + width), (1.5 - height, 1.5))
    return fig


def readings_strip(sheet: Sheet, readings: Iterable[tuple[int, Configuration]]) -> Figure:
    """Draw the ``film_strip`` of the turns and configurations that were read from a real game."""
    frames = []
    for turn, shown in readings:
        scene = sheet.game(len(sheet.machine.states), shown).scene()
        head = {Unit.WORKER: scene.units[Unit.WORKER]}
        frames.append(Frame(scene._replace(turn=turn, units=head), shown))
    return film_strip(sheet, frames)


def empire(position: Empire) -> Figure:
    """Draw the cities with their land, and the units with a line to each hex of their plots."""
    land = [place for city in position.cities for place in position.land(city)]
    plots = [place for unit in position.units for place in position.plot(unit)]
    cities = [city.place for city in position.cities]
    fills = dict.fromkeys(plots, style.PAPER) | dict.fromkeys(land, style.PALE_GREEN)
    fills |= dict.fromkeys(cities, style.GRID)
    (west, south), (east, north) = (f([*map(_centre, fills)], axis=0) for f in (np.min, np.max))
    fig, ax = style.figure(style.WIDTH * (north - south + 1.4) / (east - west + 1.4))

    def outlines(places: Iterable[Hex]) -> list[ArrayLike]:
        return [_centre(place) + _CORNERS for place in places]

    colours = list(fills.values())
    ax.add_collection(PolyCollection(outlines(fills), fc=colours, ec=style.GRID, lw=0.8))
    ax.add_collection(PolyCollection(outlines(position.units), fc="none", ec=style.BLUE, lw=2.4))
    for unit in position.units:
        spokes = [(_centre(unit), _centre(goal)) for goal in position.plot(unit)]
        ax.add_collection(LineCollection(spokes, colors=style.BLUE, lw=0.5, alpha=0.6))
        ax.plot([x for _, (x, _) in spokes], [y for _, (_, y) in spokes], ".", color=style.BLUE)
    for x, y in map(_centre, cities):
        ax.text(x, y + 0.12, "C", ha="center", weight="bold")
    _frame(ax, (west - 0.7, east + 0.7), (south - 0.7, north + 0.7))
    return fig


def _centre(place: Hex) -> Point:
    q, r = place
    return q + r / 2, -r * _ROW_HEIGHT


def _draw_by_role(ax: Axes, game: type[World], scene: Scene, places: Mapping[Hex, Point]) -> None:
    """Draw a scene so that no spare citizen can be taken for a mark."""
    marks = {(q, r) for q, r in scene.worked if r == TAPE_ROW and issubclass(game, CitizenTape)}
    counted = scene.worked & (marks | {h for h, on in scene.ground.items() if on in _COUNTED})
    _draw(ax, [(scene._replace(worked=counted), places)], citizens=True, shaded=marks)
    spare = sorted(places.keys() & (scene.worked - counted))
    if dots := [_dot(places[place], scene.ground.get(place)) for place in spare]:
        ax.plot(*np.transpose(dots), ls="", **_KEY["spare citizen"])


def _dot(centre: Point, ground: Ground | None) -> Point:
    """Place a citizen, under the hex's letter if it has one."""
    x, y = centre
    return x, y - 0.36 if ground in _LETTERS else y


def _draw(
    ax: Axes,
    views: Iterable[tuple[Scene, Mapping[Hex, Point]]],
    *,
    citizens: bool,
    shaded: Collection[Hex] = (),
) -> None:
    """Draw some hexes of each scene at the given points, with a ring round those with units."""
    tiles, fills, strokes, dots = [], [], [], []
    rings: list[ArrayLike] = []
    rivals: list[ArrayLike] = []
    for scene, places in views:
        for place, (x, y) in places.items():
            ground, centre = scene.ground.get(place, Ground.BARE), np.array([x, y])
            tiles.append(centre + _CORNERS)
            fills.append(_FILLS.get(Ground.ROAD if place in shaded else ground, style.PAPER))
            strokes += [centre + stroke for stroke in _STROKES.get(ground, [])]
            if ground in _LETTERS:
                ax.text(x, y, _LETTERS[ground], ha="center", va="center_baseline", size=8.5)
            if citizens and place in scene.worked:
                dots.append(_dot((x, y), ground))
            if here := {unit for unit, at in scene.units.items() if at == place}:
                (rivals if here & _RIVALS else rings).append(centre + _CORNERS)
    ax.add_collection(PolyCollection(tiles, facecolors=fills, edgecolors=style.GRID, lw=0.8))
    ax.add_collection(LineCollection(strokes, colors=style.INK, lw=1.5))
    ax.add_collection(PolyCollection(rings, facecolors="none", edgecolors=style.BLUE, lw=2.4))
    if rivals:
        dotted = PolyCollection(rivals, facecolors="none", edgecolors=style.RED, lw=2.4, ls=":")
        ax.add_collection(dotted)
    if dots:
        across, up = np.transpose(dots)
        ax.scatter(across, up, s=16, color=style.INK, linewidths=0, zorder=3)


def _frame(ax: Axes, across: Point, up: Point) -> None:
    ax.set(xlim=across, ylim=up, aspect="equal")
    ax.set_axis_off()
