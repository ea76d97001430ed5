"""Nobody gets two games, whatever arrives at the same moment."""

import time
from collections import Counter
from functools import partial

import pytest

from games import play
from games.models import Game, Seat
from games.play import players
from games.seeks import queue
from tests.api.programs import Program
from tests.races import at_once
from tests.seeks.test_queue import Client

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("wait")]


@pytest.fixture(autouse=True)
def slow_choice(monkeypatch):
    """Widens the gap between choosing an opponent and seating them."""

    def slowly(function):
        return lambda *given: (time.sleep(0.02), function(*given))[1]

    monkeypatch.setattr(queue, "opponent_for", slowly(queue.opponent_for))
    monkeypatch.setattr(play, "start_between", slowly(play.start_between))


def test_a_crowd_with_two_devices_each_is_paired_off_exactly_once():
    crowd = [Client(f"P{number}") for number in range(7)]
    crowd[0].seek()
    # A call with a key runs inside a longer transaction.
    with_key = [partial(Program(each.token).post_with_key, "key", "seeks") for each in crowd]
    answers = at_once(*(partial(each.post, "seeks") for each in crowd), *with_key)
    assert {answer.status_code for answer in answers} == {200}
    assert Game.objects.count() == 3
    assert set(Counter(Seat.objects.values_list("player", flat=True)).values()) == {1}
    games = Counter(game and game["id"] for game in (each.seek() for each in crowd))
    assert sorted(games.values()) == [1, 2, 2, 2]


def test_whoever_cancels_as_they_are_paired_is_told_the_truth():
    for number in range(4):
        red, blue = Client(f"Red {number}"), Client(f"Blue {number}")
        red.seek()
        cancelled, found = at_once(partial(red.post, "seeks/cancel"), blue.seek)
        assert bool(cancelled.json()["game"]) == bool(found) == red.player.seats.exists()
        blue.post("seeks/cancel")


def test_a_guest_can_sign_up_as_they_are_paired():
    for number in range(4):
        guest, account, blue = Client("Sam"), Client(f"sam{number}", 1500), Client("Blue")
        guest.seek()
        at_once(partial(players.merge, guest.player, account.player), blue.seek)
        assert blue.seek()["id"] == account.seek()["id"]
        assert account.player.seats.count() == 1
