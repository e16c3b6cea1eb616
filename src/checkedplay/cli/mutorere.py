"""``checkedplay mutorere``: solve a star, or look up one position."""

from typing import TYPE_CHECKING, Annotated

import typer

from checkedplay.cli.common import JsonFlag, count, emit
from checkedplay.errors import InputError
from checkedplay.tables import table

if TYPE_CHECKING:
    from checkedplay.mutorere import Ruleset

app = typer.Typer(help="Mū tōrere: solve a star, or look up a position.", no_args_is_help=True)

Rules = Annotated[
    str | None,
    typer.Option(
        help="The ruleset, A to E.", metavar="LETTER", show_default="E, or A with --opening"
    ),
]
Opening = Annotated[
    int | None,
    count("The plies that the opening lasts.  [default: the ruleset's own]", least=None),
]
OpeningRule = Annotated[
    str,
    typer.Option(
        help="In the opening, no move may win (win), or a piece that enters the centre must be "
        "next to an enemy (centre).",
        metavar="win|centre",
    ),
]


def _ruleset(rules: str | None, opening: int | None, opening_rule: str) -> "Ruleset":
    from checkedplay.mutorere.rules import OPENING_RULES, get_ruleset

    usual = "E" if opening is None else "A"
    named = get_ruleset(usual if rules is None else rules)
    plies = named.opening if opening is None else opening
    ruleset = get_ruleset(named._replace(opening=plies, opening_rule=opening_rule.lower()))
    if opening is None and ruleset == named:
        return named
    if opening is None and not plies:
        raise InputError(f"ruleset {named.name} has no opening: give its length with --opening")
    rule = f"{OPENING_RULES[ruleset.opening_rule]} before ply {plies + 1:,}."
    return ruleset._replace(summary=f"{named.summary} {rule}" if named.restriction else rule)


@app.command()
def solve(
    rules: Rules = None,
    points: Annotated[int, count("Points on the star: an even number.", least=None)] = 8,
    opening: Opening = None,
    opening_rule: OpeningRule = "win",
    as_json: JsonFlag = False,
) -> None:
    """Solve every position of a star, and count the wins, draws and losses."""
    from checkedplay import mutorere

    tablebase = mutorere.solve(_ruleset(rules, opening, opening_rule), points)
    ruleset, start, tally = tablebase.ruleset, tablebase.start, tablebase.tally
    winner = "White" if start.value == "win" else "Black"
    result = "a draw" if start.value == "draw" else f"{winner} wins on ply {start.remoteness}"
    lines = [
        f"Ruleset {ruleset.name} on {points} points. {ruleset.summary}",
        f"With perfect play: {result}.",
        f"{tablebase.states:,} positions{' after the opening' if ruleset.opening else ''}: "
        f"{tally.win:,} won, {tally.draw:,} drawn and {tally.loss:,} lost for the side to move.",
    ]
    data = {
        "rules": ruleset.name,
        "points": points,
        "opening": ruleset.opening,
        "opening_rule": ruleset.opening_rule,
        "start": start.value,
        "remoteness": start.remoteness,
        "states": tablebase.states,
        **tally._asdict(),
        "longest": tablebase.longest,
    }
    emit(data, "\n".join(lines), as_json)


@app.command()
def position(
    board: Annotated[
        list[str], typer.Argument(help="The ring in order, then the centre, such as WWWWBBBB.")
    ],
    side: Annotated[
        str | None,
        typer.Option(help="The side to move, W or B.", show_default="W, or B if --ply is odd"),
    ] = None,
    rules: Rules = None,
    ply: Annotated[int, count("Plies played so far; matters in an opening.", least=None)] = 0,
    opening: Opening = None,
    opening_rule: OpeningRule = "win",
    as_json: JsonFlag = False,
) -> None:
    """Give the value of a position, and of each move, for the side to move."""
    from checkedplay import mutorere
    from checkedplay.mutorere.position import SIDE_NAMES
    from checkedplay.mutorere.tablebase import check_ply

    check_ply(ply)
    here = mutorere.parse_position("".join(board), "WB"[ply % 2] if side is None else side)
    tablebase = mutorere.solve(_ruleset(rules, opening, opening_rule), here.points)
    outcome, options = tablebase.outcome(here, ply), tablebase.options(here, ply)

    def cell(index: int) -> str:
        return "centre" if index == here.points else str(index + 1)

    name = tablebase.ruleset.name
    lines = [f"{here.board}  {SIDE_NAMES[here.side]} to move, ruleset {name}: {outcome}"]
    moves, rows = [], []
    for move, worth in options:
        slide = f"{cell(move.source)} to {cell(move.target)}"
        rows.append(["", slide, move.after.board, worth])
        moves.append(
            {"move": slide, "from": move.source, "to": move.target, "board": move.after.board}
            | worth._asdict()
        )
    lines.append(table([""] * 4, rows, left=4) if rows else "  No legal move: the game is over.")
    data = {**here._asdict(), "rules": name, "ply": ply, **outcome._asdict()}
    emit(data | {"moves": moves}, "\n".join(lines), as_json)
