"""A machine as a file spells it, with names for its states and symbols, and how to number them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from checkedplay.civ.machine import Machine, Rule, check_size
from checkedplay.counts import quote
from checkedplay.errors import InputError

ANY = None
"""On the left of a rule this matches everything; on the right it keeps what was there."""


class Action(NamedTuple):
    """The right-hand side of a rule."""

    write: str | None
    move: int
    target: str | None


def fault(line: int, problem: str) -> InputError:
    """Make the error for a problem on a numbered line."""
    return InputError(f"line {line}: {problem}")


@dataclass
class Draft:
    """The rules read so far. ``working`` lists the states that do not halt, the start first."""

    blank: str
    working: list[str] = field(default_factory=list)
    alphabet: set[str] = field(default_factory=set)
    open_alphabet: bool = True
    tape: str = ""
    read_tape: Callable[[str], tuple[str, int]] = lambda tape: (tape, 0)
    """Turn an input, as the format spells it, into its cells and the place of the head."""
    _rules: dict[tuple[str | None, str | None], tuple[Action, int]] = field(default_factory=dict)

    def add(self, line: int, state: str | None, symbol: str | None, action: Action) -> None:
        """Note a rule, unless it contradicts an earlier one."""
        earlier, earlier_line = self._rules.setdefault((state, symbol), (action, line))
        if earlier != action:
            raise fault(
                line,
                f"state {quote(state or '*')} already has a rule for {quote(symbol or '*')}, "
                f"on line {earlier_line}",
            )
        self.alphabet.update(s for s in (symbol, action.write) if s is not None)

    def machine(self, tape: str | None = None) -> Machine:
        """Number the states and symbols, and fill in the table."""
        tape, head = self.read_tape(self.tape if tape is None else tape)
        if not self.open_alphabet and (strangers := sorted(set(tape) - self.alphabet)):
            raise InputError(f"the input holds {quote(strangers[0])}, which the machine lacks")
        alphabet = [self.blank, *sorted((self.alphabet | set(tape)) - {self.blank})]
        targets = [action.target for action, _ in self._rules.values() if action.target is not None]
        names = list(dict.fromkeys([*self.working, *targets]))
        check_size(len(names), len(alphabet))
        states = {name: number for number, name in enumerate(names)}
        symbols = {name: number for number, name in enumerate(alphabet)}

        def rule(state: str, symbol: str) -> Rule | None:
            for key in ((state, symbol), (state, ANY), (ANY, symbol), (ANY, ANY)):
                if key in self._rules:
                    (write, move, target), _ = self._rules[key]
                    return Rule(symbols[write or symbol], move, states[target or state])
            return None

        table = tuple(tuple(rule(q, s) for s in alphabet) for q in dict.fromkeys(self.working))
        return Machine(table, tuple(names), tuple(alphabet), tuple(symbols[s] for s in tape), head)
