"""Find the source files that a module depends on, and fingerprint them.

This is the one hash of code: for compiled code, executed notebooks and a cluster's workers.
"""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def closure(modules: Iterable[Path]) -> list[Path]:
    """Return ``modules`` and every file of this package that they import, however indirectly."""
    found: set[Path] = set()
    waiting = list(modules)
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting.extend(_imported_files(path, path.read_bytes()))
    return sorted(found)


def fingerprint(paths: Iterable[Path]) -> str:
    """Return a hash that changes when any of the files does, or goes missing.

    The line endings of Python source do not count.
    """
    digest = hashlib.sha256()
    for path in paths:
        if not path.is_file():
            digest.update(b"missing")
        elif path.suffix == ".py":
            digest.update(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest())
        else:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


@cache
def package_fingerprint() -> str:
    """Hash the package's modules, once: a process keeps what it has imported, despite an update."""
    names = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    # A wheel also holds the book's notebooks, and editors leave hidden copies.
    return fingerprint(
        PACKAGE / name for name in names if not name.startswith("_book/") and "/." not in f"/{name}"
    )


def imported_modules(path: Path, source: bytes, root: Path) -> Iterator[Path]:
    """Yield where each name that a file imports would lie under ``root``, without a suffix.

    What an object imports only to draw itself in Jupyter is left out, as no result depends on it.
    """
    waiting: list[ast.AST] = [ast.parse(source, str(path))]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Import):
            yield from (root.joinpath(*alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = path.parents[node.level - 1] if node.level else root
            module = base.joinpath(*(node.module or "").split("."))
            yield module
            yield from (module / alias.name for alias in node.names)
        elif not (isinstance(node, ast.FunctionDef) and node.name == "_repr_svg_"):
            waiting.extend(ast.iter_child_nodes(node))


@cache
def _imported_files(path: Path, source: bytes) -> frozenset[Path]:
    files = set()
    for module in imported_modules(path, source, PACKAGE.parent):
        files |= {module.with_suffix(".py"), module / "__init__.py"}
    return frozenset(file for file in files if file.is_relative_to(PACKAGE) and file.is_file())
