# %% [markdown]
# # Who pays for the Roads?
#
# In a blog post {cite}`dewynter-post` ("the post"), Adrian de Wynter turns the video game Civilization into
# [a computer](machines.ipynb) whose memory, or *tape*, is a row of Roads. But Roads cost *upkeep* on every
# turn. Can a player afford to be a computer?
#
# It depends on a rule about which our sources disagree.
# <span data-conclusion="civ.free-tape-solvent">If Roads outside our borders are free, a fixed income runs every program.</span>
# If they are not, <span data-conclusion="civ.any-income-fails">no income covers the upkeep of every program</span>, though we have not shown that
# debt stops the machine. In our model the upkeep can be met. <span data-conclusion="civ.paying-is-cheap">A tape that runs through cities pays its own way, and our test program
# takes <span data-result="civ.paying-extra-v">3.5%</span> more turns on it in Civilization V</span>, if the first cities come free and a unit walks
# two of the map's *hexes* as quickly as one. The model leaves out rules on cities and units that may forbid such a tape in the real games.
#
# We also build two computers that the post only suggests, with forests and with two
# players. <span data-conclusion="civ.suggestions-work">Both work in our models</span>, though
# <span data-conclusion="civ.forests-slowest">both are slower than the post's main design for Civilization VI, and the forests by far</span>.

# %% tags=["parameters"]
economy_changes = {}  # such as {"income": 200}
cost_changes = {}  # such as {"builder_rise": 0}
tag_steps = 24
random_machines = 60
random_steps = 60
seed = 1

# %% tags=["hide-input"]
from dataclasses import replace

from checkedplay.civ import (
    CHAMPIONS,
    COLLATZ,
    VARIANTS,
    BankruptError,
    Costs,
    Economy,
    IllegalOrderError,
    Sheet,
    TagSystem,
    parse,
    run,
    run_tag,
)
from checkedplay.civ.player import DivergenceError, accounts, film
from checkedplay.civ.trials import trials
from checkedplay.civ.worlds.economy import Treasury
from checkedplay.plots.civ import charts, hexes
from checkedplay.publish import Record, Table, show_source

record = Record("civ")
costs, economy = Costs.changed(cost_changes), Economy.changed(economy_changes)
system = TagSystem.parse(COLLATZ)
record.model("variant-machines", random_machines)
record.model("variant-seed", seed)


def keeps_step(game, economy=None):
    """Play random machines beside the plain one. Count the instructions, or none after a fault."""
    try:
        played = trials(
            game, random_machines, random_steps, seed=seed, costs=costs, economy=economy
        )
    except (BankruptError, DivergenceError, IllegalOrderError):
        return 0
    return played.instructions


# %% [markdown]
# ## The bill
#
# Each turn the treasury gains an income, and pays the upkeep, or *bill*. The money is Gold in
# Civilization V, and Energy in its sister game Beyond Earth. A player is *bankrupt* on the first turn that
# the treasury cannot pay.

# %% tags=["hide-input"]
show_source(Treasury.pay_until)

# %%
treasury = Treasury(economy, turn=0, bill=100)
treasury.on_credit = True  # play on in debt
treasury.pay_until(30)
treasury.bankrupt

# %% [markdown]
# On that turn a bill of <span data-given>100</span> breaks a player with the economy below.

# %% tags=["hide-input"]
record.table(
    "economy",
    ["Figure", "Value", "Basis"],
    [[f"{name}: {meaning}", value, basis] for name, value, meaning, basis in economy.figures()],
    caption="""The economy. The sourced figures are from the Civilization wiki, except that V's Trading
    Post is from Unciv, a clone of that game, late in its tree of technologies. We measured none in the games themselves.""",
)

# %% [markdown]
# The tape lies outside our borders, so everything turns on the row `abroad`. [The wiki's page on
# Roads](https://civilization.fandom.com/wiki/Roads_(Civ5)) in V speaks only of upkeep within one's
# territory. But a player who tested it {cite}`road-upkeep`
# reports paying the same on unclaimed land. For Beyond Earth we found only the price. So we try both.
#
# **If the tape is free**, we pay only for the machine's *state*, which is kept at home as a count of Railroads,
# or of Terrascapes in Beyond Earth. [The machine that runs every program](universal.ipynb) has ten states, so needs at most nine.
# <span data-conclusion="civ.free-tape-solvent">An income of <span data-result="civ.state-bill-v">18</span> Gold, or <span data-result="civ.state-bill-be">54</span>
# Energy, then runs every program for ever, with no savings.</span>
#
# **If the tape is charged for**, each *mark* on it, such as a Road, adds to the bill. We play our test program,
# [the Collatz sequence](universal.ipynb), on credit, and print the turn of bankruptcy in each game.

# %%
collatz = run_tag(system, "aaa", tag_steps)
books = {
    game: accounts(Sheet(collatz.machine, game, costs), collatz.steps, economy)
    for game in ("v", "be", "v-paying", "be-paying")
}
books["v"].bankrupt, books["be"].bankrupt

# %% tags=["hide-input"]
counter = {"v": economy.railroad, "be": economy.terrascape}
state_bill = {game: (len(collatz.machine.states) - 1) * each for game, each in counter.items()}
extra_turns = {g: books[f"{g}-paying"].turn / max(books[g].turn, 1) - 1 for g in counter}
for game in counter:
    record.model(f"state-bill-{game}", state_bill[game])
    record.model(f"upkeep-turns-{game}", books[game].turn)
    record.model(f"bankrupt-turn-{game}", books[game].bankrupt or "none")
    record.model(f"least-income-{game}", books[game].least_income)
    record.model(f"paying-extra-{game}", extra_turns[game], ".1%")
free_tape = {
    game: accounts(
        Sheet(collatz.machine, game, costs), min(collatz.steps, 5000), replace(economy, abroad=0)
    )
    for game in counter
}
highest_free_bill = {game: max(bill for _, bill in free_tape[game].bills) for game in counter}
highest_bill = {game: max(bill for _, bill in book.bills) for game, book in books.items()}
record.conclude(
    "free-tape-solvent",
    highest_free_bill == state_bill,
    on=["state-bill-v", "state-bill-be"],
    proof="prose",
)
record.conclude(
    "collatz-bankrupt",
    books["v"].bankrupt is not None and books["be"].bankrupt is not None,
    on=["bankrupt-turn-v", "bankrupt-turn-be", "least-income-v", "least-income-be"],
)
record.conclude(
    "easy-level-solvent", books["v"].least_income / 3 <= economy.income, on=["least-income-v"]
)
record.conclude(
    "paying-tape-earns",
    highest_bill["v-paying"] < 0 and books["v"].least_income > economy.income,
    on=["least-income-v"],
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
        charts.bill_rows({"the post's tape": books["v"], "a tape that pays": books["v-paying"]}),
    ),
    caption="""The bill for the Collatz run in V, averaged over short stretches.
    <span data-conclusion="paying-tape-earns">The post's tape outruns our income, while the tape
    described below always earns more than it costs.</span>""",
    alt="""Two lines against the turn. The bill for the post's tape climbs in a saw-tooth above a dotted
    line for the income. The bill for the tape that pays starts below zero, and falls.""",
)

# %% [markdown]
# <span data-conclusion="civ.collatz-bankrupt">On the income and prices that we assume, the money runs out in both games. In V that is on turn
# <span data-result="civ.bankrupt-turn-v">918</span> of <span data-result="civ.upkeep-turns-v">133,372</span>.</span> With the same savings, finishing would take an income of
# <span data-result="civ.least-income-v">148</span> Gold. The post's author played at an easy level, where the player who tested Roads found them
# cheaper, down to about a third. <span data-conclusion="civ.easy-level-solvent">At a third of our prices, our own income would finish the run in V.</span>
#
# But <span data-conclusion="civ.any-income-fails">when the tape is charged for, no player is rich enough for every run</span>. If the marks grow without limit, and each
# costs at least a coin a turn, the bill passes any income and drains any savings. Waiting does not help, since
# Roads cost as much while one waits. Here is when a machine that only marches east, laying Roads, goes
# bankrupt in each game.

# %%
march, bankrupt_on = parse("1RA1RA"), {}
for income in (10, 100, 1000):
    richer = replace(economy, income=income)
    bankrupt_on[income] = [
        accounts(Sheet(march, g, costs), 3000, richer).bankrupt for g in ("v", "be")
    ]
    print(f"Income {income}: turns", *bankrupt_on[income])

# %% tags=["hide-input"]
record.conclude(
    "any-income-fails",
    all(turn is not None for turns in bankrupt_on.values() for turn in turns),
    proof="prose",
    up_to=f"an income of {max(bankrupt_on):,}",
)

# %% [markdown]
# ## A tape that pays its way
#
# So the income must grow with the tape. We run the tape through a chain of
# cities, with a cell on either flank of each. As well as its Road, each cell gets something that earns money: a
# Trading Post, or in Beyond Earth a Generator, with a citizen to work it. At the end of the chain the player
# founds a city, and prepares both its cells before writing on either.
#
# <span data-conclusion="civ.paying-solvent">A cell now earns at least as much as its dearest symbol
# costs. So an income that covers the state runs every program for ever, with no savings.</span> The whole tape is
# inside our borders, so the disputed rule no longer matters. We test it with empty treasuries, on random
# machines and on one that lays only Railroads, or only pillaged (wrecked) Roads.

# %% tags=["hide-input"]
dearest = parse("2RA2RA2RA")
played_solvent, dearest_tape = {}, {}
for game, bill in state_bill.items():
    played_solvent[game] = keeps_step(f"{game}-paying", replace(economy, savings=0, income=bill))
    dearest_tape[game] = accounts(
        Sheet(dearest, f"{game}-paying", costs), 500, replace(economy, savings=0)
    )
record.model("paying-instructions", sum(played_solvent.values()))
record.conclude(
    "paying-solvent",
    economy.post >= max(economy.road, economy.railroad, economy.pillaged)
    and all(instructions > 0 for instructions in played_solvent.values())
    and all(treasury.least_income == 0 for treasury in dearest_tape.values()),
    on=["paying-instructions", "variant-machines", "variant-seed"],
    proof="prose",
)
record.conclude(
    "paying-is-cheap",
    all(
        highest_bill[f"{game}-paying"] <= 0 and 0 < extra_turns[game] < 0.1 for game in ("v", "be")
    ),
    on=["paying-extra-v", "paying-extra-be"],
)
slow_walk = Sheet(collatz.machine, "v-paying", replace(costs, move=2 * costs.move))
slow_extra = slow_walk.turns(run(collatz.machine, collatz.steps)) / max(books["v"].turn, 1) - 1
record.model("paying-extra-slow-walk", slow_extra, ".0%")
record.conclude(
    "paying-needs-pace", slow_extra > 0.5, on=["paying-extra-slow-walk", "paying-extra-v"]
)
turns_a_step = {
    steps: [Sheet(march, f"{g}-paying", costs).turns(run(march, steps)) / steps for g in counter]
    for steps in (10, 1_000_000)
}
record.conclude("paying-constant", turns_a_step[10] == turns_a_step[1_000_000], proof="prose")
record.table(
    "accounts",
    ["Tape", "Turns", "Bankrupt on turn", "Least income"],
    [
        [name, treasury.turn, treasury.bankrupt or "none", treasury.least_income]
        for name, treasury in zip(
            ("V", "Beyond Earth", "V, paying", "Beyond Earth, paying"), books.values(), strict=True
        )
    ],
    caption="""The Collatz run with upkeep. <span data-conclusion="paying-is-cheap">The tapes that pay
    need no other income, and add less than a tenth to the turns.</span> The cities under the starting
    tape are free, and the least income is what would finish the run.""",
)

# %% [markdown]
# We assume that the Worker, the unit that lays the Roads, covers the two hexes between cells in one turn, as
# it does one hex on the post's tape. <span data-conclusion="civ.paying-needs-pace">If walking took
# twice as long on this tape alone, it would add more than half to the turns in V:
# <span data-result="civ.paying-extra-slow-walk">59%</span>.</span> We also assume that every new city takes as long as the first does in our
# Civilization VI. <span data-conclusion="civ.paying-constant">Each then adds a fixed number of turns, so there is still a limit to the turns for a step.</span>
#
# ## Forests, and a second player
#
# In Civilization VI the post keeps the state as a count of citizens in Monasteries. It sketches two other ideas;
# the details below are ours.
#
# **Forests.** The tape is a chain of cities, and the state is a count of Woods, which a Builder
# plants or chops. But a Builder wears out after three jobs, and each new one costs more than the last.
#
# **Two players.** Every cell has a Road, whole or pillaged, and the state is a count of
# pillaged Roads at home. Our Workers repair, which does not wear them out. A rival at war with us keeps a
# Warrior beside each Worker. The Worker steps aside to let it pillage, or would be captured. Builders cannot lay
# Roads in VI, so each new city trains a Military Engineer to pave its two cells.
#
# The rules on wear, Woods and Roads are from the wiki. That a Warrior captures a Worker we assume.

# %% tags=["hide-input"]
beaver = parse(CHAMPIONS["BB(3) textbook"])
suggested = ("forests", "two-player")
scenes = {VARIANTS[game]: film(Sheet(beaver, game, costs), 12)[-1].scene for game in suggested}
record.figure(
    "variants",
    hexes.worlds(scenes, key=True),
    caption="""A small machine, one step from its end. C is a city and W is Woods. Above, a mark is
    a citizen on a shaded cell. Below, it is a pillaged Road (a crossed line), and a dotted ring is
    the rival's Warrior. A solid ring is our Worker or Builder.""",
    alt="""Two hex maps, each with a row of cities. In the first, citizens mark the cells and two hexes of
    Woods hold the state. In the second, pillaged Roads do both, and a Warrior stands beside each
    Worker.""",
)
record.table(
    "variant-costs",
    ["Cost", "Value", "Basis"],
    [
        [f"{name}: {meaning}", value, basis]
        for name, value, meaning, basis in costs.figures(variants=True)
    ],
    caption="The costs that this page adds.",
)

# %% [markdown]
# We compare each with an ordinary machine after every step, on random programs. Then we play the
# opening of the Collatz program, which should turn the word `aaa` into `abc`.

# %%
compared = {game: keeps_step(game) for game in suggested}
words = {game: run_tag(system, "aaa", 1, game=game, costs=costs).words for game in suggested}
for game in suggested:
    print(f"{game}: {compared[game]:,} steps agree;", *words[game])

# %% tags=["hide-input"]
large = run_tag(system, "aaa", tag_steps, utm="24x2")
end = run(large.machine, large.steps)
fixed_price = replace(costs, builder_rise=0)
ways = {
    "Monasteries": ("vi", costs),
    "Two players": ("two-player", costs),
    "Forests, Builders at a fixed price": ("forests", fixed_price),
    "Forests": ("forests", costs),
}
turns = {name: Sheet(large.machine, *way).turns(end) for name, way in ways.items()}
blinker = parse("0RB---_0LA---")
growth = {
    name: Sheet(blinker, *way).turns(run(blinker, 10**6))
    / Sheet(blinker, *way).turns(run(blinker, 10**5))
    for name, way in ways.items()
}
works = {game: compared[game] > 0 and words[game] == system.run("aaa", 1) for game in suggested}
for game, name in (("forests", "Forests"), ("two-player", "Two players")):
    record.model(f"{game}-instructions", compared[game])
    record.model(f"{game}-turns", turns[name])
record.model("two-player-slowdown", turns["Two players"] / max(turns["Monasteries"], 1), ".0f")
record.model("forests-growth", growth["Forests"], ".0f")
record.conclude(
    "suggestions-work",
    works["forests"] and works["two-player"],
    on=["forests-instructions", "two-player-instructions", "variant-machines", "variant-seed"],
)
record.conclude(
    "forests-quadratic",
    all(round(growth[way]) == (100 if way == "Forests" else 10) for way in ways),
    on=["forests-growth"],
)
record.conclude(
    "forests-slowest",
    turns["Forests"] > 1000 * turns["Two players"] > 1000 * turns["Monasteries"],
    on=["forests-turns", "two-player-turns", "two-player-slowdown"],
)
record.table(
    "variant-turns",
    ["State kept by", "Turns"],
    turns.items(),
    caption="""The whole Collatz run in Civilization VI, priced from how often each rule is used.
    <span data-conclusion="forests-slowest">Two
    players take {two-player-slowdown} times as long as Monasteries, and forests over a thousand times
    as long again.</span>""",
)

# %% [markdown]
# Citizens change the state in no time, but Builders and Workers must walk. The forests have a worse trouble: a
# new Builder is needed for every third tree, so the price rises even for a machine that stays where it is.
# <span data-conclusion="civ.forests-quadratic">For one that only hops between two cells and two
# states, ten times the steps take <span data-result="civ.forests-growth">100</span> times the turns with
# forests. In each other row of the table they take ten times the turns.</span>

# %% tags=["hide-input"]
record.support(
    "forests",
    "A machine of cities and forests",
    "States could be encoded by chopping and planting forests",
    """Our model kept step with a plain machine for {forests-instructions} instructions, and ran a tag
    step on the universal machine. But Builders wear out and get dearer: the whole Collatz run would
    take {forests-turns} turns.""",
    holds=works["forests"],
    reading="The post gives one sentence. We keep the state in Woods, and the tape in cities.",
)
record.support(
    "two-player",
    "A machine for two players",
    "One player could pillage Roads while the other repairs them",
    """Our model kept step with a plain machine for {two-player-instructions} instructions, and ran a
    tag step on the universal machine. The whole Collatz run would take {two-player-turns} turns.""",
    holds=works["two-player"],
    reading="The post gives one sentence. Both players must choose to follow the sheet.",
)

# %% [markdown]
# ## What this does not show
#
# We have not shown that bankruptcy stops the machine. In the real V, the wiki says, science slows and
# military units disband. If Beyond Earth works alike, that could cost it the unit that pillages. Whether
# Workers go too we could not settle; if they stay, V may compute on in debt.
#
# Many cities also strain Happiness in V, Health in Beyond Earth and Amenities
# in VI. We model none of those, and if they cost a city more than it earns, our tape would not pay after
# all. Nor do we model food, upkeep in VI, or units whose upkeep rises as the game goes on.
#
# The second player is a partner: nothing makes the Warrior pillage, or stops our
# cities from shooting it. So this brings us no nearer to [a forced win](limits.ipynb).
