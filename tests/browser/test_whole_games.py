import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import (
    LESSON,
    LESSON_GAME,
    at_rest,
    from_menu,
    play_to_the_end,
    press_any,
    shows,
    sit_down,
    table,
)


@pytest.mark.parametrize("players", [2, 4])
def test_friends_play_a_whole_game_in_separate_browsers(visit, players):
    pages = sit_down(visit, players, reduced_motion="reduce")
    play_to_the_end(pages)
    winner = pages[int(table(pages[0]).get_attribute("data-winners")) - 1]
    expect(winner.get_by_role("heading", name="You win!")).to_be_visible()
    assert_accessible(winner)

    winner.goto("/games/")
    assert_accessible(winner)
    winner.get_by_role("link", name="Won").click()
    from_menu(winner, "Watch from the start")
    shows(winner, turn=0)
    for key, turn in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)]:
        winner.wait_for_load_state()
        winner.keyboard.press(key)
        shows(winner, turn=turn)
        assert winner.url.endswith(f"/turns/{turn}/")
    assert_accessible(winner)
    winner.locator("#menu > summary").click()
    winner.get_by_role("button", name="Polski").click()
    expect(winner.locator("html")).to_have_attribute("lang", "pl")
    shows(winner, turn=1)


def test_a_whole_game_is_played_with_no_script(visit):
    pages = sit_down(visit, java_script_enabled=False)
    play_to_the_end(pages, before_turn=lambda page: page.reload())
    assert table(pages[0]).get_attribute("data-winners") in ("1", "2")


def test_pass_and_play_leaves_the_rows_in_their_places(visit):
    page = visit("/games/new/?hotseat=on")
    page.get_by_label("Your name").fill("Red")
    page.get_by_role("textbox", name="Player 2").fill("Blue")
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").click()
    first = int(table(page).get_attribute("data-to-move"))
    press_any(page)
    shows(page, you=3 - first)
    expect(page.locator(".bar bdi")).to_have_text(["Blue", "Red"])


def test_the_lesson_is_finished_by_touch_alone(visit):
    page = visit("/learn/", has_touch=True)
    assert_accessible(page)
    for number, (pieces, move) in enumerate(LESSON, 1):
        expect(page.locator("#prompt")).to_have_text(f"Step {number} of 7")
        page.locator(f"[data-piece={pieces}]").tap()
        page.locator(f'[data-landing="{move}"]').tap()
        expect(page.locator("#prompt")).to_have_text("A match!")
        page.get_by_text("Next step").tap()
    for number, (pieces, move) in enumerate(LESSON_GAME):
        shows(page, turn=2 * number)
        at_rest(page)
        page.locator(f"[data-piece={pieces}]").tap()
        page.locator(f'[data-landing="{move}"]').tap()
    page.get_by_text("Play the Easy computer").tap()
    shows(page, you=1, status="playing")


def test_the_dice_of_a_pass_and_play_game_check_out_whoever_began(visit):
    page = visit()
    while not page.locator("[data-to-move='2']").count():
        page.goto("/games/new/?hotseat=on&name=Red")
        page.get_by_role("button", name="Start the game").click()
        shows(page, status="playing")
    from_menu(page, "Give up this game")
    page.get_by_role("button", name="Red resigns").click()
    from_menu(page, "Check that the dice are fair")
    expect(page.locator("#kept-nonce")).to_have_attribute("data-state", "passed")
