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
from checkedplay.tigris.board.rules.state import ACT, DEFEND, GAME_OVER, State

LARGE_WAR = 10
"""Wars that pay this much or more are counted together."""

COSTS = 3
WINNER_TILES, STARTER_TILES, STARTER_POINTS = range(COSTS)
"""The accounts of a game's wars. Their starter is the player who lays the joining tile."""


@jit
def advance(state: State, move: int) -> None:
    """Make a move, and close the turn if that ends it."""
    make(state, move)
    close_turn(state)


@jit(borrows=True, inline="always")
def take_and_charge(state: State, move: int, wars: Ints, costs: Ints) -> None:
    """Make a move. Count any war that it settles by its pay, and the tiles spent on it."""
    phase, starter, warring = state.phase, state.active, at_war(state)
    advance(state, move)
    if phase == ACT and at_war(state):
        costs[STARTER_TILES] += 1
    elif phase == DEFEND and warring:
        wars[min(state.spoils, LARGE_WAR) - 1] += 1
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
            take_and_charge(state, move, wars[row], costs[row])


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
