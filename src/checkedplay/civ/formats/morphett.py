"""Morphett's format: one rule to a line, as state, symbol, new symbol, move and new state.

The moves are ``l``, ``r`` and ``*``. The blank is ``_`` and ``;`` starts a comment. ``*`` matches
anything on the left, and changes nothing on the right. A state whose name starts with ``halt``
halts. The machine starts in state ``0`` or, if there is none, in the first state named.

In an input a space is a blank, and ``*`` stands just before the cell where the head starts.
"""

import re

from checkedplay.civ.formats.draft import ANY, Action, Draft, fault
from checkedplay.civ.machine import LEFT, RIGHT, STAY
from checkedplay.counts import quote
from checkedplay.errors import InputError

_MOVES = {"l": LEFT, "r": RIGHT, "*": STAY}
_FIELDS = 5
_INITIAL_TAPE = re.compile(r"\$INITIAL_TAPE:?(.*)")


def read(text: str) -> Draft:
    """Read a program, and the input that a ``; $INITIAL_TAPE:`` comment gives it."""
    draft = Draft("_", read_tape=_read_tape)
    sources, targets = [], []
    for number, line in enumerate(text.split("\n"), start=1):
        code, _, comment = line.partition(";")
        if found := _INITIAL_TAPE.search(comment):
            draft.tape = found[1].strip()
        if not code.strip(" \t,").strip():
            continue
        state, symbol, write, move, target = _fields(number, code)
        action = Action(_wild(write), _MOVES[move.lower()], _wild(target))
        draft.add(number, _wild(state), _wild(symbol), action)
        sources.append(state)
        targets.append(target)
    if not sources:
        raise InputError("line 1: there is no rule here")
    start = ["0"] if "0" in sources or "*" in sources[:1] else []
    draft.working = [
        name
        for name in (*start, *sources, *targets)
        if name != "*" and not name.lower().startswith("halt")
    ]
    if not draft.working:
        raise InputError("line 1: every state here is a halting state")
    return draft


def _read_tape(tape: str) -> tuple[str, int]:
    return tape.replace("*", "").replace(" ", "_"), max(tape.find("*"), 0)


def _fields(line: int, code: str) -> list[str]:
    fields = code.split()
    if len(fields) == 1:  # saved from a spreadsheet
        fields = [field for field in fields[0].split(",") if field]
    if fields[_FIELDS:] == ["!"]:  # a breakpoint
        fields.pop()
    if len(fields) != _FIELDS:
        raise fault(
            line,
            f"expected {_FIELDS} fields (state, symbol, new symbol, move, new state) "
            f"and found {len(fields)}",
        )
    _, symbol, write, move, _ = fields
    for name in (symbol, write):
        if len(name) != 1:
            raise fault(line, f"a symbol is one character, not {quote(name)}")
    if move.lower() not in _MOVES:
        raise fault(line, f"the move must be l, r or *, not {quote(move)}")
    return fields


def _wild(name: str) -> str | None:
    return ANY if name == "*" else name
