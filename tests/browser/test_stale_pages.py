"""A page that Back or a sleeping tab has left behind mends itself."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.accounts.steps import sign_up
from tests.browser.tables import open_as, shows, table
from tests.people import Person

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
# Playwright turns the back/forward cache off, so this stands in for a page that comes out of it.
RESTORE = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"


@pytest.fixture
def pair(server):
    """Two people with one game, the one to move first."""
    red, blue = Person("Red", server.url), Person("Blue", server.url)
    blue.join(red.create())
    return (red, blue) if red.look().moves else (blue, red)


def move(person):
    shown = person.look()
    person.move(shown.moves[0], shown["turn"])


@pytest.mark.parametrize("path", ["/", "/games/"])
@pytest.mark.parametrize("way_back", ["back", RESTORE, WAKE], ids=["back", "cache", "wake"])
def test_a_list_does_not_go_on_saying_that_it_is_your_turn(visit, pair, path, way_back):
    page = open_as(visit, pair[0], path)
    expect(page.locator("main")).to_contain_text("Your turn")
    expect(page.locator("#waiting")).to_be_visible()
    if way_back == "back":
        page.locator(".games a").click()
        page.wait_for_selector("#live", state="attached")
    move(pair[0])
    page.go_back() if way_back == "back" else page.evaluate(way_back)
    expect(page.locator(".games .tag")).to_have_text(f"{pair[1].name} to move")
    expect(page.locator("#waiting")).to_be_hidden()


def test_back_to_a_newcomers_first_page_shows_the_game_that_was_begun_there(visit):
    page = visit()
    page.get_by_role("button", name="The computer").click()
    page.wait_for_selector("#live", state="attached")
    page.wait_for_load_state()
    page.go_back()
    expect(page.locator(".games b")).to_have_text("Easy computer")


def test_what_was_typed_survives_the_mending(visit, pair):
    page = open_as(visit, pair[0], "/games/?players=2")
    page.get_by_label("Opponent").fill("Half a na")
    move(pair[0])
    page.evaluate(RESTORE)
    expect(page.locator(".games .tag")).to_contain_text("to move")
    expect(page.get_by_label("Opponent")).to_have_value("Half a na")


def test_back_to_a_question_that_has_been_settled_leads_to_the_table(visit, pair):
    page = open_as(visit, pair[0], f"{pair[0].game_url}resign/")
    page.goto("/rules/")
    pair[1].resign()
    page.go_back()
    expect(page.locator("#table")).to_have_attribute("data-status", "finished")


def test_any_page_mends_the_menus_count_as_it_wakes(visit, pair):
    page = open_as(visit, pair[1], "/rules/")
    move(pair[0])
    page.evaluate(WAKE)
    expect(page.locator("#waiting b")).to_have_text("1")


def test_with_no_script_back_to_the_list_asks_for_it_again(visit, pair):
    page = open_as(visit, pair[0], "/games/", java_script_enabled=False)
    page.goto("/rules/")
    move(pair[0])
    page.go_back()
    expect(page.locator(".games .tag")).to_contain_text("to move")


def test_a_table_follows_a_change_of_language_in_another_window(visit, pair):
    page = open_as(visit, pair[1])
    other = page.context.new_page()
    other.goto("/rules/")
    other.get_by_role("button", name="Polski").click()
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    move(pair[0])
    shows(page, turn=1)
    expect(page.locator(".you")).to_have_text("ty")


def test_a_table_gives_up_its_seat_after_a_logout_in_another_window(visit, pair):
    sign_up(pair[1], f"leaver{uuid4().hex[:8]}")
    page = open_as(visit, pair[1])
    shows(page, you=pair[1].look()["you"])
    other = page.context.new_page()
    other.goto("/me/")
    with other.expect_navigation():
        other.get_by_role("button", name="Log out", exact=True).click()
    move(pair[0])
    shows(page, turn=1)
    assert table(page).get_attribute("data-you") == ""


def test_a_removed_message_leaves_an_open_table(visit, server, pair):
    page, (_reader, sender) = open_as(visit, pair[0]), pair
    rude = f"Rude at {sender.game_url}"
    for text in ("Hello", rude):
        sender.post(f"{sender.game_url}chat/", text=text)
    expect(page.locator("#chat .words")).to_have_text(["Hello", rude])
    remove = f"from games.social import chat; chat.remove(Message.objects.filter(text='{rude}'))"
    server.run("shell", "-c", remove).check_returncode()
    expect(page.locator("#chat .words")).to_have_text(["Hello"])
    expect(page.get_by_text(rude)).to_have_count(0)


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(visit):
    page = visit("/rules/")
    field = '<input type="file" id="picture" data-most-bytes="3" data-too-large="Too large">'
    page.evaluate("html => document.querySelector('main').innerHTML = html", field)
    for content, complaint in [(b"four", "Too large"), (b"two", "")]:
        file = {"name": "a.png", "mimeType": "image/png", "buffer": content}
        page.set_input_files("#picture", file)
        assert page.evaluate("picture.validationMessage") == complaint
