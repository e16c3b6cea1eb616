"""How the built-in players decide. :func:`choose` is given the table and one hand, nothing more."""

import numpy as np

from checkedplay.coguire.players.outlook import (
    cash_premium,
    share_outlook,
    shares_to_keep,
    threatened,
    tile_outlook,
)
from checkedplay.coguire.players.scorer import (
    chain_score,
    entry,
    entry_score,
    group_size,
    hand_rise,
    idle,
    richest_rival,
    trade_score,
)
from checkedplay.coguire.players.weights import Weights
from checkedplay.coguire.rules.layout import CHAINS, NO_TILE
from checkedplay.coguire.rules.legal import (
    FOUNDS,
    LONE,
    affordable,
    kind,
    largest,
    may_end,
    most_trades,
    on_sale,
    playable,
)
from checkedplay.coguire.rules.money import net_worth
from checkedplay.coguire.rules.state import (
    ALL_CHAINS,
    BUY,
    BUY_LIMIT,
    COUNT,
    DISPOSE,
    HAND,
    LOWEST,
    MIXES,
    NEXT_DEFUNCT,
    NOTHING,
    PLACE,
    WITH,
    Move,
    Table,
    disposal,
    naming,
    purchase,
)
from checkedplay.experiment.rng import Rng, below, restart
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import scratch
from checkedplay.structs import Ints

WORST = -(1 << 60)
_MIX_COUNT = len(MIXES)

# _SET_BITS[mask] starts with the indices of the mask's set bits, upwards.
_SET_BITS = np.argsort(~np.arange(ALL_CHAINS + 1)[:, None] >> np.arange(CHAINS) & 1, kind="stable")


@jit(borrows=True)
def _pick(options: int, rng: Rng) -> int:
    """The index of one of a mask's set bits, uniformly."""
    return int(_SET_BITS[options, below(rng, COUNT[options])])


@jit(inline="always")
def _random_move(table: Table, hand: Ints, luck: int) -> Move:
    """A tile or chain uniformly; a number of shares uniformly, and then each share."""
    rng = scratch(1, np.uint64)
    restart(rng, luck, table.decisions, table.actor)
    if table.phase == DISPOSE:
        trade = below(rng, most_trades(table) + 1)
        sell = below(rng, table.shares[table.disposing, table.actor] - 2 * trade + 1)
        return disposal(sell, trade)
    if table.phase == BUY:
        mix, cash = NOTHING, table.cash[table.actor]
        for _ in range(below(rng, BUY_LIMIT + 1)):
            options = affordable(table, mix, cash)
            if options:
                chain = _pick(options, rng)
                mix, cash = WITH[mix, chain, 1], cash - table.price[chain]
        return purchase(mix, below(rng, 2) if may_end(table) else 0)
    if table.phase == PLACE:
        places = 0
        for place in range(HAND):
            places |= playable(table, hand[place]) << place
        return naming(hand[_pick(places, rng)])
    return naming(_pick(table.options, rng))


@jit
def _best_chain(table: Table, weights: Weights, tile: int, options: int) -> tuple[int, int]:
    """The best of a mask of chains to give a tile to, and its score."""
    best, top, tiles = 0, WORST, group_size(table, tile)
    for chain in range(CHAINS):
        if options >> chain & 1:
            score = chain_score(table, weights, tile, chain, tiles)
            if score > top:
                best, top = chain, score
    return best, top


@jit
def tile_score(table: Table, hand: Ints, weights: Weights, tile: int) -> int:
    """The score of a playable tile, given the best choice of chain to follow it."""
    effect = kind(table, tile)
    score = tile_outlook(table, hand, weights, tile) if weights.outlook else 0
    if effect == LONE:
        return score
    if effect == FOUNDS:
        options = ALL_CHAINS & ~table.active
    else:
        options = largest(table.sizes, table.touching[tile] & ALL_CHAINS)
    return score + _best_chain(table, weights, tile, options)[1]


@jit
def _best_tile(table: Table, hand: Ints, weights: Weights) -> int:
    best, top = NO_TILE, WORST
    for place in range(HAND):
        tile = hand[place]
        if playable(table, tile):
            score = tile_score(table, hand, weights, tile)
            if score > top or (score == top and tile < best):
                best, top = tile, score
    return best


@jit
def _budget(table: Table, hand: Ints, weights: Weights) -> int:
    """The cash that may be spent: all of it just after founding, and otherwise less a reserve."""
    reserve = 0 if table.founded else weights.reserve
    if weights.idle_reserve > reserve and idle(table, hand):
        reserve = weights.idle_reserve
    return int(max(0, table.cash[table.actor] - reserve))


@jit
def mix_scores(table: Table, hand: Ints, weights: Weights, every: bool) -> Ints:
    """The score of each row of MIXES, or WORST where it is beyond the player's budget.

    Unless ``every`` is set, a mix is also left at WORST if dropping shares loses nothing.
    """
    budget, rival = _budget(table, hand, weights), richest_rival(table)
    threats = threatened(table, hand) if weights.outlook else (0, 0)
    scores, costs = np.empty(len(MIXES), np.int64), scratch(_MIX_COUNT, np.int64)
    for mix in range(len(MIXES)):
        scores[mix] = WORST
    scores[NOTHING] = costs[NOTHING] = 0
    # A mix scores the sum of its chains, so add one chain at a time to the mixes found so far.
    found, known = scratch(_MIX_COUNT, np.int64), 1
    found[0] = NOTHING
    for chain in range(CHAINS):
        without, rise, top = known, hand_rise(table, hand, chain), 0
        for count in range(1, min(BUY_LIMIT, on_sale(table, chain, budget)) + 1):
            item = entry(table, chain, count, rise, rival)
            score = entry_score(weights, item)
            if weights.outlook:
                score += share_outlook(table, weights, chain, count, threats)
                score -= cash_premium(table, weights) * item.cost
            if score <= top and not every:
                continue
            top = score
            for earlier in range(without):
                base = found[earlier]
                mix = WITH[base, chain, count]
                if mix >= 0 and costs[base] + item.cost <= budget:
                    scores[mix], costs[mix] = scores[base] + score, costs[base] + item.cost
                    found[known] = mix
                    known += 1
    return scores


@jit
def _best_mix(table: Table, hand: Ints, weights: Weights) -> int:
    """The mix with the highest score, and the fewest shares among equals."""
    obliged = weights.founder != 0 and table.founded != 0
    scores = mix_scores(table, hand, weights, obliged)
    best, top = NOTHING, WORST
    for mix in range(len(MIXES)):
        if scores[mix] > top and not (obliged and MIXES[mix, LOWEST[table.founded]] == 0):
            best, top = mix, scores[mix]
    return best


@jit
def _favourite_mix(table: Table) -> int:
    """As many shares as possible of the chain held most, the dearest among equals."""
    favourite, top = 0, (-1, 0)
    for chain in range(CHAINS):
        liking = (table.shares[chain, table.actor], table.price[chain])
        if table.sizes[chain] > 0 and table.bank[chain] > 0 and liking > top:
            favourite, top = chain, liking
    count = min(BUY_LIMIT, on_sale(table, favourite, table.cash[table.actor]))
    return int(WITH[NOTHING, favourite, count])


@jit
def disposal_score(table: Table, weights: Weights, trade: int) -> int:
    """What trading for some survivor shares gains over selling, in cents."""
    score = 100 * trade_score(table, trade)
    if weights.outlook:
        score += share_outlook(table, weights, table.survivor, trade, (0, 0))
        forgone = 2 * trade * table.price[table.disposing]
        score -= (cash_premium(table, weights) + weights.selling) * forgone
    return score


@jit
def keeps_all(table: Table, weights: Weights) -> bool:
    """Whether it is early enough to keep every defunct share for the chain's next life."""
    return bool(0 < weights.keep_until <= table.in_bag)


@jit
def _best_disposal(table: Table, weights: Weights) -> Move:
    """Trade as far as that beats selling, and sell the rest, but for any that are kept."""
    if keeps_all(table, weights):
        return disposal(0, 0)
    held = table.shares[table.disposing, table.actor]
    spare = max(0, held - shares_to_keep(table, weights))
    best = top = 0
    for trade in range(1, most_trades(table) + 1):
        score = disposal_score(table, weights, trade)
        if score > top:
            best, top = trade, score
    return disposal(max(0, spare - 2 * best), best)


@jit(borrows=True)
def choose(table: Table, hand: Ints, weights: Weights, luck: int) -> Move:
    """The actor's move. ``luck`` seeds the random player and is ignored by the others."""
    if weights.random:
        return _random_move(table, hand, luck)
    if table.phase == PLACE:
        return naming(_best_tile(table, hand, weights))
    if table.phase == BUY:
        mix = _favourite_mix(table) if weights.favourite else _best_mix(table, hand, weights)
        end = may_end(table) and (
            net_worth(table, table.actor) >= net_worth(table, richest_rival(table))
        )
        return purchase(mix, int(end))
    if table.phase == DISPOSE:
        return _best_disposal(table, weights)
    if table.phase == NEXT_DEFUNCT:
        return naming(LOWEST[table.options])
    return naming(_best_chain(table, weights, table.tile, table.options)[0])
