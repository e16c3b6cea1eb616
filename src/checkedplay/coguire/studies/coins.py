"""What a choice is worth, found by letting a coin make it and playing on.

Finishing a game both ways costs a game for each position, which is too dear for a slow
player. Here a fair coin makes the choice where it comes up, so one game tries many
positions. Nothing but the coin tells heads from tails, and so, if y is the chooser's final lead,

    mean y after heads - mean y after tails = mean of 2 x sign x (y - guess),

where the sign is +1 for heads and -1 for tails. The guess can be anything fixed before the toss.
A good one narrows the interval and a bad one widens it; neither moves what is estimated.

A seat tosses for each question at most once in each chain, so that it is free to follow up the
coin's choice, or to put it right. The other coins are still part of the play that follows.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from checkedplay.coguire.players.batch import (
    COIN,
    OWN_CHOICE,
    Games,
    choices,
    margin,
    self_play,
    shuffles,
)
from checkedplay.coguire.players.learned.bot import Learned
from checkedplay.coguire.players.learned.judging import new_workspace, prospects
from checkedplay.coguire.players.mixed import Bulk
from checkedplay.coguire.rules.layout import CHAINS
from checkedplay.coguire.rules.state import MAX_PLAYERS
from checkedplay.coguire.studies.bulk import BATCH, compiled
from checkedplay.coguire.studies.questions import GROWTH, SIZES, TIE, Choices, Question
from checkedplay.counts import whole_number
from checkedplay.experiment import Estimate, Moments, total
from checkedplay.experiment.replays import MAX_STEPS
from checkedplay.structs import Ints

QUESTIONS = {"tie": TIE, "growth": GROWTH}
GUESSER = Learned()


class Tosses(NamedTuple):
    """A row for each choice that a coin made."""

    game: Ints
    seat: Ints
    large: Ints
    label: Ints
    heads: Ints
    """1 if the move was taken, and 0 if it was declined."""
    guess: Ints
    paper: Ints


class Worth(NamedTuple):
    """What taking a move, rather than declining it, adds to the lead over the average rival."""

    final: Estimate
    """At the end of the game."""
    paper: Estimate
    """Counted as soon as the move is made."""
    positions: int


def evidence(heads: Ints, final_lead: Ints, guess: Ints) -> Ints:
    """One number for each toss. Their mean estimates the lead after heads less that after tails."""
    sign: Ints = np.where(heads, 1, -1)
    surprise = final_lead - guess
    return 2 * sign * surprise


def _positions(games: Games, question: Question, tossed: Ints) -> Choices:
    """The games in which a fresh choice comes up now. Of several chains, one is taken by rotation.

    ``tossed`` marks the choices that have been made, by game, seat and chain.
    """
    found = question.find(games, np.flatnonzero(games.tables["phase"] == question.phase))
    order = np.argsort((found.chain + games.tables["decisions"][found.rows]) % CHAINS, stable=True)
    order = order[tossed[found.rows, games.tables["actor"][found.rows], found.chain][order] == 0]
    kept = order[np.unique(found.rows[order], return_index=True)[1]]
    return Choices(*(column[kept] for column in found))


def _lead_after(games: Games, rows: Ints, moves: Ints) -> Ints:
    branch = games.take(rows)
    branch.step(first=choices(moves))
    return margin(branch.worth(), games.tables["actor"][rows])


def toss(games: Games, seed: int, numbers: Ints) -> dict[str, Tosses]:
    """Play some numbered games to the end, with a coin to answer each of the QUESTIONS."""
    tables, work = games.tables, new_workspace()
    seen: dict[str, list[Tosses]] = {name: [] for name in QUESTIONS}
    tossed = {name: np.zeros((*games.seated.shape, CHAINS), np.int64) for name in QUESTIONS}
    while not games.over():
        moves = choices(np.full(len(tables), OWN_CHOICE))
        for name, question in QUESTIONS.items():
            rows, taken, declined, chain, large, label = _positions(games, question, tossed[name])
            tosses = numbers[rows] * MAX_STEPS + tables["decisions"][rows]
            heads = shuffles(np.arange(2), seed, tosses, COIN)[:, 0]
            moves["choice"][rows] = np.where(heads, taken, declined)
            guess = prospects(tables, games.decks, rows, GUESSER.network[0], work)
            paper = _lead_after(games, rows, taken) - _lead_after(games, rows, declined)
            seat = tables["actor"][rows]
            tossed[name][rows, seat, chain] = 1
            seen[name].append(Tosses(rows, seat, large, label, heads, guess, paper))
        games.step(first=moves)
    return {
        name: Tosses(*map(np.concatenate, zip(*each, strict=True))) for name, each in seen.items()
    }


def _count(bot: Bulk, seats: int, seed: int, start: int, stop: int) -> Moments:
    games, counts = self_play(bot, seed, start, stop, seats), {}
    for name, tosses in toss(games, seed, np.arange(start, stop)).items():
        final = margin(games.worth()[tosses.game], tosses.seat)
        measures = evidence(tosses.heads, final, tosses.guess), tosses.paper, np.ones_like(final)
        counts[name] = np.zeros((stop - start, len(SIZES), len(QUESTIONS[name].labels), 3), int)
        group = tosses.game, tosses.large, tosses.label
        np.add.at(counts[name], group, np.column_stack(measures))
    return Moments.of(counts, seed)


def coin_trial(
    bot: str,
    *,
    games: int,
    seed: int,
    seats: int = 4,
    workers: int = 0,
    scheduler: str | None = None,
) -> dict[str, dict[tuple[str, str], Worth]]:
    """For ``tie`` and ``growth``, the worth of the move at a table of copies of one player.

    A group is a size of chain, and a label or "all".
    """
    play = partial(
        _count, compiled(bot), whole_number(seats, "the number of seats", 2, MAX_PLAYERS), seed
    )
    tally = total(play, games, batch=BATCH, workers=workers, scheduler=scheduler)
    found: dict[str, dict[tuple[str, str], Worth]] = {name: {} for name in QUESTIONS}
    for name, question in QUESTIONS.items():
        for size, groups in zip(SIZES, tally[name], strict=True):
            labelled = zip([*question.labels, "all"], [*groups, groups.sum(axis=0)], strict=True)
            for label, (final, paper, positions) in labelled:
                if count := tally.total(positions):
                    means = tally.ratio(final, positions), tally.ratio(paper, positions)
                    found[name][size, label] = Worth(*means, count)
    return found
