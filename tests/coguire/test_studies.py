import numpy as np
import pytest

from checkedplay.coguire import Bot, Game, Place, play_game, price
from checkedplay.coguire.players.batch import self_play
from checkedplay.coguire.rules.actions import mix_letters
from checkedplay.coguire.rules.layout import TILE_NAMES
from checkedplay.coguire.studies import coins, forecasts, proofs, questions
from checkedplay.coguire.studies.census import census
from checkedplay.coguire.studies.luck import luck_of_the_draw
from checkedplay.coguire.studies.match import Match
from checkedplay.coguire.studies.trials import noise, short_trials
from checkedplay.errors import InputError

FOUR = ["marginal"] * 4


def game_at(seed, decisions):
    """Deal 0 of a seed in self-play, after some decisions, as a game that checks every action."""
    played = play_game(FOUR, seed=seed)
    game = Game.from_bag(played.bag)
    for _, action in played.history[:decisions]:
        game.play(action)
    return game


def choices_of(question, seed):
    games = self_play(Bot(), seed, 0, 1)
    for rows in games.waiting(question.phase):
        for _, taken, declined, _, *group in zip(*question.find(games, rows), strict=True):
            yield game_at(seed, games.tables["decisions"][0]), taken, declined, group


def test_a_tie_choice_buys_the_share_that_ties_or_nothing():
    found = list(choices_of(questions.TIE, 1))
    assert len(found) > 5
    for game, taken, declined, group in found[::3]:
        view, chain = game.view(), mix_letters(taken)
        assert view.shares[chain][view.seat] + 1 == max(view.shares[chain])
        assert group == [view.sizes[chain] > 5, view.cash[view.seat] >= 3000]
        assert mix_letters(declined) == ""


def test_a_growth_choice_raises_a_price_or_moves_none():
    found = list(choices_of(questions.GROWTH, 2))
    assert len(found) > 5
    for game, taken, declined, group in found[::3]:
        view, tiles = game.view(), [TILE_NAMES[taken], TILE_NAMES[declined]]
        quiet = game.copy()
        quiet.play(Place(tiles[1]))
        assert quiet.view().prices == view.prices
        game.play(Place(tiles[0]))
        (chain,) = (c for c, size in game.view().sizes.items() if price(c, size) > view.prices[c])
        held = view.shares[chain]
        ours, theirs = held.pop(view.seat), max(held)
        assert group == [view.sizes[chain] > 5, (ours >= theirs) + (ours > theirs)]


def test_features_of_a_board_counted_by_eye():
    board = ["II.TT..AA", "II", "", "o", "", "C" * 11, "", "W" * 11]
    table = Game.from_position(board, decision="buy").view().table
    found = dict(zip(forecasts.FEATURES, forecasts.features(np.array([table]))[0], strict=True))
    # 3A bridges; the cells between the safe chains do not. The gaps are 3B-4B and 6A-7A.
    assert list(found.values()) == [1, 0, 2, 3, 5, 2, 11 // 2, 1, 31 // 4]


def test_a_position_is_marked_if_a_merger_comes_within_a_round():
    played = play_game(FOUR, seed=3)
    starts, mergers = [], []
    for game, action in played.steps():
        view = game.view()
        if view.decision == "place":
            empty = [
                t for t, cell in zip(TILE_NAMES, "".join(view.board), strict=True) if cell == "."
            ]
            bridges = sum(view.effect(tile) == "merges" for tile in empty)
            assert forecasts.features(np.array([view.table]))[0, 0] == min(bridges, 24)
            starts += [view.table.turns] * (len(view.sizes) > 1)
            mergers += [view.table.turns] * (view.effect(action.tile) == "merges")
    expected = [any(0 <= merger - start < 4 for merger in mergers) for start in starts]
    assert forecasts.positions(self_play(Bot(), 3, 0, 1))[2].tolist() == expected


def test_bridge_cells_foretell_mergers_on_held_out_games():
    result, edges = forecasts.compare_forecasts("marginal", games=60, seed=1, workers=1)
    gap = result.skill["share of bridges"].value - result.skill["tiles played"].value
    assert edges["tiles played"].value == pytest.approx(gap)
    assert 0 < result.skill["bridge cells"].low < 1
    assert result.by_bridges["none"].high < result.by_bridges["11 or more"].low


def test_random_play_agrees_with_independent_figures():
    found = census(["random"] * 4, games=1000, seed=1, workers=1)
    assert found["bonus_share"].value == pytest.approx(0.31, abs=0.01)
    assert found["winner_changed"].covers(1 / 3)
    assert found["large_foundings"].value == pytest.approx(0.21, abs=0.02)
    assert found["decisions"].value == pytest.approx(40, abs=3)


def test_short_trials_are_counted_on_fresh_deals():
    names = ["reserve", *FOUR[1:]]
    worth = Match(names, 1, paired=False).results(np.arange(600)).score
    gap = worth[:, 0] - worth[:, 1]
    result = short_trials(names, [4, 8], games=600, seed=1, workers=1)
    assert result.gap.value == pytest.approx(gap.mean())
    assert result.wrong[8].value == pytest.approx(
        np.mean(gap.reshape(-1, 8).sum(axis=1) * gap.mean() < 0)
    )


def test_the_noise_of_each_design_and_its_interval_agree_with_numpy_and_the_bootstrap():
    names = ["reserve", *FOUR[1:]]
    worth = Match(names, 1).results(np.arange(1200)).score.reshape(-1, 4, 4)
    gap = worth[..., 0] - worth[..., 1:].mean(axis=2)
    totals = gap.sum(axis=1)
    found = noise(names, deals=300, seed=1, workers=1)
    expected = [np.var(worth[..., 0] - worth[..., 1]), gap.var(), totals.var() / 4]
    assert [each.value for each in found.variance.values()] == pytest.approx(expected, rel=0.002)
    assert found.saving["shared deals"].value == pytest.approx(
        1 - expected[2] / expected[1], abs=0.002
    )
    resampled = np.random.default_rng(0).choice(totals, (2000, len(totals))).var(axis=1) / 4
    assert found.variance["shared deals"].margin == pytest.approx(1.96 * resampled.std(), rel=0.06)


def test_the_luck_of_the_draw_averages_zero_foretells_the_result_and_changes_no_game():
    games = self_play(Bot(), 1, 0, 150)
    luck, worth = luck_of_the_draw(games), games.worth()
    assert (worth == self_play(Bot(), 1, 0, 150).finish()).all()
    assert abs(luck.mean()) < 3 * luck.std() / luck.size**0.5
    assert np.corrcoef(luck.ravel(), (worth - worth.mean(axis=1)[:, None]).ravel())[0, 1] > 0.1


def test_an_experiment_in_bulk_refuses_a_player_that_is_not_compiled():
    with pytest.raises(InputError, match="needs a compiled player"):
        coins.coin_trial("search", games=4, seed=0)


def test_thirteen_shares_and_no_fewer_guarantee_a_majority():
    assert proofs.shares_for_a_certain_majority() == 13


def test_a_purchase_never_raises_a_rivals_bonus_but_can_raise_ours_by_much():
    changes = proofs.one_more_share(400)
    assert (changes.rival_gain, changes.own_gain) == (0, 3000)


def test_the_shares_that_pay_are_those_that_reach_or_pass_the_first_two_holders():
    paying = proofs.paying_shares(600)
    assert paying[6, 3, 0] == [3, 4, 6, 7]
    assert paying[13, 0, 0] == [1]  # the bank runs out before we can catch up
    assert paying[0, 0, 0] == [1]


def test_the_trade_mistake():
    accepted = proofs.mistaken_trades(8)
    assert (accepted[0, 2], accepted[0, 4], accepted[0, 6], accepted[6, 2]) == (
        True,
        True,
        False,
        False,
    )
