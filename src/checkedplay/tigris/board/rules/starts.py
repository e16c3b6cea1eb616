"""The position from which a record starts: the diagram that `show` prints, read and checked."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product

import numpy as np

from checkedplay.counts import normalise, quote, read_count
from checkedplay.errors import InputError, at
from checkedplay.experiment.replays import MAX_STEPS
from checkedplay.structs import Ints
from checkedplay.tigris.board.rules.diagram import LETTERS
from checkedplay.tigris.board.rules.kingdoms import survey
from checkedplay.tigris.board.rules.layout import (
    ACTIONS_PER_TURN,
    BLUE,
    CATASTROPHES,
    FIRST_TEMPLES,
    HAND,
    LAST_TREASURES,
    LEADER_NAMES,
    MONUMENTS,
    RED,
    RIVER,
)
from checkedplay.tigris.board.rules.legal import due_treasures
from checkedplay.tigris.board.rules.notation import COLUMNS, square_name
from checkedplay.tigris.board.rules.squares import HEIGHT, NOWHERE, WIDTH, pack, some, unpack
from checkedplay.tigris.board.rules.state import LEADERS, RUINS, SHOWING, TREASURES, TURNED, State
from checkedplay.tigris.scoring import BAG, COLOURS, SPHERES, place_treasures

MAX_POINTS = 1_000

_RIVER, _TEMPLES = set(unpack(RIVER)), set(unpack(FIRST_TEMPLES))
_INITIALS = "".join(name[0] for name in LEADER_NAMES)
_NUMBERS = (*COLOURS, "treasures", "score", "catastrophes")
_PARTS = {
    "aside": rf"after step \d+:|{' '.join(COLUMNS)}|r b g k: .*|p f t k: .*|\* treasure, .*"
    "|the record goes on: .*",
    "headings": r"seat hand (.*)",
    "turn": r"turn (\S+?):? seat (\S+) to (.*?)(?: \((\S+) left\))?\.?",
    "bag": r"the bag holds (at most )?(\S+) tiles?\.?",
    "under": r"under the monuments: (.*?)\.?",
    "guess": r"the points of seat (\S+) are a guess\.?",
    "row": r"(\d+) (.*)",
}
_EXAMPLES = {
    "headings": f"Seat Hand {' '.join(_NUMBERS)}",
    "turn": "Turn 12: seat 0 to take an action (2 left)",
}


def unshown(state: State, guessed: Sequence[int] = (), counted: bool = True) -> str:
    """Write what a diagram leaves out of a position."""
    under = [name for name, n in zip(COLOURS, state.turned, strict=True) for _ in range(n // 4)]
    lines = [f"The bag holds {'' if counted else 'at most '}{state.bag_size} tiles."]
    if under:
        lines.append(f"Under the monuments: {', '.join(under)}.")
    return "\n".join([*lines, *(f"The points of seat {seat} are a guess." for seat in guessed)])


class Start:
    """Sets a state that is just dealt to a typed position, or names the line that is impossible.

    `laid` counts the tiles of each colour that have come from the bag to the board. `guessed`
    lists the seats whose points were not given, and `counted` says whether the bag's size was.
    """

    def __init__(self, lines: Sequence[tuple[int, str]], names: Sequence[str], state: State):
        self._state, self._names = state, names
        self._lines: dict[str, int] = {}  # the number of the line that gives each part
        self._parts: dict[str, tuple[str, ...]] = {}
        for number, line in lines:
            with at(f"line {number}"):
                self._file(number, normalise(line))
        rows = (f"row {y + 1}" for y in range(HEIGHT))
        for part in (*rows, "headings", *(f"seat {seat}" for seat in range(len(names))), "turn"):
            if part not in self._parts:
                like = f", as in '{_EXAMPLES[part]}'" if part in _EXAMPLES else ""
                raise InputError(f"line {lines[0][0]}: the position has no line for {part}{like}")
        self.guessed: list[int] = []
        self.counted = False
        self._turn()
        tiles, under = self._board()
        self._seats()
        self.laid = self._tiles(tiles, under)

    def _file(self, number: int, line: str) -> None:
        for part, pattern in _PARTS.items():
            if found := re.fullmatch(pattern, line):
                if part == "guess" or (part == "row" and "headings" in self._parts):
                    seat = read_count(found[1], "the seat", 0, len(self._names) - 1)
                    part = f"{part.replace('row', 'seat')} {seat}"
                elif part == "row":
                    part = f"row {read_count(found[1], 'the row', 1, HEIGHT)}"
                if part in self._parts and part != "aside":
                    raise InputError(f"line {self._lines[part]} has said this already")
                self._lines[part], self._parts[part] = number, found.groups()
                return
        raise InputError(
            f"{quote(line)} is neither a move by one of the players nor part of a position, "
            "which must be at an action, with no conflict under way"
        )

    @contextmanager
    def _reading(self, part: str) -> Iterator[tuple[str, ...]]:
        with at(f"line {self._lines[part]}"):
            yield self._parts[part]

    def _require(self, holds: object, square: int, rule: str) -> None:
        if not holds:
            line = self._lines[f"row {square // WIDTH + 1}"]
            raise InputError(f"line {line}: {square_name(square)}: {rule}")

    def _turn(self) -> None:
        state = self._state
        with self._reading("turn") as (turn, seat, due, left):
            if due != "take an action":
                raise InputError("a position must say 'to take an action', not " + quote(due))
            state.turn = read_count(turn, "the turn", 1, MAX_STEPS) - 1
            state.active = state.mover = read_count(seat, "the seat", 0, state.players - 1)
            if left:
                state.actions_left = read_count(left, "the actions left", 1, ACTIONS_PER_TURN)

    def _board(self) -> tuple[dict[int, int], dict[int, list[int]]]:
        """Give the tile on each square, and the colours that each monument could stand on."""
        state, require, cells = self._state, self._require, []
        for y in range(HEIGHT):
            with self._reading(f"row {y + 1}") as (_, row):
                if len(row.split()) != WIDTH:
                    raise InputError(f"a row has {WIDTH} squares, not {len(row.split())}")
                cells += row.split()
        layers: list[list[int]] = [[] for _ in state.layers]
        tiles, under = {}, {}
        for square, typed in enumerate(cells):
            cell, river = typed.removesuffix("*"), square in _RIVER
            if cell != typed:
                temple = re.fullmatch("r[bgk]?|[bgk]r", cell) and square in _TEMPLES
                require(temple, square, "a treasure lies only on the temple where it began")
                layers[TREASURES].append(square)
            if re.fullmatch(f"[{LETTERS}]", cell):
                tiles[square] = LETTERS.index(cell)
                require(river == (cell == "b"), square, "blue tiles go on river, others on land")
                layers[tiles[square]].append(square)
            elif re.fullmatch(f"[{_INITIALS}][0-9]", cell):
                leader = int(cell[1]), _INITIALS.index(cell[0])
                require(leader[0] < state.players, square, f"there is no seat {leader[0]}")
                require(state.leaders[leader] == NOWHERE, square, f"a second {cell.upper()}")
                require(not river, square, "a leader cannot stand on river")
                state.leaders[leader] = square
                layers[LEADERS].append(square)
            elif re.fullmatch(rf"([{LETTERS}])(?!\1)[{LETTERS}]", cell):
                if square not in layers[TURNED]:
                    under[square] = self._monument(square, cells, layers)
            elif cell == "x":
                layers[RUINS].append(square)
            else:
                require(cell in (".", "~"), square, f"{quote(typed)} is no piece")
                require(river or cell == ".", square, "this square is land, not river")
        state.layers[:] = list(map(pack, layers))
        survey(state)
        for square in layers[LEADERS]:
            require(square in state.leaders, square, "a leader must stand beside a face-up temple")
        for seat, colour in np.argwhere(state.leaders != NOWHERE).tolist():
            square, name = state.leaders[seat, colour], LEADER_NAMES[colour]
            alone = state.homes[seat, colour] not in state.homes[:seat, colour]
            require(alone, square, f"two {name}s are in one kingdom, and would have fought")
            owed = name == "trader" and some(due_treasures(state, seat))
            require(not owed, square, "this trader's kingdom has two treasures; one must be taken")
        return tiles, under

    def _monument(self, corner: int, cells: list[str], layers: list[list[int]]) -> list[int]:
        colours = tuple(sorted(map(LETTERS.index, cells[corner][:2])))
        block, monument = _block(corner), MONUMENTS.index(colours)
        whole = corner % WIDTH < WIDTH - 1 and block[-1] < len(cells)
        whole = whole and all(set(cells[n]) - {"*"} == set(cells[corner][:2]) for n in block)
        self._require(whole, corner, "a monument covers two squares by two")
        self._require(self._state.monuments[monument] == NOWHERE, corner, "a second such monument")
        under = [
            colour
            for colour in colours
            if all((colour == BLUE) == (square in _RIVER) for square in block)
            and (colour == RED or not any("*" in cells[square] for square in block))
        ]
        self._require(under, corner, "four tiles of one of its colours could not lie here")
        self._state.monuments[monument] = corner
        layers[TURNED] += block
        for colour in colours:
            layers[SHOWING + colour].append(corner)
        return under

    def _seats(self) -> None:
        state = self._state
        with self._reading("headings") as (typed,):
            headings = typed.split()
            if sorted({*headings, "score"}) != sorted(_NUMBERS) or len(headings) > len({*headings}):
                raise InputError(f"the headings are {_EXAMPLES['headings']}; score may be left out")
        hidden = np.zeros((state.players, SPHERES + 1), bool)
        for seat in range(state.players):
            with self._reading(f"seat {seat}") as (_, row):
                hidden[seat] = self._seat(seat, row.split(), headings)
            if hidden[seat].any() or f"guess {seat}" in self._parts:
                self.guessed.append(seat)
        points, treasures = state.points[: state.players], state.treasures[: state.players]
        known = points[~hidden[:, :SPHERES]]
        points[hidden[:, :SPHERES]] = known.sum() // max(1, len(known))
        left, unsure = len(unpack(state.layers[TREASURES])), np.flatnonzero(hidden[:, SPHERES])
        for n in range(len(_TEMPLES) - left - treasures.sum() if len(unsure) else 0):
            treasures[unsure[n % len(unsure)]] += 1
        played = len(unpack(state.layers[RUINS]))
        with self._reading("headings"):
            for pieces, there, held, box in (
                ("treasures", left, treasures.sum(), len(_TEMPLES)),
                ("catastrophes", played, state.catastrophes.sum(), CATASTROPHES * state.players),
            ):
                if there + held != box:
                    raise InputError(
                        f"the board has {there} {pieces} and the seats {held}, but there are {box}"
                    )
        with self._reading("turn"):
            if left <= LAST_TREASURES and state.actions_left == ACTIONS_PER_TURN:
                raise InputError(f"with {left} treasures on the board, the game would have ended")

    def _seat(self, seat: int, words: list[str], headings: list[str]) -> list[bool]:
        """Read a seat's row, and say which of its points and treasures are hidden."""
        state, name = self._state, normalise(self._names[seat])
        before = " ".join(words[: -len(headings)])
        found = re.fullmatch(rf"(?:{re.escape(name)}(?: |$))?([{LETTERS}?]*)", before)
        if not found or len(words) < len(headings) or words[-len(headings)].isalpha():
            raise InputError(
                f"after the seat come {quote(self._names[seat])} or no name, a hand such as rrbgk?,"
                f" and {len(headings)} numbers"
            )
        hand, given = found[1], dict(zip(headings, words[-len(headings) :], strict=True))
        if len(hand) > HAND or (len(hand) < HAND and state.actions_left == ACTIONS_PER_TURN):
            raise InputError(
                f"a turn begins with {HAND} tiles in each hand, not {len(hand)}; write ? for each "
                "that is not known"
            )
        state.hands[seat], state.face_down[seat] = list(map(hand.count, LETTERS)), hand.count("?")
        state.catastrophes[seat] = read_count(
            given["catastrophes"], "catastrophes", 0, CATASTROPHES
        )
        secrets = _NUMBERS[: SPHERES + 1]
        hidden = [given[key] == "?" for key in secrets]
        *points, treasures = (
            0 if given[key] == "?" else read_count(given[key], key, 0, MAX_POINTS)
            for key in secrets
        )
        state.points[seat], state.treasures[seat] = points, treasures
        score = min(place_treasures(points, treasures))
        if given.get("score", "?") not in ("?", str(score)) and not any(hidden):
            raise InputError(f"those points score {score}, not {quote(given['score'])}")
        return hidden

    def _tiles(self, tiles: dict[int, int], under: dict[int, list[int]]) -> Ints:
        """Settle what lies under the monuments and in the bag, and count what has been laid."""
        state = self._state

        def laid(colours: tuple[int, ...]) -> Ints:
            turned = {n: c for at, c in zip(under, colours, strict=True) for n in _block(at)}
            drawn = [c for n, c in (tiles | turned).items() if c != RED or n not in _TEMPLES]
            return np.bincount(np.array(drawn, np.int64), minlength=SPHERES)

        def spare(colours: tuple[int, ...]) -> Ints:
            held: Ints = state.hands.sum(axis=0)
            return np.array(BAG, np.int64) - laid(colours) - held

        ways = list(product(*under.values()))
        if "under" in self._parts:
            with self._reading("under") as (typed,):
                named = Counter(typed.replace(",", " ").split())
                ways = [way for way in ways if Counter(COLOURS[c] for c in way) == named]
                if not ways:
                    raise InputError("name for each monument a colour that it could stand on")
        way = max(ways, key=lambda way: spare(way).min())
        state.turned[:] = [4 * way.count(colour) for colour in range(SPHERES)]
        most = int(spare(way).sum() - state.face_down.sum())
        with self._reading("headings"):
            for colour, count, over in zip(COLOURS, BAG, -spare(way), strict=True):
                if over > 0:
                    raise InputError(
                        f"board and hands have {count + over} {colour} tiles of the bag's {count}"
                    )
            if most < 0:
                raise InputError("board and hands hold more tiles than the game has")
        state.bag_size = most
        if "bag" in self._parts:
            with self._reading("bag") as (at_most, typed):
                self.counted = not at_most
                state.bag_size = read_count(typed, "with these tiles in play, the bag", 0, most)
        return laid(way)


def _block(corner: int) -> list[int]:
    return [corner, corner + 1, corner + WIDTH, corner + WIDTH + 1]
