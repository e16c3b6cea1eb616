"""The results file: everything that one notebook publishes, as versioned JSON."""

import json
from typing import Any, NamedTuple

import msgspec

from checkedplay.errors import InputError
from checkedplay.publish.book.layout import Book, Notebook, checked
from checkedplay.publish.record.entries import KINDS, Records

VERSION = 3


class ResultsFile(NamedTuple):
    """A results file of any version, in today's terms."""

    records: Records
    version: int
    notebook: str | None  # version 1 names none


def load(book: Book, notebook: Notebook) -> Records:
    """Read a notebook's published records."""
    return read(book, notebook.results).records


def read(book: Book, path: str) -> ResultsFile:
    """Read a results file."""
    if not book.has(path):
        raise InputError(f"{path}: is missing")
    try:
        content = json.loads(book.read(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path}: is not valid JSON: {error}") from None
    if not isinstance(content, dict) or content.get("version") not in range(1, VERSION + 1):
        raise InputError(f"{path}: is not a results file of version 1 to {VERSION}")
    if unknown := content.keys() - {"version", "notebook", *KINDS}:
        raise InputError(f"{path}: has an unknown section, {min(unknown)!r}")
    records, version = Records(), content["version"]
    for kind, of_kind in KINDS.items():
        section = {} if (version, kind) == (1, "conclusions") else content.get(kind)
        if not isinstance(section, dict):
            raise InputError(f"{path}: has no section {kind!r}")
        for key, entry in section.items():
            if version < 3 and kind == "figures" and isinstance(entry, dict):
                entry.pop("data", None)  # the points as drawn, which the checksums also cover
                entry["checksums"] = entry.pop("held", {})
            records[kind][key] = checked(f"{path}: {key}", entry, of_kind)
    return ResultsFile(records, version, content.get("notebook"))


def dumps(notebook: Notebook, records: Records) -> str:
    """Write a results file with one field or one row to a line."""
    sections = json.loads(msgspec.json.encode(records))
    return _layout({"version": VERSION, "notebook": notebook.source} | sections, 0) + "\n"


def _layout(value: Any, depth: int) -> str:
    nested = isinstance(value, list) and any(isinstance(item, dict | list) for item in value)
    if depth > 4 or not value or not (isinstance(value, dict) or nested):
        return _line(value)
    if isinstance(value, dict):
        items = [
            f"{_line(key)}: {_line(item) if key == 'origin' else _layout(item, depth + 1)}"
            for key, item in value.items()
        ]
    else:
        items = [_layout(item, depth + 1) for item in value]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    indent = "\n" + " " * depth
    return f"{opening}{indent} " + f",{indent} ".join(items) + indent + closing


def _line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
