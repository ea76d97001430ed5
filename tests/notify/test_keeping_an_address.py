"""Who may change the address that gets password resets, and which links outlive a change."""

import pytest

from games.accounts import addresses
from tests.accounts.steps import PASSWORD, log_in, sign_up, text
from tests.people import soup


@pytest.fixture
def ada(person, subscribe):
    ada = sign_up(person("ada"), "Ada")
    subscribe(ada)
    return ada


def address_of(person):
    return addresses.confirmed(person.player.user)


@pytest.mark.parametrize("path", ["/me/email/", "/me/email/remove/"])
def test_an_old_login_must_give_the_password(ada, mail_after, path):
    assert not soup(ada.get("/me/email/")).select("#password")
    mail_after(minutes=16)
    for given in ({}, {"password": "a wrong guess"}):
        response = ada.post(path, email="new@example.org", **given)
        assert response.status_code == 422
        assert soup(response).select_one("#email")["value"] == "new@example.org"
        assert soup(response).select("#password")
    assert (mail_after(), address_of(ada)) == ([], "ada@example.org")
    assert ada.post(path, email="new@example.org", password=PASSWORD).status_code == 302


def test_guesses_at_that_password_are_limited(ada, wait, settings):
    settings.RATE_LIMITS = True
    wait(minutes=16)
    tries = [ada.post("/me/email/remove/", password="guess").status_code for _ in range(11)]
    assert tries == [422] * 10 + [429]


def test_a_login_in_another_browser_does_not_count(ada, person, wait):
    wait(minutes=16)
    fresh = person()
    log_in(fresh, "Ada")
    statuses = [each.post("/me/email/", email="a@example.org").status_code for each in (ada, fresh)]
    assert statuses == [422, 302]


def test_the_old_address_is_told_of_a_change_and_of_a_removal(ada, subscribe, mail_after):
    subscribe(ada, "new@example.org")
    [changed] = mail_after()
    assert (changed.to, "has a new address" in changed.text) == (["ada@example.org"], True)
    ada.post("/me/email/remove/")
    [removed] = mail_after()
    assert (removed.to, "has been removed" in removed.text) == (["new@example.org"], True)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/me/email/", {"email": "ada@example.org"}),
        ("/me/email/remove/", {}),
        (
            "/accounts/password/change/",
            {"oldpassword": PASSWORD, "password1": "a new long one", "password2": "a new long one"},
        ),
    ],
)
def test_the_link_to_a_mistyped_address_ends(person, mail_after, path, fields):
    ada = sign_up(person(), "Ada", email="typo@example.org")
    [mistyped] = mail_after()
    assert ada.post(path, **fields).status_code == 302
    assert person().post(mistyped.path("/confirm/")).status_code == 404
    assert address_of(ada) == ""


def test_a_guests_address_says_that_it_gets_no_resets_until_confirmed_again(
    person, subscribe, mail_after
):
    red = person("red")
    subscribe(red)
    sign_up(red, "Ada")
    assert "red@example.org Game mail only" in text(red.get("/me/"))
    page = red.get("/me/email/")
    assert "cannot reset your password yet" in text(page)
    assert "resets go there" not in text(page)
    subscribe(red, soup(page).select_one("#email")["value"])
    assert "Password resets go there too" in text(red.get("/me/email/"))
    person().post("/accounts/password/reset/", email="red@example.org")
    assert [letter.to for letter in mail_after()] == [["red@example.org"]]


@pytest.mark.parametrize("has_account", [False, True])
def test_a_guests_unsubscribe_link_outlives_joining_an_account(
    table, person, subscribe, mail_after, has_account
):
    if has_account:
        subscribe(sign_up(person(), "Ada"))
    game = table()
    red = game.mover
    subscribe(red)
    [notice] = mail_after(minutes=2)
    (log_in if has_account else sign_up)(red, "Ada")
    assert person().post(notice.path("/unsubscribe/")).status_code == 200
    game.step(2)
    assert mail_after(minutes=2) == []
