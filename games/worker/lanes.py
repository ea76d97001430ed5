"""One thread for each kind of work, so that none can hold up another."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[datetime], object]
    when: tuple[str, ...] = ()  # names on the agenda
    every: float = 0  # seconds, and at the start
    rest: float = 2  # seconds after a failure


class Lane(threading.Thread):
    """Sleeps until woken, and meanwhile holds no database connection."""

    def __init__(self, job: Job, stop: threading.Event) -> None:
        # A daemon, as a mail server that hangs must not keep the process alive.
        super().__init__(name=job.name, daemon=True)
        self._job, self._stopping = job, stop
        self._woken, self._as_of = threading.Event(), timezone.now()
        self._next_round = 0.0

    def offer(self, now: datetime, agenda: set[str]) -> None:
        """Wake up, if there is reason to."""
        job = self._job
        if agenda.intersection(job.when) or (job.every and time.monotonic() >= self._next_round):
            self._as_of, self._next_round = now, time.monotonic() + job.every
            self.wake()

    def wake(self) -> None:
        self._woken.set()

    def run(self) -> None:
        while self._woken.wait() and not self._stopping.is_set():
            self._woken.clear()
            try:
                self._job.work(self._as_of)
            except Exception:
                logger.exception(
                    "Background work on %s failed, and will be tried again.", self.name
                )
                self._stopping.wait(self._job.rest)
                self._next_round = 0
            finally:
                connection.close()


def each(act: Callable[[str], object], public_ids: Iterable[str]) -> None:
    """Act on every game. One that fails does not keep the others waiting."""
    failures = []
    for public_id in list(public_ids):
        try:
            act(public_id)
        except (InterfaceError, OperationalError):
            raise
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Some games could not be dealt with.", failures[:3])
