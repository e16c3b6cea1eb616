"""Tournaments of any size in constant memory, with intervals that respect shared deals.

The games on one deal are not independent, so the deal is the unit of sampling.
"""

import csv
import io
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from math import lcm
from os import PathLike
from typing import Any, ClassVar, Self

import numpy as np

from checkedplay.counts import whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.human import human
from checkedplay.experiment.intervals import Estimate, proportion
from checkedplay.experiment.match import Match, Results
from checkedplay.experiment.moments import Moments
from checkedplay.experiment.workers import batches
from checkedplay.files import replacing
from checkedplay.structs import Ints
from checkedplay.tables import spreadsheet_text

WIN = lcm(*range(1, 7))
_PARTS = {"score": 1, "place": 2, "wins": WIN}
"""Each measure is tallied in whole parts, so that up to six players can share it exactly."""


def placings(merit: Ints) -> dict[str, Ints]:
    """Each player's place and share of the win in each game, in parts. Equals share both."""
    above = (merit[:, None, :] > merit[:, :, None]).sum(axis=2)
    level = (merit[:, None, :] == merit[:, :, None]).sum(axis=2)
    return {"place": 2 * above + level + 1, "wins": (above == 0) * (WIN // level)}


@dataclass(frozen=True)
class Standings:
    """The result of a tournament. Lists follow the order in which the players were given."""

    SCORE: ClassVar[str] = "score"
    """The game's own word for a score."""

    names: tuple[str, ...]
    games: int
    seed: int
    deal: int = field(repr=False)
    moments: Moments = field(repr=False)
    sums: Any = field(repr=False, compare=False)

    @classmethod
    def of(
        cls,
        match: Match[Any],
        games: int,
        *,
        workers: int = 0,
        scheduler: str | None = None,
        games_out: str | PathLike[str] | None = None,
    ) -> Self:
        """Play exactly ``games`` games. The result does not depend on where they are played.

        ``games_out`` is a CSV file to write, with a row for each game and player.
        """
        whole_number(len(match.players), "the number of players", 2, match.SEATS[-1])
        games = whole_number(games, "the number of games", 1, match.MAX_GAMES)
        if human in match.players:
            raise InputError("a human plays one game at a time: use the command play")
        play, batch = partial(_tally, match, games_out is not None), match.batch * match.deal
        tallies = batches(play, games, batch=batch, workers=workers, scheduler=scheduler)
        with nullcontext(lambda _: None) if games_out is None else replacing(games_out) as write:
            moments, sums, rows = next(tallies)
            write(rows)
            for more_moments, more_sums, rows in tallies:
                moments, sums = moments + more_moments, sums + more_sums
                write(rows)
        return cls(match.names, games, match.seed, match.deal, moments, sums)

    @property
    def score(self) -> list[Estimate]:
        """Mean final score."""
        return list(map(self.moments.mean, self.moments["score"]))

    @property
    def place(self) -> list[Estimate]:
        """Mean place, from 1."""
        rivals, first = len(self.names) - 1, _PARTS["place"] * self.moments["games"]
        behind = self.moments.shares(self.moments["place"] - first, rivals * first)
        return [share.derived(lambda share: 1 + rivals * share) for share in behind]

    @property
    def wins(self) -> list[Estimate]:
        """Share of the games won. A shared first place is split."""
        return [self._share(wins) for wins in self.moments["wins"]]

    def wins_of(self, name: str) -> Estimate:
        """Give the share of the wins that went to any of the players with this name."""
        if name not in self.names:
            raise InputError(f"no player in these games is called {name!r}")
        return self._share(self.moments["wins"][np.equal(self.names, name)].sum(axis=0))

    def advantage(
        self, measure: str = "score", player: int = 0, over: Sequence[int] = ()
    ) -> Estimate:
        """One player's ``score``, ``place`` or ``wins`` less the mean of some others, or of all."""
        seats, measure = range(len(self.names)), "score" if measure == self.SCORE else measure
        others = list(over) or [other for other in seats if other != player]
        if measure not in _PARTS or not {player, *others} <= set(seats):
            raise InputError(f"compare {', '.join(_PARTS)} between players 0 to {seats[-1]}")
        counts = self.moments[measure]
        gap = len(others) * counts[player] - counts[others].sum(axis=0)
        return self.moments.ratio(gap, len(others) * _PARTS[measure] * self.moments["games"])

    @property
    def win_advantage(self) -> Estimate:
        """As ``advantage("wins")``, with an interval that stays open if every deal ends alike."""
        rivals = len(self.names) - 1
        return self.wins[0].derived(lambda share: share - (1 - share) / rivals)

    def _share(self, wins: Ints) -> Estimate:
        if self.deal == 1:
            return proportion(self.moments.total(wins) / WIN, self.games, seed=self.seed)
        return self.moments.share(wins, WIN * self.moments["games"])


def _tally(match: Match[Any], listed: bool, start: int, stop: int) -> tuple[Moments, Any, bytes]:
    games = np.arange(start, stop)
    results = match.results(games)
    counts = results.counts | placings(results.merit)
    counts |= {"score": results.score, "games": np.ones_like(games)}
    firsts = np.arange(0, len(games), match.deal)
    deals = {name: np.add.reduceat(each, firsts, dtype=np.int64) for name, each in counts.items()}
    rows = _rows(match, games, results) if listed else b""
    return Moments.of(deals, match.seed), results.sums, rows


def _rows(match: Match[Any], games: Ints, results: Results) -> bytes:
    """Write a CSV row for each game and player, under a header if these games are the first."""
    score, parts = results.score, placings(results.merit)
    second, best = np.hsplit(np.sort(score)[:, -2:], 2)
    columns: dict[str, Any] = {
        "game": games[:, None],
        "player": list(map(spreadsheet_text, match.labels())),
        "seat": match.seated(games).argsort(axis=1),
        "place": np.char.mod("%g", parts["place"] / _PARTS["place"]),
        "win": np.char.mod("%g", parts["wins"] / WIN),
        "score": score,
        "lead": score - np.where(score == best, second, best),
        **results.details,
    }
    text = io.StringIO()
    sheet = csv.writer(text)
    if games[0] == 0:
        sheet.writerow(columns)
    sheet.writerows(
        zip(*(each.flat for each in np.broadcast_arrays(*columns.values())), strict=True)
    )
    return text.getvalue().encode("utf-8", "replace")
