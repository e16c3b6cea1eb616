"""File a call under its arguments, the code that it can reach, and the globals that this reads.

The notebook's own functions and variables are taken as they now are. Modules are read by ``code``.
"""

import ast
import hashlib
import json
import os
import re
import sys
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from inspect import ismemberdescriptor
from pathlib import Path, PurePath
from types import FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

import numpy as np
from executing import Source

from checkedplay.errors import InputError, at
from checkedplay.publish.record.calls import uses
from checkedplay.publish.record.recorder import Record
from checkedplay.publish.record.values import Json
from checkedplay.publish.store import code, values
from checkedplay.publish.store.code import WHOLE, Library, Name, Reached

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SEEDING = re.compile(r"\['random'\]\)\],attr=\['seed'\]")  # in a tree as ``code.dump`` writes it
_ENVIRONMENT = re.compile(r"\['(?:environ|getenv)'\]")


class Key:
    """The hash of some objects in the book at ``root``, with what they were found to reach."""

    def __init__(self, library: Library, root: Path, *objects: object) -> None:
        self._library, self._root = library, root
        self._names: set[Name] = set()
        self._entered: list[int] = []  # the objects that are being described
        self._described: dict[FunctionType | type, Json] = {}  # the notebook's own
        self._outside: set[str] = set()
        self.texts: set[str] = set()  # that the book's own code or the objects hold
        self.cells: set[tuple[str, str]] = set()  # the file and name of each notebook function
        library.refresh()
        described = [self._describe(each) for each in objects]
        as_they_are: dict[Name, Json] = {}
        while fresh := sorted(self.reached.definitions.keys() - as_they_are.keys()):
            as_they_are |= {name: self._as_it_is(name) for name in fresh}  # which may reach more
        changed = sorted([*name, value] for name, value in as_they_are.items() if value is not None)
        whole = json.dumps(
            [described, [*self._described.values()], sorted(self.reached.trees), changed]
        )
        self.seeds_generator = bool(_SEEDING.search(whole))  # one that is global, as it may
        if _ENVIRONMENT.search(whole):
            whole += repr([(name, os.environ[name]) for name in sorted(self.texts & {*os.environ})])
        self.digest = hashlib.sha256(whole.encode()).hexdigest()[:32]

    @property
    def reached(self) -> Reached:
        """The code in modules that they lead to."""
        return self._library.reach(frozenset(self._names))

    @property
    def outside(self) -> set[str]:
        """The packages that they lead to, whose code is not in the key."""
        return self._outside | self.reached.outside

    def _describe(self, value: Any) -> Json:
        if isinstance(value, str | PurePath):
            self.texts.add(text := value.as_posix() if isinstance(value, PurePath) else value)
            return text.replace(self._root.as_posix(), "<book>")
        if id(value) in self._entered:
            return {"again": self._entered.index(id(value))}
        self._entered.append(id(value))
        try:
            return self._code(value) or self._data(value)
        finally:
            self._entered.pop()

    def _code(self, value: Any) -> Json:
        """Describe a function, a class or a module, and note where it leads."""
        if isinstance(value, Record):
            raise InputError("a stored step cannot record; return the value, and record it outside")
        if isinstance(value, ModuleType):
            return self._named(value.__name__, WHOLE)
        if isinstance(value, partial):
            return {"partial": self._describe([value.func, value.args, value.keywords])}
        if isinstance(value, MethodType):
            return {"method": [value.__name__, self._describe(value.__self__)]}
        if isinstance(value, classmethod | staticmethod | cached_property | property):
            parts = ("__func__", "func", "fget", "fset")
            return [self._describe(getattr(value, part, None)) for part in parts]
        own = isinstance(value, FunctionType) and self._is_own(
            value.__globals__.get("__name__", "")
        )
        if not own and callable(value) and not isinstance(value, type):
            if (inner := getattr(value, "__wrapped__", None)) is not None:
                return self._describe(inner)
            if name := getattr(value, "__qualname__", None):
                holder = getattr(value, "__self__", None)
                bound = None if isinstance(holder, ModuleType) else self._describe(holder)
                return [self._named(getattr(value, "__module__", None) or "", name), bound]
        if not (own or isinstance(value, type)):
            return None
        module = value.__globals__["__name__"] if own else value.__module__
        if module == "__main__":
            return self._of_notebook(value)
        if isinstance(value, type):
            return self._named(module, value.__qualname__)
        name = value.__code__.co_qualname
        named = self._named(module, WHOLE if name.startswith("<") else name.partition(".")[0])
        inner = "<" in name and [code.dump(node) for node in _nodes(value)]
        return [named, name, inner, self._held_by(value) if inner else None]

    def _of_notebook(self, value: Any) -> Json:
        if value not in self._described:
            self._described[value] = None
            self._described[value] = (self._class if isinstance(value, type) else self._function)(
                value
            )
        return {"own": list(self._described).index(value)}

    def _function(self, function: FunctionType) -> Json:
        if not (nodes := _nodes(function)):
            raise InputError(f"the source of {function.__name__} cannot be read")
        self.cells.add((function.__code__.co_filename, function.__code__.co_qualname))
        for node in nodes:
            self.texts.update(code.texts(node))
            self._names.update(code.imported_within(node, ""))
        read = {}
        for use in sorted(uses(function.__code__)):
            value = function.__globals__.get(use.name)
            if isinstance(value, ModuleType):
                self._named(value.__name__, ".".join(use.attributes) or WHOLE)
                read[use.name] = value.__name__
            elif use.name in function.__globals__ and use.name not in read:
                with at(use.name):
                    read[use.name] = self._describe(value)
        return [[code.dump(node) for node in nodes], read, self._held_by(function)]

    def _class(self, kind: type) -> Json:
        members = {}
        for name, member in sorted(vars(kind).items()):
            if isinstance(member, FunctionType):
                wanted = member.__globals__.get("__name__") == "__main__" and _nodes(member)
            else:  # what Python adds to a class differs from one version to the next
                wanted = not name.startswith(
                    "_" if issubclass(kind, tuple | Enum) else ("__", "_abc")
                )
            if wanted and name not in getattr(kind, "_fields", ()):
                members[name] = None if ismemberdescriptor(member) else self._describe(member)
        fields = [*getattr(kind, "__annotations__", ()), *getattr(kind, "_fields", ())]
        defaults = self._describe(getattr(kind, "_field_defaults", None))
        return [kind.__qualname__, self._describe(kind.__bases__), fields, defaults, members]

    def _held_by(self, function: FunctionType) -> Json:
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        return self._describe([function.__defaults__, function.__kwdefaults__, enclosed])

    def _data(self, value: Any) -> Json:
        kind = type(value)
        if isinstance(value, np.void):  # one row of a structured array
            return self._data(np.asarray(value))
        if kind is np.ndarray and not value.dtype.hasobject:
            little = value.astype(value.dtype.newbyteorder("<"), copy=False)
            return [
                str(little.dtype.descr),
                value.shape,
                hashlib.sha256(little.tobytes()).hexdigest(),
            ]
        if self._is_own(kind.__module__):
            self._describe(kind)
        else:
            self._outside.add(kind.__module__.partition(".")[0])
        if kind is MappingProxyType:
            return self._describe(dict(value))
        try:
            return values.encode(value, self._describe)
        except values.UnstorableError:
            pass
        try:
            made = value.__reduce_ex__(4)
        except Exception:  # any class may refuse in its own way
            raise InputError(
                f"it depends on a {kind.__name__}, and we cannot tell whether that has changed; "
                "make it inside the step"
            ) from None
        if isinstance(made, str):
            return made
        parts: list[Any] = [*made, None]
        maker, arguments, state, *items = parts
        if isinstance(state, dict):
            lazy = {n for n in state if isinstance(getattr(kind, str(n), None), cached_property)}
            state = {name: each for name, each in state.items() if name not in lazy}
        return self._describe([maker, arguments, state, [list(each or ()) for each in items[:2]]])

    def _as_it_is(self, name: Name) -> Json:
        """Describe a module's variable, if it may not be what its source says."""
        statements, missing = self.reached.definitions[name], object()
        value = vars(sys.modules.get(name.module, ast)).get(name.name, missing)
        if not statements or name.module not in sys.modules or value is missing:
            return None
        in_book = name.module.partition(".")[0] not in self._library.packages
        if in_book:
            self.texts.update(*map(code.texts, statements))
        if callable(value):
            return self._describe(value) if getattr(value, "__module__", "") == "__main__" else None
        with suppress(ValueError, TypeError, AttributeError):
            written = ast.literal_eval(statements[0].value)  # type: ignore[attr-defined]
            if len(statements) == 1 and (value == written) is True:
                return None
            in_book = in_book or (len(statements) == 1 and isinstance(written, int | float | str))
        with suppress(InputError):
            return self._describe(value) if in_book else None
        return None

    def _named(self, module: str, name: str) -> Json:
        self._names.add(Name(module, name))
        return {"named": [module if self._is_own(module) else module.partition(".")[0], name]}

    def _is_own(self, module: str) -> bool:
        return module == "__main__" or bool(self._library.file_of(module))


def _nodes(function: FunctionType) -> list[ast.AST]:
    """Find a function's syntax tree; or several, of lambdas on one line."""
    compiled = function.__code__
    tree = Source.for_filename(compiled.co_filename).tree
    return [
        node
        for node in (ast.walk(tree) if tree else ())
        if isinstance(node, _FUNCTIONS) and getattr(node, "name", "<lambda>") == compiled.co_name
        if compiled.co_firstlineno
        in (n.lineno for n in (node, *getattr(node, "decorator_list", ())))
    ]
