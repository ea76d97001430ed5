from datetime import datetime, timedelta

from django.db.models import Q

from games.registry import jobs
from games.web.models.claims import Claim

UNUSED_KEPT = timedelta(days=7)
# Long enough for a guest who was away to learn that someone played in their place.
ENDED_KEPT = timedelta(days=90)


@jobs.tidier
def delete_old_claims(now: datetime) -> None:
    unused = Q(was_allowed=False, asked_at__lt=now - UNUSED_KEPT)
    jobs.delete_in_batches(Claim.objects.filter(unused | Q(ended_at__lt=now - ENDED_KEPT)))
