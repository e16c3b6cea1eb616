import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from checkedplay.errors import InputError
from checkedplay.mutorere import RULESETS, start
from checkedplay.mutorere.playouts import capped_odds, greedy_moves, uncapped_odds


def test_fifty_plies_under_d_match_the_reference():
    odds = capped_odds(RULESETS["D"], 50)[50]
    assert [f"{float(share):.4%}" for share in odds] == ["54.4285%", "37.8708%", "7.7006%"]


@pytest.mark.parametrize(
    ("rules", "odds"),
    [
        ("A", (1, 0, 0)),
        ("B", (0, 1, 0)),
        ("C", (0, 0, 1)),
        ("D", (Fraction(781, 1338), Fraction(557, 1338), 0)),
    ],
)
def test_odds_with_no_cap(rules, odds):
    assert uncapped_odds(RULESETS[rules]) == odds


def test_the_limit_lies_within_what_a_long_cap_leaves_open():
    capped, limit = capped_odds(RULESETS["E"], 200)[-1], uncapped_odds(RULESETS["E"])
    assert capped.white < limit.white < capped.white + capped.unfinished < capped.white + 0.001


def test_games_on_real_boards_agree_with_the_chain_of_shapes():
    rng, moves = random.Random(1), cache(greedy_moves)

    def loser():
        position = start()
        for ply in range(21):
            if not (choices := moves(position, RULESETS["E"], ply)):
                return position.side
            position = rng.choice(choices).after
        return None

    losers = Counter(loser() for _ in range(4000))
    exact = [float(share) for share in capped_odds(RULESETS["E"], 20)[20]]
    assert [losers[side] / 4000 for side in ("B", "W", None)] == pytest.approx(exact, abs=0.025)


def test_a_negative_cap_is_refused():
    with pytest.raises(InputError, match="cannot be negative"):
        capped_odds(RULESETS["D"], -1)
