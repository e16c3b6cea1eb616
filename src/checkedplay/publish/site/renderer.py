"""How records reach a page: MyST-NB's renderer for our own output type, and their numbering.

A figure or a table is labelled with its key, for ``{numref}``, and is counted along with those that
an author writes by hand. An explorable is labelled too, for a link.

MyST-NB loads this for every project, so it must stay light.
"""

import json
from typing import TYPE_CHECKING, Any

from docutils import nodes

from checkedplay.publish.book.document import signpost
from checkedplay.publish.record.entries import MIME_TYPE

if TYPE_CHECKING:
    from myst_nb.core.render import MimeData, NbElementRenderer
    from sphinx.writers.html5 import HTML5Translator

_CAPTION = '<p class="caption-text'


class NumberedFigure(nodes.General, nodes.Element):
    """The HTML of a recorded figure."""


class NumberedTable(nodes.General, nodes.Element):
    """The HTML of a recorded table."""


NUMBERED: dict[str, type[nodes.Element]] = {"figure": NumberedFigure, "table": NumberedTable}


class RecordRenderer:
    """Shows an output that has ``html``, and perhaps the ``kind`` and ``key`` to label it by."""

    mime_priority_overrides = (("*", MIME_TYPE, 1),)

    @staticmethod
    def handle_mime(
        renderer: "NbElementRenderer", data: "MimeData", inline: bool
    ) -> list[nodes.Element] | None:
        """Return the nodes for an output of ours, or for a raw cell in that format."""
        if data.mime_type != MIME_TYPE:
            return None
        shown: Any = json.loads(data.content) if isinstance(data.content, str) else data.content
        html = generated(shown.get("html", ""))
        if not (kind := shown.get("kind")):
            return [html]
        key, element = shown["key"], NUMBERED.get(kind, nodes.container)
        node = element("", html, ids=[f"{kind}-{key}"], names=[key.lower()], kind=kind)
        renderer.renderer.document.note_explicit_target(node)
        return [node]


def generated(html: str) -> nodes.raw:
    """Wrap HTML that was made from records, which the check of a page need not read."""
    return nodes.raw("", signpost("generated") + html + signpost("end"), format="html")


def write_numbered(writer: "HTML5Translator", node: nodes.Element) -> None:
    """Write a figure or a table, with its number at the start of its caption."""
    html = "".join(child.astext() for child in node.children)
    start = html.index(">", html.index(_CAPTION)) + 1
    writer.body.append(html[:start])
    writer.add_fignumber(node)
    writer.body.append(html[start:])
    raise nodes.SkipNode
