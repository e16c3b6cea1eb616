# %% [markdown]
# # Can Civilization run a program?
#
# In the video game Civilization you build an empire, turn by turn, on a map of hexes. Can you run a
# program inside it, using only orders that the game allows?
#
# Yes. Adrian de Wynter's blog post {cite}`dewynter-post` shows how, in Civilization V, Beyond Earth and
# Civilization VI. A row of hexes is the memory, or *tape*, and a Worker walks along it under fixed orders.
# <span data-conclusion="civ.worlds-keep-up">We built a model of each game, and the map was right after every step
# that we checked.</span>

# %% tags=["parameters"]
table = "1RB1LC_1LA1RB_1LB1RZ"  # the program to draw, of at most three symbols
frames = 13  # draw at most this many of its steps
cost_changes = {}  # such as {"road": 4}
random_machines = 150
random_steps = 100
seed = 1

# %% tags=["hide-input"]
from checkedplay.civ import CHAMPIONS, GAMES, Costs, IllegalOrderError, Sheet, lockstep, parse, run
from checkedplay.civ.census import census, completions
from checkedplay.civ.player import DivergenceError, film
from checkedplay.civ.sheet import games_for
from checkedplay.civ.trials import trials
from checkedplay.plots.civ import hexes
from checkedplay.plots.civ.replay import replays
from checkedplay.publish import Record, Table, stored

record = Record("civ")
costs, machine = Costs.changed(cost_changes), parse(table)
champions = {name: parse(text) for name, text in CHAMPIONS.items()}
sheets = {game: Sheet(machine, game, costs) for game in games_for(machine)}
record.figure(
    "worlds",
    lambda table: hexes.worlds(table.rows),
    data=Table(
        hexes.MAP,
        hexes.map_rows({GAMES[g]: film(sheet, 4)[-1].scene for g, sheet in sheets.items()}),
    ),
    caption="""One program in three games, at the same step. The shaded hexes of the tape are marked. The
    state is the program's place in its list of rules. A line is a Road, or with ties a Railroad. C is a
    city, T a Terrascape, M a Monastery and F a Farm.""",
    alt="""Three hex maps. In Civilization V and Beyond Earth, a row of Roads has a Worker at its end, and
    below it a second Worker stands by a city. In Civilization VI, a row of cities has citizens on
    shaded hexes between them, and below it Monasteries alternate with Farms.""",
)

# %% [markdown]
# ## The program
#
# The program is a *Turing machine*: a table of rules. A long enough table can do whatever any computer can.
# Look up your *state*, which is a letter, and the hex under you. The table says whether to mark the hex, which
# way to step, and your next state. Start in state A, on a blank tape.


# %% tags=["hide-input"]
def in_words(rule):
    if rule is None:
        return "stop"
    symbol = {0: "clear", 1: "mark"}.get(rule.write, f"write {rule.write}")
    target = machine.states[rule.target] if rule.target < len(machine.table) else "stop"
    return f"{symbol}, {('west', 'stay', 'east')[rule.move + 1]}, {target}"


outcome, textbook = run(machine, 10_000), champions["BB(3) textbook"]
record.rule("example-steps", outcome.steps)
record.rule("example-marks", outcome.nonblank)
record.conclude("example-halts", outcome.halted, on=["example-steps", "example-marks"])
record.table(
    "example",
    ["State", "On a blank", "On a mark", "On the third symbol"][: 1 + len(machine.symbols)],
    [[name, *map(in_words, row)] for name, row in zip(machine.states, machine.table, strict=False)],
    caption="""A whole program. <span data-conclusion="example-halts">It stops after {example-steps} steps,
    leaving {example-marks} marks.</span>""",
)

# %% [markdown]
# ## The three designs
#
# - **Civilization V.** A mark is a Road, and a Railroad can be a second kind of mark. Another Worker keeps the state at
#   home, as a count of Railroads: none for A, one for B.
# - **Beyond Earth.** The second kind of mark is a pillaged Road, so a Rover walks with the Worker to pillage. The state is a count of Terrascapes,
#   which you read off as Culture.
# - **Civilization VI.** Builders wear out, so the tape is a chain of cities, and a mark is a citizen at work on a hex. The Worker only keeps the place. The
#   state is a count of citizens in Monasteries, read off as Faith. When the tape runs out, a Settler founds another city.
#
# The game does not run the program: you do. The table becomes a *sheet* of orders, and you need no memory to follow it.
# Look at the map, find the line that matches, give its orders, and wait.
#
# ## Watch it run
#
# The table above is a *Busy Beaver*, BB for short: <span data-conclusion="civ.example-is-champion">of the programs of its size that ever stop, none leaves more marks</span> {cite}`coq-bb5`. De Wynter
# ran one in a real game of Beyond Earth.

# %% tags=["hide-input"]
marks_left, most_marks_with_three_states = outcome.nonblank, census(3, steps=1000).most_marks.score
record.conclude(
    "example-is-champion",
    len(machine.table) == 3 and marks_left == most_marks_with_three_states,
    up_to="runs of 1,000 steps",
)
scenes = [frame.scene for frame in film(sheets["be"], frames)]
record.model("example-turns", scenes[-1].turn)
record.figure(
    "film",
    lambda table: hexes.film_strip(table.rows),
    data=Table(hexes.FILM, hexes.film_rows(scenes)),
    caption="""In our Beyond Earth it takes {example-turns} turns. One Worker (left ring) lays Roads, while
    the other builds and clears Terrascapes.""",
    alt="""A row of hexes for each step, from the top down. Roads spread along the tape as the Worker
    goes to and fro. Beside each row are the Terrascapes and the turn.""",
)
to_explore = ("BB(3) textbook", "BB(2)", "BB(2,3)", "BB(4)")
record.explorable(
    "hexes",
    replays({name: champions[name] for name in to_explore}, costs),
    title="Run a machine on the hexes",
)

# %% [markdown]
# ## How sure is this?
#
# Our models refuse illegal orders. We played the Busy Beavers, the long ones only in part, and <span data-result="civ.random-machines">150</span> random
# programs in each, <span data-result="civ.lockstep-instructions">46,266</span> steps in all, and compared the map with an ordinary Turing machine after each.
#
# They are still models: endless open land, with no enemies, a free starting position and, [for now](upkeep.ipynb), no bills. [The
# next page](freeciv.ipynb) plays a real game. The costs are from V's source code {cite}`civ5-rules` and the three games'
# data {cite}`civ5-data,civbe-data,civ6-data`, at standard speed. We assume that Beyond Earth keeps V's rules. It has no
# order that removes a Terrascape, so ours starts a Farm over it.
#
# We could not read de Wynter's paper {cite}`dewynter-paper`, which may be more exact. Our verdicts are on the post and its screenshots; where they differ, we follow the screenshots.
# These show part of his program's table, and a run of <span data-given>11</span> steps.
# <span data-conclusion="civ.bb3-no-champion">No Busy Beaver fits both</span>, so we suspect a slip in the table or the count. His design works either way.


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
games_that_went_wrong = [game for game, found in kept_up.items() if not found]
record.model("random-machines", random_machines)
record.model("random-seed", seed)
record.model(
    "lockstep-instructions",
    sum(check.instructions + more for check, more in filter(None, kept_up.values())),
)
record.conclude(
    "worlds-keep-up",
    not games_that_went_wrong,
    control=(
        "sheets with one line that forgets to change the state",
        any(keeps_up(game, *trial, slip=True) for game in GAMES),
    ),
    on=["lockstep-instructions", "random-machines", "random-seed"],
)

tables_that_fit = completions(parse("1RB1LC_1LA---_---1RZ"))
ends = {str(each): run(each, 11, block=1) for each in tables_that_fit}
at_eleven = {name: end.nonblank for name, end in ends.items() if end.halted and end.steps == 11}
beaver = lockstep(Sheet(textbook, "be", costs), 100)
most_marks_in_eleven_steps, marks_of_a_busy_beaver = max(at_eleven.values()), beaver.nonblank
record.rule("bb3-candidates", len(tables_that_fit))
record.conclude(
    "bb3-no-champion",
    textbook in tables_that_fit and most_marks_in_eleven_steps < marks_of_a_busy_beaver,
    on=["bb3-candidates"],
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Costs: show {type}"}
record.table(
    "costs",
    ["Cost", "Value", "File and line"],
    [[f"{name}: {what}", str(value), basis] for name, value, what, basis in costs.figures()],
    caption="""What each order costs. The .sql file is Beyond Earth's, Units.xml is VI's, and the others
    are V's. A job of {=400} there takes three turns, as its first turn counts twice. V's Roads are at
    their speed after Machinery. In VI each walk or job takes whole turns; elsewhere spare moves carry over.""",
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
changed = {name: len(set(textbook.rules()) - set(parse(name).rules())) for name in at_eleven}
record.hypothesis("bb3-slip", min(changed, key=changed.get))
record.rule("bb3-entries-changed", min(changed.values()))
record.claim(
    "bb3",
    "Instructions in the Busy Beaver's run in Beyond Earth",
    "11 instructions",
    {"steps of the textbook machine": beaver.steps},
    reconstructed=True,
    reading="""The count is from a page that the post links. It shows four entries of the table, so we
    ran the textbook machine, which has them. Of the {bb3-candidates} tables that do, none both halts at
    step {=11} and leaves a champion's marks. But changing {bb3-entries-changed} entry of the textbook
    table gives {bb3-slip}, which does halt then. He may have run that, or the count may be off.""",
)
runaway = run(parse("1RA1RA"), 10**6)
record.clarify(
    "busy-beaver-definition",
    "What a Busy Beaver is",
    "The smallest machine of n states that writes the most ones",
    """The number of states is fixed, the tape starts blank and the machine must halt. Otherwise one
    state is enough to write ones for ever.""",
    holds=not runaway.halted and runaway.nonblank == runaway.steps,
)
record.clarify(
    "be-removal",
    "Taking down a Terrascape",
    "The state Worker builds and removes improvements",
    """Beyond Earth has no such order (CivBECoreDatabase.sql, lines {=3680} to {=3711}). But in V's engine,
    starting another improvement destroys the old one (CvUnit.cpp, line {=8520}), and so the machine works.""",
    holds=kept_up["be"] is not None,
    reading="If Beyond Earth lacks that rule, the Worker must finish a Farm, which is only slower.",
)
