"""A tape that runs through a chain of cities, and grows by one city when the head needs it.

City c stands at q = 4c + 1, as close to its neighbours as the rules allow. The hexes on its two
flanks are cells 2c and 2c + 1, so cell i is at q = 2i. Each city has two citizens, and one that is
not on a cell works a spare hex nearby.

When the head is about to leave the chain, the last city grows and trains a Settler, who founds the
next city, which then grows to two citizens.
"""

from collections.abc import Container
from math import ceil

from checkedplay.civ.machine import Configuration
from checkedplay.civ.worlds.clock import Turns
from checkedplay.civ.worlds.orders import (
    Assign,
    Erect,
    Found,
    Ground,
    Grow,
    Order,
    Orders,
    Pave,
    Train,
    Unit,
    Walk,
)
from checkedplay.civ.worlds.world import TAPE_ROW, Hex, IllegalOrderError, World, distance

CITY_SPACING = 4
CELLS_PER_CITY = 2
_MAX_POPULATION = 3


def cells_of(city: Hex) -> tuple[Hex, ...]:
    q, r = city
    return (q - 1, r), (q + 1, r)


def _spares(city: Hex) -> tuple[Hex, ...]:
    q, r = city
    return (q, r - 1), (q + 1, r - 1), (q, r + 1)


class CityChain(World):
    """The cities, their citizens and their Settlers. What marks a cell is left open."""

    pace = CITY_SPACING // CELLS_PER_CITY
    whole_turns = True

    @property
    def stride(self) -> int:
        """The turns to walk from cell to cell, or any shorter way."""
        return ceil(self.pace * self.costs.move)

    @property
    def settler_rise(self) -> int:
        """How much more each Settler costs than the one before."""
        return self.costs.settler_rise

    def extension_orders(self, move: int) -> Orders:
        last, walk = -move, CITY_SPACING * move
        return Grow(last), Train(last), Walk((Unit.SETTLER,), walk), Found(), Grow(last + walk)

    def tape_ends(self, move: int) -> bool:
        q, r = self.units[Unit.WORKER]
        return (q + self.pace * move, r) not in self.owner

    def extension_turns(self, leftmost: int, rightmost: int) -> int:
        west, east = min(self.owner)[0] // CITY_SPACING, max(self.owner)[0] // CITY_SPACING
        cities = max(west - leftmost // CELLS_PER_CITY, 0)
        cities += max(rightmost // CELLS_PER_CITY - east, 0)
        chores = [order for order in self.extension_orders(1) if not isinstance(order, Train)]
        settlers = self._training(self.costs.settler, self.settler_rise, self.settlers, cities)
        return cities * self.duration(*chores) + settlers

    def population(self, city: Hex) -> int:
        """Count the citizens of a city on the tape."""
        return len(self.worked.intersection(cells_of(city) + _spares(city)))

    def _training(self, price: int, rise: int, earlier: int, count: int = 1) -> int:
        """Add up the turns to train some units, each dearer than the last, after earlier ones."""
        # With production p, unit k + p takes exactly `rise` turns longer than unit k.
        period, turns = self.costs.production, 0
        for first in range(min(period, count)):
            alike = -(-(count - first) // period)
            each = -(-(price + rise * (earlier + first)) // period)
            turns += alike * each + rise * alike * (alike - 1) // 2
        return turns

    def _lay_out_chain(self, start: Configuration, worked: Container[int] | None) -> None:
        """Found the cities that the start needs, with citizens on some cells, or None for all."""
        self.settlers = 0
        self.owner: dict[Hex, Hex] = {}
        needed = [cell // CELLS_PER_CITY for cell in (start.head, *start.cells)]
        for number in range(min(needed), max(needed) + 1):
            city = self._settle((CITY_SPACING * number + 1, TAPE_ROW))
            for cell, spare in zip(cells_of(city), _spares(city), strict=False):
                self.worked.add(cell if worked is None or cell[0] // self.pace in worked else spare)

    def _settle(self, city: Hex) -> Hex:
        self.ground[city] = Ground.CITY
        self.owner.update(dict.fromkeys(cells_of(city), city))
        return city

    def _duration(self, order: Order) -> Turns:
        if isinstance(order, Walk):
            return self.stride * ceil(abs(order.east) / self.pace)
        if isinstance(order, Assign):
            return 0
        if isinstance(order, Grow):
            return self.costs.growth
        if isinstance(order, Train):
            return self._training(self.costs.settler, self.settler_rise, self.settlers)
        if isinstance(order, Found):
            return self.costs.found
        return super()._duration(order)

    def _obey(self, order: Order) -> None:
        if isinstance(order, Assign):
            self._assign(order)
        elif isinstance(order, Grow):
            self._grow(order)
        elif isinstance(order, Train):
            self._train(order)
        elif isinstance(order, Found):
            self._found(order)
        else:
            super()._obey(order)

    def _assign(self, order: Assign) -> None:
        cell = self.units[Unit.WORKER]
        if cell not in self.owner:
            raise IllegalOrderError(order, "no city has that hex as a cell")
        if (cell in self.worked) == order.worked:
            raise IllegalOrderError(order, f"it is already {'worked' if order.worked else 'idle'}")
        self.worked ^= {cell, self._spare(order, self.owner[cell], worked=order.worked)}

    def _grow(self, order: Grow) -> None:
        city = self._city(order)
        if self.population(city) >= _MAX_POPULATION:
            raise IllegalOrderError(order, f"growth is capped at {_MAX_POPULATION} citizens")
        self.worked.add(self._spare(order, city, worked=False))

    def _train(self, order: Train) -> None:
        city = self._city(order)
        if self.population(city) == 1:
            raise IllegalOrderError(order, "a Settler takes a citizen, and the city has only one")
        if Unit.SETTLER in self.units:
            raise IllegalOrderError(order, "the last Settler has not settled")
        self._check_stacking(order, Unit.SETTLER, city)
        self.worked.remove(self._spare(order, city, worked=True))
        self.units[Unit.SETTLER] = city
        self.settlers += 1

    def _found(self, order: Found) -> None:
        q, r = site = self._place(order, Unit.SETTLER)
        near = range(1 - CITY_SPACING, CITY_SPACING)
        for other in ((q + dq, r + dr) for dq in near for dr in near):
            if self.ground.get(other) is Ground.CITY and distance(site, other) < CITY_SPACING:
                raise IllegalOrderError(order, f"cities must be {CITY_SPACING} hexes apart")
        del self.units[Unit.SETTLER]
        self.worked.add(_spares(self._settle(site))[0])

    def _city(self, order: Grow | Train | Pave | Erect) -> Hex:
        q, r = self.units[Unit.WORKER]
        if self.ground.get((q + order.east, r)) is not Ground.CITY:
            raise IllegalOrderError(order, "there is no city there")
        return q + order.east, r

    def _spare(self, order: Order, city: Hex, *, worked: bool) -> Hex:
        for spare in _spares(city):
            if (spare in self.worked) == worked:
                return spare
        raise IllegalOrderError(order, f"the city has no spare {'citizen' if worked else 'hex'}")
