from collections import Counter

import numpy as np
import pytest

from checkedplay.tigris import criteria, deciding_criterion
from checkedplay.tigris.board import play_game, selfplay

NAMES = ["balanced", "greedy", "random"]
GAMES = 14


@pytest.fixture(scope="module")
def run():
    return selfplay(NAMES, GAMES, seed=4, workers=1)


@pytest.fixture(scope="module")
def games():
    return [play_game(NAMES, seed=4, number=number) for number in range(GAMES)]


def values(estimates):
    return pytest.approx([estimate.value for estimate in estimates])


def shares(items, kinds):
    items = list(items)
    return [items.count(kind) / len(items) for kind in kinds]


def test_wins_and_points_follow_each_player_round_the_seats(run, games):
    wins, points = np.zeros(3), np.zeros((3, 4))
    for game in games:
        for player, name in enumerate(NAMES):
            seat = game.names.index(name)
            wins[player] += (game.places[seat] == 1) / game.places.count(1)
            points[player] += game.position.points[seat]
    assert values(run.win_share) == wins / GAMES
    assert run.wins_of("greedy") == run.win_share[1]
    assert values(run.points) == points.mean(axis=0) / GAMES
    assert values(run.points_by_player[1]) == points[1] / GAMES


def test_causes_and_wars_agree_with_the_logs(run, games):
    awards = [award for game in games for step in game.steps for award in step.awards]
    points = [award.cause for award in awards for _ in range(award.points)]
    assert values(run.causes.values()) == shares(points, run.causes)
    pay = [award.points for award in awards if award.cause == "war"]
    assert run.mean_war_pay.value == pytest.approx(np.mean(pay))
    assert run.wars_paying(4).value == pytest.approx(np.mean(np.array(pay) >= 4))
    assert run.per_game["wars"].value == pytest.approx(len(pay) / GAMES)


def test_what_wars_net_agrees_with_the_logs():
    names, wars, winners, starters, bystanders = ["balanced"] * 4, 0, 0, 0, 0
    for number in range(4):
        steps = play_game(names, seed=4, number=number).steps
        for at, step in enumerate(steps):
            if step.move.startswith("tile") and step.position.joint is not None:
                starter, starters = step.seat, starters - 1
            for award in (award for award in step.awards if award.cause == "war"):
                spent = {each.seat: int(each.move.split()[1]) for each in steps[at - 1 : at + 1]}
                wars, bystanders = wars + 1, bystanders + (starter not in spent)
                winners += award.points - spent[award.seat]
                starters += award.points * (award.seat == starter) - spent.get(starter, 0)
    run = selfplay(names, 4, seed=4, workers=1)
    assert values([run.winner_net, run.starter_net]) == [winners / wars, starters / wars]
    assert bystanders  # Some wars were started by a player who did not fight in them.


def test_each_player_s_lowest_colour_follows_it_round_the_seats(run, games):
    held = [game.position.points[game.names.index(NAMES[1])] for game in games]
    alone = [points.index(min(points)) for points in held if points.count(min(points)) == 1]
    assert values(run.sole_floor_by_player[1]) == np.bincount(alone, minlength=4) / GAMES


def test_winning_scores_and_tie_breaks_agree_with_the_logs(run, games):
    assert values([run.winning_floor]) == [np.mean([max(map(min, g.portfolios)) for g in games])]
    deciding = [deciding_criterion(*sorted(game.portfolios, key=criteria)[1:]) for game in games]
    counts = Counter(deciding)
    assert run.past_the_floor.value == (counts[2] + counts[3] + counts[4]) / GAMES


def test_the_points_and_wars_of_a_python_player_are_counted():
    def first(view):
        return view.legal[0]

    run = selfplay([first, "balanced"], 1, seed=2, workers=1)
    game = play_game([first, "balanced"], seed=2, number=0)
    seats = [game.names.index(name) for name in run.names]
    wars = [award for step in game.steps for award in step.awards if award.cause == "war"]
    assert values(run.points_by_player[1]) == game.position.points[seats[1]]
    assert run.per_game["wars"].value == len(wars)
