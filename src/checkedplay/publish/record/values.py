"""Turn what a notebook computes into plain JSON values."""

import math
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from msgspec.structs import replace

from checkedplay.errors import InputError
from checkedplay.experiment.intervals import Estimate, format_number
from checkedplay.publish.record.entries import Reading

Json: TypeAlias = Any
Number: TypeAlias = int | float | Fraction | Decimal | np.number[Any]

DATE_FORMAT = re.compile(r"%-?[a-zA-Z]")

_YEARS = (1000, 2999)
_LARGEST = 10**300  # past this an integer does not fit a float, and Python may refuse to print it


def plain(value: object) -> Json:
    """Return ``value`` as JSON data, with floats cut to twelve significant figures."""
    match value:
        case np.ndarray() | np.generic():
            return plain(value.tolist())
        case int() | Decimal() if not -_LARGEST < value < _LARGEST:
            return f"{Decimal(value):.11e}"
        case None | bool() | str():
            return value
        case int():
            return int(value)
        case float() | Fraction() | Decimal():
            number = float(value)
            return float(f"{number:.12g}") + 0.0 if math.isfinite(number) else str(number)
        case date():
            return value.isoformat()
        case Mapping():
            return {str(key): plain(item) for key, item in value.items()}
        case list() | tuple() | range():
            return [plain(item) for item in value]
        case _ if (simpler := python_value(value)) is not value:
            return plain(simpler)
    raise InputError(f"a value of type {type(value).__name__} cannot be recorded")


def python_value(value: Any) -> Any:
    """Return a scalar of NumPy, xarray or SymPy as Python's own, and anything else as it is."""
    if isinstance(value, np.datetime64):
        return value.astype("datetime64[us]").item()
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        return value.item()
    if not type(value).__module__.startswith("sympy."):
        return value
    if getattr(value, "is_Rational", False):
        return int(value) if value.q == 1 else Fraction(int(value.p), int(value.q))
    if getattr(value, "is_number", False) and value.is_real:
        return float(value)
    return bool(value) if type(value).__name__ in ("BooleanTrue", "BooleanFalse") else value


def describe(value: Number | str | Estimate, spec: str, name: str = "") -> Reading:
    """Return a value with its text, and for an estimate how it was sampled."""
    if not isinstance(value, Estimate):
        if value != value:
            raise InputError("the value is NaN; look for a gap in the data, or a 0 / 0")
        return Reading(name=name, text=as_text(value, spec), value=plain(value))
    return replace(
        describe(value.value, spec, name),
        interval=f"{as_text(value.low, spec)} to {as_text(value.high, spec)}",
        **plain({"low": value.low, "high": value.high, "seed": value.seed, "count": value.count}),
    )


def as_text(value: object, spec: str) -> str:
    """Format a value for a reader. Only text, dates and integers can do without a ``spec``."""
    number = python_value(value)
    if isinstance(number, str) or (isinstance(number, Fraction) and not spec):
        return str(number)
    if isinstance(number, date):
        return _date(number, spec)
    if isinstance(number, bool) or not isinstance(number, int | float | Fraction | Decimal):
        raise InputError(f"expected a number or text, not {value!r}")
    if not spec and not isinstance(number, int):
        raise InputError(f"{value!r} needs a format, such as '.2f' or '.1%'")
    if isinstance(number, Fraction):
        number = float(number)
    elif isinstance(number, int) and abs(number) > _LARGEST:
        number = Decimal(number)
    try:
        return format_number(number, spec or ",")
    except (ValueError, AttributeError):
        raise InputError(
            f"{number} cannot be shown in the format {spec!r}; try one such as '.2f'"
        ) from None


def are_years(name: str, values: Sequence[object]) -> bool:
    """Tell whether whole numbers may be years, which have no comma. A count can do without one."""
    numbers = [each for each in values if isinstance(each, int | float | np.number)]
    earliest, latest = (0, 9999) if re.search(r"(?i)(?<![a-z])year(?![a-z])", name) else _YEARS
    return bool(numbers) and all(earliest <= n <= latest and n == int(n) for n in numbers)


def _date(day: date, spec: str) -> str:
    if spec and not DATE_FORMAT.search(spec):
        raise InputError(f"{day} cannot be shown in the format {spec!r}; try one such as '%d %B'")
    midnight = isinstance(day, datetime) and day.time() == time()
    return format(day, spec or ("%Y-%m-%d" if midnight else ""))
