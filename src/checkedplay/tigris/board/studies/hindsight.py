"""What `advise` and `review` need to know of Tigris & Euphrates."""

import numpy as np

from checkedplay.experiment.draws import Draws
from checkedplay.experiment.rng import Rng, stream
from checkedplay.jit import jit
from checkedplay.structs import Ints, Records
from checkedplay.tigris.board.players.roster import STRONGEST
from checkedplay.tigris.board.players.search import Workspace, choose, new_workspace
from checkedplay.tigris.board.players.settings import Settings
from checkedplay.tigris.board.rules.engine import THINKING, close_turn, make
from checkedplay.tigris.board.rules.replays import RecordedGame
from checkedplay.tigris.board.rules.replays import walk as walk
from checkedplay.tigris.board.rules.state import GAME_OVER, STATE
from checkedplay.tigris.board.studies.match import LEXIMIN, Match, final_criteria

ADVISER = STRONGEST
TOO_CLOSE = 0.3
"""Points within which a longer search often reverses two moves: see `benchmarks/advice.py`."""
STAND_INS = ("learned:width=1",)
"""Who takes the seats in a play-out. `balanced` is quicker, but misjudges wars."""
UNIT = "points"


@jit(borrows=True)
def _finish(states: Records, player: Settings, rng: Rng, work: Workspace) -> None:
    for row in range(len(states)):
        state = states[row]
        while state.phase != GAME_OVER:
            make(state, choose(state, player, rng, work))
            close_turn(state)


def play_out(game: RecordedGame, count: int, seed: int) -> Ints:
    """Finish a game many times, with all that its record does not yet show shuffled afresh."""
    unseen, seats = game.unseen(), len(game.names)
    orders = unseen[Draws(seed, np.arange(count)).order(len(unseen))]
    states = np.array(list(map(game.filled, orders)), STATE)
    player = Match(STAND_INS * seats, seed).settings[0]
    _finish(states, player, stream(seed, 0, THINKING), new_workspace())
    return final_criteria(states["points"][:, :seats], states["treasures"][:, :seats]) @ LEXIMIN
