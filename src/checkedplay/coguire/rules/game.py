"""One game, played an action at a time, with every action checked."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from checkedplay.coguire.rules import position
from checkedplay.coguire.rules.actions import Action
from checkedplay.coguire.rules.diagram import diagram
from checkedplay.coguire.rules.engine import apply, deal
from checkedplay.coguire.rules.layout import NO_TILE, TILE_NAMES
from checkedplay.coguire.rules.position import STANDARD, Rules
from checkedplay.coguire.rules.state import BUY, DECISIONS, HAND, OVER, STARTING_CASH
from checkedplay.coguire.rules.view import View, checked
from checkedplay.errors import InputError
from checkedplay.structs import Records


class Game:
    """A game of Acquire. Start one with :meth:`from_bag` or :meth:`from_position`.

    Forced decisions are taken automatically, so a game always waits at a real one or is over.
    """

    def __init__(self, tables: Records, decks: Records, rules: Rules, luck: int = 0) -> None:
        """Wrap a one-element array of each kind of record, which the game changes in place."""
        self._tables, self._decks, self.luck = tables, decks, luck
        self.rules = rules
        self.bag: tuple[str, ...] = ()
        self.names: list[str] = []  # by seat, where they are known
        self.history: list[tuple[int, Action]] = []

    @classmethod
    def from_bag(
        cls, bag: Sequence[str], players: int = 4, *, rules: Rules = STANDARD, luck: int = 0
    ) -> Self:
        """Deal from tiles in the order drawn: any setup tiles, then six to each seat in turn.

        ``luck`` seeds the players who gamble.
        """
        tables, decks = position.blank(1, players, rules)
        tiles = position.distinct_tiles(bag)
        needed = players * (HAND + rules.setup_tiles)
        if len(tiles) < needed:
            raise InputError(f"dealing to {players} players takes {needed} tiles, not {len(tiles)}")
        decks["bag"][0, : len(tiles)], tables["in_bag"] = tiles[::-1], len(tiles)
        deal(tables[0], decks[0], players * rules.setup_tiles)
        game = cls(tables, decks, rules, luck)
        game.bag = tuple(TILE_NAMES[tile] for tile in tiles)
        return game

    @classmethod
    def from_position(
        cls,
        board: Sequence[str],
        *,
        hand: Sequence[str] = (),
        shares: Mapping[str, Sequence[int]] | None = None,
        cash: Sequence[int] = (STARTING_CASH,) * 4,
        decision: str = "place",
        rules: Rules = STANDARD,
    ) -> Self:
        """Set up a position in which seat 0 is to ``place`` or to ``buy``.

        ``cash`` has an entry for each seat. Seat 0 holds ``hand``; the other seats, and then the
        bag, take the unplayed tiles in reading order.
        """
        if decision not in ("place", "buy"):
            raise InputError(f"a position starts at 'place' or 'buy', not {decision!r}")
        tables, decks = position.blank(1, len(cash), rules)
        position.set_board(tables[0], board)
        position.set_money(tables[0], shares or {}, cash)
        position.set_hands(tables[0], decks[0], hand)
        tables["phase"] = DECISIONS.index(decision)
        game = cls(tables, decks, rules)
        if tables["phase"][0] != BUY and not game.view().legal:
            raise InputError("seat 0 is to place but its hand has no playable tile")
        return game

    @property
    def over(self) -> bool:
        """Whether the game has ended. The view's net worth is then the score."""
        return bool(self._tables["phase"][0] == OVER)

    @property
    def hands(self) -> list[list[str]]:
        """Every seat's tiles: for a referee, not for a player."""
        hands = self._decks["hands"][0, : self._tables["players"][0]].tolist()
        return [[TILE_NAMES[tile] for tile in sorted(hand) if tile != NO_TILE] for hand in hands]

    def view(self) -> View:
        """What the seat on decision can see."""
        table = self._tables[0]
        return View(table, self._decks["hands"][0, table.actor], self.luck)

    def play(self, action: Action) -> None:
        """Take the next decision, or raise :class:`IllegalActionError` and change nothing."""
        table, deck = self._tables[0], self._decks[0]
        seat = int(table.actor)
        apply(table, deck, checked(table, deck.hands[seat], action))
        self.history.append((seat, action))

    def steps(self) -> Iterator[tuple[Self, Action]]:
        """Go through the game again: each action so far, with the game as it stood before it."""
        if not self.bag:
            raise InputError("only a game that was dealt from a bag can be gone through again")
        game = self.from_bag(self.bag, self.view().players, rules=self.rules, luck=self.luck)
        for _, action in self.history:
            yield game.copy(), action
            game.play(action)

    def copy(self) -> Self:
        """An independent game in the same state."""
        twin = copy.copy(self)
        twin._tables, twin._decks = self._tables.copy(), self._decks.copy()
        twin.history = self.history.copy()
        return twin

    def __str__(self) -> str:
        return diagram(self.view(), dict(enumerate(self.hands)))

    def _repr_svg_(self) -> str:
        return self.view()._repr_svg_()
