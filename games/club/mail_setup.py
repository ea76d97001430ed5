"""Setting up mail at the desk. A server is stored only once it has taken a test mail."""

from smtplib import (
    SMTPAuthenticationError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPResponseException,
)
from ssl import SSLCertVerificationError

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.club import identity, troubled_mail
from games.models.transactions import writing
from games.notify import backend, letterhead, mail
from games.notify.errors import NotSent
from games.notify.models import Channel, Delivery, State
from games.notify.server import MailServer
from games.refusals import BadField, Conflict
from games.registry.desk import Act
from games.web import site

# For each step of the test, during which the owner's browser waits.
TEST_SECONDS = 10

SET_UP = Act("mail-set-up", gettext_lazy("Set up mail"))
TURNED_OFF = Act("mail-turned-off", gettext_lazy("Turned mail off"))


class SetOnTheServer(Conflict):
    message = gettext_lazy(
        "Mail is set by EMAIL_URL on the server. To set it here, ask whoever installed the site "
        "to remove that."
    )


def stored() -> MailServer | None:
    return MailServer.unsealed(identity.stored().sealed_mail_server)


def check_may_change() -> None:
    if site.current().mail_is_fixed:
        raise SetOnTheServer


def test_and_save(by: User, server: MailServer, test_address: str) -> None:
    troubled_mail.TEST_MAILS.spend(by.pk)
    letter = troubled_mail.test_letter(test_address)
    letter.extra_headers = backend.own_headers()
    try:
        mail.hand_over(
            letterhead.added_to(letter, server.sender), server.backend(TEST_SECONDS), TEST_SECONDS
        )
    except NotSent as failure:
        raise BadField(f"{_('Nothing was saved.')} {_explained(failure)}") from None
    with writing():
        identity.change(sealed_mail_server=server.sealed())
        SET_UP.log(by, subject=server.host)
        waiting = Delivery.objects.filter(channel=Channel.MAIL, state=State.WAITING)
        waiting.update(due_at=timezone.now())


def turn_off(by: User) -> None:
    with writing():
        if identity.change(sealed_mail_server=""):
            TURNED_OFF.log(by)


def _explained(failure: NotSent) -> str:
    match failure.__cause__:
        case SMTPNotSupportedError():
            return _("The mail server offers no safe way to log in on this port. Try 587 or 465.")
        case SMTPAuthenticationError():
            text = _("The mail server did not accept that username and password.")
        case SSLCertVerificationError():
            text = _("The mail server’s certificate is not valid for that name.")
        case SMTPResponseException() | SMTPRecipientsRefused():
            text = _("The mail server refused the test mail. Check both addresses.")
        case _:
            text = _("The mail server did not answer. Check its name and its port.")
    return f"{text} ({failure})"
