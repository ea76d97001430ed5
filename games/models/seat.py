from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import F
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games import names
from games.models.game import Game
from games.models.player import Player, profile_url
from games.models.seat_labels import Named, labels


class Bot(models.TextChoices):
    EASY = "easy", _("Easy computer")
    MEDIUM = "medium", _("Medium computer")
    PERFECT = "perfect", _("Perfect computer")

    @property
    def short_label(self) -> str:
        """For where "computer" is already said, or would be cut off."""
        return {
            "easy": pgettext("level", "Easy"),
            "medium": pgettext("level", "Medium"),
            "perfect": pgettext("level", "Perfect"),
        }[self.value]


class Result(models.TextChoices):
    WON = "won"
    LOST = "lost"
    VOID = "void", "No winner"


# In place of a match's result, on the seats of every game but its last.
CONTINUED = "more"


class SeatQuerySet(models.QuerySet["Seat"]):
    def with_ratings(self) -> "SeatQuerySet":
        """Join the players' ratings, so that `rating_text` needs no query."""
        return self.annotate(joined_mu=F("player__rating__mu"))

    def bulk_create(self, objs: Iterable["Seat"], *args: Any, **kwargs: Any) -> list["Seat"]:
        seats = list(objs)
        for seat in seats:
            seat.take_username()
        return super().bulk_create(seats, *args, **kwargs)

    def update(self, **fields: Any) -> int:
        """Renaming or erasing a name must also take it out of the game's record."""
        if "name" in fields:
            fields.setdefault("uncleaned_name", "")
        return super().update(**fields)

    def name_after(self, username: str) -> None:
        """Put a player's seats under their username, but not those that they pass a device to."""
        own = self.exclude(game__hotseat=True, number__gt=1)
        own.update(username=username, name=username[: names.MAX_LENGTH])


class Seat(models.Model):
    """A place at a table. It has no player if a bot sits there, or if the game was imported."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=8, choices=Bot, blank=True)
    imported_bot = models.BooleanField(
        default=False, db_default=False, help_text="A record names its bots, but not their levels."
    )
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    # Set only where an upgrade cleaned `name`, because a game's record must never change.
    uncleaned_name = models.CharField(
        max_length=names.MAX_LENGTH, blank=True, default="", db_default="", editable=False
    )
    # Copied from the account, so that no page needs a join to show who sits here. It differs from
    # `name` only where release 1.0 stored a typed name, which that game's record keeps.
    username = models.CharField(max_length=150, blank=True, default="", db_default="")
    taken = models.BooleanField(default=True, help_text="Off while it is only reserved.")
    nonce = models.CharField(max_length=64, blank=True)
    stopped_waiting = models.BooleanField(
        default=False,
        db_default=False,
        help_text="This game's start ended its player's wait for another fast game.",
    )
    # These two are on the seat, so that drawing a table needs no query for them.
    stepped_out = models.BooleanField(
        default=False, db_default=False, help_text="Its player has hidden or closed the table."
    )
    reminded_at = models.DateTimeField(null=True, blank=True)

    # Copied from the game, so that a page of a player's history is one walk along one index.
    result = models.CharField(max_length=4, choices=Result, blank=True)
    match_result = models.CharField(
        max_length=4,
        choices=[*Result.choices, (CONTINUED, "The match went on")],
        blank=True,
        default="",
        db_default="",
    )
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number")]
        indexes = [models.Index(fields=["player", "-finished_at", "-id"], name="seat_history")]

    def __str__(self) -> str:
        """Plain text that tells this seat from every other in its game."""
        seats = self.game.seats
        return labels([Named(seat.own_name, seat.is_guest) for seat in seats])[self.number - 1]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if kwargs.get("update_fields") is None:
            self.take_username()
        super().save(*args, **kwargs)

    def take_username(self) -> None:
        """Every way of storing a seat calls this, so that an account has no other name."""
        if self.player and self.player.user and not (self.game.hotseat and self.number > 1):
            self.username = self.player.user.username
            self.name = self.username[: names.MAX_LENGTH]

    @property
    def own_name(self) -> str:
        """The name with nothing added to tell it from a namesake's. It fits a name field."""
        if self.bot:
            level, number = Bot(self.bot), self._number_among_alike()
            return f"{level.short_label} {number}" if number else str(level.label)
        return self.username[: names.MAX_LENGTH] or self.name or gettext("Anonymous")

    @property
    def recorded_name(self) -> str:
        """The name in the game's record, where the seat's number tells namesakes apart."""
        if self.bot:
            return self._recorded_bot_name()
        return self.uncleaned_name or self.name or gettext("Anonymous")

    @property
    def contest_result(self) -> str:
        """The result of the match that ended with this game, or else of the game itself."""
        return self.result if self.match_result in ("", CONTINUED) else self.match_result

    @property
    def is_guest(self) -> bool:
        """False also for a bot, a deleted account, and the seats of an imported game."""
        return bool(self.player_id and self.name and not self.username)

    @property
    def is_marked_as_guest(self) -> bool:
        """Whether pages say "guest" beside the name. In a private game that tells nobody much."""
        return self.is_guest and self.game.is_among_strangers

    @property
    def profile_url(self) -> str:
        return profile_url(self.username) if self.username else ""

    @property
    def rating_text(self) -> str:
        """The account's present rating, or "" until it has finished a rated game."""
        return str(round(self.rating_mu)) if self.username and self.rating_mu is not None else ""

    @cached_property
    def rating_mu(self) -> float | None:
        """It costs a query, unless the seat was fetched `with_ratings`."""
        if "joined_mu" in vars(self):
            joined: float | None = vars(self)["joined_mu"]
            return joined
        ratings = Player.objects.filter(seats=self).values_list("rating__mu", flat=True)
        return ratings.first()

    def _number_among_alike(self) -> int | None:
        """Bots that share a level are numbered."""
        if self.game.players == 2:
            return None
        alike = [seat.number for seat in self.game.seats if seat.bot == self.bot]
        return alike.index(self.number) + 1 if len(alike) > 1 else None

    def _recorded_bot_name(self) -> str:
        """Records name the levels in their own way, because a game's record must never change."""
        strong = self.bot == Bot.PERFECT and self.game.players > 2
        level, number = "Strong" if strong else self.bot.title(), self._number_among_alike()
        return f"{level} bot {number}" if number else f"{level} computer"
