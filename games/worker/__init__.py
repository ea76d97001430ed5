"""Background work: rows that fall due. Any number of workers may run. See docs/worker.md."""

import logging
import threading
import time

from django.db import Error, connection
from django.utils import timezone

from games.models.notices import Channel
from games.worker import jobs, tables
from games.worker.agenda import agenda
from games.worker.lanes import Job, Lane
from games.worker.pulse import Pulse

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.3
# At the end, for a mail that is half sent. It would otherwise go twice.
LINGER_SECONDS = 1


def run(stop: threading.Event) -> None:
    """Work until `stop` is set. This thread only watches: lanes do the work."""
    lanes = [Lane(job, stop) for job in _jobs(stop)]
    for lane in lanes:
        lane.start()
    pulse = Pulse()
    while not stop.is_set():
        try:
            now = timezone.now()
            due = agenda(now)
            pulse.beat(now, due)
            for lane in lanes:
                lane.offer(now, due)
        except Error:
            logger.exception("The worker cannot use the database, and will keep trying.")
            pulse.miss()
            connection.close()
            stop.wait(1)
        stop.wait(TICK_SECONDS)
    _end(lanes, pulse)


def _jobs(stop: threading.Event) -> list[Job]:
    return [
        Job("clocks", jobs.run_clocks, when=("time-outs", "vacations")),
        Job("tables", lambda now: tables.build_missing(stop), when=("bots",), every=5, rest=30),
        Job("bots", jobs.move_bots, when=("bots",)),
        Job("notices", jobs.post_notices, when=("notices", "warnings")),
        Job("mail", lambda now: jobs.send(Channel.MAIL, stop), when=("mail",)),
        Job("push", lambda now: jobs.send(Channel.PUSH, stop), when=("push",)),
        Job("reviews", jobs.work_out_reviews, when=("reviews",)),
        Job("tidying", jobs.keep_house, every=60 * 60, rest=60),
    ]


def _end(lanes: list[Lane], pulse: Pulse) -> None:
    until = time.monotonic() + LINGER_SECONDS
    for lane in lanes:
        lane.wake()
    for lane in lanes:
        lane.join(max(0, until - time.monotonic()))
    try:
        pulse.stop()
    except Error:
        logger.exception("The worker could not store its last heartbeat.")
    connection.close()
