# %% [markdown]
# # How long would the champions take?
#
# A *Busy Beaver* is a champion among tiny programs: of all the [Turing machines](machines.ipynb) of one size that
# ever stop, it does the most. Adrian de Wynter's blog post {cite}`dewynter-post` runs a small one on the map of the video game
# Civilization. A slightly larger machine, with three states and three symbols, halts after
# <span data-result="civ.giant-steps-3x3">119,112,334,170,342,540</span> steps. How many turns of the game is that?
#
# In our model of Civilization V, at the game's own costs, it is exactly <span data-result="civ.giant-turns-3x3-v">416,893,168,909,292,073</span>.
# But <span data-conclusion="civ.giants-fit-no-map">the machine's row of cells, or *tape*,
# would not fit on the game's largest map</span>. This chapter shows how to count the steps without taking them.

# %% tags=["parameters"]
cost_changes = {}  # such as {"road": 4}
map_size = []  # such as [128, 80]; left empty, each game's largest
random_machines = 300
random_steps = 30_000
played_steps = 1000
seed = 1

# %% tags=["hide-input"]
from decimal import Decimal
from math import inf

from checkedplay.civ import CHAMPIONS, GAMES, GIANTS, Costs, Player, Sheet, parse, run
from checkedplay.civ.crosscheck import crosscheck
from checkedplay.civ.maps import capacity
from checkedplay.civ.numerals import digits
from checkedplay.civ.sheet import games_for
from checkedplay.civ.shortcuts import sum_over_laps
from checkedplay.civ.timing import turns_taken
from checkedplay.experiment import above, proportion
from checkedplay.plots.civ.laps import lap_chart, lap_rows
from checkedplay.publish import Record, Table, show_source, stored

record = Record("civ")
costs = Costs.changed(cost_changes)
games = ("v", "be")

# %% [markdown]
# ## One lap, for every length
#
# This machine sweeps to and fro. In state A its head walks west over marked cells, and in
# state B east. At a blank it writes a mark and turns round.

# %%
sweeper = parse("1RB1LA_1LA1RB")

# %% tags=["hide-input"]
record.figure(
    "laps",
    lambda table: lap_chart(table.rows),
    data=Table(
        ["Lap", "Step", "Head (cell)", "Cell", "Cell is marked (1 for yes)"],
        lap_rows(sweeper, [2 * k**2 + k for k in range(5)]),
    ),
    caption="""The sweeper's first laps, with time running down. Marked cells are shaded, and the
    line is the head. <span data-conclusion="sweeper-formula">Each lap adds two marks, and is four
    steps longer than the last.</span>""",
    alt="A zigzag that widens as it goes down, over a widening band of marked cells.",
)

# %% [markdown]
# A lap starts in state A, on the blank just west of a *run* of $n$ marks. We need not know $n$ to
# follow it:
#
# | State | Reads | Does | Times |
# |---|---|---|---|
# | A | blank | marks it and turns | $1$ |
# | B | mark | walks east | $n$ |
# | B | blank | marks it and turns | $1$ |
# | A | mark | walks west | $n + 1$ |
#
# Now the machine is as it began, but beside a run of $n + 2$. That is a proof for every $n$, and so for each
# later lap. We call a proved lap a *shortcut*. From a blank tape, the laps have
# $n = 0, 2, 4, \ldots$, and our simulator adds them up by school algebra. In the code, `(0,)` stands for $n$.

# %% tags=["hide-input"]
show_source(sum_over_laps)

# %%
k = 10**8
n = (0,)  # the length of the first run
total = sum_over_laps([n], start=[0], rise=[2], k=k)
print(f"Sum of n:  {total[n]:,}")

swept = run(sweeper, 2 * k**2 + k)
for (state, symbol), times in swept.uses.items():
    print(f"{sweeper.states[state]} reads {symbol}: {times:,}")

# %% [markdown]
# That is a hundred million laps. <span data-conclusion="civ.sum-is-firings">The sum of $n$ is how often B reads a mark</span>, as
# the table says. Each use of a rule is a *firing*. <span data-conclusion="civ.sweeper-formula">In $k$ laps the table's four rules
# fire $k$, $k^2 - k$, $k$ and $k^2$ times, which makes $2k^2 + k$ steps.</span>

# %% tags=["hide-input"]
a_blank, a_mark, b_blank, b_mark = (0, 0), (0, 1), (1, 0), (1, 1)
sweeps = {k: run(sweeper, 2 * k**2 + k) for k in (2, 3, 4, 1000, 10**8)}
record.conclude("sum-is-firings", total[n] == swept.uses[b_mark])
record.conclude(
    "sweeper-formula",
    all(
        end.marks == 2 * k and end.uses == {a_blank: k, b_mark: k**2 - k, b_blank: k, a_mark: k**2}
        for k, end in sweeps.items()
    ),
    proof="prose",
)

# %% [markdown]
# ## Laps that end
#
# The sweeper never halts. A champion's lap shortens one run while it lengthens another, so it repeats
# only until the first is used up. Then the machine takes a few odd steps, and either halts or starts
# again with a longer run.
#
# The simulator finds laps for itself. It keeps the tape as runs of equal *blocks*, so that `110110110` is
# one run too. When the same blocks come back in the same order, it tries a lap with a letter for each
# length, as we did. A lap may use earlier shortcuts. The method is due to Heiner Marxen and Jürgen
# Buntrock {cite}`marxen`, and Shawn Ligocki's Quick_Sim {cite}`ligocki` uses it too.
# Ours also counts the firings. Here it runs three giants to their ends.

# %%
giants = {name: parse(table) for name, table in GIANTS.items()}
ends = {name: run(machine, inf) for name, machine in giants.items()}

# %% tags=["hide-input"]
sizes = {name: f"{len(machine.table)}x{len(machine.symbols)}" for name, machine in giants.items()}
for name, end in ends.items():
    for what, count in (("steps", end.steps), ("cells", end.span)):
        spec = "," if count < 10**20 else ".2e"
        record.rule(f"giant-{what}-{sizes[name]}", count, spec, proof="machine")
room = max(capacity(game, map_size) for game in games)
record.model("giant-room", room)
record.model("giant-maps-3x3", -(-ends["3 states, 3 symbols"].span // room))
record.conclude("giants-halt", all(end.halted for end in ends.values()), proof="machine")
record.conclude(
    "giants-fit-no-map",
    all(end.span > room for end in ends.values()),
    control=("the five-state champion for marks", run(parse(CHAMPIONS["BB(5) ones"])).span > room),
    on=["giant-room", *(f"giant-cells-{size}" for size in sizes.values())],
)
record.table(
    "giants",
    ["Machine", "Steps", "Cells visited"],
    [
        [name, *(f"{Decimal(count):.2e}".replace("+", "") for count in (end.steps, end.span))]
        for name, end in ends.items()
    ],
    caption="""Three machines that have held the record for their size.
    <span data-conclusion="giants-halt">Each was run here until it halted.</span> The counts are
    exact, and rounded only to fit: the number after the e is a power of ten.""",
)

# %% [markdown]
# ## From firings to turns
#
# A player runs the machine from a *sheet*, with a line of orders for each rule. In Civilization V and its
# sister game Beyond Earth, a line's turns depend on the moves that each Worker has left. So we make a
# second machine, whose states remember those too. Each of its rules has a fixed price in turns: multiply
# that by the rule's firings, and add up.

# %% tags=["hide-input"]
show_source(turns_taken)


# %% tags=["hide-input"]
@stored
def in_turns(machine, game, cost_changes):
    """Count the turns to the halt. A count that is too long to print is given by its two ends."""
    count = Sheet(machine, game, Costs.changed(cost_changes)).turns(run(machine, inf))
    text = digits(count)
    return count if len(text) < 20 else f"{text[:6]}…{text[-6:]} ({len(text):,} digits)"


bills = {
    (name, game): in_turns(machine, game, cost_changes)
    for name, machine in giants.items()
    for game in games
    if game in games_for(machine)
}
for (name, game), bill in bills.items():
    record.model(f"giant-turns-{sizes[name]}-{game}", bill)
record.conclude(
    "five-symbols-fit-no-world",
    all(len(game.marks) < len(giants["2 states, 5 symbols"].symbols) for game in GAMES.values()),
    on=["giant-steps-2x5"],
)
record.table(
    "giant-turns",
    ["Machine and game", "Turns"],
    [[f"{name}: {GAMES[game].title}", bill] for (name, game), bill in bills.items()],
    caption="The turns to the halt, on an endless map and at the games' costs.",
)

# %% [markdown]
# One machine is missing, because <span data-conclusion="civ.five-symbols-fit-no-world">none of our
# models can hold five symbols in a cell.</span> This command prints every digit for the six-state machine:
#
# ```console
# checkedplay civ run 1RB1LE_1RC1RF_1LD0RB_1RE0LC_1LA0RD_1RZ1RC --max-steps inf --game v --json
# ```
#
# ## Why believe it?
#
# The whole runs cannot be stepped through, so we check short ones. First we run random
# machines that go to and fro, both with shortcuts and a step at a time. Then we play small champions, the
# sweeper and the giants' openings on the map, order by order, and compare the game's clock with the sum above.

# %% tags=["hide-input"]
check = stored(crosscheck)(random_machines, random_steps, seed=seed)

clocks = []
for machine in [sweeper, *map(parse, CHAMPIONS.values()), *giants.values()]:
    for game in (game for game in games if game in games_for(machine)):
        player = Player(Sheet(machine, game, costs))
        player.run(played_steps)
        clocks.append((player.world.turn, player.sheet.turns(run(machine, played_steps))))

took_one = proportion(check.with_shortcuts, random_machines, seed=seed)
record.model("shortcut-share", took_one, ".0%")
record.model("shortcut-steps", random_steps)
record.model("clock-runs", len(clocks))
record.model("clock-steps", played_steps)
record.conclude("shortcuts-agree", not check.faults, on=["shortcut-share", "shortcut-steps"])
record.conclude("shortcuts-are-taken", above(took_one, 0.5), on=["shortcut-share"])
record.conclude(
    "clocks-agree",
    all(played == counted for played, counted in clocks),
    on=["clock-runs", "clock-steps"],
)

# %% [markdown]
# <span data-conclusion="civ.shortcuts-agree">On
# <span data-result="civ.shortcut-share:count">300</span> machines, each run for up to
# <span data-result="civ.shortcut-steps">30,000</span> steps, the two simulators agree on the state, the
# head, the tape and the firings of every rule.</span>
# <span data-conclusion="civ.shortcuts-are-taken">Most of those runs,
# <span data-result="civ.shortcut-share">77%</span>, took a shortcut.</span>
# <span data-conclusion="civ.clocks-agree">In <span data-result="civ.clock-runs">26</span> games of up
# to <span data-result="civ.clock-steps">1,000</span> steps, the clock and the sum are
# equal.</span>
#
# ## What this does not show
#
# The steps and firings are facts about the machines. The turns belong to our model, which plays at
# standard speed, and assumes that Beyond Earth keeps V's rules. V's largest map
# holds <span data-result="civ.giant-room">10,230</span> cells, so even the smallest of these tapes would
# need <span data-result="civ.giant-maps-3x3">36,626</span> maps, and we count nothing for going between
# them.
#
# Nor do shortcuts finish every machine. One that counts in binary never settles into a lap that
# repeats, and [no method can decide them all](limits.ipynb).
