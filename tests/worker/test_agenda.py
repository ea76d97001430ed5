import threading
from unittest import mock

import pytest
from django.core.mail import send_mail
from django.utils import timezone

from games.registry.jobs import JOBS
from games.worker.agenda import Agenda
from games.worker.heartbeat import QUEUES
from games.worker.threads import JobThread


@pytest.fixture(autouse=True)
def stopped_clock(db, wait, monkeypatch):
    clock = mock.Mock(monotonic=lambda: timezone.now().timestamp())
    monkeypatch.setattr("games.worker.agenda.time", clock)
    monkeypatch.setattr("games.worker.threads.time", clock)


def test_an_idle_site_makes_no_query_between_surveys(wait, django_assert_num_queries):
    agenda = Agenda()
    assert agenda.due(timezone.now()) == set()
    wait(seconds=1.9)
    with django_assert_num_queries(0):
        assert agenda.due(timezone.now()) == set()


def test_a_deadline_between_two_surveys_is_found_on_time(table, wait):
    table(clock=10)
    agenda = Agenda()
    wait(seconds=9.5)
    assert "time-outs" not in agenda.due(timezone.now())
    wait(seconds=0.5)
    assert "time-outs" in agenda.due(timezone.now())


def test_work_for_a_quiet_queue_is_found_by_the_next_survey(wait, post_office):
    agenda = Agenda()
    agenda.due(timezone.now())
    send_mail("Hello", "", None, ["red@example.org"])
    wait(seconds=2)
    assert "mail" in agenda.due(timezone.now())


def test_a_resting_job_costs_no_query(wait, table, django_assert_num_queries):
    table(clock=10)
    agenda = Agenda()
    wait(seconds=10)
    due = agenda.due(timezone.now())
    assert "time-outs" in due
    with django_assert_num_queries(0):
        assert agenda.due(timezone.now(), skipping=every_queue()) == set()


def every_queue():
    return [*QUEUES, *(queue for job in JOBS.values() for queue in job.queues)]


def test_counting_gives_way_to_moves_for_five_minutes_and_clocks_never(wait):
    careers, clocks = (JobThread(JOBS[name], threading.Event()) for name in ("careers", "clocks"))
    assert careers.is_resting(site_is_busy=False)
    wait(seconds=299)
    assert careers.is_resting(site_is_busy=True)
    assert not careers.is_resting(site_is_busy=False)
    clocks.start_round(timezone.now())
    assert not clocks.is_resting(site_is_busy=True)
    wait(seconds=1)
    assert not careers.is_resting(site_is_busy=True)
