# %% [markdown]
# # Who pays for the Roads?
#
# Adrian de Wynter's [computer inside Civilization](machines.ipynb) {cite}`dewynter-post` keeps its memory in Roads, and every Road
# costs *upkeep* on every turn. Can a player afford to be a computer?
#
# Not always. <span data-conclusion="civ.any-income-fails">While Roads cost anything, no fixed income covers every program</span>, since a
# program can go on laying Roads for ever. But the game does not mind. <span data-conclusion="civ.debt-computes">In our model of Civilization V, a test program goes bankrupt on turn
# <span data-result="civ.bankrupt-turn-v">485</span>, and still gets the right answer on turn <span data-result="civ.upkeep-turns-v">54,688</span>, not a turn late.</span>

# %% tags=["parameters"]
economy_changes = {}  # such as {"income": 200}
cost_changes = {}  # such as {"road": 4}
tag_steps = 24
random_machines = 60
random_steps = 60
seed = 1

# %% tags=["hide-input"]
from dataclasses import replace
from itertools import accumulate, count
from math import ceil

from checkedplay.civ import (
    COLLATZ,
    BankruptError,
    Costs,
    Economy,
    Player,
    Sheet,
    TagSystem,
    lockstep,
    parse,
    run,
    run_tag,
)
from checkedplay.civ.player import accounts
from checkedplay.civ.trials import trials
from checkedplay.civ.worlds.economy import EASIEST
from checkedplay.civ.worlds.paying import TooUnhappyError
from checkedplay.plots.civ import charts
from checkedplay.publish import Record, Table, stored

record = Record("civ")
costs, economy = Costs.changed(cost_changes), Economy.changed(economy_changes)
free_units = replace(economy, unit=0)
march = parse("1RA1RA")


def marching(economy, game="v", machine=march, steps=3000):
    return accounts(Sheet(machine, game, costs), steps, economy)


richer = [replace(free_units, income=income) for income in (25, 50, 100, 1000)]
treasuries = {(player.income, g): marching(player, g) for player in richer for g in ("v", "be")}
never_bankrupt = [case for case, treasury in treasuries.items() if treasury.bankrupt is None]
record.conclude(
    "any-income-fails",
    not never_bankrupt,
    control=(
        "Roads that are free outside one's borders",
        marching(replace(richer[0], abroad=0)).bankrupt is not None,
    ),
    proof="prose",
    up_to=f"an income of {richer[-1].income:,}",
)


def balances(income):
    treasury = treasuries[income, "v"]
    gains = (income - bill for bill in treasury.bills[: treasury.bankrupt])
    return {
        turn: max(gold, 0) for turn, gold in enumerate(accumulate(gains, initial=economy.savings))
    }


record.figure(
    "savings",
    lambda table: charts.savings(table.nested()),
    data=Table.of(
        {player.income: balances(player.income) for player in richer[:-1]},
        "Income (Gold a turn)",
        "Turn",
        "Treasury (Gold)",
    ),
    caption="""The treasury in Civilization V, for a program that only lays Roads. More income only puts
    off the day. Here the Workers themselves cost nothing.""",
    alt="Three arches, one for each income. Each treasury rises at first, and then falls to nothing.",
)

# %% [markdown]
# ## What the game charges
#
# By V's source code {cite}`civ5-rules`, you pay for Roads even outside your borders. The Inca can escape: the game's
# data {cite}`civ5-data` halves their bill for Roads, and has a social policy that takes off the other half.
#
# Units get dearer on every turn, too. Two Workers cost <span data-result="civ.workers-at-first">1</span> Gold a turn at first, and
# <span data-result="civ.workers-later">38</span> on turn <span data-given>1,000</span>. <span data-conclusion="civ.units-outgrow">They bankrupt even a program that never lays a Road.</span>
#
# Yet bankruptcy is mild. The debt is forgotten, and comes out of your science, which the computer does not need. The game
# may disband a soldier, but never a Worker. Our test is [the Collatz program](universal.ipynb), played under those rules.

# %% tags=["hide-input"]
collatz = run_tag(TagSystem.parse(COLLATZ), "aaa", tag_steps)


@stored
def books(machine, steps, game, economy, cost_changes):
    """Play a run, solvent or not. A map that ends up wrong raises an error."""
    treasury = accounts(Sheet(machine, game, Costs.changed(cost_changes)), steps, economy)
    return treasury.turn, treasury.bankrupt


def finishes_paying(game):
    """Is the run finished by a player who must stop when the money runs out?"""
    try:
        return Player(Sheet(collatz.machine, game, costs), economy).run(collatz.steps) > 0
    except BankruptError:
        return False


end, finishes_on_time_though_bankrupt = run(collatz.machine, collatz.steps), {}
for game in ("v", "be"):
    turns, bankrupt = books(collatz.machine, collatz.steps, game, economy, cost_changes)
    unhindered = Sheet(collatz.machine, game, costs).turns(end)
    finishes_on_time_though_bankrupt[game] = bankrupt is not None and turns == unhindered
    record.model(f"upkeep-turns-{game}", turns)
    record.model(f"bankrupt-turn-{game}", bankrupt or "none")
record.conclude(
    "debt-computes",
    all(finishes_on_time_though_bankrupt.values()),
    control=("a game that stops a bankrupt player", finishes_paying("v")),
    on=["bankrupt-turn-v", "upkeep-turns-v", "bankrupt-turn-be", "upkeep-turns-be"],
)

walker = parse("0RA0RA")
bankrupt_on_turn, bankrupt_with_free_workers_on_turn = (
    marching(player, "v", walker, 10_000).bankrupt for player in (economy, free_units)
)
record.rule("workers-at-first", Economy().unit_upkeep(2, 1))
record.rule("workers-later", Economy().unit_upkeep(2, 1000))
record.rule(
    "workers-overflow", next(t for t in count() if 100 * Economy().unit_upkeep(2, t) >= 2**31)
)
record.conclude(
    "units-outgrow",
    bankrupt_on_turn is not None,
    control=("Workers who cost nothing", bankrupt_with_free_workers_on_turn is not None),
)

# %% [markdown]
# ## A tape that pays its way
#
# For a player who likes to pay, run the Roads through a chain of cities, over Trading Posts. Then income grows with the tape.
# The catch is that cities make an empire unhappy. <span data-conclusion="civ.paying-stalls">At the normal level, with only a Colosseum in each to cheer it, the chain stops at
# <span data-result="civ.stalls-cheered">10</span> cities.</span>
#
# At the easiest level, add the policy Volunteer Army, which makes the Workers free.
# <span data-conclusion="civ.paying-solvent">Now each city pays for itself in both Gold and Happiness, and an income of <span data-result="civ.state-bill">7</span> Gold keeps the
# universal machine running for ever, on an endless map.</span>


# %% tags=["hide-input"]
def cities_founded(economy, most=60):
    """March east with money to spare, and count the cities when no more can be added."""
    player = Player(Sheet(march, "v-paying", costs), replace(economy, income=10**4, unit=0))
    try:
        player.run(2 * most - 1)
    except TooUnhappyError:
        return len(player.world.colosseums)
    return None


@stored
def pays(economy, machines, steps, seed, cost_changes):
    """Play random machines, and one that lays only Railroads, with nothing in the bank."""
    costs, penniless = Costs.changed(cost_changes), replace(economy, savings=0)
    try:
        trials("v-paying", machines, steps, seed=seed, costs=costs, economy=penniless)
        lockstep(Sheet(parse("2RA2RA2RA"), "v-paying", costs), 300, economy=penniless)
    except (BankruptError, TooUnhappyError):
        return False
    return True


railroad = EASIEST.railroad * EASIEST.charged / 100
state_bill = ceil((len(collatz.machine.states) - 1) * railroad)
city_profit = 2 * (EASIEST.post - railroad) - EASIEST.colosseum * EASIEST.buildings / 100
city_unhappiness = (3 * 0.6 + 2) * EASIEST.strain / 100  # a city on a Huge map, and two citizens
stops_at, stops_at_the_easiest_level_at = cities_founded(economy), cities_founded(EASIEST)
record.model("stalls-cheered", stops_at or "none")
record.model("state-bill", state_bill)
record.model("city-profit", city_profit, ".2f")
record.model("city-unhappiness", city_unhappiness, ".2f")
record.model("paying-machines", random_machines)
record.model("paying-seed", seed)
record.conclude(
    "paying-stalls",
    stops_at is not None,
    control=("the easiest level", stops_at_the_easiest_level_at is not None),
    on=["stalls-cheered"],
)
trial = random_machines, random_steps, seed, cost_changes
record.conclude(
    "paying-solvent",
    city_profit > 0
    and city_unhappiness < EASIEST.cheer
    and pays(replace(EASIEST, income=state_bill), *trial),
    control=("the normal level, also with free units", pays(free_units, *trial)),
    on=["state-bill", "city-profit", "city-unhappiness", "paying-machines", "paying-seed"],
    proof="prose",
)

# %% [markdown]
# ## How sure is this?
#
# We read V's rules, and did not watch them run. On turn <span data-result="civ.workers-overflow">8,508</span> the Workers' upkeep passes the largest
# number that the game can hold. Our model plays on, but we cannot say what the real game does.
#
# The income and savings are our choice, and we model no food. The paying tape gets its first cities free, and a Huge map's lighter unhappiness. We assume how fast the
# others grow, and that the cities at home keep themselves happy. We take Beyond Earth {cite}`civbe-data` to keep V's rules, and model no upkeep in VI.
#
# :::{dropdown} Where the rules are in the game's files
# - Roads outside the borders: `CvPlot.cpp:8745`.
# - The Inca, and the policy: `CIV5Traits_DLC_02.xml:22`, `CIV5Policies.xml:803`, `CvTreasury.cpp:790`.
# - The upkeep of units, and its overflow: `CvTreasury.cpp:564`, `491`.
# - Debt: `CvTreasury.cpp:77`, `CvPlayer.cpp:16683`.
# - Only soldiers are disbanded, and only while they outnumber cities, which spares Beyond Earth's Rover: `CvMilitaryAI.cpp:3499`, `CvPlayer.cpp:16774`.
# - No new city when very unhappy: `CvPlayer.cpp:6542`.
# - Volunteer Army, whose soldiers we disband: `CIV5Policies.xml:1150`.
# - No pillage at home, which rules out such a tape in Beyond Earth: `CvUnit.cpp:6290`.
# :::

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Costs: show {type}"}
record.table(
    "economy",
    ["Figure", "Normal", "Easiest", "File and line"],
    [
        [f"{name}: {meaning}", value, getattr(EASIEST, name), basis]
        for name, value, meaning, basis in economy.figures() + economy.figures(variants=True)
    ],
    caption="""The economy at two levels. The easiest is at lines {=93} to {=104} of its file. The file
    that ends in .sql is Beyond Earth's.""",
)
