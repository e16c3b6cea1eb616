"""A control for the shortlist, which is written by hand and does not treat the colours alike."""

from dataclasses import dataclass

from checkedplay.experiment.rng import stream
from checkedplay.tigris.board.players.learned.bot import Learned
from checkedplay.tigris.board.players.search import VIEW, copy_view, new_workspace, rank
from checkedplay.tigris.board.players.shortlist import IDLE_ROUNDS
from checkedplay.tigris.board.rules.engine import THINKING
from checkedplay.tigris.board.rules.legal import each_allowed
from checkedplay.tigris.board.rules.moves import ACTIONS, SWAP, TILE, decode
from checkedplay.tigris.board.rules.notation import spell
from checkedplay.tigris.board.rules.state import ACT
from checkedplay.tigris.board.rules.view import View


@dataclass(frozen=True)
class Unlisted:
    """A learned player that weighs every legal action, one action at a time."""

    learned: Learned

    def __call__(self, view: View) -> str:
        """Decide. An answer within an action never had a shortlist, so it is left as it was."""
        state, player, work = view.state, self.learned.settings(), new_workspace()
        if state.phase != ACT:
            return self.learned(view)
        moves = ACTIONS[each_allowed(state, ACTIONS)].tolist()
        if state.idle_turns >= IDLE_ROUNDS * state.players:  # Like the others, it may not stall.
            moves = [move for move in moves if decode(move)[0] in (TILE, SWAP)] or moves[:1]
        work.moves[: len(moves)] = moves
        copy_view(work.states[VIEW], state, player)
        rank(work.states[VIEW], player, len(moves), 1, 0, stream(view.luck, 0, THINKING), work)
        return spell(int(work.best[0]))
