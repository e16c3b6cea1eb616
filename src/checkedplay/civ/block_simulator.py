"""One run of a machine with one size of block, which proves shortcuts as it goes and takes them."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from checkedplay.civ.machine import Configuration, Entry, Machine, Outcome
from checkedplay.civ.proofs import find, prove
from checkedplay.civ.shortcuts import Shortcut
from checkedplay.civ.tape import EAST, UNSEEN, WEST, Window, starting_tape, walk
from checkedplay.errors import InputError

MAX_DIGITS = 300_000
"""The longest count of steps, in a run with no limit."""

_MAX_BITS = MAX_DIGITS * 10 // 3
_MOST_REMEMBERED = 2**13
_MOST_RUNS_IN_A_SHAPE = 40
_MOST_SHORTCUTS_FOR_A_SHAPE = 12
_LONGEST_LAP = 1000
_LONG_STRAIGHT = 12  # the moves with no turn after which every shape is looked at
_PATIENCE = 8  # how much longer a proof waits if its shape comes back at uneven gaps

# Effort is counted in moves and not in seconds, so that a run goes the same way on any computer.
# Arithmetic on long numbers is charged by their length.
_EFFORT_OF_A_PROOF_MOVE = 4
_EFFORT_OF_A_SHORTCUT = 10
_STEPS_LEARNED_IN_A_MOVE = 4
_FREE_PROVING = 200  # beyond this, proofs get as much effort as moves do
_CREDIT_FOR_A_MOVE = 32  # a long lap waits until much of that is unspent, so short ones go first


@dataclass(slots=True)
class _Visits:
    """When a shape was last seen, the moves since the time before, and when a proof is due."""

    last: int
    gap: int = 0
    count: int = 1
    due: int = 3


class BlockSimulator:
    """A machine in mid-run, which stops after ``limit`` steps if there is one.

    ``skipped`` is how many of its ``steps`` were inside shortcuts, and ``most_runs`` is the most
    runs that have been seen on its tape.
    """

    def __init__(self, machine: Machine, size: int, limit: int | None) -> None:
        self.machine, self.size, self.limit = machine, size, limit
        self.tape = starting_tape(machine, size)
        self.shortcuts: dict[Hashable, list[Shortcut]] = {}
        self.steps = self.skipped = self.effort = self.most_runs = 0
        self.ended = False
        self._moves = self._turned = self._proving = self._failures = 0
        self._side: int | None = None
        self._visits: dict[Hashable, _Visits] = {}
        self._settled: Counter[Entry] = Counter()

    @property
    def runs(self) -> int:
        """The number of runs on the tape."""
        return len(self.tape.blocks[WEST]) + len(self.tape.blocks[EAST])

    def advance(self, effort: int) -> None:
        """Go on until the run has ended, or about so much more effort is spent."""
        tape, macros, limit = self.tape, self.tape.macros, self.limit
        west, east = tape.blocks
        goal = self.effort + effort
        while self.effort < goal and not self.ended:
            macro = tape.macro
            # Every lap either turns or goes straight on for long, so other moves need no look.
            if macro.side != self._side:
                self._side, self._turned = macro.side, self._moves
            if not 0 < self._moves - self._turned < _LONG_STRAIGHT:
                self.most_runs = max(self.most_runs, runs := len(west) + len(east))
                if runs <= _MOST_RUNS_IN_A_SHAPE:
                    self._take_shortcut()
            following, uses = tape.ahead()
            if not macro.steps:
                self.ended = True
                break
            if uses is None or (limit is not None and self.steps + uses * macro.steps > limit):
                uses = self._room() // macro.steps
                if not uses:
                    self.ended = True
                    break
            tape.move(following, uses)
            macro.uses += uses
            self.steps += uses * macro.steps
            self._moves += 1
            self.effort += 1 + (self.steps.bit_length() >> 14)
            if macros.steps:
                self.effort += 1 + macros.steps // _STEPS_LEARNED_IN_A_MOVE
                macros.steps = 0
            if len(macros) + len(self._visits) > _MOST_REMEMBERED:
                self._forget()

    def outcome(self) -> Outcome:
        """Sum up a run that has ended."""
        (state, cells, place), uses, head = self._end()
        west = [*self.tape.runs(WEST), (cells[:place], 1)]
        east = [*self.tape.runs(EAST), (cells[place + 1 :], 1)]
        symbol = cells[place] % UNSEEN
        steps_left = 1 if self.limit is None else self.limit - uses.total()
        return Outcome(
            ending=self.machine.ending(state, symbol, steps_left=steps_left),
            state=state,
            head=head,
            symbol=symbol,
            marks=_marks(west) + (symbol != 0) + _marks(east),
            leftmost=head - _seen(west),
            rightmost=head + _seen(east),
            uses=dict(sorted(uses.items())),
        )

    def configuration(self) -> Configuration:
        """Spell out the tape of a run that has ended. It must be short enough to hold."""
        (state, cells, place), _, head = self._end()
        west, east = ([block * n for block, n in self.tape.runs(side)] for side in (WEST, EAST))
        first = head - place - sum(map(len, west))
        row = enumerate(b"".join([*west, cells, *reversed(east)]), first)
        return Configuration(state, head, {i: cell % UNSEEN for i, cell in row if cell % UNSEEN})

    def _room(self) -> int:
        """Return the steps that are left, for something that would use up any number."""
        if self.limit is None:
            raise InputError(
                "the machine never halts: it was proved to repeat a pattern for ever; "
                "give it a limit of steps"
            )
        return self.limit - self.steps

    def _take_shortcut(self) -> None:
        """Take a shortcut if one holds here, or if one can be proved."""
        shape = self.tape.shape()
        known = self.shortcuts.get(shape)
        found = (known and find(known, self.tape.sizes())) or self._visit(shape)
        if not found:
            return
        shortcut, values = found
        laps = shortcut.laps(values)
        room = None if self.limit is None else self._room()
        sizes, steps = shortcut.take(values, self._room() if laps is None else laps, room)
        self.tape.resize(sizes)
        self.steps += steps
        self.skipped += steps
        self.effort += _EFFORT_OF_A_SHORTCUT + int((steps.bit_length() / 2000) ** 1.6)
        if self.steps.bit_length() > _MAX_BITS:
            raise InputError(
                f"the count of steps passed the limit of {MAX_DIGITS:,} digits, "
                "and the machine had not halted"
            )

    def _visit(self, shape: Hashable) -> tuple[Shortcut, list[int]] | None:
        """Note a shape. If it keeps coming back try a proof, but less often after each try."""
        if (visits := self._visits.get(shape)) is None:
            self._visits[shape] = _Visits(self._moves)
            return None
        gap = self._moves - visits.last
        regular = gap == visits.gap
        visits.count, visits.last, visits.gap = visits.count + 1, self._moves, gap
        if (
            visits.count < (visits.due if regular else _PATIENCE * visits.due)
            or gap > _LONGEST_LAP
            or self._proving + _CREDIT_FOR_A_MOVE * gap > self._moves + _FREE_PROVING
            or len(self.shortcuts.get(shape, ())) == _MOST_SHORTCUTS_FOR_A_SHAPE
        ):
            return None
        visits.due = 3 * visits.count + 1
        shortcut, moves = prove(self.tape, self.shortcuts, 4 * gap)
        self.effort += _EFFORT_OF_A_PROOF_MOVE * moves
        # A machine on which proofs keep failing gets fewer.
        self._proving += (_EFFORT_OF_A_PROOF_MOVE + self._failures) * moves
        self._failures = 0 if shortcut else self._failures + 1
        if shortcut is None:
            return None
        self.shortcuts.setdefault(shape, []).append(shortcut)
        return find([shortcut], self.tape.sizes())

    def _firings(self) -> Counter[Entry]:
        firings = self._settled.copy()
        for macro in self.tape.macros.values():
            firings.update({entry: macro.uses * n for entry, n in macro.firings.items()})
        for shortcuts in self.shortcuts.values():
            for shortcut in shortcuts:
                firings.update(shortcut.firings())
        return +firings

    def _forget(self) -> None:
        """Keep the firings and drop all that was learned, so that memory stays bounded."""
        self._settled = self._firings()
        macros = self.tape.macros
        for macro in macros.values():
            macro.following.clear()
        for table in (macros, self.shortcuts, self._visits):
            table.clear()
        self.tape.macro = macros[self.tape.macro.start]

    def _end(self) -> tuple[Window, Counter[Entry], int]:
        """Take the last steps, too few for a macro. Return the window, all firings and the head."""
        macro = self.tape.macro
        window, last = walk(self.machine, macro.start, self._room() if macro.steps else 0)
        uses = self._firings() + Counter(last)
        moved = sum(rule.move * uses[entry] for entry, rule in self.machine.rules())
        return window, uses, self.machine.head + moved


def _marks(runs: list[tuple[bytes, int]]) -> int:
    return sum(n * (len(block) - block.count(0) - block.count(UNSEEN)) for block, n in runs)


def _seen(runs: list[tuple[bytes, int]]) -> int:
    return sum(n * sum(cell < UNSEEN for cell in block) for block, n in runs)
