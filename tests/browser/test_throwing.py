"""A roll that could win is thrown by hand, and nothing gives it away before that."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.tables import at_rest, dealt, one_roll_from_a_win, open_as, shows

GIVEAWAYS = ".moving a.dice, .roll-name, .yours .detail, .offer, .ring, .pointer"
NOTE_VIBRATIONS = "() => { window.felt = []; navigator.vibrate = (pattern) => felt.push(pattern) }"


def giveaways(page):
    return page.locator(GIVEAWAYS).filter(visible=True)


def test_the_mover_throws_and_misses_and_the_other_player_then_sees_the_same(visit, server):
    mover, other = one_roll_from_a_win(server, hit=False)
    shown = mover.look()
    needs = shown.element.select_one(".moving")["data-wins-on"].title().split()
    page, watching = open_as(visit, mover, "/healthz", has_touch=True), open_as(visit, other)
    page.add_init_script("window.setInterval = () => 0")  # Or on a slow machine it throws itself.
    page.goto(mover.game_url)
    for each in (page, watching):
        at_rest(each)
        expect(each.locator(".die.unthrown")).to_be_visible()
        expect(giveaways(each)).to_have_count(0)
        shows(each, roll=shown["roll"])
    expect(page.locator(".throw .needs b")).to_have_text(needs)
    assert_accessible(page)

    page.evaluate(NOTE_VIBRATIONS)
    page.get_by_role("button", name="Tap to roll").tap()
    expect(page.locator(".offer")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("Missed!")
    assert page.evaluate("felt") == [[90]]
    page.reload()
    expect(page.locator(".offer")).to_be_visible()
    expect(page.locator(".throwing")).to_have_count(0)

    watching.clock.install()
    watching.clock.pause_at(watching.evaluate("Date.now()") / 1000 + 1)
    mover.move(shown.moves[-1], shown["turn"])
    expect(watching.locator(".narration .needs b")).to_have_text(needs)
    watching.clock.run_for(2000)
    expect(watching.locator(".narration .verdict")).to_have_text("Missed!")
    expect(watching.locator(".die.miss b")).to_have_text(shown["roll"].title())


def test_the_die_is_thrown_by_a_key_or_by_itself_and_never_has_to_wait(visit, server):
    mover = one_roll_from_a_win(server, hit=True)[0]

    def opened(**options):
        page = open_as(visit, mover, "/healthz", **options)
        if not options:
            page.clock.install()
        page.goto(mover.game_url)
        at_rest(page)
        return page

    keyed = opened()
    keyed.keyboard.press("Space")
    expect(keyed.locator(".roll-name")).to_be_visible()
    expect(keyed.locator(".roll-name")).to_contain_text("can win!")

    idle = opened()
    idle.clock.run_for(25_000)
    assert idle.locator(".offer").is_visible()

    touched = opened()
    touched.locator("#menu > summary").click()
    touched.get_by_label("Let me throw the die").uncheck()
    touched.evaluate("localStorage.removeItem('treehouse:thrown')")
    touched.reload()
    assert not touched.locator(".throwing").count()

    for options in ({"reduced_motion": "reduce"}, {"java_script_enabled": False}):
        assert opened(**options).locator(".offer").is_visible()


@pytest.mark.parametrize(("clock", "locks"), [(600, 1), (86400, 0), ("", 0)])
def test_the_screen_stays_awake_only_while_a_fast_clock_runs(visit, server, clock, locks):
    first, second = dealt(server, clock=clock)
    page = open_as(visit, first, "/healthz", reduced_motion="reduce")
    page.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    """)
    page.goto(first.game_url)
    assert page.evaluate("locks") == locks
    second.resign()
    shows(page, status="finished")
    assert page.evaluate("locks") == 0
