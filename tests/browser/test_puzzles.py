from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from games.puzzles.puzzle import Puzzle
from games.rules import Move
from tests.browser.accessibility import assert_accessible
from tests.browser.finger import Finger
from tests.browser.tables import at_rest, press
from tests.puzzles.solvers import BEST_ID, ROUTE_ID, answer, wrong_moves

ROUTE = Puzzle.from_id(ROUTE_ID)


def headline(page):
    return expect(page.locator("#prompt"))


def route_steps():
    """Each move of the route's answer, and the pieces that are picked up for it."""
    position = ROUTE.position
    for move in map(Move.parse, answer(ROUTE)):
        yield move, move.pieces_taken(position.trio(1))
        position = position.after(move)


def test_a_finger_solves_a_daily_route_and_the_result_stays(visit):
    page = visit("/puzzles/daily/2026-01-07/", has_touch=True, is_mobile=True)
    finger = Finger(page)
    assert_accessible(page)
    for done, (move, pieces) in enumerate(route_steps()):
        expect(page.locator(".route-dice .done")).to_have_count(done)
        at_rest(page)
        finger.drag(
            page.locator(f"[data-piece={pieces}]"), page.locator(f'[data-landing="{move}"]')
        )
    headline(page).to_have_text("Solved!")
    page.reload()
    assert "🟩⬜⬜ 1/3" in page.locator("#result").input_value()
    assert_accessible(page)
    page.get_by_role("link", name="Other days").click()
    assert_accessible(page)


def test_the_keyboard_solves_a_route(visit):
    page = visit(f"/puzzles/{ROUTE_ID}/", reduced_motion="reduce")
    for done, move in enumerate(answer(ROUTE)):
        expect(page.locator(".route-dice .done")).to_have_count(done)
        at_rest(page)
        while page.evaluate("document.activeElement.value") != move:
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    headline(page).to_have_text("Solved!")
    expect(page.locator("#announcer")).to_contain_text("Solved!")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_wrong_move_shows_the_reason_with_the_way_on_in_view(visit, solved, scripts):
    page = visit(f"/puzzles/{BEST_ID}/", java_script_enabled=scripts, reduced_motion="reduce")
    at_rest(page)
    press(page, wrong_moves(Puzzle.from_id(BEST_ID))[0])
    headline(page).to_have_text("Not quite")
    onward = page.get_by_role("link", name="Next puzzle")
    if scripts:
        expect(page.locator(".reason-sentence")).to_be_in_viewport()
        expect(onward).to_be_in_viewport()
        assert_accessible(page)
    onward.click()
    expect(page.locator("form.offer")).not_to_have_attribute("data-puzzle", BEST_ID)


def test_the_second_half_of_a_double_tap_gives_nothing_up(visit, solved):
    page = visit("/puzzles/daily/2026-01-09/", has_touch=True)
    expect(page.locator(".pointer.tap")).to_be_hidden()
    # What a tap on each new button would hit, at the moment that it arrives.
    page.evaluate(
        """document.addEventListener("game:changed", () => {
            window.tappable = [...document.querySelectorAll(".next a, .next button")]
                .map((each) => getComputedStyle(each).pointerEvents);
        }, true)"""
    )
    press(page, wrong_moves(Puzzle.from_id(BEST_ID))[-1])
    headline(page).to_have_text("Not quite")
    assert page.evaluate("window.tappable") == ["none", "none"]
    page.get_by_role("button", name="Give up").tap()
    expect(page.locator(".reason-moves .best")).to_be_visible()


# At any moment, at least one of these is not on UTC's day.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_daily_follows_the_browsers_day(visit, zone):
    page = visit("/puzzles/archive/", timezone_id=zone)
    today = datetime.now(ZoneInfo(zone)).date()
    expect(page.locator(".daily-card")).to_have_attribute("data-today", str(today))


def test_a_route_is_tapped_out_in_other_engines(engine, server):
    engine.open(f"{server.url}/puzzles/{ROUTE_ID}/")
    for done, (move, pieces) in enumerate(route_steps()):
        engine.wait(lambda done=done: len(engine.find_all(".route-dice .done")) == done)
        engine.find("#table:not(.guarded, .telling)")
        engine.tap(f"[data-piece={pieces}]")
        engine.tap(f'[data-landing="{move}"]')
    engine.find(".puzzle-answer[data-solved=true]")
