"""Note where each value comes from, while a notebook runs.

IPython runs a cell one statement at a time. After each, we note for every name that it set or
changed the line that did so, and the library's functions that went into it. When something is
recorded, ``executing`` finds the call, and the notes on the names in it give its origin.
"""

import ast
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, ClassVar

from executing import Source

from checkedplay.publish.record import chance
from checkedplay.publish.record.calls import Call, compiled, uses
from checkedplay.publish.record.entries import Function, Line, Made, Origin

MOST_FUNCTIONS = 3

_UNSEEN = (
    f"{__package__}.recorder",
    f"{__package__}.evidence",
    "checkedplay.publish.store",
    "checkedplay.plots.style",
    "IPython.core.display_functions",
)
# What serves every topic, and so is seldom the code that a reader is after.
_SHARED = ("checkedplay.experiment", "checkedplay.plots", "checkedplay.publish")
_SETTING = (ast.Constant, ast.Name, ast.List, ast.Tuple, ast.Dict, ast.UnaryOp)
_LOOKUP = (*_SETTING[:2], ast.Attribute, ast.Subscript, ast.Starred, ast.Tuple)
_IMMUTABLE = (int, float, str, bytes, tuple, frozenset, range, type(None), ModuleType)


@dataclass
class _Note:
    """How a value was made."""

    line: Line | None = None  # that last did more than look it up
    work: Line | None = None  # that called the library for it
    made: Made = "typed"
    functions: dict[Function, bool] = field(default_factory=dict)  # is it a topic's own work?
    stored: dict[str, float] = field(default_factory=dict)  # the seconds of each stored call
    names: set[str] = field(default_factory=set)  # the notebook's variables that it read

    def add(self, *others: "_Note") -> None:
        """Take in what went into other values. Of their work, prefer any that left it to chance."""
        worked = [each for each in others if each.work]
        sampled = [each for each in worked if each.made == "chance"]
        self.work = self.work or next((each.work for each in sampled + worked), None)
        self.line = self.line or next((each.line for each in others if each.line), None)
        self.made = chance.loosest(each.made for each in (self, *others))
        for each in sampled + list(others):
            self.functions |= each.functions
            self.stored |= each.stored


class Tracker:
    """Follows what an IPython shell runs, in the book at ``root``. ``cells`` are their numbers."""

    active: ClassVar["Tracker | None"] = None

    def __init__(
        self, shell: Any, root: Path, library: Collection[str], cells: Iterator[int]
    ) -> None:
        self.cell, self._next_cells = 0, cells
        self._namespace: dict[str, Any] = shell.user_ns
        self._root, self._library = root, library
        self._run_code, shell.run_code = shell.run_code, self._run_statement
        self._notes: dict[str, _Note] = {}
        self._cells: dict[str, int] = {}  # by the name that IPython compiled each under
        # Each statement under way, with the variables before it and its stored calls so far.
        self._running: list[tuple[CodeType, dict[str, Any], dict[str, float]]] = []
        shell.events.register("pre_run_cell", self._begin_cell)

    def note_stored(self, key: str, seconds: float) -> None:
        """Note that the running statement has used a stored call."""
        for *_, calls in self._running:
            calls[key] = seconds

    def is_exact(self, node: ast.expr, frame: FrameType) -> bool:
        """Tell whether an expression that a cell is evaluating leaves nothing to chance or data."""
        in_cell = frame.f_code.co_filename in self._cells
        local = frame.f_locals is not frame.f_globals and any(
            use.name in frame.f_locals for use in uses(compiled(node))
        )
        return in_cell and not local and self._expression(node, frame).made in ("typed", "exact")

    def _begin_cell(self, _: object) -> None:
        if not self._running:  # or else a magic is running the rest of its cell
            self.cell = next(self._next_cells, self.cell)

    async def _run_statement(self, code: CodeType, *arguments: Any, **options: Any) -> Any:
        self._cells[code.co_filename] = self.cell
        self._running.append((code, dict(self._namespace), {}))
        try:
            return await self._run_code(code, *arguments, **options)
        finally:
            self._update(*self._running.pop())

    def origin(self, call: Call, values: Sequence[ast.expr]) -> Origin:
        """Trace the ``values`` of a call, and the calls of the notebook that led to it."""
        frames = [each for each in _stack(call.frame) if each.f_code.co_filename in self._cells]
        if not frames:  # as for a figure that is shown once its cell has ended
            return Origin(Line(self.cell, 1), Line(self.cell, 1), "chance")
        for running in self._running:  # a loop may record what it has only just set
            self._update(*running)
        whole = _Note(made="typed" if values else "chance")
        if frames[0] is call.frame:
            whole.add(*(self._expression(each, call.frame) for each in values))
        outer = [Call(frame) for frame in frames if frame is not call.frame]
        for each in outer:  # what a helper was given comes before what it does with that
            given = [*each.node.args, *(k.value for k in each.node.keywords)] if each.node else []
            whole.add(*(self._expression(part, each.frame) for part in given))
        for each in outer:
            whole.add(
                self._expression(each.node, each.frame) if each.node else _Note(made="chance")
            )
        last = outer[-1] if outer else call
        line = last.node.lineno if last.node else last.frame.f_lineno
        recorded = Line(self._cells[last.frame.f_code.co_filename], line)
        foremost = [function for function, is_work in whole.functions.items() if is_work]
        functions = tuple(foremost or whole.functions)[:MOST_FUNCTIONS]
        calls = whole.stored | (self._running[-1][2] if self._running else {})
        seconds = float(f"{sum(calls.values()):.2g}") if calls else None
        return Origin(
            recorded, whole.work or whole.line or recorded, whole.made, functions, seconds
        )

    def _update(self, code: CodeType, before: dict[str, Any], calls: dict[str, float]) -> None:
        statements = _statements(code)
        if not statements:
            return
        first, cell = statements[0], self._cells[code.co_filename]
        note = self._traced(code, cell, statements)
        note.line = note.line or Line(cell, first.lineno)  # a setting, or an import
        note.stored |= calls
        if imported := isinstance(first, ast.Import | ast.ImportFrom):
            note.made = chance.by_module(getattr(first, "module", None) or "", self._library)
        nodes = [node for each in statements for node in ast.walk(each)]
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        changed = {
            id(self._namespace[name])
            for part in filter(None, map(self._changed_by, nodes))
            for name in self._traced(compiled(part), cell, [part]).names
        }
        for name, value in list(self._namespace.items()):
            assigned = name in stored and isinstance(first, ast.Assign | ast.AnnAssign)
            if imported and (callable(value) or isinstance(value, ModuleType)):
                if before.get(name) is not value:
                    self._notes.pop(name, None)
            elif assigned or name not in before or before[name] is not value:
                self._notes[name] = note
            elif name in stored or (id(value) in changed and not isinstance(value, _IMMUTABLE)):
                self._notes.setdefault(name, _Note()).add(note)

    def _changed_by(self, node: ast.AST) -> ast.expr | None:
        """Return the part of a statement whose values it may change in place."""
        match node:
            case ast.Subscript(value, ctx=ast.Store()) | ast.Attribute(value, ctx=ast.Store()):
                return value
            case ast.Expr(ast.Call(function) as call):
                for use in uses(compiled(function))[:1]:
                    module = chance.module_of(chance.resolve(use, self._namespace))
                    if use.name == "print" or module.startswith(_UNSEEN):
                        return None
                return call
        return None

    def _expression(self, node: ast.expr, frame: FrameType) -> _Note:
        local = () if frame.f_locals is frame.f_globals else frame.f_locals
        return self._traced(compiled(node), self._cells[frame.f_code.co_filename], [node], local)

    def _traced(
        self, code: CodeType, cell: int, nodes: Sequence[Any], local: Collection[str] = ()
    ) -> _Note:
        """Work out the note for the value of some code in a cell."""
        note, inputs = _Note(made=chance.by_words(code)), []
        parts = [n for each in nodes for n in ast.walk(each) if isinstance(n, ast.expr)]
        if not all(isinstance(part, _SETTING) for part in parts):
            note.add(_Note(made="exact"))
        if not all(isinstance(part, _LOOKUP) for part in parts):
            note.line = Line(cell, nodes[0].lineno)
        waiting = [(use, self._namespace, use.line) for use in uses(code) if use.name not in local]
        entered: set[FunctionType] = set()
        for use, namespace, line in waiting:  # which grows by what the book's own functions use
            target = chance.resolve(use, namespace)
            if chance.module_of(target).startswith(_UNSEEN):
                continue
            if namespace is self._namespace and (earlier := self._notes.get(use.name)):
                note.names.add(use.name)
                defined = callable(namespace.get(use.name))  # its line is no place of work
                inputs.append(_Note(made=earlier.made) if defined else earlier)
            if (
                callable(target)
                or isinstance(target, ModuleType)
                or namespace is not self._namespace
            ):
                note.add(self._use(target, Line(cell, line)))
            for each in set(self._own_functions(target)) - entered:
                entered.add(each)
                note.add(_Note(made=chance.by_words(each.__code__)))
                waiting += [(inner, each.__globals__, line) for inner in uses(each.__code__)]
        note.add(*inputs)
        return note

    def _use(self, target: Any, line: Line) -> _Note:
        """Note the use of some code, or of a module's own variable."""
        module, functions = chance.module_of(target), chance.functions_of(target)
        if not functions:
            return _Note(
                made="exact" if module == "__main__" else chance.by_module(module, self._library)
            )
        note = _Note(made="exact")
        if module.partition(".")[0] in (*self._library, "checkedplay"):
            note.made = chance.in_library(target)
        elif not self._own_functions(target):
            note.made = chance.by_module(module, self._library)
        under_way = functions[0].__code__ in (each.f_code for each in _stack(sys._getframe()))
        if (file := self._file(module)) and not under_way:  # which would be a helper that records
            name = (target if isinstance(target, type) else functions[0]).__qualname__
            is_work = note.functions[Function(file, name)] = not module.startswith(_SHARED)
            note.work = line if is_work else None
        return note

    def _own_functions(self, target: Any) -> list[FunctionType]:
        """Return the Python of something that the notebook, or a module of the book, defines."""
        module = chance.module_of(target)
        in_book = self._file(module) and module.partition(".")[0] not in self._library
        return chance.functions_of(target) if module == "__main__" or in_book else []

    def _file(self, module: str) -> str:
        """Name the file of a module of the library or the book, as a reader is shown it."""
        file = getattr(sys.modules.get(module), "__file__", None)
        if not file or not file.endswith(".py"):
            return ""
        path = Path(file)
        if module.partition(".")[0] in self._library:
            depth = module.count(".") + 1 + (path.stem == "__init__")
            return "/".join(path.parts[-depth:])
        return path.relative_to(self._root).as_posix() if self._root in path.parents else ""


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _statements(code: CodeType) -> list[ast.stmt]:
    """Find the statement that some code was compiled from, with any others on its line."""
    tree = Source.for_filename(code.co_filename).tree
    line = max((line or 0 for *_, line in code.co_lines()), default=0)
    body: list[ast.stmt] = getattr(tree, "body", [])
    return [each for each in body if each.lineno <= line <= (each.end_lineno or 0)]
