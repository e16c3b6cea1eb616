"""The experiments of the floor multiplicity post, solved exactly and simulated afresh.

The protocol, with its sample sizes, was read from the post's program, `tigris_sim.py`. Both
functions return the same numbers under the same names, each with the standard error of a
simulation of that size: the exact one says how far the post could be expected to stray.
"""

from dataclasses import dataclass
from itertools import count, pairwise
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checkedplay.errors import InputError
from checkedplay.experiment.intervals import Z95, Estimate
from checkedplay.tigris import arrivals, simulation
from checkedplay.tigris.arrivals import Discipline
from checkedplay.tigris.model import Distribution, distribution, one_more_point
from checkedplay.tigris.scoring import COLOURS, SPHERES, TILES
from checkedplay.tigris.simulation import Runs
from checkedplay.tigris.windfall import windfall

DISCIPLINES = (0, 25, 50, 75, 100)
"""The steps of the post's discipline chart, in per cent."""

HORIZONS = (0, 2, 4, 8, 12, 20)
"""The stops of the post's slider for the points still to come."""

RUNS = 60_000
WINDFALL_RUNS = 20_000
SWEEP_RUNS = 20_000
MARGINAL_RUNS = 30_000

Bag = tuple[float, ...]


@dataclass(frozen=True)
class Protocol:
    """The settings of the experiments. The defaults are the post's."""

    points: int = 36
    discipline: float = 0.35
    bag: Bag = TILES
    windfall: int = 4
    held: int = 24
    to_come: int = 20
    budget_points: int = 44
    steers: int = 12

    def __post_init__(self) -> None:
        if arrivals.length(self.points) < SPHERES:
            raise InputError(f"the experiments need {SPHERES} points or more, not {self.points}")

    @property
    def horizons(self) -> list[int]:
        """The post's horizons short of `to_come`, and then that."""
        return [*(h for h in HORIZONS if h < self.to_come), self.to_come]

    @property
    def sweeps(self) -> dict[str, tuple[float, Bag]]:
        """The discipline and bag of each variation on the colour experiment."""
        halfway = tuple((share + 1 / SPHERES) / 2 for share in arrivals.shares(self.bag))
        return {
            "scarce-at-35": (0.35, self.bag),
            "scarce-at-50": (0.5, self.bag),
            "scarce-halfway": (0.0, halfway),
            "scarce-uniform": (0.0, (1,) * SPHERES),
        }

    @property
    def schedules(self) -> dict[str, arrivals.Schedule]:
        """The two ways to spend the budget of steers."""
        return {
            "floor-even": arrivals.even(self.budget_points, self.steers),
            "floor-late": arrivals.late(self.budget_points, self.steers),
        }


class Number(NamedTuple):
    """A value, and the standard error of an estimate of it from `runs` runs."""

    value: float
    error: float
    runs: int

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return Z95 * self.error

    def estimate(self, seed: int) -> Estimate:
        """Give a simulated number its interval and its seed."""
        low, high = self.value - self.margin, self.value + self.margin
        return Estimate(self.value, low, high, seed, self.runs)


def exact_numbers(protocol: Protocol) -> dict[str, Number]:
    """Compute every number of the post's model, charts included, with no sampling."""
    points, discipline, bag = protocol.points, protocol.discipline, protocol.bag
    numbers = {}

    for w, effect in windfall(distribution(points, discipline, bag), protocol.windfall).items():
        for name in ("before", "after", "changed"):
            runs = WINDFALL_RUNS * effect.share
            numbers[f"windfall-{name}-w{w}"] = _chance(getattr(effect, name), runs)

    curve = {step: distribution(points, step / 100, bag) for step in DISCIPLINES}
    numbers |= {f"floor-{step}": _floor(players) for step, players in curve.items()}
    for name, schedule in protocol.schedules.items():
        numbers[name] = _floor(distribution(protocol.budget_points, schedule, bag))

    # With the same coins and tiles, an extra point adds 0 or 1 to the final floor: a proportion.
    gains = one_more_point(protocol.held, protocol.to_come, discipline, bag)
    for horizon in protocol.horizons:
        for rank, gain in enumerate(gains[horizon].tolist(), 1):
            numbers[f"marginal-h{horizon}-r{rank}"] = _chance(gain, MARGINAL_RUNS)

    numbers |= _colours(curve[0].sole_floor, RUNS)
    for name, sweep in protocol.sweeps.items():
        numbers[name] = _chance(scarce(distribution(points, *sweep).sole_floor), SWEEP_RUNS)
    return numbers | _derived(numbers, points)


def simulated_numbers(protocol: Protocol, seed: int, scale: float = 1.0) -> dict[str, Number]:
    """Estimate the same numbers by Monte Carlo, at the post's sample sizes times `scale`."""
    points, discipline, bag = protocol.points, protocol.discipline, protocol.bag
    streams = ((seed, experiment) for experiment in count())
    numbers = {}

    def sample(length: int, steered: Discipline, source: Bag, runs: int) -> Runs:
        scaled = round(scale * runs)
        return simulation.simulate(length, steered, source, runs=scaled, seed=next(streams))

    players, opponents = (sample(points, discipline, bag, WINDFALL_RUNS) for _ in range(2))
    before = simulation.results(players, opponents)
    after = simulation.results(simulation.give(players, 1, protocol.windfall), opponents)
    outcomes = {"before": before > 0, "after": after > 0, "changed": before != after}
    multiplicities = simulation.at_floor(players).sum(axis=1)
    for w in np.unique(multiplicities):
        for name, outcome in outcomes.items():
            numbers[f"windfall-{name}-w{w}"] = _mean(outcome[multiplicities == w])

    curve = {step: sample(points, step / 100, bag, RUNS) for step in DISCIPLINES}
    numbers |= {f"floor-{step}": _mean(runs.min(axis=1)) for step, runs in curve.items()}
    for name, schedule in protocol.schedules.items():
        numbers[name] = _mean(sample(protocol.budget_points, schedule, bag, RUNS).min(axis=1))

    plain = sample(protocol.held, discipline, bag, MARGINAL_RUNS)
    variants = [plain, *(simulation.give(plain, rank, 1) for rank in range(1, SPHERES + 1))]
    for reached, horizon in pairwise([0, *protocol.horizons]):
        stream = next(streams)
        variants = [
            simulation.play_on(runs, horizon - reached, discipline, bag, seed=stream)
            for runs in variants
        ]
        plain_floor, *floors = (runs.min(axis=1) for runs in variants)
        for rank, floor in enumerate(floors, 1):
            numbers[f"marginal-h{horizon}-r{rank}"] = _mean(floor - plain_floor)

    numbers |= _colours(simulation.sole_floor(curve[0]), len(curve[0]))
    for name, sweep in protocol.sweeps.items():
        swept = sample(points, *sweep, SWEEP_RUNS)
        numbers[name] = _chance(scarce(simulation.sole_floor(swept)), len(swept))
    return numbers | _derived(numbers, points)


def deviations(
    exact: dict[str, Number], simulated: dict[str, Number], scale: float = 1.0
) -> dict[str, float]:
    """Say by how many standard errors each simulated number misses the exact one.

    `scale` is that of the simulation. Numbers that cannot vary are left out, unless they differ:
    then the miss is infinite.
    """
    misses = {}
    for name, number in simulated.items():
        gap, error = abs(number.value - exact[name].value), exact[name].error / sqrt(scale)
        if error > 1e-7:
            misses[name] = gap / error
        elif gap > 1e-7:
            misses[name] = float("inf")
    return misses


def scarce(sole_floor: tuple[float, ...]) -> float:
    """Add up the chances that green and that black are alone at the floor."""
    return sole_floor[COLOURS.index("green")] + sole_floor[COLOURS.index("black")]


def _colours(sole_floor: tuple[float, ...], runs: int) -> dict[str, Number]:
    unique = sum(sole_floor)
    if not unique:
        raise InputError("with this bag no colour is ever alone at the floor: add more colours")
    numbers = {
        f"{colour}-floor": _chance(share, runs)
        for colour, share in zip(COLOURS, sole_floor, strict=True)
    }
    numbers["scarce-floor"] = _chance(scarce(sole_floor), runs)
    numbers["unique-floor"] = _chance(unique, runs)
    numbers["scarce-given-unique"] = _chance(scarce(sole_floor) / unique, runs * unique)
    return numbers


def _derived(numbers: dict[str, Number], points: int) -> dict[str, Number]:
    """Combine mean floors, taking their samples as independent; a ratio by the delta method."""
    none, quarter, full = (numbers[f"floor-{step}"] for step in (0, 25, 100))
    gain = _difference(full, none)
    first = (quarter.value - none.value) / gain.value
    first_error = hypot(quarter.error, (1 - first) * none.error, first * full.error) / gain.value
    return {
        "discipline-gain": gain,
        "first-quarter": Number(first, first_error, none.runs),
        "efficiency": Number(
            none.value * SPHERES / points, none.error * SPHERES / points, none.runs
        ),
        "raw-share": Number(none.value / points, none.error / points, none.runs),
        "late-discipline": _difference(numbers["floor-late"], numbers["floor-even"]),
    }


def _difference(first: Number, second: Number) -> Number:
    return Number(first.value - second.value, hypot(first.error, second.error), first.runs)


def _chance(chance: float, runs: float) -> Number:
    return Number(chance, sqrt(max(0.0, chance * (1 - chance)) / runs), round(runs))


def _floor(players: Distribution) -> Number:
    return Number(players.mean_floor, sqrt(players.floor_variance / RUNS), RUNS)


def _mean(samples: NDArray[np.integer] | NDArray[np.bool_]) -> Number:
    return Number(float(samples.mean()), float(samples.std()) / sqrt(len(samples)), len(samples))
