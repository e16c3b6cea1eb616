"""What must hold in every position, checked with plain Python sets."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkedplay.experiment.rng import stream
from checkedplay.tigris import TILES
from checkedplay.tigris.board import Game
from checkedplay.tigris.board.players.batch import advance
from checkedplay.tigris.board.players.roster import player
from checkedplay.tigris.board.players.search import choose, new_workspace
from checkedplay.tigris.board.rules import squares
from checkedplay.tigris.board.rules.layout import MAP
from checkedplay.tigris.board.rules.notation import square_name

RIVER = {square for square, letter in enumerate("".join(MAP)) if letter == "~"}
NEIGHBOURS = [
    {b for b in range(176) if abs(a % 16 - b % 16) + abs(a // 16 - b // 16) == 1}
    for a in range(176)
]


def region(start, ground):
    found, waiting = {start}, [start]
    while waiting:
        fresh = NEIGHBOURS[waiting.pop()] & ground - found
        found |= fresh
        waiting += fresh
    return frozenset(found)


def turned(position):
    return {corner + step for corner in position.monuments for step in (0, 1, 16, 17)}


def kingdoms(position, lifted=None):
    ground = {*position.tiles, *position.leaders, *turned(position)} - {position.joint, lifted}
    found = []
    for square in position.leaders:
        if square != lifted and not any(square in kingdom for kingdom in found):
            found.append(region(square, ground))
    return set(found)


def check(game):
    now, state = game.position, game._state
    in_bag, on_board = Counter(state.bag[: state.bag_size].tolist()), Counter(now.tiles.values())
    elsewhere = (state.hands.sum(axis=0) + state.discards + state.turned).tolist()
    assert tuple(in_bag[c] + on_board[c] + elsewhere[c] for c in range(4)) == TILES
    assert state.turned.sum() == len(turned(now)) == 4 * len(now.monuments)

    pieces = [*now.tiles, *now.leaders, *now.catastrophes, *turned(now)]
    assert len(pieces) == len(set(pieces))
    assert all((colour == 1) == (square in RIVER) for square, colour in now.tiles.items())
    for square in now.leaders:
        assert square not in RIVER
        assert any(now.tiles.get(other) == 0 for other in NEIGHBOURS[square])

    assert kingdoms(now) == set(map(frozenset, now.kingdoms))
    for kingdom in now.kingdoms:
        colours = [now.leaders[square][1] for square in kingdom if square in now.leaders]
        revolting = now.conflict and not now.conflict.war
        assert len(colours) == len(set(colours)) or revolting
        if game.phase == "act" and 2 in colours:
            assert len(set(kingdom) & set(now.treasures)) <= 1

    assert len(now.treasures) + sum(now.treasures_taken) == 10
    assert all(now.tiles.get(square) == 0 or square in turned(now) for square in now.treasures)
    assert len(now.catastrophes) + state.catastrophes.sum() == 2 * len(now.hands)
    assert 0 <= state.hands.min() <= state.hands.sum(axis=1).max() <= 6
    assert (state.ledger.sum(axis=1) == state.points).all()
    assert not game.over or state.bag_size == 0 or len(now.treasures) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("name", "games", "stride"), [("random", 200, 300), ("balanced", 2, 1)])
def test_invariants_hold_throughout_self_play(players, name, games, stride):
    settings, work = player(name).settings(), new_workspace()
    dice = random.Random(players)
    for number in range(games):
        game, rng = Game(players, seed=players, number=number), stream(players, number, 1)
        while not game.over:
            for _ in range(dice.randint(1, stride)):
                if not game.over:
                    advance(game._state, choose(game._state, settings, rng, work))
            check(game)


def placements(game):
    """Work out the legal placements again, from the rules as written."""
    now, seat = game.position, game.mover
    empty = set(range(176)) - {*now.tiles, *now.leaders, *now.catastrophes, *turned(now)}
    moves = set()
    for colour, name in enumerate(["red", "blue", "green", "black"]):
        old = next((at for at, who in now.leaders.items() if who == (seat, colour)), None)
        whole, lifted = kingdoms(now), kingdoms(now, old)
        for square in empty:
            near = NEIGHBOURS[square]
            suits = now.hands[seat][colour] and (square in RIVER) == (name == "blue")
            if suits and sum(bool(near & kingdom) for kingdom in whole) <= 2:
                moves.add(f"tile {name} {square_name(square)}")
            suits = square not in RIVER and any(now.tiles.get(other) == 0 for other in near)
            if suits and sum(bool(near & kingdom) for kingdom in lifted) <= 1:
                moves.add(f"leader {name} {square_name(square)}")
    return moves


def test_legal_placements_agree_with_the_rules_as_written():
    game, dice = Game(4, seed=9), random.Random(9)
    while not game.over:
        moves = game.legal_moves()
        if game.phase == "act":
            assert {m for m in moves if m.startswith(("tile", "leader"))} == placements(game)
        game.play(dice.choice(moves))
        check(game)


@given(st.sets(st.integers(0, 175), min_size=1))
def test_bitboards_agree_with_sets(members):
    packed, ordered = squares.pack(members), sorted(members)
    assert squares.unpack(packed) == ordered
    assert [squares.nth(packed, n) for n in range(squares.size(packed) + 1)] == [*ordered, -1]
    near = set().union(*(NEIGHBOURS[square] for square in members))
    assert set(squares.unpack(squares.beside(packed))) == near
    assert set(squares.unpack(squares.around(ordered[0]))) == NEIGHBOURS[ordered[0]]
    others = squares.BOARD - packed
    flooded = squares.flood(squares.only(ordered[-1]), others)
    assert set(squares.unpack(flooded)) == region(ordered[-1], set(range(176)) - members)
    free = set(squares.unpack(others))
    corners = [s for s in sorted(free) if s % 16 < 15 and {s + 1, s + 16, s + 17} <= free]
    assert squares.unpack(squares.blocks(others)) == corners
