"""What a newcomer is shown, and finding the way back."""

from playwright.sync_api import expect

from tests.browser.tables import LESSON, at_rest, dealt, open_as, press, shows


def test_an_action_is_shown_moving_only_the_first_time(visit):
    page = visit("/rules/")
    page.clock.install()
    page.goto("/learn/2/")
    page.wait_for_selector(".first-time .demo")
    expect(page.locator(".first-time > :is(.die, small)")).to_have_text(["Hop", "Example"])
    page.clock.run_for(3000)
    expect(page.locator(".first-time")).to_have_count(0)
    page.reload()
    page.wait_for_selector(".ring")
    assert not page.locator(".first-time").count()


def test_no_example_hides_an_opponent_who_could_win(visit):
    page = visit("/learn/7/")
    page.wait_for_load_state("networkidle")
    assert not page.locator(".first-time").count()


def test_the_example_has_the_movers_colour(visit, server):
    first = dealt(server, ["SWAP"])[0]
    while (shown := first.look())["to-move"] != "2":
        first = dealt(server, ["SWAP"])[0]
    page = open_as(visit, first, "/rules/")
    page.clock.install()
    page.goto(first.game_url)
    page.wait_for_selector(f".first-time .demo.seat-{shown['you']}")


def test_back_goes_one_step_in_the_lesson(visit):
    page = visit("/learn/", reduced_motion="reduce")
    for number, (_pieces, move) in enumerate(LESSON[:2], 2):
        at_rest(page)
        press(page, move)
        page.get_by_role("link", name="Next step").click()
        shows(page, address=f"/learn/{number}/")
    for go, number in (page.go_back, 2), (page.go_back, 1), (page.go_forward, 2):
        go()
        expect(page.locator("#prompt")).to_have_text(f"Step {number} of 7")


def test_back_goes_one_step_in_the_review(visit, server, solved):
    first, second = dealt(server)
    first.move(first.look().moves[0], 0)
    second.resign()
    page = open_as(visit, first, f"{first.game_url}review/", reduced_motion="reduce")
    for number in (1, 2):
        page.locator("#step-on").click()
        shows(page, number=number)
    for number in (1, 0):
        page.go_back()
        shows(page, number=number)
    expect(page.locator(".scorecards")).to_be_visible()


def test_with_no_script_the_help_opens_and_closes_on_a_waiting_table(visit, server):
    page = open_as(visit, dealt(server)[1], java_script_enabled=False)
    page.locator("#help > summary").click()
    expect(page.locator(".house-rule")).to_be_visible()
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(0)
    page.mouse.click(200, 10)
    expect(page.locator(".house-rule")).to_be_hidden()
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(1)
