"""The result of the game, against the size of the star and the length of the opening."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from matplotlib.figure import Figure

from checkedplay.mutorere.outcome import Value
from checkedplay.plots import style


def results_by_opening(values: Mapping[int, Sequence[Value]], law: Mapping[int, int]) -> Figure:
    """A column for each star, with White's result under each opening from 0 plies upwards."""
    fig, ax = style.figure(5.0)
    looks = {  # Each winner has a side of the column, so that colour is not the only cue.
        "win": ("White wins (left)", style.BLUE, -0.8, 0.8),
        "loss": ("Black wins (right)", style.RED, 0.0, 0.8),
        "draw": ("Drawn", style.GRID, -0.8, 1.6),
    }
    runs: dict[str, list[tuple[int, int, float]]] = defaultdict(list)
    for points, column in values.items():
        for value, run in groupby(range(len(column)), column.__getitem__):
            plies = list(run)
            runs[value].append((points, len(plies), plies[0] - 0.5))
    for result, (name, colour, left, width) in looks.items():
        if runs[result]:
            stars, heights, bottoms = zip(*runs[result], strict=True)
            lefts = [points + left for points in stars]
            ax.bar(lefts, heights, width, bottoms, align="edge", color=colour, label=name)
    for points, length in law.items():
        ax.text(points, length + 1, str(length), ha="center", va="bottom", weight="bold")
    ax.set(xlabel="Points on the star", ylabel="Moves that the centre rule lasts")
    ax.set_xticks(list(values))
    ax.set_ylim(-1, max(map(len, values.values())) - 0.5)
    fig.legend(loc="outside upper center", ncols=3, columnspacing=1, handlelength=1)
    return fig
