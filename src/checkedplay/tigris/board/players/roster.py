"""The named players.

All but `random` try out some moves and take the one whose result they value most. They
differ in what they value, and `search` in how far it looks.

The numbers of `balanced` were tuned by playing perturbed copies against each other in two-player
games, and those of `search` chosen against `balanced`, on seeds from 1,000 upwards.
"""

from checkedplay.experiment.asking import Player
from checkedplay.experiment.roster import Roster, find
from checkedplay.tigris.board.players.bot import DEFAULT_BUDGET, Bot, Search
from checkedplay.tigris.board.players.learned.bot import Learned, LearnedSearch
from checkedplay.tigris.board.players.tactician.bot import Tactician, TacticianSearch

GREEDY = Bot(first=25, second=25, third=25, fourth=25, leader=8)
"""Most points now, in any colour. Failing that, it puts a leader on the board."""

BALANCED = {
    "first": 38,
    "second": 28,
    "third": 20,
    "fourth": 14,
    "leader": 80,
    "stand_in": 25,
    "support": 120,
    "monument": 260,
    "river": 120,
    "tile": 31,
    "spare_tile": 21,
    "temple": 9,
    "red_tile": 10,
    "treasure": 35,
    "catastrophe": 27,
    "rivalry": 78,
}
"""Plays for leximin, and looks after its leaders, monuments and treasures."""

BY_MIN = BALANCED | {"first": 100, "second": 0, "third": 0, "fourth": 0}
BY_TOTAL = BALANCED | {"first": 25, "second": 25, "third": 25, "fourth": 25}


def roster(budget: int = DEFAULT_BUDGET) -> Roster:
    """Name the players, giving those that search this budget unless their settings change it."""
    return {
        "random": Bot(),
        "greedy": GREEDY,
        "balanced": Bot(**BALANCED),
        "search": Search(**BALANCED, budget=budget),
        # Controls, which differ from those two only in how they read a portfolio.
        "balanced-min": Bot(**BY_MIN),
        "balanced-total": Bot(**BY_TOTAL),
        "search-min": Search(**BY_MIN, budget=budget),
        # Their values come from self-play.
        "learned": Learned(),
        "learned-search": LearnedSearch(),
        "tactician": Tactician(),
        "tactician-search": TacticianSearch(),
    }


STRONGEST = "tactician-search"
"""The player whose advice is given by default."""

PANEL = {
    "search": "search",
    **{f"learned {run}": f"learned:run={run}" for run in (1, 2, 3)},
    "tactician": "tactician",
}
"""The strongest hand-tuned player and each training run, by their labels in the book."""


def player(spec: str | Player) -> Player:
    """Find a player: `balanced`, `balanced:red_tile=0,rivalry=50` or `FILE.py:FUNCTION`."""
    return find(roster(), spec)
