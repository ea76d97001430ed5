from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection

from games import signals
from games.models import Game, Status
from games.play import players, progress
from games.play.rematch import rematch
from games.refusals import Conflict, NoSeat
from games.web import limits
from tests.accounts.steps import sign_up
from tests.people import Table, soup
from tests.races import at_once
from tests.routes import database_contents
from tests.web.forms import Form


@pytest.fixture
def played(table):
    """Makes a game that seat 1 has won."""

    def finished(**fields):
        game = table(**fields)
        for person in game.people[1:]:
            person.resign()
        return game

    return finished


def click(person, game, **fields):
    response = person.post(f"{game.url}rematch/", **fields)
    assert response.status_code == 302
    person.game_url = response.headers["Location"]
    return Table(person.game_url, game.people)


def test_a_rematch_waits_for_the_other_player_then_has_the_same_terms_and_new_dice(played):
    old = played(rules="publisher", clock=600)
    red, blue = old.people
    new = click(blue, old, nonce="b1")
    assert (new.game.status, new.game.waiting_for) == (Status.WAITING, red.player)
    assert click(red, old, nonce="r1").url == new.url
    game = new.game
    assert (game.status, game.rules, game.clock) == (Status.PLAYING, "publisher", 600)
    assert [(seat.name, seat.nonce) for seat in game.seats] == [("Blue", "b1"), ("Red", "r1")]
    assert game.secret != old.game.secret


def test_the_finished_table_shows_the_offer_at_its_next_refresh(played):
    old = played()
    red, blue = old.people
    refresh = f"{old.url}table/?version={old.game.version}"
    click(red, old)
    assert "Red offers a rematch." in soup(blue.get(refresh, htmx=True)).get_text()
    assert "To the rematch" in red.look(old.url).text
    assert "Red offers you a rematch" in blue.look(Game.objects.get(rematch_of=old.game).url).text


def test_an_offer_does_not_finish_the_old_game_again(played):
    old, finishes = played(), []

    def note(game, **kwargs):
        finishes.append(game)

    signals.game_finished.connect(note)
    click(old.people[0], old)
    assert finishes == []


def test_each_of_three_players_must_accept_and_no_stranger_can(played, person):
    old = played(players=3)
    red, blue, green = old.people
    new = click(red, old)
    click(red, old)
    click(green, old)
    assert person("Eve").join(new.url).status_code == 409
    assert new.game.status == Status.WAITING
    assert click(blue, old).game.status == Status.PLAYING


@pytest.mark.django_db(transaction=True)
def test_two_players_who_click_at_once_get_one_game(played):
    for _ in range(5):
        old = played()
        clicks = [partial(rematch, old.id, person.player) for person in old.people]
        first, second = at_once(*clicks)
        assert first == second
        assert Game.objects.get(pk=first.pk).status == Status.PLAYING


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("offered", [False, True])
@pytest.mark.parametrize("logs_in", [0, 1])
def test_a_rematch_racing_a_login_is_made_whole_or_refused(played, person, offered, logs_in):
    def ask(game, player):
        with suppress(Conflict, NoSeat):
            rematch(game.id, player)

    account = sign_up(person(), "Ada").player
    for _ in range(8):
        old = played()
        guests = [each.player for each in old.people]
        if offered:
            rematch(old.id, guests[1])
        at_once(partial(ask, old, guests[0]), partial(players.merge, guests[logs_in], account))
        expected = {account, guests[1 - logs_in]}
        for game in [old.game, *Game.objects.filter(rematch_of=old.game)]:
            assert {seat.player for seat in game.seats} == expected
            assert {game.creator, game.waiting_for} - {None} <= expected


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time.")
@pytest.mark.django_db(transaction=True)
def test_writing_a_rematch_never_waits_for_the_game_before_it(played):
    def write_twice():
        connection.cursor().execute("SET lock_timeout = '5s'")
        with progress.changing(new.public_id) as game:
            progress.save(game)
            progress.save(game)

    old = played()
    new = rematch(old.id, old.people[0].player)
    with progress.changing(old.id):
        at_once(write_twice)
    assert Game.objects.get(pk=new.pk).version == new.version + 2


@pytest.mark.parametrize("way", ["declined", "cancelled"])
def test_a_rematch_that_fell_through_can_be_offered_again(
    played, way, django_capture_on_commit_callbacks
):
    old = played()
    red, blue = old.people
    first, version = click(red, old), old.game.version
    with django_capture_on_commit_callbacks(execute=True):
        if way == "declined":
            assert blue.post(f"{old.url}rematch/decline/").headers["Location"] == old.url
        else:
            red.post(f"{first.url}cancel/")
    assert old.game.version > version
    assert "offers a rematch" not in blue.look(old.url).text
    assert red.look(first.url).element.select(f'a[href="{old.url}"]')
    second = click(blue, old)
    assert second.url != first.url
    assert click(red, old).game.status == Status.PLAYING


def test_the_score_runs_on_though_the_seats_change(played):
    game = played()
    red, blue = game.people
    for loser in (red, blue):
        click(blue, game)
        game = click(red, game)
        loser.resign()
    assert "You lead Blue 2–1" in red.look().text
    assert "Red leads 2–1" in blue.look().text


def test_a_rematch_with_the_computer_starts_at_once(table):
    old = table(bots=["easy"])
    old.people[0].resign()
    new = click(old.people[0], old)
    assert new.game.started_at
    assert [seat.bot for seat in new.game.seats] == ["", "easy"]


def test_a_rematch_on_one_device_starts_at_once_with_the_same_names(table):
    old = table(hotseat="on", names=["Mum"])
    (red,) = old.people
    red.resign(seat=1)
    new = click(red, old)
    assert (new.game.status, new.game.hotseat) == (Status.PLAYING, True)
    red.resign(seat=1)
    assert "Mum leads 2–0" in red.look().text


def test_one_person_with_two_seats_gets_one_in_the_rematch(played, member):
    red = member("Red")
    old = played(players=3)
    for guest in old.people[:2]:
        players.merge(guest.player, red.player)
    click(old.people[2], old)
    game = click(red, old).game
    assert (game.players, game.status) == (2, Status.PLAYING)


def test_only_a_player_of_a_finished_game_may_ask(table, person):
    game = table()
    assert game.people[0].post(f"{game.url}rematch/").status_code == 409
    game.people[0].resign()
    assert person("Eve").post(f"{game.url}rematch/").status_code == 403
    assert person("Eve").post(f"{game.url}rematch/decline/").status_code == 403
    assert game.people[0].get(f"{game.url}rematch/").status_code == 405
    assert game.people[0].post(f"{game.url}rematch/", nonce="NO").status_code == 422
    assert Game.objects.count() == 1


def test_there_is_no_rematch_with_a_deleted_account(played, member):
    old = played(people=[member("Red"), member("Blue")])
    red, blue = old.people
    players.erase(blue.player)
    assert not red.look().element.select("#rematch")
    assert red.post(f"{old.url}rematch/").status_code == 409


def test_a_rematch_counts_as_a_new_game(played, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", limits.Limit("new-games", 1, timedelta(hours=1)))
    old = played()
    assert old.people[0].post(f"{old.url}rematch/").status_code == 429


def test_the_old_table_says_who_declined(played):
    old = played()
    red, blue = old.people
    click(red, old)
    blue.post(f"{old.url}rematch/decline/")
    assert "Blue declined the rematch." in red.look(old.url).text
    assert "declined" not in blue.look(old.url).text


def test_a_reserved_seat_shows_whom_it_waits_for(table):
    game = table()
    red = game.people[0]
    red.resign()
    row = red.look(red.post(f"{game.url}rematch/")["Location"]).element.select_one('[data-row="2"]')
    assert ("empty" in row["class"], row.bdi.get_text()) == (True, "Blue")


def rematch_form(person, game):
    fields = soup(person.get(game.url)).select("form[action$='rematch/'] input")
    return Form(person, f"{game.url}rematch/", **{f["name"]: f.get("value", "") for f in fields})


def test_an_offer_sent_again_after_it_was_declined_is_not_a_second_offer(played):
    old = played()
    red, blue = old.people
    form = rematch_form(red, old)
    offer = form.send_and_lose_answer()["Location"]
    blue.post(f"{old.url}rematch/decline/")
    assert form.send()["Location"] == offer
    assert Game.objects.count() == 2
    assert rematch_form(red, old).send()["Location"] != offer
    assert Game.objects.get(rematch_of=old.game).status == Status.WAITING


def test_accepting_twice_with_a_new_nonce_only_lists_it_as_unused(played):
    old = played()
    red, blue = old.people
    offer = click(red, old)
    form = rematch_form(blue, old)
    form.send_and_lose_answer()
    before = database_contents()
    form.fields["nonce"] = "another"
    assert form.send()["Location"] == offer.url
    assert Game.objects.filter(unused_nonces="another").update(unused_nonces="") == 1
    assert database_contents() == before
