from datetime import datetime

from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef

from games.accounts.models import DeviceCode, UsernameSkeleton
from games.registry import jobs


@jobs.tidier
def delete_ended_logins(now: datetime) -> None:
    session = Session.objects.filter(session_key=OuterRef("session_key"), expire_date__gt=now)
    jobs.delete_in_batches(UserSession.objects.filter(~Exists(session)))


@jobs.tidier
def release_former_usernames(now: datetime) -> None:
    jobs.delete_in_batches(UsernameSkeleton.objects.filter(held_until__lt=now))


@jobs.tidier
def delete_expired_device_codes(now: datetime) -> None:
    jobs.delete_in_batches(DeviceCode.objects.filter(expires_at__lt=now))
