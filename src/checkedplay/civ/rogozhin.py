"""Rogozhin's (10,3) and (24,2) universal machines, and how each spells a 2-tag system.

The tables and encodings were reconstructed without the printed paper (Yurii Rogozhin, "Small
universal Turing machines", 1996) and checked by simulation. They may differ from it in places.

With letters 1, ..., n and the halting letter n + 1, the tape is

    P(n+1) P(n) ... P(1) P(0) S

and the head starts on S. S spells the word, letter k as a run of length N(k). P(k) spells the
production of k backwards. The code N(k) is the number of markers between S and P(k), so the machine
finds a production by crossing off one marker for each cell of the first letter.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import accumulate
from typing import ClassVar

from checkedplay.civ.formats import parse
from checkedplay.civ.machine import Configuration, Entry, Machine
from checkedplay.civ.tag import HALT, TagSystem
from checkedplay.errors import InputError

MAX_TAPE = 1_000_000


class Encoding(ABC):
    """One tag system, in the language of one universal machine. The digit 2 is Rogozhin's b."""

    table: ClassVar[str]
    step_ends: ClassVar[Entry]
    """When this entry is about to fire, a tag step is over and S lies just right of the head."""
    unit: ClassVar[str]
    gap: ClassVar[str]
    tail: ClassVar[str]
    """S is each letter's code in units, with a gap between letters, and then the tail."""

    def __init__(self, system: TagSystem) -> None:
        self.system = system
        markers = [self._markers(production) for production in system.productions.values()]
        codes = accumulate(markers, initial=1)
        self.codes = dict(zip([*system.productions, HALT], codes, strict=True))

    def machine(self, word: str) -> Machine:
        """Return the universal machine, on a tape that holds the system and a word."""
        self.system.check(word)
        letters = word + "".join(self.system.productions.values())
        if sum(self.codes[letter] for letter in letters) * len(self.unit) > MAX_TAPE:
            raise InputError(f"the system and its word are past the limit of {MAX_TAPE:,} cells")
        program = self._program()
        data = self.gap.join(self.unit * self.codes[letter] for letter in word) + self.tail
        return replace(parse(self.table, tape=program + data), head=len(program))

    def decode(self, configuration: Configuration) -> str:
        """Read the word off the tape at the end of a tag step."""
        _, head, cells = configuration
        data = "".join(str(cells.get(cell, 0)) for cell in range(head + 1, max(cells) + 1))
        letters = {self.unit * code: letter for letter, code in self.codes.items()}
        # A letter ends in 1, which must not be mistaken for the start of the gap after it.
        runs = data.removesuffix(self.tail).replace("1" + self.gap, "1 ").split()
        return "".join(letters[run] for run in runs)

    @abstractmethod
    def _markers(self, production: str) -> int:
        """Return N(k+1) - N(k), given the production of letter k."""

    @abstractmethod
    def _program(self) -> str:
        """Return P(n+1) ... P(0)."""


class TenByThree(Encoding):
    """Ten states and three symbols: the size that Civilization V and Beyond Earth use."""

    table = (
        "1RA0LB2RD_0LC0LB2LB_0LB2LF2RA_1RA1RE1LD_2LC1RE2RE_"
        "1LG1LF2LF_0RH---2LI_1LF1RH2RH_1LJ0RJ0LD_0RE0RJ2RI"
    )
    step_ends = (8, 2)
    unit, gap, tail = "1", "22", "1"

    def _markers(self, production: str) -> int:
        if not production:
            raise InputError("the 10x3 machine cannot hold an empty production; use 24x2")
        return 2

    def _program(self) -> str:
        parts = ["10"]
        for production in reversed(self.system.productions.values()):
            first, rest = production[0], production[1:]
            parts.append("202")
            parts += ["0" * (self.codes[letter] + 3) + "2" for letter in reversed(rest)]
            parts.append("0" * (self.codes[first] + 2))
        return "".join(parts) + "202"


class TwentyFourByTwo(Encoding):
    """Twenty-four states and two symbols: the size that Civilization VI uses."""

    table = (
        "0RE1RB_1RA1LC_0LD0LB_1LL0LI_1RA0LF_0LG1LG_0LH0LF_0LG1RB_0RS1LD_1LD0RM_0LD---_0RS1LN_"
        "0RJ1RX_0LO1LK_0RP1RQ_0RO1RJ_0RP1RU_0RS1RT_1LC1RR_1RR0RR_0RV1RW_1LJ1RU_1RU0RU_0RM0LC"
    )
    step_ends = (23, 1)
    unit, gap, tail = "01", "11", ""

    def _markers(self, production: str) -> int:
        return len(production) + 2

    def _program(self) -> str:
        parts = ["1110"]
        for production in reversed(self.system.productions.values()):
            parts.append("1010")
            parts += ["00" * self.codes[letter] + "10" for letter in reversed(production)]
        return "".join(parts) + "10"


UNIVERSAL: dict[str, type[Encoding]] = {"10x3": TenByThree, "24x2": TwentyFourByTwo}


def encode(system: TagSystem, utm: str) -> Encoding:
    """Spell a tag system for the universal machine of a given size."""
    if utm.lower() not in UNIVERSAL:
        raise InputError(f"there is no machine {utm!r}; choose from {', '.join(UNIVERSAL)}")
    return UNIVERSAL[utm.lower()](system)
