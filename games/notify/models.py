"""A player's push devices, and what is to be sent."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.game import Game
from games.models.player import Player


class Device(models.Model):
    """A browser's push subscription."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_device"

    def __str__(self) -> str:
        return f"Device of {self.player}"


class PushKey(models.Model):
    """The one row holds the private key by which push services know this site (VAPID)."""

    private = models.CharField(max_length=64, editable=False)

    class Meta:
        db_table = "games_pushkey"

    def __str__(self) -> str:
        return "Push key"


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"


class State(models.TextChoices):
    WAITING = "waiting"
    SENDING = "sending"
    SENT = "sent"
    NEEDLESS = "needless", "No longer needed"
    FAILED = "failed", "Given up"


class Delivery(models.Model):
    """One mail or push in the outbox: a ready-made `letter`, or else notices yet to be worded."""

    channel = models.CharField(max_length=4, choices=Channel, default=Channel.MAIL)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    device = models.ForeignKey(Device, models.CASCADE, null=True, blank=True, related_name="+")
    # It can hold a secret link, so it is never shown, and is wiped once it is done with.
    letter = models.JSONField(null=True, editable=False)
    # These three are set only on a mail that was given up: see `games.notify.failed`.
    recipient = models.TextField(blank=True, default="", db_default="")
    subject = models.TextField(blank=True, default="", db_default="")
    sealed_letter = models.TextField(blank=True, default="", db_default="", editable=False)

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # The next try or, while it is being sent, the end of the sender's lease. Empty when done.
    due_at = models.DateTimeField(null=True, blank=True, default=timezone.now)
    tries = models.PositiveIntegerField(default=0)
    error = models.TextField("last error", blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        db_table = "games_delivery"
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(
                fields=["channel", "due_at"], name="delivery_due", condition=Q(due_at__isnull=False)
            ),
            models.Index(fields=["channel", "state", "sent_at"], name="delivery_state"),
        ]

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"


class Notice(models.Model):
    """One thing to tell about one game."""

    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="notices")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # A key of `games.notify.news.KINDS`. It has no choices, so a new kind needs no migration.
    kind = models.CharField(max_length=40)
    # Says which turn is meant. The turn number would not: it also counts leaving out of turn.
    rolls_made = models.PositiveIntegerField()

    class Meta:
        db_table = "games_notice"

    def __str__(self) -> str:
        return f"{self.kind} in {self.game}"
