"""The luck of the draw: how much better each tile was than others that its holder might have drawn.

At the start of a turn a network values the mover's best move, first with the tile that it last
drew and then with each of a few tiles from the bag in its place. Until then nobody has acted on
that tile, so the difference averages zero however anyone plays, and can be taken off a result to
steady it. The one exception is that a dead tile may be in the bag, but is exchanged when drawn.
"""

import numpy as np

from checkedplay.coguire.players.batch import Games
from checkedplay.coguire.players.learned.bot import Learned
from checkedplay.coguire.players.learned.judging import Workspace, best_of, new_workspace, weigh
from checkedplay.coguire.rules.layout import NO_TILE
from checkedplay.coguire.rules.legal import playable
from checkedplay.coguire.rules.state import HAND, PLACE, Table
from checkedplay.jit import jit
from checkedplay.structs import Ints, Records

OTHER_TILES = 5
JUDGE = Learned()


@jit
def _luck(
    table: Table, hand: Ints, place: int, bag: Ints, network: Records, work: Workspace
) -> int:
    """The value of a hand, less its mean value with tiles from the bottom of the bag in a place."""
    others, tried, luck = min(OTHER_TILES, table.in_bag), hand.copy(), 0
    can_move_anyway = False
    for kept in range(HAND):
        can_move_anyway |= kept != place and playable(table, hand[kept])
    if others == 0 or not can_move_anyway:
        return 0
    for other in range(others + 1):
        tried[place] = bag[other] if other < others else hand[place]
        value = work.values[best_of(work, weigh(table, tried, network, 0, work))]
        luck += -value if other < others else others * value
    return int(luck // others)


@jit
def _add_luck(
    tables: Records,
    decks: Records,
    rows: Ints,
    before: Ints,
    network: Records,
    work: Workspace,
    luck: Ints,
) -> None:
    """Add the luck of each tile that a mover has drawn since it held the hand ``before``."""
    for game in rows:
        table, deck = tables[game], decks[game]
        seat, hand = table.actor, deck.hands[table.actor]
        for place in range(HAND):
            if hand[place] != NO_TILE and hand[place] != before[game, seat, place]:
                luck[game, seat] += _luck(table, hand, place, deck.bag, network, work)
            before[game, seat, place] = hand[place]


def luck_of_the_draw(games: Games) -> Ints:
    """Play some games to the end, and give each seat's luck in dollars of lead."""
    before, work = games.decks["hands"].copy(), new_workspace()
    luck = np.zeros(games.seated.shape, np.int64)
    for rows in games.waiting(PLACE):
        _add_luck(games.tables, games.decks, rows, before, JUDGE.network, work, luck)
    return luck
