"""The post's four propositions about scoring, and one of ours, each stated once.

Call a `*_holds` with numbers to test one case on the library's functions, or give it to `check`
for a whole `grid`. `checkedplay.tigris.proofs.prove` decides a `Statement` for all whole numbers.
"""

from collections.abc import Callable, Iterable
from itertools import permutations, product
from typing import NamedTuple

from checkedplay.tigris.scoring import SPHERES, Portfolio, compare
from checkedplay.tigris.statements import Conditions, Rule, Spheres, Statement, Term, lowest_sums
from checkedplay.tigris.statements import add_windfall as add_windfall
from checkedplay.tigris.statements import grid as grid
from checkedplay.tigris.statements import placements as placements


class Check(NamedTuple):
    """How many cases were tried, and those in which the statement failed."""

    cases: int
    counterexamples: list[tuple[object, ...]]

    @property
    def holds(self) -> bool:
        """Whether the statement was true in every case."""
        return not self.counterexamples

    def __repr__(self) -> str:
        return f"{len(self.counterexamples):,} counterexamples in {self.cases:,} cases"


def check(statement: Callable[..., bool], *ranges: Iterable[object]) -> Check:
    """Try a statement on every combination of its arguments."""
    cases = list(product(*ranges))
    return Check(len(cases), [case for case in cases if not statement(*case)])


def colour_blind_holds(portfolio: Portfolio) -> bool:
    """Colour plays no part: a portfolio ties with every rearrangement of itself."""
    return all(compare(portfolio, other) == 0 for other in permutations(portfolio))


@Statement
def level_holds(rule: Rule, portfolio: Spheres, treasures: Term) -> Conditions:
    """P1: the water level is the last that can be paid for, and the best floor."""
    level = rule.water_level(portfolio, treasures)
    yield rule.level_cost(portfolio, level) <= treasures
    yield rule.level_cost(portfolio, level + 1) > treasures
    yield rule.least(*rule.place_treasures(portfolio, treasures)) == level
    for rival in rule.rivals(portfolio, treasures):
        yield rule.least(*rival) <= level


@Statement
def pouring_holds(rule: Rule, portfolio: Spheres, treasures: Term) -> Conditions:
    """By induction, `place_treasures` gives each treasure in turn to a lowest sphere."""
    poured = rule.place_treasures(portfolio, treasures)
    one_more = rule.place_treasures(portfolio, treasures + 1)
    by_hand = rule.add_windfall(poured, 1)
    for colour in range(SPHERES):
        yield rule.implies(treasures == 0, poured[colour] == portfolio[colour])
        yield one_more[colour] == by_hand[colour]


@Statement
def lemma_holds(rule: Rule, portfolio: Spheres, treasures: Term) -> Conditions:
    """The lemma: pouring gives the largest sum of the k lowest spheres, for every k."""
    poured = rule.place_treasures(portfolio, treasures)
    for rival in rule.rivals(portfolio, treasures):
        sums = zip(lowest_sums(rule, rival), lowest_sums(rule, poured), strict=True)
        yield from (theirs <= ours for theirs, ours in sums)


@Statement
def greedy_holds(rule: Rule, portfolio: Spheres, treasures: Term) -> Conditions:
    """P2: pouring is a placement, and no placement beats it."""
    poured = rule.place_treasures(portfolio, treasures)
    yield sum(poured) == sum(portfolio) + treasures
    yield from (poured[colour] >= portfolio[colour] for colour in range(SPHERES))
    for rival in rule.rivals(portfolio, treasures):
        yield rule.compare(poured, rival) >= 0


@Statement
def price_holds(rule: Rule, portfolio: Spheres) -> Conditions:
    """P3: w points can lift the floor by one, and fewer cannot lift it at all."""
    floor, w = rule.least(*portfolio), rule.multiplicity(portfolio)
    yield rule.least(*rule.place_treasures(portfolio, w)) == floor + 1
    for rival in rule.rivals(portfolio, w - 1):
        yield rule.least(*rival) <= floor


@Statement
def criterion_holds(rule: Rule, portfolio: Spheres, size: Term) -> Conditions:
    """P4: a windfall at the floor is a gain, and criterion w is the first to move."""
    lifted, w = rule.add_windfall(portfolio, size), rule.multiplicity(portfolio)
    pairs = zip(rule.criteria(portfolio), rule.criteria(lifted), strict=True)
    for k, (before, after) in enumerate(pairs, 1):
        yield rule.implies(k < w, after == before)
        yield rule.implies(k == w, after > before)
    yield rule.compare(lifted, portfolio) > 0


@Statement
def only_criterion_holds(rule: Rule, portfolio: Spheres, size: Term) -> Conditions:
    """The literal, and false, reading of P4: criterion w is the only one to move."""
    lifted, w = rule.add_windfall(portfolio, size), rule.multiplicity(portfolio)
    pairs = zip(rule.criteria(portfolio), rule.criteria(lifted), strict=True)
    for k, (before, after) in enumerate(pairs, 1):
        yield (after != before) == (k == w)


@Statement
def level_floor_holds(
    rule: Rule, portfolio: Spheres, size: Term, treasures: Term = 0
) -> Conditions:
    """A windfall cannot lift a level floor: true with no treasures, and false with them."""
    lifted = rule.add_windfall(portfolio, size)
    unmoved = rule.water_level(lifted, treasures) == rule.water_level(portfolio, treasures)
    yield rule.implies(rule.multiplicity(portfolio) > 1, unmoved)


@Statement
def poured_price_holds(rule: Rule, portfolio: Spheres, treasures: Term) -> Conditions:
    """With treasures, a point of floor costs the w that is left once they are poured."""
    level = rule.water_level(portfolio, treasures)
    w = rule.multiplicity(rule.place_treasures(portfolio, treasures))
    yield rule.water_level(portfolio, treasures + w - 1) == level
    yield rule.water_level(portfolio, treasures + w) == level + 1


@Statement
def lift_holds(rule: Rule, portfolio: Spheres, size: Term, treasures: Term) -> Conditions:
    """P5: exactly when a windfall lifts the final floor."""
    held, *others = portfolio  # the spheres come in every order, so take the first
    level = rule.water_level(portfolio, treasures)
    w = rule.multiplicity(rule.place_treasures(portfolio, treasures))
    lifts = rule.water_level((held + size, *others), treasures) > level
    yield lifts == (rule.least(size, level + 1 - held) >= w)
