import pytest

from games.models import Game, Player
from tests.people import soup

FORM = {"name": "Red", "players": "2", "rules": "basic"}


def test_a_name_is_enough_to_start_a_game(person):
    red = person()
    form = soup(red.get(soup(red.get("/")).select_one("#play .primary")["href"])).main.form
    fields = {i["name"]: i.get("value", "") for i in form.select("[type=hidden], [checked]")}
    url = red.post(form["action"], name="Red", **fields)["Location"]
    shown = red.look(url)
    assert (shown["status"], shown["you"], shown["turn"], shown["roll"]) == (
        "waiting",
        "1",
        "0",
        "",
    )
    assert shown.element.select_one("#link")["value"] == f"http://testserver{url}"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": None}, "Type a name"),
        ({"name": "a\x00"}, "control characters"),
        ({"players": None}, "2, 3 or 4"),
        ({"players": "5"}, "2, 3 or 4"),
        ({"players": "9" * 5000}, "2, 3 or 4"),
        ({"rules": None}, "The rules must be"),
        ({"rules": "basic\x00"}, "The rules must be"),
        ({"bots": ["clever"]}, "A computer player must be"),
        ({"bots": ["easy", "easy"]}, "not enough seats"),
        ({"against": "aliens"}, "Choose who plays"),
        ({"clock": "9"}, "10 seconds to 14 days"),
        ({"clock": "0"}, "10 seconds to 14 days"),
        ({"clock": "1209601"}, "10 seconds to 14 days"),
        ({"clock": "soon"}, "whole number"),
        ({"nonce": "A1"}, "A nonce is"),
        ({"nonce": "a\n"}, "A nonce is"),
        ({"hotseat": "on", "names": ["x" * 41]}, "at most 40"),
    ],
)
@pytest.mark.parametrize("htmx", [False, True])
def test_a_bad_field_is_refused_with_its_cause(person, fields, cause, htmx):
    form = {name: value for name, value in (FORM | fields).items() if value is not None}
    response = person().post("/games/new/", htmx, **form)
    assert response.status_code == 422
    assert cause in response.text
    assert not Game.objects.exists()


def test_a_refused_form_keeps_what_was_typed(person):
    page = soup(
        person().post(
            "/games/new/", name="Żaneta", players="3", rules="publisher", clock="1", first_to="5"
        )
    )
    assert page.select_one("#name")["value"] == "Żaneta"
    checked = [i["value"] for i in page.select("[checked]")]
    assert checked == ["friends", "3", "easy", "5", "publisher"]


def test_opening_the_link_changes_nothing_and_previews_well(person):
    url = person("Red").create()
    before = list(Game.objects.values())
    page = soup(person().get(url))
    assert (list(Game.objects.values()), Player.objects.count()) == (before, 1)
    assert (
        page.select_one("[property='og:title']")["content"] == "Red invites you to play Treehouse"
    )
    assert page.select_one("[property='og:image']")["content"].startswith("http://testserver/")


def test_the_link_has_a_qr_code(person):
    response = person().get(person().create() + "qr.svg")
    assert response["Content-Type"] == "image/svg+xml"
    assert b"<path" in response.content


def test_the_game_starts_when_full_and_later_visitors_watch(person):
    red, blue, green, late = map(person, ["Red", "Blue", "Green", "Late"])
    url = red.create(players=3)
    blue.join(url)
    assert blue.join(url, name="Again").status_code == 302
    assert (blue.look()["status"], blue.look()["you"], blue.player.name) == ("waiting", "2", "Blue")
    green.join(url)
    assert late.join(url).status_code == 409
    shown = late.look()
    assert (shown["status"], shown["you"], shown.moves) == ("playing", "", [])
    assert set(shown.rows) == {"house", "1", "2", "3"}


def test_only_the_creator_cancels_and_only_before_the_start(person, table):
    red, blue = person("Red"), person("Blue")
    url = red.create(players=3)
    blue.join(url)
    assert blue.post(f"{url}cancel/").status_code == 403
    assert red.post(f"{url}cancel/").status_code == 302
    assert (red.look()["status"], Game.objects.get().ended) == ("finished", "cancelled")
    assert person("Late").join(url).status_code == 409
    begun = table()
    assert begun.people[0].post(f"{begun.url}cancel/").status_code == 409


def test_pass_and_play_seats_everyone_at_once_under_their_names(person):
    red = person("Red")
    red.create(players=3, hotseat="on", names=["Żaneta", "", "Unused"])
    assert [str(seat) for seat in Game.objects.get().seats] == ["Red", "Żaneta", "Player 3"]
    first = red.look()
    red.move(first.moves[0], 0)
    second = red.look()
    assert first["you"] == first["to-move"] != second["to-move"] == second["you"]


def test_a_public_game_always_has_a_clock(person):
    person().create(public="on")
    assert Game.objects.get().clock == 86400


def test_a_guests_cookie_lasts_a_year_and_is_renewed(person):
    red = person()
    cookie = red.get(red.create()).cookies["guest"]
    assert (cookie["max-age"], cookie["httponly"]) == (365 * 86400, True)


@pytest.mark.parametrize("forged", ["", "x", "1-0-" + "0" * 40, "9" * 30 + "-0-" + "0" * 40])
def test_a_false_cookie_is_a_newcomer(person, forged):
    url, thief = person().create(), person()
    thief.client.cookies["guest"] = forged
    assert thief.look(url)["you"] == ""


def test_the_stand_in_name_is_never_offered_as_the_players_own(person):
    guest = person("Gość")
    guest.create(bots=["easy"])
    assert soup(guest.get("/games/new/")).select_one("#name")["value"] == ""


def test_a_visitor_who_is_turned_away_is_not_made_a_guest_or_renamed(person, table):
    full, known = table(), person("Known")
    known.create()
    before = list(Player.objects.values())
    for visitor, name in [(person(), "New"), (person(), ""), (known, "Renamed")]:
        assert visitor.join(full.url, name=name).status_code == 409
    assert list(Player.objects.values()) == before


def test_htmx_gets_fragments_in_place_of_redirects_and_refusal_pages(person):
    red = person()
    created = red.post("/games/new/", htmx=True, **FORM)
    assert (created.status_code, red.look(created["HX-Redirect"])["you"]) == (200, "1")
    assert red.post("/me/email/", htmx=True, email="red@example.org")["HX-Redirect"]
    for path in ("/me/email/", "/accounts/signup/", "/accounts/login/"):
        refused = red.post(path, htmx=True, email="nonsense")
        assert (refused.status_code, refused.text[:3]) == (422, "<p>")
    assert "HX-Request" in red.get("/learn/")["Vary"]
