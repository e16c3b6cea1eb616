"""The HTML of captions, tables and verdicts, which a notebook and the site both show.

A caption is plain text in which ``{key}`` stands for a recorded result and ``{=57}`` for a
numeral that is given rather than computed. A conclusion is marked as it is in prose. This only
turns that into HTML: whatever looks for marks reads the HTML, as it does a page.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from itertools import starmap
from typing import TypeAlias

from checkedplay.errors import InputError
from checkedplay.publish.record.entries import Claim, Conclusion, Entry, PrintedTable, Result

Results: TypeAlias = Mapping[str, Result]

NO_MATHS = "tex2jax_ignore mathjax_ignore"

_PLACEHOLDER = re.compile(r"\{(?P<given>=)?(?P<body>[^{}]*)\}")
_CONCLUSION = re.compile(r"""<span data-conclusion=["']([\w.-]+)["']>(.*?)</span>""")
_NUMERIC = re.compile(r"(?:[^a-zA-Z]| to |none|no fit)*$")  # a column of these is set to the right


def result_text(results: Results, reference: str) -> str | None:
    """Return the text of ``key``, ``key:interval``, ``key:count`` or ``key:seed``, if any."""
    key, _, part = reference.partition(":")
    if not (result := results.get(key)):
        return None
    parts = {"": result.text}
    if result.count is not None:
        parts |= {
            "interval": result.interval,
            "count": f"{result.count:,}",
            "seed": f"{result.seed}",
        }
    return parts.get(part)


def with_full_keys(
    text: str, result: Callable[[str], str], conclusion: Callable[[str], str]
) -> str:
    """Return a caption as it is stored, with the keys that these two functions give."""
    text = " ".join(text.split())
    if "data-conclusion" in _CONCLUSION.sub(r"\2", text):
        raise InputError(f'a conclusion must be <span data-conclusion="KEY">...</span>: {text}')
    text = _CONCLUSION.sub(lambda mark: _conclusion(conclusion(mark[1]), mark[2]), text)
    return _PLACEHOLDER.sub(lambda m: m[0] if m["given"] else f"{{{result(m['body'])}}}", text)


def as_plain_text(template: str, results: Results) -> str:
    """Fill in a caption for a place that cannot hold marks, such as alt text."""
    return _PLACEHOLDER.sub(
        lambda match: match["body"] if match["given"] else str(result_text(results, match["body"])),
        _CONCLUSION.sub(r"\2", template),
    )


def as_html(template: str, results: Results, given: str = "{}") -> str:
    """Fill in a caption, marking each result and conclusion, and putting givens into ``given``."""

    def fill(match: re.Match[str]) -> str:
        if match["given"]:
            return given.format(match["body"])
        text = escape(str(result_text(results, match["body"])))
        return f'<span data-result="{match["body"]}">{text}</span>'

    def words(text: str) -> str:
        return _PLACEHOLDER.sub(fill, escape(text, quote=False))

    opening, *rest = _CONCLUSION.split(template)
    return words(opening) + "".join(
        _conclusion(key, words(sentence)) + words(after)
        for key, sentence, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    )


def templates(entry: Entry) -> Iterator[tuple[str, str]]:
    """Yield the name and text of each field of an entry that its author wrote as a caption."""
    for field in ("caption", "alt", "title", "found", "reading"):
        written_by_code = field == "found" and getattr(entry, "computed", None) is not None
        if (text := getattr(entry, field, "")) and not written_by_code:
            yield field, text
    if isinstance(entry, Conclusion) and entry.control:
        yield "control", entry.control.words


def caption_html(caption: str, results: Results) -> str:
    """Render the caption of a figure or a table."""
    return f'<p class="caption-text {NO_MATHS}">{as_html(caption, results)}</p>'


def table_html(table: PrintedTable, results: Results) -> str:
    """Render a table, with the first cell of each row as its heading."""
    columns = zip(table.header, *table.rows, strict=True)
    kinds = [' class="number"' if all(map(_NUMERIC.match, cells)) else "" for _, *cells in columns]

    def cell(column: int, text: str, scope: str = "") -> str:
        if scope:
            return f'<th scope="{scope}"{kinds[column]}>{escape(text)}</th>'
        return f"<td{kinds[column]}>{escape(text)}</td>"

    head = "".join(cell(column, text, "col") for column, text in enumerate(table.header))
    body = "\n".join(
        f"<tr>{cell(0, first, 'row')}{''.join(starmap(cell, enumerate(rest, 1)))}</tr>"
        for first, *rest in table.rows
    )
    return (
        f'<div class="recorded-table {NO_MATHS}" tabindex="0"><table>\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table></div>\n"
        + (caption_html(table.caption, results) if table.caption else "")
    )


def claim_html(claim: Claim, results: Results, *, about: str = "", found: str = "") -> str:
    """Render a claim with its verdict. The site has HTML of its own for two of its parts."""
    rows = {
        "Published": escape(claim.says),
        "We find": found or as_html(claim.found, results),
        "Reading": as_html(claim.reading, results),
    }
    details = "".join(f"<dt>{term}</dt><dd>{text}</dd>" for term, text in rows.items() if text)
    return (
        f'<div class="claim {NO_MATHS}" data-verdict="{claim.verdict}">\n'
        f'<p><strong class="verdict">{claim.verdict}</strong> {about or escape(claim.about)}</p>\n'
        f"<dl>{details}</dl></div>"
    )


def opening_of_conclusion(key: str) -> str:
    """Return the tag that opens a conclusion in a caption."""
    return f'<span data-conclusion="{key}">'


def _conclusion(key: str, words: str) -> str:
    return f"{opening_of_conclusion(key)}{words}</span>"
