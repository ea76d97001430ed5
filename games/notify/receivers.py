from contextlib import suppress
from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import signals
from games.accounts import addresses
from games.accounts.models import Mailbox
from games.models import Player
from games.notify import devices, mailboxes
from games.refusals import RateLimited
from games.web import site
from games.web.http import whole_number
from games.web.identity import DEVICE_COOKIE, visitor


@receiver(user_signed_up)
def send_confirming_link(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """If none can be sent, the address waits, and its page offers to send one."""
    mailbox = addresses.mailbox_of(user.player)
    if mailbox.asked_as_guest or not (mailbox.asked_address and site.current().sends_mail):
        return
    with suppress(RateLimited):
        mailboxes.ask(user.player, mailbox.asked_address)
        text = _("To confirm your address, open the link that we are sending to %(email)s.")
        messages.info(request, text % {"email": mailbox.asked_address})


@receiver(user_logged_out)
def unsubscribe_this_device(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    """Whoever uses this browser next must not be told of the account's games."""
    number = whole_number(request.COOKIES.get(DEVICE_COOKIE))
    if user and number is not None and (player := Player.objects.filter(user=user).first()):
        devices.unsubscribe(player, number)
    guest = visitor(request).guest  # They may have lent the phone, and still have push on.
    if not (guest and guest.devices.filter(pk=number or 0).exists()):
        visitor(request).remember(DEVICE_COOKIE, "")


@receiver(signals.guest_key_replaced)
def forget_address_and_devices(guest: Player, **kwargs: Any) -> None:
    """Whoever had the old link could have sent mail to themselves, and each mail opens a seat."""
    Mailbox.objects.filter(player=guest).delete()
    guest.devices.all().delete()
