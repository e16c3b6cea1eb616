"""The charts of the Coguire chapters: bonuses, gains and short trials."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from checkedplay.experiment import Estimate
from checkedplay.experiment.intervals import format_number
from checkedplay.plots import style
from checkedplay.plots.intervals import DOLLARS, LOOKS, draw, forest, plain

LOOK_OF: dict[str, dict[str, Any]] = {
    **dict(zip(("networks", "investor", "random", "marginal", "credited"), LOOKS, strict=False)),
    "on paper": {"color": style.INK, "marker": "|", "markersize": 11},
    "": {"color": style.INK, "marker": "o"},
    "four players": {"color": style.INK, "marker": "o"},
    "three players": {"color": style.MUTED, "marker": "v"},
    "two players": {"color": style.MUTED, "marker": "s", "markerfacecolor": style.PAPER},
}
"""A colour stands for the same player in every chart. Whatever is no player has none."""


def gains(series: Mapping[str, Mapping[str, Estimate]], label: str, **options: Any) -> Figure:
    """A ``forest`` for some of ``LOOK_OF``, with a grid to read the sums by."""
    fig = forest(series, label, looks=LOOK_OF, **options)
    (axes,) = fig.axes
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10], min_n_ticks=4))
    if max(map(abs, axes.get_xlim())) > 10_000:  # five figures would run into each other
        axes.xaxis.set_major_formatter(
            lambda dollars, _: plain(format_number(dollars / 1000, "$g")) + ("k" if dollars else "")
        )
    axes.tick_params(axis="x", labelsize=9)
    axes.grid(axis="x", linewidth=0.6)
    return fig


def bonus_steps(bonus: Sequence[int], price: int) -> Figure:
    """What each further share adds to our bonus, given the bonus at each holding from zero."""
    fig, (level, added) = style.figure(4.0, 2, sharex=True)
    level.plot(range(len(bonus)), bonus, marker="o", drawstyle="steps-mid", color=style.TEAL)
    level.set(title="Our bonus")
    shares = range(1, len(bonus))
    jumps = [bonus[held] - bonus[held - 1] for held in shares]
    bars = added.bar(shares, jumps, color=style.TEAL)
    added.bar_label(bars, [f"{jump:,}" for jump in jumps], fontsize=9, padding=2)
    added.axhline(price, color=style.INK, linestyle="--", linewidth=1.2)
    added.text(
        shares[-1] + 0.4,
        price * 1.15,
        "price of a share",
        ha="right",
        color=style.INK,
        fontsize=9.5,
    )
    added.set(
        title="What the last share added", xlabel="Shares that we hold", xticks=range(len(bonus))
    )
    added.margins(y=0.2)
    for axes in (level, added):
        axes.yaxis.set_major_formatter(DOLLARS)
    return fig


def wrong_winners(series: Mapping[str, Mapping[int, Estimate]]) -> Figure:
    """The share of trials that prefer the worse player, against the length of a trial."""
    fig, axes = style.figure(3.6)
    looks = LOOK_OF[""], LOOKS[5]
    for (name, shares), look in zip(series.items(), looks, strict=True):
        draw(axes, list(shares), shares.values(), label=plain(name), **look)
    lengths = list(next(iter(series.values())))
    axes.axhline(0.5, color=style.MUTED, linewidth=1, linestyle="--")
    axes.text(lengths[-1], 0.51, "tossing a coin", ha="right", color=style.MUTED, fontsize=9.5)
    axes.set(xscale="log", xlabel="Games in the trial", ylabel="Wrong winner named")
    axes.set_xticks(lengths, [str(length) for length in lengths])
    axes.set_xticks([], minor=True)
    axes.set_ylim(-0.01, 0.56)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", linewidth=0.6)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1))
    return fig
