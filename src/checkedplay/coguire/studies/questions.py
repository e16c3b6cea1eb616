"""Two choices whose worth the book measures, and the positions in which they come up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.coguire.players.batch import Games, lead
from checkedplay.coguire.players.scorer import group_size
from checkedplay.coguire.rules.layout import CHAINS, NO_TILE
from checkedplay.coguire.rules.legal import GROWS, LONE, kind
from checkedplay.coguire.rules.money import PRICES
from checkedplay.coguire.rules.state import (
    ALL_CHAINS,
    BUY,
    HAND,
    LOWEST,
    MAX_PLAYERS,
    NOTHING,
    PLACE,
    WITH,
)
from checkedplay.jit import jit
from checkedplay.structs import Ints, Records

SMALL = 5
SIZES = ("2 to 5 tiles", "6 or more tiles")
PURSES = ("under $3,000", "$3,000 or more")
RICH = 3000
STANDINGS = ("behind", "level", "ahead")
TIE_THINNING = 8
GROWTH_THINNING = 4
"""Small chains in which we trail are so common that one position in this many is enough."""


class Choices(NamedTuple):
    """Some positions, the two moves to compare in each, and the group that each belongs to."""

    rows: Ints
    taken: Ints
    declined: Ints
    chain: Ints
    large: Ints
    """1 if the chain has more than SMALL tiles."""
    label: Ints


def _leads(tables: Records) -> Ints:
    """For each table and chain, the actor's shares less the largest other holding."""
    shares = tables["shares"].reshape(-1, MAX_PLAYERS)
    return lead(shares, tables["actor"].repeat(CHAINS)).reshape(-1, CHAINS)


def _sampled(games: Games, rows: Ints, thinning: int) -> NDArray[np.bool_]:
    sampled: NDArray[np.bool_] = (games.luck + games.tables["decisions"])[rows] % thinning == 0
    return sampled


def tie_choices(games: Games, rows: Ints) -> Choices:
    """Buy the one share that ties for a majority, or buy nothing."""
    tables = games.tables.take(rows)
    cash = tables["cash"][np.arange(len(rows)), tables["actor"]]
    buyable = (tables["sizes"] > 0) & (tables["bank"] > 0) & (tables["price"] <= cash[:, None])
    large = tables["sizes"] > SMALL
    sampled = _sampled(games, rows, TIE_THINNING)
    at, chain = np.nonzero(buyable & (_leads(tables) == -1) & (large | sampled[:, None]))
    group = large[at, chain].astype(int), (cash[at] >= RICH).astype(int)
    return Choices(rows[at], WITH[NOTHING, chain, 1], np.full(len(at), NOTHING), chain, *group)


@jit
def _price_rises(tables: Records, hands: Ints) -> Ints:
    """What each tile in hand adds to a price: 0 for a quiet one, -1 unless it is lone or grows."""
    rises = np.empty_like(hands)
    for game in range(len(tables)):
        table = tables[game]
        for place in range(HAND):
            tile = hands[game, place]
            rises[game, place] = 0 if tile != NO_TILE and kind(table, tile) == LONE else -1
            if tile != NO_TILE and kind(table, tile) == GROWS:
                chain = LOWEST[table.touching[tile] & ALL_CHAINS]
                size = table.sizes[chain] + group_size(table, tile)
                rises[game, place] = PRICES[chain, size] - table.price[chain]
    return rises


def growth_choices(games: Games, rows: Ints) -> Choices:
    """Lay the tile that raises a price most, or one that moves no price and avoids that chain."""
    tables, hands, at = games.tables.take(rows), games.hands()[rows], np.arange(len(rows))
    rises = _price_rises(tables, hands)
    touched = np.take_along_axis(tables["touching"], hands, axis=1) & ALL_CHAINS
    best = rises.argmax(axis=1)
    quiet = (rises == 0) & (touched != touched[at, best, None])
    chain = LOWEST[touched[at, best]]
    large, standing = tables["sizes"][at, chain] > SMALL, np.sign(_leads(tables)[at, chain])
    wanted = large | (standing >= 0) | _sampled(games, rows, GROWTH_THINNING)
    kept = (rises[at, best] > 0) & quiet.any(axis=1) & wanted
    moves = hands[at, best], hands[at, quiet.argmax(axis=1)]
    return Choices(
        *(column[kept] for column in (rows, *moves, chain, large.astype(int), standing + 1))
    )


class Question(NamedTuple):
    """Where a choice comes up, and the labels of its groups besides the size of the chain."""

    phase: int
    find: Callable[[Games, Ints], Choices]
    """Pick out the positions, among some games that are in that phase."""
    labels: Sequence[str]


TIE = Question(BUY, tie_choices, PURSES)
GROWTH = Question(PLACE, growth_choices, STANDINGS)
