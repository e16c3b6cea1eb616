"""How the weights of ``investor`` were found: an evolution strategy against three ``marginal``.

Each deal is played twice, with the weights nudged at random in opposite directions. The weights
then move towards the nudges that ended with the better lead. The published weights took 40
steps of 2,500 deals from a first guess, with a spread of 30 and a rate of 12 and then 6. Three
terms whose weights stayed near zero were then dropped.
"""

from dataclasses import replace

import numpy as np
from scipy.special import ndtri

from checkedplay.coguire.players.batch import Games, bags, lead, lucks
from checkedplay.coguire.players.bot import Bot, Investor
from checkedplay.coguire.players.weights import SETTINGS
from checkedplay.experiment.draws import Draws
from checkedplay.experiment.seating import seatings

FIXED = (
    *("random", "favourite", "reserve", "idle_reserve", "founder", "outlook"),
    *("relief", "relief_ours", "relief_theirs", "relief_blind", "merging", "keep_until"),
)
TUNED = tuple(name for name in SETTINGS if name not in FIXED)
LEAD_CAP = 8000
"""Winning or losing by more than this counts for no more."""


def improve(investor: Investor, *, seed: int, deals: int, spread: float, rate: float) -> Investor:
    """One step: try nudges of standard deviation ``spread``, and move ``rate`` up the slope."""
    nudges = (spread * ndtri(Draws(seed).random(deals, len(TUNED)))).round()
    numbers = np.arange(deals)
    seats, leads = seatings(4, seed, numbers).argmin(axis=1), []
    seated = np.zeros((deals, 4), np.int64)
    seated[numbers, seats] = 1 + numbers
    for sign in (1, -1):
        games = Games.dealt(
            [Bot(), *[investor] * deals], seated, bags(seed, numbers), lucks(seed, numbers)
        )
        for name, nudge in zip(TUNED, nudges.T, strict=True):
            games.lineup.weights[name][1:] += sign * nudge.astype(int)[:, None]
        worth = games.finish()
        leads.append(np.clip(lead(worth, seats) / LEAD_CAP, -1, 1))
    moves = rate * (leads[0] - leads[1]) @ nudges / (2 * deals)
    changes = {
        name: getattr(investor, name) + round(move) for name, move in zip(TUNED, moves, strict=True)
    }
    return replace(investor, **changes)
