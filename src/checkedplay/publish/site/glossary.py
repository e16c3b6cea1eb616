"""A Sphinx extension that links each term to the glossary, where a chapter first uses it.

A section of the glossary that is named after a part or a topic holds terms for that one alone.
A term in italics is also an everyday word, and is linked only where the prose emphasises it.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from checkedplay.publish.book.document import Role, read_html

GLOSSARY = "book/glossary"

_EMPHASIS = (nodes.emphasis, nodes.strong)
_TAG = re.compile(r"<(/?)(span|a|code|kbd|samp|abbr|sub|sup)\b([^>]*)>")


class _Term(NamedTuple):
    words: str
    anchor: str
    topics: frozenset[str]  # none, if it is for the whole book
    everyday: bool


def setup(app: Sphinx) -> dict[str, Any]:
    """Register with Sphinx."""
    app.connect("doctree-read", _add_anchors)
    app.connect("env-updated", _gather)
    app.connect("doctree-resolved", _link_page)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _add_anchors(app: Sphinx, tree: nodes.document) -> None:
    for entry in tree.findall(nodes.term) if app.env.docname == GLOSSARY else ():
        name = anchor = nodes.make_id(f"term-{entry.astext().partition(',')[0]}")
        while anchor in tree.ids:
            anchor = f"{name}-{len(tree.ids)}"
        if not entry["ids"]:
            entry["ids"], tree.ids[anchor] = [anchor], entry
        entry["classes"].append("glossary-entry")


def _gather(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Keep the terms, and return the pages to write again if they have changed."""
    entries = env.get_doctree(GLOSSARY).findall(nodes.term) if GLOSSARY in env.all_docs else ()
    terms = []
    for entry in entries:
        everyday = {each.astext().strip() for each in entry.findall(nodes.emphasis)}
        for words in filter(None, map(str.strip, entry.astext().split(","))):
            topics = _topics_of_section(entry, app.config)
            terms.append(_Term(words, entry["ids"][0], topics, words in everyday))
    terms.sort(key=lambda term: (-len(term.words), not term.topics))
    before, vars(env)["glossary_terms"] = vars(env).get("glossary_terms", []), terms
    pages = {app.config.root_doc, *app.config.checkedplay_chapters} & env.found_docs
    return sorted(pages) if terms != before else []


def _link_page(app: Sphinx, tree: nodes.document, name: str) -> None:
    chapters = app.config.checkedplay_chapters
    terms: list[_Term] = vars(app.env).get("glossary_terms", [])
    if not terms or (name not in chapters and name != app.config.root_doc):
        return
    address, linked = app.builder.get_relative_uri(name, GLOSSARY), set[_Term]()
    for paragraph in list(tree.findall(nodes.paragraph)):
        if isinstance(paragraph.parent, nodes.entry):
            continue
        topics = {chapters[name][1]} if name in chapters else _topics(paragraph, app.config)
        here = [term for term in terms if not term.topics or term.topics & topics]
        pattern = "|".join(f"({_pattern(term.words)})" for term in here) or "(?!)"
        for text in list(_prose(paragraph)):
            pieces: list[nodes.Node] = []
            done = 0
            for use in re.finditer(rf"(?i)(?<![\w-])(?:{pattern})(?![\w-])", text):
                term = here[(use.lastindex or 1) - 1]
                stressed = isinstance(text.parent, _EMPHASIS) and use[0] == text.parent.astext()
                if term not in linked and (stressed or not term.everyday):
                    linked.add(term)
                    link = nodes.reference("", use[0], refuri=f"{address}#{term.anchor}")
                    link.attributes.update(internal=True, classes=["term"])
                    pieces += [nodes.Text(text[done : use.start()]), link]
                    done = use.end()
            if pieces:
                place = next(i for i, child in enumerate(text.parent.children) if child is text)
                text.parent[place : place + 1] = [*pieces, nodes.Text(text[done:])]


def _pattern(words: str) -> str:
    """Match a term or its plural, across the end of a line."""
    stem = r"\s+".join(map(re.escape, words.split()))
    return f"{stem[:-1]}(?:ys?|ies)" if stem.endswith("y") else f"{stem}(?:e?s)?"


def _prose(parent: nodes.Element) -> Iterator[nodes.Text]:
    """Yield the text of a paragraph that is no link, code, formula, result or given."""
    hiding: list[bool] = []  # for each open tag of HTML
    for node in parent.children:
        if isinstance(node, nodes.raw):
            for closing, tag, attributes in _TAG.findall(node.astext()):
                if closing:
                    del hiding[-1:]
                else:
                    hiding.append(not read_html(f"<{tag}{attributes}>", "").having(Role.CONCLUSION))
        elif isinstance(node, nodes.Text) and not any(hiding):
            yield node
        elif isinstance(node, _EMPHASIS) and not any(hiding):
            yield from _prose(node)


def _topics(paragraph: nodes.Element, config: Config) -> frozenset[str]:
    """Tell what a paragraph of the front page is about, by its heading or else by its marks."""
    marks = read_html(paragraph.astext(), "").having(Role.RESULT, Role.CONCLUSION)
    marked = frozenset(mark.key.partition(".")[0] for mark in marks)
    return _topics_of_section(paragraph, config) or (marked if len(marked) == 1 else frozenset())


def _topics_of_section(node: nodes.Element, config: Config) -> frozenset[str]:
    """Return the topics that the nearest heading to name any does name, short of the page's own."""
    while isinstance((node := node.parent).parent, nodes.Element):
        if isinstance(node, nodes.section) and not isinstance(node.parent, nodes.document):
            title = f"-{nodes.make_id(node[0].astext())}-"
            if named := {
                topic
                for stem, (_, topic) in config.checkedplay_chapters.items()
                for name in (topic, config.checkedplay_parts.get(stem, ""))
                if f"-{nodes.make_id(name)}-" in title
            }:
                return frozenset(named)
    return frozenset()
