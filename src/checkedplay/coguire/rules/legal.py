"""What a tile would do, and which moves the rules allow."""

import numpy as np

from checkedplay.coguire.rules.layout import CHAINS, LOOSE, NO_TILE
from checkedplay.coguire.rules.state import (
    ALL_CHAINS,
    BUY,
    COUNT,
    DISPOSE,
    END_SIZE,
    HAND,
    MIXES,
    PLACE,
    Move,
    Table,
)
from checkedplay.jit import jit
from checkedplay.structs import Ints

# What a tile would do. The kinds before BLOCKED are playable.
LONE, FOUNDS, GROWS, MERGES, BLOCKED, DEAD = range(6)
KINDS = ("lone", "founds", "grows", "merges", "blocked", "dead")

# JOINS[safe, chains]: whether a tile between these chains merges them. Both are masks.
_MASKS = np.arange(ALL_CHAINS + 1)
JOINS = (COUNT > 1) & (COUNT[_MASKS[:, None] & _MASKS] < 2)

# _EFFECTS[touching]: what a tile would do beside these neighbours, if it may be played.
_EFFECTS = np.select([np.tile(COUNT, 2) > 1, np.tile(COUNT, 2) == 1], [MERGES, GROWS], LONE)
_EFFECTS[1 << LOOSE] = FOUNDS

REASONS = (
    "",
    "the tile is not in the player's hand",
    "the tile would found an eighth chain",
    "the tile would join two safe chains",
    "that chain is not one of the options",
    "a number of shares cannot be negative",
    "sell + 2 x trade is more than the player holds",
    "the bank has too few shares",
    "only chains on the board can be bought",
    "the player cannot afford it",
)
(
    LEGAL,
    NOT_IN_HAND,
    EIGHTH_CHAIN,
    SAFE_CHAINS,
    NOT_AN_OPTION,
    NEGATIVE,
    OVER_HOLDING,
    BANK_SHORT,
    INACTIVE,
    TOO_DEAR,
) = range(len(REASONS))


@jit
def kind(table: Table, tile: int) -> int:
    """Classify a tile by its neighbours."""
    effect, chains = int(_EFFECTS[table.touching[tile]]), table.touching[tile] & ALL_CHAINS
    # `&` does not branch as `and` does, and a processor cannot guess these branches.
    dead = (effect == MERGES) & (not JOINS[table.safe, chains])
    blocked = (effect == FOUNDS) & (table.active == ALL_CHAINS)
    return DEAD if dead else BLOCKED if blocked else effect


@jit
def playable(table: Table, tile: int) -> bool:
    """Whether a place in a hand holds a tile that may be laid."""
    return tile != NO_TILE and kind(table, tile) < BLOCKED


@jit
def largest(sizes: Ints, chains: int) -> int:
    """The mask of the largest among a mask of chains."""
    best = top = 0
    for chain in range(CHAINS):
        if chains >> chain & 1:
            if sizes[chain] > top:
                best, top = 0, sizes[chain]
            if sizes[chain] == top:
                best |= 1 << chain
    return best


@jit
def may_end(table: Table) -> bool:
    """Whether the end may be declared: a chain has 41 tiles, or every chain is safe."""
    for chain in range(CHAINS):
        if table.sizes[chain] >= END_SIZE:
            return True
    return bool(table.active != 0 and table.active == table.safe)


@jit
def on_sale(table: Table, chain: int, cash: int) -> int:
    """How many shares of a chain this much cash could buy, were there no limit to a turn."""
    if table.sizes[chain] == 0 or cash < table.price[chain]:
        return 0
    return int(min(table.bank[chain], cash // table.price[chain]))


@jit
def affordable(table: Table, mix: int, cash: int) -> int:
    """The mask of the chains of which this cash could buy a share, on top of a row of MIXES."""
    chains = 0
    for chain in range(CHAINS):
        stocked = (table.sizes[chain] > 0) & (table.bank[chain] > MIXES[mix, chain])
        chains |= (stocked & (table.price[chain] <= cash)) << chain
    return chains


@jit
def most_trades(table: Table) -> int:
    """The most survivor shares that the holder now disposing may receive."""
    return int(min(table.shares[table.disposing, table.actor] // 2, table.bank[table.survivor]))


@jit
def purchase_refusal(table: Table, mix: int) -> int:
    """Why the actor may not buy a row of MIXES, or LEGAL."""
    cost = 0
    for chain in range(CHAINS):
        count = MIXES[mix, chain]
        if count > 0 and table.sizes[chain] == 0:
            return INACTIVE
        if count > table.bank[chain]:
            return BANK_SHORT
        cost += count * table.price[chain]
    return TOO_DEAR if cost > table.cash[table.actor] else LEGAL


@jit
def refusal(table: Table, hand: Ints, move: Move) -> int:
    """Why the actor may not make a move, as an index into REASONS, or LEGAL."""
    if table.phase == PLACE:
        for place in range(HAND):
            if hand[place] == move.choice:
                effect = kind(table, move.choice)
                return (
                    SAFE_CHAINS if effect == DEAD else EIGHTH_CHAIN if effect == BLOCKED else LEGAL
                )
        return NOT_IN_HAND
    if table.phase == BUY:
        return purchase_refusal(table, move.choice)
    if table.phase == DISPOSE:
        if move.sell < 0 or move.trade < 0:
            return NEGATIVE
        if move.sell + 2 * move.trade > table.shares[table.disposing, table.actor]:
            return OVER_HOLDING
        return BANK_SHORT if move.trade > most_trades(table) else LEGAL
    return LEGAL if table.options >> move.choice & 1 else NOT_AN_OPTION
