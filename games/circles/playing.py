"""Play again, from a circle's page or the API."""

from dataclasses import replace
from typing import Any

from games.circles.summaries import Summary
from games.models import Game, Player, Status
from games.models.game import PUBLIC_ID
from games.play import rematch
from games.refusals import CircleClosed
from games.social import challenges

TERMS = ("rules", "clock", "first_to", "rated", "plain")


def check_open(summary: Summary) -> None:
    if summary.is_closed:
        raise CircleClosed


def terms_like(summary: Summary, public_id: str) -> dict[str, Any]:
    """Where an earlier game's terms differ from the last one's, for a page that is stale."""
    if public_id == summary.latest.public_id or not PUBLIC_ID.fullmatch(public_id):
        return {}
    shown = summary.circle.games.filter(public_id=public_id, in_tournament=False).first()
    terms = {name: getattr(shown, name) for name in TERMS} if shown else {}
    return {name: value for name, value in terms.items() if value != getattr(summary.latest, name)}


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
