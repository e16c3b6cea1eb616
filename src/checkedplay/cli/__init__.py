"""The ``checkedplay`` command. Commands import the library themselves, to keep ``--help`` fast."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import typer

from checkedplay.cli import book, civ, coguire, mutorere, tigris, tigris_board, tigris_colours
from checkedplay.errors import InputError

__all__ = ["main"]

app = typer.Typer(
    help="Build the book Checked Play, check it, and query the games behind it.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_tigris = typer.Typer(no_args_is_help=True)
_tigris.add_typer(tigris.app)
_tigris.add_typer(tigris_board.app)
_tigris.add_typer(tigris_colours.app)
app.add_typer(book.app)
app.add_typer(_tigris, name="tigris", help="Tigris & Euphrates: scoring, a model and the board.")
app.add_typer(
    coguire.app, name="coguire", help="Coguire (Acquire): tournaments, records and advice."
)
app.add_typer(civ.app, name="civ", help="Turing machines in Civilization.")
app.add_typer(mutorere.app, name="mutorere", help="Mū tōrere, solved.")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit: 0 on success, 1 if a check failed, 2 on bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console that lacks macrons is no error
    try:
        app(arguments, prog_name="checkedplay")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        if arguments is None:  # what a user's player prints as the process ends is no result
            with suppress(OSError):
                sys.stdout.flush()
                os.dup2(2, 1)
