"""What a learned player notices: a row of features for each chain, and a row of context.

They come from the table and one hand. Every chain is described by the same counts.
"""

from typing import Annotated, Protocol

import numpy as np

from checkedplay.coguire.rules.layout import CHAINS, EMPTY, LOOSE, NEIGHBOURS, NO_TILE, TILES
from checkedplay.coguire.rules.legal import BLOCKED, FOUNDS, GROWS, JOINS, LONE, kind, may_end
from checkedplay.coguire.rules.money import MAJORITY, MINORITY, PRICES, bonus
from checkedplay.coguire.rules.state import (
    ALL_CHAINS,
    BUY_LIMIT,
    COUNT,
    DISPOSE,
    END_SIZE,
    HAND,
    MAX_PLAYERS,
    SAFE_SIZE,
    SHARES,
    Table,
)
from checkedplay.experiment.learning.network import EIGHTH, FEATURES, HALF, ONE, QUARTER, Sheet
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import scratch, write
from checkedplay.structs import Ints, record_type

DOLLARS = 4000
"""The sum of money that is a feature of 1."""
FULL_BAG = 80
EVEN_PRICE = 1200
"""A price at which any tie splits a bonus exactly."""
_STAKES = CHAINS * (SHARES + 1) * (BUY_LIMIT + 1)


class Survey(Protocol):
    """What stays the same while only the actor's shares and cash change.

    The scores of purchases in one position are made of a few stakes: a chain, the actor's shares
    in it, and how many more it could buy. So each stake is described once, and kept here.
    """

    edge: Annotated[Ints, (CHAINS,), np.int64]  # cells that would grow it
    loose: Annotated[Ints, (CHAINS,), np.int64]  # those that would bring loose tiles too
    threats: Annotated[Ints, (CHAINS,), np.int64]  # cells that could make it defunct
    far_threats: Annotated[Ints, (CHAINS,), np.int64]  # pairs of cells that could
    prey: Annotated[Ints, (CHAINS,), np.int64]  # the most tiles that it could take over
    own_edge: Annotated[Ints, (CHAINS,), np.int64]  # the same three, among the tiles in hand
    own_threats: Annotated[Ints, (CHAINS,), np.int64]
    own_prey: Annotated[Ints, (CHAINS,), np.int64]
    own_far_threats: Annotated[Ints, (CHAINS,), np.int64]
    lone: int  # tiles in hand, by what they would do
    founding: int
    growing: int
    stuck: int
    pairs: int  # of lone tiles that lie side by side
    number: int  # of surveys so far
    described: Annotated[Ints, (_STAKES,), np.int64]  # the survey in which each stake last was
    rows: Annotated[Ints, (_STAKES, FEATURES), np.int16]
    worth: Annotated[Ints, (_STAKES, MAX_PLAYERS), np.int64]  # of the chain, to each seat


SURVEY = record_type(Survey)


@jit
def _count_merger(table: Table, chains: int, threats: Ints, prey: Ints, direct: bool) -> None:
    """Note what joining some chains could do to each."""
    if not JOINS[table.safe, chains]:
        return
    total = top = 0
    for chain in range(CHAINS):
        if chains >> chain & 1:
            total += table.sizes[chain]
            top = max(top, table.sizes[chain])
    for chain in range(CHAINS):
        if chains >> chain & 1:
            threats[chain] += 2 * table.sizes[chain] <= total
            if direct and table.sizes[chain] == top:
                prey[chain] = max(prey[chain], total - top)


@jit
def _count_tiles(table: Table, hand: Ints, found: Survey) -> None:
    found.lone = found.founding = found.growing = found.stuck = found.pairs = 0
    for place in range(HAND):
        if hand[place] != NO_TILE:
            effect = kind(table, hand[place])
            found.lone += effect == LONE
            found.founding += effect in (FOUNDS, BLOCKED)
            found.growing += effect == GROWS
            found.stuck += effect >= BLOCKED
            if effect == LONE:
                for side in range(4):
                    for other in range(place):
                        found.pairs += hand[other] == NEIGHBOURS[hand[place], side] != NO_TILE


@jit
def survey(table: Table, hand: Ints, found: Survey) -> None:
    """Look over the board and the hand, and forget the stakes described so far."""
    found.number += 1
    _count_tiles(table, hand, found)
    for chain in range(CHAINS):
        found.edge[chain] = found.loose[chain] = found.own_edge[chain] = 0
        found.threats[chain] = found.far_threats[chain] = found.prey[chain] = 0
        found.own_threats[chain] = found.own_far_threats[chain] = found.own_prey[chain] = 0
    for tile in range(TILES):
        chains = table.touching[tile] & ALL_CHAINS
        if chains == 0 or table.board[tile] != EMPTY:
            continue
        held = False
        for place in range(HAND):
            held |= hand[place] == tile
        if COUNT[chains] > 1:
            _count_merger(table, chains, found.threats, found.prey, True)
            if held:
                _count_merger(table, chains, found.own_threats, found.own_prey, True)
            continue
        chain = COUNT[chains - 1]
        found.edge[chain] += 1
        found.loose[chain] += table.touching[tile] >> LOOSE
        found.own_edge[chain] += held
        for side in range(4):
            cell = NEIGHBOURS[tile, side]
            if cell != NO_TILE and table.board[cell] == EMPTY:
                both = chains | table.touching[cell] & ALL_CHAINS
                if both != chains:
                    _count_merger(table, both, found.far_threats, found.prey, False)
                    if held:
                        _count_merger(table, both, found.own_far_threats, found.prey, False)


@jit
def _money(dollars: int) -> int:
    return ONE * dollars // DOLLARS


@jit
def _geography(table: Table, found: Survey, chain: int) -> tuple[int, ...]:
    """Describe a chain's size and its neighbours."""
    size = table.sizes[chain]
    return (
        ONE * (size > 0),
        ONE * (size >= SAFE_SIZE),
        QUARTER * min(size, SAFE_SIZE) // 2,
        EIGHTH * min(size, END_SIZE) // 2,
        _money(8 * table.price[chain]) // 2,
        _money(16 * (PRICES[chain, 2] - PRICES[0, 2])),
        EIGHTH * min(found.edge[chain], 16) // 2,
        QUARTER * min(found.loose[chain], 4),
        HALF * min(found.threats[chain], 3),
        EIGHTH * min(found.far_threats[chain], 10),
        EIGHTH * min(found.prey[chain], 12),
        HALF * found.own_edge[chain],
        ONE * (found.own_threats[chain] > 0),
        HALF * min(found.own_far_threats[chain], 2),
        EIGHTH * min(found.own_prey[chain], 12),
    )


@jit
def _spare(table: Table, chain: int, seat: int) -> int:
    """How many shares of a chain a seat could buy in a turn, were it on the board."""
    cost, cash = max(table.price[chain], PRICES[chain, 2]), table.cash[seat]
    affordable = 0
    for count in range(1, BUY_LIMIT + 1):
        affordable += count * cost <= cash
    return int(min(table.bank[chain], affordable))


@jit
def _stake(table: Table, found: Survey, chain: int, undecided: int) -> tuple[int, ...]:
    """Describe the actor's shares in a chain beside its rivals'."""
    seat, rivals, bank = table.actor, max(1, table.players - 1), table.bank[chain]
    mine, price = table.shares[chain, seat], table.price[chain]
    top = second = theirs = reach = 0
    for rival in range(table.players):
        if rival != seat:
            held = table.shares[chain, rival]
            top, second, theirs = max(top, held), max(second, min(top, held)), theirs + held
            reach = max(reach, held + _spare(table, chain, rival))
    spare = _spare(table, chain, seat)
    trades = 0
    if table.defunct and chain == table.survivor:
        for other in range(CHAINS):
            trades += (undecided >> other & 1) * table.shares[other, seat] // 2
        trades = min(trades, bank)
    now = bonus(table, chain, seat, EVEN_PRICE, 0)
    pressed = bonus(table, chain, seat, EVEN_PRICE, min(0, top - reach))
    chasing = bonus(table, chain, seat, EVEN_PRICE, min(bank, spare + trades))
    live = price if table.sizes[chain] else 0
    pool = (MAJORITY + MINORITY) * EVEN_PRICE * (mine + theirs > 0)
    edge = (now - (pool - now) // rivals) * live // EVEN_PRICE
    lead = mine * rivals - theirs
    return (
        EIGHTH * bank // 2,
        QUARTER * min(bank, 4),
        EIGHTH * mine,
        HALF * min(mine, 2),
        EIGHTH * top,
        EIGHTH * second,
        QUARTER * lead // rivals,
        QUARTER * max(-5, min(5, mine - top)),
        QUARTER * max(-5, min(5, mine - second)),
        HALF * max(-2, min(2, mine - reach)),
        ONE * (mine > top + bank),
        ONE * (mine > second + bank),
        ONE * (mine + bank < top),
        ONE * (mine + bank < second),
        _money(now) // 3,
        _money(pressed) // 3,
        _money(chasing) // 3,
        _money(edge),
        _money(pressed * live // EVEN_PRICE),
        _money((chasing - now) * live // EVEN_PRICE),
        _money(lead * price // rivals),
        _money(edge) * (found.threats[chain] > 0),
        _money(now * live // EVEN_PRICE + mine * live) * (found.own_threats[chain] > 0),
        _money(edge) * (table.sizes[chain] < SAFE_SIZE) * table.in_bag // FULL_BAG,
        QUARTER * lead * table.in_bag // (FULL_BAG * rivals),
        QUARTER * trades,
        QUARTER * mine * (live == 0 and not undecided >> chain & 1),
        ONE * table.in_bag // FULL_BAG * (live > 0),
    )


@jit
def _merger(table: Table, chain: int, undecided: int) -> tuple[int, ...]:
    """Describe a chain's part in the merger under way, if any."""
    return (
        ONE * (table.defunct >> chain & 1),
        ONE * (table.phase == DISPOSE and chain == table.disposing),
        ONE * (table.defunct != 0 and chain == table.survivor),
        _money(table.shares[chain, table.actor] * table.price[chain]) * (undecided >> chain & 1),
    )


@jit
def _described(table: Table, found: Survey, chain: int, undecided: int) -> int:
    """Give the place of the actor's stake in a chain, which is described if it is new."""
    holding = chain * (SHARES + 1) + table.shares[chain, table.actor]
    stake = holding * (BUY_LIMIT + 1) + _spare(table, chain, table.actor)
    if found.described[stake] != found.number:
        found.described[stake] = found.number
        row, price = found.rows[stake], table.price[chain]
        place = write(row, 0, _geography(table, found, chain))
        place = write(row, place, _stake(table, found, chain, undecided))
        write(row, place, _merger(table, chain, undecided))
        for seat in range(table.players):
            paid = bonus(table, chain, seat, price, 0) if table.sizes[chain] else 0
            found.worth[stake, seat] = paid + table.shares[chain, seat] * price
    return int(stake)


@jit(borrows=True)
def describe(table: Table, found: Survey, undecided: int, to_buy: bool, sheet: Sheet) -> None:
    """Fill in the actor's sheet. It has yet to dispose of its shares in the `undecided` chains."""
    sheet.count = CHAINS
    seat, rivals, largest = table.actor, max(1, table.players - 1), 0
    worths = scratch(MAX_PLAYERS, np.int64)
    for each in range(MAX_PLAYERS):
        worths[each] = table.cash[each]
    for chain in range(CHAINS):
        stake = _described(table, found, chain, undecided)
        for feature in range(FEATURES):
            sheet.items[chain, feature] = found.rows[stake, feature]
        for each in range(MAX_PLAYERS):
            worths[each] += found.worth[stake, each]
        largest = max(largest, table.sizes[chain])
    cash, worth = table.cash[seat], worths[seat]
    their_cash = their_change = their_worth = best = 0
    for rival in range(table.players):
        if rival != seat:
            their_cash += table.cash[rival]
            their_change += min(table.cash[rival], DOLLARS // 2)
            their_worth, best = their_worth + worths[rival], max(best, worths[rival])
    early = table.in_bag
    context = (
        ONE,
        2 * ONE * early // FULL_BAG,
        EIGHTH * max(0, 16 - early) // 2,
        _money(min(cash, 3 * DOLLARS)),
        _money(min(cash, DOLLARS // 4)) * 4,
        _money(min(cash, DOLLARS)) * early * 2 // FULL_BAG,
        _money(min(cash, 3 * DOLLARS)) * early // FULL_BAG,
        _money(min(their_cash // rivals, 3 * DOLLARS)),
        _money(their_change // rivals) * 2,
        _money(cash - their_cash // rivals) // 2,
        _money(worth - their_worth // rivals) // 2,
        _money(worth - best) // 2,
        QUARTER * COUNT[table.active],
        ONE * (table.active == ALL_CHAINS),
        HALF * COUNT[table.safe],
        EIGHTH * min(largest, END_SIZE) // 4,
        ONE * may_end(table),
        ONE * to_buy,
        ONE * (table.defunct != 0),
        ONE * ((table.turn - seat) % table.players) // rivals,
        HALF * (table.players - 4),
        ONE * (table.players == 2),
        QUARTER * found.lone,
        HALF * found.founding,
        ONE * (found.founding > 0 and table.active != ALL_CHAINS),
        QUARTER * found.growing,
        QUARTER * found.stuck,
        HALF * found.pairs,
    )
    write(sheet.context, 0, context)
