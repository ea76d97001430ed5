"""The second tap of a double tap presses no button that the first one brought."""

import pytest
from playwright.sync_api import expect

from games.puzzles.puzzle import Puzzle
from tests.browser.finger import centre
from tests.browser.tables import at_rest, dealt, open_as, press
from tests.puzzles.solvers import BEST_ID, wrong_moves

# The guard's time stands still until a test lets it go, however slow the machine is.
HOLD_TIME = """
    const [realNow, realTimeout] = [Date.now, setTimeout];
    const inGuard = () => new Error().stack.includes("/taps.") && !sessionStorage.released;
    const waiting = [];
    Date.now = () => (inGuard() ? 1 : realNow());
    window.setTimeout = (act, ...rest) =>
        inGuard() ? waiting.push(act) : realTimeout(act, ...rest);
    window.letTimePass = () => {
        sessionStorage.released = true;
        for (const act of waiting) act();
    };
    addEventListener("submit", () => sessionStorage.sent = +(sessionStorage.sent ?? 0) + 1, true);
"""


def hold_time(page):
    page.add_init_script(HOLD_TIME)
    page.reload()
    at_rest(page)


def forms_sent(page):
    return page.evaluate("+(sessionStorage.sent ?? 0)")


@pytest.fixture
def answered(visit, solved):
    """A puzzle's verdict, on a phone."""
    page = visit(f"/puzzles/{BEST_ID}/", has_touch=True, reduced_motion="reduce")
    press(page, wrong_moves(Puzzle.from_id(BEST_ID))[0])
    expect(page.get_by_role("link", name="Next puzzle")).to_be_visible()
    return page


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_on_next_puzzle_it_does_not_give_the_new_one_up(answered, pointer):
    page, give_up = answered, answered.get_by_role("button", name="Show the answer")
    tap = page.touchscreen.tap if pointer == "finger" else page.mouse.click
    verdict = page.url
    page.goto("/puzzles/")
    spot = centre(give_up)
    page.goto(verdict)
    hold_time(page)
    with page.expect_navigation():
        tap(*spot)
    tap(*spot)
    expect(give_up).to_be_visible()
    assert forms_sent(page) == 0
    page.evaluate("letTimePass()")
    tap(*spot)
    expect(page.locator("#prompt")).to_have_text("The answer")


def test_a_quick_tap_somewhere_else_is_taken(answered):
    page = answered
    hold_time(page)
    with page.expect_navigation():
        page.get_by_role("link", name="Next puzzle").tap(position={"x": 5, "y": 5})
    page.touchscreen.tap(*centre(page.get_by_role("button", name="Show the answer")))
    expect(page.locator("#prompt")).to_have_text("The answer")


def test_on_decline_it_presses_nothing_on_the_card_that_follows(visit, server):
    red, blue = dealt(server)
    blue.resign()
    page = open_as(visit, red, has_touch=True, reduced_motion="reduce")
    at_rest(page)
    rematch = page.get_by_role("button", name="Play again")
    open_as(visit, blue).get_by_role("button", name="Play again").click()
    decline = page.get_by_role("button", name="Decline")
    expect(decline).to_be_visible()
    hold_time(page)
    x, y = centre(decline)
    page.touchscreen.tap(x, y + 12)
    expect(decline).to_be_hidden()
    expect(page.locator(".end .just-arrived")).to_have_text("Play again")
    page.touchscreen.tap(x, rematch.bounding_box()["y"] + 2)  # A finger wanders.
    assert forms_sent(page) == 1
    page.evaluate("letTimePass()")
    with page.expect_navigation():
        rematch.tap()
    assert forms_sent(page) == 2
