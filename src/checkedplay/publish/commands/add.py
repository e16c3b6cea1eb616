"""``add``: bring a notebook into the book as it is, with the files that it reads."""

import base64
import glob
import mimetypes
import os
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import jupytext
import nbformat
import yaml
from nbformat import NotebookNode

from checkedplay.errors import InputError
from checkedplay.files import read_text
from checkedplay.publish.book import cells, transaction, unchecked
from checkedplay.publish.book.layout import MAX_BYTES, Book, Notebook, as_key, is_ignored
from checkedplay.publish.commands.starter import write_new

MOST_FILES = 5_000
MOST_BYTES = 500_000_000

_STRING = re.compile(r"""(?=(["'])([^"'\n]{1,300})\1)""")
_WORD = re.compile(r"[\w./-]*\w")
_LINK = re.compile(r"""(?:\]\(<?|\bsrc=["']?)([^)>"'\n]+)""")
_IMPORT = re.compile(r"(?m)^\s*(?:from\s+([\w.]+)\s+import\s+\(?([\w, ]*)|import\s+([\w., ]+))")
_BLANK = re.compile(r"\{[^{}]*\}|%\d*[sd]")  # that a format fills in
_INSTALLS = re.compile(r"(?:\s*(?:#.*|[!%]\s*(?:pip3?|conda|mamba|uv pip) install\b.*)(?:\n|$))+")


def add(book: Book, original: Path) -> tuple[str, list[str]]:
    """Copy a notebook and its files into the book, and list it. Return it, and what was written."""
    document, original = _read(original), original.resolve()
    files = {} if _is_in_place(book, original) else _files_read(original, document)
    top = Path(os.path.commonpath([original.parent, *(each.parent for each in files)]))
    with transaction.locked(book):
        name = _name(original, {each.stem for each in files if each.parent == original.parent})
        topic = _topic(document) or name
        folder = Path("notebooks", topic, original.parent.relative_to(top))
        if _is_in_place(book, original):
            folder, name = original.parent.relative_to(book.root), original.stem
        stem = (folder / name).as_posix()
        if stem in book.contents():
            raise InputError(
                f"{stem} is a chapter already; edit it there, or rename {original.name}"
            )
        new = {Path("notebooks", topic, each.relative_to(top)): each.read_bytes() for each in files}
        new |= {folder / picture: content for picture, content in _attachments(document, name)}
        suffix, source = _as_source(_completed(document, original.stem), original)
        notebook = Notebook(stem + suffix)
        if book.root / notebook.source != original:
            new[Path(notebook.source)] = source.encode()
        for path, content in list(new.items()):
            if book.has(str(path)) and (book.root / path).read_bytes() == content:
                del new[path]
            elif os.path.lexists(book.root / path):
                raise InputError(f"{path} exists already, and add overwrites nothing")
        leeway = unchecked.read(book) | {notebook.source: list(unchecked.EVERY_LEEWAY)}
        changes = {"_toc.yml": _listed(book, stem), unchecked.PATH: unchecked.dumps(leeway)}
        write_new({book.root / path: content for path, content in new.items()})
        transaction.commit(book, changes)
    return notebook.source, [path.as_posix() for path in new]


def _read(path: Path) -> NotebookNode:
    if path.suffix.lower() not in (".ipynb", ".py", ".md"):
        raise InputError(
            f"{path}: is not an .ipynb, a percent script (.py) or a MyST notebook (.md)"
        )
    text = read_text(path, limit=MAX_BYTES)
    try:
        forms = {".py": "py:percent", ".md": "md:myst"}
        document: NotebookNode = jupytext.reads(text, fmt=forms.get(path.suffix.lower(), "ipynb"))
    except Exception as error:  # jupytext and nbformat raise many kinds, with no common base
        raise InputError(f"{path}: is not a notebook: {cells.reason(error)}") from None
    for number, cell in enumerate(document.cells, start=1):
        if cell.get("cell_type") not in ("code", "markdown", "raw"):
            raise InputError(f"{path}: the cell_type of cell {number} is not code, markdown or raw")
    language = str(document.metadata.get("kernelspec", {}).get("language") or "python")
    if not language.lower().startswith("python"):
        raise InputError(f"{path}: is in {language}, and a chapter must be in Python")
    return document


def _is_in_place(book: Book, original: Path) -> bool:
    return original.is_relative_to(book.root / "notebooks")


def _name(original: Path, helpers: set[str]) -> str:
    """Make a plain name, by which the chapter hides no module that it might import."""
    name = as_key(original.stem) or "chapter"
    return f"{name}-notebook" if name in helpers or ("-" not in name and find_spec(name)) else name


def _topic(document: NotebookNode) -> str:
    """Return the topic that a notebook records under, if it does."""
    code = "\n".join(cell.source for cell in cells.code_cells(document))
    named = re.search(r"""\bRecord\(["']([\w-]+)["']\)""", code)
    return named[1] if named else ""


def _files_read(original: Path, document: NotebookNode) -> dict[Path, None]:
    """Find what a notebook and its own modules name. In doubt, take more."""
    here = original.parent
    found: dict[Path, None] = {}
    prose = "\n".join(cell.source for cell in document.cells if cell.cell_type != "code")
    code = "\n".join(cell.source for cell in cells.code_cells(document))
    waiting = [here / unquote(link.split(' "')[0]) for link in _LINK.findall(prose)]
    waiting = [
        each for each in waiting if os.path.isfile(each) and each.suffix not in (".ipynb", ".md")
    ]
    waiting += _named(code, [here])
    for path in waiting:  # which grows
        path = Path(os.path.normpath(path))
        if path not in found and path != original and not is_ignored(path.name):
            found[path] = None
            if path.suffix == ".py":
                waiting += _named(path.read_text("utf-8", "replace"), [here, path.parent])
        if len(found) > MOST_FILES:
            break
    if len(found) > MOST_FILES or sum(each.stat().st_size for each in found) > MOST_BYTES:
        raise InputError(
            f"{original}: seems to read more than {MOST_FILES:,} files or {MOST_BYTES:,} bytes; "
            "put it and its data under notebooks/ yourself, and add it from there"
        )
    return found


def _named(code: str, folders: list[Path]) -> Iterator[Path]:
    """Yield the files that some code may mean by its strings, its commands and its imports."""
    code = re.sub(r"(?m)^\s*#.*", "", code)
    texts = {match[2] for match in _STRING.finditer(code)}
    texts.update(_WORD.findall(" ".join(re.findall(r"(?m)^\s*[!%].*", code))))
    texts = {text for text in texts if not os.path.isabs(text) and "\0" not in text}
    above = {"/".join([".."] * depth) for depth in (1, 2)} if texts & {"..", "../"} else set()
    inner = [f / up / t for f in folders for up in ("", *above) for t in texts if t.strip("./ ")]
    inner = [each for each in inner if os.path.isdir(each)]
    places = [*folders, *(f / t for f in folders for t in texts | above if t and not t.strip("./"))]
    for module, names, plain in _IMPORT.findall(code):
        dotted = [
            module,
            *(f"{module}.{n}" for n in re.findall(r"\w+", names)),
            *re.findall(r"[\w.]+", plain),
        ]
        for parts in filter(
            None, (each.strip(".").split(".") for each in dotted if each.strip("."))
        ):
            for folder in (*places, *inner):
                yield from filter(os.path.isfile, [folder.joinpath(*parts).with_suffix(".py")])
                if os.path.isfile(folder / parts[0] / "__init__.py"):
                    yield from _below(folder / parts[0])
    for folder in inner:
        yield from _below(folder)
    for text in texts:
        pattern = _BLANK.sub("*", text)
        if re.search(r"\*.*\.\w+$|\w.*\*", pattern) and "**" not in pattern.replace("**/", ""):
            matches = (
                f / m for f in folders for m in glob.glob(pattern, root_dir=f, recursive=True)
            )
            yield from (m for m in matches if m.is_file() and m.suffix != ".ipynb")
        for folder in places:
            yield from filter(os.path.isfile, [folder / text])
            if re.fullmatch(r"[\w -]{1,100}", text):  # a name that its code gives a suffix to
                endings = (each for each in texts if re.fullmatch(r"\.\w+", each))
                yield from filter(os.path.isfile, (folder / f"{text}{end}" for end in endings))


def _below(folder: Path) -> Iterator[Path]:
    book = Book(folder)
    return (
        folder / path for path in book.below("") if book.has(path) and not path.endswith(".ipynb")
    )


def _attachments(document: NotebookNode, name: str) -> Iterator[tuple[str, bytes]]:
    """Turn each picture that was pasted into a cell into a file, and link to that."""
    for number, cell in enumerate(document.cells, start=1):
        for place, (title, forms) in enumerate(cell.pop("attachments", {}).items(), start=1):
            for form, content in list(forms.items())[:1]:
                file = f"{name}-{number}-{place}{mimetypes.guess_extension(form) or ''}"
                for written in (title, title.replace(" ", "%20")):
                    cell.source = cell.source.replace(f"attachment:{written}", file)
                yield (
                    file,
                    content.encode() if content.startswith("<") else base64.b64decode(content),
                )


def _completed(document: NotebookNode, title: str) -> NotebookNode:
    """Keep only what the author wrote, with a title on top, and install nothing when it runs."""
    kept = []
    for cell in (each for each in document.cells if each.source.strip()):
        tags = cells.tags(cell)
        if (
            cell.cell_type == "code"
            and "install" in cell.source
            and _INSTALLS.fullmatch(cell.source)
        ):
            tags.append("skip-execution")
        make = getattr(nbformat.v4, f"new_{cell.cell_type}_cell")
        metadata = ({"tags": tags} if tags else {}) | cells.for_the_page(cell)
        kept.append(make(cell.source.strip("\n").rstrip(), metadata=metadata))
    prose = "\n\n".join(cell.source for cell in kept if cell.cell_type == "markdown")
    first = re.search(r"(?m)^(#+) +\S|^\S.*\n(=)={2,}$", prose)
    if not first or (first[1] or first[2]) not in ("#", "="):
        words = " ".join(title.replace("_", " ").split())
        kept.insert(0, nbformat.v4.new_markdown_cell(f"# {words[:1].upper()}{words[1:]}"))
    whole: NotebookNode = nbformat.v4.new_notebook(
        cells=kept, metadata=cells.for_the_page(document)
    )
    return whole


def _as_source(document: NotebookNode, original: Path) -> tuple[str, str]:
    """Write a notebook in the first of our two formats from which it reads back the same."""
    kernel = {"kernelspec": cells.parse("").metadata.kernelspec}
    forms = [
        (".py", "py:percent", {"notebook_metadata_filter": "myst,mystnb,-all"}),
        (".md", "md:myst", {}),
    ]
    for suffix, form, options in reversed(forms) if original.suffix == ".md" else forms:
        copy = nbformat.from_dict(
            document | {"metadata": document.metadata | kernel | {"jupytext": options}}
        )
        source = str(jupytext.writes(copy, fmt=form))
        if cells.digests(cells.parse(source)) == cells.digests(document):
            return suffix, source
    raise InputError(f"{original}: has a cell that neither a script nor MyST can hold as it is")


def _listed(book: Book, stem: str) -> str:
    """Return ``_toc.yml`` with one more chapter, after the last one, and with its comments."""
    text, chapters = book.read("_toc.yml"), {each.stem for each in book.notebooks()}
    tree: Any = yaml.compose(text)
    root = {key.value: value for key, value in tree.value}
    entries = next((root[key] for key in ("chapters", "sections", "entries") if key in root), None)
    if "parts" in root:
        entries = next(v for k, v in root["parts"].value[-1].value if k.value == "chapters")
    if entries is None:
        return f"{text.rstrip()}\nchapters:\n  - file: {stem}\n"
    if entries.flow_style:
        end = entries.end_mark.index - 1
        return f"{text[:end].rstrip().rstrip(',')}, {{file: {stem}}}{text[end:]}"
    ours = [
        e
        for e in entries.value
        if any(v.value in chapters for k, v in e.value if k.value == "file")
    ]
    following = entries.value[entries.value.index([*entries.value, *ours][-1]) + 1 :]
    lines = f"{text.rstrip()}\n".splitlines(keepends=True)
    last = following[0].start_mark.line if following else entries.end_mark.line
    if not following and entries.end_mark.index >= len(text.rstrip()):
        last = len(lines)
    lines.insert(last, f"{' ' * entries.start_mark.column}- file: {stem}\n")
    return "".join(lines)
