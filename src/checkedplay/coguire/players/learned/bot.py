"""The players ``learned`` and ``council``."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from checkedplay.coguire.players.bot import MAX_SETTING, including
from checkedplay.coguire.players.learned.judging import WON, deliberate, new_workspace
from checkedplay.coguire.rules.actions import Action, Buy, decode, encode
from checkedplay.coguire.rules.engine import pay
from checkedplay.coguire.rules.money import net_worth
from checkedplay.coguire.rules.state import Move
from checkedplay.coguire.rules.view import View
from checkedplay.counts import whole_number
from checkedplay.errors import InputError
from checkedplay.experiment.asking import Advice
from checkedplay.experiment.learning.weights import RUNS, Trained
from checkedplay.structs import Records


@dataclass(frozen=True, kw_only=True)
class Learned(Trained):
    """Takes the legal move whose result its network values most, in every kind of decision."""

    GAME = "coguire"
    FOLDER = Path(__file__).parent

    idle_reserve: int = 0
    """Dollars left unspent while no tile in the hand grows a chain."""
    council: bool = False
    """Consult the networks of all the package's runs, and look from a tile to its purchase."""

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(self.idle_reserve, "idle_reserve", 0, MAX_SETTING)
        if self.council and (self.run != 1 or self.weights):
            raise InputError("a council has all the package's runs: give neither run nor weights")

    @cached_property
    def networks(self) -> Records:
        """The networks that it consults."""
        if not self.council:
            return self.network
        return np.concatenate([Learned(run=run + 1).network for run in range(RUNS)])

    def __call__(self, view: View) -> Action:
        """Decide."""
        action: Action = self.advise(view)[0].move
        return action

    def advise(self, view: View, *, also: Action | None = None) -> list[Advice]:
        """Value the moves in dollars of lead over the mean rival.

        It ends the game whenever that wins, and only then. So the list holds just the winning
        ends, valued by their lead over the best rival, or else every move that plays on. ``also``
        is listed whatever it is, behind the first by what it loses of the lead over the mean rival.
        """
        if view.decision is None:
            raise InputError("the game is over: there is nothing to decide")
        values = self._values(view, self.idle_reserve)
        base = WON if max(values.values()) > WON else 0
        ranked = [
            Advice(move, value - base)
            for move, value in values.items()
            if _ends(move) == bool(base)
        ]
        if also is None:
            return ranked
        also, values, best = view.read(also), self._values(view, 0), ranked[0].move
        if also not in values:  # it declares an end that the rules ignore
            values[also] = values[decode(view.table.phase, encode(also)._replace(end=0))]
        first, second = (
            _final_lead(view, m) if _ends(m) and view.may_end else values[m] for m in (best, also)
        )
        return including(ranked, Advice(also, values[best] - base - first + second))

    def _values(self, view: View, idle_reserve: int) -> dict[Action, int]:
        """What it makes of each move, from the best downwards."""
        work, ahead = new_workspace(), new_workspace()
        count = deliberate(view.table, view.tiles, self.networks, idle_reserve, work, ahead)
        order = np.argsort(-work.values[:count], kind="stable")
        values: dict[Action, int] = {}
        for move, value in zip(
            work.moves[order].tolist(), work.values[order].tolist(), strict=True
        ):
            values.setdefault(decode(view.table.phase, Move(*move)), value)
        return values


def _ends(move: Action) -> bool:
    return isinstance(move, Buy) and move.end


def _final_lead(view: View, purchase: Action) -> int:
    """The lead over the mean rival with which a last purchase leaves the buyer."""
    table = np.array([view.table])[0]
    pay(table, encode(purchase).choice)
    worth = [net_worth(table, seat) for seat in range(view.players)]
    return worth.pop(view.seat) - sum(worth) // max(1, len(worth))
