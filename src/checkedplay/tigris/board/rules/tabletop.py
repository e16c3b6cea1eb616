"""Everything on the table in plain Python values, for reading and drawing."""

from typing import NamedTuple

from checkedplay.tigris.scoring import Portfolio


class Conflict(NamedTuple):
    """A revolt or war that is being fought. Each pair is the attacker's, then the defender's."""

    war: bool
    colour: int
    seats: tuple[int, int]
    supporters: tuple[list[int], list[int]]
    committed: int | None = None  # the tiles that the attacker added, once it has


class Tabletop(NamedTuple):
    """Everything on the table, secrets included. Square (x, y) has the number 16 y + x."""

    turn: int  # turns completed
    tiles: dict[int, int]  # the colour of the face-up tile on each square
    leaders: dict[int, tuple[int, int]]  # the seat and colour of the leader on each square
    monuments: dict[int, tuple[int, ...]]  # the two colours at each top left corner
    treasures: list[int]
    catastrophes: list[int]
    kingdoms: list[list[int]]
    joint: int | None  # the joining tile, during wars
    conflict: Conflict | None
    hands: list[Portfolio]
    points: list[Portfolio]  # before treasures
    treasures_taken: list[int]
    face_down: list[int]  # the tiles in each hand whose colours are not known
    catastrophes_left: list[int]
    mover: int
    phase: str
    actions_left: int
    seen_by: int | None  # in a view, the one seat whose points and treasures are not left at zero
