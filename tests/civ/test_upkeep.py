from itertools import accumulate, pairwise, product

import pytest

from checkedplay.civ import BankruptError, Costs, Economy, Player, Sheet, lockstep, parse, run
from checkedplay.civ.player import accounts
from checkedplay.civ.spread import spread
from checkedplay.civ.trials import random_machine, trials
from checkedplay.errors import InputError
from checkedplay.experiment.draws import Draws

MARCH = parse("1RA1RA")
# For each write in V: the upkeep of the hex on each turn of the work, at the default costs.
DURING = {(0, 1): [0] * 3, (0, 2): [0] * 4, (1, 0): [1] * 2, (1, 2): [1] * 4, (2, 0): [2] * 2}
DURING[2, 1] = [2, 2, 0, 0, 0]


def bills_in_v(machine, steps, abroad):
    """Work out the bill of every turn without a world. A symbol's number is its upkeep."""
    tape, head, state, bills = dict(enumerate(machine.tape)), machine.head, 0, []
    for _ in range(steps):
        old = tape.get(head, 0)
        if state >= len(machine.table) or machine.table[state][old] is None:
            break
        new, move, target = machine.table[state][old]
        here = DURING.get((old, new), []) + [new] * abs(move)
        home = [n for n in range(state, target) for _ in range(5)]
        home += [n for top in range(state, target, -1) for n in (top, top, top - 1)]
        turns, others = max(len(here), len(home)), sum(tape.values()) - old
        for cell, railroads in zip(
            (here + [new] * turns)[:turns], home + [target] * turns, strict=False
        ):
            bills.append(abroad * (others + cell) + 2 * railroads)
        tape[head], head, state = new, head + move, target
    return bills


@pytest.mark.parametrize("abroad", [0, 1])
def test_the_accounts_match_a_count_made_turn_by_turn(abroad):
    economy, ruined = Economy(income=4, savings=30, abroad=abroad), 0
    for number in range(60):
        machine = random_machine(Draws(7, number), 1 + number % 6, 3)
        bills = bills_in_v(machine, 40, abroad)
        owed = list(enumerate(accumulate(bills), start=1))
        books = accounts(Sheet(machine, "v"), 40, economy)
        assert (books.turn, books.balance) == (len(bills), 30 + 4 * len(bills) - sum(bills))
        assert books.bankrupt == next((t for t, total in owed if total > 30 + 4 * t), None)
        assert books.least_income == next(
            income for income in range(999) if all(total <= 30 + income * t for t, total in owed)
        )
        ruined += books.bankrupt is not None
    assert 5 < ruined < 55


def test_beyond_earth_charges_for_terrascapes_and_pillaged_roads():
    # A Road stands after turn 3 and is pillaged on turn 4; the Terrascape is finished on turn 7.
    books = accounts(Sheet(parse("2RB------_---------"), "be"), 1, Economy(pillaged=5))
    assert books.bills == [(0, 0), (3, 1), (4, 5), (7, 11)]


@pytest.mark.parametrize("game", ["v", "be"])
def test_a_player_stops_on_the_turn_that_cannot_be_paid_for(game):
    # The bills run 0 0 0 1 1 1 1 2 2 2 2: three coins are saved, and last until turn 10.
    player = Player(Sheet(MARCH, game), Economy(income=1, savings=0))
    with pytest.raises(BankruptError, match="on turn 11: the bill is 2, the income 1"):
        player.run(100)
    assert player.steps == 2
    lockstep(Sheet(MARCH, game), 100, economy=Economy(income=0, savings=0, abroad=0))


@pytest.mark.parametrize(("game", "state_bill"), [("v-paying", 20), ("be-paying", 60)])
def test_a_paying_tape_needs_income_only_for_its_state(game, state_bill):
    economy = Economy(income=state_bill, savings=0)
    assert trials(game, 30, 60, seed=2, economy=economy).instructions > 500
    for table in ("2RA2RA2RA", "2LA2LA2LA"):
        sheet = Sheet(parse(table), game)
        lockstep(sheet, 60, economy=Economy(income=0, savings=0))
        with pytest.raises(BankruptError):
            lockstep(sheet, 60, economy=Economy(income=5, savings=0, post=0, abroad=0))


def test_the_running_bill_of_a_paying_tape_is_that_of_its_map():
    player = Player(Sheet(parse("1RB2LB1RZ_2LA2RB1LB"), "v-paying"), Economy())
    player.run(100)
    state, _, cells = player.configuration()
    cities = len(player.world.owner) // 2
    assert player.world.treasury.bill == 2 * state + sum(cells.values()) - 4 * cities
    assert (
        player.world.open_treasury(Economy()).bill == 2 * state + sum(cells.values()) - 4 * cities
    )


def test_a_paying_tape_has_a_constant_slowdown():
    sheet = Sheet(MARCH, "v-paying")
    turns = [sheet.turns(run(MARCH, steps)) for steps in (1000, 2000, 3000)]
    # Two Roads and two moves; then two growths, a Settler, its walk, a city, two posts and 4 moves.
    assert {b - a for a, b in pairwise(turns)} == {500 * (8 + 16 + 8 + 2 + 1 + 14 + 4)}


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


def test_a_spread_takes_quarters_of_a_turn():
    end = run(MARCH, 100)
    assert spread(MARCH, "v", end, {"move": (0.25, 1.5)}) == (325, 450)
    for ranges in ({"move": (0.1, 1)}, {"move": (2, 1)}, {"mvoe": (1, 2)}):
        with pytest.raises(InputError, match=next(iter(ranges))):
            spread(MARCH, "v", end, ranges)
