"""Each record as the site shows it, the list of claims, and a figure's files."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from html import escape

from checkedplay.plots.palette import DARK
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check.formats import render
from checkedplay.publish.record import captions
from checkedplay.publish.record.entries import Grid
from checkedplay.publish.record.verdicts import VERDICTS
from checkedplay.publish.site.cards import code_behind, numbers_of
from checkedplay.tables import spreadsheet_text

EXPLORABLES = "book/_static/explorables"


def shown(book: Book, chapter: Chapter, kind: str, key: str) -> dict[str, str]:
    """Return the output by which a chapter shows a record, for our renderer."""
    up, records = "../" * chapter.notebook.source.count("/"), chapter.records
    if kind == "figures":
        numbered = {"kind": "figure", "key": key} if records.figures[key].caption else {}
        return numbered | {"html": figure_html(chapter, key, up)}
    if kind == "tables":
        table = captions.table_html(records.tables[key], records.results)
        numbered = {"kind": "table", "key": key} if records.tables[key].caption else {}
        return numbered | {"html": f'<div id="table-{key}">{table}</div>'}
    if kind == "claims":
        return {"html": f'<div id="claim-{key}">{_claim_html(chapter, key)}</div>'}
    entry = records.explorables[key]
    html = render(
        "explorable.html",
        key=key,
        up=up,
        title=captions.as_html(entry.title, records.results),
        data=in_script(entry.data),
        styled=book.has(f"{EXPLORABLES}/{key}.css"),
    )
    return {"kind": "explorable", "key": key, "html": html}


def figure_html(chapter: Chapter, key: str, up: str) -> str:
    """Render a figure with its caption and links. ``up`` leads to the root of the site."""
    figure, results = chapter.records.figures[key], chapter.records.results
    size = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', chapter.pictures[key])
    width, height = (round(1.5 * float(points)) for points in (size.groups() if size else "00"))
    return render(
        "figure.html",
        key=key,
        up=up,
        width=width,
        height=height,
        alt=captions.as_plain_text(figure.alt, results),
        caption=figure.caption and captions.caption_html(figure.caption, results),
        code=code_behind(chapter, figure, up),
        has_table=figure.table is not None,
    )


def verdicts_html(snapshot: Snapshot, up: str) -> str:
    """Tabulate how many claims got each verdict."""
    tally = Counter(claim.verdict for claim in snapshot.records.claims.values())
    return render("verdicts.html", verdicts=VERDICTS, tally=tally, up=up)


def claims_html(book: Book, snapshot: Snapshot, up: str) -> str:
    """List every claim in the order of the book, each linked to its place in the text."""
    chapters = {notebook.stem: chapter for notebook, chapter in snapshot.chapters.items()}
    titles: dict[str, str] = {}
    claims: dict[str, list[str]] = {}
    for stem, part in book.contents().items():
        if chapter := chapters.get(stem):
            topic, page = chapter.notebook.topic, escape(up + chapter.notebook.page)
            titles.setdefault(topic, part or topic)
            claims.setdefault(topic, []).extend(
                _claim_html(chapter, key, f"{page}#claim-{key}") for key in chapter.records.claims
            )
    return render("claims.html", titles=titles, claims=claims, verdicts=VERDICTS)


def figure_files(chapter: Chapter) -> Iterator[tuple[str, str]]:
    """Yield the address and text of each figure's two pictures, and of its data."""
    for key, picture in chapter.pictures.items():
        yield f"assets/figures/{key}.svg", picture
        yield f"assets/figures/{key}.dark.svg", dark_variant(picture)
        if table := chapter.records.figures[key].table:
            yield f"assets/data/{key}.csv", table_csv(table)


def dark_variant(svg: str) -> str:
    """Swap each colour of the palette for its counterpart on a dark page.

    A figure in another style, whose text would be lost there, gets a white ground instead.
    """
    if not any(colour in svg for colour in DARK):
        return svg.replace("<svg ", '<svg style="background: white" ', 1)
    return re.sub(r"#[0-9a-f]{6}\b", lambda match: DARK.get(match[0], match[0]), svg)


def table_csv(table: Grid) -> str:
    """Write a table with a byte order mark, without which Excel does not read it as UTF-8."""
    text = io.StringIO()
    rows = (
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row]
        for row in (table.header, *table.rows)
    )
    csv.writer(text, lineterminator="\n").writerows(rows)
    return "\ufeff" + text.getvalue()


def in_script(data: object) -> str:
    """Write JSON that cannot end the script that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _claim_html(chapter: Chapter, key: str, link: str = "") -> str:
    """Render a claim, with a name and a mark for each number that was computed for it."""
    claim = chapter.records.claims[key]
    found = "; ".join(
        (f"{escape(number.name)}: " if number.name else "")
        + f'<span data-finding="{key}:{place}">{escape(number.text)}</span>'
        + (f" ({escape(number.interval)})" if number.interval else "")
        for place, number in enumerate(numbers_of(claim))
    )
    about = f'<a href="{link}">{escape(claim.about)}</a> <code>{key}</code>' if link else ""
    return captions.claim_html(claim, chapter.records.results, about=about, found=found)
