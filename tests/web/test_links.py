"""Links for other people lead to SITE_URL, even behind a proxy that does not pass on `Host`."""

from tests.api.programs import Program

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
