"""Sending the links that a player asks for, and turning game mail on and off."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import addresses
from games.accounts.models import Mailbox
from games.models import Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.notify import letters
from games.refusals import Conflict
from games.web.limits import Limit

ASKS_BY_PLAYER = Limit("confirming-mail-by-player", 5, timedelta(hours=1))
ASKS_BY_RECIPIENT = Limit("confirming-mail-by-recipient", 5, timedelta(hours=1))
ASKS_BY_CLIENT = Limit("confirming-mail-by-client", 150, timedelta(hours=1))
RECOVERY_LINKS = Limit("mailed-recovery-links", 3, timedelta(hours=1))


def ask(player: Player, address: str) -> bool:
    """Send a confirming link. Return False if the address is confirmed already."""
    with unless_merged(player), writing():
        mailbox = addresses.give(player, address)
        if not mailbox.asked_address:
            return False
        ASKS_BY_PLAYER.spend(player.pk)
        ASKS_BY_RECIPIENT.spend(address)
        mailbox.asked_at = timezone.now()
        mailbox.save()
        letters.confirmation(mailbox).send()
    return True


def by_unsubscribe_key(key: str) -> Mailbox | None:
    found = Mailbox.objects.filter(unsubscribe_key=key).first()
    return found or Mailbox.objects.filter(guest_keys__key=key).first()


def send_recovery_link(guest: Player) -> None:
    """To the guest's own address, so that whoever was forwarded a turn's mail gains nothing."""
    addresses.require_mail()
    with unless_merged(guest), writing():
        address = addresses.mailbox_of(guest).address
        if not address:
            raise Conflict(_("That player has no e-mail address here any more."))
        RECOVERY_LINKS.spend(guest.pk)
        letters.recovery_link(guest, address).send()


def choose(player: Player, wanted: bool) -> None:
    with unless_merged(player), writing():
        Mailbox.objects.update_or_create(player=player, defaults={"wanted": wanted})
