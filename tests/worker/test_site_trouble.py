"""A queue of moves, or a database that refuses them, costs no player their time."""

from unittest import mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from games import backlog as backlog_module
from games.backlog import Backlog
from games.models import Move
from games.worker.agenda import queues_with_work
from games.worker.heartbeat import HeartbeatKeeper


class Machine:
    """A worker, and the one web process that reports to it."""

    def __init__(self):
        self.backlog = Backlog(1)
        self.heartbeat = HeartbeatKeeper(self.backlog)
        self.stuck = False

    def tick(self):
        """Return whether the worker would judge deadlines."""
        now = timezone.now()
        if not self.stuck:
            self.backlog.note_caught_up(0, now.timestamp())
        try:
            return self.heartbeat.beat(now, queues_with_work(now))
        except OperationalError:
            self.heartbeat.miss()
            return False


@pytest.fixture
def run(wait, monkeypatch):
    clock = mock.Mock(time=lambda: timezone.now().timestamp())
    monkeypatch.setattr(backlog_module, "time", clock)

    def tick(seconds, *machines):
        for _ in range(seconds):
            wait(seconds=1)
            up = [machine.tick() for machine in machines]
        return up

    return tick


def seconds_left(game):
    return round((game.game.deadline - timezone.now()).total_seconds())


def test_a_deadline_is_not_judged_while_an_earlier_move_is_queued_on_any_machine(table, run):
    game, one, other = table(clock=10), Machine(), Machine()
    run(9, one, other)
    other.stuck = True
    for _ in range(10):
        assert run(1, one, other)[0]
        assert one.heartbeat.judged_up_to() < game.game.deadline
    other.stuck = False
    run(4, one, other)
    assert one.heartbeat.judged_up_to() >= game.game.deadline


def test_a_web_process_that_hangs_is_downtime(table, run):
    game, machine = table(clock=10), Machine()
    run(3, machine)
    machine.stuck = True
    assert run(30, machine) == [False]
    machine.stuck = False
    assert run(1, machine) == [True]
    assert seconds_left(game) == 7 + 2


def test_one_refused_move_gives_the_clocks_their_time_back(table, run):
    game, machine = table(clock=10), Machine()
    run(9, machine)
    machine.backlog.note_failure()
    assert not machine.tick()
    assert run(2, machine) == [True]
    assert seconds_left(game) >= 2


def test_a_database_that_takes_heartbeats_but_no_moves_is_down(table, run):
    game, machine = table(clock=10), Machine()
    run(3, machine)
    with mock.patch.object(Move, "save", side_effect=OperationalError("No space left on device")):
        assert run(45, machine) == [False]
        assert machine.backlog.failed_within(3)
    assert run(1, machine) == [True]
    assert seconds_left(game) == 7 + 2
    assert not Move.objects.exists()
