"""Numbered games between some players. A game with players fills in :class:`Match`.

A game depends only on the seed and its own number, and so do its seats.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from checkedplay.counts import MAX_SEED, normalise, whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.asking import Player, View, ask
from checkedplay.experiment.replays import MAX_STEPS
from checkedplay.experiment.roster import Roster, find, label
from checkedplay.experiment.seating import seatings
from checkedplay.structs import Ints


class Playable(Protocol):
    """One game, with every move checked."""

    @property
    def over(self) -> bool: ...
    def view(self) -> View: ...
    def play(self, move: Any, /) -> object: ...


G = TypeVar("G", bound=Playable)


class Results(NamedTuple):
    """Some finished games: a row for each, and a column for each player as listed."""

    score: Ints
    merit: Ints
    """The higher finishes ahead. It is the score with any tie-breaks."""
    counts: dict[str, Any]
    """Whatever else a study needs intervals for, with a row for each game."""
    sums: Any = 0
    """Whatever else it only needs added up."""
    details: Mapping[str, Ints] = MappingProxyType({})
    """More columns for the list of games, by game and player."""


class Match(ABC, Generic[G]):
    """Who plays, and on which deals."""

    SEATS: ClassVar[range]
    MAX_GAMES: ClassVar[int]
    deal = 1
    """The number of games in a row that share one deal."""
    batch: int
    """A number of deals that takes up to a few seconds."""
    as_listed: bool
    """Whether the players keep the seats in which they are listed. That is for a single game."""

    def __init__(self, roster: Roster, specs: Sequence[str | Player], seed: int) -> None:
        if isinstance(specs, str):
            raise InputError(f"give a list of players, not the one string {specs!r}")
        whole_number(len(specs), "the number of players", self.SEATS[0], self.SEATS[-1])
        self.seed = whole_number(seed, "the seed", 0, MAX_SEED)
        self.as_listed = False
        self.names = tuple(map(label, specs))
        self.players = tuple(find(roster, spec) for spec in specs)

    @abstractmethod
    def start(self, number: int) -> G:
        """Deal one game."""

    @abstractmethod
    def results(self, games: Ints) -> Results:
        """Play some games, in bulk if the players allow it."""

    def entrants(self, number: int) -> Sequence[Player]:
        """The players, ready for one game."""
        return self.players

    def pick(self, number: int | None) -> int:
        """Check the number of a game to play alone. None is game 0 with all seated as listed."""
        self.as_listed = number is None
        return whole_number(0 if number is None else number, "the game's number", 0, MAX_SEED)

    def seated(self, games: Ints) -> Ints:
        """For each game, which player is in each seat."""
        if self.as_listed:
            return np.tile(np.arange(len(self.players)), (len(games), 1))
        return seatings(len(self.players), self.seed, games)

    def by_player(self, games: Ints, by_seat: Ints) -> Ints:
        """Reorder an array by game and seat into one by game and player."""
        return by_seat[np.arange(len(games))[:, None], self.seated(games).argsort(axis=1)]

    def labels(self) -> list[str]:
        """The names, with a number after any that is a repeat."""
        plain = list(map(normalise, self.names))
        repeats = [plain[: place + 1].count(name) for place, name in enumerate(plain)]
        return [
            f"{name} ({n})" if n > 1 else name for name, n in zip(self.names, repeats, strict=True)
        ]

    def seats(self, number: int) -> list[str]:
        """The label of the player in each seat of one game."""
        return [self.labels()[entrant] for entrant in self.seated(np.array([number]))[0]]

    def game(self, number: int | None) -> G:
        """Play the game that :meth:`pick` gives, checking every move."""
        number = self.pick(number)
        game = self.start(number)
        for _ in self.moves(game, number):
            pass
        return game

    def moves(
        self, game: G, number: int, *, seated: Sequence[int] = (), done: int = 0
    ) -> Iterator[tuple[View, Any]]:
        """Play a game on, yielding each move with the view that it was chosen from.

        A game that is resumed has ``done`` some steps, and may have its players ``seated`` anew.
        """
        entrants, seated = self.entrants(number), seated or self.seated(np.array([number]))[0]
        for step in range(done + 1, MAX_STEPS + 1):
            view = game.view()
            entrant = seated[view.seat]
            try:
                move = ask(entrants[entrant], view)
                game.play(move)
            except InputError as error:
                place = f"player {self.names[entrant]}, game {number}, step {step}"
                raise type(error)(f"{place}: {error}") from error.__cause__
            yield view, move
            if game.over:
                return
        raise InputError(
            f"game {number} has not ended after {MAX_STEPS:,} steps: "
            f"{' and '.join(self.labels())} do nothing that brings the end nearer"
        )
