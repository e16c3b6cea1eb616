"""The term that ``liquid`` adds to the post's score of a tile: cash for those who have run out.

Until the game ends, a merger is the only source of cash, and a player with none can buy no rank.
The post's score counts a merger's bonuses at their face value, whoever gets them.
"""

from checkedplay.coguire.rules.layout import CHAINS
from checkedplay.coguire.rules.money import bonus
from checkedplay.coguire.rules.state import Table
from checkedplay.jit import jit

COMFORT = 4000
"""With less cash than this a player starts to feel short."""


@jit
def relief(table: Table, tile: int, survivor: int, blind: int) -> tuple[int, int]:
    """How far a merger would ease our shortage of cash, and the average rival's, in dollars."""
    ours = theirs = 0
    for seat in range(table.players):
        payout = 0  # its bonuses, and the sale of its shares
        for chain in range(CHAINS):
            if chain != survivor and table.touching[tile] >> chain & 1:
                price = table.price[chain]
                payout += bonus(table, chain, seat, price, 0)
                payout += table.shares[chain, seat] * price
        shortage = COMFORT if blind else max(0, COMFORT - table.cash[seat])
        if seat == table.actor:
            ours = min(payout, shortage)
        else:
            theirs += min(payout, shortage)
    return int(ours), int(theirs // max(1, table.players - 1))
