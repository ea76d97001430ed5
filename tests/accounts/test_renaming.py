from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games import signals
from games.accounts import jobs, renaming
from games.models import Game
from tests.accounts.steps import log_in, sign_up, text, try_sign_up

PAGE = "/accounts/username/"


def days_later(days):
    return mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days))


def rename(person, name):
    renaming.change_own(person.player, name)


@pytest.fixture
def ada(person):
    return sign_up(person(), "Ada")


def test_games_links_and_logins_follow(ada, person, table):
    over, playing = table(people=[ada, person("Blue")]), table(people=[ada, person("Blue")])
    ada.resign()
    version, heard = over.game.version, []
    signals.player_renamed.connect(listen := lambda player, **kwargs: heard.append(player.name))
    assert ada.post(PAGE, username="Łucja").status_code == 302
    signals.player_renamed.disconnect(listen)
    assert heard == ["Łucja"]
    assert {str(each.game.seat(1)) for each in (over, playing)} == {"Łucja"}
    assert over.game.version > version
    assert person().get("/players/ada/")["Location"] == "/players/%C5%81ucja/"
    assert [log_in(person(), name).status_code for name in ("łucja", "Ada")] == [302, 422]
    person().post("/challenge/", name="Red", username="Ada", rules="basic")
    assert Game.objects.latest("pk").seat(2).username == "Łucja"


def test_it_can_be_changed_only_now_and_then_and_every_old_link_follows(ada, person):
    ada.post(PAGE, username="Bea")
    refusal = ada.post(PAGE, username="Cat")
    assert (refusal.status_code, "change it again on" in text(refusal)) == (409, True)
    with days_later(31):
        rename(ada, "Cat")
    assert {person().get(f"/players/{old}/").url for old in ("Ada", "Bea")} == {"/players/Cat/"}


@pytest.mark.parametrize("tidied", [False, True])
def test_the_old_name_is_held_and_then_belongs_to_its_new_owner(ada, person, tidied):
    ada.post(PAGE, username="Bea")
    bob = sign_up(person(), "Bob")
    for name in ("Ada", "ADA", "Аda"):
        for refusal in (try_sign_up(person(), name), bob.post(PAGE, username=name)):
            assert "until recently" in text(refusal)
    with days_later(91):
        if tidied:
            jobs.release_former_usernames(timezone.now())
        sign_up(person(), "Ada")
    assert person().get("/players/Ada/").status_code == 200
    User.objects.filter(username="Ada").delete()
    assert person().get("/players/Ada/").status_code == 404


def test_ones_own_names_are_not_in_the_way(ada, person):
    for days, name in [(0, "ADA"), (31, "Bea"), (62, "Ada")]:
        with days_later(days):
            rename(ada, name)
    with days_later(400):
        jobs.release_former_usernames(timezone.now())
        assert "too much like" in text(try_sign_up(person(), "Аda"))


@pytest.mark.parametrize("name", ["", "Ada", "bob", "B0b", "two words", "Guest", "x" * 41, "a\0"])
def test_a_bad_name_changes_nothing_and_costs_no_turn(ada, person, name):
    sign_up(person(), "BOB")
    assert ada.post(PAGE, username=name).status_code == 422
    assert ada.post(PAGE, username="Bea").status_code == 302


def test_a_name_taken_after_the_check_is_refused(ada, person):
    sign_up(person(), "Bob")
    with mock.patch.object(renaming, "clean", return_value="bob"):
        assert "taken" in text(ada.post(PAGE, username="bob"))
    assert (ada.player.name, ada.player.user.former_usernames.count()) == ("Ada", 0)
