import pytest

from checkedplay.errors import InputError
from checkedplay.mutorere import RULESETS, Position, start
from checkedplay.mutorere.census import game_graph
from checkedplay.mutorere.position import all_positions
from checkedplay.mutorere.rules import get_ruleset, legal_moves


def sources_by_the_book(position, name):
    """The rules as a rule book words them, cell by cell and with no bit masks."""
    board, side = position
    centre, hole = position.points, board.index(".")

    def on_ring(cell):
        return [(cell - 1) % centre, (cell + 1) % centre]

    def joined(cell):
        return range(centre) if cell == centre else [*on_ring(cell), centre]

    def enemy_among(cells):
        return any(board[cell] not in (side, ".") for cell in cells)

    return [
        cell
        for cell in sorted(joined(hole))
        if board[cell] == side
        and (name != "C" or enemy_among(joined(cell)))
        and (name != "E" or hole != centre or enemy_among(on_ring(cell)))
    ]


@pytest.mark.parametrize("points", [4, 6, 8])
@pytest.mark.parametrize("name", "ACE")
def test_bit_masks_agree_with_the_rules_in_words(name, points):
    for position in all_positions(points):
        moves = legal_moves(position, RULESETS[name], 0)
        assert [move.source for move in moves] == sources_by_the_book(position, name)


def test_a_move_slides_one_piece_and_passes_the_turn():
    assert legal_moves(start(), RULESETS["E"], 0) == [
        (0, 8, Position(".WWWBBBBW", "B")),
        (3, 8, Position("WWW.BBBBW", "B")),
    ]


@pytest.mark.parametrize(("name", "plies"), [("B", 1), ("D", 4)])
def test_winning_is_forbidden_for_exactly_the_opening(name, plies):
    assert len(legal_moves(start(), RULESETS[name], plies - 1)) == 2
    assert len(legal_moves(start(), RULESETS[name], plies)) == 4


@pytest.mark.parametrize(("name", "meanwhile"), ["AE", "CC", "EE"])
def test_the_centre_rule_is_e_for_exactly_the_opening(name, meanwhile):
    ruleset = RULESETS[name]._replace(opening=3, opening_rule="centre")
    for position in all_positions(8):
        for ply, rules in ((2, meanwhile), (3, name)):
            sources = [move.source for move in legal_moves(position, ruleset, ply)]
            assert sources == sources_by_the_book(position, rules)


@pytest.mark.parametrize("points", [4, 6, 8, 10])
def test_the_opening_of_d_allows_the_same_moves_as_e(points):
    opening = [stage for stage in game_graph(RULESETS["D"], points) if stage[1] < 4]
    assert len(opening) >= 7
    for position, ply in opening:
        assert legal_moves(position, RULESETS["D"], ply) == legal_moves(position, RULESETS["E"], 0)


def test_rulesets_are_found_in_either_case_and_unknown_ones_are_refused():
    assert get_ruleset(" e ") is RULESETS["E"]
    with pytest.raises(InputError, match="unknown ruleset 'F': choose one of A, B, C, D, E"):
        get_ruleset("F")
