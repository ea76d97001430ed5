"""Telling entrants who are not at their table that their match has begun."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from games.models import Player
from games.models.transactions import writing
from games.notify.due import post_pairing
from games.notify.models import Device
from games.play.contests import Contest
from games.play.locks import lock_players
from games.tournaments.models import Pairing, PairingQuerySet
from games.tournaments.results import with_contests

PAIRINGS_AT_ONCE = 8


def due(now: datetime) -> PairingQuerySet:
    return Pairing.objects.filter(notice_due_at__lte=now)


def post_some(now: datetime) -> bool:
    """Put the notices of a few pairings in the outbox. Return False if none was due."""
    batch = list(with_contests(due(now)).select_related("tournament")[:PAIRINGS_AT_ONCE])
    entered = {entrant.player_id for pairing in batch for entrant in pairing.entrants}
    has_device = Exists(Device.objects.filter(player=OuterRef("pk")))
    reachable = Player.objects.filter(has_device | Q(mailbox__isnull=False), pk__in=entered)
    with writing():
        players = {each.pk: each for each in lock_players(reachable.values_list("pk", flat=True))}
        for pairing in batch:
            # Of several workers, only one clears it.
            if due(now).filter(pk=pairing.pk).update(notice_due_at=None) and not pairing.outcome:
                _post(pairing, players)
    return bool(batch)


def _post(pairing: Pairing, reachable: dict[int, Player]) -> None:
    assert pairing.game
    for seat, entrant in enumerate(pairing.entrants, 1):
        player = reachable.get(entrant.player_id)
        if player is None or pairing.has_arrived(seat):
            continue
        # With a slow clock, whoever is to move gets the usual notice of their turn.
        has_turn_notice = not pairing.tournament.is_fast and pairing.game.to_move == seat
        if not (has_turn_notice or Contest(pairing.game).moves.filter(seat=seat).exists()):
            post_pairing(pairing.game, player)
