"""What an entrant does: joining, sitting out, withdrawing and coming back."""

from datetime import timedelta

from django.db.models import Max
from django.utils.translation import gettext as _

from games.models import Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.play.locks import lock_players
from games.refusals import Conflict, Forbidden
from games.tournaments import results
from games.tournaments.changing import changing, tell
from games.tournaments.models import MAX_ENTRANTS, Attendance, Entrant, Outcome, Tournament
from games.tournaments.refusals import EntriesClosed, Full, NotEntered, Over, Removed, Stale
from games.web.limits import Limit

# Each of these acts redraws every open page of the tournament.
ENTRY_CHANGES = Limit("tournament-entries", 60, timedelta(minutes=10))


def entrant_of(tournament: Tournament, player: Player | None) -> Entrant | None:
    return tournament.entrants.filter(player=player, superseded=False).first() if player else None


def join(public_id: str, player: Player) -> Tournament:
    """Enter, or come back after any kind of absence. A second join does nothing."""
    ENTRY_CHANGES.spend(player.pk)
    with unless_merged(player), writing():
        lock_players([player.pk])
        with changing(public_id) as tournament:
            # Or a no-show who is quick to say that they are back would be marked away afterwards.
            results.take_in(tournament)
            entrant = entrant_of(tournament, player)
            check_may_join(tournament, entrant, has_account=not player.is_guest)
            if entrant is None:
                highest = tournament.entrants.aggregate(n=Max("number"))["n"] or 0
                entrant = Entrant(tournament=tournament, number=highest + 1, player=player)
                entrant.in_standings = False
            if not entrant.in_standings:
                entrant.name, entrant.late = player.name, tournament.paired > 0
            entrant.in_standings, entrant.sits_out_round = True, None
            set_attendance(tournament, entrant, Attendance.PLAYING)
    return tournament


def check_may_join(tournament: Tournament, entrant: Entrant | None, *, has_account: bool) -> None:
    if tournament.finished:
        raise Over
    if entrant and entrant.presence == Attendance.REMOVED:
        raise Removed
    if entrant and entrant.in_standings:
        return
    if not tournament.takes_entries:
        raise EntriesClosed
    if tournament.entrants.filter(in_standings=True).count() >= MAX_ENTRANTS[tournament.system]:
        text = _("This tournament is full: it takes up to %(n)s people.")
        raise Full(text % {"n": MAX_ENTRANTS[tournament.system]})
    if tournament.rated and not has_account:
        raise Forbidden(_("This tournament is rated, so it is for players with an account."))


def withdraw(public_id: str, player: Player | None) -> Tournament:
    """Take no part in further rounds. A pairing in play is left as it is."""
    _spend(player)
    with changing(public_id) as tournament:
        entrant = _own_entry(tournament, player)
        if entrant.presence != Attendance.REMOVED:
            set_attendance(tournament, entrant, Attendance.WITHDRAWN)
    return tournament


def sit_out(public_id: str, player: Player | None, round: int | None) -> Tournament:
    """Miss the next round, and play again after it. `round` is the one that they meant."""
    _spend(player)
    with changing(public_id) as tournament:
        entrant = _own_entry(tournament, player)
        if round not in (None, tournament.next_round) or entrant.presence != Attendance.PLAYING:
            raise Stale
        if tournament.all_at_once or not tournament.has_more_rounds:
            raise Conflict(_("There is no further round to sit out."))
        entrant.sits_out_round = tournament.next_round
        set_attendance(tournament, entrant, Attendance.PLAYING)
    return tournament


def take_out(tournament: Tournament, entrant: Entrant) -> None:
    """Remove an entrant from a locked tournament. Their opponents win the pairings in play."""
    results.take_in(tournament)
    for pairing in results.with_contests(tournament.pairings.open().of(entrant)):
        results.decide(tournament, pairing, Outcome.FORFEIT, 3 - pairing.seat_of(entrant))
    set_attendance(tournament, entrant, Attendance.REMOVED)


def set_attendance(tournament: Tournament, entrant: Entrant, presence: Attendance) -> None:
    """Save an entrant of a locked tournament. One who leaves before round 1 leaves no trace."""
    entrant.presence = presence
    if presence != Attendance.PLAYING:
        entrant.sits_out_round = None
        entrant.in_standings = entrant.in_standings and tournament.paired > 0
    entrant.save()
    tell(tournament, entrant)
    results.review(tournament)


def _spend(player: Player | None) -> None:
    if player:
        ENTRY_CHANGES.spend(player.pk)


def _own_entry(tournament: Tournament, player: Player | None) -> Entrant:
    entrant = entrant_of(tournament, player)
    if entrant is None:
        raise NotEntered
    if tournament.finished:
        raise Over
    return entrant
