"""The cards of numbers and conclusions, and the code that they lead to."""

import re

import pytest
from playwright.sync_api import expect

from checkedplay.publish.book import results
from checkedplay.publish.book.layout import Book, Notebook

MODEL = "notebooks/tigris/model.html"


@pytest.mark.parametrize("gesture", ["hover", "focus", "tap"])
def test_a_sampled_number_shows_its_interval_as_the_text_would(visit, root, gesture):
    published = results.load(Book(root), Notebook("notebooks/coguire/bots.py")).results
    page = visit("notebooks/coguire/bots.html", width=1366 if gesture == "hover" else 390)
    keys = page.locator("[data-result]").evaluate_all("all => all.map((m) => m.dataset.result)")
    key = next(key for key in keys if key in published and published[key].count)
    getattr(page.locator(f'[data-result="{key}"]').first, gesture)()

    card = page.locator("#provenance-card")
    expect(card).to_be_in_viewport(ratio=1)
    for field in ("label", "text", "interval"):
        expect(card).to_contain_text(getattr(published[key], field))
    expect(card).not_to_contain_text(re.compile(r"Exact|\.\d{5}"))


def test_a_card_leads_to_the_line_that_computed_it_every_time_and_to_the_library(visit):
    page = visit(MODEL)
    card, line = page.locator("#provenance-card"), page.locator(".cell_input :target")
    mark = page.locator('[data-result="tigris.windfall-after"]').first
    for _ in ("at first", "once it is folded again"):
        mark.tap()
        expect(card).to_contain_text("Exact")
        card.locator("a").last.tap()  # the line that recorded it, which is folded
        expect(line).to_contain_text("windfall-")
        expect(line).to_be_in_viewport()
        line.evaluate("line => { line.closest('details').open = false }")
    mark.tap()
    function = card.locator("a:has(code)").first
    name = function.inner_text()
    card.locator("a").first.tap()
    expect(line).to_be_in_viewport()
    expect(line).to_contain_text(name)
    mark.tap()
    function.tap()
    expect(page.locator(":target")).to_contain_text(f"def {name}(")
    expect(page.locator(":target")).to_be_in_viewport()

    page.go_back()
    figure = page.locator('[id="figure-tigris.windfall"]')
    figure.get_by_role("link", name="Code", exact=True).tap()
    expect(line).to_be_in_viewport()
    functions = figure.locator(".downloads code").all_inner_texts()
    expect(line).to_contain_text(re.compile(rf"\b({'|'.join(functions)})\b"))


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


def test_every_number_that_we_find_has_a_name_and_a_card(visit):
    page = visit("book/claims.html")
    marks = page.locator("[data-finding]").evaluate_all(
        """marks => marks.map((mark) => {
          mark.click();
          const card = document.querySelector("#provenance-card");
          const alone = mark.parentElement.querySelectorAll("[data-finding]").length === 1;
          const named = alone || /\\S: $/.test(mark.previousSibling.textContent);
          return [mark.textContent, named, card.textContent, mark.dataset.finding];
        })"""
    )
    assert any(key.endswith(":2") for *_, key in marks)
    for text, named, card, key in marks:
        assert named, key
        assert f"Value: {text}" in card
        assert "Computed in" in card or "Set in" in card
    chapter = visit(MODEL)
    chapter.locator('[data-finding="tigris.bag:0"]').tap()
    expect(chapter.locator("#provenance-card")).to_contain_text("Value: 47")


@pytest.mark.parametrize("gesture", ["hover", "focus", "tap"])
def test_a_conclusion_shows_its_condition_and_what_it_rests_on(visit, root, gesture):
    published = results.load(Book(root), Notebook("notebooks/tigris/model.py"))
    page = visit(MODEL, width=1366 if gesture == "hover" else 390)
    sentence = page.locator('[data-conclusion="tigris.windfall-wins"]').first
    getattr(sentence, gesture)()

    card = page.locator("#provenance-card")
    expect(card).to_contain_text(published.results["tigris.windfall-before"].text)
    expect(card).to_be_in_viewport(ratio=1)
    condition = card.get_by_text(published.conclusions["tigris.windfall-wins"].condition)
    expect(condition).to_be_hidden()
    card.get_by_text("The Python").dispatch_event("click")
    expect(condition).to_be_visible()
    sentence.locator("[data-result]").first.focus()  # a number within it keeps its own card
    expect(card).not_to_contain_text("Checked conclusion")


def test_a_conclusion_shows_its_control_failing_and_a_command_to_try_it_again(visit, root):
    notebook = Notebook("notebooks/mutorere/solve.py")
    conclusions = results.load(Book(root), notebook).conclusions
    key = next(key for key, entry in conclusions.items() if entry.control)
    page = visit(notebook.page)
    page.locator(f'[data-conclusion="{key}"]').first.dispatch_event("click")

    card = page.locator("#provenance-card")
    expect(card).to_contain_text(f"{conclusions[key].control.words}. There the same test fails")
    expect(card.locator(".command").last).to_have_text(f"checkedplay check --all {notebook.source}")
    card.get_by_role("button", name="Copy").last.tap()
    assert page.evaluate("getSelection().toString()").startswith("checkedplay ")
    card.get_by_role("button", name="Close").tap()
    expect(card).to_be_hidden()


def test_back_returns_from_the_code_to_the_sentence(visit):
    page = visit(MODEL)
    mark = page.locator("[data-result]").first
    mark.tap()
    page.locator("#provenance-card a").first.tap()
    expect(mark).not_to_be_in_viewport()
    page.go_back()
    expect(mark).to_be_in_viewport()


def test_the_keyboard_reaches_the_card_and_escape_closes_it(visit):
    page = visit(MODEL)
    page.locator("[data-result]").first.focus()
    page.keyboard.press("Tab")
    expect(page.locator("#provenance-card :is(a, button)").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#provenance-card")).to_be_hidden()
