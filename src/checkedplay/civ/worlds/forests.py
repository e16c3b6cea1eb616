"""Civilization VI with the state kept in Woods, which a Builder plants and chops.

The tape is the usual chain of cities. In state n the first n hexes of the state strip are wooded,
and the Builder stands on the last of them. Each planting or chopping spends one of its charges. A
spent Builder stays on our map only to mark the hex that its successor walks to, from a city that
may be three hexes away. Each new Builder costs more than the one before.
"""

from collections.abc import Iterable

from checkedplay.civ.machine import Configuration
from checkedplay.civ.worlds.clock import Turns
from checkedplay.civ.worlds.orders import (
    Chop,
    Ground,
    Order,
    Orders,
    Plant,
    Repeat,
    Replace,
    Unit,
    Walk,
    unrolled,
)
from checkedplay.civ.worlds.six import CitizenTape
from checkedplay.civ.worlds.world import CITY_REACH, STATE_ROW, IllegalOrderError

CHARGES = 3


def _charges(orders: Orders) -> int:
    return sum(isinstance(order, Plant | Chop) for order in unrolled(orders))


class Forests(CitizenTape):
    """A hex is worked or not; the number of Woods is the state."""

    title = "Civilization VI with forests"
    gauge = "Woods"

    def state_orders(self, old: int, new: int) -> Orders:
        if new > old:
            return (Repeat(new - old, (Walk((Unit.BUILDER,), 1), Plant(), Replace())),)
        if new < old:
            return (Repeat(old - new, (Chop(), Replace(), Walk((Unit.BUILDER,), -1))),)
        return ()

    def replacement_turns(self, jobs: Iterable[tuple[Orders, int]]) -> int:
        # These turns add to the line's: a Builder at work never finishes before the Worker's move.
        spent = CHARGES - self.charges + sum(_charges(orders) * count for orders, count in jobs)
        return self._hiring(spent // CHARGES)

    def _hiring(self, builders: int) -> int:
        costs = self.costs
        training = self._training(costs.builder, costs.builder_rise, self.builders, builders)
        return training + builders * CITY_REACH * self.stride

    def _read_gauge(self) -> int:
        return self._count_on_strip(Ground.WOODS)

    def _set_up(self, states: int, start: Configuration) -> None:
        self._lay_out_strip(states)
        self.ground.update({(q, STATE_ROW): Ground.WOODS for q in range(1, start.state + 1)})
        self.units[Unit.BUILDER] = start.state, STATE_ROW
        self.charges, self.builders = CHARGES, 0
        self._lay_out_chain(start, worked=start.cells)

    def _duration(self, order: Order) -> Turns:
        if isinstance(order, Plant | Chop):
            return self.costs.forestry
        if isinstance(order, Replace):
            return 0 if self.charges else self._hiring(1)
        return super()._duration(order)

    def _obey(self, order: Order) -> None:
        if isinstance(order, Plant | Chop):
            self._spend_charge(order)
        elif not isinstance(order, Replace):
            super()._obey(order)
        elif not self.charges:
            self.charges, self.builders = CHARGES, self.builders + 1

    def _spend_charge(self, order: Plant | Chop) -> None:
        planting = isinstance(order, Plant)
        place = self._ground_under(order, Unit.BUILDER, Ground.BARE if planting else Ground.WOODS)
        if place not in self.territory:
            raise IllegalOrderError(order, "the hex is outside our borders")
        if not self.charges:
            raise IllegalOrderError(order, "the Builder has no charge left")
        self.charges -= 1
        if planting:
            self.ground[place] = Ground.WOODS
        else:
            del self.ground[place]
