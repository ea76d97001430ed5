from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import open_as
from tests.people import Person, soup


def test_a_message_appears_on_the_open_page_and_what_was_typed_stays(visit, server):
    red, blue = Person("Red", server.url), Person("Blue", server.url)
    blue.join(red.create())
    blue.resign()
    link = soup(red.get(red.game_url)).select_one("#score a")["href"]
    table, page = open_as(visit, blue), open_as(visit, red)
    page.locator("#score a").click()
    page.wait_for_url(f"**{link}")
    page.get_by_label("Your message").fill("Same time")
    table.locator("#chat-sheet > summary").click()
    table.get_by_role("button", name="Good game").click()
    expect(page.locator("#said .words")).to_have_text(["Good game"])
    page.get_by_role("button", name="Send", exact=True).click()
    for lines in (page.locator("#said .words"), table.locator("#chat .words")):
        expect(lines).to_have_text(["Good game", "Same time"])
    assert_accessible(page)


def test_an_invitation_gets_a_banner_only_away_from_the_circles_page(visit, server):
    red, blue = Person("Red", server.url), Person("Blue", server.url)
    blue.join(red.create())
    blue.resign()
    link = soup(red.get(red.game_url)).select_one("#score a")["href"]
    assert blue.post(f"{link}again/").status_code == 302
    page = open_as(visit, red)
    page.goto(server.url + link)
    expect(page.locator("#accept")).to_be_visible()
    # Banners come oldest first, so this one shows only if the circle's was passed over.
    green = Person("Green", server.url)
    green.join(red.create())
    green.resign()
    green.post(f"{green.game_url}rematch/")
    expect(page.locator("#invitation")).to_contain_text("Green")
    page.goto(f"{server.url}/games/")
    expect(page.locator("#invitation")).to_contain_text("Blue")


def test_with_three_players_a_new_message_names_its_sender(visit, server):
    red, blue, green = (Person(name, server.url) for name in ("Red", "Blue", "Green"))
    url = red.create(players=3)
    blue.join(url), green.join(url)
    page = open_as(visit, red)
    green.post(f"{url}chat/", text="Thanks!")
    expect(page.locator("#unread")).to_have_text("Green: Thanks!")
