# %% [markdown]
# # Larger stars
#
# In the Māori game [mū tōrere](solve.ipynb), White and Black slide pieces round a star of eight points
# and a centre, into the one empty cell, the *hole*. Whoever cannot move is *blocked*, and loses. What
# happens on a star of ten points, or a hundred?
#
# It depends on the [ruleset](rulesets.ipynb). The plain game is called A, and two playable versions
# each add a restriction.
#
# - Ruleset E lets a piece enter the centre only from beside an enemy.
#   <span data-conclusion="mutorere.e-always-drawn">Under E the game is a draw at every size.</span>
# - Ruleset D bans a win in the first four *plies*, or single moves.
#   <span data-conclusion="mutorere.d-fair-to-eight">Under D, the traditional
#   <span data-result="mutorere.largest-fair">8</span> points are the most on which it is a
#   draw.</span> <span data-conclusion="mutorere.d-wins-larger">On every larger star, White wins in
#   <span data-result="mutorere.d-win-plies">9</span> plies.</span>
#
# We prove both, and then ask two harder questions.
# Would a longer ban restore the draw? <span data-conclusion="mutorere.long-ban-draws">It
# does on every star up to <span data-result="mutorere.banned">24</span> points</span>, but
# <span data-conclusion="mutorere.ban-lower-bound">it must grow at least as the square of the
# size</span>. Can a short rule tell who wins a position under E? <span data-conclusion="mutorere.simple-rule-exact">One
# does up to <span data-result="mutorere.simple-exact-to">10</span> points</span>, but
# <span data-conclusion="mutorere.no-short-rule">the best that we found for larger stars is not exact</span>.
#
# Our source, a catalogue of solved games {cite}`solved-games`, stops at eight points, but larger stars
# are not our idea. By David Singmaster's summary {cite}`singmaster`, Marcia Ascher {cite}`ascher` treats a star of any size, counts its
# positions, and finds ten points an easy win for the first player. What we add is the proof for every size.
# We have not read her paper or the others that the catalogue cites, so more of this may be known.

# %% tags=["parameters"]
largest = 26  # the largest star that is solved; each step of 2 takes about four times as long
checked = 12  # the largest on which every position is tested against the patterns
searched = 40  # the largest on which a forward search looks for White's win under D
banned = 24  # the largest that is solved under every length of ban
fitted = 20  # the largest to which the short rule is fitted; it is also tried on the next
clauses = 5  # the length of that rule
seed = 1  # draws the positions of the largest star that the verifier reads

# %% tags=["hide-input"]
from functools import partial
from itertools import pairwise

from checkedplay.experiment import all_of
from checkedplay.mutorere import RULESETS, solve, start, theorems
from checkedplay.mutorere.bans import Bans, shortest_possible
from checkedplay.mutorere.census import pattern_tally
from checkedplay.mutorere.languages import EveryStar
from checkedplay.mutorere.outcome import Tally
from checkedplay.mutorere.patterns import (
    count_terminals,
    forced_outcome,
    forcing_lines,
    has_chase,
    is_paired,
    is_two_rows,
)
from checkedplay.mutorere.position import parse_position, random_positions
from checkedplay.mutorere.rows import all_signs, outline
from checkedplay.mutorere.rules import legal_moves, successors
from checkedplay.mutorere.shortcuts import RuleChecker, search
from checkedplay.mutorere.symmetry import count_shapes
from checkedplay.mutorere.verifier import objections
from checkedplay.plots.mutorere import boards, charts
from checkedplay.publish import Record, Table, show_source

record = Record("mutorere")

# %% [markdown]
# ## Solving them
#
# A star of $2n$ points has $n$ pieces a side, and starts with each side in one row.
# <span data-conclusion="mutorere.positions-quadruple">Each extra pair of points multiplies its
# positions by between four and five.</span> We work [backwards from the endings](solve.ipynb), as on
# the small star, and solve only one position of each *shape*: rotations and reflections count as
# the same.

# %% tags=["hide-input"]
sizes = range(largest, 2, -2)
a, e = ({points: solve(rules, points) for points in sizes} for rules in "AE")
d = {points: a[points].with_opening(RULESETS["D"].opening) for points in sizes}
record.rule("largest", largest)
record.rule("largest-states", e[largest].states)
record.rule("largest-shapes", count_shapes(largest))
solved = f"{largest} points"
record.conclude(
    "positions-quadruple",
    all(4 < e[n].states / e[n - 2].states < 5 for n in sizes if n > 4),
    up_to=solved,
)
record.table(
    "stars",
    ["Points", "Positions", "D", "E"],
    [(n, e[n].states, str(d[n].start), str(e[n].start)) for n in sorted(sizes)],
    caption="The result for White under each ruleset. Every position of each star was solved.",
)

# %% tags=["hide-input"]
for name, stars in (("a", a), ("e", e)):
    record.rule(f"largest-drawn-{name}", stars[largest].tally.draw / stars[largest].states, ".1%")
    record.rule(f"largest-longest-{name}", stars[largest].longest or 0)
steps_up = [step for stars in (a, e) for step in pairwise(reversed(stars.values()))]
record.conclude(
    "draws-rarer",
    all(
        big.tally.draw / big.states < small.tally.draw / small.states
        and (big.longest or 0) >= (small.longest or 0)
        for small, big in steps_up
    ),
    on=["largest-drawn-a", "largest-drawn-e", "largest-longest-a", "largest-longest-e"],
    up_to=solved,
)
record.conclude("smallest-never-blocked", a[4].tally.loss == e[4].tally.loss == 0)
record.figure(
    "growth",
    lambda table: charts.trends(table.rows),
    data=Table(
        ["Ruleset", "Star (points)", "Drawn (share of positions)", "Longest win (plies)"],
        [
            (name, n, star.tally.draw / star.states, star.longest)
            for name, stars in {"A and D": a, "E": e}.items()
            for n, star in sorted(stars.items())
        ],
    ),
    caption="""<span data-conclusion="draws-rarer">With each step up in size, draws get rarer and the
    longest win gets no shorter.</span> At {largest} points, {largest-drawn-e} of positions are drawn
    under E. The longest win there takes {largest-longest-e} plies. D is shown after its opening.""",
    alt="Two charts against the number of points. The share of drawn positions falls from all of them "
    "to {largest-drawn-a} under A and {largest-drawn-e} under E. The longest win rises to "
    "{largest-longest-a} plies under A and {largest-longest-e} under E.",
)
record.table(
    "star-tallies",
    ["Points", "Under A", "Under E"],
    [
        (f"{n}, {value}", *counts)
        for n in sorted({4, 6, 8, 10, 20, largest} & set(sizes))
        for value, *counts in zip(("won", "drawn", "lost"), a[n].tally, e[n].tally, strict=True)
    ],
    caption="""Positions that are won, drawn and lost for the side to move.
    <span data-conclusion="smallest-never-blocked">On the smallest star nobody can ever be
    blocked.</span>""",
)

# %% [markdown]
# The largest table holds <span data-result="mutorere.largest-shapes">5,401,698</span> shapes, which
# stand for <span data-result="mutorere.largest-states">561,632,400</span> positions. That is too many for
# our [independent check](solve.ipynb) to read in full. <span data-conclusion="mutorere.spot-check-passes">We
# give it <span data-result="mutorere.spot-checks">5,000</span> of them, drawn at
# random with seed <span data-result="mutorere.spot-seed">1</span>, and it makes no
# objection.</span>

# %% tags=["hide-input"]
sample = random_positions(largest, count=5000, seed=seed)
complaints = []
for star in (a[largest], e[largest]):
    complaints += objections(sample, partial(successors, ruleset=star.ruleset), star.outcome)
record.rule("spot-checks", len(sample))
record.rule("spot-seed", seed)
record.conclude("spot-check-passes", not complaints, on=["spot-checks", "spot-seed"])

# %% [markdown]
# ## The chase
#
# The proofs rest on one manoeuvre. A *double* is two neighbouring pieces of
# one colour. Between one double and the next, the colours alternate. A piece may *enter* the
# centre, *drop* from the centre into the hole, or *slide* along the *ring* of points.
#
# Suppose White enters the centre from the end of a double. The hole has White behind it and Black
# ahead, so Black has one move: to slide back into it. Now White may drop the centre piece into the
# hole, or, if the next piece is white, slide that back and force Black again. The hole runs along the
# alternating stretch for as long as White likes. We call this a *chase*. If it runs into a second white
# double, the hole ends between two white pieces and Black is blocked.

# %% tags=["hide-input"]
runner = parse_position("WWBWWBBB.")
(won,) = forcing_lines(runner, RULESETS["E"], horizon=3)
record.conclude(
    "chase-forced",
    all(position.board[-1] == "W" for position in won[1:])
    and len(legal_moves(won[1], RULESETS["E"], 1)) == 1,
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
# <span data-conclusion="mutorere.chase-wins">So with the centre empty and the move, **if two
# consecutive doubles are both yours, you win**. Three in a row is the shortest case, and the only
# one that E forbids.</span>
#
# The chase also shows what every ending looks like, so we can count them. Choose the loser and the
# hole, in $2 \cdot 2n$ ways. The winner holds the centre and both neighbours of the hole, and the
# loser's $n$ pieces lie anywhere in the other cells. Under A or E there are therefore
#
# $$4n \binom{2n-3}{n}$$
#
# positions in which the side to move is blocked. <span data-conclusion="mutorere.terminals-counted">The solver finds that many
# at every size solved.</span>

# %% tags=["hide-input"]
blocked = [(star.points, sum(star.layers[:1])) for star in (*a.values(), *e.values())]
record.conclude(
    "terminals-counted",
    all(found == count_terminals(points) for points, found in blocked),
    on=["largest"],
    proof="prose",
    up_to=solved,
)

# %% [markdown]
# ## A paired position is a draw
#
# Drop the centre piece, if there is one, into the hole. If the ring then splits into neighbouring
# pairs of opposite colours, the position is *paired*.
#
# **Theorem.** <span data-conclusion="mutorere.paired-draws">Under A and E, on any star, every
# paired position is a draw.</span>
#
# *Proof.* We show that the player to move can always keep the position paired, and that a move which
# does not keep it paired loses. Then neither player can be beaten. Say Black is to move.
#
# 1. *The centre is empty.* Each black piece has a white partner, so it may enter the centre. Dropping
#    it back gives the same ring, so every move keeps the pairs.
# 2. *Black holds the centre.* Dropping that piece is legal. It keeps the pairs, and so does sliding a
#    black piece, which only changes which black piece we imagine dropping.
# 3. *White holds the centre.* The hole stands for a white piece, so its partner is black. Sliding the
#    partner turns that pair round, and keeps it a pair.
#
# One move is left: in the last case, the hole's other neighbour may be black too. Reading from the
# hole's partner, the ring is `B. BW` (the dot is the hole), and sliding that neighbour makes it `BB .W`. White slides,
# giving `BB W.`, and a chase has begun. If the next pair reads `WB`, Black is blocked. If it reads `BW`,
# both players slide and the hole moves on to the pair after. So Black loses, unless every pair reads
# `BW`. But then the ring alternates and can be paired the other way, and in that pairing Black has just
# slid the hole's partner. ∎
#
# **Theorem.** <span data-conclusion="mutorere.unpaired-wins">Under A with the centre empty, every
# position that is not paired is a win for the player to move.</span>
#
# *Proof.* A white double and a black double that come one after the other are an even number of points
# apart. If the doubles alternate in colour all the way round, we can cut through every one of them and
# at every second gap between, which pairs the ring. So in an unpaired ring, two consecutive doubles
# have the same colour. Each colour has as many pieces and as many runs as the other, and so as many
# doubles. Then if one colour has consecutive doubles, both do, and whoever is to move wins by a chase. ∎
#
# ## Under D, White wins from ten points on
#
# **Theorem.** <span data-conclusion="mutorere.d-wins-larger">On a star of ten points or more, White
# wins under D in nine plies.</span>
#
# *Proof.* The first three plies are forced, up to a reflection: White enters from an end of the row,
# Black slides, and White drops. Each side is left with a row of $n-1$ and a lone piece. On the fourth
# ply Black may not yet win, so must move the lone piece or an end of the row. {numref}`mutorere.nine-plies` shows every
# defence from there.

# %% tags=["hide-input"]
defences = forcing_lines(start(10), RULESETS["D"], horizon=9)
titles = [
    "The lone piece",
    "The end by White's row",
    "Other end, then a slide",
    "Other end, then a drop",
]
lines = [line[3:] for line in defences if line[1] == defences[0][1]]
record.rule("d-win-plies", max(map(len, defences)) - 1, proof="machine")
record.figure(
    "nine-plies",
    boards.unrolled(dict(zip(titles, lines, strict=True)), first_ply=3),
    caption="Black's defences on ten points, with the ring cut open and time running down. A square "
    "marks the piece that has just moved. The longest lasts {d-win-plies} plies.",
    alt="Four short games, each a stack of rows of pieces. In each, Black enters the centre, is "
    "forced out again within a few plies, and White then lifts the middle of three in a row.",
)

# %% [markdown]
# In each line Black is out of the centre by the eighth ply, and by then White's row has lost at
# most one more piece. It still has $n-2$, which is at least three, so White lifts an inner piece
# and wins. The play touches only the ends of the two rows, so lengthening them changes nothing. Nor
# can White be quicker: in the longest line, White has no choice until the last move. ∎
#
# On eight points, White's row is down to two pieces in that line, and
# <span data-conclusion="mutorere.d-fair-to-eight">the win is gone</span>.
# <span data-conclusion="mutorere.d-search-agrees">A forward search, which uses no table, agrees with
# the theorem at every size from ten to <span data-result="mutorere.searched">40</span>
# points.</span>

# %% tags=["hide-input"]
by_search = {
    n: forced_outcome(start(n), RULESETS["D"], horizon=9) for n in range(10, searched + 1, 2)
}
results = {*by_search.values(), *(d[n].start for n in sizes if n >= 10)}
record.rule("searched", searched)
nine_plies_found = results == {("win", 9)} if results else None
record.conclude(
    "d-search-agrees",
    set(by_search.values()) == {("win", 9)} if by_search else None,
    on=["d-win-plies", "searched"],
    up_to=f"{searched} points",
)

# %% [markdown]
# ## Under E, the start is always a draw
#
# Call a position *two rows* if the centre is empty, each colour has $k$ doubles, and they lie in one
# row of each colour, with alternating stretches between. The start is two rows, with $k = n-1$.
#
# **Theorem.** <span data-conclusion="mutorere.two-rows-draw">Under E, on any star, two rows is a
# draw whoever is to move.</span>
#
# *Proof.* By symmetry it is enough to show that White never has to lose. If $k \le 1$ the position is
# paired, so suppose that $k$ is larger and that we know the result for $k-1$.
#
# With the move, White enters from an end of the white row, chases as far as the black row, and drops.
# That takes one double off each row. With Black to move, E rules out the inside of the black row,
# which leaves two cases.
#
# 1. *Black enters from an end of the row.* This chase runs towards the white row, so it cannot win,
#    and Black must drop on reaching the row at the latest. A drop there takes one double off each row.
#    An earlier drop leaves one stray black double in the stretch. White then chases from the white row
#    to the stray double and drops, which removes it. Either way we have two rows with $k-1$.
# 2. *Black enters with a lone piece.* White has two slides, and picks the one that sends the hole
#    towards the white row. Again Black must drop by the time it gets there. The piece that White slid
#    first is now the end of a white double, so White enters with it, chases over the same points, and
#    drops. That undoes Black's turn exactly.
#
# So either $k$ falls or the position repeats, and White is never blocked. ∎
#
# ## The same proofs, by machine
#
# Prose can hide a slip, and a table covers one size. But each kind of position above
# can be written as a text pattern, a *regular expression*, that fits stars of any size. Here are the
# paired boards. `_` is the hole, `|` means "or", `*` repeats, and the ring may be read from any point,
# either way round.

# %% tags=["hide-input"]
show_source(theorems.paired)

# %% [markdown]
# The proofs of a draw share one step: whatever Black does from a *safe* board, White can move to
# another, and so is never blocked. This function yields the boards on which that step fails.

# %% tags=["hide-input"]
show_source(theorems.white_holds)

# %%
star, E = theorems.OneStar(8), RULESETS["E"]
paired = theorems.paired(star)
cornered = theorems.cornered(star)
for safe in (paired, [*paired, cornered]):
    fails = theorems.white_holds(star, E, safe, paired)
    print("fails" if any(fails) else "holds")

# %% [markdown]
# On eight points, the paired boards alone will not do, because Black may break the pairs. Add the
# boards on which Black is *cornered* in a chase, and no failure is left.
#
# Now for every size. A *finite automaton*, a small machine that reads a board letter by letter,
# can stand for all the boards that fit a pattern. The boards one move away fit another such machine. So
# the same lines can compute with infinite sets, and ask whether any failure has equally many pieces a
# side. Each statement in `checkedplay.mutorere.theorems` is run like that, and again on the plain
# boards of one star.
# <span data-conclusion="mutorere.false-statement-fails">The last statement below is false</span>, and
# prints a board on which it fails.

# %% tags=["hide-input"]
A, D = RULESETS["A"], RULESETS["D"]
statements = {
    "chase, A": (theorems.chase_goes_on, A),
    "chase, E": (theorems.chase_goes_on, E),
    "paired, A": (theorems.paired_is_safe, A),
    "paired, E": (theorems.paired_is_safe, E),
    "unpaired, A": (theorems.unpaired_has_chase, A),
    "two rows, E": (theorems.two_rows_is_safe, E),
    "nine plies, D": (theorems.white_wins_in, D, 9, 5),
    "unpaired, E": (theorems.unpaired_has_chase, E),
}
stars = EveryStar(), theorems.OneStar(10)
proved = {}
for name, (statement, *given) in statements.items():
    failures = [theorems.counterexample(statement, star, *given) for star in stars]
    proved[name] = not any(failures)
    print(f"{name}:", "proved" if proved[name] else f"fails at {failures[0]}")

# %% [markdown]
# Three steps remain prose. The machine reasons about White, and we swap the colours to get Black;
# a position that neither can be made to lose is a draw. It shows that a cornered player stays
# cornered, but not that the chase *ends*: that is because each ply brings the hole one point nearer
# the double. The two theorems that promise a win by a chase need this, and the draws do not. And the
# count of blocked positions is not a statement about patterns at all.
#
# Last, we look up every position of the smaller stars in the solved tables.


# %% tags=["hide-input"]
def count(stars, pattern):
    tallies = [pattern_tally(stars[n], pattern) for n in sizes if n <= checked]
    return Tally(*map(sum, zip(*tallies, strict=True)))


def always(value, found):
    """Whether every position found has this value. With none found, we cannot tell."""
    return getattr(found, value) == sum(found) if any(found) else None


paired_a, paired_e = (count(stars, lambda p: is_paired(p.board)) for stars in (a, e))
unpaired_a = count(a, lambda p: p.board[-1] == "." and not is_paired(p.board))
chase_a = count(a, partial(has_chase, ruleset=RULESETS["A"]))
chase_e = count(e, partial(has_chase, ruleset=RULESETS["E"]))
two_rows_e = count(e, lambda p: is_two_rows(p.board))
draws_e = sum(e[n].tally.draw for n in sizes if n <= checked)

record.rule("checked", min(checked, largest))
looked_up = f"{min(checked, largest)} points"
record.conclude(
    "paired-draws",
    all_of(
        [
            proved["paired, A"],
            proved["paired, E"],
            always("draw", paired_a),
            always("draw", paired_e),
        ]
    ),
    on=["checked"],
    proof="machine",
)
record.conclude(
    "unpaired-wins",
    all_of([proved["unpaired, A"], proved["chase, A"], always("win", unpaired_a)]),
    on=["checked"],
    proof="prose",
    up_to=looked_up,
)
record.conclude(
    "chase-wins",
    all_of(
        [proved["chase, A"], proved["chase, E"], always("win", chase_a), always("win", chase_e)]
    ),
    on=["checked"],
    proof="prose",
    up_to=looked_up,
)
record.conclude(
    "two-rows-draw",
    all_of([proved["two rows, E"], always("draw", two_rows_e)]),
    on=["checked"],
    proof="machine",
)
record.conclude(
    "e-always-drawn",
    proved["two rows, E"] and all(e[n].start.value == "draw" for n in sizes),
    on=["largest"],
    proof="machine",
)
record.conclude(
    "d-wins-larger",
    all_of([proved["nine plies, D"], nine_plies_found]),
    on=["d-win-plies", "searched", "largest"],
    proof="machine",
)
largest_fair = max(n for n in sizes if d[n].start.value == "draw")
record.rule("largest-fair", largest_fair, proof="machine")
record.conclude(
    "d-fair-to-eight",
    proved["nine plies, D"] and largest_fair == 8,
    on=["largest-fair", "largest"],
    proof="machine",
)
record.conclude("false-statement-fails", not proved["unpaired, E"])
record.conclude("other-draws", paired_e.draw + two_rows_e.draw < draws_e, on=["checked"])
record.table(
    "patterns",
    ["Positions", "Won", "Drawn", "Lost"],
    [
        ("Paired, under A", *paired_a),
        ("Paired, under E", *paired_e),
        ("Centre empty, not paired, under A", *unpaired_a),
        ("A chase to a double, under A", *chase_a),
        ("A chase to a double, under E", *chase_e),
        ("Two rows, under E", *two_rows_e),
    ],
    caption="All the positions that show each pattern, on stars of up to {checked} points.",
)

# %% [markdown]
# ## The ban that restores the draw
#
# From ten points on, a ban of four plies is too short. How many would do?
#
# No game ends during a ban, so a position's value under a ban of $k + 1$ plies follows from the
# values under a ban of $k$, by one ply of looking ahead. We repeat that step on the whole table until
# the table recurs, which settles every length of ban at once.

# %% tags=["hide-input"]
bans = {n: Bans(a[n]) for n in sorted(sizes) if n <= banned}
top = max(bans)
swept = f"{top} points"
lengths = range(max(ban.drawn_from or 0 for ban in bans.values()) + 6)
by_ban = {n: [ban.start(plies).value for plies in lengths] for n, ban in bans.items()}
record.rule("banned", top)
record.rule("ban-first-draw", bans[top].first_draw)
record.rule("ban-drawn-from", bans[top].drawn_from)
record.conclude(
    "long-ban-draws",
    all(ban.drawn_from is not None for ban in bans.values()),
    on=["banned", "ban-drawn-from"],
    up_to=swept,
)
record.conclude(
    "draw-comes-and-goes",
    all((ban.first_draw != ban.drawn_from) == (n >= 14) for n, ban in bans.items())
    if top >= 14
    else None,
    on=["banned", "ban-first-draw", "ban-drawn-from"],
    up_to=swept,
)
winners_by_length = [{values[k] for values in by_ban.values()} - {"draw"} for k in lengths]
record.conclude(
    "ban-names-winner",
    all(len(winners) <= 1 for winners in winners_by_length),
    on=["banned"],
    up_to=swept,
)
late = [(k, values[k]) for values in by_ban.values() for k in lengths[18:] if values[k] != "draw"]
record.conclude(
    "ban-period-six",
    all((value == "win") == (k % 6 in (0, 2)) for k, value in late) if late else None,
    on=["banned"],
    up_to=swept,
)
record.conclude(
    "ban-lower-bound",
    all(ban.first_draw >= shortest_possible(n) for n, ban in bans.items()),
    on=["banned"],
    proof="prose",
    up_to=swept,
)


def draw_bans(table):
    columns, bounds = {}, {}
    for points, _, value, bound in table.rows:
        columns.setdefault(points, []).append(value)
        bounds[points] = bound
    return charts.results_by_ban(columns, bounds)


record.figure(
    "ban-results",
    draw_bans,
    data=Table(
        [
            "Star (points)",
            "Ban (plies)",
            "Result for White",
            "Proved lower bound on a ban that draws (plies)",
        ],
        [(n, k, by_ban[n][k], shortest_possible(n)) for n in bans for k in lengths],
    ),
    caption="""The result of the game under each length of ban. <span data-conclusion="long-ban-draws">A
    long enough ban makes each of these stars a draw.</span> At {banned} points it takes {ban-drawn-from} plies to do so for good.""",
    alt="A column for each star, striped with wins for White and for Black up to a height that grows "
    "faster and faster with the star, and drawn above it. The stripes line up across the columns.",
)
record.table(
    "bans-needed",
    ["Points", "First draw", "Always drawn from"],
    [(n, ban.first_draw, ban.drawn_from) for n, ban in bans.items()],
    caption="""Bans, in plies. <span data-conclusion="draw-comes-and-goes">On each star here from {=14}
    points on, some ban longer than the first to give a draw gives a win again.</span>""",
)

# %% [markdown]
# The stripes line up. <span data-conclusion="mutorere.ban-names-winner">On these stars, the length of
# the ban alone says who wins, if anyone does.</span> <span data-conclusion="mutorere.ban-period-six">From
# <span data-given>18</span> plies on, that is White when the length is a multiple of six or two more,
# and otherwise Black.</span> We have not proved either. They suggest a fight over the move: whoever has
# it when the ban is over and the centre is empty wins, unless the ring is paired. The time that pairing takes
# is the part that we can prove.
#
# **Theorem.** <span data-conclusion="mutorere.ban-lower-bound">With $n$ pieces a side, no ban of fewer
# than $2\lfloor (n-1)^2/4 \rfloor - 2n$ plies makes the game under A a draw.</span>
#
# *Proof.* Imagine the centre piece dropped into the hole. The ring that this gives changes only when
# the player who does not hold the centre slides, and then two neighbours *swap*. That happens at most
# on every second ply, so a ban of $k$ plies holds at most $k/2$ swaps.
#
# In a drawn game, the ring is paired whenever the centre is empty and the ban is over. If a chase is
# under way when the ban ends, it stops within $n$ swaps, or else it has gone right round a ring that
# alternated, and so was paired. Either way $k/2 + n$ swaps are enough to pair the starting ring.
#
# Now walk round the ring, stepping up at each white piece and down at each black. At the start the
# heights climb from $0$ to $n$ and come back. A swap changes one height by two, and in a paired ring
# every height is within one of some level $h$. Levelling the peak takes $\binom{n-h}{2}$ swaps and
# filling the valley takes $\binom{h}{2}$. Their sum is at least $\lfloor (n-1)^2/4 \rfloor$. ∎
#
# <span data-conclusion="mutorere.ban-lower-bound">So no fixed ban serves every star.</span>
#
# ## Is there a short rule for E?
#
# <span data-conclusion="mutorere.unpaired-wins">Under A, a position with the centre empty is paired, or
# else won</span>, so one glance gives its value.
# E is harder, and <span data-conclusion="mutorere.other-draws">the paired positions and two rows are
# only a part of its draws</span>. The simplest guess is this:
#
# 1. If the centre is occupied, play out the turn, with its holder dropping at the best moment.
# 2. If the centre is empty, the player to move wins if there is a chase to a double.
# 3. Call any other full ring *open*. It is a draw.

# %% tags=["hide-input"]
checkers = {n: RuleChecker(e[n]) for n in sorted(sizes) if n <= fitted + 2}
simple = {n: checker.mistakes([]) for n, checker in checkers.items()}
tried = max(checkers)
record.rule(
    "simple-exact-to", max(n for n in checkers if not simple[n].positions), up_to=f"{tried} points"
)
record.conclude(
    "simple-rule-exact",
    [n for n in checkers if not simple[n].positions] == [4, 6, 8, 10],
    on=["simple-exact-to"],
    up_to=f"{tried} points",
)

# %% [markdown]
# <span data-conclusion="mutorere.simple-rule-exact">That is exactly right up to
# <span data-result="mutorere.simple-exact-to">10</span> points, and so on the traditional star, but not on
# the larger ones that we tried.</span> To mend it, look at the *rows*: runs of two or more pieces of one colour. A chase can
# wear down two rows that face each other, and when one vanishes, its neighbours make a new chase. So the
# lengths of neighbouring rows should matter. <span data-conclusion="mutorere.rows-not-enough">But no
# rule that sees only the colours, lengths and order of the rows can be exact.</span> These two rings
# differ only in where two lone pieces stand.

# %% tags=["hide-input"]
twins = "WWWWBBWWBBBBWB", "WWWWBWBBWWBBBB"
fourteen = e.get(14) or solve("E", 14)
twin_values = [fourteen.outcome(parse_position(ring + ".")) for ring in twins]
for ring, outcome in zip(twins, twin_values, strict=True):
    print(ring, outcome)

# %% [markdown]
# So we searched for a short list of *signs*. A sign describes a row of length $r$, after
# one of length $p$ and before one of length $q$, by their colours and one or two bounds. A bound may
# be on those lengths, the lone pieces between, or the number of rows. It may also be on White's *lead* in
# longest rows, or on Black's *threats*: the black rows that follow a black row.
#
# An open ring takes the value of the first sign on the list that it shows, read either way round. We
# grow the list a line at a time, trying each of
# <span data-result="mutorere.signs">17,658</span> signs at every place, and keeping the three best lists.

# %% tags=["hide-input"]
rule = search([checkers[n] for n in checkers if n <= fitted], length=clauses)
best = {n: checker.mistakes(rule) for n, checker in checkers.items()}
open_rings = {n: len(checker.open_rings) for n, checker in checkers.items()}
ceiling = 1 - checkers[tried].unavoidable_mistakes() / open_rings[tried]
record.rule("signs", sum(1 for _ in all_signs()))
record.rule("rule-fitted", min(fitted, largest))
record.rule("rule-tried", tried)
record.rule("rule-positions", 1 - best[tried].positions / e[tried].states, ".1%")
record.rule("rule-open", 1 - best[tried].open_rings / open_rings[tried], ".1%")
record.rule("simple-positions", 1 - simple[tried].positions / e[tried].states, ".1%")
record.rule("simple-open", 1 - simple[tried].open_rings / open_rings[tried], ".1%")
record.rule("rows-ceiling", ceiling, ".1%")
record.conclude(
    "rows-not-enough",
    outline(twins[0]) == outline(twins[1]) and twin_values[0].value != twin_values[1].value,
)
record.conclude(
    "no-short-rule",
    0 < best[tried].positions < simple[tried].positions,
    on=["rule-tried", "rule-positions", "simple-positions"],
)
share_wrong = {n: best[n].positions / e[n].states for n in checkers}
record.conclude(
    "rule-decays",
    all(share_wrong[n] > share_wrong[n - 2] for n in checkers if n > 10) if tried > 10 else None,
    on=["rule-tried"],
    up_to=f"{tried} points",
)
record.table(
    "short-rule",
    ["If an open ring has", "For\N{NBSP}White"],
    [*((str(sign), value) for sign, value in rule), ("none of these", "draw")],
    caption="The best list found, with White to move, fitted to the stars of up to {rule-fitted} points.",
)
record.table(
    "short-rule-mistakes",
    ["Points", "Positions", "Simple guess", "Best list"],
    [
        (n, e[n].states, simple[n].positions, best[n].positions)
        for n in checkers
        if n >= min(10, tried)
    ],
    caption="""Positions that each rule values wrongly, in the full tables.
    <span data-conclusion="rule-decays">The share that the best list gets wrong grows with the star.</span>""",
)

# %% [markdown]
# <span data-conclusion="mutorere.no-short-rule">The list helps, and it is not exact.</span> The search
# never saw the star of <span data-result="mutorere.rule-tried">22</span> points. There the list is right about
# <span data-result="mutorere.rule-positions">97.4%</span> of all positions, and the simple guess about
# <span data-result="mutorere.simple-positions">89.6%</span>. The fairer test is on the open rings, counted by
# shape, since a chase settles the others. Of those, the list gets
# <span data-result="mutorere.rule-open">85.9%</span> right and the guess
# <span data-result="mutorere.simple-open">40.1%</span>. A rule of any length that saw only the rows could
# do no better than <span data-result="mutorere.rows-ceiling">94.0%</span>.
#
# ## What this does not show
#
# The machine proofs trust our translation of the rules into automata, which the tests compare with
# the library's moves on small stars. The tallies, the longest wins and the bans needed are Rules only
# for the sizes solved. That <span data-result="mutorere.trend">draws keep getting rarer and wins keep getting longer</span> on
# still larger stars is a Hypothesis, as is the idea that
# <span data-result="mutorere.ban-trend">a long enough ban makes every star a draw</span>. Our search for a rule was not exhaustive, and one in other
# words might succeed. Nor does this show why the game's makers chose eight points.

# %% tags=["hide-input"]
record.hypothesis("trend", "draws keep getting rarer and wins keep getting longer")
record.hypothesis("ban-trend", "a long enough ban makes every star a draw")
