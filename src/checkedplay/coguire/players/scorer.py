"""What a purchase, a tile or a disposal is worth to the player deciding it.

This is our reconstruction of the scorer in the post, whose code is not public. A purchase of n
shares of a chain is worth

    change in our bonus + n x (the price rise that our own tiles can cause)
    - cost - change in the bonus of the richest rival,

and a tile is worth

    rise in our shares - 0.75 x the largest rise for a rival + change in bonus edge
    + bonus edge in each defunct chain,

where the bonus edge is our bonus less the best rival's. Every term has a weight in per cent, so
scores are whole cents and no choice hangs on rounding.
"""

from typing import NamedTuple

import numpy as np

from checkedplay.coguire.players.liquidity import relief
from checkedplay.coguire.players.weights import Weights
from checkedplay.coguire.rules.layout import CHAINS, LOOSE, NEIGHBOURS, NO_TILE, TILES
from checkedplay.coguire.rules.money import PRICES, bonus, net_worth
from checkedplay.coguire.rules.state import ALL_CHAINS, COUNT, HAND, MAX_PLAYERS, Table
from checkedplay.jit import jit
from checkedplay.structs import Ints


class Entry(NamedTuple):
    """The ledger of buying some shares of one chain, in dollars."""

    bonus: int
    growth: int
    cost: int
    rival: int


@jit
def richest_rival(table: Table) -> int:
    """The other seat with the greatest net worth; the actor itself when it plays alone."""
    rival, most = table.actor, -1
    for offset in range(1, table.players):
        seat = (table.actor + offset) % table.players
        worth = net_worth(table, seat)
        if worth > most:
            rival, most = seat, worth
    return int(rival)


@jit
def growth_tiles(table: Table, hand: Ints, chain: int) -> int:
    """How many tiles in a hand touch this chain and no other."""
    count = 0
    for place in range(HAND):
        if hand[place] != NO_TILE:
            count += table.touching[hand[place]] & ALL_CHAINS == 1 << chain
    return count


@jit
def idle(table: Table, hand: Ints) -> bool:
    """Whether no tile in a hand grows a chain."""
    tiles = 0
    for chain in range(CHAINS):
        tiles += growth_tiles(table, hand, chain)
    return tiles == 0


@jit
def bonus_change(table: Table, chain: int, seat: int, extra: int) -> int:
    """The change in a seat's bonus if the actor gained some shares."""
    price = table.price[chain]
    return bonus(table, chain, seat, price, extra) - bonus(table, chain, seat, price, 0)


@jit
def hand_rise(table: Table, hand: Ints, chain: int) -> int:
    """The rise in a chain's price if each tile in a hand that grows it added one to its size."""
    size = table.sizes[chain] + growth_tiles(table, hand, chain)
    return int(PRICES[chain, size] - table.price[chain])


@jit
def entry(table: Table, chain: int, count: int, rise: int, rival: int) -> Entry:
    """Itemise the purchase of ``count`` shares of a chain, given its :func:`hand_rise`."""
    return Entry(
        bonus=bonus_change(table, chain, table.actor, count),
        growth=count * rise,
        cost=count * table.price[chain],
        rival=0 if rival == table.actor else bonus_change(table, chain, rival, count),
    )


@jit
def entry_score(weights: Weights, item: Entry) -> int:
    """Add up a ledger, in cents."""
    gains = weights.bonus * item.bonus + weights.growth * item.growth
    return int(gains - weights.cost * item.cost - weights.rival * item.rival)


@jit
def top_rival(table: Table, chain: int) -> tuple[int, int]:
    """The other seat that holds most of a chain, and how many shares: 0 if none holds any."""
    rival = most = 0
    for seat in range(MAX_PLAYERS):
        if seat != table.actor and table.shares[chain, seat] > most:
            rival, most = seat, table.shares[chain, seat]
    return rival, most


@jit
def _edge(table: Table, chain: int, price: int, extra: int) -> int:
    """The actor's bonus, with some extra shares, less the best rival's."""
    rival, most = top_rival(table, chain)
    best = bonus(table, chain, rival, price, extra) if most else 0
    return bonus(table, chain, table.actor, price, extra) - best


@jit
def group_size(table: Table, tile: int) -> int:
    """One for a tile, and one for each loose tile that it would bring with it."""
    if not table.touching[tile] >> LOOSE:
        return 1
    group = np.empty(TILES, np.int64)
    group[0] = tile
    done, reached = 0, 1
    while done < reached:
        for side in range(4):
            cell = NEIGHBOURS[group[done], side]
            new = cell != NO_TILE and table.board[cell] == LOOSE
            for earlier in range(reached):
                new &= group[earlier] != cell
            if new:
                group[reached] = cell
                reached += 1
        done += 1
    return reached


@jit
def chain_score(table: Table, weights: Weights, tile: int, chain: int, tiles: int) -> int:
    """The score of a tile that founds or grows ``chain``, or merges its neighbours into it.

    ``tiles`` is the tile's :func:`group_size`. A founding is growth from a price of nothing.
    """
    score = 100 * weights.merging if COUNT[table.touching[tile] & ALL_CHAINS] > 1 else 0
    if weights.relief:
        ours, theirs = relief(table, tile, chain, weights.relief_blind)
        score += (
            weights.relief * (weights.relief_ours * ours - weights.relief_theirs * theirs) // 100
        )
    for other in range(CHAINS):
        if other != chain and table.touching[tile] >> other & 1:
            tiles += table.sizes[other]
            score += weights.defunct * _edge(table, other, table.price[other], 0)
    old, new = table.price[chain], PRICES[chain, table.sizes[chain] + tiles]
    if new == old:
        return score
    free = min(1, table.bank[chain]) if old == 0 else 0
    score += weights.own_rise * (table.shares[chain, table.actor] + free) * (new - old)
    score -= weights.rival_rise * top_rival(table, chain)[1] * (new - old)
    edge = _edge(table, chain, new, free) - (_edge(table, chain, old, 0) if old else 0)
    return int(score + weights.edge * edge)


@jit
def trade_score(table: Table, trade: int) -> int:
    """Dollars gained by trading for this many survivor shares instead of selling."""
    premium = table.price[table.survivor] - 2 * table.price[table.disposing]
    return int(bonus_change(table, table.survivor, table.actor, trade) + trade * premium)
