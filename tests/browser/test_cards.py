"""The cards of numbers and conclusions, and the code that they lead to."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.run.kernels import Options
from checkedplay.publish.run.notebooks import execute
from checkedplay.publish.site.rendering import render_site

CARD = "#provenance-card"
EXACT, SAMPLED = '[data-result="dice.ways"]', '[data-result="dice.wins"]'
CONCLUSION = "[data-conclusion]"


@pytest.fixture(scope="module")
def small_site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    book = Book(shutil.copytree(Path(__file__).with_name("fixture"), folder / "book"))
    written = Snapshot.read(book)
    runs = execute(book, {each: pair.source for each, pair in written.pairs.items()}, Options())
    assert render_site(book, written.updated(*(r.chapter for r in runs.values())), folder) == []
    return folder / "_build/html"


@pytest.fixture
def chapter(visit, small_site):
    def open_it(width=390):
        return visit("notebooks/dice/sums.html", base=f"{small_site.as_uri()}/", width=width)

    return open_it


@pytest.mark.parametrize("gesture", ["hover", "focus", "tap"])
def test_a_conclusion_and_a_number_within_it_each_tell_their_own_story(chapter, gesture):
    page = chapter(1366 if gesture == "hover" else 390)
    card, start = page.locator(CARD), {} if gesture == "focus" else {"position": {"x": 4, "y": 8}}
    page.locator(CONCLUSION).evaluate("mark => { mark.style.display = 'block' }")
    getattr(page.locator(CONCLUSION), gesture)(**start)
    expect(card).to_be_in_viewport(ratio=1)
    said = card.inner_text()
    sample = r"\d+\.\d% \(95% interval [\d.]+% to [\d.]+%; 6,000 samples, seed 1\)"
    assert "Wins (seven) is above break even" in said
    assert re.search(rf"Wins \(seven\): {sample}\nBreak even: 12.5% \(exact\)", said)
    assert "a bet on two. There the same test fails, as it should.\n✗" in said
    assert not re.search(r"[_\[\]\"=]|dice\.", said)

    page.keyboard.press("Escape")
    getattr(page.locator(SAMPLED), gesture)()
    expect(card).to_contain_text(re.compile(r"^Model: .*95% interval: .*6,000 samples, seed 1"))
    expect(card).not_to_contain_text(re.compile(r"Exact|conclusion|\.\d{5}"))


def test_a_conclusion_has_a_command_to_try_it_again_and_folds_its_python(chapter):
    page = chapter()
    card = page.locator(CARD)
    page.locator(CONCLUSION).focus()
    card.get_by_role("button", name="Copy").tap()
    command = "checkedplay challenge notebooks/dice/sums.py --seeds 1"
    assert page.evaluate("getSelection().toString()") == command
    condition = card.get_by_text('above(wins["seven"], break_even)')
    expect(condition).to_be_hidden()
    card.get_by_text("The Python").tap()
    expect(condition).to_be_visible()


def test_a_card_leads_past_a_helper_to_the_line_that_computed_it_and_back(chapter):
    page = chapter()
    card, mark, line = page.locator(CARD), page.locator(EXACT), page.locator(":target")
    for link, code in ((0, "ways = ways_to_throw(6)"), (-1, 'report("ways"'), (-1, "report(")):
        mark.tap()
        expect(card).to_contain_text(re.compile("^Rule: .*Exact"))
        card.locator("a").nth(link).tap()
        expect(line).to_contain_text(code)
        expect(line).to_be_in_viewport()
        expect(mark).not_to_be_in_viewport()
        line.evaluate("line => { line.closest('details').open = false }")
        page.go_back()
        expect(mark).to_be_in_viewport()
        expect(mark).to_be_focused()
    mark.tap()
    card.get_by_role("link", name="ways_to_throw").tap()
    expect(line).to_contain_text("def ways_to_throw(")
    expect(line).to_be_in_viewport()


def test_a_card_closes_by_touch_or_by_escape_and_the_focus_returns(chapter):
    page = chapter()
    card, mark = page.locator(CARD), page.locator(EXACT)
    mark.focus()
    page.keyboard.press("Tab")
    expect(card.get_by_label("Close")).to_be_focused()
    for close in (lambda: page.keyboard.press("Escape"), card.get_by_label("Close").tap):
        close()
        expect(card).to_be_hidden()
        expect(mark).to_be_focused()
        mark.tap()


def test_a_claims_number_has_the_label_of_the_result_that_it_is(chapter):
    page = chapter()
    for key, words in (("counted", "Rule: .*Value: 6Exact"), ("thrown", "Model: .*95% interval")):
        page.locator(f'[data-finding="dice.{key}:0"]').focus()
        expect(page.locator(CARD)).to_contain_text(re.compile(words))


def test_on_a_small_phone_no_card_is_squeezed_or_covers_the_header(visit):
    page = visit("book/index.html", width=360)
    page.set_viewport_size({"width": 360, "height": 480})
    boxes = page.locator("[data-result], [data-conclusion]").evaluate_all(
        """marks => marks.flatMap((mark) => ["start", "center", "end"].map((block) => {
          mark.scrollIntoView({ block, behavior: "instant" });
          mark.click();
          dispatchEvent(new Event("scroll"));
          const box = (selector) => document.querySelector(selector).getBoundingClientRect();
          return [box("#provenance-card").toJSON(), box(".bd-header-article").bottom];
        }))"""
    )
    assert boxes
    for card, header in boxes:
        assert card["width"] > 330
        assert 0 < header <= card["top"] < card["bottom"] <= 480


def test_every_number_of_every_claim_has_a_name_a_label_and_says_how_sure_it_is(visit):
    page = visit("book/claims.html")
    marks = page.locator(".claim :is([data-finding], [data-result])").evaluate_all(
        """marks => marks.map((mark) => {
          mark.click();
          const alone = mark.parentElement.querySelectorAll("[data-finding]").length < 2;
          const named = alone || /\\S: $/.test(mark.previousSibling.textContent);
          return [named, document.querySelector("#provenance-card").textContent];
        })"""
    )
    assert marks
    for named, card in marks:
        assert named, card
        assert re.search(r"(Rule|Model): .*(95% interval|Exact|No interval)|Hypothesis: ", card)
        assert "Computed in" in card or "Set in" in card


def test_every_conclusion_of_the_book_says_what_it_compared(site, published):
    for page, records in published.items():
        data = re.search(rb'id="card-data"[^>]*>([^<]*)', (site / page).read_bytes())[1]
        cards = json.loads(data)["conclusions"]
        for key in records.conclusions.keys() & cards.keys():
            assert all(each["words"] for each in cards[key]["evidence"]["comparisons"]), key
            assert cards[key]["evidence"]["count"], key
