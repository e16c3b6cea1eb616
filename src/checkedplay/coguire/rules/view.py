"""What a player is handed: all that its seat can see, and the legal moves."""

import reprlib
from collections.abc import Callable
from functools import cached_property
from random import Random

from checkedplay.coguire.rules.actions import Action, IllegalActionError, decode, encode
from checkedplay.coguire.rules.diagram import diagram
from checkedplay.coguire.rules.layout import (
    LETTERS,
    tile_number,
)
from checkedplay.coguire.rules.legal import LEGAL, REASONS, refusal
from checkedplay.coguire.rules.notation import parse, spell
from checkedplay.coguire.rules.state import BUY, DECISIONS, DISPOSE, MIXES, OVER, PLACE, Move, Table
from checkedplay.coguire.rules.tabletop import Tabletop
from checkedplay.structs import Ints


class View(Tabletop):
    """A snapshot of a game from one seat, with the moves that are open to it."""

    def __init__(self, table: Table, hand: Ints, luck: int) -> None:
        super().__init__(table, hand)
        self.luck = luck

    @cached_property
    def random(self) -> Random:
        """A generator seeded for this decision, so that a player who gambles is repeatable."""
        return Random(f"{self.luck} {self.table.decisions}")

    @cached_property
    def legal(self) -> list[Action]:
        """Every action that the rules allow now."""
        return [decode(self.table.phase, move) for move in self.moves()]

    def read(self, action: Action | str) -> Action:
        """Take an action or its words, and return it if the rules allow it."""
        if isinstance(action, str):
            action = parse(action, self.decision or "buy")
        checked(self.table, self.tiles, action, spell)
        return action

    def spell(self, action: Action, *, public: bool = False) -> str:
        """Put an action in words. No part of one is secret."""
        return spell(action)

    def __str__(self) -> str:
        return diagram(self, {self.seat: self.hand})

    def _repr_svg_(self) -> str:
        from checkedplay.coguire.rules import drawing
        from checkedplay.plots import output

        return output.svg(lambda: drawing.headed_position(self))

    def moves(self) -> list[Move]:
        """Every legal move, in the form that compiled code takes."""
        phase = self.table.phase
        if phase == OVER:
            return []
        if phase == PLACE:
            moves = [Move(tile_number(tile)) for tile in self.hand]
        elif phase == BUY:
            moves = [
                Move(mix, end=end) for end in range(1 + self.may_end) for mix in range(len(MIXES))
            ]
        elif phase == DISPOSE:
            held = int(self.table.shares[self.table.disposing, self.seat])
            moves = [
                Move(sell=sell, trade=trade)
                for trade in range(held // 2 + 1)
                for sell in range(held + 1)
            ]
        else:
            moves = [Move(chain) for chain in range(len(LETTERS))]
        return [move for move in moves if refusal(self.table, self.tiles, move) == LEGAL]


def checked(table: Table, hand: Ints, action: Action, name: Callable[[Action], str] = str) -> Move:
    """Encode an action, or raise :class:`IllegalActionError` with the rule that it breaks."""
    if not isinstance(action, Action):
        raise IllegalActionError(f"{reprlib.repr(action)} is not an action")
    if table.phase == OVER:
        reason = "the game is over"
    elif action.decision != (due := DECISIONS[table.phase]):
        reason = f"seat {table.actor} has to decide '{due}'"
    elif not (reason := REASONS[refusal(table, hand, move := encode(action))]):
        return move
    raise IllegalActionError(f"{name(action)} is refused: {reason}")
