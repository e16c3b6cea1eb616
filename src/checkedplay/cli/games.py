"""The commands that read a record: ``replay``, ``show``, ``advise`` and ``review``."""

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

from checkedplay.cli.advice import advice_lines, chances_table, close_moves, seat_lines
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

Adviser = Annotated[
    str | None,
    typer.Option(
        "--player", metavar="PLAYER", help="Whose advice to ask.  [default: the strongest]"
    ),
]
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
    """It has ``player``, ``read_record`` and ``replay``, and ``resume`` in ``rules.replays``.

    What advice and a review need besides is in its ``studies.hindsight``.
    """
    scores: Callable[[Any], tuple[dict[str, Any], list[str]]]
    """A game's scores as JSON keys, and as text for each seat."""
    record: Callable[[Any], str]
    """A game's record. It is made after every move, and so must be quick."""
    position: Callable[[Any], dict[str, Any]]
    draw: Callable[[Any], "Figure"]
    value_spec: str

    def add_to(self, app: typer.Typer) -> None:
        """Add the commands that read a record."""
        for command in (self.replay, self.show, self.advise, self.review):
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
        player: Adviser = None,
        top: Annotated[int, count("The most moves to list.", least=1)] = 10,
        as_json: JsonFlag = False,
    ) -> None:
        """List the best moves at any step of a record, from what that seat may see."""
        from checkedplay.experiment.asking import advise

        outcome, ours = self.replayed(file, step), self.hindsight()
        with running_players(), progress("Thinking"):
            player, adviser = self.adviser(player)
            with at(f"{file}: after step {outcome.steps}"):
                if outcome.game.over:
                    raise InputError("the game is over; choose an earlier --step")
                view = outcome.game.view()
                with at(f"player {player}"):
                    ranked = [a._replace(move=view.spell(a.move)) for a in advise(adviser, view)]
        lines = [
            f"Advice from {player} for seat {view.seat}, after step {outcome.steps}:",
            *advice_lines(ranked, top, ours.TOO_CLOSE, self.value_spec),
            *_sequel(outcome),
        ]
        close = close_moves(ranked, ours.TOO_CLOSE)
        data = {
            "step": outcome.steps,
            "seat": view.seat,
            "player": player,
            "moves": [a._asdict() | {"terms": dict(a.terms)} for a in ranked[:top]],
            "too_close": bool(close),
            "close_moves": close,
            "threshold": ours.TOO_CLOSE,
            "next_move": outcome.next_move,
        }
        emit(data, "\n".join(lines), as_json)

    def review(
        self,
        file: Record,
        player: Adviser = None,
        top: Annotated[int, count("The most decisions to list for a seat.", least=1)] = 5,
        figure: Picture = None,
        replace: Replace = False,
        as_json: JsonFlag = False,
    ) -> None:
        """List each seat's costliest decisions in a record, and follow its chances of winning."""
        from checkedplay.experiment.review import review
        from checkedplay.plots.chances import chances_chart
        from checkedplay.plots.output import FORMATS, save

        if figure and figure.suffix[1:].lower() not in FORMATS:  # refused before the long work
            raise InputError(f"{figure}: the figure's name must end in .svg, .png or .pdf")
        ours, record = self.hindsight(), import_module(self.package).read_record(file)
        with at(file), progress("Replaying"):
            end = import_module(self.package).replay(record)
        guessed = getattr(end.game, "guessed", [])
        method = (
            f"Chances are the wins in {ours.PLAY_OUTS} play-outs by {', '.join(ours.STAND_INS)}"
        )
        method += ", from a guess at the hidden points." if guessed else "."
        if not getattr(end.game, "counted", True):
            method += " The bag is taken to be as full as it could be."
        with keeping(figure, replace=replace), running_players():
            player, adviser = self.adviser(player)
            with at(f"player {player}"):
                found = review(ours, record, end.steps, adviser)
            names = [f"Seat {seat}" for seat in range(len(found.chances[end.steps]))]
            for seat, name in enumerate(end.game.names):
                names[seat] += f" ({name})" if name != names[seat] else ""
            if figure:
                note = f"{method} Bands are 95% intervals."
                save(lambda: chances_chart(found.chances, names, found.costliest, note), figure)
        state = "" if end.game.over else " of an unfinished game"
        lines = [f"Review by {player}, to step {end.steps}{state}. Losses are in {ours.UNIT}."]
        for seat, name in enumerate(names):
            lines += ["", *seat_lines(found, seat, name, top, ours.TOO_CLOSE, self.value_spec)]
        lines += ["", chances_table(found, names), method]
        if figure:
            lines.append(f"Saved the figure as {figure}")
        data = {
            "steps": end.steps,
            "complete": end.game.over,
            "player": player,
            "threshold": ours.TOO_CLOSE,
            "moves": [each._asdict() for each in found.judged],
            "unjudged": [each._asdict() for each in found.unjudged],
            "chances": [
                {
                    "step": n,
                    "win": [p.value for p in row],
                    "win_interval": [[p.low, p.high] for p in row],
                }
                for n, row in found.chances.items()
            ],
            "guessed": guessed,
        }
        emit(data, "\n".join(lines), as_json)

    def hindsight(self) -> Any:
        """The game's own part in advice and in a review."""
        return import_module(f"{self.package}.studies.hindsight")

    def adviser(self, spec: str | None) -> tuple[str, Any]:
        """Name and load the player whose advice is asked."""
        from checkedplay.experiment.human import human

        spec = self.hindsight().ADVISER if spec is None else spec
        if (found := import_module(self.package).player(spec)) is human:
            raise InputError("advice comes from a program: choose another --player")
        return spec, found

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
