"""Play numbered games in batches: in this process, on local processes or on a Dask cluster.

A game's randomness depends only on its number, and batches come back in order, so the result is
the same wherever they were played. Only a few batches are in flight at a time.
"""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pickle import PicklingError
from typing import Any, TypeVar

from checkedplay.errors import InputError
from checkedplay.progress import progress

T = TypeVar("T")
Span = tuple[int, int]

_WORTH_SPAWNING = 4.0  # seconds of work; less than this is over before new processes are ready
_WINDOW = 64  # batches for each process between waits, which bounds the finished results held

through: Callable[..., Iterator[Any]] | None = None
"""If set, it is given ``play``, the spans, and a function that plays some; it yields each batch."""


def total(
    play: Callable[[int, int], T],
    count: int,
    *,
    batch: int,
    workers: int = 0,
    scheduler: str | None = None,
    description: str = "Playing",
) -> T:
    """Add up what :func:`batches` yields: numbers or arrays, or dicts or tuples of them."""
    tallies = batches(
        play, count, batch=batch, workers=workers, scheduler=scheduler, description=description
    )
    result = next(tallies)
    for tally in tallies:
        result = _add(result, tally)
    return result


def batches(
    play: Callable[[int, int], T],
    count: int,
    *,
    batch: int,
    workers: int = 0,
    scheduler: str | None = None,
    description: str = "Playing",
) -> Iterator[T]:
    """Yield ``play(start, stop)`` for each run of ``batch`` games among the first ``count``.

    ``workers`` is the number of local processes; 0 uses every core once the job proves long
    enough to gain from it. With ``scheduler``, the address of a Dask scheduler, the cluster plays.
    """
    if count < 1:
        raise InputError(f"the number of games must be at least 1, not {count}")
    if workers < 0:
        raise InputError(f"the number of workers must be 0 (every core) or more, not {workers}")
    starts = range(0, count, batch)
    spans = ((start, min(start + batch, count)) for start in starts)

    def played(wanted: Iterable[Span], left: int) -> Iterator[T]:
        if not scheduler:
            return _on_this_machine(play, iter(wanted), left, workers)
        from checkedplay.experiment.cluster import on_cluster

        return on_cluster(play, iter(wanted), scheduler)

    results = through(play, list(spans), played) if through else played(spans, len(starts))
    with progress(description, count) as advance:
        try:
            for result, start in zip(results, starts, strict=True):
                advance(min(batch, count - start))
                yield result
        except PicklingError:
            raise InputError(
                "a player holds something that cannot be sent to another process, such as an open "
                "file or a lock; make it inside the function, or use one local worker"
            ) from None


def _on_this_machine(
    play: Callable[[int, int], T], spans: Iterator[Span], left: int, workers: int
) -> Iterator[T]:
    from joblib import Parallel, cpu_count, delayed
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    processes = min(workers or cpu_count(), left)
    # The first batch is played here. It compiles the game once, for the workers to load, and so
    # says nothing of how long the others will take.
    for played, span in enumerate(spans, start=1):
        began = time.perf_counter()
        result = play(*span)
        ahead = (time.perf_counter() - began) * (left - played)
        yield result
        if processes > 1 and (workers or (played > 1 and ahead > _WORTH_SPAWNING)):
            break
    with Parallel(
        processes, return_as="generator", initializer=_exit_with, initargs=(os.getpid(),)
    ) as parallel:
        while window := list(islice(spans, _WINDOW * processes)):
            try:
                yield from parallel(delayed(play)(*span) for span in window)
            except TerminatedWorkerError:
                raise InputError(
                    "a worker process was killed or crashed; if memory ran out, use fewer workers"
                ) from None


def _exit_with(parent: int) -> None:
    """Make a worker stop when its parent is killed, and keep its prints off the parent's output."""
    import threading

    import psutil

    def watch(owner: psutil.Process) -> None:
        while owner.is_running():
            time.sleep(0.5)
        os._exit(1)

    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=watch, args=[psutil.Process(parent)], daemon=True).start()


def _add(first: Any, second: Any) -> Any:
    if isinstance(first, dict):
        return (
            first | second | {key: _add(first[key], second[key]) for key in first if key in second}
        )
    if isinstance(first, tuple):
        return getattr(first, "_make", tuple)(map(_add, first, second))
    return first + second
