"""Seating, on a game whose true standings are known and in which seats and neighbours matter."""

from collections import Counter
from itertools import permutations
from math import factorial

import numpy as np
import pytest
from scipy import stats

from checkedplay.experiment import Standings
from checkedplay.experiment.draws import Draws
from checkedplay.experiment.match import Match, Results
from checkedplay.experiment.seating import seatings


class Unfair(Match):
    """Equal players, but for a weak last one. It pays to sit early, and to follow the weak one."""

    SEATS, MAX_GAMES, batch = range(2, 7), 10**6, 10**6

    def __init__(self, players, seed, shared):
        super().__init__({}, [print] * players, seed)
        self.deal = players if shared else 1

    def start(self, number):
        raise NotImplementedError

    def results(self, games):
        seated = self.seated(games)
        weak, seats = seated == len(self.players) - 1, np.arange(len(self.players))
        luck = Draws(self.seed, games // self.deal, 0).random(len(seats))
        luck += Draws(self.seed, games, 1).random(len(seats))
        by_seat = 100 * luck - 8 * seats + 20 * np.roll(weak, 1, axis=1) - 40 * weak
        score = self.by_player(games, by_seat.astype(np.int64))
        return Results(score, score, {})


@pytest.mark.parametrize("players", range(1, 7))
def test_each_set_holds_every_seating_once_and_each_round_every_seat(players):
    size = factorial(players)
    for seated in seatings(players, 3, np.arange(2 * size)).reshape(2, size, players):
        assert sorted(map(tuple, seated)) == list(permutations(range(players)))
        rounds = np.sort(seated.reshape(-1, players, players), axis=1)
        assert (rounds == np.arange(players)[:, None]).all()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_one_game_is_as_likely_to_have_one_seating_as_another(players):
    games = np.array([0, 1, 5, 2**63 - 1])
    for game in np.stack([seatings(players, seed, games) for seed in range(480)], axis=1):
        counts = Counter(map(tuple, game))
        assert len(counts) == factorial(players)
        assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_a_game_s_seats_do_not_depend_on_its_batch():
    alone = [seatings(5, 1, np.array([number]))[0] for number in range(115, 130)]
    assert np.array_equal(alone, seatings(5, 1, np.arange(200))[115:130])


@pytest.mark.parametrize(
    ("players", "games", "shared"), [(2, 7, False), (4, 30, False), (4, 42, True), (6, 100, True)]
)
def test_part_of_a_set_is_unbiased_and_its_intervals_cover_the_truth(players, games, shared):
    long_run = Standings.of(Unfair(players, 0, shared), 72_000, workers=1)
    runs = [Standings.of(Unfair(players, s, shared), games, workers=1) for s in range(1, 401)]
    covered = []
    for measure in (
        lambda run: run.wins[0],
        lambda run: run.wins[-1],
        lambda run: run.place[-1],
        lambda run: run.advantage("score", 0, over=[1]),
    ):
        truth, found = measure(long_run).value, list(map(measure, runs))
        assert stats.ttest_1samp([each.value for each in found], truth).pvalue > 0.001
        covered.append(np.mean([each.covers(truth) for each in found]))
    assert min(covered) > 0.92  # 95%, less nearly three standard errors
    assert np.mean(covered) < 0.99
