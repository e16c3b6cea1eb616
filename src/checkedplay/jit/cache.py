"""Keep this package's machine code on disk.

Numba's own cache watches only the file that defines a function, so it returns old code after a
callee or a constant in another file changes, and it trusts whatever bytes it finds. Here code is
filed under a hash of that file, of everything in this package that it imports, and of the tools
that compiled it. Each file carries a checksum, and one that fails is compiled again.

A function from outside the package is compiled in every process, since its constants could come
from anywhere.

Compiled code is kept under ``NUMBA_CACHE_DIR`` if that is set, and otherwise in the user's cache
folder. Checkouts share it, so a file is deleted only when none has used it for thirty days.
"""

import hashlib
import inspect
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from checkedplay.sources import PACKAGE, closure, fingerprint

_IMPORTED_AT = time.time()
_KEPT_SECONDS = 30 * 24 * 3600
_KEY_LENGTH = 20


def cache_for(function: Any, options: dict[str, Any]) -> Any:
    """Give a function's cache, which keeps nothing unless the package's sources settle its code."""
    source = Path(inspect.getfile(function)).resolve()
    if function.__closure__ or not source.is_relative_to(PACKAGE) or not source.is_file():
        return NullCache()
    files, digest = _sources(source)
    # After an edit, the modules in memory may not be those on disk.
    if any(_IMPORTED_AT < file.stat().st_mtime <= time.time() for file in files):
        return NullCache()
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("checkedplay") / "compiled"
    return _Cache(Path(root) / digest[:_KEY_LENGTH], function, options)


class _Cache(NullCache):  # type: ignore[misc]
    """One function's machine code, in a file for each signature.

    It needs no lock: a file that is half written, or written by two processes, fails its checksum.
    """

    def __init__(self, folder: Path, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._folder, self._name = folder, function.__name__
        self._identity = function.__module__, function.__code__.co_firstlineno, options

    def load_overload(self, signature: object, context: Any) -> Any:
        context.refresh()
        path = self._path(signature, context.codegen())
        try:
            checksum, _, content = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != _hash(path.name, content).encode():
            return None
        saved_signature, parts = pickle.loads(content)
        if saved_signature != signature:  # two types can have one name
            return None
        with suppress(OSError):
            os.utime(path)  # it is in use, and must not be pruned
        return CompileResult._rebuild(context, *parts)

    def save_overload(self, signature: object, result: Any) -> None:
        if result.lifted or result.library.has_dynamic_globals:  # it holds this process's addresses
            return
        path = self._path(signature, result.codegen)
        content = dumps((signature, result._reduce()))
        _prune(self._folder.parent)
        with suppress(OSError):  # the disk is full or read-only: compile in every process
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_hash(path.name, content).encode() + b"\n" + content)

    def _path(self, signature: object, codegen: Any) -> Path:
        config: Any = numba.config
        tools = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        target = codegen.magic_tuple(), config.OPT, config.BOUNDSCHECK
        key = _hash(repr((self._identity, signature, tools, target)))
        return self._folder / f"{self._name}-{key[:_KEY_LENGTH]}.nbc"


@cache
def _prune(root: Path) -> None:
    """Delete the code that has lain unused. Numba keeps files of its own under the same root."""
    for folder in root.glob("[0-9a-f]" * _KEY_LENGTH):
        with suppress(OSError):  # another process is at work in it, or it is not empty
            for path in folder.glob("*.nbc"):
                if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()
            folder.rmdir()


@cache
def _sources(source: Path) -> tuple[list[Path], str]:
    files = closure([source])
    return files, fingerprint(files)


def _hash(name: str, content: bytes = b"") -> str:
    return hashlib.sha256(name.encode() + content).hexdigest()
