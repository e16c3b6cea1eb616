"""Every legal action, in groups that the rules treat much alike.

Two squares are in one group if they touch the same kingdoms, and both or neither is `notable`. The
tactician tries one action of each group, and then every action of the groups that did best. So no
legal action is ruled out beforehand, and no colour has a list of its own.
"""

from checkedplay.experiment.rng import Rng, below
from checkedplay.jit import jit
from checkedplay.structs import Ints
from checkedplay.tigris.board.players.ground import IDLE_ROUNDS, any_of, best_guarded, completing
from checkedplay.tigris.board.rules.kingdoms import occupied, ruled
from checkedplay.tigris.board.rules.layout import HAND, RED
from checkedplay.tigris.board.rules.legal import (
    catastrophe_sites,
    leader_sites,
    list_moves,
    tile_sites,
)
from checkedplay.tigris.board.rules.moves import (
    CATASTROPHE,
    LEADER,
    PASS,
    SWAP,
    TILE,
    WITHDRAW,
    batch_of,
    decode,
    move_of,
    swapped,
)
from checkedplay.tigris.board.rules.squares import (
    EMPTY,
    NOWHERE,
    Squares,
    beside,
    flood,
    has,
    load,
    nth,
    some,
)
from checkedplay.tigris.board.rules.state import LEADERS, State, layer
from checkedplay.tigris.scoring import SPHERES


@jit
def sites(state: State, kind: int, colour: int) -> Squares:
    """Find where the mover may put a tile, a leader or a catastrophe."""
    if kind == LEADER:
        return leader_sites(state, colour)
    if kind == TILE:
        return tile_sites(state, colour) if state.hands[state.active, colour] else EMPTY
    return catastrophe_sites(state) if state.catastrophes[state.active] else EMPTY


@jit
def notable(state: State, kind: int, colour: int) -> Squares:
    """Find where a piece completes a block, takes in stray tiles, or is a leader's temple."""
    stray, guards = occupied(state) - ruled(state), beside(layer(state, LEADERS))
    if kind == CATASTROPHE:
        return guards & layer(state, RED)
    if kind == LEADER:  # Every leader touches a temple, so it takes another tile to stand out.
        return beside(flood(stray - layer(state, RED), stray))
    return completing(layer(state, colour)) | beside(stray) | (guards if colour == RED else EMPTY)


@jit
def alike(state: State, kind: int, squares: Squares, marked: Squares, square: int) -> Squares:
    """Narrow some sites to the group of one of them, given those that are `notable`."""
    squares = squares & marked if has(marked, square) else squares - marked
    for kingdom in range(state.kingdom_count):
        land = load(state.kingdoms, kingdom)
        near = land if kind == CATASTROPHE else beside(land)
        squares = squares & near if has(near, square) else squares - near
    return squares


@jit
def list_swaps(state: State, large: bool, moves: Ints, count: int) -> int:
    """Add the swaps of more than half a hand, or else the others, and return the new count."""
    hand = state.hands[state.active]
    for red in range(hand[0] + 1):
        for blue in range(hand[1] + 1):
            for green in range(hand[2] + 1):
                for black in range(hand[3] + 1):
                    tiles = red + blue + green + black
                    if tiles and large == (2 * tiles > HAND):
                        where = red + batch_of(1, blue) + batch_of(2, green) + batch_of(3, black)
                        moves[count] = move_of(SWAP, 0, where)
                        count += 1
    return count


@jit(borrows=True)
def list_placings(state: State, kind: int, colour: int, rng: Rng, moves: Ints, count: int) -> int:
    """Add one placing of a piece from each group, and return the new count."""
    left, marked = sites(state, kind, colour), notable(state, kind, colour)
    while some(left):
        group = alike(state, kind, left, marked, nth(left, 0))
        left -= group
        chosen = any_of(best_guarded(state, group) if kind == LEADER else group, rng)
        count = list_moves(moves, count, kind, colour, chosen)
    return count


@jit(borrows=True)
def one_of_each(state: State, rng: Rng, moves: Ints) -> int:
    """List one action from each group, and return how many there are."""
    count = 0
    for large in range(2):
        end = list_swaps(state, large == 1, moves, count)
        if end > count:
            moves[count] = moves[count + below(rng, end - count)]
            count += 1
    for colour in range(SPHERES):
        count = list_placings(state, TILE, colour, rng, moves, count)
    if count > 0 and state.idle_turns >= IDLE_ROUNDS * state.players:
        return count
    for colour in range(SPHERES):
        count = list_placings(state, LEADER, colour, rng, moves, count)
        if state.leaders[state.active, colour] != NOWHERE:
            moves[count] = move_of(WITHDRAW, colour, 0)
            count += 1
    count = list_placings(state, CATASTROPHE, 0, rng, moves, count)
    moves[count] = move_of(PASS, 0, 0)
    return count + 1


@jit(borrows=True)
def group_of(state: State, move: int, moves: Ints) -> int:
    """List the whole group of an action, and return how many there are."""
    kind, colour, where = decode(move)
    if kind == SWAP:
        tiles = swapped(where, 0) + swapped(where, 1) + swapped(where, 2) + swapped(where, 3)
        return list_swaps(state, 2 * tiles > HAND, moves, 0)
    if kind in (WITHDRAW, PASS):
        moves[0] = move
        return 1
    group = alike(state, kind, sites(state, kind, colour), notable(state, kind, colour), where)
    return list_moves(moves, 0, kind, colour, group)
