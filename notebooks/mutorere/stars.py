# %% [markdown]
# # Larger stars
#
# In the Māori game [mū tōrere](solve.ipynb), White and Black slide pieces round a star of eight points
# and a centre, into the one empty cell, the *hole*. Whoever cannot move is *blocked*, and loses. The two
# playable [rulesets](rulesets.ipynb) make it a draw. What keeps it a draw on ten points, or a hundred?
#
# - Ruleset E lets a piece enter the centre only from beside an enemy.
#   <span data-conclusion="mutorere.e-always-drawn">Under E the game is a draw at every size.</span>
# - Ruleset D forbids a win only in the *opening*: the first four *plies*, or single moves. That is too few.
#   <span data-conclusion="mutorere.d-wins-larger">On every larger star, White wins under D in
#   <span data-result="mutorere.d-win-plies">9</span> plies.</span>
# - A longer opening mends it. The *centre rule* applies E's restriction during the opening, and none after.
#   <span data-conclusion="mutorere.opening-law">Under that rule, with $n \ge 4$ pieces a side, the game is a draw
#   exactly when the opening lasts at least $n(n-3)$ plies.</span>
#
# Our source {cite}`solved-games` stops at eight points, but larger stars are not our idea. By David Singmaster's summary {cite}`singmaster`, Marcia Ascher {cite}`ascher` counts the
# positions of a star of any size, and finds ten points so easy a win for the first player that the opening needs
# a new rule. The OEIS lists the number of different boards at each size {cite}`oeis-mu-torere`, and we take the centre
# rule from Ludii {cite}`ludii-mu-torere`. We add the length of opening that each star needs, and proofs of
# all three answers for every size. We have not read Ascher's paper or its successors, so more of this may be known.

# %% tags=["parameters"]
largest = 26  # the largest star that is solved; each step of 2 takes about four times as long
checked = 12  # the largest on which every position is tested against the patterns
searched = 40  # the largest on which a forward search looks for White's win under D
seed = 1  # draws the positions of the largest star that the verifier reads

# %% tags=["hide-input"]
from functools import partial
from itertools import accumulate

from checkedplay.mutorere import RULESETS, law, parse_position, solve, start, theorems
from checkedplay.mutorere.bans import Bans
from checkedplay.mutorere.census import pattern_values
from checkedplay.mutorere.languages import EveryStar
from checkedplay.mutorere.patterns import (
    fewest_swaps,
    forced_outcome,
    forcing_lines,
    has_chase,
    is_paired,
)
from checkedplay.mutorere.position import count_states, random_positions
from checkedplay.mutorere.rules import legal_moves, successors
from checkedplay.mutorere.verifier import objections
from checkedplay.plots.mutorere import boards, charts
from checkedplay.publish import Record, Table, show_source, stored

record = Record("mutorere")
A, D, E = (RULESETS[name] for name in "ADE")

# %% [markdown]
# ## Solving them
#
# A star of $2n$ points has $n$ pieces a side, and starts with each side in one row. We work
# [backwards from the endings](solve.ipynb), as on the small star. One more ply of looking ahead, applied to
# the whole table, adds a ply to the opening. We repeat that until the table recurs, which settles every
# length of opening at once.


# %% tags=["hide-input"]
@stored
def outcome_of_start(rules, points):
    return str(solve(rules, points).start)


@stored
def results_by_opening(points, rule):
    """White's result for each length of opening, up to the one from which all are drawn."""
    openings = Bans(solve("A", points).with_opening(0, rule))
    return [openings.start(plies).value for plies in range(openings.drawn_from + 1)]


@stored
def spot_check(rules, points, count, seed):
    star, sample = solve(rules, points), random_positions(points, count, seed)
    return list(objections(sample, partial(successors, ruleset=star.ruleset), star.outcome))


sizes, solved, spot_checks = range(8, largest + 1, 2), f"{largest} points", 5000
d, e = ({n: outcome_of_start(rules, n) for n in sizes} for rules in "DE")
centre, ban = ({n: results_by_opening(n, rule) for n in sizes} for rule in ("centre", "win"))
record.rule("largest", largest)
record.rule("spot-checks", spot_checks)
record.rule("spot-seed", seed)
record.conclude(
    "spot-check-passes",
    not any(spot_check(rules, largest, spot_checks, seed) for rules in "AE"),
    on=["spot-checks", "spot-seed"],
)
record.table(
    "stars",
    ["Points", "Positions", "D", "E"],
    [(n, count_states(n), d[n], e[n]) for n in sizes],
    caption="""The result for White under each ruleset. Every position of each star
    was solved. <span data-conclusion="spot-check-passes">Our independent check read {spot-checks} of the
    largest star's, drawn with seed {spot-seed}, and made no objection.</span>""",
)

# %% [markdown]
# ## The chase
#
# The proofs rest on one manoeuvre. A piece may *enter* the centre, *drop* from the centre into the hole, or
# *slide* along the *ring* of points. A *double* is two neighbouring pieces of one colour, and a *row* is two
# or more. Between one double and the next, the colours alternate.
#
# Suppose White enters from the end of a row. Black has one move: to slide into the hole. Now White may drop, or,
# if the next piece is white, slide it and force Black again. The hole runs along the alternating stretch for as
# long as White likes. We call this a *chase*. If it runs into a second white double, Black is blocked.

# %% tags=["hide-input"]
(won,) = forcing_lines(parse_position("WWBWWBBB."), E, horizon=3)
record.conclude(
    "chase-forced",
    all(position.board[-1] == "W" for position in won[1:]) and len(legal_moves(won[1], E, 1)) == 1,
)
record.figure(
    "chase",
    boards.lines_of_play({"A chase from one white double to the next": won}),
    caption="""<span data-conclusion="chase-forced">White holds the centre throughout, and Black's
    move is forced.</span> A longer stretch only makes a longer chase.""",
    alt="White enters the centre from a double, the hole moves one point with "
    "each ply along an alternating stretch, and it stops between two white pieces.",
)

# %% [markdown]
# <span data-conclusion="mutorere.chase-wins">So with the centre empty and the move, **two consecutive rows of
# your own are a win**. Without E's restriction, so is three in a row.</span> Rows are *consecutive* when no other row,
# of either colour, lies between them. A player with two such rows *has a chase*.
#
# ## A paired position is a draw
#
# Drop the centre piece, if there is one, into the hole. If the ring then splits into neighbouring
# pairs of opposite colours, the position is *paired*.
#
# **Theorem.** <span data-conclusion="mutorere.paired-draws">With E's restriction or with none, every
# paired position is a draw.</span>
#
# *Proof.* The player to move can always keep the pairs. With the centre empty, any piece may enter, and that
# leaves them as they were. The holder of the centre may drop, or slide, and they are again unchanged. The other player may
# slide the hole's partner, which turns one pair round.
#
# The only other move is to slide into the hole from the next pair. A ring that alternates all the way round stays paired even then. On any other, the move
# loses: the holder of the centre chases on through the pairs, and the first double in the way is the holder's own. ∎
#
# Every piece of a paired ring touches an enemy, and the restriction never hinders a slide or a drop. So the proof also
# holds when the restriction ends partway through the game.
#
# **Theorem.** <span data-conclusion="mutorere.unpaired-wins">With no restriction and the centre empty, every
# position that is not paired is a win for the player to move.</span>
#
# *Proof.* If the doubles alternate in colour round the ring, we can cut through each of them and
# at every second gap between, which pairs it. So in an unpaired ring, two consecutive doubles
# have the same colour. The colours have equally many pieces and runs, and so equally many doubles. So that is true of both, and whoever is to move has a chase or three in a row. ∎
#
# ## Under D, White wins from ten points on
#
# The first three plies are forced, up to a reflection: White enters from an end of the row,
# Black slides, and White drops. Each side is left with a row of $n-1$ and a lone piece. On the fourth
# ply Black may not yet win, so must move the lone piece or an end of the row. {numref}`mutorere.nine-plies` shows every
# defence from there.

# %% tags=["hide-input"]
defences = forcing_lines(start(10), D, horizon=9)
titles = [
    "The lone piece",
    "The end by White's row",
    "Other end, then a slide",
    "Other end, then a drop",
]
lines = [dict(enumerate(line[3:], 3)) for line in defences if line[1] == defences[0][1]]
record.rule("d-win-plies", max(map(len, defences)) - 1, proof="machine")
record.figure(
    "nine-plies",
    boards.unrolled(dict(zip(titles, lines, strict=True))),
    caption="Black's defences on ten points, with the ring cut open and time running down. A square "
    "marks the piece that has just moved. The longest lasts {d-win-plies} plies.",
    alt="Four short games, each a stack of rows of pieces. In each, Black enters the centre, is "
    "forced out again within a few plies, and White then lifts the middle of three in a row.",
)

# %% [markdown]
# In each line Black is out of the centre by the eighth ply, and White's row still has $n-2$ pieces. That is at least three,
# so White lifts an inner piece and wins. The play touches only the ends of the rows, so lengthening them changes nothing. On eight
# points White's row is down to two, and <span data-conclusion="mutorere.d-fair-to-eight">the win is gone</span>.
#
# ## The law of the opening
#
# **Theorem.** <span data-conclusion="mutorere.opening-law">Under the centre rule, with $n \ge 4$ pieces a side, an opening of
# $n(n-3)$ plies or more makes the game a draw.</span> <span data-conclusion="mutorere.opening-winner">With a shorter one,
# White wins when it lasts <span data-given>0, 4, 5, 6 or 12</span> plies, and Black wins otherwise.</span>


# %% tags=["hide-input"]
def wrong_winners(results):
    return sum(
        value not in ("draw", law.result(n, plies))
        for n in sizes
        for plies, value in enumerate(results[n])
    )


def draw_openings(table):
    columns = {n: list(results.values()) for n, results in table.nested().items()}
    return charts.results_by_opening(columns, {n: law.drawing_opening(n) for n in columns})


rival = "a ban on winning in place of the centre rule"
lengths_by_the_law = [law.drawing_opening(n) for n in sizes]
first_draws, first_draws_under_ban = ([r[n].index("draw") for n in sizes] for r in (centre, ban))
drawn_for_good, drawn_for_good_under_ban = ([len(r[n]) - 1 for n in sizes] for r in (centre, ban))
winners_against_the_law, winners_against_it_under_ban = wrong_winners(centre), wrong_winners(ban)
record.conclude(
    "opening-law",
    first_draws == lengths_by_the_law and drawn_for_good == lengths_by_the_law,
    control=(
        rival,
        first_draws_under_ban == lengths_by_the_law
        and drawn_for_good_under_ban == lengths_by_the_law,
    ),
    on=["largest"],
    proof="prose",
    up_to=solved,
)
record.conclude(
    "opening-winner",
    winners_against_the_law == 0,
    control=(rival, winners_against_it_under_ban == 0),
    on=["largest"],
    proof="prose",
    up_to=solved,
)
lengths = range(len(centre[largest]) + 5)
record.figure(
    "opening-results",
    draw_openings,
    data=Table.of(
        {n: dict.fromkeys(lengths, "draw") | dict(enumerate(centre[n])) for n in sizes},
        "Star (points)",
        "Opening (plies)",
        "Result for White",
    ),
    caption="""The solver's result for each opening under the centre rule.
    <span data-conclusion="opening-law">The draws begin exactly on the curve.</span>""",
    alt="A column for each star. Apart from a few wins for White at the bottom, each is a win for Black "
    "up to a curve that climbs faster and faster with the star, and a draw from there up.",
)

# %% [markdown]
# The opening is a fight over who is first to enter the centre after it ends, since that player wins unless the ring is paired.
# Black keeps that right by making one threat after another ({numref}`mutorere.feints`). But each threat wears a piece off both rows, and
# rows of two are paired. The law counts how long Black can keep it up.

# %% tags=["hide-input"]
twelve = solve("A", 12).with_opening(law.drawing_opening(12) - 1, "centre")
cells_moved = [5, 6, 12, 7, 6, 12, 4, 5, 12, 8, 7, 12, 3, 4, 5, 6, 12, 10]


def play(position, step):
    ply, cell = step
    return {move.source: move.after for move in legal_moves(position, twelve.ruleset, ply)}[cell]


game = list(enumerate(accumulate(enumerate(cells_moved), play, initial=start(12))))
record.rule("feints-opening", twelve.ruleset.opening)
record.conclude(
    "feints-win",
    all((twelve.outcome(p, ply).value == "win") == (p.side == "B") for ply, p in game)
    and twelve.outcome(game[-1][1], len(cells_moved)) == ("loss", 0),
    on=["feints-opening"],
)
record.figure(
    "feints",
    boards.unrolled(
        {"A feint and its parry": dict(game[3:10]), "Another, then the win": dict(game[9:])}
    ),
    caption="""Twelve points, with an opening of {feints-opening} plies, one short of the draw.
    <span data-conclusion="feints-win">Black is winning throughout</span>, and is first to enter after it.""",
    alt="One game as two stacks of rows of pieces. Twice Black splits off a black double and White "
    "chases across to remove it. Then Black lifts the middle of three in a row.",
)

# %% [markdown]
# ### The proof
#
# A *turn* runs from an entry to a drop. Each slide by the other player *swaps* two neighbours of the ring, so a turn
# of $s$ swaps takes $2s+1$ plies. When a lone piece enters, the other player has two slides, and must send the hole towards a row of their own, or be blocked.
# The *clock* is the number of plies left in the opening. A turn takes at most one piece from any row, which gives two facts
# about a player who has the move and no chase, while the clock is running.
#
# 1. *With a row of four on the ring and at most three plies on the clock, that player loses.* The turn uses up the clock
#    and leaves three in a row, which is unpaired.
# 2. *Against a threat, that player loses or parries.* A *threat* is an enemy row of three or more, followed by a second enemy row. To *parry*
#    is to chase up to the second from one's own row on its far side. Any other turn leaves the enemy a chase. The first row outlasts it, and a lone piece
#    can remove the second, or cut it off, only by making the enemy a new double. (When that piece stood between the two, the enemy sends the hole towards the first
#    row if the piece touched it, and otherwise towards the second.)
#
# Now take one row of $m$ for each side, with alternating stretches between, and say White is to move. To *cross* a stretch is to chase from your
# row to the other. It takes $w$ swaps, the stretch's *width*: rows that touch have width $1$, and each pair between them adds one.
# So `WWWW BW BBBB` has widths of $2$ and, round the back, $1$. A crossing shortens both rows by one and widens the stretch by one. A
# *feint* stops short and leaves a white double, and Black finishes the crossing: $2w+2$ plies in all, and White is to move again.
# With $w$ the greater width, let
#
# $$T = 1 + (m-3)(2w+m-2).$$
#
# For $m \ge 4$, crossing the wider stretch lowers $T$ by exactly $2w+2$, and crossing the other by at least as much.
#
# **The draw.** *With $m \ge 3$, Black need not lose with $T$ or more on the clock, nor White with $T-1$ or more.* With $m = 3$, a
# crossing pairs the ring. For longer rows we use the claim for $m-1$. White crosses, which takes at most $2w+1$ plies, and leaves
# Black to move with at least the new $T$: enough for both players. If White feints, Black finishes the crossing, and at least the new $T$
# is left again. White's only other turn is with a lone piece,
# which enters and makes a double of each colour. If the hole runs on to Black's row, Black has a chase. If not:
#
# - With $m = 3$, Black pairs the ring by crossing the other stretch.
# - With longer rows, Black chases from the row to the white double. That makes a threat while the clock is running, and White's parry
#   completes the crossing. The three turns took at most $2w+3$ plies, and now Black is the one to move.
#
# **The win.** *With $m \ge 4$, widths of $1$ and $w \ge 2$, and from $4$ to $T-1$ on the clock, White wins, unless
# $w = 2$ and the clock is at $9$.* A feint of one swap is a threat, so Black must parry. White looks at the clock that this would leave.
# It is below the new $T$, which is $1$ for rows of three. So if any is left, the rows are still of four or more.
#
# - None, or four or more: White feints, and wins by three in a row or by the same claim for shorter rows.
# - One or two: White crosses instead, and Black loses by the first fact.
# - Three, with $w \ge 3$: White makes one swap with the second lone white piece from Black's row, as in `WWWWW BW BB WW BBBBB`.
#   - Black undoes it, or enters from either end of the long row. White chases from the long white row into the wide stretch for
#     $w-2$ swaps, and Black loses by the first fact, with two plies on the clock.
#   - Black chases from the new black double, and stops one swap short of White's row. White chases two swaps back from the
#     white double, and again Black has two plies.
#   - Any other turn runs towards White's row, since White sends the hole that way. Reaching the row gives White a chase. Otherwise
#     Black has made at most $w-4$ swaps, so the clock is still running. White makes one swap from that row, which is a threat. Black has
#     no chase, since white doubles separate the black rows. The parry removes one white double and brings the next in line with
#     White's row, so White has a chase.
# - Three, with $w = 2$: this is the exception, and White loses. A feint leaves White three plies, the lone piece gives Black a chase,
#   and after a crossing Black's feint uses up the clock.
#
# **The start.** White wins at once with no opening, and loses by the first fact with one of up to three plies. Otherwise the first turn
# takes three plies, and leaves Black in White's part above, with $m = n-1$ and widths of $1$ and $2$. So the draw begins at $3 + T = n(n-3)$.
# For $n = 4$ that settles every length. For $n \ge 5$ the rows are of four or more. So on a shorter clock Black loses at $1$, $2$ or $3$ by the
# first fact, loses at $9$ by the exception, and otherwise wins. ∎
#
# A forced win under E would also win under a long enough opening, so E is a draw from eight points up. By the machine's proof below,
# <span data-conclusion="mutorere.e-always-drawn">it is a draw at every size.</span>
#
# ### The other reading of the opening
#
# Our source's words describe a *ban*: no move in the opening may win, not even a slide. <span data-conclusion="mutorere.readings-part">On
# the stars solved, the two rules give the same result for every opening of fewer than <span data-result="mutorere.readings-differ">18</span> plies.</span> For
# the ban we have found no law, only a bound.
#
# **Theorem.** <span data-conclusion="mutorere.ban-lower-bound">No ban of fewer
# than $2\lfloor (n-1)^2/4 \rfloor - 2n$ plies makes the game a draw.</span>
#
# *Proof.* A ban of $k$ plies holds at most $k/2$ swaps, and the turn that is under way when it ends needs at most $n$ more, or else
# goes right round a ring that was paired already. In a drawn game, the ring is then paired. Now walk round the starting ring, stepping up at each white piece and down at each black. The
# heights climb from $0$ to $n$ and come back. A swap changes one height by two, and in a paired ring
# every height is within one of some level $h$. Levelling the peak takes $\binom{n-h}{2}$ swaps and
# filling the valley takes $\binom{h}{2}$. Their sum is at least $\lfloor (n-1)^2/4 \rfloor$. ∎

# %% tags=["hide-input"]
differences = [
    k
    for n in sizes
    for k, pair in enumerate(zip(ban[n], centre[n], strict=False))
    if len(set(pair)) > 1
]
first_difference = min(differences, default="none")
record.rule("readings-differ", first_difference, up_to=solved)
record.conclude("readings-part", first_difference == 18 if differences else None, up_to=solved)
record.conclude(
    "ban-no-longer",
    all(len(ban[n]) <= len(centre[n]) for n in sizes),
    on=["largest"],
    up_to=solved,
)
draws_below_the_bound, draws_below_the_law = (
    sum(ban[n][: bound(n)].count("draw") for n in sizes)
    for bound in (law.shortest_possible_ban, law.drawing_opening)
)
small = range(4, checked + 1, 2)
swaps_by_formula, swaps_by_search = ([*map(f, small)] for f in (law.swaps_to_pair, fewest_swaps))
record.conclude(
    "ban-lower-bound",
    draws_below_the_bound == 0 and swaps_by_formula == swaps_by_search,
    control=("the centre rule's length as the bound", draws_below_the_law == 0),
    on=["largest"],
    proof="prose",
    up_to=solved,
)
record.hypothesis("ban-trend", "a ban of the same length also draws on every star")
record.table(
    "bans-needed",
    ["Points", "Ban: first draw", "Ban: always drawn from", "Centre rule"],
    list(zip(sizes, first_draws_under_ban, drawn_for_good_under_ban, drawn_for_good, strict=True)),
    caption="""Openings that draw, in plies. <span data-conclusion="ban-no-longer">On these stars, a ban
    never needs more than the centre rule does.</span>""",
)

# %% [markdown]
# ## Checking the proofs
#
# Prose can hide a slip, and a table covers one size. The law of the opening is proved in prose, so the project's tests play
# out each of its steps on small stars, against every reply. The results on chases, pairs, D and E also have a proof by machine.
# Each kind of position is written as a text pattern, a *regular expression*, that fits stars of any size. The proofs of a
# draw share one step: whatever Black does from a *safe* board, White can move to another. This function yields the boards on which that fails.

# %% tags=["hide-input"]
show_source(theorems.white_holds)

# %% [markdown]
# A *finite automaton*, a small machine that reads a board letter by letter,
# can stand for all the boards that fit a pattern. The boards one move away fit another such machine. So
# those lines can compute with infinite sets, and ask whether any failure has equally many pieces a
# side. <span data-conclusion="mutorere.false-statements-fail">The last three statements below are false</span>, and each
# prints a board on which it fails.


# %% tags=["hide-input"]
@stored
def counterexample(name):
    """A board on which a statement fails: by the automata, or else by listing ten points."""
    statement, *given = {
        "chase, A": (theorems.chase_goes_on, A),
        "chase, E": (theorems.chase_goes_on, E),
        "paired, A": (theorems.paired_is_safe, A),
        "paired, E": (theorems.paired_is_safe, E),
        "unpaired, A": (theorems.unpaired_has_chase, A),
        "start, E": (theorems.start_is_safe, E),
        "win from ten, D": (theorems.white_wins_in, D, 9, 5),
        "unpaired, E": (theorems.unpaired_has_chase, E),
        "start, A": (theorems.start_is_safe, A),
        "win from eight, D": (theorems.white_wins_in, D, 9, 4),
    }[name]
    stars = EveryStar(), theorems.OneStar(10)
    return next(filter(None, (theorems.counterexample(statement, s, *given) for s in stars)), None)


true = [
    "chase, A",
    "chase, E",
    "paired, A",
    "paired, E",
    "unpaired, A",
    "start, E",
    "win from ten, D",
]
false = ["unpaired, E", "start, A", "win from eight, D"]
machine = {}
for name in true + false:
    board = counterexample(name)
    machine[name] = "proved" if board is None else f"fails at {board}"
    print(f"{name}: {machine[name]}")

# %% [markdown]
# The machine reasons about White, and we swap the colours to get Black. It shows that a chase can go on, but not that it *ends*: that is because each ply
# brings the hole one point nearer the double. As a last check, we look up every position of the stars of up to
# <span data-result="mutorere.checked">12</span> points, and search forwards for White's win under D on up to
# <span data-result="mutorere.searched">40</span>.


# %% tags=["hide-input"]
@stored
def values_found(rules, points):
    """The values that each pattern takes, on all the stars of up to this many points."""
    patterns = {
        "paired": lambda p: is_paired(p.board),
        "unpaired": lambda p: p.board[-1] == "." and not is_paired(p.board),
        "chase": partial(has_chase, ruleset=RULESETS[rules]),
    }
    stars = [solve(rules, n) for n in range(4, points + 1, 2)]
    return {name: pattern_values(stars, pattern) for name, pattern in patterns.items()}


@stored
def forward_search(points):
    return str(forced_outcome(start(points), D, horizon=9))


values = {rules: values_found(rules, checked) for rules in "AE"}
every_star = EveryStar()
smallest_start = every_star.example(theorems.starts(every_star))
results_under_e, results_under_d = sorted({*e.values()}), sorted({*d.values()})
by_search = {forward_search(n) for n in range(10, searched + 1, 2)}
results_from_ten = sorted(by_search | {d[n] for n in sizes if n >= 10})
results_from_eight = sorted(by_search | {*d.values()})
record.rule("checked", checked)
record.rule("searched", searched)
record.conclude(
    "paired-draws",
    all(machine[f"paired, {r}"] == "proved" and values[r]["paired"] == ["draw"] for r in "AE"),
    control=("unpaired rings, under E", values["E"]["unpaired"] == ["draw"]),
    on=["checked"],
    proof="machine",
)
record.conclude(
    "unpaired-wins",
    machine["unpaired, A"] == machine["chase, A"] == "proved"
    and values["A"]["unpaired"] == ["win"],
    control=(
        "with E's restriction",
        machine["unpaired, E"] == machine["chase, E"] == "proved"
        and values["E"]["unpaired"] == ["win"],
    ),
    on=["checked"],
    proof="prose",
    up_to=f"{checked} points",
)
record.conclude(
    "chase-wins",
    all(machine[f"chase, {r}"] == "proved" and values[r]["chase"] == ["win"] for r in "AE"),
    on=["checked"],
    proof="prose",
    up_to=f"{checked} points",
)
record.conclude(
    "e-always-drawn",
    smallest_start is not None and machine["start, E"] == "proved" and results_under_e == ["draw"],
    control=(
        "ruleset D, which is A after its opening",
        results_under_d == ["draw"] and machine["start, A"] == "proved",
    ),
    on=["largest"],
    proof="machine",
)
record.conclude(
    "d-wins-larger",
    machine["win from ten, D"] == "proved" and results_from_ten == ["win in 9"],
    control=(
        "with the traditional eight points included",
        machine["win from eight, D"] == "proved" and results_from_eight == ["win in 9"],
    ),
    on=["d-win-plies", "searched", "largest"],
    proof="machine",
)
eight_points_under_d = d[8]
record.conclude("d-fair-to-eight", eight_points_under_d == "draw")
record.conclude("false-statements-fail", all(machine[name] != "proved" for name in false))

# %% [markdown]
# ## What this does not show
#
# The machine proofs trust our translation of the rules into automata, which the tests compare with
# the library's moves on small stars. The law of the opening is about the centre rule; that
# <span data-result="mutorere.ban-trend">a ban of the same length also draws on every star</span> is a Hypothesis.
# Nor does this show why the game's makers chose eight points.
