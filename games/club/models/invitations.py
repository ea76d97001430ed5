import secrets
from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

MAX_NOTE_LENGTH = 80


def new_key() -> str:
    return secrets.token_hex(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        return self.filter(
            Q(expires_at=None) | Q(expires_at__gt=timezone.now()),
            Q(uses_allowed=None) | Q(uses__lt=F("uses_allowed")),
            revoked_at=None,
        )

    def ended_before(self, moment: datetime) -> Self:
        used_up = Q(uses__gte=F("uses_allowed"), last_used_at__lt=moment)
        return self.filter(Q(expires_at__lt=moment) | Q(revoked_at__lt=moment) | used_up)


class Invitation(models.Model):
    """A link by which someone may make an account."""

    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    code = models.CharField(max_length=8, unique=True, null=True, blank=True, editable=False)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    makes_owner = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)
    uses_allowed = models.PositiveIntegerField(null=True, blank=True, help_text="Empty: no limit.")
    uses = models.PositiveIntegerField(default=0)
    last_used_at = models.DateTimeField(null=True, blank=True)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note or f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.key])

    @property
    def is_used_up(self) -> bool:
        return self.uses_allowed is not None and self.uses >= self.uses_allowed

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def is_usable(self) -> bool:
        return not (self.revoked_at or self.is_used_up or self.has_expired)


class Admission(models.Model):
    """Which invitation an account came by, so that staff can see whom a leaked link let in."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="admission")
    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="admissions")

    def __str__(self) -> str:
        return f"{self.user} by {self.invitation}"
