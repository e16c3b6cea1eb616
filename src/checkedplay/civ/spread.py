"""How far the turns of a run can move, when each cost is known only to lie in a range.

No order ends sooner for being dearer or for starting later, so the total never falls when a cost
rises, and never rises when a city's Production does. Its extremes are at two corners of the box.
"""

from collections.abc import Mapping
from dataclasses import asdict

from checkedplay.civ.machine import Machine, Outcome
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.worlds.costs import Costs
from checkedplay.errors import InputError

__all__ = ["spread"]


def spread(
    machine: Machine,
    game: str,
    outcome: Outcome,
    ranges: Mapping[str, tuple[float, float]],
    costs: Costs | None = None,
) -> tuple[int, int]:
    """Return the fewest and the most turns of a run, with some costs anywhere in their ranges."""
    quick, slow = {}, {}
    for name, (least, most) in ranges.items():
        if least > most:
            raise InputError(f"the range of {name!r} runs backwards, from {least} to {most}")
        quick[name], slow[name] = (most, least) if name == "production" else (least, most)

    def turns(changes: Mapping[str, float]) -> int:
        changed = Costs.changed(asdict(costs or Costs()) | dict(changes))
        return Sheet(machine, game, changed).turns(outcome)

    return turns(quick), turns(slow)
