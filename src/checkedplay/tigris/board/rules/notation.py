"""Moves in words. Columns are lettered a to p from the left, and rows numbered from the top.

tile red d5        leader black e3      withdraw green      catastrophe k1
swap red red blue  pass                 war green           commit 2
monument red blue d5                    treasure b2
"""

import re
from functools import cache
from itertools import chain, product, starmap
from string import ascii_lowercase

from checkedplay.counts import normalise
from checkedplay.errors import InputError
from checkedplay.tigris.board.rules import moves
from checkedplay.tigris.board.rules.layout import HAND, LEADER_NAMES, MONUMENTS, TILE_NAMES
from checkedplay.tigris.board.rules.squares import AREA, WIDTH
from checkedplay.tigris.scoring import COLOURS

COLUMNS = ascii_lowercase[:WIDTH]
FORMS = {
    "tile": "tile red d5",
    "leader": "leader black e3",
    "withdraw": "withdraw green",
    "catastrophe": "catastrophe h1",
    "swap": "swap red red blue, with one to six tiles",
    "pass": "pass",
    "war": "war green",
    "commit": "commit 2, with none to six tiles",
    "monument": "monument red blue d5",
    "treasure": "treasure b2",
}
_COLOUR_OF = dict(zip(COLOURS + TILE_NAMES + LEADER_NAMES, COLOURS * 3, strict=True))


def square_name(square: int) -> str:
    """Name a square, as in `d5`."""
    row, column = divmod(square, WIDTH)
    return f"{COLUMNS[column]}{row + 1}"


def spell(move: int) -> str:
    """Write a packed move in words."""
    kind, which, where = moves.decode(move)
    words = [moves.KINDS[kind]]
    if kind in (moves.TILE, moves.LEADER, moves.WITHDRAW, moves.WAR):
        words.append(COLOURS[which])
    elif kind == moves.MONUMENT:
        words += [COLOURS[colour] for colour in MONUMENTS[which]]
    elif kind == moves.SWAP:
        for colour, name in enumerate(COLOURS):
            words += [name] * moves.swapped(where, colour)
    elif kind == moves.COMMIT:
        words.append(str(where))
    if kind in (moves.TILE, moves.LEADER, moves.CATASTROPHE, moves.MONUMENT, moves.TREASURE):
        words.append(square_name(where))
    return " ".join(words)


@cache
def codes() -> dict[str, int]:
    """Every move that could ever be legal, by its spelling. The `ACTIONS` come first."""
    answers = chain(
        product([moves.WAR], range(len(COLOURS)), [0]),
        product([moves.COMMIT], [0], range(HAND + 1)),
        product([moves.MONUMENT], range(len(MONUMENTS)), range(AREA)),
        product([moves.TREASURE], [0], range(AREA)),
    )
    return {
        spell(move): move for move in [*moves.ACTIONS.tolist(), *starmap(moves.encode, answers)]
    }


def words_of(text: str) -> list[str]:
    """Split typed text, with a colour in place of each name of a tile or leader."""
    return [_COLOUR_OF.get(word, word) for word in normalise(text).replace(",", " ").split()]


def parse(text: str) -> int:
    """Read a move, whose colours may come in any order."""
    kind, *rest = words_of(text) or [""]
    if kind not in FORMS:
        raise InputError(f"a move begins with one of {', '.join(FORMS)}")
    rest.sort(key=lambda word: COLOURS.index(word) if word in COLOURS else len(COLOURS))
    if (words := " ".join([kind, *rest])) not in codes():
        squares = "; squares run from a1 to p11" if re.search(r" [a-p]\d", FORMS[kind]) else ""
        raise InputError(f"it should be written like {FORMS[kind]}{squares}")
    return codes()[words]
