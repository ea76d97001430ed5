"""Who may be started on a fast clock. docs/clocks.md gives the rules."""

from collections.abc import Iterable

from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast, Coalesce

from games.models import Seat, Status
from games.models.game import FAST_CLOCK


def running_seats() -> QuerySet[Seat]:
    """The seats of fast games in play, but not those that have left their game or match."""
    seats = Seat.objects.filter(
        finished_at=None, game__status=Status.PLAYING, game__clock__lt=FAST_CLOCK
    )
    departed = Coalesce("game__match__departed", "game__departed")
    return seats.alias(departed=departed).exclude(departed__contains=Cast("number", CharField()))


def on_fast_clock(player_ids: Iterable[int]) -> set[int]:
    """Those of these players whom nobody else may start in another fast game.

    Lock the players first, or two transactions may both find one of them free.
    """
    return set(running_seats().filter(player__in=player_ids).values_list("player", flat=True))
