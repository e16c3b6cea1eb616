"""The built-in players.

``overbuyer``, ``marginal``, ``credited``, ``reserve`` and ``founder`` are reconstructions from the
post's description. The others are ours.
"""

from checkedplay.coguire.players.bot import INVESTOR, MARGINAL, Bot
from checkedplay.coguire.players.learned.bot import Learned
from checkedplay.coguire.players.search import Search
from checkedplay.experiment.asking import Player
from checkedplay.experiment.roster import Roster, find

PLAYERS: Roster = {
    "random": Bot(random=True),
    "overbuyer": Bot(favourite=True),
    "marginal": MARGINAL,
    "credited": Bot(cost=0),
    "reserve": Bot(reserve=400),
    "founder": Bot(reserve=400, founder=True),
    "liquid": Bot(relief=400),
    "investor": INVESTOR,
    "search": Search(),
    "learned": Learned(),
    "council": Learned(council=True),
}
STRONGEST = "council"


def player(spec: str | Player) -> Player:
    """Find a player: ``marginal``, ``marginal:growth=0,reserve=400`` or ``FILE.py:FUNCTION``."""
    return find(PLAYERS, spec)
