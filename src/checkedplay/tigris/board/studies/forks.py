"""Go back to a turn of a finished game, give its player a point or take the turn away, and play on.

A fork keeps the hands, the order of the bag and the luck with which players break ties. Points are
secret, so a gift can change the game only through a choice of the player who got it. Until one of
those changes, the fork is the old game, and nobody else need be asked to think again. Each
decision up to that one starts from its old luck, even if the gift has made the player think longer.
"""

from typing import NamedTuple

import numpy as np

from checkedplay.errors import InputError
from checkedplay.experiment.rng import Rng, stream
from checkedplay.structs import clone
from checkedplay.tigris.board.players.batch import advance, finish
from checkedplay.tigris.board.players.search import choose, new_workspace
from checkedplay.tigris.board.rules.engine import DEALING, THINKING, deal
from checkedplay.tigris.board.rules.moves import PASS, encode
from checkedplay.tigris.board.rules.state import GAME_OVER, State, blank_states
from checkedplay.tigris.board.studies.match import Match


class Decision(NamedTuple):
    """A position, the players' random stream as it then stood, and the move that was made."""

    state: State
    luck: Rng
    move: int


class Gift(NamedTuple):
    """Some points in one colour, for one seat."""

    seat: int
    colour: int
    points: int = 1

    def added_to(self, state: State) -> State:
        """Copy a position, with the gift in it."""
        richer = clone(state)
        richer.points[self.seat, self.colour] += self.points
        return richer


class PlayedGame:
    """Game `number` of a match between built-in players, kept so that it can be forked.

    `turns` gives the place in `decisions` at which each turn begins, and `end` is the last state.
    """

    def __init__(self, match: Match, number: int) -> None:
        if not match.built_in:
            raise InputError("only a game between built-in players can be forked")
        self._players = match.settings[match.seated(np.array([number]))[0]]
        self._work = new_workspace()
        self.decisions: list[Decision] = []
        self.turns: list[int] = []
        state, luck = blank_states(1)[0], stream(match.seed, number, THINKING)
        deal(state, len(match.players), stream(match.seed, number, DEALING))
        while state.phase != GAME_OVER:
            if state.turn == len(self.turns):
                self.turns.append(len(self.decisions))
            self.decisions.append(Decision(clone(state), luck.copy(), self._decide(state, luck)))
            advance(state, self.decisions[-1].move)
        self.end: State = state

    def position(self, turn: int) -> State:
        """Give the state as a turn begins. Turns count from 0."""
        return self.decisions[self.turns[turn]].state

    def untold(self, gift: Gift) -> State:
        """End the game with a gift that its owner never knew of, so that no move changes."""
        return gift.added_to(self.end)

    def told(self, gift: Gift, turn: int) -> State:
        """End the game with a gift that its owner has known of since the start of a turn."""
        for state, luck, move in self.decisions[self.turns[turn] :]:
            if state.mover == gift.seat:
                richer = gift.added_to(state)
                if self._decide(richer, luck.copy()) != move:
                    return self._play_on(richer, luck.copy())
        return self.untold(gift)

    def passed(self, turn: int) -> State:
        """End the game again, after the player whose turn it is has passed both its actions."""
        state, luck, _ = self.decisions[self.turns[turn]]
        state = clone(state)
        advance(state, encode(PASS, 0, 0))
        return self._play_on(state, luck.copy())

    def _play_on(self, state: State, luck: Rng) -> State:
        finish(state, self._players, luck, self._work)
        return state

    def _decide(self, state: State, luck: Rng) -> int:
        return choose(state, self._players[state.mover], luck, self._work)
