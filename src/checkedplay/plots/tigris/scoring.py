"""Portfolios drawn as columns of points, for the chapter on the scoring rule."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from checkedplay.plots import style
from checkedplay.tigris import COLOURS, deciding_criterion, multiplicity
from checkedplay.tigris.scoring import SPHERES, Portfolio

_SPHERE_COLOURS = (style.RED, style.BLUE, style.GREEN, style.BLACK)
_PLACES = ("lowest", "2nd", "3rd", "4th")

Rows = Sequence[tuple[str, object, int, int]]
"""A player, a column, and its points before and after some are added."""


def water(rows: Rows) -> Figure:
    """Draw treasures poured into a portfolio, and the level that they reach."""
    ((held, final),) = _pairs(rows)
    fig, ax = style.figure(3.2)
    _columns(ax, COLOURS, held, final, max(final), _SPHERE_COLOURS)
    ax.axhline(min(final), color=style.TEAL, linestyle="--", linewidth=1.4)
    ax.text(3.5, min(final), f"score {min(final)}", color=style.TEAL, va="bottom")
    ax.set(xlim=(-0.6, 4.8), ylabel="Points")
    if final != held:
        ax.legend(ax.containers[1:], ["treasures"], loc="lower right", borderaxespad=0.2)
    return fig


def prices(rows: Rows) -> Figure:
    """Draw four portfolios, each with the points that lift its floor by one."""
    fig, axes = style.figure(4.2, 2, 2, sharey=True)
    for ax, (held, lifted) in zip(axes.flat, _pairs(rows), strict=True):
        _columns(ax, COLOURS, held, lifted, max(row[-1] for row in rows), _SPHERE_COLOURS)
        ax.axhline(min(lifted), color=style.TEAL, linestyle="--", linewidth=1.2)
        ax.set_title(f"w = {multiplicity(held)}: costs {sum(lifted) - sum(held)}", size=12)
    fig.supylabel("Points", size=10.5)
    return fig


def moved_criteria(rows: Rows) -> Figure:
    """Draw the criteria of four portfolios, and what a windfall adds to each criterion."""
    fig, axes = style.figure(4.6, 2, 2, sharey=True)
    for ax, (held, lifted) in zip(axes.flat, _pairs(rows), strict=True):
        _columns(ax, _PLACES, held, lifted, max(row[-1] for row in rows), [style.GRID] * SPHERES)
        first = _PLACES[(deciding_criterion(held, lifted) or 1) - 1]
        ax.set_title(f"w = {multiplicity(held)}: {first} rises first", size=11)
    fig.supylabel("Points", size=10.5)
    return fig


def _pairs(rows: Rows) -> list[tuple[Portfolio, Portfolio]]:
    pairs: dict[str, tuple[Portfolio, Portfolio]] = {}
    for name, _, before, after in rows:
        held, final = pairs.get(name, ((), ()))
        pairs[name] = (*held, before), (*final, after)
    return list(pairs.values())


def _columns(
    ax: Axes,
    labels: Sequence[str],
    held: Portfolio,
    final: Portfolio,
    top: int,
    fills: Sequence[str],
) -> None:
    """Draw the points held, hatch those added, and write each total above its column."""
    places = range(SPHERES)
    added = [after - before for before, after in zip(held, final, strict=True)]
    ax.bar(places, held, 0.7, color=fills, edgecolor=style.INK, linewidth=0.7)
    extra = ax.bar(places, added, 0.7, bottom=held, color=style.PALE_TEAL, hatch="///")
    for bar in extra:
        bar.set(
            edgecolor=style.TEAL, hatchcolor=style.TEAL, linewidth=0.7 if bar.get_height() else 0
        )
    ax.bar_label(extra, [str(points) for points in final], padding=2)
    ax.set_xticks(places, labels)
    ax.set_ylim(0, 1.25 * top + 1)
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
