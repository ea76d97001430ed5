"""Take the README's picture again: `python -m scripts.take_screenshots`."""

import base64
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.servers import CHECKOUT, Server


def phone(browser: Browser, site: str, *, dark: bool = False) -> Page:
    return browser.new_page(
        base_url=site,
        viewport={"width": 360, "height": 640},
        device_scale_factor=2,
        color_scheme="dark" if dark else "light",
        reduced_motion="reduce",
    )


def start(page: Page, players: int, options: str) -> None:
    page.goto(f"/games/new/?name=Red&players={players}&{options}")
    page.get_by_role("button", name="Start the game").click()


def play(page: Page, until: str, at_least: int) -> bool:
    """Make moves until the table matches a selector. False if the game ends first."""
    while page.locator(".moves").count():
        turn = page.locator("#table").get_attribute("data-turn") or ""
        if int(turn) >= at_least and page.locator(until).count():
            return True
        page.locator("[name=move]").last.dispatch_event("click")
        page.wait_for_selector(f"#table:not([data-turn='{turn}']):not(.guarded)")
    return False


def screens(browser: Browser, site: str) -> list[bytes]:
    duel, party = phone(browser, site), phone(browser, site, dark=True)
    while not play(duel, "[data-roll=HOP] [data-target=own]", at_least=2):
        start(duel, 2, "bots=medium")
    duel.locator("[data-pieces]").last.click()
    while not play(party, "[data-roll=WILD]", at_least=5):
        start(party, 4, "hotseat=on&names=Blue&names=Green&names=Violet")
    party.locator(".wild button").first.click()
    taken = [duel.screenshot(), party.screenshot()]
    play(duel, "#never", at_least=0)
    duel.get_by_role("link", name="Review").click()
    duel.wait_for_selector("main h2")
    return [*taken, duel.screenshot()]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        style = "width:450px;margin:12px;border:2px solid #8886;border-radius:22px"
        images = "".join(
            f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(each).decode()}">'
            for each in screens(browser, server.url)
        )
        sheet = browser.new_page(viewport={"width": 1434, "height": 828})
        sheet.set_content(f'<body style="display:flex;margin:0">{images}')
        sheet.screenshot(path=CHECKOUT / "docs" / "screens.png", omit_background=True)


if __name__ == "__main__":
    main()
