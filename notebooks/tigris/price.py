# %% [markdown]
# # What is one point worth?
#
# In *Tigris & Euphrates* {cite}`knizia` only your lowest colour scores. So what do you gain from one more point, and is
# it worth an action? In Jacob Stephens's post {cite}`stephens`, [a toy model](model.ipynb) suggests going wide early and exact late, but he warns against taking
# that as advice, since the model sees only the lowest colour and has no board. We have a board and [programs that play on it](players.ipynb), so we hand one of them a point, and see how the game ends.
# Every result here is a **Model**: true of them at a table of four, and not of experts.
#
# **The pattern is real: colour matters more as the end nears.**
# <span data-conclusion="tigris.gift-early-wins">In the opening, a point in your highest colour brings more than half as many extra wins as one in your lowest.</span>
# <span data-conclusion="tigris.gift-late-wins">In the last turns, it brings fewer than a third as many.</span>

# %% tags=["parameters"]
seed = 20  # each table takes the next seed; the bounds were chosen on seeds from 1000 upwards
scale = 1.0  # multiplies every number of games
games = 2100  # for the tactician, and for the three learned players together
forked_games = 360  # the same, for games that are replayed from many of their turns
other_games = 500  # for random play, and for each smaller table
search_games = 150  # for the hand-tuned player
budget = 9  # play-outs behind each action of the hand-tuned player
# A game is replayed from one turn in so many, by the number of colours level at the bottom.
thinning = {
    "opening": [3, 3, 3, 3],
    "middle": [3, 3, 3, 3],
    "late": [2, 1, 1, 1],
    "last turns": [1, 1, 1, 1],
}
workers = 0  # 0 uses every core; the results are the same for any number
scheduler = ""  # or the address of a Dask scheduler

# %% tags=["hide-input"]
from functools import partial, reduce
from itertools import count
from operator import add

from checkedplay.experiment import above, all_of, below, between
from checkedplay.plots.intervals import forest
from checkedplay.plots.tigris import board_charts as chart
from checkedplay.publish import Record, Table, store_batches
from checkedplay.tigris import post
from checkedplay.tigris.board import prices
from checkedplay.tigris.board.studies.prices import RANKS, STAGES
from checkedplay.tigris.model import distribution
from checkedplay.tigris.windfall import windfall

record = Record("tigris")
store_batches()
games, forked_games, other_games, search_games = (
    max(6, round(scale * number)) for number in (games, forked_games, other_games, search_games)
)
seeds, LAST_THIRD = count(seed), ("late", "last turns")
TACTICIAN, LEARNED = "tactician:width=1", [f"learned:run={run},width=1" for run in (1, 2, 3)]
sample = partial(prices, budget=budget, workers=workers, scheduler=scheduler)


def price(specs, games, replayed=(), players=4):
    """Share some games among the players named, and replay them in some stages."""
    turns = {stage: thinning[stage] for stage in replayed}
    each = partial(sample, players=players, thinning=turns, passing=turns)
    return reduce(add, (each(spec, games // len(specs), seed=next(seeds)) for spec in specs))


tables = {
    (4, "hand-tuned"): price(["search"], search_games, LAST_THIRD),
    (4, "learned"): price(LEARNED, forked_games, STAGES),
    (4, "tactician"): price([TACTICIAN], forked_games, STAGES),
    (3, "tactician"): price([TACTICIAN], other_games, LAST_THIRD, players=3),
    (2, "tactician"): price([TACTICIAN], other_games, LAST_THIRD, players=2),
}
forked = tables[4, "learned"] + tables[4, "tactician"]
together = price(LEARNED, games) + price([TACTICIAN], games)
at_random = price(["random"], other_games)
stages = {stage: together.during(stage) for stage in STAGES}
opening, last = stages["opening"], stages["last turns"]
SPELT_OUT = dict(zip(RANKS, ["lowest colour", "second", "third", "highest colour"], strict=True))


def per_hundred(share):
    return share.derived(lambda value: 100 * value)


record.model("gift-games", together.moments.games)
record.model("gift-forked-games", forked.moments.games)
record.model("gift-forks", forked.forks)
for rank in ("lowest", "second", "highest"):
    record.model(f"gift-opening-{rank}", per_hundred(opening.untold("wins", rank)), ".1f")
    record.model(f"gift-last-{rank}", per_hundred(last.untold("wins", rank)), ".1f")
wins_from_the_lowest_less_twice_the_highest, wins_from_the_lowest_less_three_times_the_highest = (
    {
        stage: per_hundred(found.surplus("wins", "lowest", over="highest", times=times))
        for stage, found in stages.items()
    }
    for times in (2, 3)
)
record.conclude(
    "gift-early-wins",
    below(wins_from_the_lowest_less_twice_the_highest["opening"], 0),
    control=("the last turns", below(wins_from_the_lowest_less_twice_the_highest["last turns"], 0)),
    on=["gift-opening-lowest", "gift-opening-highest"],
)
record.conclude(
    "gift-late-wins",
    above(wins_from_the_lowest_less_three_times_the_highest["last turns"], 0),
    control=(
        "the middle of the game",
        above(wins_from_the_lowest_less_three_times_the_highest["middle"], 0),
    ),
    on=["gift-last-lowest", "gift-last-highest"],
)
record.figure(
    "gift-wins",
    lambda table: chart.by_stage(table.nested(), "Extra wins in 100 games,\nfrom one point"),
    data=Table.of(
        {
            name: {stage: per_hundred(at.untold("wins", rank)) for stage, at in stages.items()}
            for rank, name in SPELT_OUT.items()
        },
        "Colour",
        "Stage",
        "Extra wins in 100 games",
    ),
    caption="""What one point adds to a player's wins, if it is slipped in at the final count. The colours start together, and part as the
    end nears. The upright lines are {=95%} intervals.""",
    alt="""Four lines that start together and fan out from the opening to the last turns. The lowest colour
    goes from {gift-opening-lowest} extra wins in a hundred games to {gift-last-lowest}, and the highest from
    {gift-opening-highest} to {gift-last-highest}.""",
)

# %% [markdown]
# One of four equal players wins <span data-given>25</span> games in a hundred. In the last turns, a point in the lowest colour adds
# <span data-result="tigris.gift-last-lowest">6.6</span> to that, and one in the highest adds <span data-result="tigris.gift-last-highest">1.2</span>. Early on
# the gap is small, for your colours are then close or level, and there is time for their order to change.
#
# ## How many actions is that?
#
# A real point costs an action, which could have moved a leader or started a war. And a real player knows of its point, and can
# plan around it. So we go back to a turn and play the game out again, in two ways: with the player told of one more point, and
# with it made to pass. On average a lost action costs <span data-result="tigris.action-lead">0.32</span> points of final score, against the average rival.
# Setting the two side by side gives an exchange rate. It counts the final score alone, and leaves tie-breaks out.

# %% tags=["hide-input"]
actions_for_a_point = {
    name: {stage: forked.during(stage).in_actions("lead", rank) for stage in STAGES}
    for rank, name in SPELT_OUT.items()
}
actions_for_the_lowest_colour, *_, actions_for_the_highest_colour = actions_for_a_point.values()
record.model("action-lead", forked.action("lead"), ".2f")
for rank in ("lowest", "highest"):
    record.model(f"rate-opening-{rank}", actions_for_a_point[SPELT_OUT[rank]]["opening"], ".1f")
    record.model(f"rate-last-{rank}", actions_for_a_point[SPELT_OUT[rank]]["last turns"], ".1f")
record.conclude(
    "point-is-an-action",
    all_of(between(actions_for_the_lowest_colour[stage], 0.5, 2) for stage in STAGES),
    control=(
        "a point in the highest colour",
        all_of(between(actions_for_the_highest_colour[stage], 0.5, 2) for stage in STAGES),
    ),
    on=["rate-opening-lowest", "rate-last-lowest"],
)
record.conclude(
    "spare-point-fades",
    all_of(
        [
            above(actions_for_the_highest_colour["opening"], 1 / 3),
            below(actions_for_the_highest_colour["last turns"], 1 / 4),
        ]
    ),
    control=("the third colour", below(actions_for_a_point["third"]["last turns"], 1 / 4)),
    on=["rate-opening-highest", "rate-last-highest"],
)
record.figure(
    "gift-actions",
    lambda table: chart.by_stage(table.nested(), "Actions that one point is worth", "one action"),
    data=Table.of(actions_for_a_point, "Colour", "Stage", "Worth of one point (actions)"),
    caption="The exchange rate between a point and an action, through a game for four.",
    alt="""Four lines through the stages of a game. A point in the lowest colour goes from {rate-opening-lowest} actions to
    {rate-last-lowest}, and one in the highest from {rate-opening-highest} to {rate-last-highest}.""",
)

# %% [markdown]
# <span data-conclusion="tigris.point-is-an-action">A point in your lowest colour is worth roughly one action all game long: never under a half, nor over two.</span>
# Our best guess is <span data-result="tigris.rate-opening-lowest">0.7</span> in the opening, and <span data-result="tigris.rate-last-lowest">1.1</span> in the last turns.
# <span data-conclusion="tigris.spare-point-fades">A point in your highest colour starts at a good part of an action, and ends at less than a quarter of one.</span>
#
# ## What if two colours tie for lowest?
#
# The post's own idea is to count $w$, the colours that are level at the bottom, since it takes $w$ points to lift them all. So is a point
# worth half as much when $w$ is two? Or nothing, since your score does not move? Neither.

# %% tags=["hide-input"]
LEVEL = {"one colour lowest": [1], "two level": [2], "three or four": [3, 4]}
ending = forked.during(*LAST_THIRD)
thirds = {"first two thirds": forked.during("opening", "middle"), "last third": ending}
for name, w in {"1": [1], "2": [2], "3": [3, 4]}.items():
    record.model(f"rate-w{name}", ending.at_w(*w).in_actions("lead", "lowest"), ".1f")
score_from_a_lone_lowest_colour = ending.at_w(1).told("lead", "lowest")
score_from_one_of_two_level = ending.at_w(2).told("lead", "lowest")
score_from_the_colour_above_them = ending.at_w(2).told("lead", "third")
half_the_score_from_a_lone_one = score_from_a_lone_lowest_colour.derived(lambda gain: gain / 2)
record.conclude(
    "gift-w-is-a-discount",
    all_of(
        [
            below(score_from_one_of_two_level, score_from_a_lone_lowest_colour),
            above(score_from_one_of_two_level, half_the_score_from_a_lone_one),
        ]
    ),
    control=(
        "a point in the next colour up",
        above(score_from_the_colour_above_them, half_the_score_from_a_lone_one),
    ),
    on=["rate-w1", "rate-w2"],
)
protocol = post.Protocol()
in_the_model = windfall(distribution(protocol.points, protocol.discipline), 1)[2].changed
on_the_board = tables[2, "tactician"].during("last turns").at_w(2).untold("wins", "lowest")
record.model("gift-double-wins-toy", 100 * in_the_model, ".0f")
record.model("gift-double-wins-pair", per_hundred(on_the_board), ".0f")
record.figure(
    "gift-w",
    lambda table: forest(table.nested(), "Actions that a lowest point is worth", spec=".1f"),
    data=Table.of(
        {
            third: {label: at.at_w(*w).in_actions("lead", "lowest") for label, w in LEVEL.items()}
            for third, at in thirds.items()
        },
        "Stage",
        "Colours at the bottom",
        "Worth of a point in one of them (actions)",
    ),
    caption="The exchange rate by the number of colours that are level at the bottom.",
    alt="""Points with intervals. In the last third of a game a point is worth {rate-w1} actions with one colour lowest,
    {rate-w2} with two level, and {rate-w3} with three or four.""",
)

# %% [markdown]
# In the last third of a game, <span data-conclusion="tigris.gift-w-is-a-discount">a point in one of two level colours is worth less than in a lone lowest
# colour, but more than half as much</span>: <span data-result="tigris.rate-w2">0.9</span> actions against <span data-result="tigris.rate-w1">1.1</span>. The post's rule is exact, but it prices today's score,
# and only the final one counts. Later points and treasures can fill the other colour. Tie-breaks come on top of that.
#
# Do not expect the drama of [the toy model](model.ipynb), where such a point, given last of all, adds <span data-result="tigris.gift-double-wins-toy">42</span> wins in a hundred.
# In the last turns of a real game for two it adds <span data-result="tigris.gift-double-wins-pair:interval">1 to 5</span>, perhaps because real scores are seldom so close.
#
# ## How sure is this?
#
# The wins come from <span data-result="tigris.gift-games">4,200</span> games, half by each of [our self-taught programs](players.ipynb), the tactician and the learned player, each judging one action at a time.
# The exchange rates come from <span data-result="tigris.gift-forks">71,743</span> replays of <span data-result="tigris.gift-forked-games">720</span> more. The bag tells the stage: the opening lasts while it holds over <span data-given>80</span> tiles, the middle while over <span data-given>40</span>, and
# the last turns begin at <span data-given>12</span>. {numref}`tigris.gift-tables` adds the hand-tuned player and smaller tables.

# %% tags=["hide-input"]
everyone = {f"{name} at a table of {n}": found for (n, name), found in tables.items()}
everyone["random at a table of 4"] = at_random


def gaps(stage, times):
    return {
        name: found.during(stage).surplus("floor", "lowest", over="highest", times=times)
        for name, found in everyone.items()
    }


early_lowest_less_twice_highest, late_lowest_less_twice_highest = (
    gaps("opening", 2),
    gaps("last turns", 2),
)
record.conclude(
    "gift-random-agrees",
    all_of(
        [
            *(below(early_lowest_less_twice_highest[name], 0) for name in everyone),
            *(above(late_lowest_less_twice_highest[name], 0) for name in everyone),
        ]
    ),
    control=(
        "taking the last turns for the opening",
        all_of(below(late_lowest_less_twice_highest[name], 0) for name in everyone),
    ),
)
record.table(
    "gift-tables",
    ["Table", "Lowest colour", "Highest colour"],
    [
        [
            f"{n} × {name}",
            *(
                found.during(*LAST_THIRD).in_actions("lead", rank).plus_minus(".2f")
                for rank in ("lowest", "highest")
            ),
        ]
        for (n, name), found in tables.items()
    ],
    caption="The actions that a point is worth in the last third of a game, with {=95%} margins.",
)

# %% [markdown]
# - **It takes no skill for colours to part.** <span data-conclusion="tigris.gift-random-agrees">In final score, a point in the lowest colour is worth less than two in the highest early,
#   and more than two late, at each of those tables and even for players who move at random.</span>
# - **The wins may be on the low side**, since a player cannot plan around a point that is slipped in at the end. The exchange rates allow for that, but early
#   on they are rough: one changed move makes a different game.
# - **An action is the average of a turn's two.** The second may be worth less than the first, and an expert's more than ours.
# - **These are averages over the turns as we found them.** Level colours share their ranks. If one of yours is far behind early on, do not expect the average to fit.
