"""See what a conclusion's condition compares as it is evaluated, so that its card can say so.

As pytest does for an assertion, we rewrite each call of ``conclude`` so that the operands of its
comparisons pass through us. The comparisons of ``checkedplay.experiment`` report themselves.
"""

import ast
import numbers
import re
import sys
from collections.abc import Iterable, Sequence, Sized
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, ClassVar, NamedTuple

import numpy as np
from msgspec.structs import replace

from checkedplay.errors import InputError
from checkedplay.experiment import comparisons
from checkedplay.experiment.intervals import Estimate
from checkedplay.publish.record.calls import Call, compiled
from checkedplay.publish.record.entries import Comparison, Evidence, Reading, Result
from checkedplay.publish.record.provenance import Tracker
from checkedplay.publish.record.values import describe, plain

MOST_SHOWN = 4

_NAME = "__checkedplay__"  # of the witness, among the notebook's variables
_JOINS = ("all", "any", "all_of", "bool")
_RELATIONS = {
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
}
_OPERATORS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷", ast.Pow: "to the power"}
_VERBS = {"len": "the number of", "sum": "the total of", "max": "the largest of"}
_VERBS |= {"min": "the smallest of", "abs": "the size of"}
_SILENT = ("float", "int", "list", "set", "sorted", "tuple", "value", "values", "np")


class _Operand(NamedTuple):
    name: str  # nothing, for a constant
    value: Any
    exact: bool


class _Seen(NamedTuple):
    operands: list[_Operand]
    relations: list[str]
    outcome: bool | None


@dataclass
class _Condition:
    count: int = 0
    by_outcome: dict[bool | None, list[_Seen]] = field(default_factory=dict)
    answer: object = None


class Witness(ast.NodeTransformer):
    """Watches the conditions of the conclusions that an IPython shell runs."""

    active: ClassVar["Witness | None"] = None

    def __init__(self, shell: Any) -> None:
        self._nodes: list[ast.expr] = []
        self._operands: list[Any] = []
        self._open: _Condition | None = None
        self._finished: dict[str, _Condition] = {}
        shell.user_ns[_NAME] = self
        shell.ast_transformers.append(self)
        comparisons.observers[:] = [self._estimates_compared]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Have the condition and the control of a conclusion pass through us."""
        self.generic_visit(node)
        if getattr(node.func, "attr", "") == "conclude":
            if len(node.args) == 2 and not isinstance(node.args[1], ast.Starred):
                node.args[1] = self._watched("holds", node.args[1])
            for keyword in node.keywords:
                if keyword.arg == "holds":
                    keyword.value = self._watched("holds", keyword.value)
                elif keyword.arg == "control" and isinstance(keyword.value, ast.Tuple):
                    keyword.value.elts[-1] = self._watched("control", keyword.value.elts[-1])
        return node

    def evidence(self, results: Iterable[Result]) -> dict[str, Evidence]:
        """Give up what the latest conclusion compared, leading with whatever decided it."""
        finished, self._finished = self._finished, {}
        known = {repr(each.value): each for each in results}
        firsts = (each[0] for c in finished.values() for each in c.by_outcome.values())
        texts = [_reading(side.value, known).text for each in firsts for side in each.operands]
        alike = all(each.count == 1 for each in finished.values())  # a control is then its twin
        style = next((text for text in texts if alike and ("$" in text or "%" in text)), "")
        evidence = {}
        for part, condition in finished.items():
            order = sorted(condition.by_outcome, key=lambda each: each != condition.answer)
            seen = [each for outcome in order for each in condition.by_outcome[outcome]]
            shown = [_comparison(each, known, style) for each in seen[:MOST_SHOWN]]
            evidence[part] = Evidence(shown, condition.count)
        return evidence

    # The rewritten code calls these four.

    def begin(self) -> None:
        """Start on a condition."""
        self._open, self._operands = _Condition(), []

    def end(self, part: str, index: int, _: None, answer: Any) -> Any:
        """Finish a condition. If it compared nothing, it is described as a whole."""
        if self._open:
            if not self._open.count:
                name = _words(self._nodes[index], sys._getframe(1))
                self._add(_Seen([_Operand(name, None, False)], [], _truth(answer)))
            self._open.answer, self._finished[part] = _truth(answer), self._open
        self._open = None
        return answer

    def operand(self, value: Any) -> Any:
        """Note one side of a comparison."""
        self._operands.append(value)
        return value

    def compared(self, index: int, answer: Any) -> Any:
        """Note a comparison by an operator."""
        node: Any = self._nodes[index]
        sides, self._operands = self._operands, []
        relations = [_RELATIONS[type(each)] for each in node.ops]
        self._note([node.left, *node.comparators], sides, relations, answer, sys._getframe(1))
        return answer

    def _estimates_compared(self, relation: str, sides: list[Any], answer: bool | None) -> None:
        frame, function = sys._getframe(), ""
        while frame.f_back and frame.f_globals["__name__"] in (__name__, comparisons.__name__):
            frame, function = frame.f_back, frame.f_code.co_name
        call = Call(frame).node if self._open else None
        written = [*call.args[: 1 if function == "negligible" else None]] if call else []
        relations = ["is between", "and"] if relation == "between" else ["is above"]
        if function == "below":
            sides, relations = sides[::-1], ["is below"]
        self._note(written, sides, relations, answer, frame)

    def _note(
        self,
        written: list[Any],
        sides: list[Any],
        relations: list[str],
        answer: Any,
        frame: FrameType,
    ) -> None:
        if self._open and len(self._open.by_outcome.get(_truth(answer), ())) >= MOST_SHOWN:
            self._open.count += 1
        elif self._open:
            operands = [
                _Operand(
                    _words(node, frame), value, bool(tracker and tracker.is_exact(node, frame))
                )
                if node and any(isinstance(each, ast.Name) for each in ast.walk(node))
                else _Operand("", value, True)
                for tracker in [Tracker.active]
                for node, value in zip([*written, None, None, None], sides, strict=False)
            ]
            self._add(_Seen(operands, relations, _truth(answer)))

    def _add(self, seen: _Seen) -> None:
        assert self._open
        self._open.count += 1
        self._open.by_outcome.setdefault(seen.outcome, []).append(seen)

    def _watched(self, part: str, node: ast.expr) -> ast.expr:
        index = self._kept(node)
        return _calling("end", node, part, index, _calling("begin", node), self._opened(node))

    def _opened(self, node: Any) -> Any:
        """Rewrite the comparisons that a condition joins, but none within their operands."""
        match node:
            case ast.Compare():
                index = self._kept(node)
                node.left = _calling("operand", node.left, node.left)
                node.comparators = [_calling("operand", each, each) for each in node.comparators]
                return _calling("compared", node, index, node)
            case ast.BoolOp():
                node.values = [self._opened(each) for each in node.values]
            case ast.List() | ast.Tuple():
                node.elts = [self._opened(each) for each in node.elts]
            case ast.GeneratorExp() | ast.ListComp():
                node.elt = self._opened(node.elt)
            case ast.Starred():
                node.value = self._opened(node.value)
            case ast.Call(ast.Name(name), [inner]) if name in _JOINS:
                node.args = [self._opened(inner)]
        return node

    def _kept(self, node: ast.expr) -> int:
        self._nodes.append(deepcopy(node))
        return len(self._nodes) - 1


def _calling(method: str, place: ast.expr, *arguments: Any) -> ast.expr:
    given = [each if isinstance(each, ast.AST) else ast.Constant(each) for each in arguments]
    call = ast.Call(ast.Attribute(ast.Name(_NAME, ast.Load()), method, ast.Load()), given, [])  # type: ignore[arg-type]
    return ast.fix_missing_locations(ast.copy_location(call, place))


def _truth(answer: Any) -> bool | None:
    return None if answer is None else bool(np.all(answer))


def _words(node: Any, frame: FrameType) -> str:
    """Put an expression in words, with the value of each subscript in place of its name."""
    match node:
        case ast.Name(name):
            return "" if name in _SILENT else name.replace("_", " ").strip().lower()
        case ast.Constant(value):
            return str(value).replace("_", " ")
        case ast.Attribute(value, name):
            inner = _words(ast.Name(name), frame)
            return " ".join(filter(None, [_words(value, frame), inner]))
        case ast.Subscript(value, index):
            name, key = _words(value, frame), _index(index, frame)
            return f"{name[:-1]}, {key})" if name.endswith(")") else f"{name} ({key})"
        case ast.Call(function, arguments):
            name, given = _words(function, frame), ", ".join(_index(a, frame) for a in arguments)
            if not (name and given):
                return name or given
            return f"{_VERBS[name]} {given}" if name in _VERBS else f"{name} ({given})"
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return f"{_words(left, frame)} {_OPERATORS[type(operator)]} {_words(right, frame)}"
        case ast.UnaryOp(ast.Not() | ast.USub() as operator, inner):
            return ("not " if isinstance(operator, ast.Not) else "−") + _words(inner, frame)
        case ast.BoolOp(operator, parts):
            return f" {type(operator).__name__.lower()} ".join(_words(p, frame) for p in parts)
        case ast.GeneratorExp(inner) | ast.ListComp(inner) | ast.SetComp(inner):
            return _words(inner, frame)
        case ast.Starred(inner):
            return _words(inner, frame)
        case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts):
            return ", ".join(_index(each, frame) for each in parts)
    return re.sub(r"[_'\"]+", " ", ast.unparse(node)).strip()


def _index(node: Any, frame: FrameType) -> str:
    """Name a key by its value, unless it is a constant that has a better name, as RED has."""
    if isinstance(node, ast.Name):
        with suppress(Exception):  # it belongs to a comprehension that has ended
            value = eval(compiled(node), frame.f_globals, dict(frame.f_locals))
            if isinstance(value, str) or (isinstance(value, int) and not node.id.isupper()):
                return str(value)
    return _words(node, frame)


def _comparison(seen: _Seen, known: dict[str, Result], style: str) -> Comparison:
    """Write a comparison out. A value that was recorded reads as it does in the text."""
    if not seen.relations:
        return Comparison(seen.operands[0].name, seen.outcome)
    readings = [_reading(each.value, known) for each in seen.operands]
    style = next((each.text for each in readings if "$" in each.text or "%" in each.text), style)
    words, named = "", []
    for relation, operand, reading in zip(
        ["", *seen.relations], seen.operands, readings, strict=False
    ):
        if not ("$" in reading.text or "%" in reading.text):
            reading = _reading(operand.value, known, style)
        reading.name = operand.name or ("another estimate" if reading.count else "")
        words += f" {relation} {reading.name or reading.text}"
        named += [(reading, operand.exact)] if reading.name else []
    values, exact = [each for each, _ in named], [each for _, each in named]
    if seen.operands[-1].value is None:
        words = words.replace(" is not none", " exists").replace(" is none", " does not exist")
    return Comparison(words.strip(), seen.outcome, values, exact)


def _reading(value: Any, known: dict[str, Result], like: str = "") -> Reading:
    number: Any = value.value if isinstance(value, Estimate) else value
    if isinstance(number, bool) or not isinstance(number, numbers.Real):
        text = " ".join(_listed(number).split())
        if len(text) > 60 or " at 0x" in text:
            text = f"{len(number):,} items" if isinstance(number, Sized) else type(number).__name__
        return Reading(value=None, text=text)
    try:
        result = None if isinstance(number, numbers.Integral) else known.get(repr(plain(number)))
        reading = describe(value, _spec(number, result.text if result else like))
    except (InputError, OverflowError):  # it is NaN, or huge
        return Reading(value=None, text=str(plain(number)))
    return replace(reading, value=None, low=None, high=None)


def _listed(value: Any) -> str:
    """Write a value without Python's brackets and quotation marks."""
    if type(value) in (list, tuple, set, frozenset):
        items = [f"({_listed(v)})" if type(v) in (list, tuple) else _listed(v) for v in value]
        return ", ".join(items if isinstance(value, Sequence) else sorted(items)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _spec(number: Any, like: str) -> str:
    """Choose a format: that of some other text if it is money or a share, or three figures."""
    if "$" in like or "%" in like:
        return "$,.0f" if "$" in like else ".1%"
    if isinstance(number, numbers.Integral) or abs(number) >= 100:
        return ",.0f" if abs(number) < 10**15 else ".2e"
    return ".3g"
