"""One thread for each job, so that none can hold up another."""

import logging
import threading
import time
from datetime import datetime

from django.db import connection
from django.utils import timezone

from games.registry.jobs import Job

logger = logging.getLogger(__name__)

# On a busy site the next round comes soon, and connecting costs more than most rounds.
KEEP_CONNECTION_SECONDS = 1
# The longest that a job which can wait gives way to moves.
LONGEST_WAIT_SECONDS = 300


class JobThread(threading.Thread):
    """Sleeps until woken. While the site is idle it holds no database connection."""

    def __init__(self, job: Job, stop: threading.Event) -> None:
        # A daemon, as a mail server that hangs must not keep the process alive.
        super().__init__(name=job.name, daemon=True)
        self.job, self._stopping = job, stop
        self._woken, self._as_of = threading.Event(), timezone.now()
        self._next_round, self._last_round = 0.0, time.monotonic()

    def is_resting(self, site_is_busy: bool) -> bool:
        """Whether the job would not start a round now, so that its queues need not be read."""
        rest = LONGEST_WAIT_SECONDS if site_is_busy and self.job.can_wait else self.job.pause
        return time.monotonic() - self._last_round < rest

    def is_due(self, queues_with_work: set[str]) -> bool:
        round_is_due = self.job.every and time.monotonic() >= self._next_round
        return bool(round_is_due or queues_with_work.intersection(self.job.queues))

    def start_round(self, now: datetime) -> None:
        self._as_of, self._last_round = now, time.monotonic()
        self._next_round = self._last_round + self.job.every
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    def run(self) -> None:
        while self._wait_for_work():
            try:
                self.job.work(self._as_of, self._stopping)
            except Exception:
                logger.exception(
                    "Background work on %s failed, and will be tried again.", self.name
                )
                self._stopping.wait(self.job.retry_after)
                self._next_round = 0
                connection.close()
        connection.close()

    def _wait_for_work(self) -> bool:
        """Return False when it is time to stop."""
        if not self._woken.wait(KEEP_CONNECTION_SECONDS):
            connection.close()
            self._woken.wait()
        self._woken.clear()
        connection.close_if_unusable_or_obsolete()
        return not self._stopping.is_set()
