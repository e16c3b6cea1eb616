"""The post's numbers: exact against reference values, and the simulation against exact."""

from itertools import product

import numpy as np
import pytest

from checkedplay.errors import InputError
from checkedplay.tigris import compare, simulation
from checkedplay.tigris.post import Number, Protocol, deviations, exact_numbers, simulated_numbers

# Computed independently of this package, and compared to the last digit given.
REFERENCE = {
    "windfall-before-w2": "0.329095",
    "windfall-after-w2": "0.764866",
    "windfall-changed-w2": "0.435770",
    "floor-0": "5.1611",
    "floor-25": "7.3172",
    "floor-50": "8.1713",
    "floor-75": "8.6175",
    "floor-100": "9.0000",
    "discipline-gain": "3.8389",
    "first-quarter": "0.56165",
    "efficiency": "0.57346",
    "raw-share": "0.14336",
    "marginal-h20-r1": "0.3082",
    "marginal-h20-r2": "0.3002",
    "marginal-h20-r3": "0.2807",
    "marginal-h20-r4": "0.1607",
    "scarce-floor": "0.67025",
    "red-floor": "0.01125",
    "unique-floor": "0.84591",
    "scarce-given-unique": "0.79234",
    "scarce-at-35": "0.36799",
    "scarce-at-50": "0.31454",
    "scarce-uniform": "0.4154",
    "scarce-halfway": "0.5751",
    "floor-late": "10.1601",
    "floor-even": "9.5770",
    "late-discipline": "0.5830",
}


@pytest.fixture(scope="module")
def exact():
    return exact_numbers(Protocol())


@pytest.fixture(scope="module")
def simulated():
    return simulated_numbers(Protocol(), seed=7)


def test_reference_values(exact):
    found = {
        name: f"{exact[name].value:.{len(text.split('.')[1])}f}" for name, text in REFERENCE.items()
    }
    assert found == REFERENCE


@pytest.mark.slow
def test_the_simulation_agrees_with_the_chain(exact, simulated):
    assert simulated.keys() == exact.keys()
    assert max(deviations(exact, simulated).values()) < 4


@pytest.mark.slow
def test_the_sampled_errors_agree_with_the_exact_ones(exact, simulated):
    for name in REFERENCE:
        assert simulated[name].error == pytest.approx(exact[name].error, rel=0.1, abs=1e-7), name


@pytest.mark.slow
def test_the_cross_check_notices_a_slightly_different_model(simulated):
    other = exact_numbers(Protocol(discipline=0.33))
    assert max(deviations(other, simulated).values()) > 4
    assert deviations({"x": Number(9, 0, 1)}, {"x": Number(8, 0, 1)}) == {"x": float("inf")}


def test_a_seed_fixes_the_runs():
    first, again, other = (simulation.simulate(12, 0.5, runs=50, seed=s) for s in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()
    assert (first.sum(axis=1) == 12).all()


def test_the_vectorised_comparison_is_the_scoring_rule():
    pairs = np.array(list(product(product(range(3), repeat=4), repeat=2)), dtype=np.int16)
    expected = [compare(first, second) for first, second in pairs.tolist()]
    assert simulation.results(pairs[:, 0], pairs[:, 1]).tolist() == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simulation.simulate(4, runs=0, seed=1), "runs must be from 1"),
        (lambda: simulation.simulate(4, runs=10**9, seed=1), "runs must be from 1"),
        (lambda: simulation.simulate(4, runs=1, seed=-1), "seed must be from 0"),
        (lambda: Protocol(points=3), "4 points or more"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
