"""Greedy playouts as a Markov chain, solved in exact fractions.

A greedy player blocks the opponent when one move will do it, and otherwise picks uniformly among
the legal moves. The policy treats a board and its images alike, so the chain can be lumped into
shapes. A move cap is applied by stepping the distribution forwards. With no cap, states are
eliminated one at a time: a state that returns to itself with probability ``q`` passes each of its
other probabilities on, divided by ``1 - q``.
"""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from checkedplay.errors import InputError
from checkedplay.mutorere.census import Stage, shape_graph
from checkedplay.mutorere.position import BLACK, USUAL_POINTS, WHITE, Position, start
from checkedplay.mutorere.rules import Move, Ruleset, is_terminal, legal_moves

Distribution = dict[Stage, Fraction]
Chain = dict[Stage, Distribution]


class Odds(NamedTuple):
    """The probabilities that White wins, that Black wins, and that the game is still going."""

    white: Fraction
    black: Fraction
    unfinished: Fraction


def greedy_moves(position: Position, ruleset: Ruleset, ply: int) -> list[Move]:
    """The moves among which a greedy player picks."""
    moves = legal_moves(position, ruleset, ply)
    return [move for move in moves if is_terminal(move.after, ruleset)] or moves


def greedy_chain(ruleset: Ruleset, points: int = USUAL_POINTS) -> Chain:
    """The probability of each step between shapes. A finished game has no steps."""
    return {
        stage: {step: Fraction(steps.count(step), len(steps)) for step in steps}
        for stage, steps in shape_graph(ruleset, points, greedy_moves).items()
    }


def _odds(chain: Chain, distribution: Distribution) -> Odds:
    blocked = {WHITE: Fraction(0), BLACK: Fraction(0)}
    for stage, probability in distribution.items():
        if not chain[stage]:
            blocked[stage[0].side] += probability
    return Odds(blocked[BLACK], blocked[WHITE], 1 - blocked[BLACK] - blocked[WHITE])


def capped_odds(ruleset: Ruleset, cap: int, points: int = USUAL_POINTS) -> list[Odds]:
    """The odds when play is stopped after 0, 1, ..., `cap` plies."""
    if cap < 0:
        raise InputError(f"the cap on plies cannot be negative, but is {cap}")
    chain = greedy_chain(ruleset, points)
    now = {(start(points), 0): Fraction(1)}
    odds = [_odds(chain, now)]
    for _ in range(cap):
        later: Distribution = defaultdict(Fraction)
        for stage, probability in now.items():
            for step, chance in (chain[stage] or {stage: Fraction(1)}).items():
                later[step] += probability * chance
        now = later
        odds.append(_odds(chain, now))
    return odds


def uncapped_odds(ruleset: Ruleset, points: int = USUAL_POINTS) -> Odds:
    """The odds when play goes on for as long as it can."""
    chain = greedy_chain(ruleset, points)
    outset = {(start(points), 0): Fraction(1)}
    rows = {stage: dict(steps) for stage, steps in chain.items() if steps}
    while rows:
        stage, exits = rows.popitem()
        leaving = 1 - exits.pop(stage, Fraction(0))  # If none leave, there are no exits to share.
        for row in (outset, *rows.values()):
            if entering := row.pop(stage, 0):
                for step, chance in exits.items():
                    row[step] = row.get(step, 0) + entering * chance / leaving
    return _odds(chain, outset)
