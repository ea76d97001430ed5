"""The background work of notices: putting them in the outbox, and sending what is there."""

from datetime import datetime, timedelta
from functools import partial
from threading import Event

from django.db.models import QuerySet

from games.models import Game
from games.notify import devices, due, outbox
from games.notify.models import Channel, Delivery
from games.registry import jobs
from games.registry.jobs import Job

DELIVERY_KEPT = timedelta(days=7)


def notices_due(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(notice_due_at__lte=now)


def warnings_due(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(warning_due_at__lte=now)


def post_notices(now: datetime, stop: Event) -> None:
    games = notices_due(now) | warnings_due(now)
    jobs.for_each(due.post_notices, games.values_list("public_id", flat=True))


def send(channel: Channel, now: datetime, stop: Event) -> None:
    while not stop.is_set() and outbox.send_next(channel):
        pass


jobs.register(Job("notices", post_notices, {"notices": notices_due, "warnings": warnings_due}))
for each in Channel:
    jobs.register(Job(each.value, partial(send, each), {each.value: partial(outbox.due, each)}))


@jobs.tidier
def delete_old_deliveries(now: datetime) -> None:
    jobs.delete_in_batches(Delivery.objects.filter(due_at=None, created_at__lt=now - DELIVERY_KEPT))


@jobs.tidier
def make_push_key(now: datetime) -> None:
    """Ahead of time, so that the first visit to the notices page need not write."""
    devices.ensure_key()
