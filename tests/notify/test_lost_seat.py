from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.models import Game
from games.models.presence import Presence
from games.notify.models import Notice
from games.social import blocks

SUBJECT = "You no longer have a seat in the game that Host opened"


@pytest.fixture
def red(person, subscribe):
    red = person("Red")
    subscribe(red)
    return red


def lose_seat_by_absence(red, person):
    url = person("Host").create(players=3, public="on", clock=60)
    red.join(url)
    long_ago = timezone.now() - timedelta(minutes=5)
    Presence.objects.filter(seat__player=red.player).update(seen_at=long_ago)
    person("Green").join(url)
    assert red.player.pk not in Game.objects.get().people
    return url


def test_an_absent_player_is_told(red, person, mail_after):
    url = lose_seat_by_absence(red, person)
    [letter] = mail_after(seconds=1)
    assert letter.subject == SUBJECT
    assert url in letter.paths
    assert mail_after(hours=1) == []


def test_one_that_an_earlier_release_queued_as_a_result_is_sent(red, person, mail_after):
    lose_seat_by_absence(red, person)
    Notice.objects.update(kind="result")
    import_module("games.notify.migrations.0002_open_kinds").name_lost_seats(apps, None)
    assert [letter.subject for letter in mail_after(seconds=1)] == [SUBJECT]


def test_a_player_who_is_back_in_time_is_not_told(red, person, mail_after):
    red.join(lose_seat_by_absence(red, person))
    assert SUBJECT not in [letter.subject for letter in mail_after(seconds=1)]


def test_a_blocked_player_is_told_but_not_why(red, person, mail_after):
    host = person("Host")
    red.join(host.create(players=3))
    blocks.block(host.player, red.player)
    [letter] = mail_after(seconds=1)
    assert letter.subject == SUBJECT
    assert "block" not in letter.text


def test_leaving_by_choice_sends_nothing(red, person, mail_after):
    url = person("Host").create(players=3)
    red.join(url)
    red.post(f"{url}leave/")
    assert mail_after(hours=1) == []
