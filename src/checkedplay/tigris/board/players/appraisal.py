"""What a position is worth to a player.

A player adds to each sphere the points that it expects from its leaders, monuments and hand,
pours its treasures in, and takes a weighted sum of the four criteria. With weights that fall from
the floor upwards, a point for a floor of multiplicity w is worth the weight of criterion w: the
player knows w. With all the weight on the first criterion, it scores by `min()`.
"""

from collections.abc import Callable
from typing import Any

from checkedplay.jit import jit
from checkedplay.structs import Ints
from checkedplay.tigris.board.players.settings import POINT, Weights
from checkedplay.tigris.board.rules.engine import income
from checkedplay.tigris.board.rules.kingdoms import realm, ruler, vacant
from checkedplay.tigris.board.rules.layout import BLUE, KING, RED, RIVER, TRADER
from checkedplay.tigris.board.rules.squares import NOWHERE, around, beside, size, some
from checkedplay.tigris.board.rules.state import NOBODY, TREASURES, State, layer
from checkedplay.tigris.scoring import SPHERES, pour

PERCENT = 100
HORIZON = 8  # the most turns of its own that a player counts on
USUAL_TURNS = 56  # the length of a game, for a player who may not count the bag
ENOUGH_TEMPLES = 3
ENOUGH_SUPPORT = 6
TREASURE_REACH = 4
HOLD = (0, 60, 85, 100)  # the percentage of its prospects that a leader keeps, by its temples

pour_treasures: Callable[[Any, int], None] = jit(pour, inline="always")


@jit
def turns_to_come(state: State) -> int:
    """Guess how many more turns each player has, up to the horizon."""
    return max(2, min(HORIZON, (USUAL_TURNS - state.turn) // state.players))


@jit
def temples(state: State, seat: int, colour: int) -> int:
    """Count the temples beside a leader, up to as many as are worth having."""
    count = size(around(state.leaders[seat, colour]) & layer(state, RED))
    return min(count, ENOUGH_TEMPLES)


@jit
def outlet(state: State, seat: int, colour: int) -> int:
    """Find which of a player's leaders collects a colour: its own, the king, or NOBODY."""
    if state.homes[seat, colour] != NOWHERE:
        return colour
    capital = state.homes[seat, KING]
    return KING if capital != NOWHERE and ruler(state, capital, colour) == NOBODY else NOBODY


@jit
def prospects(state: State, seat: int, colour: int, player: Weights) -> int:
    """Estimate the points that a player's place on the board will bring in one colour."""
    leader = outlet(state, seat, colour)
    if leader == NOBODY:
        return 0
    kingdom = realm(state, seat, leader)
    worth = player.stand_in
    if leader == colour:
        worth = player.leader + player.monument * income(state, seat, colour)
        worth += player.support * min(ENOUGH_SUPPORT, size(kingdom & layer(state, colour)))
    if colour == BLUE and not some(beside(kingdom) & RIVER & vacant(state)):
        worth -= player.river
    return worth * HOLD[temples(state, seat, leader)] // PERCENT


@jit
def standing(state: State, seat: int, player: Weights) -> int:
    """Value what helps in every colour: temples, catastrophes, and a treasure within reach."""
    worth = player.catastrophe * state.catastrophes[seat]
    for colour in range(SPHERES):
        worth += player.temple * temples(state, seat, colour)
    reach = realm(state, seat, TRADER)
    if some(reach & layer(state, TREASURES)):
        others = layer(state, TREASURES) - reach
        reach = beside(reach)
        for tiles_needed in range(1, TREASURE_REACH + 1):
            reach |= beside(reach)
            if some(reach & others):
                worth += player.treasure * (TREASURE_REACH + 1 - tiles_needed) // TREASURE_REACH
                break
    total: int = worth
    return total


@jit
def weigh(spheres: Ints, player: Weights) -> int:
    """Sort four spheres upwards, and take the player's weighted sum of them."""
    low, high = min(spheres[0], spheres[1]), max(spheres[0], spheres[1])
    other_low, other_high = min(spheres[2], spheres[3]), max(spheres[2], spheres[3])
    inner_low, inner_high = max(low, other_low), min(high, other_high)
    total: int = (
        player.first * min(low, other_low)
        + player.second * min(inner_low, inner_high)
        + player.third * max(inner_low, inner_high)
        + player.fourth * max(high, other_high)
    )
    return total


@jit
def appraise(state: State, seat: int, player: Weights) -> int:
    """Value a spare copy of a position for one seat, whose points are overwritten on the way.

    A view shows no rival's points, so a rival counts only by its prospects and by what it has
    gained since, in any colour.
    """
    future, spheres = turns_to_come(state), state.points[seat]
    for colour in range(SPHERES):
        held = player.spare_tile if outlet(state, seat, colour) == NOBODY else player.tile
        spheres[colour] = (
            POINT * (spheres[colour] + income(state, seat, colour))
            + prospects(state, seat, colour, player) * future // HORIZON
            + held * state.hands[seat, colour]
        )
    pour_treasures(spheres, POINT * state.treasures[seat])
    own = standing(state, seat, player) * future // HORIZON
    own += player.red_tile * state.hands[seat, RED]
    theirs = 0
    for rival in range(state.players):
        if rival != seat:
            theirs += (
                SPHERES * standing(state, rival, player) * future // HORIZON
                + SPHERES * POINT * state.treasures[rival] // 2
            )
            for colour in range(SPHERES):
                theirs += POINT * state.points[rival, colour]
                theirs += prospects(state, rival, colour, player) * future // HORIZON
    loss = player.rivalry * theirs // (SPHERES * (state.players - 1))
    value: int = weigh(spheres, player) + PERCENT * own - loss
    return value
