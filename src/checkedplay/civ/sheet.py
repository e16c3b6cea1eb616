"""The compiler from a machine to a game's orders, and the sheet that it prints."""

from itertools import permutations
from textwrap import fill
from typing import NamedTuple

from checkedplay.civ.machine import LEFT, RIGHT, STAY, Entry, Machine, Outcome
from checkedplay.civ.timing import turns_taken
from checkedplay.civ.worlds import GAMES, world_of
from checkedplay.civ.worlds.costs import Costs
from checkedplay.civ.worlds.orders import Orders, in_words
from checkedplay.civ.worlds.world import Sight, World
from checkedplay.errors import InputError

_WIDTH = 44  # a phone can show this much


class Line(NamedTuple):
    """One instruction: orders for the tape and for the state, carried out side by side.

    ``turns`` is the longest that they can take when no new city or Builder is needed.
    """

    entry: Entry
    move: int
    tape: Orders
    state: Orders
    turns: int


class Sheet:
    """A machine as a player meets it: for each thing that can be seen, the orders to give."""

    def __init__(self, machine: Machine, game: str, costs: Costs | None = None) -> None:
        self.machine, self.costs = machine, costs
        self.game = world_of(game)
        if len(machine.symbols) > len(self.game.marks):
            raise InputError(
                f"{self.game.title} holds {len(self.game.marks)} symbols on a hex, "
                f"and the machine's alphabet has {len(machine.symbols)}"
            )
        self._world = world = self.new_world()
        self.lines: dict[Sight, Line] = {}
        for (state, symbol), rule in machine.rules():
            tape = world.tape_orders(symbol, rule.write, rule.move)
            change = world.state_orders(state, rule.target)
            turns = max(world.duration(*tape), world.duration(*change))
            line = Line((state, symbol), rule.move, tape, change, turns)
            self.lines[world.sight(state, symbol)] = line
        self.extensions = {move: world.extension_orders(move) for move in (LEFT, RIGHT)}

    def new_world(self) -> World:
        """Set up a map for the machine's first step."""
        return self.game(len(self.machine.states), self.machine.start, self.costs)

    def slowest(self) -> Line:
        """Return the line that takes the most turns, leaving aside any new city or Builder."""
        return max(self.lines.values(), key=lambda line: line.turns)

    def slowest_write(self) -> tuple[str, str, int]:
        """Return the change of mark that takes the most turns, of all that the game allows."""
        marks, world = self.game.marks, self._world
        writes = [
            (marks[old], marks[new], world.duration(*world.tape_orders(old, new, STAY)))
            for old, new in permutations(range(len(marks)), 2)
        ]
        return max(writes, key=lambda write: write[-1])

    def turns(self, outcome: Outcome) -> int:
        """Return the turns that a run takes in the game, exactly, without playing it.

        In a chain of cities a line takes the same turns wherever it is used. The cost of
        lengthening the tape depends only on how far the head went, and that of new Builders only on
        how much work was done.
        """
        if not self.game.whole_turns:
            return turns_taken(self.machine, self._world, outcome)
        used = [(line, outcome.uses.get(line.entry, 0)) for line in self.lines.values()]
        turns = sum(line.turns * count for line, count in used)
        turns += self._world.replacement_turns((line.state, count) for line, count in used)
        return turns + self._world.extension_turns(outcome.leftmost, outcome.rightmost)

    def __str__(self) -> str:
        gauge, start = self.game.gauge, self._world.look()
        text = [
            _wrap(
                f"{self.game.title}. Start with {gauge} at {start.gauge}. Look at {gauge} and at "
                "the Worker's hex, give the orders listed, wait for them, and look again. "
                "Stop when nothing is listed."
            )
        ]
        for sight, line in self.lines.items():
            turns = "1 turn" if line.turns == 1 else f"{line.turns} turns"
            bound = "" if self.game.whole_turns else "up to "
            text.append(f"\n{gauge} {sight.gauge}, {sight.mark} ({bound}{turns})")
            text += [_item(orders) for orders in (line.tape, line.state) if orders]
        for move, way in ((LEFT, "west"), (RIGHT, "east")):
            if self.extensions[move]:
                text.append(f"\nFirst, if the Worker is to leave the last city going {way}")
                text += [_item((order,)) for order in self.extensions[move]]
        return "\n".join(text)


def games_for(machine: Machine) -> list[str]:
    """List the games whose hexes can hold a machine's alphabet."""
    return [game for game, world in GAMES.items() if len(machine.symbols) <= len(world.marks)]


def _item(orders: Orders) -> str:
    return _wrap(in_words(orders), first="  - ", rest="    ")


def _wrap(text: str, first: str = "", rest: str = "") -> str:
    return fill(text, width=_WIDTH, initial_indent=first, subsequent_indent=rest)
