"""The data for the playable board, which looks up every move and value and knows no rule."""

from collections.abc import Sequence
from typing import Any

from checkedplay.mutorere import Position, Tablebase, start
from checkedplay.mutorere.census import game_graph
from checkedplay.mutorere.position import HOLE, as_white
from checkedplay.mutorere.rules import FREE, Ruleset, legal_moves

_MAY_MOVE = "-"
_REASONS = {
    "h": "It is empty: choose the piece that is to slide there.",
    "t": "That piece is your opponent's.",
    "f": "No line leads straight from it to the empty place.",
    "r": "The ruleset forbids it. {summary}",
    "o": "It would win too early. {summary}",
}


def _refusals(position: Position, ruleset: Ruleset, ply: int) -> str:
    """A letter for each cell: the first rule that stops a move from it, found by lifting rules."""
    unbanned = ruleset._replace(opening=0)
    passed = {
        reason: {move.source for move in legal_moves(position, rules, ply)}
        for reason, rules in (
            ("f", unbanned._replace(restriction=FREE)),
            ("r", unbanned),
            ("o", ruleset),
        )
    }

    def refusal(cell: int, piece: str) -> str:
        if piece != position.side:
            return "h" if piece == HOLE else "t"
        return next((reason for reason, cells in passed.items() if cell not in cells), _MAY_MOVE)

    return "".join(refusal(cell, piece) for cell, piece in enumerate(position.board))


def _entry(tablebase: Tablebase, position: Position, ply: int) -> str:
    """The cells that may move, a digit each, then a colon and the remoteness if there is one."""
    cells = "".join(str(move.source) for move in legal_moves(position, tablebase.ruleset, ply))
    remoteness = tablebase.outcome(position, ply).remoteness
    return cells if remoteness is None else f"{cells}:{remoteness}"


def play_data(tablebases: Sequence[Tablebase]) -> dict[str, Any]:
    """For each ruleset, a table for each ply of its opening, and one for the rest of the game.

    Each maps a reachable board, recoloured so that White is to move, to its entry. The last tables
    are large and rulesets share them, so they are stored once for each restriction.

    An entry ends in a slash and a letter for each cell, which its ruleset's
    `reasons` turns into why no move can be made from there.
    """
    tables: dict[str, dict[str, str]] = {}
    rulesets: list[dict[str, Any]] = []
    for tablebase in tablebases:
        ruleset = tablebase.ruleset
        names = [f"{ruleset.name}{ply}" for ply in range(ruleset.opening)]
        names.append(str(ruleset.restriction))
        for position, ply in sorted(game_graph(ruleset, tablebase.points)):
            entry = f"{_entry(tablebase, position, ply)}/{_refusals(position, ruleset, ply)}"
            tables.setdefault(names[ply], {})[as_white(position)] = entry
        reasons = {key: text.format(summary=ruleset.summary) for key, text in _REASONS.items()}
        rulesets.append(
            {"name": ruleset.name, "summary": ruleset.summary, "tables": names, "reasons": reasons}
        )
    return {"start": start(tablebases[0].points).board, "rulesets": rulesets, "tables": tables}
