"""Tigris & Euphrates as a PettingZoo environment."""

from typing import Any

import numpy as np

from checkedplay.experiment.encoding import Encoding, Parts
from checkedplay.experiment.replays import MAX_STEPS
from checkedplay.tigris.board.rules.diagram import DUE
from checkedplay.tigris.board.rules.game import Game
from checkedplay.tigris.board.rules.layout import (
    ACTIONS_PER_TURN,
    CATASTROPHES,
    FIRST_TEMPLES,
    HAND,
    MAX_PLAYERS,
    MIN_PLAYERS,
    RIVER,
)
from checkedplay.tigris.board.rules.notation import codes
from checkedplay.tigris.board.rules.position import snapshot
from checkedplay.tigris.board.rules.squares import AREA, WIDTH, unpack
from checkedplay.tigris.board.rules.view import View
from checkedplay.tigris.scoring import SPHERES, TILES

MOST = 200
"""Points and turns are observed only up to this."""


class _Tigris(Encoding):
    NAME = "tigris_v0"
    SEATS = range(MIN_PLAYERS, MAX_PLAYERS + 1)

    def deal(self, players: int, seed: int, number: int) -> Game:
        return Game(players, seed=seed, number=number)

    def every_move(self) -> dict[Any, str]:
        return {move: move for move in codes()}

    def parts(self, source: Game | View, seat: int) -> Parts:
        state = source.state if isinstance(source, View) else source._state
        now, players = snapshot(state), int(state.players)
        tiles, monuments, leaders, owners, marks = np.zeros((5, SPHERES, AREA))
        tiles[list(now.tiles.values()), list(now.tiles)] = 1
        for corner, colours in now.monuments.items():
            monuments[np.c_[list(colours)], np.add(corner, [0, 1, WIDTH, WIDTH + 1])] = 1
        for square, (owner, colour) in now.leaders.items():
            leaders[colour, square] = owners[(owner - seat) % players, square] = 1
        joint = [] if now.joint is None else [now.joint]
        for plane, squares in enumerate([unpack(RIVER), now.treasures, now.catastrophes, joint]):
            marks[plane, squares] = 1
        order = (seat + np.arange(players)) % players
        held = np.sum(now.hands, axis=1) + now.face_down
        fight = now.conflict

        def by_seat(values: Any) -> Any:
            return np.append(values, [0] * (MAX_PLAYERS - players))

        roles = now.mover, state.active, *(fight.seats if fight else (None, None))
        return {
            "board": ([tiles, monuments, leaders, owners, marks], 1),
            "hand": (now.hands[seat], HAND),
            "points": (now.points[seat], MOST),
            "treasures": (now.treasures_taken[seat], len(unpack(FIRST_TEMPLES))),
            "seated": (by_seat([1] * players), 1),
            "held": (by_seat(held[order]), HAND),
            "catastrophes": (by_seat(state.catastrophes[order]), CATASTROPHES),
            "roles": ([by_seat(order == role) for role in roles], 1),
            "decision": ([now.phase == decision for decision in DUE], 1),
            "actions_left": (now.actions_left, ACTIONS_PER_TURN),
            "turns": (now.turn, MOST),
            "contested": (np.arange(SPHERES) == (fight and fight.colour), 1),
            "support": (list(map(len, fight.supporters)) if fight else [0, 0], max(TILES)),
            "committed": ((fight and fight.committed) or 0, HAND),
        }

    def results(self, game: Game) -> tuple[list[int], list[bool]]:
        return list(map(min, game.portfolios)), [place == 1 for place in game.places]


_ENCODING = _Tigris()
policy = _ENCODING.policy


def env(players: int = 2, *, render_mode: str | None = None, max_steps: int = MAX_STEPS) -> Any:
    """Make a PettingZoo environment, whose games are truncated after `max_steps` decisions."""
    from checkedplay.experiment.environment import environment

    return environment(_ENCODING, players, render_mode, max_steps)
