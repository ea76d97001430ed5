"""How much the site has been used, day by day, in UTC.

Counting reads every game of those days. So the worker stores the totals, and a page reads those.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.forms import model_to_dict

from games.club.models import DayTotal
from games.models import Game, Seat
from games.models.transactions import writing

DAYS_SHOWN = 14
RECOUNT_SECONDS = 5 * 60


def by_day(today: date) -> list[DayTotal]:
    """Today first. Days that the worker has not stored yet are counted on the spot."""
    stored = _stored(today)
    missing = _count(_days_shown(today)[len(stored) :])
    return [*stored, *missing][::-1]


def store_totals(today: date) -> None:
    """Count the days since the last one stored, and that one again, as it was not yet over."""
    stored = _stored(today)
    counted = _count(_days_shown(today)[max(len(stored) - 1, 0) :])
    if stored and list(map(model_to_dict, counted)) == [model_to_dict(stored[-1])]:
        return  # An idle site should not write to its disk.
    with writing():
        DayTotal.objects.bulk_create(
            counted,
            update_conflicts=True,
            unique_fields=["date"],
            update_fields=["games", "players", "new_accounts"],
        )


def _days_shown(today: date) -> list[date]:
    return [today - timedelta(days=back) for back in reversed(range(DAYS_SHOWN))]


def _stored(today: date) -> list[DayTotal]:
    """The totals from the first day shown, up to the first day that has none."""
    days = _days_shown(today)
    totals = DayTotal.objects.in_bulk(days)
    return [totals[day] for day in takewhile(lambda day: day in totals, days)]


def _count(days: list[date]) -> list[DayTotal]:
    if not days:
        return []
    since = datetime.combine(days[0], time.min, UTC)
    # `changed_at` has an index, and is never earlier than the start.
    begun = Game.objects.filter(changed_at__gte=since, started_at__gte=since, imported=False)
    games = _count_by_day(begun, "started_at", "pk")
    players = _count_by_day(Seat.objects.filter(game__in=begun), "game__started_at", "player")
    accounts = _count_by_day(User.objects.filter(date_joined__gte=since), "date_joined", "pk")
    return [
        DayTotal(date=day, games=games[day], players=players[day], new_accounts=accounts[day])
        for day in days
    ]


def _count_by_day(rows: QuerySet[Any], moment: str, counted: str) -> Counter[date]:
    days = rows.order_by().annotate(day=TruncDate(moment)).values_list("day")
    pairs: Iterable[Any] = days.annotate(count=Count(counted, distinct=True))
    return Counter(dict(pairs))
