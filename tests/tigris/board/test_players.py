from collections import Counter
from dataclasses import replace

import pytest

from checkedplay.errors import InputError
from checkedplay.experiment import advise
from checkedplay.experiment.rng import stream
from checkedplay.structs import clone
from checkedplay.tigris import TILES
from checkedplay.tigris.board import Game, play_game, selfplay
from checkedplay.tigris.board.players.roster import player, roster
from checkedplay.tigris.board.rules.secrets import conceal, imagine
from checkedplay.tigris.board.rules.view import View

QUICK = [
    *(name for name in roster() if not name.endswith(("d-search", "n-search"))),
    "learned-search:width=2,samples=1",
    "tactician-search:width=2,samples=1",
]


def choice(game, name, seed=0):
    return roster(budget=4)[name](View(game._state, seed))


def advance(game, moves):
    for _ in range(moves):
        if not game.over:
            game.play(choice(game, "balanced", len(game.steps)))


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("name", QUICK)
def test_every_move_that_a_player_makes_is_legal(name, players):
    played = play_game([name] * players, seed=1, number=players, budget=2)
    referee = Game(players, seed=1, number=players)
    for move in played.steps:
        referee.play(move.move)
    assert referee.over
    assert referee.steps == played.steps


def test_an_imagined_world_is_one_that_the_player_cannot_rule_out():
    game = Game(4, seed=5)
    advance(game, 90)
    world = clone(game._state)
    conceal(world)
    imagine(world, stream(0, 0, 0))
    assert (world.hands[game.mover] == game._state.hands[game.mover]).all()
    assert (world.hands.sum(axis=1) == game._state.hands.sum(axis=1)).all()
    tiles = Counter([*game.position.tiles.values(), *world.bag[: world.bag_size].tolist()])
    assert tuple(tiles[c] + world.hands[:, c].sum() + world.turned[c] for c in range(4)) == TILES


def test_random_picks_evenly_among_the_legal_moves(drawn):
    game = drawn("K0 r", ["rb", ""])
    kinds = Counter(move.split()[0] for move in game.legal_moves())
    picked = Counter(choice(game, "random", seed).split()[0] for seed in range(1000))
    for kind, count in kinds.items():
        assert picked[kind] / 1000 == pytest.approx(count / kinds.total(), abs=0.04)


def test_greedy_takes_the_most_points_now(drawn):
    game = drawn("G0 r g . g g r G1", ["gggggg", ""])
    assert choice(game, "greedy") == "tile green h4"


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_advice_puts_a_won_war_first(drawn, name):
    game = drawn("G0 r g . g g r G1", ["gggggg", ""])
    game._state.actions_left = 1
    best, second, *_ = advise(player(name), game.view())
    assert best.move == "tile green h4"
    assert best.value > second.value


def test_balanced_feeds_its_floor(drawn):
    for points, colour in [((9, 9, 1, 9), "green"), ((9, 9, 9, 1), "black")]:
        game = drawn("K0 r G0\n. . r\nR0 r B0", ["gk", ""])
        game._state.points[0] = points
        assert {choice(game, "balanced", seed).split()[1] for seed in range(5)} == {colour}


def test_balanced_builds_a_monument_that_pays_it_and_declines_one_that_does_not(drawn):
    for picture, answer in [
        ("G0 r g g\n. K0 g", "monument green black g4"),
        ("K1 r g g\n. R1 g\n. r B1", "pass"),
    ]:
        game = drawn(picture, ["g", ""])
        game.play("tile green h5")
        assert choice(game, "balanced") == answer


def test_balanced_takes_a_treasure(drawn):
    game = drawn("G0 r* . r*", ["g", ""])
    game.play(choice(game, "balanced"))
    assert game.phase == "collect"


def test_a_defender_spends_just_enough_or_nothing(drawn):
    for held, answer in [("rrrr", "commit 2"), ("r", "commit 0")]:
        game = drawn("K1 r", ["rr", held])
        game.play("leader black g4")
        game.play("commit 2")
        assert choice(game, "balanced") == answer


@pytest.mark.parametrize(("stronger", "weaker"), [("greedy", "random"), ("balanced", "greedy")])
def test_the_ladder(stronger, weaker):
    # The step from balanced to search needs hundreds of slow games: the book and benchmark take it.
    assert selfplay([stronger, weaker], 60, seed=7, workers=1).win_share[0].low > 0.65


def test_settings_change_only_what_they_name():
    by_total = "balanced:first=25,second=25, third=25,fourth=25"
    assert player(by_total) == player("balanced-total")
    assert player("search:first=100,second=0,third=0,fourth=0,budget=9") == roster(9)["search-min"]
    assert player("balanced:red_tile=0") == replace(player("balanced"), red_tile=0)


def test_a_player_is_credited_under_its_full_name():
    def wins(name):
        return selfplay([name, "balanced"], 6, seed=3, workers=1).wins_of(name)

    assert wins("balanced:first=100,second=0,third=0,fourth=0") == wins("balanced-min")


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        (["random", "balanced:red=0"], {}, "balanced:red=0: no setting 'red'; choose from first"),
        (["random", "balanced:"], {}, "no setting ''"),
        (["random", "search:width=99"], {}, "no setting 'width'"),
        (["random", "balanced:tile"], {}, "tile must be a whole number, not ''"),
        (["random", "balanced:tile=1.5"], {}, "tile must be a whole number"),
        (["random", "balanced:tile=1001"], {}, "tile must be from 0 to 1,000"),
        (["random", "balanced:first=0"], {}, "first must be at least 1"),
        (["random", "balanced:tile=1,tile=2"], {}, "tile is set twice"),
        (["random", "random:tile=1"], {}, "play is random"),
        (["search"] * 2, {"budget": 1}, "budget must be from 2"),
    ],
)
def test_bad_settings_are_refused(names, options, message):
    with pytest.raises(InputError, match=message):
        play_game(names, **options)
    with pytest.raises(InputError, match=message):
        selfplay(names, 1, **options)


@pytest.mark.parametrize("name", ["balanced", "learned", QUICK[-1]])
def test_advice_values_a_move_that_is_on_no_shortlist(drawn, name):
    view = drawn("G0 r g g g g g", ["gggggg", ""]).view()
    advice = player(name).advise(view, also="withdraw green")
    values = {move: value for move, value, _ in advice}
    assert advice[0].move == player(name)(view)
    assert values["withdraw green"] < advice[0].value - 0.1
