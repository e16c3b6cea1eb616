"""Whole numbers: check one that a program gives, and read one as a person types it."""

import re
import unicodedata
from operator import index

from checkedplay.errors import InputError

MAX_DIGITS = 4000
"""The longest number read: Python refuses to print integers much longer."""
MAX_SEED = 2**63 - 1

_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([,_ ][0-9]{3})+")


def whole_number(value: int, what: str, least: int = 0, most: int | None = None) -> int:
    """Return ``value`` as an int, or refuse it by the name ``what``."""
    try:
        number = index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {value!r}") from None
    if most is not None and not least <= number <= most:
        raise InputError(f"{what} must be from {least:,} to {most:,}, not {number:,}")
    if number < least:
        rule = f"cannot be less than {least:,}" if least else "cannot be negative"
        raise InputError(f"{what} {rule}, but is {number}")
    return number


def read_integer(text: str, what: str) -> int:
    """Read a whole number of either sign, such as ``-36`` or ``1,000,000``."""
    text = normalise(text)
    if _GROUPED.fullmatch(text):
        text = re.sub("[, ]", "_", text)
    if len(text) > MAX_DIGITS:
        raise InputError(f"{what} is too long: the limit is {MAX_DIGITS} digits")
    if not re.fullmatch("[-+]?[0-9]+(_[0-9]+)*", text):
        raise InputError(f"{what} must be a whole number, not {quote(text)}")
    return int(text)


def read_count(text: str, what: str, least: int = 0, most: int | None = None) -> int:
    """Read a whole number, and check its range."""
    return whole_number(read_integer(text, what), what, least, most)


def normalise(text: str) -> str:
    """Put typed text in one spelling: plain digits, spaces and minus signs, in lower case."""
    return unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip().lower()


def quote(text: str) -> str:
    """Quote the start of some input, for a message."""
    return repr(text if len(text) <= 30 else text[:30] + "...")
