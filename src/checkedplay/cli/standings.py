"""Standings, for a program and for a person."""

import math
from typing import TYPE_CHECKING, Any

from checkedplay.tables import table

if TYPE_CHECKING:
    from checkedplay.experiment import Estimate, Standings


def report(standings: "Standings", spec: str) -> tuple[dict[str, Any], str]:
    """Give the JSON keys and the text that every tournament shares. ``spec`` formats a score."""
    from checkedplay.experiment.comparisons import samples_to_settle
    from checkedplay.experiment.intervals import format_number

    games, seed, names = standings.games, standings.seed, standings.names
    # The games of one shared deal say nothing about how much deals vary.
    one_deal = standings.deal > 1 and games <= standings.deal

    def interval(each: "Estimate") -> list[float] | None:
        return None if one_deal or math.isinf(each.margin) else [each.low, each.high]

    def cell(each: "Estimate", form: str) -> str:
        return format(each, form) if interval(each) else format_number(each.value, form)

    data: dict[str, Any] = {"games": games, "seed": seed, "players": names}
    columns = {
        "win_share": (standings.wins, ".1%"),
        f"mean_{standings.SCORE}": (standings.score, spec),
        "mean_place": (standings.place, ".2f"),
    }
    for key, (estimates, _) in columns.items():
        data[key] = [each.value for each in estimates]
        data[f"{key}_interval"] = list(map(interval, estimates)) if interval(estimates[0]) else None
    cells = ([cell(each, form) for each in estimates] for estimates, form in columns.values())
    headings = ["Player", *(key.replace("_", " ").capitalize() for key in columns)]

    lines = [f"{names[0]} against {names[1] if len(names) == 2 else 'the mean of the others'}:"]
    for prefix, measure, gap, form in (
        ("win_", "wins", standings.win_advantage, ".1%"),
        ("", standings.SCORE, standings.advantage(), spec),
    ):
        needed = samples_to_settle(gap) if interval(gap) else None
        verdict = _verdict(gap) if interval(gap) else "not settled"
        data |= {
            f"{prefix}advantage": gap.value,
            f"{prefix}advantage_interval": interval(gap),
            f"{prefix}verdict": verdict,
            f"{prefix}games_to_settle": needed,
        }
        more = f"; a gap of this size takes about {needed:,} games" if needed else ""
        lines.append(f"  in {measure}, {cell(gap, form)}: {verdict}{more}")

    note = "one deal, so no intervals" if one_deal else "95% intervals in brackets"
    title = f"{games:,} {'games' if games > 1 else 'game'}, seed {seed} ({note})"
    return data, "\n".join([title, table(headings, zip(names, *cells, strict=True)), "", *lines])


def _verdict(gap: "Estimate") -> str:
    if gap.low == gap.high == 0:
        return "level on every deal"
    return "ahead" if gap.low > 0 else "behind" if gap.high < 0 else "not settled"
