"""Turns are shown in the order that they happened."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import at_rest, dealt, open_as, shows, towards_the_house

TIP = "TIP own L> M> S>"

# Notes each thing as it first becomes visible or starts to move.
WATCH = """() => {
  window.seen = [];
  const note = (what) => seen.includes(what) || seen.push(what);
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...how) {
    if (this.matches(".pieces > use")) note("their move");
    return animate.apply(this, how);
  };
  const things = {
    "their die": ".dice.told",
    "the match": ".tick.met",
    "my die": ".near .dice:not(.told)",
    "the result": ".end #prompt",
  };
  new MutationObserver(() => {
    for (const [what, selector] of Object.entries(things)) {
      const element = document.querySelector(selector);
      if (element?.checkVisibility({ visibilityProperty: true })) note(what);
    }
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""

COUNT_NARRATIONS = """
  window.told = new Set();
  new MutationObserver(() => {
    const entry = document.querySelector(".narration .entry");
    if (entry) told.add(entry);
  }).observe(document, { subtree: true, childList: true });
"""


def seen_after_a_move(visit, server, fields, options):
    first, second = dealt(server, ["TIP"], **fields)
    page = open_as(visit, second, **options)
    page.evaluate(WATCH)
    first.move(TIP, 0)
    shows(page, turn=1)
    at_rest(page)
    return page.evaluate("seen")


def test_their_die_and_their_move_come_before_my_die(visit, server):
    assert seen_after_a_move(visit, server, {}, {}) == ["their die", "their move", "my die"]


@pytest.mark.parametrize(
    ("fields", "options", "seen"),
    [
        ({"clock": 60}, {}, {"their move", "my die"}),
        ({}, {"reduced_motion": "reduce"}, {"my die"}),
    ],
)
def test_nothing_waits_on_a_fast_clock_or_with_reduced_motion(visit, server, fields, options, seen):
    assert set(seen_after_a_move(visit, server, fields, options)) == seen


def test_the_result_comes_after_the_winning_move_and_the_match(visit, server):
    people = dealt(server)
    while True:
        shown = people[0].look()
        house = shown.rows["house"]
        move = towards_the_house(shown.moves, house)
        if move.endswith(f" own {house}") and shown["turn"] != "0":
            break
        people[0].move(move, shown["turn"])
        people.reverse()
    page = open_as(visit, people[1])
    page.evaluate(WATCH)
    people[0].move(move, shown["turn"])
    expect(page.locator(".table.lost #prompt")).to_have_text(f"{people[0].name} wins")
    expect(page.locator(".end .primary")).to_be_visible()
    assert page.evaluate("seen") == ["their die", "their move", "the match", "the result"]


def test_coming_back_tells_what_was_missed_once_and_a_tap_skips_it(visit, server):
    first, second = dealt(server, ["TIP"])
    first.move(TIP, 0)
    page = open_as(visit, second, path="/rules/")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.goto(second.game_url)
    expect(page.locator(".narration")).to_contain_text("The stack falls to the right.")
    expect(page.locator("#prompt")).to_be_hidden()
    page.mouse.click(180, 600)
    expect(page.locator("#prompt")).to_be_visible()
    assert "rotate(106)" in page.locator('.far .pieces > [href="#L"]').get_attribute("transform")
    shows(page, turn=1)
    page.reload()
    expect(page.locator("#prompt")).to_be_visible()


def game_at(server, turn):
    """The path of a game that has had this many turns."""
    people = dealt(server)
    while int((shown := people[0].look())["turn"]) < turn:
        if shown.moves:
            people[0].move(shown.moves[-1], shown["turn"])
        people = dealt(server) if shown["status"] == "finished" else people[::-1]
    return people[0].game_url


def test_a_new_watcher_is_told_only_the_last_turn_of_a_long_game(visit, server):
    page = visit("/rules/")
    page.add_init_script(COUNT_NARRATIONS)
    page.goto(game_at(server, turn=12))
    shows(page, turn=12)
    page.wait_for_function("() => told.size")
    at_rest(page)
    assert page.evaluate("told.size") == 1
