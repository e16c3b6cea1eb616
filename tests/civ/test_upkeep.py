from dataclasses import replace
from itertools import accumulate, pairwise, product

import pytest

from checkedplay.civ import (
    BankruptError,
    Costs,
    Economy,
    IllegalOrderError,
    Player,
    Sheet,
    lockstep,
    parse,
    run,
)
from checkedplay.civ.player import accounts
from checkedplay.civ.spread import spread
from checkedplay.civ.trials import random_machine, trials
from checkedplay.civ.worlds.economy import EASIEST
from checkedplay.errors import InputError
from checkedplay.experiment.draws import Draws

MARCH = parse("1RA1RA")


def bills_in_v(machine, steps, abroad):
    """Play V turn by turn with no world, in its own units: a Worker has 120 points of movement, and
    does 100 of work, twice on a job's first turn. A symbol's number is its upkeep."""
    points, tape, head, state = (
        {0: 60, 1: 20, 2: 12},
        dict(enumerate(machine.tape)),
        machine.head,
        0,
    )
    upkeep, bills, left = abroad * sum(tape.values()), [], [0, 0]
    for _ in range(steps):
        old = tape.get(head, 0)
        if state >= len(machine.table) or machine.table[state][old] is None:
            break
        new, move, target = machine.table[state][old]
        tape[head] = new
        jobs = [(200, -old * abroad)] if new < old else []
        jobs += [(400, (new - old * (new > old)) * abroad)] * (new not in (0, old))
        jobs += [max(points[new], points[tape.get(head + move, 0)])] * abs(move)
        home = [60, (400, 2)] * (target - state) + [(200, -2), 60] * (state - target)
        queues, done = [jobs, home], [0, 0]
        while True:
            for crew, queue in enumerate(queues):
                while queue and left[crew] > 0:
                    if isinstance(queue[0], int):
                        left[crew] -= queue.pop(0)
                        continue
                    done[crew], left[crew] = (done[crew] or 100) + 100, 0
                    if done[crew] >= queue[0][0]:
                        done[crew], upkeep = 0, upkeep + queue.pop(0)[1]
            if not any(queues):
                break
            bills.append(upkeep)
            left = [120, 120]
        head, state = head + move, target
    return bills


@pytest.mark.parametrize("abroad", [0, 1])
def test_the_clock_and_the_accounts_match_a_game_played_turn_by_turn(abroad):
    economy, ruined = Economy(income=4, savings=30, abroad=abroad, unit=0), 0
    machines = [random_machine(Draws(7, number), 1 + number % 6, 3) for number in range(60)]
    for machine in [*machines, parse("1RB1LB_1LA1RZ"), parse("2RB2LA2LA_2LA2RB2RB")]:
        sheet, bills = Sheet(machine, "v"), bills_in_v(machine, 60, abroad)
        books, owed = accounts(sheet, 60, economy), list(enumerate(accumulate(bills), start=1))
        assert (books.bills, sheet.turns(run(machine, 60))) == (bills, len(bills))
        assert books.bankrupt == next((t for t, total in owed if total > 30 + 4 * t), None)
        assert books.least_income == next(
            income for income in range(999) if all(total <= 30 + income * t for t, total in owed)
        )
        ruined += books.bankrupt is not None
    assert 5 < ruined < 55


def test_beyond_earth_charges_for_terrascapes_and_pillaged_roads():
    # A Road stands after turn 3 and is pillaged on turn 4; the Terrascape is finished on turn 25.
    books = accounts(Sheet(parse("2RB------_---------"), "be"), 1, Economy(pillaged=7, unit=0))
    books.settle(26)
    assert books.bills == [0, 0, 0, 1, *[7] * 21, 12]


def test_units_get_dearer_until_the_games_integers_overflow():
    upkeep = [Economy().unit_upkeep(2, turn) for turn in (0, 500, 652, 653, 10**9)]
    assert upkeep == [1, 12, 17, 18, 2**31]  # on turn 500, nine to the power of 8/7
    assert accounts(Sheet(parse("0RA0RA"), "be"), 1000, Economy()).bills[-1] == 19  # three units


@pytest.mark.parametrize("game", ["v", "be"])
def test_an_empty_treasury_stops_only_the_player_who_asks_to_be_told(game):
    # The bills run 0 0 0 1 1 1 2 2 2 3: three coins are saved, and last until turn 9.
    economy = Economy(income=1, savings=0, unit=0)
    with pytest.raises(BankruptError, match="on turn 10: the bill is 3, the income 1"):
        Player(Sheet(MARCH, game), economy).run(100)
    books = accounts(Sheet(MARCH, game), 100, economy)
    assert (books.bankrupt, books.turn, books.balance) == (10, 301, 0)
    lockstep(Sheet(MARCH, game), 100, economy=replace(economy, income=0, abroad=0))


def test_a_paying_tape_needs_income_only_for_its_state():
    penniless = replace(EASIEST, income=0, savings=0)
    assert (
        trials("v-paying", 30, 60, seed=2, economy=replace(penniless, income=7)).instructions > 500
    )
    for table in ("2RA2RA2RA", "2LA2LA2LA"):
        sheet = Sheet(parse(table), "v-paying")
        lockstep(sheet, 100, economy=penniless)
        with pytest.raises(BankruptError):
            lockstep(sheet, 100, economy=replace(penniless, charged=100))


@pytest.mark.parametrize(("cheer", "cities"), [(0, 5), (2, 10)])
def test_happiness_stops_the_chain_at_the_normal_level(cheer, cities):
    # Each costs 3.8, less its Colosseum, out of 19; the one that trains has a third citizen.
    player = Player(Sheet(MARCH, "v-paying"), Economy(cheer=cheer))
    with pytest.raises(IllegalOrderError, match="Happiness is down to -1"):
        player.run(100)
    assert len(player.world.colosseums) == cities


def test_the_running_bill_of_a_paying_tape_is_that_of_its_map():
    player = Player(Sheet(parse("1RB2LB1RZ_2LA2RB1LB"), "v-paying"), EASIEST)
    player.run(100)
    state, _, cells = player.configuration()
    expected = 34 * (2 * state + sum(cells.values())) - 350 * len(player.world.colosseums)
    player.world.treasury.settle(player.world.turn + 1)
    assert player.world.treasury.upkeep == player.world.open_treasury(EASIEST).upkeep == expected


def test_a_paying_tape_has_a_constant_slowdown():
    sheet = Sheet(MARCH, "v-paying")
    turns = [sheet.turns(run(MARCH, steps)) for steps in (1000, 2000, 3000)]
    # Two Roads and two moves; two growths, a Settler, its walk, a city, a Colosseum, two posts
    # and four moves.
    assert {b - a for a, b in pairwise(turns)} == {500 * (8 + 16 + 8 + 2 + 1 + 10 + 12 + 4)}


def test_an_economy_is_refused_where_it_means_nothing():
    with pytest.raises(InputError, match="Civilization VI has no upkeep"):
        Player(Sheet(MARCH, "vi"), Economy())
    with pytest.raises(InputError, match="income"):
        Economy(income=-1)


@pytest.mark.parametrize("game", ["v", "be", "vi"])
def test_the_spread_is_that_of_every_choice_of_costs(game):
    machine = parse("1RB1LB_1LA0LC_1RZ1LD_1RD0RA")
    end = run(machine)
    ranges = {"move": (0, 2), "remove": (1, 3), "terrascape": (4, 6), "production": (1, 2)}
    turns = [
        Sheet(machine, game, Costs(**dict(zip(ranges, values, strict=True)))).turns(end)
        for values in product(*(range(low, high + 1) for low, high in ranges.values()))
    ]
    assert spread(machine, game, end, ranges) == (min(turns), max(turns))


def test_a_spread_takes_fractions_of_a_turn():
    end = run(MARCH, 100)
    assert spread(MARCH, "v", end, {"move": (0.25, 1.5)}) == (301, 401)
    for ranges in ({"move": (0.11, 1)}, {"move": (2, 1)}, {"mvoe": (1, 2)}):
        with pytest.raises(InputError, match=next(iter(ranges))):
            spread(MARCH, "v", end, ranges)
