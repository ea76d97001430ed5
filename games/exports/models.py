from django.db import models

from games.models import Game, Player


class RollTotals(models.Model):
    """The one row that counts the rolls of all finished games, so that no page has to."""

    by_face = models.JSONField(default=dict)

    class Meta:
        db_table = "games_rolltotals"
        verbose_name_plural = "roll totals"

    def __str__(self) -> str:
        return str(self.by_face)


class PlayerRolls(models.Model):
    """One player's share of the `RollTotals`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    by_face = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "player rolls"

    def __str__(self) -> str:
        return str(self.player)


class UncountedGame(models.Model):
    """A finished game whose rolls the worker has yet to add to the totals."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        db_table = "games_uncountedgame"

    def __str__(self) -> str:
        return str(self.game_id)
