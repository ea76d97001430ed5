"""Any two acts on one tournament at once: neither fails, and it can still be played to its end."""

import threading
from itertools import combinations

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.models import Player
from games.play import players, suspension
from games.tournaments import entering, jobs, organising
from tests.play.test_lock_order import Act, haltingly
from tests.races import at_once
from tests.tournaments.events import Event, account


def run_worker():
    jobs.run_rounds(timezone.now(), threading.Event())


def acts(night):
    """Round 1 is played, and round 2 is due. Entrant 1 is a guest, and entrant 6 an account."""
    guest, member = night.player(1), night.enter(account(get_random_string(9)))
    other, newcomer = account(get_random_string(9)), Player.objects.create(name="Late")
    organising.start(night.id, night.organiser)
    for pairing in night.pairings():
        night.lose(pairing.numbers[0])
    first = night.tournament.pairings.first().pk
    return {
        "worker": run_worker,
        "join": lambda: entering.join(night.id, newcomer),
        "sign up": lambda: players.merge(guest, other),
        "log in as an entrant": lambda: players.merge(guest, member),
        "delete": lambda: players.erase(member),
        "suspension": lambda: suspension.impose(member),
        "correct": lambda: organising.rule(night.id, night.organiser, first, None, "Why", None),
        "end": lambda: organising.end_early(night.id, night.organiser, "", None),
    }


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time.")
@pytest.mark.django_db(transaction=True)
def test_no_two_acts_deadlock_or_leave_a_round_half_begun():
    for pair in combinations(acts(Event(5)), 2):
        night = Event(5)
        scene = acts(night)
        at_once(*(haltingly(Act(scene[name], bool), f"{pair} {name}") for name in pair))
        run_worker()
        tournament = night.tournament
        assert tournament.finished or tournament.round == tournament.paired == 2, pair
        assert not tournament.pairings.open().filter(game=None).exists(), pair
