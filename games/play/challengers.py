"""Who may challenge whom, and under what name. A rematch is not a challenge."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.models import Player, Seat
from games.models.player import Challengers
from games.refusals import Forbidden


class NotTakingChallenges(Forbidden):
    code = "not-taking-challenges"


def check(challenger: Player, invited: Sequence[Player]) -> None:
    for other in invited:
        if text := _objection(other, challenger):
            raise NotTakingChallenges(text % {"name": other})


def hide_strange_names(seats: Sequence[Seat]) -> None:
    """In a guest's challenge, seat as "Guest" each guest who is new to someone invited.

    Anyone can become a new guest at will, so a block cannot keep such a name away.
    """
    challenger, *invited = people = [seat.player for seat in seats if seat.player]
    if not challenger.is_guest:
        return
    shielded = [each for each in invited if each.challengers != Challengers.ANYONE]
    for seat, player in zip((seat for seat in seats if seat.player), people, strict=True):
        others = (other for other in shielded if other != player)
        if player.is_guest and not all(have_played(player, other) for other in others):
            seat.name = _("Guest")


def have_played(player: Player, other: Player) -> bool:
    return player.seats.filter(game__started_at__isnull=False, game__seat__player=other).exists()


def _objection(invited: Player, challenger: Player) -> str:
    match invited.challengers:
        case Challengers.NOBODY:
            return _("%(name)s is not taking challenges.")
        case Challengers.PLAYED if not have_played(challenger, invited):
            return _("%(name)s takes challenges only from people they have played.")
        case Challengers.ACCOUNTS if challenger.is_guest and not have_played(challenger, invited):
            return _("%(name)s takes no challenges from new guests. Log in or sign up first.")
    return ""
