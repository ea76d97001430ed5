"""Who played better. It is read from the accuracies as they are shown, so the two always agree."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Seat
from games.study.figures import whole_percent


class Scorecard(NamedTuple):
    """One seat's play and luck in a game or a match. Show them with study/_scorecards.html."""

    seat: Seat
    accuracy: float | None  # None if no choice mattered
    luck: float


def verdict(cards: Sequence[Scorecard], winners: Collection[int], you: int | None) -> SafeString:
    """Empty unless there are two players, and both had a choice that mattered."""
    shown = [whole_percent(card.accuracy) for card in cards if card.accuracy is not None]
    if not len(shown) == len(cards) == 2:
        return SafeString()
    better = cards[shown.index(max(shown))].seat
    if shown[0] == shown[1]:
        text = _("You played equally well.") if you else _("Both played equally well.")
    elif better.number != you:
        text = _("{name} played better.")
    elif you in winners:
        text = _("You won, and you played better.")
    else:
        text = _("You lost, but you played better.") if winners else _("You played better.")
    return format_html(text, name=format_html("<bdi>{}</bdi>", better))
