"""The learned players against the best hand-tuned ones: strength and speed."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import coguire, tigris_board
from benchmarks.harness import Row
from checkedplay.coguire import tournament
from checkedplay.experiment.learning.weights import RUNS
from checkedplay.tigris.board import selfplay

SEED = 7  # neither the book's seed nor one that any player was trained on
SEEDS = {"learned-search": 515151}  # its default `samples` was chosen on SEED
CONTESTS = (
    ("Tigris", selfplay, "learned", ["search"], 200, 0.60),
    ("Tigris", selfplay, "learned", ["search"] * 3, 200, 0.32),
    ("Tigris", selfplay, "learned-search", ["search"], 150, 0.75),
    ("Coguire", tournament, "learned", ["investor"] * 3, 1_000, 0.40),
)
RELEASED = Path(__file__).parents[1] / "tests/coguire/released-weights.json"
SEARCHES = ("search", "search:rollouts=128", "search:rollouts=64,bag=80")


def measure() -> Iterator[Row]:
    for game, play, name, rivals, games, target in CONTESTS:
        for run in range(1, RUNS + 1):
            seed = SEEDS.get(name, SEED)
            share = play([f"{name}:run={run}", *rivals], games=games, seed=seed).wins[0]
            yield Row(
                f"{game}: {name}, run {run}, against {len(rivals)} {rivals[0]}, {games:,} games",
                f"{share:.1%}",
                f"{1 / (1 + len(rivals)):.0%} for an equal",
                f"wins at least {target:.0%}",
                share.value >= target,
            )
    learned, search = tigris_board.rate(["learned"] * 2, 100), tigris_board.rate(["search"] * 2, 20)
    yield Row(
        "Tigris: learned games, 2 players",
        f"{learned:,.0f} a second per core ({learned / search:.1f} times)",
        f"{search:.1f} for search",
        "5 times search",
        learned >= 5 * search,
    )
    yield from coguire_rows()


def coguire_rows() -> Iterator[Row]:
    share = tournament(
        ["council", *[f"learned:weights={RELEASED}"] * 3], games=4_000, seed=SEED
    ).wins[0]
    yield Row(
        "Coguire: council against 3 learned with the released weights, 4,000 games",
        f"{share:.1%}",
        "25% for an equal",
        "wins at least 32%",
        share.value >= 0.32,
    )
    for search in SEARCHES:
        share = tournament([search, *["council"] * 3], games=120, seed=SEED).wins[0]
        yield Row(
            f"Coguire: {search} against 3 council, 120 games",
            f"{share:.1%}",
            "25% for an equal",
            "wins under 25%",
            share.high < 0.25,
        )
    learned, tuned = coguire.rate(["learned"] * 4, 300), coguire.rate(["investor"] * 4, 3_000)
    yield Row(
        "Coguire: learned games, 4 players",
        f"{learned:,.0f} a second per core (each as long as {tuned / learned:.1f} of investor)",
        f"{tuned:,.0f} for investor",
        "no longer than 13 of investor",
        tuned <= 13 * learned,
    )
    yield Row(
        "Coguire: council games, 4 players",
        f"{coguire.rate(['council'] * 4, 40):,.0f} a second per core",
    )
