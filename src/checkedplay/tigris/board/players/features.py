"""What a learned player notices: a row of features for each colour, and a row of context.

The sheet of a seat uses the board and that seat's own tiles and points, and nothing else. Every
colour is described by the same counts and is named, so training alone decides what each is worth.
"""

from checkedplay.experiment.learning.network import EIGHTH, HALF, ONE, QUARTER, Sheet
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import write
from checkedplay.tigris.board.players.appraisal import outlet
from checkedplay.tigris.board.players.ground import Ground, completing, foothold, water_level
from checkedplay.tigris.board.rules.engine import income
from checkedplay.tigris.board.rules.kingdoms import occupied, realm
from checkedplay.tigris.board.rules.layout import BLUE, LAND, LAST_TREASURES, RED, RIVER, TRADER
from checkedplay.tigris.board.rules.squares import (
    EMPTY,
    Squares,
    around,
    beside,
    only,
    size,
    some,
)
from checkedplay.tigris.board.rules.state import (
    ACT,
    LEADERS,
    NOBODY,
    SHOWING,
    TREASURES,
    TURN_OVER,
    State,
    hand_size,
    layer,
)
from checkedplay.tigris.scoring import SPHERES

FAR = 5
"""Tiles. Whatever is this far away counts as out of reach."""
NO_CHANCE = -3
"""The lead in a revolt that cannot be started."""


@jit(forceinline=True)
def nearness(ground: Ground, edge: Squares, goal: Squares) -> int:
    """Give FAR less the tiles that would lead from a kingdom's edge to a goal, or zero."""
    if some(edge) and some(goal):
        path, goal = edge & ground.free, beside(goal)
        for tiles in range(1, FAR):
            if some(path & goal):
                return FAR - tiles
            path |= beside(path) & ground.free
    return 0


@jit
def sphere(state: State, seat: int, colour: int) -> int:
    """Count a seat's points in a colour, with those that its monuments are about to pay."""
    points: int = state.points[seat, colour]
    return points + income(state, seat, colour) if seat == state.active else points


@jit
def holding(state: State, seat: int, colour: int, hidden: bool) -> int:
    """Give the tiles of a colour in a hand, in quarters. A hidden hand is taken to be even."""
    return 6 if hidden else SPHERES * int(state.hands[seat, colour])


@jit(forceinline=True)
def estate(state: State, ground: Ground, seat: int, colour: int, held: int) -> tuple[int, ...]:
    """Describe where a seat scores a colour, and how firmly its leader sits."""
    leader, tiles = outlet(state, seat, colour), layer(state, colour)
    kingdom = realm(state, seat, colour)
    fields = EMPTY if leader == NOBODY else realm(state, seat, leader)
    sites = beside(fields) & ground.quiet & (RIVER if colour == BLUE else LAND)
    neighbours = around(state.leaders[seat, colour])
    temples = neighbours & layer(state, RED)
    own = EMPTY
    for other in range(SPHERES):
        own |= only(state.leaders[seat, other])
    exposure = foothold(ground, beside(kingdom)) - size(temples)
    paid, block = income(state, seat, colour), some(sites & completing(tiles))
    return (
        ONE * (leader == colour),
        ONE * (leader != colour and leader != NOBODY),
        HALF * size(temples),
        ONE * (size(temples) == 1),
        ONE * some(temples & layer(state, TREASURES)),
        HALF * size(neighbours & ground.quiet & LAND),
        HALF * exposure,
        HALF * paid * max(0, 2 + exposure),
        QUARTER * size(kingdom & tiles),
        EIGHTH * size(kingdom) // 2,
        HALF * size(kingdom & own),
        HALF * size(kingdom & (layer(state, LEADERS) - own)),
        ONE * paid,
        ONE * (paid > 0),
        QUARTER * min(4, size(sites)),
        EIGHTH * held * some(sites),
        ONE * block,
        ONE * (block and held > 0),
        ONE * some(beside(kingdom) & ground.quiet & completing(tiles) - sites),
        QUARTER * nearness(ground, beside(kingdom), layer(state, SHOWING + colour) - kingdom),
    )


@jit(forceinline=True)
def rivalry(state: State, ground: Ground, seat: int, colour: int, held: int) -> tuple[int, ...]:
    """Describe the nearest war in a colour, the easiest revolt, and the monuments to be had."""
    kingdom, tiles = realm(state, seat, colour), layer(state, colour)
    unclaimed = layer(state, SHOWING + colour) - kingdom
    rivals = near = enemy = prize = plunder = 0
    revolt = NO_CHANCE
    for rival in range(state.players):
        theirs = realm(state, rival, colour)
        if rival == seat or not some(theirs):
            continue
        rivals += 1
        unclaimed -= theirs
        support, paid = size(theirs & tiles), income(state, rival, colour)
        closeness = nearness(ground, beside(kingdom), theirs)
        if (closeness, support) > (near, enemy):
            near, enemy = closeness, support
        temples = foothold(ground, beside(theirs))
        lead = temples - size(around(state.leaders[rival, colour]) & layer(state, RED))
        if temples and (paid, lead) > (prize, revolt):
            prize, revolt, plunder = paid, lead, support
    lead = size(kingdom & tiles) - enemy
    force = max(-16, min(16, SPHERES * lead + held - 6))
    close = near >= FAR - 2
    return (
        ONE * rivals // (state.players - 1),
        QUARTER * near,
        ONE * (near == FAR - 1),
        ONE * close,
        QUARTER * enemy,
        EIGHTH * force * near // 4,
        EIGHTH * force * close,
        EIGHTH * max(0, force) * (1 + enemy) * close // 4,
        EIGHTH * max(0, -force) * (1 + enemy + lead) * close // 4,
        HALF * (revolt - NO_CHANCE),
        ONE * prize,
        QUARTER * plunder,
        ONE * size(unclaimed),
    )


@jit
def describe(state: State, ground: Ground, seat: int, hidden: bool, sheet: Sheet) -> None:
    """Fill in the sheet of a seat, between actions. Leave its hand out if that is `hidden`."""
    points = (
        sphere(state, seat, 0),
        sphere(state, seat, 1),
        sphere(state, seat, 2),
        sphere(state, seat, 3),
    )
    total, treasures = sum(points), state.treasures[seat]
    level = water_level(points, treasures)
    sheet.count = SPHERES
    for colour in range(SPHERES):
        row, held = sheet.items[colour], holding(state, seat, colour, hidden)
        above = 12 * points[colour] - level
        standing = (
            ONE * (colour == 0),
            ONE * (colour == 1),
            ONE * (colour == 2),
            ONE * (colour == 3),
            EIGHTH * min(above, 12 * 24) // 12,
            QUARTER * max(0, min(above, 12 * 6)) // 12,
            HALF * max(0, min(above, 12 * 2)) // 12,
            EIGHTH * max(-64, min(64, SPHERES * points[colour] - total)) // SPHERES,
            EIGHTH * held,
            QUARTER * min(held, SPHERES),
        )
        place = write(row, 0, standing)
        place = write(row, place, estate(state, ground, seat, colour, held))
        write(row, place, rivalry(state, ground, seat, colour, held))

    left, market = layer(state, TREASURES), realm(state, seat, TRADER)
    reach = nearness(ground, beside(market), left - market)
    catastrophes = -state.catastrophes[seat]
    for other in range(state.players):
        catastrophes += state.catastrophes[other]
    active = seat == state.active
    context = (
        ONE,
        EIGHTH * level // 24,
        EIGHTH * total // 8,
        QUARTER * treasures,
        ONE * min(state.turn, 100) // 32,
        ONE * max(0, min(state.turn, 70) - 40) // 16,
        ONE * size(occupied(state)) // 64,
        EIGHTH * size(left),
        ONE * (size(left) <= LAST_TREASURES),
        ONE * (size(left) == LAST_TREASURES + 1),
        ONE * (state.players > 2),
        ONE * (state.players > 3),
        EIGHTH * holding(state, seat, RED, hidden),
        QUARTER * (0 if hidden or not active else 6 - hand_size(state, seat)),
        HALF * state.catastrophes[seat],
        HALF * catastrophes // (state.players - 1),
        ONE * (active and state.phase == ACT),
        ONE * (active and state.phase == TURN_OVER),
        ONE * (seat == (state.active + 1) % state.players),
        ONE * (state.phase == ACT),
        ONE * some(market & left),
        QUARTER * reach,
        QUARTER * reach * some(market & left),
        ONE * (reach == FAR - 1 and some(market & left)),
    )
    write(sheet.context, 0, context)
