import copy

import pytest

from games.web.models.tokens import ApiToken
from tests.accounts.steps import PASSWORD, log_in, recovery_path, sign_up, text, try_sign_up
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


def lose_the_answer(browser, path, **fields):
    before = copy.deepcopy(browser.client.cookies)
    response = browser.post(path, **fields)
    browser.client.cookies = before
    return response


def copy_of(browser):
    twin = type(browser)()
    twin.client.cookies = copy.deepcopy(browser.client.cookies)
    return twin


@pytest.mark.parametrize("times_sent", [1, 2])
def test_replacing_it_keeps_the_asking_browser_in_though_no_answer_arrives(
    table, person, times_sent
):
    game, thief = table(), person()
    red = game.people[0]
    old = recovery_path(red)
    thief.get(old), thief.post(old)
    answers = [lose_the_answer(red, "/me/recovery-link/") for _ in range(times_sent)]
    assert len({answer.cookies["guest"].value for answer in answers}) == 1
    assert thief.look(game.url)["you"] == ""
    assert "your recovery link was replaced" in text(thief.get("/me/"))
    assert thief.post("/me/recovery-link/").status_code == 403
    assert thief.post(old).status_code == 404
    assert red.look()["you"] == "1"
    assert person().post(recovery_path(red)).status_code == 302


def test_the_old_cookie_ends_once_the_new_one_has_been_seen(table):
    game = table()
    red = game.people[0]
    red.get("/me/")
    before = copy_of(red)
    red.post("/me/recovery-link/")
    assert [each.look(game.url)["you"] for each in (red, before)] == ["1", ""]


def test_a_slow_page_that_renews_the_old_cookie_does_not_lock_the_guest_out(table):
    red = table().people[0]
    slow = red.get("/me/")
    red.post("/me/recovery-link/")
    red.get("/me/")
    red.client.cookies["guest"] = slow.cookies["guest"].value
    assert red.look()["you"] == "1"


def test_a_pasted_link_leads_in_and_back_to_where_the_guest_was(table, person):
    game, phone = table(), person()
    link = f"http://testserver{recovery_path(game.people[0])}"
    login = soup(phone.get(f"/accounts/login/?next={game.url}"))
    form = soup(phone.get(login.select_one("main a[href^='/me/recover/']")["href"]))
    pasted = f"My link: \u202a{link[:50]}\n{link[50:-1]}\u202c thanks"
    asking = phone.post(
        "/me/recover/", link=pasted, next=form.select_one("main [name=next]")["value"]
    )
    way_back = soup(phone.get(asking.url)).select_one("main [name=next]")["value"]
    assert phone.post(asking.url.partition("?")[0], next=way_back).url == game.url
    assert phone.look(game.url)["you"] == "1"


def test_pasting_never_leads_to_another_site(table, person):
    path, elsewhere = recovery_path(table().people[0]), "https://elsewhere.example"
    assert person().post("/me/recover/", link=elsewhere + path, next=elsewhere).url == path
    assert person().post(path, next=elsewhere).url == "/games/"


def test_half_a_link_is_refused_and_stays_in_its_field(person):
    response = person().post("/me/recover/", link="https://example.org/me/recover/t/1-0-ab")
    assert response.status_code == 422
    assert soup(response).select_one("#link")["value"].endswith("1-0-ab")


@pytest.mark.parametrize("how", ["sign up", "log in"])
def test_a_guest_whose_answer_is_lost_is_told_where_the_games_went(table, person, how):
    game = table()
    red = game.people[0]
    if how == "log in":
        sign_up(person(), "Ada")
        lose_the_answer(red, "/accounts/login/", login="Ada", password=PASSWORD)
    else:
        try_sign_up(copy_of(red), "Ada")
    for path in ("/me/", "/me/vacation/", "/games/", game.url):
        page = red.get(path)
        assert "are in an account now" in text(page)
        assert soup(page).select(f"main a[href='/accounts/login/?next={path}']")
    assert red.post("/me/vacation/", days=3).status_code == 403
    log_in(red, "Ada")
    assert red.look()["you"] == "1"
    assert "in an account now" not in text(red.get("/games/"))


def test_signing_up_again_after_a_lost_answer_logs_in_with_the_same_password_only(table):
    red = table().people[0]
    sign_up(copy_of(red), "Ada")
    other = {"password1": "another long one", "password2": "another long one"}
    assert try_sign_up(red, "Ada", **other).status_code == 422
    assert sign_up(red, "Ada").look()["you"] == "1"
