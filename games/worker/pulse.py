"""Knowing when the site was down, so that no clock is charged for it."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.changes import writing
from games.models.notices import Heartbeat
from games.play.timing import give_back

logger = logging.getLogger(__name__)

QUICK_BEAT, SLOW_BEAT = timedelta(seconds=1), timedelta(minutes=1)
# A worker that has not run for this long cannot say that the site was up meanwhile.
STALL = timedelta(seconds=4)
# A heartbeat as fresh as this is another worker's, which saw the site up.
FRESH = timedelta(seconds=2)
# Pages need a moment to find the site again.
GRACE = timedelta(seconds=2)


class Pulse:
    """One worker's witness that the site is up. No time-out may be judged ahead of it."""

    def __init__(self) -> None:
        self._up_at: datetime | None = None
        self._written_at = timezone.now()

    def beat(self, now: datetime, agenda: Collection[str]) -> None:
        """Afterwards, deadlines can be trusted up to `now`."""
        period = QUICK_BEAT if "close clocks" in agenda else SLOW_BEAT
        if self._was_absent(now) or ("clocks" in agenda and abs(now - self._written_at) >= period):
            self.write()
        else:
            self._up_at = now

    def miss(self) -> None:
        """The database failed, so it may be that nobody could move."""
        self._up_at = None

    def stop(self) -> None:
        """A last heartbeat, from which the next worker measures the downtime."""
        if not self._was_absent(timezone.now()):
            self.write()

    def write(self) -> None:
        """Store a heartbeat, having made good the time since the last one if need be."""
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
