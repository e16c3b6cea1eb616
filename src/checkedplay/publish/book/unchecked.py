"""``book/unchecked.yml``: what is not yet checked in each chapter that was added as it came.

``add`` lists a chapter with every kind of leeway, and ``accept`` takes each away for good once the
chapter has no need of it.
"""

from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

import msgspec
import yaml

from checkedplay.errors import InputError
from checkedplay.publish.book.layout import Book

PATH = "book/unchecked.yml"

Leeway: TypeAlias = Literal["numerals", "pictures", "markup"]
EVERY_LEEWAY: tuple[Leeway, ...] = get_args(Leeway)

_HEADING = "# What is not checked yet. `checkedplay accept` drops each word once it has no use.\n"


def read(book: Book) -> dict[str, list[Leeway]]:
    """Return the leeway of each chapter that has any, by its source."""
    try:
        listed = yaml.safe_load(book.read(PATH)) if book.has(PATH) else None
        return msgspec.convert(listed or {}, dict[str, list[Leeway]])
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise InputError(f"{PATH}: {' '.join(str(error).split())}") from None


def dumps(leeway: Mapping[str, list[Leeway]]) -> str | None:
    """Write the file; or return None, if no chapter needs it."""
    listed = {source: kinds for source, kinds in leeway.items() if kinds}
    return (
        _HEADING + yaml.safe_dump(listed, default_flow_style=None, allow_unicode=True)
        if listed
        else None
    )
