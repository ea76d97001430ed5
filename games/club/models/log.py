from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Player
from games.registry import desk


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

    def __str__(self) -> str:
        kind = desk.ACTS.get(self.act)
        return str(kind.label) if kind else self.act
