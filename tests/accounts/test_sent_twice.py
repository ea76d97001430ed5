"""Account forms sent twice at once by a client that leaves out the hidden field `once`."""

from uuid import uuid4

import pytest

from tests.accounts.steps import PASSWORD, sign_up
from tests.people import Person
from tests.races import at_once

NEW = "a taller treehouse"


def twice(browser, path, **fields):
    """Return both answers, and a browser for each that has received only that answer."""
    twins = [Person(site=browser.site, cookies=dict(browser.client.cookies)) for _ in range(2)]
    answers = at_once(*(lambda twin=twin: twin.post(path, **fields) for twin in twins))
    return [answer.status_code for answer in answers], [
        Person(site=browser.site, cookies=dict(browser.client.cookies) | dict(answer.cookies))
        for answer in answers
    ]


@pytest.fixture
def guest(server, db):
    guest = Person(site=server.url)
    guest.create(bots=["easy"])
    return guest


def test_replacing_the_recovery_link_keeps_the_browser_in_whichever_answer_arrives(guest):
    statuses, browsers = twice(guest, "/me/recovery-link/")
    assert statuses == [302, 302]
    assert [each.look(guest.game_url)["you"] for each in (guest, *browsers)] == ["1"] * 3


def test_signing_up_logs_in_whichever_answer_arrives(guest):
    fields = {"username": uuid4().hex, "password1": PASSWORD, "password2": PASSWORD}
    statuses, browsers = twice(guest, "/accounts/signup/", **fields)
    assert statuses == [302, 302]
    assert [each.look(guest.game_url)["you"] for each in browsers] == ["1", "1"]


def test_logging_in_brings_the_games_whichever_answer_arrives(guest, server):
    name = uuid4().hex
    sign_up(Person(site=server.url), name)
    statuses, browsers = twice(guest, "/accounts/login/", login=name, password=PASSWORD)
    assert statuses == [302, 302]
    assert [each.look(guest.game_url)["you"] for each in browsers] == ["1", "1"]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/delete/", {"password": PASSWORD}),
        ("/accounts/logout/", {}),
        (
            "/accounts/password/change/",
            {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW},
        ),
        ("/me/email/", {"email": "twice@example.org"}),
        ("/me/email/remove/", {}),
        ("/me/tokens/new/", {"name": "Bot"}),
    ],
)
def test_no_other_account_form_fails(guest, path, fields):
    statuses, _ = twice(sign_up(guest, uuid4().hex), path, **fields)
    assert 302 in statuses
    assert set(statuses) <= {302, 422}
