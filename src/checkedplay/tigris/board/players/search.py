"""How every built-in player chooses a move, from its view alone: one search, with settings.

`rank` tries each move on a shortlist, and judges the result by tuned weights or by a network. The
best few are the finalists. A player that takes `samples` deals the hidden tiles at random, and
plays each finalist out. Then it drops the worst and deals again, until one is left. One that takes
none looks at the second action of its turn.

A function that is called once and sits above the whole engine is inlined. Otherwise numba would
optimise the whole engine over again for it, at several seconds a time.
"""

from typing import NamedTuple

import numpy as np

from checkedplay.experiment.learning.network import SHEET, SUMS
from checkedplay.experiment.rng import Rng, below
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import overwrite
from checkedplay.structs import Ints, Records
from checkedplay.tigris.board.players.appraisal import appraise
from checkedplay.tigris.board.players.habits import habit, tiles_to_matter
from checkedplay.tigris.board.players.judging import POINT, expected_lead, guess_rivals
from checkedplay.tigris.board.players.settings import ANY_MARGIN, CERTAIN, JITTER, Settings
from checkedplay.tigris.board.players.shortlist import shortlist
from checkedplay.tigris.board.players.tactician.census import CENSUS
from checkedplay.tigris.board.players.tactician.groups import group_of, one_of_each
from checkedplay.tigris.board.rules.conflicts import weapon
from checkedplay.tigris.board.rules.engine import close_turn, make
from checkedplay.tigris.board.rules.kingdoms import vacant
from checkedplay.tigris.board.rules.layout import HAND, LAST_TREASURES, RED
from checkedplay.tigris.board.rules.legal import (
    MAX_MOVES,
    answers,
    by_temples,
    confirmed,
    plausible,
)
from checkedplay.tigris.board.rules.moves import ACTIONS, SWAP, decode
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

# A move whose result hangs on hidden tiles is tried in five scenarios. In scenario k a rival holds
# k tiles of each colour, and the bag gives the colours in rotation from the k-th. The odds of k
# tiles, in percent, are about those in six drawn from a full bag.
SCENARIOS = 5
ODDS_IN_RED = (9, 26, 33, 22, 10)
ODDS_OTHERWISE = (21, 38, 28, 10, 3)
ODDS_OF_DRAW = (25, 25, 25, 25, 0)
PEACE = -1
WORST = -(2**62)
EVERY = MAX_MOVES // 2
"""More groups than any position has."""
DOUBT = POINT // 4
"""How much better than the move that was tried the best of its group may well be."""

# The slots for spare states.
SLOTS = 4
VIEW, TRIAL, WORLD, INNER_VIEW = range(SLOTS)


class Workspace(NamedTuple):
    """The arrays that a search works in, so that it need allocate none."""

    states: Records
    census: Records
    sheet: Records
    sums: Records
    moves: Ints  # the moves to be ranked
    answers: Ints  # the answers within one trial
    best: Ints  # the best moves so far, best first, with room for one that has dropped out
    values: Ints  # and their values
    groups: Ints  # a move from each group that the tactician looks into
    finalists: Ints
    totals: Ints  # and their values, or during the play-outs their sums
    dice: Rng  # the stream of one play-out


def new_workspace() -> Workspace:
    """Allocate a workspace."""
    records = (np.zeros(1, kind) for kind in (CENSUS, SHEET, SUMS))
    lists = np.zeros((7, MAX_MOVES), np.int64)
    return Workspace._make([blank_states(SLOTS), *records, *lists, np.zeros(1, np.uint64)])


@jit
def copy_view(view: State, state: State, player: Settings) -> None:
    """Copy what the mover can see of a state."""
    overwrite(view, state)
    conceal(view)
    if player.learned:
        guess_rivals(view)


@jit(inline="always")
def judge(state: State, seat: int, player: Settings, work: Workspace) -> int:
    """Value a spare copy of a position between actions, for one seat."""
    if player.learned:
        return expected_lead(state, seat, player, work.census[0], work.sheet[0], work.sums[0])
    return JITTER * appraise(state, seat, player)


@jit
def suppose(trial: State, scenario: int) -> None:
    """Fill in the hidden tiles of a view as one scenario has them."""
    for seat in range(trial.players):
        for colour in range(SPHERES):
            trial.hands[seat, colour] += min(scenario, trial.face_down[seat])
    for place in range(HAND):
        trial.bag[place] = (scenario + place) % SPHERES
    trial.bag_size = HAND


@jit(inline="always")
def settle(trial: State, move: int, room: Ints) -> tuple[int, int]:
    """Make a move, and answer by habit whatever it leads to.

    Give the colour of the tiles in its first conflict, or PEACE, and the number of scenarios from
    this one on in which the rivals would answer alike.
    """
    seat, fought_with, alike = trial.mover, PEACE, SCENARIOS
    while True:
        make(trial, move)
        if trial.phase in (ACT, TURN_OVER):
            return fought_with, alike
        if trial.phase == DEFEND and fought_with == PEACE:
            fought_with = weapon(trial)
        if trial.mover != seat:
            alike = min(alike, tiles_to_matter(trial))
        move = habit(trial, room)


@jit(inline="always")
def expect(view: State, move: int, player: Settings, bar: int, work: Workspace) -> int:
    """Value a move, summed over the odds of the scenarios if it draws tiles or starts a conflict.

    A conflict that does not clear `bar` even against empty hands is not looked at further.
    """
    trial, drawing = work.states[TRIAL], decode(move)[0] == SWAP
    odds, scenario, total = ODDS_OF_DRAW, 0, 0
    while scenario < SCENARIOS - drawing:
        overwrite(trial, view)
        suppose(trial, scenario)
        fought_with, alike = settle(trial, move, work.answers)
        value = judge(trial, view.mover, player, work)
        if drawing:
            alike = 1
        elif scenario == 0:
            if fought_with == PEACE or CERTAIN * value < bar:
                return CERTAIN * value
            # A rival may pick another war in a later scenario. One set of odds keeps their sum.
            odds = ODDS_IN_RED if fought_with == RED else ODDS_OTHERWISE
        for each in range(scenario, min(SCENARIOS, scenario + alike)):
            total += odds[each] * value
        scenario += alike
    return total


@jit(borrows=True)
def rank(
    view: State, player: Settings, count: int, keep: int, margin: int, rng: Rng, work: Workspace
) -> int:
    """Put the `keep` best of `count` moves in `work.best`, less any that trail by over `margin`.

    Return how many that is. A little noise parts equal moves, so that no colour or square is
    favoured.
    """
    moves, best, values = work.moves, work.best, work.values
    for place in range(keep):
        values[place] = WORST
    for n in range(count):
        bar = values[0] - margin - player.noise if player.learned else values[keep - 1]
        value = expect(view, moves[n], player, bar, work) + below(rng, player.noise)
        place = keep
        while place > 0 and values[place - 1] < value:
            best[place], values[place] = best[place - 1], values[place - 1]
            place -= 1
        best[place], values[place] = moves[n], value
    kept = min(keep, count)
    while values[kept - 1] < values[0] - margin:
        kept -= 1
    return kept


@jit(borrows=True)
def candidates(view: State, player: Settings, wanted: int, rng: Rng, work: Workspace) -> int:
    """List the moves that are worth ranking, and return how many there are.

    The tactician takes the best of each group that it looks into: one more than are `wanted`.
    """
    moves, groups = work.moves, work.groups
    if view.phase != ACT:
        return answers(view, moves)
    if not player.tactical:
        return shortlist(view, rng, moves)
    margin = ANY_MARGIN if wanted == EVERY else player.margin + DOUBT
    count = rank(view, player, one_of_each(view, rng, moves), wanted + 1, margin, rng, work)
    for n in range(count):
        groups[n] = work.best[n]
    for n in range(count):
        rank(view, player, group_of(view, groups[n], moves), 1, 0, rng, work)
        groups[n] = work.best[0]
    for n in range(count):
        moves[n] = groups[n]
    return count


@jit(inline="always")
def best_move(state: State, player: Settings, rng: Rng, work: Workspace) -> int:
    """Give the move that ranks first for the mover of an imagined position."""
    view = work.states[INNER_VIEW]
    copy_view(view, state, player)
    rank(view, player, candidates(view, player, 1, rng, work), 1, 0, rng, work)
    return int(work.best[0])


@jit(inline="always")
def play_out(view: State, move: int, player: Settings, work: Workspace) -> int:
    """Deal the hidden tiles, make a move, play on as `player` would in each seat, and judge."""
    world = work.states[WORLD]
    overwrite(world, view)
    imagine(world, work.dice)
    while True:
        make(world, move)
        last = player.learned and size(layer(world, TREASURES)) <= LAST_TREASURES
        if world.phase == TURN_OVER and (last or world.turn + 1 >= view.turn + player.turns):
            break
        close_turn(world)
        if world.phase == GAME_OVER:
            break
        if world.phase == ACT or player.learned:
            move = best_move(world, player, work.dice, work)
        else:
            move = habit(world, work.answers)
    return CERTAIN * judge(world, view.mover, player, work)


@jit
def drop_worst(finalists: Ints, totals: Ints, last: int, looks: int) -> None:
    """Move to `last` the finalist with the lowest total, and note how far its mean trails."""
    worst, top = last, totals[last]
    for n in range(last):
        top = max(top, totals[n])
        if totals[n] < totals[worst]:
            worst = n
    move, gap = finalists[worst], (top - totals[worst]) // looks
    for n in range(worst, last):
        finalists[n], totals[n] = finalists[n + 1], totals[n + 1]
    finalists[last], totals[last] = move, gap


@jit(inline="always")
def play_off(view: State, player: Settings, count: int, rng: Rng, work: Workspace) -> None:
    """Value the finalists by play-outs. A network's first impression counts as one."""
    finalists, totals, looks = work.finalists, work.totals, 1
    if not player.learned:
        looks = 0
        for n in range(count):
            totals[n] = 0
    for last in range(count - 1, 0, -1):
        for _ in range(player.samples):
            deal = below(rng, 2**31)
            for n in range(last + 1):
                work.dice[0] = deal  # Every finalist meets the same tiles.
                totals[n] += play_out(view, finalists[n], player, work)
        looks += player.samples
        drop_worst(finalists, totals, last, looks)
    totals[0] //= looks
    for n in range(1, count):
        totals[n] = totals[0] - totals[n]


@jit(inline="always")
def add_second_action(view: State, player: Settings, count: int, rng: Rng, work: Workspace) -> None:
    """Value each finalist by the best action that can follow it, if nothing comes between."""
    after = work.states[WORLD]
    for n in range(count):
        if decode(work.finalists[n])[0] != SWAP:
            overwrite(after, view)
            make(after, work.finalists[n])
            if after.phase == ACT:
                rank(after, player, candidates(after, player, 1, rng, work), 1, 0, rng, work)
                work.totals[n] = work.values[0]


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
def weigh_up(player: Settings, count: int, margin: int, rng: Rng, work: Workspace) -> int:
    """Choose among the first `count` moves in the workspace, in the view that it holds.

    The finalists and their values stay in the workspace, up to a total of WORST.
    """
    view = work.states[VIEW]
    count = rank(view, player, count, player.width if view.phase == ACT else 1, margin, rng, work)
    for n in range(count):
        work.finalists[n], work.totals[n] = work.best[n], work.values[n]
    work.totals[count] = WORST
    if count > 1 and player.samples:
        play_off(view, player, count, rng, work)
    elif count > 1 and view.actions_left > 1:
        add_second_action(view, player, count, rng, work)
    best = 0
    for n in range(count):
        if work.totals[n] > work.totals[best]:
            best = n
    return int(work.finalists[best])


@jit(borrows=True, inline="always")
def choose(state: State, player: Settings, rng: Rng, work: Workspace) -> int:
    """Choose a legal move for the player to move, who is shown only its view."""
    if player.width == 0:
        return any_move(state, rng, work.moves)
    view = work.states[VIEW]
    copy_view(view, state, player)
    for colour in range(SPHERES):
        view.points[view.mover, colour] += player.imagined[colour]
    count = candidates(view, player, EVERY if player.samples else player.width, rng, work)
    return weigh_up(player, count, player.margin, rng, work)
