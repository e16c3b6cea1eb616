"""Solve a star under a ruleset, and look positions up in the result."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from checkedplay.errors import InputError
from checkedplay.mutorere.outcome import Outcome, Tally, decided_in, one_ply_earlier, preference
from checkedplay.mutorere.position import (
    USUAL_POINTS,
    Position,
    all_positions,
    check_points,
    count_states,
    parse_position,
    start,
)
from checkedplay.mutorere.retrograde import retrograde
from checkedplay.mutorere.rules import Move, Ruleset, get_ruleset, legal_moves, successors
from checkedplay.mutorere.solved import Table, check_memory
from checkedplay.mutorere.symmetry import count_shapes

if TYPE_CHECKING:
    from checkedplay.mutorere.bans import Bans

LARGEST_INTERPRETED = 12
"""Up to this many points, plain Python finishes before the compiler has been imported."""
LONGEST_SEARCHED = 20
"""Up to this many plies, an opening is searched forwards. A longer one is swept backwards."""


class Option(NamedTuple):
    """A move, and its outcome for the player who makes it, counting the move itself."""

    move: Move
    outcome: Outcome


@dataclass(frozen=True)
class Tablebase:
    """A solved star.

    `layers[r]` is the number of positions of remoteness ``r``. It counts all positions, reachable
    or not, with no symmetry removed and the opening over, as `tally` does.
    """

    ruleset: Ruleset
    points: int
    layers: tuple[int, ...]
    table: Table = field(repr=False)
    _opening: dict[tuple[Position, int], Outcome] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def states(self) -> int:
        """The number of positions."""
        return count_states(self.points)

    @property
    def tally(self) -> Tally:
        """The number of positions of each value, for the side to move."""
        wins, losses = sum(self.layers[1::2]), sum(self.layers[::2])
        return Tally(wins, self.states - wins - losses, losses)

    @property
    def longest(self) -> int | None:
        """The greatest remoteness, or None if every position is a draw."""
        return len(self.layers) - 1 if self.layers else None

    @property
    def start(self) -> Outcome:
        """The outcome of the game for White."""
        return self.outcome(start(self.points))

    def outcome(self, position: Position, ply: int = 0) -> Outcome:
        """The outcome for the side to move, after `ply` plies have been played."""
        position = self._checked(position, ply)
        if ply >= self.ruleset.opening:
            return self.table[position]
        if self.ruleset.opening - ply > LONGEST_SEARCHED:
            return self._bans.outcome(position, int(self.ruleset.opening - ply))
        if (position, ply) not in self._opening:
            options = self.options(position, ply)
            self._opening[position, ply] = options[0].outcome if options else decided_in(0)
        return self._opening[position, ply]

    def options(self, position: Position, ply: int = 0) -> list[Option]:
        """Every legal move, best first. Equal moves are in the order of their cells."""
        options = [
            Option(move, one_ply_earlier(self.outcome(move.after, ply + 1)))
            for move in legal_moves(self._checked(position, ply), self.ruleset, ply)
        ]
        return sorted(options, key=lambda option: preference(option.outcome), reverse=True)

    def best_line(self, position: Position, ply: int = 0) -> list[Move]:
        """Perfect play to the end of a decided game. A draw has no end, and gives no moves."""
        line: list[Move] = []
        for played in range(self.outcome(position, ply).remoteness or 0):
            line.append(self.options(position, ply + played)[0].move)
            position = line[-1].after
        return line

    def with_opening(self, plies: int, rule: str = "win") -> "Tablebase":
        """The same game with another opening, which needs no new table."""
        ruleset = self.ruleset._replace(opening=plies, opening_rule=rule)
        return replace(self, ruleset=get_ruleset(ruleset))

    @cached_property
    def _bans(self) -> "Bans":
        from checkedplay.mutorere.bans import Bans

        return Bans(self)

    def _checked(self, position: Position, ply: int) -> Position:
        position = parse_position(*position)
        check_ply(ply)
        if position.points != self.points:
            raise InputError(
                f"the board has {position.points} points, but the table is for {self.points}"
            )
        return position


def check_ply(ply: int) -> None:
    """Refuse a negative number of plies."""
    if ply < 0:
        raise InputError(f"the number of plies played cannot be negative, but is {ply}")


def memory_needed(points: int) -> int:
    """Bytes for the compiled solver: one for each code, and eight for each shape in its queue."""
    return 2 * comb(points, points // 2) + 8 * count_shapes(points)


def solve(rules: str | Ruleset = "E", points: int = USUAL_POINTS) -> Tablebase:
    """Find the outcome of every position of a star."""
    ruleset = get_ruleset(rules)
    check_points(points)
    if points <= LARGEST_INTERPRETED:
        table = retrograde({p: successors(p, ruleset) for p in all_positions(points)})
        sizes = Counter(o.remoteness for o in table.values() if o.remoteness is not None)
        return Tablebase(ruleset, points, tuple(sizes[r] for r in range(len(sizes))), table)

    check_memory(points, memory_needed(points))
    from checkedplay.mutorere.large import LargeTable

    large = LargeTable(points, ruleset.restriction)
    return Tablebase(ruleset, points, large.layers, large)
