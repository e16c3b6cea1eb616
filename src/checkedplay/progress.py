"""Show progress on standard error, but only once work has lasted long enough to need it."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DELAY = 2.0  # seconds of silence before anything is shown
_LOG_PERIOD = 15.0  # seconds between lines when standard error is a file or a pipe
_POLL = 0.1
_COMPILING = "Compiling the engine (first use only)"
_REPORTING = threading.Lock()  # held by the outermost piece of work, so that its parts stay silent


@contextmanager
def progress(
    description: str, total: int | None = None, *, quiet: bool = False
) -> Iterator[Callable[[int], None]]:
    """Yield a function that adds to the amount of work done.

    A terminal gets a bar and a log gets a line now and then. A notebook gets nothing, because its
    stored output must not depend on the speed of the machine. If ``quiet``, only a wait for the
    compiler is reported.
    """
    meter = _Meter(description, total, quiet)
    reporter = threading.Thread(target=meter.report, daemon=True)
    outermost = not quiet and _REPORTING.acquire(blocking=False)
    if (quiet or outermost) and "ipykernel" not in sys.modules:
        reporter.start()
    try:
        yield meter.advance
    finally:
        meter.finished.set()
        if reporter.is_alive():
            reporter.join()
        if outermost:
            _REPORTING.release()


class _Meter:
    def __init__(self, description: str, total: int | None, quiet: bool) -> None:
        self.description = description
        self.total = total
        self.quiet = quiet
        self.done = 0
        self.finished = threading.Event()

    def advance(self, amount: int) -> None:
        self.done += amount

    def report(self) -> None:
        if self.finished.wait(DELAY):
            return
        if sys.stderr.isatty() and not self.quiet:
            self._draw_bar()
        else:
            self._log_lines()

    def _log_lines(self) -> None:
        due, told = 0.0, False
        while not self.finished.wait(_POLL):
            if _compiling():
                if not told:
                    print(_COMPILING, file=sys.stderr, flush=True)
                due, told = time.monotonic() + DELAY, True
            elif not self.quiet and time.monotonic() >= due:
                state = f"{self.done:,} of {self.total:,}" if self.total else "working"
                print(f"{self.description}: {state}", file=sys.stderr, flush=True)
                due = time.monotonic() + _LOG_PERIOD

    def _draw_bar(self) -> None:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(escape(self.description), total=self.total)
            while not self.finished.wait(_POLL):
                doing = _COMPILING if _compiling() else escape(self.description)
                bar.update(task, completed=self.done, description=doing)


def _compiling() -> bool:
    if "checkedplay.jit" not in sys.modules:  # it is slow to load, and some work needs none
        return False
    from checkedplay.jit import compiling

    return compiling()
