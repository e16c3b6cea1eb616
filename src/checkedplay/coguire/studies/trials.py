"""How often a trial of a few games prefers the worse of two players, and what makes it surer."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.coguire.studies.bulk import BATCH, compiled
from checkedplay.coguire.studies.luck import luck_of_the_draw
from checkedplay.coguire.studies.match import Match
from checkedplay.experiment import Estimate, Moments, proportion, total
from checkedplay.structs import Ints

UNIT = 100
"""Every worth is a multiple of this, and in such units a fourth power fits in 64 bits."""
LUCK_WEIGHT = 0.45
"""How much of the luck of the draw to take off a result. It was fitted on seed 5020."""


class Trials(NamedTuple):
    """The first two players of a table, compared by final worth."""

    gap: Estimate
    """The first player's worth less the second's, over every game."""
    wrong: dict[int, Estimate]
    """For each length of trial, the share of trials whose total has the other sign from ``gap``."""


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


class Noise(NamedTuple):
    """For each design of a trial, the variance that one game adds to its total, in square dollars.

    The games that a trial needs are in proportion to it. Each design adds to the one before.
    """

    variance: dict[str, Estimate]
    saving: dict[str, Estimate]
    """The share of the games of the design before that it does without."""


def _over_the_rest(by_player: Ints) -> NDArray[np.float64]:
    gap: NDArray[np.float64] = by_player[:, 0] - by_player[:, 1:].mean(axis=1)
    return gap


def _powers(match: Match, with_luck: bool, start: int, stop: int) -> Moments:
    """For each deal and design: the total gap, and the squares of its independent parts."""
    numbers = np.arange(start * match.deal, stop * match.deal)
    games = match.dealt(numbers)
    luck = match.by_player(numbers, luck_of_the_draw(games)) if with_luck else None
    worth = match.by_player(numbers, games.finish())
    gap = _over_the_rest(worth)
    parts = {
        "one rival": (worth[:, 0] - worth[:, 1]).reshape(-1, match.deal, 1),
        "all rivals": gap.reshape(-1, match.deal, 1),
        "shared deals": gap.reshape(-1, 1, match.deal),
    }
    if luck is not None:
        parts["luck removed"] = (gap - LUCK_WEIGHT * _over_the_rest(luck)).reshape(
            -1, 1, match.deal
        )
    counts = {"games": np.full(stop - start, match.deal)}
    for design, part in parts.items():
        totals = np.rint(part.sum(axis=2) / UNIT).astype(np.int64)
        counts[design] = (
            np.column_stack([totals, totals**2]).reshape(len(totals), 2, -1).sum(axis=2)
        )
    return Moments.of(counts, match.seed)


def noise(
    players: Sequence[str],
    *,
    deals: int,
    seed: int,
    with_luck: bool = False,
    workers: int = 0,
    scheduler: str | None = None,
) -> Noise:
    """Compare ways to measure the first player's worth against the others'.

    ``one rival`` compares it with the second player, and ``all rivals`` with the mean of the rest,
    each on a fresh deal for every game. ``shared deals`` plays each deal from every seat.
    ``luck removed``, which is slow, also takes off the luck of the draw, as a control variate.
    The intervals assume no bell curve.
    """
    match = Match([compiled(spec) for spec in players], seed)
    play = partial(_powers, match, with_luck)
    tally = total(play, deals, batch=BATCH // match.deal, workers=workers, scheduler=scheduler)
    spread = {}
    for design in tally.names:
        gap, square = tally[design]
        block = 1 if design.endswith(("rival", "rivals")) else match.deal
        centre = round(tally.mean(gap).value)
        spread[design] = square - 2 * block * centre * gap + block * centre**2 * tally["games"]
    return Noise(
        {design: tally.mean(UNIT**2 * each) for design, each in spread.items()},
        {
            design: tally.ratio(spread[before] - spread[design], spread[before])
            for before, design in pairwise(spread)
        },
    )
