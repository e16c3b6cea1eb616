# %% [markdown]
# # How long would the champions take?
#
# A *Busy Beaver* is a champion among [tiny programs](machines.ipynb): of all those of one size that ever stop, it takes the
# most steps, or leaves the most marks. Adrian de Wynter {cite}`dewynter-post` ran a small one in Civilization. How long would the larger ones take?
#
# <span data-conclusion="civ.bb5-halts">The champion with five states, or ten rules, stops after <span data-result="civ.bb5-steps">47,176,870</span> steps.</span> In our model
# of Civilization V that is <span data-result="civ.bb5-turns-v">8,101,649</span> turns, or <span data-result="civ.bb5-days-v">94</span> days at a turn a second.
# A program of nine rules, with two kinds of mark, would take <span data-result="civ.giant-years">13</span> billion years.
# <span data-conclusion="civ.giants-fit-no-map">Neither would fit on the game's largest map.</span>

# %% tags=["parameters"]
cost_changes = {}  # such as {"road": 4}
map_size = []  # such as [128, 80]; left empty, each game's largest
random_machines = 300
random_steps = 30_000
played_steps = 1000
seed = 1

# %% tags=["hide-input"]
from math import inf

from checkedplay.civ import CHAMPIONS, GIANTS, Costs, Player, Sheet, parse, run
from checkedplay.civ.crosscheck import crosscheck
from checkedplay.civ.maps import capacity
from checkedplay.civ.numerals import digits
from checkedplay.civ.space_time import COLUMNS, as_rows, from_rows, space_time
from checkedplay.plots.civ import charts
from checkedplay.publish import Record, Table, stored

record = Record("civ")
costs = Costs.changed(cost_changes)
programs = {
    "2 states": parse(CHAMPIONS["BB(2)"]),
    "3 states": parse(CHAMPIONS["BB(3) steps"]),
    "4 states": parse(CHAMPIONS["BB(4)"]),
    "5 states": parse(CHAMPIONS["BB(5)"]),
    "3 states, 2 kinds of mark": parse(GIANTS["3 states, 3 symbols"]),
    "6 states": parse(GIANTS["6 states, 2 symbols"]),
}


@stored
def to_the_halt(machine, cost_changes):
    """Count the steps, and the turns in V. A count too long to print is given by its length."""
    end = run(machine, inf)
    counts = end.steps, Sheet(machine, "v", Costs.changed(cost_changes)).turns(end)
    return [count if count < 10**20 else f"{len(digits(count)):,} digits" for count in counts]


counts = {name: to_the_halt(machine, cost_changes) for name, machine in programs.items()}
five, giant = run(programs["5 states"]), run(programs["3 states, 2 kinds of mark"], inf)
five_turns, giant_turns, day = (
    counts["5 states"][1],
    counts["3 states, 2 kinds of mark"][1],
    24 * 3600,
)
cells_needed, cells_on_the_map = min(five.span, giant.span), capacity("v", map_size)
record.rule("bb5-steps", five.steps)
record.model("bb5-turns-v", five_turns)
record.model("bb5-days-v", five_turns / day, ".0f")
record.model("giant-turns-3x3-v", giant_turns)
record.model("giant-years", giant_turns / day / 365.25 / 10**9, ".0f")
record.conclude(
    "bb5-halts",
    five.halted,
    control=("the same run, one step sooner", run(programs["5 states"], five.steps - 1).halted),
    on=["bb5-steps"],
)
record.conclude(
    "giants-fit-no-map",
    cells_needed > cells_on_the_map,
    control=(
        "another long-running program of five states",
        run(parse(CHAMPIONS["BB(5) ones"])).span > cells_on_the_map,
    ),
)
record.table(
    "champions",
    ["Program", "Steps", "Turns in V"],
    [
        [name, *(f"{len(str(n))} digits" if isinstance(n, int) and n > 10**9 else n for n in row)]
        for name, row in counts.items()
    ],
    caption="""The first four are the champions for steps, and the last two have held the record for their
    size. We counted each run to its end.""",
)

# %% [markdown]
# ## Counting steps without taking them
#
# Nobody can play such a run, but it can be counted exactly. A champion sweeps to and fro over long stretches of one pattern,
# and each *lap* is like the last, a little longer. Our simulator proves that a lap repeats, and adds up all the
# laps at once by algebra. The method is Heiner Marxen and Jürgen Buntrock's {cite}`marxen`, and the programs are from Shawn Ligocki's list {cite}`ligocki`.

# %% tags=["hide-input"]
pictures = {
    "Four states": space_time(programs["4 states"], 10**8),
    "Five states": space_time(programs["5 states"], 10**8, size=80),
}
walking_steps = sum(
    five.uses.get(entry, 0)
    for entry, rule in programs["5 states"].rules()
    if (rule.target, rule.write) == entry
)
share_of_steps_that_only_walk, steps_a_turn = walking_steps / five.steps, five.steps / five_turns
record.conclude("long-runs-walk", share_of_steps_that_only_walk > 0.99 and steps_a_turn > 3)
record.figure(
    "space-time",
    lambda table: charts.space_time(from_rows(table.rows)),
    data=Table(COLUMNS, as_rows(pictures)),
    caption="""The tape, with time running down. The stronger the colour, the more hexes, or cells, are marked.
    On the left, the line is the Worker. <span data-conclusion="long-runs-walk">With five states nearly every step is a plain walk, and several
    fit in a turn.</span>""",
    alt="""Two pictures of a tape, with time running down. On the left a zigzag line leaves a ragged
    patch of marked cells. On the right a solid region widens leftwards in a few long curves.""",
)

# %% [markdown]
# ## How sure is this?
#
# We can only step through short runs. <span data-conclusion="civ.shortcuts-agree">On <span data-result="civ.shortcut-machines">300</span> random programs, adding up laps
# gave the same result as taking every step. For the start of each program above, it also gave the same turns as playing on the map.</span>
#
# The steps are facts about the programs. The turns belong to our model, on an endless map with no bills to pay. And not every
# program settles into laps: [no method can foretell them all](limits.ipynb).

# %% tags=["hide-input"]
check = stored(crosscheck)(random_machines, random_steps, seed=seed)
programs_that_differ, programs_with_laps = len(check.faults), check.with_shortcuts
turns_played, turns_added_up = [], []
for machine in programs.values():
    player = Player(Sheet(machine, "v", costs))
    player.run(played_steps)
    turns_played.append(player.world.turn)
    turns_added_up.append(player.sheet.turns(run(machine, played_steps)))
record.model("shortcut-machines", random_machines)
record.model("shortcut-seed", seed)
record.conclude(
    "shortcuts-agree",
    programs_that_differ == 0 and programs_with_laps > 0 and turns_played == turns_added_up,
    on=["shortcut-machines", "shortcut-seed"],
)
