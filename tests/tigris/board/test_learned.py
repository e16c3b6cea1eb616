"""The learned players. `test_players` checks that they play legally, and blind to secrets."""

import numpy as np
import pytest

from checkedplay.experiment.asking import advise
from checkedplay.experiment.learning.network import SHEET
from checkedplay.structs import clone
from checkedplay.tigris.board import Game, play_game, player, selfplay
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


@pytest.mark.parametrize("name", ["learned", "learned-search:width=2"])
def test_advice_is_legal_and_best_first(views, name):
    for _, view in views:
        moves, values, _ = zip(*advise(player(name), view), strict=True)
        assert set(moves) <= set(view.legal)
        assert list(values) == sorted(values, reverse=True)
        assert moves[0] == player(name)(view)


def test_with_no_shortlist_it_finds_other_moves_and_still_plays_well(views):
    learned = player("learned")
    chosen = [(Unlisted(learned)(view), view) for _, view in views]
    assert all(move in view.legal for move, view in chosen)
    assert any(move not in [each.move for each in advise(learned, view)] for move, view in chosen)
    assert play_game([Unlisted(learned), "greedy"], seed=4).places == [1, 2]


def test_a_tournament_plays_the_game_that_the_referee_does():
    names = ["learned:run=2", "greedy", "learned"]
    points = selfplay(names, 1, seed=5, workers=1).points_by_player
    means = [[mean.value for mean in each] for each in points]
    assert means == play_game(names, seed=5)._state.points[:3].tolist()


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


def test_trained_weights_make_a_player(cli, tmp_path):
    run = cli("tigris", "train", "--games", 2, "--out", tmp_path / "W.json", "--json").json
    assert cli("tigris", "selfplay", run["player"], "random", "--games", 1).code == 0
    refusal = cli("coguire", "tournament", run["player"], "random")
    assert refusal.code == 2
    assert "W.json: its game must be 'coguire', not 'tigris'" in refusal.err
