# %% [markdown]
# # What keeps a larger star fair?
#
# On its usual star of eight points, [mū tōrere](solve.ipynb) is a draw under [two versions](rulesets.ipynb)
# of the rules. Does either survive on ten points, or a hundred?
#
# Only one does. Version D bans a win in the first four moves, counting both sides', and that is too few.
# <span data-conclusion="mutorere.d-wins-larger">Under D, White wins on every larger star, in
# <span data-result="mutorere.d-win-plies">9</span> moves.</span> Version E has the *centre rule*: a piece may enter the
# centre only from beside an enemy. <span data-conclusion="mutorere.e-always-drawn">Under E, every star is a draw.</span>
#
# The centre rule can end partway, leaving any piece free to enter. But the larger the star, the longer it is needed.
# <span data-conclusion="mutorere.opening-law">With $n$ pieces a side, from four up, the game is a draw exactly when the rule
# lasts $n(n-3)$ moves or more.</span> That is four moves on eight points, and ten on ten.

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
from checkedplay.mutorere.patterns import forced_outcome, forcing_lines, has_chase, is_paired
from checkedplay.mutorere.position import random_positions
from checkedplay.mutorere.rules import legal_moves, successors
from checkedplay.mutorere.verifier import objections
from checkedplay.plots.mutorere import boards, charts
from checkedplay.publish import Record, Table, stored

record = Record("mutorere")
A, D, E = (RULESETS[name] for name in "ADE")


@stored
def results_by_opening(points, rule):
    """White's result for each length of opening, up to the one from which all are drawn."""
    openings = Bans(solve("A", points).with_opening(0, rule))
    return [openings.start(plies).value for plies in range(openings.drawn_from + 1)]


def wrong_winners(results):
    return sum(
        value != law.result(n, plies) for n in sizes for plies, value in enumerate(results[n])
    )


def draw_openings(table):
    columns = {n: list(results.values()) for n, results in table.nested().items()}
    return charts.results_by_opening(columns, {n: law.drawing_opening(n) for n in columns})


sizes, rival = range(8, largest + 1, 2), "a ban on winning in place of the centre rule"
centre, ban = ({n: results_by_opening(n, rule) for n in sizes} for rule in ("centre", "win"))
by_the_formula = [law.drawing_opening(n) for n in sizes]
first_draw, first_draw_under_a_ban = ([r[n].index("draw") for n in sizes] for r in (centre, ban))
drawn_for_good, drawn_for_good_under_a_ban = ([len(r[n]) - 1 for n in sizes] for r in (centre, ban))
winners_not_as_stated, winners_not_as_stated_under_a_ban = wrong_winners(centre), wrong_winners(ban)
record.rule("largest", largest)
record.conclude(
    "opening-law",
    first_draw == by_the_formula and drawn_for_good == by_the_formula,
    control=(rival, first_draw_under_a_ban == drawn_for_good_under_a_ban == by_the_formula),
    on=["largest"],
    proof="prose",
    up_to=f"{largest} points",
)
record.conclude(
    "opening-winner",
    winners_not_as_stated == 0,
    control=(rival, winners_not_as_stated_under_a_ban == 0),
    on=["largest"],
    proof="prose",
    up_to=f"{largest} points",
)
lengths = range(len(centre[largest]) + 15)
record.figure(
    "opening-results",
    draw_openings,
    data=Table.of(
        {n: dict.fromkeys(lengths, "draw") | dict(enumerate(centre[n])) for n in sizes},
        "Star (points)",
        "The centre rule lasts (moves)",
        "Result for White",
    ),
    caption="The result with best play. The number on each star's column is where its draws begin.",
    alt="A column for each star. Apart from a few wins for White at the bottom, each is a win for Black "
    "up to a height that climbs faster and faster with the star, and a draw from there up.",
)

# %% [markdown]
# ## Why four moves are too few
#
# White goes into the centre and out again, which leaves each side a long row and a lone piece. Black must
# go in next, and may not yet win. Whichever piece goes, White forces it out, and then takes the middle
# of three in a row to the centre. The play touches only the ends of the rows, so longer rows change nothing. On
# eight points, White no longer has three in a row by then.

# %% tags=["hide-input"]
defences = forcing_lines(start(10), D, horizon=9)
titles = "The lone piece", "The end by White's row", "Other end, then along", "Other end, then out"
lines = [line[3:] for line in defences if line[1] == defences[0][1]]
record.rule("d-win-plies", max(map(len, defences)) - 1, proof="machine")
record.figure(
    "nine-plies",
    lambda table: boards.unrolled(table.nested()),
    data=Table(boards.LINES, boards.line_rows(dict(zip(titles, lines, strict=True)), first=3)),
    caption="Black's four defences on ten points. The ring is cut open, and time runs down. A square "
    "marks the piece that has just moved.",
    alt="Four short games, each a stack of rows of pieces. In each, Black enters the centre, is "
    "forced out again within a few moves, and White then lifts the middle of three in a row.",
)

# %% [markdown]
# ## Why the centre rule needs so long
#
# The centre rule keeps the middle of a row at home, but it allows a *chase*. Enter the centre from the end of a row, and your opponent must
# slide into the hole. While the colours alternate, you can slide too and force them again. If the hole
# reaches a second row of yours, they are blocked.

# %% tags=["hide-input"]
(chase,) = forcing_lines(parse_position("WWBWWBBB."), E, horizon=3)
record.figure(
    "chase",
    lambda table: boards.lines_of_play(table.nested()),
    data=Table(boards.LINES, boards.line_rows({"A chase": chase})),
    caption="White chases the hole from one white row to the next.",
    alt="White enters the centre from a row of two, the hole moves one point with "
    "each move, and it stops between two white pieces.",
)

# %% [markdown]
# Both sides want to be first into the centre once the rule ends, since that player wins unless the ring is
# [paired](rulesets.ipynb#how-never-to-lose), which is a draw. Black holds on to that chance by threatening one
# chase after another. But each threat wears a piece off both rows, and with rows of two the ring is paired. The formula counts how long Black can keep it up.


# %% tags=["hide-input"]
def play(position, step):
    ply, cell = step
    return {move.source: move.after for move in legal_moves(position, twelve.ruleset, ply)}[cell]


twelve = solve("A", 12).with_opening(law.drawing_opening(12) - 1, "centre")
cells_moved = [5, 6, 12, 7, 6, 12, 4, 5, 12, 8, 7, 12, 3, 4, 5, 6, 12, 10]
game = list(accumulate(enumerate(cells_moved), play, initial=start(12)))
black_is_winning = all(
    twelve.outcome(position, ply).value == ("win" if position.side == "B" else "loss")
    for ply, position in enumerate(game)
)
moves_left_for_white = len(legal_moves(game[-1], twelve.ruleset, len(cells_moved)))
record.rule("feints-opening", twelve.ruleset.opening)
record.conclude("feints-win", black_is_winning and moves_left_for_white == 0, on=["feints-opening"])
record.figure(
    "feints",
    lambda table: boards.unrolled(table.nested()),
    data=Table(
        boards.LINES,
        boards.line_rows({"A threat, answered": game[3:10]}, first=3)
        + boards.line_rows({"Another, then the win": game[9:]}, first=9),
    ),
    caption="""Twelve points, with a rule that lasts {feints-opening} moves.
    <span data-conclusion="feints-win">That is one too few, and Black wins.</span>""",
    alt="One game as two stacks of rows of pieces. Twice Black splits off two black pieces and White "
    "chases across to part them. Then Black lifts the middle of three in a row.",
)

# %% [markdown]
# ## How sure is this?
#
# All three answers are proved for every size. A program proves the first two, by reasoning about
# patterns that fit any star {cite}`automata-lib`; it trusts our translation of the rules, which the tests compare with real moves. The formula is proved in words below, and the tests play out each step on small stars.
#
# :::{dropdown} Proof, first part: chases and pairs
# A piece may *enter* the centre, *drop* from it into the hole, or *slide* along the *ring* of points. A *double* is
# two neighbouring pieces of one colour, and a *row* is two or more. Between one double and the next, the colours
# alternate. Rows are *consecutive* when no other row lies between them, and a player with two consecutive rows *has a chase*.
#
# **Theorem.** <span data-conclusion="mutorere.chase-wins">With the centre empty and the move, a player who has a chase wins. With no centre rule,
# so does one with three in a row.</span>
#
# *Proof.* Enter from the end of one row that faces the other. The opponent's only move is to slide into the hole, and then
# the next piece is yours to slide. Each move brings the hole one point nearer your second row, where the opponent is blocked. With
# three in a row, enter from the middle. ∎
#
# Drop the centre piece, if there is one, into the hole. If the ring then splits into neighbouring
# pairs of opposite colours, the position is *paired*.
#
# **Theorem.** <span data-conclusion="mutorere.paired-draws">With the centre rule or without it, every
# paired position is a draw.</span>
#
# *Proof.* The player to move can always keep the pairs. With the centre empty, any piece may enter, and that
# leaves them as they were. The holder of the centre may drop, or slide, and they are again unchanged. The other player may
# slide the hole's partner, which turns one pair round.
#
# The only other move is to slide into the hole from the next pair. A ring that alternates all the way round stays paired even then. On any other, the move
# loses: the holder of the centre chases on through the pairs, and the first double in the way is the holder's own. ∎
#
# Every piece of a paired ring touches an enemy, and the rule never hinders a slide or a drop. So the proof also
# holds when the rule ends partway through the game.
#
# **Theorem.** <span data-conclusion="mutorere.unpaired-wins">With no centre rule and the centre empty, every
# position that is not paired is a win for the player to move.</span>
#
# *Proof.* If the doubles alternate in colour round the ring, we can cut through each of them and
# at every second gap between, which pairs it. So in an unpaired ring, two consecutive doubles
# have the same colour. The colours have equally many pieces and runs, and so equally many doubles. So that is true of both, and whoever is to move has a chase or three in a row. ∎
# :::
#
# :::{dropdown} Proof, second part: the formula
# Call the moves under the centre rule the *opening*.
#
# **Theorem.** <span data-conclusion="mutorere.opening-winner">With $n \ge 4$ pieces a side and an opening shorter than $n(n-3)$ moves, White wins when it
# lasts <span data-given>0, 4, 5, 6 or 12</span> moves, and Black wins otherwise. From $n(n-3)$ moves on, the game is a draw.</span>
#
# *Proof.* A *turn* runs from an entry to a drop. Each slide by the other player *swaps* two neighbours of the ring, so a turn
# of $s$ swaps takes $2s+1$ moves. When a lone piece enters, the other player has two slides, and must send the hole towards a row of their own, or be blocked.
# The *clock* is the number of moves left in the opening. A turn takes at most one piece from any row, which gives two facts
# about a player who has the move and no chase, while the clock is running.
#
# 1. *With a row of four on the ring and at most three moves on the clock, that player loses.* The turn uses up the clock
#    and leaves three in a row, which is unpaired.
# 2. *Against a threat, that player loses or parries.* A *threat* is an enemy row of three or more, followed by a second enemy row. To *parry*
#    is to chase up to the second from one's own row on its far side. Any other turn leaves the enemy a chase. The first row outlasts it, and a lone piece
#    can remove the second, or cut it off, only by making the enemy a new double. (When that piece stood between the two, the enemy sends the hole towards the first
#    row if the piece touched it, and otherwise towards the second.)
#
# Now take one row of $m$ for each side, with alternating stretches between, and say White is to move. To *cross* a stretch is to chase from your
# row to the other. It takes $w$ swaps, the stretch's *width*: rows that touch have width $1$, and each pair between them adds one.
# So `WWWW BW BBBB` has widths of $2$ and, round the back, $1$. A crossing shortens both rows by one and widens the stretch by one. A
# *feint* stops short and leaves a white double, and Black finishes the crossing: $2w+2$ moves in all, and White is to move again.
# With $w$ the greater width, let
#
# $$T = 1 + (m-3)(2w+m-2).$$
#
# For $m \ge 4$, crossing the wider stretch lowers $T$ by exactly $2w+2$, and crossing the other by at least as much.
#
# **The draw.** *With $m \ge 3$, Black need not lose with $T$ or more on the clock, nor White with $T-1$ or more.* With $m = 3$, a
# crossing pairs the ring. For longer rows we use the claim for $m-1$. White crosses, which takes at most $2w+1$ moves, and leaves
# Black to move with at least the new $T$: enough for both players. If White feints, Black finishes the crossing, and at least the new $T$
# is left again. White's only other turn is with a lone piece,
# which enters and makes a double of each colour. If the hole runs on to Black's row, Black has a chase. If not:
#
# - With $m = 3$, Black pairs the ring by crossing the other stretch.
# - With longer rows, Black chases from the row to the white double. That makes a threat while the clock is running, and White's parry
#   completes the crossing. The three turns took at most $2w+3$ moves, and now Black is the one to move.
#
# **The win.** *With $m \ge 4$, widths of $1$ and $w \ge 2$, and from $4$ to $T-1$ on the clock, White wins, unless
# $w = 2$ and the clock is at $9$.* A feint of one swap is a threat, so Black must parry. White looks at the clock that this would leave.
# It is below the new $T$, which is $1$ for rows of three. So if any is left, the rows are still of four or more.
#
# - None, or four or more: White feints, and wins by three in a row or by the same claim for shorter rows.
# - One or two: White crosses instead, and Black loses by the first fact.
# - Three, with $w \ge 3$: White makes one swap with the second lone white piece from Black's row, as in `WWWWW BW BB WW BBBBB`.
#   - Black undoes it, or enters from either end of the long row. White chases from the long white row into the wide stretch for
#     $w-2$ swaps, and Black loses by the first fact, with two moves on the clock.
#   - Black chases from the new black double, and stops one swap short of White's row. White chases two swaps back from the
#     white double, and again Black has two moves.
#   - Any other turn runs towards White's row, since White sends the hole that way. Reaching the row gives White a chase. Otherwise
#     Black has made at most $w-4$ swaps, so the clock is still running. White makes one swap from that row, which is a threat. Black has
#     no chase, since white doubles separate the black rows. The parry removes one white double and brings the next in line with
#     White's row, so White has a chase.
# - Three, with $w = 2$: this is the exception, and White loses. A feint leaves White three moves, the lone piece gives Black a chase,
#   and after a crossing Black's feint uses up the clock.
#
# **The start.** White wins at once with no opening, and loses by the first fact with one of up to three moves. Otherwise the first turn
# takes three moves, and leaves Black in White's part above, with $m = n-1$ and widths of $1$ and $2$. So the draw begins at $3 + T = n(n-3)$.
# For $n = 4$ that settles every length. For $n \ge 5$ the rows are of four or more. So on a shorter clock Black loses at $1$, $2$ or $3$ by the
# first fact, loses at $9$ by the exception, and otherwise wins. ∎
# :::
#
# As a check, we solved every star of up to <span data-result="mutorere.largest">26</span> points.
# <span data-conclusion="mutorere.spot-check-passes">A separate program read <span data-result="mutorere.spot-checks">5,000</span> random positions of the
# largest, and found no mistake.</span> One could lengthen D's ban instead, and for that we have no formula.
# <span data-conclusion="mutorere.ban-no-longer">On these stars a ban of $n(n-3)$ moves or more also gives a draw.</span>
#
# Larger stars are not our idea. By David Singmaster's summary {cite}`singmaster`, Marcia Ascher {cite}`ascher` counts their
# positions, as the OEIS does {cite}`oeis-mu-torere`, and finds ten points an easy win for the first player. A centre rule that ends is
# Ludii's {cite}`ludii-mu-torere`. We add the formula and the proofs, but we have not read Ascher's paper, so more of this may be known.


# %% tags=["hide-input"]
@stored
def outcome_of_start(rules, points):
    return str(solve(rules, points).start)


@stored
def spot_check(rules, points, count, seed):
    star, sample = solve(rules, points), random_positions(points, count, seed)
    return list(objections(sample, partial(successors, ruleset=star.ruleset), star.outcome))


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


def proved(*statements):
    return all(counterexample(statement) is None for statement in statements)


mistakes = sum(len(spot_check(rules, largest, 5000, seed)) for rules in "AE")
stars_that_need_a_longer_ban = [n for n in sizes if len(ban[n]) > len(centre[n])]
record.rule("spot-checks", 5000)
record.rule("spot-seed", seed)
record.conclude("spot-check-passes", mistakes == 0, on=["spot-checks", "spot-seed"])
record.conclude("ban-no-longer", not stars_that_need_a_longer_ban, up_to=f"{largest} points")

free, ruled = (values_found(rules, checked) for rules in "AE")
in_prose = {"proof": "prose", "up_to": f"{checked} points"}
record.conclude(
    "chase-wins",
    proved("chase, A", "chase, E") and free["chase"] == ruled["chase"] == ["win"],
    **in_prose,
)
record.conclude(
    "paired-draws",
    proved("paired, A", "paired, E") and free["paired"] == ruled["paired"] == ["draw"],
    control=("rings that are not paired", ruled["unpaired"] == ["draw"]),
    proof="machine",
)
record.conclude(
    "unpaired-wins",
    proved("unpaired, A", "chase, A") and free["unpaired"] == ["win"],
    control=("with the centre rule", proved("unpaired, E") and ruled["unpaired"] == ["win"]),
    **in_prose,
)

d, e = ({n: outcome_of_start(rules, n) for n in sizes} for rules in "DE")
every_star = EveryStar()
the_proof_covers_some_star = every_star.example(theorems.starts(every_star)) is not None
results_under_e, results_under_d = sorted({*e.values()}), sorted({*d.values()})
by_search = {forward_search(n) for n in range(10, searched + 1, 2)}
results_from_ten = sorted(by_search | {d[n] for n in sizes if n >= 10})
record.conclude(
    "e-always-drawn",
    the_proof_covers_some_star and proved("start, E") and results_under_e == ["draw"],
    control=("version D", results_under_d == ["draw"] and proved("start, A")),
    on=["largest"],
    proof="machine",
)
record.conclude(
    "d-wins-larger",
    proved("win from ten, D") and results_from_ten == ["win in 9"],
    control=(
        "with the usual eight points included",
        proved("win from eight, D") and results_under_d == ["win in 9"],
    ),
    on=["d-win-plies", "largest"],
    proof="machine",
)
