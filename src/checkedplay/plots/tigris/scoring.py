"""Portfolios drawn as columns of points, for the chapter on the scoring rule."""

from collections.abc import Iterable, Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from checkedplay.plots import style
from checkedplay.tigris import COLOURS, criteria, deciding_criterion, multiplicity
from checkedplay.tigris.scoring import SPHERES, Portfolio

_SPHERE_COLOURS = (style.RED, style.BLUE, style.GREEN, style.BLACK)
_CRITERIA = [str(k) for k in range(1, SPHERES + 1)]


def before_and_after(
    rows: Iterable[tuple[str, object, int, int]],
) -> dict[str, tuple[Portfolio, Portfolio]]:
    """Gather rows of (name, column, points before, points after) into two portfolios a name."""
    pairs: dict[str, tuple[Portfolio, Portfolio]] = {}
    for name, _, before, after in rows:
        held, final = pairs.get(name, ((), ()))
        pairs[name] = (*held, before), (*final, after)
    return pairs


def comparison(players: Mapping[str, Portfolio]) -> Figure:
    """Draw two players' spheres, and under them the same columns sorted into criteria."""
    fig, axes = style.figure(4.2, 2, 2, sharey=True)
    deciding = deciding_criterion(*players.values())
    top = max(map(max, players.values()))
    for (held, ordered), (name, portfolio) in zip(axes.T, players.items(), strict=True):
        _columns(held, COLOURS, portfolio, portfolio, top, _SPHERE_COLOURS)
        held.set_title(name)
        fills = [style.ORANGE if k == deciding else style.GRID for k in range(1, SPHERES + 1)]
        _columns(ordered, _CRITERIA, criteria(portfolio), criteria(portfolio), top, fills)
        ordered.set(title="sorted", xlabel="Criterion")
        if deciding:
            _flag(ordered, deciding, criteria(portfolio), "decides")
    for ax in axes[:, 0]:
        ax.set_ylabel("Points")
    return fig


def water(held: Portfolio, final: Portfolio) -> Figure:
    """Draw treasures poured into a portfolio, and the level that they reach."""
    fig, ax = style.figure(3.2)
    _columns(ax, COLOURS, held, final, max(final), _SPHERE_COLOURS)
    ax.axhline(min(final), color=style.TEAL, linestyle="--", linewidth=1.4)
    ax.text(3.5, min(final), f"water level {min(final)}", color=style.TEAL, va="bottom")
    ax.set(xlim=(-0.6, 4.8), ylabel="Points")
    if final != held:
        ax.legend(ax.containers[1:], ["treasures"], loc="lower right", borderaxespad=0.2)
    return fig


def prices(lifts: Sequence[tuple[Portfolio, Portfolio]]) -> Figure:
    """Draw four portfolios, each with the points that lift its floor by one."""
    fig, axes = style.figure(4.2, 2, 2, sharey=True)
    top = max(max(lifted) for _, lifted in lifts)
    for ax, (held, lifted) in zip(axes.flat, lifts, strict=True):
        _columns(ax, COLOURS, held, lifted, top, _SPHERE_COLOURS)
        ax.axhline(min(lifted), color=style.TEAL, linestyle="--", linewidth=1.2)
        ax.set_title(f"w = {multiplicity(held)}: costs {sum(lifted) - sum(held)}")
    for ax in axes[:, 0]:
        ax.set_ylabel("Points")
    return fig


def repoured(pourings: Mapping[str, tuple[Portfolio, Portfolio]]) -> Figure:
    """Draw portfolios side by side under their titles, each with its treasures poured."""
    fig, axes = style.figure(2.8, 1, len(pourings), sharey=True)
    top = max(max(final) for _, final in pourings.values())
    for ax, (title, (held, final)) in zip(axes, pourings.items(), strict=True):
        _columns(ax, COLOURS, held, final, top, _SPHERE_COLOURS)
        ax.axhline(min(final), color=style.TEAL, linestyle="--", linewidth=1.2)
        ax.set_title(f"{title}: floor {min(final)}")
    axes[0].set_ylabel("Points")
    return fig


def moved_criteria(lifts: Sequence[tuple[Portfolio, Portfolio]]) -> Figure:
    """Draw the criteria of four portfolios, and what a windfall adds to each criterion."""
    fig, axes = style.figure(4.6, 2, 2, sharey=True)
    top = max(max(lifted) for _, lifted in lifts)
    for ax, (held, lifted) in zip(axes.flat, lifts, strict=True):
        _columns(ax, _CRITERIA, criteria(held), criteria(lifted), top, [style.GRID] * SPHERES)
        ax.set_title(f"w = {multiplicity(held)}: {', '.join(map(str, criteria(held)))}")
        if first := deciding_criterion(held, lifted):
            _flag(ax, first, criteria(lifted), "first")
    for ax in axes[:, 0]:
        ax.set_ylabel("Points")
    for ax in axes[-1]:
        ax.set_xlabel("Criterion")
    return fig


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


def _flag(ax: Axes, criterion: int, heights: Portfolio, text: str) -> None:
    ax.annotate(
        text,
        (criterion - 1, heights[criterion - 1]),
        xytext=(0, 16),
        textcoords="offset points",
        ha="center",
        fontsize=9.5,
        fontweight="bold",
        color=style.ORANGE,
    )
