"""How a learned player decides: it makes each legal move on a copy of the table, and values that.

The copy stops before any tile is drawn and before any rival decides, so it needs no secret. Where
a purchase can end the game with a win, the result itself takes the place of the network's value.

A *council* is several networks. A move is worth the mean of their values, in which their separate
errors partly cancel, and a tile is also judged by the best purchase that could follow it.
"""

from typing import NamedTuple

import numpy as np

from checkedplay.coguire.players.learned.features import SURVEY, describe, survey
from checkedplay.coguire.players.scorer import idle
from checkedplay.coguire.rules.engine import dispose, found_chain, merge, pay, place_tile
from checkedplay.coguire.rules.layout import CHAINS
from checkedplay.coguire.rules.legal import (
    FOUNDS,
    LEGAL,
    MERGES,
    kind,
    largest,
    may_end,
    most_trades,
    playable,
    purchase_refusal,
)
from checkedplay.coguire.rules.money import net_worth
from checkedplay.coguire.rules.state import (
    ALL_CHAINS,
    BUY,
    DECK,
    DISPOSE,
    FOUND,
    HAND,
    MIXES,
    MOVE,
    NEXT_DEFUNCT,
    PLACE,
    SURVIVOR,
    TABLE,
    Move,
    Table,
    disposal,
    naming,
    purchase,
)
from checkedplay.experiment.learning.network import ONE, SHEET, SUMS, Network, evaluate
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import overwrite
from checkedplay.structs import Ints, Records

MAX_MOVES = 2 * len(MIXES)
RESULT = 8000
"""The lead over the mean rival, in dollars, that is a result of 1."""
WON = 2**62
"""Above any value that a network can give."""
SURE_WIN = 8000
"""What a council adds to a purchase, in dollars, if it could end the game and win."""
NOBODY = -1


class Workspace(NamedTuple):
    """The arrays that moves are weighed in."""

    table: Records
    deck: Records
    survey: Records
    sums: Records
    moves: Records
    named: Ints  # for a tile, the chain to be named after it, or NOBODY
    values: Ints
    sheets: Records


def new_workspace() -> Workspace:
    """Allocate a workspace."""
    table, deck, found, sums = (np.zeros(1, kind) for kind in (TABLE, DECK, SURVEY, SUMS))
    named, values = np.zeros((2, MAX_MOVES), np.int64)
    moves, sheets = np.zeros(MAX_MOVES, MOVE), np.zeros(MAX_MOVES, SHEET)
    return Workspace(table, deck, found, sums, moves, named, values, sheets)


@jit(borrows=True)
def _add(work: Workspace, count: int, move: Move, named: int) -> int:
    entry = work.moves[count]
    entry.choice, entry.sell, entry.trade, entry.end = move
    work.named[count] = named
    return count + 1


@jit
def _cost(table: Table, mix: int) -> int:
    cost = 0
    for chain in range(CHAINS):
        cost += MIXES[mix, chain] * table.price[chain]
    return cost


@jit(borrows=True)
def _list_moves(table: Table, hand: Ints, idle_reserve: int, work: Workspace) -> int:
    """List the legal moves, a tile once for each chain that could be named after it."""
    count = 0
    if table.phase == PLACE:
        for place in range(HAND):
            tile = hand[place]
            if playable(table, tile):
                effect, options = kind(table, tile), ALL_CHAINS & ~table.active
                if effect == MERGES:
                    options = largest(table.sizes, table.touching[tile] & ALL_CHAINS)
                elif effect != FOUNDS:
                    count, options = _add(work, count, naming(tile), NOBODY), 0
                for chain in range(CHAINS):
                    if options >> chain & 1:
                        count = _add(work, count, naming(tile), chain)
    elif table.phase == BUY:
        budget = max(0, table.cash[table.actor] - (idle_reserve if idle(table, hand) else 0))
        for end in range(1 + may_end(table)):
            for mix in range(len(MIXES)):
                if purchase_refusal(table, mix) == LEGAL and _cost(table, mix) <= budget:
                    count = _add(work, count, purchase(mix, end), NOBODY)
    elif table.phase == DISPOSE:
        for trade in range(most_trades(table) + 1):
            for sell in range(table.shares[table.disposing, table.actor] - 2 * trade + 1):
                count = _add(work, count, disposal(sell, trade), NOBODY)
    else:
        for chain in range(CHAINS):
            if table.options >> chain & 1:
                count = _add(work, count, naming(chain), chain)
    return count


@jit(borrows=True)
def _try(table: Table, hand: Ints, n: int, work: Workspace) -> None:
    """Make the mover's own part of a listed move on the workspace's table. The actor stays."""
    trial, deck, move, named = work.table[0], work.deck[0], work.moves[n], work.named[n]
    overwrite(trial, table)
    for place in range(HAND):
        deck.hands[table.actor, place] = hand[place]
    if trial.phase == BUY:
        pay(trial, move.choice)
    elif trial.phase == DISPOSE:
        dispose(trial, move.sell, move.trade)
    elif trial.phase == NEXT_DEFUNCT:
        trial.phase, trial.disposing = DISPOSE, named
    else:
        if trial.phase == PLACE:
            place_tile(trial, deck, move.choice)
        if trial.phase == FOUND:
            found_chain(trial, named)
        elif trial.phase == SURVIVOR:
            merge(trial, named)


@jit
def _write_off(trial: Table, waiting: int) -> None:
    """Take the price off each defunct chain but those `waiting` for the actor's decision.

    A table shows that price until the merger is over, but the actor can no longer sell at it, and
    a share that it kept is worth only what a new founding may bring. The rivals who have yet to
    decide can still sell, so they are credited with the money.
    """
    chain = trial.disposing
    if not waiting >> chain & 1:
        for offset in range((trial.actor - trial.turn) % trial.players + 1, trial.players):
            seat = (trial.turn + offset) % trial.players
            trial.cash[seat] += trial.shares[chain, seat] * trial.price[chain]
    for chain in range(CHAINS):
        if not (trial.active | waiting) >> chain & 1:
            trial.price[chain] = 0


@jit
def _ending(table: Table) -> int:
    """Value the end of the game for the actor: above every guess if it wins, and else below."""
    best = 0
    for rival in range(table.players):
        if rival != table.actor:
            best = max(best, net_worth(table, rival))
    lead = net_worth(table, table.actor) - best
    return lead + (WON if lead > 0 else -WON)


@jit(borrows=True)
def weigh(table: Table, hand: Ints, networks: Records, idle_reserve: int, work: Workspace) -> int:
    """List the actor's moves in the workspace, with their sheets and their values in dollars."""
    trial, own, found = work.table[0], work.deck[0].hands[table.actor], work.survey[0]
    count = _list_moves(table, hand, idle_reserve, work)
    undecided = table.defunct & ~(1 << table.disposing)
    for n in range(count):
        _try(table, hand, n, work)
        waiting = undecided if table.phase == DISPOSE else trial.defunct
        if table.defunct:
            _write_off(trial, waiting)
        if n == 0 or table.phase not in (BUY, DISPOSE):
            survey(trial, own, found)
        to_buy = table.phase != BUY and table.actor == table.turn
        describe(trial, found, waiting, to_buy, work.sheets[n])
        if work.moves[n].end:
            work.values[n] = _ending(trial)
        else:
            total = 0
            for each in range(len(networks)):
                total += evaluate(networks[each], work.sheets[n], work.sums[0])
            work.values[n] = total * RESULT // (ONE * len(networks))
    return count


@jit(borrows=True)
def deliberate(
    table: Table,
    hand: Ints,
    networks: Records,
    idle_reserve: int,
    work: Workspace,
    ahead: Workspace,
) -> int:
    """Do as :func:`weigh`, and in a council go on to the purchase after each tile."""
    count = weigh(table, hand, networks, idle_reserve, work)
    if len(networks) == 1 or table.phase != PLACE:
        return count
    trial, own = work.table[0], work.deck[0].hands[table.actor]
    for n in range(count):
        _try(table, hand, n, work)
        if trial.phase == BUY:  # after a merger the rivals decide first
            best, wins = -WON, False
            for mix in range(weigh(trial, own, networks, idle_reserve, ahead)):
                if ahead.moves[mix].end:
                    wins |= ahead.values[mix] > 0
                else:
                    best = max(best, ahead.values[mix])
            work.values[n] = (work.values[n] + best + (SURE_WIN if wins else 0)) // 2
    return count


@jit
def prospects(
    tables: Records, decks: Records, games: Ints, network: Network, work: Workspace
) -> Ints:
    """In each of some games, the lead that the network expects of an actor who has yet to buy."""
    values, found, sheet = np.empty(len(games), np.int64), work.survey[0], work.sheets[0]
    for n, game in enumerate(games):
        table = tables[game]
        hand = decks[game].hands[table.actor]
        survey(table, hand, found)
        describe(table, found, table.defunct, True, sheet)
        values[n] = evaluate(network, sheet, work.sums[0]) * RESULT // ONE
    return values


@jit(borrows=True)
def best_of(work: Workspace, count: int) -> int:
    """Give the place of the best of the moves that were weighed, and the first among equals."""
    best = 0
    for n in range(count):
        if work.values[n] > work.values[best]:
            best = n
    return best
