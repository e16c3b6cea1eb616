"""bbchallenge's format: rows for the states A, B, ... joined by ``_``, as in ``1RB1LB_1LA1RZ``.

Each entry is the symbol to write, the move and the next state, or ``---`` or ``...`` if there is no
rule. A state with no row halts. Older lists put spaces between the entries and two between the
rows, or each row on its own line.

A table may come as its address on the site, or as a line of a list: perhaps numbered, and with its
result after it.
"""

import re
from string import ascii_uppercase, digits
from typing import NamedTuple
from urllib.parse import unquote

from checkedplay.civ.formats.draft import Action, Draft, fault
from checkedplay.civ.machine import LEFT, RIGHT
from checkedplay.counts import quote
from checkedplay.errors import InputError

ADDRESS = re.compile(r"\s*<?(?:https?://)?(?:www\.|wiki\.)?bbchallenge\.org/(?:wiki/)?", re.I)

_ENTRY = re.compile(r"[0-9][LR][A-Z]|---|\.\.\.")
_NUMBERED = re.compile(rf"^[ \t]*\d+[.):,;|\t ][ \t]*(?=(?:{_ENTRY.pattern}))", re.I)
_GAP = re.compile(r"[\s,;]+")
_WITH_RESULT = re.compile(
    rf"((?:[_ ]*(?:{_ENTRY.pattern})){{2,}})(?:&\w+=|[\s,;]*\||[\s,;]+[A-Z]{{4}})(.*)", re.I
)
_TYPOGRAPHY = str.maketrans({"—": "---", "…": "...", '"': "", "'": "", "`": ""})


class _Row(NamedTuple):
    line: int
    entries: list[str]


def read(text: str) -> Draft:
    """Read a table."""
    rows = _rows(text)
    width = len(rows[0].entries)
    if len(rows) > len(ascii_uppercase):
        raise fault(rows[len(ascii_uppercase)].line, "this format has rows for A to Z only")
    if width > len(digits):
        raise fault(rows[0].line, f"row A has {width} entries; this format allows {len(digits)}")
    draft = Draft("0", list(ascii_uppercase[: len(rows)]), set(digits[:width]), open_alphabet=False)
    for state, (line, entries) in zip(draft.working, rows, strict=True):
        if len(entries) != width:
            raise fault(line, f"row A has {width} entries, but row {state} has {len(entries)}")
        for symbol, entry in zip(digits, entries, strict=False):
            write, move, target = tuple(entry)
            if write not in digits:
                continue
            if int(write) >= width:
                raise fault(line, f"{state}{symbol} writes {write}, and no column reads it")
            draft.add(line, state, symbol, Action(write, LEFT if move == "L" else RIGHT, target))
    return draft


def _rows(text: str) -> list[_Row]:
    lines = [
        (number, content)
        for number, line in enumerate(text.translate(_TYPOGRAPHY).split("\n"), start=1)
        if (content := _table(number, line)).strip()
    ]
    if not lines:
        raise InputError("line 1: there is no machine here")
    if len(lines) > 1:
        rows = [_Row(number, _entries(number, line.replace("_", ""))) for number, line in lines]
        if any("_" in line for _, line in lines):
            raise fault(lines[1][0], "a second table starts here; give one machine at a time")
        return rows
    ((number, line),) = lines
    for separator in (r"_", r"\s{2,}"):
        if len(parts := re.split(separator, line)) > 1 and not _one_entry_each(separator, parts):
            return [_Row(number, _entries(number, part)) for part in parts]
    if len(parts := _GAP.split(line)) > 1 and not _one_entry_each(" ", parts):
        return [_Row(number, _entries(number, part)) for part in parts]
    # Nothing marks the rows, so there is one column for each symbol that is written.
    entries = _entries(number, line)
    width = max([2, *(int(entry[0]) + 1 for entry in entries if entry[0] in digits)])
    return [_Row(number, entries[i : i + width]) for i in range(0, len(entries), width)]


def _table(number: int, line: str) -> str:
    """Strip a line of all but its entries: a comment, an address and its settings, or a result."""
    line = line.partition("#")[0].strip(" \t,;_")
    if address := ADDRESS.match(line):
        line = re.split(r"[&?/>]", unquote(line[address.end() :]))[0]
        if line.isdigit() or not line:
            raise fault(
                number, "this address holds no table; copy the machine's code from its page"
            )
    line = _NUMBERED.sub("", line)
    listed = _WITH_RESULT.fullmatch(line)
    return listed[1] if listed and not _ENTRY.search(listed[2]) else line


def _one_entry_each(separator: str, parts: list[str]) -> bool:
    """Whether blank space parts entries and not rows."""
    return separator != "_" and any(len(part) <= len("1RB") for part in parts)


def _entries(line: int, row: str) -> list[str]:
    entries = [word[i : i + 3] for word in _GAP.split(row) for i in range(0, len(word), 3)]
    for entry in entries or [""]:
        if not _ENTRY.fullmatch(entry.upper()):
            raise fault(
                line,
                f"{quote(entry)} in {quote(row)} is not an entry; expected a digit, L or R and "
                "a state, such as 1RB, or ---",
            )
    return [entry.upper() for entry in entries]
