"""A player's e-mail address, and the one that waits to be confirmed. Only `Mailbox` holds them."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.core.validators import validate_email
from django.db import IntegrityError
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Mailbox, new_link_key
from games.models import Player
from games.models.transactions import writing
from games.names import is_control
from games.refusals import BadField, Conflict
from games.web import links, site

MAX_LENGTH = 254
# Each one costs a password hash at login, and anyone can claim any address.
MAX_CLAIMANTS = 3


class AddressTaken(Conflict):
    code = "address-taken"
    message = _("That address already belongs to an account. Log in, or reset its password.")


class NoMail(Conflict):
    code = "no-mail"
    message = _("This site sends no mail.")


def require_mail() -> None:
    if not site.current().sends_mail:
        raise NoMail


def clean_address(text: str) -> str:
    address = text.strip().lower()
    try:
        if len(address) > MAX_LENGTH or '"' in address or any(map(is_control, address)):
            raise ValidationError(address)
        validate_email(address)
        address.rpartition("@")[2].encode("idna")
    except (UnicodeError, ValidationError):
        raise BadField(_("Type an e-mail address, such as ada@example.org.")) from None
    return address


def mailbox_of(player: Player) -> Mailbox:
    """Unsaved, if the player has never chosen anything."""
    return Mailbox.objects.filter(player=player).first() or Mailbox(player=player)


def locked_mailbox(player: Player) -> Mailbox:
    return Mailbox.objects.select_for_update().get_or_create(player=player)[0]


def confirmed(user: User) -> str:
    """The address that gets this account's password resets."""
    mailbox = Mailbox.objects.filter(player__user=user, gets_resets=True).first()
    return mailbox.address if mailbox else ""


def owner(email: str) -> User | None:
    found = Mailbox.objects.filter(address=email.lower(), gets_resets=True)
    return User.objects.filter(player__mailbox__in=found).first()


def claimants(email: str) -> list[User]:
    """Those who may log in by this address: its owner or, with none, the newest who gave it."""
    if user := owner(email):
        return [user]
    found = Mailbox.objects.filter(Q(address=email.lower()) | Q(asked_address=email.lower()))
    return list(User.objects.filter(player__mailbox__in=found).order_by("-pk")[:MAX_CLAIMANTS])


def give(player: Player, address: str) -> Mailbox:
    """Let this address wait to be confirmed, in place of any other. The confirmed one stays."""
    with writing():
        mailbox = locked_mailbox(player)
        if address != mailbox.asked_address or not mailbox.link_is_live:
            mailbox.end_link()
        is_settled = address == mailbox.address and (mailbox.gets_resets or player.is_guest)
        mailbox.asked_address = "" if is_settled else address
        mailbox.asked_as_guest = player.is_guest
        mailbox.save()
    return mailbox


def confirm(link: Mailbox) -> None:
    """Take the waiting address, unless its link has ended since `link` was read."""
    with writing():
        unchanged = Mailbox.objects.filter(pk=link.pk, confirm_key=link.confirm_key)
        mailbox = unchanged.select_for_update().first()
        if mailbox is None or not mailbox.link_is_live:
            return
        _set_address(mailbox, mailbox.asked_address)
        mailbox.gets_resets = not mailbox.asked_as_guest
        mailbox.asked_address, mailbox.asked_at = "", None
        try:
            mailbox.save()
        except IntegrityError:
            raise AddressTaken from None
        if mailbox.gets_resets:
            rivals = Mailbox.objects.filter(asked_address=mailbox.address, asked_as_guest=False)
            for rival in rivals.select_for_update(skip_locked=True):  # One may be confirming.
                _remove_waiting(rival)


def remove(player: Player, address: str = "") -> str:
    """Remove this address or, if none is named, the newest. Return what was removed."""
    with writing():
        mailbox = Mailbox.objects.select_for_update().filter(player=player).first()
        if mailbox is None:
            return ""
        address = address or mailbox.asked_address or mailbox.address
        if address not in (mailbox.address, mailbox.asked_address):
            return ""
        if address == mailbox.address:
            _set_address(mailbox, "")
            mailbox.gets_resets = False
            mailbox.save()
        if mailbox.asked_address in (address, ""):
            _remove_waiting(mailbox)
    return address


def _remove_waiting(mailbox: Mailbox) -> None:
    mailbox.asked_address = ""
    mailbox.end_link()
    mailbox.save()


def end_link(user: User) -> None:
    """The waiting address stays, as its account may log in by it."""
    with writing():
        for mailbox in Mailbox.objects.select_for_update(of=["self"]).filter(player__user=user):
            mailbox.end_link()
            mailbox.save()


def _set_address(mailbox: Mailbox, new: str) -> None:
    if new == mailbox.address:
        return
    if mailbox.gets_resets:
        _tell_old_address(mailbox, removed=not new)
    mailbox.address, mailbox.unsubscribe_key = new, new_link_key()
    mailbox.guest_keys.all().delete()


def _tell_old_address(mailbox: Mailbox, removed: bool) -> None:
    """Not rate limited, or whoever took over the account could use the limit up first."""
    context = {"name": mailbox.player.name, "removed": removed, "site": links.origin()}
    with translation.override(mailbox.player.language):
        subject = str(_("The address of your Treehouse account has changed"))
        text = render_to_string("accounts/address_changed.txt", context)
        send_mail(subject, text, None, [mailbox.address])
