import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import open_as
from tests.people import Person, play_out, soup
from tests.servers import wait_for


@pytest.fixture(scope="module")
def red(server):
    """A guest who has played the computer until one review holds a mistake, and at least twice."""
    red = Person("Red", site=server.url)
    wait_for(lambda: "Refresh" not in red.get("/analysis/").headers, seconds=180)
    for seed in range(50):
        red.create(bots="easy")
        play_out(red, seed=seed)
        if seed and soup(red.get(f"{red.game_url}review/")).select(".compare"):
            return red
    pytest.fail("Fifty games of random moves had no mistake.")


def test_the_review_leads_to_the_replay_and_to_finding_the_better_move(visit, red):
    page = visit(f"{red.game_url}review/")
    page.get_by_text("Every turn", exact=True).click()
    assert_accessible(page)
    page.locator("#chances a").first.click()
    expect(page.locator("#table")).to_have_attribute("data-turn", "1")
    page.go_back()
    better = page.locator(".better figcaption").first.text_content().split("%", 1)[1]
    page.locator(".moment").get_by_text("Try it again").first.click()
    page.wait_for_load_state()
    page.locator(".gallery button", has_text=re.compile(re.escape(better.strip()))).first.click()
    expect(page.locator("#verdict")).to_contain_text("That is the best move.")
    expect(page.locator("#verdict")).to_be_focused()
    assert_accessible(page)


@pytest.mark.parametrize("script", [True, False])
def test_a_position_is_set_up_by_touch_and_its_address_shows_the_same(visit, red, script):
    page = visit("/analysis/", java_script_enabled=script)
    page.get_by_role("link", name="Change : The House").click()
    page.get_by_label("large pointing right; medium pointing right; small pointing right").click()
    page.locator("#roll-TIP").click()
    expect(page.locator(".ranking b").first).to_have_text("100.0%")
    if script:
        assert_accessible(page)
    expect(visit(page.url).locator(".ranking b").first).to_have_text("100.0%")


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
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("#table")).not_to_have_attribute("data-turn", turn)
    expect(page.locator(".hint")).to_have_count(0)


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
    expect(page.locator(".balance")).to_be_visible()
    assert_accessible(page)
