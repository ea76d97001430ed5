"""Getting back in, with both phones open."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import open_as
from tests.people import Person, soup


def test_both_pages_follow_a_request_by_themselves(visit, server):
    red, blue = Person("Red", server.url), Person("Blue", server.url)
    blue.join(url := red.create())
    friend = visit("/rules/")
    cookies = blue.client.cookies.items()
    friend.context.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in cookies])
    friend.goto(url)

    phone = visit(url)
    phone.get_by_role("group", name="Is one of these you?").get_by_text("Red").click()
    code = phone.locator("[data-claim-code]").inner_text()
    friend.locator(".claim-news", has_text=code).get_by_role("link").click()
    link = friend.url
    friend.get_by_role("button", name="Yes, let them in").click()
    expect(phone.locator("#table")).to_have_attribute("data-you", "1")
    expect(friend.locator(".claim-news")).to_contain_text("You let another browser play as Red")

    red.post(f"{link}end/")
    expect(phone.locator("#table")).to_have_attribute("data-you", "")


@pytest.mark.parametrize("where", ["/", "/games/", "circle"])
def test_a_request_comes_and_goes_on_the_friends_other_pages(visit, server, where):
    red, blue = Person("Red", server.url), Person("Blue", server.url)
    blue.join(url := red.create())
    blue.resign()
    circle = soup(red.get(url)).select_one("#score a")["href"]
    friend = open_as(visit, blue, path=circle if where == "circle" else where)
    phone = Person(site=server.url)
    link = phone.post(f"{url}claim/", seat=1).headers["Location"]
    expect(friend.locator(".claim-news")).to_contain_text("asks to play as Red")
    phone.post(f"{link}end/")
    expect(friend.locator(".claim-news")).to_have_count(0)
