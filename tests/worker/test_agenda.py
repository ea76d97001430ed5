from datetime import timedelta

import pytest
from django.core.mail import send_mail
from django.utils import timezone

from games.models import Game
from games.registry.jobs import JOBS
from games.worker import heartbeat
from games.worker.agenda import compile_queue, queues_with_work


def by_their_own_queries(now):
    queues = {name: queue for job in JOBS.values() for name, queue in job.queues.items()}
    return {name for name, queue in (queues | heartbeat.QUEUES).items() if queue(now).exists()}


def test_one_query_agrees_with_every_jobs_own(table, post_office, django_assert_num_queries):
    table(clock=86400).mover.post("/me/vacation/", days=1)
    table(clock=3600)
    table().play_out()
    send_mail("Hello", "", None, ["red@example.org"])
    answers = []
    for minutes in (-1, 3, 49, 51, 61):
        now = timezone.now() + timedelta(minutes=minutes)
        with django_assert_num_queries(1):
            answers.append(frozenset(queues_with_work(now)))
        assert answers[-1] == by_their_own_queries(now)
    assert len(set(answers)) == len(answers)


def test_a_queue_whose_time_could_not_be_kept_up_to_date_is_refused():
    with pytest.raises(ValueError, match="only add a fixed"):
        compile_queue(lambda now: Game.objects.filter(deadline__lt=now.replace(hour=0)))
