# %% [markdown]
# # Is a forced win impossible to spot?
#
# Civilization can [run any program](universal.ipynb). From that, Adrian de Wynter's blog post {cite}`dewynter-post` concludes that no
# algorithm can always tell whether a position is a *forced win*, one that you can win whatever the others do. Does it follow?
#
# Not from the post alone. His designs prove something narrower. <span data-conclusion="civ.sheet-stops">A player who follows a sheet of orders stops exactly when its program
# does</span>, and on an endless map no algorithm can always foretell that. But stopping is not winning, and nothing makes a player follow the sheet.

# %% tags=["parameters"]
map_size = []  # such as [128, 80]; left empty, each game's largest
load_turns = 1  # what loading another saved game counts as
most_states = 4  # enumerate the machines with up to this many states
watch_steps = 1000
cost_changes = {}

# %% tags=["hide-input"]
from math import ceil

from checkedplay.civ import CHAMPIONS, GAMES, Costs, Player, Sheet, parse, run
from checkedplay.civ.census import Fate, census, levels
from checkedplay.civ.maps import RESERVED, capacity, split
from checkedplay.civ.stepping import unpack
from checkedplay.plots.civ import charts
from checkedplay.publish import Record, Table, stored

record = Record("civ")
costs = Costs.changed(cost_changes)


@stored
def two_state_machines():
    return [[unpack(table) for table in tables] for tables, _ in levels(2, 2, steps=100)]


@stored
def take_census(states, steps):
    return census(states, steps=steps)._replace(open=[])  # their number is among the fates


two_states = [machine for level in two_state_machines() for machine in level]


def stops_with_machine(game, lost_lines=0):
    """Does the player take as many steps as each machine of two states, whether or not it halts?"""
    for machine in two_states:
        sheet = Sheet(machine, game, costs)
        sheet.lines = dict(list(sheet.lines.items())[lost_lines:])
        if Player(sheet).run(50) != run(machine, 50).fired:
            return False
    return True


record.conclude(
    "sheet-stops",
    all(stops_with_machine(game) for game in GAMES),
    control=("sheets that have lost a line", stops_with_machine("v", lost_lines=1)),
    proof="prose",
    up_to=f"the {len(two_states)} machines of two states, for 50 steps",
)

# %% [markdown]
# ## Will it ever stop?
#
# We ran every program of <span data-result="civ.census-states">4</span> states and one kind of mark, from a blank tape: <span data-result="civ.census-total">858,909</span> of them, leaving out copies.
# Watching can show that one stops. It can never show that one does not, since that might happen on the next step.

# %% tags=["hide-input"]
found = take_census(most_states, watch_steps)
record.rule("census-states", most_states)
record.rule("census-total", found.total)
record.rule("census-open", found.fates[Fate.OPEN])
record.rule("census-steps", found.most_steps.score)
published = {2: (61, 6), 3: (5417, 21), 4: (858_909, 107)}  # with the proof of the values
programs_and_longest_run = found.total, found.most_steps.score
record.conclude("census-matches-coq", programs_and_longest_run == published[most_states])
record.figure(
    "halting-times",
    lambda table: charts.halting_bars(*table.columns()),
    data=Table(
        ["Step", "Programs that stop at that step"],
        [(step, count) for step, count in enumerate(found.halting) if count],
    ),
    caption="""When the programs stop, on a scale that climbs by tens. The last does so at step {census-steps}, and nothing in the
    picture says that it is the last.""",
    alt="""A bar chart, on a logarithmic scale, of the programs that stop at each step. After an early
    peak the bars dwindle to a few lone programs, with gaps between them.""",
)

# %% [markdown]
# To rule a program out takes an argument, such as that it repeats itself. Ours leave <span data-result="civ.census-open">1,141</span> unsettled. The
# proof of the Busy Beaver records {cite}`coq-bb5` settles them with stronger arguments, and <span data-conclusion="civ.census-matches-coq">its count and its record are the
# same as ours</span>. But Alan Turing showed that no one method settles every program of every size. This *halting problem* is *undecidable*.
#
# :::{dropdown} Why that carries over to the game
# Take any program with one kind of mark, and any input. Turn the program into a sheet, and lay out the input on the hexes. Each line of the
# sheet is legal when it is called for, takes finitely many turns, and changes the map as one step of the program changes the
# tape. So the player runs out of orders if and only if the program halts, and an algorithm that foretold the one would foretell the other. ∎
#
# The post is also right that no algorithm finds, for every size of sheet, the most Roads that a player can build and then stop.
# Given a program, build one that imitates it and lays one more Road for each step. If it halts, that tally is within the record for its
# size. So we could run it for that many steps, and know whether it ever halts. ∎
# :::
#
# ## What a proof would still need
#
# The post turns the question "do these moves win?" into a program, and asks whether it stops. That shows that winning is *no
# harder* than the halting problem, which is true of noughts and crosses too. To show that it is as hard takes three things.
#
# 1. **The other direction.** From any program, build a position that is a win exactly when the program stops.
# 2. **No other way to win.** Suppose that the sheet ends with "take the last capital". A sensible player would skip the rest and take it now.
# 3. **Forced moves.** Leaving the sheet must be impossible, or must lose. The post itself admires a computer in Magic: The Gathering for just this.
#
# ## On a real map
#
# As a memory, a Huge map in Civilization V holds about <span data-result="civ.map-bytes">2,029</span> bytes. When it runs out, the post suggests carrying on in another saved game, as one used to swap discs.
# <span data-conclusion="civ.split-is-cheap">[The five-state champion](champions.ipynb) needs <span data-result="civ.split-maps-v">2</span> maps, and swapping adds only
# <span data-result="civ.split-share-v">0.38%</span> to its turns.</span> It is a kind case: for a program that shuttles across the edge, swapping adds <span data-result="civ.shuttle-share">140%</span>.
#
# Citing Hearn and Demaine, the post suspects that hidden information makes even a single map undecidable. That may be right for teams {cite}`constraint-logic`, or for a win that is only likely {cite}`madani`.
# But if Gold and every other tally have limits, there are only so many positions, and a forced win, one against one, can in principle be worked out {cite}`peterson`.
# It is no obstacle that VI's diplomatic score {cite}`exputer` can rise and fall for ever: [mū tōrere](../mutorere/solve.ipynb) goes round in circles too, and is solved.


# %% tags=["hide-input"]
@stored
def over_maps(machine, game, cells, load, cost_changes):
    """Split a run over maps, and give its turns on an endless one too."""
    sheet = Sheet(machine, game, Costs.changed(cost_changes))
    return split(sheet, cells, 10**8, load=load), sheet.turns(run(machine))


hexes = 128 * 80 - RESERVED
configurations = 10 * 3**hexes
record.rule("map-bytes", (configurations * hexes).bit_length() / 8, ",.0f")

champion = parse(CHAMPIONS["BB(5)"])
five, splits, extra_turns = run(champion), {}, {}
for game in GAMES:
    cells = capacity(game, map_size)
    splits[game], endless = over_maps(champion, game, cells, load_turns, cost_changes)
    extra_turns[game] = splits[game].turns / endless
    record.model(f"split-share-{game}", extra_turns[game], ".2%")
same_answer = all((s.fired, s.marks) == (five.fired, five.marks) for s in splits.values())
maps_used, fewest_maps = splits["v"].maps, ceil(five.span / capacity("v", map_size))
shuttle = Sheet(parse("0RB---_0LA---"), "v", costs)
its_extra_turns = split(shuttle, 1, 1000, load=load_turns).turns / shuttle.turns(
    run(shuttle.machine, 1000)
)
record.model("split-maps-v", maps_used)
record.model("load-turns", load_turns)
record.model("shuttle-share", its_extra_turns, ".0%")
record.conclude(
    "split-is-cheap",
    same_answer and maps_used == fewest_maps and extra_turns["v"] < 0.01,
    control=("a program that shuttles across the edge of a map", its_extra_turns < 0.01),
    on=["split-maps-v", "split-share-v", "load-turns"],
)

# %% [markdown]
# ## How sure is this?
#
# We have not shown that a forced win *can* always be spotted, only that the post does not settle it. De Wynter's paper, which we could not
# read, may argue differently. Of the three papers on finite games, we read only the abstracts.
#
# The rest is true of our models, in which rivals keep away and [debt stops nobody](upkeep.ipynb). Our maps are all usable land, so a real one would hold
# less. We count <span data-result="civ.load-turns">1</span> turn for loading another, and nothing for preparing it.

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
record.rule("configurations-with-head", configurations * hexes, ".2e")
record.claim(
    "configurations",
    "Configurations of the machine on a Huge map",
    "About 8.92e4881 configurations",
    {"configurations": configurations},
    reading="With the head's position too, there are {configurations-with-head}.",
)
record.claim(
    "computer-states",
    "States of a small computer, as a power of the values of one byte",
    "A power of 30,128,000,000",
    {"bytes of memory and disc, which is the power": 128 * 10**6 + 30 * 10**9},
    reading="The post's {=128} Mb and {=30} Gb are decimal megabytes and gigabytes.",
)
record.clarify(
    "tape-extension",
    "A tape over several saved games",
    "A finite map can be extended over several saves, at a small overhead",
    """The five-state champion takes {split-share-v} more turns in V and {split-share-vi} in VI, but
    {split-share-be} in Beyond Earth. A machine that shuttles across an edge takes {shuttle-share} more.""",
    holds=same_answer and extra_turns["v"] < 0.01,
    reading="We take small to mean under {=1%}, so it depends on the game and on the machine.",
)
record.argue(
    "undecidable",
    "Deciding a forced win",
    "On an unbounded map, whether a position is a forced win is undecidable",
    """Not established by the post, which reduces winning to halting; hardness needs the reverse, with
    a victory tied to halting and moves that are forced. What does follow, in our models, is that
    nobody can decide whether a player who follows a given sheet will stop.""",
    reading="The verdict is on the post. The paper was not available, and may argue differently.",
)
record.argue(
    "busy-beaver-undecidable",
    "Finding the Busy Beaver for every size",
    "Undecidable, so there are questions about the game that have no answer",
    "Right that it is undecidable: the record for Roads would bound the steps, and so solve the halting problem.",
    reading="Each size has an answer; no one algorithm gives them all. The map must be endless.",
)
record.argue(
    "class-r",
    "What a universal machine computes",
    "Exactly the class R, the problems that a machine can always answer with yes or no",
    """It recognises the larger class RE, for which a machine need only halt on yes. The halting problem
    lies in RE but not in R, and the argument needs that difference.""",
)
record.argue(
    "finite-map",
    "Civilization on a finite map",
    "Very likely undecidable, and conjectured to be EXPTIME-complete",
    """EXPTIME-complete means solvable, though in exponential time. So both cannot hold of one problem,
    and the post notes the tension. With finitely many positions, a sure win, one against one, is decidable even with hidden information. Civilization also has teams
    and chance, which that argument does not cover, so we leave the general question open, and the
    conjecture too.""",
    reading="We assume that stocks such as Gold are bounded too, so that positions are finite.",
)
record.argue(
    "diplomatic-loop",
    "The diplomatic score in Civilization VI",
    "It can rise and fall for ever, so the game might be undecidable",
    """A loop is not enough. A bounded score keeps the positions finite, and working backwards from the
    endings then settles each one, with endless play as a draw.""",
    reading="We assume that the score has a floor. The post offers this only as a possibility.",
)
