"""The buy decision, itemised: what a player's scorer sees in every mix of shares."""

from typing import NamedTuple, Protocol

import numpy as np

from checkedplay.coguire.players.policy import WORST, mix_scores
from checkedplay.coguire.players.weights import PostWeights
from checkedplay.coguire.rules.actions import mix_letters
from checkedplay.coguire.rules.view import View
from checkedplay.errors import InputError
from checkedplay.structs import Ints, Records

# A score is linear in the weights, so a term is the score with only its own weights left.
_TERMS = {
    "bonus": ("bonus", "cushion", "fortress", "chase", "exposed", "doomed", "small", "frozen"),
    "growth": ("growth", "hope", "stock"),
    "cost": ("cost", "early", "short"),
    "rival": ("rival",),
}
_POST = PostWeights()


class Line(NamedTuple):
    """One mix of shares, in dollars as the player weighs them."""

    shares: str
    """A chain's initial for each share; empty for buying nothing."""
    bonus: int
    """The change in the buyer's bonuses; for ``investor``, allowing for replies and timing."""
    growth: int
    """The rise that the buyer's tiles can cause in these shares; for ``investor``, hope too."""
    cost: int
    """The price; for ``investor``, with a premium on early or scarce cash."""
    rival: int
    """The change in the richest rival's bonuses."""
    value: int
    """bonus + growth - cost - rival."""


class Weighted(Protocol):
    """A hand-tuned player."""

    def weights(self) -> Records: ...


def ledger(view: View, bot: Weighted = _POST) -> list[Line]:
    """A line for every mix that a bot can afford, from the highest value to the lowest."""
    if view.decision != "buy":
        raise InputError(f"a ledger is drawn up for a purchase, not for {view.decision!r}")
    if not callable(getattr(bot, "weights", None)):
        raise InputError("only a hand-tuned player has a ledger, such as player('investor')")
    scores = mix_scores(view.table, view.tiles, bot.weights()[0], True)
    mixes = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > WORST)]
    # Rounding the running total, and not each term, keeps the sum exact.
    totals = np.cumsum([_term(view, bot, term)[mixes] for term in _TERMS], axis=0) // 100
    terms = np.diff(totals, axis=0, prepend=0).T.tolist()
    return [
        Line(mix_letters(mix), bonus, growth, -cost, -rival, int(scores[mix]) // 100)
        for mix, (bonus, growth, cost, rival) in zip(mixes, terms, strict=True)
    ]


def _term(view: View, bot: Weighted, term: str) -> Ints:
    weights = bot.weights()
    for other in _TERMS.keys() - {term}:
        weights[list(_TERMS[other])] = 0
    return mix_scores(view.table, view.tiles, weights[0], True)
