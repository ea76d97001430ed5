from dataclasses import replace

import pytest

from games.accounts import limits
from tests.accounts.steps import PASSWORD, log_in, sign_up, try_sign_up


def test_a_class_behind_one_address_signs_up_and_logs_in(person):
    for number in range(35):
        sign_up(person(), f"pupil{number}")
        assert log_in(person(), f"pupil{number}").status_code == 302


@pytest.mark.parametrize("login", ["Ada", "Nobody"])
def test_guessing_is_stopped_but_the_owner_gets_in_from_elsewhere(person, login):
    sign_up(person(), "Ada")
    guesser = person(REMOTE_ADDR="192.0.2.1")
    assert [log_in(guesser, login, "guess").status_code for _ in range(10)] == [422] * 10
    refusal = log_in(guesser, login.upper())
    assert refusal.status_code == 429
    assert 0 < int(refusal["Retry-After"]) <= 600
    assert log_in(person(), "Ada").status_code == 302


@pytest.fixture
def laptop(person):
    """A browser in which Ada has been logged in."""
    browser = sign_up(person(), "Ada")
    browser.post("/accounts/logout/")
    return browser


@pytest.mark.parametrize("used_up", ["GUESSES_FROM_ONE_PLACE", "GUESSES", "LOGINS"])
def test_a_guesser_at_the_same_address_does_not_lock_out_a_known_browser(
    person, laptop, monkeypatch, used_up
):
    monkeypatch.setattr(limits, used_up, replace(getattr(limits, used_up), times=2))
    assert [log_in(person(), "Ada", "guess").status_code for _ in range(3)] == [422, 422, 429]
    assert log_in(person(), "Ada").status_code == 429
    assert log_in(laptop, "Ada", "a slip").status_code == 422
    assert log_in(laptop, "Ada").status_code == 302


def test_a_browser_that_is_logged_in_can_still_give_its_password(person):
    ada = sign_up(person(), "Ada")
    del ada.client.cookies["known"]
    assert [log_in(person(), "Ada", "guess").status_code for _ in range(11)][-1] == 429
    assert ada.post("/accounts/delete/", password=PASSWORD).status_code == 302


def test_a_known_browser_is_limited_too_from_any_address_and_locks_out_no_other(person, laptop):
    for number in range(11):
        laptop.client.defaults["REMOTE_ADDR"] = f"192.0.2.{number}"
        assert log_in(laptop, "Ada", "guess").status_code == (422 if number < 10 else 429)
    assert log_in(person(), "Ada").status_code == 302


def test_known_browsers_share_one_limit(person, laptop, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES", replace(limits.GUESSES, times=2))
    phone = person()
    log_in(phone, "Ada"), phone.post("/accounts/logout/")
    tries = [log_in(each, "Ada", "guess").status_code for each in (laptop, phone, laptop)]
    assert tries == [422, 422, 429]


def test_a_browser_is_known_only_to_the_accounts_that_used_it(person, laptop, monkeypatch):
    sign_up(laptop, "Bob").post("/accounts/logout/")
    sign_up(person(), "Cy")
    monkeypatch.setattr(limits, "GUESSES", replace(limits.GUESSES, times=1))
    for name, status in {"Ada": 302, "Bob": 302, "Cy": 429}.items():
        log_in(person(), name, "guess")
        assert log_in(laptop, name).status_code == status
        laptop.post("/accounts/logout/")


@pytest.mark.parametrize("cookie", ["", "x", "0" * 16 + "." + "0" * 16, "." * 3000])
def test_a_made_up_cookie_gives_no_further_guesses(person, laptop, monkeypatch, cookie):
    monkeypatch.setattr(limits, "GUESSES", replace(limits.GUESSES, times=1))
    log_in(person(), "Ada", "guess")
    laptop.client.cookies["known"] = cookie
    assert log_in(laptop, "Ada").status_code == 429


def test_logging_in_often_is_not_guessing(person):
    sign_up(person(), "Ada")
    assert {log_in(person(), "Ada").status_code for _ in range(15)} == {302}


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/admin/login/", {"username": "Ada", "password": "guess"}),
        ("/accounts/delete/", {"password": "guess"}),
        ("/accounts/password/change/", {"oldpassword": "guess"}),
    ],
)
def test_every_other_password_field_is_limited_too(person, path, fields):
    ada = sign_up(person(), "Ada")
    statuses = [ada.post(path, **fields).status_code for _ in range(11)]
    assert statuses.index(429) == 10


@pytest.mark.parametrize("switched_on", [True, False])
def test_the_limits_by_address_follow_the_switch(person, settings, monkeypatch, switched_on):
    settings.RATE_LIMITS = switched_on
    for name in ("SIGN_UPS", "LOGINS", "RESETS"):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), times=0))
    responses = [
        try_sign_up(person(), "Ada"),
        log_in(person(), "Ada", PASSWORD),
        person().post("/accounts/password/reset/", email="ada@example.org"),
    ]
    assert [each.status_code for each in responses] == [429 if switched_on else 302] * 3
