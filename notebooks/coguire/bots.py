# %% [markdown]
# # Trials: how many games tell two players apart?
#
# The post *Why our Coguire player sometimes buys nothing* {cite}`coguire` reports three short trials of its
# *Acquire* program. In four games it beat an older one, the *overbuyer*, which kept buying its favourite chain.
# In eight it tried keeping <span data-given>\$400</span> in *reserve*. In eight more it also had to buy a share of each chain
# that it founded. The author was cautious, and left the hosted version as it was. Were so few games enough?
#
# For the first trial, yes: <span data-conclusion="coguire.four-games-enough">four games put the overbuyer behind more than nine times in ten.</span>
# But <span data-conclusion="coguire.eight-games-mislead">eight games get the reserve wrong more than one time in four</span>
# ({numref}`coguire.wrong-winner`).
#
# The post's programs are private. All results here are of [our copy](accounting.ipynb), `marginal`: one changed
# player sits among unchanged ones.

# %% tags=["parameters"]
games = 24000  # for each comparison
trial_games = 51200
deals = 2400
learned_games = 1200
scale = 1.0  # of every sample
seed = 2200
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from functools import cache

from scipy.special import bdtr, ndtri, stdtrit

from checkedplay.coguire import tournament
from checkedplay.coguire.studies.census import census
from checkedplay.coguire.studies.panel import TABLES, pooled
from checkedplay.coguire.studies.trials import noise, short_trials
from checkedplay.experiment import above, all_of, below
from checkedplay.plots import coguire as draw
from checkedplay.publish import Record, Table, store_batches

store_batches()
record = Record("coguire")
where = {"workers": workers, "scheduler": scheduler}
THE_CHEAPEST_SHARE = 200
few = games // 4  # enough where an effect is large


def scaled(count, least=8):
    return max(least, round(scale * count))


@cache
def challenge(challenger, incumbent="marginal", games=games, seats=4, seed=seed):
    table = [challenger, *[incumbent] * (seats - 1)]
    return tournament(table, games=scaled(games), seed=seed, **where)


LENGTHS = [4, 8, 16, 32, 64, 128]
long_run = {"games": scaled(trial_games, least=max(LENGTHS)), "seed": seed + 10, **where}
trials = {
    name: short_trials([name, *["marginal"] * 3], LENGTHS, **long_run)
    for name in ("reserve", "overbuyer")
}
wrong = {name: trial.wrong for name, trial in trials.items()}
loss_of = {name: -trial.gap for name, trial in trials.items()}
wrong_in_four_games, wrong_in_eight_games = (
    {name: wrong[name][length] for name in wrong} for length in (4, 8)
)
record.model("overbuyer-wrong-4", wrong_in_four_games["overbuyer"], ".0%")
record.model("reserve-wrong-8", wrong_in_eight_games["reserve"], ".0%")
record.conclude(
    "four-games-enough",
    all_of([above(loss_of["overbuyer"], 0), below(wrong_in_four_games["overbuyer"], 1 / 10)]),
    control=(
        "the reserve, which also loses money",
        all_of([above(loss_of["reserve"], 0), below(wrong_in_four_games["reserve"], 1 / 10)]),
    ),
    on=["overbuyer-wrong-4"],
)
record.conclude(
    "eight-games-mislead",
    above(wrong_in_eight_games["reserve"], 1 / 4),
    control=("eight games of the overbuyer", above(wrong_in_eight_games["overbuyer"], 1 / 4)),
    on=["reserve-wrong-8"],
)
record.figure(
    "wrong-winner",
    lambda table: draw.wrong_winners(table.nested()),
    data=Table.of(
        {"keeping $400 back": wrong["reserve"], "overbuying": wrong["overbuyer"]},
        "Change to the program",
        "Length of a trial (games)",
        "Wrong winner (share of trials)",
    ),
    caption="How often a short trial favours a change that loses money in the long run. Eight "
    "games favour the reserve {reserve-wrong-8} of the time.",
    alt="Two curves, for the reserve and for overbuying, of how often a trial names the wrong "
    "winner against the number of games in it. A dashed line marks the toss of a coin.",
)

# %% [markdown]
# ## How to need fewer games
#
# The post's reserve came out <span data-given>\$3,475</span> ahead. {numref}`coguire.designs` shows how many games it takes to be
# fairly sure of a gap of that size. A plain trial deals afresh for each game, and compares the new player
# with one rival. Each later row adds a trick. The post rotated its seats, but does not say whether its games shared a deal.

# %% tags=["hide-input"]
RESERVE_TABLE = ["reserve", *["marginal"] * 3]
designs = noise(RESERVE_TABLE, deals=scaled(deals), seed=seed + 20, with_luck=True, **where)
errors_apart = ndtri(0.975) + ndtri(0.8)
games_needed = {
    design: variance.derived(lambda each: each * (errors_apart / 3475) ** 2)
    for design, variance in designs.variance.items()
}
IN_WORDS = {
    "one rival": "A plain trial",
    "all rivals": "Compare with all three rivals",
    "shared deals": "Play each deal from every seat",
    "luck removed": "Allow for lucky tiles",
}
record.table(
    "designs",
    ["Design", "Games"],
    [[IN_WORDS[design], count.plus_minus()] for design, count in games_needed.items()],
    caption="The games that give four chances in five of detecting the gap.",
)
games_saved_by = designs.saving
half_of_a_plain_trial = games_needed["one rival"].derived(lambda count: count / 2)
record.model("games-needed", games_needed["one rival"], ",.0f")
record.model("games-needed-shared", games_needed["shared deals"], ",.0f")
record.model("luck-saving", games_saved_by["luck removed"], ".0%")
record.conclude(
    "shared-deals-halve",
    below(games_needed["shared deals"], half_of_a_plain_trial),
    control=(
        "comparing with all three rivals, but on fresh deals",
        below(games_needed["all rivals"], half_of_a_plain_trial),
    ),
    on=["games-needed", "games-needed-shared"],
)
record.conclude(
    "luck-saves-little",
    below(games_saved_by["luck removed"], 1 / 10),
    control=("sharing the deals", below(games_saved_by["shared deals"], 1 / 10)),
    on=["luck-saving"],
)

# %% [markdown]
# <span data-conclusion="coguire.shared-deals-halve">The first two tricks together save more than half of the games.</span>
# [Our `tournament` command](../../book/manual/coguire.md) uses both. For the third, a *control variate*, a neural network
# judges how lucky each drawn tile was, and we take that off the result.
# <span data-conclusion="coguire.luck-saves-little">It saves under a tenth of the games that remain</span>, so the command leaves it out.
#
# ## What thousands of games say
#
# The post was right to drop the overbuyer, which ends <span data-result="coguire.overbuyer-loss">\$16,313</span> a game behind.
# {numref}`coguire.changes` shows its other two changes. We also try them on `credited`, our other reading of the
# post, and on `investor`, a longer formula of our own.

# %% tags=["hide-input"]
CHANGES = {
    "$400 reserve": "reserve=400",
    "founder's share": "founder=1",
    "both": "reserve=400,founder=1",
}
gains = {
    name: {
        label: challenge(f"{name}:{change}", name).advantage() for label, change in CHANGES.items()
    }
    for name in ("marginal", "credited", "investor")
}
for name, gain in gains.items():
    for key, label in zip(("reserve", "share", "founder"), CHANGES, strict=True):
        record.model(f"{name}-{key}-gain", gain[label], "$,.0f")
loss_from_the_reserve, loss_from_the_founders_share = (
    {name: -gain[label] for name, gain in gains.items()}
    for label in ("$400 reserve", "founder's share")
)
record.conclude(
    "reserve-loses",
    all_of(above(loss_from_the_reserve[name], THE_CHEAPEST_SHARE) for name in gains),
    control=(
        "the founder's share",
        all_of(above(loss_from_the_founders_share[name], THE_CHEAPEST_SHARE) for name in gains),
    ),
    on=[f"{name}-reserve-gain" for name in gains],
)
record.figure(
    "changes",
    lambda table: draw.gains(table.nested(), "Lead over the average rival"),
    data=Table.of(gains, "Player", "Change", "Lead over the average rival ($)"),
    caption='<span data-conclusion="reserve-loses">The reserve loses money for all three players.'
    "</span> The post's third trial, as we read it, made both changes. The share alone "
    "gains marginal {marginal-share-gain}.",
    alt="Three rows, for the reserve, the founder's share and both together. Each has an interval "
    "for the lead of each of three players.",
)

# %% [markdown]
# Does each term of the post's formula earn its place? We removed them one at a time ({numref}`coguire.ablations`).
# <span data-conclusion="coguire.better-without">At a table of four, at least three of the post's own terms hurt our copy.</span>
#
# - Ignoring the rival's bonus when it buys, it gains <span data-result="coguire.gain-without-rival">\$1,179</span> a game.
# - Ignoring the rise in its own shares when it lays a tile, it gains <span data-result="coguire.gain-without-rise">\$1,074</span>.
# - Ignoring its own bonus when it buys, it wins more often: <span data-result="coguire.wins-without-bonus">29%</span> of its games, where a quarter is fair.
#
# Ignoring the change in bonuses when it lays a tile, the *bonus edge*, gains it
# <span data-result="coguire.gain-without-edge">\$504</span>. But it must not ignore both its own bonus and the rival's when it buys: that costs <span data-result="coguire.without-ranks">\$34,184</span>.

# %% tags=["hide-input"]
TERMS = {
    "buy: our bonus": "bonus",
    "buy: rival's bonus": "rival",
    "buy: growth": "growth",
    "buy: cost": "cost",
    "tile: our rise": "own_rise",
    "tile: rival's rise": "rival_rise",
    "tile: bonus edge": "edge",
    "tile: merger bonus": "defunct",
}


def removing(term, seats=4):
    count = games if seats == 4 else games // 2
    return challenge(f"marginal:{TERMS[term]}=0", games=count, seats=seats)


without = {
    table: {term: removing(term, seats).advantage() for term in TERMS}
    for table, seats in TABLES.items()
}
gain_without = without["four players"]
wins_without = {term: removing(term).wins[0] for term in TERMS}
ONE_MORE_WIN_IN_A_HUNDRED = 0.26
record.model("gain-without-rival", gain_without["buy: rival's bonus"], "$,.0f")
record.model("gain-without-rise", gain_without["tile: our rise"], "$,.0f")
record.model("gain-without-edge", gain_without["tile: bonus edge"], "$,.0f")
record.model("wins-without-bonus", wins_without["buy: our bonus"], ".0%")
record.model(
    "without-ranks", -challenge("marginal:bonus=0,rival=0", games=few).advantage(), "$,.0f"
)
record.conclude(
    "better-without",
    all_of(
        [
            above(gain_without["buy: rival's bonus"], THE_CHEAPEST_SHARE),
            above(gain_without["tile: our rise"], THE_CHEAPEST_SHARE),
            above(wins_without["buy: our bonus"], ONE_MORE_WIN_IN_A_HUNDRED),
        ]
    ),
    control=(
        "leaving out the cost of a purchase instead",
        all_of(
            [
                above(gain_without["buy: cost"], THE_CHEAPEST_SHARE),
                above(wins_without["buy: cost"], ONE_MORE_WIN_IN_A_HUNDRED),
            ]
        ),
    ),
    on=["gain-without-rival", "gain-without-rise", "wins-without-bonus"],
)
record.figure(
    "ablations",
    lambda table: draw.gains(table.nested(), "Lead over the average rival, without the term"),
    data=Table.of(without, "Table", "Term removed", "Lead over the average rival ($)"),
    caption="To the right of the line, the program is richer without the term. The post's game has four players.",
    alt="A row for each of eight terms, with an interval for the lead without "
    "it at tables of four, three and two.",
)

# %% [markdown]
# ## How sure is this?
#
# These are **Model** results, with <span data-given>95%</span> intervals. They do not show that the post's trials came out
# wrong, since its program may differ from ours where it matters.
#
# {numref}`coguire.wins` places `marginal` among our other players. The *networks* are three small neural networks that
# [taught themselves](../../book/manual/learning.md), and we give their average. None has been measured against people.

# %% tags=["hide-input"]
wins = {
    name: challenge(name, games=few).wins[0]
    for name in ("overbuyer", "random", "credited", "investor")
}
wins["networks"] = pooled(
    "networks",
    seed + 30,
    lambda name, seed: challenge(name, games=learned_games, seed=seed).wins[0],
)
record.model("learned-wins", wins["networks"], ".0%")
record.figure(
    "wins",
    lambda table: draw.gains({"": table.nested()}, "Games won", percent=True, mark=0.25),
    data=Table.of(wins, "Player", "Wins against three of marginal (share of games)"),
    caption="Each player against three of marginal. The line marks a fair share.",
    alt="A row for each of five players, with the share of games that it won and an interval.",
)

losses = {
    "overbuyer-loss": -challenge("overbuyer", games=few).advantage(),
    "overbuyer-loss-credited": -challenge("overbuyer", "credited", few).advantage(),
    "overbuyer-loss-investor": -challenge("investor:favourite=1", "investor", few).advantage(),
}
for key, loss in losses.items():
    record.model(key, loss, "$,.0f")

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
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
habits = {
    name: census([name, *["marginal"] * 3], games=scaled(few), seed=seed, **where)
    for name in ("reserve", "marginal")
}
record.model("decisions", habits["marginal"]["decisions"], ".1f")
record.not_checkable(
    "accepted-actions",
    "Accepted actions",
    "All 153 actions in the four games were accepted, with no fallback.",
    "The logs are private. Our marginal takes {decisions} decisions a game, leaving out forced "
    "ones.",
)
released = habits["reserve"]["released"]
record.model("released", released, ".0%")
record.model("never-released", released.derived(lambda share: (1 - share) ** 8), ".1%")
record.not_checkable(
    "founder-release",
    "Releasing the reserve",
    "The release of the reserve just after founding never happened in the eight games.",
    "The games are private. Our reserve player dips into it in {released} of games, and would go "
    "eight without doing so with probability {never-released}, so it may differ from theirs.",
)
margin_in_eight_games, margin_in_128_games = (
    designs.variance["one rival"].derived(lambda v, n=n: stdtrit(n - 1, 0.975) * (v / n) ** 0.5)
    for n in (8, 128)
)
the_larger_published_gap = 5150
record.model("margin-8", margin_in_eight_games.derived(lambda x: round(x, -2)), "$,.0f")
record.conclude(
    "post-within-margin",
    above(margin_in_eight_games, the_larger_published_gap),
    control=("a trial of {=128} games", above(margin_in_128_games, the_larger_published_gap)),
    on=["margin-8"],
)
WITHIN = (
    '<span data-conclusion="post-within-margin">The published gap is inside our margin of error '
    "for eight games, {margin-8}.</span>"
)
record.inconclusive(
    "reserve-effect",
    "The cash reserve",
    "Over eight games the reserve raised average worth to $39,175 against $35,700, but split the "
    "games 4–4 and placed slightly worse, 2.375 against 2.25.",
    "The reserve changes the worth of our marginal by {marginal-reserve-gain} "
    "({marginal-reserve-gain:interval}). " + WITHIN,
    reading="The post reports these games and does not claim that a reserve helps. The hosted "
    "averages cannot be checked.",
)
record.rule("sign-test", 2 * bdtr(3, 8, 1 / 2), ".2f")
record.inconclusive(
    "founder-effect",
    "The founder's purchase",
    "Forcing the founder's share lost to V12 by five games to three, and averaged $5,150 less.",
    "With the reserve it changes the worth of marginal by {marginal-founder-gain} "
    "({marginal-founder-gain:interval}), and of credited by {credited-founder-gain}. Equal players "
    "split eight games at least that unevenly with probability {sign-test}. " + WITHIN,
    reading="We take the forced share to have been added to the player with the reserve. The hosted "
    "averages cannot be checked.",
)
