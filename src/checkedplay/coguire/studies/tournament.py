"""Tournaments of Acquire, in which a score is a player's final worth."""

from collections.abc import Sequence
from os import PathLike

from checkedplay import experiment
from checkedplay.coguire.rules.position import STANDARD, Rules
from checkedplay.coguire.studies.match import Match
from checkedplay.experiment.asking import Player


class Standings(experiment.Standings):
    """The result of a tournament, with ``worth`` as another name for ``score``."""

    SCORE = "worth"
    worth = experiment.Standings.score


def tournament(
    players: Sequence[str | Player],
    *,
    games: int = 1000,
    seed: int = 0,
    rules: Rules = STANDARD,
    workers: int = 0,
    scheduler: str | None = None,
    games_out: str | PathLike[str] | None = None,
) -> Standings:
    """Play exactly ``games`` games between two to six players, in every seating in turn.

    A player is a name or a function. The result does not depend on ``workers`` or ``scheduler``.
    ``games_out`` is a CSV file to write, with a row for each game and player.
    """
    match = Match(players, seed, rules)
    return Standings.of(match, games, workers=workers, scheduler=scheduler, games_out=games_out)
