"""Sum up every number that the artists of a figure hold, whatever their types.

A picture shows a value only to the nearest pixel, so we also take each artist's attributes as they
are, before any layout can move them. They may run to millions of numbers, and a hash of those would
change with noise in the last digit. Instead each attribute is scaled to length one and projected on
two fixed, arbitrary directions. Noise moves the projections by no more than its own relative size;
a real change is all but sure to move them more.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colorizer import Colorizer
from matplotlib.colors import Colormap, Normalize
from matplotlib.figure import Figure, FigureBase
from matplotlib.legend import Legend
from matplotlib.path import Path
from numpy.typing import NDArray

_FLOOR = 1e-6  # values far smaller than this are noise around zero
_DEPTH = 4  # of containers within an attribute

Numbers = NDArray[np.float64]


def checksums(figure: Figure) -> dict[str, tuple[float, float]]:
    """Return two projections for each type of artist."""
    values: dict[tuple[str, str], list[Numbers]] = defaultdict(list)
    for artist in _artists(figure):
        for name, value in _attributes(artist).items():
            values[type(artist).__name__, name] += _numbers(value, _DEPTH)
    sums: dict[str, Numbers] = defaultdict(lambda: np.zeros(2))
    for (kind, name), pieces in sorted(values.items()):
        if pieces:
            sums[kind] += _project(np.concatenate(pieces), name)
    return {kind: tuple((np.round(pair, 8) + 0.0).tolist()) for kind, pair in sums.items()}


def _artists(parent: Artist) -> Iterator[Artist]:
    """Yield what was put in a figure, without the frames, ticks and titles that fonts place."""
    furniture: list[Any] = []
    if isinstance(parent, Axes):
        titles = [vars(parent)[name] for name in ("title", "_left_title", "_right_title")]
        axes = [getattr(parent, f"{name}axis", None) for name in "xyz"]
        furniture = [*titles, *axes, *parent.spines.values(), parent.patch]
    elif isinstance(parent, FigureBase):
        furniture = [*parent.texts]
    for child in parent.get_children():
        if not isinstance(child, Legend) and not any(child is each for each in furniture):
            yield child
            yield from _artists(child)


def _attributes(artist: Artist) -> dict[str, Any]:
    if isinstance(artist, Axes):  # the rest of what it holds is layout
        names = ("get_xlim", "get_ylim", "get_zlim")
        return {name: getattr(artist, name)() for name in names if hasattr(artist, name)}
    return vars(artist)


def _numbers(value: Any, depth: int) -> Iterator[Numbers]:
    if isinstance(value, np.ndarray | np.number | int | float):
        array: Any = np.ma.asarray(value)
        if array.dtype.kind in "biufmM":
            yield array.astype(float).filled(np.nan).ravel()
        elif array.dtype == object and array.ndim:
            yield from _numbers(array.ravel().tolist(), depth)
    elif isinstance(value, Path):
        yield np.asarray(value.vertices, dtype=float).ravel()
    elif isinstance(value, Colormap):
        yield np.ravel(value(np.arange(-1, value.N + 1)))
    elif isinstance(value, Colorizer):
        yield from _numbers([value.cmap, value.norm], depth)
    elif isinstance(value, Normalize):
        yield from _numbers(list(vars(value).values()), depth)
    elif isinstance(value, list | tuple) and depth:
        if all(type(item) in (int, float) for item in value):
            yield np.array(value, dtype=float)
        else:
            for item in value:
                yield from _numbers(item, depth - 1)


def _project(values: Numbers, name: str) -> Numbers:
    known = np.isfinite(values)
    finite = np.where(known, values, 0.0)
    largest = np.abs(finite).max(initial=0.0) + _FLOOR
    length = np.linalg.norm(finite / largest) + _FLOOR / largest
    scaled = np.append(np.where(known, finite / largest / length, 1.0), np.log(largest * length))
    words = np.random.PCG64(zlib.crc32(name.encode())).random_raw((2, len(scaled)))
    projections: Numbers = (words / 2.0**63 - 1) @ scaled
    return projections
