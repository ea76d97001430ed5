"""One thread for each job, so that none can hold up another."""

import logging
import threading
import time
from datetime import datetime

from django.db import connection
from django.utils import timezone

from games.registry.jobs import Job

logger = logging.getLogger(__name__)


class JobThread(threading.Thread):
    """Sleeps until woken, and meanwhile holds no database connection."""

    def __init__(self, job: Job, stop: threading.Event) -> None:
        # A daemon, as a mail server that hangs must not keep the process alive.
        super().__init__(name=job.name, daemon=True)
        self.job, self._stopping = job, stop
        self._woken, self._as_of = threading.Event(), timezone.now()
        self._next_round = 0.0

    def is_due(self, queues_with_work: set[str]) -> bool:
        round_is_due = self.job.every and time.monotonic() >= self._next_round
        return bool(round_is_due or queues_with_work.intersection(self.job.queues))

    def start_round(self, now: datetime) -> None:
        self._as_of, self._next_round = now, time.monotonic() + self.job.every
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    def run(self) -> None:
        while self._woken.wait() and not self._stopping.is_set():
            self._woken.clear()
            try:
                self.job.work(self._as_of, self._stopping)
            except Exception:
                logger.exception(
                    "Background work on %s failed, and will be tried again.", self.name
                )
                self._stopping.wait(self.job.retry_after)
                self._next_round = 0
            finally:
                connection.close()
