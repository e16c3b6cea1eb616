"""A sheet measured in inches, and the pieces and small boards that are drawn on it."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from checkedplay.plots import style

Point = tuple[float, float]

SMALL = 10
VALUE_TINT = {"win": style.PALE_BLUE, "draw": style.PANEL, "loss": style.PALE_RED}
VALUE_INK = {"win": style.BLUE, "draw": style.MUTED, "loss": style.RED}


def sheet(height: float) -> tuple[Figure, Axes]:
    """A figure whose coordinates are inches from its top left corner."""
    fig, ax = style.figure(height)
    fig.set_layout_engine("none")
    ax.set_position((0, 0, 1, 1))
    ax.set(xlim=(0, style.WIDTH), ylim=(height, 0))
    ax.set_axis_off()
    return fig, ax


def label(ax: Axes, at: Point, text: str, **look: Any) -> None:
    """Write small text, centred on a point unless `look` says otherwise."""
    ax.text(*at, text, **{"ha": "center", "va": "center", "fontsize": SMALL, **look})


def discs(ax: Axes, centres: Sequence[Point], radius: float, **look: Any) -> None:
    """Draw circles of one size."""
    if centres:
        xs, ys = zip(*centres, strict=True)
        ax.scatter(xs, ys, s=(144 * radius) ** 2, **look)


def pieces(ax: Axes, cells: Sequence[tuple[Point, str]], radius: float) -> None:
    """Draw a piece on each occupied cell, and a dot on each hole."""
    for letter, colour in (("W", style.WHITE), ("B", style.BLACK)):
        centres = [at for at, content in cells if content == letter]
        discs(ax, centres, radius, c=colour, edgecolors=style.INK, linewidths=0.9, zorder=4)
    holes = [at for at, content in cells if content == "."]
    discs(ax, holes, radius / 4, c=style.MUTED, linewidths=0, zorder=4)


def polar(centre: Point, radius: float, turns: float) -> Point:
    """The point that lies a fraction of a turn clockwise from the top of a circle."""
    angle = math.tau * turns
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def cell_points(centre: Point, radius: float, points: int) -> list[Point]:
    """Where each cell of a board lies: the ring clockwise from the top, then the centre."""
    return [*(polar(centre, radius, (i + 0.5) / points) for i in range(points)), centre]


def boards(
    ax: Axes, placed: Sequence[tuple[Point, str]], radius: float, piece: float = 0.29
) -> None:
    """Draw boards of one size, each round its own centre, with pieces a share of that size."""
    cells: list[tuple[Point, str]] = []
    paths: list[list[Point]] = []
    points = len(placed[0][1]) - 1
    for centre, board in placed:
        *ring, _ = where = cell_points(centre, radius, points)
        cells += zip(where, board, strict=True)
        paths += [[*ring, ring[0]], *(ring[i :: points // 2] for i in range(points // 2))]
    ax.add_collection(LineCollection(paths, colors=style.MUTED, linewidths=0.5, zorder=3))
    pieces(ax, cells, radius * min(piece, 2.4 / points))


def arrow(ax: Axes, tail: Point, head: Point, gap: float = 0, **look: Any) -> None:
    """Draw an arrow that stops `gap` inches short at both ends."""
    usual = {"arrowstyle": "-|>", "color": style.ORANGE, "linewidth": 1.8, "mutation_scale": 9}
    shrink = {"shrinkA": 72 * gap, "shrinkB": 72 * gap}
    ax.annotate("", head, tail, arrowprops=usual | shrink | look, zorder=5)
