"""What ``advise`` and ``review`` tell a person."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from checkedplay.tables import table

if TYPE_CHECKING:
    from checkedplay.experiment.asking import Advice
    from checkedplay.experiment.review import Review

_SQUARE = re.compile(r" ([a-p]\d+)$")  # of Tigris, where many may serve one purpose
_NAMED = 4


def number(value: float | None, spec: str) -> str:
    """Format a value, if there is one."""
    from checkedplay.experiment.intervals import format_number

    return "-" if value is None else format_number(value, spec)


def close_moves(ranked: Sequence["Advice"], within: float) -> list[str]:
    """List the first move and those too close behind it to tell from it, if there are any."""
    close = [a.move for a in ranked if _gap(ranked[0], a) < within]
    return close if len(close) > 1 else []


def advice_lines(ranked: Sequence["Advice"], top: int, within: float, spec: str) -> list[str]:
    """Set out advice whose moves are words. Squares that serve about as well share a row."""
    rows: dict[str, tuple[Advice, list[str]]] = {}
    last: dict[str, tuple[Advice, list[str]]] = {}
    for advice in ranked:
        purpose, *square = _SQUARE.split(advice.move)
        if square and purpose in last and _gap(last[purpose][0], advice) < within:
            last[purpose][1].append(square[0])
        else:
            rows[advice.move] = last[purpose] = advice, []
    cells = [
        [
            f"{move} (or {_some(squares)})" if squares else move,
            *(number(advice.terms.get(term), spec) for term in ranked[0].terms),
            number(advice.value, spec),
        ]
        for move, (advice, squares) in list(rows.items())[:top]
    ]
    lines = [table(["Move", *map(str.capitalize, ranked[0].terms), "Value"], cells)]
    if close := close_moves(ranked, within):
        rivals, limit = [move for move in close if move in rows], number(within, spec)
        if len(rivals) > 1:
            lines.append(f"Too close to call, within {limit}: {_some(rivals, '; ')}.")
        else:
            lines.append(f"{_SQUARE.sub('', close[0])} is clear; its square is too close to call.")
    return lines


def seat_lines(
    found: "Review", seat: int, name: str, top: int, within: float, spec: str
) -> list[str]:
    """List a seat's costliest decisions, and those that could not be judged."""
    judged = [each for each in found.judged if each.seat == seat]
    clear = [each for each in judged if each.loss >= within]
    count = f"{len(judged)} judged, of which {len(clear)} lost {number(within, spec)} or more"
    lines = [f"{name}: {count if judged else 'none judged'}."]
    if clear:
        rows = ([step, move, best, number(loss, spec)] for step, _, move, best, loss in clear[:top])
        lines.append(table(["Step", "Move", "Better", "Loss"], rows, left=3))
    if unjudged := [each for each in found.unjudged if each.seat == seat]:
        runs = groupby(enumerate(each.step for each in unjudged), lambda pair: pair[1] - pair[0])
        steps = ([step for _, step in run] for _, run in runs)
        spans = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in steps)
        lines += [f"Steps not judged: {spans}.", f"At the first, {unjudged[0].reason}."]
    return lines


def chances_table(found: "Review", names: Sequence[str]) -> str:
    """Give the chances at the start, after each quarter, and at the end."""
    last = max(found.chances)
    steps = sorted(
        {min(found.chances, key=lambda n: abs(4 * n - part * last)) for part in range(5)}
    )
    rows = (
        [name, *(f"{found.chances[step][seat].value:.0%}" for step in steps)]
        for seat, name in enumerate(names)
    )
    return table(["Chance after step", *map(str, steps)], rows)


def _gap(first: "Advice", other: "Advice") -> float:
    return float("inf") if first.value is None or other.value is None else first.value - other.value


def _some(words: Sequence[str], separator: str = ", ") -> str:
    more = f" and {len(words) - _NAMED} more" if len(words) > _NAMED else ""
    return separator.join(words[:_NAMED]) + more
