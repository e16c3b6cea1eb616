"""A copy of this book: computed from nothing, built again, and previewed as it is edited."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import urlopen

from benchmarks.harness import Row, book_seconds
from checkedplay.publish.book.layout import Book
from checkedplay.publish.commands.starter import copy_book


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        book = Book(Path(name, "book"))
        copy_book(book.root)
        uncompiled = os.environ | {"NUMBA_CACHE_DIR": str(Path(name, "compiled"))}
        whole = book_seconds(book.root, "build", env=uncompiled)
        title = "Every chapter and the site from nothing, compiling included"
        yield Row(title, f"{whole / 60:.1f} min", "", "8 min", whole <= 480)

        again = min(book_seconds(book.root, "build", env=uncompiled) for _ in range(3))
        longest = max(book.notebooks(), key=lambda each: len(book.read(each.source)))
        _add_words(book.root / longest.source, "Some new words.")
        edited = book_seconds(book.root, "build", env=uncompiled)
        baseline = f"{edited:.0f} s after an edit to prose"
        yield Row("`build` with nothing changed", f"{again:.1f} s", baseline, "3 s", again <= 3)

        shown = _preview_seconds(book.root, longest.source, longest.page, uncompiled)
        title = "`preview` serves an edit to the prose of the longest chapter"
        measured = f"{shown:.1f} s ({edited / shown:.0f} times sooner)"
        yield Row(title, measured, f"{edited:.0f} s by `build`", "2 s", shown <= 2)


def _preview_seconds(root: Path, source: str, page: str, env: dict[str, str]) -> float:
    """Return the median time from a save to a page that has the new words."""
    command = [sys.executable, "-m", "checkedplay", "preview", "--port", "0"]
    with subprocess.Popen(command, cwd=root, env=env, stdout=subprocess.PIPE, text=True) as run:
        try:
            address, times = re.search(r"http\S+", run.stdout.readline())[0] + page, []
            _wait_for(address, "No drift and no errors")
            for letter in "ABCDE":
                time.sleep(3)  # the author types
                began = time.monotonic()
                _add_words(root / source, f"Sentence {letter}.")
                _wait_for(address, f"Sentence {letter}.")
                times.append(time.monotonic() - began)
            return median(times)
        finally:
            run.terminate()


def _add_words(source: Path, words: str) -> None:
    with source.open("a", encoding="utf-8") as file:
        file.write(f"\n# %% [markdown]\n# {words}\n")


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
