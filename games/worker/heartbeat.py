"""Knowing when moves could not be made, so that no clock is charged for that time."""

import logging
import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from games import signals
from games.backlog import Backlog
from games.models import Game
from games.models.heartbeat import Heartbeat, Instance
from games.models.transactions import writing
from games.play.timing import check_moves_can_be_stored, give_back
from games.registry.jobs import Queue

logger = logging.getLogger(__name__)

# After a crash, clocks get back the time since the last heartbeat. So a longer period between
# heartbeats may give a player too much time, but never too little.
PERIODS = {
    "urgent clocks": timedelta(seconds=1),
    "near deadlines": timedelta(seconds=20),
    "running clocks": timedelta(minutes=1),
}
NEAR_DEADLINE = timedelta(minutes=10)
# A clock is urgent in its last seconds, and all the time if it is short.
LAST_SECONDS, SHORT_CLOCK_SECONDS = timedelta(seconds=10), 60
# A worker or a web process that has not run for this long counts as down.
STALL = timedelta(seconds=4)
# A heartbeat as fresh as this is another worker's, which saw the site up.
FRESH = timedelta(seconds=2)
# Pages need a moment to find the site again.
GRACE = timedelta(seconds=2)
# After a move could not be stored, the site counts as down for at least this long.
FAILURE_LASTS_SECONDS = 1


def near_deadlines(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(deadline__lte=now + NEAR_DEADLINE)


def urgent_clocks(now: datetime) -> QuerySet[Game]:
    is_ending = Q(deadline__lte=now + LAST_SECONDS)
    return near_deadlines(now).filter(is_ending | Q(clock__lte=SHORT_CLOCK_SECONDS))


# The shortest of `PERIODS` whose queue has a row applies.
QUEUES: dict[str, Queue] = {
    "urgent clocks": urgent_clocks,
    "near deadlines": near_deadlines,
    "running clocks": lambda now: Game.objects.filter(deadline__isnull=False),
}


class HeartbeatKeeper:
    """The worker's heartbeat. Time-outs wait for it, so that no player is charged for downtime.

    A worker that runs alone has no `backlog`, and goes by what other instances have stored.
    """

    def __init__(self, backlog: Backlog | None = None) -> None:
        self._backlog, self._instance = backlog, secrets.token_hex(8)
        self._up_at: datetime | None = None
        self._written_at = timezone.now()
        self._caught_up_to = self._written_at
        self._owes_time = False

    def beat(self, now: datetime, queues_with_work: Collection[str]) -> bool:
        """Return whether the site is up, with any downtime given back."""
        elapsed = abs(now - self._written_at)
        is_due = any(name in queues_with_work and elapsed >= PERIODS[name] for name in PERIODS)
        if not self._web_is_well(now):
            self._owes_time = self._owes_time or self._up_at is not None
            if is_due and "urgent clocks" in queues_with_work:
                self._written_at = now
                self._tell_other_instances()
            return False
        if is_due or self._owes_time or self._was_absent(now):
            self.write()
        else:
            self._up_at = now
        return True

    def judged_up_to(self) -> datetime:
        """A deadline before this has truly passed: no machine still has an earlier move."""
        running = Instance.objects.filter(seen_at__gt=timezone.now() - STALL)
        others = running.exclude(name=self._instance).aggregate(least=Min("caught_up_to"))
        return min(self._caught_up_to, others["least"] or self._caught_up_to)

    def miss(self) -> None:
        """The database failed, so it may be that nobody could move."""
        self._up_at = None
        if self._backlog:
            self._backlog.note_failure()

    def stop(self) -> None:
        """Write a last heartbeat, from which the next worker measures the downtime."""
        if not (self._owes_time or self._was_absent(timezone.now())):
            self.write()
        with writing():
            Instance.objects.filter(name=self._instance).delete()

    def write(self) -> None:
        """Store a heartbeat. If the site was down since the last, give clocks that time back."""
        with writing():
            last, _ = Heartbeat.objects.select_for_update().get_or_create(
                pk=1, defaults={"at": timezone.now()}
            )
            check_moves_can_be_stored()
            since, now = last.at, timezone.now()
            was_down = self._owes_time or (self._was_absent(now) and now - since > FRESH)
            count = give_back(since, now + GRACE) if was_down else 0
            if was_down:
                signals.site_was_down.send(Heartbeat, since=since, until=now + GRACE)
            now = timezone.now()
            # A move that is still queued may yet turn out to be the start of an outage.
            last.at = now if was_down or not self._backlog else max(since, self._caught_up_to)
            last.save()
            self._tell_other_instances()
        self._up_at = self._written_at = now
        self._owes_time = False
        if count:
            logger.info("The site was down from %s: %d clocks got the time back.", since, count)

    def _web_is_well(self, now: datetime) -> bool:
        if self._backlog is None:
            self._caught_up_to = now
            return True
        # In this order, since a move's failure is noted before the move counts as answered.
        caught_up_to = self._backlog.caught_up_to()
        if self._backlog.failed_within(FAILURE_LASTS_SECONDS) or now - caught_up_to > STALL:
            return False
        self._caught_up_to = min(now, caught_up_to)
        return True

    def _tell_other_instances(self) -> None:
        if self._backlog:
            progress = {"caught_up_to": self._caught_up_to, "seen_at": timezone.now()}
            with writing():
                Instance.objects.update_or_create(name=self._instance, defaults=progress)

    def _was_absent(self, now: datetime) -> bool:
        return self._up_at is None or now - self._up_at > STALL
