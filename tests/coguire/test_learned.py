"""The learned player. ``test_contract`` checks that hidden tiles cannot change its decisions."""

import pytest

from checkedplay import InputError
from checkedplay.coguire import Buy, ledger, play_game, player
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
