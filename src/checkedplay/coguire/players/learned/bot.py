"""The player ``learned``."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from checkedplay.coguire.players.bot import MAX_SETTING
from checkedplay.coguire.players.learned.judging import WON, new_workspace, weigh
from checkedplay.coguire.rules.actions import Action, decode
from checkedplay.coguire.rules.state import Move
from checkedplay.coguire.rules.view import View
from checkedplay.counts import whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.asking import Advice
from checkedplay.experiment.learning.weights import Trained


@dataclass(frozen=True, kw_only=True)
class Learned(Trained):
    """Takes the legal move whose result its network values most, in every kind of decision."""

    GAME = "coguire"
    FOLDER = Path(__file__).parent

    idle_reserve: int = 0
    """Dollars left unspent while no tile in the hand grows a chain."""

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(self.idle_reserve, "idle_reserve", 0, MAX_SETTING)

    def __call__(self, view: View) -> Action:
        """Decide."""
        action: Action = self.advise(view)[0].move
        return action

    def advise(self, view: View) -> list[Advice]:
        """Value the moves in dollars of lead over the mean rival.

        It ends the game whenever that wins, and only then. So the list holds just the winning
        ends, valued by their lead over the best rival, or else every move that plays on.
        """
        if view.decision is None:
            raise InputError("the game is over: there is nothing to decide")
        work = new_workspace()
        count = weigh(view.table, view.tiles, self.network[0], self.idle_reserve, work)
        values = work.values[:count]
        order, base = np.argsort(-values, kind="stable"), WON if values.max() > WON else 0
        ranked: dict[Action, int] = {}
        for parts, value in zip(work.moves[order].tolist(), values[order].tolist(), strict=True):
            if (move := Move(*parts)).end == bool(base):
                ranked.setdefault(decode(view.table.phase, move), value - base)
        return list(map(Advice, ranked, ranked.values()))
