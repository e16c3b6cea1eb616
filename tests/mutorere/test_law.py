"""The proof of the law of the opening, step by step, in the order and the words of the chapter.

No step uses a table: each plays its turns with the library's moves, against every reply. White is
the chapter's first player. A turn is played under E, since only its entry is ever restricted.
"""

import re
from functools import partial
from itertools import combinations_with_replacement
from typing import NamedTuple

import pytest

from checkedplay.errors import InputError
from checkedplay.mutorere import RULESETS, Position, law, start
from checkedplay.mutorere.bans import Bans
from checkedplay.mutorere.patterns import has_chase, is_paired
from checkedplay.mutorere.position import all_rings, swap_colours
from checkedplay.mutorere.rules import legal_moves
from checkedplay.mutorere.symmetry import images, shape

E = RULESETS["E"]
EVERY_RING = range(8, 17, 2)
PIECES = range(4, 15)


def forces(side, position, goal, plies=0):
    """Whether `side` can make this turn end in its own win, or in a (position, plies) it wants."""
    answers = (
        goal(after, plies + 1) if after.board[-1] == "." else forces(side, after, goal, plies + 1)
        for *_, after in legal_moves(position, E, 0)
    )
    return any(answers) if position.side == side else all(answers)


def plays(position, target, swaps):
    """Whether the side to move can win this turn, or reach `target` in so many swaps."""
    return forces(position.side, position, lambda *end: end == (target, 2 * swaps + 1))


def same(position, other):
    """Whether two positions look alike to the side to move."""
    return shape(position.board) == shape(
        other.board if position.side == other.side else swap_colours(other.board)
    )


def has_four(position):
    return re.search("WWWW|BBBB", position.board[:-1] * 2) is not None


def parries(position):
    """For each threat to the side to move: where its parry leads, if it has one, and the swaps."""
    colours = str if position.side == "B" else swap_colours
    for image in images(colours(position.board)):
        if threat := re.fullmatch(r"(WWW(?:BW)+W*)((?:WB)+)(B.*)", image):
            before, pairs, rest = threat.groups()
            after = Position(colours(before + swap_colours(pairs) + rest), colours("W"))
            yield after, len(pairs) // 2
        elif re.match("WWW(BW)+W+(BW)+W", image):
            yield None, None


def must_parry(position, target, swaps):
    """Whether the second fact applies here, and names this parry."""
    return not has_chase(position, E) and any(
        after and shape(after.board) == shape(target.board) and count == swaps
        for after, count in parries(position)
    )


def short_of_time(position, clock):
    """Whether the first fact applies here."""
    return 1 <= clock <= 3 and has_four(position) and not has_chase(position, E)


class Rows(NamedTuple):
    """Two rows of this length, the width of the stretch in hand, and that of the other."""

    length: int
    width: int
    other: int

    def at(self, side, first=1, last=0):
        """The position with the swaps from `first` to `last` made, counting from White's row."""
        rest = self.length - 1
        board = "W" * rest + "WB" * self.width + "B" * rest + "WB" * (self.other - 1) + "."
        return self.swap(Position(board, swap_colours(side)), first, last)

    def swap(self, position, first, last):
        """The position after a turn that makes, or undoes, these swaps."""
        board, i, j = position.board, self.length + 2 * first - 3, self.length + 2 * last - 1
        return Position(
            board[:i] + swap_colours(board[i:j]) + board[j:], swap_colours(position.side)
        )

    @property
    def turned(self):
        return Rows(self.length, self.other, self.width)

    @property
    def crossed(self):
        return Rows(self.length - 1, self.width + 1, self.other)

    @property
    def time(self):
        """The chapter's T."""
        return 1 + (self.length - 3) * (2 * max(self.width, self.other) + self.length - 2)

    def runs(self):
        return combinations_with_replacement(range(1, self.width + 1), 2)


def all_rows(pieces, shortest):
    for length in range(shortest, pieces + 1):
        for width in range(1, pieces - length + 2):
            yield Rows(length, width, pieces - length + 2 - width)


@pytest.mark.parametrize("points", EVERY_RING)
def test_with_a_row_of_four_and_no_chase_a_turn_neither_wins_nor_pairs_the_ring(points):
    positions = [p for ring in all_rings(points) if short_of_time(p := Position(ring + "."), 1)]
    assert positions
    for position in positions:
        assert forces("B", position, lambda p, plies: plies >= 3 and not is_paired(p.board))


@pytest.mark.parametrize("points", EVERY_RING[1:])
def test_a_threat_has_one_parry_at_most(points):
    def only_defence(parry):
        return lambda p, _: has_chase(p, E) or (parry and same(p, parry))

    positions = [Position(ring + ".", "B") for ring in all_rings(points)]
    threats = [(p, parry) for p in positions if not has_chase(p, E) for parry, _ in parries(p)]
    assert threats
    for position, parry in threats:
        assert forces("W", position, only_defence(parry))


@pytest.mark.parametrize("pieces", PIECES)
def test_a_turn_from_two_rows_swaps_a_run_of_pairs_in_one_stretch(pieces):
    for rows in all_rows(pieces, 3):
        ends = {
            (shape(either.at("B", first, last).board), 2 * (last - first + 1) + 1)
            for either in (rows, rows.turned)
            for first, last in either.runs()
        }
        assert same(rows.at("W"), rows.turned.at("W"))
        assert forces("B", rows.at("W"), lambda p, n, ends=ends: (shape(p.board), n) in ends)
        assert plays(rows.at("W"), rows.at("B", 1, rows.width), rows.width)
        assert same(rows.at("B", 1, rows.width), rows.crossed.at("W"))


@pytest.mark.parametrize("pieces", PIECES)
def test_with_time_enough_nobody_loses(pieces):
    for rows in all_rows(pieces, 3):
        length, width, _ = rows
        spare = rows.time - (2 * width + 2)
        assert is_paired(rows.crossed.at("W").board) if length == 3 else spare >= rows.crossed.time
        for first, last in rows.runs():
            reached = rows.at("B", first, last)
            if last == width:
                assert first == 1 or has_chase(reached, E)
            elif first == 1:
                assert plays(reached, rows.at("W", 1, width), width - last)
            elif length == 3:
                assert forces("B", reached, lambda p, _: is_paired(p.board))
            else:
                threat = rows.at("W", first, width)
                assert plays(reached, threat, width - last)
                assert must_parry(threat, rows.at("B", 1, width), first - 1)


@pytest.mark.parametrize("pieces", PIECES[1:])
def test_a_feint_keeps_the_move_or_a_crossing_leaves_no_time(pieces):
    for rows in all_rows(pieces, 4):
        if rows.width >= max(2, rows.other):
            assert plays(rows.at("W"), rows.at("B", 1, 1), 1)
            assert must_parry(rows.at("B", 1, 1), rows.at("W", 1, rows.width), rows.width - 1)
            assert not is_paired(rows.crossed.at("W").board)
            assert rows.time - (2 * rows.width + 2) == rows.crossed.time
            for left in range(1, min(3, rows.crossed.time)):
                assert short_of_time(rows.at("B", 1, rows.width), left + 1)


def answers_the_reply(rows, position, spent):
    """Whether White wins as the chapter says, once Black has replied to the lone piece."""
    pair, clock = rows.width - 1, 2 * rows.width + 2 - spent
    if has_chase(position, E):
        return True
    at_blacks_end = position.board[rows.length - 1 :].startswith("WB" * (pair - 1))
    if at_blacks_end or position == rows.at("W", 2, pair):
        first, last = (1, pair - 1) if at_blacks_end else (pair - 1, pair)
        after, swaps = rows.swap(position, first, last), last - first + 1
        return plays(position, after, swaps) and short_of_time(after, clock - (2 * swaps + 1))
    after = rows.swap(position, 1, 1)
    uncovers = any(parry and has_chase(parry, E) for parry, _ in parries(after))
    return plays(position, after, 1) and clock > 3 and uncovers and not has_chase(after, E)


@pytest.mark.parametrize("pieces", PIECES[3:])
def test_when_a_feint_would_leave_three_plies_a_lone_piece_wins(pieces):
    for length in range(5, pieces - 1):
        rows = Rows(length, pieces - length + 1, 1)
        trap = rows.at("B", rows.width - 1, rows.width - 1)
        assert plays(rows.at("W"), trap, 1)
        assert forces("W", trap, partial(answers_the_reply, rows))


@pytest.mark.parametrize("pieces", PIECES[2:])
def test_with_nine_plies_left_after_the_first_turn_the_mover_loses(pieces):
    rows = Rows(pieces - 1, 2, 1)
    assert has_chase(rows.at("B", 2, 2), E)
    assert plays(rows.at("B", 1, 1), rows.at("W", 1, 2), 1)
    assert short_of_time(rows.at("W", 1, 2), 9 - 6)
    for crossing in (rows, rows.turned):
        clock, after = 9 - (2 * crossing.width + 1), crossing.crossed
        assert after.length >= 4
        assert 4 <= clock <= 2 * after.width + 2


@pytest.mark.parametrize("pieces", PIECES)
def test_the_first_turn_is_forced_and_the_time_adds_up(pieces):
    rows, first = Rows(pieces - 1, 2, 1), start(2 * pieces)
    assert short_of_time(first, 1)
    assert forces("B", first, lambda p, plies: plies == 3 and same(p, rows.at("W")))
    assert short_of_time(rows.at("W"), 1) == (pieces > 4)
    assert 3 + rows.time == law.drawing_opening(2 * pieces)


@pytest.mark.parametrize("points", range(8, 21, 2))
@pytest.mark.slow
def test_the_solver_obeys_the_law(solved, points):
    openings = Bans(solved("A", points).with_opening(0, "centre"))
    assert openings.first_draw == openings.drawn_from == law.drawing_opening(points)
    for plies in range(openings.drawn_from + 2):
        assert openings.start(plies).value == law.result(points, plies)


def test_the_law_is_refused_where_it_is_false(solved):
    assert solved("A", 6).start.value == "win"
    with pytest.raises(InputError, match="8 points or more"):
        law.result(6, 0)
