"""Vacations. A paused clock has its deadline moved on, and is stopped until `paused_until`.

A move does not check for vacations, which saves it a query. The worker pauses the new turn a
moment later, counting from when it began.
"""

import math
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.models.vacations import Vacation
from games.play import progress
from games.play.locks import lock_games, lock_players
from games.play.setup import DAY
from games.refusals import BadField, Conflict

DAYS_A_YEAR = 30
YEAR = timedelta(days=365)


def current(player: Player) -> Vacation | None:
    return player.vacations.filter(ends_at__gt=timezone.now()).order_by("ends_at").last()


def days_left(player: Player) -> int:
    """A day that was begun counts, and comes back a year after its vacation ended."""
    taken = player.vacations.filter(ends_at__gt=timezone.now() - YEAR)
    return max(0, DAYS_A_YEAR - sum(map(_days_used, taken)))


def begin(player: Player, days: int | None) -> None:
    with unless_merged(player), writing():
        lock_players([player.pk])
        now, left = timezone.now(), days_left(player)
        if current(player):
            raise Conflict(_("You are already on vacation."))
        if days is None or not 1 <= days <= DAYS_A_YEAR:
            raise BadField(_("A vacation lasts from 1 to 30 days."))
        if days > left:
            text = ngettext(
                "You have only %(n)s day of vacation left.",
                "You have only %(n)s days of vacation left.",
                left,
            )
            raise BadField(text % {"n": left})
        player.vacations.create(starts_at=now, ends_at=now + timedelta(days=days))
    for game in to_pause(now).filter(waiting_for=player):
        pause(game.public_id)


def end(player: Player) -> None:
    """Come back early. Each clock goes on from where it stood."""
    with writing():
        resume_clocks(player)
        now = timezone.now()
        player.vacations.filter(ends_at__gt=now).update(ends_at=now)


def resume_clocks(player: Player) -> None:
    """Restart the player's paused clocks. If they are still away, the worker pauses them again."""
    games = lock_games(player.awaiting.all())
    now = timezone.now()
    for game in games:
        if game.waiting_for_id == player.pk and game.paused_until and game.paused_until > now:
            game.changed_at = now
            _shift_deadline(game, since=game.paused_until, until=now)


def move_to_account(guest: Player, account: Player) -> None:
    """Charge a guest's vacations to their account. One under way lasts only while it has days."""
    under_way, account_is_away = current(guest), current(account)
    guest.vacations.exclude(pk__in=[under_way.pk] if under_way else []).update(player=account)
    if under_way:
        allowed = timedelta(days=0 if account_is_away else days_left(account))
        latest_end = max(timezone.now(), under_way.starts_at + allowed)
        under_way.player, under_way.ends_at = account, min(under_way.ends_at, latest_end)
        under_way.save()


def to_pause(now: datetime) -> QuerySet[Game]:
    """Games whose long clock runs although their mover is away."""
    away = Vacation.objects.filter(ends_at__gt=now)
    in_time = away.filter(player=OuterRef("waiting_for"), starts_at__lt=OuterRef("deadline"))
    running = Q(paused_until=None) | Q(paused_until__lte=now)
    return Game.objects.filter(
        running, Exists(in_time), waiting_for__in=away.values("player"), clock__gte=DAY
    )


def pause(public_id: str) -> None:
    with progress.changing(public_id) as game:
        due = to_pause(game.changed_at).filter(pk=game.pk).exists()
        vacation = current(game.waiting_for) if due and game.waiting_for else None
        if vacation and game.deadline and game.clock:
            ran_from = game.paused_until or game.deadline - timedelta(seconds=game.clock)
            _shift_deadline(game, since=max(ran_from, vacation.starts_at), until=vacation.ends_at)


def _days_used(vacation: Vacation) -> int:
    return math.ceil((vacation.ends_at - vacation.starts_at) / timedelta(days=1))


def _shift_deadline(game: Game, since: datetime, until: datetime) -> None:
    game.paused_until = until
    if game.deadline:
        game.deadline += until - since
    if game.warning_due_at:
        game.warning_due_at += until - since
    progress.save(game)
