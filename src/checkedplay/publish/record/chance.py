"""Tell whether code may leave anything to chance. In doubt, it may.

A seed, a generator or a library that is not known here is enough for doubt.
"""

import inspect
import re
from collections.abc import Iterable, Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args

from checkedplay.publish.record.calls import Use, uses
from checkedplay.publish.record.entries import Made

_KNOWN = {
    *("_io", "bisect", "builtins", "collections", "copy", "csv", "dataclasses", "decimal", "enum"),
    *("fractions", "functools", "heapq", "io", "itertools", "json", "math", "matplotlib", "numba"),
    *("numpy", "operator", "pandas", "pathlib", "re", "scipy", "statistics", "string", "sympy"),
    *("typing", "z3", "_bisect", "_csv", "_functools", "_heapq", "_operator", "checkedplay"),
}
_GENERATOR = re.compile(r"\b(?:random|secrets|uuid|rng|draws|qmc)\b")
_SEED = re.compile(r"(?i)seed|rng|random")
_SAMPLING = re.compile(
    rf"{_SEED.pattern}|(?<!ex)sampl|^(?:rvs|bootstrap|\w+_test|input|eval|exec|now|today)$"
)
_READING = re.compile(r"(?:open|genfromtxt|fromfile)$|(?:read|load)(?:s|txt|lines?)?(?:_|$)")


def loosest(ways: Iterable[Made]) -> Made:
    """Return the way of making a value that promises least."""
    return max(ways, key=get_args(Made).index, default="typed")


def by_words(code: CodeType) -> Made:
    """Judge code by the names, attributes and keywords in it."""
    words = list(_words(code))
    if any(map(_SAMPLING.search, words)):
        return "chance"
    return "data" if any(map(_READING.match, words)) else "typed"


def by_module(name: str, library: Iterable[str]) -> Made:
    """Judge something that is known only by the module that it comes from."""
    known = name.partition(".")[0] in {*_KNOWN, *library} and not _GENERATOR.search(name)
    return "exact" if known else "chance"


@cache
def in_library(target: Any) -> Made:
    """Judge a function or class by its parameters, and by the modules of all that it can reach."""
    first = functions_of(target)
    parameters = (
        name
        for code in (each.__code__ for each in first)
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    )
    if any(map(_SEED.search, parameters)):
        return "chance"
    package, reached = module_of(target).partition(".")[0], list(first)
    for function in reached:  # which grows
        for use in uses(function.__code__):
            found = resolve(use, function.__globals__)
            if _GENERATOR.search(module_of(found)):
                return "chance"
            if module_of(found).partition(".")[0] == package:
                reached += [each for each in functions_of(found) if each not in reached]
    return "exact"


def resolve(use: Use, namespace: dict[str, Any]) -> Any:
    """Follow a name's attributes as far as they lead to code, running none of it."""
    found = namespace.get(use.name)
    for name in use.attributes:
        if isinstance(found, ModuleType):
            inner = vars(found).get(name)
        else:
            inner = inspect.getattr_static(found, name, None)
            inner = inner.__func__ if isinstance(inner, classmethod | staticmethod) else inner
        if not (isinstance(inner, ModuleType | type) or functions_of(inner)):
            break
        found = inner
    return found


def functions_of(target: Any) -> list[FunctionType]:
    """Return the Python of a function, which may be cached or compiled, or of a class's methods."""
    if isinstance(target, type):
        members = (getattr(each, "fget", each) for each in vars(target).values())
        return [f for each in members if not isinstance(each, type) for f in functions_of(each)]
    plain = inspect.getattr_static(target, "__wrapped__", target)
    plain = target.__func__ if isinstance(target, classmethod | staticmethod) else plain
    return [plain] if isinstance(plain, FunctionType) else []


def module_of(target: Any) -> str:
    """Name the module that defines some code, or the class of any other value."""
    if isinstance(target, ModuleType):
        return target.__name__
    if isinstance(target, type) or inspect.isroutine(target) or functions_of(target):
        return getattr(target, "__module__", None) or module_of(getattr(target, "__self__", None))
    return type(target).__module__


def _words(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _words(constant)
        elif isinstance(constant, tuple):  # the keywords of a call
            yield from (each for each in constant if each in ("seed", "rng", "random_state"))
