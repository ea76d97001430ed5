import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone, translation

from games import names


def new_key() -> str:
    return secrets.token_hex(32)


def current_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


class Player(models.Model):
    """A person who plays: a guest, or the owner of an account."""

    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="player"
    )
    # Every credential of a guest derives from this, so that replacing it revokes them all.
    key = models.CharField(max_length=64, unique=True, default=new_key, editable=False)
    language = models.CharField(max_length=8, default=current_language)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or translation.gettext("Anonymous")

    @property
    def is_guest(self) -> bool:
        return self.user_id is None
