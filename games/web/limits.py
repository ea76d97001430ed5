"""Rate limits, counted in the database so that every process and machine shares them."""

import ipaddress
import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Player
from games.models.prepared import Prepared, update_row
from games.models.transactions import writing
from games.refusals import RateLimited
from games.web.models.limits import RateWindow

_locked_window = Prepared(lambda key: RateWindow.objects.select_for_update().filter(key=key), "key")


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
            window = _locked_window.first(key) or self._open_window(key, now)
            if window.resets_at <= now:
                window.used, window.resets_at = 0, now + self.per
            if window.used >= self.times:
                raise RateLimited(math.ceil((window.resets_at - now).total_seconds()))
            window.used += 1
            update_row(window, ["used", "resets_at"])

    def _open_window(self, key: str, now: datetime) -> RateWindow:
        """Lock a new window, or the one that another request has just made."""
        windows = RateWindow.objects.select_for_update()
        return windows.get_or_create(key=key, defaults={"resets_at": now + self.per})[0]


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
    if player:
        NEW_GAMES_BY_PLAYER.spend(player.pk)
    NEW_GAMES.spend(address(request))
