"""The error that every part of the package raises for bad input."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put the place at fault in front of any complaint about the input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class MissingProgramError(InputError):
    """Another program is needed, and is absent or of the wrong version."""
