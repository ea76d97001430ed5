"""What every form does in a browser: a busy button, and the field `once`."""

import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.people import Person

OPTIONS = "/games/new/?name=Red"
# Playwright cannot look at a page that is on its way out, so the page reports for itself.
REPORT_BUSY = """addEventListener("submit", ({ submitter }) => {
    sessionStorage.busy = submitter.getAttribute("aria-busy");
})"""


def field(request, name):
    return parse_qs(request.post_data)[name][0]


def start(page):
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.get_by_role("button", name="Start the game").click()
    return field(sent.value, "once")


@pytest.fixture
def invitation(visit, server):
    page = visit(Person("Red", server.url).create())
    page.get_by_label("Your name").fill("Blue")
    return page


def test_a_plain_button_is_busy_and_still_sends_its_value(visit):
    page = visit("/rules/")
    page.evaluate(REPORT_BUSY)
    page.get_by_role("button", name="Polski").click()
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    assert page.evaluate("sessionStorage.busy") == "true"


def test_a_page_back_from_the_cache_has_no_busy_button(visit):
    page = visit(OPTIONS)
    page.route("**/games/new/", lambda route: route.fulfill(status=204))
    start(page)
    page.wait_for_function("() => document.querySelector('[aria-busy]')")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert page.evaluate("document.querySelector('[aria-busy]')") is None


def test_back_after_an_answer_makes_a_new_game(visit):
    page, games = visit(OPTIONS), set()
    for _ in range(3):
        start(page)
        expect(page.locator("#link")).to_be_visible()
        page.wait_for_load_state()
        games.add(page.url)
        page.go_back()
    assert len(games) == 3


def test_back_after_a_lost_answer_is_a_repeat(visit):
    page = visit(OPTIONS)
    answered = start(page)
    expect(page.locator("#link")).to_be_visible()
    page.wait_for_load_state()
    page.go_back()
    page.context.set_offline(True)
    lost = start(page)
    page.wait_for_function("() => location.protocol === 'chrome-error:'")
    page.context.set_offline(False)
    page.go_back()
    assert start(page) == lost != answered
    expect(page.locator("#link")).to_be_visible()


@pytest.mark.parametrize(("status", "renewed"), [(None, False), (504, False), (204, True)])
def test_an_htmx_button_is_busy_until_the_request_ends(invitation, status, renewed):
    page, held = invitation, []
    page.route("**/join/", lambda route: held.append(route))
    join = page.locator("#join")
    with page.expect_request("**/join/") as sent:
        join.click()
    expect(join).to_have_attribute("aria-busy", "true")
    while not held:
        page.evaluate("0")
    if status:
        held[0].fulfill(status=status)
    else:
        held[0].abort()
    expect(join).not_to_have_attribute("aria-busy", "true")
    once = page.locator("form:has(#join) [name=once]").input_value()
    assert (once != field(sent.value, "once")) == renewed
    assert bool(re.fullmatch("[0-9a-f]{32}", once)) == renewed
