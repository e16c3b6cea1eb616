"""The modules that lie beside a user's player, kept apart from those of any other player.

Python has one table of modules, so two players that each import a ``helper`` would both get the
first. Here a player's modules are in that table, and its folder on the path, only while it runs.
"""

import os
import sys
import sysconfig
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, TypeAlias

from checkedplay.files import write_bytes
from checkedplay.sources import PACKAGE, imported_modules

Sources: TypeAlias = tuple[tuple[str, bytes], ...]

_STANDARD = sysconfig.get_path("stdlib")
_ONE_AT_A_TIME = threading.RLock()  # a Dask worker has several threads


class Neighbours:
    """One player's own modules. An installed module is shared, and comes before them."""

    def __init__(self, folder: Path, script: Path | None = None) -> None:
        self._folder, self._script, self._token = folder, script, uuid.uuid4().hex
        self._path = [str(folder)]  # and whatever the player adds
        self._modules: dict[str, ModuleType] = {}
        self._names: set[str] = set()
        self._copy: TemporaryDirectory[str] | None = None
        with suppress(OSError):
            self._names = {name.removesuffix(".py") for name in os.listdir(folder)}

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Let imports find these modules, and no other player's."""
        with _ONE_AT_A_TIME:
            outer, hidden = sys.path.copy(), self._take_out_namesakes()
            sys.path[:] = [*filter(_installed, outer), *self._path, *outer]
            sys.modules.update(self._modules)
            loaded = len(sys.modules)
            try:
                yield
            finally:
                added = [entry for entry in sys.path if entry not in (*outer, *self._path)]
                self._path += [os.path.abspath(entry) for entry in added if not _installed(entry)]
                if len(sys.modules) > loaded:
                    self._claim(list(sys.modules)[loaded:])
                for name in self._modules:
                    sys.modules.pop(name, None)
                sys.modules.update(hidden)
                sys.path[:] = [*outer, *filter(_installed, added)]

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_worker, (self._token, tuple(self._path), self._sources)

    def _take_out_namesakes(self) -> dict[str, ModuleType]:
        """Remove the modules from elsewhere that have the name of one in this folder."""
        clashing = {
            name
            for name in self._names & sys.modules.keys()
            if (folders := _folders(name)) and folders.isdisjoint(self._path)
        }
        names = [n for n in list(sys.modules) if _top(n) in clashing] if clashing else []
        return {name: sys.modules.pop(name) for name in names}

    def _claim(self, new: list[str]) -> None:
        ours = {name for name in new if "." not in name and _folders(name) & set(self._path)}
        ours |= self._modules.keys()
        self._modules |= {name: sys.modules[name] for name in new if _top(name) in ours}
        self._names |= ours

    @cached_property
    def _sources(self) -> Sources:
        """The files in the folder that the player imports, however late or indirectly."""
        loaded = (getattr(module, "__file__", None) for module in self._modules.values())
        waiting = [Path(file) for file in (self._script, *loaded) if file]
        found: dict[Path, bytes] = {}
        while waiting:
            path = waiting.pop()
            if path not in found and path.suffix == ".py" and path.is_relative_to(self._folder):
                with suppress(OSError, SyntaxError, ValueError):  # most names are not files here
                    found[path] = path.read_bytes()
                    for module in imported_modules(path, found[path], self._folder):
                        waiting += [Path(f"{module}.py"), module / "__init__.py"]
                        waiting += [package / "__init__.py" for package in module.parents]
        return tuple(
            (path.relative_to(self._folder).as_posix(), source)
            for path, source in found.items()
            if path != self._script
        )


@lru_cache(maxsize=8)
def _in_worker(token: str, path: tuple[str, ...], sources: Sources) -> Neighbours:
    """Find a player's modules in another process: where they lie, or else in a copy of them."""
    folder, copy = Path(path[0]), None
    files = {folder / name: source for name, source in sources}
    if not all(os.path.isfile(file) and file.read_bytes() == files[file] for file in files):
        copy = TemporaryDirectory()
        folder = Path(copy.name)
        for name, source in sources:
            write_bytes(folder / name, source)
    neighbours = Neighbours(folder)
    neighbours._path += path[1:]
    neighbours._copy = copy  # which is deleted with them
    return neighbours


def _top(name: str) -> str:
    return name.partition(".")[0]


def _folders(name: str) -> set[str]:
    """Give the folders from which a top-level module was loaded, unless all players share it."""
    spec = getattr(sys.modules[name], "__spec__", None)
    if spec is None or name in (PACKAGE.name, "__main__") or name in sys.stdlib_module_names:
        return set()
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
    folders = {os.path.dirname(os.path.abspath(place)) for place in places}
    return {folder for folder in folders if not _installed(folder)}


@cache
def _installed(entry: str) -> bool:
    folder = Path(entry)
    shared = {"site-packages", "dist-packages"}
    return folder.is_relative_to(_STANDARD) or not shared.isdisjoint(folder.parts)
