"""The background job that stores each seat's accuracy and luck, which profiles add up."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.models.transactions import writing
from games.play.history import with_seats
from games.solver import solved_table
from games.study.models import Performance
from games.study.stored import review_of

LEASE = timedelta(minutes=5)
BATCH = 100


def request_for(game: Game) -> None:
    """Queue a game's seats. Only two-player figures are exact, and hotseat games don't count."""
    if game.players == 2 and game.winners and not game.hotseat:
        Performance.objects.bulk_create(
            Performance(seat=seat, due_at=game.finished_at) for seat in game.seats if seat.player_id
        )


def due(now: datetime) -> QuerySet[Performance]:
    return Performance.objects.filter(due_at__lte=now)


def work_out_due() -> int:
    """Fill in the figures of a batch of games, and return how many. A lease keeps workers apart."""
    now = timezone.now()
    with writing():
        waiting = due(now).select_for_update(of=["self"], skip_locked=True).select_related("seat")
        # The latest first, so that a new game does not wait behind a long queue.
        claimed = list(waiting.order_by("-due_at", "-pk")[:BATCH])
        due(now).filter(pk__in=[each.pk for each in claimed]).update(due_at=now + LEASE)
    game_ids = {each.seat.game_id for each in claimed}
    done, failures = list[Performance](), []
    for game in with_seats(Game.objects.filter(pk__in=game_ids)):
        try:
            done += _figures(game)
        except Exception as failure:  # Its lease runs out, and it does not hold up the others.
            failures.append(failure)
    with writing():
        Performance.objects.bulk_update(
            [each for each in done if each in claimed],
            ["due_at", "luck", "error", "stake", "skill"],
        )
    if failures:
        raise failures[0]
    return len(game_ids)


def _figures(game: Game) -> Iterator[Performance]:
    found = review_of(solved_table(game.rules), game, game.moves_between(0, game.turn))
    for seat in game.seats:
        balance, stake = found.balance(seat.number), found.stake(seat.number)
        error, skill = -balance.own_moves, found.skill(seat.number)
        yield Performance(seat=seat, luck=balance.luck, error=error, stake=stake, skill=skill)
