"""What is proved about the opening of ruleset A on every star, as formulas.

The chapter on larger stars has the proofs. ``tests/mutorere/test_law.py`` plays out each step of
the one for the rule ``centre``, the *law of the opening*.
"""

from checkedplay.errors import InputError
from checkedplay.mutorere.outcome import Value
from checkedplay.mutorere.position import USUAL_POINTS, check_points

WHITE_WINS_AT = (0, 4, 5, 6, 12)
"""The lengths of opening at which White wins, unless they are long enough to draw."""


def drawing_opening(points: int) -> int:
    """The fewest plies of the rule ``centre`` that draw: ``n(n - 3)``, for ``n`` pieces a side."""
    check_points(points)
    if points < USUAL_POINTS:
        raise InputError(
            f"the law of the opening needs {USUAL_POINTS} points or more, not {points}"
        )
    pieces = points // 2
    return pieces * (pieces - 3)


def result(points: int, opening: int) -> Value:
    """The value of the game for White, with this many plies of the rule ``centre``."""
    if opening >= drawing_opening(points):
        return "draw"
    return "win" if opening in WHITE_WINS_AT else "loss"
