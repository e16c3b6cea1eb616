"""Civilization VI, where the tape is a chain of cities and the symbols are their citizens.

A cell holds 1 if a citizen works it. The Worker only marks the head's place. Each Settler that
lengthens the chain costs more than the one before.

On the state strip, Monasteries alternate with Farms, since two Monasteries may not touch. Each pair
has one citizen, and in state n the first n are in their Monasteries, earning Faith.
"""

from checkedplay.civ.machine import Configuration
from checkedplay.civ.worlds.chain import CityChain
from checkedplay.civ.worlds.clock import Turns
from checkedplay.civ.worlds.orders import Assign, Ground, Order, Orders, Reassign, Unit, Walk
from checkedplay.civ.worlds.world import (
    STATE_ROW,
    TAPE_ROW,
    Hex,
    IllegalOrderError,
    Sight,
    state_city,
)

MONASTERY_FAITH = 2


def _farm(monastery: Hex) -> Hex:
    return monastery[0] + 1, monastery[1]


class CitizenTape(CityChain):
    """A chain of cities whose cells are worked or idle. What keeps the state is left open."""

    marks = ("idle hex", "worked hex")

    def look(self) -> Sight:
        return Sight(self._read_gauge(), self.marks[self.units[Unit.WORKER] in self.worked])

    def tape_orders(self, old: int, new: int, move: int) -> Orders:
        write = () if old == new else (Assign(worked=bool(new)),)
        return (*write, Walk((Unit.WORKER,), self.pace * move)) if move else write

    def _read_tape(self) -> dict[int, int]:
        return {q // self.pace: 1 for q, r in self.worked if r == TAPE_ROW}


class CivilizationVI(CitizenTape):
    """A hex is worked or not; the Faith from worked Monasteries is the state."""

    title = "Civilization VI"
    gauge = "Faith"
    each = MONASTERY_FAITH

    def state_orders(self, old: int, new: int) -> Orders:
        return () if old == new else (Reassign(new - old),)

    def _read_gauge(self) -> int:
        return MONASTERY_FAITH * len(self.worked.intersection(self.monasteries))

    def _set_up(self, states: int, start: Configuration) -> None:
        self.monasteries = [(2 * n + 1, STATE_ROW) for n in range(states - 1)]
        for n, monastery in enumerate(self.monasteries):
            self.ground[monastery] = Ground.MONASTERY
            self.ground[_farm(monastery)] = Ground.FARM
            self.ground[state_city(monastery[0])] = Ground.CITY
            self.worked.add(monastery if n < start.state else _farm(monastery))
        self._lay_out_chain(start, worked=start.cells)

    def _duration(self, order: Order) -> Turns:
        return 0 if isinstance(order, Reassign) else super()._duration(order)

    def _obey(self, order: Order) -> None:
        if isinstance(order, Reassign):
            self._reassign(order)
        else:
            super()._obey(order)

    def _reassign(self, order: Reassign) -> None:
        now = self._read_gauge() // MONASTERY_FAITH
        if not 0 <= now + order.citizens <= len(self.monasteries):
            raise IllegalOrderError(order, f"{now} of {len(self.monasteries)} are in Monasteries")
        first, last = sorted((now, now + order.citizens))
        self.worked.symmetric_difference_update(map(_farm, self.monasteries[first:last]))
        self.worked.symmetric_difference_update(self.monasteries[first:last])
