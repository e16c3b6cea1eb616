"""Run a tag system on a universal machine, on a plain tape or inside a game."""

from typing import NamedTuple

from checkedplay.civ.blocks import DEFAULT_MAX_STEPS
from checkedplay.civ.machine import Entry, Machine, check_steps
from checkedplay.civ.player import Player
from checkedplay.civ.rogozhin import encode
from checkedplay.civ.sheet import Sheet
from checkedplay.civ.stepping import Simulator
from checkedplay.civ.tag import TagEnding, TagSystem, ending
from checkedplay.civ.worlds import world_of
from checkedplay.civ.worlds.costs import Costs
from checkedplay.errors import InputError
from checkedplay.progress import progress


class Reading(NamedTuple):
    """A word read off the tape, and the cost until then.

    That is the rules fired and, in a game, the turns in all and those of the slowest instruction.
    """

    word: str
    steps: int
    turns: int | None = None
    slowest: int | None = None


class TagRun(NamedTuple):
    """A run, with a reading from the start and from the end of each tag step.

    ``steps`` and ``turns`` are the totals, which include the universal machine's own halt.
    """

    machine: Machine
    ending: TagEnding
    readings: list[Reading]
    steps: int
    turns: int | None

    @property
    def words(self) -> list[str]:
        """The word at the start and after each tag step."""
        return [reading.word for reading in self.readings]


def default_utm(game: str | None) -> str:
    """Choose the (10,3) machine, or the (24,2) for a game that has only two symbols."""
    return "24x2" if game is not None and len(world_of(game).marks) == 2 else "10x3"


def run_tag(
    system: TagSystem,
    word: str,
    tag_steps: int,
    *,
    utm: str | None = None,
    game: str | None = None,
    costs: Costs | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> TagRun:
    """Make at most so many tag steps, reading each new word off the tape or the map.

    With the halting letter in front, the universal machine runs on to its own halt. It cannot
    tell that a word has become too short, so then we stop it.
    """
    check_steps(tag_steps)
    check_steps(max_steps)
    encoding = encode(system, utm or default_utm(game))
    machine = encoding.machine(word)
    player = None if game is None else Player(Sheet(machine, game, costs))
    runner = player or Simulator(machine)

    def reading() -> Reading:
        if player is None:
            return Reading(word, runner.steps)
        return Reading(word, player.steps, player.world.turn, player.slowest)

    def entry() -> Entry:
        state, head, cells = runner.configuration()
        return state, cells.get(head, 0)

    readings = [reading()]
    with progress("Tag steps", total=tag_steps) as advance:
        while len(readings) <= tag_steps and ending(word) is TagEnding.LIMIT:
            if not word[2:] and not system.productions[word[0]]:
                raise InputError(
                    f"tag step {len(readings)} would leave the empty word, "
                    "which the universal machine cannot spell; stop a step sooner"
                )
            # One step gets past the entry that ended the last tag step.
            moved = runner.run(min(1, max_steps - runner.steps))
            runner.run(max_steps - runner.steps, pause=encoding.step_ends)
            if not moved or entry() != encoding.step_ends:
                break
            word = encoding.decode(runner.configuration())
            readings.append(reading())
            advance(1)
    end = ending(word)
    if end is TagEnding.HALTED:
        runner.run(max_steps - runner.steps)
        if entry() in dict(machine.rules()):
            end = TagEnding.LIMIT
    return TagRun(machine, end, readings, runner.steps, reading().turns)
