import pytest
from django.contrib.auth.models import User

from games.accounts import addresses
from games.accounts.models import Mailbox
from games.models import Player
from games.notify.models import Delivery
from games.play import players
from tests.people import soup

PASSWORD = "a long walk in the woods"


def sign_up(person, email=""):
    fields = {"username": person.name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    assert person.post("/accounts/signup/", **fields).status_code == 302


def test_no_game_mail_goes_until_the_links_button_is_pressed(table, person, mail_after):
    game = table()
    red = game.mover
    red.post("/me/email/", email="Red@Example.org ")
    [confirming] = mail_after()
    assert confirming.to == ["red@example.org"]
    link, scanner = confirming.path("/confirm/"), person()
    assert soup(scanner.get(link)).select_one("main form[method=post]")
    assert mail_after(minutes=2) == []

    scanner.post(link)
    assert "guest" not in scanner.client.cookies
    game.step(2)
    assert [letter.to for letter in mail_after(minutes=2)] == [["red@example.org"]]


@pytest.mark.parametrize(
    "typed",
    ["", "red", "a@b.org\nBcc: c@d.org", "a@b.org, c@d.org", "a\0@b.org", "a" * 250 + "@b.org"],
)
def test_a_bad_address_is_refused_and_makes_nothing(person, post_office, typed):
    assert person().post("/me/email/", email=typed).status_code == 422
    assert not Delivery.objects.exists()
    assert not Player.objects.exists()


def test_a_mistyped_address_stays_in_its_field(person):
    page = soup(person().post("/me/email/", email="red@example"))
    assert page.select_one("#email")["value"] == "red@example"


def test_a_newcomer_sees_every_page_without_becoming_a_player(person):
    for path in ("/me/notices/", "/me/email/", "/me/vacation/"):
        assert person().get(path).status_code == 200
    assert not Player.objects.exists()


def test_a_confirming_link_expires_and_a_newer_address_revokes_it(person, mail_after):
    red = person()
    red.post("/me/email/", email="old@example.org")
    red.post("/me/email/", email="new@example.org")
    old, new = (
        letter.path("/confirm/") for letter in sorted(mail_after(), key=lambda m: m.to)[::-1]
    )
    assert (red.post(old).status_code, red.get(new).status_code) == (404, 200)
    mail_after(days=3)
    assert red.post(new).status_code == 404
    assert Mailbox.objects.get().address == ""


def test_confirming_mail_is_limited_for_each_player_and_each_recipient(
    person, settings, post_office
):
    settings.RATE_LIMITS = True
    red = person()
    by_one = [red.post("/me/email/", email=f"{n}@example.org").status_code for n in range(6)]
    to_one = [person().post("/me/email/", email="x@example.org").status_code for _ in range(6)]
    assert by_one == to_one == [302] * 5 + [429]
    assert Delivery.objects.count() == 10


def test_mail_can_be_turned_off_and_on_and_the_address_removed(table, subscribe, mail_after):
    game = table()
    red = game.mover
    subscribe(red)
    counts = []
    for path, mail in [("/me/notices/", "off"), ("/me/notices/", "on"), ("/me/email/remove/", "")]:
        red.post(path, mail=mail)
        game.step(2)
        counts.append(len(mail_after(minutes=2)))
    assert counts == [0, 1, 0]


def test_an_accounts_address_gets_game_mail_only_once_it_is_verified(table, mail_after):
    game = table()
    red = game.mover
    sign_up(red, "red@example.org")
    [confirming] = mail_after(minutes=2)
    red.post(confirming.path("/confirm/"))
    game.step(2)
    [letter] = mail_after(minutes=2)
    assert letter.to == ["red@example.org"]
    assert not any("/seat/" in path for path in letter.paths)
    red.post(letter.path("/unsubscribe/"))
    game.step(2)
    assert mail_after(minutes=2) == []


def test_an_address_that_an_account_confirms_becomes_its_own(person, subscribe, mail_after):
    red, blue = person("Red"), person("Blue")
    sign_up(red), sign_up(blue)
    subscribe(red)
    assert addresses.owner("red@example.org").username == "Red"
    blue.post("/me/email/", email="red@example.org")
    assert blue.post(mail_after()[0].path("/confirm/")).status_code == 409


def test_a_new_password_revokes_an_unused_confirming_link(person, mail_after):
    red = person()
    sign_up(red)
    red.post("/me/email/", email="stranger@example.org")
    new = {"password1": f"{PASSWORD}!", "password2": f"{PASSWORD}!"}
    assert red.post("/accounts/password/change/", oldpassword=PASSWORD, **new).status_code == 302
    assert person().post(mail_after()[0].path("/confirm/")).status_code == 404


def test_signing_up_keeps_a_guests_mail_but_revokes_their_seat_links(table, subscribe, mail_after):
    game = table()
    red = game.mover
    subscribe(red)
    [notice] = mail_after(minutes=2)
    sign_up(red)
    stranger = type(red)()
    assert stranger.post(notice.path("/seat/")).status_code == 404
    assert addresses.owner("red@example.org") is None
    game.step(2)
    assert [letter.to for letter in mail_after(minutes=2)] == [["red@example.org"]]


def test_replacing_the_recovery_link_stops_mail_that_could_open_a_seat(
    table, subscribe, mail_after
):
    red = table().mover
    subscribe(red)
    red.post("/me/recovery-link/")
    assert mail_after(minutes=2) == []


def test_deleting_an_account_leaves_no_address_and_sends_no_more(person, post_office):
    red = person()
    sign_up(red, "red@example.org")
    red.post("/me/email/", email="red@example.org")
    red.post("/me/vacation/", days=3)
    assert Delivery.objects.count() == 2
    player = User.objects.get().player
    players.erase(player)
    assert [*Delivery.objects.all(), *Mailbox.objects.all(), *player.vacations.all()] == []
