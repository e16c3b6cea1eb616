"""Revolts and wars.

Both run alike: two leaders of one colour each have some support on the board, the attacker and
then the defender add tiles from hand, and the defender wins ties. A revolt is fought with temples
and pays one red point. A war is fought in the leaders' colour, and pays one point for the leader
and one for each tile that the loser forfeits.
"""

from checkedplay.jit import jit
from checkedplay.tigris.board.rules.kingdoms import realm, send_home, survey
from checkedplay.tigris.board.rules.layout import RED
from checkedplay.tigris.board.rules.squares import NOWHERE, Squares, around, beside, size, some
from checkedplay.tigris.board.rules.state import (
    ATTACK,
    BY_REVOLT,
    BY_WAR,
    DEFEND,
    LEADERS,
    NOBODY,
    TREASURES,
    State,
    award,
    discard,
    layer,
    remove,
)


@jit
def at_war(state: State) -> bool:
    """Say whether a joining tile is waiting: if so, any conflict is a war and not a revolt."""
    return state.joint != NOWHERE


@jit
def rivals(state: State, colour: int) -> tuple[int, int]:
    """Find the attacker and defender among leaders of one colour that the joining tile connects.

    The attacker is the first of them clockwise from the active player, who counts as first.
    The defender is NOBODY if this colour has no war to fight.
    """
    attacker = NOBODY
    neighbours = around(state.joint)
    for step in range(state.players):
        seat = (state.active + step) % state.players
        if some(realm(state, seat, colour) & neighbours):
            if attacker != NOBODY:
                return attacker, seat
            attacker = seat
    return attacker, NOBODY


@jit
def open_conflict(state: State, colour: int, attacker: int, defender: int) -> None:
    """Set two leaders against each other, and ask the attacker for tiles."""
    state.contested = colour
    state.attacker = state.mover = attacker
    state.defender = defender
    state.phase = ATTACK


@jit
def weapon(state: State) -> int:
    """Give the colour of the tiles that count in the open conflict."""
    return state.contested if at_war(state) else RED


@jit
def supporters(state: State, seat: int) -> Squares:
    """Find the tiles on the board that count for one side of the open conflict."""
    if at_war(state):
        return realm(state, seat, state.contested) & layer(state, state.contested)
    return around(state.leaders[seat, state.contested]) & layer(state, RED)


@jit
def lead(state: State) -> int:
    """Give the attacker's strength on the board less the defender's."""
    return size(supporters(state, state.attacker)) - size(supporters(state, state.defender))


@jit
def attack(state: State, tiles: int) -> None:
    """Add the attacker's tiles, and ask the defender."""
    discard(state, state.attacker, weapon(state), tiles)
    state.committed = tiles
    state.mover = state.defender
    state.phase = DEFEND


@jit
def defend(state: State, tiles: int) -> None:
    """Add the defender's tiles, and settle the conflict."""
    colour = weapon(state)
    discard(state, state.defender, colour, tiles)
    winner, loser = state.defender, state.attacker
    if lead(state) + state.committed > tiles:
        winner, loser = loser, winner
    forfeit = supporters(state, loser)
    send_home(state, loser, state.contested)
    state.spoils = 1
    if at_war(state):
        if colour == RED:  # The priest rule spares temples under treasures or beside other leaders.
            forfeit -= layer(state, TREASURES) | beside(layer(state, LEADERS))
        remove(state, colour, forfeit)
        state.discards[colour] += size(forfeit)
        state.spoils += size(forfeit)
    award(state, winner, BY_WAR if at_war(state) else BY_REVOLT, colour, state.spoils)
    survey(state)
