"""Rules of thumb that settle an action in a player's imagination, without trying each answer."""

from checkedplay.jit import jit
from checkedplay.structs import Ints
from checkedplay.tigris.board.rules.conflicts import lead, rivals, weapon
from checkedplay.tigris.board.rules.kingdoms import realm
from checkedplay.tigris.board.rules.layout import HAND
from checkedplay.tigris.board.rules.legal import answers, shows
from checkedplay.tigris.board.rules.moves import COMMIT, MONUMENT, WAR, decode, move_of
from checkedplay.tigris.board.rules.squares import has, size
from checkedplay.tigris.board.rules.state import ATTACK, DEFEND, State, layer
from checkedplay.tigris.scoring import SPHERES

SAFE_LEAD = 4


@jit
def commitment(state: State) -> int:
    """Attack with enough to feel safe, and defend with just enough to tie. Waste none on a loss."""
    held: int = state.hands[state.mover, weapon(state)]
    if state.phase == ATTACK:
        return max(0, min(held, SAFE_LEAD - lead(state))) if lead(state) + held > 0 else 0
    needed = lead(state) + state.committed
    return needed if 0 < needed <= held else 0


@jit
def tiles_to_matter(state: State) -> int:
    """Count the fewest further tiles in the mover's hand that might change its habit."""
    if state.phase != DEFEND:
        return 1
    short: int = lead(state) + state.committed - state.hands[state.mover, weapon(state)]
    return short if short > 0 else HAND


@jit
def appeal(state: State, move: int) -> int:
    """Favour the war that the mover leads in, and the monument that pays it and not its rivals."""
    kind, which, where = decode(move)
    score = 0
    if kind == WAR:
        attacker, defender = rivals(state, which)
        if attacker == state.mover:
            score += size(realm(state, attacker, which) & layer(state, which))
            score -= size(realm(state, defender, which) & layer(state, which))
            score += state.hands[attacker, which]
    elif kind == MONUMENT:
        for seat in range(state.players):
            for colour in range(SPHERES):
                if shows(which, colour) and has(realm(state, seat, colour), where):
                    score += 1 if seat == state.mover else -1
    return score


@jit
def habit(state: State, moves: Ints) -> int:
    """Give the usual answer to the decision that an action has led to."""
    if state.phase in (ATTACK, DEFEND):
        return move_of(COMMIT, 0, commitment(state))
    best = 0
    for n in range(1, answers(state, moves)):
        if appeal(state, moves[n]) > appeal(state, moves[best]):
            best = n
    move: int = moves[best]
    return move
