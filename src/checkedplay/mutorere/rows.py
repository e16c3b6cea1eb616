"""A full ring as a cycle of rows, and the signs that can be read from it without looking ahead.

A *row* is two or more neighbouring pieces of one colour, as long as it can be made. Between rows
the colours alternate. White is to move throughout.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.mutorere.position import BLACK, WHITE


class Row(NamedTuple):
    """A row, and the number of lone pieces between it and the next."""

    colour: str
    length: int
    gap: int


def rows(ring: str) -> list[Row]:
    """The rows in order round the ring."""
    first = re.search("(?<=W)BB|(?<=B)WW", ring + ring)
    if first is None:
        return []
    cut = first.start() % len(ring)
    found = re.findall("(WW+|BB+)(.*?)(?=WW|BB|$)", ring[cut:] + ring[:cut])
    return [Row(row[0], len(row), len(gap)) for row, gap in found]


def outline(ring: str) -> tuple[tuple[str, int], ...]:
    """The colours and lengths of the rows, in an order that turning or mirroring leaves alone."""
    cycle = [(row.colour, row.length) for row in rows(ring)]
    ways = (way[i:] + way[:i] for way in (cycle, cycle[::-1]) for i in range(len(cycle)))
    return tuple(min(ways, default=[]))


SETTINGS = {
    "a white row between black ones": ("BWB",),
    "a black row between white ones": ("WBW",),
    "a black row followed by a black one": ("WBB", "BBB"),
}
"""The colours of a row of length r, the one of length p before it, and that of length q after."""

THRESHOLDS = {
    **dict.fromkeys(["p", "r", "q"], range(3, 6)),
    **dict.fromkeys(["r − p", "r − q", "p − q"], range(-2, 4)),
    "p + q − r": range(8),
    "p + q − 2r": range(-2, 5),
    **dict.fromkeys(["gap before", "gap after"], (1, 3)),
    "rows": (3, 5),
    "threats": (1, 2, 3),
    "lead": (0, 1, 2),
}
"""What is measured, and the numbers that it is compared with. `threats` counts the black rows that
follow a black row, and `lead` is White's longest row less Black's."""


class Bound(NamedTuple):
    """A measure is at least some number, or else it is below it."""

    measure: str
    at_least: bool
    number: int

    def __str__(self) -> str:
        return f"{self.measure} {'≥' if self.at_least else '<'} {self.number}".replace("-", "−")


class Sign(NamedTuple):
    """Some row, read one way round or the other, is in this setting and meets these bounds."""

    setting: str
    bounds: tuple[Bound, ...]

    def __str__(self) -> str:
        return f"{self.setting}, with {' and '.join(map(str, self.bounds))}"


def all_signs() -> Iterator[Sign]:
    """Every sign with one bound, then every sign with two."""
    bounds = [
        Bound(measure, at_least, number)
        for measure, numbers in THRESHOLDS.items()
        for number in numbers
        for at_least in (True, False)
    ]
    for count in (1, 2):
        for setting in SETTINGS:
            yield from (Sign(setting, some) for some in combinations(bounds, count))


def _sightings(ring: str) -> Iterator[tuple[str, tuple[int, ...]]]:
    """The colours round each row, and its measures in the order of `THRESHOLDS`."""
    for cycle in (rows(ring), rows(ring[::-1])):
        longest = {WHITE: 0, BLACK: 0} | {row.colour: row.length for row in sorted(cycle)}
        threats = sum(row.colour == cycle[i - 1].colour == BLACK for i, row in enumerate(cycle))
        overall = len(cycle), threats, longest[WHITE] - longest[BLACK]
        for i, after in enumerate(cycle):
            before, row = cycle[i - 2], cycle[i - 1]
            p, r, q = before.length, row.length, after.length
            lengths = p, r, q, r - p, r - q, p - q, p + q - r, p + q - 2 * r
            colours = before.colour + row.colour + after.colour
            yield colours, (*lengths, before.gap, row.gap, *overall)


class SignIndex:
    """Finds a sign on many rings at once."""

    def __init__(self, rings: Sequence[str]) -> None:
        self._count = len(rings)
        seen = [(c, (i, *m)) for i, ring in enumerate(rings) for c, m in _sightings(ring)]
        self._columns = {}
        for setting, colours in SETTINGS.items():
            found = np.array([measures for c, measures in seen if c in colours], np.intp)
            columns = found.reshape(-1, 1 + len(THRESHOLDS)).T.copy()
            self._columns[setting] = dict(zip(["ring", *THRESHOLDS], columns, strict=True))

    def showing(self, sign: Sign) -> NDArray[np.bool_]:
        """Which of the rings show a sign."""
        columns = self._columns[sign.setting]
        met = [(columns[b.measure] >= b.number) == b.at_least for b in sign.bounds]
        shown = np.zeros(self._count, bool)
        shown[columns["ring"][np.logical_and.reduce(met)]] = True
        return shown
