"""Kingdoms: which squares hang together, and whose leaders stand in them.

A region is a connected group of tiles and leaders, and a kingdom is a region with a leader. While
wars are being fought the joining tile belongs to neither side, so it is left out, and each side of
a war is simply the kingdom of its leader.
"""

import numpy as np

from checkedplay.jit import jit
from checkedplay.jit.intrinsics import scratch
from checkedplay.tigris.board.rules.layout import KING, MAX_PLAYERS, RED
from checkedplay.tigris.board.rules.squares import (
    BOARD,
    EMPTY,
    NOWHERE,
    Squares,
    beside,
    flood,
    has,
    load,
    only,
    size,
    some,
    store,
)
from checkedplay.tigris.board.rules.state import LEADERS, NOBODY, RUINS, State, layer, remove
from checkedplay.tigris.scoring import SPHERES

_MOST_KINGDOMS = MAX_PLAYERS * SPHERES


@jit
def occupied(state: State) -> Squares:
    """Find the squares that carry a connection: tiles, face up or turned, and leaders."""
    squares = EMPTY
    for index in range(LEADERS + 1):
        squares |= layer(state, index)
    return squares


@jit
def vacant(state: State) -> Squares:
    """Find the empty squares."""
    return BOARD - occupied(state) - layer(state, RUINS)


@jit
def send_home(state: State, seat: int, colour: int) -> None:
    """Take a leader off the board, if it is on it. The kingdoms then need a `survey`."""
    remove(state, LEADERS, only(state.leaders[seat, colour]))
    state.leaders[seat, colour] = NOWHERE


@jit(inline="always")
def _region(square: int, ground: Squares, former: Squares) -> Squares:
    """Flood `ground` from a square, with a head start if a former kingdom still holds it.

    What is left of a kingdom still hangs together if at most one square of it touches what is lost.
    """
    kept, lost = former & ground, former - ground
    whole = has(kept, square) and (not some(lost) or size(beside(lost) & kept) <= 1)
    return flood(kept if whole else only(square), ground)


@jit(borrows=True)
def survey(state: State) -> None:
    """Send home each leader with no temple beside it, and then work out the kingdoms."""
    stranded = layer(state, LEADERS) - beside(layer(state, RED))
    ground = occupied(state) - stranded - only(state.joint)
    former = scratch((_MOST_KINGDOMS, 3), np.int64)
    for kingdom in range(_MOST_KINGDOMS):
        store(former, kingdom, load(state.kingdoms, kingdom))
    count, found = 0, EMPTY
    for seat in range(state.players):
        for colour in range(SPHERES):
            square, home = state.leaders[seat, colour], NOWHERE
            if has(found, square):
                home = count - 1
                while not has(load(state.kingdoms, home), square):
                    home -= 1
            elif has(ground, square):
                region = _region(square, ground, load(former, state.homes[seat, colour]))
                store(state.kingdoms, count, region)
                home, count, found = count, count + 1, found | region
            elif has(stranded, square):
                send_home(state, seat, colour)
            state.homes[seat, colour] = home
    state.kingdom_count = count


@jit
def realm(state: State, seat: int, colour: int) -> Squares:
    """Find the kingdom of a leader, which is empty if the leader is off the board."""
    home = state.homes[seat, colour]
    return EMPTY if home == NOWHERE else load(state.kingdoms, home)


@jit
def ruler(state: State, kingdom: int, colour: int) -> int:
    """Find who owns a kingdom's leader of one colour, or NOBODY."""
    for seat in range(state.players):
        if state.homes[seat, colour] == kingdom:
            return seat
    return NOBODY


@jit
def collector(state: State, kingdom: int, colour: int) -> int:
    """Find who scores a tile placed in a kingdom: its colour's leader, or else the king."""
    seat = ruler(state, kingdom, colour)
    return seat if seat != NOBODY else ruler(state, kingdom, KING)


@jit
def ruled(state: State) -> Squares:
    """Find the squares that belong to any kingdom."""
    squares = EMPTY
    for kingdom in range(state.kingdom_count):
        squares |= load(state.kingdoms, kingdom)
    return squares


@jit
def borders(state: State) -> tuple[Squares, Squares, Squares]:
    """Find the squares that touch at least one kingdom, at least two and at least three."""
    one = two = three = EMPTY
    for kingdom in range(state.kingdom_count):
        edge = beside(load(state.kingdoms, kingdom))
        three |= two & edge
        two |= one & edge
        one |= edge
    return one, two, three
