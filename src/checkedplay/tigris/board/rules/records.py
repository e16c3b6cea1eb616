"""Reading a game record: plain text that a person can type while the game is played.

    tigris-record 1
    player Ann
    player Bob
    Ann: draw red red blue green black black
    Ann: leader black i6

In version 2 a position may come between the players and the moves. Whether it and the moves obey
the rules is for `starts` and `replays` to find out.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from typing import NamedTuple

from checkedplay.counts import normalise, quote, whole_number
from checkedplay.errors import InputError, at
from checkedplay.experiment.replays import MAX_STEPS
from checkedplay.files import read_text
from checkedplay.tigris.board.rules.layout import MAX_PLAYERS, MIN_PLAYERS
from checkedplay.tigris.board.rules.notation import FORMS, words_of

TITLE = "tigris-record"
FROM_THE_DEAL, FROM_A_POSITION = VERSIONS = "1", "2"
MAX_BYTES = 1_000_000
MAX_LINES = 3 * MAX_STEPS
"""Not counting blank lines and comments."""
NOTES = ("draw", "hand", "score")
"""The lines that are not steps, but say something of one seat."""

_COMMENT = re.compile(r"(?:^|\s)#.*")


class Line(NamedTuple):
    """A move or a note, with the seat if the line names it."""

    number: int
    seat: int | None
    words: list[str]

    @property
    def is_step(self) -> bool:
        """Whether it is a move."""
        return self.words[0] not in NOTES


@dataclass(frozen=True)
class GameRecord:
    """A game as a file states it."""

    names: list[str]
    finished: bool
    lines: list[Line]
    start: list[tuple[int, str]]
    """The numbered lines of the position that it starts from, if any."""


def is_record(text: str) -> bool:
    """Tell a record from other text by its first line."""
    return normalise(next(_content(text), (0, ""))[1]).startswith(TITLE)


def parse_record(text: str) -> GameRecord:
    """Read a record from its text."""
    content = _content(text)
    if beyond := next(islice(_content(text), MAX_LINES, None), None):
        raise InputError(f"line {beyond[0]}: a record has at most {MAX_LINES:,} moves and notes")
    number, title = next(content, (1, ""))
    if not is_record(text):
        raise InputError(
            f"line {number}: a record begins with '{TITLE} {FROM_THE_DEAL}', not {quote(title)}"
        )
    if (version := normalise(title).removeprefix(TITLE).strip()) not in VERSIONS:
        known = " and ".join(VERSIONS)
        raise InputError(f"line {number}: only versions {known} can be read, not {quote(version)}")
    start: list[tuple[int, str]] = []
    names: list[str] = []
    lines: list[Line] = []
    finished = False
    for number, line in content:
        with at(f"line {number}"):
            keyword, *rest = line.split()
            if normalise(line) == "finished":
                finished = True
            elif normalise(keyword) == "player" and not lines and _speaker(line, names) is None:
                names.append(_new_name(" ".join(rest), names))
            elif version == FROM_A_POSITION and not lines and not _is_move_or_note(line, names):
                start.append((number, line))
            elif not lines and re.match(r"(after step|a b c|1 [.~]) ", normalise(line)):
                raise InputError(f"to start from a position, begin '{TITLE} {FROM_A_POSITION}'")
            else:
                lines.append(_line(number, line, names))
    _count_players(names)
    whole_number(sum(line.is_step for line in lines), "the number of steps", 0, MAX_STEPS)
    return GameRecord(names, finished, lines, start)


def read_record(path: str | PathLike[str]) -> GameRecord:
    """Read a record from a file of at most 1 MB."""
    text = read_text(path, limit=MAX_BYTES)
    with at(path):
        return parse_record(text)


def _content(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that says something, with its number."""
    for number, line in enumerate(text.split("\n"), 1):
        if said := " ".join(_COMMENT.sub("", line).split()):
            yield number, said


def _count_players(names: list[str]) -> None:
    whole_number(len(names), "the number of 'player' lines", MIN_PLAYERS, MAX_PLAYERS)


def readable_names(names: Iterable[str]) -> list[str]:
    """Change names as little as will let a record's reader take each whole, and tell them apart."""
    chosen: list[str] = []
    for name in names:
        words = ("".join(c if c.isprintable() else "?" for c in word) for word in name.split())
        plain = " ".join(f"_{word}" if word.startswith("#") else word for word in words)
        tries = [plain, f"{plain} (2)".strip(), *(f"Seat {n}" for n in range(MAX_PLAYERS))]
        free = (each for each in tries if _is_free(each, chosen))
        chosen.append(next(each for each in free if _speaker(f"player {each}", chosen) is None))
    return chosen


def _is_free(name: str, names: list[str]) -> bool:
    plain = normalise(name)
    return bool(name) and not plain.isdecimal() and plain not in map(normalise, names)


def _new_name(name: str, names: list[str]) -> str:
    if not _is_free(name, names):
        raise InputError(
            f"a player needs a name of its own, other than a number, not {quote(name)}"
        )
    if len(names) == MAX_PLAYERS:
        raise InputError(f"a game has at most {MAX_PLAYERS} players")
    return name


def _speaker(line: str, names: list[str]) -> int | None:
    """Find the seat whose name or number stands before the colon."""
    who = normalise(line.rpartition(":")[0])
    return next(
        (seat for seat, name in enumerate(names) if who in (normalise(name), str(seat))), None
    )


def _is_move_or_note(line: str, names: list[str]) -> bool:
    words = normalise(line).split()
    unnamed = words[0] in (*FORMS, *NOTES) and words[:2] != ["war", "of"]  # as a diagram says
    return unnamed or _speaker(line, names) is not None


def _line(number: int, line: str, names: list[str]) -> Line:
    who, colon, said = line.rpartition(":")
    seat, words = _speaker(line, names), words_of(said)
    if not words or words[0] not in (*FORMS, *NOTES):
        raise InputError(
            f"{quote(said.strip())} does not begin with one of {', '.join([*FORMS, *NOTES])}"
        )
    _count_players(names)
    if colon and seat is None:
        raise InputError(f"{quote(who)} is not one of the players: {', '.join(names)}")
    if seat is None and words[0] in NOTES:
        raise InputError(f"say whose it is, as in '{names[0]}: {' '.join(words)[:60]}'")
    return Line(number, seat, words)
