import numpy as np
import pytest
from scipy import stats

from checkedplay.coguire import Rules, play_game, player, tournament
from checkedplay.coguire.studies.match import Match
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


@pytest.mark.slow
@pytest.mark.parametrize(("name", "games"), [("investor", 200), ("search", 24)])
def test_our_players_win_over_two_games_in_five_against_marginal(name, games):
    assert tournament([name, *["marginal"] * 3], games=games, seed=77, workers=1).wins[0].low > 0.4
