"""What an organiser does. Each act is one transaction.

`seen` is the state that the form showed. If it has changed since, the act raises `Stale`. None
means that the caller saw no page.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta

from django.utils.translation import gettext as _

from games import names
from games.models import Player, Status
from games.models.blocks import blocks_among
from games.models.player import barred, barred_among, unless_merged
from games.models.transactions import writing
from games.play.locks import lock_players
from games.refusals import BadField, Conflict, Forbidden
from games.tournaments import entering, results, rounds
from games.tournaments.changing import changing, tell
from games.tournaments.models import (
    MAX_REASON,
    TERMS,
    Act,
    Attendance,
    Ending,
    Entrant,
    Outcome,
    Pairing,
    Tournament,
)
from games.tournaments.plan import MAX_ROUNDS, Plan
from games.tournaments.refusals import NotOrganiser, Over, Stale
from games.tournaments.snapshot import Snapshot, verdict

MAX_ORGANISERS = 10
# A tournament this small gets its first round from the request that starts it, not the worker.
STARTED_AT_ONCE = 32
# When a finished tournament gets another round, people need time to say that they are back.
REOPENING_PAUSE = 120


def is_organiser(tournament: Tournament, player: Player | None) -> bool:
    return player is not None and tournament.organisers.filter(player=player).exists()


@contextmanager
def _as_organiser(public_id: str, player: Player | None, *others: int) -> Iterator[Tournament]:
    """`others` are the ids of further players that the act will store rows about."""
    with unless_merged(*filter(None, [player])), writing():
        lock_players([player.pk, *others] if player else [])
        with changing(public_id) as tournament:
            if not is_organiser(tournament, player):
                raise NotOrganiser
            results.take_in(tournament)
            name = tournament.name
            yield tournament
            _check_staff_are_obeyed(tournament, name)
            results.review(tournament)


def _check_staff_are_obeyed(tournament: Tournament, name: str) -> None:
    """`name` is from before the organiser's act, which a refusal rolls back."""
    if tournament.name_before_staff and tournament.name != name:
        raise Forbidden(_("The people who run this site chose its name, so you cannot change it."))
    if tournament.listed and tournament.rulings.filter(act=Act.UNLISTED).exists():
        raise Forbidden(_("The people who run this site took it off the list of tournaments."))


def check_plan_may_change(tournament: Tournament) -> None:
    if not tournament.waiting:
        raise Conflict(_("A tournament can be changed only until it begins."))


def change_plan(public_id: str, player: Player | None, plan: Plan) -> None:
    """`plan` is checked, and has the tournament's system. Those who have joined stay in."""
    with _as_organiser(public_id, player) as tournament:
        assert player
        check_plan_may_change(tournament)
        changes = {key: new for key, new in asdict(plan).items() if new != getattr(tournament, key)}
        if "name" in changes or changes.get("listed"):
            player.check_may_speak()
        if "name" in changes and tournament.name_before_staff:
            raise Forbidden(_("The people who run this site gave it this name, so it must stay."))
        if changes.get("listed") and tournament.rulings.filter(act=Act.UNLISTED).exists():
            raise Forbidden(
                _("The people who run this site took it off the list, so it stays off.")
            )
        entrants = tournament.entrants.filter(in_standings=True)
        if changes.get("rated") and entrants.filter(player__user=None).exists():
            raise Conflict(_("It cannot become rated, because guests have already joined."))
        for key, new in changes.items():
            setattr(tournament, key, new)
        if (terms := sorted(changes.keys() & TERMS)) and entrants.exists():
            tournament.rulings.create(act=Act.NEW_TERMS, by=player, terms=terms)


def start(public_id: str, player: Player | None) -> Tournament:
    entrants = Tournament.objects.find(public_id).entrants.filter(in_standings=True)
    ids = list(entrants.values_list("player", flat=True))
    is_small = len(ids) <= STARTED_AT_ONCE
    # With an Idempotency-Key this is all one transaction, which must lock the players first.
    with _as_organiser(public_id, player, *(ids if is_small else ())) as tournament:
        _check_not_over(tournament)
        if tournament.playing:
            raise Conflict(_("This tournament has already begun."))
        if not rounds.can_start(tournament):
            raise Conflict(_("A tournament needs at least two entrants."))
        rounds.start(tournament)
    if is_small and not tournament.all_at_once:
        while not tournament.round and rounds.step(public_id, tournament.changed_at):
            tournament.refresh_from_db()
    return tournament


def pause(public_id: str, player: Player | None) -> None:
    """Hold the next round back. Matches in play go on."""
    with _as_organiser(public_id, player) as tournament:
        if not (tournament.playing and tournament.has_more_rounds):
            raise Conflict(_("There is no further round to hold back."))
        tournament.paused = True


def resume(public_id: str, player: Player | None) -> None:
    with _as_organiser(public_id, player) as tournament:
        _check_not_over(tournament)
        _end_pause(tournament)


def end_break(public_id: str, player: Player | None, seen_round: int | None) -> None:
    """Begin the next round now."""
    with _as_organiser(public_id, player) as tournament:
        if not tournament.next_round_at or seen_round not in (None, tournament.next_round):
            raise Stale
        tournament.paused, tournament.next_round_at = False, tournament.changed_at


def end_round(public_id: str, player: Player | None, seen_round: int | None) -> None:
    """A class's round. If its last match has ended meanwhile, there is nothing left to do."""
    with _as_organiser(public_id, player) as tournament:
        if not tournament.classroom:
            raise Conflict(_("Only a class’s rounds are ended by hand."))
        if (
            tournament.waiting
            or tournament.is_seating
            or seen_round not in (None, tournament.round)
        ):
            raise Stale
        results.end_round(tournament)


def add_round(public_id: str, player: Player | None, seen_rounds: int | None) -> None:
    """Also once it is over. In a round robin the round is for those who have not met."""
    with _as_organiser(public_id, player) as tournament:
        if seen_rounds not in (None, tournament.rounds):
            raise Stale
        if obstacle := why_no_extra_round(tournament):
            raise Conflict(obstacle)
        if tournament.finished:
            tournament.status, tournament.ending, tournament.finished_at = Status.PLAYING, "", None
            tournament.rounds = tournament.paired
            tournament.entrants.update(place=None)
            seconds = max(tournament.pause, REOPENING_PAUSE)
            tournament.next_round_at = tournament.changed_at + timedelta(seconds=seconds)
        tournament.rounds += 1
        if tournament.next_round_at:
            results.hold_for_teacher(tournament)
        tournament.rulings.create(act=Act.EXTRA_ROUND, by=player)


def why_no_extra_round(tournament: Tournament) -> str:
    """Empty if a round can be added."""
    if tournament.finished and (not tournament.round or tournament.ending == Ending.STAFF):
        return str(Over.message)
    if tournament.is_swiss:
        planned = tournament.paired if tournament.finished else tournament.rounds
        return _("There can be from 1 to 30 rounds.") if planned >= MAX_ROUNDS else ""
    cut_short = tournament.finished and not tournament.all_at_once
    if cut_short and Snapshot(tournament).has_unplayed_pairings:
        return ""
    return _("There is already a round for every match.")


def end_early(public_id: str, player: Player | None, reason: str, seen_status: str | None) -> None:
    """Pairings in play count for nobody."""
    with _as_organiser(public_id, player) as tournament:
        _check_not_over(tournament)
        if seen_status not in (None, tournament.status):
            raise Stale
        tournament.rulings.create(act=Act.EARLY_END, by=player, reason=_clean(player, reason))
        if tournament.may_end_round:
            results.take_in(tournament)
            results.end_round(tournament)
        results.finish(tournament, Ending.EARLY if tournament.paired else Ending.CALLED_OFF)


def rule(
    public_id: str,
    player: Player | None,
    pairing_id: int,
    winning_seat: int | None,
    reason: str,
    seen: str | None,
) -> None:
    """Forfeit a pairing in play, or correct one that is over. None gives neither the point."""
    with _as_organiser(public_id, player) as tournament:
        pairing = results.with_contests(tournament.pairings.all()).get(pk=pairing_id)
        stored = verdict(pairing.outcome, pairing.winning_seat)
        if seen not in (None, stored):
            raise Stale
        if pairing.second is None:
            raise Conflict(_("A free round has no result to change."))
        if stored == verdict(Outcome.CORRECTED, winning_seat):
            raise Conflict(_("That is the result already."))
        is_forfeit = not pairing.outcome
        tournament.rulings.create(
            act=Act.FORFEIT if is_forfeit else Act.CORRECTION,
            by=player,
            pairing=pairing,
            entrant=pairing.entrants[winning_seat - 1] if winning_seat else None,
            reason=_required(player, reason),
        )
        if is_forfeit and tournament.is_swiss:
            _sit_out_absent_losers(pairing, winning_seat)
        outcome = Outcome.FORFEIT if is_forfeit else Outcome.CORRECTED
        results.decide(tournament, pairing, outcome, winning_seat)


def remove(public_id: str, player: Player | None, number: int, reason: str) -> None:
    with _as_organiser(public_id, player) as tournament:
        _check_not_over(tournament)
        entrant = tournament.entrants.get(number=number)
        if entrant.presence == Attendance.REMOVED:
            raise Stale
        _note(tournament, Act.REMOVAL, player, entrant, _required(player, reason))
        entering.take_out(tournament, entrant)


def readmit(public_id: str, player: Player | None, number: int) -> None:
    """Undo a removal. The entrant then comes back by themselves, as after withdrawing."""
    with _as_organiser(public_id, player) as tournament:
        _check_not_over(tournament)
        entrant = tournament.entrants.get(number=number)
        if entrant.presence != Attendance.REMOVED:
            raise Stale
        _note(tournament, Act.READMISSION, player, entrant)
        entering.set_attendance(tournament, entrant, Attendance.WITHDRAWN)


def share(public_id: str, player: Player | None, other: Player) -> None:
    with unless_merged(other), _as_organiser(public_id, player, other.pk) as tournament:
        assert player
        if not other.name or barred_among({other.pk}) or blocks_among({player.pk, other.pk}):
            raise Forbidden(_("You cannot share the job with that player."))
        if tournament.organisers.exclude(player=other).count() >= MAX_ORGANISERS:
            raise Conflict(_("A tournament can have at most 10 organisers."))
        tournament.organisers.get_or_create(player=other)
        tell(tournament, *tournament.entrants.filter(player=other))


def unshare(public_id: str, player: Player | None, organiser_id: int) -> None:
    """The founder takes the job from another, or anyone gives up their own."""
    with _as_organiser(public_id, player) as tournament:
        organisers = list(tournament.organisers.all())
        leaving = next((each for each in organisers if each.pk == organiser_id), None)
        if leaving is None:
            raise Stale
        if player not in (leaving.player, organisers[0].player):
            raise Forbidden(_("Only the first organiser can take the job from another."))
        if len(organisers) == 1:
            raise Conflict(_("A tournament needs an organiser. Share the job first."))
        leaving.delete()
        tell(tournament, *tournament.entrants.filter(player=leaving.player))


def carry_on_without_organiser(tournament: Tournament) -> None:
    """Leave nobody waiting, in a locked tournament, for an organiser who cannot come."""
    if tournament.organisers.exclude(barred("player")).exists():
        return
    tournament.listed = False  # Its name may be what they were suspended for.
    if tournament.waiting and not tournament.starts_at:
        results.finish(tournament, Ending.CALLED_OFF)
    else:
        _end_pause(tournament)


def _end_pause(tournament: Tournament) -> None:
    """People may have left their screens, so a break that is over begins again."""
    if tournament.paused and tournament.next_round_at:
        tournament.next_round_at = tournament.changed_at + timedelta(seconds=tournament.pause)
    tournament.paused = False


def _sit_out_absent_losers(pairing: Pairing, winning_seat: int | None) -> None:
    for seat, entrant in enumerate(pairing.entrants, 1):
        if seat != winning_seat and not results.came(pairing, seat):
            results.mark_away(entrant)


def _note(
    tournament: Tournament, act: Act, by: Player | None, entrant: Entrant, reason: str = ""
) -> None:
    tournament.rulings.create(act=act, by=by, entrant=entrant, reason=reason)


def _clean(player: Player | None, reason: str) -> str:
    text = names.clean_line(reason, MAX_REASON)
    if text and player:
        player.check_may_speak()
    return text


def _required(player: Player | None, reason: str) -> str:
    if text := _clean(player, reason):
        return text
    raise BadField(_("Give a reason. Everyone in the tournament can read it."))


def _check_not_over(tournament: Tournament) -> None:
    if tournament.finished:
        raise Over
