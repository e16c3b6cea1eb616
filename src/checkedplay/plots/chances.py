"""Each seat's chances of winning, through one game."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from checkedplay.experiment.intervals import Estimate
from checkedplay.plots.style import MUTED, PAPER, figure

_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (2, 1)))
_LONGEST_NAME = 24


def chances_chart(
    chances: Mapping[int, Sequence[Estimate]],
    names: Sequence[str],
    costliest: Mapping[int, int],
    note: str,
) -> Figure:
    """Draw a line with its interval for each seat, and mark the step that `costliest` gives it."""
    fig, axes = figure(3.9)
    for seat, name in enumerate(names):
        shares, colour = [row[seat] for row in chances.values()], f"C{seat}"
        value, low, high = zip(*((each.value, each.low, each.high) for each in shares), strict=True)
        label = (name[:_LONGEST_NAME] + "…" if name[_LONGEST_NAME:] else name).replace("$", r"\$")
        dot = "o" if len(shares) == 1 else ""
        axes.plot(list(chances), value, color=colour, ls=_DASHES[seat], marker=dot, label=label)
        axes.fill_between(list(chances), low, high, color=colour, alpha=0.15, linewidth=0)
        if costliest.get(seat) in chances:
            spot = costliest[seat], chances[costliest[seat]][seat].value
            axes.plot(*spot, "v", color=colour, markersize=9, mec=PAPER, zorder=3, clip_on=False)
    if costliest:
        axes.plot([], "v", color=MUTED, label="Costliest decision")
    axes.set(xlabel="Step", ylabel="Chance of winning", ylim=(-0.02, 1.02))
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    fig.legend(loc="outside upper left", ncols=2)
    fig.supxlabel(note, x=0.02, ha="left", fontsize=8.5, color=MUTED, wrap=True)
    return fig
