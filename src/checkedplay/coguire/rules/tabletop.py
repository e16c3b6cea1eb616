"""What the player on decision can see: the table and one hand."""

from checkedplay.coguire.rules.layout import (
    COLUMNS,
    EMPTY,
    LETTERS,
    NO_TILE,
    SYMBOLS,
    TILE_NAMES,
    TILES,
    tile_number,
)
from checkedplay.coguire.rules.legal import KINDS, kind, may_end
from checkedplay.coguire.rules.money import net_worth
from checkedplay.coguire.rules.state import DECISIONS, DISPOSE, OVER, Table
from checkedplay.errors import InputError
from checkedplay.structs import Ints, clone


class Tabletop:
    """The table as one seat sees it. Chains are keyed by their initials.

    It holds its own copy of the public state, and neither the bag nor any other hand.
    """

    def __init__(self, table: Table, hand: Ints) -> None:
        self.table = clone(table)
        self.tiles = hand.copy()

    @property
    def seat(self) -> int:
        """The seat that decides now, from zero."""
        return int(self.table.actor)

    @property
    def players(self) -> int:
        """The number of seats."""
        return int(self.table.players)

    @property
    def decision(self) -> str | None:
        """``place``, ``found``, ``survivor``, ``next_defunct``, ``dispose``, ``buy`` or None."""
        return None if self.table.phase == OVER else DECISIONS[self.table.phase]

    @property
    def board(self) -> list[str]:
        """Nine rows: a chain's initial, ``o`` loose, ``.`` empty or ``#`` removed."""
        cells = "".join(SYMBOLS[cell] for cell in self.table.board.tolist())
        return [cells[start : start + COLUMNS] for start in range(0, TILES, COLUMNS)]

    @property
    def hand(self) -> list[str]:
        """The tiles of the seat that decides, in reading order."""
        return [TILE_NAMES[tile] for tile in sorted(self.tiles.tolist()) if tile != NO_TILE]

    @property
    def cash(self) -> list[int]:
        """Each seat's cash."""
        return [int(dollars) for dollars in self.table.cash[: self.players]]

    @property
    def shares(self) -> dict[str, list[int]]:
        """For each chain, each seat's holding."""
        return dict(zip(LETTERS, self.table.shares[:, : self.players].tolist(), strict=True))

    @property
    def sizes(self) -> dict[str, int]:
        """The size of each chain on the board."""
        return _nonzero(self.table.sizes)

    @property
    def prices(self) -> dict[str, int]:
        """The price of each chain on the board, and of the defunct ones during a merger."""
        return _nonzero(self.table.price)

    @property
    def bank(self) -> dict[str, int]:
        """The shares of each chain that nobody holds."""
        return dict(zip(LETTERS, self.table.bank.tolist(), strict=True))

    @property
    def net_worth(self) -> list[int]:
        """Each seat's score if the game ended now."""
        return [net_worth(self.table, seat) for seat in range(self.players)]

    @property
    def merger(self) -> tuple[str, str] | None:
        """During a disposal, the defunct chain and the survivor."""
        if self.table.phase != DISPOSE:
            return None
        return LETTERS[self.table.disposing], LETTERS[self.table.survivor]

    @property
    def may_end(self) -> bool:
        """Whether the end of the game may be declared with a purchase."""
        return may_end(self.table)

    def effect(self, tile: str) -> str:
        """``lone``, ``founds``, ``grows``, ``merges``, ``blocked`` or ``dead``."""
        number = tile_number(tile)
        if self.table.board[number] != EMPTY:
            raise InputError(f"tile {TILE_NAMES[number]} has been played or removed")
        return KINDS[kind(self.table, number)]


def _nonzero(by_chain: Ints) -> dict[str, int]:
    return {chain: value for chain, value in zip(LETTERS, by_chain.tolist(), strict=True) if value}
