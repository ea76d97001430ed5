import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import IntegrityError, models
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games import names
from games.models.prepared import prepared_for_ids
from games.refusals import Conflict


def new_key() -> str:
    return secrets.token_hex(32)


def current_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def profile_url(username: str) -> str:
    return reverse("profile", args=[username])


class Player(models.Model):
    """A person who plays: a guest, or the owner of an account."""

    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player"
    )
    # Every credential of a guest derives from this, so that replacing it revokes them all.
    key = models.CharField(max_length=64, unique=True, default=new_key, editable=False)
    # After the key is replaced, a digest of the asking browser's cookies, until it has the new one.
    replaced_from = models.CharField(
        max_length=64, blank=True, default="", db_default="", editable=False
    )
    language = models.CharField(max_length=8, default=current_language)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return names.shown(self.name) or _("Anonymous")

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    def seat_name(self, typed: str) -> str:
        """The name under which they sit down: what a guest typed, or an account's username."""
        return names.clean_name(typed) if self.is_guest else self.name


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


barred_among = prepared_for_ids(
    lambda ids: Player.objects.filter(pk__in=ids, user__is_active=False)
)
