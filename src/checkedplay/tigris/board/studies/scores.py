"""Read the results of real games: from a sheet, as spreadsheets save it, or from a record.

The header is the first row that names all four colours, whatever stands above it, and the
separator is whichever of comma, semicolon, tab and bar makes it do so.
"""

import csv
import io
import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from checkedplay.errors import InputError, at
from checkedplay.files import read_text
from checkedplay.tigris.board.rules.layout import TILE_NAMES
from checkedplay.tigris.board.rules.records import is_record, read_record
from checkedplay.tigris.board.rules.replays import replay
from checkedplay.tigris.board.studies.colours import MAX_SPHERE
from checkedplay.tigris.scoring import COLOURS, SPHERES, Portfolio

MAX_BYTES = 5_000_000
MAX_LINES = 1_048_576  # these two are the size of a sheet in Excel
MAX_COLUMNS = 16_384
HEADER_WITHIN = 100
SEPARATORS = ",;\t|"

_HEADINGS = {
    heading: colour
    for colour, (name, tile) in enumerate(zip(COLOURS, TILE_NAMES, strict=True))
    for heading in (name, tile, f"{tile}s")
}
_OTHERS = (
    ("game", "game id", "game no", "game number", "game #", "match"),
    ("player", "name", "player name"),
    ("treasures", "treasure"),
)
_WHOLE_NUMBER = re.compile(r"\+?0*([0-9]{1,9})(?:[.,]0{1,2}|\.0*)?")  # 7, 7.0 and 7,00; not 7,000
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*")
_PADDING = " \t\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}'"

Row = tuple[int, list[str]]
Rows = Iterator[Row]


class Entry(NamedTuple):
    """One player's result in one game. A cell is None if the sheet has no column for it."""

    place: str
    points: Portfolio
    game: str | None
    player: str | None
    treasures: str | None


def read_entries(path: str | os.PathLike[str]) -> list[Entry]:
    """Read a sheet or a record, with who played where it says so."""
    text = read_text(path, limit=MAX_BYTES)
    with at(path):
        if not is_record(text):
            return parse_sheet(text)
    record = read_record(path)
    with at(path):
        outcome = replay(record)
        if outcome.mismatches:
            raise InputError(str(outcome.mismatches[0]))
        if not outcome.game.over:
            raise InputError(f"the game has not ended after the record's {outcome.steps} steps")
    end = outcome.game.position
    results = zip(end.points, record.names, end.treasures_taken, strict=True)
    return [Entry(name, points, str(path), name, str(taken)) for points, name, taken in results]


def parse_sheet(text: str) -> list[Entry]:
    """Read an entry from each row, skipping rows with no scores and repeats of the header."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"the table has more than the limit of {MAX_LINES:,} lines")
    header, rows = _find_header(text)
    if len(header) > MAX_COLUMNS:
        raise InputError(f"the header has {len(header):,} columns; the limit is {MAX_COLUMNS:,}")
    columns = _columns(header)
    headings = [cell.casefold() for cell in header]
    others = [next((headings.index(n) for n in names if n in headings), None) for names in _OTHERS]
    entries, scored = [], []
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"row {number} has more cells than the header, so its columns may have slipped; "
                "quote any cell that contains the separator"
            )
        scores = [cells[column] if column < len(cells) else "" for column in columns]
        if any(scores) and _named(scores) != list(range(SPHERES)):
            places = zip(scores, columns, strict=True)
            points = tuple(
                whole_points(cell, f"row {number}, column {header[c]}") for cell, c in places
            )
            who = (None if c is None else "".join(cells[c : c + 1]) for c in others)
            entries.append(Entry(f"row {number}", points, *who))
            scored.append((number, cells))
    _refuse_slipped(scored, header, columns)
    if not entries:
        raise InputError("there are no scores below the header")
    return entries


def _refuse_slipped(rows: list[Row], header: list[str], columns: list[int]) -> None:
    """Refuse a short row that may lack an early cell, and not just its last ones.

    It may, if its last value is of a kind (number or text) that other rows have where a missing
    cell would move it. With no longer row to go by, it may if it also reads well one place along.
    """
    short = [(number, cells) for number, cells in rows if len(cells) < len(header)]
    if not short:
        return
    kinds = {(_is_number(cell), c) for _, cells in rows for c, cell in enumerate(cells) if cell}
    holding = {kind: sorted(c for k, c in kinds if k == kind) for kind in (False, True)}
    longest, named = max(len(cells) for _, cells in rows), _last_filled(header)
    for number, cells in short:
        last = _last_filled(cells)
        alike = holding[_is_number(cells[last])]
        slipped = bisect_right(alike, last + len(header) - len(cells)) > bisect_right(alike, last)
        if longest <= named and min(columns) > 0:
            slipped |= all(_WHOLE_NUMBER.fullmatch(cells[column - 1]) for column in columns)
        if slipped:
            raise InputError(
                f"row {number} has {len(cells)} cells and the header has {len(header)}, so its "
                "columns may have slipped; put in a separator for each empty cell"
            )


def _last_filled(cells: list[str]) -> int:
    return max(column for column, cell in enumerate(cells) if cell)


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _rows(text: str, separator: str) -> Rows:
    """Yield each row with its number as a spreadsheet shows it."""
    lines = io.StringIO(text, newline=None).readlines()
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):  # It has swallowed the last, blank line.
                raise csv.Error("a quotation mark is never closed")
            number += 1
            yield number, [cell.strip(_PADDING) for cell in cells]
    except csv.Error as error:
        raise InputError(f"row {number + 1} cannot be read: {error}") from None


def _named(cells: list[str]) -> list[int | None]:
    """Give the colour that each cell names, if any."""
    return [_HEADINGS.get(cell.casefold()) for cell in cells]


def _find_header(text: str) -> tuple[list[str], Rows]:
    """Return the header, and the rows after it."""
    nearest, missing = 0, list(COLOURS)
    for separator in SEPARATORS:
        rows = _rows(text, separator)
        try:
            for number, cells in islice(rows, HEADER_WITHIN):
                named = _named(cells)
                absent = [name for colour, name in enumerate(COLOURS) if colour not in named]
                if not absent:
                    return cells, rows
                if len(absent) < len(missing):
                    nearest, missing = number, absent
        except InputError:
            continue  # With the wrong separator, quotation marks can fall anywhere.
    if nearest:
        raise InputError(f"the header in row {nearest} has no column for {' or '.join(missing)}")
    raise InputError(
        f"none of the first {HEADER_WITHIN} rows is a header with the columns red, blue, green and "
        "black (or temples, farms, markets and settlements)"
    )


def _columns(header: list[str]) -> list[int]:
    """Find the column of each colour."""
    named = _named(header)
    for colour, name in enumerate(COLOURS):
        if named.count(colour) > 1:
            raise InputError(f"the header has more than one column for {name}")
    return [named.index(colour) for colour in range(SPHERES)]


def whole_points(cell: str, place: str) -> int:
    """Read a number of points from a cell."""
    match = _WHOLE_NUMBER.fullmatch(cell)
    if match and int(match[1]) <= MAX_SPHERE:
        return int(match[1])
    shown = cell if len(cell) <= 30 else f"{cell[:27]}..."
    found = repr(shown) if cell else "an empty cell"
    raise InputError(
        f"{place}: expected a whole number of points from 0 to {MAX_SPHERE:,}, but found {found}"
    )
