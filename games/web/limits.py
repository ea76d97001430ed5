"""Rate limits, counted in the database so that every process and machine shares them."""

import ipaddress
import math
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Player
from games.models.transactions import writing
from games.refusals import RateLimited
from games.web.models.limits import RateWindow


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    per: timedelta

    def spend(self, who: object) -> None:
        """Count one use by `who` (an address, a player's id), or raise `RateLimited`."""
        if not settings.RATE_LIMITS:
            return
        key = salted_hmac(self.name, str(who), algorithm="sha256").hexdigest()
        now = timezone.now()
        with writing():
            with_room = RateWindow.objects.filter(key=key, resets_at__gt=now, used__lt=self.times)
            if with_room.update(used=F("used") + 1):
                return
            windows = RateWindow.objects.select_for_update()
            window, _ = windows.get_or_create(key=key, defaults={"resets_at": now + self.per})
            if window.resets_at <= now:
                window.used, window.resets_at = 0, now + self.per
            if window.used >= self.times:
                raise RateLimited(math.ceil((window.resets_at - now).total_seconds()))
            window.used += 1
            window.save(update_fields=["used", "resets_at"])


def address(request: HttpRequest) -> str:
    """The client's address. One IPv6 household has a whole /64, so that counts as one."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


NEW_GUESTS = Limit("new-guests", 600, timedelta(minutes=10))
# By address. Each of thirty pupils behind one router could start a game every six seconds.
NEW_GAMES = Limit("new-games", 3000, timedelta(minutes=10))
NEW_GAMES_BY_PLAYER = Limit("new-games-by-player", 300, timedelta(minutes=10))


def spend_new_game(request: HttpRequest, player: Player | None) -> None:
    """The player's own limit comes first, so that one pupil cannot use up the class's."""
    with writing():
        if player:
            NEW_GAMES_BY_PLAYER.spend(player.pk)
        NEW_GAMES.spend(address(request))
