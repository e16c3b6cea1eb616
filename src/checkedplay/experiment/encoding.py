"""A game in numbers, for a learner: its actions, and what each seat observes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from checkedplay.counts import whole_number
from checkedplay.experiment.asking import Player, View

Observation: TypeAlias = dict[str, NDArray[Any]]
Parts: TypeAlias = dict[str, tuple[ArrayLike, int]]
"""The named parts of an observation, each with the most that any of its numbers can be."""


class Encoding(ABC):
    """A game with players fills this in, and so becomes an environment."""

    NAME: ClassVar[str]
    SEATS: ClassVar[range]

    @abstractmethod
    def deal(self, players: int, seed: int, number: int) -> Any:
        """Start a game."""

    @abstractmethod
    def every_move(self) -> dict[Any, str]:
        """List every move that could ever be legal, with its words."""

    @abstractmethod
    def parts(self, source: Any, seat: int) -> Parts:
        """Describe what a seat may see of a game, or of its own view."""

    @abstractmethod
    def results(self, game: Any) -> tuple[Sequence[int], Sequence[bool]]:
        """Give each seat's final score, and whether it has a share of first place."""

    @cached_property
    def moves(self) -> list[Any]:
        """The move for each action."""
        return list(self.every_move())

    @cached_property
    def _actions(self) -> dict[Any, int]:
        return {move: action for action, move in enumerate(self.moves)}

    def move(self, view: View, action: int) -> Any:
        """Turn an action into a move, or name the rule that it breaks."""
        return view.read(self.moves[whole_number(action, "an action", 0, len(self.moves) - 1)])

    def observe(self, source: Any, seat: int, legal: Sequence[Any]) -> Observation:
        """Put a seat's parts in one row, and its legal moves in a mask."""
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self._actions[move] for move in legal]] = 1
        row = [np.minimum(part, most).ravel() for part, most in self.parts(source, seat).values()]
        return {"observation": np.concatenate(row, dtype=np.float32), "action_mask": mask}

    def policy(self, function: Callable[[Observation], int]) -> Player:
        """Make a player of a function from an observation of the environment to an action."""

        def player(view: View) -> Any:
            return self.move(view, function(self.observe(view, view.seat, view.legal)))

        player.__name__ = getattr(function, "__name__", "policy")
        return player
