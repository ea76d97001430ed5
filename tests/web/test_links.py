"""Links for other people lead to SITE_URL, even behind a proxy that does not pass on `Host`."""

import re

import pytest
from django.urls import reverse

from games.web import links
from tests.api.programs import Program
from tests.routes import all_routes

SITE = "https://club.example.org"


def test_every_link_that_is_handed_out_uses_the_owners_address(person, settings):
    settings.SITE_URL, settings.SITE_URL_IS_SET = SITE, True
    red = person()
    game = red.create()
    for path, link in [
        (game, SITE + game),
        ("/me/", f"{SITE}/me/recover/"),
        ("/api/v1/docs", SITE),
    ]:
        page = red.get(path).text
        assert (link in page, "testserver" in page) == (True, False), path
    assert Program().get(game[1:-1]).json()["url"] == SITE + game
    assert Program().post("guests", name="Robot").json()["recovery_link"].startswith(SITE)


def test_with_no_site_url_a_link_is_the_address_that_the_visitor_used(person):
    game = person().create()
    assert Program().get(game[1:-1]).json()["url"] == f"http://testserver{game}"


ENDINGS = [".", ",", ").", "!", "...", "…", "”", "»", ">", "*", "_", "'", " ", "。", "🙂", "\u200e"]


def test_every_route_is_found_with_punctuation_after_it():
    samples = {"game": "A" * 16, "turn": "1", "int": "1"}
    for route, pattern in all_routes():
        if not pattern.name or route.startswith(("admin/", "api/")) or "(?P" in route:
            continue
        path = "/" + re.sub(r"<(\w+)[^>]*>", lambda found: samples.get(found[1], "key"), route)
        assert links.mended(path) == ""
        assert {links.mended(path + ending) for ending in ENDINGS} == {path}


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("/lobby.", "/lobby/"),
        ("/players/sam./.", "/players/sam./"),
        ("/invite/key-_/).", "/invite/key-_/"),
        ("/invite/key-_.", "/invite/key-_/"),
        ("/accounts/password/reset/key/1-a-b/,", "/accounts/password/reset/key/1-a-b/"),
        ("/accounts/confirm-email/a:b_/.", "/accounts/confirm-email/a:b_/"),
        ("/nowhere/.", ""),
        ("//elsewhere.example/.", ""),
        ("/api/v1/docs.", "/api/v1/docs"),
        (f"/api/v1/games/{'A' * 16}.", ""),
    ],
)
def test_only_what_is_no_part_of_the_link_is_taken_off(asked, meant):
    assert links.mended(asked) == meant


def test_a_game_opens_from_a_link_in_a_sentence(person):
    game, blue = person().create(), person()
    assert blue.client.get(f"{game}).?a=b", follow=True).redirect_chain == [(f"{game}?a=b", 302)]
    assert blue.post(f"{game}join/.", name="Blue").status_code == 404


def test_a_members_only_site_leads_a_stranger_to_the_mended_link(person, close_site):
    game = person().create()
    close_site()
    for path, landing in [(game, f"/accounts/login/?next={game}"), ("/invite/k/", "/invite/k/")]:
        assert person().client.get(f"{path},", follow=True).redirect_chain[-1][0] == landing


@pytest.mark.parametrize("last", ["to_move=2", "to_move=2&roll=TIP"])
def test_the_link_to_a_position_may_end_a_sentence(person, solved, last):
    assert person().get(f"{reverse('analysis')}?{last}).").status_code == 200
