"""Games of a network against itself, to learn from. A result is a lead over the mean rival."""

import numpy as np

from checkedplay.coguire.players.batch import PRACTICE, Games, bags, lucks
from checkedplay.coguire.players.bot import MARGINAL
from checkedplay.coguire.players.learned.judging import (
    RESULT,
    Workspace,
    best_of,
    new_workspace,
    weigh,
)
from checkedplay.coguire.rules.state import MOVE, OVER
from checkedplay.experiment.learning.fitting import Track
from checkedplay.experiment.learning.network import SHEET
from checkedplay.experiment.learning.training import Course
from checkedplay.experiment.rng import below, stream
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import overwrite
from checkedplay.structs import Ints, Records

TABLES = (4, 3, 4, 5, 4, 2, 4, 6, 4, 4)
"""The numbers of players, from one batch of games to the next."""
NOISE = 150
"""The most dollars that are added at random to the value of a move."""


@jit
def _explore(
    tables: Records,
    decks: Records,
    luck: Ints,
    network: Records,
    work: Workspace,
    moves: Records,
    sheets: Records,
) -> None:
    """In each game that goes on, choose a move with some noise, and keep its sheet."""
    for game in range(len(tables)):
        table = tables[game]
        if table.phase != OVER:
            count = weigh(table, decks[game].hands[table.actor], network, 0, work)
            rng = stream(luck[game], table.decisions, 0)
            for n in range(count):
                work.values[n] += below(rng, NOISE)
            best = best_of(work, count)
            overwrite(moves[game], work.moves[best])
            overwrite(sheets[game], work.sheets[best])


def practise(network: Records, seed: int, games: range) -> list[Track]:
    """Play some numbered games side by side, and follow each seat through its own decisions.

    They have a random stream of their own, so that no tournament's seed repeats their deals.
    """
    numbers, players = np.array(games), TABLES[games.start // len(games) % len(TABLES)]
    seated = np.zeros((len(games), players), np.int64)  # every move is given, so anyone will do
    batch = Games.dealt([MARGINAL], seated, bags(seed, numbers, PRACTICE), lucks(seed, numbers))
    work, moves, sheets = new_workspace(), np.zeros(len(games), MOVE), np.zeros(len(games), SHEET)
    seen, seen_by = [], []
    while len(live := np.flatnonzero(batch.tables["phase"] != OVER)):
        _explore(batch.tables, batch.decks, batch.luck, network, work, moves, sheets)
        seen.append(sheets.take(live))
        seen_by.append(live * players + batch.tables["actor"][live])
        batch.step(1, moves)
    worth = batch.worth()
    leads = (players * worth - worth.sum(axis=1, keepdims=True)) / (players - 1)
    positions, seats = np.concatenate(seen)[:, None], np.concatenate(seen_by)
    return [
        Track(positions.compress(seats == seat, axis=0), lead / RESULT)
        for seat, lead in enumerate(leads.flat)
    ]


COURSES = [Course("coguire", practise, games=12_000, decay=0.7)]
