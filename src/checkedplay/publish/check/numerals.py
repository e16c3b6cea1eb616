"""Find the numerals in a piece of text, in any script."""

import re
import unicodedata
from collections.abc import Iterator

# These match a copy of the text in which every digit is 0, or ² if it is raised or lowered, and
# every letter that has a case is a. One small digit may follow a symbol, as in km² or CO₂.
_NUMERAL = re.compile(
    r"(?P<name>(?<!a)(?:a{1,2}²(?!²|[.,·][0²]))+|a[a_0]*(?![a_0%]|[.,]0))"
    r"|(?P<numeral>[0½²](?:[0½²,.·]*[0½²])?%?|千{2,})"
)
_IN_FORMULA = re.compile(r"[0½²]*(?:\.[0²]|[0²]{2}|½)[0½².,]*%?|[0²]%")

_ADDRESS = re.compile(r"https?://\S+")
_TEX_SPACE = re.compile(r"\\\\|\}\s*\{|(\\[,;:! ]|\\(?=%)|[\s~{}])")


def numerals(text: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and text of each numeral, but not the digits of a name such as V12."""
    shapes = "".join(map(_shape, _ADDRESS.sub(lambda match: " " * len(match[0]), text)))
    for match in _NUMERAL.finditer(shapes):
        if match["numeral"]:
            yield match.start(), text[match.start() : match.end()]


def numerals_in_formula(tex: str) -> Iterator[tuple[int, str]]:
    """Yield each numeral of more than one digit, however TeX's braces and spaces divide it."""
    text = _TEX_SPACE.sub(lambda match: "" if match[1] else "|", tex)
    for match in _IN_FORMULA.finditer("".join(map(_shape, text))):
        yield 0, text[match.start() : match.end()].rstrip(".,")


def _shape(char: str) -> str:
    if char.isdecimal():
        return "0"
    if char.isdigit() and unicodedata.decomposition(char).startswith(("<super>", "<sub>")):
        return "²"
    if unicodedata.category(char).startswith("N"):  # a fraction, a Roman or a circled number
        return "½"
    if char.isnumeric():  # a Chinese numeral, which alone is a word, like "three"
        return "千"
    return "a" if char.lower() != char.upper() else char
