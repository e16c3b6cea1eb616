"""Which feature of the board best foretells a merger within one round of the table.

Each feature gets a forecast for each of its values: the rate of mergers at that value in the
training games. On other games we score it by Brier skill,

    1 - sum (forecast - outcome)^2 / sum (base rate - outcome)^2,

which is 0 for a feature that says nothing and 1 for one that is never wrong. Only positions with
two or more chains on the board count, since no others can merge at once.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from checkedplay.coguire.players.batch import Games, self_play
from checkedplay.coguire.players.mixed import Bulk
from checkedplay.coguire.rules.layout import EMPTY, LOOSE, NEIGHBOURS, TILES
from checkedplay.coguire.rules.legal import JOINS
from checkedplay.coguire.rules.state import ALL_CHAINS, COUNT, PLACE
from checkedplay.coguire.studies.bulk import BATCH, compiled
from checkedplay.experiment import Estimate, Moments, total
from checkedplay.structs import Ints, Records

ROUND = 4
FEATURES = (
    "bridge cells",
    "share of bridges",
    "two-tile gaps",
    "unsafe chains",
    "chains on the board",
    "smallest chain",
    "largest chain",
    "loose tiles",
    "tiles played",
)
VALUES = 25
"""Each feature is cut to this many values, the last of which stands for all larger ones."""
BRIDGE_GROUPS = {"none": 0, "1 to 3": 1, "4 to 6": 4, "7 to 10": 7, "11 or more": 11}
PARTS = 1000
"""Forecasts are rounded to thousandths, so that scores add up exactly."""

PAIRS = np.array([(a, b) for a in range(TILES) for b in NEIGHBOURS[a] if b > a]).T


def features(tables: Records) -> Ints:
    """A row for each table and a column for each of FEATURES.

    A bridge cell is an empty cell whose tile would merge chains now. A two-tile gap is a pair of
    neighbouring empty cells, each beside one chain, whose two tiles would. The share of
    bridges is among the empty cells. Features with a wide range are counted in steps.
    """
    chains = np.where(tables["board"] == EMPTY, tables["touching"] & ALL_CHAINS, 0)
    safe, sizes = tables["safe"][:, None], tables["sizes"]
    first, second = np.where(COUNT[chains] == 1, chains, 0).T[PAIRS]
    bridges = JOINS[safe, chains].sum(axis=1)
    columns = [
        bridges,
        50 * bridges // np.maximum(1, TILES - tables["used"]),
        JOINS[safe, (first | second).T].sum(axis=1),
        COUNT[tables["active"] & ~tables["safe"]],
        COUNT[tables["active"]],
        np.where(sizes > 0, sizes, TILES).min(axis=1),
        sizes.max(axis=1) // 2,
        (tables["board"] == LOOSE).sum(axis=1),
        tables["used"] // 4,
    ]
    values: Ints = np.minimum(np.column_stack(columns), VALUES - 1)
    return values


def positions(games: Games) -> tuple[Ints, Ints, Ints]:
    """Play the games. For each turn's start: its game, its features, and whether a merger came."""
    tables, seen = games.tables, []
    for rows in games.waiting(PLACE):
        now = tables.take(rows)
        seen.append(
            np.column_stack(
                [rows, now["turns"], now["mergers"], COUNT[now["active"]], features(now)]
            )
        )
    game, turn, mergers, chains, *values = np.concatenate(seen).T
    # Mergers before each turn. A turn with no tile to place takes the count of the next one.
    before = np.tile(tables["mergers"][:, None], turn.max() + ROUND + 1)
    before[game, turn] = mergers
    before = np.minimum.accumulate(before[:, ::-1], axis=1)[:, ::-1]
    merged, kept = before[game, turn + ROUND] > mergers, chains > 1
    return game[kept], np.column_stack(values)[kept], merged[kept].astype(np.int64)


def _train(bot: Bulk, seed: int, start: int, stop: int) -> Ints:
    """Counts by feature, value and outcome."""
    _, values, merged = positions(self_play(bot, seed, start, stop))
    counts = np.zeros((len(FEATURES), VALUES, 2), np.int64)
    np.add.at(counts, (np.arange(len(FEATURES)), values, merged[:, None]), 1)
    return counts


def _test(bot: Bulk, seed: int, forecasts: Ints, base: int, start: int, stop: int) -> Moments:
    game, values, merged = positions(self_play(bot, seed, start, stop))
    errors = np.zeros((stop - start, len(FEATURES) + 1), np.int64)
    said = np.column_stack([forecasts[np.arange(len(FEATURES)), values], np.full(len(game), base)])
    np.add.at(errors, game, (said - PARTS * merged[:, None]) ** 2)
    errors //= PARTS
    bridges = np.zeros((stop - start, len(BRIDGE_GROUPS), 2), np.int64)
    group = np.digitize(values[:, 0], list(BRIDGE_GROUPS.values())) - 1
    np.add.at(bridges, (game, group, merged), 1)
    return Moments.of({"errors": errors, "bridges": bridges}, seed)


class Forecasts(NamedTuple):
    """Results on the held-out games."""

    skill: dict[str, Estimate]
    by_bridges: dict[str, Estimate]
    """The rate of mergers, by the number of bridge cells."""


def compare_forecasts(
    bot: str, *, games: int, seed: int, workers: int = 0, scheduler: str | None = None
) -> tuple[Forecasts, dict[str, Estimate]]:
    """Fit on ``games`` games with seed ``seed + 1``, and score on as many with seed ``seed``.

    Also give the skill of the share of bridges less that of each feature, on the same games.
    """
    run = partial(total, count=games, batch=BATCH, workers=workers, scheduler=scheduler)
    counts = run(partial(_train, compiled(bot), seed + 1))
    base = int(PARTS * counts[0, :, 1].sum() // counts[0].sum())
    # One imagined position at the base rate gives a forecast for values that training never saw.
    forecasts = (PARTS * counts[:, :, 1] + base) // (counts.sum(axis=2) + 1)
    tally = run(partial(_test, compiled(bot), seed, forecasts, base))
    *errors, plain = tally["errors"]
    skills = [tally.ratio(plain - error, plain) for error in errors]
    rates = [tally.ratio(merged, quiet + merged) for quiet, merged in tally["bridges"]]
    by_bridges = dict(zip(BRIDGE_GROUPS, rates, strict=True))
    error_of = dict(zip(FEATURES, errors, strict=True))
    edges = {f: tally.ratio(error_of[f] - error_of["share of bridges"], plain) for f in FEATURES}
    return Forecasts(dict(zip(FEATURES, skills, strict=True)), by_bridges), edges
