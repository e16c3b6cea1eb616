# %% [markdown]
# # The toy model, without the dice
#
# In the board game *Tigris & Euphrates* you collect points in four colours, or *spheres*. Your
# score is the lowest of them, your *floor*, and [ties go to the next lowest](scoring.ipynb). So
# <span data-conclusion="tigris.level-floor-stays">a *windfall* of points in one of two spheres at the floor leaves the floor where it was</span>.
# Can it still win you the game?
#
# Jacob Stephens's blog post *The Price of a Point* {cite}`stephens` ("the post") says yes, from simulations of a small
# model. We solve that model exactly, and its figures hold up:
# <span data-conclusion="tigris.post-figures-hold">every simulated one is right to within its rounding and sampling error</span>.
# <span data-conclusion="tigris.windfall-wins">With two spheres at the floor, a windfall lifts the win rate from <span data-result="tigris.windfall-before">32.9%</span> to
# <span data-result="tigris.windfall-after">76.5%</span>.</span>
#
# But <span data-conclusion="tigris.one-point-nearly-as-good">a single point would do nearly as well</span>, and
# <span data-conclusion="tigris.windfall-fragile">the size of the effect swings widely with settings that the post had to pick</span>. We find one
# mistake, too: <span data-conclusion="tigris.bag-ten-too-many">the post's bag of tiles has ten red ones that the game's bag does not</span>.
#
# Results on this page are labelled **Model**. They are true of the model, which has no board.

# %% tags=["parameters"]
points = 36
discipline = 0.35
bag = [57, 36, 30, 30]  # red, blue, green, black
windfall_size = 4
held = 24  # "one more point" is given after this many points
to_come = 20
budget_points = 44  # the length of the run in which steers are rationed
steers = 12
seed = 1  # for the cross-check only
scale = 1.0  # multiplies its runs

# %% tags=["hide-input"]
from dataclasses import replace
from itertools import pairwise

import numpy as np

from checkedplay.experiment.intervals import Z95
from checkedplay.plots.tigris import model as draw
from checkedplay.publish import Record, Table, show_source, stored
from checkedplay.publish.record.verdicts import judge
from checkedplay.tigris import BAG, COLOURS, TILES, arrivals, post
from checkedplay.tigris.lattice import MAX_POINTS
from checkedplay.tigris.model import (
    add_point,
    arrival_chances,
    distribution,
    one_more_point,
)
from checkedplay.tigris.steering import best_floors
from checkedplay.tigris.windfall import windfall, windfall_map

record = Record("tigris")
protocol = post.Protocol(
    points, discipline, tuple(bag), windfall_size, held, to_come, budget_points, steers
)
exact = stored(post.exact_numbers)(protocol)
compared = {}  # the post's simulated figures, collected for the tables at the end


@stored
def solve(points, disciplines, bag):
    """Give the mean floors at some disciplines, and each colour's chances of being alone there."""
    finals = [distribution(points, d, bag) for d in disciplines]
    return [final.mean_floor for final in finals], [final.sole_floor for final in finals]


def publish(key, about, published, spec, name):
    """Record the exact value of a figure that the post simulated."""
    record.model(key, exact[name].value, spec)
    compared[name] = (about, published, spec)


def claim(key, about, published, spec, name=None, reading=""):
    """Record such a value, and judge the post's figure within its own sampling margin."""
    publish(key, about, published, spec, name or key)
    number = exact[name or key]
    record.claim(key, about, published, number.value, margin=number.margin, reading=reading)


def beside_post(header, x, lines, marks):
    """Tabulate exact lines, and then the post's figures: each a series, x, value and name."""
    rows = [(name, *at, None) for name, ys in lines.items() for at in zip(x, ys, strict=True)]
    rows += [(*mark, exact[name].margin) for *mark, name in marks]
    return Table([*header, "The post's 95% margin (same unit)"], rows)


record.model("points", points)
record.model("discipline", discipline, ".0%")
record.model("windfall-size", windfall_size)

# %% [markdown]
# ## Follow every portfolio at once
#
# In the model, points arrive one at a time. Some are *steered*: they go to a sphere at your floor,
# picked at random if there are several. The rest take the colour of a tile drawn from a bag and
# put back. Your *discipline* is the chance that a point is steered, and one pass through the
# process is a *run*. The post is frank that this is a toy. We take the settings from its
# program, `tigris_sim.py`.
#
# Call your four totals a *portfolio*, $x$, and say that $w$ of them are at the floor. Where the next
# point goes depends on nothing else. With discipline $d$, and a share $q_c$ of the bag in colour $c$,
# the point has that colour with probability
#
# $$(1 - d)\,q_c + \begin{cases} d/w & \text{if } x_c \text{ is lowest,} \\ 0 & \text{if not.} \end{cases}$$
#
# So we need no dice. We keep the probability of every portfolio, and pass it on to the four
# portfolios that the next point could make.

# %% tags=["hide-input"]
show_source(arrival_chances, add_point)

# %%
one_red = distribution(1, bag=[1, 0, 0, 0])
chances = arrival_chances(1, 0.6, [0.25] * 4)
then = add_point(one_red, chances)
for row in then.probabilities.nonzero()[0]:
    chance = then.probabilities[row]
    print(then.portfolios[row], f"{chance:.0%}")

# %% [markdown]
# Each row is a portfolio, red first. This player held one red point, draws from an even bag, and steers six points in ten. Red can
# gain only by a draw: one chance in ten. Each other colour also gets a third of the
# steers.
#
# The post's runs last <span data-result="tigris.points">36</span> points, and can end in only
# <span data-result="tigris.portfolios">9,139</span> portfolios. `distribution` repeats our step
# for each point.

# %%
players = distribution(points, discipline, bag)
print(f"mean floor: {players.mean_floor:.4f}")

# %% tags=["hide-input"]
record.model("portfolios", len(players.probabilities))
record.model("mean-floor", players.mean_floor, ".4f")

# %% [markdown]
# In the charts that follow, bars and lines are exact. A diamond is a figure from the post's text, and
# its thin lines mark the <span data-given>95%</span> margin of a simulation of the post's size.
#
# ## Does a windfall win games?
#
# Give two players <span data-result="tigris.points">36</span> points each, independently, at
# <span data-result="tigris.discipline">35%</span> discipline. Then give one of them
# <span data-result="tigris.windfall-size">4</span> more in a lowest sphere. A tie is not a win.

# %% tags=["hide-input"]
effects = windfall(players, windfall_size)
w = min(effects, key=lambda w: abs(w - 2))  # the post's case, unless these settings rule it out
headline = effects[w]
before, after, changed = (f"windfall-{part}-w{w}" for part in ("before", "after", "changed"))
record.model("windfall-w", w)
record.model("windfall-runs", exact[before].runs)
record.model("windfall-margin", exact[before].margin, ".1%")
record.conclude(
    "windfall-always-helps", all(effect.after > effect.before for effect in effects.values())
)
rates = beside_post(
    ["Series", "Spheres at the floor (w)", "Win rate (share of matches)"],
    effects,
    {
        "without": [effect.before for effect in effects.values()],
        "with the windfall": [effect.after for effect in effects.values()],
    },
    [("the post, without", w, 0.321, before), ("the post, with the windfall", w, 0.764, after)],
)


def draw_rates(table):
    _, series, marks = draw.curves(table.rows)
    return draw.win_rates({k: share for _, k, *_, share in table.rows}, series, marks)


record.figure(
    "windfall",
    draw_rates,
    data=Table(
        [*rates.header, "How often the model has this w (share of runs)"],
        [(*row, effects[row[1]].share) for row in rates.rows],
    ),
    caption="""<span data-conclusion="windfall-always-helps">A windfall raises the win rate however many spheres (w) are at the floor</span>,
    though it can move the floor only when w is {=1}.""",
    alt="Pairs of bars for the win rate without and with a windfall, at each w. "
    "Diamonds on the bars for w = {windfall-w} mark the post's two estimates.",
)
claim("windfall-before", "Win rate at w = 2", "32.1%", ".1%", before)
claim("windfall-after", "Win rate after the windfall", "76.4%", ".1%", after)
claim("windfall-changed", "Matches changed by the windfall", "44.3%", ".1%", changed)


def wins_by_floor_alone(gift):
    spheres = np.sort(players.portfolios)
    chances = players.probabilities * ((spheres == spheres[:, :1]).sum(axis=1) == w)
    rival_is_lower = np.cumsum([0, *players.floor_shares])
    spheres[:, 0] += gift
    return np.average(rival_is_lower.take(spheres.min(axis=1), mode="clip"), weights=chances)


win_rate_without, win_rate_with_the_windfall = headline.before, headline.after
wins_without, wins_with_the_windfall = map(wins_by_floor_alone, (0, windfall_size))
record.conclude(
    "windfall-wins",
    win_rate_with_the_windfall > win_rate_without,
    control=("matches judged by the floor alone", wins_with_the_windfall > wins_without),
    premise=w == 2,
    on=["windfall-before", "windfall-after", "windfall-changed"],
)

# %% [markdown]
# The post's conclusion stands: <span data-conclusion="tigris.windfall-wins">points that leave your score alone change the result of
# <span data-result="tigris.windfall-changed">43.6%</span> of the matches in which two of your
# spheres are at the floor</span>. Its last digits are noise. Only about
# <span data-result="tigris.windfall-runs">5,852</span> of its <span data-given>20,000</span> runs
# are of that kind. That leaves a margin of
# <span data-result="tigris.windfall-margin">1.2%</span> either way on the starting win rate.
#
# ## What discipline buys
#
# With no opponent, turn the discipline from never steering to always.

# %% tags=["hide-input"]
disciplines = np.arange(21) / 20
mean_floors, sole_floors = solve(points, disciplines, bag)
real_mean_floors, real_sole_floors = solve(points, disciplines, BAG)
for step in post.DISCIPLINES:
    record.model(f"floor-{step}", exact[f"floor-{step}"].value, ".2f")
gain_per_step = np.diff(mean_floors)
record.conclude(
    "first-steers-worth-most",
    gain_per_step[0] == gain_per_step.max() and gain_per_step.min() > 0,
    on=[f"floor-{step}" for step in post.DISCIPLINES],
)
record.figure(
    "discipline-curve",
    lambda table: draw.discipline(*draw.curves(table.rows)),
    data=beside_post(
        ["Series", "Discipline (share of points steered)", "Mean floor (points)"],
        disciplines,
        {"the model's bag": mean_floors, "the real bag": real_mean_floors},
        [("the post", 0.0, 0.574 * 9, "floor-0")],
    ),
    caption="""<span data-conclusion="first-steers-worth-most">The first steers are worth most. The mean floor climbs from {floor-0}
    with no discipline to {floor-25} at a quarter. It reaches {floor-100} only when every point is steered.</span>
    The real bag is explained below.""",
    alt="Mean floor against discipline: a curve from {floor-0} to {floor-100} for the model's bag, "
    "and another for the real bag.",
)
claim("discipline-gain", "Floor gained by full discipline", "3.8", ".3f")
claim("first-quarter", "Share of that gain from the first quarter", "56%", ".1%")

# %% [markdown]
# With no discipline, the floor is <span data-result="tigris.efficiency">57.35%</span> of what a perfectly
# level portfolio would have. The post calls this *balance efficiency*. It warns against confusing that
# with the share of your points that lie in your lowest sphere, which is a quarter as large.

# %% tags=["hide-input"]
claim("efficiency", "Balance efficiency with no discipline", "57.4%", ".2%")
claim("raw-share", "Share of points in the lowest sphere", "14.3%", ".2%")

# %% [markdown]
# ## One more point
#
# You hold <span data-result="tigris.held">24</span> points and are offered one more, in the sphere of
# your choice. If the game ends now, only the lowest sphere can help your floor. If there are points
# still to come, a point in a higher sphere may spare you a steer later.

# %% tags=["hide-input"]
gains = stored(one_more_point)(held, to_come, discipline, bag)
record.model("held", held)
record.model("to-come", to_come)
at_random = stored(one_more_point)(held, to_come, discipline, bag, level_order="random")[to_come]
record.model("marginal-at-random", ", ".join(f"{gain:.4f}" for gain in at_random))
ranks = [f"marginal-h{to_come}-r{rank}" for rank in (1, 2, 3, 4)]
their_gains = ["0.31", "0.30", "0.28", "0.16"]
for rank, (name, gain) in enumerate(zip(ranks, their_gains, strict=True), 1):
    publish(f"marginal-{rank}", f"One more point, {draw.RANKS[rank - 1]} sphere", gain, ".3f", name)
*lower_three, highest = gains[to_come]
gain_keys = [f"marginal-{rank}" for rank in (1, 2, 3, 4)]
lowest_at_end, *others_at_end = gains[0]
troughs = np.flatnonzero(np.diff(np.sign(np.diff(gains[:, 0]))) > 0)
points_between_troughs = set(np.diff(troughs))
lower_three_gains, all_four_gains = lower_three, [*lower_three, highest]
record.conclude(
    "lower-three-alike",
    min(lower_three_gains) > 0.85 * max(lower_three_gains),
    control=("all four spheres", min(all_four_gains) > 0.85 * max(all_four_gains)),
    on=gain_keys,
)
record.conclude("highest-behind", highest < 2 / 3 * min(lower_three), on=gain_keys)
record.conclude("only-lowest-at-end", lowest_at_end > 0 and np.allclose(others_at_end, 0))
record.conclude("ripple-of-four", points_between_troughs == {4})
record.figure(
    "one-more-point",
    lambda table: draw.gains_by_rank(*draw.curves(table.rows)),
    data=beside_post(
        ["Sphere given the point", "Still to come (points)", "Gain in mean floor (points)"],
        range(len(gains)),
        dict(zip(draw.RANKS, gains.T, strict=True)),
        [
            (f"the post, {rank}", 20, float(gain), name)
            for rank, gain, name in zip(draw.RANKS, their_gains, ranks, strict=True)
        ],
    ),
    caption="""<span data-conclusion="lower-three-alike">With {to-come} points to come, the three lower spheres are worth almost the
    same</span>; <span data-conclusion="only-lowest-at-end">at the end, only the lowest counts</span>. The ripple is real:
    <span data-conclusion="ripple-of-four">it repeats with every four points of the final total</span>.""",
    alt="Four lines, one for each rank of sphere, against the points still to come. With {to-come} "
    "to come the gains are {marginal-1}, {marginal-2}, {marginal-3} and {marginal-4}.",
)
record.explorable(
    "horizon", {"held": held, "gains": gains.round(6)}, title="Move the end of the game"
)
record.claim(
    "marginal-point",
    "Floor gained from one more point, with 20 to come",
    "{} in the lowest sphere, {} in the second, {} in the third and {} in the highest".format(
        *their_gains
    ),
    {f"{rank} sphere": exact[name].value for rank, name in zip(draw.RANKS, ranks, strict=True)},
    margin=[exact[name].margin for name in ranks],
    reading="Level spheres are ranked in colour order. Ranking them at random gives "
    "{marginal-at-random}.",
)

# %% [markdown]
# The post calls the four gains almost equal. <span data-conclusion="tigris.lower-three-alike">That is fair for the lower three</span>;
# <span data-conclusion="tigris.highest-behind">the highest sphere is well behind them</span>. As the post warns, only the floor is measured, so this does not say
# what a point is worth against an opponent.
#
# ## Which colour ends up lowest?
#
# The tiles are not evenly split, so a player who never steers should usually be shortest of a scarce
# colour, green or black.

# %% tags=["hide-input"]
real = stored(post.exact_numbers)(replace(protocol, bag=BAG))
bags = {
    "The model's bag": (arrivals.shares(bag), sole_floors[0]),
    "The real bag": (arrivals.shares(BAG), real_sole_floors[0]),
}
green_and_black_tiles = {name: post.scarce(in_bag) for name, (in_bag, _) in bags.items()}
green_or_black_lowest = {name: post.scarce(at_floor) for name, (_, at_floor) in bags.items()}
green_or_black_lowest_if_steering = exact["scarce-at-35"].value
record.conclude(
    "shortage-magnified",
    all(green_or_black_lowest[name] > 0.5 > green_and_black_tiles[name] for name in bags),
    control=("a player with the post's discipline", green_or_black_lowest_if_steering > 0.5),
)
measures = "share of the bag", "share of runs alone at the floor"
bars = [
    (name, measure, colour, share, None)
    for name, pair in bags.items()
    for measure, shares in zip(measures, pair, strict=True)
    for colour, share in zip(COLOURS, shares, strict=True)
]
bars += [("The model's bag", f"the post, {measures[1]}", "red", 0.011, exact["red-floor"].margin)]
record.figure(
    "bag-and-floor",
    lambda table: draw.colours_by_bag(table.rows),
    data=Table(
        [
            "Bag",
            "Series",
            "Colour",
            "Share (of tiles or runs)",
            "The post's 95% margin (same unit)",
        ],
        bars,
    ),
    caption="""<span data-conclusion="shortage-magnified">Green and black are less than half of either bag, but with no discipline one
    of them is alone at the floor in most runs.</span> The floor bars are shares of all runs, though a run with a
    shared floor adds to no colour.""",
    alt="For each colour, its share of the bag beside the share of runs in which it is alone at "
    "the floor. One panel is for the model's bag, and one for the real bag.",
)
claim("scarce-floor", "Green or black alone at the floor", "66.8%", ".1%")
claim("red-floor", "Red alone at the floor", "1.1%", ".1%")

# %% [markdown]
# The post warns of a trap. <span data-conclusion="tigris.denominator-matters">Counting only the runs in which some sphere is
# alone at the floor gives a larger figure</span>, and one that is easy to misquote.

# %% tags=["hide-input"]
claim("unique-floor", "Some sphere alone at the floor", "84.7%", ".1%")
claim("scarce-given-unique", "Green or black, among those runs", "78.9%", ".1%")
record.conclude(
    "denominator-matters",
    exact["scarce-given-unique"].value > exact["scarce-floor"].value,
    on=["scarce-given-unique", "scarce-floor"],
)

# %% [markdown]
# Then the post questions its own result. Is this a fact about the game, or an echo of the assumption that
# points arrive as tiles do? Its program tries two other arrival rules: equal chances for the four
# colours, and halfway between that and the bag. We follow both through every discipline.

# %% tags=["hide-input"]
rules = {"halfway": protocol.sweeps["scarce-halfway"][1], "equal chances": (1, 1, 1, 1)}
alone = {"the model's bag": sole_floors}
alone |= {name: solve(points, disciplines, rule)[1] for name, rule in rules.items()}
scarce = {name: list(map(post.scarce, by_discipline)) for name, by_discipline in alone.items()}
record.model("scarce-uniform", exact["scarce-uniform"].value, ".1%")
record.model("scarce-halfway", exact["scarce-halfway"].value, ".1%")
gap = np.subtract(scarce["the model's bag"], scarce["equal chances"])
gap_unsteered, gaps_from_a_quarter = gap[0], gap[disciplines >= 0.25]
record.conclude("discipline-narrows-gap", max(gaps_from_a_quarter) < gap_unsteered / 2)
record.conclude(
    "steering-levels-floors",
    all(later < earlier for earlier, later in pairwise(scarce["equal chances"])),
)
record.figure(
    "arrival-rules",
    lambda table: draw.arrival_rules(*draw.curves(table.rows)),
    data=beside_post(
        [
            "Arrival rule",
            "Discipline (share of points steered)",
            "Green or black alone at the floor (share of runs)",
        ],
        disciplines,
        scarce,
        [
            ("the post", 0.0, 0.668, "scarce-floor"),
            ("the post", 0.35, 0.366, "scarce-at-35"),
            ("the post", 0.5, 0.313, "scarce-at-50"),
        ],
    ),
    caption="""Only the gap above the line for equal chances is owed to scarcity, and
    <span data-conclusion="discipline-narrows-gap">steering a quarter of the points more than halves it</span>.
    <span data-conclusion="steering-levels-floors">That line falls too, because steering makes shared floors more common.</span>""",
    alt="Three lines for the share of runs with green or black alone at the floor, against "
    "discipline. They start at {scarce-floor}, {scarce-halfway} and {scarce-uniform}. "
    "Diamonds mark the post's three estimates.",
)
uniform = alone["equal chances"][0]
from_bag, halfway, from_equal = (shares[0] for shares in scarce.values())
record.conclude(
    "scarcity-is-assumed",
    from_bag > halfway > from_equal and np.allclose(uniform, uniform[0]),
    on=["scarce-floor", "scarce-halfway", "scarce-uniform"],
)
record.confirm(
    "arrival-rule",
    "Whether the scarce colours' lead comes from the arrival rule",
    "The assumed arrivals account for most of it",
    """<span data-conclusion="scarcity-is-assumed">It falls from {scarce-floor} to {scarce-halfway} halfway to equal chances, and
    to {scarce-uniform} with them, which is just what any two colours then get.</span>""",
    holds=from_bag > halfway > from_equal and np.allclose(uniform, uniform[0]),
)
claim("scarce-at-35", "Green or black alone, at 35% discipline", "36.6%", ".1%")
claim("scarce-at-50", "Green or black alone, at 50% discipline", "31.3%", ".1%")

# %% [markdown]
# Whether points really arrive in proportion to tiles is a question for
# [the real board](board.ipynb).
#
# ## When to steer
#
# Suppose that steers are rationed: you get <span data-result="tigris.steers">12</span> of them in
# <span data-result="tigris.budget-points">44</span> points. The post compares spreading them evenly
# with saving them all for the end.

# %% tags=["hide-input"]
even, late = exact["floor-even"].value, exact["floor-late"].value
record.model("steers", steers)
record.model("budget-points", budget_points)
record.model("floor-even", even, ".4f")
record.model("floor-late", late, ".4f")
record.conclude("late-beats-even", late > even, on=["floor-late", "floor-even"])
claim(
    "late-discipline",
    "Floor gained by steering late",
    "0.58",
    ".3f",
    reading="The even steers include the first point and the last.",
)

# %% [markdown]
# <span data-conclusion="tigris.late-beats-even">Late beats even</span>, but those are only two plans, and a clever player might steer early
# when things start badly. We find the best of all plans by working back from the last point. For
# every portfolio and every number of steers left, we take the better of two choices: steer now, to any
# sphere, or draw. We also solve a kinder version, in which you may *peek* at the colour before you
# decide whether to override it.

# %% tags=["hide-input"]
most = min(budget_points, max(2 * steers, 4))
best = stored(best_floors)(budget_points, most, bag)
peeking = stored(best_floors)(budget_points, most, bag, peek=True)
fixed = {
    plan.__name__: solve(budget_points, [plan(budget_points, k) for k in range(most + 1)], bag)[0]
    for plan in (arrivals.late, arrivals.even, arrivals.early)
}
record.model("floor-best", best[steers], ".4f")
record.model("floor-peeking", peeking[steers], ".4f")
record.model("floor-early", fixed["early"][steers], ".4f")
record.conclude(
    "late-is-best",
    np.allclose(best, fixed["late"], rtol=0, atol=1e-9),
    on=["floor-best", "floor-late"],
)
record.conclude(
    "peek-does-better", peeking[steers] > best[steers] + 1e-9, on=["floor-peeking", "floor-best"]
)
plans = {"late": best, "even": fixed["even"], "early": fixed["early"], "with a peek": peeking}
record.figure(
    "steering",
    lambda table: draw.steers(
        {plan: list(floors.values()) for plan, floors in table.nested().items()}, steers
    ),
    data=Table.of(
        {plan: dict(enumerate(floors)) for plan, floors in plans.items()},
        "Plan",
        "Budget (steers)",
        "Mean floor (points)",
    ),
    caption="""<span data-conclusion="late-is-best">No plan beats steering last.</span> The upright line is at {steers} steers.
    <span data-conclusion="peek-does-better">More information does better there: {floor-peeking} with a peek, against {floor-best}.</span>""",
    alt="Mean floor against the budget of steers. There are lines for the best plan with a peek, and "
    "for the late, even and early schedules. With {steers} steers those reach {floor-peeking}, "
    "{floor-best}, {floor-even} and {floor-early}.",
)

# %% [markdown]
# <span data-conclusion="tigris.late-is-best">At every budget, the best plan is worth exactly what
# steering last is worth.</span> To see why, imagine
# the tiles stacked in advance, with each unsteered point taking the next. Any plan with $k$ steers in
# $n$ points takes the first $n - k$ tiles, and its other $k$ points land somewhere. Steering last
# takes the same tiles and then gives each of the $k$ points to a lowest sphere, which
# [cannot be beaten](scoring.ipynb). So it is best for every stack, tie-breaks included.
#
# But as the post cautions, the game gives you no steers to save.
#
# ## The bag has fewer red tiles
#
# The box holds <span data-given>57</span> red tiles, and the post puts them all in the bag. But
# <span data-given>10</span> of them start the game on the board.

# %% tags=["hide-input"]
record.rule("bag-red", BAG[0])
record.rule("bag-tiles", sum(BAG))
tiles_in_the_post = dict(zip(COLOURS, TILES, strict=True))
tiles_in_the_bag = dict(zip(COLOURS, BAG, strict=True))
record.conclude(
    "bag-ten-too-many",
    tiles_in_the_post["red"] - tiles_in_the_bag["red"] == 10,
    control=("the blue tiles", tiles_in_the_post["blue"] - tiles_in_the_bag["blue"] == 10),
    on=["bag-red"],
)
record.claim(
    "bag",
    "The tiles in the bag",
    "57 are red, or 37%; green and black are 19.6% each",
    {
        "red tiles": BAG[0],
        "red's share": BAG[0] / sum(BAG),
        "green's share, and black's": BAG[2] / sum(BAG),
    },
    reading="The post's figures describe the box. The bag holds {bag-red} red tiles in "
    "{bag-tiles}, not {=57} in {=153}.",
)
record.model("real-scarce-floor", real["scarce-floor"].value, ".1%")
record.model("real-red-floor", real["red-floor"].value, ".1%")
record.model("real-discipline-gain", real["discipline-gain"].value, ".3f")
record.model("real-windfall-changed", real[changed].value, ".1%")

# %% [markdown]
# {numref}`tigris.post-and-exact` sets each of the post's figures beside the exact value for its bag and for the real one.
# <span data-conclusion="tigris.shortage-magnified">Green or black is still usually lowest</span>, in
# <span data-result="tigris.real-scarce-floor">65.2%</span> of runs. Red is now alone at the floor in
# <span data-result="tigris.real-red-floor">3.7%</span>, not
# <span data-result="tigris.red-floor">1.1%</span>.
# <span data-conclusion="tigris.real-bag-fairer">A fairer bag leaves less for discipline to mend, and
# with it a windfall changes more matches.</span>

# %% tags=["hide-input"]
record.conclude(
    "real-bag-fairer",
    real["discipline-gain"].value < exact["discipline-gain"].value
    and real[changed].value > exact[changed].value,
    on=["real-discipline-gain", "discipline-gain", "real-windfall-changed", "windfall-changed"],
)
figures_beyond_their_margin, figures_beyond_it_with_that_bag = (
    sum(
        judge(published, numbers[name].value, exact[name].margin).verdict
        not in ("reproduced", "within-noise")
        for name, (_, published, _) in compared.items()
    )
    for numbers in (exact, real)
)
record.conclude(
    "post-figures-hold",
    figures_beyond_their_margin == 0,
    control=("the model with ten fewer red tiles", figures_beyond_it_with_that_bag == 0),
)
record.table(
    "post-and-exact",
    ["Quantity", "The post", "Exact", "Real bag"],
    [
        [
            about,
            f"{published} ± {exact[name].margin:{spec}}",
            f"{exact[name].value:{spec}}",
            f"{real[name].value:{spec}}",
        ]
        for name, (about, published, spec) in compared.items()
    ],
    caption="The post's simulated figures, with the {=95%} margin that its sample sizes imply, "
    "beside the exact values. Its rounding comes on top of that margin. The margin for steering late takes the post's two samples as "
    "independent, though it paired them.",
)

# %% [markdown]
# ## How much does the headline depend on its settings?
#
# <span data-conclusion="tigris.windfall-fragile">A great deal.</span> The headline is the share of matches that a windfall changes with two
# spheres at the floor. We recompute it for other disciplines and lengths of run.

# %% tags=["hide-input"]
lengths = range(max(4, points - 6), min(points + 6, MAX_POINTS) + 1)
levels = sorted({0, 0.1, 0.2, 0.5, 0.6, 0.75, 0.9, discipline})
tables = stored(windfall_map)(lengths, levels, bag, size=windfall_size, w=w)
row, column = levels.index(discipline), lengths.index(points)
nearby = tables["before"][row, max(0, column - 2) : column + 3]
record.model("windfall-changed-at-0", tables["changed"][0, column], ".1%")
record.model("windfall-changed-at-50", tables["changed"][levels.index(0.5), column], ".1%")
least_changed, most_changed = np.nanmin(tables["changed"]), np.nanmax(tables["changed"])
record.model("windfall-changed-least", least_changed, ".1%")
record.model("windfall-changed-most", most_changed, ".1%")
record.model("windfall-before-least", np.nanmin(nearby), ".1%")
record.model("windfall-before-most", np.nanmax(nearby), ".1%")
record.model("windfall-broken-ties", headline.broken_ties, ".1%")
record.model("windfall-overturned", headline.overturned, ".1%")
changed_at = dict(zip(levels, tables["changed"][:, column], strict=True))
ahead_or_tied = (tables["before"] + tables["broken_ties"])[row:, np.mod(lengths, 4) == 2]
by_size = [windfall(players, size) for size in range(1, 7)]
swing_in_matches_changed = most_changed - least_changed
swing_from_one_point_to_six = by_size[-1][w].changed - by_size[0][w].changed
record.conclude(
    "windfall-fragile",
    swing_in_matches_changed > 0.5,
    control=("changing only the size of the windfall", swing_from_one_point_to_six > 0.5),
    on=["windfall-changed-least", "windfall-changed-most"],
)
record.conclude(
    "windfall-rises-and-falls",
    changed_at[0] < changed_at[0.5] > changed_at[0.75] > changed_at[0.9],
    on=["windfall-changed-at-0", "windfall-changed-at-50"],
)
record.conclude("two-left-over", np.all(ahead_or_tied > 0.5), premise=w == 2)
record.figure(
    "fragility",
    lambda table: draw.shaded_tables(table.nested(), outlined=(points, discipline)),
    data=Table(
        [
            "Measure",
            "Discipline (share of points steered)",
            "Length of run (points)",
            f"Share (of matches with w = {w})",
        ],
        [
            (measure, levels[i], lengths[j], share)
            for measure, name in {
                "Results changed": "changed",
                "Ties broken": "broken_ties",
            }.items()
            for (i, j), share in np.ndenumerate(tables[name])
        ],
    ),
    caption="The headline is one cell (outlined) of a table that runs from "
    "{windfall-changed-least} to {windfall-changed-most}. The lower table is the part of the "
    "upper one that comes from matches which would have been tied.",
    alt="Two shaded tables with length across and discipline up. Each cell gives "
    "a share of the matches, and is shaded by its size.",
)

# %% [markdown]
# At the post's length the windfall changes
# <span data-result="tigris.windfall-changed-at-0">14.1%</span> of results with no discipline, and
# <span data-result="tigris.windfall-changed-at-50">55.9%</span> when half the points are steered.
# Steering packs both players into a few nearly level portfolios, so that a nudge often decides.
# <span data-conclusion="tigris.windfall-rises-and-falls">At this length the effect rises with discipline and then falls again</span>, because the opponent is so often
# perfectly level, and a windfall that leaves the floor alone cannot catch that.
#
# The stripes are arithmetic. Both players hold the same total, so its remainder on division by four
# fixes what the best portfolio looks like. When two points are left over, the best one has two
# spheres at the floor, and <span data-conclusion="tigris.two-left-over">with this much discipline or more such a player is usually ahead or tied</span>. For any other
# remainder, such a player is short of the best. Within two points of the post's length, the
# starting win rate runs from <span data-result="tigris.windfall-before-least">23.8%</span> to
# <span data-result="tigris.windfall-before-most">52.9%</span>.
#
# Equal totals also allow exact ties. In the headline case, the windfall turns
# <span data-result="tigris.windfall-overturned">32.3%</span> of matches from a loss to a win. Another
# <span data-result="tigris.windfall-broken-ties">11.3%</span> were ties, which any point in any
# sphere would have broken. And <span data-conclusion="tigris.one-point-nearly-as-good">with two spheres at the floor, one point brings nine tenths or more
# of what the whole windfall does</span>.

# %% tags=["hide-input"]
record.model("windfall-one-point", by_size[0][w].after, ".1%")
one_point, six_points = by_size[0], by_size[-1]
gain_from_one_point, gain_from_the_windfall = one_point[w].changed, headline.changed
lone = min(effects)  # which is one, unless these settings rule that out
its_gain_from_one_point, its_gain_from_the_windfall = one_point[lone].changed, effects[lone].changed
record.conclude(
    "one-point-nearly-as-good",
    gain_from_one_point >= 0.9 * gain_from_the_windfall,
    control=(
        "a player with one sphere alone at the floor",
        its_gain_from_one_point >= 0.9 * its_gain_from_the_windfall,
    ),
    premise=w == 2,
    on=["windfall-before", "windfall-one-point", "windfall-after"],
)
record.conclude(
    "first-point-does-most", all(one_point[k].changed > six_points[k].changed / 2 for k in effects)
)
record.figure(
    "windfall-sizes",
    lambda table: draw.rates_by_size(table.nested()),
    data=Table.of(
        {
            k: dict(enumerate([effect.before, *(sized[k].after for sized in by_size)]))
            for k, effect in one_point.items()
        },
        "Spheres at the floor (w)",
        "Windfall (points)",
        "Win rate (share of matches)",
    ),
    caption="""<span data-conclusion="first-point-does-most">The first point does most of the work.</span> At w = {windfall-w}, one
    point wins {windfall-one-point} of matches. The whole windfall wins {windfall-after}.""",
    alt="Win rate against the size of the windfall, up to six points, with a line for each w.",
)

# %% [markdown]
# So the experiment shows that a tie-break can decide a close match. It does not show that a windfall,
# which on the board comes from winning a war, is worth much more than one well-placed tile.
#
# ## A second opinion
#
# An exact calculation can be wrong, so we also simulate the model, with separate code, at the
# post's sample sizes.

# %% tags=["hide-input"]
simulated = stored(post.simulated_numbers)(protocol, seed, scale)
misses = post.deviations(exact, simulated, scale)
largest_miss_in_standard_errors = max(misses.values())
other_bag = stored(post.exact_numbers)(replace(protocol, bag=TILES if tuple(bag) == BAG else BAG))
largest_miss = max(post.deviations(other_bag, simulated, scale).values())
record.model("cross-check-seed", seed)
record.model("cross-check-numbers", len(misses))
record.model("cross-check-inside", sum(miss <= Z95 for miss in misses.values()))
record.model("cross-check-worst", max(misses.values()), ".2f")
record.conclude(
    "simulation-agrees",
    largest_miss_in_standard_errors < 4.5,
    control=("the same runs against the model with the other bag", largest_miss < 4.5),
    on=["cross-check-worst", "cross-check-numbers"],
)
record.model("simulated-scarce-floor", simulated["scarce-floor"].estimate(seed), ".1%")
record.table(
    "cross-check",
    ["Quantity", "Exact", "Simulated", "Runs"],
    [
        [
            about,
            f"{exact[name].value:{spec}}",
            f"{simulated[name].estimate(seed):{spec}}",
            simulated[name].runs,
        ]
        for name, (about, _, spec) in compared.items()
        if name in simulated
    ],
    caption="Our own simulation, from seed {cross-check-seed}, with {=95%} intervals. For "
    "instance, green or black is alone at the floor in {simulated-scarce-floor} of our runs.",
)

# %% [markdown]
# Counting the points of the post's charts as well, <span data-result="tigris.cross-check-numbers">53</span>
# of the numbers can vary from run to run. Of those, <span data-result="tigris.cross-check-inside">50</span>
# fall within their <span data-given>95%</span> margin. (Many share their runs, so they
# tend to pass or miss together.) <span data-conclusion="tigris.simulation-agrees">The largest miss is
# <span data-result="tigris.cross-check-worst">3.03</span> standard errors, which among so many numbers is within what chance allows.</span>
#
# ## What this does not show
#
# Solving a model removes its sampling error and nothing else. In the game, points come from leaders,
# wars and monuments on a board, and your opponents get in the way. Here the two players never meet,
# always hold the same number of points, and only one of them is lucky.
#
# A tie-break also needs a close match. On the real board we tried a program that values all four
# spheres, and the lowest most.
# <span data-conclusion="tigris.board-past-floor-rare">Few games between two of these players go to a tie-break</span>, though
# <span data-conclusion="tigris.board-crowded-scores">more do at a table of four</span>.
#
# Even our real bag still assumes that points arrive as tiles do, which the post itself thinks is
# probably false.
# [The next chapter](board.ipynb) tests that on the board.
