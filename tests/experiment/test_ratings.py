"""Ratings, on a game whose players' true ratings are known."""

import math

import numpy as np
import pytest

from checkedplay.errors import InputError
from checkedplay.experiment import Moments, Standings
from checkedplay.experiment.ratings import ratings
from checkedplay.experiment.tournament import placings

TRUE = {"ace": 450, "strong": 300, "fair": 120, "plain": 0, "weak": -200, "hopeless": -9000}


def table(players: str, deals: int, seed: int, alike: bool = False) -> Standings:
    """Log strength plus Gumbel noise wins by Luce's rule. ``alike`` repeats a deal's one game."""
    names = tuple(players.split())
    seats = len(names)
    luck = np.random.default_rng(seed).gumbel(size=(deals, 1 if alike else seats, seats))
    merit = np.array([TRUE[name] for name in names]) * math.log(10) / 400 + luck
    games = np.broadcast_to(merit, (deals, seats, seats)).reshape(-1, seats)
    wins = placings(games)["wins"].reshape(deals, seats, seats).sum(axis=1)
    moments = Moments.of({"wins": wins, "games": np.full(deals, seats)}, seed)
    return Standings(names, deals * seats, seed, seats, moments, 0)


def test_known_ratings_are_recovered_from_tables_of_mixed_sizes():
    tables = ["weak plain", "fair plain plain plain", "ace strong fair", "ace weak weak fair plain"]
    rated = ratings([table(each, 20_000, 7 + n) for n, each in enumerate(tables)], "plain")
    assert list(rated) == ["ace", "strong", "fair", "plain", "weak"]
    assert all(abs(each.value - TRUE[name]) < 6 and each.margin < 6 for name, each in rated.items())
    assert (rated["plain"].low, rated["plain"].high) == (0, 0)
    assert (rated["ace"].seed, rated["ace"].count) == (7, 280_000)


def test_two_players_are_on_elo_s_scale():
    match = table("fair plain", 50_000, 1)
    rating = ratings([match], "plain")["fair"].value
    assert 1 / (1 + 10 ** (-rating / 400)) == pytest.approx(match.wins[0].value, abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("alike", [False, True])
@pytest.mark.parametrize("few", [8, 100])
def test_intervals_cover_the_truth_along_a_ladder(alike, few):
    ladder = {"fair plain plain plain": 200, "strong strong fair fair": few, "ace strong": few}
    covered = []
    for trial in range(150):
        played = [table(*rung, 3 * trial + n, alike) for n, rung in enumerate(ladder.items())]
        rated = ratings(played, "plain")
        covered.append([rated[name].covers(TRUE[name]) for name in ("fair", "strong", "ace")])
    assert np.mean(covered, axis=0).min() > 0.9
    assert np.mean(covered) < 0.99


def test_games_that_repeat_each_other_count_once():
    apart, alike = (table("fair plain plain plain", 2000, 1, alike) for alike in (False, True))
    margins = [ratings([each], "plain")["fair"].margin for each in (apart, alike)]
    assert margins[1] / margins[0] == pytest.approx(2, rel=0.1)


def test_a_player_that_never_wins_is_bounded_on_one_side():
    played = [table("hopeless weak", 100, 1), table("weak plain", 100, 2)]
    rated = ratings(played, "plain")
    assert -math.inf == rated["hopeless"].low < rated["hopeless"].value
    assert rated["hopeless"].high < rated["weak"].low
    assert rated["weak"].margin < 100
    above = ratings(played, "hopeless")["plain"]
    assert 0 < above.low < above.value < above.high == math.inf


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([], "plays in none"),
        ([("plain plain", 1)], "no other player"),
        ([("plain fair", 1), ("plain weak", 1)], "its own seed"),
        ([("plain fair", 1), ("ace strong", 2)], "links 'ace' to 'plain'"),
    ],
)
def test_tournaments_that_cannot_be_rated_are_refused(tables, message):
    with pytest.raises(InputError, match=message):
        ratings([table(players, 5, seed) for players, seed in tables], "plain")
