"""Test the constructions on machines drawn at random."""

from string import ascii_uppercase, digits
from typing import NamedTuple

from checkedplay.civ.machine import Machine, Rule
from checkedplay.civ.player import lockstep
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.worlds import world_of
from checkedplay.civ.worlds.costs import Costs
from checkedplay.civ.worlds.economy import Economy
from checkedplay.experiment.draws import Draws

_MOST_STATES = 10


def random_machine(rng: Draws, states: int, symbols: int) -> Machine:
    """Draw a machine and a short tape. Some rules halt, stand still or are undefined."""
    below = rng.integers

    def rule() -> Rule | None:
        write, move, target, luck = map(below, (symbols, 5, states, 4 * states * symbols))
        return (
            Rule(write, (-1, -1, 0, 1, 1)[move], states if luck == 1 else target) if luck else None
        )

    table = tuple(tuple(rule() for _ in range(symbols)) for _ in range(states))
    tape = tuple(below(symbols) for _ in range(below(8)))
    names = (*ascii_uppercase[:states], "Z")
    return Machine(table, names, tuple(digits[:symbols]), tape, below(len(tape) + 1))


class Trials(NamedTuple):
    """The instructions compared, and how many machines went west and east of their start."""

    instructions: int
    west: int
    east: int


def trials(
    game: str,
    machines: int,
    steps: int,
    *,
    seed: int,
    costs: Costs | None = None,
    economy: Economy | None = None,
    slip: bool = False,
) -> Trials:
    """Play random machines in lockstep with the plain simulator; any difference raises an error.

    With ``slip``, one line of each sheet forgets to change the state, which a trial should catch.
    """
    instructions = west = east = 0
    for number in range(machines):
        rng = Draws(seed, number)
        machine = random_machine(rng, 1 + number % _MOST_STATES, len(world_of(game).marks))
        sheet = Sheet(machine, game, costs)
        if slip and sheet.lines:
            sight = max(sheet.lines)
            sheet.lines[sight] = sheet.lines[sight]._replace(state=())
        outcome = lockstep(sheet, steps, economy=economy)
        instructions += outcome.fired
        west += outcome.leftmost < min(machine.head, 0)
        east += outcome.rightmost >= max(machine.head + 1, len(machine.tape))
    return Trials(instructions, west, east)
