"""Forks and prices, against games that the referee plays from the deal with every move checked."""

from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

from checkedplay.errors import InputError
from checkedplay.experiment import proportion
from checkedplay.tigris import multiplicity, place_treasures
from checkedplay.tigris.board import prices
from checkedplay.tigris.board.studies.forks import Gift, PlayedGame
from checkedplay.tigris.board.studies.match import Match
from checkedplay.tigris.board.studies.prices import RANKS, STAGES
from checkedplay.tigris.scoring import places

SEED, GAMES, SEATS = 15, 3, 4
EVERY_LAST_TURN = {"last turns": [1, 1, 1, 1]}


def refereed(match, number, gift=None, turn=None):
    """Play a whole game, with a gift or else a pass as one turn begins. Note each start."""
    game, starts = match.start(number), []
    state, entrants = game._state, match.entrants(number)
    while not game.over:
        if state.turn == len(starts):
            starts.append((game.mover, state.points[game.mover].tolist(), int(state.bag_size)))
            if state.turn == turn and gift is None:
                game.play("pass")
                continue
            if state.turn == turn:
                state.points[gift.seat, gift.colour] += gift.points
        game.play(entrants[match.seated(np.array([number]))[0, game.mover]](game.view()))
    return game, starts


def result(points, treasures, seat):
    portfolios = list(map(place_treasures, points[:SEATS].tolist(), treasures.tolist()))
    placed = places(portfolios)
    return np.array([(placed[seat] == 1) / placed.count(1), min(portfolios[seat])])


def over_all_orders(spheres, gains):
    """Average the gains by rank over every way to put the colours in order."""
    orders = [o for o in permutations(range(4)) if [spheres[c] for c in o] == sorted(spheres)]
    return np.mean([[gains[colour] for colour in order] for order in orders], axis=0)


@pytest.fixture(scope="module")
def match():
    return Match(["balanced"] * SEATS, SEED)


@pytest.fixture(scope="module")
def found():
    return prices("balanced", GAMES, thinning=EVERY_LAST_TURN, seed=SEED, workers=1)


@pytest.mark.slow
@pytest.mark.parametrize("names", [["balanced", "learned:width=1"], ["search", "search"]])
def test_a_fork_ends_as_a_game_does_that_had_the_gift_slipped_in(names):
    """These players draw as much luck whatever their points, so the referee need put none back."""
    match = Match(names, SEED, budget=2)
    played, diverted = PlayedGame(match, 1), set()
    assert played.end == refereed(match, 1)[0]._state
    for back, colour in [(1, 0), (2, 1), (9, 2), (20, 3), (21, 0)]:
        turn = len(played.turns) - back
        gift = Gift(played.position(turn).mover, colour)
        assert played.told(gift, turn) == refereed(match, 1, gift, turn)[0]._state
        diverted.add(bool(played.told(gift, turn) != played.untold(gift)))
        assert played.told(gift._replace(points=0), turn) == played.end
    assert diverted == {True, False}


@pytest.mark.slow
def test_untold_prices_are_the_means_over_the_refereed_turns(match, found):
    rows = []
    for number in range(GAMES):
        game, starts = refereed(match, number)
        end = game._state

        @cache
        def gains(seat, end=end):
            gifts = np.eye(16, dtype=int).reshape(4, 4, 4, 4)[seat]
            before = result(end.points, end.treasures, seat)
            return [result(end.points + gift, end.treasures, seat) - before for gift in gifts]

        rows += [
            (bag, multiplicity(spheres), over_all_orders(spheres, gains(seat)))
            for seat, spheres, bag in starts
        ]
    assert np.sum([gain for *_, gain in rows], axis=(0, 1)).all()  # Both measures did move.
    bags = {"opening": (81, 200), "middle": (41, 80), "late": (13, 40), "last turns": (0, 12)}
    for (stage, (least, most)), w in product(bags.items(), (1, 2, 3, 4)):
        kept = [gain for bag, level, gain in rows if least <= bag <= most and level == w]
        cell = found.during(stage).at_w(w)
        assert cell.turns == len(kept)
        if kept:
            means = [[cell.untold(m, rank).value for m in ("wins", "floor")] for rank in RANKS]
            assert means == pytest.approx(np.mean(kept, axis=0))


def test_with_every_turn_forked_the_told_price_is_the_plain_mean(match, found):
    rows = []
    for played in (PlayedGame(match, number) for number in range(GAMES)):
        for turn in range(len(played.turns)):
            now = played.position(turn)
            if now.bag_size <= 12:
                ends = [played.told(Gift(now.mover, colour), turn) for colour in range(4)]
                before, *after = (
                    result(end.points, end.treasures, now.mover) for end in (played.end, *ends)
                )
                rows.append(over_all_orders(now.points[now.mover].tolist(), after - before))
    last, means = found.during("last turns"), np.mean(rows, axis=0)
    assert [last.told("floor", rank).value for rank in RANKS] == pytest.approx(means[:, 1])
    untold = [last.untold("floor", rank).value for rank in RANKS]
    assert last.reaction("floor").value == pytest.approx(means[:, 1].mean() - np.mean(untold))
    assert last.reaction("floor").value != 0
    surplus = last.surplus("floor", "lowest", over="second", times=2)
    assert surplus.value == pytest.approx(untold[0] - 2 * untold[1])
    assert last.forks == 4 * len(rows)


def test_each_fork_of_a_sample_stands_for_the_turns_left_out():
    late = prices("balanced", 12, thinning={"late": [7] * 4}, seed=SEED, workers=1).during("late")
    sums = late.moments
    stood_for, turns = (sums[name][2].sum(axis=0) for name in ("stood for", "turns"))
    assert sums.total(stood_for) == 7 * late.forks / 4
    assert sums.ratio(stood_for, turns).covers(1)
    reactions = [sums.total(form) for form in sums["reaction"].reshape(-1, len(turns))]
    assert np.gcd.reduce(reactions) % 7 == 0 < np.abs(reactions).max()


def test_a_gain_never_seen_still_has_an_interval(found):
    gain = found.during("last turns").untold("wins", "highest")
    assert (gain.value, gain.high) == (0, proportion(0, GAMES, seed=0).high)


def test_pooled_prices_have_the_games_of_both(found):
    other = prices("greedy", 1, seed=SEED + 1, workers=1)
    assert (found + other).turns == found.turns + other.turns
    assert (found + other).untold("floor", "lowest").count == GAMES + 1


@pytest.mark.slow
def test_an_action_is_priced_by_refereed_games_in_which_a_turn_was_passed(match):
    losses = []
    for number in range(GAMES):
        game, starts = refereed(match, number)
        for turn, (seat, _, bag) in enumerate(starts):
            if bag <= 12:
                ends = game._state, refereed(match, number, turn=turn)[0]._state
                seats = [[result(e.points, e.treasures, s) for s in range(SEATS)] for e in ends]
                wins, floors = np.subtract(*seats).T
                losses.append([wins[seat], floors[seat] - np.delete(floors, seat).mean()])
    found = prices(
        "balanced", GAMES, thinning=EVERY_LAST_TURN, passing=EVERY_LAST_TURN, seed=SEED, workers=1
    )
    last, (wins, lead) = found.during("last turns"), np.mean(losses, axis=0) / 2
    assert [last.action(measure).value for measure in ("wins", "lead")] == pytest.approx(
        [wins, lead]
    )
    rate = last.in_actions("lead", "lowest").value
    assert rate == pytest.approx(last.told("lead", "lowest").value / lead)
    assert last.forks == 5 * len(losses)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda found: found.told("wins", "lowest"), "no game was forked at the stage 'opening'"),
        (lambda found: found.during("last turns").action("wins"), "no game was forked"),
        (lambda found: found.during("end"), f"'end' is not one of {', '.join(STAGES)}"),
        (lambda found: found.untold("wins", "red"), "'red' is not one of lowest"),
        (lambda found: found.at_w(5), "w must be"),
        (lambda _: prices("balanced", 1, thinning={"late": [1]}), "a number for each w"),
        (lambda _: prices("balanced", 1, thinning={"late": [0] * 4}), "a thinning must be"),
        (lambda _: prices("balanced", 1, players=5), "number of players"),
        (lambda _: prices("human", 1), "only a game between built-in players"),
    ],
)
def test_bad_questions_are_refused(found, ask, message):
    with pytest.raises(InputError, match=message):
        ask(found)
