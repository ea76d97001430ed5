"""Handing a delivery to the mail server."""

from base64 import b64encode
from contextlib import suppress
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils.module_loading import import_string

from games.accounts import addresses
from games.models import Player
from games.notify import letterhead, letters, smtp_replies
from games.notify.errors import NotSent, Undeliverable
from games.notify.news import News
from games.notify.server import MailServer
from games.web import site

# RFC 5321 §4.5.3.2.6. A server that is given less may take the mail anyway, and so get it twice.
ACCEPT_SECONDS = 10 * 60
LOGIN_SECONDS, QUIT_SECONDS = 60, 2


def send_news(news: list[News], player: Player) -> bool:
    """Return False if the player no longer wants mail."""
    mailbox = addresses.mailbox_of(player)
    if mailbox.address_for_notices:
        send(letters.of_news(news, mailbox))
    return bool(mailbox.address_for_notices)


def send(letter: EmailMessage) -> None:
    own = site.current()
    if own.uses_desks_mail_server and (chosen := MailServer.unsealed(own.sealed_mail_server)):
        server, sender = chosen.backend(LOGIN_SECONDS), chosen.sender
    elif settings.OUTBOX_BACKEND != site.NO_MAIL_BACKEND:
        # From Django 6.1, a backend with no alias reads the deprecated EMAIL_* settings.
        server = import_string(settings.OUTBOX_BACKEND)(alias="outbox", **settings.OUTBOX_OPTIONS)
        sender = ""
    else:  # It was queued while the site had one.
        raise NotSent("No mail server is set up.")
    hand_over(letterhead.added_to(letter, sender), server, ACCEPT_SECONDS)


def hand_over(letter: EmailMessage, server: BaseEmailBackend, accept_seconds: float) -> None:
    """Raises `NotSent`, whose cause is smtplib's error."""
    try:
        _log_in(server)
        _set_timeout(server, accept_seconds)
        server.send_messages([letter])
    except SMTPRecipientsRefused as refusal:
        raise _refused(server, *min(refusal.recipients.values())) from refusal
    except SMTPDataError as refusal:
        raise _refused(server, refusal.smtp_code, refusal.smtp_error) from refusal
    except SMTPResponseException as refusal:  # To the greeting, the login or the sender.
        raise NotSent(str(_refused(server, refusal.smtp_code, refusal.smtp_error))) from refusal
    except OSError as error:
        raise NotSent(f"{type(error).__name__}: {error}") from error
    finally:
        # A server that took the mail and then fails to answer QUIT must not get it twice.
        with suppress(OSError):
            _set_timeout(server, QUIT_SECONDS)
            server.close()


def _log_in(server: BaseEmailBackend) -> None:
    try:
        server.open()
    except UnicodeEncodeError:  # smtplib's limit. The error itself would show the password.
        raise NotSent("The user and password in EMAIL_URL must be ASCII.") from None


def _set_timeout(server: BaseEmailBackend, seconds: float) -> None:
    """Django's backend has one timeout, which we use only to connect and log in."""
    smtp = getattr(server, "connection", None)  # The console backend has none.
    if smtp and smtp.sock:
        smtp.sock.settimeout(seconds)


def _refused(server: BaseEmailBackend, code: int, reason: bytes | str) -> NotSent:
    text = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
    failure = Undeliverable if smtp_replies.is_hopeless(code, text) else NotSent
    return failure(f"The mail server answered {code} {_without_password(server, text)}")


def _without_password(server: BaseEmailBackend, reply: str) -> str:
    """A reply is logged and shown, and a server may quote the login that it refuses."""
    if password := getattr(server, "password", ""):
        plain_login = f"\0{getattr(server, 'username', '')}\0{password}"
        as_sent = [b64encode(each.encode()).decode() for each in (plain_login, password)]
        for secret in [*as_sent, password]:
            reply = reply.replace(secret, "…")
    return reply
