"""The learned players: their speed, and the contests that no chapter reports."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import coguire, tigris_board
from benchmarks.harness import Row
from checkedplay.coguire import tournament
from checkedplay.tigris.board import selfplay

SEED = 7  # neither the book's seed nor one that any player was trained on
AIM = 15
"""Times the speed of `search`. That is three times a `learned` that played 31 games a second."""
RELEASED = Path(__file__).parents[1] / "tests/coguire/released-weights.json"
SEARCHES = ("search", "search:rollouts=128", "search:rollouts=64,bag=80")


def measure() -> Iterator[Row]:
    search = tigris_board.rate(["search"] * 2, 40)
    for name in ("learned", "tactician:width=1", "tactician"):
        speed = tigris_board.rate([name] * 2, 400)
        target = () if name == "tactician" else (f"{AIM} times search", speed >= AIM * search)
        yield Row(
            f"Tigris: {name} games, 2 players",
            f"{speed:,.0f} a second per core ({speed / search:.1f} times)",
            f"{search:.1f} for search",
            *target,
        )
    share = selfplay(["tactician:width=1", "learned"], 1_000, seed=SEED).wins[0]
    yield Row(
        "Tigris: tactician:width=1 against learned, 1,000 games",
        f"{share:.1%}",
        "50% for an equal",
        "no weaker",
        share.low >= 0.5,
    )
    yield from coguire_rows()


def coguire_rows() -> Iterator[Row]:
    share = tournament(
        ["council", *[f"learned:weights={RELEASED}"] * 3], games=4_000, seed=SEED
    ).wins[0]
    yield Row(
        "Coguire: council against 3 learned of 4,000 games' training, 4,000 games",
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
