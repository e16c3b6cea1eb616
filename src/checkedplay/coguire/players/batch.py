"""Many games between compiled players at once: dealt, copied, stepped and played out together.

Tournaments, rollouts and the branching experiments all run on the one loop in this module.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from checkedplay.coguire.players.policy import choose
from checkedplay.coguire.players.taste import WEIGHTS, Taste
from checkedplay.coguire.rules.engine import apply, deal
from checkedplay.coguire.rules.layout import TILES
from checkedplay.coguire.rules.money import net_worth
from checkedplay.coguire.rules.position import STANDARD, Rules, blank
from checkedplay.coguire.rules.state import MOVE, OVER, Move
from checkedplay.counts import MAX_SEED, whole_number
from checkedplay.experiment.rng import below, shuffle, stream
from checkedplay.jit import jit
from checkedplay.structs import Ints, Records

BAG, LUCK, GUESS = range(3)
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


@jit
def _luck(seed: int, indices: Ints, purpose: int) -> Ints:
    luck = np.empty(len(indices), np.int64)
    for row in range(len(indices)):
        luck[row] = below(stream(seed, indices[row], purpose), 1 << 31)
    return luck


@jit(borrows=True)
def _advance(
    tables: Records, decks: Records, weights: Records, luck: Ints, moves: Records, limit: int
) -> None:
    """Take up to ``limit`` decisions in each game, the first from ``moves`` unless OWN_CHOICE."""
    for game in range(len(tables)):
        table, deck, given = tables[game], decks[game], moves[game]
        for decision in range(limit):
            if table.phase == OVER:
                break
            if decision == 0 and given.choice != OWN_CHOICE:
                move = Move(given.choice, given.sell, given.trade, given.end)
            else:
                seat = table.actor
                move = choose(table, deck.hands[seat], weights[game, seat], luck[game])
            apply(table, deck, move)


@jit
def _worth(tables: Records, players: int) -> Ints:
    worth = np.empty((len(tables), players), np.int64)
    for game in range(len(tables)):
        for seat in range(players):
            worth[game, seat] = net_worth(tables[game], seat)
    return worth


def bags(seed: int, deals: Ints) -> Ints:
    """The tiles of each numbered deal, in the order drawn."""
    return shuffles(np.arange(TILES), whole_number(seed, "the seed", 0, MAX_SEED), deals, BAG)


def lucks(seed: int, games: Ints) -> Ints:
    """The seed of the players who gamble, for each numbered game."""
    return _luck(int(seed), games, LUCK)


def seating(bots: Sequence[Taste]) -> Records:
    """The weights of some bots, a record for each."""
    return np.array([bot.weights()[0] for bot in bots], WEIGHTS)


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
    weights: Records
    """A column for each seat."""
    luck: Ints

    @classmethod
    def dealt(cls, weights: Records, orders: Ints, luck: Ints, rules: Rules = STANDARD) -> Self:
        """New games, given each one's players and the order of its tiles."""
        games, players = weights.shape
        tables, decks = blank(games, players, rules)
        decks["bag"], tables["in_bag"] = orders[:, ::-1], TILES
        _deal(tables, decks, players * rules.setup_tiles)
        return cls(tables, decks, np.ascontiguousarray(weights), luck)

    def take(self, rows: Ints) -> Self:
        """Copies of some of the games."""
        arrays = {name: each for name, each in vars(self).items() if isinstance(each, np.ndarray)}
        return replace(self, **{name: each.take(rows, axis=0) for name, each in arrays.items()})

    def hands(self) -> Ints:
        """The hand of the seat on decision in each game."""
        hands: Ints = self.decks["hands"][np.arange(len(self.tables)), self.tables["actor"]]
        return hands

    def worth(self) -> Ints:
        """The net worth of each seat in each game."""
        return _worth(self.tables, self.weights.shape[1])

    def over(self) -> bool:
        """Whether every game has ended."""
        return bool((self.tables["phase"] == OVER).all())

    def step(self, decisions: int = 1, first: Records | None = None) -> None:
        """Take some decisions in each game, perhaps starting from given legal moves."""
        moves = choices(np.full(len(self.tables), OWN_CHOICE)) if first is None else first
        _advance(self.tables, self.decks, self.weights, self.luck, moves, decisions)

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
