"""The background job that adds each serious game's choices to its players' rates."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.fairplay.choices import found_best
from games.fairplay.models import BestMoveRate, PendingGame
from games.models import Game
from games.models.transactions import writing
from games.play.locks import lock_players
from games.registry.jobs import for_each
from games.solver import solved_table
from games.study.stored import entry_of

BATCH = 50
RETRY_AFTER = timedelta(minutes=5)


def request_for(game: Game) -> None:
    """Only in these games is the solver's help cheating, and only with two players is it exact."""
    if (game.rated or game.in_tournament) and game.players == 2 and game.turn and not game.imported:
        PendingGame.objects.create(game=game, due_at=game.changed_at)


def due(now: datetime) -> QuerySet[PendingGame]:
    return PendingGame.objects.filter(due_at__lte=now)


def count_due(now: datetime) -> None:
    oldest = due(now).order_by("due_at", "pk").values_list("game__public_id", flat=True)
    for_each(_count, oldest[:BATCH])


def _count(public_id: str) -> None:
    game = Game.objects.find(public_id)
    pending = PendingGame.objects.filter(game=game)
    try:
        outcomes = _outcomes(game)
    except Exception:
        with writing():  # Put it back for later, so that it cannot hold up the others.
            pending.update(due_at=timezone.now() + RETRY_AFTER)
        raise
    with writing():
        accounts = [player for player in lock_players(game.people) if not player.is_guest]
        deleted, _by_model = pending.delete()
        if not deleted:
            return  # Another worker has counted it.
        for account in accounts:
            if found := outcomes.get(account.pk):
                rate, _created = BestMoveRate.objects.get_or_create(player=account)
                rate.add(found)
                rate.save()


def _outcomes(game: Game) -> dict[int | None, list[bool]]:
    """By player id: for each choice that counts, whether they found the best move."""
    table, outcomes = solved_table(game.rules), dict[int | None, list[bool]]()
    for stored in game.moves_between(0, game.turn):
        position, seat, roll, move = entry_of(game, stored)
        if roll and move and (outcome := found_best(table, position, roll, move)) is not None:
            outcomes.setdefault(game.seat(seat).player_id, []).append(outcome)
    return outcomes
