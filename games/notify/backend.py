"""Django's mail backend for this site. Sending a mail only stores it, for the worker to send."""

from collections.abc import Sequence
from email.header import Header, decode_header, make_header
from email.utils import formatdate, make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.core.mail.backends.base import BaseEmailBackend

from games.models import Player
from games.models.transactions import writing
from games.notify.models import Delivery
from games.web import site


class Letter(EmailMultiAlternatives):
    """A mail whose subject may be encoded already (RFC 2047), to protect a name that has "=?"."""

    def message(self, **options: Any) -> Any:
        message, subject = super().message(**options), str(self.subject)
        if subject.startswith("=?"):
            # Django 6 decodes the subject. Python leaves a raw header alone if its lines are short.
            plain = str(make_header(decode_header(subject)))
            del message["Subject"]
            message.set_raw("Subject", Header(plain, "utf-8", header_name="Subject").encode())
        return message


class PlayersLetter(Letter):
    """A mail whose row in the outbox is part of a player's data, and is deleted with them."""

    player: Player


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        if not site.current().sends_mail:
            return 0
        addressed = [message for message in email_messages if message.recipients()]
        with writing():
            for message in addressed:
                _store(message)
        return len(addressed)


def _store(message: EmailMessage) -> None:
    """Put a mail in the outbox. It goes if, and when, the current transaction commits."""
    if message.attachments:
        raise ValueError("The outbox takes no attachments.")
    # Fixed now, so that a mail program can tell a second try from a second mail.
    message.extra_headers = own_headers() | message.extra_headers
    message.message()  # A bad header is the caller's fault, so the caller should hear of it.
    # The site's own sender is filled in at each try, so that correcting EMAIL_FROM frees the mail.
    sender = None if message.from_email == settings.DEFAULT_FROM_EMAIL else message.from_email
    letter = {
        "subject": str(message.subject),
        "body": str(message.body),
        "from_email": sender,
        "to": message.to,
        "cc": message.cc,
        "bcc": message.bcc,
        "reply_to": message.reply_to,
        "headers": message.extra_headers,
        "alternatives": getattr(message, "alternatives", []),
        "content_subtype": message.content_subtype,
    }
    player = message.player if isinstance(message, PlayersLetter) else None
    Delivery.objects.create(letter=letter, player=player)


def stored(delivery: Delivery) -> EmailMessage:
    fields = dict(delivery.letter or {})
    subtype = fields.pop("content_subtype")
    message = Letter(**fields)
    message.content_subtype = subtype
    return message


def own_headers() -> dict[str, str]:
    # Django's own Message-ID would look up this machine's name, and give it away.
    domain = (urlsplit(settings.SITE_URL).hostname or "localhost").replace(":", ".")
    return {
        "Message-ID": make_msgid(domain=domain),
        "Date": formatdate(),
        "Auto-Submitted": "auto-generated",
    }
