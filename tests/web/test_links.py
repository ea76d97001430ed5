"""Links for other people lead to SITE_URL, even behind a proxy that does not pass on `Host`."""

import re

import pytest
from django.urls import reverse

from games.accounts.second_step.passkey_address import passkeys_work
from games.web import links
from tests.api.programs import Program
from tests.routes import all_routes
from tests.servers import CHECKOUT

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


PARTY = "http://192.168.1.20:8000"


@pytest.fixture
def party(settings):
    settings.ALLOWED_HOSTS = ["*"]
    links.party_file().write_text(PARTY)
    yield
    links.party_file().unlink()


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        *((host, PARTY) for host in ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", "laptop.local"]),
        ("10.42.0.1", "http://10.42.0.1:8000"),  # The laptop's other network.
    ],
)
def test_at_a_party_a_link_opens_on_the_visitors_neighbours_phone(party, rf, host, origin):
    assert links.origin(rf.get("/", HTTP_HOST=f"{host}:8000")) == origin


def test_mail_has_the_partys_address_unless_the_owner_set_one(party, settings):
    assert links.origin() == PARTY
    settings.SITE_URL, settings.SITE_URL_IS_SET = SITE, True
    assert links.origin() == SITE


def test_at_a_party_passkeys_still_work_on_the_laptop(party, rf):
    assert passkeys_work(rf.get("/", HTTP_HOST="localhost:8000"))
    assert not passkeys_work(rf.get("/", HTTP_HOST="192.168.1.20:8000"))


@pytest.mark.parametrize(("host", "is_told"), [("127.0.0.1", True), ("192.168.1.20", False)])
def test_an_invitation_says_if_only_this_computer_can_open_it(person, settings, host, is_told):
    settings.ALLOWED_HOSTS = ["*"]
    red = person()
    page = red.client.get(red.create(), HTTP_HOST=f"{host}:8000").text
    assert ("Only this computer" in page, "make party" in page) == (is_told, is_told)


def test_no_link_is_built_from_the_setting_which_a_party_overrides():
    sources = [*CHECKOUT.glob("games/**/*.py"), *CHECKOUT.glob("treehouse_site/**/*.py")]
    assert [file for file in sources if "{settings.SITE_URL}" in file.read_text()] == []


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
