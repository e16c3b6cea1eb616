import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from checkedplay.coguire import (
    Buy,
    Dispose,
    Found,
    Game,
    IllegalActionError,
    NextDefunct,
    Place,
    Rules,
    Survivor,
    price,
)
from checkedplay.coguire.rules.layout import LETTERS, TILE_NAMES
from checkedplay.coguire.rules.replays import snapshot
from checkedplay.errors import InputError

SEVEN = ["LL.TT.AA.FF", "", "WW.CC.II.o"]
SAFE_PAIR = ["I" * 11, "", "T" * 11]

rule_sets = st.builds(
    Rules,
    setup_tiles=st.booleans(),
    dead_tiles=st.sampled_from(["repeat", "once"]),
    split_unit=st.sampled_from([1, 100]),
)
any_action = st.one_of(
    st.builds(Place, st.sampled_from(TILE_NAMES)),
    *(st.builds(kind, st.sampled_from(LETTERS)) for kind in (Found, Survivor, NextDefunct)),
    st.builds(Dispose, sell=st.integers(), trade=st.integers(-1, 4)),
    st.text(LETTERS, max_size=4).map(lambda chains: Buy(*chains)),
)


def check_invariants(game):
    view = game.view()
    cells = np.array([list(row) for row in view.board])
    held = [tile for hand in game.hands for tile in hand]
    assert len(set(held)) == len(held)
    assert all(cells.flat[TILE_NAMES.index(tile)] == "." for tile in held)
    assert (cells != ".").sum() + len(held) + view.table.in_bag == 108
    assert min(view.cash) >= 0
    for chain, holdings in view.shares.items():
        assert sum(holdings) + view.bank[chain] == 25
        assert min(*holdings, view.bank[chain]) >= 0
        assert view.sizes.get(chain, 0) == (cells == chain).sum()
    if view.decision in ("place", "buy", None):
        groups = ndimage.label((cells != ".") & (cells != "#"))[0]
        assert view.prices == {chain: price(chain, size) for chain, size in view.sizes.items()}
        for chain in view.sizes:
            assert np.array_equal(cells == chain, groups == groups[cells == chain][0])


@pytest.mark.slow
@settings(max_examples=10, deadline=None)
@given(
    st.integers(0, 10**6),
    st.integers(1, 6),
    rule_sets,
    st.lists(any_action, min_size=5, max_size=5),
)
def test_any_game_conserves_tiles_and_shares_and_refusals_change_nothing(
    seed, players, rules, probes
):
    rng = np.random.default_rng(seed)
    game = Game.from_bag(list(rng.permutation(TILE_NAMES)), players, rules=rules)
    while not game.over:
        legal, before = game.view().legal, snapshot(game)
        for action in probes:
            if action not in legal:
                with pytest.raises(IllegalActionError):
                    game.play(action)
        assert snapshot(game) == before
        game.play(legal[rng.integers(len(legal))])
        check_invariants(game)
    with pytest.raises(IllegalActionError, match="over"):
        game.play(Buy())


def test_positions_that_other_engines_got_wrong(shared):
    cases = json.loads((shared / "coguire/cases.json").read_text(encoding="utf-8"))
    cases = [case for case in cases if "board_top_rows" in case["given"]]
    assert len(cases) == 5
    for case in cases:
        start = case["given"]
        tile, cash = start["seat0_places"], [start["cash_each"]] * 4
        game = Game.from_position(
            start["board_top_rows"], hand=[tile], shares=start["shares"], cash=cash
        )
        game.play(Place(tile))
        view = game.view()
        found = {
            "surrender2_legal": Dispose(trade=1) in view.legal,
            "surrender2_sell2_legal": Dispose(trade=1, sell=2) in view.legal,
            "surrender2_sell3_legal": Dispose(trade=1, sell=3) in view.legal,
            "size": view.sizes["I"],
            "price": view.prices["I"],
            "cash": view.cash,
            "first_defunct": view.merger and view.merger[0],
            "may_end": view.may_end,
        }
        assert {key: found[key] for key in case["right"]} == case["right"], case["bug"]


def test_one_tile_has_many_spellings():
    assert Place("7C") == Place("7c") == Place("C7") == Place(" 7-c ")
    assert Buy("imperial", "t") == Buy("T", "I")


@pytest.mark.parametrize("name", ["13A", "0C", "7J", "", "77", 30])
def test_a_tile_off_the_board_is_refused(name):
    with pytest.raises(InputError, match="not a tile"):
        Place(name)


@pytest.mark.parametrize(
    ("board", "tile", "reason"), [(SEVEN, "11C", "eighth chain"), (SAFE_PAIR, "1B", "two safe")]
)
def test_unplayable_tiles_are_refused(board, tile, reason):
    game = Game.from_position(board, hand=[tile, "6H"])
    with pytest.raises(IllegalActionError, match=reason):
        game.play(Place(tile))


@pytest.mark.parametrize(("dead_tiles", "removed"), [("once", 1), ("repeat", 2)])
def test_dead_tiles_are_exchanged_at_the_end_of_the_turn(dead_tiles, removed):
    board = ["", "", "", "", "", "", *SAFE_PAIR]
    game = Game.from_position(
        board, hand=["1H", "2H"], decision="buy", rules=Rules(dead_tiles=dead_tiles)
    )
    game.play(Buy())
    assert game.view().board[7].count("#") == removed
    assert len(game.hands[0]) == 6


@pytest.mark.parametrize(("held", "after"), [(24, 1), (25, 0)])
def test_the_founder_gets_a_share_only_if_the_bank_has_one(held, after):
    game = Game.from_position(["o"], hand=["2A"], shares={"I": [0, held, 0, 0]})
    game.play(Place("2A"))
    game.play(Found("I"))
    assert game.view().shares["I"][0] == after


def test_a_four_way_merger_with_every_tie():
    board = ["..I", "..I", "LL.TT", "..C", "..C"]
    shares = {"L": [0, 2, 2, 1], "T": [3, 1, 1, 0], "C": [0, 0, 0, 4], "I": [0, 0, 24, 0]}
    game = Game.from_position(board, hand=["3C"], shares=shares, cash=[0] * 4)
    game.play(Place("3C"))
    assert game.view().legal == [Survivor(chain) for chain in "LTCI"]
    game.play(Survivor("I"))
    assert game.view().cash == [2000, 1500 + 500, 1500 + 500, 6000]
    game.play(NextDefunct("C"))
    assert Dispose(trade=2) not in game.view().legal
    game.play(Dispose(trade=1, sell=1))
    game.play(NextDefunct("T"))
    assert (game.view().seat, game.view().merger) == (0, ("T", "I"))
    assert Dispose(trade=1) not in game.view().legal
    assert game.view().sizes == {"I": 9}


def test_trade_counts_the_shares_received():
    game = Game.from_position(["III.TT"], hand=["4A"], shares={"T": [8, 0, 0, 0]})
    game.play(Place("4A"))
    with pytest.raises(IllegalActionError, match="more than the player holds"):
        game.play(Dispose(trade=8))
    game.play(Dispose(trade=2))
    assert (game.view().shares["T"][0], game.view().shares["I"][0]) == (4, 2)


@pytest.mark.parametrize(("board", "over"), [(SAFE_PAIR, True), (SEVEN, False)])
def test_the_end_can_be_declared_only_when_it_is_due(board, over):
    game = Game.from_position(board, decision="buy")
    game.play(Buy(end=True))
    assert game.over == over


def test_a_view_and_a_copy_do_not_change_with_the_game():
    game = Game.from_position(["II"], decision="buy")
    view, twin = game.view(), game.copy()
    game.play(Buy("I"))
    assert (view.cash[0], twin.view().cash[0], game.view().cash[0]) == (6000, 6000, 5600)


@pytest.mark.parametrize(
    "position",
    [
        {"board": ["IITT"]},
        {"board": ["II.II"]},
        {"board": ["I"]},
        {"board": ["XX"]},
        {"board": ["II"], "hand": ["1A"]},
        {"board": ["II"], "shares": {"I": [20, 6, 0, 0]}},
        {"board": ["II"], "cash": [0] * 7},
    ],
)
def test_an_impossible_position_is_refused(position):
    with pytest.raises(InputError):
        Game.from_position(**position, decision="buy")
