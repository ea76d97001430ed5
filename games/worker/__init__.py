"""Background work: rows that fall due. Any number of workers may run. See docs/server.md."""

import logging
import threading
import time

from django.db import Error, connection
from django.utils import timezone

from games.backlog import Backlog
from games.registry.jobs import JOBS
from games.worker.agenda import Agenda
from games.worker.heartbeat import HeartbeatKeeper
from games.worker.threads import JobThread
from games.worker.tidying import TIDYING

logger = logging.getLogger(__name__)

TICK_SECONDS = 1 / 3
# At the end, for a mail that is half sent. It would otherwise go twice.
LINGER_SECONDS = 1
# The site counts as busy for this long after a slow answer to a move.
BUSY_SECONDS = 10


def run(stop: threading.Event, backlog: Backlog | None = None) -> None:
    """Work until `stop` is set. This thread only watches the queues, and wakes the others."""
    threads = [JobThread(job, stop) for job in (*JOBS.values(), TIDYING)]
    for thread in threads:
        thread.start()
    agenda, heartbeat = Agenda(), HeartbeatKeeper(backlog)
    while not stop.is_set():
        try:
            site_is_busy = backlog is not None and backlog.slow_within(BUSY_SECONDS)
            _wake_due_jobs(threads, agenda, heartbeat, site_is_busy)
        except Error:
            logger.exception("The worker cannot use the database, and will keep trying.")
            heartbeat.miss()
            connection.close()
            stop.wait(1)
        stop.wait(TICK_SECONDS)
    _shut_down(threads, heartbeat)


def _wake_due_jobs(
    threads: list[JobThread], agenda: Agenda, heartbeat: HeartbeatKeeper, site_is_busy: bool
) -> None:
    now = timezone.now()
    resting = [thread for thread in threads if thread.is_resting(site_is_busy)]
    due = agenda.due(now, skipping=[queue for thread in resting for queue in thread.job.queues])
    is_up = heartbeat.beat(now, due)
    for thread in threads:
        if thread in resting or not thread.is_due(due):
            continue
        if not thread.job.judges_deadlines:
            thread.start_round(now)
        elif is_up:
            thread.start_round(heartbeat.judged_up_to())


def _shut_down(threads: list[JobThread], heartbeat: HeartbeatKeeper) -> None:
    until = time.monotonic() + LINGER_SECONDS
    for thread in threads:
        thread.wake()
    for thread in threads:
        thread.join(max(0, until - time.monotonic()))
    try:
        heartbeat.stop()
    except Error:
        logger.exception("The worker could not store its last heartbeat.")
    connection.close()
