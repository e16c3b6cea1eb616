# %% [markdown]
# # The price of a point, measured on the board
#
# In *Tigris & Euphrates* {cite}`knizia` you score in four colours, or spheres, and your lowest sphere, your floor,
# decides who wins. So what is one more point worth? Jacob Stephens's post *The Price of a Point* {cite}`stephens`
# answers from [the scoring rule](scoring.ipynb) and [a toy model](model.ipynb), and says that the rest
# needs a board and strong players. We have [a board, and programs that play on it](board.ipynb). So we hand a player one
# point during a game for four, and see how the game ends. These first figures are for our four programs
# together, and for a point that is added only at scoring, so that no move changes. Later we tell the player, and play the game again.
#
# Early on, any point will do. <span data-conclusion="tigris.gift-early-wins">In the opening of a game for four, a point in any sphere adds between two and
# six wins in a hundred games.</span> Then the spheres part.
# <span data-conclusion="tigris.gift-late-wins">In the last turns, a point in the lowest sphere adds <span data-result="tigris.gift-last-lowest">5.5</span> wins in a hundred,
# more than twice the <span data-result="tigris.gift-last-highest">0.8</span> of one in the highest.</span>
#
# The post's own idea is to count $w$, the spheres that are level at the floor, since it takes $w$
# points to lift them all. <span data-conclusion="tigris.gift-w-is-a-discount">Late in the game, over the four programs, a point on a floor of two does add less to the final score than on
# a floor of one, but more than half as much.</span>
#
# Every result here is labelled **Model**: it is true of our players, who are not experts.

# %% tags=["parameters"]
seed = 1  # each player's games take the next seed
players = 4  # at the table
scale = 1.0  # multiplies every number of games
games = 200  # for each learned player
search_games = 160
pair_games = 150  # for the check at a table of two
random_games = 400  # for the check with players who move at random
budget = 9  # play-outs behind each action of `search`
thinning = {"late": [32, 16, 8, 8], "last turns": [4, 2, 1, 1]}  # fork one turn in these, by w
shown_seed = 1  # the game of the worked example
workers = 0  # 0 uses every core; the results are the same for any number
scheduler = ""  # or the address of a Dask scheduler

# %% tags=["hide-input"]
from functools import partial, reduce
from operator import add

from checkedplay.experiment import above, all_of, below, between
from checkedplay.plots.tigris import board_charts as chart
from checkedplay.publish import Record, Table, show_source, store_batches, stored
from checkedplay.tigris import BAG, COLOURS, place_treasures, post
from checkedplay.tigris.board import PANEL, prices
from checkedplay.tigris.board.studies.forks import Gift, PlayedGame
from checkedplay.tigris.board.studies.match import Match
from checkedplay.tigris.board.studies.prices import RANKS, STAGES
from checkedplay.tigris.board.studies.toy import predict_gains
from checkedplay.tigris.model import distribution
from checkedplay.tigris.windfall import windfall

record = Record("tigris")
store_batches()
games, search_games, pair_games, random_games = (
    max(2, round(scale * count)) for count in (games, search_games, pair_games, random_games)
)
price = partial(prices, budget=budget, workers=workers, scheduler=scheduler)
SEATED = {name: spec if name == "search" else f"{spec},width=1" for name, spec in PANEL.items()}
LAST_THIRD = "late", "last turns"
protocol = post.Protocol()


def per_hundred(share):
    return share.derived(lambda value: 100 * value)


record.model("gift-games", games)
record.model("gift-search-games", search_games)

# %% [markdown]
# ## What the post suggests
#
# The post proves things about the scoring rule, and makes no promise about real play. We draw three predictions from it.
#
# 1. **The sphere matters more as the end nears.** In the post's model, a point in a high sphere
#    is useful while there is time for the order to change, and useless at the end. (The post warns
#    against taking this as advice, for the model has no board.)
# 2. **A level floor is dearer.** One point of score costs $w$ points. The simplest guess from that, which is ours and not
#    the post's, is that a point on the floor is worth $1/w$ of what it is worth on a lone floor.
# 3. **Yet a point on a level floor is not worthless**, although it cannot lift your lowest sphere at
#    once. The post calls that mistake the `min()` trap. When two floors tie, the next lowest sphere decides, and the point can count there.
#
# ## Giving a point
#
# We ask a [panel](board.ipynb) of four: one player that we tuned by hand, `search`, and three that learned
# the game by playing themselves. Each plays copies of itself. At the start of a turn we give the player
# to move one point, and compare the ending with that of the game as it was played. There are two ways to give it.
#
# - An **untold** point is added only when the game is scored. No move changes, so we can try it
#   for nothing at every turn of every game. It measures how often that colour turns out to be
#   the one needed, by a player who goes on as if it had not been given.
# - A **told** point is known to its owner, who may now play differently. So we *fork* the game: we go
#   back, and play on with the same hands, the same bag and the same luck.
#
# Points are secret in this game, so a fork follows the old game until the owner changes a move.

# %% tags=["hide-input"]
show_source(PlayedGame.untold, PlayedGame.told)

# %% [markdown]
# Here is one game, two rounds before its end. The first line gives the player's four spheres now, and at the
# end with its treasures (wild points) placed. The others give the ending after a point in each colour.


# %%
def ending(state, seat):
    spheres = place_treasures(state.points[seat], state.treasures[seat])
    return " ".join(map(str, spheres))


@stored
def endings(spec, seed):
    game = PlayedGame(Match([spec] * 4, seed), number=0)
    turn = len(game.turns) - 8
    seat = game.position(turn).mover
    lines = [f"now {game.position(turn).points[seat]} ends {ending(game.end, seat)}"]
    for colour, name in enumerate(COLOURS):
        gift = Gift(seat, colour)
        untold, told = ending(game.untold(gift), seat), ending(game.told(gift, turn), seat)
        lines.append(f"{name:6} untold {untold} told {told}")
    return lines


print(*endings(SEATED["learned 1"], shown_seed), sep="\n")

# %% [markdown]
# An untold point adds one to the total, though it may free a treasure for another colour. A told point can lead to another ending, better
# or worse, which is why forks are noisy.
#
# A fork must not disturb a game by itself. So, as a control, we go back to several turns of a game for
# each player and give nothing. We also play on from there with every move chosen afresh.
# <span data-conclusion="tigris.gift-of-nothing">Each of these games ends exactly as it did before.</span>


# %% tags=["hide-input"]
@stored
def disturbed(spec, points):
    """Count the forks and replays of one game whose course is not that of the game itself."""
    game, count = PlayedGame(Match([spec] * players, seed, budget), number=0), 0
    for start in range(0, len(game.turns), 15):
        gift = Gift(game.position(start).mover, colour=0, points=points)
        count += game.told(gift, start) != game.untold(gift)
        count += game.replayed(start) != game.end
    return int(count)


games_changed, games_changed_by_a_point = (
    sum(disturbed(spec, points) for spec in SEATED.values()) for points in (0, 1)
)
record.conclude(
    "gift-of-nothing",
    games_changed == 0,
    control=("the same forks, with a red point given", games_changed_by_a_point == 0),
)

# %% [markdown]
# Now the experiment. Each learned player plays <span data-result="tigris.gift-games">200</span> games, and the slower `search`
# <span data-result="tigris.gift-search-games">160</span>. To save time the learned players judge one action at a time, as they did in training.

# %%
sparser = {stage: [2 * k for k in by_w] for stage, by_w in thinning.items()}
panel = {
    name: price(spec, search_games, players=players, thinning=sparser, seed=seed)
    if name == "search"
    else price(spec, games, players=players, thinning=thinning, seed=seed + number)
    for number, (name, spec) in enumerate(SEATED.items())
}
together = reduce(add, panel.values())

# %% [markdown]
# We rank the spheres from lowest to highest as they stand when the point is given, before treasures are
# placed. Level spheres share their ranks, so on a floor of two "lowest" and "second" are the same thing.
# The tiles left in the bag tell the stage of the game ({numref}`tigris.gift-stages`). The last two stages together are the *last third*.

# %% tags=["hide-input"]
stages = {stage: together.during(stage) for stage in STAGES}
most_tiles = [sum(BAG) - 6 * players, *(fewest - 1 for fewest in STAGES.values())]
record.table(
    "gift-stages",
    ["Stage", "Tiles in the bag", "Points to come", "Turns tried"],
    [
        [stage, f"{most} to {STAGES[stage]}", found.to_come.plus_minus(".1f"), f"{found.turns:,}"]
        for (stage, found), most in zip(stages.items(), most_tiles, strict=False)
    ],
    caption="""The four stages, and the points that the player to move has still to score. The turns of one
    game share its ending, so every interval on this page takes whole games as its unit.""",
)

# %% [markdown]
# ## Which sphere, and when?
#
# We start with untold points, which we have for every turn ({numref}`tigris.gift-wins`). Every figure is for those until we
# come to the forks, near the end of the chapter.

# %% tags=["hide-input"]
opening, last = stages["opening"], stages["last turns"]
at_random = price("random", random_games, players=players, seed=seed)
for rank in RANKS:
    record.model(f"gift-opening-{rank}", per_hundred(opening.untold("wins", rank)), ".1f")
    record.model(f"gift-last-{rank}", per_hundred(last.untold("wins", rank)), ".1f")
wins_in_a_hundred_from_the_opening, wins_in_a_hundred_from_the_last_turns = (
    {rank: per_hundred(found.untold("wins", rank)) for rank in RANKS} for found in (opening, last)
)
record.conclude(
    "gift-early-wins",
    all_of(between(wins_in_a_hundred_from_the_opening[rank], 2, 6) for rank in RANKS),
    control=(
        "a point given in the last turns",
        all_of(between(wins_in_a_hundred_from_the_last_turns[rank], 2, 6) for rank in RANKS),
    ),
    on=[f"gift-opening-{rank}" for rank in RANKS],
)


def by_stage(found, measure, times):
    return {
        stage: found.during(stage).surplus(measure, "lowest", over="highest", times=times)
        for stage in STAGES
    }


def in_a_hundred(found):
    return {key: per_hundred(share) for key, share in found.items()}


wins_from_the_lowest_colour_minus_twice_the_highest = in_a_hundred(by_stage(together, "wins", 2))
record.conclude(
    "gift-late-wins",
    above(wins_from_the_lowest_colour_minus_twice_the_highest["last turns"], 0),
    control=(
        "a point given in the opening",
        above(wins_from_the_lowest_colour_minus_twice_the_highest["opening"], 0),
    ),
    on=["gift-last-lowest", "gift-last-highest"],
)
wins_from_the_lowest_colour_minus_twice_the_highest = in_a_hundred(by_stage(at_random, "wins", 2))
record.conclude(
    "gift-random-agrees",
    all_of(
        [
            below(wins_from_the_lowest_colour_minus_twice_the_highest["opening"], 0),
            above(wins_from_the_lowest_colour_minus_twice_the_highest["last turns"], 0),
        ]
    ),
    control=(
        "taking the middle of the game for its opening",
        below(wins_from_the_lowest_colour_minus_twice_the_highest["middle"], 0),
    ),
)
score_from_lowest_less_three_times_highest = by_stage(together.at_w(1), "floor", 3)
record.conclude(
    "gift-early-lone",
    below(score_from_lowest_less_three_times_highest["opening"], 0),
    control=("the last turns", below(score_from_lowest_less_three_times_highest["last turns"], 0)),
)
WINS = "Wins gained (share of games)"
SPELT_OUT = "lowest colour", "second lowest", "third lowest", "highest colour"
record.figure(
    "gift-wins",
    lambda table: chart.gains_by_stage(table.nested(), "Extra wins in 100 games,\nfrom one point"),
    data=Table.of(
        {
            name: {stage: found.untold("wins", rank) for stage, found in stages.items()}
            for rank, name in zip(RANKS, SPELT_OUT, strict=True)
        },
        "Sphere",
        "Stage",
        WINS,
    ),
    caption="""What one extra point adds to a player's wins at a table of four, over our four programs. The point is added at
    scoring, so no move changes.
    <span data-conclusion="gift-early-wins">In the opening any colour adds two to six wins in a hundred.</span>
    <span data-conclusion="gift-late-wins">By the last turns the lowest is worth more than twice the highest.</span>
    The upright lines are {=95%} intervals.""",
    alt="""Four lines that start together and fan out from the opening to the last turns. The lowest colour
    goes from {gift-opening-lowest} extra wins in a hundred games to {gift-last-lowest}, and the highest from
    {gift-opening-highest} to {gift-last-highest}.""",
)

# %% [markdown]
# For scale, each of four equal players wins one game in four. The lines start together partly because early spheres are often level, and so share
# their ranks. But that is not all: <span data-conclusion="tigris.gift-early-lone">even when one sphere is alone at the floor in the opening, a point in the highest adds over
# a third as much to the panel's final floor as a point in the lowest</span>.
#
# A pooled figure could hide a disagreement, so {numref}`tigris.gift-wins-panel` gives each player's own.

# %% tags=["hide-input"]
thirds = {"opening": ["opening"], "middle": ["middle"], "last third": LAST_THIRD}
ends = {name: found.during(*LAST_THIRD) for name, found in panel.items()}
ends_together = together.during(*LAST_THIRD)
for rank in ("lowest", "highest"):
    record.model(f"gift-third-{rank}", per_hundred(ends_together.untold("wins", rank)), ".1f")
record.conclude(
    "gift-late-wins-each",
    all_of(above(end.surplus("wins", "lowest", over="highest"), 0) for end in ends.values()),
    on=["gift-third-lowest", "gift-third-highest"],
)
record.figure(
    "gift-wins-panel",
    lambda table: chart.grid(table.rows, "Extra wins in 100 games"),
    data=Table(
        ["Stage", "Player", "Sphere", WINS],
        [
            (third, name, rank, found.during(*within).untold("wins", rank))
            for third, within in thirds.items()
            for name, found in panel.items()
            for rank in RANKS
        ],
    ),
    caption="""One untold point. <span data-conclusion="gift-late-wins-each">In the last third of the game, every player gains more wins from a point in
    its lowest sphere than in its highest.</span>""",
    alt="""Bars for the wins that one point adds, by sphere, stage and player. Over the last third the lowest
    sphere averages {gift-third-lowest} wins in a hundred, and the highest {gift-third-highest}.""",
)

# %% [markdown]
# One point seldom changes the winner, so those intervals are wide, and a player's bars, which share its games, run high or low together. The final floor is a finer
# measure, though it misses the tie-breaks, and the post used it for this question. {numref}`tigris.gift-floor` sets the toy model beside it, with as many points held and to come
# as our players have.

# %% tags=["hide-input"]
FLOOR = "Final floor gained (points)"
toy = {}
for stage in STAGES:
    for name, found in panel.items():
        held, to_come = (
            round(points.value)
            for points in (found.during(stage).held, found.during(stage).to_come)
        )
        gains = stored(predict_gains)(held, to_come, protocol.discipline, BAG)
        toy[stage, name] = dict(zip(RANKS, gains, strict=True))
for rank in ("lowest", "highest"):
    record.model(f"gift-floor-opening-{rank}", opening.untold("floor", rank), ".2f")
    record.model(f"gift-floor-last-{rank}", last.untold("floor", rank), ".2f")


def lowest_less(times):
    """The lowest sphere's gain less a multiple of the highest's: on the board, and in the model."""
    gaps = {stage: {} for stage in STAGES}
    for name, found in panel.items():
        for stage, gap in by_stage(found, "floor", times).items():
            gains = toy[stage, name]
            gaps[stage] |= {
                name: gap,
                f"{name} in the model": gains["lowest"] - times * gains["highest"],
            }
    return gaps


score_from_lowest_less_twice_highest, score_from_lowest_less_five_times_highest = (
    lowest_less(2),
    lowest_less(5),
)
cases = list(score_from_lowest_less_twice_highest["opening"])
record.conclude(
    "gift-early-floor",
    all_of(below(score_from_lowest_less_twice_highest["opening"][case], 0) for case in cases),
    control=(
        "the middle of the game",
        all_of(below(score_from_lowest_less_twice_highest["middle"][case], 0) for case in cases),
    ),
    on=["gift-floor-opening-lowest", "gift-floor-opening-highest"],
)
record.conclude(
    "gift-late-floor",
    all_of(
        above(score_from_lowest_less_five_times_highest["last turns"][case], 0) for case in cases
    ),
    control=(
        "the middle of the game",
        all_of(
            above(score_from_lowest_less_five_times_highest["middle"][case], 0) for case in cases
        ),
    ),
    on=["gift-floor-last-lowest", "gift-floor-last-highest"],
)
record.figure(
    "gift-floor",
    lambda table: chart.grid(table.rows, FLOOR, ["toy model"], percent=False),
    data=Table(
        ["Stage", "Player", "Sphere", FLOOR, "Toy model (points)"],
        [
            (stage, name, rank, panel[name].during(stage).untold("floor", rank), gains[rank])
            for (stage, name), gains in toy.items()
            for rank in RANKS
        ],
    ),
    caption="""What one untold point adds to the final floor. <span data-conclusion="gift-early-floor">For every player, and in the model, the highest sphere starts with more than half
    the worth of the lowest</span>, and <span data-conclusion="gift-late-floor">ends with less than a fifth</span>.""",
    alt="""Bars for what one point adds to the final floor, with marks for the toy model. From the opening to
    the last turns, the lowest sphere goes from {gift-floor-opening-lowest} to {gift-floor-last-lowest}, and the highest
    from {gift-floor-opening-highest} to {gift-floor-last-highest}.""",
)

# %% [markdown]
# So the first prediction holds. <span data-conclusion="tigris.gift-late-floor">The pattern that the post found in its model, and declined to
# trust, is there on the board for the whole panel: at the end the highest sphere adds little to the floor.</span>
#
# ## Does w set the price?
#
# Now we keep to the lowest sphere, and sort the turns by $w$. Floors of three and four are rare
# after the opening, so they share a column of {numref}`tigris.gift-w-floor`.

# %% tags=["hide-input"]
FLOORS = {"w = 1": [1], "w = 2": [2], "w = 3 or 4": [3, 4]}


def on_floor(found, measure, *w):
    return found.at_w(*w).untold(measure, "lowest")


def by_w(measure):
    return [
        (third, name, label, on_floor(found.during(*within), measure, *w))
        for third, within in thirds.items()
        for name, found in panel.items()
        for label, w in FLOORS.items()
    ]


learned_ends = reduce(add, (end for name, end in ends.items() if name != "search"))
lone, double, wide = (on_floor(ends_together, "floor", *w) for w in FLOORS.values())
early_lone, early_wide = on_floor(opening, "floor", 1), on_floor(opening, "floor", 3, 4)
record.model("gift-w1", lone, ".2f")
record.model("gift-w2", double, ".2f")
record.model("gift-w3", wide, ".2f")
record.model("gift-w1-opening", early_lone, ".2f")
record.model("gift-w3-opening", early_wide, ".2f")
gain_on_a_lone_floor, gain_on_a_floor_of_two = lone, double
half_the_gain_on_a_lone_floor = lone.derived(lambda gain: gain / 2)
gain_just_above_a_floor_of_two = ends_together.at_w(2).untold("floor", "third")
record.conclude(
    "gift-w-is-a-discount",
    all_of(
        [
            below(gain_on_a_floor_of_two, gain_on_a_lone_floor),
            above(gain_on_a_floor_of_two, half_the_gain_on_a_lone_floor),
        ]
    ),
    control=(
        "the same turns, with the point in the next sphere up",
        above(gain_just_above_a_floor_of_two, half_the_gain_on_a_lone_floor),
    ),
    on=["gift-w1", "gift-w2"],
)
record.conclude(
    "gift-w-matters-late",
    all_of(
        below(on_floor(end, "floor", 3, 4), on_floor(end, "floor", 1))
        for end in (ends["search"], learned_ends)
    ),
    on=["gift-w1", "gift-w3"],
)
record.model("gift-w1-search", on_floor(ends["search"], "floor", 1), ".2f")
record.model("gift-w1-learned", on_floor(learned_ends, "floor", 1), ".2f")
gain_on_a_wide_floor = {"opening": early_wide, "last third": wide}
two_thirds_of_the_gain_on_a_lone_floor = {
    when: gain.derived(lambda gain: 2 * gain / 3)
    for when, gain in {"opening": early_lone, "last third": lone}.items()
}
record.conclude(
    "gift-w-early",
    above(gain_on_a_wide_floor["opening"], two_thirds_of_the_gain_on_a_lone_floor["opening"]),
    control=(
        "the last third of the game",
        above(
            gain_on_a_wide_floor["last third"], two_thirds_of_the_gain_on_a_lone_floor["last third"]
        ),
    ),
    on=["gift-w3-opening", "gift-w1-opening"],
)
record.figure(
    "gift-w-floor",
    lambda table: chart.grid(table.rows, FLOOR, percent=False),
    data=Table(["Stage", "Player", "Floor multiplicity", FLOOR], by_w("floor")),
    caption="""One untold point in the lowest sphere. <span data-conclusion="gift-w-matters-late">In the last third, it adds less to the final
    floor when three or four spheres are level than when one is alone, both for search and for the learned players together.</span>""",
    alt="""Bars for what a point in the lowest sphere adds to the final floor, by floor multiplicity, stage and
    player. Over the last third it averages {gift-w1} on a lone floor, {gift-w2} on a floor of two and {gift-w3} on a wider one.""",
)

# %% [markdown]
# Take the panel together over the last third. A point on a lone floor adds <span data-result="tigris.gift-w1">0.38</span> to the final score.
# <span data-conclusion="tigris.gift-w-is-a-discount">On a floor of two it adds <span data-result="tigris.gift-w2">0.27</span>, which is less, but more than half.</span>
# In the opening the discount is far from $1/w$:
# <span data-conclusion="tigris.gift-w-early">a floor of three or four keeps over two thirds of the worth</span>
# (<span data-result="tigris.gift-w3-opening">0.18</span> against <span data-result="tigris.gift-w1-opening">0.21</span>).
#
# These are averages, and need not fit each player. In the last third, a point on a lone floor brings `search`
# <span data-result="tigris.gift-w1-search">0.46</span>, and the learned players <span data-result="tigris.gift-w1-learned">0.35</span>.
#
# So <span data-conclusion="tigris.gift-w-is-a-discount">for the panel's late untold points, one half has the right direction for a floor of two, and overstates the discount</span>.
# That is no fault in the post's rule, which is exact. But it
# prices today's floor, and only the final one is scored. A lone lowest sphere may yet be overtaken, or be
# filled with treasures, and a level one may be left alone at the bottom. And a player who has not been told of the point
# may go on to fill the same sphere, and so waste it.
#
# That leaves the third prediction, which is about winning ({numref}`tigris.gift-w-wins`).

# %% tags=["hide-input"]
level_wins = on_floor(ends_together, "wins", 2, 3, 4)
last_double = on_floor(last, "wins", 2)
pair = price("balanced", pair_games, players=2, seed=seed).during(*LAST_THIRD)
pair_double = on_floor(pair, "wins", 2)
toy_double = windfall(distribution(protocol.points, protocol.discipline), 1)[2].changed
record.model("gift-level-wins", per_hundred(level_wins), ".1f")
record.model("gift-lone-wins", per_hundred(on_floor(ends_together, "wins", 1)), ".1f")
record.model("gift-double-wins", per_hundred(last_double), ".0f")
record.model("gift-double-wins-pair", per_hundred(pair_double), ".0f")
record.model("gift-double-wins-toy", 100 * toy_double, ".0f")
wins_in_a_hundred_from_a_level_floor = per_hundred(level_wins)
wins_in_a_hundred_from_the_highest = per_hundred(ends_together.at_w(2, 3).untold("wins", "highest"))
record.conclude(
    "gift-level-wins-games",
    above(wins_in_a_hundred_from_a_level_floor, 3),
    control=("a point in the highest sphere instead", above(wins_in_a_hundred_from_the_highest, 3)),
    on=["gift-level-wins"],
)
gain_on_a_level_floor = {name: on_floor(end, "floor", 2, 3, 4) for name, end in ends.items()}
gain_in_the_highest = {
    name: end.at_w(2, 3).untold("floor", "highest") for name, end in ends.items()
}
record.conclude(
    "gift-level-lifts-floor",
    all_of(above(gain_on_a_level_floor[name], 0.1) for name in ends),
    control=(
        "a point in the highest sphere instead",
        all_of(above(gain_in_the_highest[name], 0.1) for name in ends),
    ),
    on=["gift-w2", "gift-w3"],
)
record.conclude(
    "gift-toy-overstates",
    all_of(below(gain, toy_double / 3) for gain in (last_double, pair_double)),
    on=["gift-double-wins", "gift-double-wins-pair", "gift-double-wins-toy"],
)
record.figure(
    "gift-w-wins",
    lambda table: chart.grid(table.rows, "Extra wins in 100 games"),
    data=Table(["Stage", "Player", "Floor multiplicity", WINS], by_w("wins")),
    caption="""One untold point in the lowest sphere. <span data-conclusion="gift-level-wins-games">Over the panel's last third, a point on a level floor
    still adds more than three wins in a hundred.</span>""",
    alt="""Bars for the wins that a point in the lowest sphere adds, by floor multiplicity, stage and player. Over
    the last third it averages {gift-lone-wins} in a hundred on a lone floor, and {gift-level-wins} on a level one.""",
)

# %% [markdown]
# The trap is real. To `min()`, a point on a level floor is worth nothing. But
# <span data-conclusion="tigris.gift-level-lifts-floor">in the last third it adds more than a tenth of a point to every player's final score</span>, and
# <span data-conclusion="tigris.gift-level-wins-games">it wins games: <span data-result="tigris.gift-level-wins">4.5</span> in a hundred, over the panel</span>.
# The post's reason is the tie-break. On the board there is a second, for later points and treasures can fill the other level spheres. We have not
# split the wins between the two.
#
# The model's size for this effect does not carry over. There, one last point on a floor of two adds
# <span data-result="tigris.gift-double-wins-toy">42</span> wins in a hundred. <span data-conclusion="tigris.gift-toy-overstates">In the panel's last turns it adds
# <span data-result="tigris.gift-double-wins">6</span>, under a third as many. A single opponent, as in the model, does not bring it back: in the last third of a game between
# two of our quick `balanced` players, it adds <span data-result="tigris.gift-double-wins-pair:interval">0 to 4</span>.</span> These are not like for like. The model gives both sides the same number of
# points, and its gift comes last of all, while our players still have points and treasures to come.
#
# ## What if the player is told?
#
# A player who knows of its extra point can turn to another colour. To measure that, we fork a random sample of the turns in the last
# third, with more of the rare level floors, and weight each fork by the turns that it stands for.
# {numref}`tigris.gift-told` gives the result by sphere, and {numref}`tigris.gift-told-by-w` by $w$.

# %% tags=["hide-input"]
finishes = {name: found.during("last turns") for name, found in panel.items()}
forked = {(stage, "together"): stages[stage] for stage in STAGES if stage in thinning}
forked |= {("last turns", name): end for name, end in finishes.items()}
learners = reduce(add, (end for name, end in finishes.items() if name != "search"))
record.model("gift-forks", ends_together.forks)
record.model("gift-diverted", ends_together.diverted, ".0%")
record.model("gift-reaction-wins", per_hundred(last.reaction("wins")), ".1f")
record.model("gift-reaction-floor", learners.reaction("floor"), ".2f")
for w in (1, 2):
    record.model(f"gift-told-w{w}", last.at_w(w).told("floor", "lowest"), ".2f")
for rank in ("lowest", "highest"):
    record.model(f"gift-told-{rank}", per_hundred(last.told("wins", rank)), ".1f")
record.conclude(
    "gift-told-agrees",
    all_of(
        [
            above(last.told("wins", "lowest"), last.told("wins", "highest")),
            *(
                above(end.told("floor", "lowest"), end.told("floor", "highest"))
                for end in finishes.values()
            ),
        ]
    ),
    on=["gift-told-lowest", "gift-told-highest"],
)
record.conclude(
    "gift-learners-react", above(learners.reaction("floor"), 0), on=["gift-reaction-floor"]
)
record.figure(
    "gift-told",
    lambda table: chart.grid(table.rows, "Extra wins in 100 games, from a told point", ["untold"]),
    data=Table(
        ["Stage", "Player", "Sphere", WINS, "Untold (share of games)"],
        [
            (*row, rank, found.told("wins", rank), found.untold("wins", rank).value)
            for row, found in forked.items()
            for rank in RANKS
        ],
    ),
    caption="""The forked games. Before the last turns, one player's forks are too few to stand alone.
    <span data-conclusion="gift-told-agrees">In the last turns a told point, too, wins the panel more in the
    lowest sphere than in the highest, and adds more to each player's floor.</span>""",
    alt="""Bars for the wins that a told point adds, with marks for the untold one. In the last turns the panel
    gains {gift-told-lowest} wins in a hundred from the lowest sphere, and {gift-told-highest} from the highest.""",
)
record.table(
    "gift-told-by-w",
    ["Floor", "Forks", "Untold", "Told"],
    [
        [
            label,
            f"{at.forks:,}",
            *(per_hundred(way("wins", "lowest")).plus_minus(".1f") for way in (at.untold, at.told)),
        ]
        for label, w in FLOORS.items()
        for at in [last.at_w(*w)]
    ],
    caption="""Extra wins in a hundred games from a point in the lowest sphere, in the panel's last turns, with
    {=95%} margins. Each sampled turn is forked four times, once for each colour.""",
)

# %% [markdown]
# We played <span data-result="tigris.gift-forks">4,812</span> forks. A told point changes the course of the game <span data-result="tigris.gift-diverted">58%</span>
# of the time. In the last turns, knowing of the point changes its worth, averaged over the panel and the four spheres, by
# <span data-result="tigris.gift-reaction-wins:interval">−0.9 to 0.8</span> wins in a hundred. The floor shows that knowing can help:
# <span data-conclusion="tigris.gift-learners-react">in the last turns the learned players, taken together, add a further <span data-result="tigris.gift-reaction-floor">0.05</span> to their final floor by it</span>.
#
# The forks also give a second look at $w$. In the panel's last turns, a told point in the lowest sphere adds <span data-result="tigris.gift-told-w1">0.48</span> to the final score on a
# lone floor, and <span data-result="tigris.gift-told-w2">0.34</span> on a floor of two.
#
# ## What this does not show
#
# - **What an early point is worth to a player who knows of it.** One changed move in the opening
#   makes a different game, and we cannot afford the forks that would see through that noise. A perfect player could always ignore the gift, so for
#   such a player the untold price is a lower bound. Add a stage to the parameter `thinning` to fork it.
# - **How much $w$ changes the price in wins.** We saw its discount in the final floor. In wins, the intervals for floors of
#   one and two are too wide to show a discount of that size reliably.
# - **What $w$ does by itself.** We chose where to give the point, but took $w$ as we found it, before treasures. Turns with a level floor may
#   differ in other ways, such as how many points the player holds.
# - **That skill has any part in this.** <span data-conclusion="tigris.gift-random-agrees">Players who move at random show the same pattern: the lowest
#   sphere is worth less than twice the highest in the opening, and more at the end.</span>
# - **Which move to make.** Our point is free. A real one costs an action and a tile, and changes the board.
# - **The price at other tables**, beyond the one check with two players. The parameter `players` sets that.
# - **The price for an expert.** Our players play for a lead on the floor, and cannot see who is winning.
