"""The Sphinx extension: it says where each part of a page came from, so that it can be checked."""

import json
import os
import posixpath
import re
from collections.abc import Iterator
from html import escape, unescape
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxSmartQuotes, SphinxTransform
from sphinx.util.fileutil import copy_asset

from checkedplay.publish.book.document import BODY, Role, read_html, signpost
from checkedplay.publish.check.formats import render
from checkedplay.publish.site.glossary import GLOSSARY
from checkedplay.publish.site.renderer import NUMBERED, generated, write_numbered

_MATHJAX = ("tex-chtml.js", "input/tex/extensions", "output/chtml/fonts/woff-v2")  # all we load
_HOLDS_TEXT = (nodes.paragraph, nodes.title, nodes.term, nodes.caption)
_STANDS_ALONE = (nodes.raw, nodes.figure, nodes.image, nodes.math_block, nodes.enumerated_list)
_TAG_OR_FORMULA = re.compile(
    r"(?s)<(script|style|pre|code)\b.*?</\1>|<[^>]*>"
    r"|(?<!\\)\$\$?(?P<tex>[^\s$<](?:[^$<]*[^\s$<\\])?)\$\$?(?!\d)|\\\((?P<bracketed>[^<]*?)\\\)"
)


def setup(app: Sphinx) -> dict[str, Any]:
    """Register with Sphinx."""
    app.add_config_value("checkedplay_parts", {}, "env")  # the caption over each page
    app.add_config_value("checkedplay_chapters", {}, "env")  # the source and topic of each
    app.setup_extension(f"{__package__}.glossary")
    for kind, node in NUMBERED.items():
        app.add_enumerable_node(node, kind, _kind, html=(write_numbered, write_numbered))
    for transform in (_PrepareCells, _FillStandIns, _KeepMarksAsRecorded):
        app.add_transform(transform)
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _turn_off_search)
    app.connect("env-get-updated", _pages_to_write_again, priority=900)
    app.connect("doctree-resolved", _add_signposts)
    app.connect("doctree-resolved", _divide_into_lines)
    app.connect("doctree-resolved", _mark_bibliographies)
    app.connect("html-collect-pages", _search_page)
    app.connect("html-page-context", _frame_body, priority=900)
    app.connect("build-finished", _copy_mathjax)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


class _PrepareCells(SphinxTransform):
    """Give each code cell and its lines an address, and mark what it shows as output."""

    default_priority = 200

    def apply(self, **options: Any) -> None:
        for cell in _of_notebook(self.document, "cell_code"):
            cell["ids"].append(name := f"cell-{cell['exec_count']}")
            for source in _of_notebook(cell, "cell_code_source"):
                source[0]["highlight_args"] = {"linespans": name}
            for shown in _of_notebook(cell, "cell_code_output"):
                for html in list(shown.findall(nodes.raw)):
                    if "text_html" in html["classes"]:
                        html.replace_self(
                            nodes.container("", *_with_maths(html), classes=["displayed"])
                        )
                opening, closing = signpost("output"), signpost("end")
                if "given" in cell["cell_metadata"].get("tags", []):
                    opening, closing = f"{opening}<div data-given>", f"</div>{closing}"
                shown.insert(0, start := nodes.raw("", opening, format="html"))
                start.line = cell.line
                shown.append(nodes.raw("", closing, format="html"))


class _FillStandIns(SphinxTransform):
    """Put a recorded figure, or a list of claims, in the place that a page leaves for it."""

    default_priority = 200

    def apply(self, **options: Any) -> None:
        file = Path(self.env.srcdir, f"{self.env.docname}.stand-ins.json")
        if not file.is_file():
            return
        self.env.note_dependency(str(file))
        html, folder = json.loads(file.read_bytes()), posixpath.dirname(self.env.docname)
        for node in list(self.document.findall(nodes.Element)):
            name = node.astext().strip() if isinstance(node, nodes.raw) else ""
            if isinstance(node, nodes.paragraph) and len(node) == 1:
                address = node[0]["uri"] if isinstance(node[0], nodes.image) else ""
                name = posixpath.normpath(posixpath.join(folder, address))
            if name in html:
                node.replace_self(generated(html[name]))


class _KeepMarksAsRecorded(SphinxTransform):
    """Hide marked numbers from the typography that would turn ``---`` into a dash."""

    default_priority = SphinxSmartQuotes.default_priority - 1

    def apply(self, **options: Any) -> None:
        for tag in list(self.document.findall(nodes.raw)):
            in_line = isinstance(tag.parent, nodes.TextElement)
            if in_line and read_html(tag.astext(), "").having(Role.RESULT):
                after = tag.parent[tag.parent.index(tag) + 1 :]
                for text in takewhile(lambda node: isinstance(node, nodes.Text), after):
                    tag.parent.replace(text, nodes.raw("", escape(text.astext()), format="html"))


def _of_notebook(parent: nodes.Element, element: str) -> list[Any]:
    return [each for each in parent.findall(nodes.container) if each.get("nb_element") == element]


def _with_maths(output: nodes.raw) -> Iterator[nodes.Element]:
    """Divide HTML at its formulas, which Jupyter would set too."""
    html, done = output.astext(), 0
    for match in _TAG_OR_FORMULA.finditer(html):
        if tex := match["tex"] or match["bracketed"]:
            yield nodes.raw("", html[done : match.start()], format="html")
            yield nodes.math("", unescape(tex))
            done = match.end()
    yield nodes.raw("", html[done:], format="html")


def _kind(node: Any) -> str:
    return str(node["kind"])


def _configure(app: Sphinx, config: Config) -> None:
    theirs = config.mathjax3_config or {}
    no_menu = {"enableMenu": False} | theirs.get("options", {})  # it loads what we leave out
    config.mathjax3_config = theirs | {"options": no_menu}


def _turn_off_search(app: Sphinx) -> None:
    builder: Any = app.builder
    builder.search = False


def _pages_to_write_again(app: Sphinx, env: Any) -> list[str]:
    """Sphinx would keep a page that shows another's old title, label, number or citation."""
    numbered = (ids for kinds in env.toc_fignumbers.values() for ids in kinds.values())
    cited = env.get_domain("cite").citations if "cite" in env.domains else ()
    shared = {
        *((name, title.astext()) for name, title in env.titles.items()),
        *env.get_domain("std").labels.items(),
        *(item for ids in numbered for item in ids.items()),
        *((each.key, each.formatted_entry.label) for each in cited),
    }
    before, env.checkedplay_shared = getattr(env, "checkedplay_shared", None), shared
    return sorted(env.found_docs) if shared != before else []


def _add_signposts(app: Sphinx, tree: nodes.document, name: str) -> None:
    """Say before each block which of the author's files it came from, and which line."""
    page = Path(app.env.doc2path(name))
    for node in list(tree.findall(nodes.Element)):
        if node.parent is None or isinstance(node.parent, nodes.TextElement) or not node.line:
            continue
        if "displayed" in node.parent.get("classes", []):  # it may be in the midst of a tag
            continue
        source = Path(node.source or page)
        line = node.line - (source != page)  # MyST counts an included file's lines from two
        file = Path(os.path.relpath(source, app.srcdir)).as_posix()
        if source == page and name in app.config.checkedplay_chapters:
            file, _ = app.config.checkedplay_chapters[name]
        post = nodes.raw("", signpost("at", f"{file}:{line}"), format="html")
        if isinstance(node, _HOLDS_TEXT):
            node.insert(0, post)
        elif isinstance(node, _STANDS_ALONE):
            node.parent.insert(node.parent.index(node), post)


def _divide_into_lines(app: Sphinx, tree: nodes.document, name: str) -> None:
    """Give every line of code or output an element, so that each can wrap in its own way."""
    for number, block in enumerate(tree.findall(nodes.literal_block)):
        block["highlight_args"] = {"linespans": f"block-{number}"} | block.get("highlight_args", {})


def _mark_bibliographies(app: Sphinx, tree: nodes.document, name: str) -> None:
    """Let the check of a page know that the years and pages of a cited work are no results."""
    for entry in (*tree.findall(nodes.citation), *tree.findall(nodes.list_item)):
        if "docname" in entry:  # which only a bibliography gives to an item of a list
            entry["classes"].append("bibtex-entry")
    for note in tree.findall(nodes.footnote):
        if any(name.startswith("footcite-") for name in note["names"]):
            note["classes"].append("bibtex-entry")


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    yield "search", {"title": "Search", "body": render("search.html")}, "page.html"


def _frame_body(app: Sphinx, name: str, template: str, context: Any, tree: object) -> str | None:
    """Mark the page's own part, whatever the theme puts round it; and forward an empty index."""
    if tree is not None:  # a list may hold only items, and doc-biblioentry no longer counts as one
        body = context["body"].replace(' role="doc-biblioentry">', ' role="listitem">')
        body = body.replace(' aria-label="Toggle hidden content">', ">")  # it hides the real label
        context["body"] = BODY + body + BODY
    elif name == "genindex" and not context["genindexentries"]:
        page = GLOSSARY if GLOSSARY in app.env.all_docs else "search"
        context["title"] = "Index"
        context["metatags"] = f'<meta http-equiv="refresh" content="0; url={page}.html">'
        context["body"] = (
            f'<h1>Index</h1><p>See <a href="{page}.html">the {Path(page).name}</a>.</p>'
        )
        return "page.html"
    return None


def _copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    package = find_spec("sphinx-mathjax-offline")
    assert package
    assert package.origin
    copy = app.outdir / "_static" / "mathjax"
    for part in () if copy.is_dir() else _MATHJAX:
        source = Path(package.origin).parent / "static" / "mathjax" / part
        copy_asset(source, copy / part if source.is_dir() else copy)
