"""How often a trial of a few games prefers the worse of two players."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import lcm
from typing import NamedTuple

import numpy as np

from checkedplay.coguire.studies.bulk import BATCH, compiled
from checkedplay.coguire.studies.match import Match
from checkedplay.experiment import Estimate, Moments, proportion, total
from checkedplay.structs import Ints

UNIT = 100
"""Every worth is a multiple of this, and in such units a fourth power fits in 64 bits."""


class Trials(NamedTuple):
    """The first two players of a table, compared by final worth."""

    gap: Estimate
    """The first player's worth less the second's, over every game."""
    wrong: dict[int, Estimate]
    """For each length of trial, the share of trials whose total has the other sign from ``gap``."""


def gaps(players: Sequence[str], *, games: int, seed: int) -> Ints:
    """The first player's final worth less the second's, in some games on fresh deals."""
    return _gaps(Match(players, seed, paired=False), 0, games)


def _gaps(match: Match, start: int, stop: int) -> Ints:
    worth = match.results(np.arange(start, stop)).score
    return worth[:, 0] - worth[:, 1]


def trial_totals(gaps: Ints, length: int) -> Ints:
    """Cut a run of games into trials of one length, and add up the gaps in each."""
    trials = len(gaps) // length
    totals: Ints = gaps[: trials * length].reshape(trials, length).sum(axis=1)
    return totals


def _count(match: Match, lengths: Sequence[int], start: int, stop: int) -> tuple[Moments, Ints]:
    gap = _gaps(match, start, stop)
    signs = []
    for length in lengths:
        totals = trial_totals(gap, length)
        signs.append([(totals < 0).sum(), (totals > 0).sum(), len(totals)])
    return Moments.of({"gap": gap}, match.seed), np.array(signs)


def short_trials(
    players: Sequence[str],
    lengths: Sequence[int],
    *,
    games: int,
    seed: int,
    workers: int = 0,
    scheduler: str | None = None,
) -> Trials:
    """Cut a long run into separate trials. Each game has a fresh deal and other seats."""
    match = Match([compiled(spec) for spec in players], seed, paired=False)
    batch = lcm(*lengths) * -(-BATCH // lcm(*lengths))
    play = partial(_count, match, lengths)
    totals, signs = total(play, games, batch=batch, workers=workers, scheduler=scheduler)
    gap = totals.mean(totals["gap"])
    wrong = {
        length: proportion(behind if gap.value > 0 else ahead, count, seed=seed)
        for length, (behind, ahead, count) in zip(lengths, signs.tolist(), strict=True)
    }
    return Trials(gap, wrong)


def _powers(match: Match, start: int, stop: int) -> Moments:
    gap = _gaps(match, start, stop) // UNIT
    return Moments.of({"gap": gap, "square": gap**2}, match.seed)


def gap_deviation(
    players: Sequence[str], *, games: int, seed: int, workers: int = 0, scheduler: str | None = None
) -> Estimate:
    """The standard deviation of one game's gap, with an interval that assumes no bell curve."""
    match = Match([compiled(spec) for spec in players], seed, paired=False)
    tally = total(partial(_powers, match), games, batch=BATCH, workers=workers, scheduler=scheduler)
    centre = round(tally.mean(tally["gap"]).value)
    variance = tally.mean(tally["square"] - 2 * centre * tally["gap"] + centre**2 * tally["games"])
    value, low, high = (
        UNIT * max(0, each) ** 0.5 for each in (variance.value, variance.low, variance.high)
    )
    return replace(variance, value=value, low=low, high=high)
