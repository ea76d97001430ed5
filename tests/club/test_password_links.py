"""Staff help a member who has forgotten their password."""

import pytest
from django.contrib.auth.models import User

from games.club.models import StaffAct
from tests.accounts.second_step import App
from tests.accounts.steps import PASSWORD, log_in, sign_up, text
from tests.club.steps import new_owner
from tests.people import soup
from tests.routes import database_contents

NEW = "quite another password"


@pytest.fixture
def olive(db):
    return new_owner()


def ask(staff, name, **fields):
    return staff.post(f"/desk/members/{User.objects.get(username=name).pk}/password/", **fields)


def link_from(staff, answer):
    return soup(staff.get(answer["Location"])).select_one("#link")["value"]


def use(browser, link):
    return browser.post(browser.get(link)["Location"], password1=NEW, password2=NEW)


def test_the_link_sets_a_password_once_and_is_logged_but_not_stored(olive, person):
    sign_up(person(), "ada")
    link = link_from(olive, ask(olive, "ada", **{"link-why": "She rang"}))
    assert link.split("-")[-1].strip("/") not in str(database_contents())
    assert "Made a link to set a new password ada She rang" in " ".join(
        text(olive.get("/desk/log/")).split()
    )
    assert User.objects.get(username="ada").check_password(PASSWORD)
    assert use(person(), link).status_code == 302
    assert User.objects.get(username="ada").check_password(NEW)
    assert log_in(person(), "ada").status_code == 422
    assert person().get(link).status_code == 404


def test_it_needs_a_recent_login(olive, member, wait):
    member("ada")
    wait(minutes=20)
    assert [ask(olive, "ada", password=each).status_code for each in ("", "guess")] == [422, 422]
    assert not StaffAct.objects.exists()
    assert link_from(olive, ask(olive, "ada", password=PASSWORD))


def test_a_moderator_helps_members_and_only_an_owner_helps_staff(olive, member, person):
    mod = sign_up(person(), "mod")
    member("ada"), member("max"), member("oscar")
    User.objects.filter(username__in=["mod", "max", "oscar"]).update(is_staff=True)
    User.objects.filter(username="oscar").update(is_superuser=True)
    assert {ask(mod, name).status_code for name in ("mod", "max", "oscar")} == {403}
    assert ask(olive, "Olive").status_code == 403
    assert not StaffAct.objects.exists()
    for staff, name in [(mod, "ada"), (olive, "max"), (olive, "oscar")]:
        assert person().get(link_from(staff, ask(staff, name))).status_code == 302


def test_a_members_link_ends_when_they_join_the_staff(olive, member, person):
    member("ada")
    link = link_from(olive, ask(olive, "ada"))
    # With no address and no login, an account's link is also valid in the older form.
    User.objects.filter(username="ada").update(is_staff=True, last_login=None)
    assert person().get(link).status_code == 404


def test_there_is_none_for_someone_suspended(olive, member):
    member("bob")
    User.objects.filter(username="bob").update(is_active=False)
    assert ask(olive, "bob").status_code == 409
    assert not StaffAct.objects.exists()


def test_it_does_not_get_round_the_second_step(olive, person):
    App.added_by(sign_up(person(), "ada"))
    browser = person()
    use(browser, link_from(olive, ask(olive, "ada")))
    assert "_auth_user_id" not in browser.client.session
