"""Count a run's turns without playing it, where units keep their moves from line to line.

In V and Beyond Earth a line of the sheet has no fixed price. It depends on the moves that each
Worker has left, and on the hex that the head steps into. But those can be in only so many ways. So
we make a second machine, which writes and moves as the first does and whose states also remember
the clocks. Each of its rules has a fixed price, and the simulator counts how often each fires.
"""

from math import inf
from typing import NamedTuple

from checkedplay.civ.blocks import run
from checkedplay.civ.machine import MAX_STATES, MAX_STEPS, STAY, Machine, Outcome, Rule
from checkedplay.civ.worlds.clock import TURN, after, together, turns_begun
from checkedplay.civ.worlds.world import World
from checkedplay.errors import InputError


class _Arrival(NamedTuple):
    """The end of a line: the turns that went by, and each crew's ticks into the turn in hand."""

    turns: int
    clocks: tuple[int, ...]


_State = tuple[int, tuple[_Arrival, ...]]
"""A state of the machine, and how the last line ended for each symbol that the head may be on."""


def turns_taken(machine: Machine, world: World, outcome: Outcome) -> int:
    """Return the turn that a world's clock would show after a run."""
    clocked, states = _clocked(machine, world, outcome)
    end = run(clocked, outcome.fired if outcome.fired <= MAX_STEPS else inf)
    turns = sum(states[state][1][symbol].turns * uses for (state, symbol), uses in end.uses.items())
    last = states[end.state][1][end.symbol]
    return turns + last.turns + turns_begun(max(last.clocks))


def _clocked(machine: Machine, world: World, outcome: Outcome) -> tuple[Machine, list[_State]]:
    """Make the second machine, from the rules that a run used."""
    symbols = range(len(machine.symbols))

    def follow(state: int, symbol: int, rule: Rule, clocks: tuple[int, ...]) -> _State:
        tape = world.finish(world.tape_orders(symbol, rule.write, STAY), clocks[0])
        home = world.finish(world.state_orders(state, rule.target), clocks[1])
        arrivals = []
        for ahead in symbols:
            step = world.step(world.marks[rule.write], world.marks[ahead]) if rule.move else 0
            ends = together((after(tape, step), home))
            turns = max(turns_begun(max(ends)) - 1, 0)
            arrivals.append(_Arrival(turns, tuple(end - TURN * turns for end in ends)))
        return rule.target, tuple(arrivals)

    states: list[_State] = [(0, (_Arrival(0, (0, 0)),) * len(symbols))]
    numbers, table = {states[0]: 0}, []
    for state, arrivals in states:
        row: list[Rule | None] = [None] * len(symbols)
        for symbol in symbols:
            if (state, symbol) in outcome.uses and (rule := machine.table[state][symbol]):
                target = follow(state, symbol, rule, arrivals[symbol].clocks)
                if numbers.setdefault(target, len(states)) == len(states):
                    states.append(target)
                row[symbol] = rule._replace(target=numbers[target])
        table.append(tuple(row))
        if len(states) > MAX_STATES:
            raise InputError(
                f"with the moves that its Workers may have left, the machine has over "
                f"{MAX_STATES:,} states, so its turns cannot be counted; play a shorter run"
            )
    names = tuple(map(str, range(len(states))))
    return Machine(tuple(table), names, machine.symbols, machine.tape, machine.head), states
