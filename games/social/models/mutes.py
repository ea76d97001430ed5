from django.db import models

from games.models.player import Player


class Mute(models.Model):
    """One player ignores another: they do not see their chat, at any table."""

    muter = models.ForeignKey(Player, models.CASCADE, related_name="mutes", db_index=False)
    muted = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        db_table = "games_mute"
        constraints = [models.UniqueConstraint(fields=["muter", "muted"], name="one_mute")]

    def __str__(self) -> str:
        return f"{self.muter} ignores {self.muted}"
