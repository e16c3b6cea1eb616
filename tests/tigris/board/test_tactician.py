"""The tactician. `test_contract` checks that it plays legally, and blind to secrets."""

from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest

from checkedplay.experiment.learning.network import ONE, SHEET
from checkedplay.experiment.rng import stream
from checkedplay.structs import clone
from checkedplay.tigris import BAG
from checkedplay.tigris.board import Game, play_game, player
from checkedplay.tigris.board.players.tactician.census import CENSUS, FAR, take_census
from checkedplay.tigris.board.players.tactician.features import describe, odds
from checkedplay.tigris.board.players.tactician.groups import group_of, one_of_each
from checkedplay.tigris.board.rules.legal import MAX_MOVES
from checkedplay.tigris.board.rules.notation import spell
from checkedplay.tigris.board.rules.secrets import conceal


@pytest.fixture(scope="module")
def positions():
    game, seen = Game(3, seed=4), []
    for step in play_game(["balanced"] * 3, seed=4).steps:
        if game.phase == "act":
            seen.append((clone(game._state), game.legal_moves()))
        game.play(step.move)
    return seen[::5]


def census_of(state):
    census = np.zeros(1, CENSUS)[0]
    take_census(state, census)
    return census


def sheet(state, seat):
    sheets = np.zeros(1, SHEET)
    describe(state, census_of(state), seat, False, sheets[0])
    return sheets


def test_the_groups_hold_every_legal_action_once(positions):
    for state, legal in positions:
        tried, group = np.zeros((2, MAX_MOVES), np.int64)
        count = one_of_each(state, stream(0, 0, 0), tried)
        groups = [group[: group_of(state, move, group)].tolist() for move in tried[:count]]
        assert sorted(spell(move) for moves in groups for move in moves) == sorted(legal)
        assert count < len(legal) / 3


def test_what_a_seat_learns_from_is_in_its_view(positions):
    for state, _ in positions:
        for seat in range(3):
            view = clone(state)
            view.mover = seat
            conceal(view)
            assert sheet(view, seat) == sheet(state, seat)
    assert sheet(view, 0) != sheet(state, 0)


@pytest.mark.parametrize(("gap", "apart"), [(".", 1), (". .", 2), (". . .", 3), (". . . .", FAR)])
def test_the_census_counts_the_tiles_between_two_kingdoms(drawn, gap, apart):
    census = census_of(drawn(f"G0 r g {gap} g r G1", ["", ""])._state)
    assert census.apart[0, 1] == census.apart[1, 0] == apart
    assert census.rulers[:2, 2].tolist() == [0, 1]
    assert census.tiles[:2, 2].tolist() == [1, 1]


@pytest.mark.parametrize(("colour", "lead"), [(0, -1), (2, 0), (2, 2), (1, -9), (3, 9)])
def test_the_odds_of_a_fight_are_those_of_every_hand_from_the_bag(drawn, colour, lead):
    state = drawn("K0 r", ["rrbggk", ""])._state
    hands = [np.bincount(hand, minlength=4) for hand in combinations_with_replacement(range(4), 6)]
    beaten = [hand for hand in hands if hand[colour] < lead + state.hands[0, colour]]
    chance = sum(prod(map(comb, BAG, hand)) for hand in beaten) / comb(sum(BAG), 6)
    assert odds(state, 0, False, colour, lead) == int(ONE * chance)


def test_it_weighs_every_kind_of_action(drawn):
    advice = player("tactician").advise(drawn("K0 r", ["rb", ""]).view())
    kinds = {each.move.split()[0] for each in advice}
    assert kinds == {"tile", "leader", "withdraw", "catastrophe", "swap", "pass"}


@pytest.mark.parametrize("name", ["learned", "tactician"])
def test_a_player_chases_the_colour_that_it_believes_it_lacks(drawn, name):
    game = drawn("K0 r G0\n. . r\nR0 r B0", ["gk", ""])
    game._state.points[0], game._state.actions_left, game._state.turn = 12, 1, 40
    for colour in ("green", "black"):
        assert player(f"{name}:{colour}=-8")(game.view()).split()[:2] == ["tile", colour]
