"""The command ``train``, for each game that has a learned player."""

from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from checkedplay.cli.common import JsonFlag, Replace, Scheduler, Seed, Workers, count, emit
from checkedplay.files import keeping


def add_train(app: typer.Typer, package: str) -> None:
    """Add the command for the game in a package."""

    @app.command()
    def train(
        out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")],
        replace: Replace = False,
        seed: Seed = 0,
        games: Annotated[
            int | None, count("Games to learn from.  [default: as for 'learned']", least=1)
        ] = None,
        workers: Workers = 0,
        scheduler: Scheduler = None,
        as_json: JsonFlag = False,
    ) -> None:
        """Learn weights by self-play. If it is interrupted, the same command goes on."""
        from checkedplay.experiment.learning import training

        course = import_module(f"{package}.studies.practice").COURSE
        with keeping(out, replace=replace):
            run = training.train(
                course, out, seed=seed, games=games, workers=workers, scheduler=scheduler
            )
        player = f"learned:weights={out}"
        resumed = f", going on from game {run['resumed']:,}" if run["resumed"] else ""
        text = f"Learned from {run['games']:,} games{resumed}. The player is {player}"
        emit(run | {"seed": seed, "player": player}, text, as_json)
