"""A position as a picture."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from checkedplay.plots import style
from checkedplay.tigris.board.rules.diagram import headlines, holdings
from checkedplay.tigris.board.rules.layout import BLACK, LEADER_NAMES, RIVER, TILE_NAMES
from checkedplay.tigris.board.rules.notation import COLUMNS
from checkedplay.tigris.board.rules.squares import AREA, HEIGHT, WIDTH, unpack
from checkedplay.tigris.board.rules.tabletop import Tabletop
from checkedplay.tigris.scoring import COLOURS

STRONG = (style.RED, style.BLUE, style.GREEN, style.BLACK)
PALE = (style.PALE_RED, style.PALE_BLUE, style.PALE_GREEN, style.GRID)
_EDGES = (style.RED, style.BLUE, style.GREEN, style.INK)
_SHAPES = ("^", "o", "D", "s")
_TREASURE: dict[str, Any] = {
    "marker": "*",
    "ms": 9,
    "mfc": style.ORANGE,
    "mec": style.PAPER,
    "mew": 0.4,
}
_CATASTROPHE: dict[str, Any] = {"marker": "X", "ms": 11, "mfc": style.PURPLE, "mew": 0}


def scored_position(now: Tabletop) -> Figure:
    """Draw the board with what each seat has and what is to be decided."""
    lines, rows = headlines(now), holdings(now)
    heights = [3.45, 0.22 * len(rows)]
    fig, (ax, below) = style.figure(sum(heights) + 0.8 + 0.2 * len(lines), 2, height_ratios=heights)
    draw_board(ax, now, range(HEIGHT))
    if now.conflict:
        outline(ax, chain(*now.conflict.supporters), style.INK)
    if now.joint is not None:
        outline(ax, [now.joint], style.INK, dashed=True)
    ax.set_title("\n".join(lines))
    for y, row in enumerate(rows):
        for x, cell in zip((0.07, 0.22, 0.32, 0.42, 0.54, 0.66, 0.86, 1), row, strict=False):
            weight = "bold" if y == now.mover + 1 and now.phase != "game over" else "normal"
            below.text(x, y, cell, ha="right", va="center", size=9.5, weight=weight)
    below.axhline(0.5, color=style.GRID, linewidth=1)
    below.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
    below.set_axis_off()
    add_key(fig)
    return fig


def add_key(fig: Figure) -> None:
    """Name the marks, below the figure."""
    marks = [_tile_mark(colour) for colour in range(len(COLOURS))] + [_TREASURE, _CATASTROPHE]
    labels = [f"{tile} ({colour})" for tile, colour in zip(TILE_NAMES, COLOURS, strict=True)]
    fig.legend(
        [Line2D([], [], linestyle="none", **mark) for mark in marks],
        [*labels, "treasure", "catastrophe"],
        loc="outside lower center",
        ncols=3,
        handletextpad=0.2,
        columnspacing=1.2,
    )


def draw_board(ax: Axes, now: Tabletop, rows: range) -> None:
    """Draw some rows of the board."""

    def shown(squares: Iterable[int]) -> list[int]:
        return [square for square in squares if square // WIDTH in rows]

    river = unpack(RIVER)
    land = sorted(set(range(AREA)) - set(river))
    _cells(ax, shown(land), 1, facecolor=style.PANEL, edgecolor=style.PAPER, linewidth=0.8)
    _cells(ax, shown(river), 1, facecolor=style.PALE_TEAL, linewidth=0)
    for colour, (fill, edge) in enumerate(zip(PALE, _EDGES, strict=True)):
        tiles = shown(square for square, own in now.tiles.items() if own == colour)
        _cells(ax, tiles, 0.86, facecolor=fill, edgecolor=edge, linewidth=0.7)
        _marks(ax, tiles, **_tile_mark(colour))
    for corner, colours in now.monuments.items():
        if shown([corner, corner + WIDTH]):
            _monument(ax, corner, colours)
    _marks(ax, shown(now.catastrophes), **_CATASTROPHE)
    _marks(ax, shown(now.treasures), shift=0.25, **_TREASURE)
    for square in shown(now.leaders):
        seat, colour = now.leaders[square]
        _marks(ax, [square], marker="o", ms=18, mfc=STRONG[colour], mec=style.INK, mew=0.8)
        ax.text(
            *_centre(square),
            leader_label(seat, colour),
            color=style.WHITE if colour == BLACK else style.PAPER,
            size=8.5,
            weight="bold",
            ha="center",
            va="center_baseline",
        )
    ax.set(xlim=(-0.55, WIDTH - 0.45), ylim=(rows.stop - 0.45, rows.start - 0.55), aspect="equal")
    ax.set_xticks(range(WIDTH), list(COLUMNS))
    ax.set_yticks(rows, [str(row + 1) for row in rows])
    ax.tick_params(length=0, pad=2, labelsize=8.5, labelcolor=style.MUTED)
    ax.spines[:].set_visible(False)


def _monument(ax: Axes, corner: int, colours: tuple[int, ...]) -> None:
    x, y = _centre(corner)
    base = Rectangle((x - 0.43, y - 0.43), 1.86, 1.86, fc=style.PALE_ORANGE, ec=style.ORANGE, lw=1)
    ax.add_patch(base)
    for offset, colour in zip((0.12, 0.88), colours, strict=True):
        ax.plot(x + offset, y + 0.5, **_tile_mark(colour, 9.5))


def _tile_mark(colour: int, size: float = 5.5) -> dict[str, Any]:
    return {
        "marker": _SHAPES[colour],
        "ms": size,
        "mfc": STRONG[colour],
        "mec": _EDGES[colour],
        "mew": 0.6,
    }


def leader_label(seat: int, colour: int) -> str:
    """Label a leader with its initial and its seat."""
    return f"{LEADER_NAMES[colour][0].upper()}{seat}"


def _centre(square: int) -> tuple[int, int]:
    return square % WIDTH, square // WIDTH


def _cells(ax: Axes, squares: Iterable[int], side: float, **look: Any) -> None:
    cells = [Rectangle((x - side / 2, y - side / 2), side, side) for x, y in map(_centre, squares)]
    if cells:
        ax.add_collection(PatchCollection(cells, **look))


def _marks(ax: Axes, squares: Iterable[int], shift: float = 0, **look: Any) -> None:
    if centres := list(map(_centre, squares)):
        xs, ys = [x + shift for x, _ in centres], [y - shift for _, y in centres]
        ax.plot(xs, ys, linestyle="none", **look)


def outline(ax: Axes, squares: Iterable[int], colour: str, *, dashed: bool = False) -> None:
    """Draw a line round each of some squares."""
    dashes = (0, (2, 1)) if dashed else "solid"
    _cells(ax, squares, 0.96, facecolor="none", edgecolor=colour, linewidth=1.8, linestyle=dashes)
