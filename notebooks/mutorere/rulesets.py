# %% [markdown]
# # Which rules make it a game?
#
# In [mū tōrere](solve.ipynb) you slide a piece into the one empty place on a star, and lose if you
# cannot. Accounts agree on that, and disagree on one further rule. Does it matter which you use?
#
# It decides the game. Cameron Browne {cite}`browne` collected and solved five versions, which he calls A to E.
# <span data-conclusion="mutorere.five-results">White wins one, Black wins one, and one can never end. Only D and E are
# contests, and both are drawn with best play.</span>

# %% tags=["parameters"]
cap = 50  # moves after which a random game is called a draw

# %% tags=["hide-input"]
from checkedplay.mutorere import RULESETS, Ruleset, solve, start
from checkedplay.mutorere.advice import few_doubles, is_safe, paired_ring
from checkedplay.mutorere.census import last_mover_tally, reachable, shape_tally, transition_tally
from checkedplay.mutorere.patterns import forcing_lines
from checkedplay.mutorere.playouts import capped_odds, uncapped_odds
from checkedplay.mutorere.rules import RING_CONTACT, is_terminal
from checkedplay.mutorere.symmetry import shape
from checkedplay.plots.mutorere import boards
from checkedplay.plots.mutorere.explorable import play_data
from checkedplay.publish import Record, Table

record = Record("mutorere")
games = {name: solve(name) for name in "ABCDE"}


def result(game):
    if not any(is_terminal(position, game.ruleset) for position in reachable(game.ruleset, 8)):
        return "never ends"
    return {"win": "White wins", "loss": "Black wins", "draw": "drawn"}[game.start.value]


results = [result(game) for game in games.values()]
results_with_a_shorter_ban = [*results[:3], result(games["A"].with_opening(3)), results[4]]
as_stated = ["White wins", "Black wins", "never ends", "drawn", "drawn"]
record.conclude(
    "five-results",
    results == as_stated,
    control=("D's ban cut to three moves", results_with_a_shorter_ban == as_stated),
)
record.table(
    "rulesets",
    ["Version", "Best play"],
    [(f"{name}. {game.ruleset.summary}", result(game)) for name, game in games.items()],
    caption="The extra rule in each version, and what comes of it. A round is a move by each side.",
)

# %% [markdown]
# ## The trap
#
# Three in a row is the danger. Take its middle piece to the centre, and your own pieces surround the empty place, or *hole*, so
# your opponent is blocked.
# Under A, White does that at once. <span data-conclusion="mutorere.b-hands-it-over">Forbidding that first move (B) only hands the
# trick to Black.</span>

# %% tags=["hide-input"]
lines = {
    title: forcing_lines(start(), RULESETS[name], horizon=4)[0]
    for name, title in (("A", "A: White wins"), ("B", "B: Black wins"))
}
result_for_white_under_b = str(games["B"].start)
record.conclude("b-hands-it-over", result_for_white_under_b == "loss in 4")
record.figure(
    "forced-wins",
    lambda table: boards.lines_of_play(table.nested()),
    data=Table(boards.LINES, boards.line_rows(lines)),
    caption="The two forced wins, move by move.",
    alt="Two games. In the first, White moves an inner piece to the centre and "
    "Black is blocked. In the second, White moves an end piece in, Black slides, White moves out, "
    "and Black moves an inner piece to the centre, which blocks White.",
)

# %% [markdown]
# ## Play it
#
# Drawn does not mean safe. <span data-conclusion="mutorere.early-slip">Under E, Black's first real choice can already lose.</span>
# Try any version against an opponent that never slips. It counts in *plies*, which are single moves by either side.

# %% tags=["hide-input"]
position, different_moves = start(), []
for ply in range(3):
    options = games["E"].options(position, ply)
    different_moves.append(len({shape(move.after.board) for move, _ in options}))
    position = options[0].move.after
options = games["E"].options(position, 3)
ring = position.board[:-1]
lone_piece = (ring[-1] + ring + ring[0]).find("WBW")
pieces_that_lose = [move.source for move, outcome in options if outcome.value == "loss"]
record.conclude("early-slip", different_moves == [1, 1, 1] and pieces_that_lose == [lone_piece])
record.figure(
    "first-choice",
    lambda table: boards.choices(table.rows),
    data=Table(
        ["Position", boards.BOARD, "Result for Black", "Moves left, counting Black's"],
        [
            ("Black to move", position.board, *games["E"].outcome(position, 3)),
            *((f"Point {m.source + 1} enters", m.after.board, *worth) for m, worth in options),
        ],
    ),
    caption="After three moves under E. Black may move either end of the row, but not the lone piece.",
    alt="A board with three white pieces in a row, three black in a row and one lone piece of each "
    "colour. Black may move either end of the row, which draws, or the lone piece, which loses.",
)
record.explorable("play", play_data(list(games.values())), title="Play the perfect opponent")

# %% [markdown]
# ## How never to lose
#
# <span data-conclusion="mutorere.advice-safe">Follow two habits from the start, and nobody can beat you under D or E.</span>
#
# 1. **Leave the ring paired, if you can.** Imagine the centre piece dropped into the hole. The ring of points is
#    *paired* if it then splits into neighbouring pairs, each of one white piece and one black.
# 2. **Among the moves that remain, leave as few doubles of your own as you can.** A *double* is two
#    of your pieces on neighbouring points, so three in a row make two. Here the centre piece does not count.

# %% tags=["hide-input"]
safe_under, safe_with_one_habit_under = (
    [name for name in "DE" if is_safe(games[name], habits)]
    for habits in ([paired_ring, few_doubles], [paired_ring])
)
record.conclude(
    "advice-safe",
    safe_under == ["D", "E"],
    control=("the first habit alone", safe_with_one_habit_under == ["D", "E"]),
)
record.figure(
    "pairings",
    lambda table: boards.pairings(table.rows),
    data=Table(
        ["Example", boards.BOARD],
        [
            ("Paired", "WBBWWBBW."),
            ("Paired, with the centre piece in the hole", "WBB.BWWBW"),
            ("Not paired", "WWWBWBBB."),
        ],
    ),
    caption="Bands join the pairs.",
    alt="Three boards. In the first two, bands split the ring into four pairs of opposite colours; in "
    "the second, the hole stands for the white piece in the centre. The third has no such split.",
)

# %% [markdown]
# ## How sure is this?
#
# Each version was solved in full, and the habits were tried against every reply. They keep you from
# losing; they do not promise to punish a mistake. For C, we take the centre to touch every point. Which rules were played in the past is a question for historians.
#
# We know Browne's work from a catalogue's entry {cite}`solved-games`, and had to guess what two of its
# figures mean. <span data-conclusion="mutorere.tallies-match">Its counts of won, drawn and lost positions come out right if
# "won" means won for the player who has just moved, and each ending goes to its winner.</span> It also reports random games under D, of which
# <span data-given>7.7%</span> are drawn. <span data-conclusion="mutorere.playouts-match">We get its figures if the players
# never miss a win in one move, and a game is stopped after <span data-result="mutorere.cap">50</span> moves. Played to the end, none is drawn.</span>
# We chose that limit to fit, so this supports the entry without reproducing it.

# %% tags=["hide-input"]
entry_positions = {"D": (6, 25, 15), "E": (5, 31, 10)}
entry_transitions = {"D": (24, 74, 32), "E": (14, 94, 16)}
for_the_last_mover, for_the_next_mover, transitions = (
    {name: tuple(count(games[name])) for name in "DE"}
    for count in (last_mover_tally, shape_tally, transition_tally)
)
record.conclude(
    "tallies-match",
    for_the_last_mover == entry_positions and transitions == entry_transitions,
    control=("won for the player who is to move", for_the_next_mover == entry_positions),
)

odds, to_the_end = capped_odds(RULESETS["D"], max(cap, 150)), uncapped_odds(RULESETS["D"])
percentages = [[round(100 * float(share), 1) for share in shares] for shares in odds]
limits_that_fit = [moves for moves, row in enumerate(percentages) if row == [54.4, 37.9, 7.7]]
record.model("cap", cap)
record.model("uncapped-white", to_the_end.white, ".1%")
record.conclude(
    "playouts-match", limits_that_fit == [cap] and to_the_end.unfinished == 0, on=["cap"]
)

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
record.claim("a", "Ruleset A", "White wins in 1 move", {"moves": games["A"].start.remoteness})
record.claim(
    "b",
    "Ruleset B",
    "Black wins in 4 moves",
    {"moves": games["B"].start.remoteness},
    reading="Both sides' moves count.",
)
record.rule("c-ring-only", str(solve(Ruleset("C", "", RING_CONTACT)).start))
record.confirm(
    "c",
    "Ruleset C",
    "Always a draw: no game can end.",
    "No game reaches a position in which a player is blocked.",
    holds=result(games["C"]) == "never ends",
    reading="The centre touches every point. If it does not, the start is a {c-ring-only} for White.",
)
for name, reading in (("D", "Two rounds are four moves."), ("E", "")):
    key, in_words = name.lower(), "{} won, {} drawn and {} lost".format
    record.rule(f"start-{key}", games[name].start.value)
    record.confirm(
        key,
        f"Ruleset {name}",
        "A draw with best play.",
        f"The start is a {{start-{key}}}.",
        holds=result(games[name]) == "drawn",
        reading=reading,
    )
    record.claim(
        f"{key}-positions",
        f"Positions won, drawn and lost under {name}",
        in_words(*entry_positions[name]),
        dict(zip(("won", "drawn", "lost"), for_the_last_mover[name], strict=True)),
        reading="For the player who just moved, after any opening. An ending is credited to its winner.",
    )
    record.claim(
        f"{key}-transitions",
        f"Transitions won, drawn and lost under {name}",
        in_words(*entry_transitions[name]),
        dict(zip(("won", "drawn", "lost"), transitions[name], strict=True)),
        reading="The different moves that can arise, valued for the player who makes them.",
    )
record.claim(
    "playouts",
    "Greedy playouts under D",
    "White wins 54.4%, Black wins 37.9% and 7.7% are drawn",
    dict(zip(("White wins", "Black wins", "drawn"), odds[cap], strict=True)),
    reconstructed=True,
    reading="Players move at random unless they can win at once, and stop after {cap} moves. The "
    "players are our guess, and the limit was fitted. With no limit, White wins {uncapped-white}.",
)
