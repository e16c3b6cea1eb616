"""One position, as Jupyter shows it."""

from matplotlib.figure import Figure

from checkedplay.mutorere import canvas
from checkedplay.mutorere.diagram import MOST_DRAWN


def captioned_board(board: str, caption: str) -> Figure:
    """Draw the board with its points numbered, and some words beside it."""
    fig, ax = canvas.sheet(2.6)
    centre, radius = (1.4, 1.3), 0.9
    canvas.boards(ax, [(centre, board)], radius, piece=0.16)
    if (points := len(board) - 1) <= MOST_DRAWN:
        for number, at in enumerate(canvas.cell_points(centre, radius + 0.29, points)[:-1], 1):
            canvas.label(ax, at, str(number), fontsize=10)
    canvas.label(ax, (3, centre[1]), caption, ha="left", fontsize=10.5)
    return fig
