"""The charts of the toy model. Bars and lines are exact; markers with intervals are the post's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from checkedplay.plots import style
from checkedplay.tigris import COLOURS

_LINES = (
    (style.BLUE, "-"),
    (style.ORANGE, "--"),
    (style.GREEN, "-."),
    (style.PURPLE, ":"),
)
_BAR = 0.38
RANKS = ("lowest", "second", "third", "highest")


class _Side(NamedTuple):
    """Where a label sits beside a point of its line."""

    offset: tuple[int, int]
    horizontal: str
    vertical: str


_ABOVE = _Side((0, 3), "center", "bottom")
_BELOW = _Side((0, -5), "center", "top")
_UPPER_LEFT = _Side((-3, 2), "right", "bottom")
_UPPER_RIGHT = _Side((3, 2), "left", "bottom")
_LOWER_LEFT = _Side((-3, -3), "right", "top")
_LOWER_RIGHT = _Side((3, -3), "left", "top")


class Mark(NamedTuple):
    """A sampled value at `x`, with its 95% margin."""

    x: float
    value: float
    margin: float


def curves(
    rows: Iterable[Sequence[Any]],
) -> tuple[list[Any], dict[str, list[float]], list[Mark]]:
    """Sort rows of (series, x, value, margin) into the xs, each series' values, and the marks.

    An exact value has None for its margin. A row that has a margin is a mark.
    """
    lines: dict[str, dict[Any, float]] = {}
    marks: list[Mark] = []
    for name, x, value, margin, *_ in rows:
        if margin is None:
            lines.setdefault(name, {})[x] = value
        else:
            marks.append(Mark(x, value, margin))
    xs = list(next(iter(lines.values())))
    return xs, {name: [line[x] for x in xs] for name, line in lines.items()}, marks


def win_rates(
    shares: Mapping[int, float], rates: Mapping[str, Sequence[float]], marks: Sequence[Mark]
) -> Figure:
    """Draw the win rate without and with a windfall at each w, with a mark for each series."""
    fig, ax = style.figure(3.5)
    before, after = marks
    _paired_bars(ax, list(shares), rates)
    _marks(ax, [before._replace(x=before.x - _BAR / 2), after._replace(x=after.x + _BAR / 2)])
    ax.set_xticks(list(shares), [f"w = {w}\n{share:.0%} of runs" for w, share in shares.items()])
    ax.set(ylabel="Win rate", ylim=(0, 1.1))
    fig.legend(loc="outside upper center", ncols=3, columnspacing=1)
    return fig


def discipline(
    disciplines: Sequence[float], floors: Mapping[str, Sequence[float]], marks: Iterable[Mark]
) -> Figure:
    """Draw the mean floor against discipline, with a line for each bag."""
    fig, ax = style.figure(3.2)
    _lines(ax, disciplines, floors, [(0.15, _LOWER_RIGHT), (0.35, _UPPER_LEFT)])
    _marks(ax, marks)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlabel="Discipline: the share of points steered", ylabel="Mean floor (points)")
    ax.legend(loc="lower right")
    return fig


def gains_by_rank(
    to_come: Sequence[int], gains: Mapping[str, Sequence[float]], marks: Iterable[Mark]
) -> Figure:
    """Draw what an extra point adds to the floor, by rank, as the end recedes."""
    fig, ax = style.figure(3.4)
    spots = [(0.2, _ABOVE), (0.2, _ABOVE), (0.2, _ABOVE), (0.7, _BELOW)]
    _lines(ax, to_come, gains, spots)
    _marks(ax, marks)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 5, 10]))
    ax.set(xlabel="Points still to come", ylabel="Gain in mean floor (points)")
    ax.legend(loc="upper right")
    return fig


def colours_by_bag(rows: Sequence[Sequence[Any]]) -> Figure:
    """Draw each colour's share of the bag beside its share of runs alone at the floor.

    A row is a bag, a series, a colour, a share and a margin, as for `curves`.
    """
    bags = dict.fromkeys(row[0] for row in rows)
    fig, axes = style.figure(4.6, len(bags), sharey=True, squeeze=False)
    for ax, bag in zip(axes.flat, bags, strict=True):
        _, series, marks = curves(row[1:] for row in rows if row[0] == bag)
        labels = "of the bag", "of runs, alone at the floor"
        _paired_bars(ax, range(len(COLOURS)), dict(zip(labels, series.values(), strict=True)))
        ax.set_xticks(range(len(COLOURS)), COLOURS)
        ax.set(title=bag, ylabel="Share")
        ax.margins(y=0.2)
        for mark in marks:
            _marks(ax, [mark._replace(x=COLOURS.index(str(mark.x)) + _BAR / 2)])
    legend = axes[0, 0].get_legend_handles_labels()
    fig.legend(*legend, loc="outside upper center", ncols=3, columnspacing=0.8, handlelength=1.2)
    return fig


def arrival_rules(
    disciplines: Sequence[float], scarce: Mapping[str, Sequence[float]], marks: Iterable[Mark]
) -> Figure:
    """Draw how often green or black is alone at the floor, under each arrival rule."""
    fig, ax = style.figure(3.4)
    _lines(ax, disciplines, scarce, [(0.1, _UPPER_RIGHT), (0.1, _LOWER_LEFT), (0.3, _LOWER_LEFT)])
    _marks(ax, marks)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(
        xlabel="Discipline",
        ylabel="Green or black alone at the floor",
        xlim=(-0.1, 1.02),
        ylim=(0, None),
    )
    ax.legend(loc="upper right")
    return fig


def shaded_tables(
    chances: Mapping[str, Mapping[float, Mapping[int, float]]], outlined: tuple[int, float]
) -> Figure:
    """Draw a table for each measure, by discipline and length, with one cell outlined."""
    fig, axes = style.figure(5.8, len(chances), squeeze=False)
    first = next(iter(chances.values()))
    lengths, disciplines = list(first[outlined[1]]), list(first)
    shades = ListedColormap([to_rgba(style.BLUE, alpha) for alpha in np.linspace(0, 0.55, 12)])
    columns, rows = range(len(lengths)), range(len(disciplines))
    corner = (lengths.index(outlined[0]) - 0.5, disciplines.index(outlined[1]) - 0.5)
    for ax, (measure, by_discipline) in zip(axes.flat, chances.items(), strict=True):
        table = np.array([list(by_length.values()) for by_length in by_discipline.values()])
        ax.pcolormesh(columns, rows, table.round(6), cmap=shades, vmin=0, vmax=1)
        for (row, column), chance in np.ndenumerate(table.round(9)):
            text = "" if np.isnan(chance) else f"{100 * chance:.0f}"
            ax.text(column, row, text, ha="center", va="center", fontsize=9, in_layout=False)
        ax.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor=style.ORANGE, linewidth=2))
        ax.set_xticks(columns, map(str, lengths))
        ax.set_yticks(rows, [f"{chance:.0%}" for chance in disciplines])
        ax.set(title=f"{measure} (% of matches)", ylabel="Discipline")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    axes[-1, 0].set_xlabel("Points held")
    return fig


def rates_by_size(rates: Mapping[int, Mapping[int, float]]) -> Figure:
    """Draw the win rate against the size of the windfall, for each floor multiplicity."""
    fig, ax = style.figure(3.2)
    sizes = list(next(iter(rates.values())))
    lines = {f"w = {w}": list(by_size.values()) for w, by_size in rates.items()}
    spots = [(0.75, _ABOVE if w == len(COLOURS) else _BELOW) for w in rates]
    _lines(ax, sizes, lines, spots, marker="o")
    ax.set_xticks(sizes)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlabel="Size of the windfall (points)", ylabel="Win rate", ylim=(0, 1.1))
    return fig


def steers(floors: Mapping[str, Sequence[float]], budget: int) -> Figure:
    """Draw the mean floor against the number of steers, for each way to spend them."""
    fig, ax = style.figure(3.4)
    spots = [(0.7, _LOWER_RIGHT), (0.7, _LOWER_RIGHT), (0.7, _LOWER_RIGHT), (0.3, _UPPER_LEFT)]
    _lines(ax, range(max(map(len, floors.values()))), floors, spots)
    ax.axvline(budget, color=style.MUTED, linewidth=0.8)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 5, 10]))
    ax.set(xlabel="Budget of steers", ylabel="Mean floor (points)")
    return fig


def _lines(
    ax: Axes,
    x: Sequence[float],
    series: Mapping[str, Sequence[float]],
    spots: Sequence[tuple[float, _Side]],
    marker: str | None = None,
) -> None:
    """Draw each series, and name it at its spot: a fraction of the way along, and a side."""
    for (label, y), (colour, dashes), (along, side) in zip(
        series.items(), _LINES, spots, strict=False
    ):
        ax.plot(x, y, color=colour, linestyle=dashes, marker=marker, markersize=3.5)
        at = round(along * (len(x) - 1))
        ax.annotate(
            label,
            (x[at], y[at]),
            xytext=side.offset,
            textcoords="offset points",
            ha=side.horizontal,
            va=side.vertical,
            color=colour,
            fontsize=9.5,
        )


def _paired_bars(ax: Axes, x: Sequence[int], series: Mapping[str, Sequence[float]]) -> None:
    looks = ((-_BAR / 2, style.PANEL, style.MUTED), (_BAR / 2, style.BLUE, style.BLUE))
    for (label, shares), (shift, fill, edge) in zip(series.items(), looks, strict=True):
        bars = ax.bar(np.add(x, shift), shares, _BAR, color=fill, edgecolor=edge, label=label)
        ax.bar_label(bars, [f"{round(share, 9):.1%}" for share in shares], padding=4, fontsize=8.5)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _marks(ax: Axes, marks: Iterable[Mark]) -> None:
    """Draw diamonds over their whiskers, since a margin may be smaller than a diamond is tall."""
    x, values, margins = zip(*marks, strict=True)
    diamonds, caps, _ = ax.errorbar(
        x, values, margins, fmt="D", color=style.INK, label="the post", elinewidth=0.6, capsize=7
    ).lines
    for cap in caps:
        cap.set_markeredgewidth(0.5)
    diamonds.set(markersize=6, markeredgecolor=style.PAPER, markeredgewidth=0.9, zorder=3)
