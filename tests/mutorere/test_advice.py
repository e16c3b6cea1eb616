import pytest

from checkedplay.mutorere import start
from checkedplay.mutorere.advice import few_doubles, is_safe, paired_ring

HABITS = (paired_ring, few_doubles)


@pytest.mark.parametrize("rules", "DE")
def test_two_habits_suffice_and_one_does_not(solved, rules):
    tried = [(), HABITS[:1], HABITS[1:], HABITS]
    assert [is_safe(solved(rules, 8), habits) for habits in tried] == [False, False, False, True]


def test_no_advice_saves_a_lost_game(solved):
    assert not is_safe(solved("B", 8), HABITS)


@pytest.mark.parametrize("side", "WB")
@pytest.mark.parametrize("rules", "DE")
def test_a_player_who_takes_the_advice_is_never_blocked(solved, rules, side):
    """The advice as a reader would apply it, on real boards and with no values looked up."""

    def merit(move):
        ring = move.after.board[:-1]
        filled = ring.replace(".", move.after.board[-1])
        pairs = [filled[i - 1] != filled[i] for i in range(8)]
        doubles = sum(ring[i - 1] == ring[i] == side for i in range(8))
        return all(pairs[::2]) or all(pairs[1::2]), -doubles

    seen, pending = set(), [(start(), 0)]
    while pending:
        position, ply = stage = pending.pop()
        if stage in seen:
            continue
        seen.add(stage)
        moves = [option.move for option in solved(rules, 8).options(position, ply)]
        if position.side == side:
            assert moves
            moves = [move for move in moves if merit(move) == max(map(merit, moves))]
        pending += [(move.after, min(ply + 1, 4)) for move in moves]
    assert len(seen) > 100
