"""Charts: playouts against the move cap, and the result against the star and the opening."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from checkedplay.mutorere.outcome import Value
from checkedplay.plots import style

Shares = Sequence[float | Fraction]
"""Those of games won by White, won by Black and unfinished, as in `playouts.Odds`."""


def _name_line(ax: Axes, text: str, x: float, y: float, colour: str) -> None:
    ax.annotate(text, (x, y), (5, 0), textcoords="offset points", va="center", color=colour)


def odds_by_cap(odds: Sequence[Shares], limit: Shares, marked_cap: int) -> Figure:
    """Each result's share of greedy playouts against the cap, with its limit."""
    fig, ax = style.figure(3.4)
    looks = (("White", style.BLUE, "-"), ("Black", style.ORANGE, "--"), ("drawn", style.INK, ":"))
    for i, (name, colour, dashes) in enumerate(looks):
        shares = [float(at_cap[i]) for at_cap in odds]
        ax.plot(shares, color=colour, linestyle=dashes)
        ax.plot(marked_cap, shares[marked_cap], "o", color=colour)
        text = f"{shares[marked_cap]:.1%}"
        offset = (4, 5) if name == "drawn" else (4, -13)
        at = (marked_cap, shares[marked_cap])
        ax.annotate(text, at, offset, textcoords="offset points", color=colour)
        _name_line(ax, f"{name}\n→ {float(limit[i]):.1%}", len(odds) - 1, shares[-1], colour)
    ax.axvline(marked_cap, color=style.GRID, zorder=0)
    ax.set(xlabel="Cap on the game (plies)", ylabel="Share of games", xlim=(0, len(odds) - 1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return fig


def results_by_opening(values: Mapping[int, Sequence[Value]], law: Mapping[int, int]) -> Figure:
    """A column for each star, with White's result under each opening from 0 plies upwards."""
    fig, ax = style.figure(5.6)
    looks = {  # Each winner has a side of the column, so that colour is not the only cue.
        "win": ("White wins (left)", style.BLUE, -0.8, 0.8),
        "loss": ("Black wins (right)", style.ORANGE, 0.0, 0.8),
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
    ax.plot(list(law), list(law.values()), "o--", color=style.INK, label="n(n − 3)")
    ax.set(xlabel="Points on the star (2n)", ylabel="Opening (plies)", xticks=list(values))
    ax.set_ylim(-1, max(map(len, values.values())) - 0.5)
    fig.legend(loc="outside upper center", ncols=2)
    return fig
