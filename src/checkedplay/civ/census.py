"""Every small machine, in tree normal form, and what becomes of it on a blank tape.

Start from the table with no rules. Run it until it meets an undefined entry; that is a halting
machine. Its children fill that entry in every way, and so on. So a rule is chosen only when it is
needed. The first move is to the right, states are named in order of first use, and a table's last
undefined entry is left as its halt. These are the conventions of the Coq proof of BB(5).

A machine that is left open is counted as a leaf. If it did halt later, the tree would be larger.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.civ.deciders import Fate, closed, watch, with_memory
from checkedplay.civ.machine import LEFT, RIGHT, Machine, Rule
from checkedplay.civ.stepping import RULE, UNDEFINED, Counts, Rules, unpack
from checkedplay.errors import InputError

__all__ = ["Census", "Fate", "census"]

MAX_ENTRIES = 8
MAX_WATCH = 100_000
_WORDS = 1000
"""Closed sets look as far from the head as they can with at most this many words."""


class Champion(NamedTuple):
    """The best score, and the first machine found that makes it."""

    score: int
    machine: Machine


class Census(NamedTuple):
    """How many machines met each fate, the champions, and the machines left open.

    ``halting[t]`` machines halt at step t. Scores are counted as in the Busy Beaver game.
    """

    fates: dict[Fate, int]
    most_steps: Champion
    most_marks: Champion
    halting: Counts
    open: list[Machine]

    @property
    def total(self) -> int:
        """The number of machines in the tree."""
        return sum(self.fates.values())


def census(states: int, symbols: int = 2, *, steps: int = 1000) -> Census:
    """Enumerate the machines of one size, watching each for at most so many steps."""
    if min(states, symbols) < 2 or states * symbols > MAX_ENTRIES:
        raise InputError(
            f"a census needs at least 2 states and 2 symbols, and at most {MAX_ENTRIES} entries"
        )
    if not 1 <= steps <= MAX_WATCH:
        raise InputError(f"a census watches a machine for 1 to {MAX_WATCH:,} steps, not {steps:,}")
    tables, reports = map(np.concatenate, zip(*levels(states, symbols, steps), strict=True))
    fates = reports["fate"]
    _decide(tables, fates)
    halts = fates == Fate.HALTS
    times = np.where(halts, reports["fired"] + 1, 0)
    marks = np.where(halts, reports["marks"] + (reports["symbol"] == 0), 0)
    return Census(
        fates={fate: int(np.count_nonzero(fates == fate)) for fate in Fate},
        most_steps=Champion(int(times.max()), unpack(tables[times.argmax()])),
        most_marks=Champion(int(marks.max()), unpack(tables[marks.argmax()])),
        halting=np.bincount(times[halts]),
        open=[unpack(table) for table in tables[fates == Fate.OPEN]],
    )


def levels(states: int, symbols: int, steps: int) -> Iterator[tuple[Rules, NDArray[np.void]]]:
    """Yield the tables with no rule, with one, with two and so on, and a report of each run."""
    tables = _empty_table(states, symbols)
    reports = watch(tables, steps)
    yield tables, reports
    for rules in range(1, states * symbols):
        stuck = reports["fate"] == Fate.HALTS  # at an empty entry
        moves = (RIGHT,) if rules == 1 else (LEFT, RIGHT)  # no mirror images
        tables = _fill_that_entry(tables[stuck], reports[stuck], moves)
        reports = watch(tables, steps)
        yield tables, reports


def _empty_table(states: int, symbols: int) -> Rules:
    tables = np.zeros((1, states, symbols), RULE)
    tables["target"] = UNDEFINED
    return tables


def _fill_that_entry(parents: Rules, reports: NDArray[np.void], moves: tuple[int, ...]) -> Rules:
    _, states, symbols = parents.shape
    choices = np.array(list(product(range(symbols), moves, range(states))), RULE)
    newest = parents["target"].max(axis=(1, 2), initial=0)
    parent, choice = np.nonzero(choices["target"] <= newest[:, None] + 1)
    children = parents.take(parent, axis=0)
    entry = np.arange(len(parent)), reports["state"][parent], reports["symbol"][parent]
    children[entry] = choices.take(choice)
    return children


def _decide(tables: Rules, fates: NDArray[np.int8]) -> None:
    """Try closed position sets of growing radius on whatever is still open."""
    for fate in (Fate.CLOSED, Fate.CLOSED_WITH_MEMORY):
        (rest,) = np.nonzero(fates == Fate.OPEN)
        if not len(rest):
            return
        hard = tables[rest] if fate is Fate.CLOSED else with_memory(tables[rest])
        radius = 1
        while hard.shape[2] ** radius <= _WORDS:
            proved = closed(hard, radius)
            fates[rest[proved]] = fate
            rest, hard, radius = rest[~proved], hard[~proved], radius + 1


def completions(machine: Machine) -> list[Machine]:
    """Fill a table's undefined entries in every way that does not halt."""
    symbols = range(len(machine.symbols))
    rules = [Rule(*rule) for rule in product(symbols, (LEFT, RIGHT), range(len(machine.table)))]
    rows = [product(*([rule] if rule else rules for rule in row)) for row in machine.table]
    return [Machine(table, machine.states, machine.symbols) for table in product(*rows)]
