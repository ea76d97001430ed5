"""The mail that waits or has failed, and what an owner can do about it."""

from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts import addresses
from games.models.transactions import writing
from games.notify import failed
from games.notify.backend import Letter
from games.notify.models import Channel, Delivery, State
from games.refusals import Conflict
from games.registry.desk import Act
from games.web import links
from games.web.limits import Limit

TEST_MAILS = Limit("test-mails", 20, timedelta(hours=1))

TESTED = Act("mail-tested", gettext_lazy("Sent a test mail"))
RETRIED = Act("mail-retried", gettext_lazy("Tried a mail again"))
DISMISSED = Act("mail-dismissed", gettext_lazy("Took a failed mail off the list"))


class Mail(NamedTuple):
    delivery: Delivery
    to: str
    kind: str
    can_retry: bool


def unsent() -> QuerySet[Delivery]:
    states = [State.WAITING, State.SENDING, State.FAILED]
    mails = Delivery.objects.filter(channel=Channel.MAIL, state__in=states)
    return mails.select_related("player").prefetch_related("notices").order_by("-pk")


def needing_attention() -> QuerySet[Delivery]:
    """Not a mail that merely waits its turn."""
    return unsent().filter(Q(state=State.FAILED) | ~Q(error=""))


def describe(delivery: Delivery) -> Mail:
    return Mail(
        delivery, failed.recipient(delivery), failed.kind(delivery), failed.can_retry(delivery)
    )


def test_letter(address: str) -> EmailMessage:
    text = _("This is a test from %(url)s. If you can read it, the site’s mail works.")
    return Letter(_("Test mail"), text % {"url": links.origin()} + "\n", to=[address])


def send_test(by: User, address: str) -> None:
    addresses.require_mail()
    with writing():
        TEST_MAILS.spend(by.pk)
        test_letter(address).send()
        TESTED.log(by)


def retry(by: User, number: int) -> None:
    addresses.require_mail()
    with writing():
        if not failed.retry(number):
            raise Conflict(_("That mail has been sent, is being sent, or is too old to send."))
        RETRIED.log(by)


def dismiss(by: User, number: int) -> None:
    with writing():
        if Delivery.objects.filter(pk=number, state=State.FAILED).delete()[0]:
            DISMISSED.log(by)
