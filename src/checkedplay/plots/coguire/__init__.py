"""Drawings for the Coguire chapters."""

from checkedplay.coguire.rules.drawing import position
from checkedplay.plots.coguire.estimates import curves, wrong_winners
from checkedplay.plots.coguire.money import bonus_steps, price_steps, trade_outcomes
from checkedplay.plots.intervals import forest

__all__ = [
    "bonus_steps",
    "curves",
    "forest",
    "position",
    "price_steps",
    "trade_outcomes",
    "wrong_winners",
]
