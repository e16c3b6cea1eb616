"""Run a machine far faster than a step at a time, and keep every count exact.

The tape is held as runs of equal blocks (:mod:`.tape`). When it keeps returning to one shape, the
lap is proved for runs of any length (:mod:`.proofs`), and all the laps are taken at once
(:mod:`.shortcuts`). Marxen and Buntrock found the method, and Ligocki's Quick_Sim uses it too.

The best size of block is the period of the pattern that the machine writes, which nobody knows in
advance. So every size runs, those that are doing best get most of the time, and the first to end
gives the answer. A machine with no pattern is quicker to step through in compiled code, so the
plain simulator joins the race if the blocks do badly.
"""

import sys
from collections.abc import Iterable
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from checkedplay.civ.block_simulator import BlockSimulator
from checkedplay.civ.machine import Machine, Outcome, check_steps
from checkedplay.civ.numerals import about
from checkedplay.errors import InputError
from checkedplay.progress import progress

if TYPE_CHECKING:
    from checkedplay.civ.stepping import Simulator

DEFAULT_MAX_STEPS = 100_000_000
MAX_RUNS = 2**25
"""The most runs that the tapes may hold between them."""
MAX_EFFORT = 2**24
"""The moves, or work that takes as long, after which a run with no limit is given up."""

_MAX_BLOCK = 12
_FIRST_ROUND = 32
_LONGEST_ROUND = 2**15
_FEW_RUNS = 2
_FAR_BEHIND = 8  # a size this many times less efficient than the best gets as much less time
_PLAIN_STEPS_IN_A_MOVE = 400
_PLAIN_SHARE = 16  # once in the race, plain stepping gets this many times as long as the blocks
_EFFORT_BEFORE_PLAIN = 2**13
_EFFORT_BEFORE_NUMBA = 2**16  # or this, if Numba would have to be loaded first


def run(
    machine: Machine, max_steps: float = DEFAULT_MAX_STEPS, *, block: int | None = None
) -> Outcome:
    """Run a machine until it halts or has taken ``max_steps`` steps, which may be ``math.inf``.

    The outcome is the plain simulator's, whatever the size of a ``block``; left alone, the size is
    chosen by trial. With no limit, a run that cannot be finished raises an InputError.
    """
    return finish(machine, max_steps, block=block).outcome()


def finish(
    machine: Machine, max_steps: float = DEFAULT_MAX_STEPS, *, block: int | None = None
) -> "BlockSimulator | Simulator":
    """Do as ``run`` does, but return the simulator that got to the end, which holds the tape."""
    if max_steps != inf:
        check_steps(max_steps)
    if block is not None and not 1 <= block <= _MAX_BLOCK:
        raise InputError(f"a block holds 1 to {_MAX_BLOCK} cells, not {block}")
    limit = None if max_steps == inf else int(max_steps)
    race = _Race(machine, limit, range(1, _MAX_BLOCK + 1) if block is None else [block])
    title = "Running the machine" if limit is not None else "Running the machine, effort spent"
    with progress(title, total=MAX_EFFORT if limit is None else limit) as advance:
        while True:
            before = race.done()
            if winner := race.run_round():
                return winner
            advance(race.done() - before)


class _Race:
    """The simulators that are still running one machine."""

    def __init__(self, machine: Machine, limit: int | None, sizes: Iterable[int]) -> None:
        self.machine, self.limit = machine, limit
        self.waiting = (BlockSimulator(machine, size, limit) for size in sizes)
        self.running: list[BlockSimulator] = []
        self.plain: Simulator | None = None
        self.plain_is_full = False
        self.effort = self.steps = 0
        self.length = _FIRST_ROUND

    def done(self) -> int:
        """Measure progress: in steps if they have a limit, and otherwise in effort."""
        return self.effort if self.limit is None else self.steps

    def run_round(self) -> "BlockSimulator | Simulator | None":
        """Let in one more size and give each some time. Return a simulator that has ended."""
        self.running.sort(key=_efficiency, reverse=True)
        self.running += islice(self.waiting, 1)
        best, effort = _efficiency(self.running[0]), self.effort
        for rank, simulator in enumerate(self.running, 1):
            far_behind = 0 < _FAR_BEHIND * _efficiency(simulator) < best
            before = simulator.effort
            simulator.advance(self.length // (rank**2 * (_FAR_BEHIND if far_behind else 1)) + 1)
            if simulator.ended:
                return simulator
            self.effort += simulator.effort - before
        furthest = max(simulator.steps for simulator in self.running)
        self.steps = max(self.steps, furthest)
        behind = furthest < _PLAIN_STEPS_IN_A_MOVE * self.effort
        if behind and self._step(_PLAIN_SHARE * _PLAIN_STEPS_IN_A_MOVE * (self.effort - effort)):
            return self.plain
        self.length = min(self.length * 3 // 2, _LONGEST_ROUND)
        self._keep_within_limits()
        return None

    def _step(self, steps: int) -> bool:
        """Let the plain simulator take so many steps, once it is worth loading. Say if it ended."""
        wait = _EFFORT_BEFORE_PLAIN if "numba" in sys.modules else _EFFORT_BEFORE_NUMBA
        if self.effort < wait or self.plain_is_full:
            return False
        from checkedplay.civ.stepping import Simulator

        plain = self.plain = self.plain or Simulator(self.machine)
        if self.limit is not None:
            steps = min(steps, self.limit - plain.steps)
        try:
            taken = plain.run(steps)
        except InputError:
            self.plain, self.plain_is_full = None, True
            return False
        self.effort += taken // _PLAIN_STEPS_IN_A_MOVE
        self.steps = max(self.steps, plain.steps)
        return taken < steps or plain.steps == self.limit

    def _keep_within_limits(self) -> None:
        while sum(simulator.runs for simulator in self.running) > MAX_RUNS:
            self.running.remove(max(self.running, key=lambda simulator: simulator.runs))
        if not self.running:
            raise InputError(
                f"the tape passed the limit of {MAX_RUNS:,} runs of blocks after "
                f"{about(self.steps)} steps; ask for fewer steps"
            )
        if self.limit is None and self.effort > MAX_EFFORT:
            raise InputError(
                f"gave up after {about(self.steps)} steps: the machine had not halted, and no "
                "shortcut that was proved reaches its end; give it a limit of steps"
            )


def _efficiency(simulator: BlockSimulator) -> float:
    """Divide the length of the count of steps by the cells that it takes to write the tape down."""
    return simulator.steps.bit_length() / (simulator.size * (simulator.most_runs + _FEW_RUNS))
