"""Compare plain values and tables, forgiving float noise and nothing else."""

import json
import math
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from checkedplay.publish.check.report import Change, MarkedTable
from checkedplay.publish.record.entries import Grid

RELATIVE = 1e-9
ABSOLUTE = 1e-12  # a difference of equal things is noise around zero

_NOTHING = "nothing"
_ABSENT = object()
_LONG = 60  # rows, past which a table shows only those that differ


def differences(published: Any, computed: Any, name: str = "") -> Iterator[Change]:
    """Yield each place where the two differ. Integers, text and truth compare exactly."""
    if isinstance(published, dict) and isinstance(computed, dict):
        for key in published | computed:
            old, new = published.get(key, _ABSENT), computed.get(key, _ABSENT)
            yield from differences(old, new, f"{name}, {key}".removeprefix(", "))
    elif isinstance(published, list | tuple) and isinstance(computed, list | tuple):
        for number, pair in enumerate(zip_longest(published, computed, fillvalue=_ABSENT), start=1):
            yield from differences(*pair, f"{name}, item {number}".removeprefix(", "))
    elif isinstance(published, str) and isinstance(computed, str):
        if published != computed:
            yield Change(name, *map(quoted, _around_first_change(published, computed)))
    elif not _same(published, computed):
        yield Change(name, quoted(published), quoted(computed))


def quoted(value: Any) -> str:
    """Quote a value, or the start of a long one."""
    if value is _ABSENT or value is None:
        return _NOTHING
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 100 else text[:100] + "..."


def table_differences(old: Grid, new: Grid) -> tuple[list[Change], tuple[MarkedTable, MarkedTable]]:
    """Name each changed cell by its row and column, and mark it in both tables."""
    columns = _paired(old.header, new.header)
    rows = _paired(*([json.dumps(row[:1]) for row in each.rows] for each in (old, new)))
    changes = []
    marked: tuple[set[Any], set[Any]] = (set(), set())  # of rows and columns; the header is row -1
    for was, now in columns:
        names = _cell(old.header, was), _cell(new.header, now)
        if names[0] != names[1]:
            changes.append(Change("a column", quoted(names[0]), quoted(names[1])))
            marked[0].add((-1, was))
            marked[1].add((-1, now))
    for old_row, new_row in rows:
        before, after = _cell(old.rows, old_row), _cell(new.rows, new_row)
        if _ABSENT in (before, after):
            changes.append(Change("a row", quoted(before), quoted(after)))
        for was, now in columns:
            cells = _cell(before, was), _cell(after, now)
            if not _same(*cells):
                marked[0].add((old_row, was))
                marked[1].add((new_row, now))
            if not _same(*cells) and _ABSENT not in cells:
                name = f"row {quoted(after[0])}, column {quoted(_cell(new.header, now))}"
                changes.append(Change(name, *map(quoted, cells)))
    return changes, (_marked(old, marked[0]), _marked(new, marked[1]))


def _same(first: Any, second: Any) -> bool:
    if type(first) is float and type(second) is float:
        return math.isclose(first, second, rel_tol=RELATIVE, abs_tol=ABSOLUTE)
    return bool(first == second and isinstance(first, bool) == isinstance(second, bool))


def _paired(old: list[str], new: list[str]) -> list[tuple[int | None, int | None]]:
    """Match rows or columns: by place if there are as many as before, and otherwise by name."""
    if len(old) == len(new):
        return [(place, place) for place in range(len(old))]
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [pair for _, a, b, c, d in steps for pair in zip_longest(range(a, b), range(c, d))]


def _cell(items: Any, place: int | None) -> Any:
    return _ABSENT if items is _ABSENT or place is None or place >= len(items) else items[place]


def _marked(table: Grid, changed: set[tuple[int, int]]) -> MarkedTable:
    def cells(row: int, values: list[Any]) -> list[tuple[str, bool]]:
        return [("" if v is None else str(v), (row, n) in changed) for n, v in enumerate(values)]

    differing = {row for row, _ in changed}
    kept = [n for n in range(len(table.rows)) if len(table.rows) <= _LONG or n in differing]
    rows = [cells(number, table.rows[number]) for number in kept]
    return MarkedTable(cells(-1, table.header), rows, len(table.rows) - len(kept))


def _around_first_change(first: str, second: str) -> tuple[str, str]:
    pairs = enumerate(zip(first, second, strict=False))
    change = next((i for i, (a, b) in pairs if a != b), min(len(first), len(second)))
    if change < 60:
        return first, second
    return "..." + first[change - 30 :], "..." + second[change - 30 :]
