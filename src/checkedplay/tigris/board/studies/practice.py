"""Games of a network against itself, to learn from. A result is the gap between two floors."""

from functools import partial

import numpy as np

from checkedplay.experiment.learning.fitting import Track
from checkedplay.experiment.learning.network import SHEET
from checkedplay.experiment.learning.training import Course
from checkedplay.experiment.rng import Rng, stream
from checkedplay.jit import jit
from checkedplay.structs import Records
from checkedplay.tigris.board.players import features
from checkedplay.tigris.board.players.ground import ground_of
from checkedplay.tigris.board.players.judging import POINT, POINTS
from checkedplay.tigris.board.players.search import Workspace, choose, new_workspace
from checkedplay.tigris.board.players.settings import Settings, pack
from checkedplay.tigris.board.players.tactician import features as tactics
from checkedplay.tigris.board.players.tactician.census import take_census
from checkedplay.tigris.board.rules.engine import THINKING, close_turn, deal, make
from checkedplay.tigris.board.rules.layout import MAX_PLAYERS
from checkedplay.tigris.board.rules.state import ACT, GAME_OVER, TURN_OVER, State, blank_states
from checkedplay.tigris.scoring import pour

PRACTICE = THINKING + 1
"""The random stream of a practice game, so that no tournament's seed repeats its deal."""
TABLES = (2, 4, 3, 4, 2)
"""The numbers of players, in turn."""
NOISE = POINT // 8
MAX_ACTIONS = 600


@jit
def _play(state: State, player: Settings, rng: Rng, work: Workspace, sheets: Records) -> int:
    """Play to the end, describe every seat after each action, and count the actions."""
    actions = 0
    while state.phase != GAME_OVER:
        make(state, choose(state, player, rng, work))
        if state.phase in (ACT, TURN_OVER) and actions < len(sheets):
            take_census(state, work.census[0])
            for seat in range(state.players):
                if player.tactical:
                    tactics.describe(state, work.census[0], seat, False, sheets[actions, seat])
                else:
                    features.describe(state, ground_of(state), seat, False, sheets[actions, seat])
            actions += 1
        close_turn(state)
    return actions


def practise(network: Records, seed: int, games: range, *, tactical: bool = False) -> list[Track]:
    """Play some numbered games, and follow pairs of neighbours through each."""
    player, work = pack(network, tactical=tactical, width=1, noise=NOISE), new_workspace()
    tracks = []
    sheets = np.zeros((MAX_ACTIONS, MAX_PLAYERS), SHEET)
    for number, state in zip(games, blank_states(len(games)), strict=True):
        players, rng = TABLES[number % len(TABLES)], stream(seed, number, PRACTICE)
        deal(state, players, rng)
        actions = _play(state, player, rng, work, sheets)
        for points, treasures in zip(state.points, state.treasures, strict=True):
            pour(points, treasures)
        for seat in range(0, players, 2):
            pair = [seat, (seat + 1) % players]
            own, other = state.points[pair].min(axis=1)
            tracks.append(Track(sheets[:actions].take(pair, axis=1), (own - other) / POINTS))
    return tracks


COURSES = [
    Course("tigris", practise, games=8_000, decay=0.8),
    Course("tigris", partial(practise, tactical=True), games=40_000, decay=0.8, player="tactician"),
]
