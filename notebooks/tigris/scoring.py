# %% [markdown]
# # What does a point cost in Tigris & Euphrates?
#
# In Reiner Knizia's board game you collect points in four colours. Your score is your weakest colour, your *floor*, and
# ties go to the next weakest. The usual advice is to keep the four level. But what does it take to raise your score by one?
#
# Count your colours that are tied for last, and call that number $w$.
# <span data-conclusion="tigris.price-is-w">Treasures aside, one more point of score costs exactly $w$ points.</span>
#
# The idea is from Jacob Stephens's blog post *The Price of a Point* {cite}`stephens`, which calls the colours *spheres* and $w$ the *floor multiplicity*.
# <span data-conclusion="tigris.propositions-hold">All four of its propositions are right</span>, in every game, and we add a fifth.

# %% tags=["parameters"]
spheres = [3, 5, 9, 5]  # red, blue, green, black
treasures = 6
windfall = 4

# %% tags=["hide-input"]
from itertools import product

from checkedplay.experiment import all_of
from checkedplay.plots.tigris import scoring as draw
from checkedplay.publish import Record, Table, stored
from checkedplay.tigris import (
    COLOURS,
    compare,
    criteria,
    level_cost,
    place_treasures,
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
    only_criterion_holds,
    poured_price_holds,
    pouring_holds,
    price_holds,
)
from checkedplay.tigris.statements import Statement

record = Record("tigris")


def listed(numbers):
    return ", ".join(map(str, numbers))


def stacks(pairs, after, column="Colour", labels=COLOURS):
    """Tabulate players' totals, before and after they are given some points."""
    rows = [(listed(pair[0]), *row) for pair in pairs for row in zip(labels, *pair, strict=True)]
    return Table(["Player's totals", column, "Held (points)", f"{after} (points)"], rows)


examples = [(7, 8, 5, 6), (7, 5, 5, 6), (7, 5, 5, 5), (5, 5, 5, 5)]
lifts = [(held, place_treasures(held, level_cost(held, min(held) + 1))) for held in examples]
record.figure(
    "price",
    lambda table: draw.prices(table.rows),
    data=stacks(lifts, "With the score raised by one"),
    caption="Four players with the same score. The hatched points are what each needs to raise it by one.",
    alt="Four players with a floor of {=5}, held by one, two, three and four colours. Lifting "
    "it to the dashed line takes one, two, three and four hatched points.",
)

# %% [markdown]
# ## Points that do not score still count
#
# Winning a war brings a lump of points in one colour, which the post calls a *windfall*. Leave treasures aside for now. If two colours are tied for last and it lands in one,
# your score stays where it was. But the other is now last alone, and your tie-break has improved.
# <span data-conclusion="tigris.criterion-w-first">A windfall in a weakest colour always improves your position, and it first shows in your $w$-th lowest total.</span>

# %% tags=["hide-input"]
record.rule("example-windfall", windfall)
gains = [(criteria(held), criteria(add_windfall(held, windfall))) for held in examples]
record.figure(
    "criterion",
    lambda table: draw.moved_criteria(table.rows),
    data=stacks(gains, "With the windfall", "Place, from the lowest", (1, 2, 3, 4)),
    caption="The same four players, with their totals sorted, after {example-windfall} points land in "
    "one weakest colour. Hatching shows what each place gains.",
    alt="Four players with one to four colours tied for last. The first column with a "
    "hatched gain is the first, second, third and fourth in turn.",
)

# %% [markdown]
# ## Where the treasures go
#
# A treasure is a wild point, which you place when the game ends. Give each in turn to your weakest colour, as if pouring water over
# the columns: the post's *water-filling*. <span data-conclusion="tigris.pouring-is-best">Nothing does better, for your score or for any tie-break.</span>

# %% tags=["hide-input"]
record.rule("example-spheres", listed(spheres))
record.rule("example-treasures", treasures)
record.rule("example-level", water_level(spheres, treasures))
record.figure(
    "water-filling",
    lambda table: draw.water(table.rows),
    data=stacks([(spheres, place_treasures(spheres, treasures))], "With treasures"),
    caption="Poured into {example-spheres}, the {example-treasures} treasures lift the score to {example-level}.",
    alt="Four columns of heights {example-spheres}. Hatched treasures top up the low ones to a "
    "dashed water line at {example-level}.",
)
record.explorable(
    "water",
    {"colours": COLOURS, "spheres": spheres, "treasures": treasures},
    title="Pour the treasures",
)

held = (5, 5, 9, 9)
score_without_the_windfall = water_level(held, treasures=1)
score_with_it = water_level(add_windfall(held, 4), treasures=1)
record.rule("level-floor-without", score_without_the_windfall)
record.rule("level-floor-with", score_with_it)
record.conclude("treasure-freed", score_with_it > score_without_the_windfall)

# %% [markdown]
# Treasures change what a war is worth. Say that you hold <span data-given>5, 5, 9, 9</span> and one treasure, which scores <span data-result="tigris.level-floor-without">5</span>.
# <span data-conclusion="tigris.treasure-freed">A windfall in one weak colour frees the treasure for the other, and you score <span data-result="tigris.level-floor-with">6</span>.</span>
#
# That gives our fifth proposition. Pour your treasures in your head, count $w$, and aim for a score of one more.
# <span data-conclusion="tigris.windfall-with-treasures">That costs $w$ more points. A windfall of $w$ or more pays them all, if its colour, without treasures, is at least $w$ short of your aim.</span>
#
# ## How sure is this?
#
# The post proves its four, and searches small cases for an exception. We repeated those searches, and prove all five twice: in words below, and for all whole numbers by the program Z3 {cite}`z3`. Z3 reads formulas in place of our
# scoring code, and <span data-conclusion="tigris.formulas-mirror-library">the two agree in all <span data-result="tigris.mirror-cases">1,536</span> cases that we compare here</span>.
#
# :::{dropdown} Proofs: treasures
# Call your four totals a *position*, $x$, and sort them into *criteria*, lowest first. The first criterion on which two players differ decides
# between them. Write $x_i$ for the points in colour $i$, and $S_k(x)$ for the sum of the $k$ lowest. The *cost* of a level $L$ is what it takes to bring every colour up to it:
#
# $$c(L) = \sum_i \max(0,\, L - x_i).$$
#
# **P1.** <span data-conclusion="tigris.water-level">*The highest floor that $t$ treasures can buy is the largest whole number $L$
# with $c(L) \le t$.*</span> *That number is*
#
# $$\lambda = \min_{1 \le k \le 4} \left\lfloor \frac{t + S_k(x)}{k} \right\rfloor.$$
#
# *Proof.* To have a floor of at least $L$, colour $i$ must receive at least $\max(0, L - x_i)$
# treasures, so we need $c(L) \le t$. If that holds, give each colour just that many and put the rest
# anywhere. So the floors within reach are exactly those with $c(L) \le t$.
#
# For the formula, note that $kL - S_k(x)$ is the sum of $L - x_i$ over the $k$ lowest colours. It is
# never more than $c(L)$, and it equals $c(L)$ when those are just the colours below $L$. (If none is
# below, the cost is zero.) So $c(L) \le t$ exactly when $L \le (t + S_k(x))/k$ for every $k$. ∎
#
# The formula is our addition. For the next step, the post cites a lemma of Hardy, Littlewood and Pólya {cite}`majorisation`.
#
# **Lemma.** *Let $g$ be the position made by giving each treasure in turn to a lowest colour, and
# $y$ the one made by any placement of the same treasures. Then $S_k(y) \le S_k(g)$ for every $k$.*
#
# *Proof.* Let $m$ be the floor of $g$. Call a colour *low* if it holds $m$ or $m + 1$ in $g$, and say
# that $a$ colours are low. A colour that took a treasure was lowest just before it took its last
# one, and the floor never falls, so it ends at $m + 1$ or less. Hence all the treasures are in low
# colours.
#
# Suppose that $k \ge a$. The $k$ lowest colours of $g$ include all the low ones, so they received
# every treasure. Between them, those same colours can hold no more in $y$, and the $k$ lowest
# colours of $y$ hold no more than they do. So $S_k(y) \le S_k(g)$.
#
# Now suppose that $k < a$ and that $S_k(y) > S_k(g)$. Then one of the first $k$ criteria of $y$ is
# above its counterpart in $g$, so it is at least $m + 1$, and so is every later criterion of $y$.
# But the criteria of $g$ up to the $a$-th are at most $m + 1$. Adding those after the $k$-th to each
# side gives $S_a(y) > S_a(g)$, which we have just ruled out. ∎
#
# **P2.** *No placement of the treasures beats $g$.*
#
# *Proof.* If $y$ won on criterion $k$, it would equal $g$ on the earlier criteria and exceed it on
# that one. Then $S_k(y) > S_k(g)$, against the lemma. ∎
#
# Z3's proofs leave three small steps to us. It shows that each further treasure goes to a lowest colour, and induction does the rest. The cost of a level never falls as the
# level rises. And the code picks the first of the colours that would do, which loses nothing, since the colours can be renamed.
# :::
#
# :::{dropdown} Proofs: prices and windfalls
# **P3.** *With points placed freely, lifting the floor by one takes exactly $w$ of them.*
#
# *Proof.* Let the floor be $m$. Totals are whole numbers, so every colour off the floor already
# holds at least $m + 1$, and each of the $w$ on it is one short. So $c(m + 1) = w$, and by P1 that
# many points are both needed and enough. ∎
#
# **P4.** *Add one or more points to one colour at the floor $m$. The criteria before the $w$-th stay as they were, and the $w$-th rises.*
#
# *Proof.* The other $w - 1$ colours at the floor still hold $m$, and every colour but those now
# holds more. So the first $w - 1$ criteria are still $m$, and criterion $w$, which was $m$, is
# larger. ∎
#
# **P5.** *Let pouring $t$ treasures give a floor $L$, shared by $w$ colours. The next level costs $w$ more points. A windfall of $b$ points, in a colour that holds $s$ before
# pouring, lifts the final floor exactly when $\min(b,\, L + 1 - s) \ge w$.*
#
# *Proof.* Pouring lifts no colour past $L + 1$ and leaves $w$ of them one short, so
# $c(L + 1) = t + w$. If $s \le L$, the windfall takes $\min(b,\, L + 1 - s)$ off that cost, and by P1
# the floor rises exactly when the cost falls to $t$. If $s > L$, the cost is unchanged, and the
# inequality fails too. ∎
# :::
#
# None of this says which points you can get, or how often a tie-break decides a game. That takes opponents: [the post's simple ones](model.ipynb), and then
# [the real board](board.ipynb). Our scoring rule follows a summary of a French rulebook {cite}`knizia` and of Board Game Arena's code {cite}`bga-tigris`. The post
# cites another edition, which we could not read.


# %% tags=["hide-input"]
@stored
def search(statement, most, *ranges):
    """Try a statement on every portfolio with no sphere above `most`."""
    return check(statement, grid(most), *ranges)


@stored
def prove(statement, **fixed):
    """Keep only Z3's verdict, for which counterexample it finds varies with its version."""
    return proofs.Proof(proofs.prove(statement, **fixed).holds)


@Statement
def price_before_pouring(rule, portfolio, treasures):
    level, w = rule.water_level(portfolio, treasures), rule.multiplicity(portfolio)
    yield rule.water_level(portfolio, treasures + w - 1) == level
    yield rule.water_level(portfolio, treasures + w) == level + 1


def proved(*statements, **fixed):
    return all_of(prove(statement, **fixed).holds for statement in statements)


p1, p2 = search(level_holds, 9, range(9)), search(greedy_holds, 6, range(5))
p3, p4 = search(price_holds, 7), search(criterion_holds, 7, range(1, 7))
p5 = search(lift_holds, 5, range(1, 5), range(6))
pouring = pouring_holds, lemma_holds, greedy_holds


def counterexamples(*searches):
    return sum(len(found.counterexamples) for found in searches)


record.conclude("water-level", proved(level_holds) and counterexamples(p1) == 0, proof="machine")
record.conclude("pouring-is-best", proved(*pouring) and counterexamples(p2) == 0, proof="machine")
record.conclude(
    "price-is-w",
    proved(price_holds) and counterexamples(p3) == 0,
    control=("the same price, with treasures still to be placed", proved(price_before_pouring)),
    proof="machine",
)
record.conclude(
    "criterion-w-first",
    proved(criterion_holds) and counterexamples(p4) == 0,
    control=("the claim that no other total moves", proved(only_criterion_holds)),
    proof="machine",
)
all_four_are_proved = proved(level_holds, *pouring, price_holds, criterion_holds)
record.conclude(
    "propositions-hold",
    all_four_are_proved and counterexamples(p1, p2, p3, p4) == 0,
    control=("the fourth, misread to say that only one total moves", proved(only_criterion_holds)),
    proof="machine",
)
record.conclude(
    "windfall-with-treasures",
    proved(poured_price_holds, lift_holds) and counterexamples(p5) == 0,
    proof="machine",
)
cases = list(product(grid(3), range(6)))
formulas_agree = stored(proofs.mirrors_library)(cases)
record.rule("mirror-cases", len(cases))
record.conclude("formulas-mirror-library", formulas_agree, on=["mirror-cases"])

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
record.confirm(
    "leximin",
    "How two portfolios are compared",
    "5, 5, 8, 8 loses to 5, 6, 6, 7, and colour plays no part",
    "It loses on the second lowest total, whichever colours hold the points.",
    holds=compare((8, 5, 8, 5), (6, 7, 5, 6)) == -1 and search(colour_blind_holds, 3).holds,
)
for key, about, published, their_cases, statements, found in (
    ("p1", "The floor that treasures can buy", "The highest level whose cost can be paid", 90_000, [level_holds], p1),
    ("p2", "Greedy filling is the best placement", "Nothing beats it", 12_005, pouring, p2),
    ("p3", "The price of a point of floor", "Exactly w points", 4_096, [price_holds], p3),
    ("p4", "The first criterion that a windfall moves", "Criterion w", 24_576, [criterion_holds], p4),
):  # fmt: skip
    record.rule(f"{key}-cases", found.cases)
    record.rule(f"{key}-counterexamples", counterexamples(found))
    record.confirm(
        key,
        about,
        f"{published}; no counterexample in {their_cases:,} cases",
        f"Proved, with {{{key}-counterexamples}} counterexamples in {{{key}-cases}} cases.",
        holds=all_of([proved(*statements), found.holds, found.cases == their_cases]),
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


@stored
def count_later_moves(most, sizes):
    return len(check(only_criterion_holds, grid(most), sizes).counterexamples)


later_moves = count_later_moves(7, range(1, 7))
record.rule("later-criteria-cases", later_moves)
record.clarify(
    "p4-exactly",
    "Whether only one criterion moves",
    "A windfall improves exactly criterion w",
    "It is the first to move. Later ones move too in {later-criteria-cases} of {p4-cases} cases.",
    holds=p4.holds and later_moves > 0,
    reading="The post is speaking of the criterion that decides, and is right about that.",
)
record.clarify(
    "level-floor",
    "A windfall into a level floor",
    "It cannot lift the floor",
    "True with no treasures. With {=5, 5, 9, 9} and one treasure, a windfall lifts the final floor "
    "from {level-floor-without} to {level-floor-with}.",
    holds=proved(level_floor_holds, treasures=0) and score_with_it > score_without_the_windfall,
    reading="The post is speaking of the floor with no treasures on it, and is right about that.",
)
record.not_checkable(
    "rulebook-pages",
    "Quotations from the Z-Man rulebook",
    "Hidden information on page 9, the priest rule on page 10 and the winner on page 14",
    "We could not read that edition. Our summary of another agrees on the priest rule and the "
    "winner, and finds no clause there that keeps the size of the bag secret.",
)
