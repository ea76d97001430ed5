import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import dealt, open_as

NOTE_WHETHER_TAPS_ARE_TAKEN = """document.addEventListener("page:mended", () => {
    window.tapsIgnored ||= getComputedStyle(computer).pointerEvents === "none";
})"""


@pytest.mark.parametrize("locale", ["en", "pl"])
def test_a_newcomer_sees_the_move_and_every_way_on_with_no_scrolling(visit, locale):
    page = visit(has_touch=True, locale=locale)
    ways = ["#play .primary", "#computer button", "[href$='hotseat=on']", ".learn [href='/learn/']"]
    for selector in ["[data-row=house]", "[data-piece]", "#prompt", *ways]:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_the_first_move_is_won_by_touch_and_a_friends_link_is_two_taps_and_a_name_away(visit):
    page = visit(has_touch=True)
    page.locator("[data-piece]").tap()
    landings = page.locator("[data-landing]")
    expect(landings).to_have_count(4)
    max(landings.all(), key=lambda landing: landing.bounding_box()["x"]).tap()
    expect(page.locator("#table")).to_have_attribute("data-winners", "1")
    page.get_by_role("link", name="Play a friend").tap()
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Marta")
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("#table[data-status=waiting]")).to_contain_text("Marta")


@pytest.mark.parametrize("script", [True, False])
def test_a_wrong_move_by_keyboard_can_be_tried_again(visit, script):
    page = visit(java_script_enabled=script, reduced_motion="reduce")
    wrong = page.locator("[name=move][value='HOP own S <L M>']")
    wrong.focus()
    expect(wrong).to_be_in_viewport(ratio=1)
    wrong.press("Enter")
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("[name=move]")).to_have_count(4)


def test_a_game_comes_forward_by_itself_when_it_is_your_turn(visit, server):
    mover, other = dealt(server, ["TIP"])
    page = open_as(visit, other, "/")
    page.locator(".games a").focus()
    page.evaluate(NOTE_WHETHER_TAPS_ARE_TAKEN)
    mover.move("TIP own L> M> S>", 0)
    expect(page.locator("#in-play h2")).to_have_text("Your turn 1")
    expect(page.locator(".games a")).to_contain_text(f"{mover.name} played Tip")
    expect(page.locator(".games a")).to_be_focused()
    expect(page.locator("#waiting b")).to_have_text("1")
    assert page.evaluate("tapsIgnored")  # For a moment, as the buttons below have moved.
    page.locator("#computer button").click()
    expect(page.locator("#table")).to_have_attribute("data-status", "playing")
