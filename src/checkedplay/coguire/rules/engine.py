"""The rules of a turn: place, found or merge, dispose, buy, refill.

:func:`apply` carries out one legal move and then every forced one, so a table always waits at a
real decision or is over. It trusts its caller; ``legal.refusal`` is the check.
"""

import numpy as np

from checkedplay.coguire.rules.layout import CHAINS, LOOSE, NEIGHBOURS, NO_TILE, REMOVED, TILES
from checkedplay.coguire.rules.legal import (
    DEAD,
    FOUNDS,
    GROWS,
    MERGES,
    affordable,
    kind,
    largest,
    may_end,
    playable,
)
from checkedplay.coguire.rules.money import PRICES, bonus
from checkedplay.coguire.rules.state import (
    ALL_CHAINS,
    BUY,
    COUNT,
    DISPOSE,
    FOUND,
    HAND,
    LOWEST,
    MIXES,
    NEXT_DEFUNCT,
    NOTHING,
    OVER,
    PLACE,
    SAFE_SIZE,
    SURVIVOR,
    Deck,
    Move,
    Table,
)
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import scratch

UNFORCED = -1


@jit
def lay(table: Table, tile: int) -> None:
    """Put a tile on the board, in no chain."""
    table.board[tile] = LOOSE
    table.used += 1
    for side in range(4):
        if NEIGHBOURS[tile, side] != NO_TILE:
            table.touching[NEIGHBOURS[tile, side]] |= 1 << LOOSE


@jit
def spread(table: Table, tile: int, chain: int) -> None:
    """Give a chain a tile on the board and everything connected to it."""
    group = scratch(TILES, np.int64)
    group[0], table.board[tile] = tile, chain
    done, reached = 0, 1
    while done < reached:
        for side in range(4):
            cell = NEIGHBOURS[group[done], side]
            if cell != NO_TILE:
                table.touching[cell] |= 1 << chain
                if (table.board[cell] <= LOOSE) & (table.board[cell] != chain):
                    group[reached], table.board[cell] = cell, chain
                    reached += 1
        done += 1
    table.sizes[chain] += reached
    table.price[chain] = PRICES[chain, table.sizes[chain]]
    table.active |= 1 << chain
    if table.sizes[chain] >= SAFE_SIZE:
        table.safe |= 1 << chain


@jit
def _draw(table: Table, deck: Deck, seat: int) -> None:
    gaps = 0
    for place in range(HAND):
        gaps |= (deck.hands[seat, place] == NO_TILE) << place
    while gaps and table.in_bag > 0:
        table.in_bag -= 1
        deck.hands[seat, LOWEST[gaps]] = deck.bag[table.in_bag]
        table.held[seat] += 1
        gaps &= gaps - 1


@jit
def deal(table: Table, deck: Deck, setup_tiles: int) -> None:
    """Lay the setup tiles and fill the hands from the bag of a blank table."""
    for _ in range(setup_tiles):
        table.in_bag -= 1
        lay(table, deck.bag[table.in_bag])
    for seat in range(table.players):
        _draw(table, deck, seat)


@jit
def _issue(table: Table, chain: int, count: int) -> None:
    """Move shares from the bank to the actor, or back if the count is negative."""
    table.bank[chain] -= count
    table.shares[chain, table.actor] += count


@jit
def place_tile(table: Table, deck: Deck, tile: int) -> None:
    """Play a tile from the hand, up to the naming of a chain if it calls for one."""
    for place in range(HAND):
        held = deck.hands[table.turn, place]
        deck.hands[table.turn, place] = NO_TILE if held == tile else held
    table.held[table.turn] -= 1
    effect, chains = kind(table, tile), table.touching[tile] & ALL_CHAINS
    lay(table, tile)
    table.tile, table.passes, table.phase = tile, 0, BUY
    if effect == GROWS:
        spread(table, tile, LOWEST[chains])
    elif effect == FOUNDS:
        table.phase, table.options = FOUND, ALL_CHAINS & ~table.active
    elif effect == MERGES:
        table.phase, table.options = SURVIVOR, largest(table.sizes, chains)


@jit
def found_chain(table: Table, chain: int) -> None:
    """Start a chain on the last tile placed, with a free share if the bank has one."""
    spread(table, table.tile, chain)
    _issue(table, chain, min(1, table.bank[chain]))
    table.founded, table.phase = 1 << chain, BUY


@jit
def merge(table: Table, survivor: int) -> None:
    """Pay the bonuses of every defunct chain and hand its tiles to the survivor."""
    defunct = table.touching[table.tile] & ALL_CHAINS & ~(1 << survivor)
    for chain in range(CHAINS):
        if defunct >> chain & 1:
            table.size_at_merger[chain], table.sizes[chain] = table.sizes[chain], 0
            for seat in range(table.players):
                table.cash[seat] += bonus(table, chain, seat, table.price[chain], 0)
    for cell in range(TILES):
        table.touching[cell] &= ~defunct
    table.active &= ~defunct
    table.survivor, table.defunct = survivor, defunct
    table.mergers += 1
    spread(table, table.tile, survivor)
    table.phase, table.options = NEXT_DEFUNCT, largest(table.size_at_merger, defunct)


@jit
def _ask_next_holder(table: Table, asked: int) -> None:
    """Go on round the table from the placer, then to the next defunct chain, then to buying."""
    for offset in range(asked, table.players):
        seat = (table.turn + offset) % table.players
        if table.shares[table.disposing, seat] > 0:
            table.phase, table.actor = DISPOSE, seat
            return
    table.actor = table.turn
    table.defunct &= ~(1 << table.disposing)
    if table.defunct:
        table.phase, table.options = NEXT_DEFUNCT, largest(table.size_at_merger, table.defunct)
    else:
        table.phase = BUY
        for chain in range(CHAINS):
            table.price[chain] = PRICES[chain, table.sizes[chain]]


@jit
def dispose(table: Table, sell: int, trade: int) -> None:
    """Sell and trade some of the actor's defunct shares."""
    table.cash[table.actor] += sell * table.price[table.disposing]
    _issue(table, table.disposing, -sell - 2 * trade)
    _issue(table, table.survivor, trade)


@jit
def _refill(table: Table, deck: Deck) -> None:
    """Draw up to a full hand, and exchange as many dead tiles as the rules allow."""
    seat = table.turn
    _draw(table, deck, seat)
    if COUNT[table.safe] < 2:  # no tile is dead yet
        return
    place = exchanged = 0
    while place < HAND and exchanged < table.exchanges:
        tile = deck.hands[seat, place]
        if tile != NO_TILE and kind(table, tile) == DEAD:
            table.board[tile], deck.hands[seat, place] = REMOVED, NO_TILE
            table.used += 1
            table.held[seat] -= 1
            exchanged += 1
            _draw(table, deck, seat)
        else:
            place += 1


@jit
def pay(table: Table, mix: int) -> None:
    """Buy a row of MIXES for the actor."""
    for chain in range(CHAINS):
        _issue(table, chain, MIXES[mix, chain])
        table.cash[table.actor] -= MIXES[mix, chain] * table.price[chain]


@jit
def _buy(table: Table, deck: Deck, mix: int, end: int) -> None:
    """Buy, and either end the game or pass the turn on."""
    pay(table, mix)
    table.turns += 1
    table.phase, table.founded = OVER, 0
    if (end and may_end(table)) or table.passes == table.players:
        return
    _refill(table, deck)
    if table.used == TILES:
        return
    table.turn = table.actor = (table.turn + 1) % table.players
    for place in range(HAND):
        if playable(table, deck.hands[table.turn, place]):
            table.phase = PLACE
            return
    table.passes += 1
    table.phase = BUY


@jit
def _forced_choice(table: Table) -> int:
    """The only chain that can be named, or the empty purchase if there is no other; or UNFORCED."""
    if table.phase in (FOUND, SURVIVOR, NEXT_DEFUNCT):
        return int(LOWEST[table.options]) if COUNT[table.options] == 1 else UNFORCED
    if table.phase != BUY:
        return UNFORCED
    free = affordable(table, NOTHING, table.cash[table.actor]) != 0 or may_end(table)
    return UNFORCED if free else NOTHING


@jit
def apply(table: Table, deck: Deck, move: Move) -> None:
    """Carry out a legal move, and every forced move that follows it."""
    choice, end = move.choice, move.end
    table.decisions += 1
    while choice != UNFORCED:
        if table.phase == PLACE:
            place_tile(table, deck, choice)
        elif table.phase == BUY:
            _buy(table, deck, choice, end)
        elif table.phase == FOUND:
            found_chain(table, choice)
        elif table.phase == SURVIVOR:
            merge(table, choice)
        else:
            asked = 0
            if table.phase == NEXT_DEFUNCT:
                table.disposing = choice
            else:
                dispose(table, move.sell, move.trade)
                asked = (table.actor - table.turn) % table.players + 1
            _ask_next_holder(table, asked)
        choice, end = _forced_choice(table), 0
