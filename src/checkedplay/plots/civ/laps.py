"""A short run, cell by cell, with its laps marked off."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from checkedplay.civ.machine import Machine
from checkedplay.civ.space_time import as_rows, space_time
from checkedplay.plots import style

LapRow = tuple[int, int, int, int, int]
"""The lap, the step, the head's cell, a cell, and 1 if that cell is marked."""


def lap_rows(machine: Machine, ends: Sequence[int]) -> list[LapRow]:
    """List each cell after each step. Lap 0 is whatever leads up to the first of ``ends``."""
    picture = space_time(machine, ends[-1], size=2 * ends[-1] + 2)
    return [
        (bisect_left(ends, step), step, head, cell, int(marked))
        for _, step, head, cell, _, marked in as_rows({"": picture})
    ]


def lap_chart(rows: Sequence[LapRow]) -> Figure:
    """Draw the tape and the head's path from ``lap_rows``, and name each lap."""
    heads = {step: head for _, step, head, _, _ in rows}
    ends = list({lap: step for lap, step, _, _, _ in rows}.values())
    west, east = rows[0][3], rows[-1][3] + 1
    fig, ax = style.figure(4.2)
    for place in range(west, east):
        marked = np.array([step for _, step, _, cell, mark in rows if cell == place and mark])
        spells = np.split(marked, np.flatnonzero(np.diff(marked) > 1) + 1)
        for spell in filter(len, spells):
            ax.bar(place, len(spell), bottom=spell[0] - 0.5, width=0.9, color=style.PALE_BLUE, lw=0)
    ax.plot(list(heads.values()), list(heads), color=style.INK, marker="o", ms=3, lw=1.2)
    for number, (start, end) in enumerate(pairwise(ends), 1):
        ax.axhline(end, color=style.MUTED, lw=0.8, ls=":")
        ax.text(east, (start + end) / 2, f"Lap {number}: {end - start} steps", va="center")
    ax.set(xlim=(west - 1, east + 0.55 * (east - west)), ylim=(ends[-1] + 1, -1))
    ax.set(xlabel="Cell", ylabel="Step", xticks=range(west, east, 2))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    return fig
