import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.people import Person
from tests.servers import Server
from tests.tournaments.events import SWISS

OUTSIDE_THEIR_CARD = """() =>
  [...document.querySelectorAll(".screen-table :is(.trio, .die, .player)")]
  .filter(part => {
    const own = part.getBoundingClientRect();
    const card = part.closest(".screen-table").getBoundingClientRect();
    return own.left < card.left || own.right > card.right
      || own.top < card.top || own.bottom > card.bottom;
  })
  .map(part => part.getAttribute("class"))"""


def test_entrants_are_taken_to_their_table_and_back_to_the_podium(visit):
    host = visit("/tournaments/new/", has_touch=True)
    estimate = host.locator("#estimate").inner_text()
    host.fill("#name", "Friday")
    host.select_option("#rounds", "1")
    expect(host.locator("#estimate")).not_to_have_text(estimate)
    host.get_by_role("button", name="Get the link").tap()
    host.wait_for_selector("#start")
    link = host.url
    ann, bea = visit(link, has_touch=True), visit(link, has_touch=True)
    for page, name in [(ann, "Ann"), (bea, "Bea")]:
        page.fill("#name", name)
        with page.expect_navigation():
            page.tap("#join")
        expect(host.locator(".names")).to_contain_text(name)

    bea.goto("/rules/")  # Any page of the tab leads to the table.
    host.tap("#start")
    for page in (ann, bea):
        page.wait_for_url(re.compile("/games/"))
    table = bea.url
    bea.goto(link)
    bea.tap("#to-table")  # The page no longer leads there by itself.
    bea.wait_for_url(table)
    ann.clock.install()
    bea.goto(f"{table}resign/")
    bea.get_by_role("link", name="Leave the whole match").tap()
    bea.get_by_role("button", name="Leave the match").tap()
    ann.wait_for_selector("#to-tournament", state="attached")
    ann.clock.fast_forward(8000)
    ann.wait_for_url(link)
    expect(ann.locator("#you")).to_contain_text("Your place: 1 of 2")
    expect(host.locator(".podium .place-1")).to_contain_text("Ann")
    assert_accessible(host)


def test_the_projector_fits_the_display_and_outlasts_a_kill(visit, tmp_path):
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"}) as server:
        host = Person(site=server.url)
        link = host.post("/tournaments/new/", **SWISS).headers["Location"]
        screen = visit(f"{link}screen/", server.url, viewport={"width": 1920, "height": 1080})
        for number in range(13):
            Person(site=server.url).post(f"{link}join/", name=f"{number} {'W' * 36}")
        expect(screen.locator(".arrivals h3")).to_have_text("13 entrants")
        expect(screen.locator("[data-only-here]")).to_be_visible()
        server.kill()
        expect(screen.locator("#offline")).to_be_visible()
        server.start()
        host.post(f"{link}start/")
        expect(screen.locator(".screen-table")).to_have_count(3)
        expect(screen.locator("#offline")).to_be_hidden()
        expect(screen.locator("[data-only-here]")).to_be_hidden()
        overflow = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
        for width, height in [(1920, 1080), (1280, 720)]:
            screen.set_viewport_size({"width": width, "height": height})
            assert screen.eval_on_selector("#screen", overflow) == [0, 0]
            assert screen.evaluate(OUTSIDE_THEIR_CARD) == []


def test_a_projector_that_lost_its_login_says_so_and_leads_back(visit, tmp_path):
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"}) as server:
        link = Person(site=server.url).post("/tournaments/new/", **SWISS).headers["Location"]
        screen = visit(f"{link}screen/", server.url)
        server.kill()
        server.env["TREEHOUSE_ACCESS"] = "members"
        server.start()
        expect(screen.locator("#logged-out")).to_be_visible()
        expect(screen.locator("#offline")).to_be_hidden()
        screen.get_by_role("link", name="Log in").click()
        expect(screen.locator("main [name=next]").first).to_have_value(f"{link}screen/")


def test_the_start_is_changed_in_the_organisers_zone_and_open_pages_follow(visit):
    start = f"{datetime.now(UTC) + timedelta(days=9):%Y-%m-%d}T19:30"
    host = visit("/tournaments/new/", timezone_id="Asia/Kolkata")
    host.fill("#name", "Friday")
    host.click("#plan summary")
    host.fill("#starts_at", start)
    host.get_by_role("button", name="Get the link").click()
    host.wait_for_selector("#start")
    link = host.url
    stored, reader = host.get_attribute(".stage time", "datetime"), visit(link)
    host.goto(f"{link}edit/")
    expect(host.locator("#starts_at")).to_have_value(start)
    host.fill("#name", "Saturday")
    host.get_by_role("button", name="Save").click()
    host.wait_for_url(link)
    assert host.get_attribute(".stage time", "datetime") == stored
    expect(reader.locator("h1")).to_have_text("Saturday")
