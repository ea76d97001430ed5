"""The mails that this package writes, each as text and as HTML."""

from collections.abc import Sequence
from datetime import timedelta
from email.header import Header
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import recovery
from games.accounts.models import Mailbox
from games.models import Player
from games.notify.backend import PlayersLetter, own_headers
from games.notify.news import News
from games.web import links

MAX_GAMES = 20
RECOVERY_LINK_LASTS = timedelta(hours=1)


def confirmation(mailbox: Mailbox) -> PlayersLetter:
    """Anyone can have this sent to anyone, so it holds no word that a player chose."""
    subject = _("Confirm your address for Treehouse")
    context = {"url": _link("confirm-mail", mailbox.confirm_key), "account": mailbox.player.user}
    return _letter("confirm", subject, mailbox.player, mailbox.asked_address, context)


def recovery_link(guest: Player, address: str) -> PlayersLetter:
    url = f"{links.origin()}{recovery.path_for(guest, RECOVERY_LINK_LASTS)}"
    subject = _("Your link to all your Treehouse games")
    return _letter("recovery", subject, guest, address, {"url": url})


def of_news(news: Sequence[News], mailbox: Mailbox) -> PlayersLetter:
    unsubscribe_url = _link("unsubscribe", mailbox.unsubscribe_key)
    context = {
        "news": news[:MAX_GAMES],
        "more_url": _link("history") if news[MAX_GAMES:] else "",
        "login_url": "" if mailbox.player.is_guest else _login_link(news),
        "unsubscribe_url": unsubscribe_url,
    }
    letter = _letter("news", news[0].title(news), mailbox.player, mailbox.address, context)
    letter.extra_headers = own_headers() | {
        "List-Unsubscribe": f"<{unsubscribe_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return letter


def _letter(
    name: str, subject: str, player: Player, to: str, context: dict[str, Any]
) -> PlayersLetter:
    context = context | {"subject": subject}
    text = render_to_string(f"notify/mail/{name}.txt", context).strip() + "\n"
    if "=?" in subject:  # A mail program would take that part of a name for encoded text.
        subject = Header(subject, "utf-8").encode(maxlinelen=0)
    letter = PlayersLetter(subject, text, to=[to])
    letter.player = player
    letter.attach_alternative(render_to_string(f"notify/mail/{name}.html", context), "text/html")
    return letter


def _login_link(news: Sequence[News]) -> str:
    way_back = news[0].game.get_absolute_url() if len(news) == 1 else reverse("history")
    return f"{_link('account_login')}?next={way_back}"


def _link(route: str, *arguments: str) -> str:
    return f"{links.origin()}{reverse(route, args=arguments)}"
