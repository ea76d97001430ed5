"""A fast clock never runs for someone whose page has not told them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import dealt, open_as, shows
from tests.browser.test_exports import states
from tests.people import Person, soup
from tests.servers import wait_for

# A stream that says that it is open, and hands each event over late or never.
FAULTY_STREAM = """
window.streams = 0;
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    window.streams++;
    for (const type of ["message", "patch", "yours", "failed"]) {
      super.addEventListener(type, (event) => {
        if (!event.isTrusted || !window.fault) return;
        event.stopImmediatePropagation();
        if (window.fault === "late") {
          window.deliver = () => this.dispatchEvent(new MessageEvent(type, { data: event.data }));
        }
      });
    }
  }
};
"""


def with_stream(page, fault):
    page.add_init_script(f"window.fault = {fault!r}; {FAULTY_STREAM}")
    page.reload()
    page.wait_for_function("() => window.streams")
    return page


@pytest.mark.parametrize("fault", ["", "dead"])
@pytest.mark.parametrize("path", [None, "/rules/"])
def test_a_waiting_player_reaches_the_table_from_any_page(visit, server, path, fault):
    red = Person("Red", server.url)
    url = red.create(clock=600)
    page = with_stream(open_as(visit, red, path), fault)
    Person("Blue", server.url).join(url)
    shows(page, status="playing", you=1)
    if fault and not path:
        page.wait_for_function("() => window.streams > 1")


def test_a_player_is_led_to_the_table_only_once(visit, server):
    red = Person("Red", server.url)
    url = red.create(clock=600)
    page = open_as(visit, red, "/rules/")
    Person("Blue", server.url).join(url)
    shows(page, status="playing")
    page.add_init_script("delete window.EventSource.prototype.onmessage")
    page.clock.install()
    with page.expect_response("**/invitations/*") as asked:
        page.goto("/rules/")
    assert "data-begun" in asked.value.text()
    page.clock.run_for(2000)
    expect(page.locator("#invitation")).to_be_hidden()
    assert page.url.endswith("/rules/")


def test_a_link_that_is_opened_while_its_sender_is_in_another_app_waits_for_them(visit, server):
    def set_hidden(hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    red, blue = Person("Red", server.url), Person("Blue", server.url)
    url = red.create(clock=600)
    page = open_as(visit, red, "/rules/")
    with page.expect_response(re.compile("here=on")):
        page.reload()
    with page.expect_response(re.compile("here=off")):
        set_hidden(True)
    blue.join(url)
    assert blue.look()["status"] == "waiting"
    set_hidden(False)
    shows(page, status="playing")


def test_a_table_that_arrives_late_shows_the_time_that_is_really_left(visit, server):
    mover, other = dealt(server, clock=600)
    page = with_stream(open_as(visit, other), "")
    page.wait_for_function("() => Object.values(localStorage).some((v) => v.includes('begun'))")
    page.route("**/table/*", lambda route: route.fulfill(status=204))
    page.evaluate("window.fault = 'late'")
    mover.move(mover.look().moves[0], 0)
    page.wait_for_function("() => window.deliver")
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 125)
    page.evaluate("window.deliver()")
    shows(page, turn=1)
    expect(page.locator(".clock.running .time")).to_have_text(re.compile(r"7:[45]\d"))


@pytest.mark.parametrize("meanwhile", ["waits", "taps again", "plays the computer"])
def test_the_dice_check_out_for_whoever_waited_in_the_queue(visit, server, meanwhile):
    page = visit("/lobby/")
    page.get_by_role("button", name="Play now").click()
    expect(page.get_by_role("status")).to_contain_text("Nobody else is waiting")
    if meanwhile == "taps again":
        page.goto("/lobby/")
        page.get_by_role("button", name="Play now").click()
        page.wait_for_url("**/play/")
    if meanwhile == "plays the computer":
        page.get_by_role("button", name="Play the computer meanwhile").click()
        shows(page, status="playing")
    blue = Person("Blue", server.url)
    blue.post("/play/", name="Blue")
    # A page is out of the queue for a moment while it navigates.
    blue.game_url = wait_for(lambda: blue.get("/play/").headers.get("Location"))
    page.wait_for_url(f"**{blue.game_url}")
    blue.resign()
    page.goto(f"{blue.game_url}dice/")
    assert states(page, "passed") == ["passed"] * 5


@pytest.mark.parametrize("fault", ["", "dead"])
def test_a_deleted_accounts_challenge_leaves_an_open_page(visit, server, fault):
    red, blue = dealt(server)
    password = "correct horse battery"
    signed_up = blue.post(
        "/accounts/signup/", username=f"leaver{fault}", password1=password, password2=password
    )
    assert signed_up.status_code == 302
    seat = soup(blue.get("/challenge/")).select_one("[name=opponents]")["value"]
    url = blue.post("/challenge/", opponents=seat, rules="basic").headers["Location"]
    page = with_stream(open_as(visit, red, "/"), fault)
    expect(page.locator(f"main a[href='{url}']").first).to_be_visible()
    expect(page.locator("#invitation")).to_contain_text("invites you to play")
    assert blue.post("/accounts/delete/", password=password).status_code == 302
    expect(page.locator("#invitation")).to_be_hidden()
    expect(page.locator(f"main a[href='{url}']")).to_have_count(0)
