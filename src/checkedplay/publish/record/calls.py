"""The call that a notebook is making to its record, and the names that a piece of code uses."""

import ast
import dis
import hashlib
import pickle
import re
import sys
from collections.abc import Iterator
from functools import cache
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from executing import Source

_LOOKUPS = (ast.Name, ast.Attribute, ast.Subscript)


class Use(NamedTuple):
    """A global name that code reads, with the attributes that follow it."""

    name: str
    attributes: list[str]
    line: int


@cache
def uses(code: CodeType) -> list[Use]:
    """List the globals that compiled code reads, with those of the functions within it."""
    found: list[Use] = []
    chained = False
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            found.append(Use(step.argval, [], (step.positions and step.positions.lineno) or 1))
            chained = True
        elif chained and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            found[-1].attributes.append(step.argval)
        elif step.opname != "EXTENDED_ARG":
            chained = False
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return found + [use for each in inner for use in uses(each)]


def compiled(node: ast.expr) -> CodeType:
    """Compile an expression of a cell, keeping its line numbers."""
    value = node.value if isinstance(node, ast.Starred) else node
    code: CodeType = compile(ast.Expression(value), "", "eval", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return code


class Call:
    """The call that a frame is making. Its ``node`` is None if there is no source to read."""

    def __init__(self, frame: FrameType) -> None:
        running = Source.executing(frame)
        self.frame = frame
        self.node = running.node if isinstance(running.node, ast.Call) else None
        self._lines = running.source.lines

    @classmethod
    def of_caller(cls) -> "Call":
        """Return the call that entered this package."""
        frame = sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame = frame.f_back
        return cls(frame)

    def arguments(self, position: int, *keywords: str) -> list[ast.expr]:
        """Return the expressions that give an argument, which may be in a ``*`` or a ``**``."""
        if not self.node:
            return []
        named = [each.value for each in self.node.keywords if each.arg in (*keywords, None)]
        starred = [each for each in self.node.args[:position] if isinstance(each, ast.Starred)]
        return [*self.node.args[position : position + 1], *starred, *named]

    def keywords(self, name: str) -> list[ast.expr]:
        """Return the expression that is given for a keyword, if one is."""
        return [each.value for each in self.node.keywords if each.arg == name] if self.node else []

    def text(self, node: ast.expr) -> str:
        """Join an expression's lines. ``ast.unparse`` would differ from one Python to the next."""
        lines = self._lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1].encode()[: node.end_col_offset].decode()
        lines[0] = lines[0].encode()[node.col_offset :].decode()
        text = "\n".join(line.partition("  # ")[0].strip() for line in lines)
        return re.sub(r"(?<=[(\[{])\n|,?\n(?=[)\]}])", "", text).replace("\n", " ")

    def state(self, node: ast.expr) -> str:
        """Hash the values that an expression reads now, without making any of its calls again."""
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        own = {each.id for each in names if isinstance(each.ctx, ast.Store)}
        visible = {**self.frame.f_globals, **self.frame.f_locals}
        scope = {name: value for name, value in visible.items() if name not in own}
        operands = list(_operands(node, scope))
        for each in operands:  # which grows by what the notebook's own functions read
            if isinstance(each, FunctionType) and each.__globals__ is self.frame.f_globals:
                read = (scope.get(use.name) for use in uses(each.__code__))
                operands += [v for v in read if not any(v is known for known in operands)]
        return hashlib.sha256(b"".join(map(_bytes, operands))).hexdigest()


def _operands(node: ast.AST, scope: dict[str, Any]) -> Iterator[Any]:
    acts = any(isinstance(each, ast.Call | ast.NamedExpr | ast.Await) for each in ast.walk(node))
    if isinstance(node, _LOOKUPS) and not acts:
        try:
            yield eval(compiled(node), scope)
            return
        except Exception:  # it needs a comprehension's variable, or was never evaluated
            pass
    for child in ast.iter_child_nodes(node):
        yield from _operands(child, scope)


def _bytes(value: Any) -> bytes:
    if getattr(getattr(value, "__self__", value), "__module__", "") == f"{__package__}.recorder":
        return b""  # a record changes with every call
    try:
        return pickle.dumps(value)
    except Exception:  # any class may refuse in its own way
        return str(id(value)).encode()
