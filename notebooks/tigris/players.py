# %% [markdown]
# # How strong are the players, and does knowing w win?
#
# The chapters on [the real board](board.ipynb) and [the price of a point](price.ipynb) rest on programs that play
# *Tigris & Euphrates*. How good are they? Here we rate them all on one scale.
# <span data-conclusion="tigris.board-learned-stronger">The players that learned the game by themselves beat the best hand-tuned player of those chapters</span>. Taken together, they win
# <span data-result="tigris.board-learned-wins">79%</span> of their two-player games against it.
#
# Then we use them to test a warning in Jacob Stephens's post *The Price of a Point* {cite}`stephens`. You score in four colours, or spheres, and
# the lowest decides the game, so it is tempting to judge a position by that one alone, with `min()`.
# <span data-conclusion="tigris.board-min-loses">A player that counts all four spheres beats a twin that uses `min()`</span>, in
# <span data-result="tigris.board-beats-min">75%</span> of two-player games. But that is no proof that it pays to count the spheres
# level at the floor, the post's $w$:
# <span data-conclusion="tigris.board-total-beats-min">a twin that only adds up its spheres beats `min()` too</span>.
#
# Every result here is labelled **Model**. We have no games against people.

# %% tags=["parameters"]
seed = 1  # each contest takes the next seed; the players were tuned on seeds from 1000 upwards
scale = 1.0  # multiplies every number of games
games = 300  # for two quick players; a close contest has more
search_games = 70  # for a contest with `search`
deep_games = 18  # for `learned-search`, which takes about a second a game
budget = 9  # play-outs behind each action of `search`
workers = 0  # 0 uses every core; the results are the same for any number
scheduler = ""  # or the address of a Dask scheduler

# %% tags=["hide-input"]
from functools import partial
from itertools import count, pairwise

import numpy as np

from checkedplay.experiment import above, all_of, between, proportion
from checkedplay.experiment.ratings import ratings
from checkedplay.plots.tigris import board_charts as chart
from checkedplay.publish import Record, Table, show_source, store_batches, stored
from checkedplay.tigris.board import PANEL, player, selfplay
from checkedplay.tigris.board.players.appraisal import weigh

record = Record("tigris")
store_batches()
games, search_games, deep_games = (
    max(2, round(scale * number)) for number in (games, search_games, deep_games)
)
record.model("board-deep-games", deep_games)
record.model("board-ladder-budget", budget)
SPECS = PANEL | {
    "learned 1, width=1": "learned:run=1,width=1",
    "min": "balanced-min",
    "total": "balanced-total",
    "flat": "balanced:first=40,second=20,third=20,fourth=20",
    "steep": "balanced:first=90,second=7,third=2,fourth=1",
}
contests, seeds = [], count(seed)
play = partial(selfplay, budget=budget, workers=workers, scheduler=scheduler)


def duel(first, second, games, players=2):
    """Play a contest on deals of its own, and give the first player's share of the wins."""
    names = [SPECS.get(name, name) for name in (first, second)] * (players // 2)
    contests.append(play(names, games, seed=next(seeds)))
    return contests[-1].wins_of(names[0])


def control_duel(first, second):
    """Play a contest that is not rated, and so may share the deals of another."""
    names = [SPECS.get(name, name) for name in (first, second)]
    return play(names, 2 * games, seed=seed).wins_of(names[0])


def record_duels(name, shares, **words):
    rows = [(*contest, share) for contest, share in shares.items()]
    record.figure(
        name,
        lambda table: chart.duels(
            {(n, f"{a} v. {b}"): share for n, a, b, share in table.rows},
            "Games won by the first named",
        ),
        data=Table(["Players", "Player", "Rival", "Wins (share of games)"], rows),
        **words,
    )


# %% [markdown]
# ## A ladder of players
#
# Our players see only what the rules {cite}`knizia` allow: the board, their own hand and their own points. They
# do not count the bag or the discards, and they keep no tally of a rival's score.
#
# - One picks evenly among the legal moves (`random`).
# - One takes the most points now, in any colour (`greedy`).
# - One adds to each sphere what it expects from its leaders, monuments and hand, and cares most for
#   the lowest (`balanced`). It tries out a few dozen moves, and counts a rival's gain as its own loss.
# - One takes the best few of those moves, deals the hidden tiles at random, and plays each move out to the end of
#   the next player's turn (`search`). In this book it has only <span data-result="tigris.board-ladder-budget">9</span> play-outs for each action, to save time.
# - Three value a position with a small network, trained on the results of its own games (`learned`, from three separate runs).
# - One plays its best moves out with the first of those networks (`learned-search`).
#
# In {numref}`tigris.board-ladder` each meets the one before it.

# %%
LEARNED = ["learned 1", "learned 2", "learned 3"]
steps = [
    ("greedy", "random", (games + 2) // 3),
    ("balanced", "greedy", games),
    ("search", "balanced", 4 * search_games),
    *((name, "search", search_games) for name in LEARNED),
    ("learned-search", "learned 1", deep_games),
]
ladder = {(2, first, second): duel(first, second, games) for first, second, games in steps}

# %% tags=["hide-input"]
wins = {first: share for (_, first, _), share in ladder.items()}
HAND_TUNED = ["greedy", "balanced", "search"]
for name in HAND_TUNED:
    record.model(f"board-ladder-{name}", wins[name], ".0%")
won = sum(wins[name].value * search_games for name in LEARNED)
learned_wins = proportion(won, len(LEARNED) * search_games, seed=seed)
record.model("board-learned-wins", learned_wins, ".0%")
record.conclude(
    "board-ladder-climbs",
    all_of(above(wins[name], 0.5) for name in HAND_TUNED),
    on=[f"board-ladder-{name}" for name in HAND_TUNED],
)
wins_against_search, its_wins = learned_wins, wins["search"].derived(lambda share: 1 - share)
record.conclude(
    "board-learned-stronger",
    above(wins_against_search, 0.5),
    control=("the next best hand-tuned player, balanced", above(its_wins, 0.5)),
    on=["board-learned-wins"],
)
record_duels(
    "board-ladder",
    ladder,
    caption="""<span data-conclusion="board-ladder-climbs">Up to search, each player beats the one before</span>, and
    <span data-conclusion="board-learned-stronger">the learned runs together beat search</span>. Every seating is used in turn, and nobody was tuned or
    trained on these deals. Here and below, the lines are {=95%} intervals.""",
    alt="""Seven bars. Greedy wins {board-ladder-greedy} of its games against random, balanced
    {board-ladder-balanced} against greedy, search {board-ladder-search} against balanced, and the learned runs
    {board-learned-wins} against search.""",
)

# %% [markdown]
# ## Does knowing w win games?
#
# The post does not claim that it does: it says that it found no new strategy. But we can ask.
# `balanced` sorts the four spheres that it expects, and takes a weighted sum, with the most weight on the lowest.

# %% tags=["hide-input"]
show_source(weigh)

# %% [markdown]
# Here is what it will pay for one more point in its first sphere, as the floor widens from one sphere to four.


# %%
@stored
def offer(name, spheres):
    weights, held = player(name).settings(), np.array(spheres)
    return weigh(held + np.array([1, 0, 0, 0]), weights) - weigh(held, weights)


floors = [5, 9, 9, 9], [5, 5, 9, 9], [5, 5, 5, 9], [5, 5, 5, 5]
offers = [offer("balanced", spheres) for spheres in floors]
for spheres, worth in zip(floors, offers, strict=True):
    print(spheres, worth)

# %% tags=["hide-input"]
record.conclude(
    "board-balanced-knows-w", all_of(above(narrow, wide) for narrow, wide in pairwise(offers))
)

# %% [markdown]
# So <span data-conclusion="tigris.board-balanced-knows-w">the wider the floor, the less it pays</span>: this player knows $w$. We make four twins that differ from it only in the weights.
#
# - **min** (`balanced-min`) puts all the weight on the floor. It has walked into the post's `min()` trap.
# - **total** (`balanced-total`) weights the spheres equally, and cares nothing for balance.
# - **flat** favours the floor, but cannot tell the other three spheres apart.
# - **steep** comes close to the rule itself: each sphere far outweighs the next one up.

# %%
pairings = [
    (2, "balanced", "min", games),
    (2, "search", "search-min", search_games),
    (2, "total", "min", games),
    (2, "total", "steep", 3 * games),
    (2, "balanced", "total", games),
    (2, "balanced", "flat", 3 * games),
    (4, "balanced", "min", (games + 2) // 3),
    (4, "balanced", "total", games),
]
duels = {(n, first, second): duel(first, second, games, n) for n, first, second, games in pairings}

# %% tags=["hide-input"]
record.model("board-beats-min", duels[2, "balanced", "min"], ".0%")
record.model("board-beats-min-search", duels[2, "search", "search-min"], ".0%")
record.model("board-beats-min-four", duels[4, "balanced", "min"], ".0%")
record.model("board-beats-total", duels[2, "balanced", "total"], ".0%")
record.model("board-beats-total-four", duels[4, "balanced", "total"], ".0%")
record.model("board-beats-flat", duels[2, "balanced", "flat"], ".0%")
record.model("board-total-v-min", duels[2, "total", "min"], ".0%")
record.model("board-total-v-steep", duels[2, "total", "steep"], ".0%")
wins_against_its_min_twin = {
    "balanced": duels[2, "balanced", "min"],
    "search": duels[2, "search", "search-min"],
    "balanced at a table of four": duels[4, "balanced", "min"],
}
wins_of_balanced_against = {twin: duels[2, "balanced", twin] for twin in ("flat", "total")}
wins_of_balanced_against["steep"] = control_duel("balanced", "steep")
wins_against_min = {"total": duels[2, "total", "min"], "greedy": control_duel("greedy", "min")}
record.conclude(
    "board-min-loses",
    all_of(above(wins_against_its_min_twin[name], 0.55) for name in wins_against_its_min_twin),
    control=("another change of weights", above(wins_of_balanced_against["flat"], 0.55)),
    on=["board-beats-min", "board-beats-min-search", "board-beats-min-four"],
)
record.conclude(
    "board-total-beats-min",
    above(wins_against_min["total"], 0.5),
    control=(
        "a player that adds up only the points it has now",
        above(wins_against_min["greedy"], 0.5),
    ),
    on=["board-total-v-min"],
)
record.conclude("board-total-beats-steep", above(duels[2, "total", "steep"], 0.5))
record.conclude(
    "board-flat-keeps-up",
    all_of(between(wins_of_balanced_against[twin], 0.4, 0.6) for twin in ("flat", "total")),
    control=("the steep twin", between(wins_of_balanced_against["steep"], 0.4, 0.6)),
    on=["board-beats-flat", "board-beats-total"],
)
record.conclude("board-balance-pays-at-four", above(duels[4, "balanced", "total"], 0.5))
record_duels(
    "board-duels",
    duels,
    caption="""<span data-conclusion="board-min-loses">Scoring by the floor alone loses to counting every sphere</span>, but
    <span data-conclusion="board-total-beats-min">it loses to the plain total as well</span>. A table of four has two copies of each
    player, in every seating.""",
    alt="""Eight bars against a line at one half. With two players, balanced wins {board-beats-min} against min,
    {board-beats-total} against total and {board-beats-flat} against flat; total wins {board-total-v-min} against
    min and {board-total-v-steep} against steep; and search wins {board-beats-min-search} against its own min. With
    four, balanced wins {board-beats-min-four} against min and {board-beats-total-four} against total.""",
)

# %% [markdown]
# For these players the trap is real ({numref}`tigris.board-duels`). <span data-conclusion="tigris.board-min-loses">`balanced` beats **min** at both sizes of table, and `search` beats
# its own such twin.</span> It would be easy to stop there and credit $w$, but the other twins forbid it.
# <span data-conclusion="tigris.board-total-beats-min">**total**, which knows nothing of floors, also beats **min**, in
# <span data-result="tigris.board-total-v-min">65%</span> of their games.</span> <span data-conclusion="tigris.board-total-beats-steep">It even beats **steep**, in
# <span data-result="tigris.board-total-v-steep">62%</span>.</span> That suggests that the rule which ranks finished games is a poor guide to unfinished ones,
# and fits [what an early point is worth](price.ipynb). And <span data-conclusion="tigris.board-flat-keeps-up">with two players, `balanced` wins only
# four to six games in ten against **flat**, or even against **total**</span>.
#
# So <span data-conclusion="tigris.board-min-loses">these players do better for valuing points above the floor</span>. Some care for balance
# can help too: <span data-conclusion="tigris.board-balance-pays-at-four">at a table of four `balanced` beats **total**</span>, with
# <span data-result="tigris.board-beats-total-four">62%</span> of the wins. Whether it pays to tell
# the higher spheres apart, as $w$ does, these games leave open.
#
# ## One scale for all
#
# We fit ratings on Elo's scale to all the two-player games above, with `search` at zero ({numref}`tigris.board-ratings`). A lead of
# <span data-given>200</span> means winning about three games in four. We add one more player: the learned one of
# the chapter on prices, which judges one action at a time (`width=1`).

# %%
duel("learned 1, width=1", "search", search_games // 2 + 1)
rated = ratings([contest for contest in contests if len(contest.names) == 2], anchor="search")

# %% tags=["hide-input"]
labels = {spec: name for name, spec in SPECS.items() if ":" in spec}
rating_of = {labels.get(spec, spec): rating for spec, rating in rated.items()}
for name in ("greedy", "balanced", *LEARNED):
    record.model(f"board-rating-{name.replace(' ', '-')}", rating_of[name], "+.0f")
record.figure(
    "board-ratings",
    lambda table: chart.ratings(table.nested()),
    data=Table.of(rating_of, "Player", "Rating (Elo points above search)"),
    caption="""Every player on one scale. An interval runs off the chart if a player never won, or never lost. The
    slow learned-search played only {board-deep-games} games.""",
    alt="""A rating and an interval for each player, with search at zero. The learned runs are at
    {board-rating-learned-1}, {board-rating-learned-2} and {board-rating-learned-3}, balanced is at {board-rating-balanced} and
    greedy at {board-rating-greedy}.""",
)

# %% [markdown]
# ## What this does not show
#
# - **How they would fare against people.** The scale is tied to our own programs. None has long plans,
#   bluffs, or knows who is winning.
# - **The order of close neighbours.** Where two intervals overlap, these games may not tell the players
#   apart. [The manual](../../book/manual/performance.md) has longer contests, against `search` at its full budget.
# - **The best that each twin could do.** The weights of `balanced` were tuned in two-player games, and the twins'
#   other settings were not tuned again.
