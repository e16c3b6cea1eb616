"""Ask a player for a move, or for advice. Either way it is handed a view and nothing else."""

import sysconfig
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, TypeAlias

from checkedplay.errors import InputError
from checkedplay.sources import PACKAGE


class View(Protocol):
    """What the seat that decides can see. It prints as text."""

    @property
    def seat(self) -> int: ...
    @property
    def legal(self) -> Sequence[Any]: ...
    def read(self, move: Any, /) -> Any:
        """Take a move or its words, and return it as a move or name the rule that it breaks."""

    def spell(self, move: Any, /, *, public: bool = False) -> str:
        """Put a move in words; if ``public``, only as much of it as the other seats see."""


Player: TypeAlias = Callable[[Any], Any]
"""A function from a view to one of ``view.legal``. It may also have a method ``advise(view)``."""


class Advice(NamedTuple):
    """A move, and what a player thinks it is worth. Only differences of value mean anything."""

    move: Any
    value: float | None
    terms: Mapping[str, float] = MappingProxyType({})
    """Named parts that add up to the value, if the player has them."""


def ask(player: Player, view: View) -> Any:
    """Get a player's move. Whatever goes wrong inside the player is one ``InputError``."""
    try:
        return player(view)
    except (Exception, SystemExit) as error:
        raise InputError(f"raised {blame(error)}") from error


def advise(player: Player, view: View) -> list[Advice]:
    """List the moves that a player weighs, best first, or else its one choice with no value."""
    if not view.legal:
        raise InputError("the game is over: there is nothing to decide")
    ranked: list[Advice] = player.advise(view) if hasattr(player, "advise") else []
    return ranked or [Advice(view.read(ask(player, view)), None)]


def blame(error: BaseException) -> str:
    """Describe an error in a user's code, with the line of their file at which it arose."""
    return f"{type(error).__name__}{f': {error}' if str(error) else ''}{line_at_fault(error)}"


def line_at_fault(error: BaseException) -> str:
    """Give the user's file and line in brackets, or nothing if none of their code was running."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        frame
        for frame in frames
        if frame.filename.endswith(".py")
        and not Path(frame.filename).resolve().is_relative_to(PACKAGE)
        and not frame.filename.startswith(sysconfig.get_path("stdlib"))
    ]
    last = [frame for frame in theirs if frame.filename == theirs[0].filename][-1:]
    return "".join(f" ({frame.filename}, line {frame.lineno})" for frame in last)
