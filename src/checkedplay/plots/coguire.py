"""The charts of the Coguire chapters: prices, bonuses, trades and short trials."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from checkedplay.experiment import Estimate
from checkedplay.plots import style
from checkedplay.plots.intervals import DOLLARS, LOOKS, draw, plain


def price_steps(prices: Mapping[str, Mapping[int, int]]) -> Figure:
    """Price against size, a staircase for each tier."""
    fig, axes = style.figure(3.2)
    for name, by_size in prices.items():
        sizes, dollars = list(by_size), list(by_size.values())
        (line,) = axes.step(sizes, dollars, where="post")
        axes.text(
            sizes[-1] + 0.7, dollars[-1], name, va="center", color=line.get_color(), fontsize=9.5
        )
    axes.set(
        xlabel="Tiles in the chain",
        ylabel="Price of a share",
        xlim=(0, sizes[-1] + 14),
        ylim=(0, None),
    )
    axes.set_xticks([2, 6, 11, 21, 31, 41])
    axes.yaxis.set_major_formatter(DOLLARS)
    return fig


def bonus_steps(bonus: Sequence[int], price: int) -> Figure:
    """What each further share adds to our bonus, given the bonus at each holding from zero."""
    fig, (level, added) = style.figure(4.0, 2, sharex=True)
    level.plot(range(len(bonus)), bonus, marker="o", drawstyle="steps-mid", color=style.BLUE)
    level.set(title="Our bonus")
    shares = range(1, len(bonus))
    jumps = [bonus[held] - bonus[held - 1] for held in shares]
    bars = added.bar(shares, jumps, color=style.BLUE)
    added.bar_label(bars, [f"{jump:,}" for jump in jumps], fontsize=9, padding=2)
    added.axhline(price, color=style.ORANGE, linestyle="--", linewidth=1.2)
    added.text(
        shares[-1] + 0.4,
        price * 1.15,
        "price of a share",
        ha="right",
        color=style.ORANGE,
        fontsize=9.5,
    )
    added.set(
        title="What the last share added", xlabel="Shares that we hold", xticks=range(len(bonus))
    )
    added.margins(y=0.2)
    for axes in (level, added):
        axes.yaxis.set_major_formatter(DOLLARS)
    return fig


def trade_outcomes(accepted: Mapping[tuple[int, int], bool]) -> Figure:
    """Whether a mistaken disposal is accepted, by shares sold and shares meant to be handed in."""
    fig, axes = style.figure(2.9)
    legal = [point for point in accepted if accepted[point]]
    for name, marker, colour, points in [
        ("as intended", "o", style.GREEN, [point for point in legal if point[1] == 0]),
        ("twice the trade", "s", style.ORANGE, [point for point in legal if point[1] > 0]),
        ("refused", "x", style.RED, [point for point in accepted if not accepted[point]]),
    ]:
        sold, handed = np.reshape(points, (-1, 2)).T
        axes.scatter(sold, handed, s=70, marker=marker, color=colour, label=name)
    axes.set(xlabel="Shares sold", ylabel="Shares we meant to hand in")
    axes.set_xticks(sorted({sold for sold, _ in accepted}))
    axes.set_yticks(sorted({handed for _, handed in accepted}))
    axes.margins(0.08)
    axes.legend(loc="upper right")
    return fig


def wrong_winners(series: Mapping[str, Mapping[int, Estimate]]) -> Figure:
    """The share of trials that prefer the worse player, against the length of a trial."""
    fig, axes = style.figure(3.6)
    for (name, shares), look in zip(series.items(), LOOKS, strict=False):
        draw(axes, list(shares), shares.values(), label=plain(name), **look)
    lengths = list(next(iter(series.values())))
    axes.axhline(0.5, color=style.MUTED, linewidth=1, linestyle="--")
    axes.text(lengths[-1], 0.51, "tossing a coin", ha="right", color=style.MUTED, fontsize=9.5)
    axes.set(xscale="log", xlabel="Games in the trial", ylabel="Wrong winner named")
    axes.set_xticks(lengths, [str(length) for length in lengths])
    axes.set_xticks([], minor=True)
    axes.set_ylim(-0.01, 0.56)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1))
    return fig
