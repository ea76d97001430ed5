"""Handing a delivery to a push service."""

import json
import re
from contextlib import suppress
from datetime import timedelta
from email.utils import parseaddr
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.http import parse_http_date

from games.models.transactions import writing
from games.notify import devices
from games.notify.errors import NotSent, Undeliverable
from games.notify.models import Device
from games.notify.news import News

if TYPE_CHECKING:
    from requests import Response

TIMEOUT_SECONDS = 10
LONGEST_TTL = 24 * 60 * 60
# A message has room for about 4,000 bytes, and a character can take four.
MAX_TEXT = 300
GONE = (404, 410)
TRY_LATER = (406, 408, 429)  # Microsoft's service says 406 for "too many".
LONGEST_RETRY_AFTER = timedelta(days=1)

PUBLIC_HOST = re.compile(
    r".+\.(?!(localhost|localdomain|local|lan|home|internal|arpa|test|example|invalid)$)"
    r"[a-z][a-z0-9-]+"
)
PLACEHOLDER_CONTACT = "mailto:treehouse@example.org"


def send_news(news: list[News], device: Device) -> bool:
    """Return False if the push service says that the subscription is gone."""
    # These take memory that a site with no push should not pay for.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    ttl = _time_to_live(news)
    headers: dict[str, str | int | float] = {
        "Urgency": "high" if any(each.urgent_push for each in news) else "normal"
    }
    if ttl == 0:  # Microsoft's service refuses a TTL of 0 without this.
        headers["X-WNS-Cache-Policy"] = "no-cache"
    with requests.Session() as session:
        session.max_redirects = 0  # Only the endpoint itself has been checked.
        try:
            webpush(
                {
                    "endpoint": device.endpoint,
                    "keys": {"p256dh": device.p256dh, "auth": device.auth},
                },
                json.dumps(_message(news), ensure_ascii=False),
                vapid_private_key=Vapid(devices.private_key(), conf={"no-strict": True}),
                vapid_claims={"sub": _contact()},
                ttl=ttl,
                headers=headers,
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
        except WebPushException as refusal:
            if refusal.response is None:
                raise Undeliverable(refusal.message) from None
            if refusal.status_code not in GONE:
                raise _refused(refusal.response, device) from None
            with writing():
                device.delete()
            return False
        except requests.TooManyRedirects:
            raise Undeliverable("The push service answered with a redirect.") from None
        except requests.RequestException as error:
            # Its text would put the endpoint in the log.
            raise NotSent(type(error).__name__) from None
    return True


def _refused(response: "Response", device: Device) -> NotSent:
    status, retry_after = response.status_code, response.headers.get("Retry-After")
    reason = response.headers.get("X-WNS-Error-Description") or response.text
    endpoint = urlsplit(device.endpoint)
    for secret in re.findall(r"[\w%-]{16,}", f"{endpoint.path}?{endpoint.query}"):
        reason = reason.replace(secret, "[hidden]")
    cause = f"The push service {endpoint.hostname} answered {status} {reason}"
    if retry_after or status in TRY_LATER or status >= 500:
        return NotSent(cause, _delay(retry_after or ""))
    return Undeliverable(cause)


def _delay(retry_after: str) -> timedelta:
    """Read a Retry-After header, which is a number of seconds or a date."""
    seconds = 0.0
    with suppress(ValueError):
        if retry_after.strip().isdecimal():
            seconds = float(retry_after)
        else:
            seconds = parse_http_date(retry_after) - timezone.now().timestamp()
    return timedelta(seconds=min(seconds, LONGEST_RETRY_AFTER.total_seconds()))


def _message(news: list[News]) -> dict[str, str]:
    """What /sw.js shows. A newer message replaces one that has the same tag."""
    if len(news) == 1:
        lines = [f"{entry.name}: {entry.text}" for entry in news[0].entries[-1:]]
        lines.append(" ".join(news[0].sentences))
        path = news[0].game.get_absolute_url()
    else:
        lines, path = [each.headline for each in news], reverse("history")
    return {
        "title": news[0].title(news),
        "body": "\n".join(lines)[:MAX_TEXT],
        "url": path,
        "tag": path,
        "icon": static("web/img/icon-192.png"),
    }


def _time_to_live(news: list[News]) -> int:
    """A phone that is off need not hear later of a turn whose time has run out."""
    clocks = [each.scene.seconds_left for each in news]
    return max(LONGEST_TTL if left is None else min(left, LONGEST_TTL) for left in clocks)


def _contact() -> str:
    """The VAPID subject. Apple refuses one at a private name such as localhost."""
    site = urlsplit(settings.SITE_URL)
    if site.scheme == "https" and PUBLIC_HOST.fullmatch(site.hostname or ""):
        return f"https://{site.hostname}"
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if PUBLIC_HOST.fullmatch(address.partition("@")[2].lower()):
        return f"mailto:{address}"
    return PLACEHOLDER_CONTACT
