"""Space-time diagrams, and charts of what a run costs and of what becomes of small machines."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, StrMethodFormatter

from checkedplay.civ.space_time import SpaceTime
from checkedplay.civ.worlds.economy import Treasury
from checkedplay.plots import style
from checkedplay.plots.palette import DARK

# An image is not recoloured for a dark page, so this blue is halfway between the two palettes.
_BLUE = np.mean([to_rgb(style.BLUE), to_rgb(DARK[style.BLUE])], axis=0)
_MARKS = LinearSegmentedColormap.from_list("marks", [(*_BLUE, 0), (*_BLUE, 1)])
_LINES = ((style.BLUE, "-"), (style.ORANGE, "--"), (style.PURPLE, "-."))
_STRETCHES = 120
_RIGHT, _LEFT = (4, 0, "left"), (0, 9, "right")
_ABOVE, _UNDER = (0, 10, "center"), (0, -48, "right")


def space_time(pictures: Mapping[str, SpaceTime]) -> Figure:
    """Draw runs side by side. The head is traced in those that show every step."""
    fig, axes = style.figure(4.4, 1, len(pictures), squeeze=False)
    for ax, (title, picture) in zip(axes[0], pictures.items(), strict=True):
        steps, edges = picture.steps, picture.edges - 0.5
        half = steps[-1] / max(len(steps) - 1, 1) / 2 or 0.5
        ax.imshow(
            picture.marked.round(2),
            cmap=_MARKS,
            vmin=0,
            vmax=1,
            extent=(edges[0], edges[-1], steps[-1] + half, -half),
            aspect="auto",
            interpolation="none",
        )
        if steps[-1] < len(steps):
            ax.plot(picture.heads, steps, color=style.INK, lw=1)
        ax.set(title=title, xlabel="Cell")
        ax.xaxis.set_major_locator(MaxNLocator(3, integer=True))
        _in_thousands(ax)
    axes[0, 0].set_ylabel("Step")
    return fig


def turn_curves(rows: Iterable[Sequence[Any]]) -> Figure:
    """Plot rows of a game, its steps, its turns in all and those of its slowest instruction."""
    games = _columns_by_name(rows)
    fig, (total, slowest) = style.figure(5.4, 2, sharex=True)
    for (name, (steps, turns, worst)), line, above, below in zip(
        games.items(), _LINES, (_RIGHT, _LEFT, _RIGHT), (_RIGHT, _ABOVE, _RIGHT), strict=False
    ):
        _line(total, name, steps, turns, line, above)
        _line(slowest, name, steps, worst, line, below)
    total.set(ylabel="Turns", title="The whole run", ylim=(0, None))
    slowest.set(ylabel="Turns", title="The slowest instruction so far")
    slowest.set(xlabel="Steps of the universal machine")
    for ax in (total, slowest):
        ax.set_xlim(0, 1.1 * max(1, *(steps[-1] for steps, _, _ in games.values())))
        _in_thousands(ax)
    return fig


def overheads(steps: Sequence[int], turns: Mapping[str, Sequence[int]]) -> Figure:
    """Plot turns against steps on logarithmic axes, where the slope is the power of the growth."""
    fig, ax = style.figure(3.6)
    for (name, values), line, place in zip(
        turns.items(), _LINES, (_UNDER, _LEFT, _LEFT), strict=False
    ):
        _line(ax, name, steps, values, line, place)
    ax.set(xscale="log", yscale="log", xlabel="Steps", ylabel="Turns")
    return fig


def bill_rows(runs: Mapping[str, Treasury]) -> list[tuple[str, int, int, int]]:
    """List stretches of each run: its name, the last turn, the mean bill and the income."""
    rows = []
    for name, treasury in runs.items():
        each_turn, end = np.array(treasury.bills), 0
        for stretch in np.array_split(each_turn, min(_STRETCHES, max(len(each_turn), 1))):
            end += len(stretch)
            mean = int(stretch.sum()) // max(len(stretch), 1)
            rows.append((name, end, mean, treasury.economy.income))
    return rows


def bill_curves(rows: Sequence[tuple[str, int, int, int]]) -> Figure:
    """Plot what ``bill_rows`` lists, against the first row's income."""
    fig, ax = style.figure(3.4)
    runs, income = _columns_by_name(rows), rows[0][-1]
    for (name, (ends, means, _)), (colour, dashes) in zip(runs.items(), _LINES, strict=False):
        ax.plot(ends, means, color=colour, ls=dashes, lw=1.3, label=name)
        clear = ends[-1] * (1.03 if max(means) > 0 else 0.03)  # of a rising line, or a falling one
        ax.text(clear, max(means, key=abs), name, color=colour, va="center")
    ax.axhline(income, color=style.MUTED, lw=1, ls=":")
    ax.annotate(
        "income",
        (0.8, income),
        (0, -11),
        xycoords=("axes fraction", "data"),
        textcoords="offset points",
    )
    ax.set(xlabel="Turn", ylabel="Bill for one turn (Gold)", xlim=(0, None))
    _in_thousands(ax)
    return fig


def halting_bars(steps: Sequence[int], counts: Sequence[int]) -> Figure:
    """Plot how many machines halt at each step, and point out the last."""
    fig, ax = style.figure(3.0)
    ax.vlines(steps, 0.5, counts, color=style.BLUE, lw=2)
    ax.annotate(
        f"the champion:\n{steps[-1]} steps",
        (steps[-1], counts[-1]),
        xytext=(0, 45),
        textcoords="offset points",
        ha="right",
        arrowprops={"arrowstyle": "-", "color": style.MUTED, "relpos": (1, 0)},
    )
    ax.set(yscale="log", ylim=(0.5, None), xlabel="Step at which it halts", ylabel="Machines")
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return fig


def _columns_by_name(rows: Iterable[Sequence[Any]]) -> dict[str, list[tuple[Any, ...]]]:
    """Gather the neighbouring rows that begin with one name, as their other columns."""
    return {name: list(zip(*some, strict=True))[1:] for name, some in groupby(rows, itemgetter(0))}


def _line(
    ax: Axes,
    name: str,
    x: Sequence[int],
    y: Sequence[int],
    line: tuple[str, str],
    place: tuple[int, int, str],
) -> None:
    """Draw a line, and name it near its end."""
    (colour, dashes), (right, up, side) = line, place
    ax.plot(x, y, color=colour, ls=dashes, label=name)
    end = x[-1], y[-1]
    ax.annotate(
        name, end, (right, up), textcoords="offset points", color=colour, ha=side, va="center"
    )


def _in_thousands(ax: Axes) -> None:
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(EngFormatter(sep=""))
