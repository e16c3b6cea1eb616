"""Turn the value of a stored step into JSON data and back, with no loss and no pickle.

Text, whole numbers, finite floats and lists stand for themselves. Anything else is an object with
one key, which names its kind.
"""

import base64
import dataclasses
import json
import math
import sys
import zlib
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import reduce
from importlib import import_module
from typing import Any

import numpy as np

from checkedplay.errors import InputError
from checkedplay.publish.record.tables import Table
from checkedplay.publish.record.values import Json

RELATIVE = 1e-9  # as for any published float
ABSOLUTE = 1e-12

_SHORT = 64  # numbers in an array that is written out; a longer one is compressed
_SEQUENCES: dict[str, Any] = {each.__name__: each for each in (tuple, set, frozenset)}
_MAPPINGS: dict[str, Any] = {each.__name__: each for each in (dict, Counter, OrderedDict)}
_FACTORIES: dict[Any, Any] = {e.__name__: e for e in (int, float, list, set, dict, Counter)}
_AS_TEXT: dict[type, tuple[Callable[[Any], str], Callable[[str], Any]]] = {
    int: (hex, lambda text: int(text, 16)),
    float: (repr, float),
    complex: (repr, complex),
    bytes: (lambda data: base64.b64encode(data).decode(), base64.b64decode),
    Decimal: (str, Decimal),
    **{each: (each.isoformat, each.fromisoformat) for each in (date, datetime, time)},
}


class UnstorableError(InputError):
    """A value is of no kind that the store knows."""


def encode(value: Any, other: Callable[[Any], Json] | None = None) -> Json:
    """Return a value as data. ``other`` encodes its parts, where more kinds are to be allowed."""
    each, kind = other or encode, type(value)
    if value is None or kind in (bool, str) or (kind is int and abs(value) < 2**63):
        return value
    if kind is float and math.isfinite(value):
        return value
    if kind in _AS_TEXT:
        return {kind.__name__: _AS_TEXT[kind][0](value)}
    if kind is list:
        return [each(item) for item in value]
    if kind in _SEQUENCES.values():
        items = [each(item) for item in value]
        return {kind.__name__: items if kind is tuple else sorted(items, key=json.dumps)}
    if kind in _MAPPINGS.values():
        return {kind.__name__: [[each(key), each(item)] for key, item in value.items()]}
    if kind is defaultdict and value.default_factory in _FACTORIES.values():
        return {"defaultdict": [value.default_factory.__name__, each(dict(value))]}
    if kind is np.ndarray:
        return {"array": _array(value, each)}
    if isinstance(value, np.generic) and not value.dtype.hasobject:
        return {"scalar": _array(np.asarray(value), each)}
    if parts := _parts(value):
        return {parts[0]: [each(part) for part in parts[1:]]}
    raise UnstorableError(
        f"a value of type {kind.__name__} cannot be stored; return numbers, text, containers, "
        "named tuples, dataclasses, arrays, DataFrames or estimates"
    )


def decode(data: Json) -> Any:
    """Undo ``encode``."""
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    ((kind, content),) = data.items()
    if isinstance(content, str):
        return next(read for each, (_, read) in _AS_TEXT.items() if each.__name__ == kind)(content)
    if kind in ("array", "scalar"):
        return _from_array(*content)[() if kind == "scalar" else ...]
    if kind == "defaultdict":
        return defaultdict(_FACTORIES[content[0]], decode(content[1]))
    parts = decode(content)
    if kind in _MAPPINGS:
        return _MAPPINGS[kind](dict(parts))
    return _SEQUENCES[kind](parts) if kind in _SEQUENCES else _MAKERS[kind](*parts)


def same(first: Json, second: Json) -> bool:
    """Compare two encoded values, forgiving the noise of floats and nothing else."""
    if type(first) is not type(second):
        return False
    if isinstance(first, float):
        return math.isclose(first, second, rel_tol=RELATIVE, abs_tol=ABSOLUTE)
    if isinstance(first, list):
        return len(first) == len(second) and all(map(same, first, second))
    if not isinstance(first, dict) or first.keys() != second.keys():
        return bool(first == second)
    if (
        "array" not in first
        or first["array"][:2] != second["array"][:2]
        or "O" in first["array"][0]
    ):
        return all(map(same, first.values(), second.values()))
    old, new = decode(first), decode(second)
    if old.dtype.kind in "fc":
        return np.allclose(old, new, RELATIVE, ABSOLUTE, equal_nan=True)
    return bool(old.tobytes() == new.tobytes())


def _array(array: Any, each: Callable[[Any], Json]) -> Json:
    if array.dtype.names or array.dtype.kind not in "biufcmMOSU":
        raise InputError(f"an array of {array.dtype} cannot be stored; use a DataFrame or a dict")
    dtype = array.dtype.newbyteorder("<")
    if dtype.kind == "O" or (array.size <= _SHORT and dtype.kind in "biufU" and dtype != "g"):
        return [dtype.str, list(array.shape), [each(item) for item in array.ravel().tolist()]]
    packed = zlib.compress(array.astype(dtype).tobytes())
    return [dtype.str, list(array.shape), base64.b64encode(packed).decode()]


def _from_array(dtype: str, shape: list[int], content: Json) -> Any:
    if isinstance(content, str):
        return (
            np.frombuffer(zlib.decompress(base64.b64decode(content)), dtype).reshape(shape).copy()
        )
    return np.fromiter(map(decode, content), dtype, len(content)).reshape(shape)


def _parts(value: Any) -> tuple[Any, ...] | None:
    """Name a value's kind, and list what its maker takes."""
    kind = type(value)
    name, library = f"{kind.__module__}:{kind.__qualname__}", kind.__module__.partition(".")[0]
    if kind is Fraction:
        return "Fraction", value.numerator, value.denominator
    if kind is range:
        return "range", value.start, value.stop, value.step
    if kind is timedelta:
        return "timedelta", value.days, value.seconds, value.microseconds
    if kind is Table:
        return "Table", value.header, value.rows
    if library == "pandas":
        return _pandas_parts(value)
    if library == "polars" and kind.__name__ == "DataFrame":
        return "polars", value.to_dict(as_series=False), [str(each) for each in value.dtypes]
    if "<locals>" in name:
        return None
    if isinstance(value, Enum):
        return "enum", name, value.value
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return "namedtuple", name, *value
    if dataclasses.is_dataclass(kind):
        return "dataclass", name, {f.name: getattr(value, f.name) for f in dataclasses.fields(kind)}
    return None


def _pandas_parts(value: Any) -> tuple[Any, ...] | None:
    pd = sys.modules["pandas"]
    if value is pd.NA or value is pd.NaT:
        return "pandas.gap", value is pd.NA
    if isinstance(value, pd.Timestamp):
        return "pandas.Timestamp", value.isoformat(), value.tz and str(value.tz)
    if isinstance(value, pd.Interval):
        return "pandas.Interval", value.left, value.right, value.closed
    if isinstance(value, pd.DataFrame):
        return "DataFrame", value.index, value.columns, [_cells(each) for _, each in value.items()]
    if isinstance(value, pd.Series):
        return "Series", value.index, value.name, _cells(value)
    if isinstance(value, pd.RangeIndex):
        return "pandas.RangeIndex", range(value.start, value.stop, value.step), value.name
    if isinstance(value, pd.Index):
        levels = [_cells(value.get_level_values(level)) for level in range(value.nlevels)]
        return "pandas.Index", levels, list(value.names)
    if isinstance(value, pd.Categorical):
        return "pandas.Categorical", np.asarray(value.codes), value.categories, value.ordered
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return "pandas.array", list(value), str(value.dtype)
    return None


def _cells(column: Any) -> Any:
    return np.asarray(column) if isinstance(column.dtype, np.dtype) else column.array


def _pandas() -> Any:
    return import_module("pandas")


def _frame(index: Any, columns: Any, cells: list[Any]) -> Any:
    series = {n: _pandas().Series(each, dtype=each.dtype) for n, each in enumerate(cells)}
    frame = _pandas().DataFrame(series, index=range(len(index)))
    return frame.set_axis(index).set_axis(columns, axis=1)


def _index(levels: list[Any], names: list[Any]) -> Any:
    if len(levels) > 1:
        return _pandas().MultiIndex.from_arrays(levels, names=names)
    return _pandas().Index(levels[0], dtype=levels[0].dtype, name=names[0], tupleize_cols=False)


def _polars(columns: dict[str, list[Any]], dtypes: list[str]) -> Any:
    pl = import_module("polars")
    simple = {name: getattr(pl, d) for name, d in zip(columns, dtypes, strict=True) if d.isalnum()}
    return pl.DataFrame(columns, schema_overrides=simple)


def _class(name: str, is_right: Callable[[Any], bool]) -> Any:
    """Find a class in a module that is loaded, or whose package is. Nothing else is imported."""
    module, _, inner = name.partition(":")
    found: Any = None
    if module.partition(".")[0] in sys.modules:
        found = reduce(getattr, inner.split("."), import_module(module))
    if not (isinstance(found, type) and is_right(found)):
        raise InputError(f"the class {name} is not imported, or is not what it was")
    return found


def _dataclass(name: str, fields: dict[str, Any]) -> Any:
    made = object.__new__(_class(name, dataclasses.is_dataclass))
    for field, value in fields.items():
        object.__setattr__(made, field, value)
    return made


_MAKERS: dict[str, Callable[..., Any]] = {
    "Fraction": Fraction,
    "range": range,
    "timedelta": timedelta,
    "Table": Table,
    "enum": lambda name, value: _class(name, lambda kind: issubclass(kind, Enum))(value),
    "namedtuple": lambda name, *items: _class(name, lambda c: issubclass(c, tuple))._make(items),
    "dataclass": _dataclass,
    "polars": _polars,
    "DataFrame": _frame,
    "Series": lambda index, name, cells: _pandas().Series(cells, index, cells.dtype, name),
    "pandas.gap": lambda is_na: _pandas().NA if is_na else _pandas().NaT,
    "pandas.Timestamp": lambda text, zone: _pandas().Timestamp(text, tz=zone),
    "pandas.Interval": lambda *ends: _pandas().Interval(*ends),
    "pandas.RangeIndex": lambda numbers, name: _pandas().Index(numbers, name=name),
    "pandas.Index": _index,
    "pandas.Categorical": lambda *parts: _pandas().Categorical.from_codes(*parts),
    "pandas.array": lambda items, dtype: _pandas().array(items, dtype),
}
