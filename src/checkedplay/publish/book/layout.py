"""Where the files of a book are, and what its settings say."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from sphinx_external_toc.api import FileItem, GlobItem, SiteMap
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

from checkedplay.errors import InputError
from checkedplay.files import read_text
from checkedplay.publish.book import cells
from checkedplay.publish.store.files import FOLDER as STORE
from checkedplay.publish.store.files import parse_yaml

MAX_BYTES = 50_000_000  # of any one source or published file

T = TypeVar("T")

_SUFFIXES = ("md", "py", "ipynb")


@dataclass(frozen=True, order=True)
class Notebook:
    """One chapter, whose source is at a path such as ``notebooks/TOPIC/NAME.py``."""

    source: str  # a percent script, or a MyST notebook

    @property
    def stem(self) -> str:
        """The path without a suffix, as the contents give it."""
        return self.source.rpartition(".")[0]

    @property
    def topic(self) -> str:
        """Its second folder. A chapter that lies higher has no topic."""
        parts = self.source.split("/")
        return parts[1] if len(parts) > 2 else ""

    @property
    def prefix(self) -> str:
        """What the keys that we make for it begin with: its topic, in a key's letters."""
        return as_key(self.topic) or "book"

    @property
    def stored(self) -> str:
        """The executed notebook."""
        return f"{self.stem}.ipynb"

    @property
    def results(self) -> str:
        """The published record."""
        return f"book/results/{self.stem.removeprefix('notebooks/')}.json"

    @property
    def store(self) -> str:
        """Its stored steps."""
        return f"{STORE}/{self.stem.removeprefix('notebooks/')}.json"

    @property
    def page(self) -> str:
        """The page of the built site."""
        return f"{self.stem}.html"


def as_key(words: str) -> str:
    """Reduce a name to letters and digits, joined by hyphens."""
    letters = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters.lower()))


def figure_path(key: str) -> str:
    """Return the path of the published picture that has this key."""
    return f"book/figures/{key.replace('.', '/', 1)}.svg"


class _Execute(Struct):
    timeout: Annotated[int, Meta(ge=-1)] | None = 900


class _Repository(Struct):
    url: str | None = None
    branch: str | int | None = None
    path_to_book: str | None = None


class _Ours(Struct, forbid_unknown_fields=True):
    given: list[str | int | float] = []  # numerals round every page that are no results
    library: list[str] = []  # the packages whose code the notebooks are about


class Settings(Struct):
    """What we read of ``_config.yml``. The rest is Jupyter Book's."""

    execute: _Execute = field(default_factory=_Execute)
    repository: _Repository = field(default_factory=_Repository)
    checkedplay: _Ours = field(default_factory=_Ours)


@dataclass(frozen=True)
class Book:
    """A folder that holds ``_toc.yml``, and the pages and chapters that this lists."""

    root: Path

    @classmethod
    def find(cls) -> "Book":
        """Return the book that the working folder is in."""
        here = Path.cwd().resolve()
        for folder in (here, *here.parents):
            if (folder / "_toc.yml").is_file():
                return cls(folder)
        raise InputError(
            f"{here} is not inside a book: no folder above has _toc.yml. "
            "`checkedplay init DIR` makes one."
        )

    @property
    def build(self) -> Path:
        """The folder of everything that is generated and not committed."""
        return self.root / "_build"

    def site(self) -> Path:
        """Return the folder of the built site."""
        if not (self.build / "html").is_dir():
            raise InputError("there is no site in _build/html yet: run `checkedplay build`")
        return self.build / "html"

    def has(self, path: str) -> bool:
        """Tell whether the book has this file."""
        return (self.root / path).is_file()

    def read(self, path: str) -> str:
        """Return the text of a file of the book."""
        return read_text(self.root / path, limit=MAX_BYTES)

    def read_or_empty(self, path: str) -> str:
        """Return the text of a generated file; or nothing, if it is missing or damaged."""
        try:
            return self.read(path)
        except InputError:
            return ""

    def read_yaml(self, path: str, kind: type[T]) -> T:
        """Read a file of settings, in which a key with no value counts as absent."""
        given = parse_yaml(path, self.read(path)) or {}
        if isinstance(given, dict):
            given = {name: value for name, value in given.items() if value is not None}
        return checked(path, given, kind)

    def files(self, pattern: str) -> list[str]:
        """List the files that match a glob, apart from hidden and generated ones."""
        paths = (path.relative_to(self.root) for path in self.root.glob(pattern) if path.is_file())
        return sorted(path.as_posix() for path in paths if not any(map(is_ignored, path.parts)))

    def below(self, folder: str) -> Iterator[str]:
        """Yield the files and folders below ``folder``, through any links."""
        try:
            entries = sorted((self.root / folder).iterdir())
        except OSError as error:
            raise InputError(f"{folder}: cannot be read: {error.strerror}") from None
        for entry in (each for each in entries if not is_ignored(each.name)):
            path = posixpath.join(folder, entry.name)
            if entry.is_file():
                yield path
            elif entry.is_dir() and not self._loops(path) and not _is_environment(entry):
                yield path
                yield from self.below(path)

    def own_files(self) -> set[str]:
        """List the files in the folders of its pages and chapters."""
        return {path for folder in self.folders() for path in self.below(folder) if self.has(path)}

    def folders(self) -> set[str]:
        """List the folders at the top of the book that hold its pages and chapters."""
        named = {"book", *(stem.split("/")[0] for stem in self.contents() if "/" in stem)}
        return {each for each in named if (self.root / each).is_dir()}

    def notebooks(self) -> list[Notebook]:
        """List the chapters: the entries of the contents that are notebooks."""
        found = []
        for stem in self.contents():
            if self.has(page := f"{stem}.md"):
                found += [page] if cells.is_notebook(page, self.read(page)) else []
            elif self.has(f"{stem}.py") or self.has(f"{stem}.ipynb"):
                found.append(f"{stem}.py")
        return sorted(map(Notebook, found))

    def pages(self) -> list[str]:
        """List the Markdown files, other than chapters, that may hold marks."""
        patterns = ("README.md", "book/**/*.md", "notebooks/**/*.md")
        found = {path for pattern in patterns for path in self.files(pattern)}
        found.update(filter(self.has, (f"{stem}.md" for stem in self.contents())))
        return sorted(found - {notebook.source for notebook in self.notebooks()})

    def select(self, targets: Sequence[str]) -> list[Notebook]:
        """Return the notebooks that topics and paths name, or all of them if none is given."""
        notebooks = self.notebooks()
        chosen = set() if targets else set(notebooks)
        for target in targets:
            places = {Path(target).resolve(), self.root / target, self.root / "notebooks" / target}
            named = {notebook for notebook in notebooks if places & self._places(notebook)}
            if not named:
                topics = ", ".join(sorted({each.topic for each in notebooks if each.topic}))
                raise InputError(
                    f"{target} is neither a topic ({topics}) nor a notebook of this book; "
                    "a chapter must be listed in _toc.yml"
                )
            chosen |= named
        return sorted(chosen)

    def contents(self) -> dict[str, str]:
        """List the files of ``_toc.yml`` in order, less their suffixes, with their parts' names."""
        site_map = _site_map(self.read("_toc.yml"))
        return dict(self._entries(site_map, site_map.root.docname, ""))

    def settings(self) -> Settings:
        """Read ``_config.yml``."""
        return self.read_yaml("_config.yml", Settings)

    def _entries(self, site_map: SiteMap, name: str, part: str) -> Iterator[tuple[str, str]]:
        stem = posixpath.normpath(re.sub(r"\.(md|py|ipynb)$", "", name))
        if posixpath.isabs(stem) or ".." in stem.split("/"):
            raise InputError(f"_toc.yml: {stem} is outside the book")
        yield stem, part
        for tree in site_map[name].subtrees if name in site_map else ():
            for item in tree.items:
                names: list[str] = [item] if isinstance(item, FileItem) else []
                if isinstance(item, GlobItem):
                    names += [p for end in _SUFFIXES for p in self.files(f"{item}.{end}")]
                for each in names:
                    yield from self._entries(site_map, each, tree.caption or part)

    def _places(self, notebook: Notebook) -> set[Path]:
        folders = map(str, Path(notebook.stem).parents[:-1])
        return {self.root / p for p in (notebook.source, notebook.stored, notebook.stem, *folders)}

    def _loops(self, folder: str) -> bool:
        place, above = self.root / folder, (self.root / each for each in Path(folder).parents)
        return place.is_symlink() and any(place.samefile(each) for each in above)


def checked(place: str, given: object, kind: type[T]) -> T:
    """Make a typed value of what a file holds, or say which field is wrong."""
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {str(error).replace('`$.', '`')}") from None


def is_ignored(name: str) -> bool:
    """Tell whether a file or folder of this name is no part of a book."""
    of_an_editor = name.endswith("~") or name.startswith("~$") or name[:1] == "#" == name[-1:]
    return of_an_editor or name.startswith(".") or name in ("_build", "__pycache__", "node_modules")


def _is_environment(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").is_file() or (folder / "conda-meta").is_dir()


@lru_cache(maxsize=8)
def _site_map(text: str) -> SiteMap:
    try:
        return parse_toc_data(parse_yaml("_toc.yml", text))
    except (MalformedError, TypeError, RecursionError) as error:
        raise InputError(f"_toc.yml: is not a table of contents: {error}") from None
