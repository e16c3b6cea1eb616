# %% [markdown]
# # How many ways are there to play a turn?
#
# A chess player has about <span data-given>35</span> moves to choose from, and a Go player <span data-given>250</span> {cite}`branching`. That number is a game's
# *branching factor*. Adrian de Wynter's blog post {cite}`dewynter-post` expects Civilization's to be large, and leaves it open. How large?
#
# Vast. <span data-conclusion="civ.turn-is-vast">A modest empire has more ways to play one turn than there are to play ten moves of Go in a row, at that rate.</span> Our model has just three
# rules of Civilization V, and its count has at least <span data-result="civ.branching-digits">29</span> digits.

# %% tags=["parameters"]
cities = [[0, 0], [5, 0], [-2, 5], [3, 5]]  # in axial coordinates
citizens = 6  # in each city
builds = 5  # the things that each city could build
units = [[1, -1], [-2, 2], [4, 1], [7, -1], [2, 2], [-3, 6], [1, 5], [5, 4]]

# %% tags=["hide-input"]
from checkedplay.civ.branching import City, Empire, count_by_playing, lower_bound
from checkedplay.plots.civ import hexes
from checkedplay.publish import Record, Table

record = Record("civ")
empire = Empire(
    tuple(City(tuple(place), 2, citizens, builds) for place in cities), tuple(map(tuple, units))
)
record.model("empire-cities", len(cities))
record.model("empire-citizens", citizens)
record.model("empire-builds", builds)
record.model("empire-units", len(units))
record.figure(
    "empire",
    lambda table: hexes.empire(table.rows),
    data=Table(hexes.EMPIRE, hexes.empire_rows(empire)),
    caption="""Our empire: {empire-cities} cities (C) with their shaded land, and {empire-units} units
    (rings). Lines show the moves that we count.""",
    alt="""A hex map with cities, each in two rings of shaded land. Units stand among them, and from each
    a star of lines reaches the hexes near it.""",
)

# %% [markdown]
# ## Choices multiply
#
# In chess you move one piece, so the pieces' choices add up. In Civilization you give every order before anyone replies, so they multiply.
#
# 1. Each unit may take up to two steps {cite}`civ5-data`.
# 2. Each city may put its <span data-result="civ.empire-citizens">6</span> citizens on any of its hexes, one to a hex {cite}`carls-guides`.
# 3. Each city may build one of <span data-result="civ.empire-builds">5</span> things.

# %% tags=["hide-input"]
bound = lower_bound(empire)
ways_to_play_the_turn, ten_moves_of_go = bound.total, 250**10
record.model("branching-bound", bound.total, ".1e")
record.model("branching-digits", len(str(bound.total)))
record.conclude(
    "turn-is-vast",
    ways_to_play_the_turn > ten_moves_of_go,
    control=("the same turn, if only the units could be ordered", bound.units > ten_moves_of_go),
    on=["branching-bound"],
    proof="prose",
)
record.table(
    "branching",
    ["Choice", "Ways"],
    zip(("Units", "Citizens", "Builds"), bound, strict=True),
    caption="Multiply these for the whole turn.",
)

# %% [markdown]
# ## How sure is this?
#
# The count errs low. Units get in each other's way, so we let each move only to hexes that are nearer to it than to any other unit. Turns that leave the
# same position count once, and research and combat not at all. As a check, we played out every sequence of orders for one city and two units.
# <span data-conclusion="civ.bound-checked">With the units far apart our count was exact, and with them side by side it was too low.</span>
#
# This is one position on open land, with cities and builds of our choosing, and not an average over real games. Most of those turns are foolish, too. A large
# branching factor rules out trying every move, but does not by itself make a game hard.

# %% tags=["hide-input"]
town = City((0, 3), rings=1, citizens=2, builds=2)
small = [Empire((town,), ((0, 0), (gap, 0))) for gap in (5, 1)]
counted_far_apart, counted_side_by_side = (lower_bound(each).total for each in small)
played_far_apart, played_side_by_side = map(count_by_playing, small)
record.conclude(
    "bound-checked",
    counted_far_apart == played_far_apart and counted_side_by_side < played_side_by_side,
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
record.support(
    "branching-factor",
    "The branching factor of Civilization",
    "An open question, but expected to be large",
    """Under three rules of V, a position with {empire-cities} cities and {empire-units} units has at
    least {branching-bound} ways to play one turn.""",
    holds=counted_far_apart == played_far_apart
    and counted_side_by_side <= played_side_by_side
    and bound.total > 250,
    reading="A move is a whole turn. The average over real games is still open.",
)
