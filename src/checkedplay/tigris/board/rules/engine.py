"""What a move does, from the deal to the last turn.

An action is settled in a fixed order: the placement, its point, conflicts, a monument, treasures.
Whenever that needs a decision, the state's `phase` and `mover` say which and whose.
"""

from checkedplay.experiment.rng import Rng, shuffle
from checkedplay.jit import jit
from checkedplay.tigris.board.rules.conflicts import at_war, attack, defend, open_conflict, rivals
from checkedplay.tigris.board.rules.kingdoms import (
    collector,
    occupied,
    realm,
    ruler,
    send_home,
    survey,
)
from checkedplay.tigris.board.rules.layout import (
    ACTIONS_PER_TURN,
    CATASTROPHES,
    FIRST_TEMPLES,
    HAND,
    LAST_TREASURES,
    MAX_PLAYERS,
    MONUMENTS,
    RED,
)
from checkedplay.tigris.board.rules.legal import completed, due_treasures, foundations
from checkedplay.tigris.board.rules.moves import (
    CATASTROPHE,
    COMMIT,
    LEADER,
    MONUMENT,
    SWAP,
    TILE,
    TREASURE,
    WAR,
    WITHDRAW,
    decode,
    swapped,
)
from checkedplay.tigris.board.rules.squares import (
    NOWHERE,
    around,
    block,
    flood,
    has,
    load,
    only,
    size,
    some,
    store,
)
from checkedplay.tigris.board.rules.state import (
    ACT,
    ATTACK,
    BUILD,
    BY_MONUMENT,
    BY_STAND_IN,
    BY_TILE,
    COLLECT,
    GAME_OVER,
    LEADERS,
    NOBODY,
    PICK_WAR,
    RUINS,
    SHOWING,
    TREASURES,
    TURN_OVER,
    TURNED,
    State,
    add,
    award,
    discard,
    hand_size,
    layer,
    remove,
)
from checkedplay.tigris.scoring import BAG, SPHERES

DEALING, THINKING = range(2)
"""Each game has one random stream for the bag and another for its players."""


@jit
def draw(state: State, seat: int, count: int) -> None:
    """Draw tiles. The game ends if the bag is short, but not if it is exactly emptied."""
    for _ in range(count):
        if state.bag_size == 0:
            state.phase = GAME_OVER
            return
        state.bag_size -= 1
        state.hands[seat, state.bag[state.bag_size]] += 1
        state.idle_turns = 0


@jit
def deal(state: State, players: int, rng: Rng) -> None:
    """Set up a game in a blank state. Seat 0 moves first."""
    state.players = players
    state.actions_left = ACTIONS_PER_TURN
    state.placed = state.joint = NOWHERE
    add(state, RED, FIRST_TEMPLES)
    add(state, TREASURES, FIRST_TEMPLES)
    for monument in range(len(MONUMENTS)):
        state.monuments[monument] = NOWHERE
    for colour in range(SPHERES):
        for seat in range(MAX_PLAYERS):
            state.leaders[seat, colour] = state.homes[seat, colour] = NOWHERE
        for _ in range(BAG[colour]):
            state.bag[state.bag_size] = colour
            state.bag_size += 1
    shuffle(rng, state.bag)
    for seat in range(players):
        state.catastrophes[seat] = CATASTROPHES
        draw(state, seat, HAND)


@jit
def place_tile(state: State, colour: int, square: int) -> None:
    """Place a tile. It scores if it touches one kingdom, and joins them if it touches two."""
    touched, last = 0, 0
    for kingdom in range(state.kingdom_count):
        if some(load(state.kingdoms, kingdom) & around(square)):
            touched, last = touched + 1, kingdom
    state.hands[state.active, colour] -= 1
    state.placed, state.placed_colour = square, colour
    add(state, colour, only(square))
    if touched > 1:
        state.joint = square
    elif touched == 1:
        grown = flood(load(state.kingdoms, last) | only(square), occupied(state))
        store(state.kingdoms, last, grown)
        seat = collector(state, last, colour)
        if seat != NOBODY:
            cause = BY_TILE if seat == ruler(state, last, colour) else BY_STAND_IN
            award(state, seat, cause, colour, 1)


@jit
def place_leader(state: State, colour: int, square: int) -> bool:
    """Place or move a leader, and say whether that starts a revolt."""
    seat = state.active
    send_home(state, seat, colour)
    state.leaders[seat, colour] = square
    add(state, LEADERS, only(square))
    survey(state)
    for other in range(state.players):
        if other != seat and state.homes[other, colour] == state.homes[seat, colour]:
            open_conflict(state, colour, seat, other)
            return True
    return False


@jit
def place_catastrophe(state: State, square: int) -> None:
    """Ruin a square for good, and any tile on it."""
    state.catastrophes[state.active] -= 1
    for colour in range(SPHERES):
        state.discards[colour] += has(layer(state, colour), square)
        remove(state, colour, only(square))
    add(state, RUINS, only(square))
    survey(state)


@jit
def swap(state: State, tiles: int) -> None:
    """Discard tiles and draw as many."""
    count = 0
    for colour in range(SPHERES):
        discard(state, state.active, colour, swapped(tiles, colour))
        count += swapped(tiles, colour)
    draw(state, state.active, count)


@jit
def build(state: State, monument: int, corner: int) -> None:
    """Turn four tiles over, and put a monument on them."""
    remove(state, state.placed_colour, block(corner))
    add(state, TURNED, block(corner))
    state.turned[state.placed_colour] += size(block(corner))
    state.monuments[monument] = corner
    for colour in MONUMENTS[monument]:
        add(state, SHOWING + colour, only(corner))
    survey(state)


@jit
def next_phase(state: State) -> int:
    """Find the next thing to decide after a placement, a conflict, a monument or a treasure."""
    state.mover = state.active
    if at_war(state):
        for colour in range(SPHERES):
            if rivals(state, colour)[1] != NOBODY:
                return PICK_WAR
        state.joint = NOWHERE
        survey(state)
    if state.placed != NOWHERE and some(completed(state)):
        for monument in range(len(MONUMENTS)):
            if some(foundations(state, monument)):
                return BUILD
    state.placed = NOWHERE
    for seat in range(state.players):
        if some(due_treasures(state, seat)):
            state.mover = seat
            return COLLECT
    return ACT if state.actions_left > 0 else TURN_OVER


@jit
def make(state: State, move: int) -> None:
    """Make a legal move, and stop at the next decision or just before the turn is closed."""
    kind, which, where = decode(move)
    if state.phase == ACT:
        state.actions_left -= 1
    elif state.phase == BUILD:
        state.placed = NOWHERE
    if kind == TILE:
        place_tile(state, which, where)
    elif kind == LEADER:
        if place_leader(state, which, where):
            return
    elif kind == WITHDRAW:
        send_home(state, state.active, which)
        survey(state)
    elif kind == CATASTROPHE:
        place_catastrophe(state, where)
    elif kind == SWAP:
        swap(state, where)
    elif kind == WAR:
        attacker, defender = rivals(state, which)
        open_conflict(state, which, attacker, defender)
        return
    elif kind == COMMIT:
        if state.phase == ATTACK:
            attack(state, where)
            return
        defend(state, where)
    elif kind == MONUMENT:
        build(state, which, where)
    elif kind == TREASURE:
        remove(state, TREASURES, only(where))
        state.treasures[state.mover] += 1
    elif state.phase == ACT:
        state.actions_left = 0
    if state.phase != GAME_OVER:
        state.phase = next_phase(state)


@jit
def income(state: State, seat: int, colour: int) -> int:
    """Count the monuments that pay a leader. The king stands in for nobody here."""
    return size(realm(state, seat, colour) & layer(state, SHOWING + colour))


@jit
def close_turn(state: State) -> None:
    """If the turn is over: pay for monuments, refill hands, and pass the turn or end the game."""
    if state.phase != TURN_OVER:
        return
    if some(layer(state, TURNED)):
        for colour in range(SPHERES):
            award(state, state.active, BY_MONUMENT, colour, income(state, state.active, colour))
    state.turn += 1
    state.idle_turns += 1
    for step in range(state.players):
        seat = (state.active + step) % state.players
        draw(state, seat, HAND - hand_size(state, seat))
    if state.phase == GAME_OVER or size(layer(state, TREASURES)) <= LAST_TREASURES:
        state.phase = GAME_OVER
        return
    state.active = state.mover = (state.active + 1) % state.players
    state.actions_left = ACTIONS_PER_TURN
    state.phase = ACT
