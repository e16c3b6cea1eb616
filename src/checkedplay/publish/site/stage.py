"""Lay out the sources that Jupyter Book reads, and the files that its pages link to."""

import json
import mimetypes
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from checkedplay.publish.book import cells, outputs
from checkedplay.publish.book.cells import Output
from checkedplay.publish.book.layout import Book, Notebook, figure_path
from checkedplay.publish.book.prose import read_markdown
from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check.formats import render
from checkedplay.publish.check.page import unmarked
from checkedplay.publish.check.report import Finding, Kind
from checkedplay.publish.record.entries import KINDS, MIME_TYPE, Line
from checkedplay.publish.site import cards, records
from checkedplay.publish.site.downloads import Repository, notebook_files
from checkedplay.publish.site.references import as_bibtex

_SHOWABLE = {"text/html", "text/markdown", "text/latex", "text/plain"}
_SHOWABLE |= {"image/svg+xml", "image/png", "image/jpeg", "image/gif"}
_UNCHECKED = {"html": '<p class="unchecked">This output is not checked.</p>'}
_FOLDER_SETTING = re.compile(
    r"(?m)^( *)(?:html_extra_path|html_static_path|templates_path|local_extensions):"
    r"(.*(?:\n\1[ -].*)*)"
)


@dataclass
class Staged:
    """Files by their paths: in the folder that Sphinx reads, and in the site."""

    sources: dict[str, bytes] = field(default_factory=dict)
    assets: dict[str, bytes] = field(default_factory=dict)
    faults: list[Finding] = field(default_factory=list)


class Stage:
    """Works out the files of one snapshot after another, and a chapter's only when it changes."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._chapters: dict[Notebook, tuple[object, Staged]] = {}

    def of(self, snapshot: Snapshot) -> Staged:
        """Work out every file that the site of a snapshot is built from."""
        book, whole = self._book, Staged()
        texts = {name: book.read(name) for name in ("_config.yml", "_toc.yml")} | snapshot.pages
        for path in _mentioned(book, snapshot, texts["_config.yml"]):
            picture = snapshot.pictures.get(path)
            whole.sources[path] = picture.encode() if picture else (book.root / path).read_bytes()
            if path.endswith(".bib"):
                whole.sources[path] = as_bibtex(book.read(path)).encode()
            if (mimetypes.guess_type(path)[0] or "").startswith(("image", "audio", "video")):
                whole.assets[path] = whole.sources[path]  # Sphinx does not look into an <img>
        for path, text in snapshot.texts.items():
            if stand_ins := dict(_stand_ins(book, snapshot, path, text)):
                texts[f"{path.rpartition('.')[0]}.stand-ins.json"] = json.dumps(stand_ins)
        whole.sources |= {path: text.encode() for path, text in texts.items()}
        whole.assets |= {path: text.encode() for path, text in cards.source_pages(book, snapshot)}

        ours = Path(__file__).with_name("static").iterdir()
        whole.sources |= {f"_static/{path.name}": path.read_bytes() for path in ours}
        for path in (static := book.files("book/_static/**/*")):
            inside, content = path.removeprefix("book/_static/"), (book.root / path).read_bytes()
            if "/" in inside:  # every page links all that is in _static, so this goes elsewhere
                whole.assets[f"assets/{inside}"] = content
            else:
                whole.sources[f"_static/{inside}"] = content

        repository = Repository.of(book)
        for notebook, chapter in snapshot.chapters.items():
            lenient = "numerals" in snapshot.leeway.get(notebook.source, [])
            made_from = chapter, repository, static, lenient
            if self._chapters.get(notebook, (None,))[0] != made_from:
                self._chapters[notebook] = made_from, _chapter(book, chapter, repository, lenient)
            part = self._chapters[notebook][1]
            whole.sources |= part.sources
            whole.assets |= part.assets
            whole.faults += part.faults
        return whole


def _chapter(book: Book, chapter: Chapter, repository: Repository | None, lenient: bool) -> Staged:
    """Give MyST-NB the executed notebook, with each record as an output of our own type."""
    notebook, staged = chapter.notebook, Staged()
    shown = []
    for number, (cell, _) in enumerate(cells.placed_code(chapter.source), start=1):
        own = chapter.outputs[number - 1]
        shown.append([each for output in own for each in _output(book, chapter, output)])
        if cells.is_unchecked(cell) and not all(map(outputs.is_recorded, own)):
            shown[-1].insert(0, _ours(_UNCHECKED))
        for forms in filter(None, map(_not_showable, own)):
            place, what = (
                chapter.place(Line(number, 1)),
                f"shows {forms}, which the site cannot show",
            )
            staged.faults.append(Finding(Kind.FAULT, str(place), what=what, leeway="pictures"))
    for key, entry in chapter.records.explorables.items():
        if not book.has(script := f"{records.EXPLORABLES}/{key}.js"):
            what = f"{script} is missing, and this explorable needs it"
            staged.faults.append(Finding(Kind.FAULT, str(chapter.place_of(entry)), key, what))

    document = cells.filled(cells.parse(chapter.source), shown)
    for cell in document.cells:
        if "parameters" in cells.tags(cell):
            cell.metadata.tags.append("hide-input")
            prompts = dict.fromkeys(["code_prompt_show", "code_prompt_hide"], "Parameters")
            cell.metadata["mystnb"] = prompts | cell.metadata.get("mystnb", {})
        if "raw_mimetype" in cell.metadata:  # Jupyter's name for what MyST-NB calls the format
            kind = cell.metadata.pop("raw_mimetype")
            cell.metadata.setdefault("format", kind if kind == "text/html" else "")
    files, up = [notebook.stored, notebook.source], "../" * notebook.source.count("/")
    lines = [line - 2 for _, line in cells.placed(chapter.source)]  # as MyST-NB counts them
    footer = render("downloads.html", files=files, up=up, repository=repository)
    document.cells.append(_raw_cell("downloads", footer))
    if count := lenient and len(list(unmarked(read_markdown(notebook.source, chapter.source)))):
        titled = (n for n, cell in enumerate(document.cells, 1) if cell.cell_type == "markdown")
        document.cells.insert(
            below := next(titled), _raw_cell("unchecked", render("unchecked.html", count=count))
        )
        lines.insert(below, 0)
    document.metadata["source_map"] = [*lines, 0]
    staged.sources = {notebook.stored: json.dumps(document).encode(), notebook.source: b""}
    files_of = (*records.figure_files(chapter), *notebook_files(chapter, repository))
    staged.assets = {path: text.encode() for path, text in files_of}
    return staged


def _raw_cell(name: str, html: str) -> dict[str, object]:
    source = json.dumps({"html": html})
    return {"cell_type": "raw", "id": name, "metadata": {"format": MIME_TYPE}, "source": source}


def _output(book: Book, chapter: Chapter, output: Output) -> Iterator[Output]:
    if outputs.is_recorded(output):
        for kind in KINDS:  # a caption is none of them: it is a part of its figure
            if (key := outputs.recorded_as(output, kind) or "") in chapter.records[kind]:
                yield _ours(records.shown(book, chapter, kind, key))
    elif "data" not in output:
        yield output
    elif not _not_showable(output):
        yield output | {"data": {k: v for k, v in output["data"].items() if k in _SHOWABLE}}


def _ours(shown: dict[str, str]) -> Output:
    return {"output_type": "display_data", "data": {MIME_TYPE: shown}, "metadata": {}}


def _not_showable(output: Output) -> str:
    """Name an output's forms if we can show none. Beside those, plain text is a mere stand-in."""
    richer = output.get("data", {}).keys() - {"text/plain"}
    return "" if richer & _SHOWABLE else ", ".join(sorted(richer))


def _stand_ins(book: Book, snapshot: Snapshot, path: str, text: str) -> Iterator[tuple[str, str]]:
    """Yield the HTML for each line that may stand for a recorded figure or a list."""
    up = "../" * path.count("/")
    if "<!-- claims -->" in text:
        yield "<!-- claims -->", records.claims_html(book, snapshot, up)
    if "<!-- verdicts -->" in text:
        yield "<!-- verdicts -->", records.verdicts_html(snapshot, up)
    for key in snapshot.records.figures if "![" in text else ():
        if posixpath.basename(figure_path(key)) in text:
            yield (
                figure_path(key),
                records.figure_html(snapshot.chapter_of("figures", key), key, up),
            )


def _mentioned(book: Book, snapshot: Snapshot, config: str) -> list[str]:
    """List the files that a page or a setting names, and so might include, show, cite or offer."""
    placed = (each for c in snapshot.chapters.values() for each in cells.placed(c.source))
    prose = (cell.source for cell, _ in placed if cell.cell_type != "code")
    text = "\n".join([config, *snapshot.pages.values(), *prose])
    words = set(re.findall(r"[\w.-]*\w", text))

    def is_named(name: str) -> bool:
        named = name in words or (" " in name and name in text.replace("%20", " "))
        return named or (name.endswith(".bib") and "bibliography}" in text)

    paths = {*book.files("*"), *book.own_files(), *snapshot.pictures}
    found = {path for path in paths if is_named(posixpath.basename(path))}
    for setting in _FOLDER_SETTING.finditer(config):
        for path in map(posixpath.normpath, re.findall(r"[\w.][\w./-]*", setting[2])):
            if (book.root / path).is_dir() and not path.startswith("."):
                found.update(filter(book.has, book.below(path)))
            elif book.has(path) and not path.startswith(".."):
                found.add(path)
    chapters = {path for each in snapshot.chapters for path in (each.source, each.stored)}
    return sorted(found - chapters - snapshot.pages.keys())
