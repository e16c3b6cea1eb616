"""Who takes each kind of decision, where tuned, learned and coached players share a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeGuard

import numpy as np

from checkedplay.coguire.players.bot import Bot, Investor
from checkedplay.coguire.players.learned.bot import Learned
from checkedplay.coguire.players.weights import WEIGHTS
from checkedplay.coguire.rules.actions import Action
from checkedplay.coguire.rules.state import DECISIONS
from checkedplay.coguire.rules.view import View
from checkedplay.errors import InputError
from checkedplay.experiment.learning.network import NETWORK
from checkedplay.structs import Ints, Records


@dataclass(frozen=True)
class Coached:
    """A player who leaves some kinds of decision to another."""

    pupil: "Bulk"
    coach: "Bulk"
    decisions: tuple[str, ...]

    def __post_init__(self) -> None:
        if unknown := set(self.decisions) - set(DECISIONS):
            raise InputError(f"no decision {min(unknown)!r}; choose from {', '.join(DECISIONS)}")

    def __call__(self, view: View) -> Action:
        """Decide."""
        return self.decider(view.decision)(view)

    def decider(self, decision: str | None) -> Bot | Learned:
        """Who takes a kind of decision."""
        decider = self.coach if decision in self.decisions else self.pupil
        return decider.decider(decision) if isinstance(decider, Coached) else decider


Bulk: TypeAlias = Bot | Learned | Coached


def in_bulk(player: object) -> TypeGuard[Bulk]:
    """Whether compiled code can take all of a player's decisions. A subclass may have its own."""
    if type(player) is Coached:
        return in_bulk(player.pupil) and in_bulk(player.coach)
    return type(player) in (Bot, Investor, Learned)


class Lineup(NamedTuple):
    """Some players as compiled code takes them: a row for each, and a column for each decision."""

    weights: Records
    first: Ints
    last: Ints
    """``networks[first:last]`` decide, or the weights if there are none."""
    networks: Records


def line_up(players: Sequence[Bulk]) -> Lineup:
    """Look up who takes each decision for each player."""
    deciders = [
        each.decider(decision) if isinstance(each, Coached) else each
        for each in players
        for decision in DECISIONS
    ]
    distinct = {id(each): each for each in deciders}
    numbers = {key: number for number, key in enumerate(distinct)}
    weights, first, last = np.zeros(len(distinct), WEIGHTS), *np.zeros((2, len(distinct)), np.int64)
    networks: list[Records] = []
    for number, each in enumerate(distinct.values()):
        if isinstance(each, Learned):
            weights["idle_reserve"][number], first[number] = each.idle_reserve, len(networks)
            networks.extend(each.networks)
            last[number] = len(networks)
        else:
            weights[number] = each.weights()[0]
    rows = np.reshape([numbers[id(each)] for each in deciders], (len(players), -1))
    return Lineup(weights.take(rows), first[rows], last[rows], np.array(networks, NETWORK))
