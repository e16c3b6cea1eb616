"""Set a table in plain text, and keep text as text in a spreadsheet."""

import io
import sys
from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, left: int = 1) -> str:
    """Set the first ``left`` columns to the left and the others to the right. Nothing is cut."""
    from rich.console import Console
    from rich.table import Table

    grid = Table(box=None, pad_edge=False, show_header=any(headings))
    for column, heading in enumerate(headings):
        grid.add_column(heading, justify="left" if column < left else "right")
    for row in rows:
        grid.add_row(*map(str, row))
    page = io.StringIO()
    plain = {"markup": False, "emoji": False, "force_jupyter": False, "color_system": None}
    Console(file=page, width=sys.maxsize, height=1, **plain).print(grid)  # type: ignore[arg-type]
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
