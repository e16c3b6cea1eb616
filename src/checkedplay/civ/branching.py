"""Count the ways to play one turn of Civilization V, under three of its rules.

1. A unit may take up to two steps on open land, each to a neighbouring hex that holds no unit.
2. A city may put its citizens on any of its own hexes, one to a hex.
3. A city may choose what to build.

Two ways count as one if they leave the same position. Units are all alike, and so are citizens.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from checkedplay.civ.worlds.chain import CITY_SPACING
from checkedplay.civ.worlds.world import CITY_REACH, Hex, distance
from checkedplay.errors import InputError

__all__ = ["City", "Empire", "count_by_playing", "lower_bound"]

MOVES = 2
MAX_POSITIONS = 1_000_000


class City(NamedTuple):
    """A city, with the rings of hexes inside its borders and the things that it could build."""

    place: Hex
    rings: int
    citizens: int
    builds: int


def _around(centre: Hex, radius: int) -> list[Hex]:
    (q, r), span = centre, range(-radius, radius + 1)
    return [(q + dq, r + dr) for dq in span for dr in span if abs(dq + dr) <= radius]


def _nearest_to(centre: Hex, radius: int, centres: list[Hex]) -> list[Hex]:
    """List the hexes within a radius that are nearer to this centre than to any other."""
    others = [other for other in centres if other != centre]
    return [
        place
        for place in _around(centre, radius)
        if all(distance(place, centre) < distance(place, other) for other in others)
    ]


@dataclass(frozen=True)
class Empire:
    """One player's cities and units, on open land with nobody else about."""

    cities: tuple[City, ...]
    units: tuple[Hex, ...]

    def __post_init__(self) -> None:
        if len(set(self.units)) < len(self.units):
            raise InputError("two units stand on one hex")
        for first, second in combinations(self.cities, 2):
            if distance(first.place, second.place) < CITY_SPACING:
                raise InputError(f"the cities at {first.place} and {second.place} are too close")
        for city in self.cities:
            if not 1 <= city.rings <= CITY_REACH or city.builds < 1:
                raise InputError(
                    f"the city at {city.place} needs 1 to {CITY_REACH} rings and something to build"
                )
            if not 1 <= city.citizens <= (room := len(self.land(city))):
                raise InputError(f"the city at {city.place} can have 1 to {room} citizens")

    def land(self, city: City) -> list[Hex]:
        """List the hexes that a city can work. One that is as near to another city is left out."""
        own = _nearest_to(city.place, city.rings, [other.place for other in self.cities])
        return [place for place in own if place != city.place]

    def plot(self, unit: Hex) -> list[Hex]:
        """List the hexes that a unit can reach, and that are nearer to it than to any other."""
        return _nearest_to(unit, MOVES, list(self.units))


class Bound(NamedTuple):
    """The ways to move the units, to place the citizens, and to choose what is built."""

    units: int
    citizens: int
    builds: int

    @property
    def total(self) -> int:
        """The ways to do all three."""
        return self.units * self.citizens * self.builds


def lower_bound(empire: Empire) -> Bound:
    """Count the turns in which each unit keeps to its own plot."""
    return Bound(
        units=prod(len(empire.plot(unit)) for unit in empire.units),
        citizens=prod(comb(len(empire.land(city)), city.citizens) for city in empire.cities),
        builds=prod(city.builds for city in empire.cities),
    )


class _Position(NamedTuple):
    """Each unit with the steps that it has left, the worked hexes, and what each city builds."""

    units: frozenset[tuple[Hex, int]]
    worked: frozenset[Hex]
    building: tuple[int, ...]


class _Turn:
    """The rules, as single orders."""

    def __init__(self, empire: Empire) -> None:
        self.cities = [(city, frozenset(empire.land(city))) for city in empire.cities]
        self.start = _Position(
            frozenset((unit, MOVES) for unit in empire.units),
            frozenset(h for city in empire.cities for h in empire.land(city)[: city.citizens]),
            (0,) * len(empire.cities),
        )

    def after_one_order(self, position: _Position) -> Iterator[_Position]:
        units, worked, building = position
        taken = {place for place, _ in units}
        for place, steps in units:
            for goal in _around(place, 1) if steps else ():
                if goal not in taken:
                    yield _Position(units ^ {(place, steps), (goal, steps - 1)}, worked, building)
        for number, (city, land) in enumerate(self.cities):
            for old in land & worked:
                for new in land - worked:
                    yield _Position(units, worked ^ {old, new}, building)
            for build in set(range(city.builds)) - {building[number]}:
                yield _Position(units, worked, (*building[:number], build, *building[number + 1 :]))


def count_by_playing(empire: Empire) -> int:
    """Give single orders in every possible sequence, and count the positions that they leave."""
    too_many = InputError(f"the turn passes through more than {MAX_POSITIONS:,} positions")
    if lower_bound(empire).total > MAX_POSITIONS:
        raise too_many
    turn = _Turn(empire)
    seen, waiting = {turn.start}, [turn.start]
    while waiting:
        fresh = set(turn.after_one_order(waiting.pop())) - seen
        seen |= fresh
        waiting += fresh
        if len(seen) > MAX_POSITIONS:
            raise too_many
    return len({(frozenset(place for place, _ in units), *rest) for units, *rest in seen})
