"""What the post's scorer leaves out, and our ``investor`` adds: time, replies and liquidity.

The post prices a bonus as if it were paid now. But rivals reply, a chain may not pay for many
turns, and early cash buys the next bonus. Each term here is a rough measure of one such effect,
in dollars, times a weight of ``Weights``.
"""

from checkedplay.coguire.players.liquidity import COMFORT
from checkedplay.coguire.players.scorer import top_rival
from checkedplay.coguire.players.weights import Weights
from checkedplay.coguire.rules.layout import CHAINS, EMPTY, NEIGHBOURS, NO_TILE, TILES
from checkedplay.coguire.rules.legal import FOUNDS, GROWS, JOINS, LONE, kind, largest
from checkedplay.coguire.rules.money import PRICES, bonus
from checkedplay.coguire.rules.state import ALL_CHAINS, COUNT, HAND, LOWEST, Table
from checkedplay.jit import jit
from checkedplay.structs import Ints

HOPE_TILES = 6
SMALL = 4
FULL_BAG = 80
POINT = 1000
"""Cents for each point of a weight that multiplies no sum of money."""


@jit
def _losers(table: Table, tile: int) -> int:
    """The mask of the chains that a tile could make defunct."""
    chains = table.touching[tile] & ALL_CHAINS
    if not JOINS[table.safe, chains]:
        return 0
    winners = largest(table.sizes, chains)
    return int(chains & ~winners if COUNT[winners] == 1 else chains)


@jit
def threatened(table: Table, hand: Ints) -> tuple[int, int]:
    """The chains that some empty cell could make defunct, and those that our own tiles could."""
    by_anyone = by_us = 0
    for tile in range(TILES):
        if table.board[tile] == EMPTY and COUNT[table.touching[tile] & ALL_CHAINS] > 1:
            by_anyone |= _losers(table, tile)
    for place in range(HAND):
        if hand[place] != NO_TILE:
            by_us |= _losers(table, hand[place])
    return by_anyone, by_us


@jit
def cash_premium(table: Table, weights: Weights) -> int:
    """What a dollar is worth above its face, in per cent: more when early, and more when short."""
    short = max(0, COMFORT - table.cash[table.actor])
    return int((weights.early + weights.short * short // COMFORT) * table.in_bag // FULL_BAG)


@jit
def _jump_after(table: Table, chain: int, count: int, reply: int) -> int:
    """The bonus that some shares add if every rival then gains ``reply`` shares on us."""
    me, price, reply = table.actor, table.price[chain], min(reply, table.bank[chain] - count)
    return bonus(table, chain, me, price, count - reply) - bonus(table, chain, me, price, -reply)


@jit
def share_outlook(
    table: Table, weights: Weights, chain: int, count: int, threats: tuple[int, int]
) -> int:
    """What gaining some shares of a chain is worth beyond the post's ledger, in cents."""
    size, price = table.sizes[chain], table.price[chain]
    now = _jump_after(table, chain, count, 0)
    near = _jump_after(table, chain, count, 2)
    score = weights.cushion * near
    score += weights.fortress * _jump_after(table, chain, count, 5)
    score += weights.chase * _jump_after(table, chain, count, -3)
    by_anyone, by_us = threats
    timing = weights.exposed * (by_anyone >> chain & 1) + weights.doomed * (by_us >> chain & 1)
    if size <= SMALL:
        timing += weights.small
    if table.safe >> chain & 1:
        timing -= weights.frozen * table.in_bag // FULL_BAG
    score += timing * (now + near) // 2
    rise = PRICES[chain, min(TILES, size + HOPE_TILES)] - price
    return int(score + count * (weights.hope * rise + weights.stock * POINT))


@jit
def tile_outlook(table: Table, hand: Ints, weights: Weights, tile: int) -> int:
    """What a tile is worth beyond the post's score, in cents."""
    effect, score = kind(table, tile), 0
    if effect == FOUNDS:
        return int(weights.founding * POINT)
    if effect == LONE:
        for side in range(4):
            for place in range(HAND):
                score += hand[place] != NO_TILE and hand[place] == NEIGHBOURS[tile, side]
        return int(weights.pairing * POINT * min(1, score))
    if effect == GROWS:
        chain = LOWEST[table.touching[tile] & ALL_CHAINS]
        if table.safe >> chain & 1:
            return int(weights.waiting * POINT)
        leading = table.shares[chain, table.actor] >= top_rival(table, chain)[1]
        return int((weights.nursing if leading else weights.fattening) * POINT)
    losers = _losers(table, tile)
    for chain in range(CHAINS):
        if losers >> chain & 1:
            price = table.price[chain]
            for seat in range(table.players):
                paid = bonus(table, chain, seat, price, 0)
                paid += price * table.shares[chain, seat]
                if seat == table.actor:
                    score += cash_premium(table, weights) * paid
                else:
                    score -= weights.starving * paid * table.in_bag // FULL_BAG
    return int(score)


@jit
def shares_to_keep(table: Table, weights: Weights) -> int:
    """How many defunct shares to hold back for the chain's next life."""
    tenths = weights.keeping * table.in_bag * PRICES[table.disposing, 2]
    return int(max(0, tenths // (10 * FULL_BAG * table.price[table.disposing])))
