"""Both games as PettingZoo environments."""

import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from checkedplay import InputError, coguire
from checkedplay.coguire.rules.layout import NO_TILE
from checkedplay.structs import clone
from checkedplay.tigris import board

TABLES = [*((board, n) for n in range(2, 5)), *((coguire, n) for n in range(1, 7))]
each_table = pytest.mark.parametrize(("game", "players"), TABLES)
each_game = pytest.mark.parametrize("game", [board, coguire])
# PettingZoo gives this advice for every observation with a mask, but for those of its own games.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)


def turns(env, player, seed=3):
    """Play a game by one of the library's players, pausing before each decision."""
    env.reset(seed=seed)
    while not env.game.over:
        yield
        view = env.game.view()
        env.step(env.moves.index(view.spell(player(view))))


def sensible(game):
    return game.player("balanced" if game is board else "marginal")


@pytest.mark.slow
@each_table
def test_pettingzoo_s_own_tests_pass(game, players):
    api_test(game.env(players=players), num_cycles=1_000)
    seed_test(lambda: game.env(players=players), num_cycles=50)


def change_secrets(game, seat, rng):
    """Change in place all that a seat may not see, and return a function that puts it back."""
    if isinstance(game, board.Game):
        kept, state = game._state, clone(game._state)
        for other in set(range(state.players)) - {seat}:
            state.hands[other] = rng.multinomial(state.hands[other].sum(), [0.25] * 4)
            state.points[other], state.treasures[other] = rng.integers(30, size=4), rng.integers(4)
            state.ledger[other] = rng.integers(9)
        rng.shuffle(state.bag)
        state.bag_size, state.discards[:] = rng.integers(100), rng.integers(9, size=4)
        game._state = state
        return lambda: setattr(game, "_state", kept)
    kept, game._decks = game._decks, game._decks.copy()
    deck, left = game._decks[0], game.view().table.in_bag
    others = (deck.hands != NO_TILE) & (np.arange(len(deck.hands)) != seat)[:, None]
    hidden = rng.permutation(np.append(deck.bag[:left], deck.hands[others]))
    deck.bag[:left], deck.hands[others] = hidden[:left], hidden[left:]
    return lambda: setattr(game, "_decks", kept)


@pytest.mark.slow
@each_game
def test_an_agent_observes_its_own_secrets_and_no_others_whoever_is_to_move(game):
    env, rng, noticed = game.env(players=3), np.random.default_rng(0), []
    for _ in turns(env, sensible(game)):
        for seat, agent in enumerate(env.agents):
            neighbour = env.agents[seat - 1]
            mine, theirs = env.observe(agent), env.observe(neighbour)
            assert mine["action_mask"].any() == (agent == env.agent_selection)
            restore = change_secrets(env.game, seat, rng)
            np.testing.assert_equal(env.observe(agent), mine)
            noticed.append((env.observe(neighbour)["observation"] != theirs["observation"]).any())
            restore()
    assert np.mean(noticed) > 0.9


@each_game
def test_a_policy_sees_what_the_environment_showed_and_the_winner_is_paid(game):
    env, seen = game.env(players=3, render_mode="ansi"), []
    spy = game.policy(lambda shown: seen.append(shown) or shown["action_mask"].argmax())
    for _ in turns(env, sensible(game)):
        view, shown = env.game.view(), env.last()[0]
        assert env.moves[shown["action_mask"].argmax()] == view.spell(spy(view))
        np.testing.assert_equal(seen[-1], shown)
        allowed = {env.moves[action] for action in np.flatnonzero(shown["action_mask"])}
        assert allowed == set(view.legal if game is board else map(view.spell, view.legal))
    winner = max(env.agents, key=lambda agent: env.infos[agent]["score"])
    assert (env.rewards[winner], sum(env.rewards.values())) == (1, 1)
    assert f"won by seat {winner[-1]}" in env.render()


def test_the_parts_of_an_observation_are_the_position_from_that_seat():
    env = board.env(players=3)
    env.reset(seed=1)
    for move in ("leader black i6", "pass"):
        env.step(env.moves.index(move))
    row = env.observe("player_1")["observation"]
    planes = row[env.parts["board"]].reshape(20, 11, 16)
    assert np.argwhere(planes[8:16]).tolist() == [[3, 5, 8], [4 + 2, 5, 8]]
    assert row[env.parts["hand"]].tolist() == list(env.game.position.hands[1])

    env = coguire.env(players=2)
    for _ in turns(env, sensible(coguire)):
        row, view = env.observe("player_1")["observation"], env.game.view()
        assert 1000 * row[env.parts["cash"]] == pytest.approx([*view.cash[::-1], 0, 0, 0, 0])
        in_hand = np.flatnonzero(row[env.parts["board"]].reshape(11, -1)[9])
        assert [env.moves[tile].split()[1] for tile in in_hand] == env.game.hands[1]


@pytest.mark.parametrize(
    ("game", "action", "rule"),
    [
        (board, "tile blue a1", "river|no blue"),
        (board, "commit 0", "has to take an action"),
        (coguire, "buy nothing", "has to decide 'place'"),
        (coguire, -1, "an action must be from 0 to 550"),
        (board, None, "an action must be a whole number"),
    ],
)
def test_an_illegal_action_is_refused_with_the_rule_and_changes_nothing(game, action, rule):
    env = game.env()
    env.reset(seed=0)
    before = env.last()
    with pytest.raises(InputError, match=rule):
        env.step(env.moves.index(action) if isinstance(action, str) else action)
    np.testing.assert_equal(env.last(), before)


def test_an_end_that_the_mask_forbids_is_refused():
    env = coguire.env()
    next(_ for _ in turns(env, sensible(coguire)) if env.game.view().decision == "buy")
    with pytest.raises(InputError, match="cannot end yet"):
        env.step(env.moves.index("buy nothing end"))


def test_a_game_that_never_ends_is_truncated():
    env, steps = board.env(max_steps=30), 0
    env.reset(seed=0)
    for _ in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        assert (reward, terminated, truncated) == (0, False, steps == 30)
        env.step(None if truncated else env.moves.index("pass"))
        steps += not truncated
    assert (steps, env.agents) == (30, [])


@each_game
def test_each_reset_deals_anew_and_a_seed_starts_again(game):
    env, deals = game.env(), []
    for seed in (5, None, 5, None):
        env.reset(seed=seed)
        deals.append(str(env.game))
    assert deals[:2] == deals[2:] != deals[1:3]


@pytest.mark.slow
def test_the_games_need_no_pettingzoo_until_an_environment_is_asked_for():
    script = """
import sys
from checkedplay import coguire
from checkedplay.tigris import board
assert not {"pettingzoo", "gymnasium"} & set(sys.modules)
sys.modules["pettingzoo"] = None
board.policy(print)
coguire.env()
"""
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert (error.count("Traceback"), "pip install pettingzoo" in error.splitlines()[-1]) == (
        1,
        True,
    )
