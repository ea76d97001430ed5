"""A suspended guest or account: what they are told, and what they can no longer do."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from games import signals
from games.models import Game, Player, Status
from games.models.banned_names import BannedName
from games.models.player import barred
from games.play import suspension
from games.worker.tidying import tidy
from tests.accounts.steps import PASSWORD, log_in, recovery_path, sign_up, text, try_sign_up
from tests.api.programs import Program
from tests.people import soup

GAME = {"players": 2, "rules": "basic"}
REASON = "Rude <b>words</b>, 100% of the time"


@pytest.fixture(params=["guest", "account"])
def pablo(request, person):
    pablo = person("Pablo")
    pablo.create(public="on")
    return sign_up(pablo, "Pablo") if request.param == "account" else pablo


@pytest.fixture
def suspend(django_capture_on_commit_callbacks):
    def impose(player):
        with django_capture_on_commit_callbacks(execute=True):
            suspension.impose(player, REASON)
        return player

    return impose


def test_the_holder_is_shown_the_reason_and_cannot_start_afresh(pablo, suspend):
    program = Program.acting_for(pablo)
    player = suspend(pablo.player)
    assert list(Player.objects.filter(barred())) == [player]
    for path in ("/", "/me/", "/lobby/"):
        assert REASON in text(pablo.get(path))
    for refusal in (pablo.post("/games/new/", name="Other", **GAME), try_sign_up(pablo, "Other")):
        assert (refusal.status_code, REASON in text(refusal)) == (403, True)
    answer = program.get("me")
    assert (answer.status_code, REASON in answer.json()["detail"]) == (401, True)
    suspension.lift(player)
    assert program.get("me").status_code == 200
    assert soup(pablo.get("/me/")).h1.get_text() == "Pablo"


def test_nobody_is_left_waiting(pablo, suspend, table, person):
    waiting = Game.objects.get()
    playing = table(people=[pablo, person("Blue")])
    suspend(pablo.player)
    waiting.refresh_from_db()
    assert (waiting.status, playing.game.winners) == (Status.FINISHED, "2")


@pytest.mark.parametrize("name", ["Pablo", "pab1o"])
def test_the_name_cannot_come_back_in_another_browser(pablo, suspend, person, name):
    namesake, other = person("Pablo"), person("Blue")
    namesake.create(), other.create()
    player = suspend(pablo.player)
    for browser in (person(), other):
        assert "cannot be used" in text(browser.post("/games/new/", name=name, **GAME))
    call = person().client.post("/api/v1/guests", {"name": name}, content_type="application/json")
    assert (call.status_code, try_sign_up(person(), name).status_code) == (422, 422)
    assert namesake.create()
    suspension.lift(player)
    assert person(name).create()


def test_a_suspended_guest_does_not_use_up_a_name_for_ever_nor_the_placeholder(person, suspend):
    for name in ("Sam", "Guest"):
        guest = person(name)
        guest.create()
        suspend(guest.player)
    assert person("Guest").create()
    BannedName.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert person("Sam").create()


def test_only_the_right_password_learns_of_the_suspension(person, suspend):
    suspend(sign_up(person(), "Ada").player)
    told = text(log_in(person(), "Ada"))
    assert (REASON in told, "do not match" in told) == (True, False)
    assert "suspended" not in text(log_in(person(), "Ada", "a guess"))


def test_a_recovery_link_says_why_it_does_not_work(person, suspend):
    red = person()
    red.create()
    link = recovery_path(red)
    suspend(red.player)
    assert REASON in text(person().post(link))


def test_logging_in_does_not_rescue_a_suspended_guests_seats(person, suspend):
    sign_up(person(), "Ada")
    red = person()
    red.create()
    guest = suspend(red.player)
    assert log_in(red, "Ada").status_code == 302
    assert (guest.seats.count(), red.player.seats.count()) == (1, 0)


def test_unticking_active_sends_the_signal(member):
    ada, heard = member("Ada").player, []

    def listen(player, **kwargs):
        heard.append(player)

    signals.player_barred.connect(listen)
    user = User.objects.get()
    user.save()
    user.is_active = False
    user.save()
    signals.player_barred.disconnect(listen)
    assert heard == [ada]


@pytest.mark.parametrize("name", ["Guest", "GUEST", "Gość"])
def test_no_account_can_pass_for_a_guest(person, name):
    assert "kept for guests" in text(try_sign_up(person(), name))


def test_their_data_is_still_theirs_to_download(pablo, suspend):
    suspend(pablo.player)
    link = soup(pablo.get("/me/")).find("a", string="Download your data")
    assert len(json.loads(pablo.get(link["href"]).getvalue())["games"]) == 1


@pytest.mark.parametrize("members_only", [False, True])
def test_deleting_the_account_does_not_free_its_name_at_once(
    person, suspend, close_site, members_only
):
    ada = sign_up(person(), "Ada")
    player = suspend(ada.player)
    close_site(members_only)
    assert json.loads(ada.get("/me/data.json").getvalue())["account"][0]["username"] == "Ada"
    assert ada.post("/accounts/delete/", password="a guess").status_code == 422
    assert ada.post("/accounts/delete/", password=PASSWORD).status_code == 302
    player.refresh_from_db()
    assert (User.objects.count(), player.name, player.bar_reason) == (0, "", "")
    close_site(False)
    assert try_sign_up(person(), "Ada").status_code == 422
    tidy(timezone.now() + timedelta(days=29))
    assert BannedName.objects.exists()
    tidy(timezone.now() + timedelta(days=31))
    assert not BannedName.objects.exists()
    assert try_sign_up(person(), "Ada").status_code == 302


def test_a_suspended_guest_is_a_plain_stranger_to_a_closed_site(person, suspend, close_site):
    red = person()
    red.create()
    suspend(red.player)
    assert red.get("/accounts/delete/").url.startswith("/accounts/login/")
    close_site()
    assert red.get("/me/data.json").url.startswith("/accounts/login/")
