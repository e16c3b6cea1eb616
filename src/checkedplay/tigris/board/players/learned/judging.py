"""How a learned player chooses a move, from its view alone.

It tries the same shortlist in the same scenarios as the hand-tuned players. A position is worth the
network's value of the player's own sheet, less the mean of its rivals'. Their points and tiles are
secret, so it supposes that they are level with it in every colour, and hold even hands.
"""

from typing import NamedTuple

import numpy as np

from checkedplay.experiment.learning.network import ONE, SHEET, SUMS, Network, Sheet, Sums, evaluate
from checkedplay.experiment.rng import Rng, below
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import overwrite
from checkedplay.structs import Ints, Records
from checkedplay.tigris.board.players.habits import habit, tiles_to_matter
from checkedplay.tigris.board.players.learned.features import describe, ground_of
from checkedplay.tigris.board.players.shortlist import shortlist
from checkedplay.tigris.board.players.thinking import (
    CERTAIN,
    JITTER,
    ODDS_IN_RED,
    ODDS_OF_DRAW,
    ODDS_OTHERWISE,
    PEACE,
    SCENARIOS,
    WORST,
    suppose,
)
from checkedplay.tigris.board.rules.conflicts import weapon
from checkedplay.tigris.board.rules.engine import close_turn, make
from checkedplay.tigris.board.rules.layout import FIRST_TEMPLES, LAST_TREASURES, RED
from checkedplay.tigris.board.rules.legal import MAX_MOVES, answers
from checkedplay.tigris.board.rules.moves import SWAP, decode
from checkedplay.tigris.board.rules.secrets import conceal, imagine
from checkedplay.tigris.board.rules.squares import size
from checkedplay.tigris.board.rules.state import (
    ACT,
    DEFEND,
    GAME_OVER,
    TREASURES,
    TURN_OVER,
    State,
    blank_states,
    layer,
)
from checkedplay.tigris.scoring import SPHERES

POINTS = 8
"""The gap between two floors that is a result of 1."""
POINT = CERTAIN * ONE // POINTS
"""A point of score, in the values of moves."""
SLOTS = 3
VIEW, TRIAL, WORLD = range(SLOTS)


class Slate(NamedTuple):
    """Room to weigh moves in."""

    spare: Records
    sheet: Records
    sums: Records
    moves: Ints
    values: Ints
    answers: Ints


def new_slate() -> Slate:
    """Allocate a slate."""
    lists = np.zeros((3, MAX_MOVES), np.int64)
    return Slate(blank_states(SLOTS), np.zeros(1, SHEET), np.zeros(1, SUMS), *lists)


@jit
def guess(view: State, state: State) -> None:
    """Copy the mover's view, and give each rival its mean points and a share of the treasures."""
    overwrite(view, state)
    conceal(view)
    total = 0
    for colour in range(SPHERES):
        total += view.points[view.mover, colour]
    taken = size(FIRST_TEMPLES - layer(view, TREASURES)) - view.treasures[view.mover]
    for rival in range(view.players):
        if rival != view.mover:
            view.treasures[rival] = taken // (view.players - 1)
            for colour in range(SPHERES):
                view.points[rival, colour] = total // SPHERES


@jit
def worth(state: State, seat: int, network: Network, sheet: Sheet, sums: Sums) -> int:
    """Value a position between actions: a seat's expected lead over its mean rival."""
    ground, lead = ground_of(state), 0
    for other in range(state.players):
        describe(state, ground, other, other != seat, sheet)
        lead += evaluate(network, sheet, sums) * (state.players - 1 if other == seat else -1)
    return lead // (state.players - 1)


@jit(inline="always")
def expect(
    view: State,
    move: int,
    network: Network,
    bar: int,
    trial: State,
    room: Ints,
    sheet: Sheet,
    sums: Sums,
) -> int:
    """Value a move, settled by habit, over the scenarios if it draws tiles or starts a conflict.

    A conflict that does not clear `bar` even against empty hands is not looked at further.
    """
    drawing = decode(move)[0] == SWAP
    scenario = total = 0
    while scenario < SCENARIOS - drawing:
        overwrite(trial, view)
        suppose(trial, scenario)
        answer, fought_with, alike = move, PEACE, 1 if drawing else SCENARIOS
        while True:
            make(trial, answer)
            if trial.phase in (ACT, TURN_OVER):
                break
            if trial.phase == DEFEND and fought_with == PEACE:
                fought_with = weapon(trial)
            if trial.mover != view.mover:
                alike = min(alike, tiles_to_matter(trial))
            answer = habit(trial, room)
        value = worth(trial, view.mover, network, sheet, sums)
        if not drawing and scenario == 0 and (fought_with == PEACE or value * CERTAIN < bar):
            alike = SCENARIOS
        odds = ODDS_OF_DRAW if drawing else ODDS_IN_RED if fought_with == RED else ODDS_OTHERWISE
        for each in range(scenario, min(SCENARIOS, scenario + alike)):
            total += odds[each] * value
        scenario += alike
    return total


@jit
def weigh(view: State, network: Network, noise: int, slack: int, rng: Rng, slate: Slate) -> int:
    """List the mover's moves on the slate with their values, up to a WORST; say which is best.

    A random amount below `noise` is added to each value. One that is more than `slack` below the
    best may be overstated.
    """
    moves, values, room = slate.moves, slate.values, slate.answers
    trial, sheet, sums = slate.spare[TRIAL], slate.sheet[0], slate.sums[0]
    count = shortlist(view, rng, moves) if view.phase == ACT else answers(view, moves)
    best, top = 0, WORST
    for n in range(count):
        values[n] = expect(view, moves[n], network, top - noise - slack, trial, room, sheet, sums)
        values[n] += below(rng, noise)
        if values[n] > top:
            best, top = n, values[n]
    values[count] = WORST
    return best


@jit
def second_action(
    state: State, move: int, value: int, network: Network, rng: Rng, slate: Slate
) -> int:
    """Revalue a first action by the best that can follow it, if nothing else comes between."""
    view = slate.spare[VIEW]
    guess(view, state)
    if decode(move)[0] == SWAP:
        return value
    make(view, move)
    if view.phase != ACT:
        return value
    return int(slate.values[weigh(view, network, JITTER, 0, rng, slate)])


@jit
def play_out(state: State, move: int, network: Network, turns: int, dice: Rng, slate: Slate) -> int:
    """Deal the hidden tiles, make a move, play on to the end of `turns` turns, and value that."""
    world, view = slate.spare[WORLD], slate.spare[VIEW]
    guess(world, state)
    imagine(world, dice)
    while True:
        make(world, move)
        last = size(layer(world, TREASURES)) <= LAST_TREASURES
        if world.phase == TURN_OVER and (last or world.turn + 1 >= state.turn + turns):
            break
        close_turn(world)
        if world.phase == GAME_OVER:
            break
        guess(view, world)
        move = slate.moves[weigh(view, network, JITTER, 0, dice, slate)]
    return CERTAIN * worth(world, state.mover, network, slate.sheet[0], slate.sums[0])
