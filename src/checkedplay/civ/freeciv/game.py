"""A game of Freeciv that holds a machine's tape and state, and the player who follows its sheet.

It is the construction for Civilization V. One unit is the head, and a hex of its row is bare or has
a Road or a Railroad. The other keeps the state as a count of Railroads, a few rows to the south.
The player remembers nothing of the machine: every line of the sheet is chosen by reading the game.
"""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from checkedplay.civ.blocks import finish, run
from checkedplay.civ.freeciv import saves
from checkedplay.civ.freeciv.client import EAST, SOUTH, WEST, Client
from checkedplay.civ.freeciv.server import LOOPBACK, PATIENCE, Server, serving
from checkedplay.civ.machine import Configuration, Machine
from checkedplay.civ.player import DivergenceError
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.worlds.orders import Build, Orders, Remove, Unit, Walk, unrolled
from checkedplay.civ.worlds.workers import CivilizationV
from checkedplay.civ.worlds.world import STATE_ROW, Sight
from checkedplay.errors import InputError
from checkedplay.progress import progress

MAX_STEPS, MAX_CELLS, MAX_STATES = 1000, 250, 10
"""Within these, a run ends before the last turn that Freeciv can count."""

_MARGIN = 8
_TAPE_ROW = 6
_MARKS = CivilizationV.marks

_Action = Callable[[saves.Piece], None]


class Reading(NamedTuple):
    """What the game showed: its turn, and the machine's configuration."""

    turn: int
    configuration: Configuration


class Game:
    """A game in progress. ``save`` is its saved game as it stands, and ``board`` what that says."""

    def __init__(self, server: Server, client: Client, width: int, origin: int) -> None:
        self._server, self._client, self._width, self._origin = server, client, width, origin
        server.start()
        client.wait_for_turn()
        self._refresh()

    def reading(self) -> Reading:
        """Read the state, the head and the whole tape."""
        routes, (head, _) = self.board.routes, self.board.units[0].place
        state = sum(y == _TAPE_ROW + STATE_ROW and n == 2 for (_, y), n in routes.items())
        cells = {x - self._origin: n for (x, y), n in sorted(routes.items()) if y == _TAPE_ROW}
        return Reading(self.board.turn, Configuration(state, head - self._origin, cells))

    def follow(self, sheet: Sheet) -> bool:
        """Look at the game, and give the orders of the line that matches. Say if there was one."""
        state, head, cells = self.reading().configuration
        line = sheet.lines.get(Sight(state, _MARKS[cells.get(head, 0)]))
        if line:
            self.play(line.tape, line.state)
        return line is not None

    def play(self, tape: Orders, state: Orders = ()) -> None:
        """Have the two units carry out orders of Civilization V, side by side."""
        self._work(self._actions(tape, 0), self._actions(state, 1))

    def lay_out(self, machine: Machine) -> None:
        """Walk the second unit to its row, while the first builds the starting tape."""
        worker, here = (Unit.WORKER,), 0
        orders: list[Walk | Build] = []
        for cell, symbol in machine.start.cells.items():
            orders += Walk(worker, cell - here), Build(Unit.WORKER, _MARKS[symbol])
            here = cell
        tape = self._actions((*orders, Walk(worker, machine.head - here)), 0)
        self._work(tape, iter([partial(self._step, SOUTH)] * STATE_ROW))

    def _actions(self, orders: Orders, crew: int) -> Iterator[_Action]:
        """Put orders in Freeciv's terms. Each is translated only when the last is done."""
        for order in unrolled(orders):
            if isinstance(order, Walk):
                yield from [partial(self._step, EAST if order.east > 0 else WEST)] * abs(order.east)
                continue
            has = self.board.routes.get(self.board.units[crew].place, 0)
            if isinstance(order, Build):
                for route in self.board.numbers[has : _MARKS.index(order.improvement)]:
                    yield partial(self._job, self._client.build, route)
            elif isinstance(order, Remove):
                for route in reversed(self.board.numbers[:has]):
                    yield partial(self._job, self._client.pillage, route)

    def _step(self, direction: int, unit: saves.Piece) -> None:
        x, y = unit.place
        self._client.step(unit.number, y * self._width + x, direction)

    def _job(self, order: Callable[[int, int], None], route: int, unit: saves.Piece) -> None:
        order(unit.number, route)

    def _work(self, *crews: Iterator[_Action]) -> None:
        """Give each unit its next action once it is free, and end the turn when neither is."""
        waiting: list[_Action | None] = [None] * len(crews)
        while True:
            acted = False
            for crew, unit in enumerate(self.board.units):
                if not unit.busy:
                    action = waiting[crew] = waiting[crew] or next(crews[crew], None)
                    if action and unit.moves:
                        action(unit)
                        waiting[crew], acted = None, True
            if not acted:
                if not any(waiting) and not any(unit.busy for unit in self.board.units):
                    return
                self._client.end_turn(self.board.turn)
            self._refresh()

    def _refresh(self) -> None:
        self.save = self._server.save()
        self.board = saves.read(self.save)


@contextmanager
def new_game(machine: Machine, max_steps: int) -> Iterator[Game]:
    """Start a game on a map that is wide enough for so many steps, and set the machine up on it."""
    end = run(machine, min(max_steps, MAX_STEPS))
    west, east = min(end.leftmost, 0), max(end.rightmost, len(machine.tape))
    for what, count, most in (
        ("steps", end.fired if end.halted else max_steps, MAX_STEPS),
        ("cells", east - west + 1, MAX_CELLS),
        ("states, not counting a halt", len(machine.states) - 1, MAX_STATES),
        ("symbols", len(machine.symbols), len(_MARKS)),
    ):
        if count > most:
            raise InputError(f"a run in Freeciv may have {most:,} {what}, and this has more")
    origin = _MARGIN - west
    width = origin + max(east, len(machine.states)) + _MARGIN
    with (
        serving(saves.scenario(width, (origin, _TAPE_ROW))) as server,
        socket.create_connection((LOOPBACK, server.port), PATIENCE) as connection,
    ):
        game = Game(server, Client(connection), width, origin)
        game.lay_out(machine)
        yield game


class Run(NamedTuple):
    """A reading from the start and from after each instruction, and the first and last saves."""

    readings: list[Reading]
    start: str
    end: str


def play(machine: Machine, max_steps: int) -> Run:
    """Run a machine in Freeciv. Any difference from the plain machine raises a DivergenceError."""
    with new_game(machine, max_steps) as game, progress("Playing Freeciv") as advance:
        sheet, start, readings = Sheet(machine, "v"), game.save, [game.reading()]
        while True:
            steps, shown = len(readings) - 1, readings[-1].configuration
            if shown != (plain := finish(machine, steps).configuration()):
                raise DivergenceError(f"after {steps} steps Freeciv shows {shown}, not {plain}")
            if steps == max_steps or not game.follow(sheet):
                return Run(readings, start, game.save)
            readings.append(game.reading())
            advance(1)
