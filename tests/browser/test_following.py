"""A page keeps up with its game, whatever happens to the connection."""

import re

from playwright.sync_api import expect

from tests.browser.tables import dealt, open_as, shows
from tests.people import Person
from tests.servers import Server

TIP = "TIP own L> M> S>"


def test_the_title_and_icon_tell_that_it_is_your_turn(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second)
    expect(page).to_have_title(f"{first.name} to move · Treehouse")
    first.move(TIP, 0)
    expect(page).to_have_title("● Your turn · Treehouse")
    expect(page.locator("link[rel=icon][type*=svg]")).to_have_attribute(
        "href", re.compile("icon-turn")
    )


def test_polling_takes_over_when_the_stream_fails(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second)
    page.route("**/live?*", lambda route: route.fulfill(status=502))
    page.reload()
    first.move(TIP, 0)
    expect(page.locator("#table")).to_have_attribute("data-turn", "1", timeout=20_000)


def test_a_page_catches_up_after_a_lost_network_and_a_restart(visit, tmp_path):
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"}) as server:
        first, second = dealt(server, ["TIP"])
        page = open_as(visit, second)
        page.context.set_offline(True)
        first.move(TIP, 0)
        page.context.set_offline(False)
        shows(page, turn=1)
        server.stop()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        first.resign()
        shows(page, status="finished")
        expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_ten_tabs_do_not_starve_each_other(visit, server):
    host, context = Person("Red", server.url), visit().context
    tabs = {host.create(): context.new_page() for _ in range(10)}
    for url, tab in tabs.items():
        tab.goto(url)
    for url in tabs:
        Person("Blue", server.url).join(url)
    for tab in tabs.values():
        shows(tab, status="playing")


def test_a_half_typed_name_survives_another_players_joining(visit, server):
    url = Person("Red", server.url).create(players=3)
    page = visit(url)
    page.get_by_label("Your name").press_sequentially("Gre")
    Person("Blue", server.url).join(url)
    expect(page.locator('[data-row="2"]')).to_contain_text("Blue")
    page.keyboard.type("en\n")
    expect(page.locator(".near")).to_contain_text("Green")


def test_coming_back_to_the_tab_does_not_wind_the_clock_back(visit, server):
    page = open_as(visit, dealt(server, clock=600)[0])
    page.clock.install()
    page.reload()
    page.clock.fast_forward(300_000)
    clock = page.locator(".clock.running")
    expect(clock).to_contain_text(re.compile(r"\s[34]:"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(1000)
    assert re.search(r"\s[34]:", clock.text_content())


def test_the_clock_stands_still_while_the_site_cannot_be_reached(visit, server):
    page = open_as(visit, dealt(server, clock=600)[0])
    page.clock.install()
    page.reload()
    page.route("**/table/*", lambda route: route.abort())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("that time is not taken off your clock")).to_be_visible()
    page.clock.fast_forward(700_000)
    page.clock.run_for(500)
    clock = page.locator(".clock.running")
    expect(clock).to_have_class("clock running stopped")
    expect(clock).to_contain_text(re.compile(r"\s(9|10):"))


def test_back_does_not_show_an_old_table_as_if_it_were_live(visit, server):
    first, _ = dealt(server, ["TIP"])
    page = open_as(visit, first)
    page.goto("/rules/")
    first.move(TIP, 0)
    held = []
    page.route("**/live?*", lambda route: route.abort())
    page.route("**/table/*", lambda route: held.append(route))
    with page.expect_request("**/table/*"):
        page.go_back()
    expect(page.locator("#table")).to_have_class(re.compile("stale"))
    expect(page.locator("[name=move]:visible")).to_have_count(0)
    held[0].continue_()
    expect(page.locator("#table")).not_to_have_class(re.compile("stale"))
    shows(page, turn=1)


def test_a_page_finds_its_seat_again_after_a_login_in_another_tab(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second)
    page.route("**/live?*", lambda route: route.abort())  # A stream would keep the old cookie.
    page.reload()
    seat, cookies = second.look()["you"], page.context.cookies()
    page.context.clear_cookies()  # The game has changed, and the new cookie is still on its way.
    first.move(TIP, 0)
    shows(page, you="", turn=1)
    page.context.add_cookies(cookies)
    shows(page, you=seat)


def test_a_page_that_wakes_after_a_logout_has_no_seat(visit, server):
    page = open_as(visit, dealt(server)[0])
    page.context.clear_cookies()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    shows(page, you="")
    expect(page.locator(".tray")).to_contain_text("You are watching")


def test_the_rows_are_announced_with_their_words_apart(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second)
    first.move(TIP, 0)
    expect(page.locator("#announcer")).to_contain_text("The House: large pointing left")
    expect(page.locator("#announcer")).to_contain_text(f"{second.name}, you: ")


def test_back_does_not_tell_again_the_turns_that_were_seen(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second)
    first.move(TIP, 0)
    shows(page, turn=1)
    page.goto("/rules/")
    page.add_init_script("""new MutationObserver(() => {
        window.retold ||= Boolean(document.querySelector(".telling"));
    }).observe(document, { subtree: true, attributeFilter: ["class"] })""")
    page.go_back()
    shows(page, turn=1)
    expect(page.locator("#table")).not_to_have_class(re.compile("stale"))
    assert not page.evaluate("window.retold")


def test_the_count_of_waiting_games_leaves_out_the_one_on_the_table(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second)
    first.move(TIP, 0)
    expect(page).to_have_title(re.compile("●"))
    # Dealing may have left other games waiting.
    others = str(int(second.look()["waiting"]) - 1)
    for each in (page, open_as(visit, second, java_script_enabled=False)):
        expect(each.locator("#waiting b")).to_have_text(others)
