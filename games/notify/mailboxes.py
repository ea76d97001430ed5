"""Asking for game mail, confirming an address, and stopping."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import addresses
from games.models import Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.names import is_control
from games.notify import backend, letters
from games.notify.models import Delivery, Mailbox, new_link_key
from games.refusals import BadField, Conflict
from games.web.limits import Limit

CONFIRM_WITHIN = timedelta(days=3)

ASKS_BY_PLAYER = Limit("confirming-mail-by-player", 5, timedelta(hours=1))
ASKS_BY_RECIPIENT = Limit("confirming-mail-by-recipient", 5, timedelta(hours=1))
ASKS_BY_CLIENT = Limit("confirming-mail-by-client", 60, timedelta(hours=1))
RECOVERY_LINKS = Limit("mailed-recovery-links", 3, timedelta(hours=1))


def mailbox_of(player: Player) -> Mailbox:
    """Unsaved, if the player has never chosen anything."""
    return Mailbox.objects.filter(player=player).first() or Mailbox(player=player)


def confirmed_address(mailbox: Mailbox) -> str:
    user = mailbox.player.user
    return (addresses.confirmed(user) if user else "") or mailbox.address


def unconfirmed_address(mailbox: Mailbox) -> str:
    if awaits_confirming(mailbox):
        return mailbox.asked_address
    return addresses.pending(mailbox.player.user) if mailbox.player.user else ""


def address_for_notices(mailbox: Mailbox) -> str:
    return confirmed_address(mailbox) if mailbox.wanted else ""


def awaits_confirming(mailbox: Mailbox) -> bool:
    return bool(mailbox.asked_at and timezone.now() < mailbox.asked_at + CONFIRM_WITHIN)


def clean_address(text: str) -> str:
    address = text.strip().lower()
    try:
        if len(address) > addresses.MAX_LENGTH or '"' in address or any(map(is_control, address)):
            raise ValidationError(address)
        validate_email(address)
        address.rpartition("@")[2].encode("idna")
    except (UnicodeError, ValidationError):
        raise BadField(_("Type an e-mail address, such as ada@example.org.")) from None
    return address


def ask(player: Player, address: str) -> None:
    """Send a confirming link. Until it is used, mail goes where it went before."""
    with unless_merged(player), writing():
        ASKS_BY_PLAYER.spend(player.pk)
        ASKS_BY_RECIPIENT.spend(address)
        mailbox = _locked(player)
        if not (awaits_confirming(mailbox) and mailbox.asked_address == address):
            mailbox.confirm_key = new_link_key()
        mailbox.asked_address, mailbox.asked_at = address, timezone.now()
        mailbox.save()
        if player.user and addresses.pending(player.user) != address:
            _drop_sign_up_address(player.user)
        backend.store(letters.confirmation(mailbox), player)


def confirm(mailbox: Mailbox) -> None:
    """Take the address that the link went to. For an account, it becomes the account's own."""
    with writing():
        key, mailbox = mailbox.confirm_key, _locked(mailbox.player)
        if key != mailbox.confirm_key or not awaits_confirming(mailbox):
            return
        if mailbox.asked_address != confirmed_address(mailbox):
            mailbox.unsubscribe_key = new_link_key()
            mailbox.guest_keys.all().delete()
        if user := mailbox.player.user:
            addresses.set_confirmed(user, mailbox.asked_address)
        mailbox.address = "" if user else mailbox.asked_address
        mailbox.wanted, mailbox.asked_at = True, None
        mailbox.save()


def by_unsubscribe_key(key: str) -> Mailbox | None:
    found = Mailbox.objects.filter(unsubscribe_key=key).first()
    return found or Mailbox.objects.filter(guest_keys__key=key).first()


def send_recovery_link(guest: Player) -> None:
    """To the guest's own address, so that whoever was forwarded a turn's mail gains nothing."""
    addresses.require_mail()
    with unless_merged(guest), writing():
        address = mailbox_of(guest).address
        if not address:
            raise Conflict(_("That player has no e-mail address here any more."))
        RECOVERY_LINKS.spend(guest.pk)
        backend.store(letters.recovery_link(guest, address), guest)


def choose(player: Player, wanted: bool) -> None:
    with unless_merged(player), writing():
        Mailbox.objects.update_or_create(player=player, defaults={"wanted": wanted})


def remove_address(player: Player) -> None:
    with writing():
        Mailbox.objects.filter(player=player).delete()
        if player.user:
            _drop_sign_up_address(player.user)
            addresses.remove(player.user)


def delete_letters_to(address: str) -> None:
    """Those that name no player, whether they still wait or have failed."""
    Delivery.objects.filter(Q(letter__to__0=address) | Q(recipient=address), player=None).delete()


def _drop_sign_up_address(user: User) -> None:
    """With any mail to it that is still unsent, which names the account to a stranger."""
    if address := addresses.pending(user):
        delete_letters_to(address)
        addresses.drop_pending(user)


def _locked(player: Player) -> Mailbox:
    return Mailbox.objects.select_for_update().get_or_create(player=player)[0]
