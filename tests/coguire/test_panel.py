"""The experiments that seat learned players, against games played one checked move at a time."""

from dataclasses import replace

import numpy as np
import pytest

from checkedplay.coguire import Dispose, Game, Place, play_game, player
from checkedplay.coguire.players.batch import self_play
from checkedplay.coguire.players.liquidity import relief
from checkedplay.coguire.players.mixed import Coached
from checkedplay.coguire.players.search import guesses
from checkedplay.coguire.rules.layout import chain_number, tile_number
from checkedplay.coguire.rules.view import View
from checkedplay.coguire.studies import coins
from checkedplay.coguire.studies.match import Match
from checkedplay.coguire.studies.mistakes import disputes, full_move, play_out
from checkedplay.coguire.studies.panel import LEARNED, average, pooled
from checkedplay.coguire.studies.snapshots import Snapshot
from checkedplay.errors import InputError
from checkedplay.experiment import Estimate

MARGINAL, LIQUID, INVESTOR, NETWORK = map(player, ["marginal", "liquid", "investor", "learned"])


def merger(cash):
    """3A would pay Tower's holders: $1,000 + $200 to seat 0, and $2,000 + $600 to seat 1."""
    shares = {"T": [1, 3, 0, 0], "I": [0, 0, 0, 0]}
    return Game.from_position(["TT.III"], hand=["3A", "9H"], shares=shares, cash=cash).view()


@pytest.mark.parametrize(
    ("cash", "dollars"),
    [
        ([6000] * 4, (0, 0)),
        ([0, 6000, 0, 0], (1200, 0)),
        ([3500, 6000, 0, 0], (500, 0)),
        ([0, 2500, 0, 0], (1200, 1500 // 3)),
        ([6000, 0, 0, 0], (0, 2600 // 3)),
    ],
)
def test_relief_counts_cash_only_for_those_who_are_short_unless_it_is_blind(cash, dollars):
    merging = merger(cash).table, tile_number("3A"), chain_number("I")
    assert relief(*merging, False) == dollars
    assert relief(*merging, True) == (1200, 2600 // 3)


@pytest.mark.parametrize(
    ("settings", "dollars"),
    [
        ("relief=200", 2 * (1200 - 500)),
        ("relief=200,relief_theirs=0", 2 * 1200),
        ("relief=200,relief_ours=0", -2 * 500),
        ("merging=700", 700),
    ],
)
def test_each_part_of_the_cash_term_changes_the_score_of_a_merger_alone(settings, dollars):
    view = merger([0, 2500, 0, 0])
    old, new = (
        {advice.move.tile: advice.value for advice in bot.advise(view)}
        for bot in (MARGINAL, player(f"marginal:{settings}"))
    )
    assert new == {"3A": old["3A"] + dollars, "9H": old["9H"]}


def test_defunct_shares_are_kept_until_the_bag_runs_down():
    game = Game.from_position(["TT.III"], hand=["3A"], shares={"T": [1, 3, 0, 0]})
    game.play(Place("3A"))
    view = game.view()
    in_time, too_late = (player(f"marginal:keep_until={view.table.in_bag + n}") for n in (0, 1))
    assert (in_time(view), too_late(view)) == (Dispose(), Dispose(sell=1))
    assert in_time.advise(view, also=Dispose(sell=1))[0].move == Dispose()


def test_only_liquid_merges_for_second_place_and_only_when_it_is_short():
    broke, rich = merger([0, 6000, 6000, 6000]), merger([6000] * 4)
    assert [MARGINAL(broke), LIQUID(broke), LIQUID(rich)] == list(map(Place, ["9H", "3A", "9H"]))


def test_liquid_buys_and_disposes_as_marginal_does_in_the_same_position():
    played = [play_game(["liquid", "marginal"] * 2, seed=seed) for seed in range(3)]
    views = [game.view() for each in played for game, _ in each.steps()]
    money = [view for view in views if view.decision in ("buy", "dispose")]
    assert len(money) > 100
    assert all(LIQUID.advise(view) == MARGINAL.advise(view) for view in money)
    assert any(LIQUID(view) != MARGINAL(view) for view in views)


def test_coached_and_cautious_players_play_alike_in_bulk_and_one_move_at_a_time():
    players = [
        Coached(MARGINAL, NETWORK, ("place", "dispose")),
        Coached(Coached(NETWORK, LIQUID, ("place",)), INVESTOR, ("buy",)),
        "learned:run=2,idle_reserve=3000",
        "random",
        "council",
    ]
    match, numbers = Match(players, 5), np.arange(3)
    assert match.in_bulk
    expected = [match.game(number).view().net_worth for number in numbers]
    assert match.dealt(numbers).finish().tolist() == expected


def test_a_coach_takes_only_its_own_kind_of_decision():
    coached = Coached(MARGINAL, NETWORK, ("place",))
    for game, action in play_game([coached] * 4, seed=1).steps():
        assert action == (NETWORK if isinstance(action, Place) else MARGINAL)(game.view())
    with pytest.raises(InputError, match="no decision 'sell'"):
        Coached(MARGINAL, NETWORK, ("sell",))


def test_a_learned_player_keeps_its_reserve_only_with_no_growth_tile():
    cautious = replace(NETWORK, idle_reserve=5000)
    idle, growing = (
        Game.from_position(["II"], hand=[tile], decision="buy").view() for tile in ("9H", "3A")
    )
    assert {len(advice.move.chains) for advice in cautious.advise(idle)} == {0, 1, 2}  # at $400
    assert cautious.advise(growing) == NETWORK.advise(growing)


def test_evidence_finds_a_known_effect_whatever_the_guess():
    draws = np.random.default_rng(0)
    heads, luck = draws.integers(2, size=40_000), draws.normal(5000, 1000, 40_000)
    for guess in (0 * luck, luck, -luck):
        found = coins.evidence(heads, luck + 700 * heads, guess)
        assert found.mean() == pytest.approx(700, abs=3 * found.std() / 200)


def test_the_coins_are_fair_and_decide_the_move(monkeypatch):
    games, made = self_play(MARGINAL, 3, 0, 30), []
    step = type(games).step

    def watched(self, decisions=1, first=None):
        before = self.tables.copy()
        step(self, decisions, first)
        if self is games:
            bought = (before["bank"] - self.tables["bank"]).sum(axis=1)
            made.extend(bought[(first["choice"] >= 0) & (before["phase"] == coins.TIE.phase)])

    monkeypatch.setattr(type(games), "step", watched)
    tosses = coins.toss(games, 3, np.arange(30))
    assert sorted(made) == sorted(tosses["tie"].heads)
    growth = tosses["growth"]
    assert growth.heads.mean() == pytest.approx(0.5, abs=0.08)
    assert np.bincount(4 * growth.game + growth.seat).max() <= 7


def test_a_coin_trial_does_not_depend_on_its_batches(monkeypatch):
    whole = coins.coin_trial("investor", games=6, seed=1, workers=1)
    monkeypatch.setattr(coins, "BATCH", 3)
    assert coins.coin_trial("investor", games=6, seed=1, workers=1) == whole


def test_a_dispute_is_played_out_on_the_same_hidden_tiles():
    dispute = next(disputes("marginal", LEARNED, games=1, seed=1))
    view = dispute.game.view()
    assert {player(judge)(view) for judge in LEARNED} == {dispute.advised}
    assert MARGINAL(view) == dispute.laid != dispute.advised
    leads = {full_move(dispute.game, bot): [] for bot in ("learned", "marginal")}
    for deck in guesses(View(view.table, view.tiles, 9), 2):
        for line, found in leads.items():
            game = Game(np.array([view.table]), np.array([deck]), dispute.game.rules)
            for move in line:
                game.play(move)
            while not game.over:
                game.play(INVESTOR(game.view()))
            worth = game.view().net_worth
            found.append(worth.pop(view.seat) - np.mean(worth))
    result = play_out(dispute.game, *leads, "investor", deals=2, seed=9, workers=1)
    first, second = map(np.mean, leads.values())
    assert result.value == pytest.approx(first - second, abs=1)


def test_a_gift_plays_as_a_richer_position_and_leaves_the_game_alone():
    poor, rich = (
        Game.from_position(["TT.III"], hand=["3A", "9H"], shares={"T": [1, 3, 0, 0]}, cash=cash)
        for cash in ([0, 100, 200, 300], [5000, 5100, 5200, 5300])
    )

    def gain(game, gift):
        lines = [Place("3A")], [Place("9H")]
        return play_out(game, *lines, "marginal", deals=4, seed=1, gift=gift, workers=1)

    assert gain(poor, 5000) == gain(rich, 0) != gain(poor, 0)
    with pytest.raises(InputError, match="the gift"):
        gain(poor, -1)


def test_a_snapshot_gives_back_the_view_at_every_step_of_a_game():
    for game, action in play_game(["marginal"] * 4, seed=1).steps():
        view = game.view()
        again = Snapshot.of(view).view()
        assert (again.table.tobytes(), again.hand) == (view.table.tobytes(), view.hand)
        assert MARGINAL(again) == action


def test_playing_a_batch_leaves_the_match_as_it_was():
    match = Match([lambda view: MARGINAL(view), "marginal"], 1)
    before = dict(vars(match))
    match.results(np.arange(1))
    assert vars(match) == before


def test_an_average_of_separate_estimates_narrows_with_their_number():
    four = [Estimate(value, value - 10, value + 10, value, 100) for value in (1, 2, 3, 6)]
    assert average(four) == Estimate(3, -2, 8, 1, 400)
    with pytest.raises(InputError, match="its own seed"):
        average(four[:1] * 2)


def test_the_networks_are_pooled_on_seeds_of_their_own():
    asked = []

    def measure(name, seed):
        asked.append((name, seed))
        return Estimate(seed, seed - 1, seed + 3, seed, 10)

    assert pooled("random", 1, measure) == Estimate(1, 0, 4, 1, 10)
    assert pooled("networks", 5, measure).value == 6
    assert asked[1:] == list(zip(LEARNED, (5, 6, 7), strict=True))


def test_a_coin_trial_seats_as_many_as_it_is_told():
    on_paper = coins.coin_trial("marginal", games=20, seed=1, seats=2, workers=1)["growth"]
    assert on_paper["2 to 5 tiles", "level"].paper.value == 0  # only a lone rival gains as much
    with pytest.raises(InputError, match="the number of seats"):
        coins.coin_trial("marginal", games=20, seed=1, seats=7)
