"""Space-time diagrams, and charts of what a run costs and of what becomes of small machines."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, StrMethodFormatter

from checkedplay.civ.space_time import SpaceTime
from checkedplay.plots import style
from checkedplay.plots.palette import DARK

# An image is not recoloured for a dark page, so this amber is halfway between the two palettes.
_AMBER = np.mean([to_rgb(style.ORANGE), to_rgb(DARK[style.ORANGE])], axis=0)
_MARKS = LinearSegmentedColormap.from_list("marks", [(*_AMBER, 0), (*_AMBER, 1)])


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
        _with_commas(ax)
        ax.yaxis.set_major_formatter(EngFormatter(sep=""))
    axes[0, 0].set_ylabel("Step")
    return fig


def word_lengths(rows: Sequence[tuple[int, str]]) -> Figure:
    """Plot the length of a tag system's word against the turn, and label each that is all a."""
    fig, ax = style.figure(3.3)
    turns, words = zip(*rows, strict=True)
    ax.plot(turns, list(map(len, words)), ".-", color=style.MUTED, lw=1)
    for turn, word in rows:
        if set(word) == {"a"}:
            ax.plot(turn, len(word), "o", ms=17, color=style.PALE_BLUE, mec=style.BLUE)
            ax.text(turn, len(word), len(word), ha="center", va="center_baseline", weight="bold")
    ax.set(xlabel="Turn", ylabel="Letters on the map")
    ax.margins(0.07, 0.1)
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    _with_commas(ax)
    return fig


def savings(gold: Mapping[int, Mapping[int, int]]) -> Figure:
    """Plot the treasury against the turn, for each income."""
    fig, ax = style.figure(3.2)
    for income, by_turn in gold.items():
        ax.plot(list(by_turn), list(by_turn.values()), color=style.BLUE)
        peak = max(by_turn.items(), key=itemgetter(1))
        ax.annotate(f"income {income}", peak, (4, 3), textcoords="offset points", color=style.BLUE)
    ax.margins(y=0.12)
    ax.set(xlabel="Turn", ylabel="Treasury (Gold)", xlim=(0, None), ylim=(0, None))
    _with_commas(ax)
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
    ax.set(yscale="log", ylim=(0.5, None), xlabel="Step at which it stops", ylabel="Programs")
    _with_commas(ax)
    return fig


def _with_commas(ax: Axes) -> None:
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
