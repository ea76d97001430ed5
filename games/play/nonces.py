"""The players' shares in the dice. See docs/records.md."""

from typing import Any, Protocol

from django.utils.translation import gettext as _

from games import dice
from games.refusals import BadField

MAX_UNUSED = 32


class ListsUnused(Protocol):
    """A game, or a place in the queue that will lead to one."""

    unused_nonces: Any


def clean_nonce(nonce: str | None) -> str:
    """The nonce that was sent, or a new one if there was none."""
    if nonce and not dice.NONCE.match(nonce):
        raise BadField(_("A nonce is 1 to 64 digits and small letters from a to z."))
    return nonce or dice.new_nonce()


def set_nonce_aside(game: ListsUnused, nonce: str | None) -> None:
    """Note, on a locked game, a nonce that will not be used.

    The browser that sent it looks for it afterwards, and would take its absence for cheating.
    """
    unused = game.unused_nonces.split()
    if nonce and dice.NONCE.match(nonce) and nonce not in unused:
        game.unused_nonces = " ".join([*unused, nonce][-MAX_UNUSED:])
