from django.db import models
from django.db.models import Q

from games.models import Game, Player, Seat


class Seek(models.Model):
    """A player's place in the queue and, once they are paired, the match that it led to."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    since = models.DateTimeField(help_text="When this wait began.")
    seen_at = models.DateTimeField(help_text="When the player last asked to keep the place.")
    away = models.BooleanField(default=False, help_text="Their page is hidden or closed.")
    nonce = models.CharField(max_length=64)
    unused_nonces = models.TextField(
        blank=True, default="", help_text="Sent while the place was already held."
    )
    game = models.ForeignKey(
        Game,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="The match's first game.",
    )

    class Meta:
        indexes = [
            models.Index(fields=["seen_at"], name="seek_waiting", condition=Q(game=None)),
            models.Index(fields=["game"], name="seek_paired", condition=Q(game__isnull=False)),
        ]

    def __str__(self) -> str:
        return str(self.player)


class Walkout(models.Model):
    """A seat in a match from the queue, whose player left it without ever moving."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    left_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.seat)
