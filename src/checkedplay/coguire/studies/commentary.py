"""Say what each decision of a game did and why, from the positions on either side of it.

The engine takes forced decisions unasked, so one tile can also found a chain or settle a merger.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from checkedplay.coguire.players.ledgers import ledger
from checkedplay.coguire.rules.actions import Action, Buy, Dispose, NameChain, Place
from checkedplay.coguire.rules.game import Game
from checkedplay.coguire.rules.layout import CHAIN_NAMES, LETTERS, TILE_NAMES
from checkedplay.coguire.rules.money import bonuses
from checkedplay.coguire.rules.state import END_SIZE, SAFE_SIZE
from checkedplay.coguire.rules.view import View

LINES = 4
NAMES = dict(zip(LETTERS, CHAIN_NAMES, strict=True))
EFFECTS = {
    "lone": "which touches nothing",
    "founds": "which founds a chain",
    "grows": "which grows a chain",
    "merges": "which causes a merger",
}
NAMING = {"found": "founds {}", "survivor": "lets {} survive", "next_defunct": "settles {} next"}


def commentary(played: Game) -> dict[str, Any]:
    """Give the deal, the position after each decision and, if the game is over, the final count.

    A frame has what a commentator ``says``, the ``standing`` after the decision and the ``choice``
    that led to it. One in which bonuses are paid is a ``merger``. The last has the ``count``: each
    seat's cash, the price of its shares, its final bonuses and their sum.
    """
    views = [*(game.view() for game, _ in played.steps()), played.view()]
    first, last = views[0], views[-1]
    dealt = f"The tiles are dealt, and each seat has ${first.cash[0]:,}."
    frames = [_standing(first) | {"says": dealt}]
    for before, (_, action), after in zip(views, played.history, views[1:], strict=False):
        frame = _standing(after) | _choice(before, action)
        frame["says"] = " ".join(_sentences(before, action, after))
        frames.append(frame | {"merger": True} if _swallowed(before, after) else frame)
    if played.over:
        _, action = played.history[-1]
        frames.append(_standing(last) | {"says": _ending(last, action), "count": _count(last)})
    return {"names": NAMES, "frames": frames}


def _standing(view: View) -> dict[str, Any]:
    """The board and the money. A row of ``chains`` is an initial, a price and the holdings."""
    return {
        "board": "".join(view.board),
        "cash": view.cash,
        "worth": view.net_worth,
        "chains": [
            [chain, view.prices.get(chain, 0), *held]
            for chain, held in view.shares.items()
            if any(held) or chain in view.prices
        ],
    }


def _choice(view: View, action: Action) -> dict[str, Any]:
    """Who decides and with what tiles, and for a purchase the best of ``marginal``'s ledger."""
    lines = ledger(view) if view.decision == "buy" else []
    return {
        "seat": view.seat,
        "hand": view.hand,
        "tile": action.tile if isinstance(action, Place) else "",
        "mixes": len(lines),
        "ledger": [
            list(line) for rank, line in enumerate(lines) if rank < LINES or not line.shares
        ],
    }


def _listed(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def _seats(seats: Sequence[int]) -> str:
    return f"{'seats' if len(seats) > 1 else 'seat'} {_listed(seats)}"


def _swallowed(before: View, after: View) -> list[str]:
    return [chain for chain in before.sizes if chain not in after.sizes]


def _bonuses(view: View, chain: str) -> list[int]:
    return bonuses(view.shares[chain], view.prices[chain], split_unit=int(view.table.split_unit))


def _sentences(before: View, action: Action, after: View) -> Iterator[str]:
    yield f"Seat {before.seat} {_deed(before, action, after)}."
    for chain, size in after.sizes.items():
        if size != before.sizes.get(chain):
            yield from _growth(chain, before, after)
    for chain in _swallowed(before, after):
        yield _payment(chain, before)
    if after.decision == "survivor":
        yield "The largest chains are level, so the seat chooses which survives."
    if not isinstance(action, Buy) and after.table.turns > before.table.turns:
        yield f"Seat {before.table.turn} can buy nothing."
    cells = zip(TILE_NAMES, "".join(before.board), "".join(after.board), strict=True)
    if dead := [tile for tile, old, new in cells if old != new == "#"]:
        yield f"Discarded, as no tile may join two safe chains: {_listed(dead)}."


def _deed(before: View, action: Action, after: View) -> str:
    change = after.cash[before.seat] - before.cash[before.seat]
    match action:
        case Dispose(sell=sell, trade=trade):
            defunct, survivor = list(before.merger or ())
            kept = after.shares[defunct][before.seat]
            deeds = {
                f"sells {sell} for ${change:,}": sell,
                f"trades {2 * trade} for {trade} {NAMES[survivor]}": trade,
                f"keeps {kept}": kept,
            }
            return f"settles its {NAMES[defunct]}: {_listed([d for d in deeds if deeds[d]])}"
        case Buy(chains, end):
            bought = ", ".join(f"{chains.count(c)} {NAMES[c]}" for c in dict.fromkeys(chains))
            deed = f"buys {bought} for ${-change:,}" if chains else "buys nothing"
            return f"{deed} and ends the game" if end else deed
        case Place(tile) if before.effect(tile) != "lone" and before.sizes != after.sizes:
            return f"lays {tile}"  # what it did to a chain has a sentence of its own
        case Place(tile):
            return f"lays {tile}, {EFFECTS[before.effect(tile)]}"
        case NameChain(chain):
            return NAMING[action.decision].format(NAMES[chain])


def _growth(chain: str, before: View, after: View) -> Iterator[str]:
    name, size, old = NAMES[chain], after.sizes[chain], before.sizes.get(chain, 0)
    worth = f"{size} tiles, at ${after.prices[chain]:,} a share"
    if not old:
        yield f"{name} is founded with {worth}."
        if after.shares[chain] != before.shares[chain]:
            yield "The founder gets one free."
    elif swallowed := _swallowed(before, after):
        others = [f"{NAMES[other]} ({before.sizes[other]})" for other in swallowed]
        yield f"{name} ({old} tiles) swallows {_listed(others)}."
    else:
        yield f"{name} grows to {worth}."
    if old < SAFE_SIZE <= size:
        yield f"{name} is now safe from takeover."


def _payment(chain: str, view: View) -> str:
    """Say who is paid for a swallowed chain, and for what holding."""
    held, paid = view.shares[chain], _bonuses(view, chain)
    levels = sorted({held[seat] for seat in range(view.players) if paid[seat]}, reverse=True)
    parts = []
    for rank, level in zip(("most", "next most"), levels, strict=False):
        seats = [seat for seat in range(view.players) if held[seat] == level]
        each = " each" if len(seats) > 1 else ""
        parts.append(f"${paid[seats[0]]:,}{each} to {_seats(seats)} for the {rank} ({level})")
    what = "both bonuses" if len(parts) == 1 else "bonuses"
    return f"At ${view.prices[chain]:,} a share, {NAMES[chain]} pays {what}: {'; '.join(parts)}."


def _count(end: View) -> list[list[int]]:
    paid = [_bonuses(end, chain) for chain in end.sizes]
    return [
        [
            end.cash[seat],
            sum(end.shares[chain][seat] * price for chain, price in end.prices.items()),
            sum(bonus[seat] for bonus in paid),
            worth,
        ]
        for seat, worth in enumerate(end.net_worth)
    ]


def _ending(end: View, last: Action) -> str:
    if not (isinstance(last, Buy) and last.end):
        cause = "no tile can be laid"
    elif max(end.sizes.values()) >= END_SIZE:
        cause = f"a seat may end it once a chain has {END_SIZE} tiles"
    else:
        cause = "a seat may end it once every chain is safe"
    best = max(end.net_worth)
    winners = [seat for seat, worth in enumerate(end.net_worth) if worth == best]
    return (
        f"The game is over, as {cause}. Every chain pays its bonuses and buys back its shares. "
        f"First with ${best:,}: {_seats(winners)}."
    )
