"""Numbered games of Tigris & Euphrates, each on a deal of its own, and what is counted in them."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

import numpy as np

from checkedplay.experiment import match
from checkedplay.experiment.asking import Player
from checkedplay.experiment.rng import stream
from checkedplay.structs import Ints, Records
from checkedplay.tigris.board.players.batch import (
    COSTS,
    LARGE_WAR,
    play_each,
    pour_each,
    take_and_charge,
)
from checkedplay.tigris.board.players.bot import DEFAULT_BUDGET, Bot, Search
from checkedplay.tigris.board.players.learned.bot import Learned, LearnedSearch
from checkedplay.tigris.board.players.roster import roster
from checkedplay.tigris.board.players.search import new_workspace
from checkedplay.tigris.board.players.settings import SETTINGS, Settings
from checkedplay.tigris.board.players.tactician.bot import Tactician, TacticianSearch
from checkedplay.tigris.board.rules.engine import DEALING, THINKING, deal
from checkedplay.tigris.board.rules.game import Game
from checkedplay.tigris.board.rules.layout import MAX_PLAYERS, MIN_PLAYERS
from checkedplay.tigris.board.rules.notation import codes
from checkedplay.tigris.board.rules.squares import NOWHERE
from checkedplay.tigris.board.rules.state import blank_states
from checkedplay.tigris.board.studies.colours import alone_at_floor, count_colours
from checkedplay.tigris.board.studies.toy import count_totals
from checkedplay.tigris.scoring import COLOURS, SPHERES

_BUILT_IN = Bot, Search, Learned, LearnedSearch, Tactician, TacticianSearch
"""Compiled code plays for these. A subclass may decide in a way of its own."""
_BATCH_MILLISECONDS, _LARGEST_BATCH = 2_500, 2_000
LEXIMIN = 1 << 15 * np.arange(SPHERES)[::-1]
"""With these weights, each criterion outweighs all the later ones together."""


def final_criteria(points: Ints, treasures: Ints) -> Ints:
    """Place the treasures in each portfolio, which is the last axis of `points`, and sort it."""
    finals = points.copy()
    pour_each(finals.reshape(-1, SPHERES), treasures.flatten())
    finals.sort()
    return finals


def _milliseconds(player: Settings) -> float:
    """Guess the time of a game between two such players."""
    if not player.width:
        return 0.1
    glance = 10 if player.tactical else 7 if player.learned else 2
    return float(glance * (min(player.width, 2) + player.width**2 * player.samples))


class Match(match.Match[Game]):
    """A score is the floor, after treasures. `budget` is that of the players who search."""

    SEATS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    MAX_GAMES = 10**9

    def __init__(
        self, specs: Sequence[str | Player], seed: int, budget: int = DEFAULT_BUDGET
    ) -> None:
        super().__init__(roster(budget), specs, seed)
        ours: Sequence[Any] = [each for each in self.players if type(each) in _BUILT_IN]
        self.settings = np.array([each.settings() for each in ours], SETTINGS)
        self.built_in = len(ours) == len(self.players)
        self.batch = 1
        if self.built_in:
            game = sum(map(_milliseconds, self.settings)) / 2
            self.batch = min(ceil(_BATCH_MILLISECONDS / game), _LARGEST_BATCH)

    def start(self, number: int) -> Game:
        game = Game(len(self.players), seed=self.seed, number=number)
        game.names = self.seats(number)
        return game

    def entrants(self, number: int) -> list[Player]:
        """Give the built-in players the one stream that they share in bulk."""
        rng = stream(self.seed, number, THINKING)
        players: Sequence[Any] = self.players
        return [partial(each, rng=rng) if type(each) in _BUILT_IN else each for each in players]

    def results(self, games: Ints) -> match.Results:
        states, wars, costs = self._play(games)
        points, treasures = (self.by_player(games, states[key]) for key in ("points", "treasures"))
        finals = final_criteria(points, treasures)
        floors, merit = finals[..., 0], finals @ LEXIMIN
        second, first = finals[np.arange(len(games)), merit.argsort(kind="stable")[:, -2:].T]
        counts = count_colours(points) | {
            "winning floor": floors.max(axis=1),
            "points by player": points,
            "sole floor by player": alone_at_floor(points),
            "causes": states["ledger"].sum(axis=(1, 3)),
            "wars": wars,
            "war costs": costs,
            "past the floor": (first[:, 0] == second[:, 0]) & (first != second).any(axis=1),
            "turns": states["turn"],
            "monuments": (states["monuments"] != NOWHERE).sum(axis=1),
            "treasures": treasures.sum(axis=1),
        }
        details = dict(zip(COLOURS, np.moveaxis(points, 2, 0), strict=True)) | {
            "treasures": treasures
        }
        return match.Results(floors, merit, counts, count_totals(points), details)

    def _play(self, games: Ints) -> tuple[Records, Ints, Ints]:
        """Give each game's last state, its wars by pay and their accounts."""
        states = blank_states(len(games))
        wars, costs = (np.zeros((len(games), size), np.int64) for size in (LARGE_WAR, COSTS))
        if self.built_in:
            seated, work = self.seated(games), new_workspace()
            play_each(states, self.settings, seated, self.seed, games, work, wars, costs)
            return states, wars, costs
        rows = zip(games.tolist(), states, wars, costs, strict=True)
        for number, state, *counts in rows:
            deal(state, len(self.players), stream(self.seed, number, DEALING))
            for step in self.game(number).steps:
                take_and_charge(state, codes()[step.move], *counts)
        return states, wars, costs


def play_game(
    names: Sequence[str | Player],
    *,
    seed: int = 0,
    number: int | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Game:
    """Play game `number` of `selfplay`, logging every move. With no number, all sit as listed."""
    return Match(names, seed, budget).game(number)
