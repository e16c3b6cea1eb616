"""Tigris & Euphrates: the exact toy model against a simulation, and treasure placement."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Row, command_seconds, cpu_seconds, in_new_process
from checkedplay.tigris import lattice, place_treasures
from checkedplay.tigris.lattice import MAX_POINTS
from checkedplay.tigris.model import distribution
from checkedplay.tigris.post import Protocol, exact_numbers, simulated_numbers


def measure() -> Iterator[Row]:
    # Each in a new process, so that the exact side pays for building its tables.
    (exact, numbers), exact_memory = in_new_process(_post_seconds, False)
    (simulated, _), simulated_memory = in_new_process(_post_seconds, True)
    yield Row(
        f"The post's {numbers} model numbers, exact",
        f"{exact:.2f} s, {exact_memory:.0f} MB ({simulated / exact:.0f} times faster)",
        f"{simulated:.2f} s, {simulated_memory:.0f} MB (NumPy simulation, the post's sample sizes)",
        "5 times faster",
        simulated >= 5 * exact,
    )

    for points in (36, 80, MAX_POINTS):  # 80 points have ten times the portfolios of 36
        seconds, memory = in_new_process(_chain_seconds, points)
        yield Row(
            f"The chain to {points} points ({lattice.size(points):,} portfolios)",
            f"{seconds:.3f} s, {memory:.0f} MB",
        )

    few, many = (
        cpu_seconds(partial(_place_many_times, treasures), repeat=3) for treasures in (6, 10**100)
    )
    yield Row(
        "Placing 10^100 treasures",
        f"{many * 1e3:.0f} µs",
        f"{few * 1e3:.0f} µs (6 treasures)",
        "under 1 ms",
        many < 1,
    )

    command = command_seconds("tigris", "score", "3,5,9,5", "--treasures", 10**100)
    yield Row(
        "`tigris score` with 10^100 treasures",
        f"{command:.2f} s",
        f"{command_seconds('--help'):.2f} s (`--help`)",
        "under 0.5 s",
        command < 0.5,
    )


def _post_seconds(simulate: bool) -> tuple[float, int]:
    began = time.process_time()
    numbers = simulated_numbers(Protocol(), seed=0) if simulate else exact_numbers(Protocol())
    return time.process_time() - began, len(numbers)


def _chain_seconds(points: int) -> float:
    return cpu_seconds(lambda: distribution(points, Protocol.discipline).mean_floor)


def _place_many_times(treasures: int) -> None:
    """Place the treasures a thousand times, so that the seconds read as milliseconds each."""
    for _ in range(1000):
        place_treasures((3, 5, 9, 5), treasures)
