"""Civilization VI for two players at war: one pillages Roads, and the other repairs them.

The first player owns the chain of cities and the state strip, and every cell of both has a Road. A
pillaged cell holds 1, and in state n the first n hexes of the strip are pillaged. Each of the two
has a Worker on it, who repairs. (In VI that is a Builder, which spends no charge on a repair.)

The rival has a Warrior just north of each Worker. It would capture a Worker whose hex it entered,
so the Worker steps aside while it comes in to pillage.
"""

from checkedplay.civ.machine import Configuration
from checkedplay.civ.worlds.chain import CITY_SPACING, CityChain, cells_of
from checkedplay.civ.worlds.clock import Turns
from checkedplay.civ.worlds.orders import (
    MILITARY,
    Ground,
    Order,
    Orders,
    Pave,
    Pillage,
    Repair,
    Repeat,
    Sidestep,
    Unit,
    Walk,
)
from checkedplay.civ.worlds.world import STATE_ROW, TAPE_ROW, Hex, IllegalOrderError

_HEAD = Unit.WORKER, Unit.RAIDER
_KEEPERS = Unit.STATE_WORKER, Unit.STATE_RAIDER


def _raid(worker: Unit, raider: Unit) -> Orders:
    return (
        Sidestep(worker, south=True),
        Sidestep(raider, south=True),
        Pillage(raider),
        Sidestep(raider, south=False),
        Sidestep(worker, south=False),
    )


class TwoPlayers(CityChain):
    """Road and pillaged Road are the symbols; the pillaged Roads of the strip are the state."""

    title = "Civilization VI for two players"
    gauge = "Pillage"
    marks = (Ground.ROAD, Ground.PILLAGED)

    def tape_orders(self, old: int, new: int, move: int) -> Orders:
        write = () if old == new else _raid(*_HEAD) if new else (Repair(Unit.WORKER),)
        return (*write, Walk(_HEAD, self.pace * move)) if move else write

    def state_orders(self, old: int, new: int) -> Orders:
        if new > old:
            return (Repeat(new - old, (Walk(_KEEPERS, 1), *_raid(*_KEEPERS))),)
        if new < old:
            return (Repeat(old - new, (Repair(Unit.STATE_WORKER), Walk(_KEEPERS, -1))),)
        return ()

    def extension_orders(self, move: int) -> Orders:
        return *super().extension_orders(move), Pave((CITY_SPACING - 1) * move)

    def _read_gauge(self) -> int:
        return self._count_on_strip(Ground.PILLAGED)

    def _set_up(self, states: int, start: Configuration) -> None:
        self._lay_out_strip(states)
        self._lay_out_chain(start, worked=())
        self.ground.update({(q, STATE_ROW): self.marks[q <= start.state] for q in range(1, states)})
        for q, r in self.owner:
            self.ground[q, r] = self.marks[start.cells.get(q // self.pace, 0)]
        self.units[Unit.RAIDER] = self.pace * start.head, TAPE_ROW - 1
        self.units[Unit.STATE_WORKER] = start.state, STATE_ROW
        self.units[Unit.STATE_RAIDER] = start.state, STATE_ROW - 1

    def _duration(self, order: Order) -> Turns:
        match order:
            case Sidestep():
                return self.stride
            case Pillage():
                return self.costs.pillage
            case Repair():
                return self.costs.forestry
            case Pave():
                return self.costs.paving
        return super()._duration(order)

    def _obey(self, order: Order) -> None:
        match order:
            case Sidestep(unit, south):
                q, r = self._place(order, unit)
                goal = q, r + (1 if south else -1)
                self._check_stacking(order, unit, goal)
                self.units[unit] = goal
            case Pillage(unit):
                if unit not in MILITARY:
                    raise IllegalOrderError(order, "only the rival pillages our Roads")
                self.ground[self._ground_under(order, unit, Ground.ROAD)] = Ground.PILLAGED
            case Repair(unit):
                if unit in MILITARY:
                    raise IllegalOrderError(order, "only we repair our Roads")
                self.ground[self._ground_under(order, unit, Ground.PILLAGED)] = Ground.ROAD
            case Pave():
                cells = cells_of(self._city(order))
                if any(cell in self.ground for cell in cells):
                    raise IllegalOrderError(order, "the city has its Roads")
                self.ground.update(dict.fromkeys(cells, Ground.ROAD))
            case _:
                super()._obey(order)

    def _check_stacking(self, order: Order, unit: Unit, goal: Hex) -> None:
        for other, place in self.units.items():
            if place == goal and (other in MILITARY) != (unit in MILITARY):
                raise IllegalOrderError(order, f"the {other} is there, and the players are at war")
        super()._check_stacking(order, unit, goal)
