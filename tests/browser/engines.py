"""WebKit and Firefox, driven through Selenium. (Playwright drives Chromium: see conftest.py.)

A test that asks for the fixture `engine` runs in both:

    def test_something(engine, server):
        engine.open(server.url)
        engine.tap("button")
        engine.find("#table")
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.servers import CHECKOUT, wait_for

WIDTH, HEIGHT = 360, 640
# .ci/run puts geckodriver here, as Debian has no package of it.
TOOLS = CHECKOUT / ".venv/tools/bin"


class Engine:
    """A browser window. `driver` is its Selenium driver; a `target` is a selector or an element."""

    def __init__(self, name, driver):
        self.name, self.driver = name, driver
        self.sites = set()

    def open(self, url, cookies=None):
        self.sites.add(site := urljoin(url, "/healthz"))
        if cookies:
            self.driver.get(site)  # WebDriver sets cookies only for the site that is open.
            for name, value in cookies.items():
                self.driver.add_cookie({"name": name, "value": value, "path": "/"})
        self.driver.get(url)

    def wait(self, condition):
        """Return the condition's first true value."""
        page_is_changing = (NoSuchElementException, StaleElementReferenceException)
        return WebDriverWait(self.driver, 30, 0.05, page_is_changing).until(lambda _: condition())

    def find(self, target):
        """Wait for the first element that matches."""
        if not isinstance(target, str):
            return target
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, target))

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def centre(self, target):
        """Scroll the target into view if need be, and return its centre once nothing slides."""
        script = """
            if (document.getAnimations().some((each) => each instanceof CSSTransition)) return null;
            arguments[0].scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
            const box = arguments[0].getBoundingClientRect();
            return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
        """
        return self.wait(lambda: self.driver.execute_script(script, self.find(target)))

    def tap(self, target):
        """Press and release at the target's centre. Whatever is on top there gets the tap."""
        self.wait(lambda: not self.find_all(".just-arrived"))  # Or it is half of a double tap.
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*self.centre(target)).pointer_down().pointer_up()
        actions.perform()

    def press_escape(self):
        self.find("body").send_keys(Keys.ESCAPE)

    def viewport(self):
        return tuple(self.driver.execute_script("return [innerWidth, innerHeight]"))

    def fit_to_phone(self):
        """Make the viewport as near to WIDTH x HEIGHT as the engine allows."""
        if self.name == "firefox":  # Its window is never narrower than 450 px, but this can be.
            self.driver.browsing_context.set_viewport(
                self.driver.current_window_handle, {"width": WIDTH, "height": HEIGHT}
            )
            return
        window, (_, height) = self.driver.get_window_size(), self.viewport()
        self.driver.set_window_size(WIDTH, HEIGHT + window["height"] - height)
        wait_for(lambda: self.viewport()[1] == HEIGHT)

    def forget_sites(self):
        while self.sites:
            self.driver.get(self.sites.pop())
            self.driver.delete_all_cookies()
            self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")


def require(what, *places):
    """Return the first place that exists. With none, skip the test, or fail it in CI."""
    if not any(places):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{what} was not found, so the tests in that engine did not run.")
    return str(next(filter(None, places)))


@contextmanager
def display():
    """Yield the name of an X display: the user's own, or else a virtual one."""
    if name := os.environ.get("DISPLAY"):
        yield name
        return
    command = [require("Xvfb", shutil.which("Xvfb")), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit():
    program = require("WebKitWebDriver", shutil.which("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require(
        "WebKit's MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
    )
    options.add_argument("--automation")
    with display() as name:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": name})
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


@contextmanager
def firefox():
    program = require("geckodriver", shutil.which("geckodriver"), *TOOLS.glob("geckodriver"))
    options = webdriver.FirefoxOptions()
    options.binary_location = require("Firefox", *map(shutil.which, ("firefox-esr", "firefox")))
    options.add_argument("-headless")
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    options.enable_bidi = True
    with webdriver.Firefox(options=options, service=webdriver.FirefoxService(program)) as driver:
        yield driver


@pytest.fixture(
    scope="module",
    params=[pytest.param(start, marks=pytest.mark.engines) for start in (webkit, firefox)],
)
def engine_driver(request):
    with request.param() as driver:
        started = Engine(request.param.__name__, driver)
        started.fit_to_phone()
        yield started


@pytest.fixture
def engine(engine_driver):
    """A phone-sized window with no cookies, once in WebKit and once in Firefox."""
    yield engine_driver
    engine_driver.forget_sites()
