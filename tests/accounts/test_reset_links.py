import pytest
from django.contrib.auth.models import User

from tests.accounts.steps import PASSWORD, log_in, mailed_path, sign_up, text

NEW = {"password1": "two large pyramids", "password2": "two large pyramids"}


@pytest.fixture
def link(person):
    sign_up(person(), "Ada", email="ada@example.org").post(mailed_path())
    User.objects.update(last_login="2020-01-01T00:00Z")  # Django's tokens count whole seconds.
    person().post("/accounts/password/reset/", email="ada@example.org")
    return mailed_path()


def test_a_link_outlasts_a_login_and_works_once(person, link):
    log_in(person(), "Ada")
    browser = person()
    assert browser.post(browser.get(link).url, **NEW).status_code == 302
    assert log_in(person(), "Ada", NEW["password1"]).status_code == 302
    assert person().get(link).status_code == 404


def test_a_link_that_a_new_password_ended_says_so(person, link):
    log_in(ada := person(), "Ada")
    ada.post("/accounts/password/change/", oldpassword=PASSWORD, **NEW)
    assert "until your password or your address changes" in text(person().get(link))


def test_the_form_opened_in_another_browser_does_not_call_the_link_dead(person, link):
    form, other = person().get(link).url, person()
    assert "Open the link in your mail again" in text(other.get(form))
    assert other.get(other.get(link).url).status_code == 200
