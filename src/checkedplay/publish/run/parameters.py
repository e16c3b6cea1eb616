"""Check a what-if's parameters against the notebook's own, before anything runs."""

import ast
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from checkedplay.counts import read_integer
from checkedplay.errors import InputError
from checkedplay.publish.book import cells

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_TRUTH = {"true": True, "false": False}


@lru_cache(maxsize=256)
def defaults(source: str) -> dict[str, Any]:
    """Return the literal values that a notebook's ``parameters`` cell gives names to."""
    return {name: ast.literal_eval(value) for name, value, _ in _assignments(source)}


def with_values(source: str, values: Mapping[str, Any]) -> str:
    """Return the source with other defaults, each on the lines where the old one was."""
    lines = [line.encode() for line in source.split("\n")]
    for name, value, above in reversed(list(_assignments(source))):
        if name in values:
            first, last = above + value.lineno - 1, above + (value.end_lineno or 0) - 1
            start, end = lines[first][: value.col_offset], lines[last][value.end_col_offset :]
            padding = [b""] * (last - first)
            lines[first : last + 1] = [start + repr(values[name]).encode() + end, *padding]
    return b"\n".join(lines).decode()


def _assignments(source: str) -> Iterator[tuple[str, ast.expr, int]]:
    """Yield each parameter's name and value, and how many lines stand above its cell."""
    for cell, line in cells.placed_code(source):
        if "parameters" not in cells.tags(cell):
            continue
        written = source.split("\n")[line - 1 : line + cell.source.count("\n")]
        try:
            statements = ast.parse("\n".join(written)).body
        except SyntaxError:  # executing the cell reports it
            continue
        for statement in statements:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    if value and _is_literal(value):
                        yield name, value, line - 1


def convert(given: Sequence[tuple[str, str]], known: dict[str, Any], name: str) -> dict[str, Any]:
    """Read each value from the command line as the type of its default."""
    valid = ", ".join(f"{key} = {value!r}" for key, value in known.items()) or "none"
    values = {}
    for key, text in given:
        if key not in known:
            raise InputError(f"{name} has no parameter {key!r}. Its parameters are: {valid}")
        try:
            values[key] = _value(known[key], text)
        except (ValueError, TypeError, SyntaxError, RecursionError, OverflowError):
            kind = _KINDS.get(type(known[key]), f"a value like {known[key]!r}")
            raise InputError(
                f"{name}: {key} must be {kind}, not {text!r}. Its parameters are: {valid}"
            ) from None
    return values


def _is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def _value(default: Any, text: str) -> Any:
    if type(default) is int:
        return read_integer(text, "it")
    return text if isinstance(default, str) else _like(default, _read(text))


def _read(text: str) -> Any:
    text = text.strip()
    if text.lower() in _TRUTH:
        return _TRUTH[text.lower()]
    if text.endswith("%"):
        return float(text[:-1]) / 100
    try:
        return ast.literal_eval(text)
    except ValueError:  # words without quotes
        return [word.strip() for word in text.split(",")] if "," in text else text


def _like(default: Any, value: Any) -> Any:
    if isinstance(default, list | tuple):
        items = value if isinstance(value, list | tuple) else [value]
        uniform = len({type(item) for item in default}) == 1
        return [_like(default[0], item) if uniform else item for item in items]
    if type(default) is float and type(value) in (int, float):
        if math.isfinite(value):
            return float(value)
    elif default is None or type(value) is type(default):
        return value
    raise ValueError(value)
