"""Finding one's way: the menu, search, the glossary, downloads and the claims page."""

import csv
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from checkedplay.plots import palette
from checkedplay.publish.book.layout import Book, figure_path
from checkedplay.publish.commands.listing import list_claims


def test_the_root_leads_to_the_front_page_and_its_menu_opens(visit):
    page = visit("")
    page.wait_for_url("**/book/index.html")
    link = page.locator(".bd-sidebar-primary a[href$='claims.html']")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").tap()
    link.tap()
    page.wait_for_url("**/book/claims.html")


def test_the_drawer_of_a_pages_contents_closes_when_it_is_used(visit):
    page = visit("book/glossary.html")
    link = page.locator(".bd-sidebar-secondary a").last
    page.locator(".secondary-toggle:visible").tap()
    link.tap()
    expect(link).not_to_be_in_viewport()
    expect(page.locator("article h2").last).to_be_in_viewport()


def test_the_index_leads_to_the_glossary(visit):
    visit("genindex.html").wait_for_url("**/book/glossary.html")


def test_search_is_reached_from_a_page_and_its_magnifier_covers_nothing(visit):
    page = visit("book/glossary.html")
    page.locator(".search-button__button:visible").tap()
    for _ in ("over a page", "on the page of results"):
        form = page.locator("form.bd-search:visible")
        box, icon = form.locator("input"), form.locator("i").bounding_box()
        indent = box.evaluate("box => parseFloat(getComputedStyle(box).paddingLeft)")
        assert icon["x"] + icon["width"] <= box.bounding_box()["x"] + indent
        box.fill("Freeciv")
        with page.expect_navigation():
            box.press("Enter")
    expect(page.locator("#search-results a").first).to_have_attribute("href", re.compile("/civ/"))


def test_search_forgives_macrons_spelling_and_spaces_and_puts_chapters_first_even_from_disk(
    visit, site
):
    page = visit("search.html", base=f"{site.as_uri()}/")
    for query, first in {
        "mu torere": "mutorere/",
        "TŌRERE": "mutorere/",
        "mutorere": "mutorere/",
        "civilisation": "civ/",
        "color": "",
        "Tigris treasures": "tigris/",
    }.items():
        page.goto(f"{site.as_uri()}/search.html?q={query}")
        found = page.locator("#search-results a").evaluate_all("all => all.map((a) => a.href)")
        assert f"/notebooks/{first}" in found[0]
        assert any("/book/glossary" in each for each in found)
        assert not any("/source/" in each for each in found)
    expect(page.locator(".context strong").first).to_have_text(re.compile("igris|reasure"))
    in_chapters = page.evaluate("searchIndex.filter((p) => p.chapter).flatMap((p) => p.sections)")
    assert re.findall(r'\\[a-z(]|\{"|</\w', " ".join(each["text"] for each in in_chapters)) == []
    page.goto(f"{site.as_uri()}/search.html?q=(zzz[")
    expect(page.locator("#search-results")).to_have_text("No page matches.")


def test_terms_link_to_the_glossary_once_and_only_within_their_topic(visit, site, root):
    def read(name):
        return BeautifulSoup((site / f"{name}.html").read_text(encoding="utf-8"), "html.parser")

    glossary, book = read("book/glossary"), Book(root)
    for notebook in book.notebooks():
        chapter, part = read(notebook.stem), dict(book.contents())[notebook.stem]
        links = chapter.select("a.term")
        assert len({(a["href"], a.text.lower()) for a in links}) == len(links)
        assert not chapter.select(":is(h1, h2, h3, code, a, [data-result]) a.term")
        for link in links:
            entry = glossary.find("dt", id=link["href"].partition("#")[2])
            assert entry.find_previous("h2").text.removesuffix("#") in (part, "Throughout")
            if link.text.lower().removesuffix("s") in ("run", "row", "double", "reading", "rule"):
                assert link.parent.name in ("em", "strong")
    page = visit(next(each.page for each in book.notebooks() if read(each.stem).select("a.term")))
    term = page.locator("a.term:visible").first
    start = re.compile(term.inner_text()[:3], re.IGNORECASE)
    term.tap()
    expect(page.locator("dt:target")).to_contain_text(start)
    expect(page.locator("dt:target")).to_be_in_viewport()


def test_an_entry_of_the_glossary_for_two_terms_says_which_meaning_is_whose(visit):
    entries = (
        visit("book/glossary.html")
        .locator("article dt")
        .evaluate_all(
            "all => all.map((term) => [term.textContent, term.nextElementSibling.textContent])"
        )
    )
    assert entries
    for terms, meaning in entries:
        _, *others = terms.lower().split(", ")
        assert all(each in meaning.lower() for each in others), f"give each an entry: {terms}"


def test_a_figure_downloads_and_leads_to_its_code(visit, root, site, published):
    path, key = next((p, k) for p, r in published.items() for k, f in r.figures.items() if f.table)
    page = visit(path)
    figure = page.locator(f'[id="figure-{key}"]')
    files = {"Picture": root / figure_path(key), "Data": site / f"assets/data/{key}.csv"}
    for name, file in files.items():
        with page.expect_download() as started:
            figure.get_by_role("link", name=name).click()
        assert started.value.path().read_bytes() == file.read_bytes()
    figure.get_by_role("link", name="Code", exact=True).tap()
    expect(page.locator(".cell_input :target")).to_be_in_viewport()


def test_every_figures_download_is_the_data_that_it_was_drawn_from_and_no_more(site, published):
    tables = {k: f.table for each in published.values() for k, f in each.figures.items() if f.table}
    assert {path.stem for path in site.rglob("*.csv")} == set(tables)
    linked = set()
    for path in ("book/index.html", *published):
        html = (site / path).read_text(encoding="utf-8")
        for key, figure in re.findall(r'(?s)"recorded" id="figure-([^"]+)(.*?)</figure>', html):
            assert re.findall(r'([^/]+)\.csv"', figure) == ([key] if key in tables else [])
            linked.add(key)
    assert linked >= tables.keys()
    for key, table in tables.items():
        with (site / f"assets/data/{key}.csv").open(encoding="utf-8-sig", newline="") as file:
            header, *rows = ([cell.removeprefix("'") for cell in row] for row in csv.reader(file))
        assert header == table.header
        assert rows == [["" if cell is None else str(cell) for cell in row] for row in table.rows]
        assert rows, key
        assert len(set(header)) == len(header), key
        assert not [name for name in header if re.search(r"^[xy]?\d*$|_", name)], key


def test_claims_filter_by_topic_and_verdict_and_link_to_their_place(visit, root):
    page = visit("book/index.html")
    page.get_by_role("link", name="corrected", exact=True).tap()
    corrected = [
        claim["id"] for claim in list_claims(Book(root)) if claim["verdict"] == "corrected"
    ]
    shown = page.locator(".claim:visible > p > code")
    expect(shown).to_have_count(len(corrected))
    page.get_by_label("Topic").select_option("tigris")
    assert set(shown.all_inner_texts()) == {key for key in corrected if key.startswith("tigris.")}

    key = shown.first.inner_text()
    page.locator(".claim:visible > p > a").first.tap()
    expect(page.locator(f'[id="claim-{key}"]')).to_be_in_viewport()

    page.go_back()
    expect(page.get_by_label("Topic")).to_have_value("tigris")
    page.evaluate("location.hash = 'the-claims'")
    page.get_by_label("Topic").select_option("civ")
    page.go_back()
    assert "topic=tigris" in page.url
    expect(page.get_by_label("Topic")).to_have_value("tigris")
    expect(shown.first).to_have_text(key)


def test_without_scripts_and_in_print_the_static_figures_remain(visit, homes):
    path = min(homes.values())
    unscripted, printed = visit(path, scripts=False), visit(path, dark=True)
    printed.emulate_media(media="print")
    for page in (unscripted, printed):
        assert (
            page.locator(".explorable").count() > page.locator(".explorable:visible").count() == 0
        )
        assert page.locator("img.only-light:visible").count() == page.locator("figure").count()
        assert page.locator("figcaption:visible").count() == page.locator("figure").count()


@pytest.mark.parametrize("dark", [False, True])
def test_pages_and_figures_share_one_palette(visit, dark):
    page = visit("book/index.html", dark=dark)
    shown = page.locator("figure img:visible").evaluate_all("all => all.map((i) => i.src)")
    assert {source.endswith(".dark.svg") for source in shown} == {dark}
    read = "name => getComputedStyle(document.body).getPropertyValue(name)"
    for name, colour in vars(palette).items():
        if name.isupper() and isinstance(colour, str):
            expected = palette.DARK.get(colour, colour) if dark else colour
            assert page.evaluate(read, f"--cp-{name.lower().replace('_', '-')}") == expected
