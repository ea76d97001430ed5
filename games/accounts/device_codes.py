"""A short code that brings all of a guest's games to another device, once."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import DeviceCode
from games.models import Player
from games.models.transactions import writing
from games.play.locks import lock_players
from games.refusals import BadField, Conflict, Forbidden, Suspended
from games.web import join_codes
from games.web.limits import Limit

LENGTH = 8
LASTS = timedelta(minutes=10)
CODES = Limit("device-codes", 20, timedelta(minutes=10))
# By address. Right codes count too, or a refused guess would still tell that it was wrong.
GUESSES = Limit("device-code-guesses", 30, timedelta(minutes=10))


class DeadCode(BadField):
    message = gettext_lazy(
        "That code is wrong, used, or more than ten minutes old. Check it, or get a new one."
    )


def issue(guest: Player | None) -> str:
    """Make a code in place of any earlier one. This is the only time that it can be read."""
    if guest is None or not guest.is_guest:
        raise Forbidden(_("Only a guest has a code for another device. An account logs in there."))
    CODES.spend(guest.pk)
    code = get_random_string(LENGTH, join_codes.ALPHABET)
    with writing():
        # A code that was asked for with a key that has just been replaced must not outlive it.
        if [each.key for each in lock_players([guest.pk])] != [guest.key]:
            raise Conflict
        fields = {"digest": _digest(code), "expires_at": timezone.now() + LASTS}
        DeviceCode.objects.update_or_create(guest=guest, defaults=fields)
    return code


def path_for(code: str) -> str:
    return reverse("recover", args=[code])


def read(text: str) -> str:
    """The code as it was issued, or "" if the text does not have the form of one."""
    code = join_codes.as_stored(text)
    return code if len(code) == LENGTH and code.isascii() else ""


def holder(code: str, address: str) -> Player:
    GUESSES.spend(address)
    live = DeviceCode.objects.filter(digest=_digest(code), expires_at__gt=timezone.now())
    found = live.select_related("guest").first()
    if found is None:
        raise DeadCode
    if found.guest.barred_at:
        raise Suspended(found.guest.bar_reason)
    return found.guest


def use_up(code: str) -> None:
    """Of two browsers that race for a code, one is refused."""
    with writing():
        if not DeviceCode.objects.filter(digest=_digest(code)).delete()[0]:
            raise DeadCode


def _digest(code: str) -> str:
    # Keyed, because a plain hash of so short a code could be reversed in its ten minutes.
    return salted_hmac("device-code", code, algorithm="sha256").hexdigest()
