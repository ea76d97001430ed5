"""A guest's recovery link: making it, reading a pasted one, and replacing it."""

import re
from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from games import names, signals
from games.accounts import device_codes
from games.models import Player
from games.models.player import new_key
from games.models.transactions import writing
from games.play.locks import lock_players
from games.refusals import BadField, Conflict
from games.web.credentials import TOKEN, Purpose, token_for

MAX_PASTED_LENGTH = 2000
# The link in a turn's mail is accepted too: on an iPhone, mail never opens the Home Screen app.
_LINK = re.compile(rf"/(me/recover|mail/seat/[A-Za-z0-9]{{16}})/t/{TOKEN.pattern}")
_LINK_WITH_CODE = re.compile(r"/me/recover/t/([A-Z0-9]+)/")


def path_for(guest: Player, lasting: timedelta | None = None) -> str:
    return reverse("recover", args=[token_for(guest, Purpose.RECOVERY, lasting)])


def pasted_path(text: str) -> str:
    """The path of the link in this text, which may be wrapped, or have words around it."""
    found = _LINK.search(names.clean_line(text, MAX_PASTED_LENGTH).replace(" ", ""))
    if found is None:
        raise BadField(_("That is neither a code of eight characters nor a whole recovery link."))
    return f"{found[0]}/"


def pasted_code(text: str) -> str:
    """The device code that was typed, or that is in a pasted link. "" if there is none."""
    text = names.clean_line(text, MAX_PASTED_LENGTH)
    in_link = _LINK_WITH_CODE.search(text)
    return device_codes.read(in_link[1] if in_link else text)


def replace_key(guest: Player, asked_from: str) -> Player:
    """Revoke every credential of a guest, and return the guest with their new key.

    `asked_from` is the browser's `cookie_digest`. Its old cookie works until it has the new one,
    so the answer can be lost, and asking again with that cookie changes nothing.
    """
    with writing():
        current = next(iter(lock_players([guest.pk])), None)
        if current and current.replaced_from == asked_from:
            return current
        if current is None or current.key != guest.key:
            raise Conflict
        current.key, current.replaced_from = new_key(), asked_from
        current.save(update_fields=["key", "replaced_from"])
        current.api_tokens.all().delete()
        signals.guest_key_replaced.send(Player, guest=current)
    return current
