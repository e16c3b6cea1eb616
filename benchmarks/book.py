"""A copy of this book: computed from nothing, built again, and previewed as it is edited."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from subprocess import PIPE
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import urlopen

from benchmarks.harness import Row, book_seconds
from checkedplay.publish.book.layout import Book, Notebook
from checkedplay.publish.commands.starter import copy_book
from checkedplay.publish.store import files

_PROSE = "\n# %% [markdown]\n# {}\n"
_PLOT = """
# %% tags=["remove-input"]
import matplotlib.pyplot as plt

words = "{}"
record.figure("trial", plt.plot(list(words.encode()))[0].axes, caption=words)
"""


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        book, compiled = Book(Path(name, "book")), Path(name, "compiled")
        copy_book(book.root)
        env = os.environ | {"NUMBA_CACHE_DIR": str(compiled)}
        saved = {each: _stored_seconds(book, each) for each in book.notebooks()}

        whole = book_seconds(book.root, "build", env=env)
        baseline = f"{sum(saved.values()) / 60:.0f} min more in its stored steps"
        yield Row("A first `build`, from nothing", f"{whole:.0f} s", baseline, "70 s", whole <= 70)
        kernels = sorted(each.name.partition("-")[0] for each in compiled.rglob("*.nbc"))
        yield Row("Functions that it compiles", str(len(kernels)), ", ".join(kernels))
        size = sum(each.stat().st_size for each in (book.root / files.FOLDER).rglob("*.json")) / 1e6
        yield Row("The store", f"{size:.1f} MB", "", "20 MB", size <= 20)

        again = min(book_seconds(book.root, "build", env=env) for _ in range(3))
        longest = max(book.notebooks(), key=lambda each: len(book.read(each.source)))
        source = book.root / longest.source
        source.write_bytes(source.read_bytes() + _PROSE.format("Some new words.").encode())
        edited = book_seconds(book.root, "build", env=env)
        baseline = f"{edited:.0f} s after an edit to prose"
        yield Row("`build` with nothing changed", f"{again:.1f} s", baseline, "3 s", again <= 3)

        slowest = max(saved, key=saved.__getitem__)
        with _preview(book, env) as address:
            shown = _seconds_to_show(book, longest, address, _PROSE)
            title = "`preview` serves an edit to the prose of the longest chapter"
            yield Row(title, f"{shown:.1f} s", f"{edited:.0f} s by `build`", "2 s", shown <= 2)

            shown = _seconds_to_show(book, slowest, address, _PLOT)
            title = f"`preview` serves a new plot in the slowest chapter, {slowest.source}"
            baseline = f"{saved[slowest]:.0f} s more in its stored steps"
            yield Row(title, f"{shown:.1f} s", baseline, "5 s", shown <= 5)


def _stored_seconds(book: Book, notebook: Notebook) -> float:
    """Return how long a chapter's stored calls took when they were computed."""
    if not (book.root / notebook.store).exists():
        return 0
    return sum(call.seconds for call in files.read(book.root, notebook.store)[1].values())


@contextmanager
def _preview(book: Book, env: dict[str, str]) -> Iterator[str]:
    command = [sys.executable, "-m", "checkedplay", "preview", "--port", "0"]
    with subprocess.Popen(command, cwd=book.root, env=env, stdout=PIPE, text=True) as run:
        try:
            yield re.search(r"http\S+", run.stdout.readline())[0]
        finally:
            run.terminate()


def _seconds_to_show(book: Book, notebook: Notebook, address: str, cell: str) -> float:
    """Return the median time from saving a new last cell until the page has what it says."""
    source, times = book.root / notebook.source, []
    before = source.read_bytes()
    _wait_for(address + notebook.page, "No drift and no errors")
    for letter in "ABCDE":
        time.sleep(3)  # the author types
        began = time.monotonic()
        source.write_bytes(before + cell.format(f"Version {letter}.").encode())
        _wait_for(address + notebook.page, f"Version {letter}.")
        times.append(time.monotonic() - began)
    source.write_bytes(before)
    return median(times)


def _wait_for(address: str, words: str) -> None:
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        try:
            with urlopen(address) as page:
                if words in page.read().decode():
                    return
        except HTTPError:  # the first build has not ended
            pass
        time.sleep(0.05)
    raise TimeoutError(f"{address} never showed {words!r}")
