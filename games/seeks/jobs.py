from datetime import datetime, timedelta

from games.models import Status
from games.registry import jobs
from games.seeks import walkouts
from games.seeks.models import Seek, Walkout

SEEK_KEPT = timedelta(days=1)


@jobs.tidier
def delete_old_seeks_and_walkouts(now: datetime) -> None:
    old = Seek.objects.filter(seen_at__lt=now - SEEK_KEPT)
    jobs.delete_in_batches(old.exclude(game__match__status=Status.PLAYING))
    jobs.delete_in_batches(Walkout.objects.filter(left_at__lt=now - walkouts.REMEMBERED_FOR))
