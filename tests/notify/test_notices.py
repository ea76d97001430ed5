import time

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from games import play
from games.accounts.models import Mailbox
from games.models import Game, Player
from games.notify import letters
from games.notify.models import Delivery


@pytest.fixture
def red(person, subscribe):
    red = person("Red")
    subscribe(red)
    return red


@pytest.fixture
def game(table, person, red):
    return table("TIP SWAP SWAP", people=[red, person("Blue")])


def test_a_turn_is_told_once_it_has_waited_the_delay(game, red, mail_after, settings):
    game.step(2)
    red.look()
    assert mail_after(seconds=119) == []
    [letter] = mail_after(seconds=1)
    assert letter.subject == "It is your turn against Blue"
    for part in (letter.text, BeautifulSoup(letter.html, "html.parser").get_text()):
        assert "Blue: " in part
        assert "swap" in part
        assert "Your roll is Swap." in part
    assert settings.SITE_URL + game.url in letter.text.split()
    assert mail_after(days=1) == []


def test_a_quick_game_sends_only_its_result(game, mail_after):
    for _ in range(6):
        game.step()
        assert mail_after(seconds=100) == []
    game.people[1].resign()
    [letter] = mail_after(minutes=2)
    assert letter.subject == "You won your game against Blue"
    assert "Blue: Resigns" in letter.text


def test_a_slow_evening_makes_no_flood(game, mail_after):
    sent = 0
    for _ in range(20):
        game.step(2)
        sent += len(mail_after(minutes=3))
    assert sent == 5 + 3
    game.step(2)
    assert [len(mail_after(minutes=minutes)) for minutes in (2, 12, 1)] == [0, 0, 1]


def test_several_games_make_one_mail(table, person, red, mail_after):
    games = []
    for name in ("Blue", "Green", "Violet"):
        games.append(table(people=[red, person(name)]))
        assert mail_after(seconds=10) == []
    games[2].people[1].resign()
    [letter] = mail_after(seconds=90)
    assert letter.subject == "News from 3 games"
    assert all(game.url in letter.paths for game in games)
    assert mail_after(hours=1) == []


def test_a_late_notice_is_dropped_if_the_player_has_moved(game, post_office, mail_after):
    post_office.close()
    mail_after(minutes=2)
    game.step()
    post_office.open()
    assert mail_after(minutes=1) == []
    assert Delivery.objects.latest("pk").state == "needless"


def test_notices_that_piled_up_go_as_one_mail(game, table, person, red, post_office, mail_after):
    post_office.close()
    mail_after(minutes=2)
    table(people=[red, person("Green")])
    mail_after(minutes=2)
    post_office.open()
    assert [letter.subject for letter in mail_after(minutes=2)] == ["It is your turn in 2 games"]


def test_someone_leaving_out_of_turn_does_not_cancel_the_notice(
    table, person, red, post_office, mail_after
):
    game = table(players=3, people=[red, person("Blue"), person("Green")])
    post_office.close()
    mail_after(minutes=2)
    game.people[2].resign()
    post_office.open()
    [letter] = mail_after(minutes=1)
    assert "Green: Resigns" in letter.text


def test_a_player_is_warned_before_their_clock_runs_out(table, person, red, mail_after):
    table(people=[red, person("Blue")], clock=86400)
    assert len(mail_after(hours=17)) == 1
    [warning] = mail_after(hours=1)
    assert warning.subject == "Your time is running out against Blue"
    assert "Time left: 6 hours." in warning.text
    assert mail_after(hours=6) == []
    [result] = mail_after(minutes=2)
    assert result.subject == "You lost your game against Blue"
    assert "Red: Runs out of time" in result.text


def test_a_one_minute_clock_sends_no_warning_by_mail(table, person, red, mail_after):
    table(people=[red, person("Blue")], clock=60)
    assert mail_after(seconds=50) == []


def test_a_reserved_seat_is_told_and_so_is_its_refusal(person, red, subscribe, mail_after):
    blue = person("Blue")
    subscribe(blue)
    red.create()
    game = play.create(blue.player, "Blue", play.Setup(invited=[red.player]))
    [letter] = mail_after(minutes=2)
    assert (letter.to, letter.subject) == (["red@example.org"], "Guest invites you to play")
    play.cancel(game.public_id, red.player)
    [letter] = mail_after(minutes=2)
    assert (letter.to, letter.subject) == (["blue@example.org"], "Red declined the invitation.")


@pytest.mark.parametrize("fields", [{"hotseat": "on"}, {"bots": ["easy"]}])
def test_a_game_with_one_person_sends_nothing(table, red, mail_after, fields):
    game = table(people=[red], clock=86400, **fields)
    assert mail_after(hours=20) + mail_after(hours=5) + mail_after(hours=1) == []
    assert game.game.finished


@pytest.mark.parametrize("name", ["<a href=x>Żó</a> & {{ 1 }} %(n)s", "=?utf-8?q?Green?="])
def test_a_name_stays_text(table, person, red, mail_after, name):
    table(people=[red, person(name)])
    [letter] = mail_after(minutes=2)
    assert name in letter.subject
    assert name in letter.text
    assert name in BeautifulSoup(letter.html, "html.parser").h2.get_text()


def test_mail_is_written_in_the_readers_language(game, red, mail_after):
    Player.objects.filter(pk=red.player.pk).update(language="pl")
    assert '<html lang="pl">' in mail_after(minutes=2)[0].html
    with translation.override("en"):
        assert 'lang="en"' in letters.confirmation(Mailbox.objects.get()).alternatives[0].content


def test_one_click_unsubscribes(game, person, mail_after, settings):
    settings.SITE_URL = "https://too-long-for-one-line-of-a-header.treehouse.example.org"
    [letter] = mail_after(minutes=2)
    path = letter.path("/unsubscribe/")
    assert letter.message["List-Unsubscribe"].strip() == f"<{settings.SITE_URL}{path}>"
    assert letter.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    mail_program = person(enforce_csrf_checks=True)
    assert mail_program.post(path, **{"List-Unsubscribe": "One-Click"}).status_code == 200
    game.step(2)
    assert mail_after(minutes=2) == []


def test_a_scanner_that_opens_every_link_changes_nothing(game, person, mail_after):
    [letter] = mail_after(minutes=2)
    scanner, before = person(), [list(model.objects.values()) for model in (Game, Mailbox, Player)]
    assert [scanner.get(path).status_code for path in letter.paths] == [200] * 3
    assert [list(model.objects.values()) for model in (Game, Mailbox, Player)] == before
    assert scanner.look(game.url)["you"] == ""


def test_the_seat_link_gives_one_seat_and_expires(
    game, table, person, red, mail_after, monkeypatch
):
    [letter] = mail_after(minutes=2)
    link, other_game = letter.path("/seat/"), table(people=[red, person("Green")])
    assert red.get(link).headers["Location"] == game.url

    phone = person()
    assert phone.post(link.replace(game.id, other_game.id)).status_code == 404
    phone.game_url = phone.post(link).headers["Location"]
    assert phone.look(other_game.url)["you"] == ""
    assert b"recovery-link" not in phone.get("/me/").content
    assert phone.move(phone.look().moves[0], turn=0).status_code == 302

    later = time.time() + 14 * 86400 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert person().post(link).status_code == 404


def test_the_seat_and_unsubscribe_tokens_do_not_stand_for_each_other(game, person, mail_after):
    [letter] = mail_after(minutes=2)
    seat, stop = (letter.path(part).split("/t/") for part in ("/seat/", "/unsubscribe/"))
    assert person().post(f"{seat[0]}/t/{stop[1]}").status_code == 404
    assert person().post(f"{stop[0]}/t/{seat[1]}").status_code == 404
