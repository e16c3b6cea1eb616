"""Turn a chapter's source into cells, and write its ``.ipynb`` without anything that varies."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from textwrap import shorten
from typing import Any, NamedTuple, TypeAlias

import jupytext
import nbformat
from jupytext.myst import matches_mystnb
from nbformat import NotebookNode

Output: TypeAlias = dict[str, Any]
Outputs: TypeAlias = Sequence[Sequence[Output]]  # of each code cell

_KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_FOR_THE_PAGE = ("myst", "mystnb", "format", "raw_mimetype")  # the metadata that is kept


class Placed(NamedTuple):
    """A cell, which must not be changed, and the line of the source on which its text begins."""

    cell: NotebookNode
    line: int


def is_notebook(path: str, text: str) -> bool:
    """Tell a chapter's source from a page: it is a script, or Markdown with a notebook's header."""
    return path.endswith(".py") or (text.startswith("---") and bool(matches_mystnb(text)))


def format_of(source: str) -> str:
    """Name a source's format as jupytext does."""
    return "md:myst" if source.startswith("---") else "py:percent"


def reason(error: Exception) -> str:
    """Say in a line why jupytext or nbformat refused a file. They may quote a whole cell."""
    return shorten(str(error).partition("\n")[0], 300) or "it does not follow the format"


def parse(source: str) -> NotebookNode:
    """Turn a source into a notebook, with cell ids that never change."""
    document: NotebookNode = nbformat.from_dict(json.loads(_parsed(source)))
    return document


@lru_cache(maxsize=1024)
def _parsed(source: str) -> str:
    document = jupytext.reads(source, fmt=format_of(source))
    document.metadata = _KERNEL | for_the_page(document)
    seen: Counter[str] = Counter()
    for cell in document.cells:
        seen[cell.cell_type] += 1
        cell.id = f"{cell.cell_type}-{seen[cell.cell_type]}"
        cell.metadata = ({"tags": tags(cell)} if tags(cell) else {}) | for_the_page(cell)
        if cell.cell_type == "code":  # IPython does not count blank lines at the top
            cell.source = re.sub(r"\A\s*\n", "", cell.source)
    return json.dumps(document, default=str)


@lru_cache(maxsize=1024)
def placed(source: str) -> list[Placed]:
    """Find each cell in its source."""
    lines, found, place = source.split("\n"), [], 0
    if source.startswith("---"):
        place = next((n for n, line in enumerate(lines) if n and line.startswith("---")), -1) + 1
    for cell in parse(source).cells:
        own = cell.source.split("\n")
        starts = (
            start
            for start in range(place, len(lines) - len(own) + 1)
            if not re.match(r"\s*# %%|`{3,}\{(code|raw)-cell|:tags:", lines[start])
            and all(line in lines[start + step] for step, line in enumerate(own))
        )
        place = next(starts, place)
        found.append(Placed(cell, place + 1))
        place += len(own)
    return found


def placed_code(source: str) -> list[Placed]:
    """Find each code cell. A cell's number is its place among these, counted from one."""
    return [each for each in placed(source) if each.cell.cell_type == "code"]


def tags(cell: NotebookNode) -> list[str]:
    """Return the tags of a cell."""
    return list(cell.metadata.get("tags", []))


def for_the_page(node: NotebookNode) -> dict[str, Any]:
    """Return the metadata of a cell or a notebook that says how to show it."""
    return {name: node.metadata[name] for name in _FOR_THE_PAGE if name in node.metadata}


def is_unchecked(cell: NotebookNode) -> bool:
    """Tell whether what a cell shows is not to be compared. Its records are compared still."""
    return _has_marker(cell, "NBVAL_IGNORE_OUTPUT", "NBVAL_SKIP", "PYTEST_VALIDATE_IGNORE_OUTPUT")


def may_raise(cell: NotebookNode) -> bool:
    """Tell whether a cell is meant to end in an exception."""
    return "raises-exception" in tags(cell) or _has_marker(cell, "NBVAL_RAISES_EXCEPTION")


def _has_marker(cell: NotebookNode, *markers: str) -> bool:
    """Look for one of nbval's markers, as a comment or as a tag."""
    comments = re.findall(r"(?m)^\s*#+\s*(\w+)\s*$", cell.source)
    return any(each in comments or each.lower().replace("_", "-") in tags(cell) for each in markers)


def code_cells(document: NotebookNode) -> list[NotebookNode]:
    """Return the code cells."""
    return [cell for cell in document.cells if cell.cell_type == "code"]


class Code(NamedTuple):
    """All that a cell says about how it runs. Papermill and nbval both go by this alone."""

    text: str  # nothing, if the cell is to be skipped
    may_raise: bool
    unchecked: bool
    given: bool  # its pictures need no record


def code_of(source: str) -> list[Code]:
    """Say how each code cell of a source runs."""
    return [
        Code(
            "" if "skip-execution" in tags(c) else c.source.rstrip(),
            may_raise(c),
            is_unchecked(c),
            "given" in tags(c),
        )
        for c, _ in placed_code(source)
    ]


def digests(document: NotebookNode) -> list[str]:
    """Return a short hash of what an author wrote in each cell."""
    written = (
        json.dumps(
            [c.cell_type, tags(c), c.source.strip(), *for_the_page(c).values()], sort_keys=True
        )
        for c in document.cells
    )
    return [hashlib.sha256(text.encode()).hexdigest()[:8] for text in written]


def dumps(source: str, outputs: Outputs, banner: str = "") -> str:
    """Return the text of an ``.ipynb`` file, which remembers the cells that it was written with."""
    document = parse(source)
    if banner:
        document.cells.insert(0, nbformat.v4.new_markdown_cell(banner, id="banner"))
    document.metadata["checkedplay"] = {"cells": " ".join(digests(document))}
    return str(nbformat.v4.writes(filled(document, outputs))) + "\n"


def filled(document: NotebookNode, outputs: Outputs) -> NotebookNode:
    """Put ``outputs`` in the code cells of ``document``."""
    for number, (cell, shown) in enumerate(zip(code_cells(document), outputs, strict=True), 1):
        cell.execution_count = number
        cell.outputs = nbformat.from_dict(list(shown))
        for output in cell.outputs:
            if output.output_type == "execute_result":
                output.execution_count = number
    return document
