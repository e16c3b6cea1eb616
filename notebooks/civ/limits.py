# %% [markdown]
# # What fits on a map, and what nobody can decide
#
# A player who follows [a sheet of orders](machines.ipynb) can make the video game Civilization run any
# program, with the map's hexes as its memory, or *tape*. Adrian de Wynter's blog post {cite}`dewynter-post` ("the post") draws two
# conclusions. A real map's finite size matters less than one might think. And no algorithm can tell whether a
# position is a *forced win*, one that a player can win whatever the others do. Do they follow?
#
# On the map we agree. <span data-conclusion="civ.split-is-cheap">One long-running program needs <span data-result="civ.split-maps-v">2</span> maps of the size called Huge, and going
# between them adds only <span data-result="civ.split-share-v">0.38%</span> to its turns in our model of Civilization V.</span> On
# winning, the constructions prove something narrower. <span data-conclusion="civ.sheet-stops">A player who follows a sheet stops exactly when its
# machine halts</span>, and on an endless map no algorithm can foretell that. The forced win is left open.

# %% tags=["parameters"]
map_size = []  # such as [128, 80]; left empty, each game's largest
load_turns = 1  # what loading another saved game counts as
most_states = 4  # enumerate the machines with up to this many states
watch_steps = 1000
cost_changes = {}

# %% tags=["hide-input"]
from math import ceil

from checkedplay.civ import (
    CHAMPIONS,
    COLLATZ,
    GAMES,
    Costs,
    Player,
    Sheet,
    TagSystem,
    parse,
    run,
    run_tag,
)
from checkedplay.civ.census import Fate, census, levels
from checkedplay.civ.maps import RESERVED, capacity, split
from checkedplay.civ.rogozhin import UNIVERSAL
from checkedplay.civ.stepping import unpack
from checkedplay.civ.worlds.orders import Ground
from checkedplay.mutorere import solve
from checkedplay.mutorere.position import all_positions
from checkedplay.plots.civ import charts
from checkedplay.publish import Record, Table, show_source, stored

record = Record("civ")
costs = Costs.changed(cost_changes)
room = {game: capacity(game, map_size) for game in ("v", "be", "vi")}

# %% [markdown]
# ## How much a map holds
#
# A Huge map in Civilization V is <span data-given>128</span> hexes by <span data-given>80</span>.
# Set <span data-given>10</span> aside to hold the machine's state, and let the tape snake through the rest.
# With three symbols for a hex and ten states, how many arrangements, or *configurations*, are there?
# The post compares that with a small computer.

# %%
hexes = 128 * 80 - RESERVED
configurations = 10 * 3**hexes
computer_bytes = 128 * 10**6 + 30 * 10**9

# %% tags=["hide-input"]
record.rule("configurations-with-head", configurations * hexes, ".2e")
record.rule("map-bytes", (configurations * hexes).bit_length() / 8, ",.0f")
record.rule("computer-binary-bytes", 128 * 2**20 + 30 * 2**30)
record.claim(
    "configurations",
    "Configurations of the machine on a Huge map",
    "About 8.92e4881 configurations",
    {"configurations": configurations},
    reading="""This counts the state and the tape. With the head's position too, there are
    {configurations-with-head}.""",
)
record.claim(
    "computer-states",
    "States of a small computer, as a power of the values of one byte",
    "A power of 30,128,000,000",
    {"bytes of memory and disc, which is the power": computer_bytes},
    reading="""The count is {=256} to this power. The post's {=128} Mb and {=30} Gb are decimal megabytes and gigabytes. In binary units
    the power would be {computer-binary-bytes}.""",
)

# %% [markdown]
# The count is vast, but it is that of a memory of about <span data-result="civ.map-bytes">2,029</span> bytes. In Civilization VI the tape runs
# through cities, which must keep their distance, and the largest map is smaller, so <span data-conclusion="civ.vi-holds-less">our layout holds less than a fifth
# as many cells</span>. Even so, <span data-conclusion="civ.collatz-fits">each game has room on one map for its own
# [run of the Collatz program](universal.ipynb)</span>: with three symbols in V and Beyond Earth, and two in VI.

# %% tags=["hide-input"]
champions = {
    name: parse(CHAMPIONS[name]) for name in ("BB(4)", "BB(5) ones", "BB(5)", "six states")
}
scores = {name: run(machine, 10**11) for name, machine in champions.items()}
needs = {name: (score.span, 2) for name, score in scores.items()}
collatz_cells = {}
for utm in UNIVERSAL:
    collatz = run_tag(TagSystem.parse(COLLATZ), "aaa", 24, utm=utm)
    end = run(collatz.machine, collatz.steps)
    symbols = len(collatz.machine.symbols)
    collatz_cells[utm] = end.rightmost - min(end.leftmost, 0) + 1
    needs[f"Collatz, {symbols} symbols"] = collatz_cells[utm], symbols
    record.rule(f"collatz-cells-{utm}", collatz_cells[utm])
record.model("capacity-v", room["v"])
record.model("capacity-be", room["be"])
record.model("capacity-vi", room["vi"])
record.conclude("vi-holds-less", room["vi"] < room["v"] / 5, on=["capacity-vi", "capacity-v"])
record.conclude(
    "collatz-fits",
    collatz_cells["10x3"] <= min(room["v"], room["be"]) and collatz_cells["24x2"] <= room["vi"],
    on=["collatz-cells-10x3", "capacity-v", "collatz-cells-24x2", "capacity-vi"],
)
record.table(
    "maps",
    ["Run", "Cells", "V", "Beyond Earth", "VI"],
    [
        [
            name,
            span,
            ceil(span / room["v"]),
            ceil(span / room["be"]),
            ceil(span / room["vi"]) if symbols == 2 else "\N{EN DASH}",
        ]
        for name, (span, symbols) in sorted(needs.items(), key=lambda item: item[1])
    ],
    caption="""The fewest maps that each run needs. BB stands for Busy Beaver: of the machines with so many
    states that halt, the one with most steps, or most ones. The largest map holds {capacity-v} cells in V,
    {capacity-be} in Beyond Earth, and {capacity-vi} in our VI, which has no third symbol (the dash).""",
)

# %% [markdown]
# ## Please insert the next map
#
# When the tape runs out, the post suggests carrying on in another saved game, as one used to swap
# discs. The player loads the next map, and brings its copy of the state up to date. We start the
# five-state Busy Beaver in the middle of a map. It is a *champion*: no machine of its size that halts runs longer.


# %%
@stored
def over_maps(machine, game, cells, load, cost_changes):
    """Split a run over maps, and give its turns on an endless one too."""
    sheet = Sheet(machine, game, Costs.changed(cost_changes))
    return split(sheet, cells, 10**8, load=load), sheet.turns(run(machine))


splits, endless = {}, {}
for game, cells in room.items():
    splits[game], endless[game] = over_maps(
        champions["BB(5)"], game, cells, load_turns, cost_changes
    )

# %% tags=["hide-input"]
five = scores["BB(5)"]
extra_turns = {game: result.turns / endless[game] for game, result in splits.items()}
same_answer = all((s.fired, s.marks) == (five.fired, five.marks) for s in splits.values())
shuttle_sheet = Sheet(parse("0RB---_0LA---"), "v", costs)
shuttle = split(shuttle_sheet, 1, 1000, load=load_turns)
shuttle_share = shuttle.turns / shuttle_sheet.turns(run(shuttle_sheet.machine, 1000))
record.model("split-maps-v", splits["v"].maps)
record.model("split-changes-v", splits["v"].changes)
for game, share in extra_turns.items():
    record.model(f"split-share-{game}", share, ".2%")
record.model("load-turns", load_turns)
record.model("shuttle-share", shuttle_share, ".0%")
record.conclude(
    "split-is-cheap",
    same_answer and splits["v"].maps == ceil(five.span / room["v"]) and extra_turns["v"] < 0.01,
    control=("a machine that shuttles across the edge of a map", shuttle_share < 0.01),
    on=["split-maps-v", "split-share-v", "load-turns"],
)
record.conclude(
    "seldom-crosses",
    all(each.changes < each.fired / 100 for each in splits.values()),
    on=["split-changes-v"],
)
record.conclude("shuttle-is-dear", shuttle.changes == shuttle.fired, on=["shuttle-share"])
record.table(
    "split",
    ["Game", "Maps", "Changes", "Extra turns"],
    [
        [GAMES[game].title, result.maps, result.changes, extra_turns[game]]
        for game, result in splits.items()
    ],
    caption="""The five-state champion over several maps, where loading one counts as {load-turns}
    turn. The extra turns are a share of those on an endless map.""",
    formats=".2%",
)

# %% [markdown]
# The champion is a kind case: <span data-conclusion="civ.seldom-crosses">fewer than one of its steps
# in a hundred crosses an edge</span>.
# <span data-conclusion="civ.shuttle-is-dear">A machine that shuttles across one changes map at
# every step, and that adds <span data-result="civ.shuttle-share">140%</span> to its turns in V.</span>

# %% tags=["hide-input"]
record.clarify(
    "tape-extension",
    "A tape over several saved games",
    "A finite map can be extended over several saves, at a small overhead",
    """<span data-conclusion="split-is-cheap">Split over maps, the five-state champion takes the same
    steps and leaves as many marks in each game, and in V it costs {split-share-v} more turns.</span>
    In VI it costs {split-share-vi}, but in Beyond Earth {split-share-be}.""",
    holds=same_answer and extra_turns["v"] < 0.01,
    reading="""We take small to mean under {=1%}, so it depends on the game and on the machine. One that
    shuttles across an edge pays {shuttle-share}. In general the overhead is only bounded by a constant
    factor.""",
)

# %% [markdown]
# ## Will it ever stop?
#
# Let us first try deciding. Take every machine with two, three
# or four states and two symbols, start it on a blank tape, and ask whether it halts.
#
# Most tables of rules differ only in entries that are never used, or in the names of their states. So
# start with an empty table, run it, and fill an entry, in every way, only when the machine first needs it.

# %% tags=["hide-input"]
show_source(levels)


@stored
def two_state_machines():
    return [[unpack(table) for table in tables] for tables, _ in levels(2, 2, steps=100)]


# %%
sizes = [len(level) for level in two_state_machines()]
print(*sizes, "make", sum(sizes))

# %% [markdown]
# Those count the two-state machines with no rule, one, two and three. A machine halts at an empty entry,
# so one is always left. A run can show that a machine halts. To show that it does not takes an argument,
# and we try two:
#
# 1. **It repeats itself.** It comes back to the same state with the same tape ahead of it, either on
#    the spot (it *cycles*) or further along (it *drifts*).
# 2. **It is fenced in.** We list every neighbourhood that the head could ever see, erring on the side
#    of too many, and none of them halts. If that fails we try again with each cell remembering which
#    rule wrote it.
#
# Here are the longest runners seen to halt.


# %%
@stored
def take_census(states, steps):
    return census(states, steps=steps)._replace(open=[])  # their number is among the fates


results = {states: take_census(states, watch_steps) for states in range(2, most_states + 1)}
for result in results.values():
    print(result.most_steps.machine, "halts at", result.most_steps.score)

# %% tags=["hide-input"]
fates = {
    "Halt": Fate.HALTS,
    "Cycle": Fate.CYCLES,
    "Drift": Fate.DRIFTS,
    "Fenced in": Fate.CLOSED,
    "Fenced in, with memory": Fate.CLOSED_WITH_MEMORY,
    "Left open": Fate.OPEN,
}
largest = results[most_states]
record.rule("census-states", most_states)
record.rule("census-watch", watch_steps)
record.rule("census-total", largest.total)
record.rule("census-open", largest.fates[Fate.OPEN])
record.rule("census-settled", 1 - largest.fates[Fate.OPEN] / largest.total, ".2%")
record.rule("census-steps", largest.most_steps.score)
halting_early = largest.halting[: largest.most_steps.score // 3 + 1].sum() / largest.halting.sum()
listed = {2: ("BB(2)", "BB(2)"), 3: ("BB(3) steps", "BB(3) ones"), 4: ("BB(4)", "BB(4)")}
listed_records = {
    states: (run(parse(CHAMPIONS[by_steps])).steps, run(parse(CHAMPIONS[by_marks])).nonblank)
    for states, (by_steps, by_marks) in listed.items()
}
coq_totals = {2: 61, 3: 5417, 4: 858_909}  # as published with the proof
record.rule("census-early", halting_early, ".1%")
record.conclude("most-halt-early", halting_early > 0.99, on=["census-early", "census-steps"])
found_records = {n: (r.most_steps.score, r.most_marks.score) for n, r in results.items()}
record.conclude(
    "census-finds-champions",
    all(found_records[states] == listed_records[states] for states in results),
    on=["census-steps"],
    up_to=f"{most_states} states",
)
record.conclude(
    "census-matches-coq",
    all(result.total == coq_totals[states] for states, result in results.items()),
    on=["census-total"],
    up_to=f"{most_states} states",
)
record.conclude(
    "each-argument-helps",
    all(largest.fates[fate] > 0 for fate in fates.values()),
    on=["census-settled", "census-open"],
)
record.table(
    "census",
    ["States", *results],
    [
        ["Machines", *(result.total for result in results.values())],
        *(
            [name, *(result.fates[fate] for result in results.values())]
            for name, fate in fates.items()
        ),
        ["Most steps", *(result.most_steps.score for result in results.values())],
        ["Most marks", *(result.most_marks.score for result in results.values())],
    ],
    caption="""What becomes of every small machine, each watched for up to {census-watch} steps. The
    records are those of the machines seen to halt.""",
)
record.figure(
    "halting-times",
    lambda table: charts.halting_bars(*table.columns()),
    data=Table(
        ["Step", "Halting at that step (machines)"],
        [(step, count) for step, count in enumerate(largest.halting) if count],
    ),
    caption="""<span data-conclusion="most-halt-early">Of the machines with {census-states} states
    that halt, nearly all do so in a third of the champion's time.</span> The last stops at step
    {census-steps}, and nothing in the picture says that it is the last.""",
    alt="""A bar chart, on a logarithmic scale, of the machines that halt at each step. After an early
    peak the bars dwindle to a few lone machines, with gaps between them.""",
)

# %% [markdown]
# <span data-conclusion="civ.census-finds-champions">The search finds the champions without being told of them.</span> It settles
# <span data-result="civ.census-settled">99.87%</span> of the <span data-result="civ.census-total">858,909</span> machines of the largest size. Any of the <span data-result="civ.census-open">1,141</span> left open might, for all
# that this page shows, halt tomorrow and take the title. (None does: the computer-checked proof of the Busy Beaver
# values {cite}`coq-bb5` settles them with stronger arguments, and
# <span data-conclusion="civ.census-matches-coq">its totals are the same as ours</span>.)
#
# <span data-conclusion="civ.each-argument-helps">Each of our arguments clears some of what is left, and some is still left at the end.</span>
# With enough states, no fixed list of arguments clears it all. Turing proved that this *halting problem* is
# *undecidable*: no algorithm answers it in every case.
#
# ## What the constructions prove
#
# Take our model of any of the three games, with an endless map. Given a sheet and a starting position, will a
# player who follows the sheet ever see something that it does not list, and stop?
#
# Take any machine $M$ with two symbols, and any input.
# Turn $M$ into a sheet, and lay out the input on the hexes; both are mechanical jobs. Each line of
# the sheet is legal when it is called for, takes finitely many turns, and changes the map as one
# step of $M$ changes the tape. So <span data-conclusion="civ.sheet-stops">the player stops if and only if $M$ halts, and an algorithm for our
# question would solve the halting problem</span>. With a [universal machine](universal.ipynb) the sheet can be fixed,
# and only the position varies.
#
# This says nothing of victory, and in our models nobody fights. We can only sketch how one might add it.
# Suppose that an army stands beside the last rival capital, which stays undefended for ever, and give the
# sheet one more line: *when nothing is listed, take the capital*. If the real game allows all that, this
# player wins if and only if $M$ halts.
#
# ## What a forced win would still need
#
# Even then, the forced win would be no puzzle: ignore the sheet and take the capital. The post argues
# another way. It turns the question "do these moves win?" into a machine, and asks whether the machine
# halts. That shows that winning is *no harder* than halting, which is true of noughts and crosses too. To
# show that it is as hard, one would need three things:
#
# 1. **The other direction.** From any machine, build a position that is a win exactly when the
#    machine halts.
# 2. **A victory tied to halting** by the rules of the game, so that it cannot be had in any other
#    way.
# 3. **Forced moves.** Any departure from the sheet, by either side, must be impossible or must lose.
#
# The post itself admires a computer built in the card game Magic: The Gathering because its moves are forced.
# In Civilization nothing makes the player obey.

# %% tags=["hide-input"]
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
record.argue(
    "undecidable",
    "Deciding a forced win",
    "On an unbounded map, whether a position is a forced win is undecidable",
    """Not established by the post, which reduces winning to halting; hardness needs the reverse, with
    a victory tied to halting and moves that are forced. What does follow, in our models, is that
    nobody can decide whether a player who follows a given sheet will stop.""",
    reading="The verdict is on the post. The paper was not available, and may argue differently.",
)

# %% [markdown]
# ## The most Roads
#
# Which player with $n$ states builds the most Roads, and then stops? The post says that this is undecidable
# too, and it is right. In our Civilization V a sheet for two symbols leaves a Road wherever its machine leaves a
# mark, so this is the Busy Beaver's contest. Here are the champions' Roads, by number of states.

# %%
roads = {}
for states in results:
    _, most_marks = listed[states]
    player = Player(Sheet(parse(CHAMPIONS[most_marks]), "v", costs))
    player.run(watch_steps)
    roads[states] = list(player.world.ground.values()).count(Ground.ROAD)
roads

# %% [markdown]
# <span data-conclusion="civ.roads-are-marks">Each leaves as many Roads as the record that our
# search found for marks.</span> Now suppose that some algorithm gave the record for every $n$. Take any machine $M$,
# and build one that imitates it and keeps a tally, with one more mark for each step of $M$. If $M$
# halts, the tally is no longer than the record for the imitator's size. So we could run $M$ for that
# many steps and know whether it ever halts, which is impossible.
#
# The post adds that some questions about the game therefore have no answer. That needs care: each $n$
# has its record, and small ones are known. What does not exist is one method for all $n$, on an
# endless map.

# %% tags=["hide-input"]
record.conclude(
    "roads-are-marks",
    all(roads[states] == result.most_marks.score for states, result in results.items()),
    proof="prose",
    up_to=f"{most_states} states",
)
record.argue(
    "busy-beaver-undecidable",
    "Finding the Busy Beaver for every size",
    "Undecidable, so there are questions about the game that have no answer",
    """Right that it is undecidable: the record for marks would bound the steps, and so solve the
    halting problem. It carries over to our Civilization V, where
    <span data-conclusion="roads-are-marks">a sheet leaves as many Roads as its machine leaves
    marks</span>.""",
    reading="""Each size has an answer; no one algorithm gives them all. The map must be endless.""",
)

# %% [markdown]
# ## Decidable or recognisable?
#
# The post says that a universal machine computes exactly the class R: the problems that some machine
# *decides*, halting with yes or no on every input. But it also runs machines that halt on yes and go on for
# ever on no. The problems that they *recognise* form the larger class RE. The halting problem is in
# RE and not in R, and the argument needs that very difference.

# %% tags=["hide-input"]
record.argue(
    "class-r",
    "What a universal machine computes",
    "Exactly the class R",
    """It recognises RE, which is larger. R holds the decidable problems, and the halting problem lies
    in RE but not in R.""",
)

# %% [markdown]
# ## On a finite map
#
# On a finite map, a player who follows a sheet must stop, run out of map or repeat a position, and waiting
# long enough decides which. The post argues, citing Hearn and Demaine, that a real opponent with hidden
# information very likely makes the game undecidable again. It also conjectures that the game is
# *EXPTIME-complete*: solvable in exponential time, and as hard as anything that is. Such a game is
# decidable, so both cannot hold of one problem, and the post notes the tension.
#
# The answer may depend on what counts as a win. A *sure* win, one against one, stays decidable. Peterson, Reif
# and Azhar {cite}`peterson` find that
# bounded games are decidable if the players can be ranked by what they know, which covers that case. The
# undecidable game in Demaine and Hearn's *Constraint Logic* {cite}`constraint-logic` is between teams, with three players in all.
#
# But Civilization has teams, and it has chance. Madani, Hanks and Condon {cite}`madani`
# show that even for a lone player who cannot see everything, it is
# undecidable whether some plan succeeds with more than a given probability. So the post's hunch may
# be right of a team's win, or of a likely one. We know of no such construction inside Civilization.
# We read the abstracts of these three papers, and not their proofs.

# %% tags=["hide-input"]
record.argue(
    "finite-map",
    "Civilization on a finite map",
    "Very likely undecidable, and conjectured to be EXPTIME-complete",
    """Both cannot hold of one problem, and the post notes the tension. With finitely many positions, a
    sure win, one against one, is decidable even with hidden information. Civilization also has teams
    and chance, which that argument does not cover, so we leave the general question open, and the
    conjecture too.""",
    reading="We assume that stocks such as Gold are bounded too, so that positions are finite.",
)

# %% [markdown]
# ## A score that goes round in circles
#
# In Civilization VI the points for a diplomatic victory can be won and lost again, so play can go round for
# ever. The post suggests that this might make the game undecidable. A loop cannot do that by itself.
# A players' guide {cite}`exputer` puts the victory at about <span data-given>20</span> points.
# If the score also has a lower limit, as we assume, the positions stay finite.
#
# With finitely many positions in plain view, work backwards from the endings. A position is won if some move
# leads to a lost one, and lost if every move leads to a won one. Whatever this never reaches is a draw by
# endless play. The Māori board game [mū tōrere](../mutorere/solve.ipynb) is solved in this way.

# %%
star = solve("E")
drawn = [p for p in all_positions(star.points) if star.table[p].value == "draw"]
best_move_leads_to = {
    star.options(position, star.ruleset.opening)[0].outcome.value for position in drawn
}
star.start.value, best_move_leads_to

# %% [markdown]
# <span data-conclusion="civ.loops-are-solved">The start is one of
# <span data-result="civ.loop-draws">892</span> drawn positions, and the best move from each leads to
# another, so best play never ends.</span> The method takes time polynomial in the number of positions, which is
# exponential in the size of a map. So loops are no obstacle to the conjecture either. They are typical of
# EXPTIME-complete games: a game in plain view that must end after polynomially many moves needs only
# polynomial memory.

# %% tags=["hide-input"]
record.rule("loop-draws", len(drawn))
record.conclude(
    "loops-are-solved",
    star.start.value == "draw" and best_move_leads_to == {"draw"},
    on=["loop-draws"],
)
record.argue(
    "diplomatic-loop",
    "The diplomatic score in Civilization VI",
    "It can rise and fall for ever, so the game might be undecidable",
    """A loop is not enough. A bounded score keeps the positions finite, and working backwards from the
    endings then settles each one, with endless play as a draw. Mū tōrere is solved in this way, although
    <span data-conclusion="loops-are-solved">best play there never ends</span>.""",
    reading="""We assume that the score has a floor, as it has a ceiling. The post offers this only as a
    possibility. Teams, chance and hidden information are a separate matter.""",
)

# %% [markdown]
# ## What this does not show
#
# We have not shown that a forced win in Civilization is *decidable*, on an endless map, only that
# these constructions do not settle it. Someone may yet find a way to force the moves. The proof
# above is about our models, in which rivals keep out of the way and [debt stops
# nobody](upkeep.ipynb).
#
# Our maps are all usable land, with no seas or mountains, and we do not count the turns that the
# tape spends going round its bends, or the work of preparing a new map. A real map would hold less.
