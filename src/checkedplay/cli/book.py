"""The commands that execute, check and build the book."""

import math
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from checkedplay.cli.common import JsonFlag, Replace, count, emit
from checkedplay.errors import InputError

if TYPE_CHECKING:
    from checkedplay.publish.book.layout import Book
    from checkedplay.publish.check.report import Report

app = typer.Typer()

Targets = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TOPIC | NOTEBOOK]...", help="What to execute; by default, all."),
]
Jobs = Annotated[int, count("Notebooks to execute at once; 0 is one a core.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
Timeout = Annotated[
    int | None, count("Seconds for each notebook; by default, _config.yml's.", least=1)
]


@app.command()
def build(targets: Targets = None, jobs: Jobs = 0, timeout: Timeout = None) -> None:
    """Execute what is stale, fail on drift, and build _build/html."""
    _publish("build", targets, jobs, timeout)


@app.command()
def check(
    targets: Targets = None,
    every: Annotated[bool, typer.Option("--all", help="Recompute every stored call.")] = False,
    budget: Annotated[int, count("Seconds of stored calls to recompute, drawn at random.")] = 60,
    jobs: Jobs = 0,
    timeout: Timeout = None,
) -> None:
    """Execute afresh and compare with what is published."""
    _publish("check", targets, jobs, timeout, math.inf if every else budget)


@app.command()
def accept(targets: Targets = None, jobs: Jobs = 0, timeout: Timeout = None) -> None:
    """Publish the computed values as the new baseline."""
    _publish("accept", targets, jobs, timeout)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="NOTEBOOK [-p NAME VALUE]...", help="A notebook, and the parameters to change."
        ),
    ],
    out: Annotated[Path | None, typer.Option(help="By default, _build/what-if.")] = None,
    timeout: Timeout = None,
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Execute one notebook with other parameters; publish nothing."""
    from checkedplay.publish.commands import what_if

    notebook, given = _split_parameters(words)
    book = _book()
    out = out or book.build / "what-if"
    _finish(what_if.run(book, notebook, given, out, timeout, replace=replace), as_json)


@app.command()
def challenge(
    targets: Targets = None,
    seeds: Annotated[int, count("How many fresh seeds.", least=1, most=1000)] = 5,
    jobs: Jobs = 0,
    timeout: Timeout = None,
    as_json: JsonFlag = False,
) -> None:
    """Rerun the sampled chapters on fresh seeds, and tally each conclusion."""
    from checkedplay.publish.commands.challenge import challenge
    from checkedplay.publish.run.kernels import Options

    _finish(challenge(_book(), targets or [], seeds, Options(jobs, timeout)), as_json)


@app.command()
def diff(
    revision: Annotated[str, typer.Argument(metavar="[REF]", help="A git revision.")] = "HEAD",
    out: Annotated[Path | None, typer.Option(help="By default, _build/diff.")] = None,
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what a reader would see changed since a git revision; execute nothing."""
    from checkedplay.publish.commands.diff import diff

    book = _book()
    _finish(diff(book, revision, out or book.build / "diff", replace=replace), as_json)


@app.command()
def conclusions(as_json: JsonFlag = False) -> None:
    """List every conclusion, and whether it holds."""
    from checkedplay.publish.commands.listing import list_conclusions

    states = {True: "true", False: "false", None: "undecided"}
    listed = _read(list_conclusions)
    lines = [f"{each['id']}: {states[each['holds']]}\n  {each['sentence']}" for each in listed]
    held = sum(each["holds"] is True for each in listed)
    emit(listed, "\n".join([*lines, f"Conclusions that hold: {held} of {len(listed)}"]), as_json)


@app.command()
def claims(as_json: JsonFlag = False) -> None:
    """List the verdict on every claim."""
    from checkedplay.publish.commands.listing import list_claims

    listed = _read(list_claims)
    lines = [
        "{id}: {verdict}\n  published: {published_text}\n  computed:  {computed_text}".format_map(c)
        for c in listed
    ]
    tally = Counter(claim["verdict"] for claim in listed).most_common()
    summary = "Verdicts: " + ", ".join(f"{n} {verdict}" for verdict, n in tally)
    emit(listed, "\n".join([*lines, summary]), as_json)


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    blank: Annotated[bool, typer.Option("--blank", help="A small book of your own.")] = False,
) -> None:
    """Copy this book's sources, or a blank book, into a folder; overwrite nothing."""
    from checkedplay.publish.commands.starter import copy_book

    print(f"Wrote {copy_book(folder, blank=blank)} files. Now run `checkedplay build` in {folder}")


@app.command()
def add(
    notebook: Annotated[Path, typer.Argument(metavar="NOTEBOOK")], as_json: JsonFlag = False
) -> None:
    """Copy a notebook, with the files that it reads, into the book and its contents."""
    from checkedplay.publish.commands.add import add

    source, written = add(_book(), notebook)
    lines = [f"wrote {path}" for path in written]
    lines.append(
        f"Added {source} to _toc.yml. Now run `checkedplay accept`; `checkedplay coverage` then "
        "lists the numerals that are not checked yet."
    )
    emit({"notebook": source, "files": written}, "\n".join(lines), as_json)


@app.command()
def coverage(as_json: JsonFlag = False) -> None:
    """Count each page's numerals, and offer marks for those that are not checked."""
    from checkedplay.publish.commands.coverage import as_text, coverage

    pages = _read(coverage)
    emit(pages, "\n".join(as_text(pages)), as_json)


@app.command()
def preview(port: Port = 8000) -> None:
    """Show a draft on this machine, and refresh it as files are saved; publish nothing."""
    from checkedplay.publish.commands.preview import preview

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it clears up
    preview(_book(), port)


@app.command()
def serve(port: Port = 8000) -> None:
    """Serve the built site to this machine."""
    from checkedplay.publish.site.server import local_server

    with local_server(_book().site(), port) as server:
        print(f"Serving http://127.0.0.1:{server.server_port}/ until Ctrl-C", flush=True)
        server.serve_forever()


@app.command()
def pdf(
    out: Annotated[Path | None, typer.Option(help="By default, in _build.")] = None,
    replace: Replace = False,
) -> None:
    """Print the built site as one PDF, with Chromium, Chrome or Edge."""
    from checkedplay.publish.site.pdf import print_book

    print(f"The PDF is {print_book(_book(), out, replace=replace)}")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(context: typer.Context) -> None:
    """Open the notebooks in JupyterLab, which gets any further options."""
    from checkedplay.publish.commands.lab import open_lab

    sys.exit(open_lab(_book(), context.args))


def _book() -> "Book":
    from checkedplay.publish.book.layout import Book

    return Book.find()


def _read(reader: Callable[["Book"], list[dict[str, Any]]]) -> list[dict[str, Any]]:
    from checkedplay.publish.book.transaction import locked

    book = _book()
    with locked(book) if os.access(book.root, os.W_OK) else nullcontext():
        return reader(book)


def _publish(
    name: str, targets: list[str] | None, jobs: int, timeout: int | None, *more: float
) -> None:
    from checkedplay.publish.commands import publishing
    from checkedplay.publish.run.kernels import Options

    _finish(getattr(publishing, name)(_book(), targets or [], Options(jobs, timeout), *more))


def _split_parameters(words: list[str]) -> tuple[str, list[tuple[str, str]]]:
    """Pick out each ``-p NAME VALUE``, a form of option that typer cannot repeat."""
    notebooks, given = [], []
    while words:
        if words[0] not in ("-p", "--parameter"):
            notebook, *words = words
            notebooks.append(notebook)
        elif len(words) >= 3:
            _, name, value, *words = words
            given.append((name, value))
        else:
            raise InputError(f"`{' '.join(words)}` is incomplete: write -p NAME VALUE")
    if len(notebooks) != 1:
        raise InputError(f"expected one notebook and -p NAME VALUE, not `{' '.join(notebooks)}`")
    return notebooks[0], given


def _finish(report: "Report", as_json: bool = False) -> None:
    from checkedplay.publish.check.formats import as_text

    emit(report.data, as_text(report), as_json)
    if report.failed:
        sys.exit(1)
