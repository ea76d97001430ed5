import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import open_as, shows
from tests.people import Person


def test_players_and_watchers_see_the_result_and_are_taken_on_to_the_next_game(visit, server):
    red, blue = Person("Red", server.url), Person("Blue", server.url)
    blue.join(first := red.create(first_to=2, clock=600))
    player, watcher = open_as(visit, red), visit(first)
    for page in (player, watcher):
        page.clock.install()
        page.reload()
    player.locator("#chat-sheet summary").click()
    player.get_by_label("Your message").fill("Well pla")

    blue.resign()
    expect(player.locator("#prompt")).to_have_text("You win game 1!")
    expect(watcher.locator("#prompt")).to_have_text("Red wins game 1")
    second = player.locator("#onward").get_attribute("href")
    for page in (player, watcher):
        expect(page.locator("#table")).not_to_have_class(re.compile("telling"))
        page.clock.fast_forward(9000)
        page.wait_for_url(f"**{second}")
        shows(page, status="playing")
        expect(page.locator('[data-row="1"] [data-wins]')).to_have_attribute("data-wins", "1")
    expect(player.get_by_label("Your message")).to_have_value("Well pla")

    blue.post(f"{second}resign/")
    expect(watcher.locator("#prompt")).to_have_text("Red wins the match")
    watcher.locator(".end").get_by_role("link", name="The whole match").click()
    expect(watcher.locator("#story")).to_be_visible()
    assert_accessible(watcher)

    player.goto(f"{second}dice/")
    expect(player.locator("#kept-chain")).to_have_attribute("data-state", "passed")
