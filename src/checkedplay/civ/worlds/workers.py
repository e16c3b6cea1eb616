"""Civilization V and Beyond Earth, where Workers build and remove routes without limit.

One Worker is the head and improves the hexes of the tape. In state n, the first n hexes of the
state strip are improved and a second Worker stands on the last of them.
"""

from typing import ClassVar

from checkedplay.civ.machine import Configuration
from checkedplay.civ.worlds.clock import Turns
from checkedplay.civ.worlds.economy import Economy, Treasury
from checkedplay.civ.worlds.orders import (
    Build,
    Ground,
    Order,
    Orders,
    Overbuild,
    Pillage,
    Remove,
    Repair,
    Repeat,
    Unit,
    Walk,
)
from checkedplay.civ.worlds.world import STATE_ROW, TAPE_ROW, Hex, IllegalOrderError, World

_BUILD_ROAD = Build(Unit.WORKER, Ground.ROAD)
_REMOVE_ROAD = Remove(Unit.WORKER, Ground.ROAD)
_ROUTES = {Ground.ROAD, Ground.RAILROAD, Ground.PILLAGED}
"""What can be removed (CvPlot.cpp:2185). Beyond Earth adds no such order (.sql:3680-3711)."""


class WorkerWorld(World):
    """What the two games have in common."""

    marks: ClassVar[tuple[Ground, ...]]
    head: ClassVar[tuple[Unit, ...]]
    """The units that walk the tape."""
    counter: ClassVar[Ground]
    """The improvement that counts the state."""
    uncount: ClassVar[Order]
    """The order that gets rid of one."""
    builds_on: ClassVar[dict[Ground, tuple[Ground, ...]]]
    """Each improvement, and what it may be built over."""
    writes: ClassVar[dict[tuple[int, int], Orders]]

    def open_treasury(self, economy: Economy) -> Treasury:
        bill = sum(
            economy.upkeep(ground, at_home=self._owns(place))
            for place, ground in self.ground.items()
        )
        upkeep = bill - self._earnings(economy)
        self.treasury = Treasury(economy, self.turn, upkeep, units=len(self.head) + 1)
        return self.treasury

    def tape_orders(self, old: int, new: int, move: int) -> Orders:
        write = () if old == new else self.writes[old, new]
        return (*write, Walk(self.head, self.pace * move)) if move else write

    def state_orders(self, old: int, new: int) -> Orders:
        worker = Unit.STATE_WORKER
        if new > old:
            return (Repeat(new - old, (Walk((worker,), 1), Build(worker, self.counter))),)
        if new < old:
            return (Repeat(old - new, (self.uncount, Walk((worker,), -1))),)
        return ()

    def _owns(self, place: Hex) -> bool:
        return place in self.territory

    def _earnings(self, economy: Economy) -> int:
        """Say what the construction itself earns each turn, in hundredths."""
        return 0

    def _set_up(self, states: int, start: Configuration) -> None:
        self._lay_out_strip(states)
        self.ground.update({(q, STATE_ROW): self.counter for q in range(1, start.state + 1)})
        for cell, symbol in start.cells.items():
            self.ground[self.pace * cell, TAPE_ROW] = self.marks[symbol]
        self.units.update(dict.fromkeys(self.head, self.units[Unit.WORKER]))
        self.units[Unit.STATE_WORKER] = (start.state, STATE_ROW)

    def _duration(self, order: Order) -> Turns:
        if isinstance(order, Build) and order.improvement in self.builds_on:
            turns: Turns = getattr(self.costs, order.improvement.lower())
            return turns
        if isinstance(order, Remove):
            return self.costs.remove
        return super()._duration(order)

    def _obey(self, order: Order) -> None:
        if isinstance(order, Build):
            place = self._site(order, *self.builds_on[order.improvement])
            if order.improvement is Ground.TERRASCAPE and place not in self.territory:
                raise IllegalOrderError(order, "the hex is outside our borders")
            self._change(place, order.improvement)
        elif isinstance(order, Remove):
            if order.improvement not in _ROUTES:
                raise IllegalOrderError(order, "the game's order removes only a route")
            self._change(self._site(order, order.improvement), Ground.BARE)
        else:
            super()._obey(order)

    def _change(self, place: Hex, new: Ground) -> None:
        old = self.ground.get(place, Ground.BARE)
        if new is Ground.BARE:
            del self.ground[place]
        else:
            self.ground[place] = new
        if self.treasury:
            upkeep, at_home = self.treasury.economy.upkeep, self._owns(place)
            self.treasury.add(upkeep(new, at_home=at_home) - upkeep(old, at_home=at_home))

    def _site(self, order: Build | Remove | Overbuild | Pillage | Repair, *allowed: Ground) -> Hex:
        """Find the hex that an order is for, and check the unit and what stands there."""
        self._place(order, order.unit)
        if (order.unit is Unit.ROVER) != isinstance(order, Pillage):
            raise IllegalOrderError(order, "only a military unit pillages, and it does no building")
        return self._ground_under(order, order.unit, *allowed)


class CivilizationV(WorkerWorld):
    """Bare hex, Road and Railroad are the symbols; the Railroads in our borders are the state."""

    title = "Civilization V"
    gauge = "Railroads"
    marks = (Ground.BARE, Ground.ROAD, Ground.RAILROAD)
    head = (Unit.WORKER,)
    counter, uncount = Ground.RAILROAD, Remove(Unit.STATE_WORKER, Ground.RAILROAD)
    builds_on: ClassVar = {Ground.ROAD: (Ground.BARE,), Ground.RAILROAD: (Ground.BARE, Ground.ROAD)}
    writes: ClassVar = {
        (0, 1): (_BUILD_ROAD,),
        (0, 2): (Build(Unit.WORKER, Ground.RAILROAD),),
        (1, 0): (_REMOVE_ROAD,),
        (1, 2): (Build(Unit.WORKER, Ground.RAILROAD),),
        (2, 0): (Remove(Unit.WORKER, Ground.RAILROAD),),
        (2, 1): (Remove(Unit.WORKER, Ground.RAILROAD), _BUILD_ROAD),
    }

    def _read_gauge(self) -> int:
        return self._count_on_strip(Ground.RAILROAD)

    def _set_up(self, states: int, start: Configuration) -> None:
        super()._set_up(states, start)
        self.routes = {Ground.ROAD: self.costs.road_move, Ground.RAILROAD: self.costs.rail_move}


class BeyondEarth(WorkerWorld):
    """Bare hex, Road and pillaged Road are the symbols; Culture from Terrascapes is the state."""

    title = "Beyond Earth"
    gauge = "Culture"
    marks = (Ground.BARE, Ground.ROAD, Ground.PILLAGED)
    head = (Unit.WORKER, Unit.ROVER)
    counter, base, each = Ground.TERRASCAPE, 1, 3
    uncount = Overbuild(Unit.STATE_WORKER)
    builds_on: ClassVar = {Ground.ROAD: (Ground.BARE,), Ground.TERRASCAPE: (Ground.BARE,)}
    writes: ClassVar = {
        (0, 1): (_BUILD_ROAD,),
        (0, 2): (_BUILD_ROAD, Pillage(Unit.ROVER)),
        (1, 0): (_REMOVE_ROAD,),
        (1, 2): (Pillage(Unit.ROVER),),
        (2, 0): (Remove(Unit.WORKER, Ground.PILLAGED),),
        (2, 1): (Repair(Unit.WORKER),),
    }

    def _read_gauge(self) -> int:
        """A Terrascape yields Culture only while a citizen works it."""
        worked = list(map(self.ground.get, self.territory & self.worked))
        return self.base + self.each * worked.count(Ground.TERRASCAPE)

    def _set_up(self, states: int, start: Configuration) -> None:
        super()._set_up(states, start)
        self.worked.update(self.territory)
        self.routes = {Ground.ROAD: self.costs.be_road_move}

    def _duration(self, order: Order) -> Turns:
        if isinstance(order, Overbuild):
            return self.costs.overbuild
        if isinstance(order, Pillage):
            return self.costs.pillage
        if isinstance(order, Repair):
            return self.costs.repair
        return super()._duration(order)

    def _obey(self, order: Order) -> None:
        if isinstance(order, Pillage):
            if self._owns(place := self._site(order, Ground.ROAD)):  # CvUnit.cpp:6290
                raise IllegalOrderError(order, "nobody can pillage inside their own borders")
            self._change(place, Ground.PILLAGED)
        elif isinstance(order, Overbuild):
            self._change(self._site(order, Ground.TERRASCAPE), Ground.BARE)
        elif isinstance(order, Repair):
            self._change(self._site(order, Ground.PILLAGED), Ground.ROAD)
        else:
            super()._obey(order)
