"""How many people are here: in the lobby, in the queue, or moving in a game."""

from datetime import datetime, timedelta
from functools import lru_cache
from zlib import crc32

from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Game, Leaving, Move, Seat
from games.models.transactions import writing
from games.social.models.sightings import Sighting
from games.web import limits
from games.web.identity import visitor

WRITE_EVERY_SECONDS = 20
SEEN_WITHIN = timedelta(seconds=45)
MOVED_WITHIN = timedelta(minutes=2)
# Browsers with no player cost nothing to make up, so one address can count as only so many.
STRANGERS_AN_ADDRESS = 256


def note(request: HttpRequest) -> None:
    """Count this visitor as here. A process writes that down only now and then."""
    period = int(timezone.now().timestamp()) // WRITE_EVERY_SECONDS
    _store_once(key_of(request), _stranger_key(request), period)


def here(now: datetime) -> frozenset[str]:
    """A key for each person who is here."""
    seen = Sighting.objects.filter(seen_at__gt=now - SEEN_WITHIN).values_list("pk", flat=True)
    since = now - MOVED_WITHIN
    moves = Move.objects.filter(game=OuterRef("game"), seat=OuterRef("number"), played_at__gt=since)
    movers = Seat.objects.filter(
        Exists(moves.exclude(notation=Leaving.TIMEOUT)),
        game__in=Game.objects.filter(changed_at__gt=since, imported=False),
    ).values_list("player", flat=True)
    return frozenset([*seen, *(_player_key(pk) for pk in movers.order_by() if pk)])


def key_of(request: HttpRequest) -> str:
    player = visitor(request).player
    return _player_key(player.pk) if player else _stranger_key(request)


@lru_cache(maxsize=4096)
def _store_once(key: str, as_stranger: str, period: int) -> None:
    with writing():
        if key != as_stranger:  # They may have become a player just now.
            Sighting.objects.filter(pk=as_stranger).delete()
        Sighting.objects.bulk_create(
            [Sighting(key, timezone.now())],
            update_conflicts=True,
            unique_fields=["visitor"],
            update_fields=["seen_at"],
        )


def _player_key(player_id: int) -> str:
    return f"player:{player_id}"


def _stranger_key(request: HttpRequest) -> str:
    """A keyed digest of the address and the browser's CSRF secret, so that neither is stored."""
    if "CSRF_COOKIE" not in request.META:
        get_token(request)
    browser = crc32(request.META["CSRF_COOKIE"].encode()) % STRANGERS_AN_ADDRESS
    text = f"{limits.address(request)} {browser}"
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:32]
