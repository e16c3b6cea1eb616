# %% [markdown]
# # Mū tōrere: can either side win?
#
# Mū tōrere is a Māori game, from Aotearoa New Zealand, in which two players slide pieces round a star, each trying to leave the
# other with no move. Can either force a win?
#
# No. <span data-conclusion="mutorere.drawn">With perfect play, under the rules below, the game is a draw.</span> Not counting
# rotations and mirror images, it has only <span data-result="mutorere.shapes">46</span> different boards, so one
# picture holds the whole solution ({numref}`mutorere.gallery`). The result is Marcia
# Ascher's {cite}`ascher`, and we work it out again from the rules.

# %% tags=["parameters"]
rules = "E"  # the ruleset that is solved and drawn: A to E

# %% tags=["hide-input"]
from functools import partial

from checkedplay.mutorere import RULESETS, Position, solve, start
from checkedplay.mutorere.census import reachable, reduced
from checkedplay.mutorere.outcome import tally
from checkedplay.mutorere.position import all_positions
from checkedplay.mutorere.rules import is_terminal, successors
from checkedplay.mutorere.symmetry import all_shapes, shape
from checkedplay.mutorere.verifier import objections
from checkedplay.plots.mutorere import boards
from checkedplay.publish import Record, Table

record = Record("mutorere")

# %% [markdown]
# ## The rules
#
# The star has eight points and a centre, the *pūtahi*. Each player has four pieces, so one place is
# empty: the *hole*. White starts. On your move, slide a piece along a line into the hole. Nothing is
# captured. If you cannot move, you are *blocked* and you lose. A game that never ends is a draw.

# %% tags=["hide-input"]
record.figure(
    "star",
    lambda table: boards.star("".join(piece for _, piece in table.rows)),
    data=Table(
        ["Place", "Piece (W, B, or a dot for none)"],
        zip([*range(1, 9), "centre"], start().board, strict=True),
    ),
    caption="The start.",
    alt="An eight-pointed star. White pieces fill four neighbouring points, black pieces fill the "
    "other four, and the centre is empty. Lines join each point to its neighbours and to the centre.",
)

# %% [markdown]
# <span data-conclusion="mutorere.unrestricted-wins">With no other rule, White wins on the first move</span>, by taking
# an inner piece to the centre. So there is one more: **a piece may enter the centre only from beside an
# enemy piece**. [The next page](rulesets.ipynb) calls this version E, and lets you play it and the others.
#
# ## The whole game
#
# Play can go round in circles, so we work backwards from the endings.
#
# 1. If you are blocked, you have lost.
# 2. If you can hand your opponent a lost board, you win.
# 3. If every move hands over a won board, you lose.
#
# Repeat until nothing changes. Whatever is left is a draw.

# %% tags=["hide-input"]
game, shapes = solve(rules), all_shapes(8)
result_of_the_start, result_with_a_free_centre = game.start.value, solve("A").start
record.conclude(
    "drawn",
    result_of_the_start == "draw",
    control=("no rule about the centre", result_with_a_free_centre.value == "draw"),
)
record.conclude("unrestricted-wins", str(result_with_a_free_centre) == "win in 1")
outcomes = {board: game.table[Position(board)] for board in shapes}
record.rule("shapes", len(shapes))
for value, count in tally(outcomes.values())._asdict().items():
    record.rule(f"shapes-{value}", count)
record.figure(
    "gallery",
    lambda table: boards.gallery(table.rows),
    data=Table(
        [boards.BOARD, "Result for White, who is to move", "Moves left"],
        [(board, *outcome) for board, outcome in outcomes.items()],
    ),
    caption="""Every board, with White to move; for Black, swap the colours. The start is circled. "In" counts the moves left,
    by both sides, if the winner hurries and the loser stalls.""",
    alt="A gallery of {shapes} small boards in three groups: {shapes-win} that White wins, "
    "{shapes-loss} that White loses and {shapes-draw} that are drawn.",
)

# %% [markdown]
# ## How sure is this?
#
# A second program, which shares only the rules with the first, took all
# <span data-result="mutorere.states">1,260</span> positions (every board, every way round, with either side to move) and compared each result with those one move on.
# <span data-conclusion="mutorere.table-verified">It found no mistake.</span> But a draw says nothing of how hard the
# game is for people, and a rule against repeating a position would make a different game.
#
# Our source is an entry in a catalogue of solved games {cite}`solved-games`. It credits Ascher, Philip
# Straffin {cite}`straffin`, Cameron Browne {cite}`browne` and Berkeley's GamesCrafters. We could not read
# the papers, so our verdicts are on the entry. It gives four sizes for the game, and
# <span data-conclusion="mutorere.sizes-all-right">all four are right: they count different things</span>.
#
# The entry also says both that the game is older than European contact and that, by most accounts, it arose in response to
# draughts. At most one of those is right, since draughts came with the Europeans. Elders told the ethnographer Elsdon Best {cite}`best` that, as far as they knew, it was an old Māori game.

# %% tags=["hide-input"]
positions, moves = list(all_positions(8)), partial(successors, ruleset=game.ruleset)
solution = {position: game.table[position] for position in positions}
falsified = solution | {start(): ("win", 99)}
mistakes, mistakes_after_falsifying = (
    len(list(objections(positions, moves, table.get))) for table in (solution, falsified)
)
record.rule("states", game.states)
record.conclude(
    "table-verified",
    mistakes == 0,
    control=("a solution with one result falsified", mistakes_after_falsifying == 0),
    on=["states"],
)

in_play = reachable(RULESETS["E"], 8)
shapes_in_play = {reduced(position) for position in in_play}
uncoloured = all_shapes(8, swap=True)
our_counts = [len(uncoloured), len(shapes), len(shapes_in_play), len(in_play)]
record.conclude("sizes-all-right", our_counts == [26, 46, 86, 1180], on=["shapes"])

# %% tags=["hide-input", "hide-output"] mystnb={"code_prompt_show": "Verdicts: show {type}"}
endings = {shape(p.board) for p in positions if is_terminal(p, RULESETS["E"])}
one_sided = {s for s in shapes if not {Position(s, "W"), Position(s, "B")} <= shapes_in_play}
record.rule("one-sided", len(one_sided))
record.claim(
    "positions",
    "Distinct positions",
    "46 positions",
    len(shapes),
    reading="Boards, not counting rotations and mirror images.",
)
record.claim(
    "jelliss",
    "Positions in Jelliss's encoding",
    "26 positions",
    len(uncoloured),
    reading="A board and its twin with the colours swapped also count once.",
)
record.claim(
    "reachable",
    "Reachable states, with no symmetry removed",
    "1,180 states",
    len(in_play),
    reading="A board and a side to move, if some game under ruleset E reaches them.",
)
record.claim(
    "eighty-six",
    "Another count of the states",
    "about 86, without full symmetry reduction",
    len(shapes_in_play),
    clarified=True,
    reading="The count is exact, and fully reduced. It exceeds {shapes} because it counts a board "
    "once for each side that can be to move there.",
)
record.claim("terminals", "Terminal positions", "6 positions", len(endings))
record.clarify(
    "both-forms",
    "Who can be to move",
    "Each position occurs with White to move and with Black to move.",
    "In play, all do but the {one-sided} endings, which arise only with the loser to move.",
    holds=one_sided == endings,
    reading="True of the solution, which values every board for both sides.",
)
record.argue(
    "origin",
    "Where the game came from",
    "It is older than European contact, and it arose in response to draughts.",
    "At most one is right, since draughts came with the Europeans. Elders told Elsdon Best that, "
    "as far as they knew, it was an old Māori game.",
)
