"""How many turns each order takes, and where each figure comes from.

A basis names a file and a line in one of these public copies:

- the rules of V (``.cpp``): Gedemon/Civ5-DLL at aa29e80, in ``CvGameCoreDLL_Expansion2``;
- the data of V (``CIV5*.xml``, ``GlobalDefines.xml``): Keith7287/Bob-s-Mod at 0b4f885, which is
  before the mod changed them, in ``Assets/DLC/Expansion2`` (the routes in ``Assets/Gameplay``);
- the data of Beyond Earth (``.sql``): ``CivBECoreDatabase.sql`` of matthewmorrone/civbe at 8613825;
- the data of VI (``Units.xml``): mrobaczyk/civ6 at 310319f, in ``Base/Assets/Gameplay/Data``.

A job takes its ``Time`` / 100 - 1 turns, since its first turn's work is counted twice
(CvUnit.cpp:8527, 8531). Beyond Earth is built on V's engine, and we assume that it keeps V's rules.
"""

# ruff: noqa: RUF009  (the calls declare fields)
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, NamedTuple, Self

from checkedplay.civ.worlds.clock import TURN, Turns
from checkedplay.errors import InputError

MAX_COST = 100_000
ASSUMED = "assumed"


def figure(default: int, meaning: str, basis: str, *, least: int = 0, variant: bool = False) -> int:
    """Declare a whole number in a table. ``variant`` marks one that only a variant uses."""
    metadata = {"meaning": meaning, "basis": basis, "least": least, "variant": variant, "parts": 1}
    return field(default=default, metadata=metadata)


def _turns(default: Turns, job: str, basis: str, *, variant: bool = False) -> Any:
    metadata = {"meaning": f"turns to {job}", "basis": basis, "least": 0, "variant": variant}
    return field(default=default, metadata=metadata | {"parts": TURN})


class Figure(NamedTuple):
    """One cost, with what it measures, and the file and line that it is from or ``ASSUMED``."""

    name: str
    value: Turns
    meaning: str
    basis: str


@dataclass(frozen=True, kw_only=True)
class Figures:
    """A table of numbers. Turns are counted in sixtieths, and all else is whole."""

    def __post_init__(self) -> None:
        for f in fields(self):
            value, least, parts = getattr(self, f.name), f.metadata["least"], f.metadata["parts"]
            fits = type(value) in (int, float, Fraction) and least <= value <= MAX_COST
            if not fits or (exact := Fraction(str(value))) * parts % 1:
                kind = "a whole number" if parts == 1 else "a number of turns, in whole sixtieths,"
                raise InputError(
                    f"the cost {f.name!r} must be {kind} from {least} to {MAX_COST:,}, not {value}"
                )
            object.__setattr__(self, f.name, exact if exact % 1 else int(exact))

    @classmethod
    def changed(cls, changes: Mapping[str, Any]) -> Self:
        """Return the default costs with some changed by name."""
        names = [f.name for f in fields(cls)]
        for name in changes:
            if name not in names:
                raise InputError(f"there is no cost {name!r}; choose from {', '.join(names)}")
        return cls(**changes)

    def figures(self, *, variants: bool = False) -> list[Figure]:
        """List the costs with their provenance: the main ones, or those of the variants."""
        return [
            Figure(f.name, getattr(self, f.name), f.metadata["meaning"], f.metadata["basis"])
            for f in fields(self)
            if f.metadata["variant"] == variants
        ]


@dataclass(frozen=True, kw_only=True)
class Costs(Figures):
    """The parameters of the worlds. None of them changes what a machine computes."""

    road: Turns = _turns(3, "build a Road", "CIV5Builds.xml:64, .sql:3680")
    railroad: Turns = _turns(3, "build a Railroad", "CIV5Builds.xml:79")
    remove: Turns = _turns(1, "remove either", "CIV5Builds.xml:311, .sql:3691")
    terrascape: Turns = _turns(25, "build a Terrascape", ".sql:3708")
    overbuild: Turns = _turns(1, "clear one, by starting a Farm", "CvUnit.cpp:8520")
    pillage: Turns = _turns(Fraction(1, 3), "pillage", "CvUnit.cpp:6406, .sql:17087")
    repair: Turns = _turns(2, "repair", ".sql:3688")
    move: Turns = _turns(
        Fraction(1, 2), "step on open land", "CIV5Units.xml:226, .sql:17083, Units.xml:752"
    )
    road_move: Turns = _turns(Fraction(1, 6), "step along a Road in V", "CIV5Routes.xml:42, 67")
    rail_move: Turns = _turns(Fraction(1, 10), "step along a Railroad", "CIV5Routes.xml:55")
    be_road_move: Turns = _turns(Fraction(1, 4), "step along a Road in Beyond Earth", ".sql:14135")
    settler: int = figure(80, "Production for the first Settler", "Units.xml:751")
    settler_rise: int = figure(30, "extra Production for each later one", "Units.xml:751")
    production: int = figure(10, "a city's Production each turn", ASSUMED, least=1)
    growth: Turns = _turns(8, "grow a citizen", ASSUMED)
    found: Turns = _turns(1, "found a city", ASSUMED)

    post: Turns = _turns(6, "build a Trading Post", "CIV5Builds.xml:118", variant=True)
    colosseum: int = figure(
        100, "Production for a Colosseum", "CIV5Buildings.xml:843", variant=True
    )
    forestry: Turns = _turns(1, "plant, chop or repair in VI", ASSUMED, variant=True)
    builder: int = figure(50, "Production for the first new Builder", "Units.xml:752", variant=True)
    builder_rise: int = figure(4, "extra for each later one", "Units.xml:752", variant=True)
    # An Engineer needs an Armory (Units.xml:932): with its Encampment and Barracks, 509 Production.
    paving: Turns = _turns(54, "arm a city, and have its Engineer pave it", ASSUMED, variant=True)
