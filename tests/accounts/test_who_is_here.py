from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User

from games.accounts.models import Mailbox
from games.models import Game, Status
from tests.accounts.steps import (
    PASSWORD,
    give_confirmed_address,
    log_in,
    mailed_link,
    sign_up,
    text,
    try_sign_up,
)
from tests.people import soup


def hidden_next(response):
    field = soup(response).select_one("main input[name=next]")
    return field["value"] if field else ""


@pytest.mark.parametrize("is_ours", [True, False])
def test_a_reset_leads_back_to_the_page_that_asked_for_a_login(person, is_ours):
    ada = sign_up(person(), "Ada")
    give_confirmed_address(User.objects.get().player, "ada@example.org")
    phone, way_back = person(), "/lobby/" if is_ours else "https://example.org/"
    login = soup(phone.get(f"/accounts/login/?next={way_back}"))
    asking = phone.get(login.select_one("a[href*='password/reset']")["href"])
    assert hidden_next(asking) == way_back
    phone.post("/accounts/password/reset/", email="ada@example.org", next=way_back)
    link = urlsplit(mailed_link())
    assert bool(link.query) == is_ours
    form_url = phone.get(f"{link.path}?{link.query}").url
    fields = {
        "password1": PASSWORD,
        "password2": PASSWORD,
        "next": hidden_next(phone.get(form_url)),
    }
    player = ada.player
    assert phone.post(urlsplit(form_url).path, **fields).url == (way_back if is_ours else "/")
    assert phone.player == player


@pytest.mark.parametrize("path", ["/me/vacation/", "/me/notices/"])
def test_settings_offer_the_way_in_to_a_browser_with_no_games(person, path):
    guest = person()
    assert soup(guest.get(path)).select_one("#no-games a")["href"].endswith(f"login/?next={path}")
    guest.create()
    for each in (guest, sign_up(person(), "Ada")):
        assert not soup(each.get(path)).select("#no-games")


def test_a_vacation_sent_after_logging_out_says_that_no_clock_stopped(person):
    ada = sign_up(person(), "Ada")
    ada.post("/accounts/logout/")
    ada.post("/me/vacation/", days=3)
    page = soup(ada.get("/me/vacation/"))
    assert "it has stopped no clock" in page.get_text()
    assert page.select("#no-games")


def test_logging_in_gives_a_second_seat_in_an_open_game_back(person):
    ada, phone = sign_up(person(), "Ada"), person("Phone")
    phone.join(ada.create(players=3))
    log_in(phone, "Ada")
    game = Game.objects.get()
    assert (game.status, [str(seat) for seat in game.seats]) == (Status.WAITING, ["Ada"])


def test_signing_up_offers_the_address_that_the_guest_confirmed(person):
    guest = person()
    guest.create()
    Mailbox.objects.create(player=guest.player, address="red@example.org")
    field = soup(guest.get("/accounts/signup/")).select_one("input[name=email]")
    assert field["value"] == "red@example.org"


@pytest.mark.parametrize("name", ["Anonymous", "anonymous", "An\u043enymous"])
def test_nobody_can_pass_for_a_deleted_account(person, name):
    assert "kept for deleted accounts" in text(try_sign_up(person(), name))


def test_the_seat_of_a_suspended_account_leads_to_a_page_that_explains(table, person):
    game = table(people=[sign_up(person(), "Ada"), person("Blue")])
    User.objects.update(is_active=False)
    response = game.people[1].get(game.game.seat(1).profile_url)
    assert response.status_code == 200
    assert "This account is closed" in text(response)
    assert not soup(response).select("main form, main table")


def test_the_challenge_page_tells_two_sams_from_one_game_apart(table, person):
    ada = sign_up(person(), "Ada")
    table(players=3, people=[ada, person("Sam"), person("Sam")])
    rows = soup(ada.get("/challenge/")).select("label:has([name=opponents]) bdi")
    assert [row.get_text() for row in rows] == ["Sam 1", "Sam 2"]


def test_a_username_may_be_typed_with_an_at_sign(person):
    ada = sign_up(person(), "Ada")
    sign_up(person(), "Bob").post("/challenge/", username="@Ada", rules="basic")
    assert ada.player.pk in Game.objects.get().people
