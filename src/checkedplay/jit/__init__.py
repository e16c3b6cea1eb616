"""Compile functions with Numba.

This is the one package that reaches into Numba's internals, which is why ``pyproject.toml`` bounds
its version.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import event
from numba.core.types.misc import unliteral

from checkedplay.jit.cache import cache_for

F = TypeVar("F", bound=Callable[..., Any])


@overload
def jit(function: F, /, **options: Any) -> F: ...
@overload
def jit(**options: Any) -> Callable[[F], F]: ...
def jit(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """Decorate like ``numba.njit``, releasing the GIL and caching this package's code on disk.

    ``borrows=True`` turns off the counting of references to arrays, which is dear in a short, hot
    function. Such a function must not allocate an array, return one, or be returned one.
    """
    options["_nrt"] = not options.pop("borrows", False)  # if unset, Numba copies the first caller's

    def decorate(function: F) -> F:
        dispatcher: Any = numba.njit(nogil=True, no_cfunc_wrapper=True, **options)(function)
        if dispatcher is not function:  # it is the same one under NUMBA_DISABLE_JIT
            _ignore_literals(dispatcher)
            dispatcher._cache = cache_for(function, options)
        return cast(F, dispatcher)

    return decorate if function is None else decorate(function)


def _ignore_literals(dispatcher: Any) -> None:
    """Stop Numba compiling a callee again for each constant that it is called with."""
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: resolve(
        tuple(map(unliteral, args)), keywords
    )


class _Compilations(event.Listener):  # type: ignore[misc]
    under_way = 0

    def on_start(self, _: object) -> None:
        self.under_way += 1

    def on_end(self, _: object) -> None:
        self.under_way -= 1


_COMPILATIONS = _Compilations()
event.register("numba:compile", _COMPILATIONS)


def compiling() -> bool:
    """Say whether any thread is waiting for the compiler."""
    return _COMPILATIONS.under_way > 0
