"""What the card of a marked number or conclusion says, and the pages of code that it leads to."""

import ast
import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from msgspec import to_builtins
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, String

from checkedplay.publish.book import cells
from checkedplay.publish.book.document import Document, Role
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check.formats import render
from checkedplay.publish.record.captions import as_plain_text
from checkedplay.publish.record.entries import Claim, Entry, Line, Reading
from checkedplay.publish.run import parameters
from checkedplay.publish.run.sampling import duration

_NOT_SHOWN = {"remove-cell", "remove_cell", "remove-input", "remove_input"}
_TAGS = (
    (Comment, "i"),
    (String, "q"),
    (Keyword, "b"),
)  # so few that a page is little over its file


def cards(snapshot: Snapshot, page: Document, up: str) -> dict[str, dict[str, Any]]:
    """Describe all that a page marks, for its script. ``up`` leads to the root of the site."""
    records = snapshot.records

    def marked(role: Role, kind: str) -> list[str]:
        keys = (mark.key.partition(":")[0] for mark in page.having(role))
        return [key for key in keys if key in records[kind]]

    def card(kind: str, key: str, **fields: Any) -> dict[str, Any]:
        entry = records[kind][key]
        known = {"known": entry.known} if getattr(entry, "known", "") else {}
        return fields | known | code_behind(snapshot.chapter_of(kind, key), entry, up)

    conclusions = {
        key: card("conclusions", key, **_about_conclusion(snapshot, key))
        for key in marked(Role.CONCLUSION, "conclusions")
    }
    grounds = (key for each in conclusions.values() for key in each["grounds"])
    results = {
        key: card(
            "results", key, label=records.results[key].label, **_reading(records.results[key])
        )
        for key in (*marked(Role.RESULT, "results"), *grounds)
    }
    claims = {
        key: card("claims", key, **_about_claim(snapshot.chapter_of("claims", key), key))
        for key in marked(Role.FINDING, "claims")
    }
    return {"results": results, "conclusions": conclusions, "claims": claims}


def numbers_of(claim: Claim) -> list[Reading]:
    """List the numbers that were computed for a claim. An older file has them only as text."""
    if claim.named or claim.computed is None:
        return claim.named
    return [Reading(value=claim.computed, text=claim.found)]


def code_behind(chapter: Chapter, entry: Entry, up: str) -> dict[str, Any]:
    """Link to the lines that computed and recorded an entry, and to the functions that they use."""

    def link(line: Line) -> dict[str, Any] | None:
        placed = cells.placed_code(chapter.source)[line.cell - 1 : line.cell]
        if not placed or _NOT_SHOWN.intersection(cells.tags(placed[0].cell)):
            return None
        address = f"{up}{quote(chapter.notebook.page)}#cell-{line.cell}-{line.line}"
        return {"line": chapter.place(line).line, "link": address}

    origin, first = entry.origin, Line(entry.cell, 1)
    stored = {}
    if origin and origin.stored is not None:
        command = f"checkedplay check --all {shlex.quote(chapter.notebook.source)}"
        stored = {"stored": {"takes": duration(origin.stored), "command": command}}
    return stored | {
        "notebook": chapter.notebook.source,
        "recorded": link(origin.recorded if origin else first),
        "computed": link(origin.computed if origin else first),
        "made": origin.made if origin else "chance",
        "functions": [
            (name, f"{up}{quote(_address(file))}#{name}")
            for file, name in (origin.functions if origin else ())
        ],
    }


def source_pages(book: Book, snapshot: Snapshot) -> Iterator[tuple[str, str]]:
    """Yield a plain page, outside the contents and the search, for each module that is linked."""
    origins = (entry.origin for *_, entry in snapshot.records if entry.origin)
    library, home = book.settings().checkedplay.library, next(iter(book.contents()))
    for file in {function.file for origin in origins for function in origin.functions}:
        package = file.partition("/")[0].removesuffix(".py")
        found = find_spec(package) if package in library else None
        root = Path(found.origin).parents["/" in file] if found and found.origin else book.root
        if file.endswith(".py") and ".." not in file.split("/") and file[0] != "/":
            text = (root / file).read_bytes() if (root / file).is_file() else b""
            yield _address(file), _source_page(file, text, home)


def _about_claim(chapter: Chapter, key: str) -> dict[str, Any]:
    """Give a claim's numbers, each with the label of the results that the same line computed.

    Where there are none, or they differ, a number is a Rule only in a chapter of nothing else.
    """
    claim, results = chapter.records.claims[key], chapter.records.results.values()
    line = claim.origin and claim.origin.computed
    beside = [each for each in results if each.origin and each.origin.computed == line]
    numbers = []
    for number in numbers_of(claim):
        like = [each for each in beside if each.value == number.value] or beside or results
        is_rule = {each.label for each in like} == {"Rule"} and claim.verdict != "supported"
        label = "Rule" if is_rule and not number.interval else "Model"
        numbers.append(_reading(number) | {"label": label})
    return {"about": claim.about, "says": claim.says, "numbers": numbers}


def _about_conclusion(snapshot: Snapshot, key: str) -> dict[str, Any]:
    """Say what was compared, how the control fared, and which command tries it again."""
    entry, chapter = snapshot.records.conclusions[key], snapshot.chapter_of("conclusions", key)
    evidence = entry.origin.evidence if entry.origin else {}
    by_chance = not entry.origin or entry.origin.made == "chance"
    seeded = by_chance and "seed" in parameters.defaults(chapter.source)
    command = "challenge {} --seeds 1" if seeded else "check --all {}"
    control = entry.control and {
        "words": as_plain_text(entry.control.words, snapshot.records.results),
        "outcome": entry.control.outcome,
        "condition": entry.control.condition,
        "evidence": to_builtins(evidence.get("control")),
    }
    return {
        "state": entry.state,
        "condition": entry.condition,
        "premise": entry.premise,
        "evidence": to_builtins(evidence.get("holds")),
        "control": control,
        "grounds": snapshot.grounds(key),
        "command": f"checkedplay {command.format(shlex.quote(chapter.notebook.source))}",
        "seeded": seeded,
    }


def _reading(reading: Reading) -> dict[str, Any]:
    fields = {
        name: getattr(reading, name) for name in ("name", "text", "interval", "count", "seed")
    }
    return {name: value for name, value in fields.items() if value not in ("", None)}


def _address(file: str) -> str:
    return f"source/{file.removesuffix('.py')}.html"


@lru_cache(maxsize=512)
def _source_page(file: str, source: bytes, home: str) -> str:
    lines = list(map(_hanging, _highlighted(source.decode(errors="replace").rstrip())))
    try:
        definitions = list(_definitions(ast.parse(source), ""))
    except SyntaxError:  # it is being edited
        definitions = []
    for name, node in definitions:
        first = min(each.lineno for each in (node, *node.decorator_list))
        lines[first - 1] = f'<span id="{name}">{lines[first - 1]}'
        lines[(node.end_lineno or first) - 1] += "</span>"
    home = "../" * _address(file).count("/") + f"{quote(home)}.html"
    return render("source.html", path=file, home=home, code="".join(lines))


def _hanging(line: str) -> str:
    """Have a line wrap under its own indentation, and never straight after that."""
    _, tag, indent, rest = re.split(r"^(<\w>|)( *)", line, maxsplit=1)
    return f'<span style="--in:{len(indent)}"><code>{indent}</code>{tag}{rest}\n</span>'


def _definitions(parent: Any, prefix: str) -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
    for node in parent.body:
        if isinstance(node, ast.ClassDef):
            yield from _definitions(node, f"{prefix}{node.name}.")
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name, node


def _highlighted(source: str) -> list[str]:
    tokens = PythonLexer(stripnl=False).get_tokens(source)
    html = []
    for tag, run in groupby(tokens, lambda token: next((t for k, t in _TAGS if token[0] in k), "")):
        lines = escape("".join(text for _, text in run), quote=False).split("\n")
        html.append("\n".join(f"<{tag}>{each}</{tag}>" if tag and each else each for each in lines))
    return "".join(html).split("\n")
