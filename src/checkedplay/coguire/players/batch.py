"""Many games between compiled players at once: dealt, copied, stepped and played out together.

Tournaments, rollouts, studies and practice all run on the one loop in this module.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from checkedplay.coguire.players.learned.judging import (
    Workspace,
    best_of,
    deliberate,
    new_workspace,
)
from checkedplay.coguire.players.mixed import Bulk, Lineup, line_up
from checkedplay.coguire.players.policy import choose
from checkedplay.coguire.rules.engine import apply, deal
from checkedplay.coguire.rules.layout import TILES
from checkedplay.coguire.rules.money import net_worth
from checkedplay.coguire.rules.position import STANDARD, Rules, blank
from checkedplay.coguire.rules.state import MOVE, OVER, Move, Table
from checkedplay.counts import MAX_SEED, whole_number
from checkedplay.experiment.draws import Draws
from checkedplay.experiment.rng import shuffle, stream
from checkedplay.jit import jit
from checkedplay.structs import Ints, Records

BAG, LUCK, GUESS, PRACTICE, COIN = range(5)
"""What a random stream is for."""
OWN_CHOICE = -1
TO_THE_END = 1 << 30


@jit
def shuffles(items: Ints, seed: int, indices: Ints, purpose: int) -> Ints:
    """For each index, the items in the order that its own stream gives them."""
    orders = np.empty((len(indices), len(items)), np.int64)
    for row in range(len(indices)):
        for column in range(len(items)):
            orders[row, column] = items[column]
        shuffle(stream(seed, indices[row], purpose), orders[row])
    return orders


@jit
def _deal(tables: Records, decks: Records, setup_tiles: int) -> None:
    for game in range(len(tables)):
        deal(tables[game], decks[game], setup_tiles)


@jit(borrows=True)
def _advance(
    tables: Records,
    decks: Records,
    luck: Ints,
    seated: Ints,
    lineup: Lineup,
    work: tuple[Workspace, Workspace] | None,
    moves: Records,
    limit: int,
) -> None:
    """Take up to ``limit`` decisions in each game, the first from ``moves`` unless OWN_CHOICE.

    With no workspace, the learned players' code is not compiled.
    """
    for game in range(len(tables)):
        table, deck, given = tables[game], decks[game], moves[game]
        for decision in range(limit):
            if table.phase == OVER:
                break
            role, hand = (seated[game, table.actor], table.phase), deck.hands[table.actor]
            weights, first, last = lineup.weights[role], lineup.first[role], lineup.last[role]
            if decision == 0 and given.choice != OWN_CHOICE:
                move = Move(given.choice, given.sell, given.trade, given.end)
            elif work is not None and first < last:
                networks, reserve = lineup.networks[first:last], weights.idle_reserve
                count = deliberate(table, hand, networks, reserve, work[0], work[1])
                best = work[0].moves[best_of(work[0], count)]
                move = Move(best.choice, best.sell, best.trade, best.end)
            else:
                move = choose(table, hand, weights, luck[game])
            apply(table, deck, move)


@jit
def _worth(tables: Records, players: int) -> Ints:
    worth = np.empty((len(tables), players), np.int64)
    for game in range(len(tables)):
        for seat in range(players):
            worth[game, seat] = net_worth(tables[game], seat)
    return worth


def bags(seed: int, deals: Ints, purpose: int = BAG) -> Ints:
    """The tiles of each numbered deal, in the order drawn."""
    return shuffles(np.arange(TILES), whole_number(seed, "the seed", 0, MAX_SEED), deals, purpose)


def lucks(seed: int, games: Ints) -> Ints:
    """The seed of the players who gamble, for each numbered game."""
    return (Draws(seed, games, LUCK).random() * 2**31).astype(np.int64)


def choices(choice: ArrayLike) -> Records:
    """Moves that consist of a tile, a chain or a mix alone."""
    moves = np.zeros(np.size(choice), MOVE)
    moves["choice"] = choice
    return moves


def lead(worth: Ints, seats: int | Ints) -> Ints:
    """In each game, the worth of a seat less that of its best rival."""
    ours = np.arange(worth.shape[1]) == np.reshape(seats, (-1, 1))
    leads: Ints = (worth * ours).sum(axis=1) - (worth * ~ours).max(axis=1)
    return leads


def margin(worth: Ints, seats: int | Ints) -> Ints:
    """In each game, the worth of a seat less that of its average rival, to the dollar."""
    ours = worth[np.arange(len(worth)), seats]
    rival = (worth.sum(axis=1) - ours) / max(1, worth.shape[1] - 1)
    margins: Ints = ours - np.rint(rival).astype(np.int64)
    return margins


@dataclass(frozen=True, eq=False)
class Games:
    """A row for each game. The methods that play change the arrays in place."""

    tables: Records
    decks: Records
    luck: Ints
    seated: Ints
    """Which player of the lineup is in each seat."""
    lineup: Lineup

    @classmethod
    def dealt(
        cls,
        players: Sequence[Bulk],
        seated: Ints,
        orders: Ints,
        luck: Ints,
        rules: Rules = STANDARD,
    ) -> Self:
        """New games, given who is in each seat and the order of each game's tiles."""
        games, seats = seated.shape
        tables, decks = blank(games, seats, rules)
        decks["bag"], tables["in_bag"] = orders[:, ::-1], TILES
        _deal(tables, decks, seats * rules.setup_tiles)
        return cls(tables, decks, luck, seated, line_up(players))

    @classmethod
    def resumed(cls, table: Table, decks: Records, players: Sequence[Bulk], luck: Ints) -> Self:
        """Copies of one position, with a deck each and a player for each seat."""
        tables = np.array([table]).repeat(len(decks))
        seated = np.tile(np.arange(len(players)), (len(decks), 1))
        return cls(tables, decks.copy(), luck, seated, line_up(players))

    def take(self, rows: Ints) -> Self:
        """Copies of some of the games."""
        arrays = self.tables, self.decks, self.luck, self.seated
        tables, decks, luck, seated = (each.take(rows, axis=0) for each in arrays)
        return type(self)(tables, decks, luck, seated, self.lineup)

    def hands(self) -> Ints:
        """The hand of the seat on decision in each game."""
        hands: Ints = self.decks["hands"][np.arange(len(self.tables)), self.tables["actor"]]
        return hands

    def worth(self) -> Ints:
        """The net worth of each seat in each game."""
        return _worth(self.tables, self.seated.shape[1])

    def over(self) -> bool:
        """Whether every game has ended."""
        return bool((self.tables["phase"] == OVER).all())

    @cached_property
    def _work(self) -> tuple[Workspace, Workspace]:
        return new_workspace(), new_workspace()

    def step(self, decisions: int = 1, first: Records | None = None) -> None:
        """Take some decisions in each game, perhaps starting from given legal moves."""
        moves = choices(np.full(len(self.tables), OWN_CHOICE)) if first is None else first
        work = self._work if len(self.lineup.networks) else None
        _advance(
            self.tables, self.decks, self.luck, self.seated, self.lineup, work, moves, decisions
        )

    def finish(self, first: Records | None = None) -> Ints:
        """Play to the end and return the scores."""
        self.step(TO_THE_END, first)
        return self.worth()

    def waiting(self, phase: int) -> Iterator[Ints]:
        """Play to the end, pausing before each decision to yield the games that are in a phase."""
        while not self.over():
            if len(rows := np.flatnonzero(self.tables["phase"] == phase)):
                yield rows
            self.step()


def self_play(player: Bulk, seed: int, start: int, stop: int, seats: int = 4) -> Games:
    """Deals ``start`` to ``stop``, each between copies of one player."""
    deals = np.arange(start, stop)
    seated = np.zeros((len(deals), seats), np.int64)
    return Games.dealt([player], seated, bags(seed, deals), lucks(seed, deals))
