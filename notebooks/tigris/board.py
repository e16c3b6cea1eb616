# %% [markdown]
# # The real board: which colour runs short?
#
# In *Tigris & Euphrates* you score in four colours, and your lowest colour, your floor, decides who wins.
# Jacob Stephens's post *The Price of a Point* {cite}`stephens` has [a toy model](model.ipynb) in which points take their
# colours from the bag of tiles. Red tiles are the commonest, so
# <span data-conclusion="tigris.shortage-magnified">for a player who takes points as they come, green or black usually ends up lowest</span>. The post warns that its
# assumption is probably false, and proposes a test that it leaves undone: count the colours in a few hundred games.
# So we wrote the whole game, and a panel of four computer players to play it.
#
# Red is <span data-result="tigris.board-red-bag">33%</span> of the bag, but
# <span data-conclusion="tigris.board-red-short">every player on the panel gets a smaller share of its points in red</span>. And where the model
# seldom leaves red lowest, <span data-conclusion="tigris.board-red-runs-short">at a table of two each of them is left with red as its lowest colour more often than with
# the average other colour</span>. That includes three players that learned the game by themselves, and were given no taste for any colour,
# though we wrote the list of moves that they choose from. It may be only a habit: we have not shown that the game
# forces it, or that a player gains by it.
#
# On wars the panel splits. Charge a point for each tile spent, and <span data-conclusion="tigris.board-starter-splits">at a table of two only our hand-tuned
# player clears more than half a point from the mean war that it starts.</span>
#
# Every result of play here is labelled **Model**. These are our players, and they are not experts.

# %% tags=["parameters"]
seed = 1  # the players were tuned on seeds from 1000 upwards
scale = 1.0  # multiplies every number of games
games = 110  # for two learned players
search_games = 200  # for two searching players
crowded_games = 50  # for each player at a table of three, and of four
unlisted_games = 28  # for the learned players with no shortlist
floor_games = 1400  # for the two quick tables whose lowest colours are compared
duel_games = 500  # for those two players against each other, and other quick tables
budget = 9  # play-outs behind each action of `search`
shown_game = 1  # the number of the game that is drawn
workers = 0  # 0 uses every core; the results are the same for any number
scheduler = ""  # or the address of a Dask scheduler

# %% tags=["hide-input"]
from functools import partial

import numpy as np

from checkedplay.experiment import above, all_of, below, between, largest
from checkedplay.plots import intervals
from checkedplay.plots.tigris import board as draw
from checkedplay.plots.tigris import board_charts as chart
from checkedplay.publish import Record, Table, show_source, store_batches, stored
from checkedplay.tigris import BAG, COLOURS, TILES, post
from checkedplay.tigris.board import PANEL, play_game, player, selfplay
from checkedplay.tigris.board.players.learned.unlisted import Unlisted
from checkedplay.tigris.board.studies import history
from checkedplay.tigris.board.studies.colours import count_colours
from checkedplay.tigris.board.studies.commentary import commentary
from checkedplay.tigris.board.studies.toy import predict

record = Record("tigris")
store_batches()
games, search_games, crowded_games, unlisted_games, floor_games, duel_games = (
    max(2, round(scale * count))
    for count in (games, search_games, crowded_games, unlisted_games, floor_games, duel_games)
)
play = partial(selfplay, seed=seed, budget=budget, workers=workers, scheduler=scheduler)
TABLES = 2, 3, 4
LEARNED = [name for name in PANEL if name != "search"]
RED, BLUE, GREEN, BLACK = range(4)
discipline = post.Protocol().discipline

record.model("board-games", games)
record.model("board-search-games", search_games)
record.model("board-crowded-games", crowded_games)
record.model("board-floor-games", floor_games)
record.model("board-budget", budget)
record.model("board-discipline", discipline, ".0%")

# %% [markdown]
# ## The game in one picture
#
# The game is Reiner Knizia's {cite}`knizia`. Tiles come in four colours, and each player has one *leader* of each: a priest (red), a farmer
# (blue), a trader (green) and a king (black). A leader must stand beside a temple, which is a red tile. Tiles and
# leaders that touch form a *kingdom*, which nobody owns, and in which several players' leaders
# may live side by side. On your turn you take two actions, usually placing a tile or a leader.
# Points have five causes.
#
# - A **tile** added to a kingdom pays one point to its leader of that colour.
# - If there is no such leader, the king collects as a **stand-in**.
# - A leader who walks into a kingdom that already has one of that colour starts a **revolt**. It
#   is fought with temples, and pays the winner one red point.
# - A tile that joins two kingdoms starts a **war** in each colour that now has two leaders.
# - A square of four tiles of one colour may become a **monument**, which pays the leaders of its
#   two colours every turn.
#
# Traders also collect *treasures*, which count as any colour at the end. The game stops when the
# bag runs out or at most two treasures are left. {numref}`tigris.board-position` is a late position from a game between three copies of one of our players.


# %%
@stored
def watch(seed, number):
    game = play_game(["search"] * 3, seed=seed, number=number, budget=budget)
    late = game.steps[9 * len(game.steps) // 10].position
    return late, game.position, list(history.wars(game.steps)), commentary(game)


late, end, wars, comments = watch(seed, shown_game)

# %% tags=["hide-input"]
record.model("board-shown-turn", late.turn)
record.figure(
    "board-position",
    draw.position(late),
    caption="""A self-played game after {board-shown-turn} turns. Discs are leaders: P for priest, F for
    farmer, T for trader and K for king, with the seat's number. Farms go on the two rivers, and a
    large square is a monument.""",
    alt="""A board of sixteen columns and eleven rows, crossed by two rivers. Tiles of four colours form
    several branching kingdoms, in which the leaders of three players stand beside temples.""",
)
record.explorable(
    "board-game",
    comments | {"seed": seed, "number": shown_game},
    title="Step through this game",
)

# %% [markdown]
# ## A panel of players
#
# A pattern in one program's games may be only a quirk of that program. So we put each question to four
# players, and say which of them an answer holds for. [A later chapter](players.ipynb) measures their strength.
#
# The first, `search`, values a position with weights that we tuned by hand, and plays its best moves out for a turn
# (<span data-result="tigris.board-budget">9</span> play-outs for each action). The other three are *learned*. Each is a small
# network that began at random, played thousands of games against itself, and was told only the final floors. Nobody gave
# it a worth for any colour. But it is not free of our hand. We chose what it can see. It picks from the same
# shortlist as `search`, a few dozen of the hundreds of legal moves, and it imagines fights by the same rules of thumb. Both treat red specially, as the
# game does: the shortlist offers a temple one more kind of square, beside the player's own leader, and an imagined rival holds more temples than other tiles.
# We test the shortlist's part below.
#
# Each player meets copies of itself. At a table of two, `search` plays <span data-result="tigris.board-search-games">200</span> games
# and each learned player <span data-result="tigris.board-games">110</span>. At tables of three and four they all play <span data-result="tigris.board-crowded-games">50</span>.
# Points within a game are far from independent, so every interval takes whole games as its unit.

# %%
sizes = {(2, name): games for name in LEARNED} | {(2, "search"): search_games}
runs = {
    (players, name): play([spec] * players, sizes.get((players, name), crowded_games))
    for players in TABLES
    for name, spec in PANEL.items()
}


# %% tags=["hide-input"]
def each(measure):
    return {row: measure(run) for row, run in runs.items()}


def by_table(measure):
    return {f"{name} at a table of {n}": measure(run) for (n, name), run in runs.items()}


def record_bars(name, kind, columns, found, label, marks=None, **words):
    """Record a grid of bars. `found` and each of the `marks` give a row's shares, by column."""
    marks = marks or {}
    header = ["Players", "Player", kind, f"{label} (share)", *(f"{key} (share)" for key in marks)]
    rows = [
        (*row, column, found[row][k], *(mark[row][k] for mark in marks.values()))
        for row in found
        for k, column in enumerate(columns)
    ]
    record.figure(
        name,
        lambda table: chart.grid(table.rows, f"{label} (%)", list(marks)),
        data=Table(header, rows),
        **words,
    )


tuned, tuned_four = runs[2, "search"], runs[4, "search"]
learned, learned_four = runs[2, "learned 1"], runs[4, "learned 1"]
totals = each(lambda run: run.totals)


@stored
def toy_model(totals, discipline):
    return {row: predict(counts, discipline, BAG) for row, counts in totals.items()}


toys = {
    "toy model, no discipline": toy_model(totals, 0.0),
    f"at {discipline:.0%} discipline": toy_model(totals, discipline),
}
undisciplined, disciplined = toys.values()
record.table(
    "board-mean-game",
    ["Players", "Turns", "Wars"],
    [
        [f"{n} × {name}", *(means[k].plus_minus(".1f") for k in ("turns", "wars"))]
        for (n, name), means in each(lambda run: run.per_game).items()
    ],
    caption="The mean game at each table, with {=95%} margins, to set beside your own.",
)

# %% [markdown]
# ## Points do not follow the tiles
#
# From each finished game we count the points in each colour, the players who have one colour alone at the floor,
# and how many of each player's colours are level there. We count before treasures are placed, since a treasure has no colour of its own.

# %% tags=["hide-input"]
show_source(count_colours)

# %% [markdown]
# Here are the three players of the game above, in the order red, blue, green, black, and what their game adds to the counts.
# The last line counts the players with one, two, three and four colours at the floor.

# %%
final_points = np.array(end.points)
print(final_points)
for name, (counts,) in count_colours(np.array([final_points])).items():
    print(name, counts)

# %% tags=["hide-input"]
box, bag = ([count / sum(tiles) for count in tiles] for tiles in (TILES, BAG))
points = each(lambda run: run.colours.shares)
at_random = play(["random"] * 2, duel_games)
random_red = at_random.colours.shares[RED]
record.rule("board-red-tiles", box[RED], ".0%")
record.rule("board-red-bag", bag[RED], ".0%")
record.model("board-red-points", points[2, "search"][RED], ".0%")
record.model("board-red-points-four", points[4, "search"][RED], ".0%")
record.model("board-red-points-learned", points[2, "learned 1"][RED], ".0%")
record.model("board-red-points-random", random_red, ".0%")
points_in_red, red_tiles_in_the_bag = by_table(lambda run: run.colours.shares[RED]), bag[RED]
their_points_in_red = random_red
record.conclude(
    "board-red-short",
    all_of(below(points_in_red[table], red_tiles_in_the_bag) for table in points_in_red),
    control=("players who move at random", below(their_points_in_red, red_tiles_in_the_bag)),
    on=["board-red-bag", "board-red-points", "board-red-points-four", "board-red-points-learned"],
)
record.conclude("board-random-red", above(random_red, box[RED]))
red_points_from_revolts, its_red_points_from_revolts = (
    run.causes_by_colour[RED]["revolt"] for run in (at_random, tuned)
)
record.conclude(
    "board-random-revolts",
    above(red_points_from_revolts, 2 / 5),
    control=("the hand-tuned player", above(its_red_points_from_revolts, 2 / 5)),
)
record_bars(
    "board-colours",
    "Colour",
    COLOURS,
    points,
    "Points in this colour",
    {"tiles in the box": each(lambda _: box), "tiles in the bag": each(lambda _: bag)},
    caption="""<span data-conclusion="board-red-short">At every table, red brings each player a smaller share of its points than red has of the
    bag.</span> Here and below, the lines are {=95%} intervals.""",
    alt="""Bars for each colour's share of points, for the four players at tables of two, three and four, with
    marks for its share of the tiles. At a table of two, red is {board-red-points} for search and
    {board-red-points-learned} for the first learned player, and {board-red-bag} of the bag.""",
)

# %% [markdown]
# Red is <span data-result="tigris.board-red-tiles">37%</span> of the tiles in the box, which is the post's figure. Ten temples start on the
# board, so the fair comparison is with the bag, at <span data-result="tigris.board-red-bag">33%</span>.
# <span data-conclusion="tigris.board-red-short">Every player on the panel scores less red than that, at every size of table</span> ({numref}`tigris.board-colours`). The rules do not force this.
# <span data-conclusion="tigris.board-random-red">Two players who move at random score too *much* red</span>, <span data-result="tigris.board-red-points-random">51%</span> of
# their points. They blunder into revolts, and <span data-conclusion="tigris.board-random-revolts">those bring over two fifths of their red</span>.

# %% tags=["hide-input"]
p_values = [run.colours.p_value(tiles) for run in runs.values() for tiles in (TILES, BAG)]
record.support(
    "colour-hypothesis",
    "The post's doubt about its own arrival rule",
    "Points probably do not arrive in proportion to tile counts, but nobody has tested it",
    """Red is {board-red-bag} of the bag. At a table of two it is {board-red-points} of our best hand-tuned
    player's points, and {board-red-points-learned} of the first learned player's.""",
    holds=all(p is not None and p < 0.001 for p in p_values) or None,  # not to reject shows nothing
    reading="""Self-play stands in for recorded games. The verdict requires that Hotelling's test, over
    whole games, reject proportionality at the {=0.1%} level for every player on the panel and every size of
    table, against both the box and the bag.""",
)

# %% [markdown]
# ## Which colour is alone at the floor?
#
# For each table we solve the toy model exactly, with the real bag and at the point totals that our players reached.
# We do so with no *discipline*, and with the post's, which steers <span data-result="tigris.board-discipline">35%</span> of points to the floor.
# {numref}`tigris.board-floor` sets both beside the games.

# %% tags=["hide-input"]
lowest = each(lambda run: run.colours.sole_floor)
record.model("board-red-floor", lowest[2, "search"][RED], ".0%")
record.model("board-red-floor-four", lowest[4, "search"][RED], ".0%")
for number, name in enumerate(LEARNED, start=1):
    record.model(f"board-red-floor-learned-{number}", lowest[2, name][RED], ".0%")
record.model("board-red-floor-toy", undisciplined[2, "search"].sole_floor[RED], ".1%")
record.model("board-red-floor-steered", disciplined[2, "search"].sole_floor[RED], ".1%")
scarce = each(lambda run: run.colours.scarce_floor)
scarce_toy, scarce_steered = (
    {row: sum(toy.sole_floor[GREEN:]) for row, toy in by.items()} for by in toys.values()
)
record.model("board-scarce-floor", scarce[2, "search"], ".0%")
record.model("board-scarce-floor-toy", scarce_toy[2, "search"], ".0%")
record.model("board-scarce-floor-steered", scarce_steered[2, "search"], ".0%")
record.conclude(
    "board-scarce-below-toy",
    all_of(below(scarce[row], scarce_toy[row]) for row in runs),
    on=["board-scarce-floor", "board-scarce-floor-toy"],
)
LEARNED_FLOORS = [f"board-red-floor-learned-{number}" for number in (1, 2, 3)]
record.conclude(
    "board-red-floor-beyond-toy",
    all_of(
        above(lowest[row][RED], toy[row].sole_floor[RED]) for row in runs for toy in toys.values()
    ),
    on=["board-red-floor", *LEARNED_FLOORS, "board-red-floor-toy", "board-red-floor-steered"],
)
record.conclude(
    "board-learned-lack-red",
    all_of(largest(lowest[2, name][RED], lowest[2, name]) for name in LEARNED),
    on=LEARNED_FLOORS,
)
record_bars(
    "board-floor",
    "Colour",
    COLOURS,
    lowest,
    "Players left with this colour alone lowest",
    {name: {row: toy.sole_floor for row, toy in by.items()} for name, by in toys.items()},
    caption="""<span data-conclusion="board-red-floor-beyond-toy">At every table, every player leaves red alone at the floor more often than the
    toy model does, with or without discipline.</span>""",
    alt="""Bars for how often each colour is alone at the floor, with marks for the toy model. At a table of two, red is
    {board-red-floor} for search, and {board-red-floor-learned-1}, {board-red-floor-learned-2} and
    {board-red-floor-learned-3} for the learned players.""",
)

# %% [markdown]
# <span data-conclusion="tigris.board-scarce-below-toy">No player lacks the scarce colours, green and black, as often as the model with no discipline says.</span>
# For two `search` players the figure is <span data-result="tigris.board-scarce-floor">34%</span>, against the model's <span data-result="tigris.board-scarce-floor-toy">75%</span>.
# Discipline brings the model down to <span data-result="tigris.board-scarce-floor-steered">33%</span>, but
# <span data-conclusion="tigris.board-red-floor-beyond-toy">it still leaves red at the floor too seldom</span>.
#
# A `search` player at a table of two ends with red alone at the floor <span data-result="tigris.board-red-floor">32%</span> of the time,
# where the disciplined model says <span data-result="tigris.board-red-floor-steered">5.1%</span>. For the first learned player it is
# <span data-result="tigris.board-red-floor-learned-1">44%</span>. <span data-conclusion="tigris.board-learned-lack-red">At that table, each of the three learned players lacks red more
# often than any other colour.</span>
#
# Is that the game, or is it us? We make two checks. The first takes away the shortlist. The three learned
# players sit at one table, and weigh every legal action.

# %%
unlisted = play([Unlisted(player(PANEL[name])) for name in LEARNED], unlisted_games).colours

# %% tags=["hide-input"]
record.model("board-red-floor-unlisted", unlisted.sole_floor[RED], ".0%")
record.model("board-red-points-unlisted", unlisted.shares[RED], ".0%")
points_in_red_with_no_shortlist = unlisted.shares[RED]
record.conclude(
    "board-unlisted-lack-red",
    below(points_in_red_with_no_shortlist, red_tiles_in_the_bag),
    control=(
        "random players, who have no shortlist either",
        below(their_points_in_red, red_tiles_in_the_bag),
    ),
    on=["board-red-points-unlisted", "board-red-bag"],
)

# %% [markdown]
# <span data-conclusion="tigris.board-unlisted-lack-red">Red still brings less than its share of the bag (<span data-result="tigris.board-red-points-unlisted">22%</span> of the points).</span>
# These games are slow and few, so they say little about the floor: red is alone there
# <span data-result="tigris.board-red-floor-unlisted:interval">29% to 53%</span> of the time, which does not settle whether it is still the colour most often lowest.
# The players also keep their rules of thumb for fights, and were trained with the shortlist, which may have left its mark.
#
# The second check is a warning. A temple in hand is a defence against revolts, and we told our hand-tuned players to
# value each at a tenth of a point (the setting `red_tile`). Let us take that away from `balanced`, a quick version of `search` that plays nothing out.

# %%
spender = "balanced:red_tile=0"
two_balanced = play(["balanced"] * 2, floor_games)
hoarding, spending = two_balanced.colours, play([spender] * 2, floor_games).colours
spender_wins = play([spender, "balanced"], duel_games).wins_of(spender)

# %% tags=["hide-input"]
for name, colours in {"hoarding": hoarding, "spending": spending}.items():
    record.model(f"board-red-floor-{name}", colours.sole_floor[RED], ".0%")
    record.model(f"board-blue-floor-{name}", colours.sole_floor[BLUE], ".0%")
record.model("board-red-points-spending", spending.shares[RED], ".0%")
record.model("board-spender-wins", spender_wins, ".0%")
hoarders_lack, spenders_lack = hoarding.sole_floor, spending.sole_floor
record.conclude(
    "board-floor-reverses",
    all_of(
        [
            above(hoarders_lack[RED], hoarders_lack[BLUE]),
            below(spenders_lack[RED], spenders_lack[BLUE]),
        ]
    ),
    on=[f"board-{c}-floor-{name}" for name in ("hoarding", "spending") for c in ("red", "blue")],
)
wins_against_the_old_player = spender_wins
its_wins = play(["balanced-min", "balanced"], duel_games).wins_of("balanced-min")
record.conclude(
    "board-spender-competes",
    above(wins_against_the_old_player, 1 / 3),
    control=("a twin that values only its floor", above(its_wins, 1 / 3)),
)
red_lowest_less_the_average_colour = {
    name: runs[2, name].colours.floor_excess(RED) for name in PANEL
}
the_same_difference = spending.floor_excess(RED)
record.conclude(
    "board-red-runs-short",
    all_of(above(red_lowest_less_the_average_colour[name], 0) for name in PANEL),
    control=("a hand-tuned player that is not paid to hold temples", above(the_same_difference, 0)),
    on=["board-red-floor", *LEARNED_FLOORS],
)
record_bars(
    "board-red-tile",
    "Colour",
    COLOURS,
    {(2, "balanced"): hoarders_lack, (2, "red_tile=0"): spenders_lack},
    "Players left with this colour alone lowest",
    caption="""<span data-conclusion="board-floor-reverses">Stop paying the player to hold temples, and blue overtakes red at the
    floor.</span> Each row is {board-floor-games} games.""",
    alt="""Bars for how often each colour is alone at the floor. For balanced, red is {board-red-floor-hoarding}
    and blue {board-blue-floor-hoarding}. With the setting at zero, red is {board-red-floor-spending} and blue
    {board-blue-floor-spending}.""",
)

# %% [markdown]
# <span data-conclusion="tigris.board-floor-reverses">One small setting makes red and blue change places</span> ({numref}`tigris.board-red-tile`). And the new player is no fool:
# <span data-conclusion="tigris.board-spender-competes">it wins more than a third of its games against the old one</span>
# (<span data-result="tigris.board-spender-wins">43%</span>). So `search` alone would prove nothing about red, and the learned players, who have no such setting, may
# have picked up a habit of their own. <span data-conclusion="tigris.board-red-runs-short">At a table of two, our whole panel runs short of red.</span> That is not a law of the game, nor advice to chase red.
#
# ## Where the points come from

# %% tags=["hide-input"]
causes = each(lambda run: run.causes)
for cause in ("tile", "monument", "war", "revolt"):
    record.model(f"board-{cause}-cause", causes[2, "search"][cause], ".0%")
for cause in ("monument", "war"):
    record.model(f"board-{cause}-cause-four", causes[4, "search"][cause], ".0%")
record.model("board-revolt-cause-learned", causes[2, "learned 1"]["revolt"], ".0%")
record.conclude(
    "board-crowded-causes",
    all_of(
        holds
        for name in PANEL
        for holds in (
            below(causes[4, name]["monument"], causes[2, name]["monument"]),
            above(causes[4, name]["war"], causes[2, name]["war"]),
        )
    ),
    on=[f"board-{cause}-cause{n}" for cause in ("monument", "war") for n in ("", "-four")],
)
record.conclude(
    "board-learned-revolt",
    all_of(
        above(causes[n, name]["revolt"], causes[n, "search"]["revolt"])
        for n in TABLES
        for name in LEARNED
    ),
    on=["board-revolt-cause", "board-revolt-cause-learned"],
)
record_bars(
    "board-causes",
    "Cause",
    list(tuned.causes),
    each(lambda run: list(run.causes.values())),
    "Points with this cause",
    caption="""<span data-conclusion="board-crowded-causes">For every player, monuments matter less at a table of four than at a table of two, and
    wars matter more.</span>""",
    alt="""Bars for the five causes of a point, by player and size of table. For two searching players,
    tiles give {board-tile-cause}, monuments {board-monument-cause} and wars {board-war-cause}. With four,
    wars give {board-war-cause-four} and monuments {board-monument-cause-four}.""",
)

# %% [markdown]
# In the toy model a point is a drawn tile. On the board, many are not ({numref}`tigris.board-causes`). Monuments bring
# <span data-result="tigris.board-monument-cause">32%</span> of the points of two `search` players, and each colour is on three of the six monuments,
# however many tiles it has.
#
# Red has other work to do, too. A revolt burns temples, and pays one point however many are thrown in.
# <span data-conclusion="tigris.board-learned-revolt">The learned players get a larger share of their points from revolts than `search` does.</span> That may be where
# their red goes, but we have not tested it.
#
# ## Final scores
#
# A player's score is its floor, once its treasures are placed.

# %% tags=["hide-input"]
score = each(lambda run: run.winning_floor)
four_balanced = play(["balanced"] * 4, (duel_games + 1) // 2)
for suffix, run in {
    "": tuned,
    "-four": tuned_four,
    "-learned": learned,
    "-learned-four": learned_four,
    "-balanced": two_balanced,
    "-balanced-four": four_balanced,
}.items():
    record.model(f"board-past-floor{suffix}", run.past_the_floor, ".0%")
    record.model(f"board-score{suffix}", run.winning_floor, ".1f")
record.conclude(
    "board-scores-fall",
    all_of(below(score[n + 1, name], score[n, name]) for n in (2, 3) for name in PANEL),
    on=["board-score", "board-score-four", "board-score-learned", "board-score-learned-four"],
)
record.conclude(
    "board-learned-score-less",
    all_of(below(score[n, name], score[n, "search"]) for n in (2, 4) for name in LEARNED),
    on=["board-score", "board-score-learned", "board-score-four", "board-score-learned-four"],
)
games_past_the_floor, their_games_past_it = (
    two_balanced.past_the_floor,
    four_balanced.past_the_floor,
)
record.conclude(
    "board-past-floor-rare",
    below(games_past_the_floor, 0.1),
    control=("four such players", below(their_games_past_it, 0.1)),
    on=["board-past-floor-balanced"],
)
record.conclude(
    "board-crowded-scores",
    all_of(
        [
            below(four_balanced.winning_floor, two_balanced.winning_floor),
            above(four_balanced.past_the_floor, two_balanced.past_the_floor),
        ]
    ),
    on=[f"board-{what}-balanced{n}" for what in ("score", "past-floor") for n in ("", "-four")],
)
record.figure(
    "board-scores",
    lambda table: intervals.forest(table.nested(), "The winner's mean score", spec=".0f"),
    data=Table.of(
        {name: {f"{n} players": score[n, name] for n in TABLES} for name in PANEL},
        "Player",
        "Table",
        "Winner's mean score (points)",
    ),
    caption="""<span data-conclusion="board-scores-fall">For every player, each extra seat lowers the winning score.</span>""",
    alt="""The winner's mean score for each player and size of table. For search it falls from {board-score} with two
    players to {board-score-four} with four, and for the first learned player from {board-score-learned} to
    {board-score-learned-four}.""",
)

# %% [markdown]
# The panel does not agree on what a normal score is ({numref}`tigris.board-scores`). <span data-conclusion="tigris.board-learned-score-less">At tables of two and of four, each
# learned player wins with less than `search` does</span>: with two, <span data-result="tigris.board-score-learned">14.9</span> for the first of them against
# <span data-result="tigris.board-score">20.1</span>. A score is no measure of strength, for it depends on the opposition too.
#
# If the best two players have equal floors, the game goes *past the floor*, to their next lowest colours. That takes many games to
# measure, so we ask the quick player too. <span data-conclusion="tigris.board-past-floor-rare">Between two `balanced` players, fewer than one game in ten goes past the floor</span>
# (<span data-result="tigris.board-past-floor-balanced">4%</span>). <span data-conclusion="tigris.board-crowded-scores">With four, scores are lower and it happens more often</span>
# (<span data-result="tigris.board-past-floor-balanced-four">21%</span>).

# %% tags=["hide-input"]
record.table(
    "board-deciding",
    ["Player", "Two", "Three", "Four"],
    [[name, *(runs[n, name].past_the_floor.plus_minus(".0%") for n in TABLES)] for name in PANEL],
    caption="The panel's games that go past the floor, by the size of the table, with {=95%} margins.",
)

# %% [markdown]
# ## What a war really pays
#
# The post offers four points in one colour as what a war pays. By the
# rules, each side counts the tiles of the war's colour in its own kingdom and adds more from hand.
# The defender wins ties. The winner scores one point for the beaten leader, and one for each tile
# that the loser forfeits. Here is a war from the game above, and {numref}`tigris.board-war-pay` counts
# the pay of the panel's wars.

# %% tags=["hide-input"]
costly = [war for war in wars if len(war.removed) > 1]
if war := min(costly, key=lambda war: len(war.rows), default=None):
    record.model("board-shown-war", war.award.points)
    record.figure(
        "board-war",
        draw.war(war),
        caption="""A war, step by step. Strength is the outlined tiles on the board plus those added from hand.
        The loser's leader and tiles leave the board, and the winner scores {board-shown-war}.""",
        alt="""Three views of the same part of the board: two separate kingdoms; the same kingdoms joined by
        one tile, with the two rival leaders and their supporting tiles outlined; and the gaps left where the
        loser's tiles stood.""",
    )

# %% tags=["hide-input"]
record.model("board-war-mean", tuned.mean_war_pay, ".1f")
record.model("board-war-mean-four", tuned_four.mean_war_pay, ".1f")
record.model("board-war-mean-learned", learned.mean_war_pay, ".1f")
record.model("board-war-four", tuned.war_pay[3], ".0%")
record.model("board-war-four-or-more", tuned.wars_paying(4), ".0%")
record.model("board-war-four-or-more-four", tuned_four.wars_paying(4), ".0%")
record.model("board-war-four-or-more-learned", learned.wars_paying(4), ".0%")
wars_paying_four_or_more = by_table(lambda run: run.wars_paying(4))
wars_paying_three_or_more = by_table(lambda run: run.wars_paying(3))
record.conclude(
    "board-wars-pay-less",
    all_of(below(wars_paying_four_or_more[table], 0.5) for table in wars_paying_four_or_more),
    control=(
        "calling three points a good war",
        all_of(below(wars_paying_three_or_more[table], 0.5) for table in wars_paying_three_or_more),
    ),
    on=["board-war-four-or-more", "board-war-four-or-more-learned"],
)
record.figure(
    "board-war-pay",
    lambda table: chart.war_pay(
        {
            players: {name: list(pay.values()) for name, pay in by_name.items()}
            for players, by_name in table.nested().items()
        },
        assumed=4,
    ),
    data=Table(
        ["Players", "Player", "Pay (points; the last is that or more)", "Wars (share)"],
        [
            (n, name, pay, share)
            for (n, name), run in runs.items()
            if n != 3
            for pay, share in enumerate(run.war_pay, start=1)
        ],
    ),
    caption="""<span data-conclusion="board-wars-pay-less">Four points is a good war: for every player and
    table, most wars pay one, two or three.</span>""",
    alt="""Lines for the share of wars that paid each number of points, for each player. For two
    searching players {board-war-four} of wars pay exactly four.""",
)
record.clarify(
    "war-pays-four",
    "What a war pays",
    "Four points, in one sphere",
    """A war pays one point, plus one for each tile removed. At a table of two the mean is {board-war-mean} for our
    best hand-tuned player, and {board-war-mean-learned} for the first learned one. That is before the tiles spent on it.""",
    holds=all_of(between(run.wars_paying(4), 0.1, 0.9) for run in runs.values()),
    reading="""The post uses four as an example, and says elsewhere that a war pays several points. We count
    the example as fair if, for every player on the panel, at least a tenth of wars reach it and at least a tenth fall short.""",
)

# %% [markdown]
# That pay is not all profit. A tile added to a war is gone, and so is the point that it might have scored in
# peace. So let us charge one point for each. That price is our choice, and a harsh one, for adding a tile takes no action and
# the hand is refilled at the end of the turn. The *winner's net* is the pay less the tiles that the winner added. The
# *starter's net* belongs to the player who joined the two kingdoms, win or lose: its winnings, less the tiles that it added and the joining tile.

# %% tags=["hide-input"]
starter = each(lambda run: run.starter_net)
for suffix, run in {"": tuned, "-learned": learned, "-learned-four": learned_four}.items():
    record.model(f"board-winner-net{suffix}", run.winner_net, ".1f")
    record.model(f"board-starter-net{suffix}", run.starter_net, "+.1f")
net_of_the_winner = by_table(lambda run: run.winner_net)
pay_of_the_winner = by_table(lambda run: run.mean_war_pay)
record.conclude(
    "board-winner-nets-less",
    all_of(
        [
            *(below(net_of_the_winner[table], 3) for table in net_of_the_winner),
            *(above(runs[2, name].winner_net, 0) for name in PANEL),
        ]
    ),
    control=(
        "no charge for tiles",
        all_of(below(pay_of_the_winner[table], 3) for table in pay_of_the_winner),
    ),
    on=["board-winner-net", "board-winner-net-learned", "board-winner-net-learned-four"],
)
record.conclude(
    "board-learned-net-less",
    all_of(below(starter[n, name], starter[n, "search"]) for n in (2, 4) for name in LEARNED),
    on=["board-starter-net", "board-starter-net-learned"],
)
net_from_starting_a_war = {name: starter[2, name] for name in PANEL}
pay_from_starting_a_war = {name: runs[2, name].starter_pay for name in PANEL}
record.conclude(
    "board-starter-splits",
    all_of(
        [
            above(net_from_starting_a_war["search"], 0.5),
            *(below(net_from_starting_a_war[name], 0.5) for name in LEARNED),
        ]
    ),
    control=(
        "no charge for tiles",
        all_of(below(pay_from_starting_a_war[name], 0.5) for name in LEARNED),
    ),
    on=["board-starter-net", "board-starter-net-learned"],
)
record.conclude(
    "board-learned-starters-lose",
    all_of(below(starter[4, name], 0) for name in LEARNED),
    on=["board-starter-net-learned-four"],
)
NETS = {"pay": "mean_war_pay", "winner's net": "winner_net", "starter's net": "starter_net"}
record.figure(
    "board-war-net",
    lambda table: chart.grid(table.rows, "Points for the mean war", percent=False),
    data=Table(
        ["Players", "Player", "Measure", "Mean for one war (points)"],
        [(*row, key, getattr(run, net)) for row, run in runs.items() for key, net in NETS.items()],
    ),
    caption="""<span data-conclusion="board-winner-nets-less">For every player, the winner of the mean war nets less than three points, though at a
    table of two it is still ahead.</span> <span data-conclusion="board-learned-net-less">At tables of two and four, starting a war nets the learned players less than it nets
    search.</span>""",
    alt="""Bars for a war's pay, its winner's net and its starter's net. At a table of two, search's winner nets
    {board-winner-net} and its starter {board-starter-net}. For the first learned player those are
    {board-winner-net-learned} and {board-starter-net-learned}.""",
)

# %% [markdown]
# Here the panel splits ({numref}`tigris.board-war-net`). <span data-conclusion="tigris.board-starter-splits">At a table of two, `search` nets more than half a point from starting a war
# (<span data-result="tigris.board-starter-net">+1.1</span>), and no learned player does.</span>
# <span data-conclusion="tigris.board-learned-starters-lose">At a table of four, each learned player's net is a loss
# (<span data-result="tigris.board-starter-net-learned-four">−0.7</span> for the first).</span> That need not be a blunder. A war also throws a rival's leader off the board and
# breaks up a kingdom, and a tile that is spent might never have scored. This account leaves both out.
#
# ## How often is the floor level?
#
# The post's *w* is the number of a player's colours that are level at the floor, and so
# [the price of one point of score](scoring.ipynb). It is only worth watching if it is often more than one.
# {numref}`tigris.board-w-in-play` counts it during play, and {numref}`tigris.board-w-at-end` at the end.

# %% tags=["hide-input"]
MULTIPLICITIES = [f"w = {w}" for w in (1, 2, 3, 4)]
lone_in_play = each(lambda run: run.multiplicity_in_play[0])
lone_at_end = each(lambda run: run.colours.multiplicity[0])
lone_toy, lone_steered = (
    {row: toy.multiplicity[0] for row, toy in by.items()} for by in toys.values()
)
record.model("board-w1-play", lone_in_play[2, "search"], ".0%")
record.model("board-w1-play-four", lone_in_play[4, "search"], ".0%")
record.model("board-w1-end", lone_at_end[2, "search"], ".0%")
record.model("board-w1-end-four", lone_at_end[4, "search"], ".0%")
record.model("board-w1-final", tuned.final_multiplicity[0], ".0%")
record.model("board-w1-toy", lone_toy[2, "search"], ".0%")
record.model("board-w1-steered", lone_steered[2, "search"], ".0%")
turns_with_one_colour_lowest = by_table(lambda run: run.multiplicity_in_play[0])
endings_with_one_colour_lowest = by_table(lambda run: run.colours.multiplicity[0])
tables = list(turns_with_one_colour_lowest)
record.conclude(
    "board-level-floors-common",
    all_of(below(turns_with_one_colour_lowest[table], 4 / 5) for table in tables),
    control=(
        "the end of the game alone",
        all_of(below(endings_with_one_colour_lowest[table], 4 / 5) for table in tables),
    ),
    on=["board-w1-play", "board-w1-play-four"],
)
record.conclude(
    "board-level-floors-at-four",
    all_of(below(lone_in_play[4, name], lone_in_play[2, name]) for name in PANEL),
    on=["board-w1-play", "board-w1-play-four"],
)
record.conclude(
    "board-ends-uneven",
    all_of(above(lone_at_end[2, name], lone_steered[2, name]) for name in PANEL),
    on=["board-w1-end", "board-w1-steered"],
)
record.conclude(
    "board-treasures-level",
    all_of(below(runs[2, name].final_multiplicity[0], lone_at_end[2, name]) for name in PANEL),
    on=["board-w1-end", "board-w1-final"],
)
record_bars(
    "board-w-in-play",
    "Floor multiplicity",
    MULTIPLICITIES,
    {row: run.multiplicity_in_play for row, run in runs.items() if row[0] != 3},
    "Turns that end so",
    caption="""<span data-conclusion="board-level-floors-common">Every player ends more than a fifth of its turns on a level
    floor</span>, and <span data-conclusion="board-level-floors-at-four">a table of four makes that more common</span>. This counts the
    opening turns, when several colours are still empty.""",
    alt="""Bars for the share of turns that end with each floor multiplicity. For the search player one sphere
    is alone at the floor after {board-w1-play} of turns with two players, and {board-w1-play-four} with four.""",
)
record_bars(
    "board-w-at-end",
    "Floor multiplicity",
    MULTIPLICITIES,
    {row: run.colours.multiplicity for row, run in runs.items() if row[0] != 3},
    "Players who finish so, before treasures",
    {name: {row: toy.multiplicity for row, toy in by.items()} for name, by in toys.items()},
    caption="""<span data-conclusion="board-ends-uneven">At a table of two, every player finishes with one colour alone at the floor more often than
    the disciplined model does.</span>""",
    alt="""Bars for each floor multiplicity at the end of the game. For two searching players a single sphere
    is lowest in {board-w1-end} of portfolios. The toy model gives {board-w1-toy} with no discipline and
    {board-w1-steered} with the post's.""",
)

# %% [markdown]
# Perhaps games end so uneven because wars and monuments pay in lumps, which are harder to level than the model's single points.
# <span data-conclusion="tigris.board-treasures-level">At a table of two, treasures then do some of the levelling for every player.</span> For `search` they bring the
# share of lone floors from <span data-result="tigris.board-w1-end">91%</span> down to <span data-result="tigris.board-w1-final">65%</span>.
# [The next chapter](price.ipynb) asks what a level floor does to the worth of a point.
#
# ## Try it on your own games
#
# If your group keeps its scores, make a spreadsheet with a row for each player in each game, and
# columns headed red, blue, green and black. Enter the points before treasures. Then
#
# ```
# checkedplay tigris colours scores.csv
# ```
#
# runs the same colour test on real people, which is the test that the post asked for. Add
# `--figure colours.svg` to save the picture.
#
# ## What this does not show
#
# - **How experts play.** Our players look at most one turn ahead. They have no long plans, do not bluff,
#   and do not know who is winning. A strong human may find very different colours, wars and
#   monuments. The intervals measure sampling error only, and say nothing about that gap.
# - **Four independent opinions.** The learned players come from one recipe, run three times, and they share
#   their shortlist and rules of thumb with `search`. All four may have the same blind spot.
# - **That the engine has no mistake.** We have no recorded games to replay. Each rule is tested on a
#   drawn position, and thousands of random games are checked against a plain flood fill and a count
#   of the tiles. [The manual](../../book/manual/tigris-board.md) lists the rulings that we had to make.
# - **Anything about the variants**: the second board, the buildings or the wonder.
