"""The automata against the library's moves, and a counterexample to a slip in each theorem."""

from functools import partial

import pytest

from checkedplay.errors import InputError
from checkedplay.mutorere import RULESETS, Position, start, theorems
from checkedplay.mutorere.languages import EveryStar, spelling
from checkedplay.mutorere.patterns import has_chase, is_paired
from checkedplay.mutorere.position import all_boards
from checkedplay.mutorere.symmetry import images
from checkedplay.mutorere.theorems import OneStar, counterexample

A, D, E = (RULESETS[name] for name in "ADE")
EVERY = EveryStar()


def is_two_rows(board):
    round_again = board[:-1] + board[:2]
    return board[-1] == "." and max(round_again.count("WWB"), round_again.count("BBW")) <= 1


def members(language, points):
    return {board for board in all_boards(points) if spelling(board) in language}


@pytest.mark.parametrize(
    ("side", "ruleset", "ply"),
    [("B", D, 3), ("W", D, 4), ("W", E, 0), ("B", D._replace(opening_rule="centre"), 3)],
)
def test_the_automata_make_the_legal_moves(side, ruleset, ply):
    def some_boards(star):
        held = star.ring("[WB]_W[WB]*BB", "W") | star.ring("B_[WB]B[WB]*", "B")
        return star.ring("WWW[WB]*") | star.ring("BBB[WB]*") | star.ring("(WB)*") | held

    language = some_boards(EVERY)
    for step in ("before", "after"):
        found = getattr(EVERY, step)(side, language, ruleset, ply)
        for points in (4, 8):
            one = OneStar(points)
            assert members(found, points) == getattr(one, step)(
                side, some_boards(one), ruleset, ply
            )


@pytest.mark.parametrize(
    ("pattern", "shows"),
    [
        (lambda star: [theorems.two_rows(star)], is_two_rows),
        (theorems.paired, is_paired),
        (lambda star: [theorems.starts(star)], lambda b: b in images(start(len(b) - 1).board)),
        (lambda star: [theorems.chase(star, A)], lambda b: has_chase(Position(b), A)),
        (lambda star: [theorems.chase(star, E)], lambda b: has_chase(Position(b), E)),
    ],
)
def test_the_languages_are_the_librarys_patterns(pattern, shows):
    languages = pattern(EVERY)
    for points in (4, 10):
        found = set().union(*(members(language, points) for language in languages))
        assert found == set(filter(shows, all_boards(points)))


@pytest.mark.parametrize(
    "statement", [theorems.chase_goes_on, theorems.paired_is_safe, theorems.unpaired_has_chase]
)
def test_true_statements_hold_on_every_star(statement):
    assert counterexample(statement, EVERY, A) is None


def chase_of_three(star):
    return theorems.white_holds(star, E, [theorems.cornered(star)], [theorems.chase(star, A)])


def paired_stays_paired(star):
    return theorems.white_holds(star, A, theorems.paired(star), [])


def two_rows_needs_no_turns(star):
    return theorems.white_holds(star, E, [theorems.two_rows(star)], [])


@pytest.mark.parametrize(
    "wrong",
    [
        chase_of_three,
        paired_stays_paired,
        two_rows_needs_no_turns,
        partial(theorems.unpaired_has_chase, ruleset=E),
        partial(theorems.start_is_safe, ruleset=A),
        partial(theorems.white_wins_in, ruleset=D, plies=9, pieces=4),
        partial(theorems.white_wins_in, ruleset=A, plies=3, pieces=5),
    ],
)
@pytest.mark.slow
def test_a_wrong_variant_gets_a_counterexample_that_the_library_confirms(wrong):
    board = counterexample(wrong, EVERY)
    assert any(board in boards for boards in wrong(OneStar(len(board) - 1)))


def test_only_boards_with_equal_sides_count_however_large():
    assert EVERY.example(EVERY.ring("W+(WB)*")) is None
    assert len(EVERY.example(EVERY.ring("W{20}B+"))) == 41


def test_what_the_automata_cannot_say_is_refused():
    with pytest.raises(InputError, match="but not C"):
        counterexample(theorems.paired_is_safe, EVERY, RULESETS["C"])
    with pytest.raises(InputError, match="odd number of plies"):
        counterexample(theorems.white_wins_in, EVERY, D, 4, 5)
