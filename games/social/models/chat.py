from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import names
from games.models.game import Game
from games.models.player import Player
from games.models.seat import Seat

MAX_LENGTH = 500


class Phrase(models.TextChoices):
    """Sent with one tap. Everyone reads it in their own language."""

    GOOD_GAME = "good-game", _("Good game")
    SO_CLOSE = "so-close", _("So close!")
    GOOD_LUCK = "good-luck", _("Good luck!")
    NICE_MOVE = "nice-move", _("Nice move!")
    THANKS = "thanks", _("Thanks!")
    SEE_YOU = "see-you", _("See you later")


class Message(models.Model):
    """One line of chat. It belongs to a seat, so it follows the seat into an account."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages", db_index=False)
    number = models.PositiveIntegerField(help_text="Counts from 1 in each game.")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_LENGTH)
    # If it is set, `text` is this phrase as its sender read it.
    phrase = models.CharField(max_length=16, choices=Phrase, blank=True, default="", db_default="")
    sent_at = models.DateTimeField(default=timezone.now)

    # Set by `chat.heard_by` and `chat.with_speakers`.
    sender: int
    speaker: Seat
    speaker_name: str

    class Meta:
        db_table = "games_message"
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_message_a_number")
        ]

    def __str__(self) -> str:
        return self.get_phrase_display() or self.text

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
