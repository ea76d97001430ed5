"""Becoming the owner, appointing staff, and who may open the desk."""

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.club import invitations, roles
from games.club.models import StaffAct
from games.refusals import Forbidden
from games.registry import desk
from games.web.staff import is_last_owner, is_owner, owners
from tests.accounts.steps import PASSWORD, give_confirmed_address, sign_up, text
from tests.club.steps import accept, new_owner, path_for
from tests.people import soup
from tests.routes import all_routes, database_contents

DESK_PATHS = [path_for(route) for route, _ in all_routes() if route.startswith("desk/")]


def user(name):
    return User.objects.get(username=name)


def set_role(person, name, role, **fields):
    return person.post(f"/desk/members/{user(name).pk}/role/", role=role, **fields)


def test_the_first_owners_link_works_once(person):
    path = invitations.for_first_owner().get_absolute_url()
    assert invitations.for_first_owner().get_absolute_url() == path
    ada, late = person(), person()
    assert "Become the owner" in text(late.get(path))
    assert accept(ada, path, "ada")["Location"] == "/desk/"
    assert is_owner(user("ada"))
    assert ada.get(path)["Location"] == "/desk/"

    refusal = accept(late, path, "eve")
    assert (refusal.status_code, User.objects.count()) == (404, 1)
    assert "already has an owner" in text(refusal)
    assert invitations.for_first_owner() is None


def test_an_account_can_become_the_owner_but_not_by_opening_the_link(member):
    ada, path = member("ada"), invitations.for_first_owner().get_absolute_url()
    assert "logged in as ada" in text(ada.get(path))
    assert not user("ada").is_staff
    assert ada.post(path)["Location"] == "/desk/"
    assert is_owner(user("ada"))


def test_createsuperuser_makes_an_owner_and_ends_the_link_for_good(person):
    path, root = invitations.for_first_owner().get_absolute_url(), person()
    call_command("createsuperuser", "--noinput", username="root", email="r@example.org")
    root.client.force_login(user("root"))
    assert root.get("/desk/site/").status_code == 200
    user("root").delete()
    assert person().get(path).status_code == 404
    assert invitations.for_first_owner().get_absolute_url() != path


def test_no_route_of_the_desk_is_open_to_a_guest_or_a_member(person, member):
    guest, ada = person(), member("ada")
    guest.create()
    before = database_contents()
    assert len(DESK_PATHS) > 10
    for path in DESK_PATHS:
        # A view may refuse the one method that it does not take before it asks who is there.
        assert {ada.get(path).status_code, ada.post(path).status_code} - {405} == {403}, path
        for answer, way_back in [(guest.get(path), path), (guest.post(path), "/desk/")]:
            if answer.status_code != 405:
                assert answer["Location"] == f"/accounts/login/?next={way_back}"
    assert database_contents() == before
    assert "logged in as ada" in text(ada.get("/desk/"))


def test_a_moderator_can_open_just_what_is_listed_for_them(moderator):
    listed = {link["href"] for link in soup(moderator.get("/desk/")).select("#sections a")}
    for section in desk.SECTIONS.values():
        expected = (False, 403) if section.owners_only else (True, 200)
        assert (section.url in listed, moderator.get(section.url).status_code) == expected
    for path in DESK_PATHS:
        if path.startswith(("/desk/site/", "/desk/health/", "/desk/mail/", "/desk/backups/")):
            assert moderator.post(path).status_code == 403, path
    assert set_role(moderator, "Mod", "owner").status_code == 403


def test_the_menu_counts_what_needs_each_member_of_staff(owner, moderator, member, monkeypatch):
    def in_menu(person):
        link = soup(person.get("/rules/")).select_one("#desk-link")
        return link and link.get_text().split()

    sections = {
        "all": desk.Section("all", "All", "", "/", 1, count=lambda _: 2),
        "owners": desk.Section("owners", "Owners", "", "/", 2, owners_only=True, count=lambda _: 3),
    }
    monkeypatch.setattr(desk, "SECTIONS", sections)
    assert (in_menu(owner)[-1], in_menu(moderator)[-1], in_menu(member("ada"))) == ("5", "2", None)
    sections.clear()
    assert in_menu(owner) == ["Desk"]


def test_an_owner_appoints_and_dismisses_a_moderator_and_it_is_logged(member):
    olive, ada = new_owner(), member("ada")
    assert set_role(olive, "ada", "moderator", why="<b>Keen</b>").status_code == 302
    assert (ada.get("/desk/").status_code, ada.get("/desk/site/").status_code) == (200, 403)
    set_role(olive, "ada", "member")
    assert ada.get("/desk/").status_code == 403
    page = soup(olive.get(f"/desk/log/?player={ada.player.pk}"))
    latest, first = (" ".join(entry.get_text().split()) for entry in page.select("#log li"))
    assert latest.startswith("Took off the staff ada Olive")
    assert first.startswith("Made a moderator ada <b>Keen</b> Olive")


def test_a_change_of_role_needs_the_password_after_a_while(member, wait):
    olive, _ = new_owner(), member("ada")
    wait(minutes=20)
    assert set_role(olive, "ada", "owner").status_code == 422
    assert set_role(olive, "ada", "king", password=PASSWORD).status_code == 422
    assert not user("ada").is_staff
    assert set_role(olive, "ada", "owner", password=PASSWORD).status_code == 302
    assert is_owner(user("ada"))


def test_the_site_cannot_be_left_with_no_owner_by_changing_roles(member):
    olive, _ = new_owner(), member("ada")
    assert set_role(olive, "Olive", "member").status_code == 409
    set_role(olive, "ada", "owner")
    ada_as_she_was = user("ada")
    set_role(olive, "ada", "member")
    with pytest.raises(Forbidden):  # Her own request was already past the view's guard.
        roles.appoint(ada_as_she_was, user("Olive"), roles.Role.MEMBER, "")
    assert is_owner(user("Olive"))


def test_the_only_owner_cannot_hand_over_to_someone_suspended_or_be_suspended_or_go(member):
    olive, ada = new_owner(), member("ada")
    olive.post(f"/desk/players/{ada.player.pk}/", act="suspend", why="Rude")
    assert set_role(olive, "ada", "owner").status_code == 409
    assert (
        olive.post(f"/desk/players/{olive.player.pk}/", act="suspend", why="x").status_code == 403
    )
    assert olive.post("/accounts/delete/", password=PASSWORD).status_code == 409
    assert list(owners()) == [user("Olive")]


def test_a_request_that_began_before_its_user_became_the_last_owner_is_stopped(member):
    olive, _ = new_owner(), member("ada")
    ada_as_she_was = user("ada")
    set_role(olive, "ada", "owner"), set_role(olive, "Olive", "member")
    assert is_last_owner(ada_as_she_was, lock=True)


def test_a_site_with_a_moderator_but_no_owner_offers_the_first_owners_link(moderator):
    path = invitations.for_first_owner().get_absolute_url()
    user("Mod").save()
    assert moderator.post(path)["Location"] == "/desk/"
    assert list(owners()) == [user("Mod")]


@pytest.mark.parametrize("page", ["members", "players", "games"])
@pytest.mark.parametrize(
    "typed", ["a " * 2000, "a" * 60_000, "a\0", "\ufdfa" * 320, "%_\\"], ids=len
)
def test_any_search_gets_its_own_page_back(moderator, page, typed):
    answer = moderator.client.get(f"/desk/{page}/", {"q": typed})
    assert soup(answer).select("[name=q]")
    if len(typed) > 320 or "\0" in typed:
        assert (answer.status_code, bool(soup(answer).select(".notice.error"))) == (422, True)


def test_the_log_forgets_a_deleted_account_but_not_who_acted(person):
    olive, ada = new_owner(), sign_up(person(), "ada")
    set_role(olive, "ada", "moderator", why="ada asked")
    ada.post("/accounts/delete/", password=PASSWORD)
    assert "ada" not in text(olive.get("/desk/log/"))
    assert StaffAct.objects.get().by_name == "Olive"


def test_members_are_listed_with_staff_first_and_found_in_any_case(owner, moderator, member):
    def listed(query=""):
        page = soup(moderator.get(f"/desk/members/{query}"))
        return [name.get_text() for name in page.select("#members b")]

    with CaptureQueriesContext(connection) as few:
        listed()
    for name in ("Żaneta", "ada"):
        member(name)
    with CaptureQueriesContext(connection) as more:
        assert listed() == ["Mod", "Olive", "ada", "Żaneta"]
    assert len(more) <= len(few)
    assert (listed("?q=żAN"), listed("?q=%25")) == (["Żaneta"], [])

    give_confirmed_address(user("ada").player, "ada@example.org")
    path = f"/desk/members/{user('ada').pk}/"
    assert ["ada@example.org" in text(each.get(path)) for each in (owner, moderator)] == [
        True,
        False,
    ]
