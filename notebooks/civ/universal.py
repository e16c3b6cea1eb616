# %% [markdown]
# # Can one sheet run every program?
#
# A [sheet of orders](machines.ipynb) makes Civilization run one program. Adrian de Wynter's blog post {cite}`dewynter-post`
# claims more: a *universal* machine, whose sheet never changes and whose program is written on the map. The post shows
# no program running on one. Does it work?
#
# In our models of his three games, it does, slowly. <span data-conclusion="civ.collatz-works">We wrote a small arithmetic program on the hexes of each, and read
# the right answer off the map.</span> In Civilization V, that took <span data-result="civ.collatz-turns-v">54,688</span> turns.
#
# The program follows the Collatz sequence, from <span data-result="civ.collatz-start">3</span>. Halve an even number. Triple an odd one, add one, and
# halve that. Repeat.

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

from checkedplay.civ import COLLATZ, GAMES, Costs, Sheet, TagSystem, parse, run, run_tag
from checkedplay.civ.spread import spread
from checkedplay.plots.civ import charts
from checkedplay.publish import Record, Table, stored

record = Record("civ")
costs = Costs.changed(cost_changes)


@stored
def on_the_hexes(rules, word, tag_steps, game, cost_changes):
    system, costs = TagSystem.parse(rules), Costs.changed(cost_changes)
    return run_tag(system, word, tag_steps, game=game, costs=costs)


words = TagSystem.parse(COLLATZ).run("a" * start, tag_steps)
played = {g: on_the_hexes(COLLATZ, "a" * start, tag_steps, g, cost_changes) for g in GAMES}
miswritten = on_the_hexes("a->bc,b->a,c->aa", "a" * start, tag_steps, "v", cost_changes)
games_that_went_wrong = [game for game, result in played.items() if result.words != words]
numbers_on_the_map = [len(word) for word in played["v"].words if set(word) == {"a"}]
by_arithmetic = [start, *((3 * n + 1 if n % 2 else n) // 2 for n in numbers_on_the_map[:-1])]
record.rule("collatz-start", start)
record.rule("collatz-tag-steps", len(words) - 1)
for game, result in played.items():
    record.model(f"collatz-turns-{game}", result.turns)
record.conclude(
    "collatz-works",
    not games_that_went_wrong and numbers_on_the_map == by_arithmetic,
    control=("a map with one letter of the program left out", miswritten.words == words),
    on=["collatz-start", "collatz-tag-steps"],
)
record.figure(
    "collatz",
    lambda table: charts.word_lengths(table.rows),
    data=Table(
        ["Turn", "Word on the map"], [(each.turns, each.word) for each in played["v"].readings]
    ),
    caption="""The Collatz sequence, as read off the hexes of Civilization V. Each large dot is a number
    of the sequence, and the small ones are the working in between.""",
    alt="""The length of the word on the map against the turn. It climbs from {collatz-start} and falls
    again, and the run ends on turn {collatz-turns-v}.""",
)

# %% [markdown]
# ## A program made of Roads
#
# The program rewrites a word, again and again. It removes the first two letters, and adds to the end:
#
# - `bc`, if the first letter was `a`;
# - `a`, if it was `b`;
# - `aaa`, if it was `c`.
#
# A number is written as that many copies of `a`. So `aaa` becomes `abc`, `cbc`, `caaa` and then `aaaaa`: three has become five. These rules are Liesbeth
# De Mol's {cite}`de-mol`, and any such list is a *tag system*.
#
# The rules and the word are both spelt out along the tape, in V as Roads and Railroads. The Worker trudges
# from one to the other, copying a little on each trip. To run another program, lay different Roads.
#
# ## How slow is it?

# %% tags=["hide-input"]
sheets = {game: Sheet(result.machine, game, costs) for game, result in played.items()}
slowest_line = {game: sheet.slowest().turns for game, sheet in sheets.items()}
slowest_seen = {game: result.readings[-1].slowest for game, result in played.items()}
for game in ("v", "be"):
    record.model(f"slowest-line-{game}", slowest_line[game])
record.conclude(
    "slowest-line-bounds",
    all(slowest_seen[game] <= slowest_line[game] for game in ("v", "be")),
    control=("Civilization VI", slowest_seen["vi"] <= slowest_line["vi"]),
    proof="prose",
)
record.table(
    "collatz-turns",
    ["Game", "Steps", "Turns"],
    [[GAMES[game].title, result.steps, result.turns] for game, result in played.items()],
    caption="The whole run. VI has one kind of mark, not two, and so needs a larger machine.",
)

march = parse("1RA1RA")
marches = Sheet(march, "vi", costs), Sheet(march, "vi", replace(costs, settler_rise=0))
times_the_turns, times_the_turns_at_a_fixed_price = (
    round(sheet.turns(run(march, 10**6)) / sheet.turns(run(march, 10**5))) for sheet in marches
)
record.conclude(
    "march-quadratic",
    times_the_turns == 100,
    control=("Settlers at a fixed price", times_the_turns_at_a_fixed_price == 100),
)

# %% [markdown]
# A sheet has only so many lines, and one of them is the slowest. So the post is right that there is a limit:
# <span data-conclusion="civ.slowest-line-bounds">on the universal sheet, no step ever takes over <span data-result="civ.slowest-line-v">9</span> turns in V, or
# <span data-result="civ.slowest-line-be">75</span> in Beyond Earth</span>.
#
# It is also right that VI falls behind. New tape needs a new city, and each Settler costs more than the last.
# <span data-conclusion="civ.march-quadratic">For a program that keeps marching into new land, ten times the steps come to take a hundred times the turns.</span>
#
# ## How sure is this?
#
# A run is a test, not a proof. From their sizes, we take de Wynter's machines to be two of Yurii Rogozhin's {cite}`rogozhin`, who proved that they run every
# tag system; tag systems can in turn do whatever any computer can. We could read neither author's paper, so our tables are
# reconstructed, and tested on some hundreds of random programs.
#
# Four costs are our guesses: how fast VI's cities produce, grow and are founded, and how fast a Terrascape is cleared.
# <span data-conclusion="civ.doubt-is-small">Over the ranges in the parameters above, V's count does not move, and the others stay within a factor of two.</span>
# The map is endless, and [nobody pays for the Roads](upkeep.ipynb).

# %% tags=["hide-input"]
ends = {game: run(result.machine, result.steps) for game, result in played.items()}
spans = {g: spread(result.machine, g, ends[g], plausible, costs) for g, result in played.items()}
fewest_turns_in_v, most_turns_in_v = spans["v"]
largest_factor = max(max(played[g].turns / a, b / played[g].turns) for g, (a, b) in spans.items())
record.conclude("doubt-is-small", fewest_turns_in_v == most_turns_in_v and largest_factor < 2)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
made_of = {
    "v": "Roads and Railroads",
    "be": "Roads, pillage and Terrascapes",
    "vi": "Cities, citizens and Monasteries",
}
for game, result in played.items():
    record.support(
        f"{game}-simulates",
        f"A universal machine in {GAMES[game].title}",
        f"{made_of[game]} can run a universal Turing machine",
        f"Our model ran the Collatz program correctly, in {{collatz-turns-{game}}} turns.",
        holds=result.words == words,
        reading="The world and the machine are both reconstructed; the paper was not available.",
    )
before, after, slowest_write = sheets["v"].slowest_write()
record.model("slowest-write-v", slowest_write)
record.clarify(
    "v-overhead",
    "The slowdown in Civilization V",
    "Constant; the slowest instruction turns a Railroad into a Road",
    "No step takes over {slowest-line-v} turns. That job takes {slowest-write-v}, but a change of "
    "state can take longer, since it may need several Railroads.",
    holds=(before, after) == ("Railroad", "Road")
    and slowest_write + 1 < slowest_seen["v"] <= slowest_line["v"],
    reading="Turning a Railroad into a Road is the slowest thing done to the tape.",
)
record.support(
    "be-overhead",
    "The slowdown in Beyond Earth",
    "Constant, so one to one with an ordinary machine",
    "One instruction is one step, and none takes over {slowest-line-be} turns.",
    holds=slowest_seen["be"] <= slowest_line["be"] and played["be"].steps == played["v"].steps,
    reading="We take one to one to mean a bounded number of turns for each step.",
)
record.clarify(
    "vi-overhead",
    "The slowdown in Civilization VI",
    "Linearly slower than an ordinary machine, because the tape must be extended",
    "For a machine that only marches, ten times the steps take a hundred times the turns. With "
    "Settlers at a fixed price, they take ten times the turns.",
    holds=(times_the_turns, times_the_turns_at_a_fixed_price) == (100, 10),
    reading="A linear slowdown is the worst case, and it comes from the rising price of Settlers.",
)
