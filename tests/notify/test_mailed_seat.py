"""A browser that was opened from a turn's mail, which may have been forwarded."""

import time

import pytest

from games.models import Player
from games.models.vacations import Vacation
from tests.accounts.steps import text, try_sign_up
from tests.people import soup


@pytest.fixture
def game(table, subscribe):
    game = table(clock=3 * 86400)
    subscribe(game.mover)
    return game


@pytest.fixture
def phone(game, person, mail_after):
    [letter] = mail_after(minutes=2)
    phone = person("Phone")
    phone.game_url = phone.post(letter.path("/seat/")).url
    return phone


@pytest.mark.parametrize(
    "path", ["/", "/games/", "/me/", "/me/vacation/", "/me/notices/", "/accounts/signup/"]
)
def test_other_pages_say_that_it_has_one_game(game, phone, path):
    page = phone.get(path)
    assert "only one game here, as Red" in text(page)
    assert soup(page).select(f"main a[href='{game.url}']")
    assert not soup(page).select("#recovery-link")


def test_its_own_table_has_no_such_notice(phone):
    assert "only one game" not in text(phone.get(phone.game_url))


def test_settings_are_refused_and_make_no_guest(phone):
    for path in ("vacation", "vacation/end", "notices", "email", "email/remove", "push"):
        response = phone.post(f"/me/{path}/", days=3, mail="off", email="thief@example.org")
        assert response.status_code == 403
        assert "Nothing was changed" in text(response)
    assert (Player.objects.count(), Vacation.objects.count()) == (2, 0)


def test_with_games_of_its_own_it_is_told_which_game_is_not_covered(phone):
    phone.create()
    assert phone.post("/me/vacation/", days=3).status_code == 302
    assert "does not include that game" in text(phone.get("/me/vacation/"))
    assert Vacation.objects.get().player.name == "Phone"


def test_signing_up_without_the_game_must_be_meant(game, phone):
    assert "would not have the game" in text(try_sign_up(phone, "Ada"))
    assert try_sign_up(phone, "Ada", without_game="on").status_code == 302
    assert game.game.seat(1).is_guest


def test_the_way_in_goes_to_the_players_own_address_and_lasts_an_hour(
    game, phone, person, mail_after, monkeypatch
):
    assert person().post("/mail/all-games/").status_code == 403
    assert phone.post("/mail/all-games/", email="thief@example.org").status_code == 302
    [letter] = mail_after()
    assert letter.to == ["red@example.org"]
    phone.post(letter.path("/recover/"))
    assert phone.post("/me/vacation/", days=3).status_code == 302
    assert Vacation.objects.get().player == game.people[0].player
    assert "only one game" not in text(phone.get("/me/"))

    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert person().post(letter.path("/recover/")).status_code == 404


def test_it_is_told_to_log_in_once_the_guest_has_an_account(game, phone):
    try_sign_up(game.people[0], "Ada")
    assert "are in an account now" in text(phone.get("/games/"))


def test_a_seat_link_can_be_pasted(game, person, mail_after):
    [letter] = mail_after(minutes=2)
    path = letter.path("/seat/")
    assert person().post("/me/recover/", link=f"https://example.org{path}").url == path
