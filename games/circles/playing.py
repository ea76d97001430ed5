"""Play again, from a circle's page or the API."""

from dataclasses import replace
from typing import Any

from games.circles.summaries import Summary
from games.models import Game, Player, Status
from games.play import rematch
from games.refusals import CircleClosed
from games.social import challenges


def check_open(summary: Summary) -> None:
    if summary.is_closed:
        raise CircleClosed


def play_again(summary: Summary, player: Player, nonce: str | None, **terms: Any) -> Game:
    """Invite the others on the last game's terms, but for `terms`. A like offer is joined."""
    check_open(summary)
    games, last = summary.circle.games, summary.latest
    if last.finished and not terms and not games.filter(status=Status.WAITING).exists():
        # As a rematch it also appears at the old table, where the others may still be.
        return rematch.rematch(last.public_id, player, nonce)
    same = rematch.same_terms(last, player)
    setup = replace(same, rematch_of=None, in_circle=True, public=False, **terms)
    return challenges.challenge(player, summary.sides[0].seat.own_name, setup, nonce)
