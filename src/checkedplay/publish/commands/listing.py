"""``claims`` and ``conclusions``: list the published verdicts and conclusions."""

from collections.abc import Iterable
from typing import Any

from checkedplay.progress import progress
from checkedplay.publish.book import results
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.record.captions import as_plain_text


def list_claims(book: Book) -> list[dict[str, Any]]:
    """Return every claim. ``published`` and ``computed`` are numbers where the claim is numeric."""
    return [
        {
            "id": key,
            "verdict": claim.verdict,
            "published": claim.says if claim.published is None else claim.published,
            "computed": found if claim.computed is None else claim.computed,
            "published_text": claim.says,
            "computed_text": found,
            "about": claim.about,
            "reading": as_plain_text(claim.reading, records.results),
            "notebook": notebook.source,
        }
        for notebook in book.notebooks()
        for records in [results.load(book, notebook)]
        for key, claim in records.claims.items()
        for found in [as_plain_text(claim.found, records.results)]
    ]


def list_conclusions(book: Book) -> list[dict[str, Any]]:
    """Return every conclusion, with the words that state it in its own chapter."""
    with progress("Reading the book"):
        keys = [key for each in book.notebooks() for key in results.load(book, each).conclusions]
        return described(Snapshot.read(book), keys)


def described(snapshot: Snapshot, keys: Iterable[str]) -> list[dict[str, Any]]:
    """Describe some conclusions for a program."""
    return [
        {
            "id": key,
            "sentence": stated[0].words if stated else "",
            "holds": entry.holds,
            "applies": entry.applies,
            "control": entry.control
            and as_plain_text(entry.control.words, snapshot.records.results),
            "notebook": snapshot.chapter_of("conclusions", key).notebook.source,
            "condition": entry.condition,
            "rests_on": snapshot.grounds(key),
            "places": [str(each.place) for each in stated],
        }
        for key in keys
        for entry, stated in [(snapshot.records.conclusions[key], snapshot.statements.get(key, []))]
    ]
