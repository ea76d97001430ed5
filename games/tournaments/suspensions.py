"""What a suspension does to a player's tournaments, and what lifting it brings back.

Each function needs the tournament locked.
"""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.models import Player, Status
from games.models.player import barred
from games.tournaments import entering, organising
from games.tournaments.models import MAX_ENTRANTS, Act, Attendance, Ending, Entrant, Tournament


def impose(tournament: Tournament, player: Player) -> None:
    """Also for a deleted account."""
    entry = entering.entrant_of(tournament, player)
    if entry and not tournament.finished:
        _take_out(tournament, entry)
    carry_on(tournament)


def carry_on(tournament: Tournament) -> None:
    """Go on without an organiser, if need be, and note which settings that switches off."""
    was_on = [name for name in ("listed", "paused") if getattr(tournament, name)]
    organising.carry_on_without_organiser(tournament)
    tournament.before_suspension |= {name: True for name in was_on if not getattr(tournament, name)}


def lift(tournament: Tournament, player: Player) -> list[str]:
    """Return sentences for the desk, above all about what cannot come back."""
    lost = []
    if tournament.organisers.filter(player=player).exists():
        lost += _give_back_to_organiser(tournament)
    if entry := entering.entrant_of(tournament, player):
        lost += _put_back(tournament, entry)
    return [sentence % {"name": tournament.name} for sentence in lost]


def reopen(tournament: Tournament) -> None:
    """For one that was called off before its first round."""
    tournament.status, tournament.ending, tournament.finished_at = Status.WAITING, "", None
    tournament.entrants.update(place=None)
    # Nobody is taken out of a tournament that is over, so catch up with those who have gone.
    staying = tournament.entrants.exclude(presence=Attendance.REMOVED)
    for entry in staying.filter(superseded=True):
        entering.set_attendance(tournament, entry, Attendance.WITHDRAWN)
    for entry in staying.filter(barred("player") | Q(player__name="")):
        _take_out(tournament, entry)


def _take_out(tournament: Tournament, entry: Entrant) -> None:
    if entry.presence == Attendance.REMOVED:
        return
    entry.before_suspension = {
        "presence": entry.presence,
        "in_standings": entry.in_standings,
        "sits_out_round": entry.sits_out_round,
        "paired": tournament.paired,
        "was_playing": tournament.pairings.open().of(entry).exists(),
    }
    entering.take_out(tournament, entry)


def _give_back_to_organiser(tournament: Tournament) -> list[str]:
    before, tournament.before_suspension = tournament.before_suspension, {}
    by_an_organiser = tournament.rulings.filter(act=Act.EARLY_END)
    told = []
    if tournament.ending == Ending.CALLED_OFF and not by_an_organiser.exists():
        reopen(tournament)
        told.append(_("“%(name)s” is open again."))
    tournament.listed |= before.get("listed", False)
    if before.get("paused"):
        tournament.paused = tournament.playing and tournament.has_more_rounds
        told.append(_("“%(name)s” was not held back meanwhile. Any rounds that began stay."))
    return told


def _put_back(tournament: Tournament, entry: Entrant) -> list[str]:
    before, entry.before_suspension = entry.before_suspension, {}
    entry.save(update_fields=["before_suspension"])
    if entry.presence != Attendance.REMOVED or entry.player_id in tournament.removed_by_organiser():
        return []
    if not before:  # Release 1.1 kept no note of how they stood.
        entering.set_attendance(tournament, entry, Attendance.WITHDRAWN)
        return [_("They were taken out of “%(name)s”, and are not put back in.")]
    if before["in_standings"] and not entry.in_standings and not _has_room(tournament):
        entering.set_attendance(tournament, entry, Attendance.WITHDRAWN)
        return [_("“%(name)s” began or filled up without them, so they are not put back in.")]
    entry.in_standings, entry.sits_out_round = before["in_standings"], before["sits_out_round"]
    entering.set_attendance(tournament, entry, before["presence"])
    if tournament.finished and entry.in_standings:
        return [_("“%(name)s” has ended meanwhile, and its results stay as they are.")]
    missed = tournament.paired > before["paired"] and entry.presence == Attendance.PLAYING
    if before["was_playing"] or missed:
        return [_("In “%(name)s”, any match that they forfeited or missed stays that way.")]
    return []


def _has_room(tournament: Tournament) -> bool:
    entered = tournament.entrants.filter(in_standings=True).count()
    return not tournament.paired and entered < MAX_ENTRANTS[tournament.system]
