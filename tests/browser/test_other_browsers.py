"""The front page, a card and a step of each explorable, in the system's Firefox and WebKit.

Playwright drives only its own builds of these, so Mozilla's Marionette and Selenium do it here.
"""

import os
import subprocess
from collections.abc import Callable
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

OFF_THE_NETWORK = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
}
STEP = (
    "button:nth-of-type(3), .cell[aria-disabled=false] .number, [type=range]"  # Next, or the like
)


class Browser(NamedTuple):
    driver: Marionette | webdriver.WebKitGTK
    open: Callable

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def wait_for(self, expression):
        WebDriverWait(self, 60, 0.1).until(lambda _: self.value(expression), expression)

    def visit(self, url):
        self.open(url)
        self.wait_for("'fitted' in document.querySelector('article').dataset")
        assert self.value("document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def firefox(need, log):
    options = {"headless": True, "prefs": OFF_THE_NETWORK, "gecko_log": str(log)}
    driver = Marionette(bin=need("firefox-esr"), port=0, **options)
    try:
        driver.start_session()
        driver.set_window_rect(width=360, height=740)  # or as narrow as it will go
        yield Browser(driver, driver.navigate)
    finally:
        driver.cleanup()


@contextmanager
def webkit(need, log):
    program = need("WebKitWebDriver")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
            own |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
            service = webdriver.WebKitGTKService(program, log_output=str(log), env=os.environ | own)
            with webdriver.WebKitGTK(service=service) as driver:
                driver.set_window_size(360, 740)
                yield Browser(driver, driver.get)
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def other(request, need, tmp_path_factory):
    with request.param(need, tmp_path_factory.mktemp("browser") / "log.txt") as browser:
        yield browser


def test_the_front_page_shows_its_pictures_and_a_card(other, address):
    other.visit(f"{address}book/index.html")
    other.value("document.querySelector('figure.recorded').scrollIntoView()")
    other.wait_for("document.querySelector('figure.recorded img').naturalWidth")
    mark = "document.querySelector('[data-conclusion]')"
    other.value(f"[{mark}.scrollIntoView(), {mark}.click()].length")
    card = "document.getElementById('provenance-card')"
    other.wait_for(f"{card}?.innerText.includes('Checked conclusion')")
    box = other.value(f"{card}.getBoundingClientRect().toJSON()")
    assert 0 <= box["left"] < box["right"] <= other.value("innerWidth")
    assert 0 <= box["top"] < box["bottom"] <= other.value("innerHeight")
    other.click("#provenance-card .close")
    assert other.value(f"{card}.hidden && 'conclusion' in document.activeElement.dataset")


def test_each_explorable_takes_a_step(other, address, homes):
    for key, page in homes.items():
        other.visit(f"{address}{page}#explorable-{key}")
        parts = f'[data-explorable="{key}"] .parts'
        picture, status = (f"document.querySelector('{parts} {s}')" for s in ("svg", ".status"))
        before = other.value(f"{status}.textContent")
        other.click(f"{parts} :is({STEP})")
        other.wait_for(f"location.search.includes('{key}.data=')")
        assert other.value(f"{status}.textContent") != before
        assert other.value(f"{picture}.getBoundingClientRect().height") > 50
        assert other.value(f"{status}.getBoundingClientRect().bottom <= innerHeight")
