"""The learned players. `test_contract` checks that they play legally, and blind to secrets."""

import numpy as np
import pytest

from checkedplay.experiment.learning.network import SHEET
from checkedplay.structs import clone
from checkedplay.tigris.board import Game, play_game
from checkedplay.tigris.board.players.features import describe
from checkedplay.tigris.board.players.ground import ground_of
from checkedplay.tigris.board.rules.secrets import conceal


@pytest.fixture(scope="module")
def views():
    game, seen = Game(3, seed=4), []
    for step in play_game(["balanced"] * 3, seed=4).steps:
        seen.append((clone(game._state), game.view()))
        game.play(step.move)
    return seen[::7]


def sheet(state, seat):
    sheets = np.zeros(1, SHEET)
    describe(state, ground_of(state), seat, False, sheets[0])
    return sheets


def test_what_a_seat_learns_from_is_in_its_view(views):
    for state, _ in views:
        for seat in range(3):
            view = clone(state)
            view.mover = seat
            conceal(view)
            assert sheet(view, seat) == sheet(state, seat)
    assert sheet(view, 0) != sheet(state, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "portfolios"),
    [
        ("learned", [(21, 19, 26, 20), (13, 15, 20, 19)]),
        ("learned:run=2", [(12, 16, 20, 12), (7, 9, 6, 10)]),
        ("learned:run=3", [(25, 22, 21, 28), (12, 29, 12, 15)]),
        ("learned-search", [(20, 19, 20, 19), (12, 12, 12, 18)]),
    ],
)
def test_play_is_the_same_on_every_machine(name, portfolios):
    assert play_game([name, "balanced"], seed=6).portfolios == portfolios
