from itertools import pairwise
from operator import sub

import pytest

from checkedplay.coguire import ledger, play_game
from checkedplay.coguire.studies.commentary import commentary


@pytest.fixture(scope="module")
def played():
    return play_game(["marginal"] * 4, seed=1)


def rows(panel, table):
    lines = panel.locator(f".{table} tbody tr").all_inner_texts()
    return [line.replace(",", "").replace("−", "-").split("\t") for line in lines]


def shown_board(panel):
    cells = panel.get_by_role("img", name="The board").locator("[data-cell]")
    return "".join(cells.evaluate_all("all => all.map(g => g.dataset.cell)"))


def assert_shows(panel, view):
    assert shown_board(panel) == "".join(view.board)
    *seats, prices = ([cell.replace("–", "0") for cell in row] for row in rows(panel, "holdings"))
    assert prices[1:8] == [str(view.prices.get(chain, 0)) for chain in view.shares]
    assert [list(map(int, row[1:])) for row in seats] == [
        list(row) for row in zip(*view.shares.values(), view.cash, view.net_worth, strict=True)
    ]


def decisions(played):
    """The view before each decision, and the view after it."""
    return pairwise([*(game.view() for game, _ in played.steps()), played.view()])


def test_each_purchase_shows_its_ledger_and_the_position_after_it(explorable, played):
    panel = explorable("coguire.game", commentary(played))
    purchases = [pair for pair in decisions(played) if pair[0].decision == "buy"]
    for before, after in purchases[:6]:
        panel.get_by_role("button", name="Next purchase").tap()
        assert_shows(panel, after)
        for (shares, *terms), line in zip(rows(panel, "ledger")[:4], ledger(before), strict=False):
            sums = [line.bonus, line.growth, -line.cost, -line.rival, line.value]
            assert [shares, *map(int, terms)] == [line.shares or "nothing", *sums]
        assert f"Seat {before.seat} buys" in panel.get_by_role("status").inner_text()


def test_every_row_of_the_books_ledgers_adds_up_as_it_is_written(explorable):
    lines = explorable("coguire.game").evaluate(
        """(panel) => {
          const slider = panel.querySelector("[type=range]");
          return Array.from({ length: slider.max }, (_, step) => {
            slider.value = step;
            slider.dispatchEvent(new Event("input"));
            return [...panel.querySelectorAll(".ledger tbody tr")].map((row) =>
              [...row.querySelectorAll("td")].map((cell) => cell.textContent));
          }).flat();
        }"""
    )
    assert lines
    for line in lines:
        assert all(text[0] in "+−0" for text in line)
        *terms, value = (int(text.replace(",", "").replace("−", "-")) for text in line)
        assert sum(terms) == value


def test_the_keyboard_reaches_a_mergers_bonuses_and_the_final_count(explorable, played):
    panel = explorable("coguire.game", commentary(played), dark=True)
    status = panel.get_by_role("status")
    before, after = next((b, a) for b, a in decisions(played) if len(a.sizes) < len(b.sizes))
    panel.get_by_role("button", name="Next merger").press("Enter")
    assert_shows(panel, after)
    assert f"${max(map(sub, after.cash, before.cash)):,}" in status.inner_text()

    panel.get_by_role("slider").press("End")
    worth = played.view().net_worth
    assert_shows(panel, played.view())
    assert [row[-1] for row in rows(panel, "account")] == [str(dollars) for dollars in worth]
    assert f"First with ${max(worth):,}" in status.inner_text()
