"""The commands that every game with players has: ``play``, ``replay``, ``show`` and ``advise``."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkedplay.cli.common import JsonFlag, Replace, count, emit
from checkedplay.counts import MAX_SEED
from checkedplay.errors import InputError, at
from checkedplay.files import keeping
from checkedplay.progress import progress
from checkedplay.tables import table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from checkedplay.experiment.replays import Replay

SHOWN = 20
YOUR_OWN = "or your own function of a view, as FILE.py:FUNCTION or MODULE:FUNCTION"

Games = Annotated[int, count("Exactly this many games are played.")]
GamesOut = Annotated[
    Path | None, typer.Option(metavar="FILE.csv", help="Write a row for each game and player.")
]
Number = Annotated[
    int | None,
    count(
        "Which game of the tournament, from 0.  [default: 0, but seated as listed]", most=MAX_SEED
    ),
]
Picture = Annotated[
    Path | None, typer.Option(metavar="PATH", help="Save the figure as .svg, .png or .pdf.")
]
Record = Annotated[Path, typer.Argument(metavar="FILE", help="The record of a game.")]
Step = Annotated[int | None, count("The position after this many steps.  [default: all]")]


@dataclass(frozen=True)
class Commands:
    """What the commands need to know of a game."""

    package: str
    """It has ``player``, ``read_record`` and ``replay``, and ``resume`` in ``rules.replays``."""
    scores: Callable[[Any], tuple[dict[str, Any], list[str]]]
    """A game's scores as JSON keys, and as text for each seat."""
    record: Callable[[Any], str]
    """A game's record. It is made after every move, and so must be quick."""
    position: Callable[[Any], dict[str, Any]]
    draw: Callable[[Any], "Figure"]
    value_spec: str

    def add_to(self, app: typer.Typer) -> None:
        """Add the commands that read a record."""
        for command in (self.replay, self.show, self.advise):
            app.command()(command)

    def replay(self, file: Record, as_json: JsonFlag = False) -> None:
        """Replay a game record, and exit 1 if the engine disagrees with it anywhere."""
        outcome = self.replayed(file, None)
        mismatches, (data, scores) = outcome.mismatches, self.scores(outcome.game)
        lines = list(map(str, mismatches[:SHOWN]))
        if len(mismatches) > SHOWN:
            lines.append(f"... and {len(mismatches) - SHOWN} more")
        lines.append(f"Steps: {outcome.steps}. Mismatches: {len(mismatches)}.")
        lines.append(table(["Seat", self.heading(outcome.game)], enumerate(scores), left=2))
        data |= {
            "steps": outcome.steps,
            "mismatches": len(mismatches),
            "complete": outcome.game.over,
            "details": [mismatch._asdict() for mismatch in mismatches],
        }
        emit(data, "\n".join(lines), as_json)
        raise typer.Exit(bool(mismatches))

    def show(
        self,
        file: Record,
        step: Step = None,
        figure: Picture = None,
        replace: Replace = False,
        as_json: JsonFlag = False,
    ) -> None:
        """Print the position at any step of a record."""
        outcome = self.replayed(file, step)
        game = outcome.game
        lines = [f"After step {outcome.steps}:\n\n{game}", *_sequel(outcome)]
        if figure is not None:
            from checkedplay.plots.output import save

            with keeping(figure, replace=replace):
                save(lambda: self.draw(game), figure)
            lines.append(f"Saved the figure as {figure}")
        data = {"step": outcome.steps, **self.position(game), "next_move": outcome.next_move}
        emit(data, "\n".join(lines), as_json)

    def advise(
        self,
        file: Record,
        step: Step = None,
        player: Annotated[
            str, typer.Option("--player", metavar="PLAYER", help="Whose advice to ask.")
        ] = "search",
        top: Annotated[int, count("The most moves to list.", least=1)] = 10,
        as_json: JsonFlag = False,
    ) -> None:
        """List the best moves at any step of a record, from what that seat may see."""
        from checkedplay.experiment.asking import advise
        from checkedplay.experiment.human import human
        from checkedplay.experiment.intervals import format_number

        outcome = self.replayed(file, step)
        with running_players(), progress("Thinking"):
            if (adviser := import_module(self.package).player(player)) is human:
                raise InputError("advice comes from a program: choose another --player")
            with at(f"{file}: after step {outcome.steps}"):
                if outcome.game.over:
                    raise InputError("the game is over; choose an earlier --step")
                view = outcome.game.view()
                with at(f"player {player}"):
                    ranked = advise(adviser, view)[:top]
        moves = [
            {"move": view.spell(a.move), "value": a.value, "terms": dict(a.terms)} for a in ranked
        ]
        rows = (
            [
                view.spell(move),
                *(
                    "-" if x is None else format_number(x, self.value_spec)
                    for x in (*terms.values(), value)
                ),
            ]
            for move, value, terms in ranked
        )
        lines = [
            f"Advice from {player} for seat {view.seat}, after step {outcome.steps}:",
            table(["Move", *map(str.capitalize, ranked[0].terms), "Value"], rows),
            *_sequel(outcome),
        ]
        data = {"step": outcome.steps, "seat": view.seat, "player": player, "moves": moves}
        emit(data | {"next_move": outcome.next_move}, "\n".join(lines), as_json)

    @staticmethod
    def heading(game: Any) -> str:
        """Title a column of scores."""
        return "Final score" if game.over else "Score so far (unfinished)"

    def replayed(self, file: Path, step: int | None) -> "Replay[Any]":
        """Read a record, and replay some or all of its steps."""
        game = import_module(self.package)
        with progress("Replaying"):
            record = game.read_record(file)
            with at(file):
                outcome: Replay[Any] = game.replay(record, step)
        return outcome


@contextmanager
def running_players(specs: Sequence[str] = ()) -> Iterator[None]:
    """Keep standard output for the result, whatever a user's player or its child process prints.

    An interrupt names the player that was running, or those of ``specs`` that a worker may be in.
    """
    sys.stdout.flush()
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    except KeyboardInterrupt as interrupt:
        if notes := getattr(interrupt, "__notes__", None):
            print(*notes, sep="\n", file=sys.stderr)
        elif own := [spec for spec in dict.fromkeys(specs) if re.search(r":\w+$", spec)]:
            hint = "If a player hangs, an interrupt under --workers 1 gives its line"
            print(f"Interrupted in the games of {' and '.join(own)}. {hint}.", file=sys.stderr)
        raise
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)


def _sequel(outcome: "Replay[Any]") -> list[str]:
    return [f"The record goes on: {outcome.next_move}"] if outcome.next_move else []
