"""How far the turns of a run can move, when each cost is known only to lie in a range.

A line of a sheet takes the larger of two sums of costs, so the total never falls when a cost rises,
and never rises when a city's Production does. Its extremes are therefore at two corners of the box.

A cost may be a fraction of a turn: a unit that has moves left starts its next order at once. To
price that with whole numbers, we count time in parts of a turn.
"""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from math import ceil

from checkedplay.civ.machine import Machine, Outcome
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.worlds.costs import Costs
from checkedplay.errors import InputError

__all__ = ["spread"]

_PARTS = 4


def spread(
    machine: Machine,
    game: str,
    outcome: Outcome,
    ranges: Mapping[str, tuple[float, float]],
    costs: Costs | None = None,
) -> tuple[int, int]:
    """Return the fewest and the most turns of a run, with some costs anywhere in their ranges.

    The ends of a range are whole quarters of a turn, or whole units of Production.
    """
    quick, slow = {}, {}
    for name, (least, most) in ranges.items():
        if least > most:
            raise InputError(f"the range of {name!r} runs backwards, from {least} to {most}")
        quick[name], slow[name] = (most, least) if name == "production" else (least, most)

    def turns(changes: Mapping[str, float]) -> int:
        values = asdict(costs or Costs()) | dict(changes)
        in_parts = Costs.changed({name: _in_parts(name, value) for name, value in values.items()})
        return ceil(Fraction(Sheet(machine, game, in_parts).turns(outcome), _PARTS))

    return turns(quick), turns(slow)


def _in_parts(name: str, value: float) -> int:
    """Scale a cost. Production stays as it is, since the prices that it pays for are scaled."""
    scaled = value if name == "production" else value * _PARTS
    if scaled % 1:
        raise InputError(f"the cost {name!r} cannot be {value}: that is too fine a fraction")
    return int(scaled)
