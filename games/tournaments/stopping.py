"""Stopping the match of a pairing that was decided while it was in play.

Games are locked before tournaments, so this follows the deciding transaction. `stop_due_at` stays
set until it is done, and the worker finishes what a crash left.
"""

from datetime import datetime

from games.models import Game
from games.models.transactions import writing
from games.play import turns
from games.play.contests import Contest
from games.refusals import NotInPlay
from games.tournaments.models import Pairing, PairingQuerySet


def due(now: datetime) -> PairingQuerySet:
    return Pairing.objects.filter(stop_due_at__lte=now)


def stop_match(pairing: Pairing) -> None:
    """It ends with no winner, so it moves no rating."""
    contest = Contest(Game.objects.select_related("match").get(pk=pairing.game_id or 0))
    try:
        with writing():
            if not contest.finished:
                turns.stop(contest.present_game.public_id)
            Pairing.objects.filter(pk=pairing.pk).update(stop_due_at=None)
    except NotInPlay:
        pass  # A move has just ended that game. The worker looks again for one that follows it.
