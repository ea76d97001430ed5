"""Keyboards, screen readers, other time zones and slow lines."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import dealt, open_as, shows
from tests.people import Person


def test_a_turn_is_played_by_keyboard_and_all_is_announced(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, first)
    region = page.locator("[aria-live]").element_handle()
    wanted = page.get_by_role("button", name="The stack falls to the right: large pointing right;")
    for _ in range(20):
        page.keyboard.press("Tab")
        if wanted.evaluate("button => button === document.activeElement"):
            break
    page.keyboard.press("Enter")
    shows(page, turn=1)
    expect(page.locator("#prompt")).to_be_focused()
    assert f"The stack falls to the right. {second.name} to move." in region.text_content()

    second.move(second.look().moves[0], 1)
    shows(page, turn=2)
    expect(page.locator("#prompt")).to_be_focused()
    told = region.text_content()
    assert "Your turn." in told
    assert f"Rolled: {first.look()['roll'].title()}" in told
    assert "large pointing right; medium pointing right; small pointing right" in told
    assert region.evaluate("region => region.isConnected")


@pytest.mark.parametrize("path", ["/", "/games/", "/games/new/", "/rules/", "/nowhere/"])
def test_axe_finds_nothing(visit, path):
    assert_accessible(visit(path))


def test_axe_finds_nothing_around_a_game(visit, server):
    host = Person("Red", server.url)
    assert_accessible(visit(host.create()))
    assert_accessible(open_as(visit, host))
    first, _ = dealt(server, ["TIP"], clock=86400)
    first.move("TIP own L> M> S>", 0)
    page = open_as(visit, first, viewport={"width": 1280, "height": 800})
    for path in (first.game_url, first.game_url + "moves/", first.game_url + "resign/", "/"):
        page.goto(path)
        assert_accessible(page)


def test_times_are_in_the_readers_zone(visit, server):
    host = Person("Red", server.url)
    host.create()
    dates = set()
    # These two zones are 25 hours apart, so they never share a date.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        page = open_as(visit, host, timezone_id=zone)
        page.goto("/games/")
        dates.add(page.locator("time").inner_text())
    assert len(dates) == 2


def test_the_site_can_be_installed(visit):
    page = visit()
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(page.request.get(icon["src"]).ok for icon in manifest["icons"])
