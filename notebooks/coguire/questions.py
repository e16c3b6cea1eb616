# %% [markdown]
# # Questions: four things that the post asks its readers
#
# Coguire is a version of the board game *Acquire*. You lay tiles that grow and merge hotel chains,
# and buy their shares. A chain pays bonuses to its two largest holders when it is swallowed, or when
# the game ends. The post *Why our Coguire player sometimes buys nothing* {cite}`coguire` closes with four open
# questions, and we put each to our strongest players.
#
# 1. Is the share that ties for first place worth its price?
#    <span data-conclusion="coguire.tie-with-cash">In a large chain and with cash to spare it beats buying nothing by over <span data-given>\$600</span>, for our tuned player and on
#    average for our self-taught ones.</span> <span data-conclusion="coguire.tie-large">But over all large chains it brings each of them less than its bonus promises.</span>
# 2. When is growing a chain bad?
#    <span data-conclusion="coguire.small-growth-costs">On the whole, while the chain is small. That holds for our tuned player, and on average for our
#    self-taught ones.</span>
# 3. What foretells a merger? Look for the empty cells that would cause one.
#    <span data-conclusion="coguire.bridges-best">Their share of all the empty cells beats every feature of another kind that we measured.</span>
# 4. How much cash should you keep when no tile of yours grows a chain?
#    <span data-conclusion="coguire.reserve-reverses">Keeping as much as you start with hurts each of our strong players, although it helps a simple one.</span>
#
# Advice that suits one player may only be mending its faults. So we ask a *panel* of four
# [players](bots.ipynb), each at a table of its own copies. One, `investor`, follows a formula that we
# tuned. The other three, called `learned`, are small neural networks that taught themselves in
# separate runs. A tuned player that also looks ahead may be stronger than `investor`, but it is too
# slow for these experiments. [The ratings](bots.ipynb) show how they all compare.
#
# These are **Model** results. Where one is not shown for every member, we say whom it holds for.

# %% tags=["parameters"]
coin_games = 1100  # for each learned player
investor_coin_games = 33000
forecast_games = 160
reserve_games = 300
faster = 6  # in those two studies, a tuned player plays this many times as many
small_reserve = 400
scale = 1.0  # of every sample
seed = 2
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from dataclasses import replace
from functools import partial
from operator import mul

import numpy as np

from checkedplay.coguire import player, price, tournament
from checkedplay.coguire.rules.state import STARTING_CASH
from checkedplay.coguire.studies.coins import coin_trial, evidence
from checkedplay.coguire.studies.forecasts import compare_forecasts
from checkedplay.coguire.studies.panel import LEARNED, PANEL, average
from checkedplay.coguire.studies.questions import PURSES, SIZES
from checkedplay.experiment import above, all_of, below
from checkedplay.plots.intervals import forest
from checkedplay.publish import Record, Table, show_source, store_batches

store_batches()
record = Record("coguire")
BOTH = ("investor", "learned")
SMALL, LARGE = SIZES
POOR, RICH = PURSES
THE_CHEAPEST_SHARE, THE_LEAST_SUCH_A_SHARE_COSTS = price("Luxor", 2), price("Luxor", 6)


def run(name, games, tuned_games=None):
    """Each table has deals of its own, and more of them if it is fast."""
    count = games if name in LEARNED else tuned_games or faster * games
    return {
        "games": max(8, round(scale * count)),
        "seed": seed + 100 * (*PANEL, "marginal").index(name),
        "workers": workers,
        "scheduler": scheduler,
    }


def summarise(key, answers, spec="$,.0f"):
    """Record the answer of investor, and the average answer of the learned players."""
    both = {"investor": answers["investor"], "learned": average(answers[name] for name in LEARNED)}
    for who in BOTH:
        record.model(f"{key}-{who}", both[who], spec)
    return both


def keys(*names):
    return [f"{name}-{who}" for name in names for who in BOTH]


def final(question, *group):
    return {name: trials[name][question][group].final for name in PANEL}


def paper(question, *group):
    return {name: trials[name][question][group].paper for name in PANEL}


def effects(question, column):
    """Every member's answer in each group, and the learned players' average on paper."""
    groups = [group for group in trials["investor"][question] if "all" not in group]
    found = {name: {} for name in (*PANEL, "on paper")}
    for size, label in groups:
        promised = average(paper(question, size, label)[name] for name in LEARNED)
        for name, gain in (final(question, size, label) | {"on paper": promised}).items():
            found[name].setdefault(size, {})[label] = gain
    return Table.of(found, "Player", "Size of the chain", column, "Change in lead ($)")


def draw_effects(table):
    series = {}
    for name, size, label, gain in table.rows:
        series.setdefault(name, {})[f"{size},\n{label}"] = gain
    return forest(series, "Change in the lead over the average rival")


# %% [markdown]
# ## Let a coin decide
#
# The first two questions each compare two moves. When such a choice comes up in a game, we toss a
# coin: heads the player makes the move, and tails it declines. Then the game goes on. We measure the
# player's *lead*: its final wealth less that of its average rival.
#
# Nothing but the coin separates heads from tails, so the gap between their average leads is what the
# move is worth. To cut the noise, we first subtract a network's guess at the lead, made before the toss.

# %% tags=["hide-input"]
show_source(evidence)

# %% [markdown]
# In these four made-up tosses, heads end a little above the guess and tails as far below it. The
# result is the gap between the two, although the leads themselves are far apart.

# %%
heads = np.array([1, 1, 0, 0])
guess = np.array([9000, -4000, 6000, 0])
lead = guess + np.array([300, 300, -300, -300])
print(evidence(heads, lead, guess).mean())

# %% [markdown]
# Now for real games. A chain of up to <span data-given>5</span> tiles is *small*, and any other is *large*. A player
# tosses at most once for each question in each chain, and is free to change course afterwards.
# So we mostly measure the first time that a choice comes up. The commonest choices get a toss on only
# some turns, picked at random.

# %%
trials = {name: coin_trial(name, **run(name, coin_games, investor_coin_games)) for name in PANEL}

# %% [markdown]
# ## What is the share that ties for first place worth?
#
# The buyer is one share behind a chain's largest holder. Heads it buys that share alone, and tails
# it buys nothing. We also count the gain *on paper*: at once, as if every bonus were paid now.
# {numref}`coguire.tie` shows both.

# %% tags=["hide-input"]
large_tie, large_tie_on_paper = final("tie", LARGE, "all"), paper("tie", LARGE, "all")
summarise("tie-large", large_tie)
summarise("tie-large-paper", large_tie_on_paper)
summarise("tie-small", final("tie", SMALL, "all"))
gain_when_short_of_cash = summarise("tie-large-poor", final("tie", LARGE, POOR))
gain_with_cash = summarise("tie-large-rich", final("tie", LARGE, RICH))
loss_from_growing = summarise("growth-behind", final("growth", SMALL, "behind"))
loss_on_paper = summarise("growth-behind-paper", paper("growth", SMALL, "behind"))
part_of_the_gain_kept = {
    name: large_tie[name].derived(partial(mul, 1 / large_tie_on_paper[name].low)) for name in PANEL
}
part_of_the_loss_kept = {
    who: loss_from_growing[who].derived(partial(mul, 1 / loss_on_paper[who].low)) for who in BOTH
}
record.conclude(
    "tie-large",
    all_of(below(part_of_the_gain_kept[name], 2 / 3) for name in PANEL),
    control=(
        "another choice made by the coin: growing a small chain from behind",
        all_of(below(part_of_the_loss_kept[who], 2 / 3) for who in BOTH),
    ),
    on=keys("tie-large", "tie-large-paper"),
)
record.conclude(
    "tie-with-cash",
    all_of(above(gain_with_cash[who], THE_LEAST_SUCH_A_SHARE_COSTS) for who in BOTH),
    control=(
        "the same share, for a buyer with under {=$3,000}",
        all_of(above(gain_when_short_of_cash[who], THE_LEAST_SUCH_A_SHARE_COSTS) for who in BOTH),
    ),
    on=keys("tie-large-rich"),
)
record.figure(
    "tie",
    draw_effects,
    data=effects("tie", "Buyer's cash"),
    caption="The tying share, by the size of the chain and the buyer's cash. "
    '<span data-conclusion="tie-large">Over all large chains, every member keeps under two thirds '
    "of the gain on paper.</span> The paper values drawn are the learned players' average.",
    alt="Four rows, for small and large chains and for little and much cash. Each has an interval "
    "for each member of the panel, and a point for the change on paper.",
)

# %% [markdown]
# In a large chain the share adds
# <span data-result="coguire.tie-large-paper-learned">\$3,519</span> to a learned player's lead on paper, and
# <span data-result="coguire.tie-large-learned">\$920</span> in the end. Rivals can reply, after all, and a player who waits may tie later.
# `investor` keeps <span data-result="coguire.tie-large-investor">\$751</span>.
#
# Those averages mix rich buyers with poor. For the poor, and for small chains, our sample is too small to give advice.
# <span data-conclusion="coguire.tie-with-cash">**With <span data-given>\$3,000</span> or more in hand, buy the tying share in a large chain rather than
# nothing.** That holds for `investor`, and on average for the learned players.</span>
#
# ## When is growing a chain bad?
#
# Now the player holds a tile that would raise a chain's price, and also a quiet tile that moves no
# price. The coin picks one. The other stays in the hand, so the question is whether to grow the chain
# *now*. The player may be behind the chain's largest other holder, level with it, or ahead
# ({numref}`coguire.growth`).

# %% tags=["hide-input"]
gain_in_the_end = summarise("growth-ahead", final("growth", SMALL, "ahead"))
gain_on_paper = summarise("growth-ahead-paper", paper("growth", SMALL, "ahead"))
record.conclude(
    "growth-on-paper",
    all_of(
        all_of(
            [
                below(paper("growth", size, "behind")[name], 0),
                above(paper("growth", size, "ahead")[name], 0),
            ]
        )
        for name in PANEL
        for size in SIZES
    ),
    on=keys("growth-behind-paper", "growth-ahead-paper"),
)
record.conclude(
    "growth-overstated",
    all_of(below(gain_in_the_end[who], gain_on_paper[who]) for who in BOTH),
    on=keys("growth-ahead", "growth-ahead-paper"),
)
cost_in_a_small_chain, cost_in_a_large_chain = (
    summarise(key, {name: -gain for name, gain in final("growth", size, "all").items()})
    for key, size in [("growth-cost-small", SMALL), ("growth-cost-large", LARGE)]
)
record.conclude(
    "small-growth-costs",
    all_of(above(cost_in_a_small_chain[who], THE_CHEAPEST_SHARE) for who in BOTH),
    control=(
        "growing a large chain",
        all_of(above(cost_in_a_large_chain[who], THE_CHEAPEST_SHARE) for who in BOTH),
    ),
    on=keys("growth-cost-small"),
)
record.figure(
    "growth",
    draw_effects,
    data=effects("growth", "Standing in the chain"),
    caption="Growing a chain, by its size and the player's standing in it. "
    '<span data-conclusion="growth-on-paper">On paper, growth helps the leader and hurts whoever '
    "is behind.</span> The paper values drawn are the learned players' average.",
    alt="Six rows, for small and large chains in which the player is behind, level or ahead. Each "
    "has an interval for each member of the panel, and a point for the change on paper.",
)

# %% [markdown]
# <span data-conclusion="coguire.small-growth-costs">**Lay a quiet tile rather than grow a small chain.** Over all standings together, that holds for
# `investor`, and on average for the learned players.</span> Growing costs them
# <span data-result="coguire.growth-cost-small-investor">\$587</span> and <span data-result="coguire.growth-cost-small-learned">\$643</span>. No one network played enough games for us to rely on its answer alone.
#
# A lead in the chain is less help than it looks. <span data-conclusion="coguire.growth-overstated">For the same players, growing a small chain that
# they lead brings less than it does on paper.</span> `investor` is promised
# <span data-result="coguire.growth-ahead-paper-investor">\$1,781</span>, and gets <span data-result="coguire.growth-ahead-investor">−\$199</span>. Our guess, a **Hypothesis**, is that the price
# would mostly have risen anyway. For large chains we give no advice.
#
# ## Which feature of the board foretells a merger?
#
# At the start of each turn with two or more chains on the board we measure nine features, and note
# whether a merger comes within one round of the table. A *bridge cell* is an empty cell whose tile
# would merge chains, and the *share of bridges* is the fraction of empty cells that are bridges. A
# *two-tile gap* needs two neighbouring tiles to close it. An *unsafe* chain is small enough to be swallowed.
#
# From one set of games we learn how often a merger follows each value of a feature. We score those
# forecasts on another set, by how much of the squared error they remove, compared with always
# forecasting the average ({numref}`coguire.features`).

# %%
forecasts = {name: compare_forecasts(name, **run(name, forecast_games)) for name in PANEL}

# %% tags=["hide-input"]
skills = {name: found.skill for name, (found, _) in forecasts.items()}
rates = {name: found.by_bridges for name, (found, _) in forecasts.items()}
error_saved_by_bridges_over = {name: edges for name, (_, edges) in forecasts.items()}
summarise(
    "edge-over-clock", {n: error_saved_by_bridges_over[n]["tiles played"] for n in PANEL}, ".1%"
)
ranked = sorted(skills["investor"], key=lambda f: -round(skills["investor"][f].value, 6))
not_bridges = [feature for feature in ranked if "bridge" not in feature]
for key, feature in {"share": "share of bridges", "clock": "tiles played"}.items():
    summarise(f"{key}-skill", {name: skills[name][feature] for name in PANEL}, ".0%")
for key, count in {"none": "none", "few": "1 to 3", "many": "11 or more"}.items():
    summarise(f"merger-{key}", {name: rates[name][count] for name in PANEL}, ".0%")
error_saved_by_tiles_played = {
    name: -error_saved_by_bridges_over[name]["tiles played"] for name in PANEL
}
record.conclude(
    "bridges-best",
    all_of(
        above(error_saved_by_bridges_over[name][feature], 0)
        for name in PANEL
        for feature in not_bridges
    ),
    control=(
        "the runner-up, the number of tiles played, against the share of bridges",
        all_of(above(error_saved_by_tiles_played[name], 0) for name in PANEL),
    ),
    on=keys("share-skill", "clock-skill", "edge-over-clock"),
)
record.conclude(
    "count-bridges",
    all_of(
        all_of([below(rate["none"], 1 / 10), above(rate["11 or more"], 1 / 2)])
        for rate in rates.values()
    ),
    on=keys("merger-none", "merger-many"),
)
record.figure(
    "features",
    lambda table: forest(table.nested(), "Forecast error removed", percent=True),
    data=Table.of(
        {name: {feature: skills[name][feature] for feature in ranked} for name in PANEL},
        "Player",
        "Feature",
        "Error removed (share of squared error)",
    ),
    caption='<span data-conclusion="bridges-best">At every table the share of bridges beats each '
    "feature that is not about bridges.</span>",
    alt="Nine features, in order of their skill among investor, with an interval for each member "
    "of the panel.",
)

# %% [markdown]
# Among the learned players the share of bridges removes <span data-result="coguire.share-skill-learned">23%</span> of the error. Merely
# knowing how many tiles have been played removes <span data-result="coguire.clock-skill-learned">16%</span>.
# The board does not say who holds the tile, or wants
# to play it. Here is how often a merger comes within the round.
#
# | Bridges | `investor` | `learned` |
# |---|--:|--:|
# | None | <span data-result="coguire.merger-none-investor">1%</span> | <span data-result="coguire.merger-none-learned">1%</span> |
# | One to three | <span data-result="coguire.merger-few-investor">15%</span> | <span data-result="coguire.merger-few-learned">19%</span> |
# | Over ten | <span data-result="coguire.merger-many-investor">59%</span> | <span data-result="coguire.merger-many-learned">72%</span> |
#
# <span data-conclusion="coguire.count-bridges">**Count the empty cells that would merge chains.** At every table, a merger comes within
# the round less than one time in ten if there are none, and more often than not if there are over ten.</span>
#
# ## How much cash should you keep with no growth tile?
#
# Two players at a table keep a *reserve*, cash that they will not spend, whenever no tile in their
# hand would grow a chain. One keeps a little, and the other as much as it started with. We compare
# each with the other two players, who keep none. Here we also ask `marginal`, our simple
# version of [the post's player](accounting.ipynb). {numref}`coguire.idle-reserve` has the results.


# %%
def reserve_gains(name):
    usual = player(name)
    little, lots = (replace(usual, idle_reserve=cash) for cash in (small_reserve, STARTING_CASH))
    result = tournament([little, usual, lots, usual], **run(name, reserve_games))
    return {
        small_reserve: result.advantage(player=0, over=[1, 3]),
        STARTING_CASH: result.advantage(player=2, over=[1, 3]),
    }


gains = {name: reserve_gains(name) for name in (*PANEL, "marginal")}

# %% tags=["hide-input"]
keeping_little, gain_from_the_reserve = (
    {name: gain[cash] for name, gain in gains.items()} for cash in (small_reserve, STARTING_CASH)
)
record.model("least-reserve", small_reserve, "$,d")
record.model("start-reserve-gain", gain_from_the_reserve["marginal"], "$,.0f")
summarise("start-reserve", gain_from_the_reserve)
summarise("least-reserve", keeping_little)
gain_from_a_constant_reserve = {
    name: tournament(
        [f"{name}:reserve={STARTING_CASH}", *[name] * 3], **run(name, reserve_games)
    ).advantage()
    for name in ("marginal", "investor")
}
record.conclude(
    "reserve-reverses",
    all_of(
        [
            above(gain_from_the_reserve["marginal"], 0),
            *(below(gain_from_the_reserve[name], 0) for name in PANEL),
        ]
    ),
    control=(
        "keeping the same cash whatever tiles the hand holds",
        all_of(
            [
                above(gain_from_a_constant_reserve["marginal"], 0),
                below(gain_from_a_constant_reserve["investor"], 0),
            ]
        ),
    ),
    on=["start-reserve-gain", *keys("start-reserve")],
)
record.figure(
    "idle-reserve",
    lambda table: forest(
        {
            name: {f"keep ${cash:,}": gain for cash, gain in by_cash.items()}
            for name, by_cash in table.nested().items()
        },
        "Change in final wealth",
    ),
    data=Table.of(gains, "Player", "Reserve ($)", "Change in final worth ($)"),
    caption='<span data-conclusion="reserve-reverses">Keeping all {=$6,000} of the starting cash '
    "helps marginal, and hurts every member of the panel.</span>",
    alt="Two rows, for a small reserve and a large one, with an interval for each member of the "
    "panel and for marginal.",
)

# %% [markdown]
# A reserve of <span data-given>\$6,000</span> means buying nothing on such turns until a merger pays. For `marginal`
# that is worth <span data-result="coguire.start-reserve-gain">\$3,474</span>, which looks like an answer to the post's question. But for
# `investor` it is worth <span data-result="coguire.start-reserve-investor">−\$1,665</span>, and for the learned players
# <span data-result="coguire.start-reserve-learned">−\$3,988</span>.
#
# Our **Hypothesis** is that the gain has little to do with the tiles. `marginal` spends too freely,
# so a rule that sometimes stops it helps. A stronger player already prices its cash, and the rule
# only overrules its judgement.
#
# About a small reserve we can say little. Keeping <span data-result="coguire.least-reserve">\$400</span> changes a learned player's final
# wealth by somewhere from <span data-result="coguire.least-reserve-learned:interval">−\$358 to \$1,095</span>. We tried no other amounts.
# The post's own reserve, kept whatever the hand holds, is tested [with the players](bots.ipynb).
#
# ## What this does not show
#
# The worth of a move depends on who plays afterwards.
# <span data-conclusion="coguire.reserve-reverses">The worth of the large reserve changes sign between `marginal` and the panel</span>, and a
# still stronger table could change others. The three networks share one design, and so may share
# its blind spots. The interval of their average covers the luck of the deals, but not how a fourth
# network might differ.
#
# Each group is an average over many positions, and any one may be an exception. The other coins in
# a game disturb the play that follows. And one changed tile alters all that follows, so an effect of a
# few hundred dollars can hide inside these intervals.
