"""What every game with players promises, tested on each with the same code."""

import copy
import csv
import tracemalloc
from collections import Counter
from collections.abc import Callable
from itertools import permutations
from types import ModuleType
from typing import NamedTuple

import numpy as np
import pytest

from checkedplay import InputError, coguire
from checkedplay.coguire.players.roster import PLAYERS
from checkedplay.coguire.rules.layout import NO_TILE
from checkedplay.experiment import advise
from checkedplay.structs import clone
from checkedplay.tigris import board
from checkedplay.tigris.board.players.roster import roster


class Subject(NamedTuple):
    library: ModuleType
    tournament: Callable
    table: list[str]  # three quick players who differ
    everyone: list[str]  # each built-in player, with a search cut short
    most_players: int
    scores: Callable  # of a finished game, by seat
    positions: Callable  # a copy of a finished game before each of its moves
    with_other_secrets: Callable  # a copy that the mover cannot tell from the game


def tigris_copy(game):
    twin = copy.copy(game)
    twin._state, twin.steps = clone(game._state), list(game.steps)
    return twin


def tigris_positions(played):
    game = board.Game(len(played.names), seed=SEED)
    for step in played.steps:
        yield tigris_copy(game)
        game.play(step.move)


def tigris_with_other_secrets(game, rng):
    twin = tigris_copy(game)
    state = twin._state
    for seat in set(range(state.players)) - {game.mover}:
        state.hands[seat] = rng.multinomial(state.hands[seat].sum(), [0.25] * 4)
        state.points[seat], state.treasures[seat] = rng.integers(30, size=4), rng.integers(4)
        state.ledger[seat] = rng.integers(9)
    rng.shuffle(state.bag)
    state.bag_size, state.discards[:] = rng.integers(100), rng.integers(9, size=4)
    return twin


def coguire_with_other_secrets(game, rng):
    twin = game.copy()
    deck, view = twin._decks[0], game.view()
    others = (deck.hands != NO_TILE) & (np.arange(len(deck.hands)) != view.seat)[:, None]
    left = view.table.in_bag
    hidden = rng.permutation(np.append(deck.bag[:left], deck.hands[others]))
    deck.bag[:left], deck.hands[others] = hidden[:left], hidden[left:]
    return twin


SEED = 4
CUT_SHORT = {
    "tigris": {
        "search": "search:budget=5",
        "search-min": "search-min:budget=2",
        "learned-search": "learned-search:width=2,samples=1",
        "tactician-search": "tactician-search:width=2,samples=1",
    },
    "coguire": {"search": "search:rollouts=3,moves=2,bag=108,margin=0"},
}
SUBJECTS = {
    "tigris": Subject(
        board,
        board.selfplay,
        ["balanced", "greedy", "random"],
        [CUT_SHORT["tigris"].get(name, name) for name in roster()],
        4,
        lambda game: list(map(min, game.portfolios)),
        tigris_positions,
        tigris_with_other_secrets,
    ),
    "coguire": Subject(
        coguire,
        coguire.tournament,
        ["investor", "marginal", "random"],
        [CUT_SHORT["coguire"].get(name, name) for name in PLAYERS],
        6,
        lambda game: game.view().net_worth,
        lambda played: (game for game, _ in played.steps()),
        coguire_with_other_secrets,
    ),
}
each_player = pytest.mark.parametrize(
    ("subject", "name"),
    [(game, name) for game, subject in SUBJECTS.items() for name in subject.everyone],
    indirect=["subject"],
    scope="module",
)


@pytest.fixture(scope="module", params=SUBJECTS)
def subject(request):
    return SUBJECTS[request.param]


@pytest.fixture(scope="module")
def played(subject):
    return subject.library.play_game(subject.table, seed=SEED)


@pytest.fixture(scope="module")
def positions(subject, played):
    return list(subject.positions(played))[::5]


def listed_games(subject, players, games, path):
    """Hold a tournament, and give each game's rows in the order of the seats."""
    subject.tournament(players, games=games, seed=SEED, workers=1, games_out=path)
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    return [
        sorted((row for row in rows if row["game"] == str(number)), key=lambda row: row["seat"])
        for number in range(games)
    ]


def first_legal(view):
    return view.legal[0]


def test_a_game_prints_its_secrets_and_a_view_does_not(subject, positions):
    for game in positions[1:20:6]:
        twin = subject.with_other_secrets(game, np.random.default_rng(0))
        assert str(twin) != str(game)
        assert str(twin.view()) == str(game.view())


@each_player
def test_no_secret_changes_a_move_or_advice(subject, positions, name):
    player, rng = subject.library.player(name), np.random.default_rng(0)
    for game in positions:
        twin = subject.with_other_secrets(game, rng)
        assert player(twin.view()) == player(game.view())
        assert advise(player, twin.view()) == advise(player, game.view())


@each_player
def test_advice_is_legal_and_runs_down_from_the_player_s_own_move(subject, positions, name):
    player = subject.library.player(name)
    for view in (game.view() for game in positions):
        advice = advise(player, view)
        moves, values, _ = zip(*advice, strict=True)
        assert moves[0] == player(view)
        assert len(set(moves)) == len(moves)
        assert set(moves) <= set(view.legal)
        assert list(values) == sorted(values, reverse=True)
        assert all(sum(terms.values()) == value for _, value, terms in advice if terms)


@each_player
def test_a_tournament_plays_the_games_that_the_referee_does(subject, name, tmp_path):
    players = [name, *subject.table[1:]]
    rows = listed_games(subject, players, 2, tmp_path / "games.csv")[1]
    refereed = subject.library.play_game(players, seed=SEED, number=1)
    assert [int(row["score"]) for row in rows] == subject.scores(refereed)


@pytest.mark.slow
def test_a_python_player_is_counted_like_the_others(subject, tmp_path):
    players = [first_legal, subject.table[0]]
    (rows,) = listed_games(subject, players, 1, tmp_path / "games.csv")
    refereed = subject.library.play_game(players, seed=SEED, number=0)
    assert [int(row["score"]) for row in rows] == subject.scores(refereed)


def test_a_tournament_uses_every_seating_equally(subject, tmp_path):
    games = listed_games(subject, subject.table, 12, tmp_path / "games.csv")
    used = Counter(tuple(row["player"] for row in rows) for rows in games)
    assert used == dict.fromkeys(permutations(subject.table), 2)


@pytest.mark.parametrize("seed", range(4))
def test_a_game_with_no_number_seats_the_players_as_listed(subject, seed):
    seats = set()

    def second(view):
        seats.add(view.seat)
        return subject.library.player("random")(view)

    subject.library.play_game(["random", second, "random"], seed=seed)
    assert seats == {1}


@pytest.mark.parametrize("games", [1, 7, 1003])
def test_exactly_the_games_asked_for_are_played(subject, games):
    result = subject.tournament(["random"] * 4, games=games, workers=1)
    assert result.games == result.score[0].count == games
    assert sum(wins.value for wins in result.wins) == pytest.approx(1)
    assert sum(place.value for place in result.place) == pytest.approx(10)
    assert result.wins_of("random").value == 1


@pytest.mark.slow
def test_the_result_depends_on_the_seed_and_not_on_the_workers(subject):
    def gambler(view):
        return view.random.choice(view.legal)

    for players, games in ((["random"] * 2, 1600), ([gambler, "random"], 4)):
        alone, shared, other = (
            subject.tournament(players, games=games, seed=seed, workers=workers).moments.products
            for seed, workers in ((1, 1), (1, 2), (2, 1))
        )
        assert alone.tolist() == shared.tolist() != other.tolist()


@pytest.mark.slow
def test_memory_does_not_grow_with_the_number_of_games(subject):
    peaks = []
    for games in (4, 2000, 8000):
        tracemalloc.start()
        subject.tournament(["random"] * 4, games=games, workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["random"], {}, "players must be from 2"),
        ("random", {}, "list of players"),
        (["random", "clever"], {}, "unknown player 'clever'"),
        *((["random"] * 2, {"games": n}, "number of games") for n in (0, -3, 2.5, 10**10)),
        *((["random"] * 2, {"seed": n}, "the seed must be") for n in (-1, 0.5, 2**63)),
    ],
)
def test_an_impossible_tournament_is_refused(subject, players, options, message):
    with pytest.raises(InputError, match=message):
        subject.tournament(players, **{"games": 2} | options)


def test_a_table_has_only_so_many_seats(subject):
    with pytest.raises(InputError, match=f"to {subject.most_players}, not"):
        subject.library.play_game(["random"] * (subject.most_players + 1))


@pytest.mark.parametrize(
    ("mine", "message"),
    [(lambda view: None, "None is not a"), (lambda view: 1 / 0, "raised ZeroDivisionError")],
)
def test_a_faulty_player_is_named_with_the_step(subject, mine, message):
    with pytest.raises(InputError, match=f"player <lambda>, game 0, step 1: {message}"):
        subject.library.play_game([mine, "random"])


def test_every_move_is_read_back_from_its_words(positions):
    for view in (game.view() for game in positions[::3]):
        assert [view.read(view.spell(move)) for move in view.legal] == view.legal


def test_a_written_game_replays_to_the_same_end(subject, played, tmp_path):
    subject.library.write_record(played, tmp_path / "game")
    outcome = subject.library.replay(subject.library.read_record(tmp_path / "game"))
    assert not outcome.mismatches
    assert subject.scores(outcome.game) == subject.scores(played)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "other"), list(permutations(SUBJECTS)))
def test_trained_weights_make_a_player_of_that_game_alone(cli, tmp_path, game, other):
    run = cli(game, "train", "--games", 2, "--out", tmp_path / "W.json", "--json").json
    assert SUBJECTS[game].library.play_game([run["player"], "random"]).over
    with pytest.raises(InputError, match=rf"W\.json: its game must be '{other}', not '{game}'"):
        SUBJECTS[other].library.player(run["player"])
