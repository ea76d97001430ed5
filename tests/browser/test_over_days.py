"""What only a browser shows of a game over days: telling, typed names, and having no signal."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import dealt, from_menu, open_as, press, shows
from tests.people import Person
from tests.servers import Server

TIP = "TIP own L> M> S>"
LIKE_PLAIN_HTTP = """
delete Navigator.prototype.share;
delete Navigator.prototype.clipboard;
addEventListener("copy", () => (window.copied = document.activeElement.value));
"""


def test_tell_shares_or_copies_once_the_other_has_left(visit, server):
    first, second = dealt(server, ["TIP"])
    gone = open_as(visit, second)
    gone.goto("/rules/")
    page = open_as(visit, first, reduced_motion="reduce")
    press(page, TIP)
    expect(page.get_by_text("Tell me when it is my turn")).to_be_visible()
    assert_accessible(page)
    text, url = f"{second.name}, it is your turn in Treehouse.", f"{page.url}?turn=1"
    page.evaluate("() => { navigator.share = async (message) => (window.shared = message); }")
    page.locator("#tell.primary").click()
    assert page.evaluate("window.shared") == {"text": text, "url": url}
    page.evaluate(f"() => {{ delete navigator.share; {LIKE_PLAIN_HTTP} }}")
    page.locator("#tell").click()
    expect(page.locator("#alert")).to_contain_text("copied")
    assert page.evaluate("window.copied") == f"{text} {url}"
    with gone.expect_response("**/here/"):
        gone.goto(url)
    page.reload()
    expect(page.locator("#tell.quiet")).to_be_visible()


def test_a_typed_name_survives_the_lesson_and_another_language(visit, server):
    page = visit(url := Person("Red", server.url).create())
    page.get_by_label("Your name").fill("Marta")
    page.locator(".invitation a[href^='/learn/']").click()
    page.locator(f"a[href='{url}']").first.click()
    expect(page.locator("#name")).to_have_value("Marta")
    page.locator("#menu > summary").click()
    page.get_by_role("button", name="Polski").click()
    expect(page.get_by_label("Twoje imię")).to_have_value("Marta")


def test_a_move_with_no_signal_is_sent_once_by_itself(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, first)
    page.context.set_offline(True)
    press(page, TIP)
    expect(page.locator(".detail")).to_contain_text("Your move is saved")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/move/", lose_the_answer, times=1)
    page.route("**/move/", lambda route: route.fulfill(body="Log in to this Wi-Fi"), times=1)
    page.context.set_offline(False)
    shows(page, turn=1)
    page.wait_for_function("() => localStorage['treehouse:unsent'] === '{}'")
    expect(page.locator("#alert")).to_be_empty()
    assert second.look()["turn"] == "1"


def test_a_saved_move_that_comes_too_late_is_not_played(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, first)
    page.context.set_offline(True)
    press(page, TIP)
    expect(page.locator(".detail")).to_contain_text("Your move is saved")
    second.resign()
    page.context.set_offline(False)
    expect(page.locator("#alert")).to_contain_text("could not be played. This game is over.")
    shows(page, status="finished", turn=1)


def test_the_site_has_its_own_offline_page_and_a_saved_move_outlives_the_table(visit, tmp_path):
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"}) as server:
        first, second = dealt(server, ["TIP"])
        page = open_as(visit, first, service_workers="allow")
        page.evaluate("() => { navigator.serviceWorker.ready.then(() => (window.ready = true)); }")
        page.wait_for_function("() => window.ready")
        server.stop()
        press(page, TIP)
        expect(page.locator(".detail")).to_contain_text("Your move is saved")
        from_menu(page, "Your settings")
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
        expect(page.locator("#unsent")).to_be_visible()
        server.start()
        expect(page.locator("#main")).to_be_visible()
        page.wait_for_function("() => localStorage['treehouse:unsent'] === '{}'")
        assert second.look()["turn"] == "1"
