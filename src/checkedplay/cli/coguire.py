"""``checkedplay coguire``: hold a tournament, play a game, and look into its record."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkedplay.cli.common import JsonFlag, Replace, Scheduler, Seed, Workers, emit
from checkedplay.cli.games import YOUR_OWN, Commands, Games, GamesOut, Number, running_players
from checkedplay.cli.play import Out, Resume, play_and_save
from checkedplay.cli.standings import report
from checkedplay.cli.training import add_train
from checkedplay.files import keeping

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from checkedplay.coguire import Game

app = typer.Typer(no_args_is_help=True)

Players = Annotated[
    list[str],
    typer.Argument(
        metavar="PLAYER...",
        help="random, overbuyer, marginal, credited, reserve, founder, liquid, investor, search, "
        "learned or council; "
        f"one with settings, as in marginal:reserve=800,growth=0; {YOUR_OWN}.",
    ),
]


@app.command()
def tournament(
    players: Players,
    games: Games = 1000,
    seed: Seed = 0,
    games_out: GamesOut = None,
    replace: Replace = False,
    workers: Workers = 0,
    scheduler: Scheduler = None,
    as_json: JsonFlag = False,
) -> None:
    """Hold a tournament between two to six players, in every seating in turn."""
    from checkedplay import coguire

    with keeping(games_out, replace=replace), running_players(players):
        result = coguire.tournament(
            players,
            games=games,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            games_out=games_out,
        )
    emit(*report(result, "$,.0f"), as_json)


@app.command()
def play(
    players: Players,
    out: Out = None,
    resume: Resume = None,
    replace: Replace = False,
    seed: Seed = 0,
    number: Number = None,
    as_json: JsonFlag = False,
) -> None:
    """Play one game of a tournament and write its record. The player 'human' is you."""
    from checkedplay.coguire.studies.match import Match

    play_and_save(
        COMMANDS,
        lambda: Match(players, seed),
        number=number,
        out=out,
        resume=resume,
        replace=replace,
        as_json=as_json,
    )


def _scores(game: "Game") -> tuple[dict[str, Any], list[str]]:
    worth = game.view().net_worth
    return {"net_worth": worth}, [f"${dollars:,}" for dollars in worth]


def _record(game: "Game") -> str:
    from checkedplay.coguire.rules.replays import format_record

    return format_record(game, expect=game.over)


def _position(game: "Game") -> dict[str, Any]:
    from checkedplay.coguire.rules.replays import snapshot

    return snapshot(game)


def _draw(game: "Game") -> "Figure":
    from checkedplay.coguire.rules.drawing import headed_position

    return headed_position(game.view())


COMMANDS = Commands("checkedplay.coguire", _scores, _record, _position, _draw, "$,.0f")
COMMANDS.add_to(app)
add_train(app, COMMANDS.package)
