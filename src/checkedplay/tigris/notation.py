"""Read points, bags and disciplines as a person types them."""

import re
from decimal import Decimal

from checkedplay.counts import MAX_DIGITS, normalise, quote
from checkedplay.errors import InputError
from checkedplay.tigris.scoring import BAG, TILES, Portfolio, per_colour

NAMED_BAGS = {"box": TILES, "real": BAG}

_BETWEEN = re.compile(r"[\s,;/:]+")
_WHOLE = re.compile(r"[-+]?[0-9]+")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,2})?")


def read_portfolio(text: str) -> Portfolio:
    """Read four totals in colour order, such as `3 5 9 5` or `3,5,9,5`."""
    parts = _split(text)
    for part in parts:
        if not _WHOLE.fullmatch(part):
            raise InputError(f"points must be whole numbers, not {quote(part)}")
        if len(part) > MAX_DIGITS:
            raise InputError(f"{quote(part)} is too long: the limit is {MAX_DIGITS} digits")
    return per_colour(map(int, parts))


def read_bag(text: str) -> tuple[float, ...]:
    """Read the weights of a bag, such as `57,36,30,30`, or one of the names `box` and `real`."""
    if bag := NAMED_BAGS.get(normalise(text)):
        return bag
    parts = [part for part in _split(text) if part != "%"]
    if not parts:
        raise InputError("the bag is empty: give four tile counts, such as 57,36,30,30")
    return tuple(_decimal(part, "each entry of the bag", "57 or 37%") for part in parts)


def read_discipline(text: str) -> float:
    """Read a chance from 0 to 1, such as `0.35`, `0,35` or `35%`."""
    text = normalise(text)
    chance = _decimal(text.replace(",", "."), "the discipline", "0.35 or 35%")
    if not 0 <= chance <= 1:
        hint = f"; did you mean {text}%?" if 1 < chance <= 100 and "%" not in text else ""
        raise InputError(
            f"the discipline must be from 0 to 1 (0% to 100%), not {quote(text)}{hint}"
        )
    return chance


def _decimal(text: str, what: str, example: str) -> float:
    digits = text.removesuffix("%").rstrip()
    if len(digits) > MAX_DIGITS or not _DECIMAL.fullmatch(digits):
        raise InputError(f"{what} must be a number such as {example}, not {quote(text)}")
    # Shifting the decimal point, unlike dividing a float, makes 35% the very same number as 0.35.
    return float(Decimal(digits).scaleb(-2 if text.endswith("%") else 0))


def _split(text: str) -> list[str]:
    return [part for part in _BETWEEN.split(normalise(text).strip("()[]")) if part]
