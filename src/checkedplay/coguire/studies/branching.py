"""What one decision is worth: copy the position, play it both ways, and finish both games.

The two branches keep the same hands and the same bag, and the same bot plays every seat
afterwards. One game gives many positions, so intervals treat the game as the unit.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.coguire.players.batch import Games, choices, lead
from checkedplay.coguire.players.mixed import Bulk, self_play
from checkedplay.coguire.players.scorer import group_size
from checkedplay.coguire.rules.layout import CHAINS, NO_TILE
from checkedplay.coguire.rules.legal import GROWS, LONE, kind
from checkedplay.coguire.rules.money import PRICES
from checkedplay.coguire.rules.state import (
    ALL_CHAINS,
    BUY,
    HAND,
    LOWEST,
    MAX_PLAYERS,
    NOTHING,
    PLACE,
    WITH,
)
from checkedplay.coguire.studies.bulk import BATCH, compiled
from checkedplay.experiment import Estimate, Moments, total
from checkedplay.jit import jit
from checkedplay.structs import Ints, Records

SMALL = 5
SIZES = ("2 to 5 tiles", "6 or more tiles")
PURSES = ("under $3,000", "$3,000 or more")
RICH = 3000
STANDINGS = ("behind", "level", "ahead")
TIE_THINNING = 8
GROWTH_THINNING = 4
"""Small chains in which we trail are so common that one position in this many is enough."""


class Forks(NamedTuple):
    """Some positions, the two moves to compare in each, and the group that each belongs to."""

    rows: Ints
    taken: Ints
    declined: Ints
    chain: Ints
    large: Ints
    """1 if the chain has more than SMALL tiles."""
    label: Ints


class Effect(NamedTuple):
    """The mean result of taking a move less that of declining it, in dollars."""

    worth: Estimate
    """Our final worth."""
    lead: Estimate
    """Our final worth less the best rival's."""
    paper: Estimate
    """The same lead, counted as soon as the move is made."""
    positions: int


def _leads(tables: Records) -> Ints:
    """For each table and chain, the actor's shares less the largest other holding."""
    shares = tables["shares"].reshape(-1, MAX_PLAYERS)
    return lead(shares, tables["actor"].repeat(CHAINS)).reshape(-1, CHAINS)


def _drawn(games: Games, rows: Ints, thinning: int) -> NDArray[np.bool_]:
    drawn: NDArray[np.bool_] = (games.luck + games.tables["decisions"])[rows] % thinning == 0
    return drawn


def tie_forks(games: Games, rows: Ints) -> Forks:
    """Buy the one share that ties for a majority, or buy nothing."""
    tables = games.tables.take(rows)
    cash = tables["cash"][np.arange(len(rows)), tables["actor"]]
    buyable = (tables["sizes"] > 0) & (tables["bank"] > 0) & (tables["price"] <= cash[:, None])
    large = tables["sizes"] > SMALL
    drawn = _drawn(games, rows, TIE_THINNING)
    at, chain = np.nonzero(buyable & (_leads(tables) == -1) & (large | drawn[:, None]))
    group = large[at, chain].astype(int), (cash[at] >= RICH).astype(int)
    return Forks(rows[at], WITH[NOTHING, chain, 1], np.full(len(at), NOTHING), chain, *group)


@jit
def _price_rises(tables: Records, hands: Ints) -> Ints:
    """What each tile in hand adds to a price: 0 for a quiet one, -1 unless it is lone or grows."""
    rises = np.empty_like(hands)
    for game in range(len(tables)):
        table = tables[game]
        for place in range(HAND):
            tile = hands[game, place]
            rises[game, place] = 0 if tile != NO_TILE and kind(table, tile) == LONE else -1
            if tile != NO_TILE and kind(table, tile) == GROWS:
                chain = LOWEST[table.touching[tile] & ALL_CHAINS]
                size = table.sizes[chain] + group_size(table, tile)
                rises[game, place] = PRICES[chain, size] - table.price[chain]
    return rises


def growth_forks(games: Games, rows: Ints) -> Forks:
    """Lay the tile that raises a price most, or one that moves no price and avoids that chain."""
    tables, hands, at = games.tables.take(rows), games.hands()[rows], np.arange(len(rows))
    rises = _price_rises(tables, hands)
    touched = np.take_along_axis(tables["touching"], hands, axis=1) & ALL_CHAINS
    best = rises.argmax(axis=1)
    quiet = (rises == 0) & (touched != touched[at, best, None])
    chain = LOWEST[touched[at, best]]
    large, standing = tables["sizes"][at, chain] > SMALL, np.sign(_leads(tables)[at, chain])
    wanted = large | (standing >= 0) | _drawn(games, rows, GROWTH_THINNING)
    kept = (rises[at, best] > 0) & quiet.any(axis=1) & wanted
    moves = hands[at, best], hands[at, quiet.argmax(axis=1)]
    return Forks(
        *(column[kept] for column in (rows, *moves, chain, large.astype(int), standing + 1))
    )


class Question(NamedTuple):
    """Where a choice comes up, and the labels of its groups besides the size of the chain."""

    phase: int
    find: Callable[[Games, Ints], Forks]
    """Pick out the positions, among some games that are in that phase."""
    labels: Sequence[str]


TIE = Question(BUY, tie_forks, PURSES)
GROWTH = Question(PLACE, growth_forks, STANDINGS)


def outcome(games: Games, rows: Ints, moves: Ints) -> Ints:
    """The measures of an :class:`Effect` in copies of some games, after a given move in each."""
    branch = games.take(rows)
    seats = branch.tables["actor"].copy()
    branch.step(first=choices(moves))
    paper, worth = branch.worth(), branch.finish()
    ours = worth[np.arange(len(rows)), seats]
    return np.column_stack([ours, lead(worth, seats), lead(paper, seats)])


def _count(question: Question, bot: Bulk, seed: int, start: int, stop: int) -> Moments:
    games, labels = self_play(bot, seed, start, stop), len(question.labels)
    gains = np.zeros((stop - start, len(SIZES), labels + 1, 3), np.int64)
    positions = np.zeros(gains.shape[:-1], np.int64)
    for waiting in games.waiting(question.phase):
        rows, taken, declined, _, large, label = question.find(games, waiting)
        gain = outcome(games, rows, taken) - outcome(games, rows, declined)
        for group in ((rows, large, label), (rows, large, np.full_like(label, labels))):
            np.add.at(gains, group, gain)
            np.add.at(positions, group, 1)
    return Moments.of({"gains": gains, "positions": positions}, seed)


def _effects(tally: Moments, labels: Sequence[str]) -> dict[tuple[str, str], Effect]:
    """Name the groups by chain size and label or "all", leaving out any that never came up."""
    effects = {}
    for row, size in enumerate(SIZES):
        for column, label in enumerate([*labels, "all"]):
            positions, gains = tally["positions"][row, column], tally["gains"][row, column]
            if count := tally.total(positions):
                worth, final, paper = (tally.ratio(gain, positions) for gain in gains)
                effects[size, label] = Effect(worth, final, paper, count)
    return effects


def tie_share(
    bot: str, *, games: int, seed: int, workers: int = 0, scheduler: str | None = None
) -> dict[tuple[str, str], Effect]:
    """The worth of the share that ties for a majority, by the chain's size and the buyer's cash."""
    play = partial(_count, TIE, compiled(bot), seed)
    tally = total(play, games, batch=BATCH, workers=workers, scheduler=scheduler)
    return _effects(tally, PURSES)


def growth(
    bot: str, *, games: int, seed: int, workers: int = 0, scheduler: str | None = None
) -> dict[tuple[str, str], Effect]:
    """The worth of raising a chain's price, by its size and our standing among its holders."""
    play = partial(_count, GROWTH, compiled(bot), seed)
    tally = total(play, games, batch=BATCH, workers=workers, scheduler=scheduler)
    return _effects(tally, STANDINGS)
