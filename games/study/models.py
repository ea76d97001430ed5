from django.db import models
from django.db.models import Q

from games.models.player import Player
from games.models.seat import Seat
from games.review import accuracy


class Performance(models.Model):
    """One seat's luck and errors in a two-player game, stored so that a profile replays nothing.

    The figures are chances, as in `games.review`. They are ready once `due_at` is empty.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(null=True, blank=True)
    luck = models.FloatField(default=0)
    error = models.FloatField(default=0)
    stake = models.FloatField(default=0)
    skill = models.FloatField(null=True, blank=True)

    class Meta:
        db_table = "games_performance"
        indexes = [
            models.Index(
                fields=["due_at"], name="performance_due", condition=Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return str(self.seat)

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.error, self.stake)


class Career(models.Model):
    """A player's running totals, so that a profile reads one row. `careers.py` names the keys."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    totals = models.JSONField(default=dict)

    class Meta:
        db_table = "games_career"

    def __str__(self) -> str:
        return str(self.player)


class UncountedSeat(models.Model):
    """A seat in a finished game that the worker has yet to add to its player's `Career`."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "games_uncountedseat"

    def __str__(self) -> str:
        return str(self.seat)
