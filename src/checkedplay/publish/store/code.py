"""Follow the code that a definition can reach through the book's modules and its library.

This reads syntax trees and imports nothing new, so it gives the same on every Python. In doubt it
takes more: the whole of a class, and the whole of a module that is used as an object.
"""

import ast
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

WHOLE = "*"  # in place of a name: all of a module

_INSTALLED = {Path(sysconfig.get_path(each)).resolve() for each in ("stdlib", "purelib", "platlib")}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NO_MEANING = ("ctx", "kind", "type_comment")


class Name(NamedTuple):
    """Something at the top of a module."""

    module: str
    name: str


@dataclass
class Reached:
    """All that some names lead to."""

    trees: set[str] = field(default_factory=set)  # of each statement, with its module
    definitions: dict[Name, list[ast.stmt]] = field(default_factory=dict)
    outside: set[str] = field(default_factory=set)  # the other packages that they import


@dataclass
class _Module:
    bound: dict[str, list[ast.stmt]]  # with any statement that may change or extend each
    imported: dict[str, list[Name]]
    effects: list[ast.stmt]  # statements that run on import and mention nothing of its own


class Library:
    """The code that counts in a key: of the ``packages``, and whatever is not installed."""

    def __init__(self, packages: Collection[str]) -> None:
        self.packages = {*packages, "checkedplay"}
        self.reach = cache(self._reach)
        self.file_of = cache(self._file_of)
        self._stamps: dict[Path, int] = {}  # of the files that have been read

    def refresh(self) -> None:
        """Forget what was read, if any of it has been edited since."""
        if any(not f.is_file() or f.stat().st_mtime_ns != at for f, at in self._stamps.items()):
            self._stamps.clear()
            self.reach.cache_clear()
            self.file_of.cache_clear()

    def _file_of(self, module: str) -> Path | None:
        if module == "__main__" or f"{module}.".startswith("checkedplay.publish."):
            return None
        top = module.partition(".")[0]
        with suppress(ImportError, ValueError, AttributeError):
            if top not in self.packages and top != module and _is_installed(top):
                return None
            spec = getattr(sys.modules.get(module), "__spec__", None) or find_spec(module)
            file = Path(spec.origin).resolve() if spec and spec.origin else None
            if file and file.suffix == ".py" and (top in self.packages or not _is_installed(top)):
                return file
        return None

    def _reach(self, first: frozenset[Name]) -> Reached:
        reached, waiting, seen = Reached(), list(first), set(first)
        for each in waiting:  # which grows
            for further in self._step(each, reached):
                if further not in seen:
                    seen.add(further)
                    waiting.append(further)
        return reached

    def _step(self, target: Name, reached: Reached) -> Iterator[Name]:
        """Take in one name, which may be dotted, and yield those that it leads to."""
        name, _, rest = target.name.partition(".")
        if name != WHOLE and self.file_of(inner := f"{target.module}.{name}"):
            yield Name(inner, rest or WHOLE)
        if not (file := self.file_of(target.module)):
            reached.outside.add(target.module.partition(".")[0])
            return
        package = target.module if file.stem == "__init__" else target.module.rpartition(".")[0]
        if file not in self._stamps:
            self._stamps[file] = file.stat().st_mtime_ns
        module = _parsed(file, package, self._stamps[file])
        if name == WHOLE:
            yield from (Name(target.module, each) for each in (*module.bound, *module.imported))
        for source in module.imported.get(name, ()):
            reached.trees.add(f"{target.module}: {name} is {source}")
            yield Name(source.module, ".".join(filter(None, [source.name, rest])) or WHOLE)
        if name not in module.bound and name not in module.imported:
            yield from (Name(each.module, target.name) for each in module.imported.get(WHOLE, ()))
        statements = [*module.bound.get(name, ()), *module.effects]
        reached.definitions[Name(target.module, name)] = module.bound.get(name, [])
        for statement in statements:
            reached.trees.add(f"{target.module}: {dump(statement)}")
            yield from (Name(target.module, each) for each in dotted_names(statement))
            yield from imported_within(statement, package)


@cache
def dump(node: Any) -> str:
    """Write a syntax tree without its layout, its docstrings, or what differs between Pythons."""
    fields = []
    for name, value in ast.iter_fields(node):
        items = [each for each in _listed(node, value) if each is not None or name == "keys"]
        if name not in _NO_MEANING and (items or isinstance(node, ast.Constant)):
            written = (dump(each) if isinstance(each, ast.AST) else ascii(each) for each in items)
            fields.append(f"{name}=[{','.join(written)}]")
    return f"{type(node).__name__}({','.join(fields)})"


@cache
def texts(node: ast.AST) -> set[str]:
    """Return the string constants within a tree."""
    constants = (each.value for each in _walk(node) if isinstance(each, ast.Constant))
    return {each for each in constants if isinstance(each, str)}


@cache
def dotted_names(node: ast.AST) -> set[str]:
    """Return each name that a tree mentions, with the attributes that follow it."""
    found: set[str] = set()
    within: set[ast.AST] = set()
    for each in _walk(node):
        parts: list[str] = []
        while isinstance(each, ast.Attribute) and each not in within:
            within.add(each)
            parts.insert(0, each.attr)
            each = each.value
        if isinstance(each, ast.Name) and each not in within:
            within.add(each)
            found.add(".".join([each.id, *parts]))
    return found


@cache
def imported_within(node: ast.AST, package: str) -> tuple[Name, ...]:
    """Return what the imports within a function lead to."""
    return tuple(_imported_within(node, package))


def _imported_within(node: ast.AST, package: str) -> Iterator[Name]:
    if isinstance(node, _DEFINITIONS):
        for each in _walk(node):
            for bound, source in _imports(each, package):
                uses = (n.partition(".") for n in dotted_names(node))
                for rest in (rest for name, _, rest in uses if name == bound):
                    yield Name(source.module, ".".join(filter(None, [source.name, rest])) or WHOLE)


def _listed(node: ast.AST, value: Any) -> list[Any]:
    """List a field's items, less docstrings, empty pieces of f-strings and Jupyter's drawings."""
    items = value if isinstance(value, list) else [value]
    return [each for each in items if not _is_idle(each, node)]


def _is_idle(node: Any, parent: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())) | ast.FunctionDef("_repr_svg_"):
            return True
        case ast.Constant(""):
            return isinstance(parent, ast.JoinedStr)
    return False


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """Yield a node before any that is within it."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not _is_idle(child, node):
            yield from _walk(child)


def _imports(node: ast.AST, package: str) -> Iterator[tuple[str, Name]]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            yield alias.asname or module, Name(module, "")
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from ((a.asname or a.name, Name(module, a.name)) for a in node.names)


@cache
def _parsed(file: Path, package: str, stamp: int) -> _Module:
    module = _Module(defaultdict(list), defaultdict(list), [])
    # Statements that may change what a part of them mentions, as a registering decorator does.
    acting: list[tuple[ast.AST, ast.stmt]] = []
    for statement in ast.parse(file.read_bytes()).body:
        if _is_idle(statement, statement) or _only_as_script(statement):
            continue
        if isinstance(statement, _DEFINITIONS):
            module.bound[statement.name].append(statement)
            acting += [(each, statement) for each in statement.decorator_list]
            continue
        nodes = list(_walk(statement))
        for bound, source in (pair for node in nodes for pair in _imports(node, package)):
            module.imported[bound].append(source)
        if isinstance(statement, ast.Import | ast.ImportFrom):
            continue
        names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for name in names | {node.name for node in nodes if isinstance(node, _DEFINITIONS)}:
            module.bound[name].append(statement)
        if not (names and isinstance(statement, ast.Assign | ast.AnnAssign)):
            acting.append((statement, statement))
    for part, statement in acting:
        own = {name.partition(".")[0] for name in dotted_names(part)} & module.bound.keys()
        for name in own:
            module.bound[name].append(statement)
        if not own and part is statement:
            module.effects.append(statement)
    return _Module(dict(module.bound), dict(module.imported), module.effects)


def _only_as_script(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in texts(statement.test)


def _is_installed(package: str) -> bool:
    spec = getattr(sys.modules.get(package), "__spec__", None) or find_spec(package)
    places = [*(spec.submodule_search_locations or [spec.origin])] if spec else []
    paths = [Path(each).resolve() for each in places if each and each not in ("built-in", "frozen")]
    return not paths or any("site-packages" in p.parts or _INSTALLED & {*p.parents} for p in paths)
