# %% [markdown]
# # One sheet that runs every program
#
# By following [a sheet of orders](machines.ipynb), a player can make the video game Civilization run
# one program, with the map's hexes as its memory, or *tape*. Adrian de Wynter's blog post {cite}`dewynter-post` ("the
# post") claims more: Civilization V, VI and Beyond Earth can each hold a *universal* machine, whose
# sheet never changes and whose program is written on the map. The post shows no program running on these machines.
# Do they work, and at what cost?
#
# They work in our models. <span data-conclusion="civ.collatz-works">We wrote a program for the Collatz sequence (halve an even
# number; triple an odd one and add one) on the hexes of each game, and read the right answer off the map.</span>
#
# Starting from <span data-result="civ.collatz-start">3</span>, the run takes <span data-result="civ.collatz-turns-v">54,688</span> turns at the costs of Civilization V, and
# <span data-result="civ.collatz-turns-be">121,547</span> at those of Beyond Earth. In VI it takes <span data-result="civ.collatz-turns-vi">305,635</span>, of which some rest on costs that we assume.

# %% tags=["parameters"]
start = 3  # the Collatz sequence starts here
tag_steps = 24
cost_changes = {}  # such as {"settler_rise": 0}
plausible = {  # the least and the most that each cost in doubt might be
    "production": [5, 40],
    "growth": [4, 24],
    "found": [0, 2],
    "overbuild": [1, 6],
}

# %% tags=["hide-input"]
from dataclasses import replace

from checkedplay.civ import (
    COLLATZ,
    GAMES,
    Costs,
    Sheet,
    Simulator,
    TagSystem,
    parse,
    run,
    run_tag,
)
from checkedplay.civ.rogozhin import UNIVERSAL, encode
from checkedplay.civ.space_time import COLUMNS, as_rows, from_rows, space_time
from checkedplay.civ.spread import spread
from checkedplay.plots.civ import charts
from checkedplay.publish import Record, Table, show_source, stored

record = Record("civ")
costs = Costs.changed(cost_changes)

# %% [markdown]
# ## A very small language
#
# The smallest universal machines are programmed in *tag systems*. A tag system has a word, and a rule
# for each letter. In each *tag step*, add the first letter's rule to the end of the word, and delete the
# first two letters. Stop when `H` comes to the front, or fewer than two letters are left.

# %% tags=["hide-input"]
show_source(TagSystem.run)

# %% [markdown]
# Three rules of Liesbeth De Mol {cite}`de-mol` compute the Collatz sequence: `a->bc`, `b->a` and `c->aaa`. Write a number
# $n$ as that many copies of `a`.

# %%
collatz = TagSystem.parse(COLLATZ)
words = collatz.run("a" * start, tag_steps)
numbers = [len(word) for word in words if set(word) == {"a"}]
print(*words[:5], "...")
print(*numbers)

# %% [markdown]
# The first row is the word, step by step. The second is its length whenever it is all `a`.
# <span data-conclusion="civ.collatz-rule">After an even $n$ comes $n/2$, and after an odd one $(3n + 1)/2$</span>, which takes two Collatz steps at once.

# %% tags=["hide-input"]
next_number = {
    n: next(len(word) for word in collatz.run("a" * n, n + 1)[1:] if set(word) == {"a"})
    for n in range(2, 100)
}
record.conclude(
    "collatz-rule",
    all(after == (n / 2 if n % 2 == 0 else (3 * n + 1) / 2) for n, after in next_number.items()),
    up_to=f"a word of {max(next_number)} letters",
)

# %% [markdown]
# ## Two universal machines
#
# A machine has a few *states* and a few symbols.
# De Wynter's for V and Beyond Earth has ten states and three symbols. His for VI has two symbols and <span data-given>24</span>
# states, each in two versions. Yurii Rogozhin {cite}`rogozhin` published universal machines of those sizes in <span data-given>1996</span>, and we
# take them to be the ones meant. His paper was not available, so ours are *reconstructed and checked by
# simulation*. They may differ from his in places, and the smaller one's encoding was worked out from
# its table.
#
# We take the second version of each state to mean "first found a city". Our player can see when the
# chain of cities ends, so needs only one.

# %% tags=["hide-input"]
tables = {utm: parse(encoding.table) for utm, encoding in UNIVERSAL.items()}
small, large = (
    [
        f"{name}: {' '.join(map(machine.describe, row))}"
        for name, row in zip(machine.states, machine.table, strict=True)
    ]
    for machine in tables.values()
)
half = len(large) // 2
undefined_entries = [sum(row.count(None) for row in machine.table) for machine in tables.values()]
record.conclude("one-undefined-entry", undefined_entries == [1, 1])
record.table(
    "universal-tables",
    ["Three symbols", "Two symbols", "continued"],
    zip(small + [""] * (half - len(small)), large[:half], large[half:], strict=True),
    caption="""The two tables, with a line for each state and an entry for each symbol read: what to
    write, which way to move, and the next state.
    <span data-conclusion="one-undefined-entry">Each has one undefined entry</span>, which is its halt.""",
)

# %% [markdown]
# The tape holds the rules, backwards, and then the word. Each letter is spelt as a run whose length
# says how far to the left its rule lies. The machine counts its way there, copies the rule to the
# far end of the word, and rubs out two letters. Here is the whole Collatz program for the smaller
# machine, and then the starting word. In Civilization V, `1` is a Road and `2` a Railroad.

# %%
machine = encode(collatz, "10x3").machine("a" * start)
tape = machine.spell(machine.start.cells)
print(tape[: machine.head], tape[machine.head :], sep="\n")

# %% tags=["hide-input"]
plain = {utm: run_tag(collatz, "a" * start, tag_steps, utm=utm) for utm in UNIVERSAL}
record.rule("collatz-start", numbers[0])
record.rule("collatz-end", numbers[-1])
record.rule("collatz-tag-steps", len(words) - 1)
for utm, result in plain.items():
    record.rule(f"collatz-steps-{utm}", result.steps)
finished = {utm: Simulator(result.machine) for utm, result in plain.items()}
for utm, simulator in finished.items():
    simulator.run(plain[utm].steps)
first_and_last = [(plain[utm].machine.start, finished[utm].configuration()) for utm in UNIVERSAL]
rules_unchanged = all(
    last.cells.get(cell) == first.cells.get(cell)
    for first, last in first_and_last
    for cell in range(first.head)
)
cells_gained = [max(last.cells) - max(first.cells) for first, last in first_and_last]
record.conclude("rules-stay-put", rules_unchanged and min(cells_gained) > 0)
pictures = {
    title: space_time(result.machine, result.steps, size=80)
    for title, result in zip(("Three symbols", "Two symbols"), plain.values(), strict=True)
}
record.figure(
    "universal-space-time",
    lambda table: charts.space_time(from_rows(table.rows)),
    data=Table(COLUMNS, as_rows(pictures)),
    caption="""The tape through all {collatz-tag-steps} tag steps, with time running down. New letters
    are added at the right, and the space of used ones is not reclaimed.
    <span data-conclusion="rules-stay-put">At the end the rules at the left are as
    they were, and the tape has grown.</span> The stronger the colour, the more of the cells are
    marked.""",
    alt="""Two pictures of a tape, with time running down. Each has a fixed band at the left and a
    marked region whose right edge moves steadily outwards.""",
)

# %% [markdown]
# ## Collatz on the hexes
#
# Now we play it, order by order, in each game. At the end of each tag step we read the word off the
# hexes, and compare it with the tag system's own. `True` means that all matched.


# %%
@stored
def on_the_hexes(rules, word, tag_steps, game, cost_changes):
    system, costs = TagSystem.parse(rules), Costs.changed(cost_changes)
    return run_tag(system, word, tag_steps, game=game, costs=costs)


played = {g: on_the_hexes(COLLATZ, "a" * start, tag_steps, g, cost_changes) for g in GAMES}
{game: result.words == words for game, result in played.items()}

# %% tags=["hide-input"]
record.table(
    "collatz",
    ["Number", "V", "Beyond Earth", "VI"],
    [
        [len(readings[0].word), *(reading.turns for reading in readings)]
        for readings in zip(*(r.readings for r in played.values()), strict=True)
        if set(readings[0].word) == {"a"}
    ],
    caption="The turn on which each number of the sequence appears on the map.",
)
made_of = {
    "v": "Roads and Railroads",
    "be": "Roads, pillage and Terrascapes",
    "vi": "Cities, citizens and Monasteries",
}
for game, result in played.items():
    record.model(f"collatz-turns-{game}", result.turns)
    record.model(f"collatz-instructions-{game}", result.steps)
    record.model(f"collatz-rate-{game}", result.turns / max(result.steps, 1), ".2f")
    record.support(
        f"{game}-simulates",
        f"A universal machine in {GAMES[game].title}",
        f"{made_of[game]} can run a universal Turing machine",
        f"""In our model, {{collatz-instructions-{game}}} instructions over {{collatz-turns-{game}}}
        turns ran the Collatz program, and the word was read off the map after each of its
        {{collatz-tag-steps}} tag steps.""",
        holds=result.words == words,
        reading="The world and the machine are both reconstructed; the paper was not available.",
    )
miswritten = on_the_hexes("a->bc,b->a,c->aa", "a" * start, tag_steps, "v", cost_changes)
record.conclude(
    "collatz-works",
    all(result.words == words for result in played.values()),
    control=("a map with one letter of the program left out", miswritten.words == words),
    on=["collatz-start", "collatz-end", "collatz-tag-steps"],
)
record.conclude(
    "collatz-reaches-one",
    all(result.words[-1] == "a" for result in played.values())
    and played["v"].steps == played["be"].steps,
    on=["collatz-end", "collatz-instructions-v", "collatz-instructions-be"],
)

# %% [markdown]
# An *instruction* is one step of the machine, played on the map.
# <span data-conclusion="civ.collatz-reaches-one">Getting down to <span data-result="civ.collatz-end">1</span> takes <span data-result="civ.collatz-instructions-v">72,547</span> instructions in V or
# Beyond Earth. In VI it takes <span data-result="civ.collatz-instructions-vi">224,659</span>.</span>
#
# ## The costs in doubt
#
# Of [our costs](machines.ipynb), three are assumed: how fast a city in VI produces, grows and is founded. A fourth,
# the turn that clears a Terrascape, is V's rule and may not be Beyond Earth's. We gave each a range, in the
# parameters above. <span data-conclusion="civ.doubt-is-small">Over those ranges V's count does not move, and the others stay within a factor of two.</span>

# %% tags=["hide-input"]
ends = {game: run(result.machine, result.steps) for game, result in played.items()}
spans = {g: spread(result.machine, g, ends[g], plausible, costs) for g, result in played.items()}
record.conclude(
    "doubt-is-small",
    spans["v"][0] == spans["v"][1]
    and all(
        played[g].turns / 2 < low and high < 2 * played[g].turns for g, (low, high) in spans.items()
    ),
    on=[f"collatz-turns-{game}" for game in GAMES],
)
names = {"v": "V", "be": "Beyond Earth", "vi": "VI"}
record.table(
    "spread-turns",
    ["Game", "Fewest turns", "Our count", "Most turns"],
    [[names[game], low, played[game].turns, high] for game, (low, high) in spans.items()],
    caption="The Collatz run, with every cost in doubt at its quickest, and at its slowest.",
)

# %% [markdown]
# ## The price of an instruction
#
# The post says that in V and Beyond Earth the slowdown is constant: there is a limit to the turns that
# one step can take. A sheet has only so many lines, and none can take longer than it does on bare land.
# <span data-conclusion="civ.slowest-line-bounds">In those two games, the slowest line is a bound
# for every program that there will ever be.</span> Here are its turns.

# %%
sheets = {game: Sheet(result.machine, game, costs) for game, result in played.items()}
slowest_line = {game: sheet.slowest().turns for game, sheet in sheets.items()}
slowest_line

# %% tags=["hide-input"]
slowest_seen = {game: result.readings[-1].slowest for game, result in played.items()}
writes = {game: sheet.slowest_write() for game, sheet in sheets.items()}
record.rule("largest-jump", max(abs(rule.target - q) for (q, _), rule in tables["10x3"].rules()))
for game in GAMES:
    record.model(f"slowest-line-{game}", slowest_line[game])
    record.model(f"slowest-seen-{game}", slowest_seen[game])
before, after, slowest_write_in_v = writes["v"]
record.model("slowest-write-v", slowest_write_in_v)
record.conclude(
    "slowest-line-bounds",
    slowest_seen["v"] <= slowest_line["v"] and slowest_seen["be"] <= slowest_line["be"],
    on=["slowest-seen-v", "slowest-line-v", "slowest-seen-be", "slowest-line-be"],
    proof="prose",
)
record.conclude(
    "vi-passes-line",
    slowest_seen["vi"] > slowest_line["vi"],
    on=["slowest-seen-vi", "slowest-line-vi"],
)
record.conclude(
    "state-slower-than-tape",
    slowest_line["v"] > slowest_write_in_v + 1,
    on=["slowest-line-v", "slowest-write-v", "largest-jump"],
)
record.table(
    "worst-case",
    ["Turns", "V", "Beyond Earth", "VI"],
    [
        ["Slowest write", *(turns for _, _, turns in writes.values())],
        ["Slowest line of the sheet", *slowest_line.values()],
        ["Slowest instruction in the run", *slowest_seen.values()],
        ["Mean in the run", *(f"{r.turns / max(r.steps, 1):.2f}" for r in played.values())],
    ],
    caption="""The worst case for one instruction. <span data-conclusion="vi-passes-line">In VI the
    line of the sheet is not a bound</span>, since the player may first have to found a city.""",
)
record.clarify(
    "v-overhead",
    "The slowdown in Civilization V",
    "Constant; the slowest instruction turns a Railroad into a Road",
    """<span data-conclusion="slowest-line-bounds">At the game's costs, no instruction takes more than
    {slowest-line-v} turns.</span> The slowest write takes {slowest-write-v}, but
    <span data-conclusion="state-slower-than-tape">a change of state can take longer</span>: it can
    jump by {largest-jump}, and the second Worker must then build or remove that many Railroads.""",
    holds=slowest_seen["v"] <= slowest_line["v"] and (before, after) == ("Railroad", "Road"),
    reading="Turning a Railroad into a Road is the slowest thing done to the tape.",
)
record.support(
    "be-overhead",
    "The slowdown in Beyond Earth",
    "Constant, so one to one with an ordinary machine",
    """One instruction is one step, and <span data-conclusion="slowest-line-bounds">at the game's costs none
    takes more than {slowest-line-be} turns</span>.""",
    holds=slowest_seen["be"] <= slowest_line["be"] and played["be"].steps == plain["10x3"].steps,
    reading="We take one to one to mean a bounded number of turns for each step.",
)

# %% [markdown]
# Civilization VI is different. Its tape is a chain of cities, and an ordinary instruction is only a walk.
# But when the tape runs out, a Settler must found a new city, and each Settler costs more than the last.

# %% tags=["hide-input"]
in_vi = played["vi"]
halfway = in_vi.readings[len(in_vi.readings) // 2]
rate = in_vi.turns / max(in_vi.steps, 1)
off_the_line = max(abs(r.turns - rate * r.steps) for r in in_vi.readings) / max(in_vi.turns, 1)
record.model("vi-off-the-line", off_the_line, ".1%")
record.conclude("vi-still-growing", slowest_seen["vi"] > halfway.slowest, on=["slowest-seen-vi"])
record.conclude(
    "vi-nearly-straight", off_the_line < 0.05, on=["vi-off-the-line", "collatz-rate-vi"]
)
progress = Table(
    ["Game", "Steps", "Total so far (turns)", "Slowest instruction so far (turns)"],
    [(names[game], r.steps, r.turns, r.slowest) for game in GAMES for r in played[game].readings],
)
record.figure(
    "turns-against-steps",
    lambda table: charts.turn_curves(table.rows),
    data=progress,
    caption="""<span data-conclusion="slowest-line-bounds">In V and Beyond Earth the slowest
    instruction stops at {slowest-seen-v} and {slowest-seen-be} turns.</span>
    <span data-conclusion="vi-still-growing">In VI it has reached {slowest-seen-vi}, and is still
    growing.</span> Yet <span data-conclusion="vi-nearly-straight">the total in VI stays close to a
    straight line, at {collatz-rate-vi} turns a step</span>.""",
    alt="""Two line charts against the steps, with a line for each game. Above are the total turns,
    which end at {collatz-turns-v} in V, {collatz-turns-be} in Beyond Earth and {collatz-turns-vi}
    in VI. Below is the slowest instruction so far.""",
)

# %% [markdown]
# Why is the total so straight? The universal machine crosses its whole tape for every few cells that it
# adds, so <span data-conclusion="civ.vi-mostly-walks">new cities take only <span data-result="civ.vi-city-share">26%</span> of its turns, and the rest is walking</span>.
#
# The worst case is a machine that only marches into new land.
# <span data-conclusion="civ.march-quadratic">Its turns for each step grow in proportion to the steps taken.</span> That is the linear
# slowdown of the post.

# %% tags=["hide-input"]
march = parse("1RA1RA")


def city_share(machine):
    """The share of the turns in VI that go on new cities, over as many steps as the Collatz run."""
    sheet, end = Sheet(machine, "vi", costs), run(machine, in_vi.steps)
    return sheet.new_world().extension_turns(end.leftmost, end.rightmost) / max(sheet.turns(end), 1)


record.model("vi-city-share", city_share(in_vi.machine), ".0%")
record.conclude(
    "vi-mostly-walks",
    city_share(in_vi.machine) < 1 / 2,
    control=("a machine that only marches, for as many steps", city_share(march) < 1 / 2),
    on=["vi-city-share"],
)
lengths = [10**power for power in range(1, 7)]
marches = {
    "V and Beyond Earth": Sheet(march, "v", costs),
    "VI, fixed price": Sheet(march, "vi", replace(costs, settler_rise=0)),
    "VI": Sheet(march, "vi", costs),
}
turns = {name: [sheet.turns(run(march, t)) for t in lengths] for name, sheet in marches.items()}
in_beyond_earth = [Sheet(march, "be", costs).turns(run(march, t)) for t in lengths]
# How the turns grow when the steps grow tenfold.
growth_in_v, growth_at_fixed_price, growth_in_vi = (row[-1] / row[-2] for row in turns.values())
record.model("march-rising", growth_in_vi, ".0f")
record.model("march-fixed", growth_at_fixed_price, ".0f")
record.conclude("march-quadratic", round(growth_in_vi) == 100, on=["march-rising"])
record.conclude(
    "march-linear",
    round(growth_at_fixed_price) == round(growth_in_v) == 10
    and in_beyond_earth == turns["V and Beyond Earth"],
    on=["march-fixed"],
)
by_length = {name: dict(zip(lengths, row, strict=True)) for name, row in turns.items()}
record.figure(
    "march",
    lambda table: charts.overheads(
        sorted(set(table["Steps"])),
        {game: list(row.values()) for game, row in table.nested().items()},
    ),
    data=Table.of(by_length, "Game", "Steps", "Whole run (turns)"),
    caption="""<span data-conclusion="march-quadratic">For a machine that only marches east, ten times
    the steps take {march-rising} times the turns in VI, in the long run.</span>
    <span data-conclusion="march-linear">With Settlers at a fixed price they take {march-fixed} times
    the turns, as in the other games.</span>""",
    alt="""Turns against steps on logarithmic axes. One line is for V and Beyond Earth, one for VI with
    Settlers at a fixed price, and one, which bends upwards, for VI.""",
)
record.clarify(
    "vi-overhead",
    "The slowdown in Civilization VI",
    "Linearly slower than an ordinary machine, because the tape must be extended",
    """<span data-conclusion="march-quadratic">For a machine that only marches, ten times the steps
    take {march-rising} times the turns.</span> The Collatz run averages
    {collatz-rate-vi} turns a step, and <span data-conclusion="march-linear">with Settlers at a fixed
    price the slowdown is constant</span>.""",
    holds=(round(growth_in_vi), round(growth_at_fixed_price)) == (100, 10),
    reading="A linear slowdown is the worst case, and it comes from the rising price of Settlers.",
)

# %% [markdown]
# ## What this does not show
#
# A run is a test and not a proof. That these tables run *every* tag system is Rogozhin's theorem,
# if we have reconstructed them rightly; our tests add some hundreds of random systems. That tag
# systems can in turn do whatever a Turing machine can is a classical result, which we take on
# trust.
#
# The turns are those of our models, and the map was endless. [The page on limits](limits.ipynb) asks
# what is left on a real one, and [another](upkeep.ipynb) asks who pays for the Roads.
