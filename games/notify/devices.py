"""Push subscriptions, and the key that they are made for."""

import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import TYPE_CHECKING

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.notify.models import Device, PushKey
from games.refusals import BadField

# cryptography takes memory, so only a process that deals with push imports it.
if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

MAX_DEVICES = 10
MAX_ENDPOINT = 2000
_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551

# The worker will post to an endpoint, so the whole of it is matched: URL parsers disagree about
# where a host ends. Each host is named for the browsers that use it.
_HOSTS = {
    "Chrome": r"fcm\.googleapis\.com|jmt17\.google\.com",
    "Firefox": r"updates\.push\.services\.mozilla\.com",
    "Safari": r"[a-z0-9-]{1,63}\.push\.apple\.com",
    "Edge": r"[a-z0-9-]{1,63}\.notify\.windows\.com",
}
_ENDPOINTS = {
    browser: re.compile(rf"https://(?:{host})(?::443)?/[\w.~%:/?=&+-]+", re.ASCII)
    for browser, host in _HOSTS.items()
}


def browser_of(endpoint: str) -> str:
    """The browser whose push service this is, or "" if it is not an address of a known one."""
    return next((name for name, form in _ENDPOINTS.items() if form.fullmatch(endpoint)), "")


def check(endpoint: str, p256dh: str, auth: str) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec

    if len(endpoint) > MAX_ENDPOINT or not browser_of(endpoint):
        raise BadField(_("This browser uses a push service that the site does not know."))
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(p256dh, 65))
        _decode(auth, 16)
    except ValueError:
        raise BadField(_("The keys that this browser sent could not be read.")) from None


def subscribe(player: Player, endpoint: str, p256dh: str, auth: str) -> Device:
    """Store a checked subscription. A browser belongs to whoever last turned push on in it."""
    fields = {"player": player, "created_at": timezone.now()}
    fields |= {"p256dh": p256dh.rstrip("="), "auth": auth.rstrip("=")}
    with unless_merged(player), writing():
        device = Device.objects.update_or_create(endpoint=endpoint, defaults=fields)[0]
        for oldest in player.devices.order_by("-created_at")[MAX_DEVICES:]:
            oldest.delete()
    return device


def unsubscribe(player: Player, number: int) -> None:
    with writing():
        player.devices.filter(pk=number).delete()


def ensure_key() -> str:
    """Return the private key in hex, making it if need be."""
    if not (key := PushKey.objects.filter(pk=1).first()):
        private = f"{1 + secrets.randbelow(_P256_ORDER - 1):064x}"
        with writing():
            key = PushKey.objects.get_or_create(pk=1, defaults={"private": private})[0]
    return key.private


def private_key() -> "EllipticCurvePrivateKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    return ec.derive_private_key(int(ensure_key(), 16), ec.SECP256R1())


def public_key() -> str:
    """As browsers take it for `applicationServerKey`."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def _decode(text: str, length: int) -> bytes:
    if not re.fullmatch(r"[\w-]{1,87}={0,2}", text, re.ASCII):
        raise ValueError(text)
    decoded = urlsafe_b64decode(f"{text}==")
    if len(decoded) != length:
        raise ValueError(text)
    return decoded
