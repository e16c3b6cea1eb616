# %% [markdown]
# # Does it work in a real game?
#
# Adrian de Wynter's blog post {cite}`dewynter-post` turns the video game Civilization V into [a computer
# made of Roads](machines.ipynb), and he ran one small program in Beyond Earth itself. Our other chapters use
# models of the games, and a model can be too kind. So we checked every step in a real one: Freeciv {cite}`freeciv`, a free game of the same family, which
# knows nothing of this book.
#
# It works. <span data-conclusion="civ.freeciv-agrees">Three champion programs ran to their ends in Freeciv, and the map
# was right after every one of their <span data-result="civ.freeciv-steps">126</span> steps.</span>

# %% tags=["parameters"]
tables = {
    "BB(2)": "1RB1LB_1LA1RZ",
    "BB(3)": "1RB1LC_1LA1RB_1LB1RZ",
    "BB(4)": "1RB1LB_1LA0LC_1RZ1LD_1RD0RA",
}
max_steps = 200

# %% tags=["hide-input"]
from pathlib import Path

from checkedplay.civ import Sheet, parse
from checkedplay.civ.blocks import finish
from checkedplay.civ.freeciv import saves
from checkedplay.civ.freeciv.game import Game, new_game
from checkedplay.civ.worlds.orders import Build, Ground, Unit
from checkedplay.plots.civ import hexes
from checkedplay.publish import Record, show_source, stored

record = Record("civ")

# %% [markdown]
# ## The player
#
# A program of ours joins the game as any player would, on an empty map of grassland, with two
# Engineers and every technology. One Engineer is the machine's head, and a Road in its row is a mark.
# The other keeps the machine's state, as a count of Railroads.
#
# The player gives four kinds of order: step, build, pillage (which takes up a Road) and end the turn.
# The game decides what is legal and how long it takes. Before each step the player reads the state and
# the head's hex from the game, and looks them up on the *sheet* of orders that we wrote for Civilization V.

# %% tags=["hide-input"]
show_source(Game.follow)


@stored
def in_freeciv(table, max_steps, stray_road=False):
    """Play a machine, and read the game before it starts and after each step."""
    machine = parse(table)
    sheet = Sheet(machine, "v")
    with new_game(machine, max_steps) as game:
        if stray_road:
            game.play((Build(Unit.WORKER, Ground.ROAD),))
        readings = [game.reading()]
        while len(readings) <= max_steps and game.follow(sheet):
            readings.append(game.reading())
    return readings


def agrees(readings, machine):
    """Is each reading an ordinary machine's state, head and tape, right up to its halt?"""
    plain = [finish(machine, steps) for steps in range(len(readings))]
    same = [shown for _, shown in readings] == [each.configuration() for each in plain]
    return same and plain[-1].outcome().halted


# %% [markdown]
# We play three champions, and compare each reading with an ordinary machine after as many steps.

# %%
runs = {name: in_freeciv(table, max_steps) for name, table in tables.items()}
{name: agrees(runs[name], parse(table)) for name, table in tables.items()}

# %% tags=["hide-input"]
textbook = "1RB1LC_1LA1RB_1LB1RZ"
meddled = in_freeciv(textbook, max_steps, stray_road=True)
record.rule("freeciv-steps", sum(len(readings) - 1 for readings in runs.values()))
record.rule("freeciv-meddled-steps", len(meddled) - 1)
record.conclude(
    "freeciv-agrees",
    all(agrees(runs[name], parse(table)) for name, table in tables.items()),
    control=("a game with one stray Road on the tape", agrees(meddled, parse(textbook))),
    on=["freeciv-steps"],
)
record.conclude(
    "freeciv-holds-tape",
    agrees(meddled, parse(textbook, tape="1")),
    control=(
        "the game without the stray Road",
        agrees(in_freeciv(textbook, max_steps), parse(textbook, tape="1")),
    ),
    on=["freeciv-meddled-steps"],
)
record.figure(
    "freeciv-film",
    hexes.readings_strip(Sheet(parse(textbook), "v"), in_freeciv(textbook, max_steps)),
    caption="""The three-state champion, as read from Freeciv after each step. The ring is the Engineer
    who walks the tape. The turn is the game's own.""",
    alt="""A row of hexes for each step, from the top down. Roads spread along the tape as the Engineer
    goes to and fro. Beside each row are the Railroads that keep the state, and the turn.""",
)
record.table(
    "freeciv",
    ["Machine", "Steps", "Roads left", "Last turn"],
    [
        [name, len(readings) - 1, len(readings[-1].configuration.cells), readings[-1].turn]
        for name, readings in runs.items()
    ],
    caption="The Busy Beavers of two, three and four states, in Freeciv.",
)

# %% [markdown]
# Is it really the game that holds the tape? We built one stray Road under the head before the start,
# and told the sheet nothing. <span data-conclusion="civ.freeciv-holds-tape">The run changed into that of a machine which starts on a mark, and
# halted after <span data-result="civ.freeciv-meddled-steps">10</span> steps.</span>
#
# ## See for yourself
#
# These saved games open in Freeciv `3.0`: choose *Load Saved Game*, and play as the Romans.
# <span data-conclusion="civ.freeciv-saves">They show the first and last turns of these champions' runs.</span>
#
# | Machine | Before the first step | After the halt |
# |---|---|---|
# | Two states | {download}`start.sav <../../book/saves/bb2/start.sav>` | {download}`end.sav <../../book/saves/bb2/end.sav>` |
# | Three states | {download}`start.sav <../../book/saves/bb3/start.sav>` | {download}`end.sav <../../book/saves/bb3/end.sav>` |
# | Four states | {download}`start.sav <../../book/saves/bb4/start.sav>` | {download}`end.sav <../../book/saves/bb4/end.sav>` |
#
# [This command](../../book/manual/civ.md#civ-freeciv) plays a machine of your own:
#
# ```console
# checkedplay civ freeciv 1RB1LB_1LA1RZ --out games
# ```

# %% tags=["hide-input"]
offered = {"bb2": "1RB1LB_1LA1RZ", "bb3": textbook, "bb4": "1RB1LB_1LA0LC_1RZ1LD_1RD0RA"}


def shows(name, reading):
    """Does a saved game have the turn, the Roads and the Railroads of a reading?"""
    board = saves.read(Path("../../book/saves", name).read_text(encoding="utf-8"))
    turn, (state, _, cells) = reading
    return (board.turn, sorted(board.routes.values())) == (turn, [1] * len(cells) + [2] * state)


record.conclude(
    "freeciv-saves",
    all(
        shows(f"{folder}/{end}.sav", in_freeciv(table, 200)[index])
        for folder, table in offered.items()
        for end, index in (("start", 0), ("end", -1))
    ),
)

# %% [markdown]
# ## What this does not show
#
# Freeciv is not Civilization V. Under its classic rules Roads cost no upkeep, a Railroad needs a Road
# beneath it, and Engineers work at their own pace, so its turns are not those of our other chapters. We
# chose a map with no rivals, cities or barbarians. And these are small programs: we did not play
# [the universal machine](universal.ipynb) here.
