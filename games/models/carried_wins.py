from django.db import models

from games.models.seat import Seat


class CarriedWins(models.Model):
    """The games that a seat's player had won before this one, in a run of rematches."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    wins = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "carried wins"

    def __str__(self) -> str:
        return str(self.wins)
