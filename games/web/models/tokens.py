import hashlib
import secrets

from django.db import models
from django.utils import timezone

from games import names
from games.models.player import Player, barred

# So that a person, or a scanner of leaked secrets, can tell what a token is for.
PREFIX = "treehouse_"


def _digest(token: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class ApiTokenQuerySet(models.QuerySet["ApiToken"]):
    def issue(self, player: Player, name: str = "") -> str:
        """Make a token. This is the only time that it can be read."""
        token = PREFIX + secrets.token_hex(32)
        self.create(player=player, name=name, digest=_digest(token))
        return token

    def holder(self, token: str) -> Player | None:
        """The player that a token stands for, unless it is revoked or they are suspended."""
        return self.exclude(barred("player"))._player(token)

    def suspended_holder(self, token: str) -> Player | None:
        return self.filter(barred("player"))._player(token)

    def _player(self, token: str) -> Player | None:
        found = self.filter(digest=_digest(token)).select_related("player").first()
        return found.player if found else None


class ApiToken(models.Model):
    """Lets a program act as one player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = ApiTokenQuerySet.as_manager()

    class Meta:
        db_table = "games_apitoken"
        ordering = ["id"]
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.name or f"Token {self.pk}"
