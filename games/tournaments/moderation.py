"""What the site's staff can do to a tournament, and a player's report of one.

Each act is logged, and leaves a ruling that everyone can read. Undoing it removes the ruling.
Each returns a sentence that says what it did.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.club.moderation import measures
from games.club.moderation.acts import Decision
from games.models import Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.play.locks import lock_players
from games.refusals import BadField, Conflict, Forbidden
from games.registry.desk import Act as LoggedAct
from games.social import chat
from games.social.models.chat import Report
from games.tournaments import desk, organising, results, suspensions
from games.tournaments.changing import changing
from games.tournaments.models import Act, Ending, Tournament
from games.tournaments.refusals import Over, Stale


def may_act_on(by: User, tournament: Tournament) -> bool:
    by_staff = tournament.organisers.filter(player__user__is_staff=True)
    entered = tournament.entrants.filter(player__user=by)
    return by.is_superuser or not (by_staff.exists() or entered.exists())


def rename(public_id: str, decision: Decision, name: str) -> str:
    """With no name, it is given one such as "Tournament 12"."""
    with _as_staff(public_id, decision, desk.RENAMED) as tournament:
        name = name or _("Tournament %(number)s") % {"number": tournament.pk}
        if name == tournament.name:
            raise BadField(_("That is its name already."))
        tournament.name_before_staff = tournament.name_before_staff or tournament.name
        tournament.name = name
        tournament.rulings.create(act=Act.STAFF_NAME, reason=decision.why)
    return _("It is now called “%(name)s”.") % {"name": name}


def give_name_back(public_id: str, decision: Decision) -> str:
    """The organiser's name for it, however often staff have changed it."""
    with _as_staff(public_id, decision, desk.NAME_GIVEN_BACK) as tournament:
        _remove_rulings(tournament, Act.STAFF_NAME)
        tournament.name, tournament.name_before_staff = tournament.name_before_staff, ""
    return _("It is now called “%(name)s”.") % {"name": tournament.name}


def unlist(public_id: str, decision: Decision) -> str:
    with _as_staff(public_id, decision, desk.UNLISTED) as tournament:
        # Nor must it come back when its organiser's suspension is lifted.
        if not (tournament.before_suspension.pop("listed", False) or tournament.listed):
            raise Conflict(_("It is not on the list of tournaments."))
        tournament.listed = False
        tournament.rulings.create(act=Act.UNLISTED, reason=decision.why)
    return _("It is not on the list of tournaments.")


def relist(public_id: str, decision: Decision) -> str:
    with _as_staff(public_id, decision, desk.RELISTED) as tournament:
        _remove_rulings(tournament, Act.UNLISTED)
        tournament.listed = True
        suspensions.carry_on(tournament)
    if not tournament.listed:
        return _("It stays off the list, because its organiser is suspended or has left the site.")
    return _("It is on the list again.")


def end(public_id: str, decision: Decision, seen_round: int | None) -> str:
    """`seen_round` is the latest that the page showed: once one is drawn, this is for good."""
    with _as_staff(public_id, decision, desk.ENDED) as tournament:
        if tournament.finished:
            raise Over
        if tournament.paired and seen_round == 0:
            raise Stale
        tournament.rulings.create(act=Act.STAFF_END, reason=decision.why)
        results.finish(tournament, Ending.STAFF)
    return _("The tournament is ended.")


def reopen(public_id: str, decision: Decision) -> str:
    with _as_staff(public_id, decision, desk.REOPENED) as tournament:
        _remove_rulings(tournament, Act.STAFF_END)
        if tournament.paired:
            raise Conflict(_("It had begun, so ending it cannot be undone."))
        suspensions.reopen(tournament)
        missed_start = tournament.starts_at and tournament.starts_at <= tournament.changed_at
        if missed_start:
            tournament.starts_at = None
        suspensions.carry_on(tournament)
    if tournament.finished:
        return _("It stays called off, because its organiser is suspended or has left the site.")
    if missed_start:
        return _("It is open again. Its set time has passed, so the organiser must start it.")
    return _("It is open again.")


def report(tournament: Tournament, reporter: Player, reason: str) -> None:
    """Making the same report while it is still open changes nothing."""
    if organising.is_organiser(tournament, reporter):
        raise BadField(_("You cannot report a tournament that you organise."))
    # If staff help to run it, the report is about them, and so for owners alone.
    organisers = tournament.organisers.all()
    answering = organisers.filter(player__user__is_staff=True).first() or organisers.first()
    players = [reporter, answering.player] if answering else [reporter]
    chat.REPORTS.spend(reporter.pk)
    with unless_merged(*players), writing():
        lock_players([player.pk for player in players])
        same = {"tournament": tournament.public_id, "reporter": reporter, "reason": reason}
        if not Report.objects.filter(**same, handled=False).exists():
            Report.objects.create(
                **same,
                kind=Report.Kind.TOURNAMENT,
                text=tournament.name,
                author=answering.player if answering else None,
                sent_at=timezone.now(),
            )


@contextmanager
def _as_staff(public_id: str, decision: Decision, act: LoggedAct) -> Iterator[Tournament]:
    with changing(public_id) as tournament:
        if not may_act_on(decision.by, tournament):
            raise Forbidden(
                _("Only an owner can decide about a tournament that you are in, or that staff run.")
            )
        yield tournament
        decision.log(act, subject=tournament.name, url=reverse("desk-tournament", args=[public_id]))


def _remove_rulings(tournament: Tournament, act: Act) -> None:
    if not tournament.rulings.filter(act=act).delete()[0]:
        raise measures.already_undone()
