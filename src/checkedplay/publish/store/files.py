"""The store on disk: for each chapter a file of JSON, with one call to a line."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec
import yaml
from msgspec import Raw, Struct
from msgspec.structs import replace

from checkedplay.errors import InputError
from checkedplay.files import read_text

VERSION = 1
FOLDER = "book/stored"
UNPUBLISHED = "_build/stored"  # a file for each call that is finished and not yet accepted
MAX_VALUE_BYTES = 10_000_000
MAX_FILE_BYTES = 50_000_000
MAX_STORE_BYTES = 100_000_000

Outcome: TypeAlias = Literal["reused", "computed", "confirmed", "differs", "unsteady", "unable"]


class Call(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One call of a stored function, with its value as data."""

    function: str
    arguments: str  # for a reader
    value: Raw
    key: str  # of its arguments, and of the code and the globals that it can reach
    seconds: float
    inputs: dict[str, str] = {}  # the hash of each file that it read
    libraries: dict[str, str] = {}  # the version of each outside library that it can reach
    checksum: str = ""

    def __str__(self) -> str:
        return f"{self.function}({self.arguments})"

    def sealed(self) -> "Call":
        """Return it with the checksum that its other fields have."""
        value = Raw(msgspec.json.format(self.value, indent=-1))
        content = msgspec.json.encode(replace(self, value=value, checksum=""))
        return replace(self, checksum=hashlib.sha256(content).hexdigest()[:16])

    @property
    def is_whole(self) -> bool:
        """Whether it is as it was written."""
        return self.sealed().checksum == self.checksum


class Use(Struct):
    """How a run came by the value of a call."""

    call: Call
    outcome: Outcome
    published: str = ""  # the checksum of the call that the book held under its key, if any
    why: str = ""  # it was computed, or could not be


class Plan(Struct):
    """What the kernel of a chapter is to do with the store."""

    root: str  # of the book itself, where the kernel has a copy
    file: str  # the chapter's own part of the store
    library: list[str]
    recompute: list[str] = []  # keys
    keep: bool = True  # what it computes, for the next run


class _File(Struct, forbid_unknown_fields=True):
    version: int
    notebook: str
    calls: list[Call]


def read(root: Path, path: str) -> tuple[str, dict[str, Call]]:
    """Return the notebook that a file of the store names, and its calls by their keys."""
    status = (root / path).stat()
    return _read(root, path, (status.st_size, status.st_ctime_ns))


@lru_cache(maxsize=256)
def _read(root: Path, path: str, stamp: object) -> tuple[str, dict[str, Call]]:
    text = read_text(root / path, limit=MAX_FILE_BYTES)
    try:
        if msgspec.json.decode(text, type=dict[str, Raw]).get("version") != Raw(b"%d" % VERSION):
            raise InputError(f"{path}: is not a file of stored steps of version {VERSION}")
        content = msgspec.json.decode(text.encode(), type=_File)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise InputError(f"{path}: is damaged: {error}") from None
    return content.notebook, {call.key: call for call in content.calls}


def calls_in(root: Path, path: str) -> dict[str, Call]:
    """Return the calls of a file; or none, if it is missing or damaged, as the check will say."""
    try:
        return read(root, path)[1]
    except (InputError, OSError):
        return {}


def published(root: Path, first: str = "") -> dict[str, Call]:
    """Gather every call that can be read. Those in the file ``first`` hide any others."""
    paths = [path.relative_to(root).as_posix() for path in (root / FOLDER).rglob("*.json")]
    paths.sort(key=lambda path: (path == first, path))
    return {key: call for path in paths for key, call in calls_in(root, path).items()}


def checksum_of(call: Call | None) -> str:
    """Identify what the store holds under a key: nothing, something damaged, or a whole call."""
    return "" if call is None else call.checksum if call.is_whole else "damaged"


def dumps(notebook: str, calls: Iterable[Call]) -> str:
    """Write a chapter's file."""
    lines = b",\n".join(map(msgspec.json.encode, calls)).decode()
    name = msgspec.json.encode(notebook).decode()
    return f'{{"version": {VERSION}, "notebook": {name}, "calls": [\n{lines}\n]}}\n'


@lru_cache(maxsize=8)
def parse_yaml(file: str, text: str) -> Any:
    """Read a book's settings or contents. A stored step must too, where no command is running."""
    try:
        return yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{file}{line}: is not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{file}: is not valid YAML: {error}") from None
