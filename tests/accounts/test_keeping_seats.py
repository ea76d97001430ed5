from contextlib import suppress
from functools import partial

import pytest
from django.contrib.auth.models import User

from games import play, record
from games.models import Ended, Game, Player, Status
from games.notify import devices, mailboxes
from games.play import importing, players, vacations
from games.refusals import Conflict, NoSeat
from games.social import blocks, chat
from games.social.challenges import challenge
from games.web.credentials import seat_purpose, token_for
from tests.accounts.steps import PASSWORD, log_in, recovery_path, sign_up, try_sign_up
from tests.people import Person, seat_table
from tests.races import at_once


def test_signing_up_in_mid_turn_keeps_every_seat(table, person):
    red = person("Red")
    over = table(people=[red, person("Green")]).play_out()
    waiting = red.create()
    game = table(people=[red, person("Blue")])
    shown = red.look()
    account = sign_up(red, "Ada").player
    assert [red.look(url)["you"] for url in (over.get_absolute_url(), waiting)] == ["1", "1"]
    assert (game.game.creator, game.game.waiting_for) == (account, account)
    assert red.move(shown.moves[0], shown["turn"]).status_code == 302
    assert red.post(f"{waiting}cancel/").status_code == 302


def test_signing_up_or_in_leads_back_to_what_is_being_played(table, person):
    red = person("Red")
    table(people=[red, person("Green")]).play_out()
    game = table(people=[red, person("Blue")])
    assert try_sign_up(red, "Ada").url == game.url
    assert log_in(person(), "Ada").url == game.url
    red.create()
    assert log_in(person(), "Ada").url == "/games/"
    asked = person().post("/accounts/login/", login="Ada", password=PASSWORD, next="/lobby/")
    assert asked.url == "/lobby/"
    assert try_sign_up(person(), "Grace").url == "/"


def test_it_ends_every_credential_of_the_guest(table, person):
    game, other, passed = table(), person(), person()
    red = game.people[0]
    link = recovery_path(red)
    other.post(link)
    passed.client.cookies["passes"] = f"{game.id}:{token_for(red.player, seat_purpose(game.id))}"
    assert [each.look(game.url)["you"] for each in (other, passed)] == ["1", "1"]
    sign_up(red, "Ada")
    assert [each.look(game.url)["you"] for each in (other, passed)] == ["", ""]
    assert other.post(link).status_code == 404


def test_logging_out_leaves_no_seat_in_the_browser(table):
    game = table()
    red, blue = game.people
    sign_up(red, "Ada")
    red.client.cookies["passes"] = f"{game.id}:{token_for(blue.player, seat_purpose(game.id))}"
    red.get("/accounts/logout/")
    assert red.look()["you"] == "2"
    red.post("/accounts/logout/")
    assert red.look()["you"] == ""
    log_in(red, "Ada")
    assert red.look()["you"] == "1"


def test_an_account_that_already_sits_in_the_game_gets_both_seats_and_no_rating(table, person):
    game = table("TIP TIP", people=[sign_up(person(), "Ada"), person("Blue")])
    Game.objects.update(rated=True)
    ada, blue = game.people
    log_in(blue, "Ada")
    assert [seat.player for seat in game.game.seats] == [ada.player] * 2
    assert not game.game.rated
    for seat in "12":
        shown = blue.look()
        assert shown["you"] == seat
        assert blue.move(shown.moves[0], shown["turn"]).status_code == 302


def test_a_reserved_seat_moves_too(person):
    red, blue = person("Red"), person("Blue")
    red.create(), blue.create()
    game = play.create(red.player, "Red", play.Setup(invited=[blue.player]))
    account = sign_up(blue, "Ada").player
    assert Game.objects.get(pk=game.pk).waiting_for == account
    blue.join(game.get_absolute_url())
    assert (blue.look()["status"], blue.look()["you"]) == ("playing", "2")


@pytest.mark.parametrize("account_is_seated", [True, False])
def test_no_game_is_left_waiting_for_a_second_answer_from_one_player(person, account_is_seated):
    ada, red, blue = sign_up(person(), "Ada"), person("Red"), person("Blue")
    red.create(), blue.create()
    creator, *invited = [ada, blue] if account_is_seated else [red, ada, blue]
    setup = play.Setup(players=len(invited) + 1, invited=[each.player for each in invited])
    game = play.create(creator.player, "Red", setup)
    log_in(blue, "Ada")
    game.refresh_from_db()
    expected = (Status.PLAYING, "") if account_is_seated else (Status.FINISHED, Ended.CANCELLED)
    assert (game.status, game.ended) == expected


def tip_unless_unseated(game, mover):
    with suppress(NoSeat):
        return play.move(game.public_id, mover, "TIP own L> M> S>", 0)


@pytest.mark.parametrize("merged_seat", [1, 2])
def test_a_move_racing_two_logins_loses_neither_the_move_nor_the_seat(
    transactional_db, merged_seat
):
    user = User.objects.create_user("Ada", password=PASSWORD)
    account = Player.objects.create(user=user, name="Ada")
    for _ in range(8):
        table = seat_table("TIP", people=[Person("Red"), Person("Blue")])
        game = table.game
        mover, guest = game.seat(1).player, game.seat(merged_seat).player
        moved, *_ = at_once(
            partial(tip_unless_unseated, game, mover),
            *[lambda guest=guest: players.merge(guest, account)] * 2,
        )
        game = table.game
        assert moved or merged_seat == 1
        assert game.turn == len(table.history()) == (1 if moved else 0)
        assert game.seat(merged_seat).player == account
        assert game.waiting_for == game.seat(game.to_move).player
        assert game.creator == game.seat(1).player


def import_a_game(player):
    (game,) = record.read('[Rules "basic"] [Player1 "A"] [Player2 "B"]\n1. P1: RESIGN')
    importing.store(player, game, importing.check(game))


LATE_ACTS = {
    "import": lambda guest, *_: import_a_game(guest),
    "create": lambda guest, other, _: play.create(guest, "Red", play.Setup()),
    "challenge": lambda guest, other, _: challenge(guest, "R", play.Setup(invited=[other]), None),
    "be challenged": lambda guest, other, _: challenge(
        other, "B", play.Setup(invited=[guest]), None
    ),
    "block": lambda guest, other, _: blocks.block(guest, other),
    "be ignored": lambda guest, other, _: blocks.ignore(other, guest),
    "be reported": lambda guest, other, message: chat.report(message, other, ""),
    "take a vacation": lambda guest, *_: vacations.begin(guest, 1),
    "turn push on": lambda guest, *_: devices.subscribe(guest, "https://example.org/", "", ""),
    "ask for mail": lambda guest, *_: mailboxes.ask(guest, "red@example.org"),
    "turn mail off": lambda guest, *_: mailboxes.choose(guest, wanted=False),
}


@pytest.mark.parametrize("act", LATE_ACTS)
def test_an_act_that_began_before_the_guest_signed_up_is_refused(transactional_db, act):
    table = seat_table()
    guest, other = (each.player for each in table.people)
    chat.say(table.game, guest, "Hello")
    message = chat.heard_by(table.game, other).select_related("seat").get()
    sign_up(table.people[0], "Ada")
    with pytest.raises(Conflict, match="just logged in"):
        LATE_ACTS[act](guest, other, message)
