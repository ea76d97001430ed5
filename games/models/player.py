import math
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import IntegrityError, models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import names
from games.drawing import words
from games.models._prepared import Prepared
from games.models.banned_names import NameRefused, is_banned
from games.refusals import Conflict, Muted

MAX_REASON_LENGTH = 500


def new_key() -> str:
    return secrets.token_hex(32)


def current_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def profile_url(username: str) -> str:
    return reverse("profile", args=[username])


class Challengers(models.TextChoices):
    """Who may challenge a player. `games.play.challengers` applies it."""

    ANYONE = "anyone", gettext_lazy("Anyone, under any name")
    UNNAMED_STRANGERS = "unnamed", gettext_lazy("Anyone, but hide the names of new guests")
    ACCOUNTS = "accounts", gettext_lazy("Accounts, and guests I have played")
    PLAYED = "played", gettext_lazy("Only people I have played")
    NOBODY = "nobody", gettext_lazy("Nobody")


class PlayerManager(models.Manager["Player"]):
    def with_id(self, pk: int) -> "Player | None":
        return _with_id.first(pk)

    def of_account(self, user_id: int) -> "Player | None":
        return _of_account.first(user_id)


class Player(models.Model):
    """A person who plays: a guest, or the owner of an account."""

    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player"
    )
    # Reader keys and all of a guest's credentials derive from this, so replacing it revokes them.
    key = models.CharField(max_length=64, unique=True, default=new_key, editable=False)
    # After the key is replaced, a digest of the asking browser's cookies, until it has the new one.
    replaced_from = models.CharField(
        max_length=64, blank=True, default="", db_default="", editable=False
    )
    language = models.CharField(max_length=8, default=current_language)
    created_at = models.DateTimeField(default=timezone.now)

    # Their own choices.
    challengers = models.CharField(
        max_length=8,
        choices=Challengers,
        default=Challengers.UNNAMED_STRANGERS,
        db_default=Challengers.UNNAMED_STRANGERS.value,
    )
    profile_hidden = models.BooleanField(default=False, db_default=False)

    # Set by staff. They are in this row so that no page needs another query to obey them.
    barred_at = models.DateTimeField(
        null=True, blank=True, help_text="For a guest. A barred account is not active."
    )
    bar_reason = models.CharField(
        max_length=MAX_REASON_LENGTH, blank=True, default="", db_default=""
    )
    muted_until = models.DateTimeField(null=True, blank=True)
    name_is_fixed = models.BooleanField(default=False, db_default=False)
    has_unread_note = models.BooleanField(default=False, db_default=False)

    # Set while a claim at one of their tables may need an answer, or was allowed since then and
    # they have not said that they saw it. Nobody else's pages look for claims.
    claims_since = models.DateTimeField(null=True, blank=True, editable=False)

    objects = PlayerManager()

    def __str__(self) -> str:
        return self.name or _("Anonymous")

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def is_muted(self) -> bool:
        return bool(self.muted_until and self.muted_until > timezone.now())

    def check_may_speak(self) -> None:
        """Call this before storing any text of theirs that others will read."""
        if self.muted_until and self.is_muted:
            seconds = math.ceil((self.muted_until - timezone.now()).total_seconds())
            text = _("The people who run this site have muted you. Time left: %(time)s.")
            raise Muted(text % {"time": words.time_left(seconds)})

    def seat_name(self, typed: str) -> str:
        """The name under which they sit down: what a guest typed, or else the one they have."""
        if not self.is_guest or self.name_is_fixed or self.is_muted:
            return self.name
        name = names.clean_name(typed)
        # Whoever has played under a name keeps it when a namesake is suspended.
        if name != self.name and is_banned(name) and not self.seats.filter(name=name).exists():
            raise NameRefused
        return name


@contextmanager
def unless_merged(*players: Player) -> Iterator[None]:
    """Turn the `IntegrityError` from a guest who signs up at that moment into a 409.

    Signing up deletes the guest. Put this around a transaction that stores a row about them.
    """
    try:
        yield
    except IntegrityError:
        if all(Player.objects.filter(pk=player.pk).exists() for player in players):
            raise
        raise Conflict(_("A player has just logged in. Please try that again.")) from None


def barred(path: str = "") -> Q:
    """The condition that a guest or an account is suspended. `path` leads to the player."""
    prefix = f"{path}__" if path else ""
    return Q((f"{prefix}barred_at__isnull", False)) | Q((f"{prefix}user__is_active", False))


def barred_among(ids: Collection[int]) -> list[Player]:
    return list(Player.objects.filter(barred(), pk__in=ids)) if ids else []


_with_id = Prepared(lambda pk: Player.objects.filter(pk=pk))
_of_account = Prepared(lambda user: Player.objects.filter(user=user))
