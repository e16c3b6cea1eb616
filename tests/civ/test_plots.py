import pytest
from matplotlib.colors import to_hex

from checkedplay.civ import CHAMPIONS, Economy, Sheet, parse
from checkedplay.civ.player import accounts, film
from checkedplay.plots import style
from checkedplay.plots.civ import charts, hexes
from checkedplay.plots.civ.laps import lap_rows


@pytest.mark.parametrize(("game", "counted", "spare"), [("vi", 6 + 2, 2 + 1), ("forests", 6, 2)])
def test_no_spare_citizen_looks_like_a_mark(game, counted, spare):
    # Six marks in four cities of two citizens, in state C: two of three Monasteries are worked.
    sheet = Sheet(parse(CHAMPIONS["BB(3) textbook"]), game)
    (ax,) = hexes.worlds({sheet.game: film(sheet, 12)[-1].scene}, key=True).axes
    tiles, *_, solid = ax.collections
    (hollow,) = ax.lines
    assert list(map(to_hex, tiles.get_facecolors())).count(to_hex(style.PALE_ORANGE)) == 6
    assert len(solid.get_offsets()) == counted
    assert (len(hollow.get_xdata()), hollow.get_markerfacecolor()) == (spare, "none")


def test_the_rows_of_laps_hold_the_tape_after_each_step(by_hand):
    sweeper = parse("1RB1LA_1LA1RB")
    rows = lap_rows(sweeper, [0, 3, 10])
    assert [lap for lap, _, _, cell, _ in rows if cell == 0] == [0] + [1] * 3 + [2] * 7
    for _, step, head, cell, marked in rows:
        outcome, tape = by_hand(sweeper, step)
        assert (head, marked) == (outcome.head, cell in tape)


def test_the_rows_of_bills_follow_the_roads():
    # A Road takes three turns to build, and is paid for from the next, on which the Worker walks.
    treasury = accounts(Sheet(parse("1RA1RA"), "v"), 2, Economy(income=7, unit=0))
    bills = [0, 0, 0, 1, 1, 1, 2]
    expected = [("march", turn, bill, 7) for turn, bill in enumerate(bills, 1)]
    assert charts.bill_rows({"march": treasury}) == expected
