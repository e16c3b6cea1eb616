"""The learned players. `test_contract` checks that they play legally, and blind to secrets."""

import numpy as np
import pytest

from checkedplay.experiment.asking import advise
from checkedplay.experiment.learning.network import SHEET
from checkedplay.structs import clone
from checkedplay.tigris.board import Game, play_game, player
from checkedplay.tigris.board.players.features import describe, ground_of
from checkedplay.tigris.board.players.learned.unlisted import Unlisted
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


def test_with_no_shortlist_it_finds_other_moves_and_still_plays_well(views):
    learned = player("learned")
    chosen = [(Unlisted(learned)(view), view) for _, view in views]
    assert all(move in view.legal for move, view in chosen)
    assert any(move not in [each.move for each in advise(learned, view)] for move, view in chosen)
    assert play_game([Unlisted(learned), "greedy"], seed=4).places == [1, 2]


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
