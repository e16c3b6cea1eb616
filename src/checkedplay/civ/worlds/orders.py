"""The orders that a player can give. Places are relative to a unit, so an order suits any hex."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum


class Unit(StrEnum):
    """A unit on the map."""

    WORKER = "Worker"
    STATE_WORKER = "state Worker"
    ROVER = "Rover"
    SETTLER = "Settler"
    BUILDER = "Builder"
    RAIDER = "rival's Warrior"
    STATE_RAIDER = "rival's state Warrior"


MILITARY = frozenset({Unit.ROVER, Unit.RAIDER, Unit.STATE_RAIDER})


class Ground(StrEnum):
    """What stands on a hex."""

    BARE = "bare hex"
    ROAD = "Road"
    RAILROAD = "Railroad"
    PILLAGED = "pillaged Road"
    TERRASCAPE = "Terrascape"
    MONASTERY = "Monastery"
    FARM = "Farm"
    CITY = "city"
    WOODS = "wooded hex"
    TRADING_POST = "Trading Post"


def _way(east: int) -> str:
    return f"{abs(east)} {'east' if east > 0 else 'west'}"


@dataclass(frozen=True, slots=True)
class Walk:
    """Units walk together, so many hexes east, or west if the number is negative."""

    units: tuple[Unit, ...]
    east: int

    def __str__(self) -> str:
        verb = "walks" if len(self.units) == 1 else "walk"
        return f"{' and '.join(self.units)} {verb} {_way(self.east)}"


@dataclass(frozen=True, slots=True)
class Sidestep:
    """A unit steps into the next row, to the south or the north."""

    unit: Unit
    south: bool

    def __str__(self) -> str:
        return f"{self.unit} steps {'south' if self.south else 'north'}"


@dataclass(frozen=True, slots=True)
class Build:
    """A unit builds on its hex."""

    unit: Unit
    improvement: Ground

    def __str__(self) -> str:
        return f"{self.unit} builds a {self.improvement}"


@dataclass(frozen=True, slots=True)
class Remove:
    """A unit clears a Road or a Railroad from its hex."""

    unit: Unit
    improvement: Ground

    def __str__(self) -> str:
        return f"{self.unit} removes the {self.improvement}"


@dataclass(frozen=True, slots=True)
class Overbuild:
    """A unit starts a Farm, which destroys the Terrascape on its hex, and builds no further."""

    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} starts a Farm over the Terrascape"


@dataclass(frozen=True, slots=True)
class Pillage:
    """A unit pillages the Road on its hex."""

    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} pillages the Road"


@dataclass(frozen=True, slots=True)
class Repair:
    """A unit repairs the Road on its hex."""

    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit} repairs the Road"


@dataclass(frozen=True, slots=True)
class Assign:
    """A citizen starts or stops working the hex where the Worker stands."""

    worked: bool

    def __str__(self) -> str:
        return f"{'put a citizen on' if self.worked else 'take the citizen off'} the Worker's hex"


@dataclass(frozen=True, slots=True)
class Reassign:
    """Citizens go from Farms to Monasteries, or back if the number is negative."""

    citizens: int

    def __str__(self) -> str:
        way = "Farm to Monastery" if self.citizens > 0 else "Monastery to Farm"
        count = abs(self.citizens)
        return f"move {count} {'citizens' if count > 1 else 'citizen'} from {way}"


@dataclass(frozen=True, slots=True)
class Grow:
    """The city so many hexes east of the Worker grows by one citizen."""

    east: int

    def __str__(self) -> str:
        return f"the city {_way(self.east)} of the Worker grows"


@dataclass(frozen=True, slots=True)
class Train:
    """The city so many hexes east of the Worker trains a Settler."""

    east: int

    def __str__(self) -> str:
        return f"the city {_way(self.east)} of the Worker trains a Settler"


@dataclass(frozen=True, slots=True)
class Found:
    """The Settler founds a city where it stands."""

    def __str__(self) -> str:
        return "Settler founds a city"


@dataclass(frozen=True, slots=True)
class Pave:
    """The city so many hexes east of the Worker has a Road laid on each of its cells."""

    east: int

    def __str__(self) -> str:
        return f"the city {_way(self.east)} of the Worker has an Engineer lay its two Roads"


@dataclass(frozen=True, slots=True)
class Erect:
    """The city so many hexes east of the Worker builds a Colosseum."""

    east: int

    def __str__(self) -> str:
        return f"the city {_way(self.east)} of the Worker builds a Colosseum"


@dataclass(frozen=True, slots=True)
class Plant:
    """The Builder spends a charge to plant Woods on its hex."""

    def __str__(self) -> str:
        return "Builder plants Woods"


@dataclass(frozen=True, slots=True)
class Chop:
    """The Builder spends a charge to clear the Woods from its hex."""

    def __str__(self) -> str:
        return "Builder chops the Woods"


@dataclass(frozen=True, slots=True)
class Replace:
    """If the Builder has no charge left, a new one is trained and walks to its hex."""

    def __str__(self) -> str:
        return "replace the Builder if it is spent"


@dataclass(frozen=True, slots=True)
class Repeat:
    """Some orders, given several times over."""

    times: int
    orders: Orders

    def __str__(self) -> str:
        orders = in_words(self.orders)
        return orders if self.times == 1 else f"{self.times} times: {orders}"


_UnitOrder = Walk | Sidestep | Build | Remove | Overbuild | Pillage | Repair | Plant | Chop | Found
_CityOrder = Assign | Reassign | Grow | Train | Pave | Erect | Replace
Order = _UnitOrder | _CityOrder | Repeat
Orders = tuple[Order, ...]


def unrolled(orders: Orders) -> Iterator[Order]:
    """Give the orders one by one, with each repeat written out."""
    for order in orders:
        if isinstance(order, Repeat):
            yield from unrolled(order.orders * order.times)
        else:
            yield order


def in_words(orders: Orders) -> str:
    """Say a series of orders as one would to a player."""
    return ", then ".join(map(str, orders))
