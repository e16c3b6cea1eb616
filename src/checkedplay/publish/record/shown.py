"""Record each Matplotlib figure that a cell shows, with no call of the notebook's."""

from collections.abc import Callable
from typing import Any

from checkedplay.publish.record.recorder import Record, latest_figures


def record_shown_figures(shell: Any, topic: str, name: str, is_exempt: Callable[[], bool]) -> None:
    """Have a shell record its figures as ``name``-1 and so on, but for a cell that is exempt."""
    record, count = Record(topic), 0

    def show(figure: Any) -> None:
        nonlocal count
        if is_exempt():
            raise NotImplementedError  # which has IPython show it in its own way
        if figure.stale or figure not in latest_figures:  # or it would be shown twice over
            count += 1
            record._figure(f"{name}-{count}", figure)

    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", show)
    shell.events.register("pre_run_cell", lambda _: latest_figures.clear())
