from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import names
from games.models.game import Game
from games.models.player import Player
from games.models.seat import Seat

MAX_LENGTH = 500


class Message(models.Model):
    """One line of chat. It belongs to a seat, so it follows the seat into an account."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages", db_index=False)
    number = models.PositiveIntegerField(help_text="Counts from 1 in each game.")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_LENGTH)
    sent_at = models.DateTimeField(default=timezone.now)

    speaker: Seat  # Set by `chat.with_speakers`.

    class Meta:
        db_table = "games_message"
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_message_a_number")
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def report_url(self) -> str:
        return reverse("report", args=[self.game.public_id, self.number])


class Report(models.Model):
    """A complaint about a player, with a copy of their name and any message as they were."""

    class Kind(models.TextChoices):
        MESSAGE = "message", _("A message")
        NAME = "name", _("Their name")
        PROFILE = "profile", _("Their profile")
        CHALLENGE = "challenge", _("Their challenge")
        TOURNAMENT = "tournament", _("Their tournament")

    kind = models.CharField(
        max_length=16, choices=Kind, default=Kind.MESSAGE, db_default=Kind.MESSAGE.value
    )
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="reports")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    tournament = models.CharField(
        max_length=16, blank=True, default="", db_default="", help_text="Its public id."
    )
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    text = models.CharField(max_length=MAX_LENGTH)
    sent_at = models.DateTimeField()

    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=MAX_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        db_table = "games_report"
        indexes = [
            models.Index(fields=["id"], name="report_open", condition=models.Q(handled=False))
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"
