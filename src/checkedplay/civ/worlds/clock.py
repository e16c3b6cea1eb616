"""Time within a turn, as Civilization V keeps it.

A unit's moves for one turn are ``TURN`` ticks. A step spends some of them. A unit with any left may
still take a step, or start a job, and the turn on which a job starts counts as a whole turn's work
(CvUnit.cpp:8531-8533).
"""

from collections.abc import Iterable
from fractions import Fraction

TURN = 60
Turns = int | Fraction


def after(clock: int, turns: Turns) -> int:
    """Return the tick at which an order of so many turns ends, if it is given at ``clock``."""
    ticks = TURN * turns.numerator // turns.denominator
    return max(clock, min(clock + ticks, TURN * (clock // TURN + turns_begun(ticks))))


def turns_begun(clock: int) -> int:
    """Count the turns that have been used, in whole or in part."""
    return -(-clock // TURN)


def together(clocks: Iterable[int]) -> tuple[int, ...]:
    """Let each crew wait for the turn on which the slowest ends. It may move on that turn."""
    clocks = tuple(clocks)
    start = TURN * (turns_begun(max(clocks)) - 1)
    return tuple(max(clock, start) for clock in clocks)
