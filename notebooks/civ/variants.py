# %% [markdown]
# # Would forests do, or a second player?
#
# A [computer inside Civilization VI](machines.ipynb) must keep its place in its program, its *state*, somewhere on the
# map. Adrian de Wynter's blog post {cite}`dewynter-post` counts citizens in Monasteries, and gives a sentence each to two
# other ideas: forests, and a second player. Do they work?
#
# <span data-conclusion="civ.suggestions-work">Both work in our models.</span> But <span data-conclusion="civ.forests-slowest">on our test program, two players take
# <span data-result="civ.two-player-slowdown">15</span> times as long as Monasteries, and forests over a thousand times as long again.</span>

# %% tags=["parameters"]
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
    Costs,
    IllegalOrderError,
    Sheet,
    TagSystem,
    parse,
    run,
    run_tag,
)
from checkedplay.civ.player import DivergenceError, film
from checkedplay.civ.trials import trials
from checkedplay.plots.civ import hexes
from checkedplay.publish import Record, Table, stored

record = Record("civ")
costs, system = Costs.changed(cost_changes), TagSystem.parse(COLLATZ)
record.model("variant-machines", random_machines)
record.model("variant-seed", seed)


@stored
def keeps_step(game, machines, steps, seed, cost_changes, slip=False):
    """Play random machines beside the plain one. Count the instructions, or none after a fault."""
    costs = Costs.changed(cost_changes)
    try:
        return trials(game, machines, steps, seed=seed, costs=costs, slip=slip).instructions
    except (DivergenceError, IllegalOrderError):
        return 0


beaver, suggested = parse(CHAMPIONS["BB(3) textbook"]), ("forests", "two-player")
scenes = {VARIANTS[game]: film(Sheet(beaver, game, costs), 4)[-1].scene for game in suggested}
record.figure(
    "variants",
    lambda table: hexes.worlds(table.rows),
    data=Table(hexes.MAP, hexes.map_rows(scenes)),
    caption="""One program in both designs. C is a city and W is Woods. In the second, a crossed line is a
    pillaged Road, and a dotted ring is the rival's Warrior.""",
    alt="""Two hex maps, each with a row of cities. In the first, citizens mark the cells and Woods
    hold the state. In the second, pillaged Roads do both, and a Warrior stands beside each Worker.""",
)

# %% [markdown]
# ## The two designs
#
# **Forests.** The state is a count of Woods, which a Builder, VI's Worker, plants or chops. But a Builder wears out after three jobs, and
# each new one costs more than the last. So the price keeps rising, even for a program that stays where it is.
#
# **Two players.** Every hex of the tape has a Road, and a mark is a pillaged one. The state is a count of pillaged Roads at home. A rival at war with you pillages, and your Workers
# repair, which does not wear them out. Each Worker must step aside for the rival's Warrior, or be captured.

# %% tags=["hide-input"]
trial = random_machines, random_steps, seed, cost_changes
works = {}
for game in suggested:
    compared = keeps_step(game, *trial)
    words = run_tag(system, "aaa", 1, game=game, costs=costs).words
    works[game] = compared > 0 and words == system.run("aaa", 1)
    record.model(f"{game}-instructions", compared)
record.conclude(
    "suggestions-work",
    works["forests"] and works["two-player"],
    control=(
        "sheets with one line that forgets to change the state",
        any(keeps_step(game, *trial, slip=True) > 0 for game in suggested),
    ),
    on=["forests-instructions", "two-player-instructions", "variant-machines", "variant-seed"],
)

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
record.model("forests-turns", turns["Forests"])
record.model("two-player-turns", turns["Two players"])
record.model("two-player-slowdown", turns["Two players"] / max(turns["Monasteries"], 1), ".0f")
record.conclude(
    "forests-slowest",
    turns["Forests"] > 1000 * turns["Two players"] > 1000 * turns["Monasteries"],
    control=(
        "forests, if Builders did not get dearer",
        turns["Forests, Builders at a fixed price"] > 1000 * turns["Two players"],
    ),
    on=["forests-turns", "two-player-turns", "two-player-slowdown"],
)
record.table(
    "variant-turns",
    ["State kept by", "Turns"],
    turns.items(),
    caption="The turns that the whole Collatz program would take.",
)

# %% [markdown]
# ## How sure is this?
#
# We checked each design after every step of <span data-result="civ.variant-machines">60</span> random programs, and played the start of
# [the Collatz program](universal.ipynb). The totals are added up from how often each rule is used.
#
# The details are ours. Prices and wear are from the game's data {cite}`civ6-data`, free repairs from the players'
# wiki {cite}`civ-wiki`, and we assume the capture and the turns that each job takes. Builders cannot lay Roads, so each city trains a Military Engineer. We model no food, upkeep or Amenities.
#
# The second player is really a partner, since nothing makes the Warrior pillage. So this brings us no nearer to [a forced win](limits.ipynb).

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Costs: show {type}"}
record.table(
    "variant-costs",
    ["Cost", "Value", "File and line"],
    [
        [f"{name}: {meaning}", value, basis]
        for name, value, meaning, basis in costs.figures(variants=True)
        if name not in ("post", "colosseum")
    ],
    caption="The costs that this page adds.",
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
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
