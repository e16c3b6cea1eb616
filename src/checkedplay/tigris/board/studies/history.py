"""The course of a logged game, as data for a browser."""

from collections.abc import Iterable, Iterator
from typing import Any

from checkedplay.tigris.board.rules.position import Position
from checkedplay.tigris.scoring import multiplicity, place_treasures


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
