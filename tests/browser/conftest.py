import asyncio
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.engines import engine, engine_driver  # noqa: F401 (fixtures)

PHONE = {"width": 360, "height": 640}
CLOSING_SECONDS = 15

expect.set_options(timeout=30_000)


# Playwright keeps an event loop running, which Django's ORM and asyncio.run refuse to share.
# So it lives only as long as this package's tests do.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        places = (
            os.environ.get("CHROMIUM"),
            *map(shutil.which, ("chromium", "chromium-browser", "google-chrome")),
            playwright.chromium.executable_path,
        )
        path = next((place for place in places if place and Path(place).exists()), None)
        if path is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No Chromium was found, so the browser tests did not run.")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


def close(context):
    """Chromium may never answer if a page is navigating, and `context.close()` has no time-out."""
    with suppress(TimeoutError):
        context._sync(asyncio.wait_for(context._impl_obj.close(reason=None), CLOSING_SECONDS))


@pytest.fixture
def visit(chromium, server):
    """Opens a path in a new browser context, phone-sized. A script error fails the test."""
    contexts, errors = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(path="/", site=None, **options):
        options = {"viewport": PHONE, "base_url": site or server.url, **options}
        # `page.route` does not see a page that a service worker fetches.
        context = chromium.new_context(**{"service_workers": "block", **options})
        contexts.append(context)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("console", note_blocked)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        close(context)
    assert errors == []
