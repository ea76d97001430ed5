import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import from_menu
from tests.people import Person


def open_game(page, name):
    page.get_by_role("link", name="Open a public game").click()
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("#table")


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join the game").click()
    expect(page.locator("#table")).to_have_attribute("data-status", "playing")


def open_chat(page):
    page.locator("#chat-sheet > summary").click()


def say(page, text):
    field = page.get_by_label("Your message")
    field.fill(text)
    field.press("Enter")
    expect(field).to_have_value("")


def resign(page):
    from_menu(page, "Give up this game")
    page.get_by_role("button", name="Resign").click()


@pytest.fixture
def pair(visit):
    """Makes Red's and Blue's pages, at one table."""

    def seated(**options):
        red = visit("/lobby/", **options)
        open_game(red, "Red")
        blue = visit(red.url, **options)
        join(blue, "Blue")
        return red, blue

    return seated


def test_a_new_game_appears_in_the_lobby_without_disturbing_its_form(visit):
    looking, name = visit("/lobby/"), f"Host {secrets.token_hex(3)}"
    looking.get_by_label("Your name").fill("Bl")
    open_game(visit("/lobby/"), name)
    expect(looking.get_by_role("link", name=name)).to_be_visible()
    expect(looking.get_by_label("Your name")).to_be_focused()
    expect(looking.get_by_label("Your name")).to_have_value("Bl")
    assert_accessible(looking)


def test_a_refresh_of_the_lobby_moves_nothing_on_the_page(visit, server):
    first, second = (Person(name, server.url) for name in ("First", "Second"))
    staying, going = first.create(public="on"), second.create(public="on")
    page = visit("/lobby/", has_touch=True)
    fixed = [page.locator(f'a[href="{staying}"]'), page.locator("#open")]
    places = [each.bounding_box() for each in fixed]
    second.post(f"{going}cancel/")
    for _ in range(3):
        second.create(public="on")
    expect(page.locator(f'a[href="{going}"]')).to_have_count(0, timeout=15_000)
    assert [each.bounding_box() for each in fixed] == places


def test_a_message_arrives_live_and_disturbs_neither_typing_nor_the_table(pair):
    red, blue = pair()
    expect(red.locator("#table")).to_have_attribute("data-status", "playing")
    open_chat(red)
    open_chat(blue)
    field = red.get_by_label("Your message")
    field.fill("half a thou")
    table, place = red.locator("#table").element_handle(), field.bounding_box()
    say(blue, "<b>good luck</b>")
    for page in (red, blue):
        expect(page.locator("#chat li")).to_have_text(["Blue: <b>good luck</b>"])
    expect(red.locator("#announcer")).to_contain_text("Blue: <b>good luck</b>")
    expect(field).to_be_focused()
    expect(field).to_have_value("half a thou")
    assert table.evaluate("table => table.isConnected")
    assert field.bounding_box() == place
    say(red, "you too")
    say(blue, "thanks")
    expect(red.locator("#chat li")).to_have_count(3)
    assert_accessible(red)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["hi", "gg", "nice move"], ["hi", "gg", "nice move"]),
        (["ok", "ok"], ["ok", "ok"]),
        (["hi", ""], ["hi"]),
    ],
)
def test_messages_typed_before_the_site_answers_end_where_enter_was_pressed(pair, typed, said):
    red, blue = pair()
    open_chat(blue)
    held, field = [], blue.get_by_label("Your message")
    blue.route("**/chat/", lambda route: held.append(route), times=1)
    for text in typed:
        field.press_sequentially(text)
        field.press("Enter")
    field.press_sequentially("half a")
    held[0].continue_()
    expect(field).to_have_value("half a")
    expect(red.locator("#chat li")).to_have_text([f"Blue: {text}" for text in said])


def test_a_message_is_flagged_until_the_chat_has_been_opened(pair):
    red, blue = pair()
    open_chat(blue)
    say(blue, "hello")
    unread = red.locator("#unread")
    expect(unread).to_contain_text("hello")
    red.reload()
    expect(red.locator("#chat-count")).to_have_text("1")
    assert_accessible(red)
    red.reload()  # The bubble shows for only a few seconds.
    unread.click()
    expect(unread).to_be_hidden()
    red.reload()
    expect(red.locator("#chat li")).to_have_count(1)
    expect(unread).to_be_hidden()


def test_a_message_reaches_an_opponent_who_has_gone_to_the_rematch(pair):
    red, blue = pair()
    resign(blue)
    blue.get_by_role("button", name="Play again").click()
    expect(blue.locator("#table")).to_have_attribute("data-status", "waiting")
    open_chat(red)
    say(red, "one moment")
    blue.get_by_role("link", name="one moment").click()
    for _ in range(2):
        say(blue, "ok")
    expect(red.locator("#chat li")).to_have_text(["Red: one moment", "Blue: ok", "Blue: ok"])


def test_a_rematch_is_offered_live_declined_offered_again_and_played(pair):
    red, blue = pair()
    resign(blue)
    blue.get_by_role("button", name="Play again").click()
    expect(red.locator("#announcer")).to_contain_text("Blue offers a rematch.")
    assert_accessible(red)
    red.get_by_role("button", name="Decline").click()
    blue.get_by_role("link", name="Back to the last game").click()
    red.get_by_role("button", name="Play again").click()
    blue.get_by_role("button", name="Accept").click()
    for page in (red, blue):
        expect(page.locator("#table")).to_have_attribute("data-status", "playing")
    resign(blue)
    expect(red.locator("#score")).to_have_text("You lead Blue 2–0")


def test_chat_reports_and_blocks_work_with_no_script(pair):
    red, blue = pair(java_script_enabled=False)
    red.reload()
    open_chat(blue)
    blue.get_by_role("link", name="Chat").click()
    say(blue, "something rude")
    open_chat(red)
    red.get_by_role("link", name="Chat").click()
    red.get_by_role("link", name="Report").click()
    red.get_by_label("Block this player too").check()
    red.get_by_role("button", name="Send the report").click()
    expect(red.get_by_role("button", name="Unblock")).to_be_visible()
    expect(red.get_by_text("something rude")).to_have_count(0)


def test_the_other_pages_are_accessible(pair):
    red, blue = pair()
    open_chat(blue)
    say(blue, "w" * 500)
    table = red.url
    for path in (f"{table}chat/1/report/", "/challenge/", "/leaderboard/", f"{table}chat/"):
        red.goto(path)
        assert_accessible(red)
    red.get_by_role("button", name="Mute").click()
    expect(red.get_by_role("button", name="Unmute")).to_be_visible()
    red.goto("/me/blocks/")
    assert_accessible(red)
