"""A small value network, in whole numbers, so that it plays alike on every processor.

A game describes what one seat can see on a *sheet*: a row of features x for each of some like
items, such as colours or chains, and one row of context c. The items share their weights:

    pool   = sum over the items of relu(x @ item + c @ context)
    top    = relu(pool @ pooled + c @ direct)
    value  = top @ out[0] + pool @ out[1] + c @ out[2]
"""

from typing import Annotated, Protocol

import numpy as np

from checkedplay.jit import jit
from checkedplay.jit.intrinsics import affine
from checkedplay.structs import Ints, record_type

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
    """The weights."""

    item: Annotated[Ints, (FEATURES, WIDTH), np.int32]
    context: Annotated[Ints, (WIDTH, WIDTH), np.int32]
    pooled: Annotated[Ints, (WIDTH, WIDTH), np.int32]
    direct: Annotated[Ints, (WIDTH, WIDTH), np.int32]
    out: Annotated[Ints, (3, WIDTH), np.int32]


class Sums(Protocol):
    """Room to evaluate a sheet in."""

    zero: Annotated[Ints, (WIDTH,), np.int32]
    shared: Annotated[Ints, (WIDTH,), np.int32]
    unit: Annotated[Ints, (WIDTH,), np.int32]
    pool: Annotated[Ints, (WIDTH,), np.int32]


SHEET, NETWORK, SUMS = record_type(Sheet), record_type(Network), record_type(Sums)
SHAPES = {name: NETWORK[name].shape for name in NETWORK.names or ()}


@jit
def evaluate(network: Network, sheet: Sheet, sums: Sums) -> int:
    """Give the value of a sheet, of which ONE is a result of 1."""
    affine(sums.shared, sums.zero, sheet.context, network.context)
    for unit in range(WIDTH):
        sums.pool[unit] = 0
    for item in range(sheet.count):
        affine(sums.unit, sums.shared, sheet.items[item], network.item)
        for unit in range(WIDTH):
            sums.pool[unit] += max(0, sums.unit[unit]) >> WEIGHT_BITS
    affine(sums.shared, sums.zero, sheet.context, network.direct)
    affine(sums.unit, sums.shared, sums.pool, network.pooled)
    value = 0
    for unit in range(WIDTH):
        value += (max(0, sums.unit[unit]) >> WEIGHT_BITS) * network.out[0, unit]
        value += sums.pool[unit] * network.out[1, unit] + sheet.context[unit] * network.out[2, unit]
    return value >> WEIGHT_BITS
