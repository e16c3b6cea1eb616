"""The actions worth trying out: a few dozen of the several hundred that are legal.

Most squares do the same job as many others, so the list takes one square, at random, for each job.
"""

from checkedplay.experiment.rng import Rng
from checkedplay.jit import jit
from checkedplay.structs import Ints
from checkedplay.tigris.board.players.ground import (
    IDLE_ROUNDS,
    any_of,
    best_guarded,
    completing,
    prefer,
)
from checkedplay.tigris.board.rules.kingdoms import borders, collector, occupied, realm
from checkedplay.tigris.board.rules.layout import RED, RIVER, TRADER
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
    batch_of,
    move_of,
)
from checkedplay.tigris.board.rules.squares import (
    EMPTY,
    Squares,
    around,
    beside,
    load,
    only,
    size,
    some,
)
from checkedplay.tigris.board.rules.state import LEADERS, TREASURES, TURNED, State, layer
from checkedplay.tigris.scoring import SPHERES


@jit
def towards(sites: Squares, goal: Squares) -> Squares:
    """Narrow a set of sites to those nearest a goal. With no goal, none is left."""
    while some(goal) and some(sites) and not some(sites & goal):
        goal |= beside(goal)
    return sites & goal


@jit
def tile_choices(state: State, colour: int, rng: Rng) -> Squares:
    """Choose squares that score, guard a leader, head for a treasure or join two kingdoms."""
    seat, tiles = state.active, layer(state, colour)
    sites = tile_sites(state, colour)
    inhabited, contested, _ = borders(state)
    own = chosen = EMPTY
    for leader in range(SPHERES):
        own |= only(state.leaders[seat, leader])
    for kingdom in range(state.kingdom_count):
        land = load(state.kingdoms, kingdom)
        edge = sites & beside(land)
        for other in range(kingdom):
            chosen |= any_of(edge & beside(load(state.kingdoms, other)), rng)
        edge -= contested
        if collector(state, kingdom, colour) == seat:
            chosen |= any_of(edge & completing(tiles), rng)
            chosen |= any_of(edge & beside(occupied(state) - inhabited - land), rng)
            chosen |= any_of(prefer(edge - completing(tiles), beside(tiles)), rng)
            chosen |= any_of(towards(edge, layer(state, LEADERS) - land), rng)
        if colour == RED:
            chosen |= any_of(edge & beside(own), rng)
        if state.homes[seat, TRADER] == kingdom:
            chosen |= any_of(towards(edge, layer(state, TREASURES) - land), rng)
    return chosen


@jit
def leader_choices(state: State, colour: int, rng: Rng) -> Squares:
    """Choose the safest square in each kingdom, and outside them by tiles, a monument or river."""
    sites = leader_sites(state, colour)
    chosen = EMPTY
    unclaimed = sites
    for kingdom in range(state.kingdom_count):
        edge = sites & beside(load(state.kingdoms, kingdom))
        chosen |= any_of(best_guarded(state, edge), rng)
        unclaimed -= edge
    chosen |= any_of(best_guarded(state, unclaimed), rng)
    chosen |= any_of(best_guarded(state, towards(unclaimed, layer(state, TURNED))), rng)
    if not some(realm(state, state.active, colour)):
        chosen |= any_of(unclaimed & beside(RIVER), rng)
    return chosen


@jit
def catastrophe_choices(state: State, rng: Rng) -> Squares:
    """Choose temples that rival leaders lean on, and tiles that lead to monuments."""
    sites = catastrophe_sites(state) & occupied(state)
    chosen = any_of(sites & beside(layer(state, TURNED)), rng)
    for rival in range(state.players):
        for colour in range(SPHERES):
            temples = around(state.leaders[rival, colour]) & layer(state, RED)
            if rival != state.active and size(temples) == 1:
                chosen |= temples & sites
    return chosen


@jit
def surplus(state: State) -> int:
    """Choose a swap: every tile but those of the lowest spheres, or failing that the whole hand."""
    seat = state.active
    floor = state.points[seat, RED]
    for colour in range(SPHERES):
        floor = min(floor, state.points[seat, colour])
    unwanted = everything = 0
    for colour in range(SPHERES):
        tiles = batch_of(colour, state.hands[seat, colour])
        everything += tiles
        if state.points[seat, colour] > floor:
            unwanted += tiles
    return unwanted if unwanted else everything


@jit
def shortlist(state: State, rng: Rng, moves: Ints) -> int:
    """List some legal actions, at least one, and return how many there are."""
    seat, count = state.active, 0
    if surplus(state):
        moves[count] = move_of(SWAP, 0, surplus(state))
        count += 1
    for colour in range(SPHERES):
        if state.hands[seat, colour] > 0:
            count = list_moves(moves, count, TILE, colour, tile_choices(state, colour, rng))
    if count > 0 and state.idle_turns >= IDLE_ROUNDS * state.players:
        return count
    for colour in range(SPHERES):
        count = list_moves(moves, count, LEADER, colour, leader_choices(state, colour, rng))
    if state.catastrophes[seat] > 0:
        count = list_moves(moves, count, CATASTROPHE, 0, catastrophe_choices(state, rng))
    moves[count] = move_of(PASS, 0, 0)
    return count + 1
