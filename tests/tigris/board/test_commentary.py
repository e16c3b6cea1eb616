import re

import pytest

from checkedplay.tigris import COLOURS
from checkedplay.tigris.board import Game, play_game
from checkedplay.tigris.board.rules.layout import LEADER_NAMES
from checkedplay.tigris.board.studies.commentary import commentary


def told(game, *moves):
    game.opening = game.position  # as drawn, not as dealt
    for move in moves:
        game.play(move)
    return commentary(game)["steps"][-len(moves) :]


def test_a_war_is_told_from_the_joining_tile_to_the_loser(drawn, at):
    game = drawn("G0 r g . g g r G1\n. . . . . . . g", ["kggg", "g"])
    _, *war = told(game, "tile black e5", "tile green h4", "war green", "commit 2", "commit 0")
    assert [step["says"] for step in war] == [
        "Seat 0 places a market on h4. It joins two kingdoms, which means war for the traders.",
        "War of the traders: Seat 0 attacks, supported by "
        "1 market in the kingdom, and Seat 1 defends with 3 markets.",
        "War of the traders: Seat 0, attacking, adds 2 markets from hand, for a strength of "
        "1 + 2 = 3. Seat 1 defends with 3 so far.",
        "Seat 1, defending, adds no markets: 3 + 0 = 3 against Seat 0's 3. "
        "A tie goes to the defender. Seat 0 loses: the trader leaves the board, with 1 market. "
        "Seat 1 scores 2 green for the war.",
    ]
    sides = [[at[name] for name in side.split()] for side in ("e4 g4", "l4 i4 j4 l5")]
    assert [step.get("sides") for step in war] == [None, sides, sides, sides]


def test_a_revolt_is_announced_and_fought_with_temples(drawn):
    outbreak, _, end = told(drawn("K1 r . r", ["r", ""]), "leader black g4", "commit 0", "commit 0")
    assert outbreak["says"].endswith(
        "Revolt of the kings: Seat 0 attacks, supported by 2 temples beside the leader, "
        "and Seat 1 defends with 1 temple."
    )
    assert end["says"].endswith(
        "Seat 1 loses: the king leaves the board. Seat 0 scores 1 red for the revolt."
    )


@pytest.mark.parametrize(
    ("picture", "move", "words"),
    [
        ("K1 r", "catastrophe f4", "Seat 1's king has no temple left, and goes home."),
        ("K0 r", "withdraw black", "Seat 0 withdraws the king."),
        ("K0 r . r G1", "tile green g4", "in peace, and a joining tile scores nothing."),
        ("K1 r", "tile green g4", "Seat 1 scores 1 green as the king stands in."),
    ],
)
def test_a_quiet_move_has_its_reason(drawn, picture, move, words):
    assert told(drawn(picture, ["g", ""]), move)[0]["says"].endswith(words)


def test_the_two_ways_to_end_are_told_apart(drawn):
    short, full = drawn("r", ["g", "gggggg"], bag=""), drawn("r*", ["gggggg"] * 2, keep=(0, 0, 0))
    for game, cause in ((short, "the bag has run out"), (full, "the board has 1 treasure left")):
        assert commentary(game)["ending"] == ""
        game.play("pass")
        assert commentary(game)["ending"].startswith(f"The game is over, as {cause}")


@pytest.mark.parametrize("players", [["random"] * 4, ["greedy"] * 3, ["balanced"] * 2])
def test_the_strengths_that_are_told_give_the_engines_winner(players):
    game = play_game(players, seed=1)
    data = commentary(game)
    settled = 0
    for step, entry in zip(game.steps, data["steps"][1:], strict=True):
        for prize in (award for award in step.awards if award.cause in ("war", "revolt")):
            pattern = r"Seat (\d), defending.* = (\d+) against Seat (\d)'s (\d+)"
            defender, defence, attacker, attack = map(
                int, re.match(pattern, entry["says"]).groups()
            )
            winner, loser = (attacker, defender) if attack > defence else (defender, attacker)
            assert winner == prize.seat
            assert f"Seat {loser} loses" in entry["says"]
            settled += 1
    assert settled
    assert f"Seat {game.places.index(1)} wins on the" in data["ending"]


def test_every_war_that_the_engine_offers_is_announced_and_then_fought_or_said_to_lapse():
    seen = set()
    for seed in range(12):
        played, game = play_game(["random"] * 4, seed=seed), Game(4, seed=seed)
        waiting, joiner = set(), None
        for entry in commentary(played)["steps"][1:]:
            says, (kind, *words), mover = entry["says"], entry["move"].split(), game.mover
            game.play(entry["move"])
            moves = game.legal_moves() if game.phase == "pick war" else []
            offered = {LEADER_NAMES[COLOURS.index(move.split()[1])] for move in moves}
            named = set(
                re.findall(r"the (\w+)s", "".join(re.findall("(?:parts|war for).*?[.]", says)))
            )
            if kind == "war":
                bystander = joiner not in game.position.conflict.seats
                assert ("chooses" in says) == (len(waiting) > 1)
                assert (f"Seat {joiner} laid the tile but has no" in says) == bystander
                seen |= {("choice", len(waiting) > 1), ("bystander", bystander)}
                waiting.remove(LEADER_NAMES[COLOURS.index(words[0])])
            elif kind == "tile":
                assert named == offered
                waiting, joiner = offered, mover
            elif not game.position.conflict:
                assert named == waiting - offered
                assert ("lapse" in says) == bool(named)
                seen.add(("lapse", bool(named)))
                waiting = offered
    assert len(seen) == 6
