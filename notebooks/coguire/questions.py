# %% [markdown]
# # Advice: what do strong programs say to four open questions?
#
# The post *Why our Coguire player sometimes buys nothing* {cite}`coguire` closes with four questions about
# *Acquire*. These are our answers, for a table of four.
#
# 1. Is the share that ties for first place worth its price?
#    <span data-conclusion="coguire.tie-pays">In a large chain, with cash to spare, it beats buying nothing.</span>
# 2. When is growing a chain bad?
#    <span data-conclusion="coguire.small-growth-costs">For one, when the chain is small and a rival holds more of it.</span>
# 3. What foretells a merger?
#    <span data-conclusion="coguire.bridges-best">Count the empty cells that would join two chains, as a share of all the empty cells. No other kind of sign that we tried does as well.</span>
# 4. How much cash should you keep when no tile of yours grows a chain?
#    <span data-conclusion="coguire.no-reserve">Keeping <span data-given>\$400</span> gains nothing that matters, and keeping <span data-given>\$6,000</span> loses.</span> We tried nothing between.
#
# They are true of our strong programs, each among its own copies. One, `investor`, follows a formula that we tuned.
# The *networks* are three that [taught themselves](../../book/manual/learning.md), and we give their average.
# Players that move at random show what the rules alone would do.

# %% tags=["parameters"]
coin_games = {"networks": 8000, "investor": 40000, "random": 20000}  # for each player
forecast_games = 1000
reserve_games = {"networks": 1600, "investor": 16000, "marginal": 16000}
scale = 1.0  # of every sample
seed = 2300
workers = 0
scheduler = ""

# %% tags=["hide-input"]
from functools import cache

from checkedplay.coguire import tournament
from checkedplay.coguire.studies.coins import coin_trial
from checkedplay.coguire.studies.forecasts import FEATURES, compare_forecasts
from checkedplay.coguire.studies.panel import TABLES, pooled
from checkedplay.coguire.studies.questions import PURSES, SIZES
from checkedplay.experiment import above, all_of, below
from checkedplay.plots import coguire as draw
from checkedplay.publish import Record, Table, store_batches

store_batches()
record = Record("coguire")
STRONG = ("networks", "investor")
SMALL, LARGE = SIZES
POOR, RICH = PURSES
THE_CHEAPEST_SHARE = 200


def sample(games, seed, seats=4):
    """A smaller table gets a quarter of the games."""
    count = max(32, round(scale * games / (1 if seats == 4 else 4)))
    return {"games": count, "seed": seed, "workers": workers, "scheduler": scheduler}


@cache
def tossed(who, name, seed, seats):
    return coin_trial(name, seats=seats, **sample(coin_games[who], seed, seats))


def worth(who, question, size, label, seats=4, when="final"):
    """What a move adds to the lead: at the end of the game, or at once and on paper."""

    def measure(name, seed):
        return getattr(tossed(who, name, seed, seats)[question][size, label], when)

    return pooled(who, seed + 10 * seats, measure)


def record_worth(name, question, rows, **words):
    found = {who: {row: worth(who, question, *rows[row]) for row in rows} for who in coin_games}
    found["on paper"] = {row: worth("networks", question, *rows[row], "paper") for row in rows}
    record.figure(
        name,
        lambda table: draw.gains(table.nested(), "Change in the lead over the average rival"),
        data=Table.of(found, "Player", "Situation", "Change in lead ($)"),
        **words,
    )


# %% [markdown]
# ## The share that ties for first place
#
# You are one share behind a chain's largest holder. We let a coin decide: heads you buy that share, and tails you buy
# nothing. Then the game goes on. The gap between heads and tails in your final *lead*, over your average rival,
# is what the share was worth ({numref}`coguire.tie`).

# %% tags=["hide-input"]
gain_with_cash, gain_when_short = (
    {who: worth(who, "tie", LARGE, purse) for who in STRONG} for purse in (RICH, POOR)
)
for who in STRONG:
    record.model(f"tie-rich-{who}", gain_with_cash[who], "$,.0f")
    record.model(f"tie-poor-{who}", gain_when_short[who], "$,.0f")
record.model("tie-rich-paper", worth("networks", "tie", LARGE, RICH, when="paper"), "$,.0f")
record.conclude(
    "tie-pays",
    all_of(above(gain_with_cash[who], THE_CHEAPEST_SHARE) for who in STRONG),
    control=(
        "the same share, for a buyer who is short of cash",
        all_of(above(gain_when_short[who], THE_CHEAPEST_SHARE) for who in STRONG),
    ),
    on=[f"tie-rich-{who}" for who in STRONG],
)
record_worth(
    "tie",
    "tie",
    {
        "small chain": (SMALL, "all", 4),
        "large chain,\nshort of cash": (LARGE, POOR, 4),
        "large chain,\ncash to spare": (LARGE, RICH, 4),
        "the same,\nthree players": (LARGE, RICH, 3),
        "the same,\ntwo players": (LARGE, RICH, 2),
    },
    caption="The tying share. A chain is large from {=6} tiles, and cash to spare is {=$3,000} or "
    "more. On paper, every bonus is paid at once.",
    alt="Five rows, by the size of the chain, the buyer's cash and the number of players. Each has "
    "an interval for three kinds of player, and a mark for the change on paper.",
)

# %% [markdown]
# In a large chain, with cash to spare, the share promises a network <span data-result="coguire.tie-rich-paper">\$3,366</span> and brings it
# <span data-result="coguire.tie-rich-networks">\$1,001</span>. Rivals can reply, after all. When cash is short our programs differ: it brings a network
# <span data-result="coguire.tie-poor-networks">−\$201</span>, and `investor` <span data-result="coguire.tie-poor-investor">\$369</span>. We did not compare it with buying some other share.
#
# ## When growth is bad
#
# Now you hold one tile that would raise a chain's price, and a quiet one that moves no price. The coin picks which to lay
# ({numref}`coguire.growth`).

# %% tags=["hide-input"]
cost_of_growing = {who: -worth(who, "growth", SMALL, "behind") for who in STRONG}
cost_in_a_large_chain = {who: -worth(who, "growth", LARGE, "all") for who in STRONG}
for who in STRONG:
    record.model(f"growth-behind-{who}", cost_of_growing[who], "$,.0f")
record.model("growth-level-networks", -worth("networks", "growth", SMALL, "level"), "$,.0f")
record.model("growth-ahead-networks", worth("networks", "growth", SMALL, "ahead"), "$,.0f")
record.model("growth-ahead-paper", worth("networks", "growth", SMALL, "ahead", 4, "paper"), "$,.0f")
record.conclude(
    "small-growth-costs",
    all_of(above(cost_of_growing[who], THE_CHEAPEST_SHARE) for who in STRONG),
    control=(
        "growing a large chain",
        all_of(above(cost_in_a_large_chain[who], THE_CHEAPEST_SHARE) for who in STRONG),
    ),
    on=[f"growth-behind-{who}" for who in STRONG],
)
record_worth(
    "growth",
    "growth",
    {
        "large chain": (LARGE, "all", 4),
        "small, you lead": (SMALL, "ahead", 4),
        "small, you tie": (SMALL, "level", 4),
        "small, you trail": (SMALL, "behind", 4),
        "the same,\nthree players": (SMALL, "behind", 3),
        "the same,\ntwo players": (SMALL, "behind", 2),
    },
    caption="Growing a chain now, in place of laying a quiet tile.",
    alt="Six rows, by the size of the chain, the player's standing in it and the number of players. "
    "Each has an interval for three kinds of player, and a mark for the change on paper.",
)

# %% [markdown]
# Growing a small chain costs a network <span data-result="coguire.growth-behind-networks">\$797</span> when it trails, and
# <span data-result="coguire.growth-level-networks">\$277</span> when it ties for first place. When it leads, it is promised
# <span data-result="coguire.growth-ahead-paper">\$1,530</span> and gets <span data-result="coguire.growth-ahead-networks">−\$272</span>, so leading is no reason to hurry. The tile can still be laid later.
#
# ## What foretells a merger
#
# Call an empty cell a *bridge* if its tile would merge two chains. We forecast from each of nine signs whether
# a merger would come within the round, and scored the forecasts on other games ({numref}`coguire.features`).


# %% tags=["hide-input"]
@cache
def forecasts(name, seed):
    """Each player learns its forecasts on the seed after its own, so theirs lie apart."""
    return compare_forecasts(name, **sample(forecast_games, 2 * seed))


def forecast(who, pick):
    return pooled(who, seed + 100, lambda name, seed: pick(*forecasts(name, seed)))


skill = {
    who: {sign: forecast(who, lambda found, _, s=sign: found.skill[s]) for sign in FEATURES}
    for who in STRONG
}
error_saved_by_bridges_over = {
    who: {sign: forecast(who, lambda _, edges, s=sign: edges[s]) for sign in FEATURES}
    for who in STRONG
}
error_saved_by_the_clock = {
    who: -error_saved_by_bridges_over[who]["tiles played"] for who in STRONG
}
for key, bridges in {"none": "none", "few": "1 to 3", "many": "11 or more"}.items():
    rate = forecast("networks", lambda found, _, b=bridges: found.by_bridges[b])
    record.model(f"merger-{key}", rate, ".0%")
for who in STRONG:
    record.model(f"edge-over-clock-{who}", -error_saved_by_the_clock[who], ".1%")
ONE_PER_CENT = 0.01
record.conclude(
    "bridges-best",
    all_of(
        above(error_saved_by_bridges_over[who][sign], ONE_PER_CENT)
        for who in STRONG
        for sign in FEATURES
        if "bridge" not in sign
    ),
    control=(
        "the number of tiles played, against the share of bridges",
        all_of(above(error_saved_by_the_clock[who], ONE_PER_CENT) for who in STRONG),
    ),
    on=[f"edge-over-clock-{who}" for who in STRONG],
)
ranked = sorted(FEATURES, key=lambda sign: -round(skill["networks"][sign].value, 6))
record.figure(
    "features",
    lambda table: draw.gains(table.nested(), "Forecast error removed", percent=True),
    data=Table.of(
        {who: {sign: skill[who][sign] for sign in ranked} for who in STRONG},
        "Player",
        "Sign",
        "Error removed (share of squared error)",
    ),
    caption="How much better each sign does than a blind guess. A two-tile gap needs two tiles to "
    "close it, and an unsafe chain is small enough to be swallowed.",
    alt="Nine signs, best first, with an interval for the networks and for investor.",
)

# %% [markdown]
# With no bridge on the board, the networks merge within the round <span data-result="coguire.merger-none">1%</span> of the time. With one to three
# that is <span data-result="coguire.merger-few">18%</span>, and with over ten <span data-result="coguire.merger-many">76%</span>.
#
# ## How much cash to keep
#
# One player leaves some cash unspent whenever no tile in its hand would grow a chain ({numref}`coguire.idle-reserve`).
# Here we also ask `marginal`, [our copy of the post's program](accounting.ipynb).


# %% tags=["hide-input"]
def reserve_gain(who, setting, seats=4):
    def measure(name, seed):
        table = [f"{name}{',' if ':' in name else ':'}{setting}", *[name] * (seats - 1)]
        return tournament(table, **sample(reserve_games[who], seed, seats)).advantage()

    return pooled(who, seed + 200, measure)


LITTLE, ALL = "keep $400", "keep $6,000"
gain_from = {
    who: {
        LITTLE: reserve_gain(who, "idle_reserve=400"),
        ALL: reserve_gain(who, "idle_reserve=6000"),
        **{
            f"the same,\n{table}": reserve_gain(who, "idle_reserve=6000", seats)
            for table, seats in TABLES.items()
            if seats < 4
        },
    }
    for who in reserve_games
}
for who, gain in gain_from.items():
    record.model(f"least-reserve-{who}", gain[LITTLE], "$,.0f")
    record.model(f"start-reserve-{who}", gain[ALL], "$,.0f")
record.conclude(
    "no-reserve",
    all_of(
        [
            *(below(gain_from[who][LITTLE], THE_CHEAPEST_SHARE) for who in STRONG),
            *(below(gain_from[who][ALL], -THE_CHEAPEST_SHARE) for who in STRONG),
        ]
    ),
    control=(
        "marginal, our copy of the post's program",
        all_of(
            [
                below(gain_from["marginal"][LITTLE], THE_CHEAPEST_SHARE),
                below(gain_from["marginal"][ALL], -THE_CHEAPEST_SHARE),
            ]
        ),
    ),
    on=[f"{size}-reserve-{who}" for size in ("least", "start") for who in STRONG],
)
record.conclude(
    "reserve-reverses",
    all_of(
        [
            above(gain_from["marginal"][ALL], THE_CHEAPEST_SHARE),
            *(below(gain_from[who][ALL], -THE_CHEAPEST_SHARE) for who in STRONG),
        ]
    ),
    control=(
        "the same reserve for marginal at a table of two",
        above(gain_from["marginal"]["the same,\ntwo players"], THE_CHEAPEST_SHARE),
    ),
    on=[f"start-reserve-{who}" for who in gain_from],
)
record.figure(
    "idle-reserve",
    lambda table: draw.gains(table.nested(), "Lead over the average rival"),
    data=Table.of(gain_from, "Player", "Reserve", "Lead over the average rival ($)"),
    caption="Keeping a little cash, or as much as a player starts with. We tried no other amounts.",
    alt="Four rows, for a small reserve and for a large one at three sizes of table, with an "
    "interval for the networks, investor and marginal.",
)

# %% [markdown]
# <span data-conclusion="coguire.reserve-reverses">At a table of four the large reserve helps `marginal`, although it hurts the strong players.</span> Our **Hypothesis** is that `marginal`
# spends too freely, so any brake helps it.
#
# ## How sure is this?
#
# These are **Model** results, with <span data-given>95%</span> intervals. We count a gain only if it exceeds the price of the
# cheapest share, <span data-given>\$200</span>. The reserve shows that advice depends on who takes it, so a still stronger
# table might answer otherwise. The networks share one design, and may share its blind spots.
#
# Each answer is an average, and your position may be an exception. A player tosses at most once for each question in
# each chain, and may change course afterwards. To steady the coin's result, we first subtract a network's guess at the lead.
