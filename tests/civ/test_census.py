import numpy as np
import pytest

from checkedplay.civ import CHAMPIONS, parse, run
from checkedplay.civ.census import Fate, census, completions
from checkedplay.civ.deciders import closed, watch, with_memory
from checkedplay.civ.stepping import RULE, UNDEFINED, pack
from checkedplay.errors import InputError


def tables(*texts):
    return np.array([pack(parse(text)) for text in texts])


@pytest.mark.parametrize(
    ("states", "symbols", "total", "halt", "steps", "marks"),
    [
        (2, 2, 61, 19, 6, 4),
        (3, 2, 5417, 1772, 21, 6),
        (2, 3, 6019, 1816, 38, 9),
        (4, 2, 858_909, 249_693, 107, 13),
    ],
)
@pytest.mark.slow
def test_counts_match_the_coq_proof(states, symbols, total, halt, steps, marks):
    """The counts of machines are those of github.com/ccz181078/Coq-BB5, at commit 9142e21."""
    result = census(states, symbols)
    assert (result.total, result.fates[Fate.HALTS]) == (total, halt)
    assert (result.most_steps.score, result.most_marks.score) == (steps, marks)


def test_champions_score_what_the_census_says_and_open_machines_run_on():
    result = census(3)
    assert run(result.most_steps.machine).steps == result.most_steps.score == 21
    assert run(result.most_marks.machine).nonblank == result.most_marks.score == 6
    assert result.halting.sum() == result.fates[Fate.HALTS]
    assert len(result.open) == result.fates[Fate.OPEN] > 0
    assert not any(run(machine, 100_000).halted for machine in result.open)


def test_too_short_a_watch_leaves_the_champion_open():
    assert "1RB---_1LB0RC_1LC1LA" in map(str, census(3, steps=20).open)


def test_recurrences():
    reports = watch(tables("1RB1RB_1LA1LA", "1RB---_0RA---", "1RB1LA_0LA0RB", "1RB1LB_1LA---"), 500)
    assert reports["fate"].tolist() == [Fate.CYCLES, Fate.DRIFTS, Fate.OPEN, Fate.HALTS]


def test_closed_sets_catch_a_machine_that_bounces():
    bouncer = tables("1RB1LA_1LA1RB_------")
    assert watch(bouncer, 500)["fate"] == Fate.OPEN
    assert closed(bouncer, 1).all()


@pytest.mark.parametrize("name", ["BB(4)", "BB(2,4)", "BB(5)", "six states"])
def test_no_decider_condemns_a_champion(name):
    champion = tables(CHAMPIONS[name].replace("1RZ", "---").replace("1LZ", "---"))
    assert watch(champion, 10_000)["fate"][0] in (Fate.OPEN, Fate.HALTS)
    assert not any(closed(champion, radius)[0] for radius in (1, 2, 3, 4))
    assert not any(closed(with_memory(champion), radius)[0] for radius in (1, 2))


def test_no_closed_set_holds_a_random_machine_that_halts():
    rng = np.random.default_rng(0)
    drawn = np.zeros((20_000, 4, 2), RULE)
    drawn["write"] = rng.integers(2, size=drawn.shape)
    drawn["move"] = rng.choice([-1, 1], size=drawn.shape)
    drawn["target"] = rng.integers(4, size=drawn.shape)
    drawn["target"][:, 3, 1] = UNDEFINED
    reports, richer = watch(drawn, 200), with_memory(drawn)
    halts = reports["fate"] == Fate.HALTS
    assert halts.sum() > 1000
    assert (watch(richer, 200)["fired"] == reports["fired"]).all()
    assert not closed(drawn[halts], 3).any()
    assert not closed(richer[halts], 2).any()


def test_completions_of_the_four_published_entries():
    machines = completions(parse("1RB1LC_1LA---_---1RZ"))
    assert len(set(map(str, machines))) == 144
    outcomes = {str(machine): run(machine, 11, block=1) for machine in machines}
    at_eleven = {table for table, end in outcomes.items() if end.halted and end.steps == 11}
    assert at_eleven == {"1RB1LC_1LA1RB_1LA1RZ", "1RB1LC_1LA1RA_0LB1RZ"}


@pytest.mark.parametrize("arguments", [{"states": 5}, {"states": 1}, {"states": 2, "steps": 0}])
def test_sizes_past_the_limit_are_refused(arguments):
    with pytest.raises(InputError):
        census(**arguments)
