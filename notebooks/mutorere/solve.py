# %% [markdown]
# # Mū tōrere, solved
#
# Mū tōrere is a Māori game in which two players slide pieces round a star, each trying to leave the
# other with no move. Can either force a win? No: <span data-conclusion="mutorere.drawn">with
# perfect play, under the rules below, the game is a
# <span data-result="mutorere.result">draw</span></span>. It has only
# <span data-result="mutorere.shapes">46</span> essentially different boards, so we can find the value
# of each, check them all, and put the whole game in one picture.
#
# The result is not ours. Its entry in a catalogue of solved games {cite}`solved-games` ("the
# entry") credits Marcia Ascher {cite}`ascher`, with later work by Philip Straffin {cite}`straffin`,
# Cameron Browne {cite}`browne` and Berkeley's GamesCrafters. We had the entry but not the papers, so we recompute
# its figures from the rules alone. Where it does not say what a figure counts, our
# reading may not be the authors' own.

# %% tags=["parameters"]
rules = "E"  # the ruleset that is solved and drawn: A to E
board = "WWWBBBW.B"  # the worked example, White to move: eight points, then the centre

# %% tags=["hide-input"]
from functools import partial
from textwrap import fill

from checkedplay.mutorere import RULESETS, Outcome, Position, parse_position, solve, start
from checkedplay.mutorere.census import reachable, reduced, transitions
from checkedplay.mutorere.outcome import decided_in, tally
from checkedplay.mutorere.position import all_boards, all_positions, as_white
from checkedplay.mutorere.retrograde import retrograde
from checkedplay.mutorere.rules import is_terminal, successors
from checkedplay.mutorere.symmetry import all_shapes, count_shapes, shape, unchanged_boards
from checkedplay.mutorere.verifier import objections
from checkedplay.plots.mutorere import boards, graph
from checkedplay.publish import Record, Table, show_source

record = Record("mutorere")

# %% [markdown]
# ## The game
#
# The game comes from Aotearoa New Zealand. The board is a star with eight points and a
# centre, the *pūtahi*. The entry calls the points *kewai*; the ethnographer Elsdon Best wrote
# *kawai*. Each player has four pieces, so exactly one cell is empty. We call it the *hole*.

# %% tags=["hide-input"]
record.figure(
    "star",
    boards.star(start()),
    caption="The start. We write it WWWWBBBB. (the points in order, then the centre; a dot is the hole).",
    alt="An eight-pointed star. White pieces fill four neighbouring points, black pieces fill the "
    "other four, and the centre is empty. Lines join each point to its neighbours and to the centre.",
)

# %% [markdown]
# White moves first. A move slides one of your pieces into the hole: from a neighbouring point, from
# any point to the centre, or from the centre to any point. Nothing is captured. If you cannot move,
# you are *blocked* and you lose. A game that goes on for ever is a draw. One player's move is a
# *ply*, and a *position*, or *state*, is a board together with the side to move.
#
# <span data-conclusion="mutorere.unrestricted-wins">As that stands White wins at once</span>, so
# the game needs a restriction. This page uses the one that Browne calls ruleset E: **a piece may
# enter the centre only if it stands next to an enemy piece**. The [next page](rulesets.ipynb)
# compares his five.
#
# How old is the game? The entry says both that it predates European contact and that, by most
# accounts, it arose in response to draughts. Draughts came with the Europeans, so at most one of those
# is right. Best recorded the doubt in
# *Games and Pastimes of the Maori* {cite}`best`.
# Elders told him that, as far as they knew, it was an old Māori game, and Mohi Turei of Ngāti Porou
# gave him mū tōrere as its old name.

# %% tags=["hide-input"]
record.argue(
    "origin",
    "Where the game came from",
    "It is older than European contact, and it arose in response to draughts.",
    "At most one is right, since draughts came with the Europeans. The elders who spoke to Elsdon "
    "Best knew the game as a Māori one.",
)

# %% [markdown]
# ## Working backwards
#
# Searching forwards would never finish, because play can go round in circles.
# *Retrograde analysis* starts from the other end.
#
# 1. A position in which the side to move is blocked is *terminal*: a **loss**, with no plies to go.
# 2. A position with a move to a loss is a **win**.
# 3. A position whose moves all lead to wins is a **loss**.
# 4. When nothing more can be labelled, what remains is a **draw**. Each such position has a move to
#    another, and none has a move to a loss.
#
# Values are always for the side to move. The labels spread in waves, and the wave that reaches a
# position is its *remoteness*: the plies left if the winner hurries and the loser stalls. This is
# the whole solver:

# %% tags=["hide-input"]
show_source(retrograde)

# %%
toy = {
    "a": [],
    "b": ["a"],
    "c": ["b", "d"],
    "d": ["c"],
}
for state, outcome in retrograde(toy).items():
    print(state, outcome)

# %% [markdown]
# In this toy game each position lists where it can move. At `a` you are blocked, so `b` wins. From `c`,
# a move to `b` would hand over that win, so play goes round `c` and `d` for ever. Now mū tōrere:

# %%
game = solve(rules)
print(game.start)

# %% tags=["hide-input"]
record.rule("result", game.start.value)
record.rule("states", game.states)
record.rule("drawn-states", game.tally.draw)
record.rule("longest", game.longest)
unrestricted = solve("A")
record.conclude(
    "drawn",
    game.start.value == "draw",
    control=("with no restriction on entering the centre", unrestricted.start.value == "draw"),
    on=["result"],
)
record.conclude("unrestricted-wins", unrestricted.start == ("win", 1))
record.table(
    "waves",
    ["Wave", "Label", "Positions"],
    [
        *((wave, str(decided_in(wave)), count) for wave, count in enumerate(game.layers)),
        ("never", "draw", game.tally.draw),
    ],
    caption="The waves die out after {longest} plies. They never reach {drawn-states} of the "
    "{states} positions.",
)

# %% [markdown]
# <span data-conclusion="mutorere.example-choice">Here is a position in which one move wins and the
# other loses.</span>

# %%
example = parse_position(board, "W")
options = game.options(example)

# %% tags=["hide-input"]
record.rule("example", str(game.outcome(example)))
record.conclude(
    "example-choice", [outcome.value for _, outcome in options] == ["win", "loss"], on=["example"]
)
record.figure(
    "example-moves",
    boards.choices(example, [(move.after.board, outcome) for move, outcome in options]),
    caption="A position takes the value of its best move, so this one is a {example}. "
    "The plies include the move itself.",
    alt="A board with White to move, above the boards that White can reach, each labelled with its "
    "value. The best is a {example}.",
)

# %% [markdown]
# ## Checking the table
#
# The solution is a table, with a line for each position. It is right if every line agrees with those one move
# away. This function checks that, and shares nothing with the solver but the rules.

# %% tags=["hide-input"]
show_source(objections)

# %% [markdown]
# Values alone could agree round a loop, with a "winner" who keeps the win
# for ever and never ends the game. Here the remoteness must fall with every move, so a win has to
# arrive. <span data-conclusion="mutorere.table-verified">The function raises
# <span data-result="mutorere.objections">0</span> objections to our table.</span>
# <span data-conclusion="mutorere.forgery-noticed">If we falsify the line for the position above, it
# notices</span>, and says what belongs there.

# %% tags=["hide-input"]
moves = partial(successors, ruleset=game.ruleset)
honest = {position: game.table[position] for position in all_positions(8)}
complaints = list(objections(honest, moves, honest.get))

# %%
forged = honest | {example: ("win", 99)}
noticed = [*objections([example], moves, forged.get)]
print(fill(" ".join(noticed), width=36))

# %% tags=["hide-input"]
record.rule("objections", len(complaints))
record.conclude("table-verified", not complaints, on=["objections", "states"])
record.conclude(
    "forgery-noticed",
    len(noticed) > 0,
    premise=forged[example] != honest[example],
)

# %% [markdown]
# ## How many positions are there?
#
# The entry reports several sizes for the game.
# <span data-conclusion="mutorere.sizes-all-right">Each of them is a true count of something.</span>
# They differ in whether the side to move is counted, whether a position must be reachable in play,
# and which boards are taken to be the same. A *shape* is a board up to rotation and reflection.

# %% tags=["hide-input"]
in_play = reachable(RULESETS["E"], 8)
shapes_in_play = {reduced(position) for position in in_play}
shapes = all_shapes(8)
uncoloured = all_shapes(8, swap=True)
record.rule("boards", len(list(all_boards(8))))
record.rule("shapes", len(shapes))
record.rule("uncoloured-shapes", len(uncoloured))
record.conclude(
    "sizes-all-right",
    [len(uncoloured), len(shapes), len(shapes_in_play), len(in_play)] == [26, 46, 86, 1180],
    on=["uncoloured-shapes", "shapes"],
)
record.table(
    "counts",
    ["Count", "What is counted"],
    [
        (len(honest), "a board and a side to move"),
        (len(in_play), "those that a game can reach"),
        (len(list(all_boards(8))), "boards"),
        (len(shapes_in_play), "a shape and a side to move, reachable"),
        (len(shapes), "shapes"),
        (len(uncoloured), "shapes, if swapping the colours changes nothing"),
    ],
    caption="Six ways to count one game.",
)

# %% [markdown]
# <span data-conclusion="mutorere.burnside-agrees">Burnside's
# lemma counts the shapes without listing them</span>: it is the average, over all the symmetries, of the
# number of boards that a symmetry leaves unchanged. Doing nothing leaves all
# <span data-result="mutorere.boards">630</span>. A half turn leaves only the boards with an empty
# centre and matching opposite points, and so on. Each term below is symmetries times boards. The second sum
# allows a swap of colours.

# %% tags=["hide-input"]
for swap in (False, True):
    terms = unchanged_boards(8, swap=swap)
    total = " + ".join(f"{n}×{size}" for size, n in sorted(terms.items(), reverse=True) if size)
    print(fill(f"({total}) / {terms.total()} = {count_shapes(8, swap=swap)}", width=36))
record.conclude(
    "burnside-agrees",
    count_shapes(8) == len(shapes) and count_shapes(8, swap=True) == len(uncoloured),
    on=["shapes", "uncoloured-shapes"],
)

# %% tags=["hide-input"]
under_e = solve("E")
record.rule("reachable-tally", str(tally(map(under_e.outcome, in_play))))
record.rule("shapes-in-play", len(shapes_in_play))
record.conclude("same-states", reachable(RULESETS["A"], 8) == reachable(RULESETS["E"], 8))
record.claim(
    "positions",
    "Distinct positions",
    "46 positions",
    len(shapes),
    reading="The {boards} boards, up to rotation and reflection.",
)
record.claim(
    "jelliss",
    "Positions in Jelliss's encoding",
    "26 positions",
    len(uncoloured),
    reading="A board and its colour-swapped twin count once.",
)
record.claim(
    "reachable",
    "Reachable states, with no symmetry removed",
    "1,180 states",
    len(in_play),
    reading="""<span data-conclusion="same-states">The same states under A and E.</span> Under E, they
    are {reachable-tally} won, drawn and lost.""",
)
record.claim(
    "eighty-six",
    "Another count of the states",
    "about 86, without full symmetry reduction",
    len(shapes_in_play),
    clarified=True,
    reading="The count is exact, and every rotation and reflection has been removed. It exceeds "
    "{shapes} because it counts reachable pairs of a shape and a side to move.",
)

# %% [markdown]
# With two sides to move, why are there <span data-result="mutorere.shapes-in-play">86</span> reachable
# cases, and not twice the <span data-result="mutorere.shapes">46</span> shapes? A player is blocked when the enemy holds the centre
# and both points beside the hole. The last move came from the hole, and every piece next to the
# hole is the enemy's. <span data-conclusion="mutorere.endings-one-sided">So such a shape arises
# only with the blocked player to move.</span>

# %% tags=["hide-input"]
blocked = {p for p in honest if is_terminal(p, RULESETS["E"])}
endings = {shape(p.board) for p in blocked}
one_sided = {s for s in shapes if not {Position(s, "W"), Position(s, "B")} <= shapes_in_play}
record.rule("blocked-states", len(blocked))
record.rule("endings-each", len({shape(p.board) for p in blocked if p.side == "W"}))
record.rule("two-sided", len(shapes) - len(one_sided))
record.rule("one-sided", len(one_sided))
record.conclude(
    "endings-one-sided",
    one_sided == endings
    and all(is_terminal(p, RULESETS["E"]) for p in shapes_in_play if p.board in endings),
    on=["one-sided", "two-sided"],
)
record.claim(
    "terminals",
    "Terminal positions",
    "6 positions",
    len(endings),
    reading="Shapes: {endings-each} for each colour, which stand for {blocked-states} states.",
)
record.clarify(
    "both-forms",
    "Who can be to move",
    "Each position occurs with White to move and with Black to move.",
    """In play, {two-sided} shapes do. <span data-conclusion="endings-one-sided">The other {one-sided}
    are the terminal ones, which arise only with the loser to move.</span>""",
    holds=one_sided == endings,
    reading="True of the table, which values every shape for both sides.",
)

# %% [markdown]
# ## Every shape
#
# Swapping the colours turns a position with Black to move into one with White to move. So this
# gallery is the complete solution.

# %% tags=["hide-input"]
values = {s: game.table[Position(s)] for s in shapes}
for value, count in tally(values.values())._asdict().items():
    record.rule(f"shapes-{value}", count)
record.conclude(
    "most-shapes-drawn", tally(values.values()).draw > len(shapes) / 2, on=["shapes-draw", "shapes"]
)
record.figure(
    "gallery",
    lambda table: boards.gallery({s: Outcome(*outcome) for s, *outcome in table.rows}),
    data=Table(
        ["Shape, with White to move", "Value for White", "To the end (plies)"],
        [(s, *outcome) for s, outcome in values.items()],
    ),
    caption="""The whole game: all {shapes} boards that differ by more than a turn or a mirror, with White
    to move. "In" counts the moves left, by both sides, with perfect play.
    <span data-conclusion="most-shapes-drawn">Most are drawn.</span>""",
    alt="A gallery of {shapes} small boards in three groups: {shapes-win} that White wins, "
    "{shapes-loss} that White loses and {shapes-draw} that are drawn.",
)

# %% [markdown]
# ## The whole game in one picture
#
# Below, the player to move is always drawn as White, so
# the colours swap along every arrow. To solve the game by eye, start at the
# boards marked `L0` and walk the arrows backwards.
# <span data-conclusion="mutorere.graph-omits">The shapes in which Black is blocked are left
# out</span>, because White is never to move in them.

# %% tags=["hide-input"]
arrows = {(shape(as_white(a)), shape(as_white(b))) for a, b in transitions(game.ruleset, 8)}
nodes = {node for arrow in arrows for node in arrow}
record.rule("graph-nodes", len(nodes))
black_blocked = {shape(p.board) for p in blocked if p.side == "B"}
record.conclude(
    "graph-omits",
    set(shapes) - nodes == black_blocked,
    on=["graph-nodes", "shapes", "endings-each"],
)
record.rule("graph-arrows", len(arrows))
record.rule(
    "graph-blunders", sum((values[a].value, values[b].value) == ("draw", "win") for a, b in arrows)
)


def draw_graph(table):
    outcomes = {s: Outcome(*outcome) for row in table.rows for s, *outcome in (row[:3], row[3:])}
    return graph.position_graph(
        zip(table["From: shape, mover as White"], table["To: shape, mover as White"], strict=True),
        outcomes,
    )


record.figure(
    "graph",
    draw_graph,
    data=Table(
        [
            end + part
            for end in ("From", "To")
            for part in (
                ": shape, mover as White",
                ": value for the side to move",
                ": to the end (plies)",
            )
        ],
        [(a, *values[a], b, *values[b]) for a, b in sorted(arrows)],
    ),
    caption="The {graph-nodes} shapes that a player can face, and the {graph-arrows} moves between "
    "them. W and L mark wins and losses, with the plies to go; the rest are drawn. Dashed moves "
    "lose, and only {graph-blunders} of them throw away a draw.",
    alt="A network of {graph-nodes} small boards joined by arrows, with the start at the top. "
    "Play among the drawn boards goes round in loops, and short chains of wins and losses end at the blocked boards.",
)

# %% [markdown]
# ## What this does not show
#
# A draw with perfect play says nothing about how hard the game is for people. The table also
# assumes that endless play is a draw: a rule against repeating a position would make a different
# game. And we have checked the entry's figures, not the papers behind them.
