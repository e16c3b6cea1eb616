"""What happened in many games, beside what the toy model predicts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MultipleLocator, PercentFormatter

from checkedplay.experiment import Estimate
from checkedplay.plots import intervals, style
from checkedplay.tigris import BAG, COLOURS, TILES
from checkedplay.tigris.board import ColourTest
from checkedplay.tigris.board.rules.drawing import PALE

Row = tuple[int, str]
"""A number of players, and a label."""

_RANK_LOOKS: list[dict[str, Any]] = [
    {"color": colour, "marker": marker}
    for colour, marker in zip(
        (style.ORANGE, style.TEAL, style.MUTED, style.PURPLE), "os^D", strict=True
    )
]
"""A rank is not a colour of the game, so it is drawn in none of those."""
_PREDICTED: dict[str, Any] = {
    "linestyle": "none",
    "marker": "D",
    "color": style.ORANGE,
    "mec": style.PAPER,
    "mew": 0.5,
}


def grid(rows: Iterable[Sequence[Any]], label: str, mark: str) -> Figure:
    """Draw shares as bars, with a panel for each colour and a heading for each size of table.

    A row is a number of players, a bar's label, a colour, a share, and a value for the `mark`.
    """
    cells = {((players, bar), colour): values for players, bar, colour, *values in rows}
    bars = list(dict.fromkeys(bar for bar, _ in cells))
    heights, ticks = _stack(bars)
    fig, axes = style.figure(1.2 + 0.26 * len(ticks), 1, len(COLOURS), sharex=True, sharey=True)
    for ax, colour, fill in zip(axes, COLOURS, PALE, strict=True):
        found, predicted = zip(*(cells[bar, colour] for bar in bars), strict=True)
        _bars(ax, heights, found, fill)
        ax.plot(predicted, heights, **_PREDICTED)
        ax.set_title(colour, size=9.5)
        ax.xaxis.set_major_locator(MultipleLocator(0.2))
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0, symbol=""))
    _label_rows(axes[0], ticks, heights)
    axes[0].set_xlim(left=0)
    fig.supxlabel(label, size=10.5)
    _key(fig, mark)
    return fig


def by_stage(found: Mapping[str, Mapping[str, Estimate]], label: str, mark: str = "") -> Figure:
    """Draw named lines through the stages of a game. A `mark` names a level line at one."""
    fig, ax = style.figure(3.4)
    for number, (name, line) in enumerate(found.items()):
        look, last = _RANK_LOOKS[number], list(line.values())[-1]
        places = np.arange(len(line)) + 0.05 * (number - (len(found) - 1) / 2)
        intervals.draw(ax, places, line.values(), elinewidth=1, **look)
        ax.text(len(line) - 0.78, last.value, name, color=look["color"], va="center")
    ax.set_xticks(range(len(line)), list(line))
    if mark:
        ax.axhline(1, color=style.MUTED, linestyle="--", linewidth=1)
        ax.text(-0.2, 1.02, mark, va="bottom")
    ax.set(xlim=(-0.3, len(line) + 0.3), ylim=(0, None))
    ax.set(xlabel="When the point is given", ylabel=label)
    return fig


def ratings(found: Mapping[str, Estimate]) -> Figure:
    """Draw the players' ratings, strongest first."""
    fig = intervals.forest({"rating": found}, "Rating (Elo)", spec=",.0f")
    fig.axes[0].xaxis.set_major_locator(MultipleLocator(200))
    fig.axes[0].grid(axis="x", linewidth=0.6)
    return fig


def duels(found: Mapping[Row, Estimate], label: str) -> Figure:
    """Draw shares of wins against the even chance."""
    heights, ticks = _stack(list(found))
    fig, ax = style.figure(0.75 + 0.3 * len(ticks))
    _bars(ax, heights, list(found.values()), style.PALE_TEAL)
    for height, share in zip(heights, found.values(), strict=True):
        ax.text(0.02, height, f"{share.value:.0%}", size=9.5, va="center_baseline")
    ax.axvline(0.5, color=style.MUTED, linestyle="--", linewidth=1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlim=(0, 1.01), xlabel=label)
    _label_rows(ax, ticks, heights)
    return fig


def chasing(found: Mapping[str, Mapping[int, tuple[Estimate, Estimate]]]) -> Figure:
    """Draw how often each colour ends lowest, and the wins, by how hard a player chases it."""
    fig, axes = style.figure(4.6, 2, sharex=True)
    inks = style.RED, style.BLUE, style.GREEN, style.INK
    for number, (colour, by_effort) in enumerate(found.items()):
        places = np.array(list(by_effort)) + 0.12 * (number - 1.5)
        ink, marker = inks[COLOURS.index(colour)], "os^D"[number]
        for ax, shares in zip(axes, zip(*by_effort.values(), strict=True), strict=True):
            intervals.draw(ax, places, shares, label=colour, color=ink, marker=marker, lw=1.3)
    for ax, title in zip(axes, ("Games that end with it lowest", "Games won"), strict=True):
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.set(title=title, xticks=list(by_effort))
    axes[0].legend(ncols=2)
    axes[1].axhline(0.5, color=style.MUTED, linestyle="--", linewidth=1)
    axes[1].set(xlabel="Points of the colour that the player pretends to lack")
    return fig


def colour_test(test: ColourTest, tiles: Sequence[int] = TILES) -> Figure:
    """Draw the colour test on one set of portfolios."""
    fig, axes = style.figure(3.9, 2)
    panels = {
        "Share of points": (test.shares, [count / sum(tiles) for count in tiles]),
        "Alone at the floor": (test.sole_floor, test.toy(0, tiles).sole_floor),
    }
    heights = range(len(COLOURS))
    for ax, (title, (found, predicted)) in zip(axes, panels.items(), strict=True):
        _bars(ax, heights, found, PALE)
        ax.plot(predicted, heights, **_PREDICTED)
        _label_rows(ax, list(COLOURS), heights)
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.set(title=title, xlim=(0, None))
    fig.supxlabel(f"Rows: {test.rows:,}. The lines are 95% intervals.", size=9.5)
    source = "tiles from the bag" if tiles == BAG else "tiles"
    _key(fig, f"if points were drawn like {source}")
    return fig


def _stack(rows: Sequence[Row]) -> tuple[list[int], list[str]]:
    """Give each row's height, and the labels of all heights, with a heading over each group."""
    heights: list[int] = []
    ticks: list[str] = []
    for players, label in rows:
        heading = f"{players} players"
        if heading not in ticks:
            ticks.append(heading)
        heights.append(len(ticks))
        ticks.append(label)
    return heights, ticks


def _label_rows(ax: Axes, ticks: Sequence[str], heights: Sequence[int]) -> None:
    ax.set_yticks(range(len(ticks)), ticks)
    ax.set_ylim(len(ticks) - 0.4, -0.6)
    for height, tick in enumerate(ax.get_yticklabels()):
        if height not in heights:
            tick.set_fontweight("bold")


def _bars(
    ax: Axes, heights: Sequence[int], found: Sequence[Estimate], fill: str | Sequence[str]
) -> None:
    values = [estimate.value for estimate in found]
    ax.barh(heights, values, 0.72, color=fill, edgecolor=style.MUTED, linewidth=0.5)
    intervals.draw(ax, heights, found, across=True, fmt="none", ecolor=style.INK, lw=1.3)
    ax.tick_params(axis="y", length=0)


def _key(fig: Figure, label: str) -> None:
    fig.legend(
        [Line2D([], [], **_PREDICTED)], [label], loc="outside upper center", handletextpad=0.1
    )
