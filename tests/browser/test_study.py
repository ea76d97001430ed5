import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.finger import Finger
from tests.browser.tables import at_rest, open_as, press_any, shows
from tests.browser.test_one_screen import OVERFLOW, SCREENS, assert_fits
from tests.people import Person, play_out, soup
from tests.servers import wait_for

NOTE_WHETHER_A_SECOND_TAP_WOULD_LAND = """document.body.addEventListener("game:changed", () => {
    const { pointerEvents } = getComputedStyle(document.querySelector(".onward"));
    document.body.dataset.secondTap = pointerEvents;
})"""


@pytest.fixture(scope="module")
def red(server):
    """A guest who has played the computer until one review holds a mistake, six times or more."""
    red = Person("Red", site=server.url)
    wait_for(lambda: "Refresh" not in red.get("/analysis/").headers, seconds=180)
    for seed in range(50):
        red.create(bots="easy")
        play_out(red, seed=seed)
        if seed >= 5 and soup(red.get(f"{red.game_url}review/")).select(".exercises"):
            return red
    pytest.fail("Fifty games of random moves had no mistake.")


def touch_move(page, move):
    """Find the piece that has this landing, and tap both with a finger."""
    finger, (action, target, _) = Finger(page), move.split(" ", 2)
    if page.locator(".wild").count():
        page.locator(f".wild [data-action={action}]").click()
    row = "[data-row=house]" if target == "house" else ".near"
    landing = page.locator(f'[data-landing="{move}"]')
    for piece in page.locator(f"{row} [data-piece]").all():
        finger.tap(piece)
        if landing.count():
            return finger.tap(landing)
        page.keyboard.press("Escape")
    pytest.fail(f"No piece leads to {move}.")


def test_a_mistake_is_put_right_by_touch_and_the_chart_and_list_follow(visit, red):
    address = f"{red.game_url}review/"
    turns = red.get(f"/api/v1{red.game_url}review").json()["turns"]
    mistake = next(turn for turn in turns if turn["seat"] == 1 and turn["reason"])
    page = open_as(visit, red, address, has_touch=True, reduced_motion="reduce")
    page.evaluate(NOTE_WHETHER_A_SECOND_TAP_WOULD_LAND)
    page.get_by_role("link", name="Next mistake").click()
    shows(page, number=mistake["number"], roll=mistake["roll"])
    expect(page.locator("body")).to_have_attribute("data-second-tap", "none")
    at_rest(page)
    expect(page.locator(f"[data-goes-to='{mistake['number']}'][aria-current]")).to_have_count(2)
    for part in page.locator(".board, .tray, .stepper").all():
        expect(part).to_be_in_viewport(ratio=0.99)

    if mistake["best"] == "PASS":
        page.get_by_role("button", name="Skip").click()
    else:
        touch_move(page, mistake["best"])
    expect(page.locator("#verdict")).to_contain_text("That is the best move.")
    expect(page.locator(f"[data-reason={mistake['reason']}] .reason-sentence")).to_be_in_viewport()
    assert_accessible(page)

    page.set_viewport_size({"width": 1280, "height": 720})
    page.locator("#chances a").first.click()
    shows(page, turn=1)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#turn-2 a")).to_have_attribute("aria-current", "step")
    assert page.url.endswith(f"{address}?turn=2")
    assert page.evaluate(OVERFLOW) == [0, 0]


def test_a_position_is_set_up_by_touch_and_its_address_shows_the_same(visit, red):
    page = visit("/analysis/", has_touch=True, reduced_motion="reduce")
    finger, far = Finger(page), page.locator("[data-row='2']")
    finger.drag(far.locator("[data-piece=S]"), page.locator("[data-landing='2 S LM']"))
    expect(far).to_have_attribute("data-trio", "S LM")
    finger.tap(page.locator("[data-row=house] [data-piece=L]"))
    page.get_by_role("button", name="The large pyramid stands up").click()
    expect(page.locator("[data-row=house]")).to_have_attribute("data-trio", "L S M>")
    page.locator("#roll-TIP").click()
    shows(page, roll="TIP")
    touch_move(page, "TIP own L> M> S>")
    expect(page.locator("#prompt")).to_have_text("Player 2 to move")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".ranking a")).to_have_count(2)
    assert_accessible(page)

    plain = visit(page.url, java_script_enabled=False)
    expect(plain.locator("[data-row='2']")).to_have_attribute("data-trio", "S LM")
    plain.get_by_role("link", name="Change: The House").click()
    plain.get_by_label("large pointing right; medium pointing right; small pointing right").click()
    expect(plain.locator(".ranking b").first).to_have_text("100.0%")


def test_a_hint_opens_at_the_table_and_plays_its_move(visit, red, server):
    player = Person("Red", site=server.url)
    player.create(bots="easy")
    page = open_as(visit, player)
    # A first move has pointers in place of the hint's button.
    page.evaluate("localStorage.setItem('treehouse:has-moved', true)")
    page.reload()
    turn = player.look()["turn"]
    page.get_by_role("link", name="Hint").click()
    expect(page.get_by_role("button", name="Play this move")).to_be_focused()
    expect(page.locator(".hint")).to_have_css("opacity", "1")
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("#table")).not_to_have_attribute("data-turn", turn)
    expect(page.locator(".hint")).to_have_count(0)


def test_the_coach_comments_and_the_table_still_fits_one_screen(visit, red, server):
    player = Person("Red", site=server.url)
    player.create(players=4, bots=["easy"] * 3)
    # A dig in the House has the most pictures, and the longest instruction.
    while not ((shown := player.look())["roll"] == "DIG" and len(shown.moves) > 10):
        player.create(players=4, bots=["easy"] * 3)
    page = open_as(visit, player, locale="pl", reduced_motion="reduce")
    page.locator("#coach-switch").click()
    expect(page.locator(".coach")).to_be_visible()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page)
    page.set_viewport_size(PHONE)
    while True:
        press_any(page)
        page.wait_for_selector(".coach [data-grade], .end")
        if not page.locator(".end").count():
            break
        # A bot can win in the first round, and a finished game has no comment.
        while player.look(player.create(players=4, bots=["easy"] * 3))["status"] != "playing":
            pass
        page.goto(player.game_url)
    expect(page.locator(".coach [data-grade]")).to_be_in_viewport(ratio=1)
    expect(page.locator("#announcer")).to_contain_text(page.locator(".remark b").inner_text())
    assert_accessible(page)


def test_the_worker_fills_in_the_profile(visit, red):
    wait_for(lambda: soup(red.get("/me/profile/")).select(".trend"), seconds=180)
    page = open_as(visit, red)
    page.goto("/me/profile/")
    expect(page.get_by_role("img", name="Accuracy in each game")).to_be_visible()
    assert_accessible(page)


def test_the_longest_names_do_not_widen_the_review(visit, server, red):
    people = [Person(f"{letter * 19} {letter * 20}", server.url) for letter in "WMGD"]
    url = people[0].create(players=4)
    for person in people[1:]:
        person.join(url)
    play_out(*people)
    page = visit(f"{url}review/")
    expect(page.locator(".scorecards")).to_be_visible()
    assert_accessible(page)
