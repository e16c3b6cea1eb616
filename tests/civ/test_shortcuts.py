from collections import Counter
from dataclasses import replace
from math import inf, prod
from random import Random

import pytest

from checkedplay.civ import (
    CHAMPIONS,
    GIANTS,
    Simulator,
    block_simulator,
    blocks,
    parse,
    run,
    shortcuts,
)
from checkedplay.civ.block_simulator import BlockSimulator
from checkedplay.civ.crosscheck import crosscheck
from checkedplay.civ.numerals import about, for_json
from checkedplay.civ.polynomials import evaluate, variable
from checkedplay.civ.shortcuts import Pattern, Shortcut, sum_over_laps
from checkedplay.civ.tape import Tape
from checkedplay.errors import InputError

THREE, FIVE, SIX = GIANTS.values()
COUNTER = "1RB1LA_0LA0RB"
# Machines that halt after 10^10,000 steps or more, from github.com/sligocki/busy-beaver.
TOWER = "1RB0LD_1RC0RF_1LC1LA_0LE1RZ_1LF0RB_0RC0RE"
TRIPLER = "1RB0LD_1RC0RF_1LC1LA_0LE1RZ_1LA0RB_0RC0RE"
DOUBLER = "1RB1RC_1LC0RF_1RA0LD_0LC0LE_1LD0RA_1RE1RZ"


def run_in_blocks(machine, size, limit):
    simulator = BlockSimulator(machine, size, limit)
    simulator.advance(10**7)
    assert simulator.ended
    return simulator


def assert_same_as_stepping(end, machine, limit):
    plain = Simulator(machine)
    plain.run(limit)
    assert end.outcome() == plain.outcome()
    assert end.configuration() == plain.configuration()


@pytest.mark.parametrize(
    ("table", "steps", "marks"),
    [
        (THREE, "119,112,334,170,342,540", "374,676,383"),
        ("1RB2RC1LA_2LA1RB1RZ_2RB2RA1LC", "4,345,166,620,336,565", "95,524,079"),
        (FIVE, "about 1.903e704", "about 1.781e352"),
        (TRIPLER, "about 3.809e21132", "about 3.187e10566"),
        (SIX, "about 7.412e36534", "about 3.515e18267"),
    ],
)
def test_giants_score_their_records_and_their_firings_balance(table, steps, marks):
    machine = parse(table)
    end = run(machine, inf)
    assert (end.halted, about(end.steps), about(end.marks)) == (True, steps, marks)
    fired = [(*entry, rule, end.uses.get(entry, 0)) for entry, rule in machine.rules()]
    assert end.marks == sum(n * (bool(rule.write) - bool(read)) for _, read, rule, n in fired)
    for state in range(len(machine.states)):
        arrivals = sum(n * ((rule.target == state) - (old == state)) for old, _, rule, n in fired)
        assert arrivals == (state == end.state) - (state == 0)


def test_the_six_state_giant_has_every_digit_of_its_closed_form():
    end = run(parse(SIX), inf)
    assert end.marks == (25 * 4**30341 + 23) // 9
    assert end.steps == (125 * 16**30341 + 1750 * 4**30340 + 15) // 27 + 19_885_154_163


@pytest.mark.slow
def test_random_machines_agree_with_stepping_and_most_take_shortcuts():
    check = crosscheck(150, 30_000, seed=0)
    assert not check.faults
    assert check.with_shortcuts > 75


def test_the_crosscheck_notices_a_wrong_shortcut(monkeypatch):
    monkeypatch.setattr(shortcuts.Shortcut, "firings", lambda _: {})
    check = crosscheck(10, 5000, seed=0)
    assert len(check.faults) == check.with_shortcuts > 0


@pytest.mark.parametrize("limit", [99_991, 3_000_017])
@pytest.mark.parametrize("tape", [None, "1" * 41 + "01" * 9])
@pytest.mark.parametrize(("table", "size"), [(THREE, 1), (FIVE, 1), (SIX, 6), (DOUBLER, 2)])
def test_giants_stop_exactly_at_a_limit_from_any_input(table, size, tape, limit):
    machine = parse(table, tape=tape)
    machine = replace(machine, head=len(machine.tape) // 3)
    assert_same_as_stepping(blocks.finish(machine, limit, block=size), machine, limit)


@pytest.mark.parametrize(("table", "sizes"), [(THREE, (1, 2)), (SIX, (6, 12)), (TRIPLER, (1, 2))])
def test_two_sizes_of_block_agree_far_beyond_stepping(table, sizes):
    first, second = (run_in_blocks(parse(table), size, 10**18 - 7) for size in sizes)
    assert first.outcome() == second.outcome()


def try_on_other_lengths(simulator, rng):
    """Take each shortcut on short runs that fit it, beside plain moves. Count the trials."""
    trials = 0
    for (macro, *row), known in simulator.shortcuts.items():
        sides = [row[: row.index(None)], row[row.index(None) + 1 :]]
        for shortcut in known * 20:
            sizes = [base + stride * rng.randrange(9) for base, stride in shortcut.patterns]
            if 0 in sizes or (values := shortcut.match(sizes)) is None:
                continue
            before = Counter(shortcut.firings())
            after, steps = shortcut.take(values, shortcut.laps(values) or 3, 10**5)
            tape, firings = Tape(simulator.tape.macros, macro, sides, sizes), Counter()
            trials += steps > 0
            while steps > 0:
                following, uses = tape.ahead()
                firings.update({entry: uses * n for entry, n in tape.macro.firings.items()})
                steps -= uses * tape.macro.steps
                tape.move(following, uses)
            assert (tape.macro, tape.blocks, tape.sizes()) == (macro, sides, after)
            assert firings == Counter(shortcut.firings()) - before
    return trials


@pytest.mark.parametrize(("table", "size"), [(THREE, 1), (SIX, 6), (DOUBLER, 2), (TRIPLER, 1)])
def test_a_shortcut_holds_for_lengths_that_its_proof_never_saw(table, size):
    assert try_on_other_lengths(run_in_blocks(parse(table), size, 10**18), Random(0)) > 10


@pytest.mark.parametrize("room", [None, 0, 40, 5000, 10**9])
@pytest.mark.parametrize("factor", [1, 3])
def test_many_laps_at_once_equal_one_at_a_time(factor, room):
    x, y = variable(0), variable(1)
    after, doubled = [x - 2, factor * y + 5], {(0, 0): y * (y - 1) + 2 * x * y, (0, 1): 2}
    shortcut = Shortcut([Pattern(0, 1), Pattern(1, 2)], [x - 3], after, doubled)
    values, firings = [24, 1], dict.fromkeys(doubled, 0)
    while values[0] >= 3:
        more = {key: firings[key] + evaluate(n, values) // 2 for key, n in doubled.items()}
        if room is not None and sum(more.values()) > room:
            break
        values, firings = [evaluate(new, values) for new in after], more
    assert shortcut.match([24, 4]) is shortcut.match([2, 3]) is None
    start = shortcut.match([24, 3])
    sizes, steps = shortcut.take(start, shortcut.laps(start), room)
    assert sizes == [values[0], 1 + 2 * values[1]]
    assert (steps, shortcut.firings()) == (sum(firings.values()), firings)


def test_forgetting_what_was_learned_loses_no_count(monkeypatch):
    monkeypatch.setattr(block_simulator, "_MOST_REMEMBERED", 60)
    machine = parse(CHAMPIONS["BB(2,4)"])
    simulator = run_in_blocks(machine, 1, 10**7)
    assert simulator.skipped
    assert len(simulator.tape.macros) <= 60
    assert_same_as_stepping(simulator, machine, 10**7)


def test_a_machine_with_no_pattern_is_handed_to_the_plain_simulator():
    assert isinstance(blocks.finish(parse(COUNTER), 10**7), Simulator)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("1RA1RA", "never halts"),
        ("1RB1RB_1LA1LA", "never halts"),
        ("1RB1LA_1LA1RB", "never halts"),
        (COUNTER, "gave up after"),
        (TOWER, "passed the limit of 300,000 digits"),
    ],
)
def test_a_run_that_cannot_finish_says_why(monkeypatch, table, message):
    monkeypatch.setattr(blocks, "MAX_EFFORT", 100_000)
    monkeypatch.setattr(block_simulator, "_MAX_BITS", 10_000)
    with pytest.raises(InputError, match=message):
        run(parse(table), inf)


def test_json_gets_an_integer_wherever_python_can_read_one():
    assert for_json(1 - 10**4300) == 1 - 10**4300
    assert for_json(-(10**4300)) == "-1" + "0" * 4300


@pytest.mark.parametrize("laps", [0, 1, 2, 9])
def test_sums_over_laps_match_adding_lap_by_lap(laps):
    lengths = [(40 - 3 * lap, 1 + 5 * lap) for lap in range(laps)]
    products = [(), (0,), (1,), (0, 0), (0, 1)]
    expected = {runs: sum(prod(each[i] for i in runs) for each in lengths) for runs in products}
    assert sum_over_laps(products, [40, 1], [-3, 5], laps) == expected
