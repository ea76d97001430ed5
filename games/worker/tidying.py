"""Clearing away what nobody needs. Never a game in play, and never a player who has a seat."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet

from games import play
from games.changes import writing
from games.models import Game, Player, Seat, Status
from games.models.limits import RateWindow
from games.models.notices import Delivery, Vacation
from games.play.vacations import YEAR
from games.worker.lanes import each

INVITATION_LASTS = timedelta(days=30)
DELIVERY_KEPT = timedelta(days=7)
IDLE_GUEST_KEPT = timedelta(days=365)
# Small transactions, so that no move waits long for its turn to write.
BATCH = 200


def tidy(now: datetime) -> None:
    _delete(Delivery.objects.filter(due_at=None, created_at__lt=now - DELIVERY_KEPT))
    _delete(Vacation.objects.filter(ends_at__lt=now - YEAR))
    _delete(RateWindow.objects.filter(resets_at__lt=now))
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(
        Player.objects.filter(
            ~Exists(Seat.objects.filter(player=OuterRef("pk"))),
            ~Exists(Game.objects.filter(creator=OuterRef("pk"))),
            user=None,
            created_at__lt=now - IDLE_GUEST_KEPT,
        )
    )
    stale = Game.objects.filter(status=Status.WAITING, created_at__lt=now - INVITATION_LASTS)
    each(play.expire, stale.values_list("public_id", flat=True))


def _delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        with writing():
            rows.filter(pk__in=batch).delete()
