"""What must be true of every page, as a phone shows it."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from checkedplay.publish.book.layout import Book
from checkedplay.publish.site.pdf import one_page

PAGES = [f"{file}.html" for file in Book(Path(__file__).parents[2]).contents()]

SETTLE = """async () => {
  const shown = [...document.images].filter((image) => image.checkVisibility());
  for (const image of shown) image.loading = "eager";
  await Promise.all(shown.map((image) => image.decode()));
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
}"""
BYTES_LOADED = (
    """() => performance.getEntries().reduce((sum, e) => sum + (e.decodedBodySize ?? 0), 0)"""
)
PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  for (const node of article.querySelectorAll("pre, code, script, mjx-container")) node.remove();
  for (const cell of article.querySelectorAll("th, td")) cell.append(" ");
  return article.textContent;
}"""
RAW_MARKUP = re.compile(
    r"</?\w+[ >]|\*\*|`|\]\(|\|\s*---|\\[a-z($\[]|\$[a-z\\(]|\$\w\$|\{[\w=.:-]+\}"
)


NARROW = 360
UNFOLD = """async () => {
  for (const folded of document.querySelectorAll("article details")) folded.open = true;
  await new Promise((done) => setTimeout(() => requestAnimationFrame(() => setTimeout(done))));
}"""
# Whatever reaches past the screen, or hides a part of itself, or breaks a number in two.
CUT_OFF = """() => {
  const article = document.querySelector("article");
  const onlySpoken = "mjx-assistive-mml, [data-fit=stacked] > thead, pre.scrolls";
  const shown = (selector) => [...article.querySelectorAll(selector)].filter(
    (node) => node.checkVisibility() && !node.closest(onlySpoken));
  const cut = shown("table, th, td, pre, div, p, mjx-math, [data-result]").filter((node) => {
    const { left, right } = node.getBoundingClientRect();
    const clips = getComputedStyle(node).overflowX !== "visible";
    return left < 0 || right > innerWidth || (clips && node.scrollWidth > node.clientWidth + 1);
  });
  const range = new Range();
  const broken = shown("td, [data-result], [data-finding]").filter(({ firstChild: text }) =>
    [...(text?.data ?? "").matchAll(/(?<![\\w,])\\d[\\d,.]{1,24}(?![\\w,])/g)].some((number) => {
      range.setStart(text, number.index);
      range.setEnd(text, number.index + number[0].length);
      return range.getClientRects().length > 1;
    }));
  return [...cut, ...broken].map((node) => `${node.localName}: ${node.textContent.slice(0, 60)}`);
}"""
# A row of a printed table that is broken in two, or a line that goes on left of where it began.
SCRAMBLED = """() => [...document.querySelectorAll("article pre, main > pre")]
  .filter((pre) => pre.checkVisibility() && !pre.closest(".explorable"))
  .flatMap((pre) => {
    const [walker, range, lines] = [document.createTreeWalker(pre, 4), new Range(), [[]]];
    for (let text; (text = walker.nextNode()); ) {
      for (const { 0: word, index } of text.data.matchAll(/\\n|\\S+/g)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        word === "\\n" ? lines.push([]) : lines.at(-1).push(...range.getClientRects());
      }
    }
    const printed = pre.closest(".output, .highlight-text, .highlight-console");
    return pre.textContent.split("\\n").filter((line, number) => {
      const [first, ...rest] = lines[number];
      const wrapped = rest.filter((box) => box.top > first.bottom - 2);
      const isRow = printed && /^[^$].*\\S  +\\S/.test(line);
      return wrapped.some((box) => isRow || box.left <= first.left);
    });
  })"""
COLOURED = ["book/index.html", "book/manual/new-topic.html"]  # all verdicts, and kinds of code


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_whole_fits_a_phone_and_is_accessible(visit, violations, path):
    page = visit(path, width=NARROW)
    page.evaluate(SETTLE)
    page.wait_for_selector("article[data-fitted]")
    assert page.evaluate(BYTES_LOADED) <= 3_000_000
    assert RAW_MARKUP.findall(page.evaluate(PROSE)) == []
    assert page.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
    assert page.locator(".explorable[hidden]").count() == 0
    assert page.locator("article h1").count() == 1
    for alt in page.locator("article img").evaluate_all("all => all.map((image) => image.alt)"):
        assert len(alt.split()) >= 8
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(SCRAMBLED) == []
    assert page.locator("article .scrolls:not(pre)").count() == 0

    if path not in COLOURED:  # the spans of highlighted code would take most of axe's time
        page.evaluate(
            "for (const p of document.querySelectorAll('.highlight pre')) p.textContent += ''"
        )
    assert violations(page) == []
    if path in COLOURED:
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate("document.documentElement.dataset.theme = 'dark'")
        assert violations(page, ["color-contrast", "link-in-text-block"]) == []


def test_the_search_and_a_modules_source_are_accessible_and_axe_can_object(visit, violations, site):
    source = min(site.glob("source/**/*.html"), key=lambda path: path.stat().st_size)
    for path in ("search.html?q=seed", source.relative_to(site).as_posix()):
        page = visit(path, width=NARROW, dark=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= NARROW
        assert page.evaluate(SCRAMBLED) == []
        assert violations(page) == []
    page.evaluate("document.body.innerHTML += '<button></button><p style=color:#222>Faint</p>'")
    assert {each.partition(":")[0] for each in violations(page)} == {
        "button-name",
        "color-contrast",
    }


def test_what_is_too_wide_is_restacked_or_scaled_and_scrolls_only_with_a_cue(visit):
    page = visit("book/glossary.html", width=NARROW)
    cells = "".join(f"<td>235,831,54{digit}</td>" for digit in range(8))
    heads = "".join(f"<th>Head {letter}</th>" for letter in "ABCDEFGH")
    table = f"<table><thead><tr>{heads}</tr></thead><tbody><tr>{cells}</tr></tbody></table>"
    spanned = table.replace("<td>", '<td rowspan="2">', 1)
    html = f'<div class="recorded-table">{table}</div><pre class="printed">{"ab " * 17}</pre>'
    add = "html => document.querySelector('article').insertAdjacentHTML('beforeend', html)"
    page.evaluate(add, html)
    assert len(page.evaluate(CUT_OFF)) > 2
    page.evaluate(add, "<details></details>")
    page.evaluate(UNFOLD)
    assert page.evaluate(CUT_OFF) == []
    drawn = "(node, part) => getComputedStyle(node, part).content"
    assert page.locator("td").last.evaluate(drawn, "::before") == '"Head H"'
    page.evaluate(add, f'<details><div class="displayed">{spanned}</div></details>')
    page.evaluate(UNFOLD)
    assert "Scroll sideways" in page.locator(".displayed").evaluate(drawn, "::after")


def test_a_wide_printed_table_keeps_its_columns_and_says_that_it_scrolls(visit, site):
    path = "book/manual/own-book.html"
    row = "".join(f"{cell:>10}" for cell in range(9))
    block = f'<div class="highlight-text"><div class="highlight"><pre><span id="a">{row}\n</span>'
    html = (site / path).read_text(encoding="utf-8")
    page = visit(path, width=NARROW, html=html.replace("</h1>", f"</h1>{block}</pre></div></div>"))
    page.wait_for_selector("article[data-fitted]")
    assert page.evaluate(SCRAMBLED) == []
    cue = page.locator("article pre:has(#a)").evaluate(
        "pre => getComputedStyle(pre, '::after').content"
    )
    assert "Scroll sideways" in cue
    page.add_style_tag(content="pre span { all: unset !important }")
    assert {row} < set(page.evaluate(SCRAMBLED))


def test_every_link_and_picture_leads_somewhere_inside_the_sub_path(site):
    pages = {
        path: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site.rglob("*.html")
        if "_static" not in path.parts
    }
    anchors = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    broken = []
    for path, soup in pages.items():
        tags = soup.select("a[href]:not([href^=http]), link[href]:not([href^='data:']), [src]")
        cards = "".join(script.string for script in soup.select("#card-data"))
        in_cards = re.findall(r'"([^"]+\.html#[^"]+)"', cards)
        for link in map(
            urlsplit, {*(t.get("href") or t.get("src") or "" for t in tags), *in_cards}
        ):
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            found = not link.netloc and site in target.parents and target.is_file()
            if not found or (link.fragment and unquote(link.fragment) not in anchors[target]):
                broken.append((path.name, link.geturl()))
    assert len(pages) > len(PAGES)
    assert broken == []


def test_a_request_for_anything_outside_the_site_is_blocked(visit, address):
    page = visit("book/glossary.html")
    outside = address.removesuffix("/") + "-elsewhere/"  # our own server, beside the site
    assert (
        page.evaluate("url => fetch(url).then(() => 'sent', () => 'blocked')", outside) == "blocked"
    )
    assert f"request outside the site: {outside}" in visit.faults
    page.close()
    visit.faults.clear()


def test_the_site_is_small(site):
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) <= 25_000_000


def test_the_page_that_is_printed_has_every_chapter_formula_and_figure(
    site, root, browser, tmp_path
):
    (tmp_path / "all.html").write_text(one_page([site / path for path in PAGES]), encoding="utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.emulate_media(media="print")
        page.goto((tmp_path / "all.html").as_uri())
        page.evaluate(SETTLE)
        assert page.locator("h1").count() == len(PAGES)
        assert page.locator("mjx-container").count() == page.locator(".math").count() > 0
        assert page.locator("img:visible").count() >= len(list(root.glob("book/figures/*/*.svg")))
