"""Parse the Markdown of a page or a notebook, find its marks, and fill them in.

To learn where in the file a mark is, each tag that might be one is given its offset as an
attribute. Those that come out of the parser as elements are marks; the others were code.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from checkedplay.publish.book import cells
from checkedplay.publish.book.document import Document, Element, Place, Role, read_html, signpost

_CANDIDATE = re.compile(r"(?i)<[a-z]\w*(?=\s[^<>]*?\bdata-(?:result|conclusion)\b)")
_OPENING = re.compile(r"<[^<>]*>")
_PLAIN_CONTENT = re.compile(r"[^<]*(?=</)")
_HOLDS_PROSE = re.compile(r"\{(?!code|literal|math|raw|eval-rst)[\w:-]+\}(?P<title>.*)")


def _role(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """Show a role roughly as the site will, for a report that quotes its sentence."""
    name, text = tokens[index].meta["name"], html.escape(tokens[index].content)
    if name == "math":
        return f'<span class="math">{text}</span>'
    return f"<code>[{text}]</code>" if "cite" in name or "ref" in name else text


_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
for _plugin in (amsmath_plugin, colon_fence_plugin, deflist_plugin, dollarmath_plugin):
    _PARSER.use(_plugin)
_PARSER.use(footnote_plugin).use(front_matter_plugin).use(myst_block_plugin).use(myst_role_plugin)
_PARSER.add_render_rule("myst_role", _role)


@lru_cache(maxsize=1024)
def read_markdown(path: str, source: str) -> Document:
    """Read a page, or the text cells of a notebook's source."""
    pieces = [(source, 1)]
    if cells.is_notebook(path, source):
        pieces = [(c.source, line) for c, line in cells.placed(source) if c.cell_type != "code"]
    rendered = (_render(_tagged(text, source, line), Place(path, line)) for text, line in pieces)
    document = read_html("".join(rendered), path)
    for mark in marks(document, Role.RESULT, Role.CONCLUSION):
        mark.place = Place(path, source.count("\n", 0, int(mark.attributes["data-at"])) + 1)
    return document


def _tagged(text: str, source: str, line: int) -> str:
    """Give each candidate in ``text``, which begins on ``line`` of ``source``, its offset there."""
    start = len(source) - len(source.split("\n", line - 1)[-1])
    offsets = (tag.start() for tag in _CANDIDATE.finditer(source, start))
    return _CANDIDATE.sub(lambda tag: f"{tag[0]} data-at={next(offsets)}", text)


def marks(document: Document, *roles: Role) -> Iterator[Element]:
    """Return the elements with these roles whose places in the source are known."""
    return (e for e in document.having(*roles) if e.attributes.get("data-at", "").isdecimal())


def refilled(path: str, source: str, text_of: Callable[[str], str | None]) -> str:
    """Return the source with each marked number holding the text of its result, if it has one."""
    for mark in reversed(list(marks(read_markdown(path, source), Role.RESULT))):
        text = text_of(mark.key)
        if text is None or (mark.plain and agrees(mark.text, text)):
            continue
        if content := _PLAIN_CONTENT.match(source, content_start(source, mark)):
            written = escape(text, in_html="data-raw" in mark.attributes)
            source = source[: content.start()] + written + source[content.end() :]
    return source


def content_start(source: str, mark: Element) -> int:
    """Return the offset just after a mark's opening tag."""
    opening = _OPENING.match(source, int(mark.attributes["data-at"]))
    return opening.end() if opening else len(source)


def agrees(written: str, recorded: str) -> bool:
    """Tell whether two texts are the same but for how their lines are wrapped."""
    return written.split() == recorded.split()


def _render(text: str, start: Place) -> str:
    environment: dict[str, Any] = {}
    tokens = _PARSER.parse(text, environment)
    for token in tokens:
        if token.map:
            _place(token, start._replace(line=start.line + token.map[0]))
    return str(_PARSER.renderer.render(tokens, _PARSER.options, environment))


def _place(token: Token, place: Place) -> None:
    """Make a token say where it is, and open a directive, such as a note, that holds prose."""
    post = signpost("at", place)
    if token.type == "inline":
        children: Sequence[Token] = token.children or []
        token.children = [Token("html_inline", "", 0, content=post), *children]
    elif token.type == "html_block":
        token.content = post + token.content.replace(" data-at=", " data-raw data-at=")
    elif token.type in ("fence", "colon_fence") and (held := _HOLDS_PROSE.match(token.info)):
        body = _render(token.content, place._replace(line=place.line + 1))
        token.type, token.content = "html_block", _render(held["title"], place) + body


def escape(text: str, *, in_html: bool = False) -> str:
    """Write text so that it shows as it is. Within a block of HTML a backslash escapes nothing."""
    escaped = html.escape(" ".join(text.split()), quote=False).replace("`", "&#96;")
    return re.sub(
        r"[\\$*_\[\]|~]", lambda char: f"&#{ord(char[0])};" if in_html else f"\\{char[0]}", escaped
    )
