"""The learned player. ``test_contract`` checks that hidden tiles cannot change its decisions."""

from pathlib import Path

import numpy as np
import pytest

from checkedplay import InputError
from checkedplay.coguire import Buy, Game, ledger, play_game, player, tournament
from checkedplay.coguire.players.batch import self_play
from checkedplay.coguire.players.learned.features import describe, survey
from checkedplay.coguire.players.learned.judging import new_workspace, weigh
from checkedplay.coguire.players.roster import PLAYERS
from checkedplay.coguire.rules.engine import pay
from checkedplay.coguire.rules.state import DECISIONS, DISPOSE
from checkedplay.experiment.asking import advise
from checkedplay.structs import clone

RELEASED = f"learned:weights={Path(__file__).with_name('released-weights.json')}"


@pytest.fixture(scope="module")
def positions():
    """Some positions for each kind of decision."""
    found = {kind: [] for kind in DECISIONS}
    for number in range(50):
        for game, _ in play_game(["random"] * 4, seed=2, number=number).steps():
            found[game.view().decision].append(game)
        if all(found.values()):
            return found
    raise AssertionError("a kind of decision never arose")


@pytest.mark.parametrize("kind", DECISIONS)
def test_it_weighs_every_legal_move_of_every_kind(positions, kind):
    views = [game.view() for game in positions[kind][:25]]
    spreads = []
    for view in views:
        moves, values, _ = zip(*advise(player("learned"), view), strict=True)
        assert sorted(moves, key=str) == sorted(view.legal, key=str)
        assert list(values) == sorted(values, reverse=True)
        spreads.append(values[0] - values[-1])
    assert max(spreads) > 0


def test_it_ends_the_game_exactly_when_that_wins(positions):
    def wins(game, action):
        after = game.copy()
        after.play(action)
        worth = after.view().net_worth
        return worth.pop(game.view().seat) > max(worth)

    ended = set()
    for game in [game for game in positions["buy"] if game.view().may_end][:12]:
        action = player("learned")(game.view())
        assert isinstance(action, Buy)
        assert action.end == any(wins(game, each) for each in game.view().legal if each.end)
        assert wins(game, action) or not action.end
        ended.add(action.end)
    assert ended == {True, False}


def test_it_has_no_ledger(positions):
    with pytest.raises(InputError, match="only a hand-tuned player has a ledger"):
        ledger(positions["buy"][0].view(), player("learned"))


def test_play_is_the_same_on_every_machine():
    names = ["learned", "learned:run=2", "council", "investor"]
    games = [play_game(names, seed=6 + n).view().net_worth for n in range(2)]
    assert games == [[67200, 56400, 35800, 30100], [26400, 35300, 34600, 33100]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("run=4", "run must be from 1 to 3"),
        ("weights=absent.json", "absent.json: cannot be read"),
        ("run=2,weights=w.json", "not both"),
        ("run=2,council=1", "give neither run nor weights"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        player(f"learned:{settings}")


@pytest.mark.parametrize("name", [*PLAYERS, "learned:idle_reserve=2000"])
def test_any_legal_move_can_be_valued_beside_the_player_s_own(positions, name):
    adviser = player(name)
    ending = [game for game in positions["buy"] if game.view().may_end]
    for game in [*ending[:3], *(each[-1] for each in positions.values()), *positions["buy"][:3]]:
        view = game.view()
        plain = adviser.advise(view)
        for also in {view.legal[0], view.legal[len(view.legal) // 2], view.legal[-1]}:
            advice = adviser.advise(view, also=also)
            moves, values = [each.move for each in advice], [each.value or 0 for each in advice]
            assert moves[0] == adviser(view)
            assert moves.count(also) == 1
            assert values == sorted(values, reverse=True)
            assert all(each in advice for each in plain)


def test_a_purchase_is_described_as_if_no_other_had_been(positions):
    work, afresh = new_workspace(), new_workspace()
    for view in (game.view() for game in positions["buy"][::7]):
        for n in range(weigh(view.table, view.tiles, player("learned").networks, 0, work)):
            table = clone(view.table)
            pay(table, work.moves[n].choice)
            survey(table, view.tiles, afresh.survey[0])
            describe(table, afresh.survey[0], 0, False, afresh.sheets[0])
            assert afresh.sheets[:1].tobytes() == work.sheets[n : n + 1].tobytes()


@pytest.mark.parametrize("name", ["learned", RELEASED], ids=["today's", "released"])
def test_it_keeps_defunct_shares_early_and_not_when_their_chain_can_hardly_return(name):
    games, held, kept = self_play(player(name), 4, 0, 40), np.zeros(9), np.zeros(9)
    while not games.over():
        rows = np.flatnonzero(games.tables["phase"] == DISPOSE)
        before = games.tables[rows]
        stakes, stage = (rows, before["disposing"], before["actor"]), before["in_bag"] // 10
        np.add.at(held, stage, games.tables["shares"][stakes])
        games.step()
        np.add.at(kept, stage, games.tables["shares"][stakes])
    assert kept[0] < 0.03 * held[0]
    assert kept[6:].sum() > 0.5 * held[6:].sum()


def test_the_released_weights_still_beat_the_tuned_player():
    assert (
        tournament([RELEASED, *["investor"] * 3], games=120, seed=1, workers=1).wins[0].low > 0.35
    )


def test_a_council_values_a_purchase_at_the_mean_of_its_networks(positions):
    view = positions["buy"][5].view()
    council, *members = (
        {advice.move: advice.value for advice in player(name).advise(view)}
        for name in ("council", "learned", "learned:run=2", "learned:run=3")
    )
    for move, value in council.items():
        assert value == pytest.approx(np.mean([each[move] for each in members]), abs=2)


def test_a_council_lays_the_tile_that_lets_it_end_the_game_and_win():
    board, shares = ["I" * 12, "I" * 12, "I" * 12, "IIII", "", "", "TT"], {"I": [9, 8, 0, 0]}
    game = Game.from_position(board, hand=["12I", "5D", "3G"], shares=shares)
    game.play(player("council")(game.view()))
    assert player("council")(game.view()).end
