import pytest
from matplotlib.colors import to_hex

from checkedplay.civ import CHAMPIONS, Sheet, parse
from checkedplay.civ.player import film
from checkedplay.plots import style
from checkedplay.plots.civ import hexes

BEAVER = parse(CHAMPIONS["BB(3) textbook"])


@pytest.mark.parametrize(("game", "counted", "spare"), [("vi", 6 + 2, 2 + 1), ("forests", 6, 2)])
def test_no_spare_citizen_looks_like_a_mark(game, counted, spare):
    # Six marks in four cities of two citizens, in state C: two of three Monasteries are worked.
    sheet = Sheet(BEAVER, game)
    (ax,) = hexes.worlds(hexes.map_rows({sheet.game: film(sheet, 12)[-1].scene})).axes
    tiles = list(map(to_hex, ax.collections[0].get_facecolors()))
    hollow = [dot.get_markerfacecolor() == "none" for dot in ax.lines]
    assert tiles.count(to_hex(style.PALE_TEAL)) == 6
    assert (hollow.count(False), hollow.count(True)) == (counted, spare)


def test_the_rows_of_a_film_hold_the_tape_after_each_step(by_hand):
    rows = hexes.film_rows([frame.scene for frame in film(Sheet(BEAVER, "be"), 12)])
    tape_rows = [row for row in rows if row[2] == "Tape"]
    assert len(tape_rows) == 13 * 6
    for step, _, _, cell, ground, units in tape_rows:
        outcome, tape = by_hand(BEAVER, step)
        assert (ground == "Road", bool(units)) == (cell in tape, cell == outcome.head)
