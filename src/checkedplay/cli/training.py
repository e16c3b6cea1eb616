"""The command ``train``, for each game that has a learned player."""

from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from checkedplay.cli.common import JsonFlag, Replace, Scheduler, Seed, Workers, count, emit
from checkedplay.errors import InputError
from checkedplay.files import keeping


def add_train(app: typer.Typer, package: str) -> None:
    """Add the command for the game in a package."""

    @app.command()
    def train(
        out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")],
        replace: Replace = False,
        player: Annotated[
            str, typer.Option("--player", metavar="PLAYER", help="The player to train.")
        ] = "learned",
        seed: Seed = 0,
        games: Annotated[
            int | None, count("Games to learn from.  [default: as for the package's]", least=1)
        ] = None,
        workers: Workers = 0,
        scheduler: Scheduler = None,
        as_json: JsonFlag = False,
    ) -> None:
        """Learn weights by self-play. If it is interrupted, the same command goes on."""
        from checkedplay.experiment.learning import training

        courses = {
            each.player: each for each in import_module(f"{package}.studies.practice").COURSES
        }
        if (course := courses.get(player.lower())) is None:
            raise InputError(f"--player must be {' or '.join(courses)}, not {player!r}")
        with keeping(out, replace=replace):
            run = training.train(
                course, out, seed=seed, games=games, workers=workers, scheduler=scheduler
            )
        player = f"{course.player}:weights={out}"
        resumed = f", going on from game {run['resumed']:,}" if run["resumed"] else ""
        text = f"Learned from {run['games']:,} games{resumed}. The player is {player}"
        emit(run | {"seed": seed, "player": player}, text, as_json)
