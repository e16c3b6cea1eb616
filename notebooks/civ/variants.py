# %% [markdown]
# # Forests, or a second player?
#
# A computer inside the video game Civilization VI must keep its place in its program, its *state*, somewhere on the
# map. Adrian de Wynter's blog post {cite}`dewynter-post` ("the post") [counts citizens in Monasteries](machines.ipynb), and
# sketches two other ideas: forests, and a second player. Do they work?
#
# <span data-conclusion="civ.suggestions-work">Both work in our models</span>, though
# <span data-conclusion="civ.forests-slowest">both are slower than Monasteries, and the forests by far</span>.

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
from checkedplay.publish import Record, stored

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


# %% [markdown]
# ## The two designs
#
# **Forests.** The memory, or *tape*, is a chain of cities, and the state is a count of Woods, which a Builder, VI's Worker,
# plants or chops. But a Builder wears out after three jobs, and each new one costs more than the last.
#
# **Two players.** Every cell has a Road, whole or pillaged, and the state is a count of
# pillaged Roads at home. Our Workers repair, which does not wear them out. A rival at war with us keeps a
# Warrior beside each Worker. The Worker steps aside to let it pillage, or would be captured. Builders cannot lay
# Roads in VI, so each new city builds an Armory, and trains a Military Engineer to pave its two cells.
#
# The details are ours. The prices, the wear and the Engineer's Roads are from the game's data {cite}`civ6-data`.
# That a repair is free of wear is from the players' wiki {cite}`civ-wiki`, and that a Warrior captures a Worker we assume.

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
    ["Cost", "Value", "File and line"],
    [
        [f"{name}: {meaning}", value, basis]
        for name, value, meaning, basis in costs.figures(variants=True)
        if name not in ("post", "colosseum")
    ],
    caption="The costs that this page adds.",
)

# %% [markdown]
# ## Do they keep up?
#
# We compare each with an ordinary machine after every step, on random programs. Then we play the
# opening of [the Collatz program](universal.ipynb), which should turn the word `aaa` into `abc`.

# %%
trial = random_machines, random_steps, seed, cost_changes
compared = {game: keeps_step(game, *trial) for game in suggested}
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
    control=(
        "sheets with one line that forgets to change the state",
        any(keeps_step(game, *trial, slip=True) > 0 for game in suggested),
    ),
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
# We have the data of VI, but not its rules. We model no food, no upkeep and none of the Amenities
# that many cities would need.
#
# The second player is a partner: nothing makes the Warrior pillage, or stops our
# cities from shooting it. So this brings us no nearer to [a forced win](limits.ipynb).
