import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.finger import Finger, centre
from tests.browser.tables import LESSON, LESSON_GAME, at_rest, dealt, open_as, shows
from tests.people import Person

TIP = "TIP own L> M> S>"
PHONE = {"has_touch": True, "is_mobile": True}


def landing(page, move):
    return page.locator(f'[data-landing="{move}"]')


def large_piece_lies_down(page, lying=True):
    piece = expect(page.locator('.near .pieces > [href="#L"]'))
    (piece.to_have_attribute if lying else piece.not_to_have_attribute)(
        "transform", re.compile(r"rotate\(106\)")
    )


@pytest.fixture
def mover(visit, server):
    """The page of a player who must tip their tree."""
    return open_as(visit, dealt(server, ["TIP"])[0], **PHONE)


def test_a_finger_drags_every_kind_of_move(visit):
    page = visit("/learn/", reduced_motion="reduce", **PHONE)
    finger = Finger(page)
    for number, (pieces, move) in enumerate(LESSON, 1):
        expect(page.locator("#prompt")).to_have_text(f"Step {number} of 7")
        finger.drag(page.locator(f"[data-piece={pieces}]"), landing(page, move))
        expect(page.locator("#prompt")).to_have_text("A match!")
        at_rest(page)
        finger.tap(page.locator(".next .primary"))
    for number, (pieces, move) in enumerate(LESSON_GAME):
        shows(page, turn=2 * number)
        at_rest(page)
        finger.drag(page.locator(f"[data-piece={pieces}]"), landing(page, move))
    expect(page.locator("#prompt")).to_have_text("You win!")
    at_rest(page)
    finger.tap(page.locator(".next .primary"))
    expect(page.locator("#table[data-game]")).to_contain_text("Easy computer")


def test_a_piece_is_dragged_with_a_mouse(visit, server):
    page = open_as(visit, dealt(server, ["TIP"])[0])
    page.mouse.move(*centre(page.locator("[data-piece]")))
    page.mouse.down()
    page.mouse.move(*centre(landing(page, TIP)), steps=4)
    page.mouse.up()
    expect(page.locator(".near")).to_have_attribute("data-trio", "L> M> S>")


def test_a_drag_past_the_outermost_landing_takes_it(visit, server):
    page = open_as(visit, dealt(server, ["TIP"])[0], viewport={"width": 1280, "height": 720})
    x, y = centre(page.locator("[data-piece]"))
    page.mouse.move(x, y)
    page.mouse.down()
    box = landing(page, TIP).bounding_box()
    page.mouse.move(box["x"] + box["width"] + 80, y, steps=4)
    page.mouse.up()
    expect(page.locator(".near")).to_have_attribute("data-trio", "L> M> S>")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (820, 1100)])
def test_on_one_device_each_row_is_played_where_it_lies(visit, server, width, height):
    red = Person("Red", server.url)
    red.create(players=4, hotseat="on", plain="on")
    size = {"width": width, "height": height}
    page = open_as(visit, red, viewport=size, reduced_motion="reduce", **PHONE)
    finger = Finger(page)
    for turn in range(4):
        shows(page, turn=turn)
        assert page.evaluate("[...document.querySelectorAll('.row')].map(r => r.dataset.row)") == [
            *("2", "3", "4", "house", "1")
        ]
        finger.down(page.locator("[data-piece]").first)
        landings = page.locator("[data-landing]")
        expect(landings.first).to_be_visible()
        for box in (each.bounding_box() for each in landings.all()):
            assert -1 <= box["x"] <= width + 1 - box["width"]
        finger.slide_to(landings.last)
        finger.up()
    shows(page, turn=4)
    flipped = page.locator(".far .stage").evaluate("stage => getComputedStyle(stage).transform")
    assert flipped == ("matrix(1, 0, 0, -1, 0, 0)" if width > 600 else "none")


def test_the_replay_drops_no_tap_that_comes_while_a_turn_is_loading(visit, server):
    people = dealt(server)
    for turn in range(4):
        people[turn % 2].move(people[turn % 2].look().moves[-1], turn)
    page, held = open_as(visit, people[0], f"{people[0].game_url}turns/0/", **PHONE), []
    page.route("**/turns/1/", lambda route: held.append(route))
    onward = centre(page.locator("#step-on"))
    with page.expect_request("**/turns/1/"):
        page.touchscreen.tap(*onward)
    page.touchscreen.tap(*onward)
    page.keyboard.press("ArrowRight")
    held[0].continue_()
    shows(page, turn=3)


def test_the_prompt_and_the_pointers_follow_a_first_move(mover):
    finger, piece = Finger(mover), mover.locator("[data-piece]")
    pointers, prompt = mover.locator(".pointer:visible"), mover.locator(".detail")
    for put_down in (piece, mover.locator(".sign")):
        expect(pointers).to_have_text(["Copy these", "These are yours", "Tap here"])
        expect(prompt).to_contain_text("Match the House to win")
        finger.tap(piece)
        expect(mover.locator("[data-landing]")).to_have_count(2)
        expect(prompt).to_have_text("Now tap a yellow spot.")
        expect(pointers).to_have_count(0)
        finger.tap(put_down)
        expect(mover.locator("[data-landing]")).to_have_count(0)
    shows(mover, turn=0)
    finger.tap(piece)
    finger.tap(landing(mover, TIP))
    shows(mover, turn=1)
    mover.goto("/learn/")
    expect(mover.locator("[data-piece]")).to_be_visible()
    expect(pointers).to_have_count(0)


def test_a_tap_on_the_die_shows_its_action_and_every_sheet_is_accessible(mover):
    mover.locator(".near .dice").tap()
    expect(mover.locator(".faces li:visible p")).to_have_text("Knock over a pyramid or a stack.")
    mover.keyboard.press("Escape")
    for sheet in ("#help", "#menu"):
        mover.locator(f"{sheet} > summary").tap()
        assert_accessible(mover)
        mover.touchscreen.tap(180, 10)
        expect(mover.locator(".sheet[open]")).to_have_count(0)


def test_wild_is_five_actions_and_every_move_can_be_touched(visit, server):
    first = dealt(server, ["WILD"], rules="publisher")[0]
    page = open_as(visit, first, reduced_motion="reduce", **PHONE)
    finger, touched, pictured = Finger(page), set(), set()
    expect(page.locator(".wild [data-action]")).to_have_count(5)
    expect(page.locator("[name=move]:visible")).to_have_count(0)
    assert_accessible(page)
    for action in page.locator(".wild [data-action]").all():
        action.tap()
        for index in range(page.locator("[data-piece]").count()):
            piece = page.locator("[data-piece]").nth(index)
            box = piece.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            finger.tap(piece)
            expect(page.locator("[data-landing]").first).to_be_visible()
            touched |= values(page, "[data-landing]", "data-landing")
            page.keyboard.press("Escape")
            pictured |= values(page, "[name=move]:visible", "value")
    assert touched == pictured == set(first.look().moves)


def values(page, selector, attribute):
    return set(
        page.locator(selector).evaluate_all(f"a => a.map(e => e.getAttribute('{attribute}'))")
    )


def test_a_move_that_hangs_says_so_and_goes_back_if_the_site_fails(mover):
    held = []
    mover.route("**/move/", lambda route: held.append(route))
    with mover.expect_request("**/move/"):
        mover.locator(f'[value="{TIP}"]').click()
    large_piece_lies_down(mover)
    expect(mover.locator(".detail")).to_have_text("Still sending your move…")
    held[0].fulfill(status=500)
    expect(mover.locator("#alert")).to_contain_text("went wrong")
    large_piece_lies_down(mover, False)
    mover.unroute("**/move/")
    mover.get_by_role("button", name="Try again").click()
    shows(mover, turn=1)
    expect(mover.locator("#alert")).to_be_empty()


def test_a_refused_move_goes_back_with_a_message(mover):
    mover.locator("[name=turn]").evaluate("field => field.value = 9")
    mover.locator(f'[value="{TIP}"]').click()
    expect(mover.locator("#alert")).to_contain_text("The game has moved on")
    at_rest(mover)
    large_piece_lies_down(mover, False)


def test_with_the_preview_on_a_move_waits_and_can_be_taken_back(mover):
    sound = mover.get_by_role("button", name="Sound")
    sound.tap()
    mover.locator("#menu > summary").tap()
    mover.get_by_label("Show me each move before it is played").check()
    mover.reload()
    expect(sound).to_have_attribute("aria-pressed", "true")
    mover.locator(f'[value="{TIP}"]').click()
    large_piece_lies_down(mover)
    mover.get_by_role("button", name="Take back").click()
    large_piece_lies_down(mover, False)
    shows(mover, turn=0)
    Finger(mover).drag(mover.locator("[data-piece]"), landing(mover, TIP))
    mover.get_by_role("button", name="Play this move").click()
    shows(mover, turn=1)


def test_a_skip_can_be_taken_back_like_any_move(visit, server):
    page = open_as(visit, dealt(server, ["DIG"])[0])
    page.locator("#menu > summary").click()
    page.get_by_label("Show me each move before it is played").check()
    page.keyboard.press("Escape")
    for answer, turn in (("Take back", 0), ("Play this move", 1)):
        page.get_by_role("button", name="Skip").click()
        page.get_by_role("button", name=answer).click()
        shows(page, turn=turn)


def test_a_double_tap_does_not_answer_the_preview(mover):
    mover.locator("#menu > summary").tap()
    mover.get_by_label("Show me each move before it is played").check()
    mover.clock.install()
    mover.reload()
    at_rest(mover)
    mover.clock.pause_at(mover.evaluate("Date.now()") / 1000 + 1)
    picture = centre(mover.locator(f'[value="{TIP}"]'))
    mover.touchscreen.tap(*picture)
    mover.touchscreen.tap(*picture)
    expect(mover.get_by_role("button", name="Play this move")).to_be_visible()
    mover.clock.resume()
    mover.get_by_role("button", name="Take back").tap()
    large_piece_lies_down(mover, False)
    shows(mover, turn=0)


def test_a_finger_that_came_down_on_the_old_table_does_not_move_on_the_new(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second, reduced_motion="reduce")
    layout = "[...document.querySelectorAll('.row, .tray')].map(e => e.offsetTop)"
    before = page.evaluate(layout)
    page.mouse.move(300, 100)
    page.mouse.down()
    first.move(TIP, 0)
    shows(page, turn=1)
    x, y = centre(page.locator(".offer button:visible").first)
    reaches_button = f"Boolean(document.elementFromPoint({x}, {y}).closest('button'))"
    page.wait_for_timeout(600)
    assert not page.evaluate(reaches_button)
    page.mouse.up()
    at_rest(page)
    assert page.evaluate(reaches_button)
    assert page.evaluate(layout) == before


def test_a_turn_is_played_by_keyboard_and_all_is_announced(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, first)
    region = page.locator("[aria-live]").element_handle()
    wanted = page.get_by_role("button", name="The stack falls to the right: large pointing right;")
    for _ in range(20):
        page.keyboard.press("Tab")
        if wanted.evaluate("button => button === document.activeElement"):
            break
    page.keyboard.press("Enter")
    shows(page, turn=1)
    expect(page.locator("#prompt")).to_be_focused()
    assert f"The stack falls to the right. {second.name} to move." in region.text_content()

    second.move(second.look().moves[0], 1)
    shows(page, turn=2)
    expect(page.locator("#prompt")).to_be_focused()
    told = region.text_content()
    assert "Your turn." in told
    assert f"Rolled: {first.look()['roll'].title()}" in told
    assert "large pointing right; medium pointing right; small pointing right" in told
    assert region.evaluate("region => region.isConnected")
