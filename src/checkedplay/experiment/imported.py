"""A player of the user's own, from ``FILE.py:FUNCTION`` or ``MODULE:FUNCTION``."""

import importlib
import pickle
import runpy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from checkedplay.errors import InputError
from checkedplay.experiment.asking import Player, blame, line_at_fault
from checkedplay.experiment.neighbours import Neighbours
from checkedplay.sources import PACKAGE


def load(source: str, function: str) -> Player:
    """Run a file or import a module, and take a player from it."""
    script = Path(source).resolve() if source.endswith(".py") else None
    if script and not script.is_file():
        raise InputError(f"player {function!r}: there is no file {source}")
    spec = f"{source}:{function}"
    neighbours = Neighbours(script.parent if script else Path.cwd(), script)
    try:
        with _running(spec, neighbours):
            # A function from run_path is pickled whole, so workers need not have the file.
            names = runpy.run_path(source) if script else vars(importlib.import_module(source))
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {source}: {blame(error)}") from error
    found: Player | None = names.get(function)
    if found is None or not callable(found):
        raise InputError(f"{source} has no function {function!r}")
    if type(found).__module__.startswith(f"{PACKAGE.name}."):
        return found  # one of our players, which can be run in bulk
    return _Imported(spec, neighbours, found)


class _Imported:
    """Stands in for a player, and runs it and its methods among its own modules."""

    def __init__(self, spec: str, neighbours: Neighbours, player: Player) -> None:
        self.__name__ = spec.rpartition(":")[2]
        self._spec, self._neighbours, self._player = spec, neighbours, player

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._run(self._player, *arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._player, name)
        return partial(self._run, found) if callable(found) else found

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        with self._neighbours.in_place():
            return _unpickle, (self._spec, self._neighbours, cloudpickle.dumps(self._player))

    def _run(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        with _running(self._spec, self._neighbours):
            return function(*arguments, **keywords)


def _unpickle(spec: str, neighbours: Neighbours, player: bytes) -> _Imported:
    with neighbours.in_place():
        return _Imported(spec, neighbours, pickle.loads(player))


@contextmanager
def _running(spec: str, neighbours: Neighbours) -> Iterator[None]:
    try:
        with neighbours.in_place():
            yield
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(
            f"Interrupted while player {spec} was running{line_at_fault(interrupt)}."
        )
        raise
