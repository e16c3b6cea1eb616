"""Tell which of a notebook's two files was edited, and carry the edit to the source.

The ``.ipynb`` remembers the cells that both files had when it was written.
"""

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import jupytext
import nbformat
from nbformat import NotebookNode

from checkedplay.errors import InputError
from checkedplay.publish.book import cells
from checkedplay.publish.book.layout import Book, Notebook

_PERCENT = (
    "a line of prose that begins with %% would start a new cell in a script; put it in backticks, "
    "or write &#37;% for it"
)


class Edited(Enum):
    """Which file of a pair is ahead of the other."""

    NEITHER = auto()
    SOURCE = auto()
    STORED = auto()
    BOTH = auto()


class Pair(NamedTuple):
    """A notebook as its author last left it."""

    source: str  # with any edit that was made in the other file
    stored: NotebookNode | None
    edited: Edited = Edited.SOURCE
    guessed: bool = False  # the stored file remembers nothing, so the newer one was taken
    damage: str = ""  # why there is no stored notebook
    has_source: bool = True

    @property
    def has_new_code(self) -> bool:
        """Whether the stored outputs are not those of the source's code."""
        return not self.stored or _texts(self.stored) != _texts(cells.parse(self.source))


def read_pair(book: Book, notebook: Notebook) -> Pair:
    """Read both files of a notebook, either of which may be missing."""
    if not book.has(notebook.source):
        stored = read_stored(book, notebook)
        return Pair(_carried(notebook, "", stored), stored, Edited.STORED, has_source=False)
    source = read_source(book, notebook)
    try:
        stored = read_stored(book, notebook)
    except InputError as error:
        return Pair(source, None, guessed=book.has(notebook.stored), damage=str(error))
    in_source, in_stored = cells.digests(cells.parse(source)), cells.digests(stored)
    if in_source == in_stored:
        return Pair(source, stored, Edited.NEITHER)
    memory = stored.metadata.get("checkedplay")
    remembered = isinstance(memory, dict) and isinstance(memory.get("cells"), str)
    if remembered:
        edited = _who_edited(memory["cells"].split(), in_source, in_stored)
    else:
        times = [(book.root / path).stat().st_mtime for path in (notebook.source, notebook.stored)]
        edited = Edited.STORED if times[1] > times[0] else Edited.SOURCE
    if edited is Edited.STORED:
        source = _carried(notebook, source, stored)
    return Pair(source, stored, edited, guessed=not remembered)


def read_source(book: Book, notebook: Notebook) -> str:
    """Read the source of a notebook, and make sure that its cells are those that were meant."""
    source = book.read(notebook.source)
    try:
        placed = cells.placed(source)
    except Exception as error:  # jupytext and nbformat raise many kinds, with no common base
        what = "its header or a `# %%` line cannot be read"
        raise InputError(f"{notebook.source}: {what}: {cells.reason(error)}") from None
    lines = source.split("\n")
    for (text, start), (cell, _) in pairwise(placed):
        marker = start + text.source.count("\n")  # the line after the text, counted from zero
        titled = re.match(r"# ?%%+ +[^\s\[][^=\[]*$", "".join(lines[marker : marker + 1]))
        only_words = not re.search(r"(?m)^[^#\n]", cell.source)
        if (text.cell_type, cell.cell_type) == ("markdown", "code") and titled and only_words:
            raise InputError(f"{notebook.source}:{marker + 1}: {_PERCENT}")
    return source


def read_stored(book: Book, notebook: Notebook) -> NotebookNode:
    """Read the executed notebook that is published. It is shared, and must not be changed."""
    if not book.has(notebook.stored):
        raise InputError(f"{notebook.stored}: is missing")
    try:
        return _validated(book.read(notebook.stored))
    except Exception as error:  # nbformat raises many kinds, with no common base
        reason = cells.reason(error).removeprefix(f"{book.root / notebook.stored}: ")
        raise InputError(f"{notebook.stored}: is not a notebook: {reason}") from None


@lru_cache(maxsize=256)
def _validated(text: str) -> NotebookNode:
    invalid: dict[str, Exception] = {}
    document: NotebookNode = nbformat.reads(text, 4, capture_validation_error=invalid)
    if invalid:
        raise invalid["ValidationError"]
    return document


def _texts(document: NotebookNode) -> list[str]:
    return [cell.source.strip() for cell in cells.code_cells(document)]


def _who_edited(base: list[str], source: list[str], stored: list[str]) -> Edited:
    if _has_edits_of(base, stored, source):
        return Edited.SOURCE
    return Edited.STORED if _has_edits_of(base, source, stored) else Edited.BOTH


def _has_edits_of(base: list[str], behind: list[str], ahead: list[str]) -> bool:
    """Tell whether ``ahead`` has each edit in ``behind``, as when JupyterLab saved both files."""
    return _edits(base, behind) <= _edits(base, ahead)


def _edits(base: list[str], version: list[str]) -> set[int | str]:
    """List the places of the cells that were removed, and the cells that were added."""
    edits: set[int | str] = set()
    for kind, start, stop, first, last in _matcher(base, version).get_opcodes():
        if kind != "equal":
            edits |= {*range(start, stop), *version[first:last]}
    return edits


def _matcher(old: list[str], new: list[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, old, new, autojunk=False)


def _carried(notebook: Notebook, source: str, stored: NotebookNode) -> str:
    """Give the source the stored notebook's cells, keeping its header and its cells' titles."""
    if any(cell.get("attachments") for cell in stored.cells):
        raise InputError(
            f"{notebook.stored}: has a picture pasted into a cell, which {notebook.source} cannot "
            "hold; save the picture as a file, and link to it"
        )
    document = jupytext.reads(source, fmt=cells.format_of(source))
    steps = _matcher(cells.digests(document), cells.digests(stored)).get_opcodes()
    old, document.cells = document.cells, []
    for kind, start, stop, first, last in steps:
        for place, cell in enumerate(stored.cells[first:last], start):
            if kind == "equal":
                document.cells.append(old[place])
                continue
            replaces = place < stop and old[place].cell_type == cell.cell_type
            was = old[place] if replaces else nbformat.v4.new_raw_cell()
            own = {k: v for k, v in was.metadata.items() if k not in cells.for_the_page(was)}
            metadata = own | {"tags": cells.tags(cell)} | cells.for_the_page(cell)
            kept = {name: value for name, value in metadata.items() if value != []}
            document.cells.append(nbformat.from_dict({**cell, "metadata": kept}))
    document.metadata.setdefault("jupytext", {}).pop("cell_metadata_filter", None)
    carried = str(jupytext.writes(document, fmt=cells.format_of(source)))
    read_back = cells.digests(cells.parse(carried))
    for number, (cell, digest) in enumerate(zip(stored.cells, cells.digests(stored), strict=True)):
        if read_back[number : number + 1] != [digest]:
            why = _PERCENT if re.search(r"(?m)^\s*(# ?)?%%", cell.source) else "reword or split it"
            opening = cell.source.strip().partition("\n")[0][:60]
            raise InputError(
                f"{notebook.stored}: cell {number + 1} (`{opening}`) would not read back the same "
                f"from {notebook.source}, so nothing was changed: {why}"
            )
    return carried
