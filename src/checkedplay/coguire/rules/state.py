"""The state of a game, as two NumPy records that compiled code changes in place.

A player is handed the table and one hand, never the deck. Sets of chains are bit masks.
"""

from itertools import combinations_with_replacement
from typing import Annotated, NamedTuple, Protocol

import numpy as np

from checkedplay.coguire.rules.layout import CHAINS, TILES
from checkedplay.jit import jit
from checkedplay.structs import Ints, record_type

MAX_PLAYERS = 6
HAND = 6
SHARES = 25
STARTING_CASH = 6000
BUY_LIMIT = 3
SAFE_SIZE = 11
END_SIZE = 41

# The decision that a table is waiting for.
PLACE, FOUND, SURVIVOR, NEXT_DEFUNCT, DISPOSE, BUY, OVER = range(7)
DECISIONS = ("place", "found", "survivor", "next_defunct", "dispose", "buy")

ALL_CHAINS = (1 << CHAINS) - 1
COUNT = np.array([mask.bit_count() for mask in range(ALL_CHAINS + 1)])
LOWEST = np.array([(mask & -mask).bit_length() - 1 for mask in range(ALL_CHAINS + 1)])


class Table(Protocol):
    """What everyone can see."""

    players: int
    exchanges: int  # dead tiles that may be exchanged in one turn
    split_unit: int  # a shared bonus is rounded up to a multiple of this
    phase: int
    turn: int  # the seat whose turn it is
    actor: int  # the seat that decides now; another holder during a disposal
    turns: int  # turns completed
    decisions: int  # decisions taken, not counting forced ones
    passes: int  # turns in a row without a playable tile
    in_bag: int
    used: int  # tiles placed or removed
    active: int  # mask of the chains on the board
    safe: int  # mask of the chains that cannot be taken over
    options: int  # mask of the chains that may be named now
    tile: int  # the last tile placed
    founded: int  # mask of the chain founded this turn, if any
    mergers: int  # mergers so far
    survivor: int
    defunct: int  # mask of the chains that still await disposal
    disposing: int
    sizes: Annotated[Ints, (CHAINS,), np.int64]
    size_at_merger: Annotated[Ints, (CHAINS,), np.int64]
    price: Annotated[Ints, (CHAINS,), np.int64]  # kept by a defunct chain during its merger
    bank: Annotated[Ints, (CHAINS,), np.int64]
    shares: Annotated[Ints, (CHAINS, MAX_PLAYERS), np.int64]
    cash: Annotated[Ints, (MAX_PLAYERS,), np.int64]
    held: Annotated[Ints, (MAX_PLAYERS,), np.int64]  # tiles in each hand
    board: Annotated[Ints, (TILES,), np.uint8]
    touching: Annotated[Ints, (TILES,), np.uint8]  # mask of the chains, or LOOSE, beside each


class Deck(Protocol):
    """What they cannot."""

    hands: Annotated[Ints, (MAX_PLAYERS, HAND), np.int64]  # NO_TILE in an empty place
    bag: Annotated[Ints, (TILES,), np.int64]  # drawn from index in_bag - 1 downwards


TABLE, DECK = record_type(Table), record_type(Deck)

# Every way to buy up to three shares, as a count for each chain; fewest shares first.
MIXES = np.array(
    [
        [mix.count(chain) for chain in range(CHAINS)]
        for shares in range(BUY_LIMIT + 1)
        for mix in combinations_with_replacement(range(CHAINS), shares)
    ]
)
MIX_NUMBERS = {tuple(mix): number for number, mix in enumerate(MIXES.tolist())}
NOTHING = 0

# WITH[mix, chain, count] is the mix with that many more shares of the chain, or -1 past the limit.
WITH = np.array(
    [
        [
            [
                MIX_NUMBERS.get((*mix[:c], mix[c] + n, *mix[c + 1 :]), -1)
                for n in range(BUY_LIMIT + 1)
            ]
            for c in range(CHAINS)
        ]
        for mix in MIXES.tolist()
    ]
)


class Move(NamedTuple):
    """A decision in the form that compiled code takes. The table's phase says how to read it."""

    choice: int = 0
    """A tile, a chain or a row of MIXES."""
    sell: int = 0
    trade: int = 0
    """Survivor shares received; each costs two defunct shares."""
    end: int = 0
    """1 to declare the end of the game with this purchase."""


MOVE = record_type(Move)


@jit
def naming(choice: int) -> Move:
    """The move that lays a tile or names a chain."""
    return Move(choice=choice, sell=0, trade=0, end=0)


@jit
def disposal(sell: int, trade: int) -> Move:
    """The move that sells and trades defunct shares."""
    return Move(choice=0, sell=sell, trade=trade, end=0)


@jit
def purchase(mix: int, end: int) -> Move:
    """The move that buys a row of MIXES, and perhaps ends the game."""
    return Move(choice=mix, sell=0, trade=0, end=end)
