# %% [markdown]
# # Does it work in a real game?
#
# Adrian de Wynter {cite}`dewynter-post` ran a small program on his [computer made of Roads](machines.ipynb) in Beyond Earth itself. Our checks
# use models of the games, and a model can be too kind. So we also played it in Freeciv {cite}`freeciv`, a free game of the same
# family, which knows nothing of this book.
#
# It works. <span data-conclusion="civ.freeciv-agrees">Three small programs ran to their ends in Freeciv, and the map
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

from checkedplay.civ import GAMES, Sheet, parse
from checkedplay.civ.blocks import finish
from checkedplay.civ.freeciv import saves
from checkedplay.civ.freeciv.game import new_game
from checkedplay.civ.worlds.orders import Build, Ground, Unit
from checkedplay.plots.civ import hexes
from checkedplay.publish import Record, Table, stored

record = Record("civ")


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


runs = {name: in_freeciv(table, max_steps) for name, table in tables.items()}
programs_that_went_wrong = [n for n, table in tables.items() if not agrees(runs[n], parse(table))]
textbook = "1RB1LC_1LA1RB_1LB1RZ"
played, meddled = in_freeciv(textbook, max_steps), in_freeciv(textbook, max_steps, stray_road=True)
record.rule("freeciv-steps", sum(len(readings) - 1 for readings in runs.values()))
record.conclude(
    "freeciv-agrees",
    not programs_that_went_wrong,
    control=("a game with one stray Road on the tape", agrees(meddled, parse(textbook))),
    on=["freeciv-steps"],
)


def scene(turn, shown):
    drawn = GAMES["v"](len(parse(textbook).states), shown).scene()
    return drawn._replace(turn=turn, units={Unit.WORKER: drawn.units[Unit.WORKER]})


record.figure(
    "freeciv-film",
    lambda table: hexes.film_strip(table.rows),
    data=Table(hexes.FILM, hexes.film_rows([scene(*reading) for reading in played])),
    caption="""The three-state Busy Beaver, as read from Freeciv after each step. The ring is the Engineer
    who walks the tape.""",
    alt="""A row of hexes for each step, from the top down. Roads spread along the tape as the Engineer
    goes to and fro. Beside each row are the Railroads that keep the state, and the turn.""",
)

# %% [markdown]
# ## See for yourself
#
# These saved games open in Freeciv `3.0`: choose *Load Saved Game*, and play as the Romans.
# <span data-conclusion="civ.freeciv-saves">They show the first and last turns of the three runs.</span>
#
# | Busy Beaver | Before | After |
# |---|---|---|
# | Two states | {download}`start.sav <../../book/saves/bb2/start.sav>` | {download}`end.sav <../../book/saves/bb2/end.sav>` |
# | Three states | {download}`start.sav <../../book/saves/bb3/start.sav>` | {download}`end.sav <../../book/saves/bb3/end.sav>` |
# | Four states | {download}`start.sav <../../book/saves/bb4/start.sav>` | {download}`end.sav <../../book/saves/bb4/end.sav>` |
#
# [One command](../../book/manual/civ.md#civ-freeciv) plays a program of your own.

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
# ## How sure is this?
#
# A program of ours joins the game as any player would, with two Engineers and every technology. It follows our sheet
# for Civilization V, and can only step, build, pillage and end its turn. The game decides what is legal and how long it takes.
#
# Is it really the game that holds the memory? We built one stray Road before the start, and told the sheet nothing.
# <span data-conclusion="civ.freeciv-holds-tape">The run changed, exactly as it should for a program that starts on a mark.</span>
#
# Freeciv is not Civilization V: its Roads cost no upkeep, and its turns differ. Our map is empty grassland, with no
# rivals, and we did not play [the universal machine](universal.ipynb) here.

# %% tags=["hide-input"]
record.conclude(
    "freeciv-holds-tape",
    agrees(meddled, parse(textbook, tape="1")),
    control=("the game without the stray Road", agrees(played, parse(textbook, tape="1"))),
)
