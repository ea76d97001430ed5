"""Who is still there: while a fast game waits to begin, and as a rated one's clock runs out.

It is stored in the database, so that every web process sees it. Other games store only that a
player has left the table or come back, so their moves cost no query.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.db.models import (
    DateTimeField,
    DurationField,
    ExpressionWrapper,
    IntegerField,
    OuterRef,
    QuerySet,
    Subquery,
    Value,
)
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from games.models import Game, Player, Seat, Status
from games.models.game import FAST_CLOCK
from games.models.presence import Presence
from games.models.transactions import writing

# A browser lets a tab in the background poll only once a minute.
SHORTEST_ABSENCE = timedelta(seconds=90)
# Requests that come closer together than this are not all written down.
WRITE_EVERY = timedelta(seconds=10)
# Longer than the time between a fast table's polls, with a script or without.
SHORTEST_LAST_STRETCH = timedelta(seconds=6)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def waiting_seats() -> QuerySet[Seat]:
    """The seats that are taken in fast games that have yet to begin."""
    return Seat.objects.filter(
        finished_at=None, taken=True, game__status=Status.WAITING, game__clock__lt=FAST_CLOCK
    )


def note_seats(seats: Iterable[Seat], unless_since: datetime | None = None) -> None:
    """Store that these seats' players are here, unless that was stored a moment ago."""
    ids, now = {seat.pk for seat in seats}, timezone.now()
    if ids:
        fresh = Presence.objects.filter(
            seat__in=ids, seen_at__gte=unless_since or now - WRITE_EVERY
        )
        _store(ids.difference(fresh.values_list("seat", flat=True)), now)


def step_away(player: Player) -> None:
    """The player has hidden or closed a page. Any other page of theirs soon brings them back."""
    _store(set(waiting_seats().filter(player=player).values_list("pk", flat=True)), LONG_AGO)


def note_stepping(public_id: str, player: Player, *, out: bool) -> None:
    """The player has hidden or closed the table of a slow game, or has come back to it."""
    seats = player.seats.filter(game__public_id=public_id, finished_at=None)
    with writing():
        seats.exclude(stepped_out=out).update(stepped_out=out)


def _store(seat_ids: set[int], seen_at: datetime) -> None:
    if seat_ids:
        with writing():
            Presence.objects.bulk_create(
                # Sorted, so that two processes lock the rows in the same order.
                [Presence(seat_id=pk, seen_at=seen_at) for pk in sorted(seat_ids)],
                update_conflicts=True,
                unique_fields=["seat"],
                update_fields=["seen_at"],
            )


def last_stretch_begins(game: Game) -> datetime | None:
    """From when a request shows that a time-out was no outage. None if no rating is at stake."""
    if not (game.rated and game.is_fast and game.clock and game.deadline):
        return None
    return game.deadline - max(SHORTEST_LAST_STRETCH, timedelta(seconds=game.clock) / 4)


def nobody_reached_the_site(game: Game) -> bool:
    """Whether the clock of a rated fast game ran out with no request from any of its players."""
    since = last_stretch_begins(game)
    if since is None:
        return False
    return not Presence.objects.filter(seat__in=game.seats, seen_at__gte=since).exists()


def absent_seats(game: Game) -> list[Seat]:
    """The seats whose players have not been seen for 90 seconds, or half the clock if longer."""
    seats = [seat for seat in game.seats if seat.taken and not seat.bot]
    seen = dict(Presence.objects.filter(seat__in=seats).values_list("seat", "seen_at"))
    since = timezone.now() - max(SHORTEST_ABSENCE, timedelta(seconds=game.clock or 0) / 2)
    return [seat for seat in seats if seen.get(seat.pk, game.created_at) < since]


def without_absent_creators(games: QuerySet[Game]) -> QuerySet[Game]:
    """Leave out the fast lobby games whose first seat is among their `absent_seats`."""
    now = timezone.now()
    creators = Presence.objects.filter(seat__game=OuterRef("pk"), seat__number=1)
    # Django's SQLite backend multiplies no smaller kind of integer.
    half_clock = Cast("clock", IntegerField()) * timedelta(seconds=0.5)
    since = ExpressionWrapper(
        Value(now) - ExpressionWrapper(half_clock, DurationField()), DateTimeField()
    )
    away = (
        Game.objects.filter(status=Status.WAITING, public=True, clock__lt=FAST_CLOCK)
        .alias(seen_at=Coalesce(Subquery(creators.values("seen_at")), "created_at"))
        .filter(seen_at__lt=now - SHORTEST_ABSENCE)
        .filter(seen_at__lt=since)
    )
    return games.exclude(pk__in=away.values("pk"))
