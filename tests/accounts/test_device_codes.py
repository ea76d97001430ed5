"""A short code brings all of a guest's games to another device."""

import pytest
from django.utils import timezone

from games.accounts import device_codes
from games.accounts.models import DeviceCode
from games.models import Player
from tests.accounts.steps import recovery_path, sign_up
from tests.api.programs import Program
from tests.people import soup


def code_of(guest):
    shown = soup(guest.post("/me/code/")).select_one("[data-device-code]")
    assert shown.text == shown["data-device-code"]
    return shown.text


def test_a_code_works_once_however_it_is_typed(table, person):
    game, phone = table(), person()
    red = game.people[0]
    code = code_of(red)
    assert len(code) == 8
    assert not set(code) & set("0O1IL")
    assert code not in str(DeviceCode.objects.values_list().get())
    assert phone.post("/me/recover/", link=f" {code[:4]} {code[4:].lower()}").url == "/games/"
    assert phone.player == red.player
    assert person().post("/me/recover/", link=code).status_code == 422


def test_opening_its_picture_only_shows_a_button(table, person):
    red, phone = table().people[0], person()
    made = Program.acting_for(red).post("me/code").json()
    path = device_codes.path_for(made["code"])
    assert made["url"].endswith(path)
    assert "Continue as Red" in soup(phone.get(path)).text
    assert "guest" not in phone.client.cookies
    phone.post(path)
    assert phone.player == red.player
    assert person().post(path).status_code == 404


def test_a_browser_with_games_of_its_own_is_warned_first(table, person):
    red, blue = table().people
    was = blue.player
    warning = blue.post("/me/recover/", link=code_of(red)).url
    assert "has games of its own, as Blue" in " ".join(soup(blue.get(warning)).text.split())
    assert blue.player == was
    blue.post(warning, warned="yes")
    assert blue.player == red.player


def test_two_guests_who_are_one_person_are_joined_by_a_yes_with_a_code(table, person):
    ann, first, second = person("Ann"), person("Bartek"), person("Bartek")
    games = [table(people=[ann, each]) for each in (first, second)]
    second.post(f"{games[1].url}chat/", text="Hello")
    own = second.player.pk
    assert second.post(recovery_path(first), join=own).status_code == 409
    page = second.post("/me/recover/", link=code_of(first)).url
    assert soup(second.get(page)).select_one("button[name=join]")["value"] == str(own)
    assert second.post(page, join=ann.player.pk).status_code == 409
    assert second.post(page, join=own).url == "/games/"
    assert {each.look(game.url)["you"] for each in (first, second) for game in games} == {"2"}
    assert (Player.objects.count(), ann.player.memberships.count()) == (2, 1)
    assert "Hello" in first.get(f"{games[0].url}chat/").text
    assert person().post(page).status_code == 404


@pytest.mark.parametrize("ending", ["time", "a new code", "a new link", "sign-up", "suspension"])
def test_what_ends_a_code(table, person, wait, ending):
    red, phone = table().people[0], person()
    code = code_of(red)
    {
        "time": lambda: wait(minutes=10, seconds=1),
        "a new code": lambda: code_of(red),
        "a new link": lambda: red.post("/me/recovery-link/"),
        "sign-up": lambda: sign_up(red, "Ada"),
        "suspension": lambda: Player.objects.update(barred_at=timezone.now()),
    }[ending]()
    assert phone.post("/me/recover/", link=code).status_code in (403, 422)
    assert "guest" not in phone.client.cookies


def test_only_a_guest_gets_a_code(person):
    assert person().post("/me/code/").status_code == 403
    assert sign_up(person(), "Ada").post("/me/code/").status_code == 403


def test_after_too_many_guesses_even_the_right_code_waits(table, person):
    code, phone = code_of(table().people[0]), person()
    for _ in range(device_codes.GUESSES.times):
        assert phone.post("/me/recover/", link="00000000").status_code == 422
    assert phone.post("/me/recover/", link=code).status_code == 429
    assert phone.get(device_codes.path_for(code)).status_code == 429
