from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import names
from games.models.game import Game
from games.models.player import Player


class Bot(models.TextChoices):
    EASY = "easy", _("Easy computer")
    MEDIUM = "medium", _("Medium computer")
    PERFECT = "perfect", _("Perfect computer")


# For bots that share a level: on a phone, a number after the full name would be cut off.
_SHORT_NAMES = {"easy": _("Easy bot"), "medium": _("Medium bot"), "perfect": _("Strong bot")}


class Result(models.TextChoices):
    WON = "won"
    LOST = "lost"
    VOID = "void", "No winner"


class Seat(models.Model):
    """A place at a table. It has no player if a bot sits there, or if the game was imported."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=8, choices=Bot, blank=True)
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    taken = models.BooleanField(default=True, help_text="Off while it is only reserved.")
    nonce = models.CharField(max_length=64, blank=True)

    # Copied from the game, so that a page of a player's history is one walk along one index.
    result = models.CharField(max_length=4, choices=Result, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number")]
        indexes = [models.Index(fields=["player", "-finished_at", "-id"], name="seat_history")]

    def __str__(self) -> str:
        if not self.bot:
            return self.name or gettext("Anonymous")
        if self.game.players > 2:
            alike = [seat.number for seat in self.game.seats if seat.bot == self.bot]
            if len(alike) > 1:
                return f"{_SHORT_NAMES[self.bot]} {alike.index(self.number) + 1}"
            if self.bot == Bot.PERFECT:
                return gettext("Strong computer")  # Only the two-player game is solved.
        return str(Bot(self.bot).label)
