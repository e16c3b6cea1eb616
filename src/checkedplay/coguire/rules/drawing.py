"""A position: the board, the hand of the seat on decision, and who holds what."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from checkedplay.coguire.rules.diagram import headline
from checkedplay.coguire.rules.layout import CHAIN_NAMES, COLUMNS, LETTERS, ROWS, tile_number
from checkedplay.coguire.rules.tabletop import Tabletop
from checkedplay.plots import style

FILLS = {
    "L": style.PALE_RED,
    "T": style.PALE_ORANGE,
    "A": style.PALE_BLUE,
    "F": style.PALE_GREEN,
    "W": style.PALE_PURPLE,
    "C": style.PALE_TEAL,
    "I": style.ORANGE,
    "o": style.MUTED,
    ".": style.PANEL,
    "#": style.PANEL,
}
SIDE = 0.9


def _square(row: int, column: int) -> Rectangle:
    return Rectangle((column - SIDE / 2, row - SIDE / 2), SIDE, SIDE)


def _board(axes: Axes, view: Tabletop) -> None:
    cells = [(r, c, symbol) for r, row in enumerate(view.board) for c, symbol in enumerate(row)]
    squares = [_square(row, column) for row, column, _ in cells]
    axes.add_collection(
        PatchCollection(squares, facecolors=[FILLS[s] for *_, s in cells], linewidths=0)
    )
    for row, column, symbol in cells:
        if symbol not in "o.":
            colour = style.PAPER if symbol == "I" else style.INK
            text = "×" if symbol == "#" else symbol
            axes.text(column, row, text, ha="center", va="center", color=colour, weight="bold")
    held = {name: divmod(tile_number(name), COLUMNS) for name in view.hand}
    outlines = [_square(*cell) for cell in held.values()]
    axes.add_collection(PatchCollection(outlines, facecolors="none", edgecolors=style.INK))
    for name, (row, column) in held.items():
        axes.text(column, row, name, ha="center", va="center", fontsize=8.5)
    axes.set(xlim=(-0.55, COLUMNS - 0.45), ylim=(len(ROWS) - 0.45, -0.55), aspect="equal")
    axes.set_xticks(range(COLUMNS), [str(column + 1) for column in range(COLUMNS)])
    axes.set_yticks(range(len(ROWS)), list(ROWS))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)


def _holdings(axes: Axes, view: Tabletop, names: Sequence[str]) -> None:
    rows = [["", "Price", *names]]
    for letter, price in view.prices.items():
        held = [str(count) if count else "–" for count in view.shares[letter]]
        rows.append([CHAIN_NAMES[LETTERS.index(letter)], rf"\${price:,}", *held])
    rows.append(["Cash", "", *(rf"\${cash:,}" for cash in view.cash)])
    for line, (title, *cells) in enumerate(rows):
        axes.text(-0.4, line, title, va="center", fontsize=9.5)
        for column, text in enumerate(cells):
            weight = "bold" if column == view.seat + 1 else "normal"
            axes.text(
                column + 1.6, line, text, ha="right", va="center", fontsize=9.5, weight=weight
            )
    axes.axhline(0.5, color=style.GRID, linewidth=1)
    axes.set(xlim=(-0.4, len(names) + 1.65), ylim=(len(rows) - 0.5, -0.5))
    axes.set_axis_off()


def position(view: Tabletop) -> Figure:
    """Draw what a seat can see. Its own tiles are outlined, and loose tiles are grey."""
    names = [f"Seat {seat}" for seat in range(view.players)]
    heights = [3.55, 0.23 * (len(view.prices) + 2)]
    fig, (board, table) = style.figure(sum(heights) + 0.4, 2, height_ratios=heights)
    _board(board, view)
    _holdings(table, view, names)
    return fig


def headed_position(view: Tabletop) -> Figure:
    """Draw a position under a line that says what is to be decided."""
    fig = position(view)
    fig.set_figwidth(style.WIDTH + 0.5 * max(0, view.players - 4))
    fig.suptitle(headline(view), x=0.02, ha="left", size=10.5, weight="bold")
    return fig
