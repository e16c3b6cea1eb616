"""Numbered games of Acquire. The games of one round of seatings share a deal."""

from collections.abc import Sequence

import numpy as np

from checkedplay.coguire.players.batch import Games, bags, lucks
from checkedplay.coguire.players.bot import Bot, Investor
from checkedplay.coguire.players.mixed import in_bulk
from checkedplay.coguire.players.roster import PLAYERS
from checkedplay.coguire.rules.game import Game
from checkedplay.coguire.rules.layout import TILE_NAMES
from checkedplay.coguire.rules.position import STANDARD, Rules
from checkedplay.coguire.rules.state import MAX_PLAYERS
from checkedplay.coguire.studies.bulk import compiled
from checkedplay.experiment import match
from checkedplay.experiment.asking import Player
from checkedplay.structs import Ints


class Match(match.Match[Game]):
    """Unless ``paired``, every game has a deal of its own."""

    SEATS = range(1, MAX_PLAYERS + 1)
    MAX_GAMES = 50_000_000  # keeps a sum of squared worths within 64 bits

    def __init__(
        self, specs: Sequence[str | Player], seed: int, rules: Rules = STANDARD, paired: bool = True
    ) -> None:
        super().__init__(PLAYERS, specs, seed)
        self.rules, self.deal = rules, len(specs) if paired else 1
        tuned = all(type(entrant) in (Bot, Investor) for entrant in self.players)
        self.in_bulk = all(map(in_bulk, self.players))
        self.batch = 250 if tuned else 125 if self.in_bulk else 1

    def start(self, number: int) -> Game:
        games = np.array([number])
        bag = [TILE_NAMES[tile] for tile in bags(self.seed, games // self.deal)[0]]
        luck = int(lucks(self.seed, games)[0])
        return Game.from_bag(bag, len(self.players), rules=self.rules, luck=luck)

    def dealt(self, games: Ints) -> Games:
        """The start of some games between players that can be run in bulk."""
        orders, luck = bags(self.seed, games // self.deal), lucks(self.seed, games)
        return Games.dealt(
            list(map(compiled, self.players)), self.seated(games), orders, luck, self.rules
        )

    def results(self, games: Ints) -> match.Results:
        if self.in_bulk:
            by_seat = self.dealt(games).finish()
        else:
            by_seat = np.array([self.game(number).view().net_worth for number in games])
        worth = self.by_player(games, by_seat)
        return match.Results(worth, worth, {})


def play_game(
    players: Sequence[str | Player],
    *,
    seed: int = 0,
    number: int | None = None,
    rules: Rules = STANDARD,
) -> Game:
    """Play game ``number`` of the tournament with this seed. With no number, all sit as listed."""
    return Match(players, seed, rules).game(number)
