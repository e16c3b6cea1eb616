"""Check the shortcuts against plain stepping, on machines drawn at random."""

from typing import NamedTuple

import numpy as np

from checkedplay.civ.block_simulator import BlockSimulator
from checkedplay.civ.machine import Machine
from checkedplay.civ.stepping import RULE, UNDEFINED, Simulator, advance, unpack
from checkedplay.experiment.draws import Draws

_TRIAL_STEPS = 1000
_TRIAL_SPAN = range(15, 70)
_MOVES = np.array([-1, -1, -1, -1, 0, 1, 1, 1, 1])
_UNDEFINED_SHARE = 0.03


class Crosscheck(NamedTuple):
    """How many runs took a proved shortcut, and the machines on which the simulators differ."""

    with_shortcuts: int
    faults: list[Machine]


def crosscheck(machines: int, steps: int, *, seed: int) -> Crosscheck:
    """Run machines both ways for up to so many steps, with blocks of one to three cells.

    The state, head, tape, marks, reach and firings of each rule are all compared.
    """
    with_shortcuts, faults = 0, []
    for number in range(machines):
        rng = Draws(seed, number)
        machine, limit = lively_machine(rng), steps - rng.integers(steps // 2 + 1)
        blocks, plain = BlockSimulator(machine, 1 + number % 3, limit), Simulator(machine)
        while not blocks.ended:
            blocks.advance(steps + 1)
        plain.run(limit)
        with_shortcuts += blocks.skipped > 0
        if (blocks.outcome(), blocks.configuration()) != (plain.outcome(), plain.configuration()):
            faults.append(machine)
    return Crosscheck(with_shortcuts, faults)


def lively_machine(rng: Draws) -> Machine:
    """Draw tables and inputs until one goes to and fro. Most stall or run off at once.

    Candidates are tried as arrays, which is far quicker than making a machine of each.
    """
    states, symbols = 3 + rng.integers(4), 2 + rng.integers(2)
    tape = tuple(rng.integers(symbols) for _ in range(rng.integers(8)))
    blank = np.pad(np.array(tape, np.uint8), _TRIAL_SPAN.stop)
    rules, uses = np.zeros((states, symbols), RULE), np.zeros((states, symbols), np.int64)
    while True:
        write, move, target, luck = rng.random(4, states, symbols)
        rules["write"], rules["move"] = write * symbols, _MOVES[(move * len(_MOVES)).astype(int)]
        rules["target"] = np.where(luck < _UNDEFINED_SHARE, UNDEFINED, target * states)
        end = advance(rules, blank.copy(), uses, 0, _TRIAL_SPAN.stop, _TRIAL_STEPS)
        if end.steps == _TRIAL_STEPS and end.high - end.low in _TRIAL_SPAN:
            return unpack(rules, tape)
