"""The whole table fits a screen, and comes cheaply."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import dealt, open_as
from tests.people import Person

SCREENS = [(360, 640), (390, 664), (640, 360), (844, 390), (1280, 720)]
OVERFLOW = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [scrollWidth - innerWidth, scrollHeight - innerHeight];
}"""
CUT_OFF = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.checkVisibility())
  .map((element) => [element.outerHTML.slice(0, 60), element.getBoundingClientRect()])
  .filter(([, box]) => box.left < 0 || box.top < 0 || box.right > innerWidth + 1
    || box.bottom > innerHeight + 1)
  .map(([name]) => name)"""

# The pairs of one of these and one of those that share more than a pixel each way.
OVERLAPS = """([these, those]) => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.outerHTML.slice(0, 60), each.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return shown(these).flatMap(([one, a]) =>
    shown(those).filter(([, b]) => meet(a, b)).map(([other]) => [one, other]));
}"""
PICTURES_IN_VIEW = """() => [...document.querySelectorAll(".moves .result")].filter((picture) => {
  const { x, y, width, height } = picture.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("svg") === picture;
}).length"""


def assert_fits(page):
    assert page.evaluate(OVERFLOW) == [0, 0], page.viewport_size
    parts = ".stage, .bar, .dice, .prompt, .moves > *, .wild button, .toolbar > a, .tool"
    assert page.evaluate(CUT_OFF, parts) == [], page.viewport_size


@pytest.mark.parametrize(("players", "locale"), [(2, "en"), (3, "pl"), (4, "en"), (4, "pl")])
def test_the_rows_the_die_the_prompt_and_every_move_fit_with_no_scrolling(
    visit, server, players, locale
):
    first = dealt(server, ["WILD"], players=players, clock=86400)[0]
    page = open_as(visit, first, locale=locale, reduced_motion="reduce")
    for control in page.locator(".toolbar > :is(a, button):visible, summary, .wild button").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.inner_text()
    expect(page.locator(".detail")).to_have_css("font-size", "16px")
    # Wild's dig, in the House, has the most pictures that an opening can have.
    for action in (None, "DIG"):
        if action:
            page.locator(f".wild [data-action={action}]").click()
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page)
            assert page.evaluate(PICTURES_IN_VIEW) in (range(3, 7) if action else [0])
            covered = ".pieces > use" + (", .middle .stage" if height > 500 else "")
            assert page.evaluate(OVERLAPS, [".bar", covered]) == [], page.viewport_size


def test_pieces_fill_a_phone_and_nothing_covers_a_name_a_die_or_a_tool(visit, server):
    first, second = dealt(server, ["TIP"], clock=3600)
    first.move("TIP own L> M> S>", 0)
    page = open_as(visit, second, viewport={"width": 390, "height": 664}, reduced_motion="reduce")
    expect(page.locator(".pointer").first).to_be_visible()
    assert page.locator('.near .pieces > [href="#S"]').bounding_box()["height"] >= 1.25 * 38
    page.evaluate("""() => {
        for (const id of ["live", "unread", "retry"]) document.getElementById(id).hidden = false;
        for (const id of ["alert", "unread"]) document.getElementById(id).append("Some words");
    }""")
    notices = ".pointer, .toast, #live, #unread"
    assert page.evaluate(OVERLAPS, [notices, ".bar, .dice, .toolbar"]) == []


@pytest.mark.parametrize("players", [2, 4])
def test_the_clock_and_the_prompt_can_be_read_at_twice_the_text_size(visit, server, players):
    page = open_as(visit, dealt(server, ["TIP"], players=players, clock=600)[0])
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(CUT_OFF, ".clock, .prompt, .tool") == []
    assert page.evaluate(OVERLAPS, [".clock, .prompt", ".bar bdi, .dice, .pieces > use"]) == []
    clock, bar = (page.locator(f".near .{each}").bounding_box() for each in ("clock", "bar"))
    assert bar["height"] >= clock["height"] >= 32


def test_at_twice_the_text_size_the_coach_and_the_hint_cover_nothing(visit, server):
    red = Person("Red", server.url)
    red.create(bots="easy")
    page = open_as(visit, red, reduced_motion="reduce")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(OVERLAPS, [".switch, .tray > a", ".back > span, .bar"]) == []
    assert page.evaluate(CUT_OFF, ".tool") == []


def test_a_first_visit_to_the_table_is_under_90_kb_and_nothing_shifts(visit, server):
    page = open_as(visit, dealt(server, ["WILD"], players=4, rules="publisher")[0])
    page.wait_for_load_state("load")
    expect(page.locator("[data-piece]").first).to_be_visible()
    loaded = page.evaluate(
        "performance.getEntries().filter(e => e.transferSize).map(e => e.toJSON())"
    )
    size = sum(each["transferSize"] for each in loaded)
    print(f"A first visit takes {size} bytes.")
    assert 30_000 < size < 90_000
    assert not [each["name"] for each in loaded if "/css/tray." in each["name"]]  # It is joined.
    for each in loaded:
        if "/static/" in each["name"]:
            assert "immutable" in page.request.get(each["name"]).headers["cache-control"]
    shifts = page.evaluate("""() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        return observer.takeRecords().flatMap((shift) => shift.sources)
          .map(({ node }) => (node?.outerHTML ?? node?.textContent)?.slice(0, 60));
    }""")
    assert shifts == []
