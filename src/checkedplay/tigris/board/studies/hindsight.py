"""What `advise` and `review` need to know of Tigris & Euphrates."""

import numpy as np

from checkedplay.experiment.draws import Draws
from checkedplay.experiment.rng import stream
from checkedplay.structs import Ints
from checkedplay.tigris.board.players.batch import finish
from checkedplay.tigris.board.players.roster import STRONGEST
from checkedplay.tigris.board.players.search import new_workspace
from checkedplay.tigris.board.rules.engine import THINKING
from checkedplay.tigris.board.rules.replays import RecordedGame
from checkedplay.tigris.board.rules.replays import walk as walk
from checkedplay.tigris.board.rules.state import STATE
from checkedplay.tigris.board.studies.match import LEXIMIN, Match, final_criteria

ADVISER = STRONGEST
TOO_CLOSE = 0.15
"""Points within which a longer search often reverses two moves: see `benchmarks/advice.py`."""
STAND_INS = ("learned:width=1",)
"""Who takes the seats in a play-out. `balanced` is quicker, but misjudges wars."""
CHARTED, PLAY_OUTS = 20, 100
UNIT = "points"


def play_out(game: RecordedGame, count: int, seed: int) -> Ints:
    """Finish a game many times, with all that its record does not yet show shuffled afresh."""
    unseen, seats = game.unseen(), len(game.names)
    orders = unseen[Draws(seed, np.arange(count)).order(len(unseen))]
    states = np.array(list(map(game.filled, orders)), STATE)
    players, rng = Match(STAND_INS * seats, seed).settings, stream(seed, 0, THINKING)
    work = new_workspace()
    for state in states:
        finish(state, players, rng, work)
    return final_criteria(states["points"][:, :seats], states["treasures"][:, :seats]) @ LEXIMIN
