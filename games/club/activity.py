"""How much the site has been used, day by day, in UTC."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.models import Game, Seat

DAYS_SHOWN = 14


class Day(NamedTuple):
    date: date
    # Those who sat down to a game that began on that day.
    players: int
    games: int
    new_accounts: int


def by_day() -> list[Day]:
    """Today first."""
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    since = midnight - timedelta(days=DAYS_SHOWN - 1)
    # `changed_at` has an index, and is never earlier than the start.
    begun = Game.objects.filter(changed_at__gte=since, started_at__gte=since, imported=False)
    counts = [
        _count(Seat.objects.filter(game__in=begun), "game__started_at", "player"),
        _count(begun, "started_at", "pk"),
        _count(User.objects.filter(date_joined__gte=since), "date_joined", "pk"),
    ]
    days = [midnight.date() - timedelta(days=back) for back in range(DAYS_SHOWN)]
    return [Day(day, *(count.get(day, 0) for count in counts)) for day in days]


def _count(rows: QuerySet[Any], moment: str, counted: str) -> dict[date, int]:
    days = rows.order_by().annotate(day=TruncDate(moment)).values_list("day")
    pairs: Iterable[Any] = days.annotate(count=Count(counted, distinct=True))
    return dict(pairs)
