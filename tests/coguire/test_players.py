import re
from itertools import combinations_with_replacement

import numpy as np
import pytest

from checkedplay.coguire import (
    Bot,
    Buy,
    Dispose,
    Found,
    Game,
    Place,
    Survivor,
    bonuses,
    ledger,
    play_game,
    player,
    price,
)
from checkedplay.coguire.players.batch import self_play
from checkedplay.coguire.players.bot import INVESTOR, Investor
from checkedplay.coguire.players.roster import PLAYERS
from checkedplay.coguire.players.search import guesses
from checkedplay.coguire.players.tuning import improve
from checkedplay.coguire.rules.layout import NO_TILE, TILE_NAMES
from checkedplay.coguire.rules.state import HAND, TABLE
from checkedplay.errors import InputError


def buying(shares, cash=6000, board=("IIII",), hand=()):
    cash = [cash, 6000, 6000, 6000]
    return Game.from_position(board, shares=shares, cash=cash, hand=hand, decision="buy").view()


def test_at_thirteen_to_one_only_the_overbuyer_buys():
    view = buying({"I": [13, 1, 0, 0]}, cash=1800)
    assert player("overbuyer")(view) == Buy("I", "I", "I")
    assert player("marginal")(view) == player("credited")(view) == Buy()


def test_marginal_buys_just_enough_to_take_the_majority():
    assert player("marginal")(buying({"I": [3, 4, 0, 0]})) == Buy("I", "I")


def test_only_the_credited_reading_buys_for_growth_alone():
    view = buying({"I": [13, 1, 0, 0]}, hand=["5A"])
    assert (player("marginal")(view), player("credited")(view)) == (Buy(), Buy("I", "I", "I"))


def test_the_reserve_is_kept_except_just_after_founding():
    assert player("reserve")(buying({"I": [3, 4, 0, 0]}, cash=1200)) == Buy("I")
    game = Game.from_position(["o"], hand=["2A"], shares={"I": [0, 1, 0, 0]}, cash=[400] * 4)
    game.play(Place("2A"))
    game.play(Found("I"))
    assert player("reserve")(game.view()) == Buy("I")


@pytest.mark.parametrize(("hand", "bought"), [([], Buy()), (["5A"], Buy("I", "I"))])
def test_the_idle_reserve_applies_only_without_a_growth_tile(hand, bought):
    assert Bot(idle_reserve=6000)(buying({"I": [3, 4, 0, 0]}, hand=hand)) == bought


def test_the_founder_buys_a_share_that_marginal_thinks_useless():
    game = Game.from_position(["o"], hand=["2A"])
    game.play(Place("2A"))
    assert player("marginal")(game.view()) == Found("C")
    game.play(Found("C"))
    assert (player("marginal")(game.view()), player("founder")(game.view())) == (Buy(), Buy("C"))


@pytest.mark.parametrize(("ours", "tile"), [(4, "3A"), (2, "9F")])
def test_growth_weighs_a_rivals_gain_at_three_quarters(ours, tile):
    game = Game.from_position(["II"], hand=["3A", "9F"], shares={"I": [ours, 5, 0, 0]})
    assert Bot(edge=0)(game.view()) == Place(tile)
    assert Bot()(game.view()) == Place("9F")


def test_marginal_merges_for_its_bonus_and_trades_for_a_majority():
    shares = {"T": [5, 1, 0, 0], "L": [1, 2, 0, 0]}
    game = Game.from_position(["LLL.TT"], hand=["4A", "9F"], shares=shares)
    assert Bot(defunct=400)(game.view()) == Place("4A")
    assert Bot(defunct=0)(game.view()) == Place("9F")
    game.play(Place("4A"))
    assert Bot()(game.view()) == Dispose(sell=1, trade=2)


def test_marginal_lets_the_chain_that_it_leads_survive():
    game = Game.from_position(["LL.TT"], hand=["3A"], shares={"T": [5, 1, 0, 0], "L": [1, 2, 0, 0]})
    game.play(Place("3A"))
    assert Bot()(game.view()) == Survivor("T")


@pytest.mark.parametrize(("cash", "ends"), [(6100, True), (6000, True), (5900, False)])
def test_marginal_ends_the_game_unless_a_rival_is_ahead(cash, ends):
    assert Bot()(buying({"I": [1, 1, 0, 0]}, cash=cash, board=["I" * 11])).end == ends


def brute_force_ledger(view):
    me, worth = view.seat, view.net_worth
    rival = max(
        ((me + step) % view.players for step in range(1, view.players)), key=worth.__getitem__
    )
    lines = {}
    for mix in (m for n in range(4) for m in combinations_with_replacement(view.sizes, n)):
        cost = sum(view.prices[chain] for chain in mix)
        if cost > view.cash[me] or any(mix.count(chain) > view.bank[chain] for chain in mix):
            continue
        change, growth = np.zeros(view.players, int), 0
        for chain in set(mix):
            before, now = view.shares[chain], view.prices[chain]
            after = [held + mix.count(chain) * (seat == me) for seat, held in enumerate(before)]
            change += np.subtract(bonuses(after, now), bonuses(before, now))
            tiles = sum(chains_beside(view.board, tile) == {chain} for tile in view.hand)
            growth += mix.count(chain) * (price(chain, view.sizes[chain] + tiles) - now)
        value = change[me] + growth - cost - change[rival]
        lines["".join(mix)] = (change[me], growth, cost, change[rival], value)
    return lines


def chains_beside(board, tile):
    row, column = divmod(TILE_NAMES.index(tile), 12)
    cells = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return {board[r][c] for r, c in cells if 0 <= r < 9 and 0 <= c < 12} - set("o.#")


@pytest.mark.slow
def test_the_ledger_matches_brute_force_and_marginal_buys_its_best_line():
    views = [game.view() for game, _ in play_game(["marginal"] * 4, seed=3).steps()]
    views = [view for view in views if view.decision == "buy"]
    assert len(views) > 30
    for view in views[::2]:
        lines = ledger(view)
        assert {line.shares: line[1:] for line in lines} == brute_force_ledger(view)
        assert Bot()(view).chains == tuple(lines[0].shares)


@pytest.fixture(scope="module")
def positions():
    played = play_game(["investor", "random", "marginal", "overbuyer"], seed=4)
    return [game for game, _ in played.steps()][::3]


@pytest.mark.parametrize(
    "name",
    [
        *sorted(PLAYERS.keys() - {"learned", "council"}),
        "investor:bonus=7,growth=33,cost=51,rival=-9",
    ],
)
def test_every_players_ledger_adds_up(positions, name):
    views = [game.view() for game in positions if game.view().decision == "buy"]
    lines = [line for view in views[:6] for line in ledger(view, player(name))]
    assert len(lines) > 50
    assert all(
        bonus + growth - cost - rival == value for _, bonus, growth, cost, rival, value in lines
    )


@pytest.mark.slow
def test_a_position_prints_and_draws_itself(positions):
    game = positions[20]
    view = game.view()
    others = [tile for seat, hand in enumerate(game.hands) if seat != view.seat for tile in hand]
    assert set(view.hand + others) <= set(re.findall(r"\w+", str(game)))
    assert not set(others) & set(re.findall(r"\w+", str(view)))
    assert "<svg" in game._repr_svg_()


def test_a_view_holds_nothing_hidden():
    view = Game.from_bag(TILE_NAMES).view()
    assert vars(view).keys() == {"table", "tiles", "luck"}
    assert (view.table.dtype, view.tiles.shape, view.tiles.base) == (TABLE, (HAND,), None)


def test_a_guess_deals_every_unseen_tile_once_and_keeps_our_hand():
    for game, _ in play_game(["marginal"] * 4, seed=5).steps():
        view = game.view()
        true, guess = game._decks[0], guesses(view, 1)[0]
        tiles = [
            sorted([*deck.hands.flat, *deck.bag[: view.table.in_bag]]) for deck in (true, guess)
        ]
        assert tiles[0] == tiles[1]
        assert guess["hands"][view.seat].tolist() == true["hands"][view.seat].tolist()
        assert (guess["hands"] != NO_TILE).sum(axis=1).tolist() == view.table.held.tolist()


def test_a_copied_game_plays_out_as_the_original_does():
    games = self_play(INVESTOR, 0, 0, 3)
    games.step(50)
    assert games.take(np.array([2, 0])).finish().tolist() == games.finish()[[2, 0]].tolist()


def test_tuning_mends_a_weight_that_is_plainly_wrong():
    assert improve(Investor(stock=-150), seed=0, deals=150, spread=60, rate=5).stock > -150


def test_settings_adjust_a_named_player():
    assert player(" Marginal:growth=0, reserve=1,000") == Bot(growth=0, reserve=1000)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("clever", "unknown player 'clever'"),
        ("marginal:speed=3", "no setting 'speed'"),
        ("marginal:cost=1.5", "cost must be a whole number"),
        ("marginal:cost=999999", "cost must be"),
        ("marginal:reserve=-400", "reserve must be from 0"),
        ("search:rollouts=0", "rollouts"),
        ("missing.py:f", "there is no file missing.py"),
        ("math:pi", "math has no function 'pi'"),
        ("checkedplay.absent:f", "cannot load checkedplay.absent"),
    ],
)
def test_an_unknown_player_is_refused(spec, message):
    with pytest.raises(InputError, match=message):
        player(spec)
