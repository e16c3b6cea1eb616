"""The solver proves what is true, refutes a slip in each theorem, and never bluffs."""

import inspect

import pytest
import z3

from checkedplay.errors import InputError
from checkedplay.tigris import proofs, propositions
from checkedplay.tigris.proofs import mirrors_library, prove
from checkedplay.tigris.statements import Statement, grid


def misstated(name, right, wrong):
    """A theorem with one slip in its own source."""
    source = inspect.getsource(getattr(propositions, name))
    assert source.count(right) == 1
    names = dict(vars(propositions))
    exec(source.replace(right, wrong), names)
    return names[name]


@pytest.mark.parametrize("name", ["price_holds", "criterion_holds"])
def test_true_statements_are_proved(name):
    assert prove(getattr(propositions, name)).holds is True


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("level_holds", "level) <= treasures", "level) < treasures"),
        ("level_holds", "(*rival) <= level", "(*rival) < level"),
        ("pouring_holds", "add_windfall(poured, 1)", "add_windfall(portfolio, treasures + 1)"),
        ("lemma_holds", "place_treasures", "add_windfall"),
        ("greedy_holds", "place_treasures", "add_windfall"),
        ("greedy_holds", "rival) >= 0", "rival) > 0"),
        ("price_holds", "portfolio, w - 1", "portfolio, w"),
        ("criterion_holds", "k < w", "k != w"),
        ("poured_price_holds", "rule.place_treasures(portfolio, treasures)", "portfolio"),
        ("lift_holds", "level + 1 - held", "level - held"),
        ("lift_holds", "rule.least(size, level + 1 - held)", "size"),
        ("lift_holds", "level + 1 - held", "1"),  # pour first, and count w afterwards
    ],
)
def test_a_wrong_variant_gets_a_counterexample_that_the_library_confirms(name, right, wrong):
    variant = misstated(name, right, wrong)
    proof = prove(variant)
    assert proof.holds is False
    # The library searches every placement, so ask for a case in which there are few.
    if "treasures" in proof.counterexample:
        proof = prove(variant, treasures=2)
    assert not variant(**proof.counterexample)
    assert getattr(propositions, name)(**proof.counterexample)


def test_a_slip_far_off_any_grid_is_found():
    @Statement
    def small(rule, portfolio):
        yield rule.least(*portfolio) != 10**12

    assert min(prove(small).counterexample["portfolio"]) == 10**12


def test_a_fixed_argument_narrows_the_statement():
    assert prove(propositions.level_floor_holds, treasures=0).holds is True
    assert prove(propositions.level_floor_holds, treasures=1).holds is False


def test_the_unknown_rival_is_every_placement_and_nothing_else():
    (rival,) = proofs.FORMULAS.rivals((3, 5, 9, 5), z3.IntVal(2))
    solver, found = z3.Solver(), set()
    while solver.check() == z3.sat and len(found) < 20:
        placed = tuple(solver.model().eval(x, model_completion=True).as_long() for x in rival)
        found.add(placed)
        solver.add(z3.Or([x != points for x, points in zip(rival, placed, strict=True)]))
    assert found == set(propositions.placements((3, 5, 9, 5), 2))


def test_giving_up_is_not_a_proof(monkeypatch):
    monkeypatch.setattr(proofs, "EFFORT", 1)
    assert prove(propositions.lift_holds).holds is None


def test_a_wrong_formula_does_not_mirror_the_library(monkeypatch):
    wrong = proofs.FORMULAS._replace(place_treasures=proofs.FORMULAS.add_windfall)
    monkeypatch.setattr(proofs, "FORMULAS", wrong)
    assert not mirrors_library((portfolio, 2) for portfolio in grid(1))


def branches(rule, treasures):
    yield treasures < 0 if treasures == 1 else treasures >= 0


def says_nothing(rule, size):
    yield from ()


def has_a_stranger(rule, tiles):
    yield tiles >= 0


@pytest.mark.parametrize(
    ("statement", "fixed", "reason"),
    [
        (Statement(branches), {}, "must not branch"),
        (Statement(says_nothing), {}, "nothing to prove"),
        (Statement(has_a_stranger), {}, "'tiles'"),
        (propositions.price_holds, {"size": 1}, "'size'"),
        (propositions.lift_holds, {"size": 0}, "at least 1"),
        (propositions.lift_holds, {"treasures": -1}, "cannot be negative"),
    ],
)
def test_what_would_be_an_empty_proof_is_refused(statement, fixed, reason):
    with pytest.raises(InputError, match=reason):
        prove(statement, **fixed)
