"""Play many games, and say what happened in them, with intervals."""

from collections.abc import Sequence
from os import PathLike

import numpy as np

from checkedplay.counts import whole_number
from checkedplay.experiment import Estimate, Standings
from checkedplay.experiment.asking import Player
from checkedplay.structs import Ints
from checkedplay.tigris.board.players.batch import STARTER_POINTS, STARTER_TILES, WINNER_TILES
from checkedplay.tigris.board.players.bot import DEFAULT_BUDGET
from checkedplay.tigris.board.rules.state import BY_WAR, CAUSES
from checkedplay.tigris.board.studies.colours import ColourTest
from checkedplay.tigris.board.studies.match import Match

_PER_GAME = ("turns", "monuments", "treasures")


class SelfPlay(Standings):
    """The standings, and what happened in the games. Points are counted before treasures."""

    SCORE = "floor"
    win_share = Standings.wins

    @property
    def totals(self) -> Ints:
        """The number of portfolios with 0, 1, 2, ... points."""
        return np.asarray(self.sums)

    @property
    def points(self) -> list[Estimate]:
        """The mean points of one player in one game, in each colour."""
        seats = len(self.names) * self.moments["games"]
        return [self.moments.ratio(colour, seats) for colour in self.moments["points"]]

    @property
    def points_by_player(self) -> list[list[Estimate]]:
        """The mean points of each named player, in each colour."""
        return [list(map(self.moments.mean, player)) for player in self.moments["points by player"]]

    @property
    def sole_floor_by_player(self) -> list[list[Estimate]]:
        """The share of games that left each named player with each colour alone lowest."""
        games = self.moments["games"]
        return [self.moments.shares(each, games) for each in self.moments["sole floor by player"]]

    @property
    def winning_floor(self) -> Estimate:
        """The mean score of the winner: the highest floor at the table, after treasures."""
        return self.moments.mean(self.moments["winning floor"])

    @property
    def colours(self) -> ColourTest:
        """The colour test, on every player's points."""
        return ColourTest(self.moments, self.totals)

    @property
    def causes(self) -> dict[str, Estimate]:
        """The share of all points that came from each cause."""
        shares = self.moments.shares(self.moments["causes"])
        return dict(zip(CAUSES, shares, strict=True))

    @property
    def mean_war_pay(self) -> Estimate:
        """The mean points paid by a war."""
        return self._per_war(self.moments["causes"][BY_WAR])

    @property
    def winner_net(self) -> Estimate:
        """The mean pay of a war, less the tiles that its winner added from hand."""
        paid = self.moments["causes"][BY_WAR]
        return self._per_war(paid - self.moments["war costs"][WINNER_TILES])

    @property
    def starter_net(self) -> Estimate:
        """What the mean war pays the player who lays the joining tile, win or lose, less its tiles.

        Those are the tiles that it adds from hand, and the joining tile, which scores nothing.
        """
        costs = self.moments["war costs"]
        return self._per_war(costs[STARTER_POINTS] - costs[STARTER_TILES])

    def wars_paying(self, least: int) -> Estimate:
        """Give the share of wars that paid at least so many points, from 1 to 10."""
        wars = self.moments["wars"]
        whole_number(least, "the pay of a war", 1, len(wars))
        return self.moments.share(wars[least - 1 :].sum(axis=0), wars.sum(axis=0))

    @property
    def past_the_floor(self) -> Estimate:
        """The share of games whose winner was decided by criterion 2, 3 or 4."""
        return self.moments.share(self.moments["past the floor"], self.moments["games"])

    @property
    def per_game(self) -> dict[str, Estimate]:
        """The mean turns, monuments built, treasures taken and wars in a game."""
        counts = {name: self.moments[name] for name in _PER_GAME}
        counts["wars"] = self.moments["wars"].sum(axis=0)
        return {name: self.moments.mean(count) for name, count in counts.items()}

    def _per_war(self, count: Ints) -> Estimate:
        return self.moments.ratio(count, self.moments["wars"].sum(axis=0))


def selfplay(
    names: Sequence[str | Player],
    games: int,
    *,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    workers: int = 0,
    scheduler: str | None = None,
    games_out: str | PathLike[str] | None = None,
) -> SelfPlay:
    """Play exactly `games` games between two to four players, who take every seating in turn.

    `budget` is the number of play-outs behind each action of `search`. The result is the same on
    any number of local `workers` (0 for every core), or on the Dask cluster at `scheduler`.
    `games_out` is a CSV file to write, with a row for each game and player.
    """
    match = Match(names, seed, budget)
    return SelfPlay.of(match, games, workers=workers, scheduler=scheduler, games_out=games_out)
