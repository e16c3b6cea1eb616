"""Which moves the rules allow."""

from checkedplay.jit import jit
from checkedplay.structs import Ints
from checkedplay.tigris.board.rules.conflicts import rivals, weapon
from checkedplay.tigris.board.rules.kingdoms import borders, realm, ruled, vacant
from checkedplay.tigris.board.rules.layout import BLUE, CORNERS, LAND, MONUMENTS, RED, RIVER, TRADER
from checkedplay.tigris.board.rules.moves import (
    CATASTROPHE,
    COMMIT,
    LEADER,
    MONUMENT,
    PASS,
    SWAP,
    TILE,
    TREASURE,
    WAR,
    WITHDRAW,
    decode,
    move_of,
    swapped,
)
from checkedplay.tigris.board.rules.squares import (
    EMPTY,
    NOWHERE,
    Squares,
    around,
    beside,
    blocks,
    flood,
    has,
    load,
    north,
    nth,
    only,
    size,
    some,
    west,
)
from checkedplay.tigris.board.rules.state import (
    ATTACK,
    BUILD,
    COLLECT,
    DEFEND,
    LEADERS,
    NOBODY,
    PICK_WAR,
    TREASURES,
    State,
    layer,
)
from checkedplay.tigris.scoring import SPHERES

MAX_MOVES = 1024
"""Room enough for any list of moves that compiled code makes."""


@jit
def terrain(colour: int) -> Squares:
    """Find the squares that can bear a tile of one colour."""
    return RIVER if colour == BLUE else LAND


@jit
def by_temples(state: State) -> Squares:
    """Find the empty land beside a temple."""
    return vacant(state) & LAND & beside(layer(state, RED))


@jit
def tile_sites(state: State, colour: int) -> Squares:
    """Find where a tile may go: farms on river, others on land, and never by three kingdoms."""
    _, _, three = borders(state)
    return (vacant(state) & terrain(colour)) - three


@jit
def leader_sites(state: State, colour: int) -> Squares:
    """Find where the active player's leader may go: on land, by a temple and at most one kingdom.

    The leader is lifted first, which may split its kingdom or leave it without a leader.
    """
    lifted = only(state.leaders[state.active, colour])
    others = layer(state, LEADERS) - lifted
    one = two = EMPTY
    for kingdom in range(state.kingdom_count):
        ground = load(state.kingdoms, kingdom) - lifted
        whole = kingdom != state.homes[state.active, colour]
        while some(ground & others):
            piece = ground if whole else flood(only(nth(ground & others, 0)), ground)
            edge = beside(piece)
            two |= one & edge
            one |= edge
            ground -= piece
    return by_temples(state) - two


@jit
def catastrophe_sites(state: State) -> Squares:
    """Find where a catastrophe may go: on an empty square, or a face-up tile with no treasure."""
    squares = vacant(state)
    for colour in range(SPHERES):
        squares |= layer(state, colour)
    return squares - layer(state, TREASURES)


@jit(inline="always")
def plausible(state: State, action: int, empty: Squares, guarded: Squares) -> bool:
    """Make the quick tests of an action, given the `vacant` squares and those `by_temples`.

    It works out every kind's answer, which is faster than branching on a kind drawn at random.
    """
    kind, which, where = decode(action)
    seat = state.active
    short = False
    for colour in range(SPHERES):
        short |= swapped(where, colour) > state.hands[seat, colour]
    barred = (
        ((state.hands[seat, which] == 0) | (not has(empty & terrain(which), where))) << TILE
        | (not has(guarded, where)) << LEADER
        | (state.catastrophes[seat] == 0) << CATASTROPHE
        | short << SWAP
    )
    return not barred >> kind & 1


@jit
def confirmed(state: State, action: int) -> bool:
    """Make the remaining tests of a `plausible` action."""
    kind, colour, where = decode(action)
    # A square touches no more kingdoms than it has ruled neighbours, so most need no closer look.
    if kind == TILE:
        return size(around(where) & ruled(state)) < 3 or has(tile_sites(state, colour), where)
    if kind == LEADER:
        return size(around(where) & ruled(state)) < 2 or has(leader_sites(state, colour), where)
    if kind == WITHDRAW:
        return some(realm(state, state.active, colour))
    return kind != CATASTROPHE or has(catastrophe_sites(state), where)


@jit
def allowed(state: State, action: int) -> bool:
    """Say whether the active player may now take one of the `ACTIONS`."""
    return plausible(state, action, vacant(state), by_temples(state)) and confirmed(state, action)


@jit
def each_allowed(state: State, actions: Ints) -> list[bool]:
    """Say which of some actions are `allowed`."""
    return [allowed(state, action) for action in actions]


@jit
def shows(monument: int, colour: int) -> bool:
    """Say whether a colour is one of a monument's two."""
    return colour in MONUMENTS[monument]


@jit
def completed(state: State) -> Squares:
    """Find the corners of the blocks of one colour that the tile just placed completes."""
    pair = only(state.placed) | west(only(state.placed))
    return blocks(layer(state, state.placed_colour)) & (pair | north(pair))


@jit
def foundations(state: State, monument: int) -> Squares:
    """Find the corners of the blocks, just completed, on which this monument could be built."""
    free = state.monuments[monument] == NOWHERE
    return completed(state) if free and shows(monument, state.placed_colour) else EMPTY


@jit
def due_treasures(state: State, seat: int) -> Squares:
    """Find the treasures of which a player must now take one. Corner treasures go first."""
    found = realm(state, seat, TRADER) & layer(state, TREASURES)
    if size(found) <= 1:
        return EMPTY
    return found & CORNERS if some(found & CORNERS) else found


@jit
def list_moves(moves: Ints, count: int, kind: int, which: int, squares: Squares) -> int:
    """Add a move for each square to the first `count` moves, and return the new count."""
    for n in range(size(squares)):
        moves[count + n] = move_of(kind, which, nth(squares, n))
    return count + size(squares)


@jit
def answers(state: State, moves: Ints) -> int:
    """List the legal moves while an action is being settled, and return how many there are."""
    count = 0
    if state.phase == PICK_WAR:
        for colour in range(SPHERES):
            if rivals(state, colour)[1] != NOBODY:
                moves[count] = move_of(WAR, colour, 0)
                count += 1
    elif state.phase in (ATTACK, DEFEND):
        count = state.hands[state.mover, weapon(state)] + 1
        for tiles in range(count):
            moves[tiles] = move_of(COMMIT, 0, tiles)
    elif state.phase == BUILD:
        moves[0] = move_of(PASS, 0, 0)
        count = 1
        for monument in range(len(MONUMENTS)):
            count = list_moves(moves, count, MONUMENT, monument, foundations(state, monument))
    elif state.phase == COLLECT:
        count = list_moves(moves, count, TREASURE, 0, due_treasures(state, state.mover))
    return count
