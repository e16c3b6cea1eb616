"""Records that start from a position."""

import contextlib
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkedplay.errors import InputError
from checkedplay.experiment import advise
from checkedplay.tigris.board import play_game, player, read_entries, replay
from checkedplay.tigris.board.rules.records import parse_record
from checkedplay.tigris.board.rules.replays import format_record, walk

TYPED = """tigris-record 2
player Ann
player Bob
    a   b   c   d   e   f   g   h   i   j   k   l   m   n   o   p
 1  .   .   .   .   ~   ~   ~   ~   ~   .   r*  .   ~   .   .   .
 2  .   r*  .   .   ~   .   .   .   .   .   .   .   ~   .   .   r*
 3  .   .   .   ~   ~   r*  T1  .   .   .   .   .   ~   ~   .   .
 4  ~   ~   ~   ~   .   .   .   .   .   .   .   .   .   ~   ~   ~
 5  .   .   .   .   .   .   .   .   .   gk  gk  .   .   r*  ~   ~
 6  .   .   .   .   .   .   .   .   K0  gk  gk  .   .   .   ~   .
 7  ~   ~   ~   ~   .   .   .   .   r*  .   .   .   ~   ~   ~   .
 8  .   r*  .   ~   ~   ~   ~   .   .   x   .   .   ~   .   .   .
 9  .   .   .   .   .   .   ~   ~   b   ~   ~   ~   ~   .   r*  .
10  .   .   .   .   .   r   .   .   .   .   .   .   .   .   .   .
11  .   .   .   .   .   .   .   .   .   .   r*  .   .   .   .   .
Seat   Hand    red blue green black Treasures Catastrophes
0 Ann  rrbgkk  1   2    3     6     0         2
1 Bob  ??????  ?   ?    ?     ?     ?         1
Turn 9: seat 0 to take an action.
"""


def replayed(text, step=None):
    return replay(parse_record(text), step)


def header(names):
    return "tigris-record 2\n" + "".join(f"player {name}\n" for name in names)


@pytest.mark.slow
@pytest.mark.parametrize("players", [["balanced", "greedy"], ["balanced", "random"] * 2])
def test_every_printed_position_reads_back_and_gets_the_same_advice(players):
    played, adviser = play_game(players, seed=2), player("search:budget=5")
    assert played.position.monuments
    for here in walk(parse_record(format_record(played))):
        text = header(played.names) + str(here.game)
        if here.game.phase != "act":
            with pytest.raises(InputError, match=r"line \d+: .*(an action|no piece)"):
                replayed(text)
            continue
        typed = replayed(text).game
        assert (typed.position, str(typed)) == (here.game.position, str(here.game))
        if here.steps % 7 == 0:
            assert advise(adviser, typed.view()) == advise(adviser, here.game.view())


def test_the_rest_of_a_game_can_follow_its_diagram():
    played = play_game(["balanced", "balanced", "greedy"], seed=5)
    text = format_record(played)
    step = next(n for n in range(90, 120) if played.steps[n - 1].position.phase == "act")
    rest = text[text.rindex("\n", 0, text.index(f"# step {step + 1}\n")) :]
    outcome = replayed(f"{header(played.names)}finished\n{replayed(text, step).game}{rest}")
    assert (outcome.game.steps, outcome.mismatches) == (played.steps[step:], [])
    assert replayed(format_record(outcome.game)).game.steps == played.steps[step:]


def test_hidden_points_are_guessed_and_said_to_be():
    game = replayed(TYPED).game
    assert (game.position.points[1], game.position.treasures_taken) == ((3, 3, 3, 3), [0, 1])
    assert str(game).endswith("The points of seat 1 are a guess.")
    assert "The bag holds at most 126 tiles." in str(game)
    assert replayed(header(game.names) + str(game)).game.guessed == [1]
    with pytest.raises(InputError, match="points are unknown; give them in the row of Bob"):
        replayed(TYPED + "pass\nBob: hand" + " red" * 6).game.view()


def test_a_guess_never_counts_as_a_result(tmp_path):
    (tmp_path / "game").write_text(TYPED + "The bag holds 0 tiles.\nswap red", encoding="utf-8")
    with pytest.raises(InputError, match="points of Bob"):
        read_entries(tmp_path / "game")


def test_a_position_may_be_typed_loosely():
    loose = re.sub(" +", "\t", TYPED).upper().replace("~", ".").replace("0\tANN", "0")
    loose = loose.replace("GK", "KG").replace("RRBGKK", "KRGKBR").replace("\n", " # so\n\n")
    assert str(replayed(loose).game).upper() == str(replayed(TYPED).game).upper()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("record 2", "record 1", "line 4: to start from a position, begin 'tigris-record 2'"),
        (" 4  ~   ~", " 4  ~", "line 8: a row has 16 squares, not 15"),
        (" 4  ~", " 3  ~", "line 8: line 7 has said this already"),
        ("11  .", "# .", "line 4: the position has no line for row 11"),
        ("Turn 9", "# ", "no line for turn, as in 'Turn 12"),
        (" 1  .", " 1  q", "line 5: a1: 'q' is no piece"),
        (" 1  .", " 1  b", "line 5: a1: blue tiles go on river"),
        (" 1  .", " 1  ~", "line 5: a1: this square is land"),
        (" 1  .", " 1  r*", "line 5: a1: a treasure lies only"),
        (" 1  .", " 1  P0", "line 5: a1: a leader must stand beside"),
        (" 2  .", " 2  P2", "line 6: a2: there is no seat 2"),
        (" 2  .", " 2  K0", "line 10: i6: a second K0"),
        (" 7  ~   ~", " 7  ~   F0", "line 11: b7: a leader cannot stand on river"),
        ("r*  .   .   .   ~   ~   ~", "r*  K1  .   .   ~   ~   ~", "line 11: j7: two kings"),
        ("K0  gk  gk", "K0  gk  .", "line 9: j5: a monument covers two squares by two"),
        (
            "gk  .   .   r*  ~   ~\n 6  .   .   .   .   .   .   .   .   K0",
            "gk  g   g   r*  ~   ~\n 6  .   .   .   .   .   .   .   .   T0",
            "line 10: i6: this trader's",
        ),
        ("x", ".", "line 16: the board has 0 catastrophes and the seats 3, but there are 4"),
        ("6     0", "6     2", "line 16: the board has 9 treasures and the seats 2"),
        ("rrbgkk", "rrbgk", "line 17: a turn begins with 6 tiles in each hand, not 5"),
        ("0 Ann", "0 Bob", "line 17: after the seat come 'Ann' or no name"),
        ("kk  1", "kk", "line 17: after the seat come .* and 6 numbers"),
        ("kk  1", "kk  -1", "line 17: red must be from 0 to 1,000"),
        ("1 Bob", "2 Bob", "line 18: the seat must be from 0 to 1"),
        ("take an action", "commit tiles to attack", "line 19: a position must say"),
        ("action.", "action (3 left).", "line 19: the actions left must be from 1 to 2"),
        ("action.", "action.\nThe bag holds 127 tiles.", "line 20: .* from 0 to 126"),
        ("action.", "action.\nUnder the monuments: red.", "line 20: name for each monument"),
        ("action.", "action.\nAnne: pass", "line 20: 'anne: pass' is neither a move"),
    ],
    ids=lambda value: value[-16:],
)
def test_an_impossible_position_is_refused_with_its_line(old, new, message):
    assert old in TYPED
    with pytest.raises(InputError, match=message):
        replayed(TYPED.replace(old, new, 1))


def test_no_more_tiles_are_in_play_than_the_bag_had():
    crowded = re.sub(r"(?m)^ ?(1|10|11) .*", lambda row: row[0].replace(".", "g"), TYPED)
    with pytest.raises(InputError, match="line 16: board and hands have 40 green tiles"):
        replayed(crowded)


WORDS = ["", ".", "r", "b", "r*", "rb", "rb*", "gk", "k1", "t0", "x", "?", "0", "7", "\n", "*", "²"]


@given(
    st.lists(st.tuples(st.integers(22, len(TYPED.split(" "))), st.sampled_from(WORDS)), max_size=3)
)
def test_any_slip_gives_a_game_that_can_be_played_or_a_clear_error(slips):
    words = re.split(" +", TYPED)
    for place, word in slips:
        words[place % len(words)] = word
    with contextlib.suppress(InputError):
        game = replayed(" ".join(words)).game
        state = game.filled(game.unseen())
        assert np.all(state.hands >= 0)
        game.play(player("greedy")(game.view()))
