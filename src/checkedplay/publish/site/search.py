"""The index that ``search.js`` matches, made from the pages as they were read for their check.

Unlike Sphinx's, it folds accents, knows the chapters and their parts, and keeps the text, so that a
site read from disk has excerpts too.
"""

import json
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from checkedplay.publish.book.document import Document, Role, Run, inside

_PLAIN_FORMULA = re.compile(r"\\\(([^\\{}^_]*)\\\)")


def index(
    pages: Mapping[str, Document], parts: Mapping[str, str], chapters: Collection[str]
) -> str:
    """Return the script that holds the index. Pages are named by their paths without a suffix."""
    entries = [
        {
            "address": f"{stem}.html",
            "part": part,
            "chapter": stem in chapters,
            **_entry(pages[stem]),
        }
        for stem, part in parts.items()
        if stem in pages
    ]
    return normalize("NFC", f"window.searchIndex = {json.dumps(entries, ensure_ascii=False)};\n")


@lru_cache(maxsize=512)
def _entry(page: Document) -> dict[str, Any]:
    sections: list[dict[str, str]] = []
    code: set[str] = set()
    for block in page.blocks:
        whole = [inside(run, Role.CODE) for run in block]
        if any(each and each.tag == "pre" for each in whole):
            code.update(re.findall(r"[^\W\d]\w\w+", "".join(run.text for run in block)))
            continue
        text = " ".join("".join(map(_words, block)).split())
        links = filter(None, (inside(run, Role.LINK) for run in block if inside(run, Role.HEADING)))
        anchors = [
            e.attributes["href"][1:] for e in links if "headerlink" in e.attributes.get("class", "")
        ]
        if anchors or not sections:
            sections.append({"anchor": "".join(anchors[:1]), "heading": text, "text": ""})
        elif text:
            sections[-1]["text"] = f"{sections[-1]['text']} {text}".lstrip()
    return {
        "sections": [s for s in sections if s["heading"]] or sections,
        "code": " ".join(sorted(code)),
    }


def _words(run: Run) -> str:
    if inside(run, Role.FORMULA):
        plain = _PLAIN_FORMULA.fullmatch(run.text)
        return plain[1] if plain else "…"
    return "" if inside(run, Role.CONTROL) else run.text.replace(" | ", " ")
