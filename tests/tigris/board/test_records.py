import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkedplay.errors import InputError
from checkedplay.experiment import advise
from checkedplay.tigris.board import play_game, player, read_record, replay
from checkedplay.tigris.board.rules.records import MAX_BYTES, parse_record
from checkedplay.tigris.board.rules.replays import format_record

HEAD = "tigris-record 1\nplayer Ann\nplayer Bob\n"


def replayed(text, step=None):
    return replay(parse_record(text), step)


@pytest.fixture(scope="module", params=[["balanced", "greedy"], ["random", "balanced", "random"]])
def played(request):
    return play_game(request.param, seed=6, number=1)


def test_a_written_record_gives_every_position_again(played):
    outcome = replayed(format_record(played))
    assert (outcome.game.steps, outcome.mismatches) == (played.steps, [])


def unseen(text, seats):
    """The record as kept by someone who sees no draw or swap of these seats."""
    text = re.sub(f"(?m)^[{seats}]: draw.*\n", "", text)
    return re.sub(
        f"(?m)^([{seats}]: swap) ([^#]*)", lambda m: m[1] + " ?" * len(m[2].split()) + " ", text
    )


def test_a_record_needs_no_draws(played):
    outcome = replayed(unseen(format_record(played), "012"))
    assert (outcome.game.over, outcome.game.portfolios) == (True, played.portfolios)
    assert replayed(format_record(outcome.game)).game.steps == outcome.game.steps


def test_advice_is_the_same_whatever_the_record_tells_of_other_hands(played):
    text = format_record(played)
    step = next(n for n in range(40, 99) if played.steps[n].seat == 0)
    full, partial = (replayed(each, step).game.view() for each in (text, unseen(text, "12")))
    assert advise(player("search"), full) == advise(player("search"), partial)
    with pytest.raises(InputError, match="of the mover's tiles unknown"):
        replayed(unseen(text, "0"), step).game.view()


def test_a_record_that_is_cut_short_or_misscored_is_caught(played):
    text = format_record(played)
    with pytest.raises(InputError, match="step 51: the record is marked finished"):
        replayed(text[: text.index("# step 50\n")])
    (mismatch,) = replayed(text + "1: score 99 0 0 0").mismatches
    assert mismatch.computed == list(played.position.points[1])


def test_people_may_type_it_their_own_way():
    typed = (
        "# club night\n Tigris-Record  1\nPlayer Åsa B\nplayer Player 2\n\nåsa b : Leader King I6\n"
    )
    game = replayed(typed + "0:\ttile temple h6 # scores\nPlayer 2: swap blue, red\npass").game
    moves = ["leader black i6", "tile red h6", "swap red blue", "pass"]
    assert ([step.move for step in game.steps], game.position.points[0]) == (moves, (1, 0, 0, 0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: a record begins with 'tigris-record 1'"),
        ("tigris-record 3", "only versions 1 and 2"),
        ("tigris-record 1\nplayer Ann\npass", "line 3: .* from 2 to 4, not 1"),
        (HEAD + "player ann", "line 4: a player needs a name of its own"),
        (HEAD + "Cy: pass", "line 4: 'Cy' is not one of the players"),
        (HEAD + "Ann: resign", "line 4: 'resign' does not begin with"),
        (HEAD + "draw red", "line 4: say whose"),
        (HEAD + "Ann: draw pink", "line 4: 'pink' is not a colour"),
        (HEAD + "Ann: draw red\n" * 7, "line 10: .* holds 0 that are not yet known"),
        (HEAD + "Ann: draw red\nAnn: hand" + " blue" * 6, "holds 6 tiles here, among them red"),
        (HEAD + "Ann: hand" + " blue" * 6 + "\ntile red a1", r"step 1 \(line 5\): .* no red tile"),
        (HEAD + "swap" + " ?" * 7, "step 1 .* does not hold"),
        (HEAD + "tile red a1\nBob: pass", "step 2 .* not Bob's move: Ann has yet to take"),
        (HEAD + ("swap" + " green" * 6 + "\n") * 6, "step 6 .* only 30 green"),
        (HEAD + "pass\n" * 5001, "from 0 to 5,000, not 5,001"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        replayed(text)


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "huge").write_text(HEAD + " " * MAX_BYTES, encoding="utf-8")
    with pytest.raises(InputError, match="larger than the limit"):
        read_record(tmp_path / "huge")


WORDS = [
    "Ann:",
    "1:",
    "tile",
    "leader",
    "swap",
    "commit",
    "pass",
    "draw",
    "hand",
    "score",
    "red",
    "black",
    "?",
    "i6",
    "i8",
    "2",
    "-1",
    "²",
    "#",
    ":",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join), max_size=5))
def test_any_lines_give_a_game_or_a_clear_error(lines):
    with contextlib.suppress(InputError):
        now = replayed(HEAD + "\n".join(lines)).game.position
        assert min(*now.face_down, *now.hands[0], *now.hands[1]) >= 0


def test_a_position_prints_and_draws_itself(drawn):
    game = drawn("K0 r* g . x", ["rb", "kk"])
    assert " 4  ~   ~   ~   ~   K0  r*  g   .   x " in str(game)
    assert ("kk" in str(game), "kk" in str(game.view())) == (True, False)
    assert "<svg" in game._repr_svg_()
