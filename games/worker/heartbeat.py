"""Knowing when the site was down, so that no clock is charged for it."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Game
from games.models.heartbeat import Heartbeat
from games.models.transactions import writing
from games.play.timing import give_back
from games.registry.jobs import Queue

logger = logging.getLogger(__name__)

QUICK_BEAT, SLOW_BEAT = timedelta(seconds=1), timedelta(minutes=1)
# While a deadline is this near, downtime is measured to the second.
NEAR_DEADLINE = timedelta(minutes=10)
# A worker that has not run for this long cannot say that the site was up meanwhile.
STALL = timedelta(seconds=4)
# A heartbeat as fresh as this is another worker's, which saw the site up.
FRESH = timedelta(seconds=2)
# Pages need a moment to find the site again.
GRACE = timedelta(seconds=2)

# These decide how often the heartbeat is written.
QUEUES: dict[str, Queue] = {
    "running clocks": lambda now: Game.objects.filter(deadline__isnull=False),
    "near deadlines": lambda now: Game.objects.filter(deadline__lte=now + NEAR_DEADLINE),
}


class HeartbeatKeeper:
    """The worker's heartbeat. Time-outs wait for it, so that no player is charged for downtime."""

    def __init__(self) -> None:
        self._up_at: datetime | None = None
        self._written_at = timezone.now()

    def beat(self, now: datetime, queues_with_work: Collection[str]) -> None:
        """Afterwards, deadlines can be trusted up to `now`."""
        period = QUICK_BEAT if "near deadlines" in queues_with_work else SLOW_BEAT
        is_due = "running clocks" in queues_with_work and abs(now - self._written_at) >= period
        if is_due or self._was_absent(now):
            self.write()
        else:
            self._up_at = now

    def miss(self) -> None:
        """The database failed, so it may be that nobody could move."""
        self._up_at = None

    def stop(self) -> None:
        """Write a last heartbeat, from which the next worker measures the downtime."""
        if not self._was_absent(timezone.now()):
            self.write()

    def write(self) -> None:
        """Store a heartbeat. If the site was down since the last, give clocks that time back."""
        with writing():
            last, _ = Heartbeat.objects.select_for_update().get_or_create(
                pk=1, defaults={"at": timezone.now()}
            )
            now = timezone.now()
            was_down = self._was_absent(now) and now - last.at > FRESH
            if was_down and (count := give_back(last.at, now + GRACE)):
                logger.info(
                    "The site was down from %s: %d clocks got the time back.", last.at, count
                )
            last.at = timezone.now()
            last.save()
        self._up_at = self._written_at = last.at

    def _was_absent(self, now: datetime) -> bool:
        return self._up_at is None or now - self._up_at > STALL
