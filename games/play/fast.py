"""Who may be started on a fast clock, and what a start means for their other offers.

Someone else's act never puts a player on a second fast clock nor, outside a tournament, on a first
while they are away. Every game begins through `seating`, which asks here.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import CharField, Exists, OuterRef, QuerySet
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

from games import signals
from games.models import Game, Seat, Status
from games.models.game import FAST_CLOCK
from games.play import presence, unseating
from games.play.timing import READING_TIME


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


def not_ready(game: Game, asking: Collection[int] = ()) -> set[int]:
    """The players who keep a waiting game from starting, because they are away or in another.

    Those in `asking` are asking to start at this moment, which is theirs to decide.
    """
    others = game.people.difference(asking)
    if not (game.needs_presence and others):
        return set()
    away = {seat.player_id for seat in presence.absent_seats(game)}
    return others.intersection(away) | on_fast_clock(others)


def someone_reads_a_result(game: Game) -> bool:
    """Whether one of its players has only just ended a fast game, and needs a moment first."""
    since = timezone.now() - READING_TIME
    ended = Seat.objects.filter(player__in=game.people, finished_at__gt=since)
    return ended.filter(game__clock__lt=FAST_CLOCK, game__started_at__isnull=False).exists()


def creator_is_away(game: Game) -> bool:
    """Whether this is a fast lobby game that nobody can join just now."""
    return game.is_in_lobby and game.creator_id in not_ready(game)


def without_absent_creators(games: QuerySet[Game]) -> QuerySet[Game]:
    """Leave out the games for which `creator_is_away`."""
    is_playing = Exists(running_seats().filter(player=OuterRef("creator")))
    present = presence.without_absent_creators(games)
    return present.exclude(is_playing, clock__lt=FAST_CLOCK)


def stop_waiting_elsewhere(game: Game) -> None:
    """Take the players of a fast game that is beginning out of every other wait for one."""
    answers: Sequence[tuple[object, Any]] = signals.fast_game_begins.send(Game, game=game)
    gave_up = {player_id for _receiver, player_ids in answers for player_id in player_ids}
    offers = presence.waiting_seats().filter(player__in=game.people).exclude(game=game)
    # The players are locked already, so waiting for a game's lock could deadlock. An offer that is
    # skipped stays open, but `not_ready` keeps it from starting.
    lockable = Game.objects.select_for_update(no_key=True, skip_locked=True)
    for other in lockable.filter(pk__in=offers.values("game"), status=Status.WAITING):
        seated = {seat.player_id for seat in other.seats if seat.taken}
        leaving = game.people.intersection(seated)
        other.changed_at = game.changed_at
        unseating.remove_busy(other, leaving)
        gave_up |= leaving
    for seat in game.seats:
        if seat.player_id in gave_up:
            seat.stopped_waiting = True
            seat.save(update_fields=["stopped_waiting"])
