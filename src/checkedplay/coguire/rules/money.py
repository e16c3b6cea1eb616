"""Share prices, shareholder bonuses and net worth.

At a price p the largest holder of a chain is paid 10p and the next largest 5p. A sole holder takes
both. Players tied for first share 15p and nobody else is paid; players tied for second share 5p.
A shared payment is rounded up.
"""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from checkedplay.coguire.rules.layout import CHAINS, TILES, chain_number
from checkedplay.coguire.rules.state import MAX_PLAYERS, SHARES, TABLE, Table
from checkedplay.errors import InputError
from checkedplay.jit import jit

MAJORITY = 10
MINORITY = 5
BRACKETS = (2, 3, 4, 5, 6, 11, 21, 31, 41)
"""The smallest size in each price bracket. The first costs $200 and each costs $100 more."""
TIERS = (0, 0, 100, 100, 100, 200, 200)

PRICES = np.array(
    [
        [
            100 + 100 * bisect_right(BRACKETS, size) + tier if size > 1 else 0
            for size in range(TILES + 1)
        ]
        for tier in TIERS
    ]
)


@jit
def bonus(table: Table, chain: int, seat: int, share_price: int, extra: int) -> int:
    """What a seat is paid for a chain at a price, if the actor held ``extra`` more shares."""
    mine = table.shares[chain, seat] + extra * (seat == table.actor)
    if mine <= 0:
        return 0
    above = level = below = 0
    for other in range(MAX_PLAYERS):
        held = table.shares[chain, other] + extra * (other == table.actor)
        above += held > mine
        level += held == mine
        below += (held > 0) & (held < mine)
    if above > 1:
        return 0
    if above == 1:
        pool = MINORITY * share_price
    elif level == 1 and below > 0:
        pool = MAJORITY * share_price
    else:
        pool = (MAJORITY + MINORITY) * share_price
    unit: int = table.split_unit
    return pool if level == 1 else -(-pool // (level * unit)) * unit


@jit
def net_worth(table: Table, seat: int) -> int:
    """Cash, plus shares at their price, plus the bonuses due if the game ended now."""
    total: int = table.cash[seat]
    for chain in range(CHAINS):
        total += table.shares[chain, seat] * table.price[chain]
        if table.sizes[chain] > 0:
            total += bonus(table, chain, seat, table.price[chain], 0)
    return total


def price(chain: str, size: int) -> int:
    """The price of a share of a chain with ``size`` tiles, in dollars."""
    if size not in range(2, TILES + 1):
        raise InputError(f"a chain has 2 to {TILES} tiles, not {size}")
    return int(PRICES[chain_number(chain), size])


def bonuses(holdings: Sequence[int], share_price: int, *, split_unit: int = 100) -> list[int]:
    """The bonus paid to each player, given how many shares of the chain each holds."""
    whole = all(held in range(SHARES + 1) for held in holdings)
    if not whole or sum(holdings) > SHARES or len(holdings) > MAX_PLAYERS:
        raise InputError(
            f"holdings {list(holdings)}: at most {MAX_PLAYERS} players hold {SHARES} shares in all"
        )
    if share_price not in PRICES[:, 2:] or split_unit not in (1, 100):
        raise InputError(
            f"a price is $200 to $1,200 in hundreds and the split unit is 1 or 100, "
            f"not {share_price} and {split_unit}"
        )
    table = np.zeros(1, TABLE)[0]
    table.shares[0, : len(holdings)], table.split_unit = holdings, split_unit
    return [bonus(table, 0, seat, int(share_price), 0) for seat in range(len(holdings))]
