"""A control for the shortlist, which is written by hand and does not treat the colours alike."""

from dataclasses import dataclass

from checkedplay.experiment.learning.network import Network
from checkedplay.experiment.rng import Rng, below, stream
from checkedplay.jit import jit
from checkedplay.structs import Ints
from checkedplay.tigris.board.players.learned.bot import Learned
from checkedplay.tigris.board.players.learned.judging import (
    TRIAL,
    VIEW,
    Slate,
    expect,
    guess,
    new_slate,
)
from checkedplay.tigris.board.players.shortlist import IDLE_ROUNDS
from checkedplay.tigris.board.players.thinking import JITTER, WORST
from checkedplay.tigris.board.rules.engine import THINKING
from checkedplay.tigris.board.rules.legal import each_allowed
from checkedplay.tigris.board.rules.moves import ACTIONS, SWAP, TILE, decode
from checkedplay.tigris.board.rules.notation import spell
from checkedplay.tigris.board.rules.state import ACT, State
from checkedplay.tigris.board.rules.view import View


@jit
def favourite(state: State, moves: Ints, network: Network, rng: Rng, slate: Slate) -> int:
    """Find the action that a network values most. Like the others, it may not idle for ever."""
    view, trial = slate.spare[VIEW], slate.spare[TRIAL]
    guess(view, state)
    stalled = view.idle_turns >= IDLE_ROUNDS * view.players
    room, sheet, sums = slate.answers, slate.sheet[0], slate.sums[0]
    best, top = moves[0], WORST
    for move in moves:
        if not stalled or decode(move)[0] in (TILE, SWAP):
            value = expect(view, move, network, top - JITTER, trial, room, sheet, sums)
            value += below(rng, JITTER)
            if value > top:
                best, top = move, value
    return int(best)


@dataclass(frozen=True)
class Unlisted:
    """A learned player that weighs every legal action, one action at a time."""

    learned: Learned

    def __call__(self, view: View) -> str:
        """Decide. An answer within an action never had a shortlist, so it is left as it was."""
        if view.state.phase != ACT:
            return self.learned(view)
        moves = ACTIONS[each_allowed(view.state, ACTIONS)]
        rng = stream(view.luck, 0, THINKING)
        return spell(favourite(view.state, moves, self.learned.network[0], rng, new_slate()))
