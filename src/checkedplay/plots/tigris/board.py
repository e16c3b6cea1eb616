"""Positions on the real board."""

from matplotlib.figure import Figure

from checkedplay.plots import style
from checkedplay.tigris.board.rules.drawing import add_key, draw_board
from checkedplay.tigris.board.rules.position import Position
from checkedplay.tigris.board.rules.squares import HEIGHT


def position(now: Position) -> Figure:
    """Draw the whole board, with a key."""
    fig, ax = style.figure(4.15)
    draw_board(ax, now, range(HEIGHT))
    add_key(fig)
    return fig
