"""The whole state of a game, as one NumPy record.

Compiled functions take the record by reference, and looking ahead starts with one flat copy.
"""

from typing import Annotated, Protocol

import numpy as np

from checkedplay.jit import jit
from checkedplay.structs import Ints, Records, record_type
from checkedplay.tigris.board.rules.layout import MAX_PLAYERS, MONUMENTS
from checkedplay.tigris.board.rules.squares import Squares, load, store
from checkedplay.tigris.scoring import BAG, SPHERES

NOBODY = -1

# Layers of the board. The first four are the face-up tiles of each colour, and layer
# SHOWING + colour has the top left corner of each monument that shows that colour.
TURNED, LEADERS, TREASURES, RUINS, SHOWING = range(SPHERES, SPHERES + 5)

# Phases: what the player to move has to decide. TURN_OVER lasts only until the turn is closed.
ACT, PICK_WAR, ATTACK, DEFEND, BUILD, COLLECT, TURN_OVER, GAME_OVER = range(8)
PHASES = ("act", "pick war", "attack", "defend", "build", "collect", "turn over", "game over")

# The causes of a point.
BY_TILE, BY_STAND_IN, BY_REVOLT, BY_WAR, BY_MONUMENT = range(5)
CAUSES = ("tile", "stand-in", "revolt", "war", "monument")


class State(Protocol):
    """The fields of the record. Each array is annotated with its shape and element type."""

    players: int
    turn: int  # turns completed
    idle_turns: int  # turns begun since a tile was last drawn
    active: int  # whose turn it is
    mover: int  # who decides now: a defender, say, in another player's turn
    phase: int
    actions_left: int

    layers: Annotated[Ints, (SHOWING + SPHERES, 3), np.int64]
    leaders: Annotated[Ints, (MAX_PLAYERS, SPHERES), np.int64]  # a square, or NOWHERE
    monuments: Annotated[Ints, (len(MONUMENTS),), np.int64]  # a top left corner, or NOWHERE
    catastrophes: Annotated[Ints, (MAX_PLAYERS,), np.int64]  # still to be played
    turned: Annotated[Ints, (SPHERES,), np.int16]  # tiles of each colour under monuments

    # What `survey` works out from the board.
    kingdom_count: int
    kingdoms: Annotated[Ints, (MAX_PLAYERS * SPHERES, 3), np.int64]
    homes: Annotated[Ints, (MAX_PLAYERS, SPHERES), np.int64]  # each leader's kingdom, or NOWHERE

    # The action being settled.
    placed: int  # the square of its tile, until the monument is built or declined
    placed_colour: int
    joint: int  # the square of the joining tile, until the wars are over
    contested: int  # the colour of the two leaders in conflict
    attacker: int
    defender: int
    committed: int  # the tiles that the attacker added
    spoils: int  # the points paid by the last conflict

    # Secrets.
    hands: Annotated[Ints, (MAX_PLAYERS, SPHERES), np.int64]
    face_down: Annotated[Ints, (MAX_PLAYERS,), np.int16]  # held, but of unknown colour
    points: Annotated[Ints, (MAX_PLAYERS, SPHERES), np.int64]
    treasures: Annotated[Ints, (MAX_PLAYERS,), np.int64]
    ledger: Annotated[Ints, (MAX_PLAYERS, len(CAUSES), SPHERES), np.int16]
    discards: Annotated[Ints, (SPHERES,), np.int16]
    bag_size: int
    bag: Annotated[Ints, (sum(BAG),), np.int8]  # drawn from the end


STATE = record_type(State)


def blank_states(count: int) -> Records:
    """Allocate zeroed states. Compiled code allocates nothing, so its callers do."""
    return np.zeros(count, STATE)


@jit
def layer(state: State, index: int) -> Squares:
    """Read one layer of the board."""
    return load(state.layers, index)


@jit
def add(state: State, index: int, squares: Squares) -> None:
    """Put squares in one layer of the board."""
    store(state.layers, index, layer(state, index) | squares)


@jit
def remove(state: State, index: int, squares: Squares) -> None:
    """Take squares out of one layer of the board."""
    store(state.layers, index, layer(state, index) - squares)


@jit
def hand_size(state: State, seat: int) -> int:
    """Count the tiles that a player holds, known or not."""
    total = int(state.face_down[seat])
    for colour in range(SPHERES):
        total += state.hands[seat, colour]
    return total


@jit
def award(state: State, seat: int, cause: int, colour: int, points: int) -> None:
    """Give a player points, and log their colour and cause."""
    state.points[seat, colour] += points
    state.ledger[seat, cause, colour] += points


@jit
def discard(state: State, seat: int, colour: int, count: int) -> None:
    """Take tiles out of a player's hand, and out of the game."""
    state.hands[seat, colour] -= count
    state.discards[colour] += count
