"""The numbers that a chapter's cells print, which its prose may quote with no call of ours.

A number's key is made from the words round it, so that it survives edits elsewhere, and then from
how it is rounded: ``TOPIC.out-3fa2c1-2`` has two decimals, and ``-1p`` is a percentage with one.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from checkedplay.publish.book import cells, outputs
from checkedplay.publish.book.cells import Outputs
from checkedplay.publish.book.layout import Notebook
from checkedplay.publish.record.entries import Line, Origin, Result
from checkedplay.publish.record.values import as_text, plain

_NUMBER = re.compile(
    r"(?<![\w.])[-−]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d{1,2})?%?(?!\w)"
)
_KEY = re.compile(r"(?P<number>.*\.out-[0-9a-f]{6})-(?P<places>\d{1,2})(?P<share>p?)(?P<commas>c?)")
_MOST_LINES = 500  # of one output


class Printed(NamedTuple):
    """A number in an output."""

    value: Decimal
    line: Line  # the last of its cell


def numbers(notebook: Notebook, source: str, shown: Outputs) -> dict[str, Printed]:
    """Find every number that a chapter prints, by its key less the rounding."""
    found: dict[str, Printed] = {}
    seen: Counter[str] = Counter()
    for number, ((cell, _), own) in enumerate(
        zip(cells.placed_code(source), shown, strict=False), start=1
    ):
        plain_outputs = (each for each in own if not outputs.is_recorded(each))
        texts = (e.get("text") or e.get("data", {}).get("text/plain", "") for e in plain_outputs)
        lines = [line for text in texts for line in text.splitlines()[:_MOST_LINES]]
        last = Line(number, cell.source.count("\n") + 1)
        for line in () if cells.is_unchecked(cell) else lines:
            context = " ".join(_NUMBER.sub("#", re.sub(r"np\.\w+\(", "(", line)).split())
            if not re.search(r"[^\W\d]", context):  # so it is known by the code that shows it
                context += cell.source.rpartition("\n")[2]
            for match in _NUMBER.finditer(line):
                seen[context] += 1
                name = hashlib.sha256(f"{notebook.stem} {context} {seen[context]}".encode())
                key = f"{notebook.prefix}.out-{name.hexdigest()[:6]}"
                found[key] = Printed(_value(match[0]), last)
    return found


def results(printed: dict[str, Printed], keys: Iterable[str]) -> dict[str, Result]:
    """Make a result of each of these keys that names a printed number."""
    made = {}
    for match in filter(None, map(_KEY.fullmatch, keys)):
        if number := printed.get(match["number"]):
            places = int(match["places"])
            spec = f"{',' if match['commas'] else ''}.{places}{'%' if match['share'] else 'f'}"
            made[match[0]] = Result(
                label="Output",
                value=plain(number.value),
                text=as_text(number.value, spec),
                cell=number.line.cell,
                origin=Origin(number.line, number.line, "chance"),
            )
    return made


def keys_for(numeral: str, printed: dict[str, Printed]) -> Iterator[str]:
    """Yield the key of each printed number that rounds to a numeral of the prose."""
    if _NUMBER.fullmatch(numeral):
        places = len(numeral.rstrip("%").partition(".")[2])
        rounding = f"{places}{'p' if '%' in numeral else ''}{'c' if ',' in numeral else ''}"
        yield from (
            f"{key}-{rounding}" for key, n in printed.items() if rounds_to(n.value, numeral)
        )


def rounds_to(value: Decimal, numeral: str) -> bool:
    """Tell whether a numeral gives a value, to the places that it has. It needs two figures to."""
    if not _NUMBER.fullmatch(numeral):
        return False
    written = _value(numeral)
    near = abs(value - written) <= Decimal(5).scaleb(int(written.as_tuple().exponent) - 1)
    return value == written or (near and len(written.as_tuple().digits) > 1)


def _value(numeral: str) -> Decimal:
    number = Decimal(numeral.rstrip("%").replace(",", "").replace("−", "-"))
    return number.scaleb(-2) if numeral.endswith("%") else number
