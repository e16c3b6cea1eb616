"""See which files a stored step reads, and name them as any copy of the book would.

A step may get a file's contents from a cache, or from a module that read it on import. So every
file is noted with the code that was running when it was opened, whenever that was.
"""

import hashlib
import os
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from checkedplay.publish.store.keys import Key

GENERATORS = "the global random generators"  # which count as one more input
_WRITTEN = (".ipynb", ".md", "~")  # no data; a kernel's copy of the book lacks some of these
_READS = ("open", "os.listdir", "os.scandir", "sqlite3.connect")
_MACHINERY = ("importlib", "linecache", "tokenize", "zipimport", "checkedplay.publish.store")
_STORE = ("checkedplay.publish.store.steps", "_Store")  # what it reads for itself is no input


@dataclass(eq=False)
class Seen:
    """What was opened, or started, while a step ran."""

    read: set[str] = field(default_factory=set)
    written: set[str] = field(default_factory=set)
    programs: set[str] = field(default_factory=set)


_steps: list[Seen] = []
_read_by: dict[tuple[str, str], set[str]] = defaultdict(set)  # a module or a cell, and a name in it


@contextmanager
def watching() -> Iterator[Seen]:
    """Note what is opened within the block, on any thread."""
    _steps.append(seen := Seen())
    try:
        yield seen
    finally:
        _steps.remove(seen)


@cache
def start() -> None:
    """Begin to note every file that this process opens."""
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "subprocess.Popen":
        for step in _steps:
            step.programs.add(str(arguments[0]))
    elif event in _READS and isinstance(arguments[0], str | Path):
        frame = sys._getframe(1)
        if frame.f_globals.get("__name__", "").startswith(_MACHINERY):
            return
        path = os.path.abspath(arguments[0])
        writes = event == "open" and arguments[2] & os.O_WRONLY
        for step in _steps:
            (step.written if writes else step.read).add(path)
        if not writes and not path.startswith((sys.prefix, sys.base_prefix)):
            places = list(_running(frame))
            if _STORE not in places:
                for place in places:
                    _read_by[place].add(path)


def _running(frame: FrameType | None) -> Iterator[tuple[str, str]]:
    while frame:
        module, compiled = frame.f_globals.get("__name__", ""), frame.f_code
        if module == "__main__":
            yield compiled.co_filename, compiled.co_qualname
        else:
            yield module, compiled.co_qualname.partition(".")[0]
        if compiled.co_name == "<module>":  # whatever imported this has not read the file itself
            return
        frame = frame.f_back


class Files:
    """The files of the book at ``root``, of its library's ``packages``, and any others."""

    def __init__(self, root: Path, packages: Iterable[str]) -> None:
        self._root = root
        specs = filter(None, map(find_spec, packages))
        self._packages = {
            s.name: Path(s.origin).parent
            for s in specs
            if s.submodule_search_locations and s.origin
        }
        caches = [user_cache_path(name) for name in ("checkedplay", "matplotlib", "fontconfig")]
        caches += [Path(os.getenv(name, "/dev")) for name in ("NUMBA_CACHE_DIR", "MPLCONFIGDIR")]
        system = (
            sys.prefix,
            sys.base_prefix,
            tempfile.gettempdir(),
            "/proc",
            "/sys",
            "/dev",
            "/usr",
        )
        self._passing = {*caches, *map(Path, (*system, "/etc"))}

    def inputs(self, key: Key, seen: Seen, began: float) -> dict[str, str]:
        """Hash each file that a step read or could have; one that it wrote is no input."""
        modules = {(each.module, "<module>") for each in key.reached.definitions}
        places = (*key.cells, *key.reached.definitions, *modules)
        paths = seen.read.union(*(_read_by.get(place, ()) for place in places))
        for text in (each for each in key.texts if 0 < len(each) < 1000 and "\0" not in each):
            words = {text, text.rpartition(":")[0], *text.split()}  # as in a command, or FILE:NAME
            paths.update(os.path.abspath(each) for each in words if os.path.isfile(each))
        found = {}
        for path in sorted(paths - seen.written):
            if name := self._name(Path(path)):
                edited = os.path.isfile(path) and os.stat(path).st_mtime > began
                found[name] = "changed as it ran" if edited else self.state(name)
        return found

    def state(self, name: str) -> str:
        """Hash an input as it is now."""
        if name == GENERATORS:
            states = random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]  # type: ignore[index]  # noqa: NPY002
            return _hash(repr(states).encode())
        path = self.path(name)
        with suppress(OSError):
            if path.is_dir():
                names = (each for each in os.listdir(path) if not each.endswith(_WRITTEN))
                return _hash(ascii(sorted(each for each in names if each[0] not in "._")).encode())
            return _contents(path, (path.stat().st_size, path.stat().st_ctime_ns))
        return "missing"

    def path(self, name: str) -> Path:
        """Find an input by its name."""
        package, _, inner = name.partition(":")
        return self._packages[package] / inner if package in self._packages else self._root / name

    def _name(self, path: Path) -> str:
        for package, folder in self._packages.items():
            if path.is_relative_to(folder):
                is_data = path.is_file() and path.suffix not in (".py", ".pyc")
                return f"{package}:{path.relative_to(folder).as_posix()}" if is_data else ""
        if path.is_relative_to(self._root):
            return path.relative_to(self._root).as_posix()
        return "" if self._passing.intersection((path, *path.parents)) else path.as_posix()


@lru_cache(maxsize=1024)
def _contents(path: Path, stamp: object) -> str:
    """Hash a file. The line endings of text do not count, since git may change them."""
    with path.open("rb") as file:
        if b"\0" in file.peek(8000):
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
        digest = hashlib.sha256()
        for line in file:
            digest.update(line.replace(b"\r\n", b"\n"))
        return digest.hexdigest()[:16]


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
