from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games import play
from games.models.heartbeat import Heartbeat
from games.refusals import Refusal
from games.registry.jobs import for_each
from games.worker.agenda import queues_with_work
from games.worker.heartbeat import QUEUES, HeartbeatKeeper
from tests.background import work
from tests.races import at_once

pytestmark = pytest.mark.usefixtures("wait")


@pytest.fixture
def run(wait):
    """Lets workers tick for some seconds."""

    def tick(seconds, *heartbeats):
        for second in range(seconds + 1):
            wait(seconds=min(second, 1))
            for heartbeat in heartbeats:
                heartbeat.beat(timezone.now(), queues_with_work(timezone.now()))
                work()

    return tick


def seconds_left(game):
    return (game.game.deadline - timezone.now()).total_seconds()


def test_a_late_turn_ends_on_time_and_the_others_play_on(table, run):
    game, worker = table(players=3, clock=10), HeartbeatKeeper()
    run(9, worker)
    assert game.history() == []
    run(1, worker)
    assert (game.history(), game.game.to_move, seconds_left(game)) == (["TIMEOUT"], 2, 10)


@pytest.mark.parametrize("outage", [3, 15, 86400])
def test_an_outage_is_given_back_once_however_many_workers_start(table, run, wait, outage):
    game = table(clock=10)
    run(6, HeartbeatKeeper())
    version = game.game.version
    wait(seconds=outage)
    workers = HeartbeatKeeper(), HeartbeatKeeper()
    run(0, *workers)
    assert seconds_left(game) == 4 + 2
    assert game.game.version > version
    run(6, *workers)
    assert game.history() == ["TIMEOUT"]


def test_a_frozen_worker_and_a_lost_database_count_as_outages(table, run, wait):
    game, worker = table(clock=10), HeartbeatKeeper()
    run(6, worker)
    wait(seconds=30)
    run(0, worker)
    assert seconds_left(game) == 6
    worker.miss()
    wait(seconds=3)
    run(0, worker)
    assert seconds_left(game) == 8


def test_a_worker_that_joins_a_running_site_gives_nothing_back(table, run):
    game = table(clock=10)
    run(6, HeartbeatKeeper())
    run(0, HeartbeatKeeper())
    assert seconds_left(game) == 4


def test_a_turn_that_began_just_before_the_worker_gets_no_more_than_its_clock(table, run, wait):
    game = table(clock=10)
    run(1, HeartbeatKeeper())
    wait(hours=1)
    game.step()
    wait(seconds=1)
    run(0, HeartbeatKeeper())
    assert seconds_left(game) == 10 + 2


def test_the_warning_moves_with_the_deadline(table, run, wait):
    game = table(clock=86400)
    run(0, HeartbeatKeeper())
    wait(days=2)
    run(0, HeartbeatKeeper())
    assert game.game.deadline - game.game.warning_due_at == timedelta(hours=6)
    assert seconds_left(game) == 86400 + 2


@pytest.mark.parametrize(("fields", "writes"), [({}, 0), ({"clock": 86400}, 1)])
def test_an_idle_worker_seldom_writes(table, run, fields, writes):
    table(**fields)
    worker, beats = HeartbeatKeeper(), set()
    for _ in range(70):
        run(1, worker)
        beats.add(Heartbeat.objects.get().at)
    assert len(beats) - 1 == writes


def test_a_five_minute_clock_is_stored_a_tenth_as_often_as_each_second(table, wait):
    table(clock=300)
    worker, beats = HeartbeatKeeper(), set()
    for _ in range(299):
        wait(seconds=1)
        worker.beat(timezone.now(), queues_with_work(timezone.now(), among=QUEUES))
        beats.add(Heartbeat.objects.get().at)
    assert len(beats) == 25


def test_a_crash_between_slow_heartbeats_costs_a_five_minute_clock_nothing(table, run, wait):
    game = table(clock=300)
    run(35, HeartbeatKeeper())
    left = seconds_left(game)
    wait(hours=1)
    run(0, HeartbeatKeeper())
    assert left <= seconds_left(game) <= left + 20 + 2


def test_one_broken_game_does_not_hold_up_the_others():
    done = []
    with pytest.raises(ExceptionGroup):
        for_each(lambda text: done.append(int(text)), ["1", "broken", "3"])
    assert done == [1, 3]


@pytest.mark.django_db(transaction=True)
def test_a_move_racing_time_outs_gives_one_result(table, wait):
    def unless_refused(act):
        with suppress(Refusal):
            act()

    for _ in range(8):
        game = table("TIP", clock=10)
        player, move = game.mover.player, "TIP own L> M> S>"
        wait(seconds=10)
        acts = [lambda g=game, p=player, m=move: play.move(g.id, p, m, 0)]
        acts += [lambda g=game: play.time_out(g.id)] * 2
        at_once(*(partial(unless_refused, act) for act in acts))
        assert (game.history(), game.game.finished) in [([move], False), (["TIMEOUT"], True)]
