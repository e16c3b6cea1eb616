"""See what a conclusion's condition compares as it is evaluated, so that its card can say so.

As pytest does for an assertion, we rewrite each call of ``conclude`` so that the operands of its
comparisons pass through us. The comparisons of ``checkedplay.experiment`` report themselves.
"""

import ast
import numbers
import sys
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, ClassVar, NamedTuple

import numpy as np
from msgspec.structs import replace

from checkedplay.errors import InputError
from checkedplay.experiment import comparisons
from checkedplay.experiment.intervals import Estimate
from checkedplay.publish.record.calls import Call
from checkedplay.publish.record.entries import Comparison, Evidence, Reading
from checkedplay.publish.record.provenance import Tracker
from checkedplay.publish.record.values import describe, plain
from checkedplay.publish.record.wording import OPERATORS, in_brief, name_letters, side, words

MOST_SHOWN = 4

_NAME = "__checkedplay__"  # of the witness, among the notebook's variables
_JOINS = ("all", "any", "all_of", "bool")


class _Operand(NamedTuple):
    name: str  # nothing, for a constant
    value: Any
    exact: bool


class _Seen(NamedTuple):
    operands: list[_Operand]
    relations: list[str]
    outcome: bool | None
    written: str = ""  # the same for each turn of a loop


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

    def evidence(self, known: Mapping[str, str]) -> dict[str, Evidence]:
        """Give up what the latest conclusion compared, leading with whatever decided it.

        ``known`` has the text of each value that the notebook has shown, by its ``repr``.
        """
        finished, self._finished = self._finished, {}
        every = [seen for c in finished.values() for each in c.by_outcome.values() for seen in each]
        twins = all(each.count == 1 for each in finished.values())  # a test and its control
        evidence = {}
        for part, condition in finished.items():
            order = sorted(condition.by_outcome, key=lambda each: each != condition.answer)
            shown: list[Comparison] = []
            for seen in (each for outcome in order for each in condition.by_outcome[outcome]):
                alike = (each for each in every if twins or each.written == seen.written)
                comparison = _comparison(seen, known, _style(alike, known))
                shown += [] if comparison in shown else [comparison]
            evidence[part] = Evidence(shown[:MOST_SHOWN], condition.count)
        return evidence

    # The rewritten code calls these four.

    def begin(self) -> None:
        """Start on a condition."""
        self._open, self._operands = _Condition(), []

    def end(self, part: str, index: int, _: None, answer: Any) -> Any:
        """Finish a condition. If it compared nothing, it is described as a whole."""
        if self._open:
            if not self._open.count:
                name = words(self._nodes[index], sys._getframe(1))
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
        first, *rest = (OPERATORS[type(each)] for each in node.ops)
        relations = [first, *(f"and that {each}" for each in rest)]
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
                _Operand(side(node, frame), value, bool(tracker and tracker.is_exact(node, frame)))
                if node and any(isinstance(each, ast.Name) for each in ast.walk(node))
                else _Operand("", value, True)
                for tracker in [Tracker.active]
                for node, value in zip([*written, None, None, None], sides, strict=False)
            ]
            text = ", ".join(map(ast.unparse, written))
            self._add(_Seen(operands, relations, _truth(answer), text))

    def _add(self, seen: _Seen) -> None:
        assert self._open
        self._open.count += 1
        self._open.by_outcome.setdefault(seen.outcome, []).append(seen)

    def _watched(self, part: str, node: ast.expr) -> ast.expr:
        name_letters(node)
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


def _comparison(seen: _Seen, known: Mapping[str, str], style: str) -> Comparison:
    """Write a comparison out. A value that was recorded reads as it does in the text."""
    if not seen.relations:
        return Comparison(seen.operands[0].name, seen.outcome)
    style = _style([seen], known) or style
    said, values, exact = "", [], []
    for relation, operand in zip(["", *seen.relations], seen.operands, strict=False):
        reading = _reading(operand.value, _style_of(operand.value, known) or style)
        reading.name = operand.name or ("another estimate" if reading.count else "")
        said += f" {relation} {reading.name or reading.text}"
        if reading.name:
            values.append(reading)
            exact.append(operand.exact)
    if seen.operands[-1].value is None:
        said = said.replace(" is not none", " exists").replace(" is none", " does not exist")
    return Comparison(said.strip(), seen.outcome, values, exact)


def _style(seen: Iterable[_Seen], known: Mapping[str, str]) -> str:
    """Find the format of money or of a share, if any of these values was shown as one."""
    styles = (_style_of(one.value, known) for each in seen for one in each.operands)
    return next(filter(None, styles), "")


def _style_of(value: Any, known: Mapping[str, str]) -> str:
    number = value.value if isinstance(value, Estimate) else value
    if not isinstance(number, numbers.Real) or isinstance(number, numbers.Integral):
        return ""  # whole numbers are too often equal by chance
    text = known.get(repr(plain(number)), "")
    return "$,.0f" if "$" in text else ".1%" if "%" in text else ""


def _reading(value: Any, style: str) -> Reading:
    number: Any = value.value if isinstance(value, Estimate) else value
    if isinstance(number, bool) or not isinstance(number, numbers.Real):
        return Reading(value=None, text=in_brief(number))
    size: Any = abs(number)
    whole = isinstance(number, numbers.Integral) or size >= 100
    try:
        reading = describe(value, style or (",.0f" if whole and size < 10**21 else ".3g"))
    except (InputError, OverflowError):  # it is NaN, or huge
        return Reading(value=None, text=str(plain(number)))
    return replace(reading, value=None, low=None, high=None)
