# %% [markdown]
# # Which colour runs short on the real board?
#
# In *Tigris & Euphrates* {cite}`knizia` your score is your lowest colour. Red tiles are the commonest, so in
# [the toy model](model.ipynb) of Jacob Stephens's post {cite}`stephens`,
# <span data-conclusion="tigris.shortage-magnified">a player who takes points as they come usually ends up short of green or black</span>.
# The post doubts that real games go that way, and leaves the test undone. So we wrote the whole game, and
# [three programs](players.ipynb) to play it: one hand-tuned, and two self-taught, the learned player and the tactician. Every result here is a **Model**: true of them, and not of experts.
#
# **The bag is no guide.** <span data-conclusion="tigris.board-red-short">Red is a third of the bag, but under three tenths of the points.</span>
# <span data-conclusion="tigris.board-red-floor-beyond-toy">It ends lowest more than twice as often as it would for a player who took points as they came</span> ({numref}`tigris.board-floor`).
# Yet the game does not force that: <span data-conclusion="tigris.red-is-a-habit">in games for two, a program that tries harder for red more than halves the shortage, and
# wins nearly as often</span>.

# %% tags=["parameters"]
seed = 20  # the players were tuned, and the bounds chosen, on seeds from 1000 upwards
scale = 1.0  # multiplies every number of games
games = 1200  # for each learned player, at each size of table
search_games = 600  # the same for the hand-tuned player
chase_games = 1600  # for each way to chase a colour
budget = 9  # play-outs behind each action of the hand-tuned player
shown_seed = 1  # the game that is drawn
workers = 0  # 0 uses every core; the results are the same for any number
scheduler = ""  # or the address of a Dask scheduler

# %% tags=["hide-input"]
from functools import partial

from checkedplay.experiment import above, all_of, below, between
from checkedplay.plots.tigris import board as draw
from checkedplay.plots.tigris import board_charts as chart
from checkedplay.publish import Record, Table, store_batches, stored
from checkedplay.tigris import BAG, COLOURS, TILES
from checkedplay.tigris.board import play_game, selfplay
from checkedplay.tigris.board.studies.commentary import commentary
from checkedplay.tigris.board.studies.toy import predict

record = Record("tigris")
store_batches()
games, search_games, chase_games = (
    max(2, round(scale * count)) for count in (games, search_games, chase_games)
)
play = partial(selfplay, seed=seed, budget=budget, workers=workers, scheduler=scheduler)
RED = COLOURS.index("red")
record.model("board-games", games)
record.model("board-search-games", search_games)
record.model("board-chase-games", chase_games)

runs = {}
for players in (2, 3, 4):
    networks = [f"learned:run={1 + seat % 3}" for seat in range(players)]
    runs[players, "hand-tuned"] = play(["search"] * players, search_games)
    runs[players, "learned"] = play(networks, games)
    runs[players, "tactician"] = play(["tactician"] * players, games)
at_random = {players: play(["random"] * players, games) for players in (2, 3, 4)}


def by_table(measure):
    return {f"{name} at a table of {n}": measure(run) for (n, name), run in runs.items()}


@stored
def toy_model(totals):
    return predict(totals, 0.0, BAG).sole_floor


toy = {row: toy_model(run.totals) for row, run in runs.items()}
two, four = runs[2, "tactician"], runs[4, "tactician"]
record.model("board-red-floor", two.colours.sole_floor[RED], ".0%")
record.model("board-red-floor-learned", runs[2, "learned"].colours.sole_floor[RED], ".0%")
record.model("board-red-floor-toy", toy[2, "tactician"][RED], ".0%")

games_with_red_lowest = by_table(lambda run: run.colours.sole_floor[RED])
twice_the_model = by_table(lambda run: 2 * toy_model(run.totals)[RED])
their_games_with_red_lowest = at_random[2].colours.sole_floor[RED]
twice_the_model_for_them = 2 * toy_model(at_random[2].totals)[RED]
record.conclude(
    "board-red-floor-beyond-toy",
    all_of(
        above(games_with_red_lowest[table], twice_the_model[table]) for table in twice_the_model
    ),
    control=(
        "players who move at random",
        above(their_games_with_red_lowest, twice_the_model_for_them),
    ),
    on=["board-red-floor", "board-red-floor-learned", "board-red-floor-toy"],
)
record.figure(
    "board-floor",
    lambda table: chart.grid(table.rows, "Games that end with it lowest (%)", "the toy model"),
    data=Table(
        ["Players", "Program", "Colour", "Alone lowest (share of games)", "In the toy model"],
        [
            (*row, colour, run.colours.sole_floor[k], toy[row][k])
            for row, run in runs.items()
            for k, colour in enumerate(COLOURS)
        ],
    ),
    caption="""How often a player finishes with each colour alone lowest, before treasures. The model, with no
    steering, seldom leaves red there. The short lines are {=95%} intervals.""",
    alt="""Bars for each colour, program and size of table, with marks for the toy model. At a table of two, red ends
    lowest in {board-red-floor} of the tactician's games and {board-red-floor-learned} of the learned players', where the model
    says {board-red-floor-toy}.""",
)

# %% [markdown]
# ## Where does the red go?
#
# A red tile is a temple, and has other work than scoring. Leaders must stand beside one, and a revolt burns
# several to pay a single point. Monuments, which bring <span data-result="tigris.board-monument-cause">27%</span> of the tactician's points at a table of
# two, pay each colour alike. So red is <span data-result="tigris.board-red-bag">33%</span> of the bag and <span data-result="tigris.board-red-points">24%</span> of that player's
# points. The rules alone do not do this: two players who move at random blunder into revolts, and score
# <span data-result="tigris.board-red-points-random">50%</span> of their points in red.

# %% tags=["hide-input"]
record.rule("board-red-bag", BAG[RED] / sum(BAG), ".0%")
record.model("board-red-points", two.colours.shares[RED], ".0%")
record.model("board-red-points-tuned", runs[2, "hand-tuned"].colours.shares[RED], ".0%")
record.model("board-red-points-random", at_random[2].colours.shares[RED], ".0%")
record.model("board-monument-cause", two.causes["monument"], ".0%")
points_in_red = by_table(lambda run: run.colours.shares[RED])
their_points_in_red = at_random[2].colours.shares[RED]
record.conclude(
    "board-red-short",
    all_of(below(points_in_red[table], 0.3) for table in points_in_red),
    control=("players who move at random", below(their_points_in_red, 0.3)),
    on=["board-red-bag", "board-red-points", "board-red-points-tuned"],
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdict: show {type}"}
p_values = [run.colours.p_value(tiles) for run in runs.values() for tiles in (TILES, BAG)]
record.support(
    "colour-hypothesis",
    "The post's doubt about its own arrival rule",
    "Points probably do not arrive in proportion to tile counts, but nobody has tested it",
    """Red is {board-red-bag} of the bag. At a table of two it is {board-red-points} of the tactician's points,
    and {board-red-points-tuned} of our hand-tuned player's.""",
    holds=all(p is not None and p < 0.001 for p in p_values) or None,  # not to reject shows nothing
    reading="""Self-play stands in for recorded games. The verdict requires that Hotelling's test, over
    whole games, reject proportionality at the {=0.1%} level for each program and size of
    table, against both the box and the bag.""",
)

# %% [markdown]
# ## Is any shortage forced?
#
# We can make a program chase a colour, by telling it that it has fewer points there than it really has.
# Then it plays against a twin that knows the truth.


# %% tags=["hide-input"]
def chase(spec, colour, points, games):
    """Give how often the chaser ends with that colour lowest, and its wins."""
    run = play([f"{spec},{colour}={-points}", spec], games)
    return run.sole_floor_by_player[0][COLOURS.index(colour)], run.wins[0]


TACTICIAN, LEARNED = "tactician:width=1", "learned:width=1"
twins = {spec: play([spec] * 2, 2 * chase_games) for spec in (TACTICIAN, LEARNED)}
chased = {
    colour: {
        0: (twins[TACTICIAN].colours.sole_floor[k], twins[TACTICIAN].wins[0]),
        3: chase(TACTICIAN, colour, 3, chase_games * (3 if colour == "red" else 1)),
        6: chase(TACTICIAN, colour, 6, chase_games),
    }
    for k, colour in enumerate(COLOURS)
}
red_lowest, wins = {}, {}
red_lowest["tactician"], wins["tactician"] = chased["red"][3]
red_lowest["learned"], wins["learned"] = chase(LEARNED, "red", 3, 3 * chase_games)
half_as_often_as_before = {
    name: twins[spec].colours.sole_floor[RED].derived(lambda share: share / 2)
    for name, spec in {"tactician": TACTICIAN, "learned": LEARNED}.items()
}
wins_when_chasing_hard = {colour: chased[colour][6][1] for colour in COLOURS}
lowest_when_chased_hard = {colour: chased[colour][6][0] for colour in COLOURS}
lowest_when_left_alone = {colour: chased[colour][0][0] for colour in COLOURS}
record.model("chase-red-before", lowest_when_left_alone["red"], ".0%")
record.model("chase-red-after", red_lowest["tactician"], ".0%")
record.model("chase-red-wins", wins["tactician"], ".0%")
record.model("chase-red-wins-learned", wins["learned"], ".0%")
record.model("chase-red-hard-wins", wins_when_chasing_hard["red"], ".0%")
record.conclude(
    "red-is-a-habit",
    all_of(
        [
            *(below(red_lowest[name], half_as_often_as_before[name]) for name in wins),
            *(between(wins[name], 0.45, 0.55) for name in wins),
        ]
    ),
    control=("chasing red twice as hard", between(wins_when_chasing_hard["red"], 0.45, 0.55)),
    on=["chase-red-before", "chase-red-after", "chase-red-wins", "chase-red-wins-learned"],
)
record.conclude(
    "no-shortage-forced",
    all_of(below(lowest_when_chased_hard[colour], 1 / 20) for colour in COLOURS),
    control=(
        "chasing nothing",
        all_of(below(lowest_when_left_alone[colour], 1 / 20) for colour in COLOURS),
    ),
)
record.conclude(
    "chasing-hard-loses",
    all_of(below(wins_when_chasing_hard[colour], 0.5) for colour in COLOURS),
    on=["chase-red-hard-wins"],
)
record.figure(
    "board-chase",
    lambda table: chart.chasing(
        {c: {row[1]: row[2:] for row in table.rows if row[0] == c} for c in COLOURS}
    ),
    data=Table(
        ["Colour", "Pretends to lack (points)", "Ends with it lowest (share)", "Wins (share)"],
        [(c, points, *found) for c in COLOURS for points, found in chased[c].items()],
    ),
    caption="The tactician chases one colour, at a table of two. The harder it tries, the less it lacks it.",
    alt="""Two panels with a line for each colour. With a pretence of three points, red ends lowest in {chase-red-after} of games
    in place of {chase-red-before}, and the chaser wins {chase-red-wins}. With six it wins {chase-red-hard-wins}.""",
)

# %% [markdown]
# No colour is bound to run short: <span data-conclusion="tigris.no-shortage-forced">chase any one hard, and it ends lowest in fewer than one game in twenty</span>.
# Another takes its place, though, and <span data-conclusion="tigris.chasing-hard-loses">the hard chaser loses more games than it wins</span>.
# A gentler chase of red is nearly free. It cuts the shortage from <span data-result="tigris.chase-red-before">29%</span> of games to
# <span data-result="tigris.chase-red-after">5%</span>, and the chaser still wins <span data-result="tigris.chase-red-wins">48%</span>.
#
# ## What does a game look like?


# %% tags=["hide-input"]
@stored
def watch(seed):
    game = play_game(["tactician"] * 3, seed=seed, number=0)
    return game.steps[9 * len(game.steps) // 10].position, commentary(game)


late, comments = watch(shown_seed)
record.model("board-shown-turn", late.turn)
record.figure(
    "board-position",
    draw.position(late),
    caption="""Three tacticians, after {board-shown-turn} turns. Discs are leaders: P for priest, F for
    farmer, T for trader and K for king, with the seat's number. A large square is a monument.""",
    alt="""A board of sixteen columns and eleven rows, crossed by two rivers. Tiles of four colours form
    several branching kingdoms, in which the leaders of three players stand beside temples.""",
)
record.explorable(
    "board-game", comments | {"seed": shown_seed, "number": 0}, title="Step through this game"
)

# %% [markdown]
# The post takes four points as what a war pays. That is a good war:
# <span data-conclusion="tigris.board-wars-pay-less">most pay three or fewer</span>, and that is before the tiles spent on them.
# A crowded table keeps scores low and close, so that
# <span data-conclusion="tigris.board-ties-at-four">with four players, more than one game in six goes to a tie-break</span> ({numref}`tigris.board-mean-game`).

# %% tags=["hide-input"]
record.model("board-war-mean", two.mean_war_pay, ".1f")
record.model("board-war-mean-tuned", runs[2, "hand-tuned"].mean_war_pay, ".1f")
record.model("board-past-floor", two.past_the_floor, ".0%")
record.model("board-past-floor-four", four.past_the_floor, ".0%")
wars_paying_four_or_more = by_table(lambda run: run.wars_paying(4))
wars_paying_two_or_more = by_table(lambda run: run.wars_paying(2))
record.conclude(
    "board-wars-pay-less",
    all_of(below(wars_paying_four_or_more[table], 0.5) for table in wars_paying_four_or_more),
    control=(
        "calling two points a good war",
        all_of(below(wars_paying_two_or_more[table], 0.5) for table in wars_paying_two_or_more),
    ),
    on=["board-war-mean", "board-war-mean-tuned"],
)
tie_breaks_at_four, tie_breaks_at_two = (
    {name: run.past_the_floor for (n, name), run in runs.items() if n == size} for size in (4, 2)
)
record.conclude(
    "board-ties-at-four",
    all_of(above(tie_breaks_at_four[name], 1 / 6) for name in tie_breaks_at_four),
    control=(
        "a table of two",
        all_of(above(tie_breaks_at_two[name], 1 / 6) for name in tie_breaks_at_two),
    ),
    on=["board-past-floor-four", "board-past-floor"],
)
record.table(
    "board-mean-game",
    ["Table", "Winner's score", "Tie-breaks"],
    [
        [
            f"{n} × {name}",
            run.winning_floor.plus_minus(".1f"),
            run.past_the_floor.plus_minus(".0%"),
        ]
        for (n, name), run in runs.items()
    ],
    caption="The average game, to set beside your own. The margins are {=95%} intervals.",
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdict: show {type}"}
record.clarify(
    "war-pays-four",
    "What a war pays",
    "Four points, in one sphere",
    """A war pays one point, plus one for each tile removed. At a table of two the mean is {board-war-mean} for the
    tactician, and {board-war-mean-tuned} for our hand-tuned player. That is before the tiles spent on it.""",
    holds=all_of(between(run.wars_paying(4), 0.1, 0.9) for run in runs.values()),
    reading="""The post uses four as an example, and says elsewhere that a war pays several points. We count
    the example as fair if, for each program, at least a tenth of wars reach it and at least a tenth fall short.""",
)

# %% [markdown]
# ## How sure is this?
#
# Each program met its own kind <span data-result="tigris.board-games">1,200</span> times at each size of table (the slow hand-tuned one,
# <span data-result="tigris.board-search-games">600</span> times). Each chase is at least <span data-result="tigris.board-chase-games">1,600</span> games, by players that judge one action at a time.
# A result has to hold for all three programs at all three tables, except the chases: those are for two players, and only red
# was chased by the learned player too.
#
# - **Experts may differ.** Our programs have no long plans, do not bluff, and do not know who is winning.
# - **The engine could be wrong.** We have no recorded games to replay. Each rule has its tests, and
#   [the manual](../../book/manual/tigris-board.md#rules-and-rulings) lists our rulings. We play no variants.
# - **You can run the post's test on people.** Keep your group's points in columns headed red, blue, green and black, and
#   give the file to [`checkedplay tigris colours`](../../book/manual/tigris-board.md#tigris-colours).
