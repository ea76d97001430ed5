"""Handing a delivery to a push service."""

import json
from email.utils import parseaddr

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse

from games.models.transactions import writing
from games.notify import devices
from games.notify.errors import NotSent, Undeliverable
from games.notify.models import Device, Kind
from games.notify.news import News, title

TIMEOUT_SECONDS = 10
KEEP_SECONDS = 24 * 60 * 60
# A message has room for about 4,000 bytes, and a character can take four.
MAX_TEXT = 300


def send_news(news: list[News], device: Device) -> bool:
    """Return False if the push service says that the subscription is gone."""
    # These take memory that a site with no push should not pay for.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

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
                ttl=_seconds_of_use(news),
                headers={"Urgency": "high" if news[0].kind == Kind.WARNING else "normal"},
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
        except WebPushException as refusal:
            status = refusal.status_code or 0
            if status in (404, 410):
                with writing():
                    device.delete()
                return False
            failure = NotSent if status in (408, 429) or status >= 500 else Undeliverable
            raise failure(f"The push service answered {status}.") from None
        except requests.TooManyRedirects:
            raise Undeliverable("The push service answered with a redirect.") from None
        except requests.RequestException as error:
            # Its text would put the endpoint in the log.
            raise NotSent(type(error).__name__) from None
    return True


def _message(news: list[News]) -> dict[str, str]:
    """What /sw.js shows. A newer message replaces one that has the same tag."""
    if len(news) == 1:
        lines = [f"{entry.name}: {entry.text}" for entry in news[0].entries[-1:]]
        lines.append(" ".join(news[0].sentences))
        path = news[0].game.get_absolute_url()
    else:
        lines, path = [each.headline for each in news], reverse("history")
    return {
        "title": title(news),
        "body": "\n".join(lines)[:MAX_TEXT],
        "url": path,
        "tag": path,
        "icon": static("web/img/icon-192.png"),
    }


def _seconds_of_use(news: list[News]) -> int:
    """A phone that is off need not hear later of a turn whose time has run out."""
    return min(KEEP_SECONDS, max(each.scene.seconds_left or KEEP_SECONDS for each in news))


def _contact() -> str:
    if settings.SITE_URL.startswith("https://"):
        return str(settings.SITE_URL)
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
