"""Telling entrants who are not at their table that their match has begun."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.drawing import words
from games.models import Player
from games.models.transactions import writing
from games.notify.due import post, reachable
from games.notify.models import Notice
from games.notify.news import register
from games.notify.notices import CallToTable
from games.play.contests import Contest
from games.play.locks import lock_players
from games.tournaments.models import Pairing, PairingQuerySet
from games.tournaments.results import with_contests

PAIRINGS_AT_ONCE = 8


@register
class MatchBegun(CallToTable):
    kind = "pairing"
    label = gettext_lazy("The start of a tournament match")
    rank = 30
    urgent_mail = urgent_push = True  # Their clock may be running.

    def is_still_true(self, notice: Notice) -> bool:
        return not self.game.finished and self.player.pk in self.game.people

    @property
    def headline(self) -> str:
        return _("Your tournament match against %(names)s has begun") % {"names": self.opponents}

    @property
    def sentences(self) -> list[str]:
        if self.game.clock is None:
            return []
        return [_("Time for each move: %(time)s.") % {"time": words.duration(self.game.clock)}]

    @property
    def button_label(self) -> str:
        return _("Go to your table")


def due(now: datetime) -> PairingQuerySet:
    return Pairing.objects.filter(notice_due_at__lte=now)


def post_some(now: datetime) -> bool:
    """Put the notices of a few pairings in the outbox. Return False if none was due."""
    batch = list(with_contests(due(now)).select_related("tournament")[:PAIRINGS_AT_ONCE])
    entered = {entrant.player_id for pairing in batch for entrant in pairing.entrants}
    ids = reachable(entered).values_list("pk", flat=True)
    with writing():
        players = {each.pk: each for each in lock_players(ids)}
        for pairing in batch:
            # Of several workers, only one clears it.
            if due(now).filter(pk=pairing.pk).update(notice_due_at=None) and not pairing.outcome:
                _post(pairing, players)
    return bool(batch)


def _post(pairing: Pairing, players: dict[int, Player]) -> None:
    assert pairing.game
    for seat, entrant in enumerate(pairing.entrants, 1):
        player = players.get(entrant.player_id)
        if player is None or pairing.has_arrived(seat):
            continue
        # With a slow clock, whoever is to move gets the usual notice of their turn.
        has_turn_notice = not pairing.tournament.is_fast and pairing.game.to_move == seat
        if not (has_turn_notice or Contest(pairing.game).moves.filter(seat=seat).exists()):
            post(MatchBegun(pairing.game, player))
