"""Sampled results with their 95% intervals, for any topic."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from checkedplay.errors import InputError
from checkedplay.experiment import Estimate
from checkedplay.experiment.intervals import format_number
from checkedplay.plots import style

DOLLARS = FuncFormatter(lambda value, _: plain(format_number(value, "$,.0f")))
LOOKS: list[dict[str, Any]] = [
    {"color": style.BLUE, "marker": "o"},
    {"color": style.ORANGE, "marker": "s"},
    {"color": style.GREEN, "marker": "^"},
    {"color": style.PURPLE, "marker": "D", "markerfacecolor": style.PAPER},
    {"color": style.RED, "marker": "x"},
    {"color": style.TEAL, "marker": "v", "markerfacecolor": style.PAPER},
    {"color": style.INK, "marker": "*"},
]


def draw(
    axes: Axes, at: ArrayLike, found: Iterable[Estimate], *, across: bool = False, **look: Any
) -> None:
    """Draw each value with its interval, upright at some x or ``across`` at some y."""
    estimates = list(found)
    values = [each.value for each in estimates]
    reach = np.array([(each.value - each.low, each.high - each.value) for each in estimates]).T
    if across:
        axes.errorbar(values, at, xerr=reach, **look)
    else:
        axes.errorbar(at, values, yerr=reach, **look)


def plain(text: str) -> str:
    """Keep dollar signs from making a formula."""
    return text.replace("$", r"\$")


def forest(
    series: Mapping[str, Mapping[str, Estimate]],
    label: str,
    *,
    percent: bool = False,
    mark: float = 0,
    spec: str = "$,.0f",
    looks: Mapping[str, Mapping[str, Any]] | None = None,
) -> Figure:
    """A row for each label and a point for each series, beside a vertical line at ``mark``.

    The axis is in dollars, unless ``percent`` or another format ``spec`` is given. An interval
    with an infinite end runs off that side of the chart. The series take ``LOOKS`` in turn, unless
    ``looks`` has one for each.
    """
    if len(series) > len(LOOKS):
        raise InputError(f"a chart can tell {len(LOOKS)} series apart, not {len(series)}")
    rows = list(dict.fromkeys(row for estimates in series.values() for row in estimates))
    columns = legend_columns(list(series))
    legend = 0.3 + 0.2 * (math.ceil(len(series) / columns) - 1) if len(series) > 1 else 0
    fig, axes = style.figure(0.8 + legend + len(rows) * (0.24 + 0.07 * len(series)))
    step = min(0.25, 0.8 / len(series))
    edges = _edges([each for estimates in series.values() for each in estimates.values()], mark)
    for number, (name, estimates) in enumerate(series.items()):
        heights = [rows.index(row) + step * (number - (len(series) - 1) / 2) for row in estimates]
        look = {
            "linestyle": "none",
            "label": plain(name),
            **(looks[name] if looks else LOOKS[number]),
        }
        shown = [each.within(*edges) if edges else each for each in estimates.values()]
        draw(axes, heights, shown, across=True, **look)
    if edges:
        axes.set_xlim(edges)
    axes.axvline(mark, color=style.MUTED, linewidth=1, zorder=1)
    axes.set_yticks(range(len(rows)), [plain(row) for row in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5))
    axes.tick_params(axis="y", which="both", length=0)
    axes.spines["left"].set_visible(False)
    axes.set_yticks(np.arange(len(rows) - 1) + 0.5, minor=True)
    axes.grid(axis="y", which="minor", linewidth=0.6)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0) if percent else _ticks(spec))
    fig.supxlabel(label, fontsize=10.5, x=0.98, ha="right")
    if legend:
        fig.legend(loc="outside upper right", ncols=columns)
    return fig


def _ticks(spec: str) -> FuncFormatter:
    return FuncFormatter(lambda value, _: plain(format_number(value, spec)))


def legend_columns(names: list[str]) -> int:
    """Put up to three names in one line, and more in as few lines as fit the figure's width."""
    if len(names) <= 3:
        return len(names)
    fit = max(1, 66 // (max(map(len, names)) + 9))  # in letters; a marker and its gaps take nine
    return math.ceil(len(names) / math.ceil(len(names) / fit))


def _edges(estimates: list[Estimate], mark: float) -> tuple[float, float] | None:
    """Say where to cut the axis, if some interval has no end."""
    ends = np.array([mark, *(x for each in estimates for x in (each.low, each.value, each.high))])
    known = ends[np.isfinite(ends)]
    room = 0.1 * np.ptp(known) or 1
    return None if len(known) == len(ends) else (known.min() - room, known.max() + room)
