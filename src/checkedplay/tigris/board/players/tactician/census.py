"""What each kingdom holds and how far it lies from the others, counted once for every seat."""

from typing import Annotated, Protocol

import numpy as np

from checkedplay.jit import jit
from checkedplay.structs import Ints, record_type
from checkedplay.tigris.board.players.ground import completing, foothold, ground_of
from checkedplay.tigris.board.rules.kingdoms import occupied, ruled
from checkedplay.tigris.board.rules.layout import LAND, MAX_PLAYERS, MONUMENTS
from checkedplay.tigris.board.rules.legal import terrain
from checkedplay.tigris.board.rules.squares import (
    NOWHERE,
    around,
    beside,
    flood,
    load,
    size,
    some,
    store,
)
from checkedplay.tigris.board.rules.state import NOBODY, SHOWING, TREASURES, State, layer
from checkedplay.tigris.scoring import SPHERES

KINGDOMS = MAX_PLAYERS * SPHERES
FAR = 4
"""Tiles. Whatever takes this many to reach is out of reach."""
_BY_COLOUR, _BY_KINGDOM = (KINGDOMS, SPHERES), (KINGDOMS,)


class Census(Protocol):
    """The fields of the record. A distance is in tiles still to be laid."""

    rulers: Annotated[Ints, _BY_COLOUR, np.int64]  # a seat, or NOBODY
    tiles: Annotated[Ints, _BY_COLOUR, np.int64]
    monuments: Annotated[Ints, _BY_COLOUR, np.int64]
    sites: Annotated[Ints, _BY_COLOUR, np.int64]  # where a tile would score
    blocks: Annotated[Ints, _BY_COLOUR, np.int64]  # whether one would raise a monument
    foothold: Annotated[Ints, _BY_KINGDOM, np.int64]  # the temples that a newcomer could have
    treasures: Annotated[Ints, _BY_KINGDOM, np.int64]
    to_treasure: Annotated[Ints, _BY_KINGDOM, np.int64]  # the distance to one in no kingdom
    to_monument: Annotated[Ints, _BY_COLOUR, np.int64]  # the same
    apart: Annotated[Ints, (KINGDOMS, KINGDOMS), np.int64]
    one_off: Annotated[Ints, (KINGDOMS, 3), np.int64]  # the squares that one tile can take
    two_off: Annotated[Ints, (KINGDOMS, 3), np.int64]  # and that two can
    temples: Annotated[Ints, (MAX_PLAYERS, SPHERES), np.int64]  # beside each leader
    room: Annotated[Ints, (MAX_PLAYERS, SPHERES), np.int64]  # for more temples
    unbuilt: Annotated[Ints, (SPHERES,), np.int64]  # the monuments left in each colour
    stray: Annotated[Ints, (SPHERES,), np.int64]  # and those in no kingdom


CENSUS = record_type(Census)


@jit
def take_census(state: State, census: Census) -> None:
    """Fill in the census of a position between actions."""
    ground, stray = ground_of(state), occupied(state) - ruled(state)
    for colour in range(SPHERES):
        census.unbuilt[colour] = 0
        census.stray[colour] = size(layer(state, SHOWING + colour) & stray)
    for monument, (one, other) in enumerate(MONUMENTS):
        census.unbuilt[one] += state.monuments[monument] == NOWHERE
        census.unbuilt[other] += state.monuments[monument] == NOWHERE
    ready = (
        completing(layer(state, 0)),
        completing(layer(state, 1)),
        completing(layer(state, 2)),
        completing(layer(state, 3)),
    )
    for kingdom in range(state.kingdom_count):
        land = load(state.kingdoms, kingdom)
        one_off = beside(land) & ground.free
        with_one = flood(one_off, stray)
        two_off = one_off | beside(with_one) & ground.free
        with_two = with_one | flood(two_off, stray - with_one)
        with_three = with_two | beside(beside(with_two) & ground.free)
        store(census.one_off, kingdom, one_off)
        store(census.two_off, kingdom, two_off)
        for other in range(kingdom):
            near, further = load(census.one_off, other), load(census.two_off, other)
            steps = some(one_off & near) + some(two_off & near) + some(two_off & further)
            census.apart[kingdom, other] = census.apart[other, kingdom] = FAR - steps
        goal = layer(state, TREASURES) & stray
        steps = some(with_one & goal) + some(with_two & goal) + some(with_three & goal)
        census.to_treasure[kingdom] = FAR - steps
        census.treasures[kingdom] = size(land & layer(state, TREASURES))
        census.foothold[kingdom] = foothold(ground, one_off)
        for colour in range(SPHERES):
            scoring = one_off & ground.quiet & terrain(colour)
            goal = layer(state, SHOWING + colour) & stray
            census.rulers[kingdom, colour] = NOBODY
            census.tiles[kingdom, colour] = size(land & layer(state, colour))
            census.monuments[kingdom, colour] = size(land & layer(state, SHOWING + colour))
            census.sites[kingdom, colour] = size(scoring)
            census.blocks[kingdom, colour] = census.unbuilt[colour] > 0 and some(
                scoring & ready[colour]
            )
            census.to_monument[kingdom, colour] = (
                FAR - 2 * some(with_one & goal) - some(with_two & goal)
            )
    for seat in range(state.players):
        for colour in range(SPHERES):
            neighbours = around(state.leaders[seat, colour])
            census.temples[seat, colour] = size(neighbours & layer(state, 0))
            census.room[seat, colour] = size(neighbours & ground.quiet & LAND)
            if state.homes[seat, colour] != NOWHERE:
                census.rulers[state.homes[seat, colour], colour] = seat
