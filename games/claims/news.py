"""Telling the people at a table that someone asks to be let in, or has been."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.changes import announce_topic
from games.models import Game, Player
from games.models.transactions import writing
from games.play import redrawing
from games.play.locks import lock_players
from games.web.models.claims import Claim

MOST_REDRAWN = 10
# Whoever said yes sees that it worked, and need not dismiss that.
OWN_YES_SHOWN = timedelta(minutes=1)


def spread(claim: Claim, *tables: Game) -> None:
    """Call it with the people of the claim's game locked."""
    people = Player.objects.filter(pk__in=claim.game.people, claims_since=None)
    people.update(claims_since=claim.answered_at or claim.asked_at)
    redraw(claim, *tables)


def redraw(claim: Claim, *tables: Game) -> None:
    """Refresh the asker's page, and the tables that these people may have open."""
    announce_topic(claim.topic)
    ids = {game.public_id for game in (claim.game, *tables)}
    if lineup := claim.game.lineup:
        latest = Game.objects.filter(lineup=lineup).order_by("-pk")
        ids.update(latest.values_list("public_id", flat=True)[:1])
        unfinished = latest.filter(finished_at=None).values_list("public_id", flat=True)
        ids.update(unfinished[:MOST_REDRAWN])
    for public_id in ids:
        # After the commit: the caller holds players' locks, and a game's must come first.
        transaction.on_commit(partial(redrawing.redraw, public_id))


def unread(player: Player) -> list[Claim]:
    """The requests that wait, and each yes that the player has yet to see, the newest first."""
    if found := _unread(player):
        return found
    if player.claims_since:
        with writing():
            for current in lock_players([player.pk]):
                if not _unread(current):
                    Player.objects.filter(pk=player.pk).update(claims_since=None)
        player.claims_since = None
    return []


def mark_seen(claim: Claim, player: Player) -> None:
    """This yes and any before it. A later one stays news, even if the page was stale."""
    if claim.answered_at:
        unseen = Player.objects.filter(pk=player.pk, claims_since__lte=claim.answered_at)
        with writing():
            unseen.update(claims_since=claim.answered_at + timedelta(microseconds=1))


def _unread(player: Player) -> list[Claim]:
    if player.claims_since is None:
        return []
    # An ended one too, or a friend could let themselves in and out again unseen.
    let_in = Claim.objects.filter(was_allowed=True, answered_at__gte=player.claims_since)
    let_in = let_in.exclude(answered_by=player, answered_at__lt=timezone.now() - OWN_YES_SHOWN)
    return list((Claim.objects.waiting() | let_in).concerning(player))
