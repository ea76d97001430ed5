from datetime import timedelta
from functools import partial

import pytest

from games import play
from games.models import Game, Status
from games.play import players
from games.social import challenges
from games.web import limits
from tests.people import soup
from tests.races import at_once


def challenge(person, **fields):
    return person.post("/challenge/", **{"name": person.name, "rules": "basic", **fields})


def offered(person):
    boxes = soup(person.get("/challenge/")).select("[name=opponents]")
    return {box.parent.bdi.get_text(): box["value"] for box in boxes}


def test_a_newcomer_challenges_an_account_by_name_in_any_case(person, member):
    zofia = member("Żaneta")
    url = challenge(person("Red"), username=" żANETA ", clock=600, nonce="r1").headers["Location"]
    assert url in zofia.get("/").text
    assert person("Eve").join(url).status_code == 409
    zofia.join(url)
    game = Game.objects.get()
    assert (game.status, game.clock, game.seat(1).nonce) == (Status.PLAYING, 600, "r1")
    assert not game.public


def test_a_past_opponent_may_be_a_guest_and_is_offered_once(table, member):
    red, blue = table().people
    table(people=[blue, red])
    table(people=[red], bots=["easy"])
    member("green")
    assert list(offered(red)) == ["Blue"]
    response = challenge(red, opponents=offered(red)["Blue"], username="green")
    game = Game.objects.latest("pk")
    assert response.headers["Location"] == game.get_absolute_url()
    assert [(s.name, s.taken) for s in game.seats[1:]] == [("Guest", False), ("green", False)]
    assert game.waiting_for == blue.player


def test_a_guest_whom_you_never_played_cannot_be_challenged(table):
    strangers, (red, _) = table(), table().people
    assert challenge(red, opponents=strangers.game.seat(1).pk).status_code == 422


def test_a_deleted_account_cannot_be_challenged(table, member):
    red, blue = table(people=[member("Red"), member("Blue")]).people
    seat = offered(red)["Blue"]
    players.erase(blue.player)
    assert offered(red) == {}
    assert challenge(red, opponents=seat).status_code == 422


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"username": "nobody"},
        {"username": "Red"},
        {"username": "Blue\0"},
        {"username": "Blue a b c"},
        {"opponents": "9" * 30},
        {"opponents": "x"},
        {"username": "Blue", "clock": "soon"},
        {"username": "Blue", "clock": "1"},
        {"username": "Blue", "rules": "mine"},
        {"username": "a" + "\u0301" * 9000},
    ],
)
def test_a_bad_challenge_is_refused_and_the_form_keeps_its_input(member, fields):
    red, _ = member("Red"), member("Blue")
    response = challenge(red, **fields)
    assert response.status_code == 422
    assert soup(response).select_one(".notice.error")
    assert soup(response).select_one("#username")["value"] == fields.get("username", "")
    assert not Game.objects.exists()


def test_a_guest_cannot_be_challenged_to_a_rated_game(table, member, person):
    red, _ = table(people=[member("Red"), person("Blue")]).people
    assert challenge(red, opponents=offered(red)["Blue"], rated="on").status_code == 403


@pytest.mark.django_db(transaction=True)
def test_a_double_click_makes_one_challenge(member):
    red, blue = member("Red").player, member("Blue").player
    click = partial(challenges.challenge, red, "Red", play.Setup(invited=[blue]), None)
    first, second = at_once(click, click)
    assert first == second
    assert challenges.challenge(red, "Red", play.Setup(invited=[blue], clock=60), None) != first


@pytest.mark.parametrize(("module", "name"), [(limits, "NEW_GAMES"), (challenges, "CHALLENGES")])
def test_challenges_are_rate_limited(member, monkeypatch, module, name):
    monkeypatch.setattr(module, name, limits.Limit(name, 1, timedelta(hours=1)))
    red, _ = member("Red"), member("Blue")
    assert challenge(red, username="Blue").status_code == 302
    assert challenge(red, username="Blue", clock=60).status_code == 429


@pytest.mark.django_db(transaction=True)
def test_two_people_who_challenge_each_other_at_once_get_one_game(member):
    red, blue = member("Red").player, member("Blue").player
    pairs = ((red, blue), (blue, red))
    at_once(
        *(partial(challenges.challenge, a, "", play.Setup(invited=[b]), None) for a, b in pairs)
    )
    assert Game.objects.get().status == Status.PLAYING


def test_a_challenge_back_on_other_terms_leads_to_the_first_and_accepts_nothing(member):
    red, blue = member("Red"), member("Blue")
    url = challenge(red, username="Blue", clock=60, rated="on").headers["Location"]
    assert challenge(blue, username="Red").headers["Location"] == url
    assert "Red has already challenged you" in blue.get(url).text
    assert Game.objects.get().status == Status.WAITING


def test_a_challenge_sent_again_keeps_its_first_nonce_and_publishes_the_second(member):
    red, blue = member("Red"), member("Blue")
    for nonce in ("phone", "phone", "laptop"):
        url = challenge(red, username="Blue", nonce=nonce).headers["Location"]
    blue.join(url, nonce="b1")
    blue.join(url, nonce="b2")
    game = Game.objects.get()
    assert [seat.nonce for seat in game.seats] == ["phone", "b1"]
    assert game.unused_nonces == "laptop b2"


def test_a_challenge_opened_while_logged_out_offers_to_log_in_and_come_back(person):
    page = soup(person().get("/challenge/?username=Blue"))
    assert page.select('main a[href="/accounts/login/?next=%2Fchallenge%2F%3Fusername%3DBlue"]')
