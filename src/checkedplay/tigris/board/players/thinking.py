"""How a player chooses a move, from its view alone.

`rank` tries each move on a shortlist and appraises the result. A search takes the best few, deals
the hidden tiles at random, and plays each out to the end of the next player's turn. Then it drops
the worst and deals again, until one is left.

A function that is called once and sits above the whole engine is inlined. Otherwise numba would
optimise the whole engine over again for it, at several seconds a time.
"""

from typing import NamedTuple

import numpy as np

from checkedplay.experiment.rng import Rng, below
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import overwrite
from checkedplay.structs import Ints, Records
from checkedplay.tigris.board.players.appraisal import appraise
from checkedplay.tigris.board.players.habits import habit, tiles_to_matter
from checkedplay.tigris.board.players.shortlist import shortlist
from checkedplay.tigris.board.players.taste import Taste
from checkedplay.tigris.board.rules.conflicts import weapon
from checkedplay.tigris.board.rules.engine import close_turn, make
from checkedplay.tigris.board.rules.kingdoms import vacant
from checkedplay.tigris.board.rules.layout import HAND, RED
from checkedplay.tigris.board.rules.legal import (
    MAX_MOVES,
    answers,
    by_temples,
    confirmed,
    plausible,
)
from checkedplay.tigris.board.rules.moves import ACTIONS, SWAP, decode
from checkedplay.tigris.board.rules.secrets import conceal, imagine
from checkedplay.tigris.board.rules.state import (
    ACT,
    DEFEND,
    GAME_OVER,
    TURN_OVER,
    State,
    blank_states,
)
from checkedplay.tigris.scoring import SPHERES

# A move whose result hangs on hidden tiles is tried in five scenarios. In scenario k a rival holds
# k tiles of each colour, and the bag gives the colours in rotation from the k-th. The odds of k
# tiles, in percent, are about those in six drawn from a full bag.
SCENARIOS = 5
ODDS_IN_RED = (9, 26, 33, 22, 10)
ODDS_OTHERWISE = (21, 38, 28, 10, 3)
ODDS_OF_DRAW = (25, 25, 25, 25, 0)
CERTAIN = 100
PEACE = -1

JITTER = 64  # Equal moves are parted at random, so that no colour or square is favoured.
WORST = -(2**62)

# The slots for spare states.
SLOTS = 4
VIEW, TRIAL, WORLD, INNER_VIEW = range(SLOTS)


class Desk(NamedTuple):
    """Room for a player to think in."""

    spare: Records
    moves: Ints  # the moves to be tried
    answers: Ints  # the answers within one trial
    best: Ints  # the best moves so far, best first, with room for one that has dropped out
    values: Ints  # and their values
    finalists: Ints  # the moves still in a search
    totals: Ints  # and the sums of their play-outs
    dice: Rng  # the stream of one play-out


def new_desk() -> Desk:
    """Allocate a desk."""
    moves, room, best, values, finalists, totals = np.zeros((6, MAX_MOVES), np.int64)
    dice = np.zeros(1, np.uint64)
    return Desk(blank_states(SLOTS), moves, room, best, values, finalists, totals, dice)


@jit
def suppose(trial: State, scenario: int) -> None:
    """Fill in the hidden tiles of a view as one scenario has them."""
    for seat in range(trial.players):
        for colour in range(SPHERES):
            trial.hands[seat, colour] += min(scenario, trial.face_down[seat])
    for place in range(HAND):
        trial.bag[place] = (scenario + place) % SPHERES
    trial.bag_size = HAND


class Trial(NamedTuple):
    """How a move turned out in one scenario."""

    value: int
    weapon: int  # the colour of the tiles in its first conflict, or PEACE
    stands_for: int  # the scenarios, from this one on, in which the rivals would answer alike


@jit(borrows=True)
def try_out(
    view: State, move: int, scenario: int, player: Taste, trial: State, room: Ints
) -> Trial:
    """Make a move in one scenario, settle it by habit, and appraise the result."""
    overwrite(trial, view)
    suppose(trial, scenario)
    fought_with, stands_for = PEACE, SCENARIOS
    make(trial, move)
    while trial.phase not in (ACT, TURN_OVER):
        if trial.phase == DEFEND and fought_with == PEACE:
            fought_with = weapon(trial)
        if trial.mover != view.mover:
            stands_for = min(stands_for, tiles_to_matter(trial))
        make(trial, habit(trial, room))
    return Trial(appraise(trial, view.mover, player), fought_with, stands_for)


@jit(inline="always")
def expect(view: State, move: int, player: Taste, bar: int, spare: State, room: Ints) -> int:
    """Value a move, averaged over the scenarios if it draws tiles or starts a conflict.

    A conflict that does not clear `bar` even against empty hands is not looked at further.
    """
    trial = try_out(view, move, 0, player, spare, room)
    drawing = decode(move)[0] == SWAP
    if not drawing and (trial.weapon == PEACE or trial.value * CERTAIN * JITTER < bar):
        return trial.value * CERTAIN
    odds = ODDS_OF_DRAW if drawing else ODDS_IN_RED if trial.weapon == RED else ODDS_OTHERWISE
    total, tried = odds[0] * trial.value, 0
    for scenario in range(1, SCENARIOS):
        if odds[scenario] and (drawing or scenario == tried + trial.stands_for):
            trial, tried = try_out(view, move, scenario, player, spare, room), scenario
        total += odds[scenario] * trial.value
    return total


@jit(borrows=True)
def rank(view: State, player: Taste, keep: int, rng: Rng, desk: Desk) -> int:
    """Put the `keep` best moves in `desk.best`, and return how many there are."""
    moves, best, values = desk.moves, desk.best, desk.values
    spare, room = desk.spare[TRIAL], desk.answers
    count = shortlist(view, rng, moves) if view.phase == ACT else answers(view, moves)
    for place in range(keep):
        values[place] = WORST
    for n in range(count):
        value = expect(view, moves[n], player, values[keep - 1], spare, room)
        value = value * JITTER + below(rng, JITTER)
        place = keep
        while place > 0 and values[place - 1] < value:
            best[place], values[place] = best[place - 1], values[place - 1]
            place -= 1
        best[place], values[place] = moves[n], value
    return min(keep, count)


@jit(inline="always")
def play_out(view: State, move: int, player: Taste, desk: Desk) -> int:
    """Deal the hidden tiles, make a move, play on as `player` would in each seat, and appraise."""
    world, inner = desk.spare[WORLD], desk.spare[INNER_VIEW]
    overwrite(world, view)
    imagine(world, desk.dice)
    while True:
        make(world, move)
        if world.phase == TURN_OVER and world.turn > view.turn:
            break
        close_turn(world)
        if world.phase == GAME_OVER:
            break
        if world.phase == ACT:
            overwrite(inner, world)
            conceal(inner)
            rank(inner, player, 1, desk.dice, desk)
            move = desk.best[0]
        else:
            move = habit(world, desk.answers)
    return appraise(world, view.mover, player)


@jit
def drop_worst(finalists: Ints, totals: Ints, last: int) -> None:
    """Close up the finalists from 0 to `last`, without the one that has the lowest total."""
    worst = last
    for n in range(last):
        if totals[n] < totals[worst]:
            worst = n
    for n in range(worst, last):
        finalists[n], totals[n] = finalists[n + 1], totals[n + 1]


@jit(borrows=True)
def any_move(state: State, rng: Rng, room: Ints) -> int:
    """Pick a legal move, uniformly. What is legal hangs on no secret but the mover's own."""
    if state.phase != ACT:
        return int(room[below(rng, answers(state, room))])
    empty, guarded = vacant(state), by_temples(state)
    while True:
        move = ACTIONS[below(rng, len(ACTIONS))]
        if plausible(state, move, empty, guarded) and confirmed(state, move):
            return int(move)


@jit(borrows=True)
def choose(state: State, player: Taste, rng: Rng, desk: Desk) -> int:
    """Choose a legal move for the player to move, who is shown only its view."""
    if player.first == 0:  # It values nothing, so any legal move is as likely as any other.
        return any_move(state, rng, desk.moves)
    view = desk.spare[VIEW]
    overwrite(view, state)
    conceal(view)
    width = rank(view, player, max(1, player.width) if view.phase == ACT else 1, rng, desk)
    for n in range(width):
        desk.finalists[n], desk.totals[n] = desk.best[n], 0
    while width > 1:
        for _ in range(player.samples):
            deal = below(rng, 2**31)
            for n in range(width):
                desk.dice[0] = deal  # Every finalist meets the same tiles.
                desk.totals[n] += play_out(view, desk.finalists[n], player, desk)
        width -= 1
        drop_worst(desk.finalists, desk.totals, width)
    return int(desk.finalists[0])
