"""A waiting table starts with those who have come, or with the computer in the other seats."""

from io import StringIO

import pytest
from django.core.management import call_command

from games import play
from games.models import Game
from games.record import read, verify
from tests.api.programs import Program, refusal
from tests.people import Table, soup


def waiting(host, *others, **terms):
    table = Table(host.create(**{"players": 4, **terms}), [host, *others])
    for other in others:
        other.join(table.url)
    return table


def start(person, table, **fields):
    return person.post(f"{table.url}start/", **fields)


@pytest.mark.parametrize(("bot", "players"), [("", 2), ("easy", 4)])
def test_a_match_that_starts_early_keeps_its_commitment_and_passes_the_audit(person, bot, players):
    red, blue = person("Red"), person("Blue")
    table = waiting(red, blue, first_to=2)
    commitment = table.game.commitment
    assert start(red, table, bot=bot, seated=2).status_code == 302
    game = table.game
    assert (game.players, len(game.seats), len(game.match.wins)) == (players,) * 3
    assert game.commitment == commitment
    assert bot or "has begun, and has no free seat" in person().look(table.url).text
    # The server chose no nonce after it had seen those of the people.
    assert [seat.nonce for seat in game.seats[2:]] == ["bot"] * (players - 2)
    table.play_out()
    assert table.game.match.number > 1
    [record] = read(red.get(f"{table.url}record.txt").text)
    verify(record)
    call_command("audit", stdout=StringIO())


def test_only_the_creator_starts_it_and_only_as_they_saw_it(person):
    red, blue = person("Red"), person("Blue")
    table = waiting(red, blue)
    assert [start(each, table).status_code for each in (blue, person())] == [403, 403]
    assert start(red, table, bot="clever").status_code == 422
    blue.post(f"{table.url}leave/")
    assert start(red, table, bot="easy", seated=2).status_code == 409
    assert start(red, table).status_code == 409
    assert (table.game.status, table.game.players) == ("waiting", 4)
    assert start(red, table, bot="easy", seated=1).status_code == 302
    assert table.game.started_at


def test_a_rated_game_starts_with_fewer_but_takes_no_bot(member):
    red = member("red")
    table = waiting(red, member("blue"), rated="on")
    assert soup(red.get(table.url)).select("[name=bot]") == []
    program, path = Program.acting_for(red), f"games/{table.id}/start"
    assert refusal(program.post(path, bot="easy")) == (409, "conflict")
    game = program.post(path).json()
    assert (game["status"], game["players"], game["rated"]) == ("playing", 2, True)


def test_it_puts_nobody_on_a_fast_clock_while_they_are_away(person, wait):
    red, blue = person("Red"), person("Blue")
    table = waiting(red, blue, clock=30)
    wait(minutes=5)
    refused = start(red, table)
    assert (refused.status_code, table.game.players) == (409, 4)
    assert "Not here just now: Blue" in refused.text
    blue.look()
    start(red, table)
    assert table.game.deadline


def test_whoever_did_not_accept_a_rematch_is_told_and_not_waited_for(
    table, subscribe, mail_after, django_capture_on_commit_callbacks
):
    old = table(players=3)
    red, blue, green = old.people
    subscribe(blue)
    old.play_out()
    mail_after(minutes=5)
    again = Table(red.post(f"{old.url}rematch/")["Location"], old.people)
    assert start(red, again, bot="easy").status_code == 409  # Nobody has accepted.
    green.join(again.url)
    version = old.game.version
    with django_capture_on_commit_callbacks(execute=True):
        play.start_early(again.id, red.player)
    assert [seat.name for seat in again.game.seats] == ["Red", "Green"]
    assert Game.objects.count_waiting_for(blue.player) == 0
    assert (again.game.rematch_of, old.game.version) == (None, version + 1)
    [letter] = mail_after(minutes=5)
    assert "You no longer have a seat" in letter.text
