"""How a name becomes a player: ``NAME``, ``NAME:SETTING=VALUE,...`` or ``SOURCE:FUNCTION``.

A player is any function from a view to one of ``view.legal``. A roster's own players are frozen
dataclasses that can be called so. Their fields are their settings, which they check themselves.
"""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, TypeAlias

from checkedplay.counts import read_integer
from checkedplay.errors import InputError, at
from checkedplay.experiment.asking import Player
from checkedplay.experiment.human import human
from checkedplay.experiment.imported import load

Roster: TypeAlias = Mapping[str, Player]

_NEXT_SETTING = re.compile(r",(?=\s*\w+\s*=)")  # a value may hold a comma, as 1,000 does


def find(roster: Roster, spec: str | Player) -> Player:
    """Look a player up. A function is its own player, and loading a file runs it."""
    if callable(spec):
        return spec
    name, colon, settings = str(spec).strip().partition(":")
    if name.lower() == "human" and not colon:
        return human
    if name.lower() in roster:
        with at(f"player {spec}"):
            return _adjusted(roster[name.lower()], settings) if colon else roster[name.lower()]
    source, _, function = str(spec).strip().rpartition(":")
    if source and function.isidentifier():
        return load(source, function)
    if str(spec).strip().endswith(".py"):
        raise InputError(f"player {spec}: name the function too, as in {spec}:FUNCTION")
    raise InputError(
        f"unknown player {spec!r}: choose from {', '.join(roster)}, or give FILE.py:FUNCTION"
    )


def label(spec: str | Player) -> str:
    """What to call a player in a table or a message."""
    return spec if isinstance(spec, str) else getattr(spec, "__name__", type(spec).__name__)


def _adjusted(base: Any, settings: str) -> Any:
    """Change some fields. An ``int`` or ``bool`` is read as a number, and any other by its type."""
    kinds: dict[str, Any] = {field.name: field.type for field in fields(base) if field.init}
    changes = {}
    for setting in _NEXT_SETTING.split(settings):
        key, _, text = map(str.strip, setting.partition("="))
        key = key.lower()
        if key not in kinds:
            raise InputError(f"no setting {key!r}; choose from {', '.join(kinds)}")
        if key in changes:
            raise InputError(f"{key} is set twice")
        changes[key] = read_integer(text, key) if kinds[key] in (int, bool) else kinds[key](text)
    return replace(base, **changes)
