from fractions import Fraction

import pytest

from checkedplay.civ import (
    CHAMPIONS,
    COLLATZ,
    GAMES,
    VARIANTS,
    Costs,
    IllegalOrderError,
    Player,
    Sheet,
    TagSystem,
    lockstep,
    parse,
    run,
    run_tag,
)
from checkedplay.civ.machine import Configuration
from checkedplay.civ.sheet import games_for
from checkedplay.civ.trials import trials
from checkedplay.civ.worlds.orders import (
    Assign,
    Build,
    Chop,
    Erect,
    Found,
    Ground,
    Grow,
    Overbuild,
    Pave,
    Pillage,
    Plant,
    Reassign,
    Remove,
    Repair,
    Sidestep,
    Train,
    Unit,
    Walk,
)
from checkedplay.civ.worlds.world import CITY_REACH, STATE_ROW, TAPE_ROW, distance
from checkedplay.errors import InputError

WORKER, ROVER, SETTLER = Unit.WORKER, Unit.ROVER, Unit.SETTLER
ROAD = Build(WORKER, Ground.ROAD)
RAIDER = Unit.RAIDER
ONWARDS = Walk((Unit.BUILDER,), 1)
POST = Build(WORKER, Ground.TRADING_POST)
ODD_COSTS = Costs(road=7, remove=0.5, repair=11, move=Fraction(4, 3), production=7, found=0)


@pytest.mark.parametrize("table", CHAMPIONS.values(), ids=CHAMPIONS)
def test_champions_in_lockstep(table):
    machine = parse(table)
    for game in games_for(machine):
        assert lockstep(Sheet(machine, game), 400) == run(machine, 400)


@pytest.mark.parametrize("costs", [None, ODD_COSTS])
@pytest.mark.parametrize("game", GAMES | VARIANTS)
@pytest.mark.slow
def test_random_machines_in_lockstep_on_both_sides(game, costs):
    result = trials(game, 50, 60, seed=1, costs=costs)
    assert result.instructions > 1000
    assert min(result.west, result.east) > 10


def test_lockstep_notices_a_wrong_order(monkeypatch):
    monkeypatch.setitem(GAMES["v"].writes, (0, 1), (Build(WORKER, Ground.RAILROAD),))
    with pytest.raises(AssertionError, match="after 1 instructions"):
        lockstep(Sheet(parse(CHAMPIONS["BB(2)"]), "v"), 10)


@pytest.mark.parametrize("game", GAMES | VARIANTS)
def test_a_trial_notices_a_line_that_forgets_the_state(game):
    with pytest.raises(AssertionError, match="shows"):
        trials(game, 30, 60, seed=1, slip=True)


def test_the_player_obeys_the_map_and_remembers_nothing():
    player = Player(Sheet(parse(CHAMPIONS["BB(2)"]), "be"))
    player.world.ground[0, TAPE_ROW] = Ground.ROAD
    player.world.ground[1, STATE_ROW] = Ground.TERRASCAPE
    player.world.units[Unit.STATE_WORKER] = 1, STATE_ROW
    assert player.run(10) == 1  # B1 is the halting rule


def test_a_terrascape_with_no_citizen_yields_no_culture():
    world = GAMES["be"](3, Configuration(2, 0, {}))
    assert world.look().gauge == 7
    world.worked.remove((2, STATE_ROW))
    assert world.look().gauge == 4


@pytest.mark.parametrize(
    ("game", "turns"),
    # The state goes up, down, up, down, up, up. In V each line takes three turns' work, and one
    # starts on the turn that the last ends if the unit that it needs is the one with moves left.
    [("v", 17), ("be", 4 * 25 + 2 + 2), ("vi", 6 + 8 + 8 + 2 + 1 + 8)],
)
def test_bb2_takes_the_turns_worked_out_by_hand(game, turns):
    player = Player(Sheet(parse(CHAMPIONS["BB(2)"]), game))
    player.run(10)
    assert player.world.turn == turns


@pytest.mark.slow
def test_long_runs_take_the_turns_found_independently():
    collatz, five = run_tag(TagSystem.parse(COLLATZ), "aaa", 24), parse(CHAMPIONS["BB(5)"])
    assert Sheet(collatz.machine, "v").turns(run(collatz.machine, collatz.steps)) == 54_688
    assert Sheet(five, "v").turns(run(five)) == 8_101_649


def test_a_machine_with_too_many_clocks_is_refused(monkeypatch):
    monkeypatch.setattr("checkedplay.civ.timing.MAX_STATES", 5)
    machine = parse(CHAMPIONS["BB(4)"])
    with pytest.raises(InputError, match="cannot be counted"):
        Sheet(machine, "v").turns(run(machine))


def test_beyond_earth_can_neither_remove_a_terrascape_nor_pillage_at_home():
    world = GAMES["be"](3, Configuration(1, 0, {}))
    with pytest.raises(IllegalOrderError, match="removes only a route"):
        world.play((Remove(Unit.STATE_WORKER, Ground.TERRASCAPE),))
    world.play((Overbuild(Unit.STATE_WORKER), Build(Unit.STATE_WORKER, Ground.ROAD)))
    world.units[ROVER] = 1, STATE_ROW
    with pytest.raises(IllegalOrderError, match="own borders"):
        world.play((Pillage(ROVER),))


def test_settlers_cost_fifteen_c_squared_plus_sixty_five_c():
    sheet = Sheet(parse("1RA1RA"), "vi", Costs(production=1, move=0, growth=0, found=0))
    for cities in (1, 10, 10**9):
        assert sheet.turns(run(sheet.machine, 2 * cities)) == 15 * cities**2 + 65 * cities


def test_builders_cost_two_b_squared_plus_forty_eight_b():
    free = Costs(production=1, move=0, forestry=0)
    sheet = Sheet(parse("0RB---_0LA---"), "forests", free)
    for builders in (1, 10, 1000):
        assert sheet.turns(run(sheet.machine, 3 * builders)) == 2 * builders**2 + 48 * builders


def test_two_players_take_the_turns_worked_out_by_hand():
    # A raid is four steps and the pillage. On the way up the state's pair walks first.
    player = Player(Sheet(parse("1RB0RZ_0LA---"), "two-player"))
    assert [(player.run(1), player.world.turn) for _ in range(3)] == [(1, 6), (1, 8), (1, 20)]


@pytest.mark.parametrize("game", GAMES | VARIANTS)
def test_cities_keep_apart_and_citizens_work_within_reach(game):
    table = "_".join(f"1R{target}1R{target}" for target in "BCDEFGHIJKLMNOPQRSTUVWXA")
    player = Player(Sheet(parse(table), game))
    player.run(23)
    world = player.world
    cities = [place for place, ground in world.ground.items() if ground is Ground.CITY]
    assert min(distance(a, b) for a in cities for b in cities if a != b) >= 4
    assert all(min(distance(p, city) for city in cities) <= CITY_REACH for p in world.worked)
    if game == "vi":
        assert {world.population(city) for city in cities if city[1] == TAPE_ROW} == {2}
        assert (
            min(distance(a, b) for a in world.monasteries for b in world.monasteries if a != b) > 1
        )


@pytest.mark.parametrize(
    ("game", "orders", "reason"),
    [
        ("v", [ROAD, ROAD], "is on a Road"),
        ("v", [Build(WORKER, Ground.RAILROAD), ROAD], "is on a Railroad"),
        ("v", [Remove(WORKER, Ground.ROAD)], "is on a bare hex"),
        ("v", [Remove(WORKER, Ground.BARE)], "removes only a route"),
        ("v", [ROAD, Pillage(WORKER)], "no such order"),
        ("v", [Build(WORKER, Ground.TERRASCAPE)], "no such order"),
        ("v", [Walk((WORKER, ROVER), 1)], "there is no Rover"),
        ("be", [Pillage(ROVER)], "is on a bare hex"),
        ("be", [ROAD, Pillage(WORKER)], "military"),
        ("be", [Build(ROVER, Ground.ROAD)], "military"),
        ("be", [ROAD, Repair(WORKER)], "is on a Road"),
        ("be", [ROAD, Pillage(ROVER), Remove(WORKER, Ground.ROAD)], "is on a pillaged Road"),
        ("be", [Build(WORKER, Ground.TERRASCAPE)], "outside our borders"),
        ("vi", [ROAD], "no such order"),
        ("vi", [Assign(worked=False)], "already"),
        ("vi", [Walk((WORKER,), -2), Assign(worked=True)], "no city"),
        ("vi", [Reassign(3)], "0 of 2 are in Monasteries"),
        ("vi", [Reassign(-1)], "0 of 2 are in Monasteries"),
        ("vi", [Grow(-1)], "no city there"),
        ("vi", [Grow(1), Grow(1)], "capped"),
        ("vi", [Found()], "there is no Settler"),
        ("vi", [Train(1), Train(1)], "only one"),
        ("vi", [Grow(1), Train(1), Train(1)], "has not settled"),
        ("vi", [Train(1), Walk((SETTLER,), 3), Found()], "4 hexes apart"),
        ("vi", [Train(1), Walk((SETTLER,), -1)], "do not stack"),
        ("vi", [Train(1), Assign(True), Walk((WORKER,), 2), Assign(True)], "no spare citizen"),
        ("v-paying", [POST], "does not have one"),
        ("v-paying", [Walk((WORKER,), 4), POST], "a cell of ours"),
        ("v-paying", [Erect(1)], "has one"),
        ("be", [Overbuild(WORKER)], "is on a bare hex"),
        ("forests", [Plant()], "outside our borders"),
        ("forests", [ONWARDS, Chop()], "is on a bare hex"),
        ("forests", [ONWARDS, Plant(), Plant()], "is on a wooded hex"),
        ("forests", [ONWARDS, Plant(), Chop(), Plant(), Chop()], "no charge left"),
        ("forests", [Reassign(1)], "no such order"),
        ("two-player", [Pillage(WORKER)], "only the rival"),
        ("two-player", [Repair(RAIDER)], "only we"),
        ("two-player", [Pillage(RAIDER)], "is on a bare hex"),
        ("two-player", [Repair(WORKER)], "is on a Road"),
        ("two-player", [Sidestep(RAIDER, south=True)], "at war"),
        ("two-player", [Sidestep(WORKER, south=False)], "at war"),
        ("two-player", [Pave(1)], "has its Roads"),
        ("two-player", [ROAD], "no such order"),
    ],
)
def test_an_illegal_order_is_refused_and_changes_nothing(game, orders, reason):
    world = (GAMES | VARIANTS)[game](3, Configuration(0, 0, {}))
    world.play(tuple(orders[:-1]))
    before = world.scene()
    with pytest.raises(IllegalOrderError, match=reason):
        world.play((orders[-1],))
    assert world.scene() == before


@pytest.mark.parametrize(("game", "name"), [("vi", "BB(2,3)"), ("v", "BB(2,4)"), ("be", "BB(2,4)")])
def test_an_alphabet_that_does_not_fit_is_refused(game, name):
    with pytest.raises(InputError, match="alphabet"):
        Sheet(parse(CHAMPIONS[name]), game)


@pytest.mark.parametrize(
    "changes",
    [
        {"road": -1},
        {"production": 0},
        {"settler": 1.5},
        {"move": 0.11},
        {"rode": 1},
        {"move": "x"},
        {"move": float("nan")},
        {"move": True},
    ],
)
def test_impossible_costs_are_refused(changes):
    with pytest.raises(InputError, match=next(iter(changes))):
        Costs.changed(changes)


def test_the_sheet_speaks_only_of_what_a_player_sees():
    text = " ".join(str(Sheet(parse(CHAMPIONS["BB(2,3)"]), "be")).split())
    assert (
        "Culture 4, bare hex (up to 4 turns) - Worker builds a Road, then Rover pillages the Road, "
        "then Worker and Rover walk 1 west - state Worker starts a Farm over the Terrascape"
    ) in text
