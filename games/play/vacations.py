"""Vacations. A paused clock has its deadline moved on, and stands still until `paused_until`.

A move knows nothing of vacations, so that it needs no query for them. The worker pauses a new
turn a moment later, as from when it began.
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
    used = sum(math.ceil((each.ends_at - each.starts_at) / timedelta(days=1)) for each in taken)
    return max(0, DAYS_A_YEAR - used)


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
        games = lock_games(player.awaiting.all())
        now = timezone.now()
        player.vacations.filter(ends_at__gt=now).update(ends_at=now)
        for game in games:
            if game.waiting_for_id == player.pk and game.paused_until and game.paused_until > now:
                game.changed_at = now
                _stand_still(game, since=game.paused_until, until=now)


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
            _stand_still(game, since=max(ran_from, vacation.starts_at), until=vacation.ends_at)


def _stand_still(game: Game, since: datetime, until: datetime) -> None:
    game.paused_until = until
    if game.deadline:
        game.deadline += until - since
    if game.warning_due_at:
        game.warning_due_at += until - since
    progress.save(game)
