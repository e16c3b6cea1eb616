"""A position as text."""

from collections.abc import Mapping, Sequence

from checkedplay.coguire.rules.layout import CHAIN_NAMES, COLUMNS, LETTERS, ROWS
from checkedplay.coguire.rules.tabletop import Tabletop
from checkedplay.tables import table

_DUE = {
    "place": "place a tile",
    "found": "found a chain",
    "survivor": "choose the survivor",
    "next_defunct": "choose the next defunct chain",
    "dispose": "sell {} or trade it for {}",
    "buy": "buy shares",
}


def headline(view: Tabletop) -> str:
    """Say who is to decide what, or who has won."""
    if view.decision is None:
        worth = view.net_worth
        winners = [f"seat {seat}" for seat in range(view.players) if worth[seat] == max(worth)]
        return f"Game over: won by {' and '.join(winners)}"
    merging = (CHAIN_NAMES[LETTERS.index(chain)] for chain in view.merger or ())
    ending = ", and may end the game" if view.decision == "buy" and view.may_end else ""
    return f"Seat {view.seat} to {_DUE[view.decision].format(*merging)}{ending}"


def diagram(view: Tabletop, hands: Mapping[int, Sequence[str]]) -> str:
    """Write out the board, the holdings and some hands."""
    squares = [[row, *cells] for row, cells in zip(ROWS, view.board, strict=True)]
    sizes, prices = view.sizes, view.prices
    holdings: list[list[object]] = [
        [
            name,
            sizes.get(chain, "-"),
            f"${prices[chain]:,}" if chain in prices else "-",
            bank,
            *held,
        ]
        for name, (chain, held), bank in zip(
            CHAIN_NAMES, view.shares.items(), view.bank.values(), strict=True
        )
        if chain in prices or any(held)
    ]
    for title, amounts in (("Cash", view.cash), ("Net worth", view.net_worth)):
        holdings.append([title, "", "", "", *(f"${dollars:,}" for dollars in amounts)])
    seats = [f"Seat {seat}" for seat in range(view.players)]
    held_tiles = [f"Seat {seat} holds {_tiles(view, hand)}" for seat, hand in hands.items()]
    return "\n\n".join(
        [
            table(["", *map("{:>2}".format, range(1, COLUMNS + 1))], squares)
            + "\no loose tile, # removed tile",
            table(["", "Size", "Price", "Bank", *seats], holdings),
            "\n".join([*held_tiles, f"{headline(view)}."]),
        ]
    )


def _tiles(view: Tabletop, hand: Sequence[str]) -> str:
    effects = {tile: view.effect(tile) for tile in hand}
    named = (tile if does == "lone" else f"{tile} ({does})" for tile, does in effects.items())
    return ", ".join(named) or "no tile"
