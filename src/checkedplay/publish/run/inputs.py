"""Everything that a run depended on, and a hash of how that stands now.

That is its code, Python, the environment that it saw, and each file that it read or named. A kernel
gets only the environment variables that libraries need and those that the book's code names, so no
other can change a result.
"""

import os
import posixpath
import re
import sys
import sysconfig
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path

from msgspec import Struct
from platformdirs import user_cache_path

from checkedplay.publish.book.cache import key_of
from checkedplay.publish.book.cells import Code
from checkedplay.publish.book.layout import MAX_BYTES, Book, is_ignored
from checkedplay.publish.store import files
from checkedplay.sources import PACKAGE, closure, fingerprint

_GENERATED = ("book/results/", "book/figures/", f"{files.FOLDER}/")
_INSTALLED = tuple(
    os.path.join(os.path.realpath(each), "") for each in {sys.prefix, sys.base_prefix}
)
_VOLATILE = (Path("/proc"), Path("/sys"), Path("/dev"))
_LARGEST_TREE = 10_000  # files below a folder that a notebook names
_NEEDED = re.compile(
    r"HOME|USER|LOGNAME|LANG|LANGUAGE|TZ|MPLCONFIGDIR|CONDA_PREFIX|REQUESTS_CA_BUNDLE"
    r"|(?:LC|LD|DYLD|NUMBA|NPY|OPENBLAS|MKL|LOKY|JOBLIB|DASK|SSL|HF)_\w+|PYTHON\w+"
    r"|XDG_(?:CACHE|CONFIG|DATA)_HOME|\w+_(?:PROXY|proxy)"
    r"|SYSTEM(?:ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|USER(?:NAME|PROFILE)|HOME(?:DRIVE|PATH)"
    r"|(?:LOCAL)?APPDATA|PROGRAMDATA|PROCESSOR_\w+|NUMBER_OF_PROCESSORS"
)
_FIXED = {
    "MATPLOTLIBRC": os.devnull,  # no personal style in a published figure
    "OMP_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # a set of words keeps its order
    "PYTHONUTF8": "1",
}


class Dependencies(Struct):
    """The files that one run was seen to use. A folder stands for its list of names."""

    inside: list[str] = []  # paths within the book
    outside: list[str] = []  # absolute paths
    trees: list[str] = []  # folders outside, with all that is below them


class Inputs:
    """The state of a book's inputs. Each file is looked at once, when it is first asked about."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._chapters = book.notebooks()
        self._written = {path for each in self._chapters for path in (each.source, each.stored)}
        self._library = book.settings().checkedplay.library
        self._states: dict[str, str] = {}

    @cached_property
    def visible(self) -> list[str]:
        """The files and folders that a notebook can see: all but those that we generate."""
        stored = {each.stored for each in self._chapters}
        paths = (path for path in self._book.below("") if not f"{path}/".startswith(_GENERATED))
        return [path for path in paths if path not in stored]

    @cached_property
    def stored(self) -> dict[str, files.Call]:
        """The book's stored calls."""
        return files.published(self._book.root)

    def named_variables(self, code: list[Code]) -> dict[str, str]:
        """Return the environment variables that this code, or a script of the book, names."""
        words = self.words(code) - {"_"}
        return {name: value for name, value in os.environ.items() if name in words}

    def environment(self, code: list[Code]) -> dict[str, str]:
        """Return the environment that a notebook with this code gets."""
        needed = {name: value for name, value in os.environ.items() if _NEEDED.fullmatch(name)}
        programs = [os.path.dirname(sys.executable), *os.get_exec_path()]  # as if it were activated
        path = {"PATH": os.pathsep.join(dict.fromkeys(programs))}
        return needed | self.named_variables(code) | path | _FIXED

    def words(self, code: list[Code]) -> set[str]:
        """Return the words of a notebook's code, and of the scripts that it could use."""
        return self._words_of_scripts.union(*(re.findall(r"\w+", each.text) for each in code))

    def key(self, code: list[Code], used: Dependencies) -> str:
        """Return a hash that changes with anything that a run depended on."""
        inside = [self._inside(path) for path in used.inside]
        outside = [self._state(path) for path in used.outside]
        trees = [[(str(each), _stamp(each)) for each in _below(tree)] for tree in used.trees]
        python = [sys.version, str(PACKAGE), self._library, sorted(self.environment(code).items())]
        return key_of(code, inside, outside, trees, python)

    def changed_since(self, used: Dependencies, began: float) -> bool:
        """Tell whether anything may have changed while the notebook ran."""
        trees = [_below(tree) for tree in used.trees]
        paths = [*map(self._book.root.joinpath, used.inside), *map(Path, used.outside)]
        paths += [each for tree in trees for each in tree]
        return any(len(tree) == _LARGEST_TREE for tree in trees) or any(
            os.path.isfile(each) and each.stat().st_ctime > began for each in paths
        )

    def dependencies(
        self, scratch: Path, read: Iterable[Path], named: Iterable[Path], absent: Collection[str]
    ) -> Dependencies:
        """Sort out what a notebook that ran in ``scratch`` read, named, and failed to import."""
        copy, named = scratch / "book", set(named)
        libraries = Path(sysconfig.get_path("purelib"))
        wanted = {libraries / f"{name}{end}" for name in absent for end in ("", ".py")}
        paths = {path for path in (*read, *named, *wanted) if "__pycache__" not in path.parts}
        inside = [p.relative_to(copy).as_posix() for p in paths if p.is_relative_to(copy)]

        caches = [user_cache_path(name) for name in ("checkedplay", "matplotlib", "fontconfig")]
        caches += [Path(os.getenv(n, "/dev")) for n in ("NUMBA_CACHE_DIR", "MPLCONFIGDIR")]
        caches += [self._book.root / each for each in (files.FOLDER, files.UNPUBLISHED)]
        passing = tuple(os.path.join(each, "") for each in [scratch, *_VOLATILE, *caches])
        too_wide = {*scratch.parents, self._book.root, *self._book.root.parents, *PACKAGE.parents}
        too_wide.add(Path.home())  # which a tilde in any text would name
        outside = {p for p in paths - too_wide if not os.path.join(p, "").startswith(passing)}
        ours = [path for path in outside if PACKAGE in path.parents and path.suffix == ".py"]
        outside.update(closure(filter(os.path.isfile, ours)))  # workers may import more
        for first in [path for path in outside if path.name == "__init__.py"]:
            if first.parent.name in self._library and first.parent != PACKAGE:
                outside.update(first.parent.rglob("*.py"))  # and of another library, anything
        folders = set(filter(os.path.isdir, outside))
        of_code = {f for f in folders if f"{f}{os.sep}".startswith((*_INSTALLED, str(PACKAGE)))}
        trees = (folders & named) - of_code
        return Dependencies(
            sorted(inside), *(sorted(map(str, s)) for s in (outside - of_code, trees))
        )

    @cached_property
    def _words_of_scripts(self) -> set[str]:
        folders = {posixpath.dirname(each.source).partition("/")[0] for each in self._chapters}
        paths = (path for folder in folders for path in self._book.below(folder))
        scripts = (p for p in paths if p.endswith((".py", ".sh")) and p not in self._written)
        texts = ((self._book.root / path).read_text("utf-8", "replace") for path in scripts)
        return {word for text in texts for word in re.findall(r"\w+", text)}

    def _inside(self, path: str) -> object:
        """Describe a file of the book; or a folder, by the names in it of all but pages."""
        place = self._book.root / path
        if not os.path.isdir(place):
            return self._state(str(place))
        names = (name for name in os.listdir(place) if not is_ignored(name))
        paths = (posixpath.normpath(f"{path}/{name}") for name in names)
        return sorted(each for each in paths if not (each in self._written or each.endswith(".md")))

    def _state(self, path: str) -> str:
        if path not in self._states:
            self._states[path] = state(path)
        return self._states[path]


def state(path: str) -> str:
    """Describe a file by its contents, or by its size and time if it is installed or huge."""
    try:
        if path.startswith(_INSTALLED):
            return _stamp(path)
        if os.path.isdir(path):
            return "\n".join(sorted(set(os.listdir(path)) - {"__pycache__"}))
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_BYTES:
            return _stamp(path)
        return fingerprint([Path(path)])
    except OSError:
        return "unreadable"


def _below(folder: str) -> list[Path]:
    return sorted(islice(Path(folder).rglob("*"), _LARGEST_TREE))


def _stamp(path: str | Path) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return "missing"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ino}"
