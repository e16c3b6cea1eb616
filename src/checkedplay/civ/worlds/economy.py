"""Income and upkeep in Civilization V (Gold) and Beyond Earth (Energy).

At the end of each turn the treasury gains the income and pays the bill. An improvement is on the
bill from the turn after it is finished, up to and including the turn that finishes its removal. A
player is bankrupt on the first turn that the treasury cannot pay. It is then left empty, the debt
is forgotten, and play goes on (CvTreasury.cpp:77-79). :mod:`.costs` says where the files are.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import log2

from checkedplay.civ.worlds.costs import ASSUMED, Figures, figure
from checkedplay.civ.worlds.orders import Ground
from checkedplay.errors import InputError

_USUAL_GAME = 500  # turns, at standard speed: CIV5GameSpeeds.xml:279-314
_BITS = 31


@dataclass(frozen=True, kw_only=True)
class Economy(Figures):
    """What a player has and earns, and what each thing costs a turn, at the normal level."""

    road: int = figure(1, "upkeep of a Road", "CIV5Routes.xml:44, .sql:14135")
    railroad: int = figure(2, "upkeep of a Railroad", "CIV5Routes.xml:56")
    terrascape: int = figure(5, "upkeep of a Terrascape", ".sql:9783")
    pillaged: int = figure(1, "upkeep of a pillaged Road", "CvPlot.cpp:6402")
    abroad: int = figure(1, "multiplies the upkeep outside our borders", "CvPlot.cpp:8745")
    charged: int = figure(100, "per cent of those that is charged", "CIV5HandicapInfos.xml:258")
    unit: int = figure(50, "a unit's first upkeep, in hundredths", "GlobalDefines.xml:286")
    income: int = figure(60, "income at home, after its own bills", ASSUMED)
    savings: int = figure(1000, "the treasury at the start", ASSUMED)

    post: int = figure(2, "yield of a Trading Post", "CIV5Improvements.xml:387, 993", variant=True)
    colosseum: int = figure(1, "upkeep of a Colosseum", "CIV5Buildings.xml:844", variant=True)
    buildings: int = figure(
        100, "per cent of that which is charged", "CIV5HandicapInfos.xml:260", variant=True
    )
    cheer: int = figure(2, "Happiness from a Colosseum", "CIV5Buildings.xml:853", variant=True)
    happiness: int = figure(9, "Happiness to begin with", "CIV5HandicapInfos.xml:250", variant=True)
    strain: int = figure(
        100, "per cent of unhappiness that counts", "CIV5HandicapInfos.xml:251", variant=True
    )

    def upkeep(self, ground: Ground, *, at_home: bool) -> int:
        """Return what one hex costs each turn, in hundredths."""
        prices = {
            Ground.ROAD: self.road,
            Ground.RAILROAD: self.railroad,
            Ground.TERRASCAPE: self.terrascape,
            Ground.PILLAGED: self.pillaged,
        }
        return self.charged * prices.get(ground, 0) * (1 if at_home else self.abroad)

    def unit_upkeep(self, units: int, turn: int) -> int:
        """Return what some units cost on a turn (CvTreasury.cpp:564-574).

        The formula has no cap. We hold it at 2**31, long after the game's integers overflow.
        """
        age = turn / _USUAL_GAME
        base, power = (1 + 8 * age) * units * self.unit / 100, 1 + age / 7
        return 1 << _BITS if base > 1 and power * log2(base) > _BITS else int(base**power)


EASIEST = Economy(charged=34, buildings=50, happiness=15, strain=40, unit=0)
"""V's easiest level (CIV5HandicapInfos.xml:93-104), with the tenet Volunteer Army, which makes six
units free (CIV5Policies.xml:1150)."""


class BankruptError(InputError):
    """The treasury cannot pay the bill of ``turn``."""

    def __init__(self, turn: int, bill: int, income: int) -> None:
        super().__init__(f"bankrupt on turn {turn:,}: the bill is {bill:,}, the income {income:,}")
        self.turn = turn


class Treasury:
    """A player's money, as of the end of ``turn``.

    ``upkeep`` is that of the map, in hundredths and net of what the tape earns. ``bills`` has the
    whole bill of each turn so far. ``bankrupt`` is the first turn that could not be paid for.
    """

    def __init__(self, economy: Economy, turn: int, upkeep: int, units: int) -> None:
        self.economy, self.turn, self.balance = economy, turn, economy.savings
        self.upkeep, self.units = upkeep, units
        self.bills: list[int] = []
        self.bankrupt: int | None = None
        self._undated = 0
        self._changes: Counter[int] = Counter()

    @property
    def least_income(self) -> int:
        """The smallest income that, with the same savings, would have paid every bill so far."""
        owed = enumerate(accumulate(self.bills), start=1)
        return max([0, *(-((self.economy.savings - total) // turns) for turns, total in owed)])

    def add(self, change: int) -> None:
        """Note what the order in hand adds to the upkeep."""
        self._undated += change

    def date(self, turn: int) -> None:
        """Note the turn on which the order in hand ends. Crews may report out of order."""
        self._changes[max(turn, self.turn)] += self._undated
        self._undated = 0

    def settle(self, turn: int) -> None:
        """Collect the income and pay the bills up to the end of a turn."""
        while self.turn < turn:
            self.upkeep += self._changes.pop(self.turn, 0)
            self.turn += 1
            bill = self.upkeep // 100 + self.economy.unit_upkeep(self.units, self.turn)
            self.bills.append(bill)
            self.balance += self.economy.income - bill
            if self.balance < 0:
                self.balance, self.bankrupt = 0, self.bankrupt or self.turn
