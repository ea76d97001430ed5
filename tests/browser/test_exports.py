import re

import pytest
from playwright.sync_api import expect

from games.exports.views.dice import TURNS_A_PAGE
from tests.browser.accessibility import assert_accessible
from tests.people import Person
from tests.record.examples import CLEAN, TYPED, played

CHECKS = ("secret-fits", "first-seat", "every-roll", "kept-commitment", "kept-nonce")


def states(page, verdict):
    expect(page.locator("#verdict")).to_have_attribute("data-state", verdict)
    return [page.locator(f"#{check}").get_attribute("data-state") for check in CHECKS]


def lie(page, old, new):
    """Load the page again as a dishonest site would serve it."""

    def doctor(route):
        response = route.fetch()
        assert re.search(old, response.text())
        route.fulfill(response=response, body=re.sub(old, new, response.text(), count=1))

    page.route(page.url, doctor, times=1)
    page.reload()


@pytest.fixture
def imported(server):
    return lambda text: (
        Person(site=server.url).post("/games/import/", record=text).headers["Location"]
    )


def test_a_players_browser_checks_the_dice_against_what_it_kept(visit, server):
    red = Person("Red", site=server.url)
    page = visit(red.create())
    page.get_by_label("Your name").fill("Blue")
    page.get_by_role("button", name="Join the game").click()
    expect(page.locator("#table")).to_have_attribute("data-status", "playing")
    page.wait_for_function("() => Object.values(localStorage).some((v) => v.includes('nonce'))")
    red.resign()
    page.goto(f"{red.game_url}dice/")
    assert states(page, "passed") == ["passed"] * 5
    expect(page.get_by_text("The dice check out.", exact=True)).to_be_visible()
    assert_accessible(page)

    lie(page, r'(id="commitment">)\w+', r"\g<1>" + "0" * 64)
    assert states(page, "failed") == ["failed", "passed", "passed", "failed", "passed"]
    lie(page, r'(class="nonce">)\w{32}', r"\1mine")
    assert states(page, "failed")[4] == "failed"

    page.goto("/dice/")
    assert_accessible(page)


def test_web_crypto_agrees_with_the_server_on_thousands_of_rolls(visit, imported):
    record = played(3, "ABC", leaving=0, endless=True)
    page = visit(f"{imported(str(record))}dice/")
    assert states(page, "passed") == ["passed"] * 3 + ["unknown"] * 2
    assert page.locator("[data-rolls][data-state=passed]").count() == TURNS_A_PAGE
    expect(page.locator("#check")).to_have_attribute("data-checked-turns", "5000")

    lie(page, r'(data-all-rolls="(?:\w+ ){4321})', r"\1W")
    assert states(page, "failed")[:3] == ["passed", "passed", "failed"]
    page.get_by_role("link", name="Show the first one").click()
    expect(page.locator("[data-rolls][value='4322']")).to_be_visible()
    assert states(page, "passed")[:3] == ["passed"] * 3


def test_a_seat_taken_again_from_a_second_device_does_not_fail_the_check(visit, server):
    red = Person("Red", site=server.url)
    page = visit(url := red.create())
    page.route(re.compile(r"/table/(\?|$)|/live\?"), lambda route: route.abort())
    page.reload()  # From now on the page stays stale.
    blue = Person("Blue", site=server.url)
    blue.join(url, nonce="first")
    page.context.add_cookies(
        [{"name": "guest", "value": blue.client.cookies["guest"], "url": server.url}]
    )
    page.get_by_label("Your name").fill("Blue")
    page.get_by_role("button", name="Join").click()
    page.wait_for_function("() => Object.values(localStorage).some((v) => /nonce/i.test(v))")
    red.resign()
    page.goto(f"{url}dice/")
    assert states(page, "passed") == ["passed"] * 4 + ["unused"]
    expect(page.get_by_text("already taken your seat")).to_be_visible()


def test_it_catches_a_changed_roll_or_first_seat(visit, imported):
    page = visit(f"{imported(CLEAN)}dice/")
    lie(page, 'data-rolls="TIP"', 'data-rolls="AIM"')
    assert states(page, "failed")[:3] == ["passed", "passed", "failed"]
    expect(page.locator("[data-rolls][data-state=failed]")).to_have_attribute("value", "3")
    assert_accessible(page)
    lie(page, 'data-first="1"', 'data-first="2"')
    assert states(page, "failed")[:3] == ["passed", "failed", "passed"]


def test_with_no_web_crypto_it_claims_nothing(visit, imported):
    page = visit("/dice/")
    page.add_init_script("Object.defineProperty(crypto, 'subtle', {value: undefined})")
    page.goto(f"{imported(CLEAN)}dice/")
    assert states(page, "unknown") == [None] * 5
    expect(page.locator("#checks")).to_be_hidden()


def test_a_record_is_pasted_or_uploaded_with_no_scripts(visit):
    page = visit("/games/import/", java_script_enabled=False)
    page.get_by_label("Paste a record").fill(TYPED.replace("own LSM", "own SLM"))
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 8: The move “SWAP own SLM” is illegal")
    page.get_by_label("Paste a record").fill("")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": TYPED.encode("utf-16")}
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".terms").first).to_contain_text("dice unverified")


def test_the_import_page_is_accessible(visit):
    page = visit("/games/import/")
    page.get_by_label("Paste a record").fill(CLEAN + TYPED)
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".imports li")).to_have_count(2)
    page.get_by_text("How to write a game down").click()
    assert_accessible(page)
