import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import at_rest, dealt, open_as, shows

TIP = "TIP own L> M> S>"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def large_piece_lies_down(page, lying=True):
    piece = expect(page.locator('.near > svg > [href="#L"]'))
    (piece.to_have_attribute if lying else piece.not_to_have_attribute)(
        "transform", re.compile(r"rotate\(106\)")
    )


@pytest.fixture
def mover(visit, server):
    """The page of a player who must tip their tree."""
    return open_as(visit, dealt(server, ["TIP"])[0])


def test_a_piece_is_dragged_onto_its_ghost(mover):
    mover.mouse.move(*middle(mover.locator(".touch")))
    mover.mouse.down()
    mover.mouse.move(*middle(mover.locator(f'[data-move="{TIP}"]')), steps=4)
    mover.mouse.up()
    expect(mover.locator(".near")).to_have_attribute("data-trio", "L> M> S>")


def test_a_piece_can_be_put_down_again(mover):
    for put_down in (mover.locator("[data-pieces]").click, mover.locator(".middle").click):
        mover.locator("[data-pieces]").click()
        expect(mover.locator(".ghost")).to_have_count(2)
        put_down()
        expect(mover.locator(".ghost")).to_have_count(0)
    shows(mover, turn=0)


def test_on_wild_the_action_comes_first_and_every_move_can_be_touched(visit, server):
    page = open_as(visit, dealt(server, ["WILD"], rules="publisher")[0], reduced_motion="reduce")
    expect(page.locator(".touch")).to_have_count(0)
    assert_accessible(page)
    reached = set()
    for chip in page.locator(".wild button").all():
        chip.click()
        for grip in page.locator("[data-pieces]").evaluate_all(
            "all => all.map(g => [g.closest('[data-row]').dataset.row, g.dataset.pieces])"
        ):
            spot = page.locator(f'[data-row="{grip[0]}"] [data-pieces={grip[1]}]')
            box = spot.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            spot.click(position={"x": 20, "y": 20})
            reached |= set(
                page.locator("[data-move]").evaluate_all("a => a.map(g => g.dataset.move)")
            )
            page.keyboard.press("Escape")
    assert reached == set(page.locator("[name=move]").evaluate_all("all => all.map(b => b.value)"))


def test_a_move_shows_before_the_answer_and_goes_back_if_the_network_fails(mover):
    held = []
    mover.route("**/move/", lambda route: held.append(route))
    with mover.expect_request("**/move/"):
        mover.locator(f'[value="{TIP}"]').click()
    large_piece_lies_down(mover)
    held[0].abort()
    expect(mover.locator("#alert")).to_contain_text("could not be reached")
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


def test_with_confirming_on_a_move_waits_and_can_be_taken_back(mover):
    mover.get_by_text("Table settings").click()
    mover.get_by_label("Confirm each move").check()
    mover.get_by_label("Quiet sounds").check()
    mover.reload()
    mover.locator(f'[value="{TIP}"]').click()
    large_piece_lies_down(mover)
    mover.get_by_role("button", name="Take back").click()
    large_piece_lies_down(mover, False)
    shows(mover, turn=0)
    mover.locator(f'[value="{TIP}"]').click()
    mover.get_by_role("button", name="Confirm").click()
    shows(mover, turn=1)


def test_a_finger_that_came_down_on_the_old_table_does_not_move_on_the_new(visit, server):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second)
    layout = "[...document.querySelectorAll('.row, .prompt, .tray')].map(e => e.offsetTop)"
    before = page.evaluate(layout)
    page.mouse.move(300, 60)
    page.mouse.down()
    first.move(TIP, 0)
    shows(page, turn=1)
    x, y = middle(page.locator("[name=move]").first)
    page.wait_for_timeout(600)
    assert not page.evaluate(f"document.elementFromPoint({x}, {y}).closest('[name=move]')")
    page.mouse.up()
    at_rest(page)
    assert page.evaluate(f"Boolean(document.elementFromPoint({x}, {y}).closest('[name=move]'))")
    assert page.evaluate(layout) == before


@pytest.mark.parametrize("locale", ["en", "pl"])
def test_four_players_the_house_and_the_moves_fit_a_small_phone(visit, server, locale):
    page = open_as(visit, dealt(server, ["WILD"], players=4, clock=86400)[0], locale=locale)
    for part in page.locator("[data-row], .prompt, .wild, .moves").all():
        expect(part).to_be_in_viewport(ratio=1)
    for control in page.locator("a:visible:not(.skip), button:visible, summary").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.inner_text()


@pytest.mark.parametrize(("motion", "plays"), [("no-preference", True), ("reduce", False)])
def test_coming_back_plays_what_was_missed_unless_motion_is_unwanted(visit, server, motion, plays):
    first, second = dealt(server, ["TIP"])
    page = open_as(visit, second, reduced_motion=motion)
    page.goto("/rules/")
    first.move(TIP, 0)
    page.add_init_script("""
        window.moved = [];
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
          moved.push(this.closest("[data-row]")?.dataset.trio);
          return animate.apply(this, how);
        };""")
    page.goto(second.game_url)
    at_rest(page)
    assert ("L> M> S>" in page.evaluate("moved")) is plays
    page.reload()
    at_rest(page)
    assert page.evaluate("moved") == []
