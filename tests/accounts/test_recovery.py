from games.web.models.tokens import ApiToken
from tests.accounts.steps import recovery_path, sign_up, text
from tests.people import soup


def test_a_newcomer_and_an_account_have_no_recovery_link(person):
    for browser in (person(), sign_up(person(), "Ada")):
        page = browser.get("/me/")
        assert (page.status_code, soup(page).select("#recovery-link")) == (200, [])
        assert browser.post("/me/recovery-link/").status_code == 403


def test_the_link_is_a_full_url_that_signs_in_on_post_as_often_as_needed(table, person):
    game = table()
    red = game.people[0]
    link = soup(red.get("/me/")).select_one("a#recovery-link")
    assert link["href"] == link.text == f"http://testserver{recovery_path(red)}"
    for browser in (person(), person()):
        assert "Warning" not in text(browser.get(link["href"]))
        assert browser.look(game.url)["you"] == ""
        assert browser.post(link["href"]).status_code == 302
        assert browser.look(game.url)["you"] == "1"
    assert red.look()["you"] == "1"


def test_it_warns_before_replacing_a_player_and_never_merges(table):
    game = table()
    red, blue = game.people
    blues_link = recovery_path(blue)
    assert "already has the games of Blue" in text(blue.get(recovery_path(red)))
    assert "Warning" not in text(red.get(recovery_path(red)))
    blue.post(recovery_path(red))
    assert blue.look()["you"] == "1"
    blue.post(blues_link)
    assert blue.look()["you"] == "2"


def test_a_form_shown_before_there_was_anything_to_lose_warns_after_all(table, person):
    link, browser = recovery_path(table().people[0]), person("Green")
    unwarned = soup(browser.get(link)).select_one("[name=warned]")["value"]
    browser.create()
    response = browser.post(link, warned=unwarned)
    assert (response.status_code, browser.player.name) == (409, "Green")
    browser.post(link, warned=soup(response).select_one("[name=warned]")["value"])
    assert browser.player.name == "Red"


def test_a_browser_that_is_logged_in_is_warned_and_then_logged_out(table, person):
    game, ada = table(), sign_up(person(), "Ada")
    account, link = ada.player, recovery_path(game.people[0])
    assert "logged in as Ada" in text(ada.get(link))
    ada.post(link)
    assert (ada.player.name, ada.look(game.url)["you"]) == ("Red", "1")
    assert not account.seats.exists()


def test_replacing_it_signs_out_every_other_browser_and_program(table, person):
    game, other = table(), person()
    red = game.people[0]
    old, token = recovery_path(red), ApiToken.objects.issue(red.player)
    other.post(old)
    red.get("/me/recovery-link/")
    assert recovery_path(red) == old
    assert red.post("/me/recovery-link/").status_code == 302
    assert [red.look()["you"], other.look(game.url)["you"]] == ["1", ""]
    assert [other.get(old).status_code, other.post(old).status_code] == [404, 404]
    assert other.post(recovery_path(red)).status_code == 302
    assert ApiToken.objects.holder(token) is None


def test_a_guests_cookie_is_not_a_recovery_link(table, person):
    cookie = table().people[0].client.cookies["guest"].value
    for token in (cookie, "9" * 99, "%00"):
        assert person().post(f"/me/recover/t/{token}/").status_code == 404
