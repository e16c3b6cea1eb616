# %% [markdown]
# # Scoring: what a point is worth
#
# *Tigris & Euphrates* is Reiner Knizia's board game of rival kingdoms. You collect points in four
# colours, and your score is your weakest colour. The usual advice is to keep the four level. Can
# the rule tell us anything sharper?
#
# It can. Count how many of your colours are tied for last, and call that number $w$. Then
# <span data-conclusion="tigris.price-is-w">one more point of score costs exactly $w$ points</span>, and
# <span data-conclusion="tigris.criterion-w-first">a lump of points in one of those colours first shows
# up in your $w$-th lowest total</span>.
#
# The idea comes from Jacob Stephens's blog post *The Price of a Point* {cite}`stephens`,
# "the post" from here on. It names $w$ the *floor multiplicity*, and states four propositions.
# <span data-conclusion="tigris.propositions-hold">All four are right.</span> We prove each in prose and
# by machine, add a condition to two of the post's sentences, and find a fifth proposition.
#
# Everything on this page is a **Rule**: it follows from the scoring rule and holds in every game.

# %% tags=["parameters"]
spheres = [3, 5, 9, 5]  # red, blue, green, black
treasures = 6
windfall = 4

# %% tags=["hide-input"]
from itertools import product

from checkedplay.experiment import all_of
from checkedplay.plots.tigris import scoring as draw
from checkedplay.publish import Record, Table, show_source, stored
from checkedplay.tigris import (
    COLOURS,
    compare,
    criteria,
    deciding_criterion,
    level_cost,
    multiplicity,
    place_treasures,
    places,
    proofs,
    water_level,
)
from checkedplay.tigris.propositions import (
    add_windfall,
    check,
    colour_blind_holds,
    criterion_holds,
    greedy_holds,
    grid,
    lemma_holds,
    level_floor_holds,
    level_holds,
    lift_holds,
    moved_criteria,
    only_criterion_holds,
    poured_price_holds,
    pouring_holds,
    price_holds,
    spill_holds,
)
from checkedplay.tigris.statements import Statement

record = Record("tigris")


@stored
def search(statement, most, *ranges):
    """Try a statement on every portfolio with no sphere above `most`."""
    return check(statement, grid(most), *ranges)


@stored
def prove(statement, **fixed):
    """Keep only Z3's verdict, for which counterexample it finds varies with its version."""
    return proofs.Proof(proofs.prove(statement, **fixed).holds)


def listed(numbers):
    return ", ".join(map(str, numbers))


def stacks(pairs, after, column="Colour", labels=COLOURS):
    """Tabulate named portfolios, before and after they are given some points."""
    rows = [(name, *row) for name, pair in pairs.items() for row in zip(labels, *pair, strict=True)]
    return Table(["Portfolio", column, "Held (points)", f"{after} (points)"], rows)


def drawn_pairs(table):
    return list(draw.before_and_after(table.rows).values())


def record_check(name, result):
    record.rule(f"{name}-cases", result.cases)
    record.rule(f"{name}-counterexamples", len(result.counterexamples))
    return [f"{name}-cases", f"{name}-counterexamples"]


# %% [markdown]
# ## The rule is a sort
#
# The four colours are called *spheres*, and we call a player's four totals a *portfolio*. To find
# the winner, each player sorts their portfolio from low to high. The sorted totals are the four
# *criteria*, and the first criterion on which two players differ decides between them. This order
# is known as *leximin*. The first criterion is the *floor*, and $w$ is the number of spheres that
# stand on it.

# %%
first, second = (8, 5, 8, 5), (6, 7, 5, 6)
compare(first, second)  # 1 is a win, -1 a loss, 0 a tie

# %% tags=["hide-input"]
record.conclude(
    "second-criterion-decides",
    deciding_criterion(first, second) == 2
    and compare(first, second) == -1
    and sum(first) > sum(second),
)
record.figure(
    "leximin",
    lambda table: draw.comparison(
        {player: tuple(points.values()) for player, points in table.nested().items()}
    ),
    data=Table.of(
        {
            "First player": dict(zip(COLOURS, first, strict=True)),
            "Second player": dict(zip(COLOURS, second, strict=True)),
        },
        "Player",
        "Colour",
        "Held (points)",
    ),
    caption='<span data-conclusion="second-criterion-decides">The floors are equal, so the second '
    "criterion decides. The first player loses while holding more points.</span>",
    alt="Two portfolios as coloured columns, and under each the same columns sorted. They sort to "
    "{=5, 5, 8, 8} and {=5, 6, 6, 7}, and the second column of each is marked as deciding.",
)
blind = search(colour_blind_holds, 3)
record.rule("colour-blind-cases", blind.cases)
record.conclude("colour-blind", blind.holds, on=["colour-blind-cases"], up_to="3 points a sphere")
record.confirm(
    "leximin",
    "How two portfolios are compared",
    "5, 5, 8, 8 loses to 5, 6, 6, 7, and colour plays no part",
    'It loses on the second criterion. <span data-conclusion="colour-blind">Each of '
    "{colour-blind-cases} portfolios ties with every recolouring of itself.</span>",
    holds=compare(first, second) == -1 and blind.holds,
)

# %% [markdown]
# ## Where the treasures go
#
# A *treasure* is a wild point: when the game ends, you add each one to any sphere you like. The
# natural thing is to give each in turn to whichever sphere is lowest, as if pouring water over the
# columns. The post's word for this is *water-filling*.

# %%
final = place_treasures(spheres, treasures)
final

# %% tags=["hide-input"]
level = water_level(spheres, treasures)
record.rule("example-spheres", listed(spheres))
record.rule("example-treasures", treasures)
record.rule("example-level", level)
record.rule("example-cost", level_cost(spheres, level))
record.rule("example-next-cost", level_cost(spheres, level + 1))
record.rule("example-left", treasures - level_cost(spheres, level))
record.figure(
    "water-filling",
    lambda table: draw.water(*drawn_pairs(table)[0]),
    data=stacks({listed(spheres): (spheres, final)}, "With treasures"),
    caption="Poured into {example-spheres}, the {example-treasures} treasures lift the floor to "
    "{example-level}, with {example-left} left over.",
    alt="Four columns of heights {example-spheres}. Hatched treasures top up the low ones to a "
    "dashed water line at {example-level}.",
)
record.explorable(
    "water",
    {"colours": COLOURS, "spheres": spheres, "treasures": treasures},
    title="Pour the treasures",
)

# %% [markdown]
# Reaching level <span data-result="tigris.example-level">6</span> takes
# <span data-result="tigris.example-cost">5</span> treasures. The next level would take
# <span data-result="tigris.example-next-cost">8</span>. In general, write $x_i$ for the points in
# sphere $i$ and $S_k(x)$ for the sum of the $k$ lowest. The *cost* of a level $L$ is what it takes to
# bring every sphere up to it:
#
# $$c(L) = \sum_i \max(0,\, L - x_i).$$
#
# **Proposition P1.** <span data-conclusion="tigris.water-level">*The highest floor that $t$ treasures can buy is the largest whole number $L$
# with $c(L) \le t$.*</span> *That number is*
#
# $$\lambda = \min_{1 \le k \le 4} \left\lfloor \frac{t + S_k(x)}{k} \right\rfloor.$$
#
# *Proof.* To have a floor of at least $L$, sphere $i$ must receive at least $\max(0, L - x_i)$
# treasures, so we need $c(L) \le t$. If that holds, give each sphere just that many and put the rest
# anywhere. So the floors within reach are exactly those with $c(L) \le t$.
#
# For the formula, note that $kL - S_k(x)$ is the sum of $L - x_i$ over the $k$ lowest spheres. It is
# never more than $c(L)$, and it equals $c(L)$ when those are just the spheres below $L$. (If none is
# below, the cost is zero.) So $c(L) \le t$ exactly when $L \le (t + S_k(x))/k$ for every $k$. ∎
#
# The formula is our addition. It takes four divisions, however many treasures there are.

# %% tags=["hide-input"]
show_source(water_level)

# %%
water_level((3, 5, 9, 5), treasures=6)

# %% [markdown]
# The two lowest spheres and the treasures make fourteen points, enough for seven each. But the
# three lowest have only nineteen to share, so the water stops at six.
#
# A short proof can hide a case, so the post backs each of its own with a search of small
# portfolios. We repeat each search, and also have a program prove the proposition for all
# portfolios. The boxes give our verdicts.

# %% tags=["hide-input"]
p1, p1_proof = search(level_holds, 9, range(9)), prove(level_holds)
record.conclude(
    "water-level", all_of([p1_proof.holds, p1.holds]), on=record_check("p1", p1), proof="machine"
)
record.confirm(
    "p1",
    "The floor that treasures can buy",
    "The highest level whose cost can be paid; no counterexample in 90,000 cases",
    "Proved, with {p1-counterexamples} counterexamples in {p1-cases} cases.",
    holds=all_of([p1_proof.holds, p1.holds, p1.cases == 90_000]),
    reading="Levels are whole numbers.",
)
example = (3, 5, 9, 5)
reached = water_level(example, 6)
ends_at = zip(COLOURS, place_treasures(example, 6), strict=True)
record.claim(
    "worked-example",
    "The post's worked example of water-filling",
    "Three levels cost 2, 5 and 8; the water reaches 6 with 1 left over, and ends at 7, 6, 9, 6",
    {
        "cost of level five": level_cost(example, 5),
        "cost of level six": level_cost(example, 6),
        "cost of level seven": level_cost(example, 7),
        "level reached": reached,
        "treasures left over": 6 - level_cost(example, reached),
        **{f"final {colour}": points for colour, points in ends_at},
    },
)

# %% [markdown]
# ## Pouring is best for the tie-breaks too
#
# P1 speaks only of the floor. Could some cleverer placement reach the same floor and do better on a
# later criterion? The post says no, and rests on a lemma of Hardy, Littlewood and Pólya {cite}`majorisation`,
# which we prove here.
#
# **Lemma.** <span data-conclusion="tigris.lowest-sums">*Let $g$ be the portfolio made by giving each treasure in turn to a lowest sphere, and
# $y$ the one made by any placement of the same treasures. Then $S_k(y) \le S_k(g)$ for every $k$.*</span>
#
# *Proof.* Let $m$ be the floor of $g$. Call a sphere *low* if it holds $m$ or $m + 1$ in $g$, and say
# that $a$ spheres are low. A sphere that took a treasure was lowest just before it took its last
# one, and the floor never falls, so it ends at $m + 1$ or less. Hence all the treasures are in low
# spheres.
#
# Suppose that $k \ge a$. The $k$ lowest spheres of $g$ include all the low ones, so they received
# every treasure. Between them, those same spheres can hold no more in $y$, and the $k$ lowest
# spheres of $y$ hold no more than they do. So $S_k(y) \le S_k(g)$.
#
# Now suppose that $k < a$ and that $S_k(y) > S_k(g)$. Then one of the first $k$ criteria of $y$ is
# above its counterpart in $g$, so it is at least $m + 1$, and so is every later criterion of $y$.
# But the criteria of $g$ up to the $a$-th are at most $m + 1$. Adding those after the $k$-th to each
# side gives $S_a(y) > S_a(g)$, which we have just ruled out. ∎
#
# **Proposition P2.** <span data-conclusion="tigris.pouring-is-best">*No placement of the treasures beats $g$.*</span>
#
# *Proof.* If $y$ won on criterion $k$, it would equal $g$ on the earlier criteria and exceed it on
# that one. Then $S_k(y) > S_k(g)$, against the lemma. ∎
#
# So every way of pouring is best, and the choice among level spheres never matters.

# %% tags=["hide-input"]
statements = pouring_holds, lemma_holds, greedy_holds
steps, lemma, p2 = (search(s, 6, range(5)) for s in statements)
steps_proof, lemma_proof, p2_proof = map(prove, statements)
record.conclude(
    "pouring-by-steps",
    all_of([steps_proof.holds, steps.holds]),
    on=record_check("pouring", steps),
    proof="machine",
)
record.conclude(
    "lowest-sums",
    all_of([lemma_proof.holds, lemma.holds]),
    on=record_check("lemma", lemma),
    proof="machine",
)
record.conclude(
    "pouring-is-best",
    all_of([p2_proof.holds, p2.holds]),
    on=record_check("p2", p2),
    proof="machine",
)
record.confirm(
    "p2",
    "Greedy filling is the best placement",
    "Nothing beats it; no counterexample in 12,005 cases",
    "Proved, lemma included, with {p2-counterexamples} counterexamples in {p2-cases} cases.",
    holds=all_of([lemma_proof.holds, p2_proof.holds, lemma.holds, p2.holds, p2.cases == 12_005]),
)

# %% [markdown]
# ## The price of a point
#
# Your score, as players use the word, is your floor. What does it cost to raise it by one?

# %% tags=["hide-input"]
examples = [(7, 8, 5, 6), (7, 5, 5, 6), (7, 5, 5, 5), (5, 5, 5, 5)]
lifts = {listed(x): (x, place_treasures(x, level_cost(x, min(x) + 1))) for x in examples}
record.figure(
    "price",
    lambda table: draw.prices(drawn_pairs(table)),
    data=stacks(lifts, "With the floor lifted"),
    caption='The same floor at four prices. <span data-conclusion="price-is-w">Every sphere at the '
    "floor needs a point (hatched) before the floor moves.</span>",
    alt="Four portfolios with a floor of {=5}, held by one, two, three and four spheres. Lifting "
    "it to the dashed line takes one, two, three and four hatched points.",
)

# %% [markdown]
# **Proposition P3.** <span data-conclusion="tigris.price-is-w">*With points placed freely, lifting the floor by one takes exactly $w$ of them.*</span>
#
# *Proof.* Let the floor be $m$. Totals are whole numbers, so every sphere off the floor already
# holds at least $m + 1$, and each of the $w$ on it is one short. So $c(m + 1) = w$, and by P1 that
# many points are both needed and enough. ∎
#
# For the machine, we state each proposition once, as code that yields the conditions which must be
# true. Here is P3. `rule` supplies the scoring functions, and a *rival* is any portfolio that
# the extra points could make.

# %% tags=["hide-input"]
show_source(price_holds)

# %%
print(price_holds((7, 5, 5, 6)))
p3 = search(price_holds, 7)
p3_proof = prove(price_holds)
print(p3, p3_proof, sep="\n")

# %% [markdown]
# The first line tests one portfolio: two points lift its floor, and one cannot. `search` does the same
# for every portfolio with no sphere above seven, as the post did. `prove` runs those lines on
# unknowns, and asks the solver Z3 {cite}`z3` for whole numbers that break a
# condition. When Z3 shows that there are none, the proposition is proved for every portfolio.


# %% tags=["hide-input"]
@Statement
def price_before_pouring(rule, portfolio, treasures):
    level, w = rule.water_level(portfolio, treasures), rule.multiplicity(portfolio)
    yield rule.water_level(portfolio, treasures + w - 1) == level
    yield rule.water_level(portfolio, treasures + w) == level + 1


proved_for_every_portfolio, true_in_every_case_searched = p3_proof.holds, p3.holds
it_can_be_proved = prove(price_before_pouring).holds
record.conclude(
    "price-is-w",
    proved_for_every_portfolio and true_in_every_case_searched,
    control=("the same price, with treasures still to be placed", it_can_be_proved),
    on=record_check("p3", p3),
    proof="machine",
)
record.confirm(
    "p3",
    "The price of a point of floor",
    "Exactly w points; no counterexample in 4,096 cases",
    "Proved, with {p3-counterexamples} counterexamples in {p3-cases} cases.",
    holds=all_of([p3_proof.holds, p3.holds, p3.cases == 4_096]),
)

# %% [markdown]
# ## Which criterion a windfall moves
#
# The winner of a war on the board takes a lump of points in one
# colour. The post calls that a *windfall*. If it lands on a *level* floor, one that
# two or more spheres share, the floor stays where it was. Sort the
# portfolio again to see where the points went.

# %% tags=["hide-input"]
record.rule("example-windfall", windfall)
gains = {listed(x): (criteria(x), criteria(add_windfall(x, windfall))) for x in examples}
record.figure(
    "criterion",
    lambda table: draw.moved_criteria(drawn_pairs(table)),
    data=stacks(gains, "With the windfall", "Criterion", (1, 2, 3, 4)),
    caption="The same four portfolios, sorted, after {example-windfall} points land in one sphere "
    "at the floor. Hatching shows what each criterion gains. "
    '<span data-conclusion="criterion-w-first">The first to gain is criterion w.</span>',
    alt="Four sorted portfolios with floor multiplicity one to four. The first column with a "
    "hatched gain is the first, second, third and fourth in turn.",
)

# %% [markdown]
# **Proposition P4.** <span data-conclusion="tigris.criterion-w-first">*Add $b \ge 1$ points to one sphere at the floor $m$. The criteria before the
# $w$-th stay as they were and the $w$-th rises, so the portfolio is strictly better.*</span>
# <span data-conclusion="tigris.later-criterion">*A later
# criterion changes too exactly when $w < 4$ and $m + b$ is above the next lowest total.*</span>
#
# *Proof.* The other $w - 1$ spheres at the floor still hold $m$, and every sphere but those now
# holds more. So the first $w - 1$ criteria are still $m$, and criterion $w$, which was $m$, is
# larger.
#
# If $w = 4$, the last criterion becomes $m + b$ and there is no later one. Otherwise let $n$ be the
# next lowest total, so that criterion $w$ becomes $\min(m + b, n)$. The criteria gain $b$ between
# them. If $m + b \le n$, criterion $w$ takes all of it and the later ones are untouched. If not, it
# takes less, and a later one must take the rest. ∎
#
# The post's proof passes over the case of four level spheres, which has no next lowest total.

# %% tags=["hide-input"]
p4 = search(criterion_holds, 7, range(1, 7))
spill = search(spill_holds, 7, range(1, 7))
p4_proof, spill_proof = prove(criterion_holds), prove(spill_holds)
proved_for_every_portfolio, true_in_every_case_searched = p4_proof.holds, p4.holds
it_can_be_proved = prove(only_criterion_holds).holds
record.conclude(
    "criterion-w-first",
    proved_for_every_portfolio and true_in_every_case_searched,
    control=("the claim that no other criterion moves", it_can_be_proved),
    on=record_check("p4", p4),
    proof="machine",
)
record.conclude(
    "later-criterion",
    all_of([spill_proof.holds, spill.holds]),
    on=record_check("spill", spill),
    proof="machine",
)
all_four_proved = all_of(proof.holds for proof in (p1_proof, p2_proof, p3_proof, p4_proof))
true_in_every_case_searched = all(found.holds for found in (p1, p2, p3, p4))
record.conclude(
    "propositions-hold",
    all_four_proved and true_in_every_case_searched,
    control=("the fourth, misread to say that only one criterion moves", it_can_be_proved),
    on=[f"p{k}-counterexamples" for k in (1, 2, 3, 4)],
    proof="machine",
)
record.confirm(
    "p4",
    "The first criterion that a windfall moves",
    "Criterion w; no counterexample in 24,576 cases",
    "Proved, with {p4-counterexamples} counterexamples in {p4-cases} cases.",
    holds=all_of([p4_proof.holds, p4.holds, p4.cases == 24_576]),
    reading="The proof needs a separate word for four level spheres.",
)

# %% [markdown]
# ## The `min()` trap
#
# The post rightly warns that scoring a portfolio with `min()` sees only the first
# criterion. <span data-conclusion="tigris.min-sees-no-order">Here are four players whom `min()` calls equal and the rule puts in a
# strict order.</span>

# %%
players = [
    (4, 5, 10, 12),
    (4, 5, 5, 8),
    (4, 5, 5, 6),
    (4, 4, 7, 14),
]
print("min():", list(map(min, players)))
print("place:", places(players))

# %% tags=["hide-input"]
floors = {min(portfolio) for portfolio in players}
record.conclude("min-sees-no-order", len(floors) == 1 and sorted(places(players)) == [1, 2, 3, 4])


@stored
def missed_by_min(most, sizes):
    """Count the windfalls that min() cannot see, and say if they are those on a level floor."""
    seen = check(lambda x, size: min(add_windfall(x, size)) > min(x), grid(most), sizes)
    level = [(x, size) for x in grid(most) for size in sizes if multiplicity(x) > 1]
    return len(seen.counterexamples), seen.counterexamples == level


missed, min_misses_just_the_level_floors = missed_by_min(7, range(1, 7))
every_windfall_is_a_gain = p4.holds
record.rule("min-trap-cases", missed)
record.conclude(
    "min-misses-windfalls",
    min_misses_just_the_level_floors and every_windfall_is_a_gain,
    on=["min-trap-cases", "p4-cases"],
    proof="prose",
    up_to="7 points a sphere",
)

# %% [markdown]
# <span data-conclusion="tigris.min-misses-windfalls">The same mistake values a windfall at nothing whenever $w > 1$. That happens in
# <span data-result="tigris.min-trap-cases">5,760</span> of the
# <span data-result="tigris.p4-cases">24,576</span> cases of the search for P4, and in every one of them the portfolio
# has in fact improved.</span>
#
# ## Two sentences that need a condition
#
# The post words P4 by saying that a windfall improves *exactly* criterion $w$. It means that the
# first difference is there, which is what its proof shows and its program tests. A reader could
# take it to mean that nothing else moves, but
# <span data-conclusion="tigris.later-criteria-usual">in the post's own search a later criterion moves more often
# than not</span>.

# %%
print(add_windfall((5, 5, 6, 7), 4))
print(moved_criteria((5, 5, 6, 7), 4))

# %% [markdown]
# Here the lifted sphere overtakes two others, so the second, third and fourth criteria all move.


# %% tags=["hide-input"]
@stored
def count_later_moves(most, sizes):
    return len(check(only_criterion_holds, grid(most), sizes).counterexamples)


cases_that_move_a_later_criterion, all_cases = count_later_moves(7, range(1, 7)), p4.cases
record.rule("later-criteria-cases", cases_that_move_a_later_criterion)
record.conclude(
    "later-criteria-usual",
    cases_that_move_a_later_criterion > all_cases / 2,
    on=["later-criteria-cases", "p4-cases"],
)
record.rule("later-criteria-example", listed(criteria(add_windfall((5, 5, 6, 7), 4))))
record.clarify(
    "p4-exactly",
    "Whether only one criterion moves",
    "A windfall improves exactly criterion w",
    "It is the first to move. Later ones move too in {later-criteria-cases} of {p4-cases} cases: "
    "{=5, 5, 6, 7} plus {=4} is {later-criteria-example}.",
    holds=p4.holds and spill.holds and cases_that_move_a_later_criterion > 0,
    reading="The post is speaking of the criterion that decides, and is right about that.",
)

# %% [markdown]
# The post also says that a windfall cannot lift a level floor. <span data-conclusion="tigris.level-floor-stays">That is true of the points that you
# hold during play.</span> But the floor that counts is the one after the treasures are placed, and
# <span data-conclusion="tigris.treasure-freed">a windfall in one of two level spheres can free a treasure to lift the other</span>.
# Here is the final floor with one treasure, first without a windfall and then with it.

# %%
held = (5, 5, 9, 9)
lucky = add_windfall(held, 4)
without = water_level(held, treasures=1)
with_it = water_level(lucky, treasures=1)
without, with_it

# %% tags=["hide-input"]
no_treasures = prove(level_floor_holds, treasures=0)
unplaced = search(level_floor_holds, 7, range(1, 7))
record.rule("level-floor-without", without)
record.rule("level-floor-with", with_it)
proved_for_every_portfolio, true_in_every_case_searched = no_treasures.holds, unplaced.holds
it_can_be_proved = prove(level_floor_holds, treasures=1).holds
record.conclude(
    "level-floor-stays",
    proved_for_every_portfolio and true_in_every_case_searched,
    control=("the final floor of a player with one treasure", it_can_be_proved),
    on=record_check("level-floor", unplaced),
    proof="machine",
)
record.conclude("treasure-freed", with_it > without, on=["level-floor-without", "level-floor-with"])
record.clarify(
    "level-floor",
    "A windfall into a level floor",
    "It cannot lift the floor",
    '<span data-conclusion="level-floor-stays">True with no treasures.</span> '
    '<span data-conclusion="treasure-freed">With {=5, 5, 9, 9} and one treasure, a windfall lifts '
    "the final floor from {level-floor-without} to {level-floor-with}.</span>",
    holds=all_of([no_treasures.holds, unplaced.holds, with_it > without]),
    reading="The post is speaking of the floor with no treasures on it, and is right about that.",
)

# %% [markdown]
# ## Windfalls with treasures in hand
#
# Why not pour your treasures in your head, and then count $w$?
# <span data-conclusion="tigris.poured-price">Counting $w$ after pouring does give the price of a point.</span>
# But it misjudges a windfall, because a treasure is not committed until the game ends.

# %%
poured = place_treasures(held, 2)
windfall_first = place_treasures(lucky, 2)
poured, windfall_first

# %% tags=["hide-input"]
record.figure(
    "poured-again",
    lambda table: draw.repoured(draw.before_and_after(table.rows)),
    data=stacks({"Before": (held, poured), "After": (lucky, windfall_first)}, "With treasures"),
    caption="Two treasures (hatched), before and after a windfall in red. <span data-conclusion="
    '"poured-level-floor-lifts">The poured floor is level, and yet a windfall lifts it.</span>',
    alt="On the left, red and blue are level and take one treasure each. On the right, red has "
    "taken a windfall, both treasures go to blue, and the dashed floor is one point higher.",
)

# %% [markdown]
# Two treasures turn `held` into <span data-result="tigris.poured-example">6, 6, 9, 9</span>.
# <span data-conclusion="tigris.poured-level-floor-lifts">The poured floor is level, and yet a windfall lifts it</span>, to
# <span data-result="tigris.poured-example-lifted">7</span>: both treasures now go to the other
# sphere. Here is the true rule.
#
# **Proposition P5.** <span data-conclusion="tigris.windfall-with-treasures">*Let pouring give a floor $L$ of multiplicity $w$. A windfall of $b$ points, in a
# sphere that holds $s$ before pouring, lifts the final floor exactly when $\min(b,\, L + 1 - s) \ge w$.*</span>
#
# *Proof.* Pouring lifts no sphere past $L + 1$ and leaves $w$ of them one short, so
# $c(L + 1) = t + w$. If $s \le L$, the windfall takes $\min(b,\, L + 1 - s)$ off that cost, and by P1
# the floor rises exactly when the cost falls to $t$. If $s > L$, the cost is unchanged, and the
# inequality fails too. ∎
#
# So <span data-conclusion="tigris.windfall-with-treasures">pour first and count $w$, but then ask how many of the windfall's points land at or below level
# $L + 1$ in the sphere as it really stands. To lift the floor you need $w$ of them.</span> With no treasures at most one
# does, which is the post's rule.

# %% tags=["hide-input"]
p5 = search(lift_holds, 5, range(1, 5), range(6))
poured_price = search(poured_price_holds, 5, range(6))
p5_proof, poured_price_proof = prove(lift_holds), prove(poured_price_holds)
record.rule("poured-example", listed(poured))
record.rule("poured-example-lifted", min(windfall_first))
record.conclude(
    "poured-level-floor-lifts",
    multiplicity(poured) > 1 and min(windfall_first) > min(poured),
    on=["poured-example", "poured-example-lifted"],
)
record.conclude(
    "poured-price",
    all_of([poured_price_proof.holds, poured_price.holds]),
    on=record_check("poured-price", poured_price),
    proof="machine",
)
record.conclude(
    "windfall-with-treasures",
    all_of([p5_proof.holds, p5.holds]),
    on=record_check("p5", p5),
    proof="machine",
)

# %% [markdown]
# ## What the machine has not read
#
# Every statement is in `checkedplay.tigris.propositions`. Z3 reads them with formulas in place of
# our Python scoring functions.
# <span data-conclusion="tigris.formulas-mirror-library">Each formula gives what its function does
# in all <span data-result="tigris.mirror-cases">1,536</span> cases that we try here</span>; beyond those, and
# the test suite's random cases with huge totals, the match is a matter of reading the two.
#
# Z3 cannot follow a loop over any number of treasures, so its formula goes straight to the water
# level. It proves that this is pouring:
# <span data-conclusion="tigris.pouring-by-steps">with no treasures nothing moves, and each further
# treasure goes to a lowest sphere</span>.
#
# Three small steps are in prose only. Induction takes us from one more treasure to any number. The
# cost of a level never falls as the level rises, so the level after which it first passes $t$ is
# the highest that can be paid for. And the code always picks the first of the spheres that would do,
# which loses nothing because the colours can be renamed.

# %% tags=["hide-input"]
cases = list(product(grid(3), range(6)))
formulas_agree = stored(proofs.mirrors_library)(cases)
record.rule("mirror-cases", len(cases))
record.conclude(
    "formulas-mirror-library", formulas_agree, on=["mirror-cases"], up_to="3 points a sphere"
)

# %% [markdown]
# ## What this does not show
#
# The propositions compare portfolios. They do not say which points you can get, what an action
# costs, or how often a later criterion decides a game. For that we need opponents:
# [the next chapter](model.ipynb) supplies the post's simple ones, and
# [the one after](board.ipynb) plays on the real board.
#
# Our scoring rule follows a summary of two sources: a French translation of the Hans im Glück
# rulebook {cite}`knizia`, and the code of a Board Game Arena implementation {cite}`bga-tigris`. The post cites another edition, which we could
# not read, and we did not consult Hardy, Littlewood and Pólya.

# %% tags=["hide-input"]
record.not_checkable(
    "rulebook-pages",
    "Quotations from the Z-Man rulebook",
    "Hidden information on page 9, the priest rule on page 10 and the winner on page 14",
    "We could not read that edition. Our summary of another agrees on the priest rule and the "
    "winner, and finds no clause there that keeps the size of the bag secret.",
)
