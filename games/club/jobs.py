from datetime import datetime
from threading import Event

from games.club import activity, health, identity, invitations
from games.club.models import Invitation
from games.registry import jobs
from games.registry.jobs import Job


def check_in(now: datetime, stop: Event) -> None:
    """Catch a change of the site's name that this machine missed, and show that a worker runs."""
    identity.refresh_copy()
    health.note_worker_is_running()


def count_activity(now: datetime, stop: Event) -> None:
    activity.store_totals(now.date())


jobs.register(Job("check-in", check_in, every=health.WORKER_REPORTS_SECONDS, retry_after=10))
jobs.register(Job("activity", count_activity, every=activity.RECOUNT_SECONDS, retry_after=60))


@jobs.tidier
def delete_old_invitations(now: datetime) -> None:
    jobs.delete_in_batches(Invitation.objects.ended_before(now - invitations.KEPT_AFTER_END))
