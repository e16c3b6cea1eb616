# %% [markdown]
# # A computer made of roads
#
# Civilization is a series of video games in which you build an empire, turn by turn, on a map of
# hexagons, or *hexes*. Can you run a program inside one, using only the orders that the game allows?
#
# In a blog post {cite}`dewynter-post` ("the post"), Adrian de Wynter shows how, in Civilization V, Beyond Earth and
# Civilization VI. We built a model of each construction, and ran programs on it.
# <span data-conclusion="civ.worlds-keep-up">All three models computed correctly in every run that we compared.</span> They need
# patience. <span data-conclusion="civ.bb5-halts">One famous program of ten rules stops after <span data-result="civ.bb5-steps">47,176,870</span> steps.</span>
# At the costs of Civilization V, that is <span data-result="civ.bb5-turns-v">8,101,649</span> turns.
#
# We worked from the post and the screenshots that it links. The paper behind it,
# *Turing Completeness and Sid Meier's Civilization* {cite}`dewynter-paper`, was not available to us, and may well be more
# exact. So our verdicts are on the post, and the details of the models are ours.

# %% tags=["parameters"]
table = "1RB1LC_1LA1RB_1LB1RZ"  # the machine to draw, of at most three symbols
frames = 13  # draw at most this many of its steps
cost_changes = {}  # such as {"road": 4}
random_machines = 150
random_steps = 100
seed = 1

# %% tags=["hide-input"]
from checkedplay.civ import (
    CHAMPIONS,
    GAMES,
    Costs,
    IllegalOrderError,
    Player,
    Sheet,
    lockstep,
    parse,
    run,
)
from checkedplay.civ.census import completions
from checkedplay.civ.player import DivergenceError, film
from checkedplay.civ.sheet import games_for
from checkedplay.civ.space_time import COLUMNS, as_rows, from_rows, space_time
from checkedplay.civ.trials import trials
from checkedplay.plots.civ import charts, hexes
from checkedplay.plots.civ.replay import replays
from checkedplay.publish import Record, Table, show_source, stored

record = Record("civ")
costs = Costs.changed(cost_changes)
champions = {name: parse(text) for name, text in CHAMPIONS.items()}

# %% [markdown]
# ## A Turing machine
#
# A *Turing machine* is a bare computer.
# Picture an endless row of cells, all blank, and a *head* that stands on one of them. The head is
# in one of a few *states*, named A, B, C and so on. At each step it looks up its state and the
# symbol beneath it in a table. The entry `1RB` means: write a `1`, move right, and go to state B.
# The blank is `0`, any other symbol is a *mark*, and state Z means stop, or *halt*. Written on one line, a
# table has `_` between its states.

# %%
machine = parse(table)
outcome = run(machine, 10_000)
print(outcome.steps, "steps,", outcome.nonblank, "marks")

# %% tags=["hide-input"]
record.rule("example-steps", outcome.steps)
record.rule("example-marks", outcome.nonblank)
record.conclude("example-halts", outcome.halted, on=["example-steps", "example-marks"])
record.table(
    "example",
    ["State", *(f"Reading {symbol}" for symbol in machine.symbols)],
    [
        [name, *map(machine.describe, row)]
        for name, row in zip(machine.states, machine.table, strict=False)
    ],
    caption="""The whole program. <span data-conclusion="example-halts">It stops after {example-steps} steps,
    leaving {example-marks} marks.</span>""",
)

# %% [markdown]
# A long enough table can do whatever any computer can. To build one in a game we need a
# row of cells (the *tape*), a head, and somewhere to keep the state.
#
# ## Three ways to build one
#
# **Civilization V.** A hex is bare, or has a Road, or has a Railroad: three symbols. The head is a
# Worker, the unit that builds them. A second, the *state Worker*, keeps the state at home, as a count of
# Railroads: none for A, one for B. (The post counts Roads; we follow its screenshots.)
#
# **Beyond Earth.** The third symbol is a Road that has been wrecked, or *pillaged*, by a Rover, a
# military unit that walks with the Worker. The state Worker builds Terrascapes, which yield points
# of Culture, and the player reads the state from that number. The post has it remove them too, but the
# game has no such order {cite}`civbe-data`. Ours starts a Farm on the hex, which destroys what stood there.
#
# **Civilization VI.** Here the units that build wear out, so the tape is a chain of cities, each with
# a cell on either flank. A cell is marked if one of the city's citizens works there, and a Worker
# only shows the head's place. The state is the points of
# Faith earned by citizens in Monasteries. When the head reaches the end of the chain, the last city
# trains a Settler, who founds the next.

# %% tags=["hide-input"]
sheets = {game: Sheet(machine, game, costs) for game in games_for(machine)}
films = {game: film(sheet, frames) for game, sheet in sheets.items()}
moment = max(len(films["v"]) - 2, 0)
state, _, cells = films["v"][moment].configuration
record.rule("moment", moment)
record.rule("moment-state", machine.states[state])
record.rule("moment-marks", len(cells))
record.figure(
    "worlds",
    hexes.worlds({GAMES[game]: run_[moment].scene for game, run_ in films.items()}, key=True),
    caption="""The same computer in three games, at step {moment} of one program. The tape is its
    memory, with {moment-marks} marked cells, which are shaded. The hexes below it keep its place in the
    program, state {moment-state}. A line is a Road, and one with ties a Railroad. C is a city; T, M and
    F are things to build (a Terrascape, a Monastery and a Farm).""",
    alt="""Three hex maps. In Civilization V and Beyond Earth, a row of Roads has a Worker on it, and
    below it a second Worker stands by a city. In Civilization VI, a row of cities has citizens on
    shaded hexes between them, and below it Monasteries alternate with Farms.""",
)

# %% [markdown]
# The game does not run the machine; a player does. We turn the table into a *sheet* of orders, which
# speaks only of things on the screen.

# %%
sheet = Sheet(machine, "be", costs)
print(sheet)

# %% [markdown]
# The player needs no memory: look at the map, find the line that matches, give its orders and wait.
# That is one *instruction*, and this is the whole player. Its `world` is our model of the game.

# %% tags=["hide-input"]
show_source(Player.run)

# %%
player = Player(sheet)
for _ in range(3):
    culture, ground = player.world.look()
    player.run(1)
    print(f"Culture {culture}, {ground}: turn {player.world.turn}")

# %% [markdown]
# Each row says what the player saw, and the turn on which the Workers, working at once, had both finished.
#
# ## The Busy Beaver, frame by frame
#
# Here is the whole run.

# %% tags=["hide-input"]
record.model("example-turns", films["be"][-1].scene.turn)
record.rule("example-frames", len(films["be"]) - 1)
record.conclude("example-is-textbook", machine == champions["BB(3) textbook"])
record.figure(
    "film",
    hexes.film_strip(sheet, films["be"]),
    caption="""In Beyond Earth, {example-frames} instructions take {example-turns} turns. The Worker
    and Rover (left ring) lay Roads, while the state Worker (right ring) builds and removes the
    Terrascapes that set Culture.""",
    alt="""A row of hexes for each step, from the top down. Roads spread along the tape as the Worker
    goes to and fro. Beside each row are the Terrascapes, the Culture and the turn.""",
)
to_explore = ("BB(3) textbook", "BB(2)", "BB(2,3)", "BB(4)")
record.explorable(
    "hexes",
    replays({name: champions[name] for name in to_explore}, costs),
    title="Run a machine on the hexes",
)

# %% [markdown]
# Of all the machines with $n$ states that start on a blank tape *and halt*, the one that leaves the
# most marks is the champion, or *Busy Beaver*, BB($n$). A second contest is for the most steps.
# <span data-conclusion="civ.example-is-textbook">Our machine is the textbook champion for three states.</span> The halting matters:
# <span data-conclusion="civ.runaway-wins">without it, a machine with one state leaves more marks than any champion on this page.</span>

# %% tags=["hide-input"]
runaway = run(parse("1RA1RA"), 10**6)
scores = {name: run(champion, 10**11) for name, champion in champions.items()}
best_marks = max(score.nonblank for score in scores.values())
record.rule("runaway-marks", runaway.nonblank)
record.conclude(
    "runaway-wins",
    runaway.nonblank == runaway.steps > best_marks,
    control=("one state that must halt", run(parse("1RZ1RZ")).nonblank > best_marks),
    on=["runaway-marks"],
)
record.clarify(
    "busy-beaver-definition",
    "What a Busy Beaver is",
    "The smallest machine of n states that writes the most ones",
    """The number of states is fixed, the tape starts blank and the machine must halt.
    <span data-conclusion="runaway-wins">One state that need not halt has written {runaway-marks}
    ones after as many steps, and goes on.</span>""",
    holds=not runaway.halted and runaway.nonblank > best_marks,
)

# %% [markdown]
# De Wynter ran a three-state Busy Beaver in a real game of Beyond Earth. A page that the post links
# lists <span data-given>11</span> instructions, and shows four of the table's six entries.
# <span data-conclusion="civ.bb3-textbook-longer">The textbook machine has those four, but takes <span data-result="civ.bb3-steps">13</span> steps.</span> Were the other
# two (`---` below) different? We try every way of filling them in, short of a second halt.

# %%
candidates = completions(parse("1RB1LC_1LA---_---1RZ"))
ends = {str(candidate): run(candidate, 11, block=1) for candidate in candidates}
at_eleven = {name: end.nonblank for name, end in ends.items() if end.halted and end.steps == 11}
for name, marks in at_eleven.items():
    print(name, "leaves", marks)

# %% tags=["hide-input"]
textbook = lockstep(Sheet(champions["BB(3) textbook"], "be", costs), 100)
has_the_four_entries = champions["BB(3) textbook"] in candidates
entries_changed = {
    name: len(set(champions["BB(3) textbook"].rules()) - set(parse(name).rules()))
    for name in at_eleven
}
most_marks_at_eleven = max(at_eleven.values())
nearest = min(entries_changed, key=entries_changed.get)
record.rule("bb3-steps", textbook.steps)
record.rule("bb3-candidates", len(candidates))
record.rule("bb3-at-eleven", len(at_eleven))
record.rule("bb3-at-eleven-marks", most_marks_at_eleven)
record.rule("bb3-marks", textbook.nonblank)
record.hypothesis("bb3-slip", nearest)
record.conclude(
    "bb3-textbook-longer", has_the_four_entries and textbook.steps > 11, on=["bb3-steps"]
)
record.conclude(
    "bb3-no-champion",
    most_marks_at_eleven < textbook.nonblank,
    on=["bb3-candidates", "bb3-at-eleven", "bb3-at-eleven-marks", "bb3-marks"],
)
record.conclude("bb3-one-entry", entries_changed[nearest] == 1, on=["bb3-slip"])

# %% [markdown]
# <span data-conclusion="civ.bb3-no-champion">Of the <span data-result="civ.bb3-candidates">144</span> tables, only those above halt at step <span data-given>11</span>.
# They leave <span data-result="civ.bb3-at-eleven-marks">5</span> marks, to a champion's <span data-result="civ.bb3-marks">6</span>.</span> But
# <span data-conclusion="civ.bb3-one-entry">one of them, <span data-result="civ.bb3-slip">1RB1LC\_1LA1RB\_1LA1RZ</span>, differs from the textbook table in a single entry</span>.
# A slip in copying is the probable explanation. That is a **Hypothesis**: the count could be off instead.

# %% tags=["hide-input"]
record.claim(
    "bb3",
    "Instructions in the Busy Beaver's run in Beyond Earth",
    "11 instructions",
    {"steps of the textbook machine": textbook.steps},
    reconstructed=True,
    reading="""The count is from a page that the post links. Neither gives the whole table, so we ran
    the textbook machine, which has the four entries shown.
    <span data-conclusion="bb3-no-champion">No table with those entries both halts at step {=11}
    and leaves a champion's {bb3-marks} ones.</span> The probable slip is {bb3-slip}. The
    construction works either way.""",
)

# %% [markdown]
# ## Does the map keep up?
#
# Each model refuses an illegal order, such as pillaging a bare hex. We also run
# an ordinary machine alongside. After every instruction we read the state, the head and the whole
# tape off the map, and note any difference. We try random machines and the champions.


# %% tags=["hide-input"]
@stored
def keeps_up(game, machines, steps, seed, cost_changes, slip=False):
    """Return the trials of random machines and the champions' instructions; after a fault, None."""
    costs = Costs.changed(cost_changes)
    sheets = [Sheet(each, game, costs) for each in champions.values() if game in games_for(each)]
    try:
        check = trials(game, machines, steps, seed=seed, costs=costs, slip=slip)
        return check, sum(lockstep(sheet, 1000).fired for sheet in sheets)
    except (DivergenceError, IllegalOrderError):
        return None


trial = random_machines, random_steps, seed, cost_changes
kept_up = {game: keeps_up(game, *trial) for game in GAMES}
checks = {game: found for game, found in kept_up.items() if found}
print("Games in which a difference was found:", len(GAMES) - len(checks))

record.model("random-machines", random_machines)
record.model("random-seed", seed)
record.model(
    "lockstep-instructions",
    sum(check.instructions + more for check, more in checks.values()),
)
record.conclude(
    "worlds-keep-up",
    all(kept_up.values()),
    control=(
        "sheets with one line that forgets to change the state",
        any(keeps_up(game, *trial, slip=True) for game in GAMES),
    ),
    on=["lockstep-instructions", "random-machines", "random-seed"],
)
record.clarify(
    "be-removal",
    "Taking down a Terrascape",
    "The state Worker builds and removes improvements",
    """Beyond Earth has no order that removes a Terrascape. Its list of jobs (CivBECoreDatabase.sql,
    lines {=3680} to {=3711}) removes only routes, Forest, Marsh and Miasma. But in V's engine, starting
    another improvement destroys the old one at once (CvUnit.cpp, line {=8520}).
    <span data-conclusion="worlds-keep-up">With a Farm started over it, the machine works.</span>""",
    holds=kept_up["be"] is not None,
    reading="""We assume that Beyond Earth keeps that rule. If it does not, the Worker must finish the
    Farm, which is only slower.""",
)
record.table(
    "lockstep",
    ["Game", "Instructions", "Went west", "Went east"],
    [[GAMES[game].title, *check] for game, (check, _) in checks.items()],
    caption="""In each game, {random-machines} random machines of up to ten states (seed
    {random-seed}): the instructions compared, and the machines that left their starting tape on each
    side.""",
)

# %% [markdown]
# Each champion ran for up to <span data-given>1,000</span> steps. <span data-conclusion="civ.worlds-keep-up">In all, that makes
# <span data-result="civ.lockstep-instructions">46,266</span> instructions, and no difference.</span>
#
# ## The champions
#
# <span data-conclusion="civ.bb5-far-longer">From four states to five, the longest run grows more
# than a hundred thousand times.</span> Below, each tape is drawn beneath the one
# before.

# %% tags=["hide-input"]
four, five = scores["BB(4)"], scores["BB(5)"]
record.rule("bb4-steps", four.steps)
record.rule("bb5-steps", five.steps)
record.rule("bb5-cells", five.span)
record.conclude(
    "bb5-halts",
    five.halted,
    control=("the same run, one step sooner", run(champions["BB(5)"], five.steps - 1).halted),
    on=["bb5-steps"],
)
record.conclude("bb5-far-longer", five.steps > 100_000 * four.steps, on=["bb4-steps", "bb5-steps"])
record.conclude("champions-halt", all(score.halted for score in scores.values()))
pictures = {
    "Four states": space_time(champions["BB(4)"], 10**8),
    "Five states": space_time(champions["BB(5)"], 10**8, size=80),
}
record.figure(
    "space-time",
    lambda table: charts.space_time(from_rows(table.rows)),
    data=Table(COLUMNS, as_rows(pictures)),
    caption="""With four states the head (the line) zigzags for {bb4-steps} steps. With five it
    sweeps {bb5-cells} cells for {bb5-steps} steps. The stronger the colour, the more of the cells
    are marked.""",
    alt="""Two pictures of a tape, with time running down. On the left a zigzag line leaves a ragged
    patch of marked cells. On the right a solid region widens leftwards in a few long curves.""",
)
record.table(
    "champions",
    ["Machine", "Steps", "Marks"],
    [[name, score.steps, score.nonblank] for name, score in scores.items()],
    caption="""The champions, as listed by Shawn Ligocki and Peter Krumins.
    <span data-conclusion="champions-halt">Each was run here until it halted.</span> A word after a name
    tells champions apart: most steps, most marks (ones), or fastest to the most marks. BB({=2},{=3})
    has two states and three symbols. The last machine is no champion, only a long runner found by
    Marxen and Buntrock.""",
)

# %% [markdown]
# For such long runs our simulator
# [leaps over repeated patterns](champions.ipynb), and counts the turns exactly without playing them.
# <span data-conclusion="civ.worlds-keep-up">Every comparison above also checked that count against the game's clock in our model.</span>


# %% tags=["hide-input"]
@stored
def turns_to_halt(machine, game, cost_changes):
    return Sheet(machine, game, Costs.changed(cost_changes)).turns(run(machine))


turns = {
    name: {game: turns_to_halt(champion, game, cost_changes) for game in games_for(champion)}
    for name, champion in champions.items()
    if name != "six states"
}
for game, count in turns["BB(5)"].items():
    record.model(f"bb5-turns-{game}", count)
record.model("bb5-days-v", turns["BB(5)"]["v"] / (24 * 3600), ".0f")
long_runs = ("BB(5) ones", "BB(5)")
turns_a_step = [turns[n][game] / scores[n].steps for n in long_runs for game in ("v", "be")]
share_of_walks = [
    sum(
        scores[name].uses.get(entry, 0)
        for entry, rule in champions[name].rules()
        if (rule.target, rule.write) == entry
    )
    / scores[name].steps
    for name in long_runs
]
record.model("long-run-rate", max(turns_a_step), ".2f")
record.rule("long-run-walks", min(share_of_walks), ".1%")
record.conclude(
    "long-runs-walk",
    max(turns_a_step) < 1 / 3 and min(share_of_walks) > 0.99,
    on=["long-run-rate", "long-run-walks"],
)
record.conclude(
    "long-runs-slower-in-vi",
    all(turns[name]["vi"] > 2 * max(turns[name]["v"], turns[name]["be"]) for name in long_runs),
    on=["bb5-turns-v", "bb5-turns-be", "bb5-turns-vi"],
)
symbols_held = {game: len(world.marks) for game, world in GAMES.items()}
record.conclude("symbols-held", symbols_held["vi"] == 2 and max(symbols_held.values()) == 3)
record.table(
    "turns",
    ["Machine", "V", "Beyond Earth", "VI"],
    [
        [name, *(row.get(game, "\N{EN DASH}") for game in GAMES)]
        for name, row in turns.items()
        if row and name not in long_runs
    ],
    caption="""The turns that the small champions take. A dash marks a machine with too many symbols:
    <span data-conclusion="symbols-held">our VI cannot hold a third, and none of the three models a
    fourth</span>.""",
)
record.table(
    "turns-five-states",
    ["Game", *long_runs],
    [[world.title, *(turns[name][game] for name in long_runs)] for game, world in GAMES.items()],
    caption="The turns that the five-state champions would take.",
)

# %% [markdown]
# <span data-conclusion="civ.long-runs-walk">The five-state runs take over three steps a turn
# in V and Beyond Earth, since nearly every step is a plain walk</span>, and Roads are quick.
# <span data-conclusion="civ.long-runs-slower-in-vi">In VI they take more than twice as long</span>, at a turn for each cell and with cities to found.
# At one turn a second, day and night, the longer one would keep a player of Civilization V busy for
# <span data-result="civ.bb5-days-v">94</span> days.
#
# These totals are **Model** results. The costs are from V's source code {cite}`civ5-rules` and the data of the
# three games {cite}`civ5-data,civbe-data,civ6-data`. In V and Beyond Earth, a unit with any moves left can take a step
# or start a job, and a job gets a full turn's work however late it starts. In our VI, each walk or job takes whole turns.

# %% tags=["hide-input"]
record.table(
    "costs",
    ["Cost", "Value", "File and line"],
    [[f"{name}: {what}", str(value), basis] for name, value, what, basis in costs.figures()],
    caption="""What each order costs, under the name that cost_changes takes. Production is a city's
    output, which pays for units. Moving a citizen takes no time. The .sql file is Beyond Earth's,
    Units.xml is VI's, and the others are V's. They give a job's work in hundredths of a turn, and its
    first turn counts twice, so {=400} means three turns. V's Roads are at their speed after the
    technology Machinery.""",
)

# %% [markdown]
# ## What this does not show
#
# These are models of the games; [the next page](freeciv.ipynb) plays Freeciv, a free relative. Our maps are endless open land,
# with no enemies and, [for now](upkeep.ipynb), no bills to pay. Play is at standard speed, with no bonus to
# Workers, and we assume that Beyond Earth keeps V's rules. The starting position is free, and its cities
# do not raise the price of the first Settler. The layout of the state hexes is our own.
#
# Each sheet runs just one program. [A later page](universal.ipynb) gives each game
# a single sheet that can run any.
