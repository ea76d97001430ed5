"""Tokens that stand for a guest: the cookie, the recovery link, and passes.

Each is signed with the guest's own key, so replacing that key or deleting the guest revokes them
all, while losing the site's secret key does not. None ever stands for an account.
"""

import hmac
import re
import time
from datetime import timedelta
from enum import StrEnum

from games.models import Player

TOKEN = re.compile(r"([0-9]{1,18})-([0-9]{1,12})-[0-9a-f]{40}")


class Purpose(StrEnum):
    COOKIE = "cookie"
    RECOVERY = "recovery"


def seat_purpose(public_id: str) -> str:
    return f"seat:{public_id}"


def token_for(guest: Player, purpose: str, lasting: timedelta | None = None) -> str:
    return _sign(guest, purpose, int(time.time() + lasting.total_seconds()) if lasting else 0)


def lasting_like(token: str, guest: Player, purpose: str) -> str:
    """Another token that expires together with this genuine one."""
    return _sign(guest, purpose, int(token.split("-")[1]))


def id_in(token: str) -> int | None:
    """The player's id in a token. This proves nothing: the signature is not checked."""
    match = TOKEN.fullmatch(token)
    return int(match[1]) if match else None


def claimed_player(token: str) -> Player | None:
    """The player whom a token names, likewise unchecked."""
    pk = id_in(token)
    return None if pk is None else Player.objects.with_id(pk)


def guest_is_gone(token: str) -> bool:
    """Whether the token's guest has been deleted, which is what joining an account does."""
    return bool(TOKEN.fullmatch(token)) and claimed_player(token) is None


def guest_for(token: str, purpose: str) -> Player | None:
    """The guest that a token stands for, or None if it is false, revoked, expired or suspended."""
    guest = _signer(token, purpose)
    return None if guest and guest.barred_at else guest


def suspended_guest_for(token: str, purpose: str) -> Player | None:
    """The guest that a token would stand for if they were not suspended."""
    guest = _signer(token, purpose)
    return guest if guest and guest.barred_at else None


def _signer(token: str, purpose: str) -> Player | None:
    guest = claimed_player(token)
    if guest is None:
        return None
    expires = int(token.split("-")[1])
    genuine = guest.is_guest and hmac.compare_digest(token, _sign(guest, purpose, expires))
    return guest if genuine and not 0 < expires < time.time() else None


def _sign(guest: Player, purpose: str, expires: int) -> str:
    claim = f"{guest.pk}-{expires}"
    signature = hmac.digest(guest.key.encode(), f"{purpose}:{claim}".encode(), "sha256")
    return f"{claim}-{signature[:20].hex()}"
