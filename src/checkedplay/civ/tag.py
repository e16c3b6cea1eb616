"""2-tag systems: read the first letter, delete two, and append the first letter's production.

A run ends when the halting letter ``H`` comes to the front, or fewer than two letters are left.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from checkedplay.errors import InputError

HALT = "H"
MAX_LETTERS = 10_000
"""The most characters in the rules, and in the starting word."""

COLLATZ = "a->bc,b->a,c->aaa"
"""De Mol's system, which takes n copies of ``a`` to n/2 copies, or to (3n + 1)/2 if n is odd."""

_PRODUCTION = re.compile(r"(\w)(?:->|→|=>|:|=)(\w*)")


class TagEnding(StrEnum):
    """Why the run of a tag system stopped."""

    HALTED = "halting letter"
    SHORT = "word too short"
    LIMIT = "step limit"


@dataclass(frozen=True)
class TagSystem:
    """The production of each letter, in the order in which the letters are numbered."""

    productions: dict[str, str]

    def __post_init__(self) -> None:
        if not self.productions:
            raise InputError("a tag system needs at least one rule, such as a->bc")
        if HALT in self.productions:
            raise InputError(f"{HALT} is the halting letter, and cannot have a rule")
        for letter, production in self.productions.items():
            self.check(production, f"the production of {letter!r}")

    @classmethod
    def parse(cls, text: str) -> TagSystem:
        """Read rules such as ``a->bc,b->a,c->aaa``, parted by commas, semicolons or lines."""
        if len(text) > MAX_LETTERS:
            raise InputError(f"the rules are past the limit of {MAX_LETTERS:,} characters")
        productions: dict[str, str] = {}
        rules = ["".join(rule.split()) for rule in re.split(r"[,;\r\n]", text.lstrip("\ufeff"))]
        for number, rule in enumerate(filter(None, rules), start=1):
            if not (found := _PRODUCTION.fullmatch(rule)):
                raise InputError(f"rule {number}: expected the form a->bc, not {rule[:30]!r}")
            if found[1] in productions:
                raise InputError(f"rule {number}: {found[1]!r} already has a rule")
            productions[found[1]] = found[2]
        return cls(productions)

    def check(self, word: str, what: str = "the word") -> None:
        """Refuse a word that is too long, or has a letter with no rule."""
        if len(word) > MAX_LETTERS:
            raise InputError(f"{what} is past the limit of {MAX_LETTERS:,} letters")
        for place, letter in enumerate(word, start=1):
            if letter != HALT and letter not in self.productions:
                raise InputError(f"letter {place} of {what} is {letter!r}, which has no rule")

    def run(self, word: str, steps: int) -> list[str]:
        """Return the word at the start and after each of at most so many steps."""
        self.check(word)
        words = [word]
        while len(words) <= steps and ending(word) is TagEnding.LIMIT:
            word = word[2:] + self.productions[word[0]]
            words.append(word)
        return words


def ending(word: str) -> TagEnding:
    """Say why a run that stopped at this word did so."""
    if len(word) < 2:
        return TagEnding.SHORT
    return TagEnding.HALTED if word[0] == HALT else TagEnding.LIMIT
