# %% [markdown]
# # How many moves are there?
#
# In the video game Civilization, one turn gives orders to a whole empire of cities and units, on a map of
# hexagons, or *hexes*. How many ways are there to play it? That number is the game's *branching factor*.
# Adrian de Wynter's blog post {cite}`dewynter-post` ("the post") calls it an open question, and expects it to be large.
#
# An exact answer would need every rule, but a lower bound needs only a few.
# <span data-conclusion="civ.turn-is-vast">In our model of three rules of Civilization V, a modest empire has at
# least <span data-result="civ.branching-bound">1.8e+28</span> ways to play one turn. That
# is more than the ways to play ten moves of Go in a row, at its usual branching factor.</span>
# (The number after the e is a power of ten.)

# %% tags=["parameters"]
cities = [[0, 0], [5, 0], [-2, 5], [3, 5]]  # in axial coordinates
citizens = 6  # in each city
builds = 5  # the things that each city could build
units = [[1, -1], [-2, 2], [4, 1], [7, -1], [2, 2], [-3, 6], [1, 5], [5, 4]]
random_games = 12  # of Tigris & Euphrates, and of Coguire
seed = 1

# %% tags=["hide-input"]
from statistics import mean

import numpy as np

from checkedplay import coguire
from checkedplay.civ.branching import City, Empire, count_by_playing, first_orders, lower_bound
from checkedplay.experiment import Moments, above, all_of, between
from checkedplay.experiment.draws import Draws
from checkedplay.mutorere import RULESETS
from checkedplay.mutorere.census import reachable
from checkedplay.mutorere.rules import successors
from checkedplay.plots.civ import hexes
from checkedplay.publish import Record, show_source, stored
from checkedplay.tigris import board

record = Record("civ")

# %% [markdown]
# ## Three rules
#
# 1. A unit may take up to two steps on open land, each to a neighbouring hex that holds no unit.
# 2. A city may put its citizens on any of its own hexes, one to a hex.
# 3. A city may choose what to build.
#
# The first is a Worker's move in the game's data {cite}`civ5-data`, and the second follows a players' guide {cite}`carls-guides`.
# The third we assume, and the position below is our idea of an ordinary one. Two ways of playing count
# as one if they leave the same position; units are all alike, and so are citizens. The other choices of a turn,
# such as research and combat, could only add to the count.

# %% tags=["hide-input"]
empire = Empire(
    tuple(City(tuple(place), 2, citizens, builds) for place in cities), tuple(map(tuple, units))
)
for key, value in (
    ("cities", len(cities)),
    ("citizens", citizens),
    ("builds", builds),
    ("units", len(units)),
):
    record.model(f"empire-{key}", value)
record.figure(
    "empire",
    hexes.empire(empire),
    caption="""An empire of {empire-cities} cities (C), each with {empire-citizens} citizens to place on
    its shaded land and {empire-builds} things that it could build, and {empire-units} units (rings).
    Lines join each unit to the hexes of its plot.""",
    alt="""A hex map with cities, each in two rings of shaded land. Units stand among them, and from each
    a star of lines reaches the hexes near it.""",
)

# %% [markdown]
# Units get in each other's way, so we cannot just multiply their moves. Give each a *plot*: the hexes
# that it can reach, and that are nearer to it than to any other unit. A shortest path to such a hex stays
# inside the plot, and plots do not overlap. So the units can choose within their plots independently, and different choices
# leave different positions. A city
# with $h$ hexes can place $p$ citizens in $\binom{h}{p}$ ways.

# %% tags=["hide-input"]
show_source(lower_bound)

# %%
bound = lower_bound(empire)
for choice, ways in bound._asdict().items():
    print(f"{choice}: {ways:,}")

# %% [markdown]
# The bound is their product.
#
# ## Checking the count
#
# On a small position we give single orders in every possible sequence, and count the positions that
# they leave. Here is one city with two units, first far apart and then side by side.

# %%
town = City((0, 3), rings=1, citizens=2, builds=2)
apart, together = (Empire((town,), ((0, 0), (gap, 0))) for gap in (5, 1))
counted = {small: lower_bound(small).total for small in (apart, together)}
played = {small: count_by_playing(small) for small in (apart, together)}

# %% tags=["hide-input"]
for name, small in (("apart", apart), ("together", together)):
    record.model(f"branching-counted-{name}", counted[small])
    record.model(f"branching-played-{name}", played[small])
record.conclude(
    "bound-checked",
    counted[apart] == played[apart] and counted[together] < played[together],
    on=[
        f"branching-{how}-{name}" for name in ("apart", "together") for how in ("counted", "played")
    ],
    proof="prose",
    up_to="one city and two units",
)

# %% [markdown]
# <span data-conclusion="civ.bound-checked">Far apart, the bound is exact:
# <span data-result="civ.branching-played-apart">10,830</span> both ways. Side by side it gives
# <span data-result="civ.branching-counted-together">2,430</span>, and play finds
# <span data-result="civ.branching-played-together">7,680</span>.</span>
#
# ## Beside other games
#
# The usual figures are <span data-given>35</span> for chess and <span data-given>250</span> for Go, as
# Wikipedia's article on the branching factor {cite}`branching` reports them. This book's board games we can measure. For
# [mū tōrere](../mutorere/solve.ipynb) we average over every position that can arise under ruleset E and has a
# move. For Coguire and Tigris & Euphrates we count the legal moves in games played at random.

# %% tags=["hide-input"]
tiles = [f"{column}{row}" for column in range(1, 13) for row in "ABCDEFGHI"]


def choices(game, legal, draws):
    """Play a game at random; return the moves that were on offer in all, and the decisions."""
    offered = []
    while not game.over:
        moves = legal(game)
        offered.append(len(moves))
        game.play(draws.choice(moves))
    return sum(offered), len(offered)


@stored
def random_play(games, seed):
    draws = Draws(seed)
    return {
        "tigris": [
            choices(board.Game(2, seed=seed, number=number), board.Game.legal_moves, draws)
            for number in range(games)
        ],
        "coguire": [
            choices(coguire.Game.from_bag(draws.shuffled(tiles)), lambda g: g.view().legal, draws)
            for _ in range(games)
        ],
    }


samples = random_play(random_games, seed)
star_moves = [len(successors(position, RULESETS["E"])) for position in reachable(RULESETS["E"], 8)]

# %% tags=["hide-input"]
chess, go = 35, 250
measured = {}
for name, sample in samples.items():
    moves, decisions = np.transpose(sample)
    sums = Moments.of({"moves": moves, "decisions": decisions}, seed)
    measured[name] = sums.ratio(sums["moves"], sums["decisions"])
    record.model(f"branching-{name}", measured[name], ".0f")
star, orders = mean(filter(None, star_moves)), first_orders(empire)
record.rule("branching-mutorere", star, ".1f")
record.model("branching-bound", bound.total, ".1e")
record.model("branching-units", bound.units)
record.model("branching-orders", orders)
record.conclude(
    "turn-is-vast",
    bound.total > go**10,
    control=("the same turn, if only the units could be ordered", bound.units > go**10),
    on=["branching-bound"],
    proof="prose",
)
armies = [Empire((), tuple((5 * n, 0) for n in range(size))) for size in range(1, 7)]
one_unit = lower_bound(armies[0]).total
record.model("branching-one-unit", one_unit)


def multiplies(count):
    return all(count(army) == count(armies[0]) ** len(army.units) for army in armies)


record.conclude(
    "units-multiply",
    multiplies(lambda army: lower_bound(army).total),
    control=("one order to a turn, as in chess", multiplies(first_orders)),
    on=["branching-one-unit"],
    proof="prose",
    up_to=f"{len(armies)} units",
)
other_games = [chess, go, star, *(estimate.high for estimate in measured.values())]
record.conclude(
    "units-alone",
    all_of(above(bound.units, 1000 * choices) for choices in other_games),
    on=["branching-units", "branching-tigris"],
)
record.conclude(
    "orders-are-ordinary",
    all_of(
        [between(go, orders / 3, 3 * orders), between(measured["tigris"], orders / 3, 3 * orders)]
    ),
    on=["branching-orders", "branching-tigris"],
)
record.table(
    "branching",
    ["Game", "Choices"],
    [
        ["Mū tōrere", f"{star:.1f}"],
        ["Coguire (Acquire), four players", measured["coguire"].plus_minus(".1f")],
        ["Chess (quoted)", chess],
        ["Go (quoted)", go],
        ["Tigris & Euphrates, two players", measured["tigris"].plus_minus()],
        ["Our empire, one order", orders],
        ["Our empire, one turn", f"{bound.total:.1e}"],
    ],
    caption="""The choices at one decision. The two sampled rows come from {branching-tigris:count} games
    each (seed {branching-tigris:seed}), with {=95%} margins. In those games a turn holds several
    decisions. The last two rows are lower bounds.""",
)

# %% [markdown]
# <span data-conclusion="civ.orders-are-ordinary">Taken one order at a time, our empire has
# <span data-result="civ.branching-orders">352</span> choices, within a factor of three of Go and of
# Tigris & Euphrates.</span> But a player of Civilization gives many orders before anyone replies, and
# the choices multiply. Nor is it only shuffling citizens:
# <span data-conclusion="civ.units-alone">the units alone have at least
# <span data-result="civ.branching-units">243,243,000</span> ways to move, over a thousand times the figure for
# any other game here.</span>
#
# <span data-conclusion="civ.units-multiply">Each further unit with room to move multiplies the count by <span data-result="civ.branching-one-unit">19</span>, so it grows exponentially with the
# army.</span> The post says that of chess on a growing board. But there one piece moves at a time, so the
# pieces' choices add; it is the lines of play that multiply.

# %% tags=["hide-input"]
record.support(
    "branching-factor",
    "The branching factor of Civilization",
    "An open question, but expected to be large",
    """Under three rules of V, a position with {empire-cities} cities and {empire-units} units has at
    least {branching-bound} ways to play one turn, against about {=35} in chess and {=250} in Go.
    <span data-conclusion="bound-checked">Enumeration confirms the bound on two small
    positions.</span>""",
    holds=counted[apart] == played[apart]
    and counted[together] <= played[together]
    and bound.total > go,
    reading="""A move is a whole turn. The position and the rules are our model, and the average over
    real games is still open.""",
)

# %% [markdown]
# ## What this does not show
#
# This is a bound for one position on open land, not an average over real games. Hills, coasts and
# enemies would cut the units' moves. Random play is not typical play, either, so the measured rows
# describe random players.
#
# Most of these turns are foolish, or differ in ways that hardly matter, and a large branching factor
# does not by itself make a game hard. It rules out trying every move, and no more.
