"""Put Python in plain words: an expression by the names in it, and a value without brackets."""

import ast
import re
from collections.abc import Mapping, Sequence, Sized
from contextlib import suppress
from dataclasses import is_dataclass
from types import FrameType
from typing import Any

import numpy as np

from checkedplay.publish.record.calls import compiled
from checkedplay.publish.record.values import python_value

OPERATORS = {
    ast.Eq: "equals",
    ast.NotEq: "differs from",
    ast.Lt: "is below",
    ast.LtE: "is at most",
    ast.Gt: "is above",
    ast.GtE: "is at least",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "is among",
    ast.NotIn: "is not among",
    ast.Add: "+",
    ast.Sub: "−",
    ast.Mult: "×",
    ast.Div: "÷",
    ast.FloorDiv: "÷",
    ast.Mod: "modulo",
    ast.Pow: "to the power",
    ast.And: "and",
    ast.BitAnd: "and",
    ast.Or: "or",
    ast.BitOr: "or",
}
_CALLS = {
    "len": "the number of {}",
    "sum": "the total of {}",
    "mean": "the mean of {}",
    "max": "the largest of {}",
    "min": "the smallest of {}",
    "abs": "the size of {}",
    "round": "{}, rounded,",
    "all": "in every case, {}",
    "all_of": "in every case, {}",
    "any": "in some case, {}",
}
_SILENT = {"bool", "float", "int", "list", "set", "sorted", "tuple", "value", "values", "items"}
_SILENT |= {"np", "math"}
_LONGEST = 60  # letters of a value


def name_letters(condition: ast.expr) -> None:
    """Have a loop's variable that is only a letter or two go by what it runs through."""
    for loop in ast.walk(condition):
        for each in getattr(loop, "generators", ()):
            zipped = isinstance(each.iter, ast.Call) and ast.unparse(each.iter.func) == "zip"
            targets = getattr(each.target, "elts", [each.target])
            sources = each.iter.args if zipped else [each.iter] * len(targets)
            among = {ast.unparse(t): source for t, source in zip(targets, sources, strict=False)}
            for name in ast.walk(getattr(loop, "elt", each.target)):
                if isinstance(name, ast.Name) and len(name.id) <= 2 and name.id in among:
                    vars(name)["among"] = among[name.id]


def words(node: Any, frame: FrameType) -> str:
    """Put an expression in words, with the value of each subscript in place of its name."""

    def said(part: Any) -> str:
        return words(part, frame)

    match node:
        case ast.Name() if among := getattr(node, "among", None):
            return f"one of {said(among)}"
        case ast.Name(name):
            return "" if name in _SILENT else name.replace("_", " ").strip().lower()
        case ast.Constant(value):
            return in_brief(value).replace("_", " ")
        case ast.Attribute(value, name):
            return f"{said(value)} {said(ast.Name(name))}".strip()
        case ast.Subscript(value, ast.UnaryOp(ast.USub(), ast.Constant(1))):
            return f"the last of {said(value)}"
        case ast.Subscript(value, ast.Slice()):
            return f"part of {said(value)}"
        case ast.Subscript(value, index):
            name, key = said(value), _index(index, frame)
            return f"{name[:-1]}, {key})" if name.endswith(")") else f"{name} ({key})"
        case ast.Call(ast.Name("all" | "all_of"), [ast.List(parts) | ast.Tuple(parts)]):
            return " and ".join(map(said, parts))
        case ast.UnaryOp(ast.Not(), ast.Call(ast.Name("any"), [inner])):
            return f"in no case, {said(inner)}"
        case ast.Call(ast.Attribute(value, name), []) if name in _CALLS:
            return _CALLS[name].format(said(value))
        case ast.Call(function, arguments):
            name, given = said(function), ", ".join(_index(each, frame) for each in arguments)
            form = _CALLS.get(name.replace(" ", "_"))
            return (
                form.format(given)
                if form
                else f"{name} ({given})"
                if name and given
                else name or given
            )
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            sides = (f"({said(e)})" if isinstance(e, ast.BinOp) else said(e) for e in (left, right))
            return f" {OPERATORS[type(operator)]} ".join(sides)
        case ast.BoolOp(joint, parts):
            return f" {OPERATORS[type(joint)]} ".join(map(said, parts))
        case ast.Compare(left, relations, others):
            pairs = zip(relations, others, strict=True)
            return said(left) + "".join(f" {OPERATORS[type(r)]} {said(e)}" for r, e in pairs)
        case ast.IfExp(test, body, otherwise):
            return f"{said(body)} if {said(test)}, and otherwise {said(otherwise)}"
        case ast.UnaryOp(sign, inner):
            return {ast.USub: "−", ast.UAdd: ""}.get(type(sign), "not ") + said(inner)
        case ast.GeneratorExp(inner) | ast.ListComp(inner) | ast.SetComp(inner):
            return said(inner)
        case ast.Starred(inner) | ast.FormattedValue(inner) | ast.DictComp(value=inner):
            return _index(inner, frame)
        case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts) | ast.Dict(values=parts):
            return ", ".join(_index(each, frame) for each in parts)
        case ast.JoinedStr(parts):
            return " ".join(map(said, parts))
    return " ".join(re.findall(r"[^\W_]+", ast.unparse(node)))


def side(node: Any, frame: FrameType) -> str:
    """Name one side of a comparison, which may be a comparison itself."""
    return ("whether " if isinstance(node, ast.Compare) else "") + words(node, frame)


def in_brief(value: Any) -> str:
    """Write a value without Python's brackets and quotation marks; or count it, if it is long."""
    text = " ".join(_listed(value).split())
    if len(text) <= _LONGEST and " at 0x" not in text:
        return text
    if isinstance(value, Sized) and not isinstance(value, str):
        return f"{len(value):,} item{'' if len(value) == 1 else 's'}"
    return text[:_LONGEST] + "…" if isinstance(value, str) else f"a {type(value).__name__.lower()}"


def _index(node: Any, frame: FrameType) -> str:
    """Name a key by its value, unless it is a constant that has a better name, as RED has."""
    if isinstance(node, ast.Name):
        with suppress(Exception):  # it belongs to a comprehension that has ended
            value = eval(compiled(node), frame.f_globals, dict(frame.f_locals))
            if isinstance(value, str) or (isinstance(value, int) and not node.id.isupper()):
                return str(value).replace("_", " ") if str(value).islower() else str(value)
    return words(node, frame)


def _listed(value: Any, within: bool = False) -> str:
    value = value.tolist() if isinstance(value, np.ndarray) else python_value(value)
    if str(value).startswith(f"{type(value).__name__}(") and is_dataclass(value):
        value = [getattr(value, name) for name in value.__dataclass_fields__]
    if isinstance(value, Mapping):
        value = [f"{_listed(key)}: {_listed(item, True)}" for key, item in value.items()]
    if isinstance(value, list | tuple | set | frozenset) and str(value)[-1] in ")]}":
        items = [_listed(each, True) for each in value]
        text = ", ".join(items if isinstance(value, Sequence) else sorted(items)) or "none"
        return f"({text})" if within and len(items) > 1 else text
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if type(value) is int and 10_000 <= abs(value) < 10**_LONGEST:
        return f"{value:,}"
    return f"{value:.6g}" if isinstance(value, float) else str(value)
