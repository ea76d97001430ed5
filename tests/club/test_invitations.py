from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.club import invitations, jobs
from games.club.models import Invitation
from games.models import Player
from tests.accounts.steps import recovery_path, text
from tests.club.steps import accept, invitation_path
from tests.people import soup
from tests.races import at_once


def test_a_moderator_makes_a_link_sees_who_came_and_revokes_it(moderator, person, close_site):
    close_site()
    page = moderator.post("/desk/invitations/", note="<i>Class</i>", uses=5, days=3)["Location"]
    path = urlsplit(soup(moderator.get(page)).select_one("#link")["value"]).path
    ada = person()
    assert ada.get(path.removesuffix("/"))["Location"] == path
    assert "Class" not in ada.get(path).text
    assert accept(ada, path, "ada").status_code == 302
    assert ada.get("/lobby/").status_code == 200
    assert not User.objects.get(username="ada").is_staff
    assert "<i>Class</i> Works Uses: 1 of 5." in text(moderator.get(page))
    assert soup(moderator.get(page)).select_one("#admitted b").get_text() == "ada"
    assert moderator.get(f"{page}qr.svg")["Content-Type"] == "image/svg+xml"

    moderator.post(f"{page}revoke/")
    refusal = accept(person(), path, "bob")
    assert (refusal.status_code, "withdrawn" in text(refusal)) == (404, True)
    assert ada.get("/lobby/").status_code == 200


def test_only_a_sign_up_that_succeeds_spends_a_use(person, member):
    path, bob = invitation_path(uses=2), member("bob")
    assert person().get(path).status_code == 200
    assert accept(person(), path, "bob").status_code == 422
    assert "already a member" in text(bob.get(path))
    assert accept(bob, path, "bob2").status_code == 302
    statuses = [accept(person(), path, name).status_code for name in ("ada", "cy", "dee")]
    assert statuses == [302, 302, 404]
    assert "has been used" in text(person().get(path))


def test_a_link_expires_and_is_deleted_long_after(person, wait):
    path, lasting = invitation_path(days=2), invitation_path(uses=None, days=None)
    wait(days=2, seconds=-1)
    assert person().get(path).status_code == 200
    wait(seconds=1)
    assert "has expired" in text(accept(person(), path, "ada"))
    wait(days=invitations.KEPT_AFTER_END.days, seconds=1)
    jobs.delete_old_invitations(timezone.now())
    assert [each.get_absolute_url() for each in Invitation.objects.all()] == [lasting]


def test_of_two_who_race_for_the_last_use_one_gets_an_account(transactional_db, person):
    path = invitation_path()
    answers = at_once(*(lambda name=name: accept(person(), path, name) for name in ("ada", "bob")))
    assert sorted(answer.status_code for answer in answers) == [302, 404]
    assert (User.objects.count(), Invitation.objects.get().uses) == (1, 1)


def test_a_link_that_ends_during_the_sign_up_leaves_the_guest_as_they_were(table, monkeypatch):
    red, path = table().people[0], invitation_path()
    find = invitations.find_usable

    def find_then_revoke(key):
        found = find(key)
        Invitation.objects.update(revoked_at=timezone.now())
        return found

    monkeypatch.setattr(invitations, "find_usable", find_then_revoke)
    assert accept(red, path, "ada").status_code == 404
    assert (User.objects.count(), red.look()["you"]) == (0, "1")


def test_guests_from_before_bring_their_games_by_cookie_or_by_link(
    table, person, moderator, close_site
):
    game = table()
    red, blue = game.people
    blues_link, new_phone = recovery_path(blue), person()
    close_site()
    assert "Your games from before are kept" in text(red.client.get(game.url, follow=True))
    named = soup(moderator.get("/desk/invitations/")).select("#guests bdi")
    assert [name.get_text() for name in named] == ["Blue", "Red"]

    path = invitation_path(uses=2)
    assert accept(red, path, "ada")["Location"] == game.url
    assert accept(new_phone, path, "bob", recovery_link=blues_link[:-3]).status_code == 422
    assert accept(new_phone, path, "bob", recovery_link=blues_link)["Location"] == game.url
    assert (red.look(game.url)["you"], new_phone.look(game.url)["you"]) == ("1", "2")
    assert not Player.objects.filter(user=None).exists()


@pytest.mark.parametrize("fields", [{"uses": 0}, {"days": -1}, {"uses": "x"}, {"note": "n" * 81}])
def test_bad_terms_are_refused(moderator, fields):
    assert moderator.post("/desk/invitations/", **fields).status_code == 422
    assert not Invitation.objects.exists()


def test_the_first_owners_link_is_never_shown_to_staff(member):
    number = invitations.for_first_owner().pk
    mod = member("Mod")
    User.objects.update(is_staff=True)
    assert mod.get(f"/desk/invitations/{number}/").status_code == 404


def test_the_command_takes_terms_and_names_a_bad_one(db):
    output = StringIO()
    call_command("invite", uses=0, days=3, note="Ada", stdout=output)
    made = Invitation.objects.get()
    assert output.getvalue().split()[-1] == f"http://127.0.0.1:8000{made.get_absolute_url()}"
    assert (made.uses_allowed, made.note) == (None, "Ada")
    with pytest.raises(CommandError, match="--days"):
        call_command("invite", days=-1)
