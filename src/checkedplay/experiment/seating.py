"""Who sits where, in every tournament and study.

A result can depend on a player's seat, and on whom it follows. So k players play a *round* of k
games in one order round the table, and move up a seat after each. A *set* of (k - 1)! rounds takes
each such order once, and so holds every seating once.

The seed shuffles the rounds of each set, and draws the seating with which each round starts. So any
one game is equally likely to have any seating, and a tournament of any length favours nobody.
"""

from itertools import permutations

import numpy as np

from checkedplay.experiment.draws import Draws
from checkedplay.structs import Ints

_ORDERS, _STARTS = 100, 101
"""The purposes of two random streams, clear of those that a game numbers from 0."""


def seatings(players: int, seed: int, games: Ints) -> Ints:
    """For each numbered game, which of the players is in each seat."""
    orders = np.array([(0, *others) for others in permutations(range(1, players))])
    rounds, moved = np.divmod(games, players)
    sets, place = np.divmod(rounds, len(orders))
    distinct, which = np.unique(sets, return_inverse=True)
    order = Draws(seed, distinct, _ORDERS).order(len(orders))[which, place]
    moved += (players * Draws(seed, rounds, _STARTS).random()).astype(np.int64)
    seated: Ints = orders[order[:, None], (np.arange(players) - moved[:, None]) % players]
    return seated
