"""The player, who remembers nothing: look at the map, find the line, give its orders."""

from typing import NamedTuple

from checkedplay.civ.machine import Configuration, Entry, Outcome, check_steps
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.stepping import Simulator
from checkedplay.civ.worlds.economy import BankruptError, Economy, Treasury
from checkedplay.civ.worlds.world import Scene
from checkedplay.progress import progress

__all__ = ["accounts"]

PLAY_LIMIT = 250_000
"""Longer runs than this are priced from the sheet and not played."""

_STEPS_BETWEEN_UPDATES = 10_000


class DivergenceError(AssertionError):
    """A world and the plain machine disagree, which is a fault in a construction."""


class Player:
    """Someone following a sheet on a fresh map. ``slowest`` is the longest instruction so far.

    With an ``economy`` there is upkeep to pay, and ``run`` raises a BankruptError once a bill has
    gone unpaid. The games themselves would let the player go on, as ``accounts`` does.
    """

    def __init__(self, sheet: Sheet, economy: Economy | None = None) -> None:
        self.sheet, self.economy = sheet, economy
        self.world = sheet.new_world()
        if economy is not None:
            self.world.open_treasury(economy)
        self.steps = 0
        self.slowest = 0

    def run(self, steps: int, *, pause: Entry | None = None) -> int:
        """Follow at most ``steps`` lines, stopping short of the entry ``pause``; say how many."""
        check_steps(steps)
        world, sheet, before = self.world, self.sheet, self.steps
        for _ in range(steps):
            line = sheet.lines.get(world.look())
            if line is None or line.entry == pause:
                break
            turns = 0
            if world.tape_ends(line.move):  # first found a city
                turns += world.play(sheet.extensions[line.move])
            turns += world.play(line.tape, line.state)
            self._check_bills()
            self.slowest = max(self.slowest, turns)
            self.steps += 1
        return self.steps - before

    def configuration(self) -> Configuration:
        """Read the machine's configuration off the map."""
        return self.world.decode()

    def _check_bills(self) -> None:
        if self.economy and (books := self.world.treasury) and books.bankrupt:
            bill = books.bills[books.bankrupt - 1]
            raise BankruptError(books.bankrupt, bill, self.economy.income)


class Frame(NamedTuple):
    """The map after some instructions, and the plain machine after as many steps."""

    scene: Scene
    configuration: Configuration


def film(sheet: Sheet, max_steps: int) -> list[Frame]:
    """Play a run, and keep a frame from the start and from after each instruction."""
    player, plain = Player(sheet), Simulator(sheet.machine)
    frames = [Frame(player.world.scene(), plain.configuration())]
    while player.steps < max_steps and _step_both(player, plain):
        frames.append(Frame(player.world.scene(), plain.configuration()))
    return frames


def lockstep(sheet: Sheet, max_steps: int, *, economy: Economy | None = None) -> Outcome:
    """Play beside the plain machine, comparing state, head and tape after every instruction.

    At the end, the world's clock is compared with the sheet's own count of the turns. Any
    difference raises an AssertionError.
    """
    player, plain = Player(sheet, economy), Simulator(sheet.machine)
    while player.steps < max_steps and _step_both(player, plain):
        pass
    outcome = plain.outcome()
    _compare(player, player.world.turn, sheet.turns(outcome))
    return outcome


def accounts(sheet: Sheet, max_steps: int, economy: Economy) -> Treasury:
    """Play a run, solvent or not, and return its treasury, which knows when the money ran out.

    At the end the map is compared with the plain machine, as in ``lockstep``.
    """
    player, plain = Player(sheet), Simulator(sheet.machine)
    treasury = player.world.open_treasury(economy)
    _step_both(player, plain, max_steps)
    return treasury


def count_turns(sheet: Sheet, outcome: Outcome) -> tuple[int, bool]:
    """Return the turns that a finished run takes, and whether it was short enough to be played."""
    if outcome.fired > PLAY_LIMIT:
        return sheet.turns(outcome), False
    player = Player(sheet)
    with progress(f"Playing {sheet.game.title}", total=outcome.fired) as advance:
        while steps := player.run(min(outcome.fired - player.steps, _STEPS_BETWEEN_UPDATES)):
            advance(steps)
    state, head, cells = player.configuration()
    _compare(player, (state, head, len(cells)), (outcome.state, outcome.head, outcome.marks))
    return player.world.turn, True


def _step_both(player: Player, plain: Simulator, steps: int = 1) -> bool:
    stepped = player.run(steps)
    _compare(player, (stepped, player.configuration()), (plain.run(steps), plain.configuration()))
    return bool(stepped)


def _compare(player: Player, found: object, expected: object) -> None:
    if found != expected:
        raise DivergenceError(
            f"after {player.steps} instructions of {player.sheet.machine}, "
            f"{player.world.title} shows {found} and not {expected}"
        )
