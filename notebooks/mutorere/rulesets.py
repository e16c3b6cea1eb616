# %% [markdown]
# # Five rulesets, and how never to lose
#
# In the Māori game [mū tōrere](solve.ipynb), White and Black take turns to slide a piece into the one
# empty cell of a star, the *hole*. Whoever cannot move is *blocked*, and loses. Accounts agree on that,
# and disagree on one further rule. Does it matter?
#
# It decides the game. <span data-conclusion="mutorere.five-results">Of the five versions that
# Cameron Browne collected, one is a win for White, one is a win for Black, one can never end, and
# two are real games that are drawn with best play.</span>
# <span data-conclusion="mutorere.advice-safe">In both of those, advice of
# <span data-result="mutorere.advice-length">2</span> sentences is enough never to lose.</span>
#
# We know Browne's work {cite}`browne` from a catalogue of solved games {cite}`solved-games` ("the
# entry"), and keep its letters, A to E. The entry calls D the most prevalent version in the historical literature.
# Below, "win in `n`" counts *plies*: single moves by either player.

# %% tags=["parameters"]
cap = 50  # plies after which a playout is called a draw
horizon = 150  # the largest cap that is plotted

# %% tags=["hide-input"]
from checkedplay.mutorere import RULESETS, Ruleset, solve, start
from checkedplay.mutorere.advice import MAXIMS, AdviceChecker
from checkedplay.mutorere.census import (
    game_graph,
    last_mover_tally,
    reachable,
    shape_tally,
    transition_tally,
)
from checkedplay.mutorere.patterns import filled_ring, forcing_lines, is_paired
from checkedplay.mutorere.playouts import capped_odds, greedy_moves, uncapped_odds
from checkedplay.mutorere.position import all_boards, all_positions
from checkedplay.mutorere.rules import RING_CONTACT, is_terminal, legal_moves
from checkedplay.mutorere.symmetry import shape
from checkedplay.plots.mutorere import boards, charts
from checkedplay.plots.mutorere.explorable import play_data
from checkedplay.publish import Record, Table, show_source

record = Record("mutorere")
games = {name: solve(name) for name in "ABCDE"}


# %% tags=["hide-input"]
def can_end(ruleset):
    return any(is_terminal(position, ruleset) for position in reachable(ruleset, 8))


under_c = reachable(RULESETS["C"], 8)
for name, game in games.items():
    record.rule(f"start-{name.lower()}", str(game.start))


def results_of(games):
    return [game.start.value if can_end(game.ruleset) else "endless" for game in games.values()]


results_for_white, as_stated = results_of(games), ["win", "loss", "endless", "draw", "draw"]
results_with_shorter_ban = results_of(games | {"D": games["A"].with_opening(3)})
record.conclude(
    "five-results",
    results_for_white == as_stated,
    control=("D with one ply less of ban", results_with_shorter_ban == as_stated),
    on=[f"start-{name}" for name in "abcde"],
)
record.conclude("c-losses-unreachable", all(games["C"].outcome(p).value != "loss" for p in under_c))
record.table(
    "rulesets",
    ["Ruleset", "Restriction", "For\N{NBSP}White"],
    [(name, game.ruleset.summary, str(game.start)) for name, game in games.items()],
    caption="The five rulesets, and the result of each with best play.",
)
record.table(
    "ruleset-tallies",
    ["Ruleset", "Won", "Drawn", "Lost"],
    [(name, *games[name].tally) for name in "ACE"],
    caption="""All positions, valued for the side to move. B and D become A once their opening is over.
    <span data-conclusion="c-losses-unreachable">C's lost positions are ones
    that no game reaches.</span>""",
)

# %% [markdown]
# ## Three that fail
#
# Each side starts in a row on the *ring* of points round the centre. With no restriction (A), White moves a piece from
# inside the row to the centre.
# <span data-conclusion="mutorere.a-wins-at-once">The hole is then flanked by white pieces, White
# holds the centre, and Black never gets a move.</span>
#
# <span data-conclusion="mutorere.b-hands-it-over">Forbidding that first move (B) only hands the
# trick to Black.</span> <span data-conclusion="mutorere.b-forced">White must start from an end of
# the row, the next two plies are forced</span>, and Black still has three in a row.

# %% tags=["hide-input"]
quick, slow = (forcing_lines(start(), RULESETS[name], horizon=4)[0] for name in "AB")
shapes_open = [
    len({shape(move.after.board) for move in legal_moves(position, RULESETS["B"], ply)})
    for ply, position in enumerate(slow[:3])
]
first_movers = [move.source for move in legal_moves(start(), RULESETS["B"], 0)]
record.conclude("a-wins-at-once", games["A"].start == ("win", 1), on=["start-a"])
record.conclude("b-hands-it-over", games["B"].start == ("loss", 4), on=["start-b"])
row_ends = [0, 3]
record.conclude("b-forced", first_movers == row_ends and all(n == 1 for n in shapes_open))
record.figure(
    "forced-wins",
    boards.lines_of_play({"A: White wins": quick, "B: Black wins": slow}),
    caption="""For White, A is a {start-a} and B is a {start-b}. <span data-conclusion="b-forced">White's
    only other first move under B is the mirror image of this one.</span>""",
    alt="Two games drawn move by move. In the first, White moves an inner piece to the centre and "
    "Black is blocked. In the second, White moves an end piece in, Black slides, White moves out, "
    "and Black moves an inner piece to the centre, which blocks White.",
)
record.claim("a", "Ruleset A", "White wins in 1 move", {"plies": games["A"].start.remoteness})
record.claim(
    "b",
    "Ruleset B",
    "Black wins in 4 moves",
    {"plies": games["B"].start.remoteness},
    reading="Moves are plies: each player makes half of them.",
)

# %% [markdown]
# Ruleset C asks every moved piece to touch an enemy.
# <span data-conclusion="mutorere.c-blocks-nobody">By itself that blocks nobody</span>: if any of
# your pieces can reach the hole, then one of those touches an enemy. But a blocking move leaves no
# enemy on either side of the hole or in the centre, so the piece that moved touched none.
# <span data-conclusion="mutorere.c-never-ends">Under C, then, nobody can win.</span>
#
# This depends on the centre touching every point.
# <span data-conclusion="mutorere.c-ring-only-ends">With only neighbours on the ring counted, White's
# first move leaves Black's one candidate touching no enemy, and the game is over.</span>

# %% tags=["hide-input"]
endings = [position for position in under_c if is_terminal(position, RULESETS["C"])]
ring_only = solve(Ruleset("C", "Only ring neighbours touch.", RING_CONTACT))
record.rule("c-reachable", len(under_c))
record.rule("c-endings", len(endings))
record.rule("c-ring-only", str(ring_only.start))
record.conclude(
    "c-blocks-nobody",
    all(is_terminal(p, RULESETS["C"]) == is_terminal(p, RULESETS["A"]) for p in all_positions(8)),
    proof="prose",
    up_to="8 points",
)
record.conclude(
    "c-never-ends", not endings, on=["c-endings", "c-reachable"], proof="prose", up_to="8 points"
)
record.conclude("c-ring-only-ends", ring_only.start == ("win", 1), on=["c-ring-only"])
record.confirm(
    "c",
    "Ruleset C",
    "Always a draw: no game can end.",
    "Of the {c-reachable} reachable states, {c-endings} are terminal.",
    holds=not endings,
    reading="The centre touches every point. If it does not, the start is a {c-ring-only} for White.",
)

# %% [markdown]
# ## Two that work
#
# Ruleset E lets a piece enter the centre only from beside an enemy. Ruleset D has a *ban* instead: no
# move may win in the first two rounds, or four plies. <span data-conclusion="mutorere.shortest-ban">No shorter
# ban makes the game a draw.</span>
#
# The game system Ludii {cite}`ludii-mu-torere` reads that opening as a *centre rule*: E's restriction at first, and none
# after. (As its file counts moves, that lasts five plies.) The entry's words support the ban. They say that the mover
# cannot win, and the centre rule would let a slide win. Here it does not matter, because
# <span data-conclusion="mutorere.d-opens-as-e">the four plies allow the same moves either way, and
# the game is drawn with five too.</span> The readings part on [larger stars](stars.ipynb), which need longer openings.

# %% tags=["hide-input"]
by_ban = {plies: games["A"].with_opening(plies).start for plies in range(7)}
opening = [(position, ply) for position, ply in game_graph(RULESETS["D"], 8) if ply < 4]
record.conclude(
    "d-opens-as-e",
    all(legal_moves(p, RULESETS["D"], n) == legal_moves(p, RULESETS["E"], n) for p, n in opening)
    and games["A"].with_opening(5, "centre").start.value == "draw",
)
record.rule("short-ban", " or ".join(sorted({str(by_ban[2]), str(by_ban[3])})))
record.conclude(
    "shortest-ban",
    by_ban[4].value == "draw" and all(by_ban[plies].value != "draw" for plies in range(4)),
    on=["short-ban", "start-d"],
)
record.table(
    "bans",
    ["Plies with no win allowed", "For White"],
    [(plies, str(outcome)) for plies, outcome in by_ban.items()],
    caption="A, B and D are one family, with bans of {=0}, {=1} and {=4} plies.",
)
record.confirm(
    "d",
    "Ruleset D",
    "A draw with best play.",
    "The start is a {start-d}.",
    holds=games["D"].start.value == "draw",
    reading="Two rounds are {=4} plies. With a ban of {=2} or {=3}, the start is a {short-ban} for White.",
)
record.confirm(
    "e",
    "Ruleset E",
    "A draw with best play.",
    "The start is a {start-e}.",
    holds=games["E"].start.value == "draw",
)

# %% [markdown]
# Drawn does not mean safe. <span data-conclusion="mutorere.early-slip">Under E, after three plies
# that are forced up to a reflection, Black can already go wrong.</span> Try any ruleset against an
# opponent that never does.

# %% tags=["hide-input"]
third, shapes_open = start(), []
for ply in range(3):
    options = games["E"].options(third, ply)
    shapes_open.append(len({shape(move.after.board) for move, _ in options}))
    third = options[0].move.after
choice = games["E"].options(third, 3)
ring = third.board[:-1]
lone_piece = (ring[-1] + ring + ring[0]).find("WBW")
losing = [move.source for move, outcome in choice if outcome.value == "loss"]
record.rule("first-slip", str(choice[-1].outcome))
record.conclude(
    "early-slip", shapes_open == [1, 1, 1] and losing == [lone_piece], on=["first-slip"]
)
record.figure(
    "first-choice",
    boards.choices(third, [(move.after.board, outcome) for move, outcome in choice]),
    caption="""The first real choice under E. <span data-conclusion="early-slip">Moving the lone black
    piece is a {first-slip}.</span>""",
    alt="A board with three white pieces in a row, three black in a row and one lone piece of each "
    "colour. Black may move either end of the row, which draws, or the lone piece, which loses.",
)
record.explorable("play", play_data(list(games.values())), title="Play the perfect opponent")

# %% [markdown]
# ## The entry's tallies
#
# A *shape* is a board, with its rotations and reflections counted as the same. The entry counts wins,
# draws and losses over shapes (its "positions"), and over *transitions*, the moves from one shape to another. It does
# not say whose wins they are.
# <span data-conclusion="mutorere.obvious-reading-fails">The obvious reading, for the side to move,
# does not give its figures for shapes.</span> <span data-conclusion="mutorere.tallies-match">They
# come out when we ask how White stands just *after* moving. A shape in which White is blocked counts
# as a loss.</span>

# %% tags=["hide-input"]
readings = {
    "shapes, for the side to move": shape_tally,
    "shapes, for the player who just moved": last_mover_tally,
    "transitions, for the mover": transition_tally,
}
entry_positions = {"D": (6, 25, 15), "E": (5, 31, 10)}
entry_transitions = {"D": (24, 74, 32), "E": (14, 94, 16)}
record.table(
    "tallies",
    ["Reading", "Won", "Drawn", "Lost"],
    [(f"{name}: {text}", *count(games[name])) for text, count in readings.items() for name in "DE"],
    caption="""<span data-conclusion="tallies-match">The last four rows are the entry's.</span> D is
    counted after its opening, on the graph of A.""",
)
results, in_words = ("won", "drawn", "lost"), "{} won, {} drawn and {} lost".format
for name in "DE":
    game, key = games[name], name.lower()
    record.rule(f"{key}-to-move", str(shape_tally(game)))
    record.rule(f"{key}-edges", sum(transition_tally(game)))
    record.claim(
        f"{key}-positions",
        f"Positions won, drawn and lost under {name}",
        in_words(*entry_positions[name]),
        dict(zip(results, last_mover_tally(game), strict=True)),
        reading="Valued for the player who just moved, with each terminal shape credited to its "
        f"winner. For the side to move, the tally is {{{key}-to-move}}.",
    )
    record.claim(
        f"{key}-transitions",
        f"Transitions won, drawn and lost under {name}",
        in_words(*entry_transitions[name]),
        dict(zip(results, transition_tally(game), strict=True)),
        reading=f"The {{{key}-edges}} distinct moves between reachable pairs of shape and side, "
        "valued for the player who makes the move.",
    )
record.conclude(
    "obvious-reading-fails",
    all(shape_tally(games[name]) != entry_positions[name] for name in "DE"),
    on=["d-to-move", "e-to-move"],
)
record.conclude(
    "tallies-match",
    all(last_mover_tally(games[name]) == entry_positions[name] for name in "DE")
    and all(transition_tally(games[name]) == entry_transitions[name] for name in "DE"),
)

# %% [markdown]
# ## Where the drawn playouts come from
#
# The entry also reports *playouts* under D: whole games between "greedy random" players. It gives
# neither the players nor how long they play. Our guess is a player who takes a win in one move if
# there is one, and otherwise picks a legal move at random.

# %% tags=["hide-input"]
show_source(greedy_moves)

# %%
rules = RULESETS["A"]
for choose in (legal_moves, greedy_moves):
    moves = choose(start(), rules, ply=0)
    print([m.source + 1 for m in moves])

# %% [markdown]
# Under A, White may open with any of four pieces. The greedy player keeps the two that win.
#
# We call a playout a draw when it reaches a *cap* on the plies. We compute
# the chances exactly.

# %% tags=["hide-input"]
odds = capped_odds(RULESETS["D"], max(cap, horizon))
limit = uncapped_odds(RULESETS["D"])
for name, share in odds[cap]._asdict().items():
    record.model(f"capped-{name}", share, ".1%")
record.model("cap", cap)
record.model("uncapped-white-exact", limit.white)
record.model("uncapped-white", limit.white, ".1%")
record.model("uncapped-unfinished", limit.unfinished, ".0%")
percentages = [[round(100 * float(share), 1) for share in capped] for capped in odds]
matching_caps = [plies for plies, row in enumerate(percentages) if row == [54.4, 37.9, 7.7]]
record.conclude(
    "playouts-match",
    matching_caps == [cap],
    on=["cap", "capped-white", "capped-black", "capped-unfinished"],
)
record.conclude("no-cap-no-draws", limit.unfinished == 0, on=["uncapped-unfinished"])
finishes = "White wins", "Black wins", "drawn"


def draw_playouts(table):
    *capped, uncapped = (list(shares.values()) for shares in table.nested().values())
    return charts.odds_by_cap(capped, uncapped, cap)


record.figure(
    "playouts",
    draw_playouts,
    data=Table.of(
        {
            plies: dict(zip(finishes, map(float, shares), strict=True))
            for plies, shares in [*enumerate(odds), ("no cap", limit)]
        },
        "Cap (plies)",
        "Result",
        "Chance (share of games)",
    ),
    caption="Greedy playouts under D, computed exactly. The dots are at a cap of {cap} plies. "
    '<span data-conclusion="no-cap-no-draws">Raise the cap and the draws drain away.</span>',
    alt="Three curves against the cap. The share of drawn games falls from all of them towards none, "
    "passing {capped-unfinished} at {cap} plies. White's share rises towards {uncapped-white}, and "
    "Black's to the rest.",
)
record.claim(
    "playouts",
    "Greedy playouts under D",
    "White wins 54.4%, Black wins 37.9% and 7.7% are drawn",
    dict(zip(finishes, odds[cap], strict=True)),
    reconstructed=True,
    reading="Players move at random unless they can win at once, and a game is drawn after {cap} "
    "plies. The entry gives neither: the players are our guess, and the cap was fitted to its figures.",
)

# %% [markdown]
# <span data-conclusion="mutorere.playouts-match">A cap of <span data-result="mutorere.cap">50</span>
# plies gives the entry's shares of wins, losses and draws, and no other cap in the chart does</span> ({numref}`mutorere.playouts`). We chose the cap
# to fit, so this supports the entry without reproducing it. On this reading, its
# <span data-result="mutorere.capped-unfinished">7.7%</span> of draws are the games still going when
# the clock stopped. <span data-conclusion="mutorere.no-cap-no-draws">With no cap,
# <span data-result="mutorere.uncapped-unfinished">0%</span> are drawn.</span> White then wins exactly
# <span data-result="mutorere.uncapped-white-exact">781/1338</span> of the games, or
# <span data-result="mutorere.uncapped-white">58.4%</span>.
#
# The entry sees a strong advantage in moving first. Does it belong to the game, or to these
# players? Try ruleset E, and *careless* players, who pick any legal move at random and so can
# overlook a win.

# %% tags=["hide-input"]
careless = {name: uncapped_odds(RULESETS[name], policy=legal_moves) for name in "DE"}
greedy = {name: uncapped_odds(RULESETS[name]) for name in "DE"}
record.model("uncapped-white-e", greedy["E"].white, ".1%")
for name in "DE":
    record.model(f"careless-white-{name.lower()}", careless[name].white, ".1%")
careless_edge, greedy_edge = careless["D"].white - 0.5, greedy["D"].white - 0.5
record.conclude(
    "edge-needs-greed",
    0 < careless_edge < greedy_edge / 3,
    on=["uncapped-white", "careless-white-d"],
)
record.conclude(
    "edge-needs-d",
    all(odds["E"].white < odds["E"].black for odds in (greedy, careless)),
    on=["uncapped-white-e", "careless-white-e"],
)

# %% [markdown]
# <span data-conclusion="mutorere.edge-needs-greed">Between careless players under D, White keeps
# less than a third of that edge, and wins
# <span data-result="mutorere.careless-white-d">52.1%</span>.</span>
# <span data-conclusion="mutorere.edge-needs-d">Under E the edge passes to Black: White wins
# <span data-result="mutorere.uncapped-white-e">48.8%</span> of greedy games and
# <span data-result="mutorere.careless-white-e">49.4%</span> of careless ones.</span>
# <span data-conclusion="mutorere.five-results">Between perfect players, both are drawn.</span>
#
# ## How never to lose
#
# We wrote down <span data-result="mutorere.maxims">20</span> maxims
# that need no looking ahead, such as "do not leave three of your own in a row", and tried every short
# list of them. A list is *safe* if it keeps you out of every lost position, as either colour,
# against any opponent, however you break its ties.

# %% tags=["hide-input"]
checkers = {name: AdviceChecker(games[name]) for name in "DE"}
safe = {(name, n): checkers[name].safe_advice(n) for name in "DE" for n in (1, 2)}
advice = ("Leave the ring paired", "Leave as few doubles of your own as you can")
record.rule("maxims", len(MAXIMS))
record.rule("advice-length", len(advice))
for name in "DE":
    record.rule(f"safe-lists-{name.lower()}", len(safe[name, 2]))
record.conclude("no-single-maxim", not safe["D", 1] and not safe["E", 1], on=["maxims"])
safe_under, first_sentence_safe_under = (
    [name for name in "DE" if checkers[name].is_safe(maxims)] for maxims in (advice, advice[:1])
)
record.conclude(
    "advice-safe",
    safe_under == ["D", "E"],
    control=("its first sentence alone", first_sentence_safe_under == ["D", "E"]),
    on=["advice-length", "safe-lists-d", "safe-lists-e"],
)

# %% [markdown]
# <span data-conclusion="mutorere.no-single-maxim">No single maxim is safe.</span> Among lists of
# two, <span data-result="mutorere.safe-lists-d">3</span> are safe under D and
# <span data-result="mutorere.safe-lists-e">10</span> under E.
# <span data-conclusion="mutorere.advice-safe">This one is safe under both</span>:
#
# 1. <span data-conclusion="mutorere.advice-safe">**Leave the ring paired, if you can.**</span>
#    Imagine the centre piece dropped into the hole. The ring is *paired* if it then splits into
#    neighbouring pairs, each of one white piece and one black.
# 2. <span data-conclusion="mutorere.advice-safe">**Among the moves that remain, leave as few
#    doubles of your own as you can.**</span> A *double* is two pieces of one colour on neighbouring
#    points, so three in a row make two doubles. The centre piece does not count here.

# %% tags=["hide-input"]
paired_rings = [filled_ring(board) for board in all_boards(8) if is_paired(board)]
record.conclude(
    "three-never-paired",
    not any("WWW" in 2 * ring or "BBB" in 2 * ring for ring in paired_rings),
    up_to="8 points",
)
record.figure(
    "pairings",
    boards.pairings(
        {
            "Paired": ("WBBWWBBW.", 0),
            "Paired, with the centre\npiece in the hole": ("WBB.BWWBW", 0),
            "Not paired": ("WWWBWBBB.", None),
        }
    ),
    caption="""Bands join the pairs. <span data-conclusion="three-never-paired">Three in a row can never
    be paired.</span>""",
    alt="Three boards. In the first two, bands split the ring into four pairs of opposite colours; in "
    "the second, the hole stands for the white piece in the centre. The third has no such split.",
)

# %% [markdown]
# On [a star of any size](stars.ipynb),
# <span data-conclusion="mutorere.paired-draws">a paired position is a draw under A and E</span>.
#
# ## What this does not show
#
# <span data-conclusion="mutorere.no-single-maxim">The advice is the shortest in our
# vocabulary</span>; a cleverer sentence might do the job alone. It holds from the start of the
# eight-point game, and it promises not to lose, not to punish mistakes. The readings of the tallies
# and playouts are ours. That they match to the last digit is good evidence, but only the papers
# could confirm them. Which rules were played in the past is a question for historians.
