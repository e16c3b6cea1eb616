"""The work of ``GAME play``: one game, saved after every move."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkedplay.cli.common import emit
from checkedplay.cli.games import Commands, running_players
from checkedplay.counts import normalise
from checkedplay.errors import InputError, at
from checkedplay.files import keeping, write_text
from checkedplay.progress import progress
from checkedplay.tables import table

if TYPE_CHECKING:
    from checkedplay.experiment.match import Match

Out = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Where to write the record.  [default: that of --resume]"),
]
Resume = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Go on with the game in this record.")
]


def play_and_save(
    commands: Commands,
    seat: Callable[[], "Match[Any]"],
    *,
    number: int | None,
    out: Path | None,
    resume: Path | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Play a game between the players whom ``seat`` loads, from its start or from a record."""
    import numpy as np

    from checkedplay.experiment.human import Left, human

    if (out := out or resume) is None:
        raise InputError("give --out FILE for a new game, or --resume FILE to go on with one")
    with running_players(), ExitStack() as guard:
        match = seat()
        number, attended = match.pick(number), human in match.players
        with progress("Playing", quiet=attended):
            game, steps = match.start(number), 0
            seated = match.seated(np.array([number]))[0].tolist()
            if resume:
                game, steps = _resumed(commands, resume, game, len(seated))
                seated = _reseated(seated, match.labels(), game.names)
                # The new record then holds all that the old one did.
                replace |= out.is_file() and out.read_bytes() == commands.record(game).encode()
            seats = [match.labels()[entrant] for entrant in seated]
            game.names = game.names or seats
            guard.enter_context(keeping(out, replace=replace))
            write_text(out, commands.record(game))
            if attended:
                guard.close()  # a person hears now what has become of an earlier game
            so_far = f"the game so far is in {out}; go on with --resume"
            try:
                for view, move in match.moves(game, number, seated=seated, done=steps):
                    steps += 1
                    write_text(out, commands.record(game))
                    if attended:
                        print(f"{steps}. {seats[view.seat]}: {view.spell(move, public=True)}")
            except Left as left:
                print()
                if str(left):
                    raise InputError(f"{left} at step {steps + 1}; {so_far}") from None
            except InputError as error:
                raise InputError(f"{error}; {so_far}") from None
            except KeyboardInterrupt:
                write_text(out, commands.record(game))  # it may have come between move and save
                print(f"\nStopped: {so_far}.", file=sys.stderr)
                raise
    data, scores = commands.scores(game)
    rows = zip(range(len(seats)), seats, scores, strict=True)
    lines = [
        f"Wrote {steps} steps to {out}.",
        table(["Seat", "Player", commands.heading(game)], rows, left=3),
    ]
    if not game.over:
        lines.append(f"To go on, name the same players and give --resume {out}")
    emit({"steps": steps, **data, "seats": seats}, "\n".join(lines), as_json)


def _resumed(commands: Commands, file: Path, dealt: Any, players: int) -> tuple[Any, int]:
    """Give the game that a record leaves unfinished, and the steps that it has had."""
    outcome = commands.replayed(file, None)
    with at(file):
        if outcome.mismatches:
            raise InputError(str(outcome.mismatches[0]))
        if outcome.game.over:
            raise InputError("this game is over, so there is nothing to resume")
        if (seats := len(commands.scores(outcome.game)[1])) != players:
            raise InputError(f"this game has {seats} seats: name as many players, not {players}")
    rules = import_module(f"{commands.package}.rules.replays")
    return rules.resume(outcome.game, dealt), outcome.steps


def _reseated(usual: list[int], labels: Sequence[str], names: Sequence[str]) -> list[int]:
    """Give back the seats that a record names, and fill the rest in the usual order."""
    if not names:
        return usual
    labels, names = list(map(normalise, labels)), list(map(normalise, names))
    others = iter(entrant for entrant in usual if labels[entrant] not in names)
    return [labels.index(name) if name in labels else next(others) for name in names]
