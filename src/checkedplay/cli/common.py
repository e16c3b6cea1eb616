"""Options and output that the commands share."""

import json
from typing import Annotated, Any

import typer

from checkedplay.counts import MAX_SEED, read_integer, whole_number
from checkedplay.errors import InputError


def count(meaning: str, *, least: int | None = 0, most: int | None = None) -> Any:
    """Declare an option that takes a whole number, which may be written ``1,000``.

    With no ``least``, its range is left to the library.
    """

    def read(text: object) -> int:
        try:
            number = read_integer(str(text), "it")
            return number if least is None else whole_number(number, "it", least, most)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return typer.Option(parser=read, metavar="N", help=meaning)


JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Replace = Annotated[
    bool,
    typer.Option("--replace", help="Keep no copy (NAME.1.bak) of a file that is written over."),
]
Seed = Annotated[int, count("Seed of the first deal.", most=MAX_SEED)]
Workers = Annotated[int, count("Local processes; 0 uses every core on a long job.", most=1024)]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


def emit(data: object, text: str, as_json: bool) -> None:
    """Print ``data`` for a program, or ``text`` for a person."""
    print(json.dumps(data, allow_nan=False) if as_json else text)
