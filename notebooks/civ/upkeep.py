# %% [markdown]
# # Who pays for the Roads?
#
# In a blog post {cite}`dewynter-post` ("the post"), Adrian de Wynter turns the video game Civilization into
# [a computer](machines.ipynb) whose memory, or *tape*, is a row of Roads. But Roads cost *upkeep* on every
# turn. Can a player afford to be a computer?
#
# Not always: <span data-conclusion="civ.any-income-fails">while Roads cost anything, no fixed income covers the upkeep of every program</span>. But the game does not
# mind. <span data-conclusion="civ.debt-computes">An empty treasury stops no Worker. In our model of Civilization V, a test program goes bankrupt on turn
# <span data-result="civ.bankrupt-turn-v">485</span> and still gets the right answer on turn <span data-result="civ.upkeep-turns-v">54,688</span>.</span> And for a
# player who likes to pay, <span data-conclusion="civ.paying-solvent">a tape that runs through cities pays its own way at the easiest level</span>.

# %% tags=["parameters"]
economy_changes = {}  # such as {"income": 200}
cost_changes = {}  # such as {"road": 4}
tag_steps = 24
random_machines = 60
random_steps = 60
seed = 1

# %% tags=["hide-input"]
from dataclasses import replace
from itertools import count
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

# %% [markdown]
# ## The bill
#
# Each turn the treasury gains an income, and pays the upkeep, or *bill*. The money is Gold in
# Civilization V, and Energy in its sister game Beyond Earth. A player is *bankrupt* on the first turn that
# the treasury cannot pay. We read the rules in V's source code {cite}`civ5-rules`, and give the file and line of each.
#
# **Roads are charged wherever they lie.** Outside anyone's borders, their builder pays (`CvPlot.cpp:8745`).
# So <span data-conclusion="civ.any-income-fails">a program whose Roads keep growing passes any income, and drains any savings</span>. Here is the turn of
# bankruptcy, in each game, for a machine that only marches east.

# %% tags=["hide-input"]
march = parse("1RA1RA")


def ruin(game, economy, machine=march, steps=3000):
    return accounts(Sheet(machine, game, costs), steps, economy).bankrupt


richer = [replace(free_units, income=income) for income in (10, 100, 1000)]
ruined = {player.income: (ruin("v", player), ruin("be", player)) for player in richer}
for income, (in_v, in_beyond_earth) in ruined.items():
    print(f"Income {income}: V {in_v}, Beyond Earth {in_beyond_earth}")

# %% [markdown]
# One nation escapes. The Inca pay half for Roads (`CIV5Traits_DLC_02.xml:22`), and a social policy takes off the
# other half (`CIV5Policies.xml:803`, `CvTreasury.cpp:790`). Their tape costs nothing.
#
# **Units get dearer on every turn**, with no cap (`CvTreasury.cpp:564`). We left that out above. Two Workers cost
# <span data-result="civ.workers-at-first">1</span> Gold a turn at first, <span data-result="civ.workers-later">38</span> on turn <span data-given>1,000</span>, and a million by turn <span data-result="civ.workers-million">6,794</span>.
# <span data-conclusion="civ.units-outgrow">They bankrupt even a machine that never lays a Road.</span>

# %% tags=["hide-input"]
record.conclude(
    "any-income-fails",
    all(None not in turns for turns in ruined.values()),
    control=(
        "Roads that are free outside one's borders",
        ruin("v", replace(richer[0], abroad=0)) is not None,
    ),
    proof="prose",
    up_to=f"an income of {richer[-1].income:,}",
)
record.rule("workers-at-first", Economy().unit_upkeep(2, 1))
record.rule("workers-later", Economy().unit_upkeep(2, 1000))
record.rule("workers-million", next(t for t in count() if Economy().unit_upkeep(2, t) >= 10**6))
overflow = next(t for t in count() if 100 * Economy().unit_upkeep(2, t) >= 2**31)
record.rule("workers-overflow", overflow)
walker = parse("0RA0RA")
record.conclude(
    "units-outgrow",
    ruin("v", economy, walker, 10_000) is not None,
    control=("Workers who cost nothing", ruin("v", free_units, walker, 10_000) is not None),
    on=["workers-million"],
)
record.table(
    "economy",
    ["Figure", "Value", "File and line"],
    [[f"{name}: {meaning}", value, basis] for name, value, meaning, basis in economy.figures()],
    caption="The economy at the normal level. The file that ends in .sql is Beyond Earth's.",
)

# %% [markdown]
# ## An empty treasury
#
# A player who cannot pay is left with nothing, and the debt is forgotten (`CvTreasury.cpp:77`). The
# shortfall comes out of science (`CvPlayer.cpp:16683`), which the machine does not need. The game may also
# disband a unit, but only one that fights (`CvMilitaryAI.cpp:3499`), and only while there are more of those
# than cities (`CvPlayer.cpp:16774`). So the Workers are safe, and so is Beyond Earth's one Rover.
#
# We play [the Collatz program](universal.ipynb) under those rules, and compare the map at the end with an ordinary machine's tape.

# %% tags=["hide-input"]
collatz = run_tag(TagSystem.parse(COLLATZ), "aaa", tag_steps)


@stored
def books(machine, steps, game, economy, cost_changes):
    """Play a run, solvent or not. A map that ends up wrong raises an error."""
    treasury = accounts(Sheet(machine, game, Costs.changed(cost_changes)), steps, economy)
    return treasury.turn, treasury.bankrupt, max(treasury.bills), charts.bill_rows({game: treasury})


def finishes_paying(game):
    """Is the run finished by a player who must stop when the money runs out?"""
    try:
        return Player(Sheet(collatz.machine, game, costs), economy).run(collatz.steps) > 0
    except BankruptError:
        return False


end, finishes = run(collatz.machine, collatz.steps), {}
for game in ("v", "be"):
    turns, bankrupt, *_ = books(collatz.machine, collatz.steps, game, economy, cost_changes)
    unhindered = Sheet(collatz.machine, game, costs).turns(end)
    finishes[game] = bankrupt is not None and turns == unhindered
    record.model(f"upkeep-turns-{game}", turns)
    record.model(f"bankrupt-turn-{game}", bankrupt or "none")
record.conclude(
    "debt-computes",
    all(finishes.values()),
    control=("a game that stops a bankrupt player", finishes_paying("v")),
    on=["bankrupt-turn-v", "upkeep-turns-v", "bankrupt-turn-be", "upkeep-turns-be"],
)

# %% [markdown]
# <span data-conclusion="civ.debt-computes">The money runs out on turn <span data-result="civ.bankrupt-turn-v">485</span> in V, and <span data-result="civ.bankrupt-turn-be">800</span> in Beyond Earth. Both runs
# finish with the right tape, and not a turn late.</span>
#
# ## A tape that pays its way
#
# For the income to grow with the tape, we run it through a chain of cities, with a cell on either flank of
# each. Beneath its Road, each cell has a Trading Post, which earns Gold. The Collatz run needs <span data-result="civ.paying-cities">131</span> such cities.
#
# But cities make an empire unhappy, and at a Happiness of <span data-given>−10</span> it can found no more (`CvPlayer.cpp:6542`).
# <span data-conclusion="civ.paying-stalls">At the normal level, with no other source of Happiness, the chain stops at <span data-result="civ.stalls-plain">5</span> cities, or at <span data-result="civ.stalls-cheered">10</span> with a Colosseum in each to cheer it.</span>
#
# The post's author played at a very easy level. At the easiest, on a Huge map, a city and its two citizens cost
# <span data-result="civ.city-unhappiness">1.52</span> Happiness, and its Colosseum gives <span data-given>2</span>. Roads cost about a third as much, and buildings half, so
# the city clears <span data-result="civ.city-profit">2.14</span> Gold even with two Railroads. And one late social policy, Volunteer Army, makes
# six units free (`CIV5Policies.xml:1150`), once we disband the soldiers that come with it.
# <span data-conclusion="civ.paying-solvent">With all that, and no savings, an income of <span data-result="civ.state-bill">7</span> Gold pays for the Railroads that hold
# the universal machine's state. On an endless map, that machine can then run any program for ever.</span>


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
plain, cheered = cities_founded(replace(economy, cheer=0)), cities_founded(economy)
record.model("paying-cities", end.rightmost // 2 - min(end.leftmost, 0) // 2 + 1)
record.model("stalls-plain", plain or "none")
record.model("stalls-cheered", cheered or "none")
record.model("state-bill", state_bill)
record.model("city-profit", city_profit, ".2f")
record.model("city-unhappiness", city_unhappiness, ".2f")
record.model("paying-machines", random_machines)
record.model("paying-seed", seed)
record.conclude(
    "paying-stalls",
    plain is not None and cheered is not None,
    control=("the easiest level, with Colosseums", cities_founded(EASIEST) is not None),
    on=["stalls-plain", "stalls-cheered"],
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

names = {"v": "the post's tape", "v-paying": "a tape that pays"}
easy = {game: books(collatz.machine, collatz.steps, game, EASIEST, cost_changes) for game in names}
highest_bill = {game: highest for game, (_, _, highest, _) in easy.items()}
record.model("paying-slowdown", easy["v-paying"][0] / max(easy["v"][0], 1), ".1f")
record.conclude(
    "paying-tape-earns",
    highest_bill["v-paying"] < 0,
    control=("the post's tape", highest_bill["v"] < 0),
    on=["paying-slowdown"],
)
record.figure(
    "bills",
    lambda table: charts.bill_curves(table.rows),
    data=Table(
        [
            "Tape",
            "Last turn of the stretch",
            "Mean bill, less the tape's earnings (Gold a turn)",
            "Income at home (Gold a turn)",
        ],
        [(names[game], *row) for *_, rows in easy.values() for game, *row in rows],
    ),
    caption="""The bill for the Collatz run at the easiest level, with free units, averaged over short
    stretches. <span data-conclusion="paying-tape-earns">The tape that pays always earns more than it
    costs.</span> It takes {paying-slowdown} times the turns, as its Worker walks only one cell a turn.""",
    alt="""Two lines against the turn. The bill for the post's tape climbs in a saw-tooth, around a dotted
    line for the income. The bill for the tape that pays starts below zero, and falls.""",
)
record.table(
    "paying-figures",
    ["Figure", "Normal", "Easiest", "File and line"],
    [
        [f"{name}: {meaning}", value, getattr(EASIEST, name), basis]
        for name, value, meaning, basis in economy.figures(variants=True)
    ],
    caption="What the tape that pays adds. The easiest level is at lines {=93} to {=104} of its file.",
)

# %% [markdown]
# We offer no such tape for Beyond Earth. Its third symbol is a wrecked, or *pillaged*, Road, and nobody can pillage
# inside their own borders (`CvUnit.cpp:6290`). A Magrail, its Railroad, could stand in. But each city
# also costs Health, whose lack stops growth (`.sql:6289`, `9271`), and the rule for how much a city can win
# back is not public.
#
# ## What this does not show
#
# We read V's rules, and did not watch them run. For Beyond Earth we have only the data {cite}`civbe-data`, and assume
# that it keeps V's rules. On turn <span data-result="civ.workers-overflow">8,508</span> the Workers' upkeep, which V counts in hundredths, passes the
# largest number that the game can hold (`CvTreasury.cpp:491`). Our model plays on, but we cannot say what the real game does.
#
# The income and savings are ours. The tape that pays gets its first cities free, and we assume how fast
# the others grow and build. The cities at home must keep themselves happy. We model no food, and no upkeep in Civilization VI.
