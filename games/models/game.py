import re
from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Self

from django.apps import apps
from django.db import models
from django.db.models import Count, F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games import dice
from games.models._prepared import Prepared
from games.models.player import Player
from games.models.table_state import TableState
from games.refusals import NoSuchGame
from games.rules import Position, RuleSet

if TYPE_CHECKING:
    from django.db.models.fields.related_descriptors import RelatedManager

    from games.models.move import Move
    from games.models.seat import Seat

PUBLIC_ID = re.compile("[A-Za-z0-9]{16}")
# With less time than this for each move, a player has to stay at the table.
FAST_CLOCK = 60 * 60
# With this time or less for each move, nothing at the table waits.
SHORT_CLOCK = 60


def new_public_id() -> str:
    return get_random_string(16)


def game_url(public_id: str) -> str:
    return reverse("game", args=[public_id])


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Ended(models.TextChoices):
    """Why a game finished with no winner."""

    CANCELLED = "cancelled", _("This game was called off before it began.")
    EXPIRED = "expired", _("Nobody took up this invitation in time.")
    TOO_LONG = "too-long", _("The game reached 5,000 turns, so nobody wins.")
    DESERTED = "deserted", _("The last person left, and so lost. The computers did not play on.")
    STOPPED = "stopped", _("The people who run this site ended the game, so nobody wins.")
    UNFINISHED = "unfinished", _("The record stops here, before the game was over.")


class Cancellation(models.TextChoices):
    """Why a game was cancelled. Records and the API's `ended` call all of these "cancelled"."""

    WITHDRAWN = "withdrawn"  # by its creator
    DECLINED = "declined"  # by an invited player
    UNAVAILABLE = "unavailable"  # a player that it needs has been suspended
    BUSY = "busy"  # a player that it needs began another fast game


class GameManager(models.Manager["Game"]):
    def find(self, public_id: str, *, lock: bool = False) -> "Game":
        query = _locked_game if lock else _game
        for game in query(public_id) if PUBLIC_ID.fullmatch(public_id) else ():
            return game
        raise NoSuchGame

    def locked(self) -> "models.QuerySet[Game]":
        """Lock with FOR NO KEY UPDATE, which does not block foreign key checks on the game.

        PostgreSQL makes that check again when a rematch is written twice in one transaction. If it
        had to wait, it would deadlock with a player who accepts the rematch at the old table.
        """
        return self.select_for_update(no_key=True)

    def count_waiting_for(self, player: Player) -> int:
        return sum(count for (count,) in _waiting.rows(player.pk))

    def offered_or_fast(self, player_id: int) -> "list[Game]":
        """The player's open games with a fast clock, or in which their seat is only reserved.

        Each has `follows`: the public id of the game whose rematch it is, or None.
        """
        return list(dict.fromkeys(_offered_or_fast(player_id, False, FAST_CLOCK)))


def _index_where_set(field: str) -> models.Index:
    is_set = Q((f"{field}__isnull", False))
    return models.Index(fields=[field], name=f"game_{field}", condition=is_set)


class Game(TableState):
    """One game, with its present position. Only `games.play` changes it."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    rules = models.CharField(max_length=16, choices=[(r.value, r.value) for r in RuleSet])
    players = models.PositiveSmallIntegerField()
    creator = models.ForeignKey(Player, models.PROTECT, related_name="created_games")
    hotseat = models.BooleanField(default=False)
    public = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    plain = models.BooleanField(
        default=False, db_default=False, help_text="Its table does not say who is near a win."
    )
    imported = models.BooleanField(default=False, help_text="Read from a record, not played here.")
    clock = models.PositiveIntegerField(null=True, blank=True, help_text="Seconds a move.")
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    # Equal for all games between the same players: see `games.models.circle.lineup_of`.
    lineup = models.CharField(max_length=80, blank=True, default="", db_default="", editable=False)
    in_tournament = models.BooleanField(
        default=False, db_default=False, help_text="It has no rematch, hints or coach."
    )
    from_queue = models.BooleanField(default=False, db_default=False)
    chat_closed = models.BooleanField(default=False, db_default=False)

    match = models.ForeignKey(
        "Match", models.CASCADE, null=True, blank=True, related_name="games", db_index=False
    )
    number = models.PositiveSmallIntegerField(default=1, db_default=1, help_text="In its match.")
    # Copied from the match, so that a list of games needs no join.
    first_to = models.PositiveSmallIntegerField(default=1, db_default=1)

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    winners = models.CharField(max_length=7, blank=True)
    ended = models.CharField(max_length=16, choices=Ended, blank=True)
    cancellation = models.CharField(max_length=16, choices=Cancellation, blank=True)
    cut_off = models.BooleanField(
        default=False,
        db_default=False,
        help_text="A clock ran out while no player reached the site, so no rating moves.",
    )
    cancelled_by = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat.")
    # The player to move or, before the start, the next one who has an invitation to answer.
    waiting_for = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="awaiting", db_index=False
    )
    # When the present turn or invitation began. Unlike `changed_at`, chat does not move it.
    waiting_since = models.DateTimeField(default=timezone.now)

    # In hex. It must not leave the server until the game is over: show `revealed_secret`.
    secret = models.CharField(max_length=64, blank=True, editable=False)
    rolls_made = models.PositiveIntegerField(default=0)
    unused_nonces = models.TextField(
        blank=True, help_text="Sent for a seat that was already taken, or was later given back."
    )

    version = models.PositiveIntegerField(default=0, help_text="Goes up at every change.")
    chat_count = models.PositiveIntegerField(default=0, help_text="Each message is a version too.")
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # Work for the background worker.
    deadline = models.DateTimeField(null=True, blank=True)
    paused_until = models.DateTimeField(null=True, blank=True, help_text="The mover's vacation.")
    warning_due_at = models.DateTimeField(null=True, blank=True)
    notice_due_at = models.DateTimeField(null=True, blank=True)
    bot_due_at = models.DateTimeField(null=True, blank=True)

    objects = GameManager()

    _loaded_values: dict[str, Any] = {}

    if TYPE_CHECKING:
        seat_set: RelatedManager[Seat]
        moves: RelatedManager[Move]

    class Meta:
        indexes = [
            _index_where_set("waiting_for"),
            _index_where_set("deadline"),
            _index_where_set("warning_due_at"),
            _index_where_set("notice_due_at"),
            _index_where_set("bot_due_at"),
            models.Index(fields=["status", "-id"], name="game_public", condition=Q(public=True)),
            models.Index(fields=["created_at"], name="game_open", condition=Q(status="waiting")),
            models.Index(fields=["secret"], name="game_secret"),
            models.Index(fields=["lineup", "-id"], name="game_lineup"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "number"],
                name="one_game_a_number",
                condition=Q(match__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return self.url

    @cached_property
    def url(self) -> str:
        return game_url(self.public_id)

    @cached_property
    def seats(self) -> "list[Seat]":
        """The seats that are taken or reserved, in order."""
        seats = _seats(self.pk)
        for seat in seats:
            seat.game = self
        return seats

    def moves_between(self, first: int, last: int) -> "list[Move]":
        return _moves(self.pk, first, last)

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any
    ) -> Self:
        game = super().from_db(db, field_names, values, **options)
        game._loaded_values = dict(zip(field_names, values, strict=True))
        return game

    def save_changes(self) -> None:
        """Write only the fields that differ from what was read, so most indexes are untouched."""
        if not self._loaded_values:
            self.save()
            return
        changed = {
            name: now
            for name, was in self._loaded_values.items()
            if (now := getattr(self, name)) != was
        }
        self.save(update_fields=changed)
        self._loaded_values = self._loaded_values | changed

    @property
    def position(self) -> Position:
        return self.position_under(self.rules, self.winning_seats)

    @property
    def winning_seats(self) -> tuple[int, ...]:
        return tuple(map(int, self.winners.split()))

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def ending_text(self) -> str:
        """Why the game finished with no winner, as a sentence. Empty if it did not."""
        if self.cancellation == Cancellation.UNAVAILABLE:
            return gettext("This game was called off, because one of its players cannot play now.")
        if self.in_tournament and self.ended == Ended.STOPPED:
            return gettext("This tournament game was stopped before its end. No rating changes.")
        if not self.cancelled_by:
            return str(Ended(self.ended).label) if self.ended else ""
        if self.cancellation == Cancellation.DECLINED:
            text = gettext("%(name)s declined the invitation.")
        elif self.cancellation == Cancellation.BUSY:
            text = gettext("%(name)s began another fast game, so this invitation was withdrawn.")
        else:
            text = gettext("%(name)s cancelled the game before it began.")
        return text % {"name": self.seat(self.cancelled_by)}

    @property
    def ending_label(self) -> str:
        """For a game that never began: what became of it, in a word or two."""
        if self.cancellation == Cancellation.DECLINED:
            return pgettext("a game", "Declined")
        if self.cancellation in (Cancellation.WITHDRAWN, Cancellation.BUSY):
            return pgettext("a game", "Withdrawn")
        return gettext("Not played")

    @property
    def is_fast(self) -> bool:
        return self.clock is not None and self.clock < FAST_CLOCK

    @property
    def is_plain(self) -> bool:
        return self.plain or self.rated or self.in_tournament

    @property
    def shows_nearness(self) -> bool:
        """Whether pages may say how near each player is to a win."""
        return self.finished or not self.is_plain

    @property
    def has_throws(self) -> bool:
        """Whether a roll that could win is thrown by hand, which is a hint and takes time."""
        return not self.is_plain and (self.clock is None or self.clock > SHORT_CLOCK)

    @property
    def is_full(self) -> bool:
        return sum(seat.taken for seat in self.seats) == self.players

    @property
    def is_among_strangers(self) -> bool:
        """Whether its players may have met on the site, and not by a link or a challenge."""
        return self.public or self.from_queue or self.in_tournament

    @property
    def is_in_lobby(self) -> bool:
        return self.status == Status.WAITING and self.public and not self.rematch_of_id

    @property
    def needs_presence(self) -> bool:
        """Whether this is a fast game that waits, and starts only while its players are there."""
        return self.status == Status.WAITING and self.is_fast

    @property
    def notes_presence(self) -> bool:
        """Whether it matters who asks for this game: to start it, or to rate a time-out."""
        return self.needs_presence or (self.is_fast and self.rated and not self.finished)

    @property
    def chat_is_open(self) -> bool:
        """From the first roll, or at once in a rematch, whose players have already met."""
        return bool(self.started_at or self.rematch_of_id)

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes.fromhex(self.secret)) if self.secret else ""

    @property
    def revealed_secret(self) -> str:
        return self.secret if self.finished else ""

    def seat(self, number: int) -> "Seat":
        return self.seats[number - 1]

    def seats_of(self, player: Player | None) -> "list[Seat]":
        return [s for s in self.seats if player and s.player_id == player.pk and s.taken]

    def seats_held_by(self, player_id: int | None) -> "list[Seat]":
        """The player's seats, whether taken or only reserved."""
        return [seat for seat in self.seats if player_id and seat.player_id == player_id]

    def seats_in_play(self, player: Player | None) -> "list[Seat]":
        """The player's seats that have not left a game in play."""
        remaining = self.position.remaining if self.status == Status.PLAYING else ()
        return [seat for seat in self.seats_of(player) if seat.number in remaining]

    def you(self, player: Player | None, to_move: int | None = None) -> int | None:
        """The player's seat: of several, the one to move, else the lowest."""
        numbers = [seat.number for seat in self.seats_of(player)]
        to_move = self.to_move if to_move is None else to_move
        return to_move if to_move in numbers else min(numbers, default=None)

    @property
    def people(self) -> set[int]:
        """The ids of the players seated here. Bots are not among them."""
        return {seat.player_id for seat in self.seats if seat.player_id}


_game = Prepared(lambda public_id: Game.objects.filter(public_id=public_id))
_locked_game = Prepared(lambda public_id: Game.objects.locked().filter(public_id=public_id))
# Seat and Move are looked up by name, because their modules import this one.
_seats: "Prepared[Seat]" = Prepared(
    lambda game: apps.get_model("games.Seat").objects.with_ratings().filter(game=game)
)
_moves: "Prepared[Move]" = Prepared(
    lambda game, first, last: apps.get_model("games.Move").objects.filter(
        game=game, turn__gte=first, turn__lte=last
    )
)
_waiting = Prepared(
    lambda player: (
        Game.objects.filter(waiting_for=player)
        .values("waiting_for")
        .annotate(games=Count("*"))
        .values_list("games")
    )
)
_offered_or_fast = Prepared(
    lambda player, no, fast: (
        Game.objects.filter(
            Q(seat__taken=no) | Q(clock__lt=fast), seat__player=player, seat__finished_at=None
        )
        .annotate(follows=F("rematch_of__public_id"))
        .order_by("pk")
    )
)
