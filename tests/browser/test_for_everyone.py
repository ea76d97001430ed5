"""Screen readers, other time zones, and installing the site."""

import pytest

from games.drawing.labels import player_name
from tests.browser.accessibility import assert_accessible
from tests.browser.tables import dealt, open_as
from tests.people import Person


@pytest.mark.parametrize("path", ["/", "/games/", "/games/new/", "/rules/", "/nowhere/"])
def test_axe_finds_nothing(visit, path):
    assert_accessible(visit(path))


def test_axe_finds_nothing_around_a_game(visit, server):
    host = Person("Red", server.url)
    assert_accessible(visit(host.create()))
    assert_accessible(open_as(visit, host))
    first, _ = dealt(server, ["TIP"], clock=86400)
    first.move("TIP own L> M> S>", 0)
    page = open_as(visit, first, viewport={"width": 1280, "height": 800})
    for path in (first.game_url, first.game_url + "moves/", first.game_url + "resign/", "/"):
        page.goto(path)
        assert_accessible(page)


def test_times_are_in_the_readers_zone(visit, server):
    host = Person("Red", server.url)
    Person("Blue", server.url).join(host.create())
    dates = set()
    # These two zones are 25 hours apart, so they never share a date.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        page = open_as(visit, host, timezone_id=zone)
        page.goto("/challenge/")
        dates.add(page.locator("time").inner_text())
    assert len(dates) == 2


def test_the_site_can_be_installed(visit):
    page = visit()
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(page.request.get(icon["src"]).ok for icon in manifest["icons"])


def test_a_name_cannot_disturb_its_row(visit):
    page = visit("/rules/")
    measure = """(names) => names.map((name) => {
        const row = Object.assign(document.createElement("p"), { className: "card" });
        row.innerHTML = name;
        document.querySelector("main").append(row);
        const [box, mark] = [row, row.querySelector("small")].map((e) => e.getBoundingClientRect());
        const text = row.querySelector("bdi").getBoundingClientRect();
        return [box.height, text.right <= mark.left && mark.right <= box.right];
    })"""
    names = ["Red", "W" * 40, "عبد الرحمن " * 6, "Z" + "\u0301" * 60]
    plain, *others = page.evaluate(measure, [player_name(name, guest=True) for name in names])
    assert plain[1]
    assert others == [plain] * 3
