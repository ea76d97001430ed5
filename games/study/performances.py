"""The background job that stores each seat's accuracy and luck, which profiles add up."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.models.transactions import writing
from games.solver import solved_table
from games.study.models import Performance
from games.study.stored import review_of

LEASE = timedelta(minutes=5)
BATCH = 20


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
    done = 0
    for game_id in dict.fromkeys(due(now).values_list("seat__game", flat=True)[:BATCH]):
        with writing():
            claimed = due(now).filter(seat__game=game_id).update(due_at=now + LEASE)
        if claimed:
            _work_out(Game.objects.get(pk=game_id))
            done += 1
    return done


def _work_out(game: Game) -> None:
    found = review_of(solved_table(game.rules), game, list(game.moves.all()))
    balances = {seat: found.balance(seat.number) for seat in game.seats}
    with writing():
        for seat, balance in balances.items():
            Performance.objects.filter(seat=seat).update(
                due_at=None,
                luck=balance.luck,
                error=-balance.own_moves,
                stake=found.stake(seat.number),
            )
