"""``checkedplay civ``: run a Turing machine or a tag system, bare or inside a game."""

import math
import os
import re
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from checkedplay.cli.common import JsonFlag, Replace, count, emit
from checkedplay.counts import read_count, read_integer
from checkedplay.errors import InputError

if TYPE_CHECKING:
    from checkedplay.civ import Costs, Machine, Sheet

app = typer.Typer(no_args_is_help=True)

_MAX_STEPS = 100_000_000
_SHOWN_CELLS = 1000
_SHOWN_STEPS = 10_000_000
_COST = re.compile(r"([\w-]+)=([0-9,]{1,11})(\.[0-9]{1,9}|/[1-9][0-9]{0,8})?")
_FILE_NAME = re.compile(r"[^\n]*(\.[A-Za-z]\w{0,4})|\S*[/\\]\S*")


def _limit(text: str) -> float:
    try:
        return math.inf if text == "inf" else read_integer(str(text), "it")
    except InputError:
        raise typer.BadParameter(f"it must be a whole number or inf, not {text!r}") from None


Source = Annotated[
    str,
    typer.Argument(
        metavar="MACHINE-OR-FILE",
        help="A table such as 1RB1LB_1LA1RZ, its address at bbchallenge.org, or a file in the "
        "format of bbchallenge, Morphett's simulator or turingmachine.io.",
    ),
]
Game = Annotated[
    str | None, typer.Option(metavar="GAME", help="Play it in this game: v, be, vi or a variant.")
]
MaxSteps = Annotated[int, count("Stop the machine after this many steps.")]
Limit = Annotated[
    float,
    typer.Option(
        parser=_limit,
        metavar="N|inf",
        help="Stop the machine after this many steps, or with inf run it to its end.",
    ),
]
Tape = Annotated[
    str | None,
    typer.Option("--input", help="Start on this tape, as the machine's simulator spells it."),
]
Cost = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=N", help="Change a cost, as in move=1/3. May be repeated."),
]


@app.command()
def run(
    machine: Source,
    game: Game = None,
    max_steps: Limit = _MAX_STEPS,
    tape: Tape = None,
    cost: Cost = None,
    as_json: JsonFlag = False,
) -> None:
    """Run a Turing machine. Halting counts as a step, on an undefined entry too."""
    from checkedplay import civ
    from checkedplay.civ.blocks import finish
    from checkedplay.civ.numerals import about, for_json

    table, costs = _machine(machine, tape), _costs(cost, game)
    plan = None if game is None else civ.Sheet(table, game, costs)
    simulator = finish(table, max_steps)
    outcome = simulator.outcome()
    turns, played = None, False
    if plan is not None:
        from checkedplay.civ.player import count_turns

        turns, played = count_turns(plan, outcome)
    written = None
    if max(outcome.span, len(table.tape)) <= _SHOWN_CELLS and outcome.fired <= _SHOWN_STEPS:
        written = table.spell(simulator.configuration().cells)

    verb, state = "Halted" if outcome.halted else "Still running", table.states[outcome.state]
    lines = [
        f"{verb} after {_count(outcome.steps, 'step')}, in state {state} ({outcome.ending}).",
        f"Cells: {about(outcome.nonblank)} not blank; the head went from "
        f"{about(outcome.leftmost)} to {about(outcome.rightmost)}.",
    ]
    if outcome.steps != outcome.fired:
        lines.append(
            "That counts the undefined entry as a step that marks its cell. "
            f"Without it: {_count(outcome.fired, 'step')}, {about(outcome.marks)} not blank."
        )
    if written:
        lines.append(f"Tape: {written}")
    if plan is not None and turns is not None:
        lines.append(_bill(plan, turns, played))
    data = {
        "halted": outcome.halted,
        "steps": outcome.steps,
        "nonblank": outcome.nonblank,
        "turns": turns,
        "played": played,
        "ending": outcome.ending,
        "fired": outcome.fired,
        "state": state,
        "leftmost": outcome.leftmost,
        "rightmost": outcome.rightmost,
        "tape": written,
    }
    data |= {key: for_json(value) for key, value in data.items() if type(value) is int}
    emit(data, "\n".join(lines), as_json)


@app.command()
def sheet(
    machine: Source,
    game: Annotated[
        str, typer.Option(metavar="GAME", help="Write orders for v, be, vi or a variant.")
    ],
    cost: Cost = None,
) -> None:
    """Print the orders that a player would follow to run a machine."""
    from checkedplay.civ import Sheet

    print(Sheet(_machine(machine, None), game, _costs(cost, game)))


@app.command()
def freeciv(
    machine: Source,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Put start.sav and end.sav here.")],
    max_steps: MaxSteps = 200,
    tape: Tape = None,
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Run a machine in a real game of Freeciv, and compare each step with the plain machine."""
    from checkedplay.civ.freeciv.game import play
    from checkedplay.files import keeping, write_text

    table, first, last = _machine(machine, tape), out / "start.sav", out / "end.sav"
    with keeping(first, replace=replace), keeping(last, replace=replace):
        readings, start, end = play(table, max_steps)
        write_text(first, start)
        write_text(last, end)
    steps, (turns, (state, head, cells)) = len(readings) - 1, readings[-1]
    halted = (state, cells.get(head, 0)) not in dict(table.rules())
    lines = [
        f"{'Halted' if halted else 'Still running'} after {_count(steps, 'step')}, in state "
        f"{table.states[state]}, on turn {turns:,} of the game.",
        f"Cells: {len(cells)} not blank. Every step agreed with the plain machine.",
        f"Saved games: {first} and {last}",
    ]
    data = {"halted": halted, "steps": steps, "nonblank": len(cells), "turns": turns}
    emit(data, "\n".join(lines), as_json)


@app.command()
def tag(
    rules: Annotated[str, typer.Argument(help="Such as 'a->bc,b->a,c->aaa'. H halts.")],
    word: Annotated[str, typer.Argument(help="The starting word.")],
    steps: Annotated[int, count("Stop after this many tag steps.")] = 100,
    utm: Annotated[
        str | None,
        typer.Option(metavar="10x3|24x2", help="The universal machine: 24x2 in VI, else 10x3."),
    ] = None,
    game: Game = None,
    max_steps: MaxSteps = _MAX_STEPS,
    cost: Cost = None,
    as_json: JsonFlag = False,
) -> None:
    """Run a 2-tag system on a universal machine, and read the word off its tape."""
    from checkedplay import civ
    from checkedplay.civ.player import PLAY_LIMIT
    from checkedplay.civ.tag import TagEnding
    from checkedplay.civ.universal import default_utm

    system, costs, utm = civ.TagSystem.parse(rules), _costs(cost, game), utm or default_utm(game)
    result = civ.run_tag(system, word, steps, utm=utm, max_steps=max_steps)
    plan = None if game is None else civ.Sheet(result.machine, game, costs)
    played = plan is not None and result.steps <= PLAY_LIMIT
    if played:
        result = civ.run_tag(
            system, word, steps, utm=utm, game=game, costs=costs, max_steps=max_steps
        )
    elif plan is not None:
        result = result._replace(turns=plan.turns(civ.run(result.machine, result.steps)))

    last, made = result.words[-1], len(result.words) - 1
    lines = [
        f"The word is {last or 'empty'} after {_count(made, 'tag step')} ({result.ending}).",
        f"The universal machine fired {_count(result.steps, 'rule')}.",
    ]
    if plan is not None and result.turns is not None:
        lines.append(_bill(plan, result.turns, played))
    data = {
        "word": last,
        "tag_steps": made,
        "steps": result.steps,
        "turns": result.turns,
        "played": played,
        "halted": result.ending is not TagEnding.LIMIT,
        "ending": result.ending,
    }
    emit(data, "\n".join(lines), as_json)


def _machine(source: str, tape: str | None) -> "Machine":
    from checkedplay.civ import load, parse
    from checkedplay.civ.formats.bbchallenge import ADDRESS

    if os.path.exists(source) or (_FILE_NAME.fullmatch(source) and not ADDRESS.match(source)):
        return load(Path(source), tape=tape)
    return parse(source, tape=tape)


def _costs(changes: list[str] | None, game: str | None) -> "Costs | None":
    if not changes:
        return None
    if game is None:
        raise InputError("--cost needs --game: a bare machine takes no turns")
    from checkedplay.civ import Costs

    values = {}
    for change in changes:
        if not (found := _COST.fullmatch(change.replace(" ", ""))):
            raise InputError(f"--cost takes a name and a number, as in road=4: {change!r}")
        name, whole, part = found.groups(default="")
        count = read_count(whole, name, 0, 10**9 - 1)
        values[name.lower().replace("-", "_")] = Fraction(f"{count}{part}")
    return Costs.changed(values)


def _bill(plan: "Sheet", turns: int, played: bool) -> str:
    how = "played on the hexes" if played else "counted from the sheet"
    return f"{plan.game.title}: {_count(turns, 'turn')}, {how}."


def _count(number: int, noun: str) -> str:
    from checkedplay.civ.numerals import about

    return f"1 {noun}" if number == 1 else f"{about(number)} {noun}s"
