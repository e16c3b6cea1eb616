# %% [markdown]
# # Can points that do not score win the game?
#
# In *Tigris & Euphrates* [your score is your weakest colour](scoring.ipynb). With two colours tied for last, a *windfall* of
# points in one of them, such as a war brings, leaves that score where it was. Can it still win you the game?
#
# Yes, on the tie-break. Jacob Stephens's blog post {cite}`stephens` shows it in a toy model with no board, and everything on this page is about that model, at the post's settings.
# <span data-conclusion="tigris.windfall-wins">With two colours tied for last, the windfall lifts your chance of winning from <span data-result="tigris.windfall-before">32.9%</span> to
# <span data-result="tigris.windfall-after">76.5%</span>.</span> But you do not need a war:
# <span data-conclusion="tigris.one-point-nearly-as-good">a single point does nearly as well, at <span data-result="tigris.windfall-one-point">75.0%</span></span>.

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

import numpy as np

from checkedplay.plots.tigris import model as draw
from checkedplay.publish import Record, Table, stored
from checkedplay.publish.record.verdicts import judge
from checkedplay.tigris import BAG, COLOURS, TILES, arrivals, post
from checkedplay.tigris.lattice import MAX_POINTS
from checkedplay.tigris.model import distribution, one_more_point
from checkedplay.tigris.steering import best_floors
from checkedplay.tigris.windfall import windfall, windfall_map

record = Record("tigris")
protocol = post.Protocol(
    points, discipline, tuple(bag), windfall_size, held, to_come, budget_points, steers
)
exact = stored(post.exact_numbers)(protocol)
real = stored(post.exact_numbers)(replace(protocol, bag=BAG))
record.model("points", points)
record.model("discipline", discipline, ".0%")
record.model("windfall-size", windfall_size)

players = distribution(points, discipline, bag)
effects, one_point = windfall(players, windfall_size), windfall(players, 1)
w = min(effects, key=lambda w: abs(w - 2))  # the post's case, unless these settings rule it out
record.model("windfall-before", effects[w].before, ".1%")
record.model("windfall-after", effects[w].after, ".1%")
record.model("windfall-one-point", one_point[w].after, ".1%")
record.figure(
    "windfall",
    lambda table: draw.win_rates(table.nested()),
    data=Table.of(
        {
            "no gift": {tied: effect.before for tied, effect in effects.items()},
            "one point": {tied: effect.after for tied, effect in one_point.items()},
            "the windfall": {tied: effect.after for tied, effect in effects.items()},
        },
        "Gift",
        "Colours tied for last",
        "Games won (share)",
    ),
    caption="""Your chance of beating one opponent, with a gift in a weakest colour. The windfall is
    {windfall-size} points. A tie is not a win.""",
    alt="Three bars for each number of colours tied for last. With two tied, they stand at "
    "{windfall-before} with no gift, {windfall-one-point} with one point and {windfall-after} with the windfall.",
)


def wins_by_floor_alone(gift):
    spheres = np.sort(players.portfolios)
    chances = players.probabilities * ((spheres == spheres[:, :1]).sum(axis=1) == w)
    rival_is_lower = np.cumsum([0, *players.floor_shares])
    spheres[:, 0] += gift
    return np.average(rival_is_lower.take(spheres.min(axis=1), mode="clip"), weights=chances)


win_rate_without, win_rate_with_the_windfall = effects[w].before, effects[w].after
wins_without, wins_with_the_windfall = map(wins_by_floor_alone, (0, windfall_size))
record.conclude(
    "windfall-wins",
    win_rate_with_the_windfall > win_rate_without,
    control=("matches judged by the floor alone", wins_with_the_windfall > wins_without),
    premise=w == 2,
    on=["windfall-before", "windfall-after"],
)
gain_from_one_point, gain_from_the_windfall = one_point[w].changed, effects[w].changed
lone = min(effects)  # which is one, unless these settings rule that out
its_gain_from_one_point, its_gain_from_the_windfall = one_point[lone].changed, effects[lone].changed
record.conclude(
    "one-point-nearly-as-good",
    gain_from_one_point >= 0.9 * gain_from_the_windfall,
    control=(
        "a player with one colour alone in last place",
        its_gain_from_one_point >= 0.9 * its_gain_from_the_windfall,
    ),
    premise=w == 2,
    on=["windfall-before", "windfall-one-point", "windfall-after"],
)

# %% [markdown]
# ## The toy model
#
# The post is frank that it is a toy. Each of two players collects <span data-result="tigris.points">36</span> points, one at a time. A player *steers* <span data-result="tigris.discipline">35%</span> of them, on average, into a weakest colour, and the post
# calls that share their *discipline*. The rest take the colour of a random tile. The post plays this out many thousands of times; we work out the chances exactly.
#
# <span data-conclusion="tigris.first-steers-worth-most">The first bit of discipline is worth the most.</span> And if you have only so many steers,
# <span data-conclusion="tigris.late-is-best">no plan beats saving them for the end</span>, when you know what you lack. As the post warns, the real game gives you no steers to save.


# %% tags=["hide-input"]
@stored
def solve(points, disciplines, bag):
    """Give the mean floors at some disciplines, and each colour's chances of being alone there."""
    finals = [distribution(points, d, bag) for d in disciplines]
    return [final.mean_floor for final in finals], [final.sole_floor for final in finals]


disciplines = np.arange(21) / 20
mean_floors, sole_floors = solve(points, disciplines, bag)
first_gain, *later_gains = np.diff(mean_floors)
record.conclude("first-steers-worth-most", first_gain > max(later_gains))
for step in (0, 25, 100):
    record.model(f"floor-{step}", exact[f"floor-{step}"].value, ".1f")
record.figure(
    "discipline-curve",
    lambda table: draw.discipline(*table.columns()),
    data=Table(
        ["Discipline (share of points steered)", "Average score (points)"],
        zip(disciplines, mean_floors, strict=True),
    ),
    caption="""The average score is {floor-0} if you never steer, {floor-25} if you steer a quarter of
    your points, and {floor-100} if you steer them all.""",
    alt="A curve that climbs from {floor-0} to {floor-100}, steeply at first.",
)

most = min(budget_points, max(2 * steers, 4))
best_plan = stored(best_floors)(budget_points, most, bag)
steering_last, steering_evenly = (
    solve(budget_points, [plan(budget_points, k) for k in range(most + 1)], bag)[0]
    for plan in (arrivals.late, arrivals.even)
)
lost_by_steering_last, lost_by_steering_evenly = (
    round(max(best_plan - scores), 9) + 0 for scores in (steering_last, steering_evenly)
)
record.conclude(
    "late-is-best",
    lost_by_steering_last == 0,
    control=("steers spread evenly", lost_by_steering_evenly == 0),
    proof="prose",
    up_to=f"{most} steers in {budget_points} points",
)

# %% [markdown]
# ## Which colour should a spare point go to?
#
# That depends on how much of the game is left. <span data-conclusion="tigris.lower-three-alike">With <span data-result="tigris.to-come">20</span> points still to come, your three weaker colours do about
# equally well for your final score.</span> <span data-conclusion="tigris.only-lowest-at-end">At the very end, only the weakest does anything for it.</span>
# As the post warns, this ignores the tie-breaks, so it is no rule for play.

# %% tags=["hide-input"]
gains = stored(one_more_point)(held, to_come, discipline, bag)
record.model("held", held)
record.model("to-come", to_come)
all_four_gains, lower_three_gains = list(gains[to_come]), list(gains[to_come][:3])
gain_in_the_weakest, *gains_in_the_others = gains[0].round(9)
record.conclude(
    "lower-three-alike",
    min(lower_three_gains) > 0.85 * max(lower_three_gains),
    control=("all four colours", min(all_four_gains) > 0.85 * max(all_four_gains)),
)
record.conclude("only-lowest-at-end", gain_in_the_weakest > 0 and max(gains_in_the_others) == 0)
troughs = np.flatnonzero(np.diff(np.sign(np.diff(gains[:, 0]))) > 0)
points_between_troughs = set(np.diff(troughs))
record.conclude("ripple-of-four", points_between_troughs == {4})
record.figure(
    "one-more-point",
    lambda table: draw.gains_by_rank(table.nested()),
    data=Table.of(
        {rank: dict(enumerate(row)) for rank, row in zip(draw.RANKS, gains.T, strict=True)},
        "Colour given the point",
        "Still to come (points)",
        "Gain in average score (points)",
    ),
    caption="What one more point adds to your final score, when you already hold {held}. "
    '<span data-conclusion="ripple-of-four">The ripple repeats with every four points.</span>',
    alt="Four lines, from the weakest colour to the strongest, against the points still to come. With "
    "none to come only the weakest gains; with {to-come}, three lines have drawn together.",
)
record.explorable(
    "horizon", {"held": held, "gains": gains.round(6)}, title="Move the end of the game"
)

# %% [markdown]
# ## Which colour ends up weakest?
#
# Green and black tiles are the scarcest, so <span data-conclusion="tigris.shortage-magnified">for a player who never steers, green or black usually ends up weakest</span>.
# The post itself doubts that this is true of the real game, since it only assumed that points arrive as tiles do. [The next chapter](board.ipynb) tests that on the real board.
#
# We find one slip here. <span data-conclusion="tigris.bag-ten-too-many">The post's bag has ten red tiles too many</span>, since those start the game on the board. Without them, green or black is
# last alone in <span data-result="tigris.real-scarce-floor">65.2%</span> of games, not <span data-result="tigris.scarce-floor">67.0%</span>.

# %% tags=["hide-input"]
with_the_posts_bag, with_the_real_bag = exact["scarce-floor"].value, real["scarce-floor"].value
with_steering = exact["scarce-at-35"].value
record.model("scarce-floor", with_the_posts_bag, ".1%")
record.model("real-scarce-floor", with_the_real_bag, ".1%")
record.conclude(
    "shortage-magnified",
    with_the_posts_bag > 0.5 and with_the_real_bag > 0.5,
    control=("a player with the post's discipline", with_steering > 0.5),
)
record.figure(
    "bag-and-floor",
    lambda table: draw.colours(table.nested()),
    data=Table.of(
        {
            "share of the tiles": dict(zip(COLOURS, arrivals.shares(bag), strict=True)),
            "how often it is last, alone": dict(zip(COLOURS, sole_floors[0], strict=True)),
        },
        "Measure",
        "Colour",
        "Share (of tiles, or of games)",
    ),
    caption="With the post's bag, and no steering. A game with a tie for last counts for no colour.",
    alt="For each colour, its share of the bag beside the share of games in which it is last alone.",
)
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

# %% [markdown]
# ## How sure is this?
#
# <span data-conclusion="tigris.post-figures-hold">Every simulated figure in the post's text is right, to within rounding and the luck of its sample.</span>
# <span data-conclusion="tigris.simulation-agrees">A simulation of our own agrees with the exact chances too.</span>
#
# But the size of the effect hangs on the settings. <span data-conclusion="tigris.windfall-fragile">Change the discipline and the length of the game, and the windfall changes the result of anything from
# <span data-result="tigris.windfall-changed-least">2%</span> to <span data-result="tigris.windfall-changed-most">100%</span> of the games with two colours tied.</span> And with no steering, a single point brings only
# <span data-result="tigris.one-point-unsteered">45%</span> of the windfall's gain.
#
# The two players never meet, and always hold the same number of points, which makes for close
# finishes. So it shows that a tie-break can decide a game, and not how often one does. We take its settings from the post's program, `tigris_sim.py`.
#
# :::{dropdown} Proof: steering last is best
# Imagine the tiles stacked in advance, with each unsteered point taking the next. Any plan with $k$ steers in $n$ points takes the first $n - k$ tiles, and its other
# $k$ points land somewhere. Steering last takes the same tiles and then gives each of the $k$ points to a weakest colour, like a treasure, which
# [cannot be beaten](scoring.ipynb). ∎
# :::

# %% tags=["hide-input"]
lengths = range(max(4, points - 6), min(points + 6, MAX_POINTS) + 1)
levels = sorted({0, 0.1, 0.2, 0.5, 0.6, 0.75, 0.9, discipline})
tables = stored(windfall_map)(lengths, levels, bag, size=windfall_size, w=w)
least_changed, most_changed = np.nanmin(tables["changed"]), np.nanmax(tables["changed"])
record.model("windfall-changed-least", least_changed, ".0%")
record.model("windfall-changed-most", most_changed, ".0%")
unsteered = distribution(points, 0, bag)
small_gift, large_gift = (windfall(unsteered, size) for size in (1, windfall_size))
tied = min(large_gift, key=lambda tied: abs(tied - w))
record.model("one-point-unsteered", small_gift[tied].changed / large_gift[tied].changed, ".0%")
swing_in_matches_changed = most_changed - least_changed
swing_from_one_point_to_six = windfall(players, 6)[w].changed - one_point[w].changed
record.conclude(
    "windfall-fragile",
    swing_in_matches_changed > 0.5,
    control=("changing only the size of the windfall", swing_from_one_point_to_six > 0.5),
    on=["windfall-changed-least", "windfall-changed-most"],
)

simulated = stored(post.simulated_numbers)(protocol, seed, scale)
misses = post.deviations(exact, simulated, scale)
largest_miss_in_standard_errors = max(misses.values())
other_bag = stored(post.exact_numbers)(replace(protocol, bag=TILES if tuple(bag) == BAG else BAG))
largest_miss = max(post.deviations(other_bag, simulated, scale).values())
record.model("cross-check-seed", seed)
record.model("cross-check-numbers", len(misses))
record.conclude(
    "simulation-agrees",
    largest_miss_in_standard_errors < 4.5,
    control=("the same runs against the model with the other bag", largest_miss < 4.5),
    on=["cross-check-seed", "cross-check-numbers"],
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
compared = {}


def claim(key, about, published, name=None, reading=""):
    """Judge a figure that the post simulated, within the margin of its own sample."""
    compared[name or key], number = published, exact[name or key]
    record.claim(key, about, published, number.value, margin=number.margin, reading=reading)


claim("windfall-before", "Win rate at w = 2", "32.1%", f"windfall-before-w{w}")
claim("windfall-after", "Win rate after the windfall", "76.4%", f"windfall-after-w{w}")
claim("windfall-changed", "Matches changed by the windfall", "44.3%", f"windfall-changed-w{w}")
claim("discipline-gain", "Floor gained by full discipline", "3.8")
claim("first-quarter", "Share of that gain from the first quarter", "56%")
claim("efficiency", "Balance efficiency with no discipline", "57.4%")
claim("raw-share", "Share of points in the lowest sphere", "14.3%")
claim("scarce-floor", "Green or black alone at the floor", "66.8%")
claim("red-floor", "Red alone at the floor", "1.1%")
claim("unique-floor", "Some sphere alone at the floor", "84.7%")
claim("scarce-given-unique", "Green or black, among those runs", "78.9%")
claim("scarce-at-35", "Green or black alone, at 35% discipline", "36.6%")
claim("scarce-at-50", "Green or black alone, at 50% discipline", "31.3%")
claim(
    "late-discipline",
    "Floor gained by steering late",
    "0.58",
    reading="The even steers include the first point and the last.",
)
ranks = [f"marginal-h{to_come}-r{rank}" for rank in (1, 2, 3, 4)]
their_gains = ["0.31", "0.30", "0.28", "0.16"]
compared |= dict(zip(ranks, their_gains, strict=True))
record.claim(
    "marginal-point",
    "Floor gained from one more point, with 20 to come",
    "{} in the lowest sphere, {} in the second, {} in the third and {} in the highest".format(
        *their_gains
    ),
    {f"{rank} colour": exact[name].value for rank, name in zip(draw.RANKS, ranks, strict=True)},
    margin=[exact[name].margin for name in ranks],
    reading="Level spheres are ranked in colour order.",
)
from_bag, halfway, from_equal = (
    exact[f"scarce-{k}"].value for k in ("floor", "halfway", "uniform")
)
equal_chances = distribution(points, 0, (1, 1, 1, 1)).sole_floor
record.model("scarce-halfway", halfway, ".1%")
record.model("scarce-uniform", from_equal, ".1%")
record.confirm(
    "arrival-rule",
    "Whether the scarce colours' lead comes from the arrival rule",
    "The assumed arrivals account for most of it",
    """It falls from {scarce-floor} to {scarce-halfway} halfway to equal chances, and to
    {scarce-uniform} with them, which is just what any two colours then get.""",
    holds=from_bag > halfway > from_equal and np.allclose(equal_chances, equal_chances[0]),
)

figures_beyond_their_margin, figures_beyond_it_with_that_bag = (
    sum(
        judge(published, numbers[name].value, exact[name].margin).verdict
        not in ("reproduced", "within-noise")
        for name, published in compared.items()
    )
    for numbers in (exact, real)
)
record.conclude(
    "post-figures-hold",
    figures_beyond_their_margin == 0,
    control=("the model with ten fewer red tiles", figures_beyond_it_with_that_bag == 0),
)
