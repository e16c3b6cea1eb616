"""The rules of mū tōrere, in the five forms that the literature records.

A piece slides into the hole, along the ring or to or from the centre, and a player who cannot
move loses. The rulesets differ in two ways only: a *restriction* on which pieces may move, which
lasts all game, and an *opening* of a few plies with a rule of its own.
"""

from typing import NamedTuple

from checkedplay.errors import InputError
from checkedplay.mutorere.position import BLACK, HOLE, WHITE, Position, as_white, swap_colours

# Restrictions are plain integers, so that compiled code can take one as an argument.
FREE = 0
"""Any piece beside the hole may move."""
ENTRY = 1
"""A piece that enters the centre must have an enemy as a ring neighbour."""
CONTACT = 2
"""A moved piece must touch an enemy, and the centre touches every point."""
RING_CONTACT = 3
"""As `CONTACT`, but an enemy in the centre does not count."""

OPENING_RULES = {
    "win": "No move may win",
    "centre": "A piece that enters the centre must be next to an enemy",
}
MAX_OPENING = 10**9


class Ruleset(NamedTuple):
    """One form of the rules. The first `opening` plies also obey one of `OPENING_RULES`."""

    name: str
    summary: str
    restriction: int = FREE
    opening: int = 0
    opening_rule: str = "win"

    @property
    def opening_restriction(self) -> int:
        """The restriction during the opening. Every other one includes `ENTRY` already."""
        guards_centre = self.opening_rule == "centre" and self.restriction == FREE
        return ENTRY if guards_centre else self.restriction


RULESETS = {
    ruleset.name: ruleset
    for ruleset in (
        Ruleset("A", "No restriction."),
        Ruleset("B", "The first move may not win.", opening=1),
        Ruleset("C", "A moved piece must touch an enemy.", CONTACT),
        Ruleset("D", "No move may win in the first two rounds.", opening=4),
        Ruleset("E", "A piece that enters the centre must be next to an enemy.", ENTRY),
    )
}


class Move(NamedTuple):
    """A slide between two cells, counted from 0 along the board, and where it leads."""

    source: int
    target: int
    after: Position


def get_ruleset(rules: str | Ruleset) -> Ruleset:
    """Look up a ruleset by its letter, in either case. A `Ruleset` is checked and returned."""
    if isinstance(rules, Ruleset):
        if rules.restriction not in (FREE, ENTRY, CONTACT, RING_CONTACT):
            raise InputError(
                f"ruleset {rules.name} has an unknown restriction, {rules.restriction}"
            )
        if not (0 <= rules.opening <= MAX_OPENING and rules.opening % 1 == 0):
            raise InputError(
                f"an opening lasts from 0 to {MAX_OPENING:,} plies, not {rules.opening}"
            )
        if rules.opening_rule not in OPENING_RULES:
            raise InputError(
                f"unknown opening rule {rules.opening_rule[:20]!r}: "
                f"choose {' or '.join(OPENING_RULES)}"
            )
        return rules
    try:
        return RULESETS[rules.strip().upper()]
    except KeyError:
        raise InputError(
            f"unknown ruleset {rules[:20]!r}: choose one of {', '.join(RULESETS)}"
        ) from None


def movable(mine: int, theirs: int, points: int, restriction: int) -> int:
    """Which of my pieces may slide into the hole.

    Sets of cells are bit masks: bit ``i`` is point ``i``, and bit ``points`` is the centre.
    The function uses integers alone, so the solver for large stars compiles it as it stands.
    """
    centre = 1 << points
    ring = centre - 1

    def beside(cells: int) -> int:
        cells &= ring
        return (cells << 1 | cells >> 1 | cells << points - 1 | cells >> points - 1) & ring

    hole = (ring | centre) ^ mine ^ theirs
    pieces = mine & (ring if hole == centre else beside(hole) | centre)
    needs_enemy_neighbour = (
        restriction == RING_CONTACT
        or (restriction == CONTACT and not theirs & centre)
        or (restriction == ENTRY and hole == centre)
    )
    return pieces & (beside(theirs) | centre) if needs_enemy_neighbour else pieces


_WHITE_BITS = str.maketrans(WHITE + BLACK + HOLE, "100")
_BLACK_BITS = str.maketrans(WHITE + BLACK + HOLE, "010")


def bit_masks(position: Position) -> tuple[int, int]:
    """The cells of the side to move, and those of the other side."""
    digits = as_white(position)[::-1]
    return int(digits.translate(_WHITE_BITS), 2), int(digits.translate(_BLACK_BITS), 2)


def is_terminal(position: Position, ruleset: Ruleset) -> bool:
    """Whether the side to move is blocked, and so has lost."""
    return not movable(*bit_masks(position), position.points, ruleset.restriction)


def legal_moves(position: Position, ruleset: Ruleset, ply: int) -> list[Move]:
    """The moves open to the side to move after `ply` plies, in the order of their cells."""
    in_opening = ply < ruleset.opening
    restriction = ruleset.opening_restriction if in_opening else ruleset.restriction
    pieces = movable(*bit_masks(position), position.points, restriction)
    hole = position.board.index(HOLE)
    filled = position.board.replace(HOLE, position.side)
    other = swap_colours(position.side)
    moves = [
        Move(cell, hole, Position(filled[:cell] + HOLE + filled[cell + 1 :], other))
        for cell in range(pieces.bit_length())
        if pieces >> cell & 1
    ]
    if in_opening and ruleset.opening_rule == "win":
        return [move for move in moves if not is_terminal(move.after, ruleset)]
    return moves


def successors(position: Position, ruleset: Ruleset) -> list[Position]:
    """The positions one move on, once the opening is over."""
    return [move.after for move in legal_moves(position, ruleset, ruleset.opening)]
