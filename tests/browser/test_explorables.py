"""What is true of every explorable: it fits a phone, speaks, and lives in the page's address."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

# For each explorable: what a reader does to it, and a value that no link can hold.
CASES = {
    "tigris.water": ({"red": "End", "treasures": "ArrowLeft"}, "red=-4"),
    "tigris.horizon": ({"Points still to come": "Home"}, "points-still-to-come=x"),
    "tigris.board-game": ({"Move": "End", "Back": "Enter"}, "move=9999"),
    "coguire.game": ({"Next merger": "Enter"}, "decision=2.5"),
    "civ.hexes": (
        {"Machine": "End", "Game": "End", "Step": "End"},
        "machine=BB(2,3)&civ.hexes.game=vi",
    ),
    "mutorere.play": (
        {"Ruleset": "Home", "Show values": "Space", "point 2, White, win in 1": "Enter"},
        "ruleset=A&mutorere.play.moves=30",
    ),
}
ON_ITS_SIDE = {"width": 640, "height": 330}
LAPTOP = {"width": 1366, "height": 620}
SMALL = {"width": 360, "height": 640}
AWAY = "_static/palette.css"  # somewhere else, and quick to load

# All that a reader sees but the commentary, which tells how the position was reached.
POSITION = """(panel) => [
  [...panel.querySelectorAll("input, select")].map((each) => [each.value, each.checked]),
  [...panel.querySelectorAll("svg, table")].map((each) => each.outerHTML),
]"""
# The greatest height, and width of contents, at any step of the last slider.
LARGEST = """(panel) => {
  const slider = [...panel.querySelectorAll("[type=range]")].at(-1);
  const sizes = [[panel.offsetHeight, panel.scrollWidth - panel.clientWidth]];
  for (let value = 0; slider && value <= slider.max; value++) {
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    sizes.push([panel.offsetHeight, panel.scrollWidth - panel.clientWidth]);
  }
  return [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])));
}"""


def find(page, key):
    return page.locator(f'[data-explorable="{key}"]')


def use(panel, key):
    """Work the controls by keyboard. Each must keep the focus, and change what is announced."""
    status = panel.get_by_role("status")
    for name, press in CASES[key][0].items():
        labelled = panel.get_by_label(name, exact=True)
        control = labelled.or_(panel.get_by_role("button", name=name, exact=True)).element_handle()
        said = status.inner_text()
        control.press(press)
        expect(status).not_to_have_text(said)
        assert control.evaluate("control => control === document.activeElement")


def test_every_explorable_is_among_the_cases_and_the_front_page_links_to_it(visit, root, homes):
    assert {path.stem for path in root.glob("book/_static/explorables/*.js")} == set(CASES)
    page = visit("book/index.html")
    for key in CASES:
        link = page.locator(f'article a[href="../{homes[key]}#explorable-{key}"]')
        assert link.count(), f"book/index.md needs a link such as [play](#{key})"
    link.first.tap()
    page.wait_for_selector("article[data-fitted]")
    expect(find(page, key).locator(".parts")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("key", CASES)
def test_tab_brings_the_board_the_controls_and_the_status_into_view_together(explorable, key):
    panel = explorable(key)
    page, parts = panel.page, panel.locator(".parts")
    for size in (ON_ITS_SIDE, LAPTOP, SMALL):
        page.set_viewport_size(size)
        panel.locator(".explorable-title").evaluate(
            "title => { title.tabIndex = -1; title.focus(); title.scrollIntoView(false); }"
        )
        page.keyboard.press("Tab")
        expect(parts).to_be_in_viewport(ratio=0.99)
        header = page.locator(".bd-header-article").bounding_box()
        assert parts.bounding_box()["y"] >= header["y"] + header["height"]
        assert parts.locator("svg").first.bounding_box()["width"] >= 280
        height, overflow = parts.evaluate(LARGEST)
        assert height <= size["height"] - max(0, header["y"] + header["height"])
        assert overflow == 0


@pytest.mark.parametrize("key", CASES)
def test_a_position_is_announced_shared_and_returned_to(visit, address, homes, key):
    page = visit(AWAY)
    page.set_viewport_size(SMALL)
    page.route("**/mathjax/**", lambda route: route.fulfill(body=""))  # most of a page's time
    page.goto(address + homes[key])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    panel = find(page, key)
    start = panel.evaluate(POSITION)
    use(panel, key)
    reached = panel.evaluate(POSITION)
    assert reached != start

    page.wait_for_url(re.compile(rf"{key}\.data="))
    panel.get_by_role("button", name="Copy link").tap()
    expect(panel).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.goto(address + AWAY)
    page.go_back()
    assert panel.evaluate(POSITION) == reached

    panel.scroll_into_view_if_needed()
    page.evaluate("document.getElementById('pst-back-to-top').style.display = 'block'")
    expect(page.locator("#pst-back-to-top")).to_be_hidden()

    # As when the reader goes Back to an earlier place on the same page.
    page.evaluate(
        "query => { history.pushState(null, '', query); dispatchEvent(new Event('popstate')); }",
        f"?{key}.{CASES[key][1]}",
    )
    assert panel.evaluate(POSITION) == start
    expect(panel).to_contain_text("That link is damaged or out of date")
    assert urlsplit(page.url).query == ""


def test_links_work_from_a_file_and_a_stale_one_leads_to_the_start(browser, site, homes):
    with browser.new_context(offline=True, viewport=SMALL) as context:
        page = context.new_page()
        panel = find(page, "civ.hexes")
        page.goto((site / homes["civ.hexes"]).as_uri())
        start = panel.evaluate(POSITION)
        use(panel, "civ.hexes")
        reached = panel.evaluate(POSITION)
        panel.get_by_role("button", name="Copy link").click()
        link = page.url
        page.goto("about:blank")
        page.goto(link)
        assert panel.evaluate(POSITION) == reached
        expect(panel).to_be_in_viewport(ratio=1)
        page.goto(link.replace(".data=", ".data=0"))
        assert panel.evaluate(POSITION) == start
        expect(panel).to_contain_text("That link is damaged or out of date")


def test_explorables_on_one_page_keep_to_their_own_parts_of_the_address(
    site, browser, root, tmp_path
):
    manual = (root / "book/manual/new-topic.md").read_text(encoding="utf-8")
    example = re.search(r"(?s)```javascript\n(.*?)```", manual)[1]
    frames = "".join(
        f'<div data-explorable="nim.{name}" hidden><script type="application/json">[0,1,2,3,4]'
        f"</script></div><script>{example.replace('nim.play', f'nim.{name}')}</script>"
        for name in ("play", "player")
    )
    script = (site / "_static/explorable.js").as_uri()
    (tmp_path / "two.html").write_text(f'<script src="{script}"></script>{frames}')
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        said = page.get_by_role("status")
        page.goto((tmp_path / "two.html").as_uri() + "?x=1&nim.play.step=2&nim.player.what=1#here")
        expect(said).to_have_text(["2", "0"])
        find(page, "nim.player").get_by_role("slider").press("End")
        page.wait_for_url(re.compile(r"\?x=1&nim.play.step=2&.*nim.player.step=4.*#here"))
        page.reload()
        expect(said).to_have_text(["2", "4"])
