"""Handing a delivery to the mail server."""

from contextlib import suppress
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from games.models import Player
from games.notify import letters, mailboxes
from games.notify.errors import NotSent, Undeliverable
from games.notify.models import Mailbox
from games.notify.news import News


def send_news(news: list[News], player: Player) -> bool:
    """Return False if the player no longer wants mail."""
    mailbox = Mailbox.objects.filter(player=player).first()
    address = mailboxes.address_for_notices(mailbox) if mailbox else ""
    if mailbox and address:
        send(letters.of_news(news, mailbox, address))
    return bool(address)


def send(letter: EmailMessage) -> None:
    server = get_connection(settings.OUTBOX_BACKEND)
    try:
        server.open()
        server.send_messages([letter])
    except SMTPRecipientsRefused as refusal:
        raise _refused(*min(refusal.recipients.values())) from refusal
    except SMTPDataError as refusal:
        raise _refused(refusal.smtp_code, refusal.smtp_error) from refusal
    except OSError as error:
        raise NotSent(f"{type(error).__name__}: {error}") from error
    finally:
        # A server that took the mail and then fails to say goodbye must not get it twice.
        with suppress(OSError):
            server.close()


def _refused(code: int, reason: bytes | str) -> NotSent:
    text = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
    return (Undeliverable if code >= 500 else NotSent)(f"The mail server answered {code} {text}")
