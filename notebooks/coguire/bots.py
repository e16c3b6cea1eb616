# %% [markdown]
# # Bots: what a few games can tell you
#
# Coguire is a version of the board game *Acquire*, in which players build hotel chains and buy their
# shares. The post *Why our Coguire player sometimes buys nothing* {cite}`coguire` describes a program that prices
# each purchase in [a ledger](accounting.ipynb), and reports three short trials of it.
#
# 1. Over four games it beat an older program, which kept buying its favourite chain.
# 2. Over eight games, keeping a little cash in *reserve* raised its average wealth but not its place.
# 3. Over eight more, it lost money when made to buy a share of each chain that it founded.
#
# The author is careful with these figures, and let neither change replace the established program.
# How much do so few games say? We rebuilt the programs from the description, and played thousands.
#
# <span data-conclusion="coguire.few-games">With our players, enough to pick the winner of the first trial,
# and too little to settle the other two.</span>
# <span data-conclusion="coguire.four-games-enough">Overbuying loses <span data-result="coguire.overbuyer-loss">\$16,577</span> a game, and
# four games put it behind more than nine times in ten.</span> But
# <span data-conclusion="coguire.eight-games-mislead">a trial of eight games gets the reserve wrong more than one time in four.</span>
#
# Everything here is a **Model**: it is true of our players. The post's programs and games are
# private, so our figures stand beside the post's and are never a rerun of them.

# %% tags=["parameters"]
games = 4000  # for each comparison
ablation_games = 1000
trial_games = 5120
learned_games = 400
search_games = 40
scale = 1.0  # of every sample
seed = 1
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from functools import cache

from scipy.special import bdtr, ndtri, stdtrit

from checkedplay.coguire import bonuses, tournament
from checkedplay.coguire.studies.census import census
from checkedplay.coguire.studies.panel import LEARNED, average
from checkedplay.coguire.studies.trials import gap_deviation, gaps, short_trials, trial_totals
from checkedplay.experiment import above, all_of, below, negligible
from checkedplay.experiment.ratings import ratings
from checkedplay.plots import coguire as draw
from checkedplay.plots.intervals import forest
from checkedplay.publish import Record, Table, show_source, store_batches, stored

store_batches()
record = Record("coguire")
where = {"workers": workers, "scheduler": scheduler}
run = {"seed": seed, **where}
few = games // 4 + 1  # enough where an effect is large


def scaled(count, least=8):
    return max(least, round(scale * count))


@cache
def challenge(challenger, incumbent="marginal", games=games, seed=seed):
    return tournament([challenger, *[incumbent] * 3], games=scaled(games), seed=seed, **where)


# %% [markdown]
# ## The players
#
# Each sees the table and its own hand, and nothing else. Five follow the post's description.
#
# - The ledger player, which the post calls V12, is `marginal`.
# - One that takes a share to be worth what it costs, the ledger's other reading, is `credited`.
# - One that buys all it can of the chain that it holds most is `overbuyer`.
# - One that keeps <span data-given>\$400</span> back, except just after founding a chain, is `reserve`.
# - One that keeps that reserve, and must buy a share of each chain that it founds, is `founder`.
#
# The rest are ours.
#
# - One that plays any legal move is `random`.
# - The ledger player with [one more term for mergers](counterexample.ipynb) is `liquid`.
# - One that also weighs rivals' replies, how soon a chain may pay, and the worth of early cash is
#   `investor`. We tuned it against `marginal`, on other seeds than these.
# - One that plays as `investor`, but late in the game tries out its best few moves, is `search`.
# - A small neural network that [taught itself by self-play](../../book/manual/learning.md) is `learned`. We chose what it
#   notices, but not what anything is worth. There are three, from separate runs of one design.
#
# ## How strong is each?
#
# In each tournament one challenger meets three copies of another player. Every deal is played four
# times, with the challenger in each seat, so the luck of the seat cancels. Our intervals are
# <span data-given>95%</span> intervals, and count a deal as one observation.
#
# From the wins ({numref}`coguire.wins`) we work out a *rating*, as in chess ({numref}`coguire.ratings`). A player rated
# <span data-given>400</span> points above a rival is expected to win ten games for each one that the rival wins.

# %%
simple = ["overbuyer", "random", "credited", "reserve", "founder", "liquid", "investor"]
ladder = [
    *((name, "marginal", games // 2) for name in simple),
    ("search", "investor", search_games),
    *((name, "investor", learned_games) for name in LEARNED),
]
results = {rung[0]: challenge(*rung, seed + n) for n, rung in enumerate(ladder)}
rated = stored(ratings)(list(results.values()), anchor="marginal")

# %% tags=["hide-input"]
wins = {name: result.wins[0] for name, result in results.items()}
for name in simple:
    record.model(f"{name}-wins", wins[name], ".1%")
record.model("learned-wins", average(wins[name] for name in LEARNED), ".0%")
record.model("search-wins-investor", wins["search"], ".0%")
record.model("investor-rating", rated["investor"], ".0f")
for number, name in enumerate(LEARNED, start=1):
    record.model(f"learned-{number}-rating", rated[name], ".0f")
lead = {name: result.advantage() for name, result in results.items()}
record.model("search-lead", lead["search"], "$,.0f")
record.model("learned-lead", average(lead[name] for name in LEARNED), "$,.0f")
record.conclude(
    "overbuyer-seldom-wins",
    below(wins["overbuyer"], 1 / 20),
    control=("reserve, the next weakest of the post's players", below(wins["reserve"], 1 / 20)),
    on=["overbuyer-wins"],
)
record.conclude(
    "room-above",
    above(wins["investor"], 1 / 2),
    control=("liquid, the best of the simpler players", above(wins["liquid"], 1 / 2)),
    on=["investor-wins"],
)
record.conclude(
    "learned-strongest",
    all_of(above(rated[name], rated[other]) for name in LEARNED for other in ["marginal", *simple]),
    on=["investor-rating", "learned-1-rating", "learned-2-rating", "learned-3-rating"],
)
record.conclude(
    "learned-beats-search",
    all_of(above(lead[name], lead["search"]) for name in LEARNED),
    on=["learned-lead", "search-lead"],
)
record.figure(
    "wins",
    lambda table: forest(table.nested(), "Games won", percent=True, mark=0.25),
    data=Table(
        ["Opponents", "Challenger", "Win rate (share of games)"],
        [[f"against three of {rival}", name, wins[name]] for name, rival, _ in ladder],
    ),
    caption="The tournaments behind the ratings. The line marks a fair share of the wins.",
    alt="A row for each of eleven challengers, with the share of games that it won and an interval.",
)
record.figure(
    "ratings",
    lambda table: forest({"": table.nested()}, "Rating, with marginal at zero", spec="+.0f"),
    data=Table.of(rated, "Player", "Rating (points)"),
    caption='<span data-conclusion="learned-strongest">Each self-taught network is rated above '
    "every player that follows a fixed formula.</span> The interval of search is wide because it "
    "is slow, and played only {search-wins-investor:count} games.",
    alt="A row for each of twelve players, strongest first, with its rating and an interval.",
)

# %% [markdown]
# <span data-conclusion="coguire.overbuyer-seldom-wins">Against three of `marginal`, the overbuyer wins less than one game in twenty.</span>
# <span data-conclusion="coguire.room-above">`investor` wins most of its games</span>: <span data-result="coguire.investor-wins">77.3%</span>.
#
# Against three of `investor` in turn, the networks win <span data-result="coguire.learned-wins">56%</span> on average, although they never met
# one in training. `search` wins <span data-result="coguire.search-wins-investor">32%</span>
# (<span data-result="coguire.search-wins-investor:interval">22% to 45%</span>), and <span data-conclusion="coguire.learned-beats-search">ends less far ahead in money than any of the
# networks does.</span> It may be our best tuned player, but it is too slow for large experiments. So the
# *panel* that the next chapters consult is `investor` and the three networks.
#
# ## Does the ledger beat overbuying?
#
# <span data-conclusion="coguire.overbuying-loses">Yes, by more than <span data-given>\$10,000</span> a game, under either reading of the ledger, and for
# `investor` too.</span> Like the post's old player, <span data-conclusion="coguire.overbuyer-runs-dry">the overbuyer runs dry more often than
# `marginal` does</span>: it starts <span data-result="coguire.overbuyer-broke">50%</span> of its turns with less
# than <span data-given>\$400</span>. For `marginal` the figure is <span data-result="coguire.marginal-broke">36%</span>.

# %% tags=["hide-input"]
losses = {
    "overbuyer-loss": -results["overbuyer"].advantage(),
    "overbuyer-loss-credited": -challenge("overbuyer", "credited", few).advantage(),
    "overbuyer-loss-investor": -challenge("investor:favourite=1", "investor", few).advantage(),
}
habits = {
    name: census([name, *["marginal"] * 3], games=scaled(few), **run)
    for name in ("overbuyer", "reserve", "marginal")
}
for key, loss in losses.items():
    record.model(key, loss, "$,.0f")
for name in ("overbuyer", "marginal"):
    record.model(f"{name}-broke", habits[name]["broke"], ".0%")
record.conclude(
    "overbuying-loses", all_of(above(loss, 10_000) for loss in losses.values()), on=losses
)
record.conclude(
    "overbuyer-runs-dry",
    above(habits["overbuyer"]["broke"], habits["marginal"]["broke"]),
    on=["overbuyer-broke", "marginal-broke"],
)
record.support(
    "v12-vs-predecessor",
    "The ledger against overbuying",
    "V12 averaged $36,075 against $20,575 for its predecessor, in four games.",
    "Our overbuyer ends {overbuyer-loss} ({overbuyer-loss:interval}) behind marginal, and "
    "{overbuyer-loss-credited} behind credited. The same habit costs investor "
    "{overbuyer-loss-investor}.",
    holds=all_of(above(loss, 0) for loss in losses.values()),
    reading="The hosted averages cannot be checked; we test the direction with our own players.",
)
record.not_checkable(
    "v12-vs-controls",
    "The ledger against other players",
    "V12 beat one control's $30,900 and finished 3.5% below the strongest public control.",
    "The games are private, and the post does not describe the two controls.",
)
record.model("decisions", habits["marginal"]["decisions"], ".1f")
record.not_checkable(
    "accepted-actions",
    "Accepted actions",
    "All 153 actions in the four games were accepted, with no fallback.",
    "The logs are private. Our marginal takes {decisions} decisions a game, leaving out forced "
    "ones.",
)

# %% [markdown]
# ## Does the reserve help? Does the founder's share?
#
# We make each change to one player at a table of four, and compare its final wealth, or *worth*, with
# its average rival's ({numref}`coguire.changes`). We try both readings of the ledger. We do the same at a table
# of `investor`, to see whether the answer survives a stronger player; we did not ask the networks. The post forced the founder's share on a player that had the reserve, as we read
# it, so its third experiment is our "both".

# %%
CHANGES = {
    "$400 reserve": "reserve=400",
    "founder's share": "founder=1",
    "both": "reserve=400,founder=1",
}
gains = {
    name: {
        label: challenge(f"{name}:{change}", name).advantage() for label, change in CHANGES.items()
    }
    for name in ("marginal", "investor", "credited")
}

# %% tags=["hide-input"]
for name, gain in gains.items():
    for key, label in zip(("reserve", "share", "founder"), CHANGES, strict=True):
        record.model(f"{name}-{key}-gain", gain[label], "$,.0f")
gain_from_the_share, gain_from_both = (
    {name: gain[label] for name, gain in gains.items()} for label in ("founder's share", "both")
)
record.conclude(
    "reserve-loses",
    all_of(below(gain["$400 reserve"], 0) for gain in gains.values()),
    on=[f"{name}-reserve-gain" for name in gains],
)
record.conclude(
    "founder-depends",
    all_of(
        [
            *(above(gain_from_the_share[name], 600) for name in ("marginal", "credited")),
            negligible(gain_from_the_share["investor"], 600),
        ]
    ),
    control=(
        "the share together with the reserve, as in the post's trial",
        all_of(
            [
                *(above(gain_from_both[name], 600) for name in ("marginal", "credited")),
                negligible(gain_from_both["investor"], 600),
            ]
        ),
    ),
    on=[f"{name}-share-gain" for name in gains],
)
record.conclude(
    "reserve-spoils-share",
    all_of(below(gain_from_both[name], gain_from_the_share[name]) for name in gains),
    on=[f"{name}-{change}-gain" for name in gains for change in ("founder", "share")],
)
record.conclude(
    "second-share",
    bonuses([2, 0], 300)[0] == bonuses([1, 0], 300)[0] and bonuses([1, 2], 300)[1] == 10 * 300,
)
record.figure(
    "changes",
    lambda table: forest(table.nested(), "Change in final worth"),
    data=Table.of(gains, "Player", "Change", "Change in final worth ($)"),
    caption='<span data-conclusion="coguire.reserve-loses">The reserve loses money for all three players.</span> '
    '<span data-conclusion="coguire.founder-depends">On its own, a forced founding share gains more than {=$600} for marginal and '
    "credited, but gains or loses less than that for investor.</span> Each point is "
    "{marginal-reserve-gain:count} games.",
    alt="Three rows, for the reserve, the founder's share and both together. Each has an interval "
    "for the change in the final worth of each of three players.",
)

# %% [markdown]
# The ledger suggests why the founder's share pays `marginal`
# <span data-result="coguire.marginal-share-gain">\$1,907</span>. <span data-conclusion="coguire.second-share">For a founder who holds the
# only share, a second adds no bonus *today*, yet without it a rival can take the majority with
# two.</span> `investor` already allows for such replies, which may be why
# <span data-conclusion="coguire.founder-depends">forcing it to buy changes its worth by less than <span data-given>\$600</span></span>.
# So the gain looks like a repair to the simple ledger, not a fact about the game.
#
# Nor does that gain contradict the post's loss.
# <span data-conclusion="coguire.reserve-spoils-share">Each of the three players does worse with both changes than with the share alone.</span>
#
# ## Which terms earn their place?
#
# Next we remove each term of [the ledger](accounting.ipynb) in turn, and each term of a tile's score
# ({numref}`coguire.ablations`).

# %%
TERMS = {
    "buy: bonus": "bonus=0",
    "buy: rival": "rival=0",
    "buy: growth": "growth=0",
    "buy: cost": "cost=0",
    "tile: our rise": "own_rise=0",
    "tile: rival's rise": "rival_rise=0",
    "tile: bonus edge": "edge=0",
    "tile: merger bonus": "defunct=0",
}
without = {
    reading: {
        label: challenge(f"{reading}:{change}", reading, ablation_games).advantage()
        for label, change in TERMS.items()
        if (reading, change) != ("credited", "cost=0")  # it has no cost to remove
    }
    for reading in ("marginal", "credited")
}

# %% tags=["hide-input"]
record.model("without-merger-bonus", -without["marginal"]["tile: merger bonus"], "$,.0f")
rankless = challenge("marginal:bonus=0,rival=0", games=ablation_games // 4 + 1).advantage()
record.model("without-ranks", -rankless, "$,.0f")
record.model("without-cost", -without["marginal"]["buy: cost"], "$,.0f")
loss_without = {
    reading: {term: -gain for term, gain in by_term.items()} for reading, by_term in without.items()
}
record.conclude(
    "merger-bonus-matters-most",
    all_of(
        above(loss_without[reading]["tile: merger bonus"], loss_without[reading][term])
        for reading in without
        for term in without[reading]
        if term != "tile: merger bonus"
    ),
    control=(
        "the cost of a purchase, which comes next for marginal",
        all_of(
            above(loss_without["marginal"]["buy: cost"], loss_without["marginal"][term])
            for term in TERMS
            if term != "buy: cost"
        ),
    ),
    on=["without-merger-bonus", "without-cost"],
)
DOUBTFUL = ("buy: bonus", "buy: rival", "tile: our rise")  # picked from the figure, so tried afresh
gain_without = {
    term: challenge(f"marginal:{TERMS[term]}", games=3 * games, seed=seed + 100).advantage()
    for term in (*DOUBTFUL, "buy: cost")
}
for key, term in zip(("bonus", "rival", "rise", "cost"), gain_without, strict=True):
    record.model(f"gain-without-{key}", gain_without[term], "$,.0f")
record.conclude(
    "better-without",
    all_of(above(gain_without[term], 0) for term in DOUBTFUL),
    control=("leaving out the cost of a purchase instead", above(gain_without["buy: cost"], 0)),
    on=["gain-without-bonus", "gain-without-rival", "gain-without-rise"],
)
loss_without_both, loss_without_our_bonus = -rankless, loss_without["marginal"]["buy: bonus"]
record.conclude(
    "ranks-stand-in",
    above(loss_without_both, 20_000),
    control=("leaving out our bonus alone", above(loss_without_our_bonus, 20_000)),
    on=["without-ranks"],
)
record.figure(
    "ablations",
    lambda table: forest(table.nested(), "Change in final worth without the term"),
    data=Table.of(without, "Player", "Term removed", "Change in final worth ($)"),
    caption='<span data-conclusion="coguire.merger-bonus-matters-most">Under either reading, the term that is missed '
    "most is the bonus that a merger pays.</span> Each point is {without-merger-bonus:count} games.",
    alt="A row for each of eight terms, with an interval for the change in final worth without it "
    "under each reading.",
)

# %% [markdown]
# When `marginal` stops counting the bonuses of a merger it loses
# <span data-result="coguire.without-merger-bonus">\$6,573</span>. Three terms seemed to do harm, so we tried them on fresh deals.
# <span data-conclusion="coguire.better-without">`marginal` does better without any one of them: our bonus or the rival's in buying, or
# our rise in laying a tile.</span> But <span data-conclusion="coguire.ranks-stand-in">losing both of those bonuses costs it more than
# <span data-given>\$20,000</span></span>, so one seems to stand in for the other.
#
# ## How often does a short trial mislead?
#
# Finally we imitate the post's trials. A challenger sits with three of `marginal`, the
# *incumbents*. Each game has a fresh deal, and every seating is used in turn. A game's *gap* is the challenger's final
# worth less that of one incumbent, chosen beforehand. We cut a long run of games into short trials.

# %% tags=["hide-input"]
show_source(trial_totals)

# %% [markdown]
# Here are six trials of the reserve, each of eight games. Each number is a trial's average gap, in
# dollars. Where it is positive, that trial would have told us that the reserve helps.

# %%
run_of_games = stored(gaps)(["reserve", "marginal", "marginal", "marginal"], games=48, seed=seed)
print(*trial_totals(run_of_games, 8) // 8)

# %% [markdown]
# A trial names the *wrong winner* if it favours the player who is worse over the whole run. We count
# those in a much longer run ({numref}`coguire.wrong-winner`).

# %%
LENGTHS = [4, 8, 16, 32, 64]
long_run = {"games": scaled(trial_games, least=max(LENGTHS)), **run}
trials = {
    name: short_trials([name, *["marginal"] * 3], LENGTHS, **long_run)
    for name in ("credited", "reserve", "overbuyer", "founder")
}
deviation = gap_deviation(["reserve", *["marginal"] * 3], **long_run)
overbuyer_deviation = gap_deviation(["overbuyer", *["marginal"] * 3], games=scaled(few // 4), **run)


# %% tags=["hide-input"]
def margin_of(deviation, length):
    """Half the width of Student's 95% interval, for a trial that sees this deviation."""
    return deviation.derived(lambda sd: stdtrit(length - 1, 0.975) * sd / length**0.5)


record.model("deviation", deviation, "$,.0f")
record.model("overbuyer-margin-4", margin_of(overbuyer_deviation, 4), "$,.0f")
margins = {length: margin_of(deviation, length) for length in (4, 8)}
wrong = {name: trial.wrong for name, trial in trials.items()}
for length, margin in margins.items():
    record.model(f"margin-{length}", margin.derived(lambda x: round(x, -2)), "$,.0f")
    record.model(f"reserve-wrong-{length}", wrong["reserve"][length], ".0%")
for name in ("overbuyer", "credited"):
    record.model(f"{name}-wrong-4", wrong[name][4], ".0%")
record.model("founder-wrong-8", wrong["founder"][8], ".0%")
record.model("reserve-wrong-64", wrong["reserve"][64], ".0%")
errors_apart = ndtri(0.975) + ndtri(0.8)
needed = deviation.derived(lambda sd: (errors_apart * sd / 3475) ** 2)
record.model("games-needed", needed, ",.0f")
wrong_winners_in_four_games, wrong_winners_in_eight_games, wrong_winners_in_64_games = (
    {name: wrong[name][length] for name in wrong} for length in (4, 8, 64)
)
loss_of = {name: -lead[name] for name in ("overbuyer", "reserve")}
record.conclude(
    "four-games-enough",
    all_of(
        [above(loss_of["overbuyer"], 0), below(wrong_winners_in_four_games["overbuyer"], 1 / 10)]
    ),
    control=(
        "the reserve, which also loses money",
        all_of(
            [above(loss_of["reserve"], 0), below(wrong_winners_in_four_games["reserve"], 1 / 10)]
        ),
    ),
    on=["overbuyer-loss", "overbuyer-wrong-4"],
)
record.conclude(
    "four-games-mislead",
    all_of(above(wrong_winners_in_four_games[name], 3 / 10) for name in ("credited", "reserve")),
    control=(
        "four games of the overbuyer",
        above(wrong_winners_in_four_games["overbuyer"], 3 / 10),
    ),
    on=["credited-wrong-4", "reserve-wrong-4"],
)
record.conclude(
    "eight-games-mislead",
    above(wrong_winners_in_eight_games["reserve"], 1 / 4),
    control=(
        "eight games of the overbuyer, the post's other rival to its player",
        above(wrong_winners_in_eight_games["overbuyer"], 1 / 4),
    ),
    on=["reserve-wrong-8"],
)
the_published_gap, the_larger_published_gap = (
    36_075 - 20_575,
    max(3475, 5150),
)  # as the post gives them
margin_of_error_in_eight_games, margin_of_error_in_64_games = margins[8], margin_of(deviation, 64)
margin_of_error_in_four_games, margin_of_error_in_16_games = (
    margin_of(overbuyer_deviation, n) for n in (4, 16)
)
record.model("margin-64", margin_of_error_in_64_games, "$,.0f")
record.conclude(
    "post-within-margin",
    above(margin_of_error_in_eight_games, the_larger_published_gap),
    control=(
        "a trial of {=64} games",
        above(margin_of_error_in_64_games, the_larger_published_gap),
    ),
    on=["margin-8"],
)
record.conclude(
    "first-within-margin",
    above(margin_of_error_in_four_games, the_published_gap),
    control=("a trial of {=16} games", above(margin_of_error_in_16_games, the_published_gap)),
    on=["overbuyer-margin-4"],
)
record.conclude(
    "few-games",
    all_of(
        [
            below(wrong_winners_in_four_games["overbuyer"], 1 / 10),
            *(above(wrong_winners_in_eight_games[name], 1 / 4) for name in ("reserve", "founder")),
            above(margin_of_error_in_eight_games, the_larger_published_gap),
        ]
    ),
    control=(
        "the two later trials with {=64} games each",
        all_of(
            [
                below(wrong_winners_in_four_games["overbuyer"], 1 / 10),
                *(above(wrong_winners_in_64_games[name], 1 / 4) for name in ("reserve", "founder")),
                above(margin_of_error_in_64_games, the_larger_published_gap),
            ]
        ),
    ),
    on=["overbuyer-wrong-4", "reserve-wrong-8", "margin-8"],
)
what_it_does = {
    "credited": "values a share at its cost",
    "reserve": "keeps a little cash",
    "overbuyer": "buys all it can of one chain",
}
record.figure(
    "wrong-winner",
    lambda table: draw.wrong_winners(
        {f"{what_it_does[name]} ({name})": shares for name, shares in table.nested().items()}
    ),
    data=Table.of(
        {name: wrong[name] for name in what_it_does},
        "Challenger",
        "Length of a trial (games)",
        "Wrong winner (share of trials)",
    ),
    caption="How often a short trial misjudges a rival to our copy of the post's program. "
    '<span data-conclusion="coguire.four-games-enough">Four games put the overbuyer behind more than nine times in ten.</span> '
    '<span data-conclusion="coguire.four-games-mislead">For the two modest changes they name the wrong winner more than three '
    "times in ten.</span>",
    alt="Three curves, one for each challenger, of how often a trial names the wrong winner against "
    "the number of games in it. A dashed line marks the toss of a coin.",
)

# %% [markdown]
# Eight games name the wrong winner for the reserve <span data-result="coguire.reserve-wrong-8">36%</span> of the time. The cause is
# luck: the gap has a standard deviation of <span data-result="coguire.deviation">\$18,408</span> a game. A trial of
# eight games must judge that spread for itself, so it would report a *margin* of error of about <span data-result="coguire.margin-8">\$15,400</span> either way.
#
# The post saw a gap of <span data-given>\$3,475</span> for its reserve. To detect one of that size four times
# out of five would take about <span data-result="coguire.games-needed">220</span> games.
#
# <span data-conclusion="coguire.post-within-margin">Both of the post's gaps over eight games lie inside the margin for eight</span>, which
# bears out its author's caution. <span data-conclusion="coguire.first-within-margin">Even its first gap, <span data-given>\$15,500</span>, lies inside the
# margin for four games of our overbuyer</span>: a short trial may pick the winner and still measure the gap badly.
# Nor can our games settle what the two later changes do
# for the post's own player, since ours seems not to behave quite like it.

# %% tags=["hide-input"]
released = habits["reserve"]["released"]
never_released = released.derived(lambda share: (1 - share) ** 8)
record.model("released", released, ".0%")
record.model("never-released", never_released, ".1%")
record.conclude("unlike-the-post", below(never_released, 1 / 20), on=["released", "never-released"])
record.not_checkable(
    "founder-release",
    "Releasing the reserve",
    "The release of the reserve just after founding never happened in the eight games.",
    "The games are private. Our reserve player dips into it in {released} of games. "
    '<span data-conclusion="coguire.unlike-the-post">It would go eight without doing so less than one time in twenty</span>, with '
    "probability {never-released} ({never-released:interval}): a sign that it differs from theirs.",
)
record.inconclusive(
    "reserve-effect",
    "The cash reserve",
    "Over eight games the reserve raised average worth to $39,175 against $35,700, but split the "
    "games 4–4 and placed slightly worse, 2.375 against 2.25.",
    "The reserve changes the worth of our marginal by {marginal-reserve-gain} "
    "({marginal-reserve-gain:interval}). But "
    '<span data-conclusion="coguire.post-within-margin">the published gap is inside our margin for eight games, {margin-8}</span>, '
    "and our player seems to use its reserve differently.",
    reading="The post reports these games and does not claim that a reserve helps. The hosted "
    "averages cannot be checked.",
)
record.rule("sign-test", 2 * bdtr(3, 8, 1 / 2), ".2f")
record.inconclusive(
    "founder-effect",
    "The founder's purchase",
    "Forcing the founder's share lost to V12 by five games to three, and averaged $5,150 less.",
    "With the reserve it changes the worth of marginal by {marginal-founder-gain} "
    "({marginal-founder-gain:interval}), and of credited by {credited-founder-gain} "
    "({credited-founder-gain:interval}). "
    '<span data-conclusion="coguire.post-within-margin">The published gap is inside our margin for eight games, {margin-8}.</span> '
    "Equal players split eight games at least that unevenly with probability {sign-test}.",
    reading="We take the forced share to have been added to the player with the reserve. The hosted "
    "averages cannot be checked.",
)

# %% [markdown]
# ## What this does not show
#
# It does not show that the post's trials came out wrong. Its players may differ from ours in just
# the details that matter, and they met other opponents. If its games vary as much as ours, its
# two trials of eight games could not have told.
#
# Every result is against three copies of one of our programs. `investor` and `search` were built to
# exploit `marginal`, and other opponents could give other ratings. We do not know how any of these
# players would fare against people.
