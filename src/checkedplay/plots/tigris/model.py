"""The charts of the toy model. They keep clear of red, blue and green, which are the tiles'."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, MultipleLocator, PercentFormatter

from checkedplay.plots import style

RANKS = ("lowest", "second", "third", "highest")

Shares = Mapping[str, Mapping[Any, float]]
"""For each series, its share at each place along the axis."""


def win_rates(rates: Shares) -> Figure:
    """Draw the win rate with no gift, a small one and a large one, by the colours tied for last."""
    fills = style.GRID, style.PALE_TEAL, style.TEAL
    return _bars(rates, fills, xlabel="Colours tied for last", ylabel="Games won (%)")


def colours(shares: Shares) -> Figure:
    """Draw each colour's share of the bag beside the share of runs in which it is lowest."""
    return _bars(shares, (style.GRID, style.PURPLE), ylabel="Share (%)")


def discipline(disciplines: Sequence[float], floors: Sequence[float]) -> Figure:
    """Draw the mean floor against discipline."""
    fig, ax = style.figure(3.0)
    ax.plot(disciplines, floors, color=style.INK)
    ax.xaxis.set(major_locator=MultipleLocator(0.25), major_formatter=PercentFormatter(1))
    ax.set(xlabel="Discipline: the share of points steered", ylabel="Average score")
    ax.grid()
    return fig


def gains_by_rank(gains: Mapping[str, Mapping[int, float]]) -> Figure:
    """Draw what an extra point adds to the floor, by rank, as the end draws near."""
    fig, ax = style.figure(3.4)
    for (rank, line), dashes in zip(gains.items(), ("-", "--", "-.", ":"), strict=True):
        ax.plot(list(line), list(line.values()), color=style.TEAL, linestyle=dashes, label=rank)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlabel="Points still to come", ylabel="Gain in average score")
    ax.legend(title="Colour", loc="upper right", handlelength=3, fontsize=10.5)
    return fig


def _bars(series: Shares, fills: Sequence[str], **labels: str) -> Figure:
    fig, ax = style.figure(3.4)
    places, width = list(next(iter(series.values()))), 0.86 / len(series)
    for n, ((name, shares), fill) in enumerate(zip(series.items(), fills, strict=True)):
        across = np.arange(len(places)) + width * (n - (len(series) - 1) / 2)
        heights = [round(100 * share, 7) for share in shares.values()]
        bars = ax.bar(across, heights, width, color=fill, edgecolor=style.MUTED, label=name)
        ax.bar_label(bars, fmt="%.0f", padding=2)
    ax.set_xticks(range(len(places)), list(map(str, places)), size=11)
    ax.set(**labels)
    ax.margins(x=0.02, y=0.1)
    fig.legend(loc="outside upper center", ncols=len(series), fontsize=10.5, columnspacing=1)
    return fig
