"""The commands `tigris score` and `tigris model`."""

import subprocess
import sys

import pytest

from checkedplay.tigris.lattice import MAX_POINTS


@pytest.fixture
def tigris(cli):
    return lambda line: cli("tigris", *line.split())


@pytest.mark.parametrize("spheres", ["3 5 9 5", "3,5,9,5", "3, 5, 9, 5"])
def test_score(tigris, spheres):
    assert tigris(f"score {spheres} --treasures 6 --json").json == {
        "sorted": [6, 6, 7, 9],
        "floor": 6,
        "multiplicity": 2,
        "portfolio": [7, 6, 9, 6],
        "placed": [4, 1, 0, 1],
    }


def test_score_for_a_person(tigris):
    out = tigris("score 3 5 9 5 --treasures 6").out
    assert "red +4, blue +1, green +0, black +1" in out
    assert "6, 6, 7, 9" in out


def test_score_with_a_huge_number_of_treasures(tigris):
    found = tigris(f"score 3 5 9 5 --treasures {4 * 10**100} --json").json
    assert (found["floor"], found["multiplicity"]) == (10**100 + 5, 2)


@pytest.mark.slow
def test_score_loads_no_numerical_library():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "checkedplay",
        "tigris",
        "score",
        "1,2,3,4",
    ]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "checkedplay.tigris.scoring" in run.stderr
    assert "numpy" not in run.stderr


def test_model(tigris):
    found = tigris("model --points 36 --discipline 0 --bag 57,36,30,30 --json").json
    assert found["mean_floor"] == pytest.approx(5.1611, abs=5e-5)
    assert found["sole_floor"][0] == pytest.approx(0.01125, abs=5e-6)
    assert sum(found["sole_floor"]) == pytest.approx(found["multiplicity"][0])
    assert sum(found["floor"]) == pytest.approx(1)


def test_a_percentage_is_as_good_as_a_fraction(tigris):
    outputs = {
        tigris(f"model {d} --json").out for d in ("", "--discipline 35%", "--discipline .35")
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(("schedule", "floor"), [("", "10.1601"), ("--schedule even", "9.5770")])
def test_model_with_a_budget_of_steers(tigris, schedule, floor):
    assert floor in tigris(f"model --points 44 --steers 12 {schedule}").out


def test_model_with_no_points(tigris):
    found = tigris("model --points 0 --json").json
    assert (found["mean_floor"], found["sole_floor"]) == (0, [0, 0, 0, 0])


def test_the_help_states_the_limit(tigris):
    assert str(MAX_POINTS) in tigris("model --help").out


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("score 3 -5 9 5", "blue in the portfolio cannot be negative"),
        ("score 3 5 9", "needs 4 numbers"),
        ("score 3 5 9 five", "whole numbers, not 'five'"),
        ("score 3 5 9 5 --treasures -1", "treasures cannot be negative"),
        ("score 3 5 9 5 --tresures 1", "no such option: --tresures"),
        ("model --points -1", "points cannot be negative"),
        ("model --points 201", "the limit is 200"),
        ("model --discipline -0.1", "from 0 to 1"),
        ("model --discipline 135%", "from 0 to 1"),
        ("model --discipline 35", "did you mean 35%?"),
        ("model --discipline nan", "must be a number"),
        ("model --bag 0,0,0,0", "bag is empty"),
        ("model --bag=", "bag is empty"),
        ("model --bag 1,2,3", "bag needs 4 numbers"),
        ("model --bag 1,2,-3,4", "green in the bag cannot be negative"),
        ("model --steers 37", "too many for 36 points"),
        ("model --steers 3 --discipline 0.2", "not both"),
        ("model --schedule late", "needs --steers"),
    ],
)
def test_bad_input_is_refused_with_the_reason(tigris, line, reason):
    result = tigris(line)
    assert (result.code, result.out) == (2, "")
    assert reason in result.err
