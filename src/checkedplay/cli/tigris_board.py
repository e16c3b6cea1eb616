"""The commands of the real board: self-play, one game and its record, and the colour test."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkedplay.cli.common import JsonFlag, Replace, Scheduler, Seed, Workers, count, emit
from checkedplay.cli.games import YOUR_OWN, Commands, Games, GamesOut, Number, running_players
from checkedplay.cli.play import Out, Resume, play_and_save
from checkedplay.cli.standings import report
from checkedplay.cli.training import add_train
from checkedplay.files import keeping
from checkedplay.tables import table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from checkedplay.tigris.board import Game

app = typer.Typer()

Budget = Annotated[int, count("Play-outs behind each action of search.")]
Players = Annotated[
    list[str],
    typer.Argument(
        metavar="PLAYER...",
        help="Two to four of: random, greedy, balanced, search, learned or learned-search; the "
        "controls balanced-min, balanced-total and search-min; one with settings, as in "
        f"balanced:red_tile=0,rivalry=50; {YOUR_OWN}.",
    ),
]


@app.command()
def selfplay(
    players: Players,
    games: Games = 100,
    seed: Seed = 0,
    budget: Budget = 27,
    games_out: GamesOut = None,
    replace: Replace = False,
    workers: Workers = 0,
    scheduler: Scheduler = None,
    as_json: JsonFlag = False,
) -> None:
    """Play games on the real board, in every seating in turn."""
    from checkedplay.tigris import COLOURS, board

    names = [name if ":" in name else name.lower() for name in players]
    with keeping(games_out, replace=replace), running_players(players):
        run = board.selfplay(
            names,
            games,
            seed=seed,
            budget=budget,
            workers=workers,
            scheduler=scheduler,
            games_out=games_out,
        )
    by_player = [[mean.value for mean in points] for points in run.points_by_player]
    per_game = {name: mean.value for name, mean in run.per_game.items()}
    data, standings = report(run, ".1f")
    data |= {
        "points": [mean.value for mean in run.points],
        "win_interval": data["win_share_interval"],
        "points_by_player": by_player,
        "sole_floor": [share.value for share in run.colours.sole_floor],
        "per_game": per_game,
        "mean_war_pay": run.mean_war_pay.value if per_game["wars"] else None,
    }
    rows = ([name, *map("{:.1f}".format, row)] for name, row in zip(names, by_player, strict=True))
    points = table(["Mean points, before treasures", *COLOURS], rows)
    means = ", ".join(f"{mean:.1f} {name}" for name, mean in per_game.items())
    emit(data, f"{standings}\n\n{points}\nIn the mean game: {means}.", as_json)


@app.command()
def play(
    players: Players,
    out: Out = None,
    resume: Resume = None,
    replace: Replace = False,
    seed: Seed = 0,
    number: Number = None,
    budget: Budget = 27,
    as_json: JsonFlag = False,
) -> None:
    """Play one game of a self-play run and write its record. The player 'human' is you."""
    from checkedplay.tigris.board.studies.match import Match

    play_and_save(
        COMMANDS,
        lambda: Match(players, seed, budget),
        number=number,
        out=out,
        resume=resume,
        replace=replace,
        as_json=as_json,
    )


def _scores(game: "Game") -> tuple[dict[str, Any], list[str]]:
    from checkedplay.tigris import criteria

    now = game.position
    data = {"points": now.points, "treasures": now.treasures_taken, "places": game.places}
    ordered = map(criteria, game.portfolios)
    scores = [f"{floor} (then {', '.join(map(str, rest))})" for floor, *rest in ordered]
    guessed = getattr(game, "guessed", [])
    for seat in guessed:
        scores[seat] += ", from a guess"
    return data | {"guessed": guessed}, scores


def _record(game: "Game") -> str:
    from checkedplay.tigris.board.rules.replays import format_record

    return format_record(game)


def _position(game: "Game") -> dict[str, Any]:
    from checkedplay.tigris import COLOURS
    from checkedplay.tigris.board.rules.notation import square_name as name

    now = game.position
    return {
        "next": None if game.over else [now.mover, now.phase],
        "tiles": {name(at): COLOURS[colour] for at, colour in sorted(now.tiles.items())},
        "leaders": {name(at): [seat, COLOURS[c]] for at, (seat, c) in now.leaders.items()},
        "monuments": {name(at): [COLOURS[c] for c in pair] for at, pair in now.monuments.items()},
        "treasure_squares": list(map(name, now.treasures)),
        "catastrophes": list(map(name, now.catastrophes)),
        "hands": now.hands,
        "unknown_tiles": now.face_down,
        **_scores(game)[0],
    }


def _draw(game: "Game") -> "Figure":
    from checkedplay.tigris.board.rules.drawing import scored_position

    return scored_position(game.position)


COMMANDS = Commands("checkedplay.tigris.board", _scores, _record, _position, _draw, ".2f")
COMMANDS.add_to(app)
add_train(app, COMMANDS.package)
