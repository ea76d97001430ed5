"""Release 1.0 let names and messages pile up accents. Upgrading cleans them, but no record."""

from importlib import import_module

import pytest
from django.apps import apps

from games.club.moderation.models import Measure
from games.models import Player, Seat
from games.play import players
from games.social.models.chat import Message

migration = import_module("games.migrations.0030_clean_stored_text")
PILED, CLEAN = "Z" + "\u0301" * 30, "Z\u0301\u0301"


@pytest.fixture
def old_game(table):
    played = table()
    played.step(2)
    seat = played.game.seat(1)
    Player.objects.filter(pk=seat.player_id).update(name=PILED)
    Seat.objects.filter(pk=seat.pk).update(name=PILED)
    Message.objects.create(game=played.game, number=1, seat=seat, text=PILED)
    return played


def read(played, path):
    reader = played.people[1]
    return reader.get(reader.game_url + path).text


def test_pages_show_clean_text_and_the_record_stays_as_it_was(old_game):
    record = read(old_game, "record.txt")
    migration.clean(apps, None)
    assert PILED in record
    assert read(old_game, "record.txt") == record
    assert old_game.game.seat(1).player.name == CLEAN
    for path in ("", "chat/", "chat/1/report/"):
        page = read(old_game, path)
        assert (CLEAN in page, "\u0301" * 3 in page) == (True, False)


def test_erasing_a_player_takes_the_old_name_out_of_the_record(old_game):
    migration.clean(apps, None)
    players.erase(old_game.game.seat(1).player)
    assert CLEAN not in read(old_game, "record.txt")


def test_undoing_a_rename_cannot_bring_the_old_name_back(db):
    before = {"was": PILED, "was_guest": True, "seats": {PILED: [1], CLEAN: [2]}}
    Measure.objects.create(player=Player.objects.create(), kind="name", to_undo=before)
    migration.clean(apps, None)
    after = Measure.objects.get().to_undo
    assert (after["was"], sorted(after["seats"][CLEAN])) == (CLEAN, [1, 2])
