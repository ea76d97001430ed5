"""Take the README's picture again: `python -m scripts.take_screenshots`."""

import base64
import random
import shutil
import tempfile
from pathlib import Path

from bs4 import BeautifulSoup
from playwright.sync_api import APIResponse, Browser, Page, sync_playwright

from tests.servers import CHECKOUT, Server

AGAINST_COMPUTER = "players=2&bots=easy"
FOUR_FRIENDS = "players=4&hotseat=on&names=Blue&names=Yellow&names=Purple"


def phone(browser: Browser, site: str) -> Page:
    page = browser.new_page(
        base_url=site,
        viewport={"width": 360, "height": 700},
        device_scale_factor=2,
        reduced_motion="reduce",
    )
    page.goto("/")
    return page


def post(page: Page, url: str, fields: str) -> APIResponse:
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": token}
    return page.request.post(url, data=fields, headers=headers)


def play_until(page: Page, selector: str, options: str) -> Page:
    """Play games until one is under way and matches the selector, then show it."""
    new_game = f"name=Red&rules=basic&{options}"
    answer = post(page, "/games/new/", new_game)
    while True:
        markup = BeautifulSoup(answer.text(), "html.parser")
        turn = int(str(markup.select("#table")[0]["data-turn"]))
        if turn > 3 and markup.select(selector):
            break
        moves = [str(button["value"]) for button in markup.select("button[name=move]")]
        house = markup.select("[data-row=house]")[0]["data-trio"]
        if moves:
            move = random.choice([m for m in moves if m.endswith(f" own {house}")] or moves)
            answer = post(page, f"{answer.url}move/", f"turn={turn}&move={move}")
        else:
            answer = post(page, "/games/new/", new_game)
    page.evaluate("localStorage['treehouse:has-moved'] = true")  # So no pointers for a newcomer.
    page.goto(answer.url)
    page.wait_for_selector("#table:not(.guarded, .telling)")
    return page


def screens(browser: Browser, site: str) -> list[bytes]:
    first, party, duel, end = (phone(browser, site) for _ in range(4))
    hop = "#table[data-roll=HOP][data-to-move='1']:has([value^='HOP own']):has(.could-win)"
    play_until(party, f"{hop}:not([data-needs])", FOUR_FRIENDS)
    party.locator("[data-piece]").last.click()
    duel.emulate_media(reduced_motion="no-preference")  # Or the die does not wait to be thrown.
    play_until(duel, "#table:has(.throw):has(.far[data-away='1'])", AGAINST_COMPUTER)
    thrown_soon = duel.screenshot()
    play_until(end, "#table[data-winners='1']", AGAINST_COMPUTER).wait_for_load_state("load")
    return [first.screenshot(), party.screenshot(), thrown_soon, end.screenshot()]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), {"TREEHOUSE_RATE_LIMITS": "off"}) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        style = "width:360px;margin:10px;border:2px solid #8886;border-radius:22px"
        images = "".join(
            f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(each).decode()}">'
            for each in screens(browser, server.url)
        )
        sheet = browser.new_page(viewport={"width": 1536, "height": 724})
        sheet.set_content(f'<body style="display:flex;margin:0">{images}')
        sheet.screenshot(path=CHECKOUT / "docs" / "screens.png", omit_background=True)


if __name__ == "__main__":
    main()
