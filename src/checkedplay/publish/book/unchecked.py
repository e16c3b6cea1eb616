"""``book/unchecked.yml``: what is not yet checked in each chapter that was added as it came.

``add`` lists a chapter with every kind of leeway, and ``accept`` takes each away for good once the
chapter has no need of it.
"""

from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

import yaml

from checkedplay.publish.book.layout import Book

PATH = "book/unchecked.yml"

Leeway: TypeAlias = Literal["numerals", "pictures", "markup"]
EVERY_LEEWAY: tuple[Leeway, ...] = get_args(Leeway)

_HEADING = "# What is not checked yet. `checkedplay accept` drops each word once it has no use.\n"


def read(book: Book) -> dict[str, list[Leeway]]:
    """Return the leeway of each chapter that has any, by its source."""
    return book.read_yaml(PATH, dict[str, list[Leeway]]) if book.has(PATH) else {}


def dumps(leeway: Mapping[str, list[Leeway]]) -> str | None:
    """Write the file; or return None, if no chapter needs it."""
    listed = {source: kinds for source, kinds in leeway.items() if kinds}
    return (
        _HEADING + yaml.safe_dump(listed, default_flow_style=None, allow_unicode=True)
        if listed
        else None
    )
