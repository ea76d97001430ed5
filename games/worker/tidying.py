"""The hourly job that runs every feature's tidiers."""

from datetime import datetime

from games.registry.jobs import TIDIERS, Job


def tidy(now: datetime) -> None:
    for tidier in TIDIERS:
        tidier(now)


TIDYING = Job("tidying", lambda now, stop: tidy(now), every=60 * 60, retry_after=60)
