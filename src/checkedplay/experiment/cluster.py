"""Play batches on a Dask cluster whose workers have the same sources of this package."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from pickle import PicklingError
from typing import Any, TypeVar

from checkedplay.errors import InputError
from checkedplay.sources import package_fingerprint

T = TypeVar("T")

CONNECT_SECONDS = 3
WORKER_SECONDS = 20
SILENT_SECONDS = 30
_POLL_SECONDS = 1
_QUEUED_PER_THREAD = 4


def on_cluster(
    play: Callable[[int, int], T], spans: Iterator[tuple[int, int]], address: str
) -> Iterator[T]:
    """Yield ``play(start, stop)`` for each span, in order.

    The scheduler replays whatever a lost worker held, and a replayed batch gives the same result.
    """
    with _connect(address) as client:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        task = _guarded(play)
        pending: deque[Any] = deque()
        try:
            window = _QUEUED_PER_THREAD * _count_threads(client, address)
            for span in spans:
                pending.append(client.submit(task, *span, pure=False))
                if len(pending) > window:
                    yield _result(client, pending.popleft(), address)
            while pending:
                yield _result(client, pending.popleft(), address)
        except (CancelledError, ClosedClientError, ConnectionError, KilledWorker) as error:
            raise InputError(f"the Dask cluster at {address} stopped working: {error}") from None


def _guarded(play: Callable[[int, int], T]) -> Callable[[int, int], tuple[str | None, object]]:
    """Make a task that gives a refusal or a result, on whichever worker it reaches.

    Dask sends our functions by name, so a worker would play its own version of them. An inner
    function travels whole, and this one unpacks ``play`` only once the worker has passed. Until
    then it must need nothing of ours, not even in its annotations.
    """
    import cloudpickle

    try:
        packed, ours = cloudpickle.dumps(play), package_fingerprint()
    except TypeError as error:
        raise PicklingError from error

    def task(start: int, stop: int) -> tuple[str | None, object]:
        import pickle
        from importlib.util import find_spec

        from distributed import get_worker

        worker = f"the Dask worker at {get_worker().address}"
        if find_spec("checkedplay") is None:
            return f"{worker} does not have checkedplay", None
        try:
            from checkedplay.sources import package_fingerprint

            same = package_fingerprint() == ours
        except ImportError:
            same = False
        if not same:
            return f"{worker} has other sources of checkedplay than this process", None
        try:
            unpacked = pickle.loads(packed)
        except (ImportError, AttributeError) as error:
            return f"{worker} lacks code that these games need ({error})", None
        return None, unpacked(start, stop)

    return task


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a scheduler needs Dask: install this package with its 'cluster' extra"
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _count_threads(client: Any, address: str) -> int:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise InputError(
            f"the Dask scheduler at {address} had no workers after {WORKER_SECONDS} seconds"
        ) from None
    return max(1, sum(client.nthreads().values()))


def _result(client: Any, future: Any, address: str) -> Any:
    refusal, result = client.sync(_fetch, client, future, address)
    if refusal:
        raise InputError(f"{refusal}; install the same code there, and restart the worker")
    return result


async def _fetch(client: Any, future: Any, address: str) -> Any:
    """Wait for a batch for as long as any worker's heart beats. Dask would wait for ever."""
    fetching = asyncio.ensure_future(future)
    heard: set[float] = set()
    last_news = time.monotonic()
    while True:
        await asyncio.wait([fetching], timeout=_POLL_SECONDS)
        if fetching.done():
            return fetching.result()
        if (beats := await _heartbeats(client.scheduler)) - heard:
            heard, last_news = beats, time.monotonic()
        elif time.monotonic() - last_news > SILENT_SECONDS:
            # Closing the client ends the fetch, with an error that would be logged if left unread.
            fetching.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
            raise InputError(
                f"the Dask cluster at {address} has lost every worker: "
                f"none was heard from for {SILENT_SECONDS} seconds"
            )


async def _heartbeats(scheduler: Any) -> set[float]:
    """Ask when the scheduler last heard from each worker, by its own clock."""
    if scheduler is None:  # the client is trying to connect again
        return set()
    try:
        about = await asyncio.wait_for(scheduler.identity(n_workers=-1), CONNECT_SECONDS)
    except OSError:
        return set()
    return {worker["last_seen"] for worker in about["workers"].values()}
