"""Civilization V with a tape that pays for itself, at the easiest level.

The symbols and the state are those of the post. But the tape runs through a chain of cities, and
each cell has a Trading Post beneath its Road, with a citizen to work it. Each city has a Colosseum,
without which the empire would soon be too unhappy to grow. The head does not enter a cell to write
on it until all that is so. Settlers do not get dearer.
"""

from checkedplay.civ.machine import Configuration
from checkedplay.civ.worlds.chain import CELLS_PER_CITY, CITY_SPACING, CityChain
from checkedplay.civ.worlds.clock import Turns
from checkedplay.civ.worlds.economy import EASIEST, Economy
from checkedplay.civ.worlds.orders import (
    Assign,
    Build,
    Erect,
    Found,
    Ground,
    Order,
    Orders,
    Train,
    Unit,
    Walk,
)
from checkedplay.civ.worlds.workers import CivilizationV
from checkedplay.civ.worlds.world import Hex, IllegalOrderError

_PER_CITY, _PER_CITIZEN = 180, 100
"""Hundredths of unhappiness on a Huge map (GlobalDefines.xml:155, 161; CIV5Worlds.xml:190)."""
_VERY_UNHAPPY = -10
"""At this Happiness no Settler is trained or settles (CvPlayer.cpp:6542, 6809, 10235)."""

_POST = Build(Unit.WORKER, Ground.TRADING_POST)


class TooUnhappyError(IllegalOrderError):
    """The empire cannot add a city."""


class PayingV(CityChain, CivilizationV):
    """``posts`` holds the cells with a Trading Post, and ``colosseums`` the cities with one."""

    title = "Civilization V with Trading Posts"

    @property
    def settler_rise(self) -> int:
        return 0

    @property
    def happiness(self) -> int:
        """What is left of the player's Happiness after the tape's cities."""
        economy = self.treasury.economy if self.treasury else EASIEST
        sizes = {city: self.population(city) for city in set(self.owner.values())}
        unhappy = economy.strain * (_PER_CITY * len(sizes) + _PER_CITIZEN * sum(sizes.values()))
        # A city's buildings please no more than its citizens (CvCity.cpp:8660).
        pleased = sum(min(economy.cheer, sizes[city]) for city in self.colosseums)
        return economy.happiness + pleased - unhappy // 100**2

    def extension_orders(self, move: int) -> Orders:
        onwards = Walk(self.head, self.pace * move)
        improve = onwards, _POST, Assign(worked=True)
        back = Walk(self.head, -CELLS_PER_CITY * onwards.east)
        colosseum = Erect((CITY_SPACING - 1) * move)
        return *super().extension_orders(move), colosseum, *improve * CELLS_PER_CITY, back

    def _owns(self, place: Hex) -> bool:
        return place in self.owner or super()._owns(place)

    def _earnings(self, economy: Economy) -> int:
        posts, colosseums = len(self.posts & self.worked), len(self.colosseums)
        return 100 * economy.post * posts - economy.buildings * economy.colosseum * colosseums

    def _set_up(self, states: int, start: Configuration) -> None:
        super()._set_up(states, start)
        self._lay_out_chain(start, worked=None)
        self.posts, self.colosseums = set(self.owner), set(self.owner.values())

    def _duration(self, order: Order) -> Turns:
        if isinstance(order, Erect):
            return self._training(self.costs.colosseum, 0, 0)
        return self.costs.post if order == _POST else super()._duration(order)

    def _obey(self, order: Order) -> None:
        if isinstance(order, Train | Found) and self.happiness <= _VERY_UNHAPPY:
            raise TooUnhappyError(order, f"Happiness is down to {self.happiness}")
        if self.treasury and (order == _POST or isinstance(order, Erect | Assign)):
            before = self._earnings(self.treasury.economy)
            self._improve(order)
            self.treasury.add(before - self._earnings(self.treasury.economy))
        else:
            self._improve(order)

    def _improve(self, order: Order) -> None:
        if order == _POST:
            place = self._site(_POST, *self.marks)
            if place not in self.owner or place in self.posts:
                raise IllegalOrderError(order, "it needs a cell of ours that does not have one")
            self.posts.add(place)
        elif isinstance(order, Erect):
            if self._city(order) in self.colosseums:
                raise IllegalOrderError(order, "the city has one")
            self.colosseums.add(self._city(order))
        else:
            super()._obey(order)
