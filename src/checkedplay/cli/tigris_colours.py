"""The command `tigris colours`: the colour test and club standings, on real games."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkedplay.cli.common import JsonFlag, Replace, emit
from checkedplay.cli.games import Picture
from checkedplay.errors import InputError, at
from checkedplay.files import keeping
from checkedplay.progress import progress
from checkedplay.tables import table

if TYPE_CHECKING:
    from checkedplay.tigris.board import ColourTest
    from checkedplay.tigris.board.studies.scores import Entry

app = typer.Typer()


@app.command()
def colours(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Records of finished games; or CSV sheets with a row for each player in each "
            "game, and the columns red, blue, green and black. With game, player and treasures "
            "too, you get standings.",
        ),
    ],
    figure: Picture = None,
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Test whether the points in your own games follow the tile counts."""
    from checkedplay.tigris import BAG, board
    from checkedplay.tigris.board.studies.scores import read_entries

    sheets = {}
    with progress("Reading", len(files)) as advance:
        for file in files:
            sheets[str(file)] = read_entries(file)
            advance(1)
    with at(", ".join(sheets)):
        test = board.colour_test(entry.points for entries in sheets.values() for entry in entries)
    data, paragraphs = _test(test)
    club_data, club_paragraphs = _club(sheets)
    paragraphs += club_paragraphs
    if figure is not None:
        from checkedplay.plots.output import save
        from checkedplay.plots.tigris.board_charts import colour_test

        with keeping(figure, replace=replace):
            save(lambda: colour_test(test, BAG), figure)
        paragraphs.append(f"Saved the figure as {figure}")
    emit(data | club_data, "\n\n".join(paragraphs), as_json)


def _test(test: "ColourTest") -> tuple[dict[str, Any], list[str]]:
    from checkedplay.tigris import BAG, COLOURS, TILES

    box, bag = ([n / sum(tiles) for n in tiles] for tiles in (TILES, BAG))
    toy_box, toy_bag = (test.toy(0, tiles).sole_floor for tiles in (TILES, BAG))
    data = {
        "rows": test.rows,
        "points": test.points,
        "sole_floor": [share.value for share in test.sole_floor],
        "shares": [share.value for share in test.shares],
        "share_interval": [[share.low, share.high] for share in test.shares],
        "tile_shares": box,
        "tile_shares_real_bag": bag,
        "toy_sole_floor": toy_box,
        "toy_sole_floor_real_bag": toy_bag,
        "p_value": test.p_value(TILES),
        "p_value_real_bag": test.p_value(BAG),
    }

    def percent(*columns: Sequence[object]) -> list[list[str]]:
        return [[f"{share:.1%}" for share in column] for column in columns]

    points = zip(
        COLOURS, map("{:,}".format, test.points), *percent(test.shares, bag, box), strict=True
    )
    floors = zip(COLOURS, *percent(test.sole_floor, toy_bag, toy_box), strict=True)
    return data, [
        f"{test.rows:,} {'rows' if test.rows > 1 else 'row'}, with 95% intervals. "
        "The bag is the box without the starting temples.",
        table(["Colour", "Points", "Share of points", "Of the bag", "Of the box"], points),
        table(["Colour", "Alone at the floor", "Toy model, bag", "Toy model, box"], floors),
        f"In proportion to the tiles in the bag? {_verdict(test.p_value(BAG))}\n"
        f"In proportion to the tiles in the box? {_verdict(test.p_value(TILES))}",
    ]


def _verdict(p_value: float | None) -> str:
    if p_value is None:
        return "These rows are too few, or too much alike, to test."
    size = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    return f"No ({size})." if p_value < 0.05 else f"These rows do not rule it out ({size})."


def _club(sheets: Mapping[str, Sequence["Entry"]]) -> tuple[dict[str, Any], list[str]]:
    """Give the standings. A fault in their columns does not stop the colour test."""
    from checkedplay.tigris.board.studies.club import club_standings

    if all(None in (first.game, first.player) for first, *_ in sheets.values()):
        return {}, []
    try:
        club = club_standings(sheets)
    except InputError as error:
        print(f"No standings: {error}", file=sys.stderr)
        return {"standings": None, "standings_error": str(error)}, []
    data = {
        "standings": [member._asdict() for member in club.standings],
        "winners": [{"game": game, "players": players} for game, players in club.winners],
    }
    rows = (
        [m.player, m.games, f"{round(m.wins, 2):g}", f"{m.mean_floor:.1f}", ", ".join(m.weakest)]
        for m in club.standings
    )
    text = table(["Player", "Games", "Wins", "Mean floor", "Weakest colour"], rows)
    if any(first.treasures is None for first, *_ in sheets.values()):
        text += "\nWhere there is no column for treasures, none were counted."
    return data, [text]
