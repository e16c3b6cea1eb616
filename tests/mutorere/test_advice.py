import pytest

from checkedplay.mutorere import start
from checkedplay.mutorere.advice import AdviceChecker

ADVICE = ("Leave the ring paired", "Leave as few doubles of your own as you can")


@pytest.mark.parametrize("rules", "DE")
def test_two_maxims_suffice_and_one_does_not(solved, rules):
    checker = AdviceChecker(solved(rules, 8))
    assert not checker.is_safe(())
    assert not checker.safe_advice(1)
    assert ADVICE in checker.safe_advice(2)


def test_no_advice_saves_a_lost_game(solved):
    assert not AdviceChecker(solved("B", 8)).is_safe(ADVICE)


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
