"""A table with one observation to a row: what a figure is drawn from, and what a page prints."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from checkedplay.errors import InputError, at
from checkedplay.experiment.intervals import Estimate
from checkedplay.publish.record.entries import Grid
from checkedplay.publish.record.values import (
    DATE_FORMAT,
    are_years,
    as_text,
    describe,
    plain,
    python_value,
)

Formats: TypeAlias = str | Mapping[str, str] | Sequence[str]

MOST_ROWS = 100_000

_SAMPLED = {"low": "95% low", "high": "95% high", "count": "sample size", "seed": "seed"}
_MOST_DECIMALS = 6


class Table:
    """Named columns, each with its unit in its name. A cell is text, a number or an estimate.

    >>> wins = Table.of({"two": {"red": 3, "blue": 5}}, "Players", "Colour", "Wins (games)")
    >>> wins.rows
    [('two', 'red', 3), ('two', 'blue', 5)]
    >>> wins["Colour"], wins.nested()
    (['red', 'blue'], {'two': {'red': 3, 'blue': 5}})
    """

    def __init__(self, header: Iterable[object], rows: Iterable[Iterable[Any]]) -> None:
        self.header = [as_text(name, "d" if are_years("", [name]) else "") for name in header]
        self.rows = [tuple(row) for row in rows]
        for number, row in enumerate(self.rows, start=1):
            if len(row) != len(self.header):
                raise InputError(
                    f"every row of the table must have {len(self.header)} cells, "
                    f"and row {number} has {len(row)}"
                )

    @classmethod
    def of(cls, nested: Mapping[Any, Any], *header: str) -> "Table":
        """Make a row of each path of keys through mappings within mappings, and its value."""
        return cls(header, _paths(nested))

    def nested(self) -> dict[Any, Any]:
        """Undo ``of``: look the last column up by each of the others in turn."""
        whole: dict[Any, Any] = {}
        for *path, last, value in self.rows:
            level = whole
            for key in path:
                level = level.setdefault(key, {})
            if last in level:
                raise InputError(f"two rows of the table begin {(*path, last)}")
            level[last] = value
        return whole

    def columns(self) -> list[list[Any]]:
        """Return the cells of each column."""
        return [[row[place] for row in self.rows] for place in range(len(self.header))]

    def __getitem__(self, name: str) -> list[Any]:
        if name not in self.header:
            raise InputError(f"the table has no column {name!r}, only {self.header}")
        return self.columns()[self.header.index(name)]


def as_table(data: Any) -> Table:
    """Take a table of ours, pandas, polars or xarray. Keep an index that is no row number."""
    if isinstance(data, Table):
        return data
    if hasattr(data, "set_table_styles"):
        raise InputError("a Styler's styles cannot be recorded: give its DataFrame, with formats=")
    if type(data).__module__.startswith("polars."):
        frame = data.lazy().collect() if hasattr(data, "lazy") else data.to_frame()
        return Table(frame.columns, frame.iter_rows())
    if hasattr(data, "to_dataframe"):  # xarray's
        data = data.to_dataframe() if hasattr(data, "data_vars") else data.to_series()
    if hasattr(data, "to_frame") and not hasattr(data, "itertuples"):
        data = data.to_frame(name="" if data.name is None else data.name)
    if not hasattr(data, "itertuples"):
        raise InputError(f"expected a Table or a DataFrame, not a {type(data).__name__}")
    labelled = any(data.index.names) or list(data.index) != list(range(len(data)))
    labels = [name or "" for name in data.index.names] if labelled else []
    frame = data.reset_index(allow_duplicates=True) if labelled else data
    cells = frame.astype(object).where(frame.notna(), None)
    header = map(_heading, [*labels, *data.columns])
    return Table(header, cells.itertuples(index=False, name=None))


def as_data(table: Table) -> Grid:
    """Return the numbers in full, with four more columns beside any that holds estimates."""
    if len(table.rows) > MOST_ROWS:
        raise InputError(f"a figure's data may have {MOST_ROWS:,} rows, not {len(table.rows):,}")
    header, columns = [], []
    for name, cells in zip(table.header, table.columns(), strict=True):
        header.append(name)
        values = (_simple(cell.value if isinstance(cell, Estimate) else cell) for cell in cells)
        columns.append([as_text(v, "") if isinstance(v, date) else v for v in values])
        if any(isinstance(cell, Estimate) for cell in cells):
            for part, title in _SAMPLED.items():
                header.append(f"{name}: {title}")
                columns.append([vars(c)[part] if isinstance(c, Estimate) else None for c in cells])
    return Grid(header, plain(list(zip(*columns, strict=True))))


def as_printed(table: Table, formats: Formats) -> list[list[str]]:
    """Return the rows as text. One format alone is for every column of floats, or of dates."""
    columns = [list(map(_simple, cells)) for cells in table.columns()]
    if isinstance(formats, str):
        suits = _dates if DATE_FORMAT.search(formats) else _floats
        specs = [formats if suits(cells) else "" for cells in columns]
    elif isinstance(formats, Mapping):
        given = {_heading(name): spec for name, spec in formats.items()}
        if unknown := given.keys() - set(table.header):
            raise InputError(f"there is a format for {min(unknown)!r}, but no such column")
        specs = [given.get(name, "") for name in table.header]
    elif not isinstance(formats, Iterable):
        raise InputError(f"formats must be text such as '.2f', or several, not {formats!r}")
    elif len(specs := list(formats)) != len(columns):
        raise InputError(f"there are {len(specs)} formats for {len(columns)} columns")
    printed = map(_printed, table.header, columns, specs)
    return [list(row) for row in zip(*printed, strict=True)]


def _printed(name: str, cells: list[Any], spec: str) -> list[str]:
    spec = spec or ("d" if are_years(name, cells) else _fitting(_floats(cells)))
    if str(spec).endswith("d"):  # pandas makes floats of whole numbers that have a gap among them
        cells = [int(c) if isinstance(c, float) and c.is_integer() else c for c in cells]
    with at(f"the column {name!r}"):
        return [_text(cell, spec) for cell in cells]


def _text(cell: Any, spec: str) -> str:
    if isinstance(cell, Estimate):
        return str(describe(cell, spec))
    return "" if cell is None else as_text(cell, spec)


def _dates(cells: list[Any]) -> list[date]:
    return [cell for cell in cells if isinstance(cell, date)]


def _floats(cells: list[Any]) -> list[float]:
    values = (cell.value if isinstance(cell, Estimate) else cell for cell in cells)
    return [float(value) for value in values if isinstance(value, float | Decimal)]


def _fitting(floats: list[float]) -> str:
    """Choose the fewest decimals that show every float to three figures, or exactly."""
    sizes = [abs(each) for each in floats if each and math.isfinite(each)]
    for places in range(_MOST_DECIMALS + 1):
        if all(x >= 10 ** (2 - places) or math.isclose(x, round(x, places)) for x in sizes):
            return f",.{places}f" if floats else ""
    return ".3g"


def _simple(cell: Any) -> Any:
    """Reduce a cell to None for a gap, text, a number, a date or an estimate."""
    match cell := python_value(cell):
        case float() if math.isnan(cell):
            return None
        case bool():
            return str(cell)
        case None | int() | float() | Fraction() | Decimal() | Estimate() | date():
            return cell
        case Iterable() if not isinstance(cell, str):
            raise InputError(f"a table's cell must be a number or text, not {cell!r}")
    return str(cell)


def _heading(name: object) -> str:
    if isinstance(name, tuple):  # of a DataFrame with several levels of columns
        return " ".join(filter(None, map(_heading, name)))
    return str(name)


def _paths(nested: Any) -> Iterator[tuple[Any, ...]]:
    if not isinstance(nested, Mapping):
        yield (nested,)
        return
    for key, inner in nested.items():
        yield from ((key, *rest) for rest in _paths(inner))
