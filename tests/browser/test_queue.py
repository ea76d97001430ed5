"""Being found by an opponent or a challenger, on whatever page is open."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import dealt, open_as, shows
from tests.people import Person, soup


def test_a_lone_visitor_plays_the_computer_and_is_taken_to_the_opponent_who_comes(visit, server):
    page = visit("/lobby/", has_touch=True)
    page.get_by_role("button", name="Play now").tap()  # It needs no name.
    page.get_by_role("button", name="Stop looking").tap()
    page.get_by_role("link", name="Lobby").tap()
    page.get_by_label("Your name").fill("Marta")
    page.get_by_role("button", name="Play now").tap()
    expect(page.get_by_role("status")).to_contain_text("Nobody else is waiting")
    assert_accessible(page)
    page.get_by_role("button", name="Play the computer meanwhile").tap()
    shows(page, status="playing")
    expect(page.locator("#queue")).to_contain_text("Nobody else is waiting")
    assert_accessible(page)
    Person("Blue", server.url).post("/play/", name="Blue")
    expect(page.locator(".far")).to_contain_text("Blue")
    expect(page.locator(".near")).to_contain_text("Marta")
    expect(page.locator("#queue")).to_have_count(0)


def test_a_challenge_shows_at_a_table_and_takes_no_tap_as_it_comes_or_goes(visit, server):
    def challenge():
        seat = soup(blue.get("/challenge/")).select_one("[name=opponents]")["value"]
        return blue.post("/challenge/", name="Blue", opponents=seat, rules="basic")

    def under_the_menu_button():
        return page.evaluate("document.elementFromPoint(338, 22).closest('[id]').id")

    red, blue = dealt(server)
    page = open_as(visit, red, has_touch=True)
    page.clock.install(time=0)
    page.reload()
    expect(page.locator("#table")).to_be_visible()
    page.clock.pause_at(60)
    place, banner = page.locator("#table").bounding_box(), page.locator("#invitation")
    url = challenge().headers["Location"]
    expect(banner).to_contain_text("invites you to play")
    assert (under_the_menu_button(), page.locator("#table").bounding_box()) == ("menu", place)
    page.clock.run_for(1100)
    blue.post(f"{url}cancel/")
    expect(banner).to_contain_text("no longer open")
    banner.tap()
    expect(page.locator("#menu[open]")).to_have_count(0)
    page.clock.resume()
    url = challenge().headers["Location"]
    banner.get_by_role("link").tap()
    page.wait_for_url(f"**{url}")
    expect(page.get_by_role("button", name="Accept")).to_be_visible()
    expect(banner).to_be_hidden()
