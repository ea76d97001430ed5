import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def test_the_first_move_is_won_by_touch_and_keeps_a_typed_name(visit):
    page = visit(has_touch=True)
    page.get_by_label("Your name").fill("Marta")
    page.locator("[data-piece]").tap()
    landings = page.locator("[data-landing]")
    expect(landings).to_have_count(4)
    max(landings.all(), key=lambda landing: landing.bounding_box()["x"]).tap()
    expect(page.locator("#table")).to_have_attribute("data-winners", "1")
    assert_accessible(page)
    page.get_by_role("link", name="Play a real game").tap()
    page.get_by_role("button", name="Play the computer").tap()
    expect(page.locator("#table[data-game]")).to_contain_text("Marta")


@pytest.mark.parametrize("script", [True, False])
def test_a_wrong_move_can_be_tried_again_and_options_needs_no_name(visit, script):
    page = visit(java_script_enabled=script, reduced_motion="reduce")
    page.locator("[name=move][value='HOP own S <L M>']").click()
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("[name=move]")).to_have_count(4)
    page.get_by_role("button", name="Options").click()
    expect(page.get_by_role("heading", name="New game")).to_be_visible()
