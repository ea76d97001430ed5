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
