"""Which queues have work due. Asking all at every tick would be most of an idle site's work."""

import time
from collections.abc import Collection
from datetime import datetime, timedelta

from games.registry.jobs import JOBS
from games.worker import heartbeat

# The longest that new work waits if its queue has been quiet.
SURVEY_SECONDS = 2
# A queue that has had work is likely to get more, so it is asked at every tick for this long.
WATCH_SECONDS = 30


def queues_with_work(now: datetime, among: Collection[str] | None = None) -> set[str]:
    queues = {name: queue for job in JOBS.values() for name, queue in job.queues.items()}
    queues |= heartbeat.QUEUES
    return {name for name in (queues if among is None else among) if queues[name](now).exists()}


class Agenda:
    """A survey looks ahead to the next one, so work that is set for a time is not late."""

    def __init__(self) -> None:
        self._next_survey = 0.0
        self._watched_until: dict[str, float] = {}

    def due(self, now: datetime, skipping: Collection[str] = ()) -> set[str]:
        moment = time.monotonic()
        if moment >= self._next_survey:
            soon = queues_with_work(now + timedelta(seconds=SURVEY_SECONDS))
            self._watched_until |= dict.fromkeys(soon, moment + WATCH_SECONDS)
            self._next_survey = moment + SURVEY_SECONDS
        watched = {name for name, until in self._watched_until.items() if moment < until}
        return queues_with_work(now, among=watched.difference(skipping))
