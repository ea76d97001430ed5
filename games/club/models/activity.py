from django.db import models


class DayTotal(models.Model):
    """How much the site was used on one day, in UTC. See `games.club.activity`."""

    date = models.DateField(primary_key=True)
    games = models.PositiveIntegerField()
    players = models.PositiveIntegerField(help_text="Those in the games that began on that day.")
    new_accounts = models.PositiveIntegerField()

    def __str__(self) -> str:
        return str(self.date)
