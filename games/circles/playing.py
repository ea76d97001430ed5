"""Play again, from a circle's page or the API."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.circles.summaries import Summary
from games.models import Game, Player, Status
from games.play import rematch
from games.refusals import Forbidden
from games.social import challenges


class CircleClosed(Forbidden):
    code = "circle-closed"
    # No reason is given: a player is never told that they are blocked.
    message = _("You cannot play or write to each other here just now.")


def check_open(summary: Summary) -> None:
    if summary.is_closed:
        raise CircleClosed


def play_again(summary: Summary, player: Player, nonce: str | None, **terms: Any) -> Game:
    """Invite the others on the last game's terms, but for `terms`. A like offer is joined."""
    check_open(summary)
    games, last = summary.circle.games, summary.latest
    if last.in_tournament:  # Its terms were the organiser's.
        last = games.filter(started_at__isnull=False, in_tournament=False).latest("pk")
    if last.finished and not terms and not games.filter(status=Status.WAITING).exists():
        # As a rematch it also appears at the old table, where the others may still be.
        return rematch.rematch(last.public_id, player, nonce)
    setup = replace(rematch.same_terms(last, player), rematch_of=None, public=False, **terms)
    return challenges.challenge(player, summary.sides[0].seat.own_name, setup, nonce)
