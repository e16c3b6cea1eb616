"""What ``advise`` and ``review`` need to know of Acquire."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from checkedplay.coguire.players.batch import Games, lucks
from checkedplay.coguire.players.roster import STRONGEST
from checkedplay.coguire.rules.game import Game
from checkedplay.coguire.rules.layout import EMPTY
from checkedplay.coguire.rules.notation import spell
from checkedplay.coguire.rules.records import GameRecord
from checkedplay.coguire.rules.replays import replay
from checkedplay.coguire.studies.bulk import compiled
from checkedplay.experiment.draws import Draws
from checkedplay.experiment.replays import Replay
from checkedplay.structs import Ints

ADVISER = STRONGEST
TOO_CLOSE = 700
"""Dollars of lead under which a longer search often disagrees: see ``benchmarks/advice.py``."""
STAND_INS = "investor", "liquid", "marginal"
"""Each seat of a play-out goes to one of these. Any one alone would be too sure of what follows."""
CHARTED, PLAY_OUTS = 50, 400
UNIT = "dollars"


def walk(record: GameRecord) -> Iterator[Replay[Game]]:
    """Go through a record, pausing before each step that is to be played, and at the end."""
    end = replay(record)
    played = (done for done, step in enumerate(record.steps) if not step.illegal)
    for done, (game, action) in zip(played, end.game.steps(), strict=True):
        yield Replay(done, [], game, spell(action))
    yield end


def play_out(game: Game, count: int, seed: int) -> Ints:
    """Finish a game many times, with the hands as they are and the other tiles shuffled afresh."""
    table, numbers, decks = game.view().table, np.arange(count), game._decks.repeat(count)
    held = decks["hands"][0, : table.players]
    unseen = np.setdiff1d(np.flatnonzero(table.board == EMPTY), held)
    table.in_bag = len(unseen)
    draws = Draws(seed, numbers)
    decks["bag"][:, : len(unseen)] = unseen[draws.order(len(unseen))]
    games = Games.resumed(table, decks, list(map(compiled, STAND_INS)), lucks(seed, numbers))
    seated = (draws.random(table.players) * len(STAND_INS)).astype(np.int64)
    return replace(games, seated=seated).finish()
