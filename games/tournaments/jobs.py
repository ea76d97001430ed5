"""The background work of tournaments: rounds, skill, notices, and those that nobody tends."""

from datetime import datetime, timedelta
from threading import Event

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Status
from games.models.player import barred
from games.registry import jobs
from games.registry.jobs import Job, for_each
from games.tournaments import notices, organising, results, rounds, seating, skills, stopping
from games.tournaments.changing import changing
from games.tournaments.models import Ending, Organiser, Pairing, PairingQuerySet, Tournament

ABANDONED_AFTER = timedelta(days=30)


def with_step_due(now: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(due_at__lte=now)


def just_played(now: datetime) -> PairingQuerySet:
    return Pairing.objects.just_played()


PAIRING_QUEUES = {
    "results": just_played,
    "decided matches": stopping.due,
    "held tables": seating.held_tables_due,
}


def run_rounds(now: datetime, stop: Event) -> None:
    """One step of each tournament in turn, so that a large one holds up no other."""
    busy: set[str] = set()
    failures: dict[str, Exception] = {}
    while not stop.is_set():
        busy.update(with_step_due(timezone.now()).values_list("public_id", flat=True))
        for queue in PAIRING_QUEUES.values():
            busy.update(_tournaments_of(queue(now)))
        busy = {each for each in sorted(busy - failures.keys()) if _step(each, now, failures)}
        if not busy:
            break
    if failures:
        raise ExceptionGroup("Some tournaments could not be moved on.", list(failures.values())[:3])


def _step(public_id: str, now: datetime, failures: dict[str, Exception]) -> bool:
    try:
        return rounds.step(public_id, now)
    except (InterfaceError, OperationalError):
        raise  # The database is away, so the others would fail too.
    except Exception as failure:
        failures[public_id] = failure
        return False


def fill_in_skills(now: datetime, stop: Event) -> None:
    for_each(skills.fill_in, _tournaments_of(skills.due(now)))


def post_notices(now: datetime, stop: Event) -> None:
    while not stop.is_set() and notices.post_some(now):
        pass


def _tournaments_of(pairings: PairingQuerySet) -> set[str]:
    return set(pairings.order_by().values_list("tournament__public_id", flat=True))


jobs.register(
    Job(
        "rounds",
        run_rounds,
        {"rounds": with_step_due, **PAIRING_QUEUES},
        judges_deadlines=True,
    )
)
jobs.register(Job("tie-breaks", fill_in_skills, {"tie-breaks": skills.due}, pause=0.5))
jobs.register(Job("pairing notices", post_notices, {"pairing notices": notices.due}))


@jobs.tidier
def end_abandoned_tournaments(now: datetime) -> None:
    """Those that only an organiser can move on, and in which nothing has happened for long."""
    by_hand = Q(status=Status.WAITING, starts_at=None) | Q(paused=True, next_round_at__isnull=False)
    by_hand |= Q(classroom=True, status=Status.PLAYING)
    abandoned = Tournament.objects.filter(by_hand, changed_at__lt=now - ABANDONED_AFTER)

    def end(public_id: str) -> None:
        with changing(public_id) as tournament:
            if abandoned.filter(pk=tournament.pk).exists():
                results.finish(tournament, Ending.ABANDONED)

    for_each(end, abandoned.values_list("public_id", flat=True))


@jobs.tidier
def carry_on_without_organisers(now: datetime) -> None:
    """A suspension or a deletion does this at once. This catches one that sent no signal."""
    able = Organiser.objects.filter(tournament=OuterRef("pk")).exclude(barred("player"))
    by_hand = Q(status=Status.WAITING, starts_at=None) | Q(paused=True)

    def carry_on(public_id: str) -> None:
        with changing(public_id) as tournament:
            organising.carry_on_without_organiser(tournament)

    orphans = Tournament.objects.filter(by_hand, ~Exists(able))
    for_each(carry_on, orphans.values_list("public_id", flat=True))
