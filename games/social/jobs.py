from datetime import datetime

from games.registry import jobs
from games.social import visitors
from games.social.models.sightings import Sighting


@jobs.tidier
def delete_old_sightings(now: datetime) -> None:
    jobs.delete_in_batches(Sighting.objects.filter(seen_at__lt=now - visitors.SEEN_WITHIN))
