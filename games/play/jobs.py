"""The background work of play: clocks, bots that had to wait, and old invitations."""

from datetime import datetime, timedelta
from threading import Event

from django.db.models import QuerySet

from games import play
from games.models import Game, Status
from games.models.banned_names import BannedName
from games.models.presence import Presence
from games.models.vacations import Vacation
from games.play import solver_tables, turns, unseating, vacations
from games.registry import jobs, player_rows
from games.registry.jobs import Job, delete_in_batches, for_each

INVITATION_LASTS = timedelta(days=30)
IDLE_GUEST_KEPT = timedelta(days=365)
PRESENCE_KEPT = timedelta(days=1)


def out_of_time(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(deadline__lte=now)


def waiting_for_bots(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(bot_due_at__lte=now)


def run_clocks(now: datetime, stop: Event) -> None:
    for_each(vacations.pause, vacations.to_pause(now).values_list("public_id", flat=True))
    late = out_of_time(now).order_by("deadline")
    for_each(play.time_out, late.values_list("public_id", flat=True))


def move_bots(now: datetime, stop: Event) -> None:
    ready = waiting_for_bots(now).filter(rules__in=solver_tables.solved_rules())
    for_each(play.move_bots, ready.values_list("public_id", flat=True))


def build_tables(now: datetime, stop: Event) -> None:
    solver_tables.build_missing(stop)


jobs.register(
    Job(
        "clocks",
        run_clocks,
        {"time-outs": out_of_time, "vacations": vacations.to_pause},
        judges_deadlines=True,
    )
)
jobs.register(Job("bots", move_bots, {"bots": waiting_for_bots}))
jobs.register(Job("tables", build_tables, {"bots": waiting_for_bots}, every=5, retry_after=30))


@jobs.tidier
def expire_invitations(now: datetime) -> None:
    stale = Game.objects.filter(status=Status.WAITING, created_at__lt=now - INVITATION_LASTS)
    for_each(play.expire, stale.values_list("public_id", flat=True))


@jobs.tidier
def enforce_blocks_and_suspensions(now: datetime) -> None:
    """A block or a suspension does this at once. This catches what a crash left undone."""
    for_each(unseating.enforce_blocks_and_suspensions, unseating.with_blocked_or_suspended())
    for_each(turns.resign_suspended, turns.held_up_by_suspended())


@jobs.tidier
def delete_old_presence(now: datetime) -> None:
    delete_in_batches(Presence.objects.filter(seen_at__lt=now - PRESENCE_KEPT))


@jobs.tidier
def delete_old_vacations(now: datetime) -> None:
    delete_in_batches(Vacation.objects.filter(ends_at__lt=now - vacations.YEAR))


@jobs.tidier
def delete_idle_guests(now: datetime) -> None:
    guests = player_rows.guests_with_nothing_to_keep()
    delete_in_batches(guests.filter(created_at__lt=now - IDLE_GUEST_KEPT))


@jobs.tidier
def forget_ended_name_bans(now: datetime) -> None:
    delete_in_batches(BannedName.objects.filter(until__lt=now))
