"""The learned player. ``test_contract`` checks that hidden tiles cannot change its decisions."""

import pytest

from checkedplay import InputError
from checkedplay.coguire import Buy, ledger, play_game, player
from checkedplay.coguire.players.roster import PLAYERS
from checkedplay.coguire.rules.state import DECISIONS
from checkedplay.experiment.asking import advise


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
    names = ["learned", "learned:run=2", "learned:run=3", "investor"]
    games = [play_game(names, seed=6 + n).view().net_worth for n in range(2)]
    assert games == [[48800, 38600, 34500, 31500], [50500, 46000, 36800, 24500]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("run=4", "run must be from 1 to 3"),
        ("weights=absent.json", "absent.json: cannot be read"),
        ("run=2,weights=w.json", "not both"),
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
