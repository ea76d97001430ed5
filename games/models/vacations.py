from django.db import models

from games.models.player import Player


class Vacation(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Vacation of {self.player}"
