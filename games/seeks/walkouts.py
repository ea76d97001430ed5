"""Someone who keeps leaving before their first move waits before the queue takes them again."""

import math
from datetime import datetime, timedelta

from django.utils.translation import ngettext

from games.models import Game, Leaving, Player
from games.refusals import RateLimited
from games.seeks.models import Seek, Walkout

REMEMBERED_FOR = timedelta(days=1)
# Anyone can be called away, or lose their connection.
FORGIVEN = 2
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=2), timedelta(hours=1)


class LeftTooOften(RateLimited):
    code = "left-too-often"

    def __init__(self, wait: timedelta) -> None:
        minutes = math.ceil(wait / timedelta(minutes=1))
        message = ngettext(
            "You keep leaving games before your first move. Try again in %(n)s minute.",
            "You keep leaving games before your first move. Try again in %(n)s minutes.",
            minutes,
        )
        super().__init__(math.ceil(wait.total_seconds()), message % {"n": minutes})


def record(game: Game) -> None:
    """Note who left this game without a move, if it is the first of a match from the queue."""
    if not Seek.objects.filter(game=game).exists():
        return
    moved = set(game.moves.exclude(notation__in=Leaving.values).values_list("seat", flat=True))
    Walkout.objects.bulk_create(
        Walkout(seat=game.seat(number), left_at=game.changed_at)
        for number in game.position.departed - moved
    )


def check(player: Player, now: datetime) -> None:
    """Raise `LeftTooOften` if the player must wait. Each further walkout doubles the wait."""
    recent = Walkout.objects.filter(seat__player=player, left_at__gt=now - REMEMBERED_FOR)
    times = list(recent.values_list("left_at", flat=True))
    if len(times) <= FORGIVEN:
        return
    doublings = min(len(times) - FORGIVEN - 1, 10)
    until = max(times) + min(FIRST_WAIT * 2**doublings, LONGEST_WAIT)
    if until > now:
        raise LeftTooOften(until - now)
