"""Play whole games between compiled players, and keep what happened in each."""

import numpy as np

from checkedplay.experiment.rng import Rng, restart
from checkedplay.jit import jit
from checkedplay.jit.intrinsics import scratch
from checkedplay.structs import Ints, Records
from checkedplay.tigris.board.players.appraisal import pour_treasures
from checkedplay.tigris.board.players.search import Workspace, any_move, choose
from checkedplay.tigris.board.rules.conflicts import at_war
from checkedplay.tigris.board.rules.engine import DEALING, THINKING, close_turn, deal, make
from checkedplay.tigris.board.rules.moves import decode
from checkedplay.tigris.board.rules.squares import NOWHERE
from checkedplay.tigris.board.rules.state import ACT, DEFEND, GAME_OVER, TURN_OVER, State
from checkedplay.tigris.scoring import SPHERES

LARGE_WAR = 10
"""Wars that pay this much or more are counted together."""

COSTS = 3
WINNER_TILES, STARTER_TILES, STARTER_POINTS = range(COSTS)
"""The accounts of a game's wars. Their starter is the player who lays the joining tile."""


@jit
def spheres_at_floor(state: State, seat: int) -> int:
    """Give a player's floor multiplicity, before treasures."""
    floor, count = state.points[seat, 0], 0
    for colour in range(SPHERES):
        if state.points[seat, colour] < floor:
            floor, count = state.points[seat, colour], 0
        count += state.points[seat, colour] == floor
    return count


@jit(borrows=True)
def take(state: State, move: int, wars: Ints, turns_at: Ints) -> None:
    """Make a move. Count a war by what it paid, and a turn by the multiplicity that it left."""
    settles_war = state.phase == DEFEND and at_war(state)
    make(state, move)
    if settles_war:
        wars[min(state.spoils, LARGE_WAR) - 1] += 1
    if state.phase == TURN_OVER:
        seat = state.active
        close_turn(state)
        turns_at[spheres_at_floor(state, seat) - 1] += 1


@jit(borrows=True, inline="always")
def take_and_charge(state: State, move: int, wars: Ints, turns_at: Ints, costs: Ints) -> None:
    """Take a move, and enter in the accounts any tiles that it spends on a war."""
    phase, starter, warring = state.phase, state.active, at_war(state)
    take(state, move, wars, turns_at)
    if phase == ACT and at_war(state):
        costs[STARTER_TILES] += 1
    elif phase == DEFEND and warring:
        for seat, tiles in ((state.attacker, state.committed), (state.defender, decode(move)[2])):
            won = state.leaders[seat, state.contested] != NOWHERE
            costs[WINNER_TILES] += tiles if won else 0
            if seat == starter:
                costs[STARTER_TILES] += tiles
                costs[STARTER_POINTS] += state.spoils if won else 0


@jit(borrows=True)
def play_each(
    states: Records,
    players: Records,
    seated: Ints,
    seed: int,
    games: Ints,
    work: Workspace,
    wars: Ints,
    turns_at: Ints,
    costs: Ints,
) -> None:
    """Play numbered games. Each has a row: a blank state, who is in each seat, and its counts."""
    rng, room = scratch(1, np.uint64), work.moves
    for row in range(len(games)):
        state = states[row]
        restart(rng, seed, games[row], DEALING)
        deal(state, len(players), rng)
        restart(rng, seed, games[row], THINKING)
        while state.phase != GAME_OVER:
            player = players[seated[row, state.mover]]
            # Random play goes round `choose`, since handing over the workspace takes a while.
            move = choose(state, player, rng, work) if player.width else any_move(state, rng, room)
            take_and_charge(state, move, wars[row], turns_at[row], costs[row])


@jit
def advance(state: State, move: int) -> None:
    """Make a move, and close the turn if that ends it."""
    make(state, move)
    close_turn(state)


@jit(borrows=True)
def finish(state: State, players: Records, rng: Rng, work: Workspace) -> None:
    """Play a game to its end, with a player for each seat."""
    while state.phase != GAME_OVER:
        advance(state, choose(state, players[state.mover], rng, work))


@jit
def pour_each(portfolios: Ints, treasures: Ints) -> None:
    """Place the treasures of many portfolios."""
    for row in range(len(portfolios)):
        pour_treasures(portfolios[row], treasures[row])
