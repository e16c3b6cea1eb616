"""A whole run as one picture: the tape across, and time down."""

from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.civ.machine import Machine
from checkedplay.civ.stepping import Simulator

__all__ = ["COLUMNS", "as_rows", "from_rows", "space_time"]

COLUMNS = ("Machine", "Step", "Head (cell)", "First cell", "Last cell", "Marked (share of cells)")
Row = tuple[str, int, int, int, int, float]


class SpaceTime(NamedTuple):
    """After each of ``steps``, the head's place and the share of marked cells between ``edges``."""

    steps: NDArray[np.int64]
    edges: NDArray[np.int64]
    marked: NDArray[np.float64]
    heads: NDArray[np.int64]


def space_time(machine: Machine, max_steps: int, *, size: int = 120) -> SpaceTime:
    """Look at a run at evenly spaced steps, in at most ``size`` rows and as many columns."""
    whole = Simulator(machine)
    whole.run(max_steps)
    end = whole.outcome()
    steps = _spread(0, end.fired, size - 1)
    edges = _spread(min(end.leftmost, 0), max(end.rightmost + 1, len(machine.tape)), size)
    simulator = Simulator(machine)
    rows, heads = [], []
    for step in steps.tolist():
        simulator.run(step - simulator.steps)
        _, head, cells = simulator.configuration()
        rows.append(np.histogram(list(cells), edges)[0] / np.diff(edges))
        heads.append(head)
    return SpaceTime(steps, edges, np.array(rows), np.array(heads))


def as_rows(pictures: Mapping[str, SpaceTime]) -> list[Row]:
    """List each patch of each picture under ``COLUMNS``, with its share to two places."""
    return [
        (name, step, head, first, end - 1, share)
        for name, (steps, edges, marked, heads) in pictures.items()
        for step, head, shares in zip(
            steps.tolist(), heads.tolist(), marked.round(2).tolist(), strict=True
        )
        for (first, end), share in zip(pairwise(edges.tolist()), shares, strict=True)
    ]


def from_rows(rows: Iterable[Row]) -> dict[str, SpaceTime]:
    """Undo ``as_rows``."""
    pictures = {}
    for name, patches in groupby(rows, itemgetter(0)):
        _, steps, heads, firsts, lasts, shares = map(np.array, zip(*patches, strict=True))
        width = np.count_nonzero(steps == steps[0])
        edges = np.append(firsts[:width], lasts[-1] + 1)
        pictures[name] = SpaceTime(steps[::width], edges, shares.reshape(-1, width), heads[::width])
    return pictures


def _spread(first: int, last: int, gaps: int) -> NDArray[np.int64]:
    gaps = min(last - first, gaps)
    return np.array([first + i * (last - first) // max(gaps, 1) for i in range(gaps + 1)])
