"""A small value network, in whole numbers, so that it plays alike on every processor.

A game describes what one seat can see on a *sheet*: a row of features x for each of some like
items, such as colours or chains, and one row of context c. The items share their weights:

    pool   = sum over the items of relu(x @ item + c @ context)
    top    = relu(pool @ pooled + c @ direct)
    value  = top @ out[0] + pool @ out[1] + c @ out[2]
"""

from collections.abc import Mapping
from typing import Annotated, Protocol

import numpy as np
from numpy.typing import ArrayLike

from checkedplay.jit import jit
from checkedplay.jit.intrinsics import affine
from checkedplay.structs import Ints, Records, record_type

MAX_ITEMS = 7
FEATURES = 48
WIDTH = 32

ONE = 256
"""A feature, or a value, of 1. Features learn best at about this size."""
HALF, QUARTER, EIGHTH = ONE // 2, ONE // 4, ONE // 8
WEIGHT_BITS = 10
"""The binary places of a weight."""


class Sheet(Protocol):
    """The features of one seat. Those that a game does not use stay at zero."""

    count: int  # of items
    items: Annotated[Ints, (MAX_ITEMS, FEATURES), np.int16]
    context: Annotated[Ints, (WIDTH,), np.int16]


class Network(Protocol):
    """The weights. The rows of each hidden layer lie in pairs, as ``affine`` takes them."""

    item: Annotated[Ints, (FEATURES // 2, WIDTH, 2), np.int16]
    context: Annotated[Ints, (WIDTH // 2, WIDTH, 2), np.int16]
    pooled: Annotated[Ints, (WIDTH // 2, WIDTH, 2), np.int16]
    direct: Annotated[Ints, (WIDTH // 2, WIDTH, 2), np.int16]
    out: Annotated[Ints, (3, WIDTH), np.int16]


class Sums(Protocol):
    """Room to evaluate a sheet in."""

    zero: Annotated[Ints, (WIDTH,), np.int32]
    shared: Annotated[Ints, (WIDTH,), np.int32]
    unit: Annotated[Ints, (WIDTH,), np.int32]
    pool: Annotated[Ints, (WIDTH,), np.int16]


SHEET, NETWORK, SUMS = record_type(Sheet), record_type(Network), record_type(Sums)
SHAPES = {
    "item": (FEATURES, WIDTH),
    **dict.fromkeys(("context", "pooled", "direct"), (WIDTH, WIDTH)),
    "out": (3, WIDTH),
}
"""The layers, as the formula has them."""
LARGEST = 2**15 - 1
"""The bound on a weight, and on a unit of the pool."""


def network_of(layers: Mapping[str, ArrayLike]) -> Records:
    """Lay out matrices of whole numbers as a one-element array of networks."""
    network = np.zeros(1, NETWORK)
    for name in SHAPES:
        rows = np.clip(layers[name], -LARGEST, LARGEST)
        network[name] = rows if name == "out" else np.stack([rows[::2], rows[1::2]], axis=-1)
    return network


def layers_of(network: Records) -> dict[str, Ints]:
    """Undo :func:`network_of`."""
    return {
        name: network[name][0].reshape(-1, WIDTH, 2 - (name == "out")).swapaxes(1, 2).reshape(shape)
        for name, shape in SHAPES.items()
    }


@jit
def evaluate(network: Network, sheet: Sheet, sums: Sums) -> int:
    """Give the value of a sheet, of which ONE is a result of 1."""
    affine(sums.shared, sums.zero, sheet.context, network.context)
    for unit in range(WIDTH):
        sums.pool[unit] = 0
    for item in range(sheet.count):
        affine(sums.unit, sums.shared, sheet.items[item], network.item)
        for unit in range(WIDTH):
            more = max(0, sums.unit[unit]) >> WEIGHT_BITS
            sums.pool[unit] = min(LARGEST, sums.pool[unit] + more)
    affine(sums.shared, sums.zero, sheet.context, network.direct)
    affine(sums.unit, sums.shared, sums.pool, network.pooled)
    value = 0
    for unit in range(WIDTH):
        value += (max(0, sums.unit[unit]) >> WEIGHT_BITS) * network.out[0, unit]
        value += sums.pool[unit] * network.out[1, unit] + sheet.context[unit] * network.out[2, unit]
    return value >> WEIGHT_BITS
