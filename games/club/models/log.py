from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Player
from games.registry import desk


def not_confidential() -> Q:
    """The entries that the player whom they are about may read."""
    return ~Q(act__in=[act.code for act in desk.ACTS.values() if act.confidential])


class StaffActQuerySet(models.QuerySet["StaffAct"]):
    def visible_to(self, user: User) -> "StaffActQuerySet":
        if user.is_superuser:
            return self
        return self.filter(not_confidential() | desk.may_know(user, "player"))


class StaffAct(models.Model):
    """One line of the staff's log: who did what, to whom, and why."""

    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # It outlasts the account, so that nobody can unsign what they did.
    by_name = models.CharField(max_length=150)
    act = models.CharField(max_length=40)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    subject = models.TextField(blank=True)
    why = models.TextField(blank=True)
    url = models.CharField(max_length=200, blank=True)

    objects = StaffActQuerySet.as_manager()

    def __str__(self) -> str:
        kind = desk.ACTS.get(self.act)
        return str(kind.label) if kind else self.act
