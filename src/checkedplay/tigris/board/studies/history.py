"""Retell a logged game: its wars, and its course as data for a browser."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from checkedplay.tigris.board.rules.game import Award, Step
from checkedplay.tigris.board.rules.position import Position
from checkedplay.tigris.board.rules.squares import WIDTH
from checkedplay.tigris.board.rules.tabletop import Conflict
from checkedplay.tigris.scoring import multiplicity, place_treasures


class War(NamedTuple):
    """The first war that a joining tile set off."""

    before: Position
    during: Position
    after: Position
    conflict: Conflict
    joint: int
    added: tuple[int, int]  # the tiles from the attacker's hand, and from the defender's
    award: Award

    @property
    def combatants(self) -> list[int]:
        """The squares of the two leaders, and of the tiles that support them."""
        rivals = {(seat, self.conflict.colour) for seat in self.conflict.seats}
        leaders = [square for square, leader in self.during.leaders.items() if leader in rivals]
        return [*leaders, *chain(*self.conflict.supporters)]

    @property
    def rows(self) -> range:
        """The rows of the board over which the war spread."""
        squares = [self.joint, *self.combatants]
        return range(min(squares) // WIDTH, max(squares) // WIDTH + 1)

    @property
    def removed(self) -> list[int]:
        """The squares of the tiles that the loser forfeited."""
        return sorted(self.during.tiles.keys() - self.after.tiles.keys())


def wars(steps: Sequence[Step]) -> Iterator[War]:
    """Yield each war that directly followed the placing of its joining tile."""
    for start in range(len(steps) - 4):
        before, tile, picked, attack, defence = steps[start : start + 5]
        during, conflict, joint = picked.position, picked.position.conflict, picked.position.joint
        if conflict and joint is not None and tile.move.startswith("tile"):
            added = int(attack.move.split()[-1]), int(defence.move.split()[-1])
            award = next(award for award in defence.awards if award.cause == "war")
            yield War(before.position, during, defence.position, conflict, joint, added, award)


def changes(positions: Iterable[Position]) -> Iterator[dict[str, Any]]:
    """For each position, give the scores and the squares that differ from the one before.

    A square is a word of the following parts, each optional. `t0` is a face-up tile of colour 0,
    `l12` is seat 1's leader of colour 2, `m03` is the top left of the monument of colours 0 and 3,
    `x` is a catastrophe, `*` a treasure and `j` the joining tile.
    """
    shown: dict[int, str] = {}
    for now in positions:
        squares = _squares(now)
        changed = sorted({square for square, _ in squares.items() ^ shown.items()})
        finals = map(place_treasures, now.points, now.treasures_taken)
        yield {
            "squares": [[square, squares.get(square, "")] for square in changed],
            "scores": [
                [*points, treasures, min(final), multiplicity(final)]
                for points, treasures, final in zip(
                    now.points, now.treasures_taken, finals, strict=True
                )
            ],
        }
        shown = squares


def _squares(position: Position) -> dict[int, str]:
    words = {square: f"t{colour}" for square, colour in position.tiles.items()}
    words |= {square: f"l{seat}{colour}" for square, (seat, colour) in position.leaders.items()}
    words |= {square: f"m{one}{other}" for square, (one, other) in position.monuments.items()}
    words |= dict.fromkeys(position.catastrophes, "x")
    for square in position.treasures:
        words[square] = words.get(square, "") + "*"
    if position.joint is not None:
        words[position.joint] += "j"
    return words
