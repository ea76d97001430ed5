"""The hourly job that runs every feature's tidiers."""

from datetime import datetime, timedelta

from games.models.heartbeat import Instance
from games.registry.jobs import TIDIERS, Job, delete_in_batches, tidier


@tidier
def delete_stopped_instances(now: datetime) -> None:
    delete_in_batches(Instance.objects.filter(seen_at__lt=now - timedelta(hours=1)))


def tidy(now: datetime) -> None:
    for clear_away in TIDIERS:
        clear_away(now)


TIDYING = Job("tidying", lambda now, stop: tidy(now), every=60 * 60, retry_after=60)
