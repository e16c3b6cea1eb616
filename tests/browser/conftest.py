"""The built site, served on loopback under a sub-path, and a browser that can reach no other."""

import json
import os
import re
import shutil
import threading
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from checkedplay.publish.book import results
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.site.pdf import FLAGS, find_chromium
from checkedplay.publish.site.rendering import render_site
from checkedplay.publish.site.server import local_server

PHONE = 390
AXE = Path(__file__).parents[2] / ".ci/node_modules/axe-core/axe.min.js"
LEAN = [  # nothing that a test looks at, and nearly half the time of opening a page
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "SpareRendererForSitePerProcess,PaintHolding",
]
NO_NAMES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in (each for each in items if each.path.parent == Path(__file__).parent):
        item.add_marker(pytest.mark.browser)
        item.add_marker(pytest.mark.slow)


def lacking(what):
    if os.environ.get("CHECKEDPLAY_REQUIRE_BROWSER"):
        pytest.fail(f"this test needs {what}, and CHECKEDPLAY_REQUIRE_BROWSER is set")
    pytest.skip(f"this test needs {what}")


@pytest.fixture(scope="session")
def violations():
    """Run axe-core on a page, and list what it finds serious or critical."""

    def run(page, rules=None):
        if not AXE.is_file():
            lacking("axe-core, which `make test` installs with npm")
        if not page.evaluate("'axe' in window"):
            page.add_script_tag(path=AXE)
        # A fold fades in, and its contrast is to be judged once it has.
        page.add_style_tag(content="*, ::before, ::after { animation: none !important }")
        return page.evaluate(
            """async (rules) => {
              // Of the rules that axe runs by default, those that can fail the test.
              const runOnly = rules ?? axe.getRules()
                .map(({ ruleId }) => axe.utils.getRule(ruleId))
                .filter(({ enabled, tags }) => enabled && !/experimental|deprecated/.test(tags))
                .filter(({ impact }) => /serious|critical/.test(impact))
                .map(({ id }) => id);
              const options = { runOnly, resultTypes: ["violations"], preload: false };
              const { violations } = await axe.run(options);
              return violations.flatMap(({ id, nodes }) =>
                nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
            }""",
            rules,
        )

    return run


@pytest.fixture(scope="session")
def need():
    """Return the path of a program, without which a test is skipped."""
    return lambda program: shutil.which(program) or lacking(f"{program} on PATH")


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    if chromium is None:
        lacking("Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*FLAGS, *LEAN, NO_NAMES])


@pytest.fixture(scope="session")
def site(root, tmp_path_factory, worker_id):
    """The site, built once from the published files. CHECKEDPLAY_SITE names one already built."""
    if built := os.environ.get("CHECKEDPLAY_SITE"):
        return Path(built).resolve()
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent
    folder = base / "served" / "checked-play"
    with FileLock(base / "site.lock"):
        if not folder.exists():
            assert render_site(Book(root), Snapshot.read(Book(root)), base / "staging") == []
            shutil.move(base / "staging/_build/html", folder)
    return folder


@pytest.fixture(scope="session")
def address(site):
    with local_server(site.parent) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def visit(browser, address):
    """Open a page, on a phone with touch by default. ``base`` is the root of another site, and
    ``html`` stands in for the page.

    A script error, a missing file or a request for anything outside the site fails the test.
    """
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request outside the site: {route.request.url}")
        route.abort()

    def open_page(path, *, width=PHONE, dark=False, scripts=True, base=address, html=None):
        context = browser.new_context(
            viewport={"width": width, "height": 800},
            has_touch=width <= PHONE,
            color_scheme="dark" if dark else "light",
            java_script_enabled=scripts,
        )
        contexts.append(context)
        context.route(re.compile(f"^(?!{re.escape(base)}|blob:)"), refuse)
        if html:
            context.route(base + path, lambda r: r.fulfill(body=html, content_type="text/html"))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("response", lambda r: r.status >= 400 and faults.append(f"{r.status}: {r.url}"))
        page.goto(base + path)
        return page

    open_page.faults = faults
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def published(root):
    """The records of each chapter, by its page."""
    return {each.page: results.load(Book(root), each) for each in Book(root).notebooks()}


@pytest.fixture(scope="session")
def homes(published):
    """The page of each explorable, by its key."""
    return {key: page for page, records in published.items() for key in records.explorables}


@pytest.fixture
def explorable(visit, site, homes):
    """Open an explorable on its own page, with the book's ``data`` unless a test has its own."""

    def find(key, data=None, **options):
        html = (site / homes[key]).read_text(encoding="utf-8")
        html = re.sub(r"<script[^>]*mathjax/[^>]*>", "<script>", html)  # most of a page's time
        if data:
            own = rf'(?s)(data-explorable="{key}".*?"application/json">).*?(?=</script>)'
            html = re.sub(own, lambda found: found[1] + json.dumps(data), html, count=1)
        panel = visit(homes[key], html=html, **options).locator(f'[data-explorable="{key}"]')
        panel.wait_for()
        return panel

    return find
