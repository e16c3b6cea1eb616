from itertools import pairwise

import numpy as np
import pytest

from checkedplay.civ import CHAMPIONS, Machine, Simulator, blocks, parse, run, stepping
from checkedplay.civ.machine import Rule
from checkedplay.civ.space_time import as_rows, from_rows, space_time
from checkedplay.civ.trials import random_machine
from checkedplay.errors import InputError
from checkedplay.experiment.draws import Draws

# Steps and marks, from the lists in github.com/sligocki/busy-beaver at commit 68e6bd7.
RECORDS = {
    "1RB1LB_1LA1RZ": (6, 4),
    "1RB1RZ_1LB0RC_1LC1LA": (21, 5),
    "1RB1RZ_0RC1RB_1LC1LA": (14, 6),
    "1RB1LC_1LA1RB_1LB1RZ": (13, 6),
    "1RB1LC_1RC1RZ_1LA0LB": (11, 6),
    "1RB1LB_1LA0LC_1RZ1LD_1RD0RA": (107, 13),
    "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA": (47_176_870, 4_098),
    "1RB2LB1RZ_2LA2RB1LB": (38, 9),
    "1RB2LA1RA1RA_1LB1LA3RB1RZ": (3_932_964, 2_050),
    "1LB1LA_1RC1RB_0RF1RD_1LA0RE_0LA1RC_1LE1LZ": (13_122_572_797, 136_612),
    # This table is from github.com/pkrumins/busy-beaver; its counts come from a separate run.
    "1LB1LA_1RC1RB_1LA1RD_1LA1RE_1RZ0RC": (11_798_826, 4_098),
}


def test_champions_score_what_the_records_say():
    assert RECORDS.keys() == set(CHAMPIONS.values())
    for table, record in RECORDS.items():
        outcome = run(parse(table), 10**11)
        assert outcome.halted
        assert (outcome.steps, outcome.nonblank) == record


def test_both_simulators_give_one_outcome_for_bb5():
    machine = parse(CHAMPIONS["BB(5)"])
    simulator = Simulator(machine)
    assert simulator.run(10**8) == 47_176_870
    assert simulator.outcome() == run(machine)


@pytest.mark.parametrize("symbols", [1, 2, 3, 5])
def test_both_simulators_match_one_written_by_hand(by_hand, symbols):
    rng = Draws(symbols)
    for number in range(100):
        machine = random_machine(rng, 1 + number % 5, symbols)
        limit = int(rng.choice([0, 1, 7, 100, 1500]))
        outcome, cells = by_hand(machine, limit)
        simulator = Simulator(machine)
        simulator.run(limit)
        assert simulator.outcome() == outcome
        assert simulator.configuration().cells == cells
        for block in (None, 1, 2, 3):
            end = blocks.finish(machine, limit, block=block)
            assert (end.outcome(), end.configuration().cells) == (outcome, cells)


@pytest.mark.parametrize("limit", [1000, 123_457, 5_000_001])
def test_blocks_stop_exactly_at_the_limit(limit):
    machine = parse(CHAMPIONS["six states"])
    simulator = Simulator(machine)
    simulator.run(limit)
    assert run(machine, limit) == simulator.outcome()


def test_an_undefined_entry_is_a_step_that_marks_its_cell():
    machine = parse("1RB1LB_1LA0LC_---1LD_1RD0RA")
    outcome = run(machine)
    assert (outcome.fired, outcome.marks, outcome.steps, outcome.nonblank) == (106, 12, 107, 13)
    assert run(machine, 107).halted
    assert not run(machine, 106).halted


def test_the_tape_grows_leftwards():
    outcome = run(parse("1RB1LB_1LA1RZ"))
    assert (outcome.leftmost, outcome.rightmost) == (-2, 1)


@pytest.mark.parametrize(
    ("table", "marks", "head"),
    [
        ("1LA1LA", 10**18, -(10**18)),
        ("1RB---_0RA---", 10**18 // 2, 10**18),
        ("1RB1RB_1LA1LA", 2, 0),
    ],
)
def test_endless_runs_need_no_time_or_memory(table, marks, head):
    outcome = run(parse(table), 10**18, block=4)
    assert not outcome.halted
    assert (outcome.steps, outcome.nonblank, outcome.head) == (10**18, marks, head)


def test_a_pattern_with_no_runs_grows_the_stacks_up_to_their_limit(monkeypatch):
    machine = parse("1RB---_0RA---")
    monkeypatch.setattr(stepping, "MAX_CELLS", 1000)
    assert run(machine, 100_000, block=1).nonblank == 50_000
    monkeypatch.setattr(blocks, "MAX_RUNS", 5000)
    with pytest.raises(InputError, match="limit of 5,000 runs"):
        run(machine, 100_000, block=1)


def test_the_plain_tape_has_a_limit(monkeypatch):
    monkeypatch.setattr(stepping, "MAX_CELLS", 1000)
    with pytest.raises(InputError, match="limit of 1,000 cells"):
        Simulator(parse("1RA1RA")).run(10**6)


def test_a_pause_stops_short_of_its_entry():
    simulator = Simulator(parse(CHAMPIONS["BB(2)"]))
    assert simulator.run(100, pause=(1, 1)) == 5
    assert simulator.run(100) == 1


def test_pictures_come_back_from_their_rows():
    machine = parse(CHAMPIONS["BB(4)"])
    pictures = {size: space_time(machine, 200, size=int(size)) for size in ("4", "120")}
    back = from_rows(as_rows(pictures))
    assert list(back) == list(pictures)
    for name, picture in pictures.items():
        np.testing.assert_equal(back[name], picture._replace(marked=picture.marked.round(2)))


def test_space_time_samples_the_run(by_hand):
    machine = parse(CHAMPIONS["BB(4)"])
    picture = space_time(machine, 1000, size=10)
    assert picture.marked.shape == (10, 10)
    assert (picture.steps[0], picture.steps[-1]) == (0, 107)
    for step, row, head in zip(picture.steps, picture.marked, picture.heads, strict=True):
        outcome, cells = by_hand(machine, step)
        bins = [range(*ends) for ends in pairwise(picture.edges)]
        assert row.tolist() == [np.mean([cell in cells for cell in span]) for span in bins]
        assert head == outcome.head


@pytest.mark.parametrize(
    "arguments",
    [
        ((), ("A",), ("0",)),
        (((None,),), ("A",), ("0", "1")),
        (((Rule(1, 1, 0),),), ("A",), ("0",)),
        (((Rule(0, 2, 0),),), ("A",), ("0",)),
        (((Rule(0, 1, 1),),), ("A",), ("0",)),
        (((None,),), ("A",), ("0",), (1,)),
        (((None,),), ("A",), ("0",), (), 3),
    ],
)
def test_an_impossible_machine_never_reaches_compiled_code(arguments):
    with pytest.raises(InputError):
        Machine(*arguments)


@pytest.mark.parametrize("options", [{"max_steps": -1}, {"max_steps": 10**19}, {"block": 0}])
def test_impossible_options_are_refused(options):
    with pytest.raises(InputError):
        run(parse("1RA1RA"), **options)
