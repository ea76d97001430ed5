from importlib import import_module
from pathlib import Path

import pytest
from allauth.usersessions.models import UserSession
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import migrations
from games.accounts import jobs
from tests.accounts.second_step import is_logged_in
from tests.accounts.steps import PASSWORD, log_in, sign_up, text
from tests.people import soup

MIGRATIONS = Path(migrations.__file__).parent
PAGE = "/accounts/logins/"
ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"


@pytest.fixture
def browsers(person):
    here, phone = sign_up(person(), "Ada"), person(headers={"User-Agent": ANDROID})
    log_in(library := person(), "Ada"), log_in(phone, "Ada")
    return here, phone, library


def listed(person):
    return [button["value"] for button in soup(person.get(PAGE)).select("li button")]


def test_one_or_all_of_the_others_can_be_ended_but_not_a_strangers(browsers, person):
    here = browsers[0]
    assert "Chrome · Android" in text(here.get(PAGE))
    newest, older = listed(here)
    sign_up(person(), "Bob").post(PAGE, end=older)
    here.post(PAGE, end=newest)
    assert list(map(is_logged_in, browsers)) == [True, False, True]
    here.post(PAGE, end="all")
    assert list(map(is_logged_in, browsers)) == [True, False, False]
    assert here.post(PAGE, end="x").status_code == 422


def test_no_address_is_stored_and_a_page_writes_nothing(browsers):
    assert set(UserSession.objects.values_list("ip", flat=True)) == {"0.0.0.0"}
    with CaptureQueriesContext(connection) as queries:
        browsers[0].get("/me/")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_list_follows_a_logout_and_a_new_password(browsers, person):
    here, phone, _library = browsers
    phone.post("/accounts/logout/")
    jobs.delete_ended_logins(timezone.now())
    assert (UserSession.objects.count(), len(listed(here))) == (2, 1)
    new = {"password1": "two large pyramids", "password2": "two large pyramids"}
    here.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
    log_in(phone, "Ada", new["password1"])
    assert (len(listed(here)), len(listed(phone))) == (1, 1)


def test_logins_from_before_the_upgrade_can_be_ended(browsers):
    UserSession.objects.all().delete()
    Session.objects.create(session_key="x", session_data="junk", expire_date="2999-01-01T00:00Z")
    (name,) = (path.stem for path in MIGRATIONS.glob("*_note_earlier_logins.py"))
    import_module(f"games.migrations.{name}").note_logins(apps, connection.schema_editor())
    browsers[0].post(PAGE, end="all")
    assert list(map(is_logged_in, browsers)) == [True, False, False]
