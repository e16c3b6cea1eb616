"""The Turing machine simulators beside a C loop and Quick_Sim, and the pace of the three worlds."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from math import inf
from pathlib import Path

from benchmarks.harness import Row, compile_c, cpu_seconds, in_new_process
from checkedplay.civ import CHAMPIONS, GAMES, GIANTS, Machine, Player, Sheet, Simulator, parse, run
from checkedplay.civ.crosscheck import crosscheck

FIVE = parse(CHAMPIONS["BB(5)"])
NO_LIMIT = 10**18
RUNAWAY = "1RB---_0RA---"
"""It writes 1010... eastwards for ever."""
COUNTER = "1RB1LA_0LA0RB"
"""It counts in binary for ever, so there are no long runs to skip."""
QUICK_SIM = dict(zip(GIANTS, (0.3, 0.7, 2.7), strict=True))
"""The seconds that Ligocki's Quick_Sim takes, without counting the firings of each rule."""


def measure() -> Iterator[Row]:
    plain, loop = _rates()
    if loop is None:
        yield Row("Plain stepping", _rate(plain), "no C compiler")
    else:
        measured = f"{_rate(plain)} ({loop / plain:.2f}x the time)"
        met = loop / plain <= 1.3
        yield Row("Plain stepping", measured, f"C: {_rate(loop)}", "within 1.3x", met)
    for name in ("BB(5)", "six states"):
        yield _blocks(name, loop)
    for name in GIANTS:
        yield from _giant(name)
    small = _command(CHAMPIONS["BB(4)"])
    yield Row("`civ run` of BB(4), start to finish", f"{small:.2f} s", "", "0.5 s", small <= 0.5)
    yield _agreement(3000)
    for game in GAMES:
        yield _world(game)
    for name, table in (("runaway", RUNAWAY), ("binary counter", COUNTER)):
        yield _growth(name, table)


def _rates() -> tuple[float, float | None]:
    """Return the best steps per second on BB(5) of our loop and of C's, which take turns."""
    steps, ours, theirs = run(FIVE).steps, [], []
    with tempfile.TemporaryDirectory() as folder:
        program = compile_c(Path(__file__).with_name("civ_loop.c"), Path(folder))
        for _ in range(8):
            ours.append(steps / cpu_seconds(partial(_step, FIVE, steps)))
            if program is not None:
                counted, seconds = subprocess.check_output([program, str(FIVE)]).split()
                theirs.append(int(counted) / float(seconds))
    return max(ours), max(theirs, default=None)


def _blocks(name: str, loop: float | None) -> Row:
    work = partial(run, parse(CHAMPIONS[name]), NO_LIMIT)
    steps, seconds = work().steps, cpu_seconds(work, repeat=5)
    title, measured = f"Blocks, {name}, {steps:,} steps", f"{1000 * seconds:.1f} ms"
    if loop is None:
        return Row(title, measured, "no C compiler")
    gain = steps / loop / seconds
    baseline = f"C, at its rate on BB(5): {steps / loop:.2f} s"
    return Row(title, f"{measured} ({gain:,.0f}x faster)", baseline, "10x faster", gain >= 10)


def _giant(name: str) -> Iterator[Row]:
    table, target = GIANTS[name], QUICK_SIM[name]
    for title, seconds in (
        (f"To the halt, {name}", cpu_seconds(partial(run, parse(table), inf), repeat=3)),
        ("The same by `civ run`, start to finish", _command(table, "--max-steps", "inf")),
    ):
        yield Row(
            title, f"{seconds:.2f} s", f"Quick_Sim: {target} s", "no slower", seconds <= target
        )


def _command(*arguments: str) -> float:
    """Return the least processor time that ``civ run`` takes in five new processes."""
    command, times = [sys.executable, "-m", "checkedplay", "civ", "run", "--json", *arguments], []
    for _ in range(5):
        before = os.times()
        subprocess.check_output(command)
        after = os.times()
        times.append(
            after.children_user
            + after.children_system
            - before.children_user
            - before.children_system
        )
    return min(times)


def _agreement(machines: int) -> Row:
    check = crosscheck(machines, 30_000, seed=2)
    return Row(
        f"Shortcuts against plain stepping, {machines:,} random machines",
        f"{len(check.faults)} differ; {check.with_shortcuts:,} took a shortcut",
        target="none differs",
        met=not check.faults,
    )


def _world(game: str) -> Row:
    sheet = Sheet(FIVE, game)
    usual, large = (cpu_seconds(partial(_play, sheet, steps)) for steps in (10_000, 100_000))
    return Row(
        f"Playing {sheet.game.title}, 10^5 instructions",
        f"{large:.2f} s",
        f"10^4: {usual:.2f} s",
    )


def _growth(name: str, table: str) -> Row:
    (usual, usual_mb), (large, large_mb) = (
        in_new_process(_timed_run, table, steps) for steps in (10**8, 10**9)
    )
    return Row(
        f"{name}, 10^9 steps",
        f"{large:.2f} s, {large_mb:.0f} MB",
        f"10^8: {usual:.2f} s, {usual_mb:.0f} MB",
        "memory within 10%",
        large_mb <= 1.1 * usual_mb,
    )


def _timed_run(table: str, steps: int) -> float:
    _step(FIVE, 1)  # loads the compiled code
    return cpu_seconds(partial(run, parse(table), steps))


def _step(machine: Machine, steps: int) -> None:
    Simulator(machine).run(steps)


def _play(sheet: Sheet, steps: int) -> None:
    Player(sheet).run(steps)


def _rate(steps_per_second: float) -> str:
    return f"{steps_per_second / 1e6:.0f} M steps/s"
