"""Background jobs. A feature registers its own in its `jobs.py`, and the worker runs them."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from games.models.transactions import writing

# The rows that are due at a given time.
Queue = Callable[[datetime], QuerySet[Any]]
Tidier = Callable[[datetime], None]

# Small transactions, so that no move waits long for its turn to write.
DELETED_AT_ONCE = 200


@dataclass(frozen=True)
class Job:
    """Work that runs on a thread of its own. Other workers may run it at the same time.

    `work(now, stop)` does what was due at `now`, and returns early once `stop` is set. It is called
    whenever one of `queues` has a row, and also at the start and `every` seconds if that is given.
    """

    name: str
    work: Callable[[datetime, threading.Event], object]
    queues: Mapping[str, Queue] = field(default_factory=dict)
    every: float = 0
    retry_after: float = 2  # seconds
    # Seconds from one round to the next, so that work which is in no hurry is done in batches.
    pause: float = 0
    # It waits while the site is down, and its `now` is before any move that is still queued.
    judges_deadlines: bool = False
    # Nobody is waiting for it, so it gives way to moves while the site is busy.
    can_wait: bool = False


JOBS: dict[str, Job] = {}
TIDIERS: list[Tidier] = []


def register(job: Job) -> None:
    if job.name in JOBS:
        raise ValueError(f"Two jobs are called {job.name!r}.")
    JOBS[job.name] = job


def tidier(function: Tidier) -> Tidier:
    """Register a function that clears away old rows. The worker calls it hourly, with the time."""
    TIDIERS.append(function)
    return function


def delete_in_batches(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
        with writing():
            rows.filter(pk__in=batch).delete()


def for_each(act: Callable[[str], object], public_ids: Iterable[str]) -> None:
    """Act on every game. One that fails does not keep the others waiting."""
    failures = []
    for public_id in list(public_ids):
        try:
            act(public_id)
        except (InterfaceError, OperationalError):
            raise  # The database is away, so the others would fail too.
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Some games could not be dealt with.", failures[:3])
