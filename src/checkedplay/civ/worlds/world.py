"""What the worlds share: an endless map of hexes, units on it, and a clock.

A hex is a pair (q, r) in axial coordinates: q grows eastwards along a row, and row r + 1 lies to
the south, shifted half a hex east. The tape runs along row 0. The state is kept on a strip in row
``STATE_ROW``, whose hexes 1, 2, ... belong to cities in the row below it.

A world holds no machine. It knows what stands on each hex and which orders are legal, and how its
construction spells a symbol and a state in those things.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import pairwise
from math import ceil
from typing import ClassVar, NamedTuple

from checkedplay.civ.machine import Configuration
from checkedplay.civ.worlds.clock import Turns, after, together, turns_begun
from checkedplay.civ.worlds.costs import Costs
from checkedplay.civ.worlds.economy import Economy, Treasury
from checkedplay.civ.worlds.orders import MILITARY, Ground, Order, Orders, Unit, Walk, unrolled
from checkedplay.errors import InputError

Hex = tuple[int, int]

TAPE_ROW, STATE_ROW = 0, 3
CITY_REACH = 3
"""A city's citizens can work hexes this far from its centre."""


class IllegalOrderError(InputError):
    """The rules of the game forbid an order."""

    def __init__(self, order: Order, reason: str) -> None:
        super().__init__(f"illegal order ({order}): {reason}")


class Sight(NamedTuple):
    """All that the player looks at: a number on the screen, and the hex under the Worker."""

    gauge: int
    mark: str


class Scene(NamedTuple):
    """The map at one moment. A hex that is not in ``ground`` is bare."""

    turn: int
    sight: Sight
    ground: dict[Hex, Ground]
    worked: frozenset[Hex]
    units: dict[Unit, Hex]


def distance(a: Hex, b: Hex) -> int:
    """Count the steps between two hexes."""
    dq, dr = a[0] - b[0], a[1] - b[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def state_city(place: int) -> Hex:
    """Find the city that owns a hex of the state strip. Each can reach six of them."""
    return (place - 1) // (2 * CITY_REACH) * 2 * CITY_REACH + CITY_REACH, STATE_ROW + 1


class World(ABC):
    """A game in progress, set up for a machine with so many states in a given configuration."""

    title: ClassVar[str]
    gauge: ClassVar[str]
    """The name of the number that shows the state."""
    base: ClassVar[int] = 0
    each: ClassVar[int] = 1
    """In state n the gauge shows ``base + each * n``."""
    marks: ClassVar[tuple[str, ...]]
    """How the Worker's hex looks for each symbol."""
    pace: ClassVar[int] = 1
    """The distance between cells."""
    whole_turns: ClassVar[bool] = False
    """Whether the player ends the turn after each order, and a unit's spare moves go to waste."""

    def __init__(self, states: int, start: Configuration, costs: Costs | None = None) -> None:
        self.costs = costs or Costs()
        self.turn = 0
        self.clocks: tuple[int, ...] = (0, 0)
        self.routes: dict[str, Turns] = {}
        self.treasury: Treasury | None = None
        self.ground: dict[Hex, Ground] = {}
        self.worked: set[Hex] = set()
        self.units: dict[Unit, Hex] = {Unit.WORKER: (self.pace * start.head, TAPE_ROW)}
        self._set_up(states, start)

    def play(self, tape: Orders, state: Orders = ()) -> int:
        """Carry out the orders of the two crews, side by side; return the new turns begun."""
        ends = self._work(tape, self.clocks[0]), self._work(state, self.clocks[1])
        self.clocks = (max(ends),) * 2 if self.whole_turns else together(ends)
        start, self.turn = self.turn, turns_begun(max(ends))
        if self.treasury:
            self.treasury.settle(self.turn)
        return self.turn - start

    def open_treasury(self, economy: Economy) -> Treasury:
        """Pay upkeep from now on."""
        raise InputError(f"{self.title} has no upkeep in our model; choose V or Beyond Earth")

    def duration(self, *orders: Order) -> int:
        """Return the most turns that some orders, one after another, could take if given now."""
        return turns_begun(self.finish(orders, 0))

    def finish(self, orders: Orders, clock: int) -> int:
        """Return the tick at which orders given at ``clock`` would end, with no Roads to help."""
        for order in unrolled(orders):
            clock = self._spend(order, clock, {})
        return clock

    def step(self, behind: str, ahead: str) -> Turns:
        """Price a step: a route helps only if both hexes have one (CvUnitMovement.cpp:74-89)."""
        move = self.costs.move
        if behind in self.routes and ahead in self.routes:
            return min(move, max(self.routes[behind], self.routes[ahead]))
        return move

    def scene(self) -> Scene:
        """Take a picture of the map."""
        return Scene(
            self.turn, self.look(), dict(self.ground), frozenset(self.worked), dict(self.units)
        )

    def look(self) -> Sight:
        """Read the gauge and the Worker's hex off the map."""
        return Sight(self._read_gauge(), self.ground.get(self.units[Unit.WORKER], Ground.BARE))

    def decode(self) -> Configuration:
        """Read the state, the head and the whole tape off the map."""
        state = (self._read_gauge() - self.base) // self.each
        return Configuration(state, self.units[Unit.WORKER][0] // self.pace, self._read_tape())

    def sight(self, state: int, symbol: int) -> Sight:
        """Say what the player would see in a state, on a symbol."""
        return Sight(self.base + self.each * state, self.marks[symbol])

    @abstractmethod
    def tape_orders(self, old: int, new: int, move: int) -> Orders:
        """Give the orders that turn one symbol into another and move the head."""

    @abstractmethod
    def state_orders(self, old: int, new: int) -> Orders:
        """Give the orders that turn one state into another."""

    def extension_orders(self, move: int) -> Orders:
        """Give the orders that lengthen the tape, from its last cell. Open country needs none."""
        return ()

    def tape_ends(self, move: int) -> bool:
        """Look whether the tape must be lengthened before the head can make a move."""
        return False

    def extension_turns(self, leftmost: int, rightmost: int) -> int:
        """Return the turns that it would take to lengthen the tape to reach two cells."""
        return 0

    def replacement_turns(self, jobs: Iterable[tuple[Orders, int]]) -> int:
        """Return the turns spent replacing the units that orders, given so often, wear out."""
        return 0

    @abstractmethod
    def _read_gauge(self) -> int: ...

    def _read_tape(self) -> dict[int, int]:
        symbols = {mark: symbol for symbol, mark in enumerate(self.marks) if symbol}
        return {
            q // self.pace: symbols[ground]
            for (q, r), ground in self.ground.items()
            if r == TAPE_ROW and ground in symbols
        }

    @abstractmethod
    def _set_up(self, states: int, start: Configuration) -> None:
        """Lay out the map, which takes no turns."""

    def _work(self, orders: Orders, clock: int) -> int:
        """Carry out one crew's orders, from a tick; return the tick at which they end."""
        for order in unrolled(orders):
            clock = self._spend(order, clock, self.ground)
            self._obey(order)
            if self.treasury:
                self.treasury.date(turns_begun(clock))
        return clock

    def _spend(self, order: Order, clock: int, ground: dict[Hex, Ground]) -> int:
        if self.whole_turns:
            return after(clock, ceil(self._duration(order)))
        if not isinstance(order, Walk):
            return after(clock, self._duration(order))
        (q, r), way = self._place(order, order.units[0]), 1 if order.east > 0 else -1
        path = [ground.get((q + n, r), Ground.BARE) for n in range(0, order.east + way, way)]
        for behind, ahead in pairwise(path):
            clock = after(clock, self.step(behind, ahead))
        return clock

    def _duration(self, order: Order) -> Turns:
        raise IllegalOrderError(order, f"{self.title} has no such order")

    def _obey(self, order: Order) -> None:
        """Change the map, or refuse and leave it as it was."""
        if not isinstance(order, Walk):
            raise IllegalOrderError(order, f"{self.title} has no such order")
        goals = {}
        for unit in order.units:
            q, r = self._place(order, unit)
            goal = goals[unit] = (q + order.east, r)
            if goal in self.units.values():
                self._check_stacking(order, unit, goal)
        self.units.update(goals)

    def _check_stacking(self, order: Order, unit: Unit, goal: Hex) -> None:
        for other, place in self.units.items():
            if place == goal and other is not unit and MILITARY.isdisjoint((unit, other)):
                raise IllegalOrderError(order, f"the {other} is there, and civilians do not stack")

    def _lay_out_strip(self, states: int) -> None:
        """Claim a hex of the state strip for each state but the first."""
        self.territory: set[Hex] = {(place, STATE_ROW) for place in range(1, states)}
        self.ground.update({state_city(q): Ground.CITY for q, _ in sorted(self.territory)})

    def _count_on_strip(self, ground: Ground) -> int:
        return list(map(self.ground.get, self.territory)).count(ground)

    def _ground_under(self, order: Order, unit: Unit, *allowed: Ground) -> Hex:
        """Find a unit's hex, and check what stands there."""
        place = self._place(order, unit)
        if (ground := self.ground.get(place, Ground.BARE)) not in allowed:
            raise IllegalOrderError(order, f"the unit is on a {ground}")
        return place

    def _place(self, order: Order, unit: Unit) -> Hex:
        if unit not in self.units:
            raise IllegalOrderError(order, f"there is no {unit}")
        return self.units[unit]
