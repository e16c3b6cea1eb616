import tracemalloc

import numpy as np
import pytest
from scipy import stats

from checkedplay.coguire import Buy, IllegalActionError, Rules, play_game, player, tournament
from checkedplay.coguire.studies.match import Match
from checkedplay.errors import InputError
from checkedplay.experiment.tournament import WIN, placings

MIXED = ["investor", "random", "founder", "overbuyer"]


@pytest.mark.parametrize(
    ("names", "rules"),
    [
        (MIXED, Rules()),
        (["random", "credited"], Rules(setup_tiles=False, dead_tiles="once")),
        (["random"] * 6, Rules(split_unit=1)),
    ],
)
def test_games_in_bulk_equal_games_checked_action_by_action(names, rules):
    slow = [player(name).__call__ for name in names]
    scores = [Match(players, 1, rules).results(np.arange(3, 9)).score for players in (names, slow)]
    assert np.array_equal(*scores)


@pytest.mark.parametrize("games", [1, 2, 5, 7, 1003])
def test_exactly_the_games_asked_for_are_played(games):
    result = tournament(MIXED, games=games, seed=2, workers=1)
    expected = Match(MIXED, 2).results(np.arange(0, games)).score.mean(axis=0)
    assert [worth.value for worth in result.worth] == pytest.approx(expected)
    assert sum(wins.value for wins in result.wins) == pytest.approx(1)
    assert sum(place.value for place in result.place) == pytest.approx(10)
    assert result.worth[0].count == games


def test_a_round_shares_one_deal():
    assert len({play_game(MIXED, number=number).bag for number in range(4)}) == 1
    assert play_game(MIXED, number=4).bag != play_game(MIXED).bag
    result = tournament(["marginal"] * 4, games=40, workers=1)
    assert [wins.value for wins in result.wins] == [0.25] * 4
    assert (result.advantage().value, result.advantage().margin) == (0, 0)


def test_equal_scores_share_the_win_and_the_place():
    result = placings(np.array([[5, 9, 9, 1], [3, 3, 3, 3]]))
    assert (result["wins"] / WIN).tolist() == [[0, 0.5, 0.5, 0], [0.25] * 4]
    assert (result["place"] / 2).tolist() == [[3, 1.5, 1.5, 4], [2.5] * 4]


def test_intervals_treat_the_deal_as_the_unit():
    deals = Match(MIXED, 3).results(np.arange(0, 200)).score.reshape(50, 4, 4).mean(axis=1)
    result = tournament(MIXED, games=200, seed=3, workers=1)
    for estimate, samples in [
        (result.worth[1], deals[:, 1]),
        (result.advantage(), deals[:, 0] - deals[:, 1:].mean(axis=1)),
        (result.advantage("worth", 2, over=[3]), deals[:, 2] - deals[:, 3]),
    ]:
        expected = stats.ttest_1samp(samples, 0).confidence_interval()
        assert (estimate.low, estimate.high) == pytest.approx(expected)


def test_a_player_who_never_won_still_has_an_interval():
    wins = tournament(["overbuyer", "investor", "investor"], games=9, workers=1).wins[0]
    assert wins.value == wins.low == 0 < wins.high


def test_results_do_not_depend_on_the_workers(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def gambler(view):\n    return view.random.choice(view.legal)\n", encoding="utf-8"
    )
    names = [f"{tmp_path / 'mine.py'}:gambler", "marginal", "random"]
    assert tournament(names, games=8, workers=1) == tournament(names, games=8, workers=2)


def test_memory_does_not_grow_with_the_number_of_games():
    peaks = []
    for games in (4, 1000, 5000):
        tracemalloc.start()
        tournament(["random"] * 4, games=games, workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


@pytest.mark.parametrize(("name", "games"), [("investor", 200), ("search", 24)])
def test_our_players_win_over_two_games_in_five_against_marginal(name, games):
    assert tournament([name, *["marginal"] * 3], games=games, seed=77, workers=1).wins[0].low > 0.4


@pytest.mark.parametrize(
    ("mine", "error", "message"),
    [
        (lambda view: Buy(), IllegalActionError, "game 0, step [12]: .* has to decide 'place'"),
        (lambda view: None, IllegalActionError, "None is not an action"),
        (lambda view: 1 / 0, InputError, "step [12]: raised ZeroDivisionError"),
    ],
)
def test_a_faulty_player_is_named_with_the_step(mine, error, message):
    with pytest.raises(error, match=f"player <lambda>.*{message}"):
        tournament([mine, "random"], games=2, workers=1)


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["random"], {}),
        (["random"] * 7, {}),
        (MIXED, {"games": 0}),
        (MIXED, {"seed": -1}),
        (MIXED, {"seed": 0.5}),
    ],
)
def test_an_impossible_tournament_is_refused(names, options):
    with pytest.raises(InputError):
        tournament(names, **options)
