"""Who is still there, among the players waiting for a fast lobby game.

It is stored in the database, so that every web process sees it. No other game costs a query.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta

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
from games.models.prepared import AN_ID, Prepared
from games.models.presence import Presence
from games.models.transactions import writing

# A browser lets a tab in the background poll only once a minute.
SHORTEST_ABSENCE = timedelta(seconds=90)
# Requests that come closer together than this are not all written down.
WRITE_EVERY = timedelta(seconds=10)


def fast_lobby_games() -> QuerySet[Game]:
    """The games whose `needs_presence` is true."""
    fast = Game.objects.filter(status=Status.WAITING, public=True, clock__lt=FAST_CLOCK)
    # With `rematch_of=None`, SQLite would choose that column's index, and read nearly every game.
    return fast.exclude(rematch_of__gt=0)


_seats_in_fast_games = Prepared(
    lambda pk: Seat.objects.filter(
        player=pk, finished_at=None, game__in=fast_lobby_games()
    ).values_list("pk"),
    AN_ID,
)


def note_at(game: Game, player: Player | None) -> None:
    """Note that the player has just asked for this game."""
    if game.needs_presence:
        note_seats(seat.pk for seat in game.seats_of(player))


def note_everywhere(player: Player | None) -> None:
    """Note that the player has just asked for a list that would show any of their games begin."""
    if player:
        note_seats(pk for (pk,) in _seats_in_fast_games.rows(player.pk))


def note_seats(seat_ids: Iterable[int]) -> None:
    ids, now = set(seat_ids), timezone.now()
    if not ids:
        return
    fresh = Presence.objects.filter(seat__in=ids, seen_at__gt=now - WRITE_EVERY)
    # Sorted, so that two processes lock the rows in the same order.
    if stale := sorted(ids.difference(fresh.values_list("seat", flat=True))):
        with writing():
            Presence.objects.bulk_create(
                [Presence(seat_id=pk, seen_at=now) for pk in stale],
                update_conflicts=True,
                unique_fields=["seat"],
                update_fields=["seen_at"],
            )


def absent_seats(games: Sequence[Game]) -> list[Seat]:
    """The seats whose players have not been seen for 90 seconds, or half the clock if longer."""
    seats = [
        s for game in games if game.needs_presence for s in game.seats if s.taken and not s.bot
    ]
    if not seats:
        return []
    seen = dict(Presence.objects.filter(seat__in=seats).values_list("seat", "seen_at"))
    now = timezone.now()
    return [
        seat
        for seat in seats
        if now - seen.get(seat.pk, seat.game.created_at)
        > max(SHORTEST_ABSENCE, timedelta(seconds=seat.game.clock or 0) / 2)
    ]


def creator_is_away(game: Game) -> bool:
    return any(seat.number == 1 for seat in absent_seats([game]))


def without_absent_creators(games: QuerySet[Game]) -> QuerySet[Game]:
    """Leave out the games for which `creator_is_away`."""
    now = timezone.now()
    creators = Presence.objects.filter(seat__game=OuterRef("pk"), seat__number=1)
    # Django's SQLite backend multiplies no smaller kind of integer.
    half_clock = Cast("clock", IntegerField()) * timedelta(seconds=0.5)
    since = ExpressionWrapper(
        Value(now) - ExpressionWrapper(half_clock, DurationField()), DateTimeField()
    )
    away = (
        fast_lobby_games()
        .alias(seen_at=Coalesce(Subquery(creators.values("seen_at")), "created_at"))
        .filter(seen_at__lt=now - SHORTEST_ABSENCE)
        .filter(seen_at__lt=since)
    )
    return games.exclude(pk__in=away.values("pk"))
